CREATE TABLE rinse.run_store (
  run_id       bigserial PRIMARY KEY,
  verb         text NOT NULL,
  -- The names are those of the time, since the record outlives the table and the role.
  target       text,
  target_table rinse.reference,
  run_by       name NOT NULL,
  run_by_role  rinse.role_reference NOT NULL,
  started_at   timestamptz NOT NULL,
  seconds      float8,
  counts       jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE rinse.run_store IS 'Storage behind the view rinse.runs';
COMMENT ON SEQUENCE rinse.run_store_run_id_seq IS 'Numbers the runs';
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store_run_id_seq', '');
GRANT SELECT, INSERT, DELETE ON rinse.run_store TO pg_database_owner;
GRANT SELECT, UPDATE ON SEQUENCE rinse.run_store_run_id_seq TO pg_database_owner;

-- A message may quote a value, so the database's owner cannot read these, and dumps lack them.
CREATE TABLE rinse.run_errors (
  run_id  bigint PRIMARY KEY REFERENCES rinse.run_store ON DELETE CASCADE,
  message text NOT NULL
);
COMMENT ON TABLE rinse.run_errors IS 'Why a flow or one of its steps failed';

CREATE VIEW rinse.runs WITH (security_barrier) AS
  SELECT s.run_id, verb, target, coalesce(r.rolname, run_by) AS run_by, started_at, seconds,
         CASE WHEN message IS NOT NULL AND pg_catalog.pg_has_role(run_by_role::oid, 'USAGE')
              THEN counts || pg_catalog.jsonb_build_object('error', message)
              ELSE counts END AS counts,
         c.oid::pg_catalog.regclass AS target_table
  FROM rinse.run_store s
    LEFT JOIN rinse.run_errors e ON e.run_id = s.run_id
    LEFT JOIN pg_catalog.pg_roles r ON r.oid = run_by_role::oid
    LEFT JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(target_table)
  WHERE pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR pg_catalog.pg_has_role(r.oid, 'USAGE') OR pg_catalog.pg_has_role(c.relowner, 'USAGE');
COMMENT ON VIEW rinse.runs IS 'Each call that changed something: your own, and those on your tables';
GRANT SELECT ON rinse.runs TO PUBLIC;
