CREATE FUNCTION rinse.suggest_flow(source regclass, others regclass[] DEFAULT NULL,
                                   target text DEFAULT NULL, date_order text DEFAULT NULL,
                                   decimal_mark text DEFAULT NULL, merge boolean DEFAULT NULL,
                                   form_only boolean DEFAULT false, reported_by text DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_suggest_flow' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.suggest_flow IS 'A commented cleaning program, written from the data';

CREATE FUNCTION rinse.clean(source regclass, target text DEFAULT NULL, date_order text DEFAULT NULL,
                            decimal_mark text DEFAULT NULL, merge boolean DEFAULT NULL,
                            replace boolean DEFAULT false, form_only boolean DEFAULT false,
                            reported_by text DEFAULT NULL)
  RETURNS SETOF rinse.run_flow_row
  AS 'MODULE_PATHNAME', 'rinse_clean' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.clean IS 'Writes a flow from the data, stores it and runs it';

CREATE TYPE rinse.cleaned_row AS (flow text, target regclass);
COMMENT ON TYPE rinse.cleaned_row IS 'A row of rinse.cleaned';
CREATE FUNCTION rinse.cleaned(source regclass) RETURNS SETOF rinse.cleaned_row
  AS 'MODULE_PATHNAME', 'rinse_cleaned' LANGUAGE c STRICT ROWS 1;
COMMENT ON FUNCTION rinse.cleaned IS 'The flows that read a table, and the tables that they publish';

CREATE TYPE rinse.clean_changes_row AS (
  key text, column_name text, old_value text, new_value text, basis text, reason text, kind text
);
COMMENT ON TYPE rinse.clean_changes_row IS 'A row of rinse.clean_changes';
CREATE FUNCTION rinse.clean_changes(source regclass, target regclass DEFAULT NULL)
  RETURNS SETOF rinse.clean_changes_row
  AS 'MODULE_PATHNAME', 'rinse_clean_changes' LANGUAGE c;
COMMENT ON FUNCTION rinse.clean_changes IS
  'Each cell that clean changed other than by typing it, and each row that it merged away';

CREATE TYPE rinse.clean_review_row AS (
  key text, column_name text, value text, suggestion text, confidence float8, reason text, kind text
);
COMMENT ON TYPE rinse.clean_review_row IS 'A row of rinse.clean_review';
CREATE FUNCTION rinse.clean_review(source regclass, target regclass DEFAULT NULL)
  RETURNS SETOF rinse.clean_review_row
  AS 'MODULE_PATHNAME', 'rinse_clean_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.clean_review IS
  'The cells, rows and columns that the last clean left for a person';

CREATE FUNCTION rinse.whole(value numeric) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_whole' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.whole IS 'The number as a bigint; an error where a cast would round it';

CREATE FUNCTION rinse.repaired(value text, repair jsonb) RETURNS text
  LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN CASE WHEN repair IS NULL THEN value ELSE repair OPERATOR(pg_catalog.#>>) '{}' END;
COMMENT ON FUNCTION rinse.repaired IS
  'The repair, which is a JSON string or null, or the value if there is none';
