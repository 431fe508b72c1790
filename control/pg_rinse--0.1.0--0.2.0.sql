\echo Use "ALTER EXTENSION pg_rinse UPDATE" to load this file. \quit

CREATE PROCEDURE rinse.add_arguments(routine regprocedure, arguments text)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  EXECUTE format('CREATE FUNCTION rinse.widened(%s, %s) RETURNS void LANGUAGE plpgsql AS %L',
                 pg_get_function_arguments(routine), arguments, 'BEGIN END');
  UPDATE pg_proc SET (pronargs, pronargdefaults, proargtypes, proargnames, proargdefaults) = (
    SELECT pronargs, pronargdefaults, proargtypes, proargnames, proargdefaults
    FROM pg_proc WHERE oid = to_regproc('rinse.widened'))
  WHERE oid = routine;
  DROP FUNCTION rinse.widened;
END $$;
COMMENT ON PROCEDURE rinse.add_arguments IS
  'Internal: in an update, gives a function further arguments, of built-in types and with defaults';
REVOKE ALL ON PROCEDURE rinse.add_arguments FROM PUBLIC;

CREATE OR REPLACE PROCEDURE rinse.keep_references(repository_table regclass)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  unindexed name;
BEGIN
  PERFORM pg_extension_config_dump(repository_table, '');
  EXECUTE format(
    'GRANT SELECT, INSERT ON %1$s TO pg_database_owner;
     CREATE OR REPLACE TRIGGER admit_references BEFORE INSERT ON %1$s
       FOR EACH ROW EXECUTE FUNCTION rinse.admit_references()', repository_table);

  -- Each DROP TABLE in the database searches all references.
  FOR unindexed IN
    SELECT attname FROM pg_attribute
    WHERE attrelid = repository_table AND atttypid = 'rinse.reference'::regtype
      AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = attrelid AND indkey[0] = attnum)
  LOOP
    EXECUTE format('CREATE INDEX ON %s (%I)', repository_table, unindexed);
  END LOOP;
  EXECUTE 'CREATE OR REPLACE VIEW rinse.held_references (holder, column_name, reference) AS ' ||
    string_agg(format('SELECT %1$L::regclass, %2$L::name, %2$I::int8 FROM %1$s',
                      tgrelid::regclass, attname), ' UNION ALL ' ORDER BY relname, attnum)
  FROM pg_trigger JOIN pg_attribute ON attrelid = tgrelid JOIN pg_class c ON c.oid = tgrelid
  WHERE tgfoid = 'rinse.admit_references'::regproc AND atttypid = 'rinse.reference'::regtype
    AND relnamespace = 'rinse'::regnamespace;
  COMMENT ON VIEW rinse.held_references IS 'Internal: where the repository refers to a table';
END $$;

GRANT EXECUTE ON FUNCTION rinse.forget_references, rinse.admit, rinse.try_cast, rinse.stable_text
  TO PUBLIC;

-- Verdicts move to side tables.
ALTER TABLE rinse.verdict_store RENAME TO former_verdicts;
DROP TRIGGER admit_references ON rinse.former_verdicts;
CALL rinse.keep_references('rinse.side_tables');
COMMENT ON TABLE rinse.side_tables IS
  'Which tables hold the exceptions, verdicts and other values that belong with a table';

CREATE TYPE rinse.verdicts_of_row AS (
  key_a text COLLATE "C", key_b text COLLATE "C", same boolean, decided_by name, decided_at timestamptz,
  other regclass);
COMMENT ON TYPE rinse.verdicts_of_row IS 'A row of rinse.verdicts_of';

CREATE FUNCTION rinse.verdicts_of(source regclass) RETURNS SETOF rinse.verdicts_of_row
  AS 'MODULE_PATHNAME', 'rinse_verdicts_of' LANGUAGE c STABLE STRICT ROWS 50;
COMMENT ON FUNCTION rinse.verdicts_of IS 'Internal: the rows of rinse.recorded_verdicts for a table';
GRANT EXECUTE ON FUNCTION rinse.verdicts_of TO PUBLIC;

CREATE OR REPLACE VIEW rinse.recorded_verdicts WITH (security_barrier) AS
  SELECT source, key_a, key_b, same, decided_by, decided_at, other
  FROM (SELECT DISTINCT c.oid::pg_catalog.regclass AS source
        FROM rinse.side_tables JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(source)
        WHERE purpose IN ('verdicts', 'link_verdicts')
          AND pg_catalog.pg_has_role(c.relowner, 'USAGE') OFFSET 0) owned,
    rinse.verdicts_of(source);
COMMENT ON VIEW rinse.recorded_verdicts IS 'What rinse.decide has recorded about your tables';
GRANT SELECT ON rinse.recorded_verdicts TO PUBLIC;

CREATE VIEW rinse.verdict_store (source, keyed_by, key_a, key_b, same, decided_by, decided_at) AS
  SELECT NULL::rinse.reference, NULL::rinse.reference, NULL::text, NULL::text, NULL::boolean,
         NULL::name, NULL::timestamptz
  WHERE false;
