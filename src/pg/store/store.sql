-- Users reach the repository through views and functions that check their rights. Only the
-- database's owner has rights on the tables, so as to dump and restore them.

-- A role, stored as its OID and dumped as its name. Unlike a regrole, one that is gone is nobody:
-- it cannot break a restore, nor come back as another role.
CREATE TYPE rinse.role_reference;
CREATE FUNCTION rinse.role_reference_in(cstring) RETURNS rinse.role_reference
  AS 'MODULE_PATHNAME', 'rinse_role_reference_in' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.role_reference_in IS 'Input of rinse.role_reference';
CREATE FUNCTION rinse.role_reference_out(rinse.role_reference) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_role_reference_out' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.role_reference_out IS 'Output of rinse.role_reference';
CREATE TYPE rinse.role_reference (
  INPUT = rinse.role_reference_in, OUTPUT = rinse.role_reference_out, LIKE = oid
);
COMMENT ON TYPE rinse.role_reference IS 'A role, followed through renames and dumps';
CREATE CAST (rinse.role_reference AS oid) WITHOUT FUNCTION;
COMMENT ON CAST (rinse.role_reference AS oid) IS 'The OID of the role';
CREATE CAST (oid AS rinse.role_reference) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (oid AS rinse.role_reference) IS 'The role that has this OID';

-- A reference to a user's table or column: the table's OID above 16 bits for the column's number.
-- Unlike a regclass it can name a column, and one that has lost its table cannot break a restore.
CREATE TYPE rinse.reference;
CREATE FUNCTION rinse.reference_in(cstring) RETURNS rinse.reference
  AS 'MODULE_PATHNAME', 'rinse_reference_in' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.reference_in IS 'I/O';
CREATE FUNCTION rinse.reference_out(rinse.reference) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_reference_out' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.reference_out IS 'I/O';
CREATE TYPE rinse.reference (INPUT = rinse.reference_in, OUTPUT = rinse.reference_out, LIKE = int8);
COMMENT ON TYPE rinse.reference IS 'A table or column, followed through renames and dumps';
CREATE CAST (rinse.reference AS int8) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (rinse.reference AS int8) IS 'Lends references the operators and indexes of bigint';

CREATE FUNCTION rinse.relation_of(reference rinse.reference) RETURNS regclass
  IMMUTABLE STRICT PARALLEL SAFE
  RETURN CASE WHEN reference::int8 >> 48 = 0 THEN (reference::int8 >> 16)::oid::regclass END;
COMMENT ON FUNCTION rinse.relation_of IS 'The table of a reference';

CREATE FUNCTION rinse.column_of(reference rinse.reference) RETURNS text STABLE STRICT PARALLEL SAFE
  RETURN (SELECT attname::text FROM pg_catalog.pg_attribute
          WHERE attrelid = reference::int8 >> 16 AND attnum = reference::int8 & 65535
            AND NOT attisdropped);
COMMENT ON FUNCTION rinse.column_of IS 'The present name of the column of a reference';

CREATE FUNCTION rinse.admit_references() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_admit_references' LANGUAGE c;
COMMENT ON FUNCTION rinse.admit_references IS
  'Internal: skips a restored row whose table is gone, and refuses one about another role''s table';

CREATE PROCEDURE rinse.keep_references(repository_table regclass)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  unindexed name;
BEGIN
  PERFORM pg_extension_config_dump(repository_table, '');
  EXECUTE format(
    'GRANT SELECT, INSERT ON %1$s TO pg_database_owner;
     CREATE OR REPLACE TRIGGER admit_references BEFORE INSERT ON %1$s
       FOR EACH ROW EXECUTE FUNCTION rinse.admit_references()', repository_table);

  -- Each DROP TABLE in the database searches all references.
  FOR unindexed IN
    SELECT attname FROM pg_attribute
    WHERE attrelid = repository_table AND atttypid = 'rinse.reference'::regtype
      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indkey[0] = attnum)
  LOOP
    EXECUTE format('CREATE INDEX ON %s (%I)', repository_table, unindexed);
  END LOOP;
  EXECUTE 'CREATE OR REPLACE VIEW rinse.held_references (holder, column_name, reference) AS ' ||
    string_agg(format('SELECT %1$L::regclass, %2$L::name, %2$I::int8 FROM %1$s',
                      tgrelid::regclass, attname), ' UNION ALL ' ORDER BY relname, attnum)
  FROM pg_trigger JOIN pg_attribute ON attrelid = tgrelid JOIN pg_class c ON c.oid = tgrelid
  WHERE tgfoid = 'rinse.admit_references'::regproc AND atttypid = 'rinse.reference'::regtype
    AND relnamespace = 'rinse'::regnamespace;
  COMMENT ON VIEW rinse.held_references IS 'Internal: where the repository refers to a table';
END $$;
COMMENT ON PROCEDURE rinse.keep_references IS
  'Internal: readies a repository table that holds references for dumps, and for DROP TABLE';
REVOKE ALL ON PROCEDURE rinse.keep_references FROM PUBLIC;
