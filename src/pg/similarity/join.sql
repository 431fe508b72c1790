CREATE TYPE rinse.fuzzy_join_row AS (value text, other_value text, score float8);
COMMENT ON TYPE rinse.fuzzy_join_row IS 'A row of rinse.fuzzy_join';

CREATE FUNCTION rinse.fuzzy_join(source regclass, column_name text,
                                 other regclass DEFAULT NULL, other_column text DEFAULT NULL,
                                 edits integer DEFAULT NULL, at_least float8 DEFAULT NULL,
                                 measure text DEFAULT NULL, top bigint DEFAULT NULL)
  RETURNS SETOF rinse.fuzzy_join_row
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_join' LANGUAGE c STABLE ROWS 10000;
COMMENT ON FUNCTION rinse.fuzzy_join IS
  'The pairs of distinct values that are alike, between two columns or within one';

CREATE TYPE rinse.similar_values_row AS (
  value text, count bigint, usual_value text, usual_count bigint);
COMMENT ON TYPE rinse.similar_values_row IS 'A row of rinse.similar_values';

CREATE FUNCTION rinse.similar_values(source regclass, column_name text, edits integer DEFAULT NULL,
                                     max_ratio float8 DEFAULT 0.5)
  RETURNS SETOF rinse.similar_values_row
  AS 'MODULE_PATHNAME', 'rinse_similar_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.similar_values IS
  'The spelling variants in a column, each beside its commonest spelling';
