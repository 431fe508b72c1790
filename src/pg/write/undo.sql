CREATE TABLE rinse.change_steps (
  run_id      bigint,
  step        integer,
  source      rinse.reference NOT NULL,
  -- It also names the format of the step's entries: a new format is a new kind.
  kind        text NOT NULL,
  key_columns integer NOT NULL,
  columns     integer NOT NULL,
  PRIMARY KEY (run_id, step)
);
COMMENT ON TABLE rinse.change_steps IS 'The statements that rinse.undo can take back';
CALL rinse.keep_references('rinse.change_steps');

CREATE TABLE rinse.change_columns (
  run_id        bigint,
  step          integer,
  -- From 0: the columns of the key, then those that were changed.
  place         integer,
  source_column rinse.reference NOT NULL,
  PRIMARY KEY (run_id, step, place)
);
COMMENT ON TABLE rinse.change_columns IS 'The columns of the statements in rinse.change_steps';
CALL rinse.keep_references('rinse.change_columns');

CREATE TYPE rinse.undo_row AS (
  cells_restored bigint, rows_restored bigint, left_alone bigint, run_id bigint,
  rows_deleted bigint, exceptions bigint);
COMMENT ON TYPE rinse.undo_row IS 'The result of rinse.undo';

CREATE FUNCTION rinse.undo(run_id bigint) RETURNS rinse.undo_row
  AS 'MODULE_PATHNAME', 'rinse_undo' LANGUAGE c;
COMMENT ON FUNCTION rinse.undo IS
  'Takes back what a run changed, inserted or deleted, but for what has changed since';

CREATE TYPE rinse.changes_row AS (
  source regclass, key text, column_name text, old_value text, new_value text, why_left text);
COMMENT ON TYPE rinse.changes_row IS 'A row of rinse.changes';

CREATE FUNCTION rinse.changes(run_id bigint) RETURNS SETOF rinse.changes_row
  AS 'MODULE_PATHNAME', 'rinse_changes' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.changes IS
  'The cells and rows that a run changed, inserted or deleted, as far as they are not undone';

CREATE FUNCTION rinse.prune_changes(source regclass, older_than interval) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_prune_changes' LANGUAGE c;
COMMENT ON FUNCTION rinse.prune_changes IS
  'Forgets what older runs changed in a table, so that they can no longer be undone';

CREATE FUNCTION rinse.row_fingerprint(cells record) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_row_fingerprint' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.row_fingerprint IS 'Internal: how undo knows a row that a load has inserted';
-- An undo calls it as its caller, even where default privileges take EXECUTE from PUBLIC.
GRANT EXECUTE ON FUNCTION rinse.row_fingerprint TO PUBLIC;
