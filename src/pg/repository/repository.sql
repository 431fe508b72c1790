-- Users reach the repository through views and functions that check their rights. Only the
-- database's owner has rights on the tables, so as to dump and restore them.

CREATE TABLE rinse.run_store (
  run_id     bigserial PRIMARY KEY,
  verb       text NOT NULL,
  -- Names, not OIDs: the record outlives the table and the role, and a dump.
  target     text,
  run_by     name NOT NULL,
  started_at timestamptz NOT NULL,
  seconds    float8,
  counts     jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE rinse.run_store IS 'Storage behind the view rinse.runs';
COMMENT ON SEQUENCE rinse.run_store_run_id_seq IS 'Numbers the runs';
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store_run_id_seq', '');
GRANT SELECT, INSERT, DELETE ON rinse.run_store TO pg_database_owner;
GRANT SELECT, UPDATE ON SEQUENCE rinse.run_store_run_id_seq TO pg_database_owner;

CREATE VIEW rinse.runs WITH (security_barrier) AS
  SELECT run_id, verb, target, run_by, started_at, seconds, counts
  FROM rinse.run_store
  WHERE pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR run_by IN (SELECT rolname FROM pg_catalog.pg_roles
                   WHERE pg_catalog.pg_has_role(oid, 'USAGE'));
COMMENT ON VIEW rinse.runs IS 'Each call that changed something, for the roles whose rights you have';
GRANT SELECT ON rinse.runs TO PUBLIC;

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

CREATE PROCEDURE rinse.keep_references(repository_table regclass) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM pg_catalog.pg_extension_config_dump(repository_table, '');
  EXECUTE pg_catalog.format(
    'GRANT SELECT, INSERT ON %1$s TO pg_database_owner;
     CREATE TRIGGER admit_references BEFORE INSERT ON %1$s
       FOR EACH ROW EXECUTE FUNCTION rinse.admit_references()', repository_table);
END $$;
COMMENT ON PROCEDURE rinse.keep_references IS
  'Internal: readies a repository table that holds references for dump and restore';
REVOKE ALL ON PROCEDURE rinse.keep_references FROM PUBLIC;

CREATE FUNCTION rinse.forget_dropped() RETURNS event_trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  holder record;
BEGIN
  PERFORM FROM pg_event_trigger_dropped_objects() WHERE classid = 'pg_class'::regclass;
  IF NOT FOUND THEN RETURN; END IF;
  FOR holder IN
    SELECT c.oid::regclass AS relation, a.attname
    FROM pg_type t
      JOIN pg_depend d ON (d.refclassid, d.refobjid, d.classid)
                        = ('pg_type'::regclass, t.oid, 'pg_class'::regclass)
      JOIN pg_class c ON c.oid = d.objid AND c.relkind = 'r'
      JOIN pg_attribute a ON (a.attrelid, a.attnum) = (c.oid, d.objsubid)
    WHERE t.oid = to_regtype('rinse.reference') AND c.relnamespace = t.typnamespace
      AND pg_get_userbyid(c.relowner) = current_user
  LOOP
    EXECUTE format(
      $delete$DELETE FROM %s r USING pg_event_trigger_dropped_objects() d
              WHERE d.classid = 'pg_class'::regclass AND r.%I::int8
                BETWEEN d.objid::int8 << 16 | d.objsubid
                    AND d.objid::int8 << 16 | coalesce(nullif(d.objsubid, 0), 65535)$delete$,
      holder.relation, holder.attname);
  END LOOP;
END $$;
COMMENT ON FUNCTION rinse.forget_dropped IS
  'Internal: deletes the repository''s rows about a dropped table or column';
REVOKE ALL ON FUNCTION rinse.forget_dropped FROM PUBLIC;
CREATE EVENT TRIGGER rinse_forget_dropped ON sql_drop EXECUTE FUNCTION rinse.forget_dropped();
COMMENT ON EVENT TRIGGER rinse_forget_dropped IS 'pg_rinse forgets dropped tables and columns';
