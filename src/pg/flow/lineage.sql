CREATE TYPE rinse.trace_row AS (depth integer, step text, key text, record jsonb, flow text);
COMMENT ON TYPE rinse.trace_row IS 'A row of rinse.trace or rinse.impact';

CREATE FUNCTION rinse.trace(step_table regclass, key text) RETURNS SETOF rinse.trace_row
  AS 'MODULE_PATHNAME', 'rinse_trace' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.trace(regclass, text) IS
  'The rows that a result or an exception of a flow came from, back to the sources';

CREATE FUNCTION rinse.trace(step_table regclass, key bigint) RETURNS SETOF rinse.trace_row ROWS 10
  BEGIN ATOMIC SELECT * FROM rinse.trace(step_table, key::text); END;
COMMENT ON FUNCTION rinse.trace(regclass, bigint) IS 'The same, for a row_id as a number';

CREATE FUNCTION rinse.impact(source regclass, key text) RETURNS SETOF rinse.trace_row
  AS 'MODULE_PATHNAME', 'rinse_impact' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.impact(regclass, text) IS
  'The results and exceptions of your flows that a row went into';

CREATE FUNCTION rinse.impact(source regclass, key bigint) RETURNS SETOF rinse.trace_row ROWS 10
  BEGIN ATOMIC SELECT * FROM rinse.impact(source, key::text); END;
COMMENT ON FUNCTION rinse.impact(regclass, bigint) IS 'The same, for a key that is a number';

CREATE FUNCTION rinse.correct(step_table regclass, key text, column_name text, value text)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_correct' LANGUAGE c;
COMMENT ON FUNCTION rinse.correct(regclass, text, text, text) IS
  'Edits a row of a step, or the input of an exception, now and in every later run';

CREATE FUNCTION rinse.correct(step_table regclass, key bigint, column_name text, value text)
  RETURNS void
  RETURN rinse.correct(step_table, key::text, column_name, value);
COMMENT ON FUNCTION rinse.correct(regclass, bigint, text, text) IS
  'The same, for a row_id as a number';

CREATE TYPE rinse.backflow_row AS (
  key text, column_name text, value text, new_value text, step text, run_id bigint
);
COMMENT ON TYPE rinse.backflow_row IS 'A row of rinse.backflow';

CREATE FUNCTION rinse.backflow(name text, source regclass, dry_run boolean DEFAULT true,
                               step text DEFAULT NULL, columns text[] DEFAULT NULL,
                               erase boolean DEFAULT false)
  RETURNS SETOF rinse.backflow_row
  AS 'MODULE_PATHNAME', 'rinse_backflow' LANGUAGE c;
COMMENT ON FUNCTION rinse.backflow IS
  'Shows the cells of a source that a flow has cleaned, or writes them back so that undo can restore them';
