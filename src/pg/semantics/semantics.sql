CREATE TYPE rinse.describe_row AS (
  column_name text, holds text, reads_as text, convention text, confidence float8, why text);
COMMENT ON TYPE rinse.describe_row IS 'A row of rinse.describe';

CREATE FUNCTION rinse.describe(source regclass) RETURNS SETOF rinse.describe_row
  AS 'MODULE_PATHNAME', 'rinse_describe' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.describe IS 'What each column holds, how it is read, and why';

CREATE TYPE rinse.describe_table_row AS (rows_are text, identified_by text[], why text, groups text[]);
COMMENT ON TYPE rinse.describe_table_row IS 'The result of rinse.describe_table';

CREATE FUNCTION rinse.describe_table(source regclass) RETURNS rinse.describe_table_row
  AS 'MODULE_PATHNAME', 'rinse_describe_table' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.describe_table IS
  'Whether the rows are things or events, and which columns identify a thing';

CREATE TYPE rinse.set_column_row AS (changed boolean, run_id bigint);
COMMENT ON TYPE rinse.set_column_row IS 'The result of rinse.set_column and rinse.set_table';

CREATE FUNCTION rinse.set_column(source regclass, column_name text, holds text DEFAULT NULL,
                                 reads_as text DEFAULT NULL, date_order text DEFAULT NULL,
                                 decimal_mark text DEFAULT NULL, first_year integer DEFAULT NULL,
                                 missing text[] DEFAULT NULL, leave_alone boolean DEFAULT NULL)
  RETURNS rinse.set_column_row AS 'MODULE_PATHNAME', 'rinse_set_column' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_column IS
  'Says what a column holds or how it is read, for every verb; with no setting, takes all back';

CREATE FUNCTION rinse.set_table(source regclass, rows_are text DEFAULT NULL,
                                identified_by text[] DEFAULT NULL)
  RETURNS rinse.set_column_row AS 'MODULE_PATHNAME', 'rinse_set_table' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_table IS
  'Says what the rows are and which columns identify them; with no setting, takes all back';