COMMENT ON VIEW rinse.verdict_store IS
  'Internal: takes the verdicts of a dump made by 0.1.0, and puts them beside their tables';
GRANT INSERT ON rinse.verdict_store TO pg_database_owner;
CREATE FUNCTION rinse.restore_verdict() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_restore_verdict' LANGUAGE c;
COMMENT ON FUNCTION rinse.restore_verdict IS 'Internal: the trigger of rinse.verdict_store';
CREATE TRIGGER restore_verdict INSTEAD OF INSERT ON rinse.verdict_store
  FOR EACH ROW EXECUTE FUNCTION rinse.restore_verdict();

INSERT INTO rinse.verdict_store
  SELECT v.* FROM rinse.former_verdicts v JOIN pg_class c ON c.oid = rinse.relation_of(source)
  WHERE relpersistence <> 't' OR relnamespace = pg_my_temp_schema();
ALTER EXTENSION pg_rinse DROP TABLE rinse.former_verdicts;
DROP TABLE rinse.former_verdicts;

-- The children of a guarded table are guarded too.
CREATE FUNCTION rinse.guard_children() RETURNS event_trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  child regclass;
BEGIN
  FOR child IN
    SELECT DISTINCT c.oid FROM pg_event_trigger_ddl_commands() command
      JOIN pg_class c ON c.oid = command.objid AND command.object_type IN ('table', 'foreign table')
      JOIN pg_inherits ON inhrelid = c.oid AND NOT relispartition
      JOIN pg_trigger ON tgrelid = inhparent AND tgenabled <> 'D'
    WHERE tgfoid = to_regproc('rinse.apply_rules')
      -- Had a superuser renamed the schema, another role could have taken its name.
      AND EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_proc'::regclass
                    AND d.objid = tgfoid AND deptype = 'e')
  LOOP
    PERFORM rinse.guard(child);
  END LOOP;
END $$;
COMMENT ON FUNCTION rinse.guard_children IS 'Internal: guards a new child of a guarded table';
CREATE EVENT TRIGGER rinse_guard_children ON ddl_command_end
  WHEN tag IN ('CREATE TABLE', 'CREATE FOREIGN TABLE', 'CREATE SCHEMA')
  EXECUTE FUNCTION rinse.guard_children();
ALTER EVENT TRIGGER rinse_guard_children ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_guard_children IS 'pg_rinse guards the children of a guarded table';

ALTER EVENT TRIGGER rinse_follow_target ENABLE ALWAYS;
DROP EVENT TRIGGER rinse_hand_down_rules;
CREATE EVENT TRIGGER rinse_hand_down_rules ON ddl_command_start
  WHEN tag IN ('ALTER TABLE', 'ALTER FOREIGN TABLE')
  EXECUTE FUNCTION rinse.follow_target();
ALTER EVENT TRIGGER rinse_hand_down_rules ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER rinse_hand_down_rules IS 'pg_rinse gives a new partition its parent''s rules';
ALTER EVENT TRIGGER rinse_forget_dropped ENABLE ALWAYS;

-- This also makes the indexes for the partitions' own rules. One table must not stop the update.
DO $$
DECLARE
  guarded regclass;
BEGIN
  FOR guarded IN
    SELECT tgrelid FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid
    WHERE tgfoid = 'rinse.apply_rules'::regproc AND tgenabled IN ('O', 'A') AND relhassubclass
      AND NOT relispartition AND relpersistence <> 't'
  LOOP
    BEGIN
      PERFORM rinse.guard(guarded);
    EXCEPTION WHEN OTHERS THEN
      RAISE WARNING 'the guard of % stays as it was, without its children: %', guarded, SQLERRM
        USING HINT = 'Mend that, and call rinse.guard again.';
    END;
  END LOOP;
END $$;

-- Descriptions of columns.
CREATE TABLE rinse.column_settings (
  source       rinse.reference PRIMARY KEY,
  holds        text,
  reads_as     text,
  date_order   text,
  decimal_mark text,
  first_year   integer,
  leave_alone  boolean
);
COMMENT ON TABLE rinse.column_settings IS 'Storage behind rinse.set_column';
CALL rinse.keep_references('rinse.column_settings');

CREATE TABLE rinse.table_settings (
  source        rinse.reference PRIMARY KEY,
  rows_are      text,
  -- In an array, a dropped column does not take the row with it.
  identified_by rinse.reference[]
);
COMMENT ON TABLE rinse.table_settings IS 'Storage behind rinse.set_table';
CALL rinse.keep_references('rinse.table_settings');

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

