CREATE FUNCTION rinse.stored_check(on_fail text, definition text, query text) RETURNS boolean
  IMMUTABLE PARALLEL SAFE RETURN true;
COMMENT ON FUNCTION rinse.stored_check IS
  'Internal: marks the constraint in which add_check stores a check';

CREATE FUNCTION rinse.add_check(target regclass, name text, definition text,
                                on_fail text DEFAULT 'fail') RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_add_check' LANGUAGE c;
COMMENT ON FUNCTION rinse.add_check IS
  'Adds or replaces a condition on a whole table or view, with aggregates and subqueries';

CREATE FUNCTION rinse.drop_check(target regclass, name text, if_exists boolean DEFAULT false)
  RETURNS void AS 'MODULE_PATHNAME', 'rinse_drop_check' LANGUAGE c;
COMMENT ON FUNCTION rinse.drop_check IS 'Removes a check; its results stay';

CREATE FUNCTION rinse.checked_tables() RETURNS regclass[]
  AS 'MODULE_PATHNAME', 'rinse_checked_tables' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.checked_tables IS
  'The tables and views that you may read and that have rules, checks or an exception table';

CREATE TYPE rinse.checks_of_row AS (
  target regclass, name text, definition text, on_fail text, owner regrole
);
COMMENT ON TYPE rinse.checks_of_row IS 'A row of rinse.checks';

CREATE FUNCTION rinse.checks_of(target regclass) RETURNS SETOF rinse.checks_of_row
  AS 'MODULE_PATHNAME', 'rinse_checks_of' LANGUAGE c STABLE STRICT ROWS 5;
COMMENT ON FUNCTION rinse.checks_of IS 'The checks of one table or view';

CREATE VIEW rinse.checks AS
  SELECT c.* FROM pg_catalog.unnest(rinse.checked_tables()) t, rinse.checks_of(t) c;
COMMENT ON VIEW rinse.checks IS 'The checks of the tables and views that you may read';
GRANT SELECT ON rinse.checks TO PUBLIC;

CREATE TYPE rinse.run_checks_row AS (
  target regclass, name text, status text, got text, run_id bigint, kind text, failed bigint,
  share numeric, example text
);
COMMENT ON TYPE rinse.run_checks_row IS 'A row of rinse.run_checks';

CREATE FUNCTION rinse.run_checks(targets regclass[] DEFAULT rinse.checked_tables(),
                                 max_share float8 DEFAULT 0) RETURNS SETOF rinse.run_checks_row
  AS 'MODULE_PATHNAME', 'rinse_run_checks' LANGUAGE c ROWS 20;
COMMENT ON FUNCTION rinse.run_checks IS
  'Judges the checks, rules and open exceptions of tables and views, and keeps the results';

CREATE TYPE rinse.check_history_row AS (
  run_id bigint, checked_at timestamptz, kind text, name text, status text, got text
);
COMMENT ON TYPE rinse.check_history_row IS 'A row of rinse.check_history';

CREATE FUNCTION rinse.check_history(target regclass) RETURNS SETOF rinse.check_history_row
  AS 'MODULE_PATHNAME', 'rinse_check_history' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.check_history IS 'What run_checks has found for a table or view';

CREATE FUNCTION rinse.follow_in_checks() RETURNS event_trigger
  AS 'MODULE_PATHNAME', 'rinse_follow_in_checks' LANGUAGE c;
COMMENT ON FUNCTION rinse.follow_in_checks IS 'Internal: renames a column in the checks that read it';
CREATE EVENT TRIGGER rinse_follow_in_checks ON ddl_command_end
  WHEN tag IN ('ALTER TABLE', 'ALTER VIEW', 'ALTER MATERIALIZED VIEW', 'ALTER FOREIGN TABLE')
  EXECUTE FUNCTION rinse.follow_in_checks();
ALTER EVENT TRIGGER rinse_follow_in_checks ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_follow_in_checks IS 'pg_rinse renames a column in the checks that read it';

CREATE FUNCTION rinse.assert_clean(target regclass, max_share float8 DEFAULT 0) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_assert_clean' LANGUAGE c;
COMMENT ON FUNCTION rinse.assert_clean IS
  'Raises an error if a check fails, or more than this share of the rows are set aside or fail a rule';
