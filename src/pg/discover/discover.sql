CREATE TYPE rinse.discover_keys_row AS (key_columns text[], error numeric, exceptions bigint);
COMMENT ON TYPE rinse.discover_keys_row IS 'A row of rinse.discover_keys';

CREATE FUNCTION rinse.discover_keys(source regclass, columns text[] DEFAULT NULL,
                                    max_error float8 DEFAULT 0, max_size bigint DEFAULT NULL)
  RETURNS SETOF rinse.discover_keys_row
  AS 'MODULE_PATHNAME', 'rinse_discover_keys' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.discover_keys IS
  'The minimal sets of columns on which no two rows agree, smallest first';

CREATE TYPE rinse.discover_dependencies_row AS (
  determinant text[], dependent text, error numeric, exceptions bigint
);
COMMENT ON TYPE rinse.discover_dependencies_row IS 'A row of rinse.discover_dependencies';

CREATE FUNCTION rinse.discover_dependencies(source regclass, columns text[] DEFAULT NULL,
                                            max_error float8 DEFAULT 0,
                                            max_size bigint DEFAULT NULL)
  RETURNS SETOF rinse.discover_dependencies_row
  AS 'MODULE_PATHNAME', 'rinse_discover_dependencies' LANGUAGE c STABLE ROWS 100;
COMMENT ON FUNCTION rinse.discover_dependencies IS
  'The minimal functional dependencies, smallest first; NULL equals NULL';

CREATE TYPE rinse.discover_foreign_keys_row AS (
  source regclass, column_name text, referenced regclass, referenced_column text,
  confidence float8, orphans bigint, columns text[], referenced_columns text[]
);
COMMENT ON TYPE rinse.discover_foreign_keys_row IS 'A row of rinse.discover_foreign_keys';

CREATE FUNCTION rinse.discover_foreign_keys(sources regclass[], min_confidence float8 DEFAULT 0.5)
  RETURNS SETOF rinse.discover_foreign_keys_row
  AS 'MODULE_PATHNAME', 'rinse_discover_foreign_keys' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.discover_foreign_keys IS
  'The columns that refer to a key of one of the tables, with their orphans';

CREATE TYPE rinse.match_columns_row AS (
  column_name text, other_column text, confidence float8, why text
);
COMMENT ON TYPE rinse.match_columns_row IS 'A row of rinse.match_columns';

CREATE FUNCTION rinse.match_columns(source regclass, other regclass,
                                    min_confidence float8 DEFAULT 0.5, sample bigint DEFAULT NULL)
  RETURNS SETOF rinse.match_columns_row
  AS 'MODULE_PATHNAME', 'rinse_match_columns' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.match_columns IS
  'Pairs the columns of two tables that hold the same thing, by names, values and formats';

CREATE FUNCTION rinse.part_of(value text, part text, parts text[]) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_part_of' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.part_of IS
  'One part of a name or an address that is cut into the listed parts, which lose no word';

CREATE TYPE rinse.suggest_rules_row AS (
  kind text, name text, definition text, confidence float8, failed bigint, detail text
);
COMMENT ON TYPE rinse.suggest_rules_row IS 'A row of rinse.suggest_rules';

CREATE FUNCTION rinse.suggest_rules(source regclass, columns text[] DEFAULT NULL,
                                    kinds text[] DEFAULT NULL, min_confidence float8 DEFAULT 0.9)
  RETURNS SETOF rinse.suggest_rules_row
  AS 'MODULE_PATHNAME', 'rinse_suggest_rules' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.suggest_rules IS
  'The rules that a table seems to obey, best first, as rinse.add_rule takes them';
