-- Users reach the repository through views and functions that check their rights. Only the
-- database's owner has rights on the tables, so as to dump and restore them.

CREATE TABLE rinse.run_log (
  run_id     bigserial PRIMARY KEY,
  verb       text NOT NULL,
  -- Names, not OIDs: the record outlives the table and the role, and a dump.
  target     text,
  run_by     name NOT NULL,
  started_at timestamptz NOT NULL,
  seconds    float8,
  counts     jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE rinse.run_log IS 'Storage behind the view rinse.runs';
COMMENT ON SEQUENCE rinse.run_log_run_id_seq IS 'Numbers the runs';
SELECT pg_catalog.pg_extension_config_dump('rinse.run_log', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.run_log_run_id_seq', '');
GRANT SELECT, INSERT, DELETE ON rinse.run_log TO pg_database_owner;
GRANT SELECT, UPDATE ON SEQUENCE rinse.run_log_run_id_seq TO pg_database_owner;

CREATE VIEW rinse.runs WITH (security_barrier) AS
  SELECT run_id, verb, target, run_by, started_at, seconds, counts
  FROM rinse.run_log
  WHERE pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR run_by IN (SELECT rolname FROM pg_catalog.pg_roles
                   WHERE pg_catalog.pg_has_role(oid, 'USAGE'));
COMMENT ON VIEW rinse.runs IS 'Each call that changed something, for the roles whose rights you have';
GRANT SELECT ON rinse.runs TO PUBLIC;
