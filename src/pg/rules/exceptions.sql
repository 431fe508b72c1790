CREATE TYPE rinse.exceptions_row AS (
  exception_id bigint, column_name text, value text, rule text, reason text, status text, kind text,
  source_row text, run_id bigint
);
COMMENT ON TYPE rinse.exceptions_row IS 'A row of rinse.exceptions';

CREATE FUNCTION rinse.exceptions(target regclass) RETURNS SETOF rinse.exceptions_row
  AS 'MODULE_PATHNAME', 'rinse_exceptions' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.exceptions IS 'The exceptions of a table, a row for each reason';

CREATE TYPE rinse.exception_counts_row AS (
  column_name text, kind text, rule text, failed bigint, good_rows bigint
);
COMMENT ON TYPE rinse.exception_counts_row IS 'A row of rinse.exception_counts';

CREATE FUNCTION rinse.exception_counts(target regclass)
  RETURNS SETOF rinse.exception_counts_row
  AS 'MODULE_PATHNAME', 'rinse_exception_counts' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.exception_counts IS
  'Open exceptions by column and kind of error, beside the count of good rows';

CREATE TYPE rinse.dismiss_row AS (dismissed bigint, run_id bigint);
COMMENT ON TYPE rinse.dismiss_row IS 'The result of rinse.dismiss';

CREATE FUNCTION rinse.dismiss(target regclass, exception_ids bigint[], version text DEFAULT NULL)
  RETURNS rinse.dismiss_row
  AS 'MODULE_PATHNAME', 'rinse_dismiss' LANGUAGE c;
COMMENT ON FUNCTION rinse.dismiss IS 'Closes open exceptions that will not be corrected';

CREATE TYPE rinse.history_row AS (
  run_id bigint, changed_at timestamptz, key text, column_name text, old_value text, new_value text
);
COMMENT ON TYPE rinse.history_row IS 'A row of rinse.history';

CREATE FUNCTION rinse.history(target regclass) RETURNS SETOF rinse.history_row
  AS 'MODULE_PATHNAME', 'rinse_history' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.history IS 'The values that loads with upsert_on have overwritten';

CREATE FUNCTION rinse.prune_history(target regclass, older_than interval) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_prune_history' LANGUAGE c;
COMMENT ON FUNCTION rinse.prune_history IS 'Deletes old history, and returns how many values went';

CREATE FUNCTION rinse.renamed(part jsonb, former text, present text) RETURNS jsonb
  IMMUTABLE PARALLEL SAFE
  RETURN CASE
    WHEN pg_catalog.jsonb_typeof(part) = 'object' AND part ? former
      THEN part - former || pg_catalog.jsonb_build_object(present, part->former)
    WHEN pg_catalog.jsonb_typeof(part) = 'array' AND part ? former
      THEN pg_catalog.to_jsonb(pg_catalog.array_replace(
             ARRAY(SELECT pg_catalog.jsonb_array_elements_text(part)), former, present))
    ELSE part END;
COMMENT ON FUNCTION rinse.renamed IS 'Internal: renames a column in a JSON row or list of columns';

CREATE FUNCTION rinse.renamed_details(details jsonb, former text, present text) RETURNS jsonb
  IMMUTABLE PARALLEL SAFE
  RETURN (SELECT pg_catalog.jsonb_object_agg(key, CASE key
            WHEN 'reasons' THEN (
              SELECT pg_catalog.jsonb_agg(reason || pg_catalog.jsonb_build_object(
                       'columns', rinse.renamed(reason->'columns', former, present)))
              FROM pg_catalog.jsonb_array_elements(value) reason)
            ELSE rinse.renamed(value, former, present) END)
          FROM pg_catalog.jsonb_each(details));
COMMENT ON FUNCTION rinse.renamed_details IS 'Internal: renames a column in rinse_details';

CREATE FUNCTION rinse.renamed_digest(digest uuid, value text, former text, present text) RETURNS uuid
  AS 'MODULE_PATHNAME', 'rinse_renamed_digest' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.renamed_digest IS
  'Internal: renames a column in rinse_digest, or takes it out if the present name is NULL';

CREATE FUNCTION rinse.follow_target() RETURNS event_trigger
  AS 'MODULE_PATHNAME', 'rinse_follow_target' LANGUAGE c;
COMMENT ON FUNCTION rinse.follow_target IS
  'Internal: repeats a change of columns or owner on the exception table, and keeps a guard last';
CREATE EVENT TRIGGER rinse_follow_target ON ddl_command_end
  WHEN tag IN ('ALTER TABLE', 'ALTER VIEW', 'ALTER MATERIALIZED VIEW', 'ALTER FOREIGN TABLE',
               'CREATE TRIGGER', 'ALTER TRIGGER')
  EXECUTE FUNCTION rinse.follow_target();
ALTER EVENT TRIGGER rinse_follow_target ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_follow_target IS 'pg_rinse follows changes to the tables it guards';
CREATE EVENT TRIGGER rinse_hand_down_rules ON ddl_command_start
  WHEN tag IN ('ALTER TABLE', 'ALTER FOREIGN TABLE')
  EXECUTE FUNCTION rinse.follow_target();
ALTER EVENT TRIGGER rinse_hand_down_rules ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_hand_down_rules IS 'pg_rinse gives a new partition its parent''s rules';
