-- Flows and rinse.runs call these as their user, even where default privileges take EXECUTE away.
GRANT EXECUTE ON FUNCTION rinse.relation_of, rinse.admit_references, rinse.row_hash,
  rinse.row_digest, rinse.null_if_missing TO PUBLIC;

-- This comes last. A superuser's default privileges may have granted more on the repository than
-- the other files did: its rows to read, or the right to add a trigger that a superuser would fire.
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('REVOKE %s ON %s FROM %s', privilege_type, c.oid::regclass,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class c, aclexplode(relacl)
    WHERE relnamespace = 'rinse'::regnamespace AND grantee <> relowner
      AND (grantee <> 'pg_database_owner'::regrole OR privilege_type = 'TRIGGER')
      AND (relkind <> 'v' OR privilege_type <> 'SELECT' OR relname = 'held_references')
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
