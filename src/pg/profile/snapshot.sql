CREATE TYPE rinse.snapshot_row AS (label text, row_count bigint, run_id bigint);
COMMENT ON TYPE rinse.snapshot_row IS 'The result of rinse.snapshot';

CREATE FUNCTION rinse.snapshot(source regclass, label text DEFAULT NULL)
  RETURNS rinse.snapshot_row AS 'MODULE_PATHNAME', 'rinse_snapshot' LANGUAGE c;
COMMENT ON FUNCTION rinse.snapshot IS
  'Stores the profile of a table under a label, which is the time by default';

CREATE TYPE rinse.compare_row AS (
  column_name text, measure text, subject text, before text, after text,
  change numeric, relative_change numeric
);
COMMENT ON TYPE rinse.compare_row IS 'A row of rinse.compare';

CREATE FUNCTION rinse.compare(source regclass, before text, after text DEFAULT NULL,
                              unchanged boolean DEFAULT false)
  RETURNS SETOF rinse.compare_row AS 'MODULE_PATHNAME', 'rinse_compare' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.compare IS
  'What changed between two snapshots of a table, or between one and the table as it is';

CREATE TYPE rinse.compare_values_row AS (value text, count bigint, other_count bigint);
COMMENT ON TYPE rinse.compare_values_row IS 'A row of rinse.compare_values';

CREATE FUNCTION rinse.compare_values(source regclass, column_name text, other regclass,
                                     other_column text DEFAULT NULL)
  RETURNS SETOF rinse.compare_values_row
  AS 'MODULE_PATHNAME', 'rinse_compare_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.compare_values IS 'Each value of two columns, with its count in both';
