CREATE TYPE rinse.problems_row AS (
  column_name text, problem text, count bigint, example text, fix text
);
COMMENT ON TYPE rinse.problems_row IS 'A row of rinse.problems';

CREATE FUNCTION rinse.problems(source regclass) RETURNS SETOF rinse.problems_row
  AS 'MODULE_PATHNAME', 'rinse_problems' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.problems IS
  'What is wrong with a table, the gravest first, with the SQL that fixes or lists it';

CREATE TYPE rinse.suggest_repairs_row AS (
  key text, column_name text, value text, suggestion text, action text, confidence float8,
  reason text, kind text, basis text
);
COMMENT ON TYPE rinse.suggest_repairs_row IS 'A row of rinse.suggest_repairs';

CREATE FUNCTION rinse.suggest_repairs(source regclass, key text DEFAULT NULL,
                                      columns text[] DEFAULT NULL, kinds text[] DEFAULT NULL,
                                      dictionary text DEFAULT NULL, reported_by text DEFAULT NULL)
  RETURNS SETOF rinse.suggest_repairs_row
  AS 'MODULE_PATHNAME', 'rinse_suggest_repairs' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.suggest_repairs IS
  'The cells that seem wrong, each with a replacement or a call for review, and the reason';

CREATE TYPE rinse.repair_row AS (replaced bigint, to_review bigint, run_id bigint);
COMMENT ON TYPE rinse.repair_row IS 'The result of rinse.repair';

CREATE FUNCTION rinse.repair(source regclass, key text DEFAULT NULL,
                             min_confidence float8 DEFAULT 0, columns text[] DEFAULT NULL,
                             kinds text[] DEFAULT NULL, dictionary text DEFAULT NULL,
                             reported_by text DEFAULT NULL)
  RETURNS rinse.repair_row AS 'MODULE_PATHNAME', 'rinse_repair' LANGUAGE c;
COMMENT ON FUNCTION rinse.repair IS
  'Makes the replacements of rinse.suggest_repairs, and logs each cell for rinse.undo';

CREATE TYPE rinse.accept_repairs_row AS (cells bigint, decisions bigint, run_id bigint);
COMMENT ON TYPE rinse.accept_repairs_row IS
  'The result of rinse.accept_repairs and rinse.reject_repairs';

CREATE FUNCTION rinse.accept_repairs(source regclass, columns text[] DEFAULT NULL,
                                     kinds text[] DEFAULT NULL, keys text[] DEFAULT NULL,
                                     key text DEFAULT NULL, min_confidence float8 DEFAULT 0,
                                     dictionary text DEFAULT NULL, reported_by text DEFAULT NULL)
  RETURNS rinse.accept_repairs_row AS 'MODULE_PATHNAME', 'rinse_accept_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.accept_repairs IS
  'Stores that these suggestions are right, so that repair makes them wherever the values recur';

CREATE FUNCTION rinse.reject_repairs(source regclass, columns text[] DEFAULT NULL,
                                     kinds text[] DEFAULT NULL, keys text[] DEFAULT NULL,
                                     key text DEFAULT NULL, min_confidence float8 DEFAULT 0,
                                     dictionary text DEFAULT NULL, reported_by text DEFAULT NULL)
  RETURNS rinse.accept_repairs_row AS 'MODULE_PATHNAME', 'rinse_reject_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.reject_repairs IS
  'Stores that these suspect values are right, so that they are neither changed nor listed again';