CREATE FUNCTION rinse.stated_decimal_mark(source regclass, column_name text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stated_decimal_mark' LANGUAGE c STABLE STRICT;
COMMENT ON FUNCTION rinse.stated_decimal_mark IS
  'Internal: the mark that set_column has given, with which the client writes a workbook''s numbers';

-- Flows and rinse.runs call these as their user, even where default privileges take EXECUTE away.
GRANT EXECUTE ON FUNCTION rinse.relation_of, rinse.admit_references, rinse.row_hash,
  rinse.row_digest, rinse.null_if_missing TO PUBLIC;

CREATE FUNCTION rinse.read_as(value text, type anyelement, date_order text DEFAULT NULL,
                              decimal_mark text DEFAULT NULL, first_year integer DEFAULT NULL,
                              unit text DEFAULT NULL, mixed boolean DEFAULT false,
                              codes boolean DEFAULT false) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_read_as' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_as IS
  'The value by its column''s conventions; an error where the type would lose any of it';

CREATE FUNCTION rinse.confirm_convention_step(internal, text, text) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_confirm_convention_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.confirm_convention_step IS 'Internal: part of rinse.confirm_convention';

CREATE FUNCTION rinse.confirm_convention_final(internal) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_confirm_convention_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.confirm_convention_final IS 'Internal: part of rinse.confirm_convention';

CREATE AGGREGATE rinse.confirm_convention(value text, convention text) (
  SFUNC = rinse.confirm_convention_step, STYPE = internal,
  FINALFUNC = rinse.confirm_convention_final, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.confirm_convention(text, text) IS
  'The date order or decimal mark given; an error if the values plainly contradict it';

ALTER TYPE rinse.suggest_repairs_row ADD ATTRIBUTE basis text;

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

CALL rinse.add_arguments('rinse.dedupe(regclass, text[], text, float8, jsonb, text)',
  'source_column text DEFAULT NULL, distinct_sources text[] DEFAULT NULL');
CALL rinse.add_arguments('rinse.match_pairs(regclass, text[], text, float8, jsonb)',
  'source_column text DEFAULT NULL, distinct_sources text[] DEFAULT NULL');
CALL rinse.add_arguments('rinse.train(regclass, text[], text, float8, jsonb, regclass, jsonb, text, text)',
  'source_column text DEFAULT NULL, distinct_sources text[] DEFAULT NULL');
CALL rinse.add_arguments('rinse.review(regclass, bigint, text[], text, float8, jsonb)',
  'other regclass DEFAULT NULL, mapping jsonb DEFAULT NULL,
   other_key text DEFAULT NULL, cardinality text DEFAULT ''auto''');
CALL rinse.add_arguments('rinse.decide(regclass, text, text, boolean, text)',
  'other regclass DEFAULT NULL, other_key text DEFAULT NULL');

CREATE FUNCTION rinse.score(model jsonb, a jsonb, b jsonb) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_score' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION rinse.score IS
  'The probability that two records are the same thing, by a model from rinse.train';

CREATE FUNCTION rinse.match_keys(model jsonb, VARIADIC "any") RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_match_keys' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.match_keys IS
  'Internal: the blocking keys that a shard gives for a row, from the columns that the model reads';

CREATE TYPE rinse.evaluate_row AS (threshold float8, precision float8, recall float8, f1 float8);
COMMENT ON TYPE rinse.evaluate_row IS 'A row of rinse.evaluate';

CREATE FUNCTION rinse.evaluate(source regclass, labels text DEFAULT NULL, model jsonb DEFAULT NULL,
                               other regclass DEFAULT NULL, columns text[] DEFAULT NULL,
                               key text DEFAULT NULL, mapping jsonb DEFAULT NULL,
                               other_key text DEFAULT NULL)
  RETURNS SETOF rinse.evaluate_row
  AS 'MODULE_PATHNAME', 'rinse_evaluate' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.evaluate IS
  'The precision and recall of dedupe or link at several thresholds, by labels or the verdicts';

-- Kept models and pins.
CALL rinse.add_arguments('rinse.merge(regclass, text, jsonb, text[], text, float8, jsonb)',
  'source_column text DEFAULT NULL, distinct_sources text[] DEFAULT NULL,
   relearn boolean DEFAULT false');
CALL rinse.add_arguments('rinse.purge(regclass, text[], text, float8, jsonb, text, text)',
  'relearn boolean DEFAULT false');

CREATE TABLE rinse.pinned_columns (
  target  rinse.reference,
  -- As the target's table of pins has it.
  name    text,
  -- The source's column, and the target's. In an array, they do not take the row with them.
  columns rinse.reference[] NOT NULL,
  PRIMARY KEY (target, name)
);
COMMENT ON TABLE rinse.pinned_columns IS 'Lets pins follow their columns through renames';
CALL rinse.keep_references('rinse.pinned_columns');

CREATE TYPE rinse.pin_row AS (changed bigint, run_id bigint);
COMMENT ON TYPE rinse.pin_row IS 'The result of rinse.pin and rinse.unpin';

CREATE FUNCTION rinse.pin(target regclass, entity_id bigint, column_name text, value anycompatible,
                          version text DEFAULT NULL)
  RETURNS rinse.pin_row AS 'MODULE_PATHNAME', 'rinse_pin' LANGUAGE c;
COMMENT ON FUNCTION rinse.pin IS 'Sets a value of a golden record, and keeps it through later merges';

CREATE FUNCTION rinse.unpin(target regclass, entity_id bigint, column_name text)
  RETURNS rinse.pin_row AS 'MODULE_PATHNAME', 'rinse_unpin' LANGUAGE c;
COMMENT ON FUNCTION rinse.unpin IS 'Takes back a pin, and restores the merged value';

CREATE TYPE rinse.lookup_row AS (entity_id bigint, probability float8, key text);
COMMENT ON TYPE rinse.lookup_row IS 'A row of rinse.lookup';

CREATE FUNCTION rinse.lookup(target regclass, record jsonb, top integer DEFAULT 5)
  RETURNS SETOF rinse.lookup_row
  AS 'MODULE_PATHNAME', 'rinse_lookup' LANGUAGE c STABLE STRICT COST 10000 ROWS 1;
COMMENT ON FUNCTION rinse.lookup IS 'The entities of a merge that one record may be, the best first';

ALTER TYPE rinse.discover_foreign_keys_row
  ADD ATTRIBUTE columns text[], ADD ATTRIBUTE referenced_columns text[];

-- Checks on whole tables.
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

COMMENT ON FUNCTION rinse.assert_clean IS
  'Raises an error if a check fails, or more than this share of the rows are set aside or fail a rule';

-- Addresses and names beyond the United States.
ALTER TYPE rinse.parsed_address ADD ATTRIBUTE country text;
CALL rinse.add_arguments('rinse.parse_address(text, boolean, boolean)', 'country text DEFAULT NULL');
ALTER FUNCTION rinse.parse_address CALLED ON NULL INPUT;
COMMENT ON FUNCTION rinse.parse_address IS
  'The parts of an address in Europe, the Americas, Australia or New Zealand, and its country';
CALL rinse.add_arguments('rinse.parse_name(text, boolean)', 'locale text DEFAULT NULL');
ALTER FUNCTION rinse.parse_name CALLED ON NULL INPUT;

CALL rinse.add_arguments('rinse.suggest_flow(regclass, regclass[], text, text, text, boolean)',
                         'form_only boolean DEFAULT false, reported_by text DEFAULT NULL');
CALL rinse.add_arguments('rinse.clean(regclass, text, text, text, boolean, boolean)',
                         'form_only boolean DEFAULT false, reported_by text DEFAULT NULL');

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

CREATE FUNCTION rinse.part_of(value text, part text, parts text[]) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_part_of' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.part_of IS
  'One part of a name or an address that is cut into the listed parts, which lose no word';

-- Loads that mirror a source.
CALL rinse.add_arguments('rinse.load(regclass, regclass, text[], jsonb, bigint, text, text, boolean)',
  'on_drift text DEFAULT ''warn'', missing text DEFAULT ''keep'', newer_by text DEFAULT NULL,
   max_deleted_share float8 DEFAULT NULL, max_rejected_share float8 DEFAULT NULL,
   file text DEFAULT NULL, file_digest text DEFAULT NULL,
   undo_for interval DEFAULT ''30 days''');
ALTER TYPE rinse.load_row ADD ATTRIBUTE deleted bigint, ADD ATTRIBUTE outdated bigint;
ALTER TYPE rinse.exceptions_row ADD ATTRIBUTE source_row text, ADD ATTRIBUTE run_id bigint;
ALTER TYPE rinse.undo_row ADD ATTRIBUTE rows_deleted bigint, ADD ATTRIBUTE exceptions bigint;
COMMENT ON FUNCTION rinse.undo IS
  'Takes back what a run changed, inserted or deleted, but for what has changed since';
COMMENT ON FUNCTION rinse.changes IS
  'The cells and rows that a run changed, inserted or deleted, as far as they are not undone';
CREATE FUNCTION rinse.row_fingerprint(cells record) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_row_fingerprint' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.row_fingerprint IS 'Internal: how undo knows a row that a load has inserted';
-- An undo calls it as its caller, even where default privileges take EXECUTE from PUBLIC.
GRANT EXECUTE ON FUNCTION rinse.row_fingerprint TO PUBLIC;

-- Flows that run on the changed rows.
CREATE OR REPLACE VIEW rinse.flow_runs AS
  SELECT run.counts->>'flow' AS flow, run.run_id, run.counts->>'status' AS run_status,
         run.target <> pg_catalog.quote_ident(run.counts->>'flow') AS is_sample,
         done.step, entry.started_at, entry.seconds, done.status, done.rows_in, done.rows_out,
         done.exceptions, coalesce(done.error, run.counts->>'error') AS error, done.rows_computed
  FROM rinse.runs AS run
    LEFT JOIN rinse.runs AS entry
      ON entry.verb = 'flow step' AND entry.counts->>'run' = run.run_id::text,
    pg_catalog.jsonb_to_record(entry.counts)
      AS done (step text, status text, rows_in bigint, rows_out bigint, exceptions bigint, error text,
               rows_computed bigint)
  WHERE run.verb = 'run_flow';

-- Drift.
CREATE TYPE rinse.drift_row AS (
  column_name text, measure text, expected text, got text, severity text, why text
);
COMMENT ON TYPE rinse.drift_row IS 'A row of rinse.drift';
CREATE FUNCTION rinse.drift(source regclass, target regclass) RETURNS SETOF rinse.drift_row
  AS 'MODULE_PATHNAME', 'rinse_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.drift IS 'How a delivery differs from the earlier ones of a table';

CREATE TYPE rinse.deliveries_row AS (
  run_id bigint, loaded_at timestamptz, source text, digest text, rows_read bigint, inserted bigint,
  updated bigint, deleted bigint, rejected bigint, drift text, status text, accepted boolean,
  file_digest text
);
COMMENT ON TYPE rinse.deliveries_row IS 'A row of rinse.deliveries';
CREATE FUNCTION rinse.deliveries(target regclass, file_digest text DEFAULT NULL)
  RETURNS SETOF rinse.deliveries_row AS 'MODULE_PATHNAME', 'rinse_deliveries' LANGUAGE c;
COMMENT ON FUNCTION rinse.deliveries IS 'Each delivery to a table: loaded, stopped or undone';

CREATE TYPE rinse.drift_history_row AS (
  run_id bigint, column_name text, measure text, low float8, high float8, got float8, severity text
);
COMMENT ON TYPE rinse.drift_history_row IS 'A row of rinse.drift_history';
CREATE FUNCTION rinse.drift_history(target regclass) RETURNS SETOF rinse.drift_history_row
  AS 'MODULE_PATHNAME', 'rinse_drift_history' LANGUAGE c;
COMMENT ON FUNCTION rinse.drift_history IS
  'Each measure of a table''s recent deliveries, with the band in which it was expected';

CREATE FUNCTION rinse.accept_drift(target regclass, run_id bigint DEFAULT NULL) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_accept_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.accept_drift IS
  'Takes the changes in a delivery, by default the last that drifted, as the new normal';

CREATE FUNCTION rinse.set_drift(target regclass, column_name text DEFAULT NULL,
                                measure text DEFAULT NULL, mute boolean DEFAULT false,
                                low float8 DEFAULT NULL, high float8 DEFAULT NULL)
  RETURNS void AS 'MODULE_PATHNAME', 'rinse_set_drift' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_drift IS
  'Mutes a measure of a table''s deliveries, fixes its bounds, or with neither has it learned again';

CREATE FUNCTION rinse.stop_delivery(source regclass, target regclass, file text DEFAULT NULL,
                                    file_digest text DEFAULT NULL, reason text DEFAULT NULL)
  RETURNS bigint AS 'MODULE_PATHNAME', 'rinse_stop_delivery' LANGUAGE c;
COMMENT ON FUNCTION rinse.stop_delivery IS 'Records a delivery that is not loaded, and how it drifted';

CALL rinse.add_arguments('rinse.dismiss(regclass, bigint[])', 'version text DEFAULT NULL');
CALL rinse.add_arguments('rinse.retry(regclass, boolean)', 'exception_ids bigint[] DEFAULT NULL');
COMMENT ON FUNCTION rinse.retry IS
  'Writes the edited exceptions, or the given ones, or all open ones, to their table';

CREATE TYPE rinse.progress_row AS (pid integer, phase text, done bigint, total bigint);
COMMENT ON TYPE rinse.progress_row IS 'A row of rinse.progress';

CREATE FUNCTION rinse.progress() RETURNS SETOF rinse.progress_row
  AS 'MODULE_PATHNAME', 'rinse_progress' LANGUAGE c ROWS 5;
COMMENT ON FUNCTION rinse.progress IS 'How far the long calls of your sessions have come';

CREATE FUNCTION rinse.start_review(source regclass)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_start_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.start_review IS
  'Begins to log the decisions on a table, and indexes its exceptions for paging';

CREATE FUNCTION rinse.grant_review(source regclass, role regrole)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_grant_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.grant_review IS
  'Lets a role decide on this table''s exceptions, repairs, pairs and formats without owning it';

CREATE FUNCTION rinse.revoke_review(source regclass, role regrole)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_revoke_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.revoke_review IS 'Takes back rinse.grant_review';

CREATE TYPE rinse.review_status_row AS (
  work text, waiting bigint, found_at timestamptz, why_not text, relation regclass, flow text
);
COMMENT ON TYPE rinse.review_status_row IS 'A row of rinse.review_status';

CREATE FUNCTION rinse.review_status(source regclass, up_to bigint DEFAULT NULL)
  RETURNS SETOF rinse.review_status_row
  AS 'MODULE_PATHNAME', 'rinse_review_status' LANGUAGE c ROWS 7;
COMMENT ON FUNCTION rinse.review_status IS
  'What waits for a decision on a table, or why you cannot take it';

CREATE TYPE rinse.review_columns_row AS (column_name text, type text, is_key boolean);
COMMENT ON TYPE rinse.review_columns_row IS 'A row of rinse.review_columns';

CREATE FUNCTION rinse.review_columns(source regclass)
  RETURNS SETOF rinse.review_columns_row
  AS 'MODULE_PATHNAME', 'rinse_review_columns' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.review_columns IS 'The columns that you are shown in a review';

CREATE TYPE rinse.review_log_row AS (
  run_id bigint, action text, column_name text, subject text, old_value text, new_value text,
  count bigint, decided_by name, decided_at timestamptz, taken_back_by name,
  taken_back_at timestamptz, can_take_back boolean
);
COMMENT ON TYPE rinse.review_log_row IS 'A row of rinse.review_log';

CREATE FUNCTION rinse.review_log(source regclass, before bigint DEFAULT NULL, n bigint DEFAULT 50,
                                 actions text[] DEFAULT NULL)
  RETURNS SETOF rinse.review_log_row
  AS 'MODULE_PATHNAME', 'rinse_review_log' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.review_log IS 'Who has decided what on a table, the newest first';

CREATE TYPE rinse.take_back_row AS (changed bigint, run_id bigint);
COMMENT ON TYPE rinse.take_back_row IS 'The result of rinse.take_back and rinse.correct_repair';

CREATE FUNCTION rinse.take_back(source regclass, run_id bigint)
  RETURNS rinse.take_back_row
  AS 'MODULE_PATHNAME', 'rinse_take_back' LANGUAGE c;
COMMENT ON FUNCTION rinse.take_back IS 'Takes back a decision of rinse.review_log';

CREATE TYPE rinse.exception_reasons_row AS (
  reason_id text, column_names text[], kind text, rule text, count bigint, example text
);
COMMENT ON TYPE rinse.exception_reasons_row IS 'A row of rinse.exception_reasons';

CREATE FUNCTION rinse.exception_reasons(target regclass, up_to bigint DEFAULT NULL)
  RETURNS SETOF rinse.exception_reasons_row
  AS 'MODULE_PATHNAME', 'rinse_exception_reasons' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.exception_reasons IS
  'The reasons of the open exceptions, the commonest first';

CREATE TYPE rinse.open_exceptions_row AS (
  exception_id bigint, version text, record jsonb, original jsonb, reasons jsonb, editable text[],
  edited boolean, source_row text, run_id bigint, status text
);
COMMENT ON TYPE rinse.open_exceptions_row IS 'A row of rinse.open_exceptions';

CREATE FUNCTION rinse.open_exceptions(target regclass, reason_id text DEFAULT NULL,
                                      after bigint DEFAULT NULL, n bigint DEFAULT 50,
                                      exception_ids bigint[] DEFAULT NULL)
  RETURNS SETOF rinse.open_exceptions_row
  AS 'MODULE_PATHNAME', 'rinse_open_exceptions' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.open_exceptions IS 'A page of open exceptions, each as a whole row';

CREATE TYPE rinse.edit_row AS (changed bigint, version text, run_id bigint);
COMMENT ON TYPE rinse.edit_row IS 'The result of an edit of exceptions';

CREATE FUNCTION rinse.edit_exception(target regclass, exception_id bigint, cells jsonb,
                                     version text DEFAULT NULL)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_edit_exception' LANGUAGE c;
COMMENT ON FUNCTION rinse.edit_exception IS
  'Edits cells of an open exception, unless it no longer has this version';

CREATE FUNCTION rinse.edit_exceptions(target regclass, column_name text, value text, new_value text,
                                      dry_run boolean DEFAULT false)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_edit_exceptions' LANGUAGE c;
COMMENT ON FUNCTION rinse.edit_exceptions IS
  'Edits a value in all the open exceptions that have it';

CREATE TYPE rinse.find_row AS (found bigint, run_id bigint);
COMMENT ON TYPE rinse.find_row IS 'The result of a review''s search of a table';

CREATE FUNCTION rinse.find_repairs(source regclass, key text DEFAULT NULL)
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_repairs IS
  'Keeps the suggestions for a table, to be decided on without examining it again';

CREATE TYPE rinse.repair_groups_row AS (
  group_id bigint, column_name text, kind text, basis text, value text, suggestion text,
  has_suggestion boolean, is_uniform boolean, confidence float8, reason text, cells bigint,
  open bigint, accepted bigint, rejected bigint, applied bigint
);
COMMENT ON TYPE rinse.repair_groups_row IS 'A row of rinse.repair_groups';

CREATE FUNCTION rinse.repair_groups(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 50,
                                    status text DEFAULT NULL)
  RETURNS SETOF rinse.repair_groups_row
  AS 'MODULE_PATHNAME', 'rinse_repair_groups' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.repair_groups IS
  'A page of the kept suggestions by column and change, the largest group first';

CREATE TYPE rinse.repair_cells_row AS (
  suggestion_id text, group_id bigint, key text, column_name text, value text, suggestion text,
  has_suggestion boolean, confidence float8, reason text, status text, decided_by text,
  decided_at timestamptz, record jsonb
);
COMMENT ON TYPE rinse.repair_cells_row IS 'A row of rinse.repair_cells';

CREATE FUNCTION rinse.repair_cells(source regclass, group_id bigint DEFAULT NULL,
                                   after text DEFAULT NULL, n bigint DEFAULT 50,
                                   suggestion_ids text[] DEFAULT NULL)
  RETURNS SETOF rinse.repair_cells_row
  AS 'MODULE_PATHNAME', 'rinse_repair_cells' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.repair_cells IS
  'A page of the kept suggestions, each with its row as it is now';

CREATE TYPE rinse.decide_repairs_row AS (cells bigint, stale bigint, run_id bigint);
COMMENT ON TYPE rinse.decide_repairs_row IS 'The result of rinse.decide_repairs';

CREATE FUNCTION rinse.decide_repairs(source regclass, accept boolean, group_id bigint DEFAULT NULL,
                                     suggestion_ids text[] DEFAULT NULL)
  RETURNS rinse.decide_repairs_row
  AS 'MODULE_PATHNAME', 'rinse_decide_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide_repairs IS
  'Accepts or rejects the open cells of a group, or the given cells; NULL opens them again';

CREATE FUNCTION rinse.correct_repair(source regclass, suggestion_id text, value text)
  RETURNS rinse.take_back_row
  AS 'MODULE_PATHNAME', 'rinse_correct_repair' LANGUAGE c;
COMMENT ON FUNCTION rinse.correct_repair IS 'Accepts a value of your own for a suspect cell';

CREATE TYPE rinse.apply_repairs_row AS (
  replaced bigint, refused bigint, stale bigint, run_id bigint
);
COMMENT ON TYPE rinse.apply_repairs_row IS 'The result of rinse.apply_repairs';

CREATE FUNCTION rinse.apply_repairs(source regclass, suggestion_ids text[] DEFAULT NULL)
  RETURNS rinse.apply_repairs_row
  AS 'MODULE_PATHNAME', 'rinse_apply_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.apply_repairs IS
  'Makes the kept suggestions that have been accepted, and no others';

CREATE FUNCTION rinse.find_pairs(source regclass, n bigint DEFAULT 1000,
                                 columns text[] DEFAULT NULL, key text DEFAULT NULL)
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_pairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_pairs IS
  'Keeps a table''s model, its clusters and its most doubtful pairs, to be decided on';

CREATE TYPE rinse.open_pairs_row AS (
  pair_id bigint, key_a text, key_b text, probability float8, record_a jsonb, record_b jsonb,
  version text
);
COMMENT ON TYPE rinse.open_pairs_row IS 'A row of rinse.open_pairs';

CREATE FUNCTION rinse.open_pairs(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 1)
  RETURNS SETOF rinse.open_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_open_pairs' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.open_pairs IS
  'The next kept pairs that no verdict settles, with their rows as they are now';

CREATE FUNCTION rinse.pair_weights(source regclass, key_a text, key_b text)
  RETURNS SETOF rinse.explain_match_row
  AS 'MODULE_PATHNAME', 'rinse_pair_weights' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.pair_weights IS
  'As rinse.explain_match, from the kept model and these two rows alone';

CREATE FUNCTION rinse.decide_pair(source regclass, key_a text, key_b text, same boolean,
                                  version text DEFAULT NULL)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_decide_pair' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide_pair IS
  'As rinse.decide, unless the pair no longer has this version';

CREATE TYPE rinse.clusters_row AS (cluster bigint, size bigint, key text, record jsonb);
COMMENT ON TYPE rinse.clusters_row IS 'A row of rinse.clusters';

CREATE FUNCTION rinse.clusters(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 20)
  RETURNS SETOF rinse.clusters_row
  AS 'MODULE_PATHNAME', 'rinse_clusters' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.clusters IS 'A page of the kept clusters, each with its first row';

CREATE TYPE rinse.cluster_of_row AS (
  cluster bigint, key text, probability float8, taken_out boolean, record jsonb
);
COMMENT ON TYPE rinse.cluster_of_row IS 'A row of rinse.cluster_of';

CREATE FUNCTION rinse.cluster_of(source regclass, key text, n bigint DEFAULT 100)
  RETURNS SETOF rinse.cluster_of_row
  AS 'MODULE_PATHNAME', 'rinse_cluster_of' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.cluster_of IS
  'A row, its kept cluster, and the rows that verdicts have joined to them';

CREATE FUNCTION rinse.take_out(source regclass, key text)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_take_out' LANGUAGE c;
COMMENT ON FUNCTION rinse.take_out IS
  'Records that a row differs from each other row of its cluster';

CREATE TYPE rinse.golden_records_row AS (
  entity_id bigint, members bigint, record jsonb, pinned text[], version text
);
COMMENT ON TYPE rinse.golden_records_row IS 'A row of rinse.golden_records';

CREATE FUNCTION rinse.golden_records(target regclass, after bigint DEFAULT NULL,
                                     n bigint DEFAULT 50, merged_only boolean DEFAULT true,
                                     search text DEFAULT NULL)
  RETURNS SETOF rinse.golden_records_row
  AS 'MODULE_PATHNAME', 'rinse_golden_records' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.golden_records IS 'A page of a merge''s golden records';

CREATE TYPE rinse.golden_members_row AS (key text, record jsonb);
COMMENT ON TYPE rinse.golden_members_row IS 'A row of rinse.golden_members';

CREATE FUNCTION rinse.golden_members(target regclass, entity_id bigint, n bigint DEFAULT 100)
  RETURNS SETOF rinse.golden_members_row
  AS 'MODULE_PATHNAME', 'rinse_golden_members' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.golden_members IS 'The rows that a golden record was merged from';

CREATE FUNCTION rinse.find_formats(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_formats' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_formats IS
  'Keeps the formats of a column, and up to 1,000 values of each, to be decided on';

CREATE TYPE rinse.kept_formats_row AS (
  format_id bigint, format text, count bigint, share numeric, example text, status text,
  has_all_values boolean, found_at timestamptz
);
COMMENT ON TYPE rinse.kept_formats_row IS 'A row of rinse.kept_formats';

CREATE FUNCTION rinse.kept_formats(source regclass, column_name text, style text DEFAULT 'exact',
                                   after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.kept_formats_row
  AS 'MODULE_PATHNAME', 'rinse_kept_formats' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.kept_formats IS
  'A page of the kept formats, commonest first, with their marks as they are now';

CREATE TYPE rinse.kept_format_values_row AS (value_id bigint, value text, count bigint);
COMMENT ON TYPE rinse.kept_format_values_row IS 'A row of rinse.kept_format_values';

CREATE FUNCTION rinse.kept_format_values(source regclass, column_name text, style text, format text,
                                         after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.kept_format_values_row
  AS 'MODULE_PATHNAME', 'rinse_kept_format_values' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.kept_format_values IS
  'A page of the kept values of a format, commonest first';

CREATE FUNCTION rinse.accept_kept_formats(source regclass, column_name text,
                                          style text DEFAULT 'exact',
                                          found_at timestamptz DEFAULT NULL)
  RETURNS rinse.mark_format_row
  AS 'MODULE_PATHNAME', 'rinse_accept_kept_formats' LANGUAGE c;
COMMENT ON FUNCTION rinse.accept_kept_formats IS
  'As rinse.mark_reviewed, for the kept formats alone, unless they have been found anew';

CREATE FUNCTION rinse.flow_steps_of(source regclass)
  RETURNS SETOF rinse.flow_steps_row
  AS 'MODULE_PATHNAME', 'rinse_flow_steps_of' LANGUAGE c ROWS 20;
COMMENT ON FUNCTION rinse.flow_steps_of IS
  'The steps of the flows that read or write a table, and that you may review';

CREATE TYPE rinse.flow_exceptions_row AS (
  row_id bigint, reason text, key text, record jsonb, columns text[], corrected jsonb
);
COMMENT ON TYPE rinse.flow_exceptions_row IS 'A row of rinse.flow_exceptions';

CREATE FUNCTION rinse.flow_exceptions(source regclass, exceptions_table regclass,
                                      after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.flow_exceptions_row
  AS 'MODULE_PATHNAME', 'rinse_flow_exceptions' LANGUAGE c ROWS 50;
COMMENT ON FUNCTION rinse.flow_exceptions IS
  'A page of a step''s exceptions, with the corrections that wait for the next run';

CREATE FUNCTION rinse.correct_exception(source regclass, exceptions_table regclass, row_id bigint,
                                        column_name text, value text, was text)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_correct_exception' LANGUAGE c;
COMMENT ON FUNCTION rinse.correct_exception IS
  'As rinse.correct for a flow''s exception, unless another has corrected the cell meanwhile';

CREATE FUNCTION rinse.key_part(key text, place integer)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_key_part' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.key_part IS 'Internal: one field of a key of several columns';
-- Our own statements call these, as whoever reviews.
GRANT EXECUTE ON FUNCTION rinse.key_part, rinse.column_of TO PUBLIC;

-- This comes last. A superuser's default privileges may have granted more on the repository than
-- the other files did: its rows to read, or the right to add a trigger that a superuser would fire.
DO $$
DECLARE
  statement text;
BEGIN
  FOR statement IN
    SELECT format('REVOKE %s ON %s FROM %s', privilege_type, c.oid::regclass,
                  CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END)
    FROM pg_class c, aclexplode(relacl)
    WHERE relnamespace = 'rinse'::regnamespace AND grantee <> relowner
      AND (grantee <> 'pg_database_owner'::regrole OR privilege_type = 'TRIGGER')
      AND (relkind <> 'v' OR privilege_type <> 'SELECT' OR relname = 'held_references')
  LOOP
    EXECUTE statement;
  END LOOP;
END $$;
