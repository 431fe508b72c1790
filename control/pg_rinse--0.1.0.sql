\echo Use "CREATE EXTENSION pg_rinse" to load this file. \quit

-- Whoever can make an object in the schema could catch calls that run with another role's rights.
-- Made here, it belongs to a superuser even when a database's owner creates the extension.
DO $$ BEGIN
  CREATE SCHEMA rinse;
EXCEPTION WHEN duplicate_schema THEN
  RAISE duplicate_schema USING
    MESSAGE = 'schema "rinse" already exists',
    DETAIL = 'pg_rinse must make its own schema, so that no other object can catch its calls.',
    HINT = 'Drop or rename the schema, and create the extension again.';
END $$;
-- A superuser's default privileges may have granted more.
DO $$
DECLARE
  role text;
BEGIN
  FOR role IN SELECT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
              FROM pg_namespace, aclexplode(nspacl) WHERE nspname = 'rinse' AND grantee <> nspowner
  LOOP
    EXECUTE 'REVOKE CREATE ON SCHEMA rinse FROM ' || role;
  END LOOP;
END $$;
GRANT USAGE ON SCHEMA rinse TO PUBLIC;
COMMENT ON SCHEMA rinse IS 'pg_rinse: cleans data where it lives';

CREATE FUNCTION rinse.stable_text(value anyelement) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stable_text' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.stable_text IS
  'A value as text that does not depend on the session''s date style, time zone or float digits';

-- Users reach the repository through views and functions that check their rights. Only the
-- database's owner has rights on the tables, so as to dump and restore them.

-- A role, stored as its OID and dumped as its name. Unlike a regrole, one that is gone is nobody:
-- it cannot break a restore, nor come back as another role.
CREATE TYPE rinse.role_reference;
CREATE FUNCTION rinse.role_reference_in(cstring) RETURNS rinse.role_reference
  AS 'MODULE_PATHNAME', 'rinse_role_reference_in' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.role_reference_in IS 'Input of rinse.role_reference';
CREATE FUNCTION rinse.role_reference_out(rinse.role_reference) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_role_reference_out' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.role_reference_out IS 'Output of rinse.role_reference';
CREATE TYPE rinse.role_reference (
  INPUT = rinse.role_reference_in, OUTPUT = rinse.role_reference_out, LIKE = oid
);
COMMENT ON TYPE rinse.role_reference IS 'A role, followed through renames and dumps';
CREATE CAST (rinse.role_reference AS oid) WITHOUT FUNCTION;
COMMENT ON CAST (rinse.role_reference AS oid) IS 'The OID of the role';
CREATE CAST (oid AS rinse.role_reference) WITHOUT FUNCTION AS ASSIGNMENT;
COMMENT ON CAST (oid AS rinse.role_reference) IS 'The role that has this OID';

-- A reference to a user's table or column: the table's OID above 16 bits for the column's number.
-- Unlike a regclass it can name a column, and one that has lost its table cannot break a restore.
CREATE TYPE rinse.reference;
CREATE FUNCTION rinse.reference_in(cstring) RETURNS rinse.reference
  AS 'MODULE_PATHNAME', 'rinse_reference_in' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.reference_in IS 'I/O';
CREATE FUNCTION rinse.reference_out(rinse.reference) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_reference_out' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.reference_out IS 'I/O';
CREATE TYPE rinse.reference (INPUT = rinse.reference_in, OUTPUT = rinse.reference_out, LIKE = int8);
COMMENT ON TYPE rinse.reference IS 'A table or column, followed through renames and dumps';
CREATE CAST (rinse.reference AS int8) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (rinse.reference AS int8) IS 'Lends references the operators and indexes of bigint';

CREATE FUNCTION rinse.relation_of(reference rinse.reference) RETURNS regclass
  IMMUTABLE STRICT PARALLEL SAFE
  RETURN CASE WHEN reference::int8 >> 48 = 0 THEN (reference::int8 >> 16)::oid::regclass END;
COMMENT ON FUNCTION rinse.relation_of IS 'The table of a reference';

CREATE FUNCTION rinse.column_of(reference rinse.reference) RETURNS text STABLE STRICT PARALLEL SAFE
  RETURN (SELECT attname::text FROM pg_catalog.pg_attribute
          WHERE attrelid = reference::int8 >> 16 AND attnum = reference::int8 & 65535
            AND NOT attisdropped);
COMMENT ON FUNCTION rinse.column_of IS 'The present name of the column of a reference';

CREATE FUNCTION rinse.admit_references() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_admit_references' LANGUAGE c;
COMMENT ON FUNCTION rinse.admit_references IS
  'Internal: skips a restored row whose table is gone, and refuses one about another role''s table';

CREATE PROCEDURE rinse.keep_references(repository_table regclass)
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  unindexed name;
BEGIN
  PERFORM pg_extension_config_dump(repository_table, '');
  EXECUTE format(
    'GRANT SELECT, INSERT ON %1$s TO pg_database_owner;
     CREATE TRIGGER admit_references BEFORE INSERT ON %1$s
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
                      tgrelid::regclass, attname), ' UNION ALL ' ORDER BY tgrelid, attnum)
  FROM pg_trigger JOIN pg_attribute ON attrelid = tgrelid JOIN pg_class c ON c.oid = tgrelid
  WHERE tgfoid = 'rinse.admit_references'::regproc AND atttypid = 'rinse.reference'::regtype
    AND relnamespace = 'rinse'::regnamespace;
  COMMENT ON VIEW rinse.held_references IS 'Internal: where the repository refers to a table';
END $$;
COMMENT ON PROCEDURE rinse.keep_references IS
  'Internal: readies a repository table that holds references for dumps, and for DROP TABLE';
REVOKE ALL ON PROCEDURE rinse.keep_references FROM PUBLIC;

-- These run for every DROP in the database. In PL/pgSQL they spare a session the loading of the
-- library, and their one search stays planned.

CREATE FUNCTION rinse.forget_references() RETURNS oid[] LANGUAGE plpgsql SECURITY DEFINER
SET search_path = pg_catalog, pg_temp SET enable_seqscan = off SET jit = off AS $$
DECLARE
  held record;
  orphans oid[] := '{}';
BEGIN
  FOR held IN
    SELECT DISTINCT h.*, first, last
    FROM (SELECT objid::int8 << 16 | objsubid,
                 objid::int8 << 16 | coalesce(nullif(objsubid, 0), 65535)
          FROM pg_event_trigger_dropped_objects()
          WHERE classid = 'pg_class'::regclass AND object_type NOT IN ('index', 'toast table'))
        dropped (first, last),
      LATERAL (SELECT holder, column_name FROM rinse.held_references
               WHERE reference BETWEEN first AND last OFFSET 0) h
  LOOP
    IF held.holder = 'rinse.side_tables'::regclass THEN
      orphans := orphans || ARRAY(SELECT rinse.relation_of(side)::oid FROM rinse.side_tables
                                  WHERE source = held.first AND goes_with_source);
    END IF;
    EXECUTE format('DELETE FROM %s WHERE %I BETWEEN $1 AND $2', held.holder, held.column_name)
      USING held.first, held.last;
  END LOOP;
  RETURN orphans;
END $$;
COMMENT ON FUNCTION rinse.forget_references IS
  'Internal: deletes the repository''s rows about what was dropped; returns the side tables to drop';

CREATE FUNCTION rinse.forget_dropped() RETURNS event_trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  orphan oid;
BEGIN
  -- Had a superuser renamed the schema, another role could have taken its name.
  PERFORM FROM pg_depend
  WHERE (classid, objid, deptype) = ('pg_namespace'::regclass, to_regnamespace('rinse'), 'e')
    AND EXISTS (SELECT FROM pg_event_trigger_dropped_objects() d
                WHERE d.classid = 'pg_class'::regclass);
  IF NOT FOUND THEN RETURN; END IF;

  -- A side table depends on its source, but neither a dump nor pg_upgrade keeps that.
  FOREACH orphan IN ARRAY rinse.forget_references() LOOP
    CONTINUE WHEN NOT EXISTS (SELECT FROM pg_class WHERE oid = orphan AND relkind = 'r');
    BEGIN
      EXECUTE format('DROP TABLE %s', orphan::regclass);
    EXCEPTION WHEN insufficient_privilege OR dependent_objects_still_exist THEN
      RAISE NOTICE 'table % stays: %', orphan::regclass, SQLERRM;
    END;
  END LOOP;
END $$;
COMMENT ON FUNCTION rinse.forget_dropped IS
  'Internal: forgets a dropped table or column, and drops the side tables that go with it';
REVOKE ALL ON FUNCTION rinse.forget_dropped FROM PUBLIC;
CREATE EVENT TRIGGER rinse_forget_dropped ON sql_drop EXECUTE FUNCTION rinse.forget_dropped();
COMMENT ON EVENT TRIGGER rinse_forget_dropped IS 'pg_rinse forgets dropped tables and columns';

CREATE TABLE rinse.format_marks (
  source rinse.reference NOT NULL,
  style  text NOT NULL,
  format text NOT NULL,
  status text NOT NULL CHECK (status IN ('conforms', 'violates'))
);
-- A format may be too long for a key, and a publication refuses DELETE without an identity.
ALTER TABLE rinse.format_marks REPLICA IDENTITY FULL;
COMMENT ON TABLE rinse.format_marks IS 'Storage behind rinse.mark_format';
CALL rinse.keep_references('rinse.format_marks');

CREATE TABLE rinse.format_reviews (source rinse.reference, style text, PRIMARY KEY (source, style));
COMMENT ON TABLE rinse.format_reviews IS 'Storage behind rinse.mark_reviewed';
CALL rinse.keep_references('rinse.format_reviews');

CREATE TABLE rinse.run_store (
  run_id       bigserial PRIMARY KEY,
  verb         text NOT NULL,
  -- The names are those of the time, since the record outlives the table and the role.
  target       text,
  target_table rinse.reference,
  run_by       name NOT NULL,
  run_by_role  rinse.role_reference NOT NULL,
  started_at   timestamptz NOT NULL,
  seconds      float8,
  counts       jsonb NOT NULL DEFAULT '{}'
);
COMMENT ON TABLE rinse.run_store IS 'Storage behind the view rinse.runs';
COMMENT ON SEQUENCE rinse.run_store_run_id_seq IS 'Numbers the runs';
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.run_store_run_id_seq', '');
GRANT SELECT, INSERT, DELETE ON rinse.run_store TO pg_database_owner;
GRANT SELECT, UPDATE ON SEQUENCE rinse.run_store_run_id_seq TO pg_database_owner;

-- A message may quote a value, so the database's owner cannot read these, and dumps lack them.
CREATE TABLE rinse.run_errors (
  run_id  bigint PRIMARY KEY REFERENCES rinse.run_store ON DELETE CASCADE,
  message text NOT NULL
);
COMMENT ON TABLE rinse.run_errors IS 'Why a flow or one of its steps failed';

CREATE VIEW rinse.runs WITH (security_barrier) AS
  SELECT s.run_id, verb, target, coalesce(r.rolname, run_by) AS run_by, started_at, seconds,
         CASE WHEN message IS NOT NULL AND pg_catalog.pg_has_role(run_by_role::oid, 'USAGE')
              THEN counts || pg_catalog.jsonb_build_object('error', message)
              ELSE counts END AS counts,
         c.oid::pg_catalog.regclass AS target_table
  FROM rinse.run_store s
    LEFT JOIN rinse.run_errors e ON e.run_id = s.run_id
    LEFT JOIN pg_catalog.pg_roles r ON r.oid = run_by_role::oid
    LEFT JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(target_table)
  WHERE pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR pg_catalog.pg_has_role(r.oid, 'USAGE') OR pg_catalog.pg_has_role(c.relowner, 'USAGE');
COMMENT ON VIEW rinse.runs IS 'Each call that changed something: your own, and those on your tables';
GRANT SELECT ON rinse.runs TO PUBLIC;

CREATE TABLE rinse.side_tables (
  source           rinse.reference,
  purpose          text,
  side             rinse.reference NOT NULL,
  goes_with_source boolean NOT NULL,
  PRIMARY KEY (source, purpose)
);
COMMENT ON TABLE rinse.side_tables IS
  'Which tables hold the exceptions, history, replacements and snapshots of a table';
CALL rinse.keep_references('rinse.side_tables');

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
  cells_restored bigint, rows_restored bigint, left_alone bigint, run_id bigint);
COMMENT ON TYPE rinse.undo_row IS 'The result of rinse.undo';

CREATE FUNCTION rinse.undo(run_id bigint) RETURNS rinse.undo_row
  AS 'MODULE_PATHNAME', 'rinse_undo' LANGUAGE c;
COMMENT ON FUNCTION rinse.undo IS
  'Puts back the cells and rows that a run changed, but for those that have changed since';

CREATE TYPE rinse.changes_row AS (
  source regclass, key text, column_name text, old_value text, new_value text, why_left text);
COMMENT ON TYPE rinse.changes_row IS 'A row of rinse.changes';

CREATE FUNCTION rinse.changes(run_id bigint) RETURNS SETOF rinse.changes_row
  AS 'MODULE_PATHNAME', 'rinse_changes' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.changes IS
  'The cells that a run changed and the rows that it deleted, as far as they are not undone';

CREATE FUNCTION rinse.prune_changes(source regclass, older_than interval) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_prune_changes' LANGUAGE c;
COMMENT ON FUNCTION rinse.prune_changes IS
  'Forgets what older runs changed in a table, so that they can no longer be undone';

CREATE TABLE rinse.verdict_store (
  source     rinse.reference NOT NULL,
  -- The column that the keys are from, or the table itself for a composite primary key.
  keyed_by   rinse.reference NOT NULL,
  key_a      text COLLATE "C" NOT NULL,
  key_b      text COLLATE "C" NOT NULL,
  same       boolean NOT NULL,
  decided_by name NOT NULL,
  decided_at timestamptz NOT NULL,
  PRIMARY KEY (source, key_a, key_b)
);
COMMENT ON TABLE rinse.verdict_store IS 'Storage behind the view rinse.recorded_verdicts';
CALL rinse.keep_references('rinse.verdict_store');

CREATE VIEW rinse.recorded_verdicts WITH (security_barrier) AS
  SELECT c.oid::pg_catalog.regclass AS source, key_a, key_b, same, decided_by, decided_at
  FROM rinse.verdict_store v JOIN pg_catalog.pg_class c ON c.oid = rinse.relation_of(v.source)
  WHERE pg_catalog.pg_has_role(c.relowner, 'USAGE');
COMMENT ON VIEW rinse.recorded_verdicts IS 'What rinse.decide has recorded about your tables';
GRANT SELECT ON rinse.recorded_verdicts TO PUBLIC;

CREATE FUNCTION rinse.tidy(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_tidy' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.tidy IS 'Trims, collapses white space and removes invisible characters';

CREATE FUNCTION rinse.fold(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fold' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.fold IS
  'The form in which values are compared: tidy, case folded, without Latin and Greek accents';

CREATE FUNCTION rinse.fix_encoding(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fix_encoding' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.fix_encoding IS
  'Undoes UTF-8 that was read in another encoding, and leaves right text alone';

CREATE FUNCTION rinse.read_date(value text, date_order text DEFAULT NULL, locale text DEFAULT NULL,
                                first_year integer DEFAULT 1950, serial text DEFAULT NULL,
                                strict boolean DEFAULT false) RETURNS date
  AS 'MODULE_PATHNAME', 'rinse_read_date' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_date IS
  'A date as people write it; NULL when it is none, or is ambiguous';

CREATE FUNCTION rinse.read_time(value text, locale text DEFAULT NULL, serial text DEFAULT NULL,
                                strict boolean DEFAULT false) RETURNS time
  AS 'MODULE_PATHNAME', 'rinse_read_time' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_time IS 'A time of day as people write it; NULL when it is none';

CREATE FUNCTION rinse.read_timestamp(value text, date_order text DEFAULT NULL,
                                     locale text DEFAULT NULL, first_year integer DEFAULT 1950,
                                     zone text DEFAULT 'UTC', serial text DEFAULT NULL,
                                     strict boolean DEFAULT false) RETURNS timestamptz
  AS 'MODULE_PATHNAME', 'rinse_read_timestamp' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_timestamp IS
  'A date and time as people write them; zone is for values that give none';

CREATE FUNCTION rinse.read_number(value text, locale text DEFAULT NULL,
                                  strict boolean DEFAULT false) RETURNS numeric
  AS 'MODULE_PATHNAME', 'rinse_read_number' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_number IS
  'A number with any usual grouping, sign, currency or percent; NULL when it is none';

CREATE TYPE rinse.parsed_quantity AS (amount numeric, unit text);
COMMENT ON TYPE rinse.parsed_quantity IS 'The result of rinse.read_quantity';

CREATE FUNCTION rinse.read_quantity(value text, locale text DEFAULT NULL,
                                    strict boolean DEFAULT false) RETURNS rinse.parsed_quantity
  AS 'MODULE_PATHNAME', 'rinse_read_quantity' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.read_quantity IS 'An amount with its unit or currency';

CREATE FUNCTION rinse.convert_unit(amount numeric, from_unit text, to_unit text,
                                   strict boolean DEFAULT false) RETURNS numeric
  AS 'MODULE_PATHNAME', 'rinse_convert_unit' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.convert_unit IS
  'Converts a length, mass, volume, time or temperature; NULL when from_unit does not fit';

CREATE FUNCTION rinse.read_boolean(value text, strict boolean DEFAULT false) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_read_boolean' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.read_boolean IS 'A word or mark for yes or no; NULL when it is neither';

CREATE FUNCTION rinse.read_email(value text, strict boolean DEFAULT false) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_read_email' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_email IS
  'An e-mail address without its wrapping, its domain in lower case';

CREATE FUNCTION rinse.read_phone(value text, region text DEFAULT NULL, strict boolean DEFAULT false)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_read_phone' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.read_phone IS
  'A phone number in E.164 form; region is for numbers without a country code';

CREATE TYPE rinse.parsed_phone AS (
  e164 text, extension text, country_code integer, region text, national text, line_type text,
  in_use boolean
);
COMMENT ON TYPE rinse.parsed_phone IS 'The result of rinse.parse_phone';

CREATE FUNCTION rinse.parse_phone(value text, region text DEFAULT NULL,
                                  strict boolean DEFAULT false) RETURNS rinse.parsed_phone
  AS 'MODULE_PATHNAME', 'rinse_parse_phone' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION rinse.parse_phone IS
  'A phone number with its extension, country and kind of line';

CREATE FUNCTION rinse.is_valid(value text, kind text, date_order text DEFAULT NULL,
                               locale text DEFAULT NULL, region text DEFAULT NULL,
                               first_year integer DEFAULT 1950, serial text DEFAULT NULL)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_is_valid' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.is_valid IS
  'Whether a value is of a kind, such as email, url, iban or date';

CREATE FUNCTION rinse.why_not(value text, kind text, date_order text DEFAULT NULL,
                              locale text DEFAULT NULL, region text DEFAULT NULL,
                              first_year integer DEFAULT 1950, serial text DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_why_not' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.why_not IS 'Why a value cannot be read as a kind; NULL when it can';

CREATE FUNCTION rinse.null_if_missing(value text, doubtful boolean DEFAULT false) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_null_if_missing' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.null_if_missing IS
  'NULL for a blank or a stand-in such as N/A; with doubtful, also for NA, none or 9999';

CREATE FUNCTION rinse.try_cast(value text, type anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_try_cast' LANGUAGE c STABLE PARALLEL UNSAFE COST 20;
COMMENT ON FUNCTION rinse.try_cast IS
  'The value as the type of the second argument; NULL when the type refuses it';

CREATE FUNCTION rinse.fail(reason text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fail' LANGUAGE c VOLATILE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fail(text) IS 'Raises a data error, unless the reason is NULL';

CREATE FUNCTION rinse.fail(reason text, type anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_fail' LANGUAGE c VOLATILE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fail(text, anyelement) IS
  'Raises a data error where a value of another type than text is wanted';

CREATE TYPE rinse.unpivot_row AS (column_name text, value text);
COMMENT ON TYPE rinse.unpivot_row IS 'A row of rinse.unpivot';

CREATE FUNCTION rinse.unpivot("row" anyelement, columns text[] DEFAULT NULL)
  RETURNS SETOF rinse.unpivot_row
  AS 'MODULE_PATHNAME', 'rinse_unpivot' LANGUAGE c STABLE PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.unpivot IS 'A row for each column of a row';

CREATE TYPE rinse.pivot_row AS (row_count bigint, column_count bigint, run_id bigint);
COMMENT ON TYPE rinse.pivot_row IS 'The result of rinse.pivot';

CREATE FUNCTION rinse.pivot(source regclass, target text, key text, name_column text,
                            value_column text) RETURNS rinse.pivot_row
  AS 'MODULE_PATHNAME', 'rinse_pivot' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.pivot IS
  'Makes a table with a row for each key, and a column for each name';

CREATE TYPE rinse.parsed_address AS (
  number text, street text, unit text, po_box text, city text, state text, zip text,
  other text, problem text
);
COMMENT ON TYPE rinse.parsed_address IS
  'The result of rinse.parse_address and rinse.complete_address';

CREATE FUNCTION rinse.parse_address(value text, standardize boolean DEFAULT false,
                                    strict boolean DEFAULT false)
  RETURNS rinse.parsed_address
  AS 'MODULE_PATHNAME', 'rinse_parse_address' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.parse_address IS
  'The parts of a US address, as written or in the Postal Service''s forms';

CREATE FUNCTION rinse.complete_address(value text, zips regclass, standardize boolean DEFAULT false)
  RETURNS rinse.parsed_address
  AS 'MODULE_PATHNAME', 'rinse_complete_address' LANGUAGE c STABLE STRICT COST 50;
COMMENT ON FUNCTION rinse.complete_address IS
  'The parts of a US address, its city filled in or corrected from a table of zip and city';

CREATE TYPE rinse.find_values_row AS (kind text, value text, start_at integer);
COMMENT ON TYPE rinse.find_values_row IS 'A row of rinse.find_values';

CREATE FUNCTION rinse.find_values(value text, region text DEFAULT 'US')
  RETURNS SETOF rinse.find_values_row
  AS 'MODULE_PATHNAME', 'rinse_find_values' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 500 ROWS 3;
COMMENT ON FUNCTION rinse.find_values IS
  'The dates, phones, e-mail addresses, URLs, names, addresses and places inside a text';

CREATE TYPE rinse.parsed_name AS (
  title text, given text, middle text, family text, suffix text, nickname text
);
COMMENT ON TYPE rinse.parsed_name IS 'The result of rinse.parse_name';

CREATE FUNCTION rinse.parse_name(value text, strict boolean DEFAULT false)
  RETURNS rinse.parsed_name
  AS 'MODULE_PATHNAME', 'rinse_parse_name' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.parse_name IS 'The parts of one person''s name, as written';

CREATE FUNCTION rinse.split_names(value text) RETURNS SETOF text
  AS 'MODULE_PATHNAME', 'rinse_split_names' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50 ROWS 3;
COMMENT ON FUNCTION rinse.split_names IS 'The people in a list of names, a row each';

CREATE FUNCTION rinse.proper_case(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_proper_case' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.proper_case IS
  'Capitals as names have them: McDonald, O''Brien, van der Berg';

CREATE TYPE rinse.parsed_citation AS (
  authors text, title text, venue text, year integer, volume text, pages text, doi text
);
COMMENT ON TYPE rinse.parsed_citation IS 'The result of rinse.parse_citation';

CREATE FUNCTION rinse.parse_citation(value text, strict boolean DEFAULT false)
  RETURNS rinse.parsed_citation
  AS 'MODULE_PATHNAME', 'rinse_parse_citation' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION rinse.parse_citation IS 'The parts of a bibliographic reference, as written';

CREATE FUNCTION rinse.standardize(value text, kind text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_standardize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.standardize IS
  'The standard form of an address, state, country, company, given name or gender';

CREATE TABLE rinse.dictionary_store (
  dictionary text COLLATE "C" PRIMARY KEY,
  owner      rinse.role_reference NOT NULL,
  shared     boolean NOT NULL DEFAULT false,
  -- Changes with the words, so that a copy in memory can tell whether it is current.
  revision   uuid NOT NULL DEFAULT pg_catalog.gen_random_uuid()
);
COMMENT ON TABLE rinse.dictionary_store IS 'Storage behind the view rinse.usable_dictionaries';

CREATE TABLE rinse.dictionary_word_store (
  dictionary  text COLLATE "C",
  -- The folded word in UTF-8, which the database's encoding may not be able to hold.
  key         bytea,
  word        text NOT NULL,
  replacement text,
  PRIMARY KEY (dictionary, key)
);
COMMENT ON TABLE rinse.dictionary_word_store IS 'Storage behind the view rinse.usable_words';

SELECT pg_catalog.pg_extension_config_dump('rinse.dictionary_store', '');
SELECT pg_catalog.pg_extension_config_dump('rinse.dictionary_word_store', '');
GRANT SELECT, INSERT, DELETE ON rinse.dictionary_store, rinse.dictionary_word_store
  TO pg_database_owner;

CREATE VIEW rinse.usable_dictionaries WITH (security_barrier) AS
  SELECT dictionary, r.rolname AS owner, shared, revision
  FROM rinse.dictionary_store d LEFT JOIN pg_catalog.pg_roles r ON r.oid = d.owner::oid
  WHERE shared OR pg_catalog.pg_has_role('pg_database_owner', 'USAGE')
     OR pg_catalog.pg_has_role(r.oid, 'USAGE');
COMMENT ON VIEW rinse.usable_dictionaries IS 'The dictionaries that you own, or that are shared';

CREATE VIEW rinse.usable_words WITH (security_barrier) AS
  SELECT dictionary, word, replacement
  FROM rinse.dictionary_word_store JOIN rinse.usable_dictionaries USING (dictionary);
COMMENT ON VIEW rinse.usable_words IS 'The words of the dictionaries that you may use';
GRANT SELECT ON rinse.usable_dictionaries, rinse.usable_words TO PUBLIC;

CREATE TYPE rinse.add_words_row AS (
  added bigint, changed bigint, removed bigint, run_id bigint
);
COMMENT ON TYPE rinse.add_words_row IS 'The result of a change to a dictionary';

CREATE FUNCTION rinse.add_words(dictionary text, query text) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_add_words' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.add_words IS
  'Adds the words, or words and replacements, that a query gives; makes the dictionary if needed';

CREATE FUNCTION rinse.remove_words(dictionary text, words text[]) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_remove_words' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.remove_words IS 'Removes some words from a dictionary';

CREATE FUNCTION rinse.drop_dictionary(dictionary text) RETURNS rinse.add_words_row
  AS 'MODULE_PATHNAME', 'rinse_drop_dictionary' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.drop_dictionary IS 'Removes a dictionary with its words';

CREATE FUNCTION rinse.share_dictionary(dictionary text, shared boolean DEFAULT true) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_share_dictionary' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.share_dictionary IS
  'Lets every role read and use a dictionary, or stops that';

CREATE FUNCTION rinse.translate_words(value text, dictionary text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_translate_words' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.translate_words IS
  'Replaces the words and phrases that have a replacement in a dictionary';

CREATE FUNCTION rinse.correct_spelling(value text, dictionary text, edits integer DEFAULT 2)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_correct_spelling' LANGUAGE c STABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.correct_spelling IS
  'Corrects each word to the one nearest word of a dictionary';

CREATE FUNCTION rinse.stem(value text, language text DEFAULT 'english') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_stem' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.stem IS 'Each word in lower case, cut to its Snowball stem';

CREATE FUNCTION rinse.stop_words(language text DEFAULT 'english') RETURNS text[]
  AS 'MODULE_PATHNAME', 'rinse_stop_words' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION rinse.stop_words IS 'PostgreSQL''s list of a language''s commonest words';

CREATE FUNCTION rinse.drop_words(value text, words text[] DEFAULT rinse.stop_words(),
                                 place text DEFAULT 'anywhere') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_drop_words' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.drop_words IS
  'Removes words and phrases anywhere, at the start, at the end or at both edges';

CREATE FUNCTION rinse.format_of(value text, style text DEFAULT 'exact') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_format_of' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.format_of IS
  'The shape of a value: capitals become A, other letters a, digits 9';

CREATE FUNCTION rinse.has_format(value text, VARIADIC formats text[]) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_has_format' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.has_format IS 'Whether the exact format of a value is one of those given';

CREATE FUNCTION rinse.reformat(value text, format text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_reformat' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.reformat IS
  'Pours the letters and digits of a value into a format; NULL when they do not fit';

CREATE TYPE rinse.formats_row AS (
  format text, count bigint, share numeric, example text, status text
);
COMMENT ON TYPE rinse.formats_row IS 'A row of rinse.formats';

CREATE FUNCTION rinse.formats(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS SETOF rinse.formats_row
  AS 'MODULE_PATHNAME', 'rinse_formats' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.formats IS 'The formats in a column, commonest first';

CREATE TYPE rinse.format_values_row AS (value text, count bigint);
COMMENT ON TYPE rinse.format_values_row IS 'A row of rinse.format_values';

CREATE FUNCTION rinse.format_values(source regclass, column_name text, format text,
                                    style text DEFAULT 'exact')
  RETURNS SETOF rinse.format_values_row
  AS 'MODULE_PATHNAME', 'rinse_format_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.format_values IS
  'The values in a column that have a format, commonest first';

CREATE TABLE rinse.concept_bindings (source rinse.reference PRIMARY KEY, concept text NOT NULL);
COMMENT ON TABLE rinse.concept_bindings IS 'Storage behind rinse.bind';
CALL rinse.keep_references('rinse.concept_bindings');

CREATE TYPE rinse.mark_format_row AS (columns bigint, changed bigint, run_id bigint);
COMMENT ON TYPE rinse.mark_format_row IS
  'How many bound columns a call reached, and how many of their marks and replacements it changed';

CREATE FUNCTION rinse.mark_format(source regclass, column_name text, format text,
                                  status text DEFAULT 'conforms', style text DEFAULT 'exact')
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_mark_format' LANGUAGE c;
COMMENT ON FUNCTION rinse.mark_format IS 'Records that a format conforms in a column, or violates';

CREATE FUNCTION rinse.mark_reviewed(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_mark_reviewed' LANGUAGE c;
COMMENT ON FUNCTION rinse.mark_reviewed IS
  'Accepts the unmarked formats that a column has now; later ones show as new';

CREATE FUNCTION rinse.set_replacement(source regclass, column_name text, value text,
                                      replacement text)
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_set_replacement' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_replacement IS
  'Records what a value of a column is to become; the value itself removes the replacement';

CREATE FUNCTION rinse.bind(source regclass, column_name text, concept text)
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_bind' LANGUAGE c;
COMMENT ON FUNCTION rinse.bind IS
  'Shares marks and replacements among an owner''s columns of one concept; NULL unbinds';

CREATE TYPE rinse.invalid_values_row AS (value text, count bigint, format text, replacement text);
COMMENT ON TYPE rinse.invalid_values_row IS 'A row of rinse.invalid_values';

CREATE FUNCTION rinse.invalid_values(source regclass, column_name text)
  RETURNS SETOF rinse.invalid_values_row
  AS 'MODULE_PATHNAME', 'rinse_invalid_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.invalid_values IS
  'The values in a column whose format is marked as violating, commonest first';

CREATE TYPE rinse.replacements_row AS (value text, replacement text);
COMMENT ON TYPE rinse.replacements_row IS 'A row of rinse.replacements';

CREATE FUNCTION rinse.replacements(source regclass, column_name text)
  RETURNS SETOF rinse.replacements_row
  AS 'MODULE_PATHNAME', 'rinse_replacements' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.replacements IS 'The mapping table of a column';

CREATE TYPE rinse.summary;

CREATE FUNCTION rinse.summary_in(cstring) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_in IS 'Input of rinse.summary';

CREATE FUNCTION rinse.summary_out(rinse.summary) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_summary_out' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_out IS 'Output of rinse.summary';

CREATE FUNCTION rinse.summary_receive(internal) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_receive' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_receive IS 'Binary input of rinse.summary';

CREATE FUNCTION rinse.summary_send(rinse.summary) RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_summary_send' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_send IS 'Binary output of rinse.summary';

CREATE TYPE rinse.summary (
  INPUT = rinse.summary_in, OUTPUT = rinse.summary_out,
  RECEIVE = rinse.summary_receive, SEND = rinse.summary_send, STORAGE = extended
);
COMMENT ON TYPE rinse.summary IS 'The values of a column with their counts, or sketches of them';

CREATE FUNCTION rinse.summarize_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summarize_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.summarize_step(internal, anyelement) IS 'Part of rinse.summarize';

CREATE FUNCTION rinse.summarize_step(internal, anyelement, max_bytes bigint) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summarize_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.summarize_step(internal, anyelement, bigint) IS 'Part of rinse.summarize';

CREATE FUNCTION rinse.rollup_step(internal, rinse.summary) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_rollup_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION rinse.rollup_step IS 'Part of rinse.rollup';

CREATE FUNCTION rinse.summary_combine(internal, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summary_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_combine IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_serialize(internal) RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_summary_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_serialize IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_deserialize(bytea, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summary_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_deserialize IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_final(internal) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_final IS 'Part of rinse.summarize and rinse.rollup';

-- SSPACE steers the planner away from holding a state for each of very many groups.
CREATE AGGREGATE rinse.summarize(anyelement) (
  SFUNC = rinse.summarize_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.summarize(anyelement) IS 'A summary of the values: exact up to 16 MB';

CREATE AGGREGATE rinse.summarize(anyelement, max_bytes bigint) (
  SFUNC = rinse.summarize_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.summarize(anyelement, bigint) IS
  'A summary of the values: exact up to max_bytes';

CREATE AGGREGATE rinse.rollup(rinse.summary) (
  SFUNC = rinse.rollup_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.rollup(rinse.summary) IS
  'Merges the summaries of partitions, days or shards';

CREATE TYPE rinse.stats_row AS (
  row_count bigint, nulls bigint, missing bigint, distinct_values bigint, exact boolean,
  looks_like text, fit numeric, suggested_type text, min text, max text,
  mean float8, stddev float8, negatives bigint, min_length bigint, max_length bigint,
  is_unique boolean, mean_length float8, mean_time text, date_order text, decimal_mark text,
  distinct_error numeric, count_error bigint, rank_error numeric
);
COMMENT ON TYPE rinse.stats_row IS 'The result of rinse.stats';

CREATE FUNCTION rinse.stats(summary rinse.summary) RETURNS rinse.stats_row
  AS 'MODULE_PATHNAME', 'rinse_stats' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION rinse.stats IS 'What a summary says of its column, as one wide row';

CREATE TYPE rinse.top_values_row AS (value text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.top_values_row IS 'A row of rinse.top_values';

CREATE FUNCTION rinse.top_values(summary rinse.summary, n integer DEFAULT 10)
  RETURNS SETOF rinse.top_values_row
  AS 'MODULE_PATHNAME', 'rinse_top_values' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.top_values IS 'The commonest values of a summary';

CREATE TYPE rinse.top_formats_row AS (format text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.top_formats_row IS 'A row of rinse.top_formats';

CREATE FUNCTION rinse.top_formats(summary rinse.summary, n integer DEFAULT 10)
  RETURNS SETOF rinse.top_formats_row
  AS 'MODULE_PATHNAME', 'rinse_top_formats' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.top_formats IS 'The commonest formats of a summary';

CREATE TYPE rinse.histogram_row AS (low text, high text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.histogram_row IS 'A row of rinse.histogram';

CREATE FUNCTION rinse.histogram(summary rinse.summary, bins integer DEFAULT 10)
  RETURNS SETOF rinse.histogram_row
  AS 'MODULE_PATHNAME', 'rinse_histogram' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.histogram IS
  'Counts in bins of equal width: of numbers, dates or times, or else of the lengths of the values';

CREATE FUNCTION rinse.quantile(summary rinse.summary, q float8) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_quantile' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION rinse.quantile IS 'The first value with a share q of the values at or below it';

CREATE TYPE rinse.summaries_row AS (column_name text, summary rinse.summary);
COMMENT ON TYPE rinse.summaries_row IS 'A row of rinse.summaries';

CREATE FUNCTION rinse.summaries(source regclass, columns text[] DEFAULT NULL,
                                sample bigint DEFAULT NULL, max_bytes bigint DEFAULT 16777216)
  RETURNS SETOF rinse.summaries_row
  AS 'MODULE_PATHNAME', 'rinse_summaries' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.summaries IS 'A summary of each column, from one scan';

CREATE TYPE rinse.profile_row AS (
  column_name text, looks_like text, fit numeric, nulls bigint, missing bigint,
  distinct_values bigint, min text, max text, top_value text, top_format text, exact boolean
);
COMMENT ON TYPE rinse.profile_row IS 'A row of rinse.profile';

CREATE FUNCTION rinse.profile(source regclass, columns text[] DEFAULT NULL,
                              sample bigint DEFAULT NULL, width bigint DEFAULT 40)
  RETURNS SETOF rinse.profile_row
  AS 'MODULE_PATHNAME', 'rinse_profile' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.profile IS
  'What is in each column; texts are cut to width characters, unless that is NULL';

CREATE FUNCTION rinse.suggest_table(source regclass, name text DEFAULT NULL) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_suggest_table' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.suggest_table IS
  'A CREATE TABLE for the rows of a source, with fitting types, NOT NULL and a key';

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

CREATE FUNCTION rinse.similarity(a text, b text, measure text DEFAULT 'jaro_winkler') RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_similarity' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.similarity IS 'How alike two texts are by the named measure, from 0 to 1';

-- A distance above `bound` comes back as bound + 1.

CREATE FUNCTION rinse.levenshtein(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_levenshtein' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.levenshtein IS
  'The insertions, deletions and substitutions that turn one text into the other';

CREATE FUNCTION rinse.osa(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_osa' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.osa IS
  'Optimal string alignment: levenshtein, with a swap of two neighbours as one edit';

CREATE FUNCTION rinse.damerau_levenshtein(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_damerau_levenshtein' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.damerau_levenshtein IS
  'Like osa, but characters may also be inserted or deleted between a swapped pair';

CREATE FUNCTION rinse.hamming(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_hamming' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.hamming IS 'The number of places at which two texts differ';

CREATE FUNCTION rinse.lcs_distance(a text, b text, bound integer DEFAULT 2147483647) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_lcs_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.lcs_distance IS
  'The characters of two texts outside their longest common subsequence';

CREATE FUNCTION rinse.lcs_length(a text, b text) RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_lcs_length' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.lcs_length IS 'The length of the longest common subsequence of two texts';

CREATE FUNCTION rinse.keyboard_distance(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_keyboard_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.keyboard_distance IS
  'Like damerau_levenshtein, but a neighbouring key of a US keyboard is half an edit';

CREATE FUNCTION rinse.wildcard_distance(a text, b text, bound integer DEFAULT 2147483647)
  RETURNS integer
  AS 'MODULE_PATHNAME', 'rinse_wildcard_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.wildcard_distance IS
  'Like levenshtein, but ? stands for any character and * for any number of them';

CREATE FUNCTION rinse.jaro(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaro' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.jaro IS 'Jaro''s similarity, from 0 to 1';

CREATE FUNCTION rinse.jaro_winkler(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaro_winkler' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.jaro_winkler IS
  'Jaro''s similarity with a bonus for a common start, from 0 to 1';

CREATE FUNCTION rinse.abbreviation(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_abbreviation' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.abbreviation IS
  'A similarity that allows for initials, acronyms and shortened words';

CREATE FUNCTION rinse.token_sort(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_token_sort' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.token_sort IS
  'The similarity by edits of two texts with their words sorted';

CREATE FUNCTION rinse.token_set(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_token_set' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.token_set IS
  'A similarity that is 1 when one text has all the words of the other';

CREATE FUNCTION rinse.monge_elkan(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_monge_elkan' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.monge_elkan IS
  'The mean of each word''s best jaro_winkler in the other text';

CREATE FUNCTION rinse.jaccard(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_jaccard' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.jaccard IS
  'The q-grams in both texts as a share of those in either; words when q is 0';

CREATE FUNCTION rinse.dice(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_dice' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.dice IS
  'The q-grams in both texts as a share of their mean number; words when q is 0';

CREATE FUNCTION rinse.cosine(a text, b text, q integer DEFAULT 2) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_cosine' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.cosine IS
  'The cosine between the counts of two texts'' q-grams; of words when q is 0';

CREATE FUNCTION rinse.character_frequency(a text, b text) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_character_frequency' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 50;
COMMENT ON FUNCTION rinse.character_frequency IS
  'The share of the longer text''s characters that the other has, in any order';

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

CREATE FUNCTION rinse.soundex(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_soundex' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.soundex IS 'The Soundex code, by the rules of the US National Archives';

CREATE FUNCTION rinse.metaphone(value text, max_length integer DEFAULT 2147483647) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_metaphone' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.metaphone IS 'The Metaphone key, for English words';

CREATE FUNCTION rinse.double_metaphone(value text, max_length integer DEFAULT 4) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_double_metaphone' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.double_metaphone IS
  'The primary Double Metaphone key, for names of many origins';

CREATE FUNCTION rinse.double_metaphone_alt(value text, max_length integer DEFAULT 4) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_double_metaphone_alt' LANGUAGE c
  IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.double_metaphone_alt IS 'The alternate Double Metaphone key';

CREATE FUNCTION rinse.nysiis(value text, max_length integer DEFAULT 2147483647) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_nysiis' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.nysiis IS 'The NYSIIS key, for American family names';

CREATE FUNCTION rinse.cologne(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_cologne' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.cologne IS 'The key of Cologne phonetics, for German names';

CREATE FUNCTION rinse.fingerprint(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fingerprint' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.fingerprint IS
  'The distinct words of a value, folded, without punctuation and sorted';

CREATE FUNCTION rinse.qgram_fingerprint(value text, q integer DEFAULT 2) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_qgram_fingerprint' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.qgram_fingerprint IS
  'The distinct q-grams of a value''s folded letters and digits, sorted';

CREATE TYPE rinse.fuzzy_query AS (value text, edits integer, at_least float8, measure text);
COMMENT ON TYPE rinse.fuzzy_query IS 'The right side of %~, made by near() or resembling()';

CREATE FUNCTION rinse.near(value text, edits integer)
  RETURNS rinse.fuzzy_query
  AS 'MODULE_PATHNAME', 'rinse_near' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.near IS 'For %~: values within so many edits of this one';

CREATE FUNCTION rinse.resembling(value text, at_least float8, measure text DEFAULT 'jaro_winkler')
  RETURNS rinse.fuzzy_query
  AS 'MODULE_PATHNAME', 'rinse_resembling' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.resembling IS 'For %~: values at least so similar to this one';

CREATE FUNCTION rinse.fuzzy_support(internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_support' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_support IS 'Lets within() and alike() use an index';

CREATE FUNCTION rinse.within(a text, b text, edits integer)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_within' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 10 SUPPORT rinse.fuzzy_support;
COMMENT ON FUNCTION rinse.within IS 'Whether two folded values are within so many edits';

CREATE FUNCTION rinse.alike(a text, b text, at_least float8, measure text DEFAULT 'jaro_winkler')
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_alike' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 20 SUPPORT rinse.fuzzy_support;
COMMENT ON FUNCTION rinse.alike IS 'Whether two folded values are at least so similar';

CREATE FUNCTION rinse.fuzzy_equal(text, text)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_equal' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_equal IS 'Implements %~ between texts';

CREATE FUNCTION rinse.fuzzy_satisfies(text, rinse.fuzzy_query)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_satisfies' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_satisfies IS 'Implements %~ with a fuzzy query';

CREATE FUNCTION rinse.fuzzy_distance(text, text)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_distance IS 'Implements <~>';

CREATE FUNCTION rinse.fuzzy_selectivity(internal, oid, internal, integer)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_selectivity IS 'Restriction selectivity of %~';

CREATE FUNCTION rinse.fuzzy_join_selectivity(internal, oid, internal, smallint, internal)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_join_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_join_selectivity IS 'Join selectivity of %~';

CREATE OPERATOR rinse.%~ (
  LEFTARG = text, RIGHTARG = text, FUNCTION = rinse.fuzzy_equal, COMMUTATOR = OPERATOR(rinse.%~),
  RESTRICT = rinse.fuzzy_selectivity, JOIN = rinse.fuzzy_join_selectivity
);
COMMENT ON OPERATOR rinse.%~ (text, text) IS
  'Within one edit; two when the shorter has 6 characters or more, none when it has fewer than 3';

CREATE OPERATOR rinse.%~ (
  LEFTARG = text, RIGHTARG = rinse.fuzzy_query, FUNCTION = rinse.fuzzy_satisfies,
  RESTRICT = rinse.fuzzy_selectivity, JOIN = rinse.fuzzy_join_selectivity
);
COMMENT ON OPERATOR rinse.%~ (text, rinse.fuzzy_query) IS 'Satisfies near() or resembling()';

CREATE OPERATOR rinse.<~> (
  LEFTARG = text, RIGHTARG = text, FUNCTION = rinse.fuzzy_distance, COMMUTATOR = OPERATOR(rinse.<~>)
);
COMMENT ON OPERATOR rinse.<~> (text, text) IS 'The number of edits between two folded values';

CREATE FUNCTION rinse.fuzzy_consistent(internal, text, smallint, oid, internal)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_consistent' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_consistent IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_union(internal, internal)
  RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_union' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_union IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_compress(internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_compress' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_compress IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_penalty(internal, internal, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_penalty' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_penalty IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_picksplit(internal, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_picksplit' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_picksplit IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_same(bytea, bytea, internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_same' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_same IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_key_distance(internal, text, smallint, oid, internal)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_key_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_key_distance IS 'GiST support for fuzzy_ops';

CREATE FUNCTION rinse.fuzzy_sortsupport(internal)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_sortsupport' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_sortsupport IS 'GiST support for fuzzy_ops';

CREATE OPERATOR CLASS rinse.fuzzy_ops FOR TYPE text USING gist AS
  OPERATOR 1 rinse.%~ (text, text),
  OPERATOR 2 rinse.%~ (text, rinse.fuzzy_query),
  OPERATOR 3 rinse.<~> (text, text) FOR ORDER BY pg_catalog.float_ops,
  FUNCTION 1 rinse.fuzzy_consistent(internal, text, smallint, oid, internal),
  FUNCTION 2 rinse.fuzzy_union(internal, internal),
  FUNCTION 3 rinse.fuzzy_compress(internal),
  FUNCTION 5 rinse.fuzzy_penalty(internal, internal, internal),
  FUNCTION 6 rinse.fuzzy_picksplit(internal, internal),
  FUNCTION 7 rinse.fuzzy_same(bytea, bytea, internal),
  FUNCTION 8 rinse.fuzzy_key_distance(internal, text, smallint, oid, internal),
  FUNCTION 11 rinse.fuzzy_sortsupport(internal),
  STORAGE bytea;
COMMENT ON OPERATOR CLASS rinse.fuzzy_ops USING gist IS
  'Serves %~, <~>, within() and alike(), with exactly the rows of a scan';
COMMENT ON OPERATOR FAMILY rinse.fuzzy_ops USING gist IS 'The family of the class fuzzy_ops';

CREATE FUNCTION rinse.rule(on_fail text, kind text, VARIADIC parts "any") RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_rule' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.rule IS 'Internal: marks the constraint in which add_rule stores a rule';

CREATE FUNCTION rinse.add_rule(target regclass, name text, definition text,
                               on_fail text DEFAULT 'divert') RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_add_rule' LANGUAGE c;
COMMENT ON FUNCTION rinse.add_rule IS
  'Adds or replaces a rule: a boolean expression, UNIQUE, REFERENCES or DETERMINES';

CREATE FUNCTION rinse.drop_rule(target regclass, name text, if_exists boolean DEFAULT false)
  RETURNS void AS 'MODULE_PATHNAME', 'rinse_drop_rule' LANGUAGE c;
COMMENT ON FUNCTION rinse.drop_rule IS 'Removes a rule';

CREATE TYPE rinse.rules_of_row AS (
  target regclass, name text, definition text, on_fail text, kind text, guarded boolean
);
COMMENT ON TYPE rinse.rules_of_row IS 'A row of rinse.rules';

CREATE FUNCTION rinse.rules_of(target regclass) RETURNS SETOF rinse.rules_of_row
  AS 'MODULE_PATHNAME', 'rinse_rules_of' LANGUAGE c STABLE STRICT ROWS 5;
COMMENT ON FUNCTION rinse.rules_of IS 'The rules of one table, with those that it inherits';

CREATE VIEW rinse.rules AS
  SELECT r.*
  FROM (SELECT c.conrelid, pg_catalog.array_agg(c.conname::text) AS names
        FROM pg_catalog.pg_depend d JOIN pg_catalog.pg_constraint c ON c.oid = d.objid
        WHERE (d.classid, d.refclassid) = ('pg_catalog.pg_constraint'::regclass,
                                           'pg_catalog.pg_proc'::regclass)
          AND d.refobjid = 'rinse.rule'::regproc AND c.conislocal
          AND pg_catalog.has_any_column_privilege(c.conrelid, 'SELECT, INSERT, UPDATE')
        GROUP BY c.conrelid) ruled,
    rinse.rules_of(ruled.conrelid) r
  WHERE r.name = ANY (ruled.names);
COMMENT ON VIEW rinse.rules IS 'The rules of the tables on which you have a right';
GRANT SELECT ON rinse.rules TO PUBLIC;

CREATE FUNCTION rinse.apply_rules() RETURNS trigger
  AS 'MODULE_PATHNAME', 'rinse_apply_rules' LANGUAGE c;
COMMENT ON FUNCTION rinse.apply_rules IS 'Internal: the trigger that rinse.guard creates';

CREATE FUNCTION rinse.guard(target regclass, exceptions_table text DEFAULT NULL) RETURNS regclass
  AS 'MODULE_PATHNAME', 'rinse_guard' LANGUAGE c;
COMMENT ON FUNCTION rinse.guard IS
  'Applies the rules to each INSERT, UPDATE and COPY from now on; returns the exception table';

CREATE FUNCTION rinse.unguard(target regclass) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_unguard' LANGUAGE c;
COMMENT ON FUNCTION rinse.unguard IS 'Takes the guard off; the rules and the exceptions stay';

CREATE TYPE rinse.validate_row AS (rule text, failed bigint, share numeric, example text);
COMMENT ON TYPE rinse.validate_row IS 'A row of rinse.validate';

CREATE FUNCTION rinse.validate(target regclass) RETURNS SETOF rinse.validate_row
  AS 'MODULE_PATHNAME', 'rinse_validate' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.validate IS 'How many of the rows in a table fail each rule';

CREATE TYPE rinse.violations_row AS (key text, rule text, reason text);
COMMENT ON TYPE rinse.violations_row IS 'A row of rinse.violations';

CREATE FUNCTION rinse.violations(target regclass, rule text DEFAULT NULL, key text DEFAULT NULL)
  RETURNS SETOF rinse.violations_row
  AS 'MODULE_PATHNAME', 'rinse_violations' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.violations IS 'The rows in a table that fail a rule, or any rule';

CREATE TYPE rinse.sweep_row AS (rows_read bigint, failed bigint, logged bigint, run_id bigint);
COMMENT ON TYPE rinse.sweep_row IS 'The result of rinse.sweep';

CREATE FUNCTION rinse.sweep(target regclass, dirty_column text DEFAULT NULL)
  RETURNS rinse.sweep_row AS 'MODULE_PATHNAME', 'rinse_sweep' LANGUAGE c;
COMMENT ON FUNCTION rinse.sweep IS
  'Copies the rows that fail a rule to the exception table, and can set a dirty bit';

CREATE FUNCTION rinse.assert_clean(target regclass, max_share float8 DEFAULT 0) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_assert_clean' LANGUAGE c;
COMMENT ON FUNCTION rinse.assert_clean IS
  'Raises an error if more than this share of the rows are set aside or fail a rule';

CREATE TYPE rinse.exceptions_row AS (
  exception_id bigint, column_name text, value text, rule text, reason text, status text, kind text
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

CREATE FUNCTION rinse.dismiss(target regclass, exception_ids bigint[]) RETURNS rinse.dismiss_row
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
COMMENT ON EVENT TRIGGER rinse_follow_target IS 'pg_rinse follows changes to the tables it guards';
CREATE EVENT TRIGGER rinse_hand_down_rules ON ddl_command_start WHEN tag IN ('ALTER TABLE')
  EXECUTE FUNCTION rinse.follow_target();
COMMENT ON EVENT TRIGGER rinse_hand_down_rules IS 'pg_rinse gives a new partition its parent''s rules';

CREATE FUNCTION rinse.least_example_step(text, VARIADIC "any") RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_least_example_step' LANGUAGE c STABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.least_example_step IS 'Internal: part of rinse.least_example';

CREATE AGGREGATE rinse.least_example(VARIADIC "any") (
  SFUNC = rinse.least_example_step, STYPE = text, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.least_example(VARIADIC "any") IS
  'Internal: the example that a shard gives to rinse.validate';

CREATE TYPE rinse.load_row AS (
  rows_read bigint, inserted bigint, updated bigint, unchanged bigint, rejected bigint,
  flagged bigint, run_id bigint
);
COMMENT ON TYPE rinse.load_row IS 'The result of rinse.load';

CREATE FUNCTION rinse.load(source regclass, target regclass, upsert_on text[] DEFAULT NULL,
                           mapping jsonb DEFAULT NULL, max_rejects bigint DEFAULT NULL,
                           date_order text DEFAULT NULL, locale text DEFAULT NULL,
                           keep_history boolean DEFAULT true)
  RETURNS rinse.load_row AS 'MODULE_PATHNAME', 'rinse_load' LANGUAGE c;
COMMENT ON FUNCTION rinse.load IS
  'Converts, checks and inserts the rows of a source, and sets the bad ones aside';

CREATE TYPE rinse.retry_row AS (
  retried bigint, resolved bigint, still_open bigint, untouched bigint, run_id bigint
);
COMMENT ON TYPE rinse.retry_row IS 'The result of rinse.retry';

CREATE FUNCTION rinse.retry(target regclass, all_rows boolean DEFAULT false)
  RETURNS rinse.retry_row AS 'MODULE_PATHNAME', 'rinse_retry' LANGUAGE c;
COMMENT ON FUNCTION rinse.retry IS 'Writes the edited exceptions, or all open ones, to their table';

CREATE FUNCTION rinse.admit(place integer) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_admit' LANGUAGE c STRICT;
COMMENT ON FUNCTION rinse.admit IS 'Internal: tells a load which row its INSERT has come to';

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
  confidence float8, orphans bigint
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

CREATE TYPE rinse.dedupe_row AS (key text, cluster bigint, probability float8);
COMMENT ON TYPE rinse.dedupe_row IS 'A row of rinse.dedupe';

CREATE FUNCTION rinse.dedupe(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                             threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                             by_name text DEFAULT NULL)
  RETURNS SETOF rinse.dedupe_row
  AS 'MODULE_PATHNAME', 'rinse_dedupe' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.dedupe IS
  'A cluster for every row, shared by the rows that are the same thing';

CREATE TYPE rinse.match_pairs_row AS (key text, other_key text, probability float8);
COMMENT ON TYPE rinse.match_pairs_row IS 'A row of rinse.link or rinse.match_pairs';

CREATE FUNCTION rinse.match_pairs(source regclass, columns text[] DEFAULT NULL,
                                  key text DEFAULT NULL, threshold float8 DEFAULT NULL,
                                  model jsonb DEFAULT NULL)
  RETURNS SETOF rinse.match_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_match_pairs' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.match_pairs IS 'The pairs of rows that match, before they are clustered';

CREATE FUNCTION rinse.link(source regclass, other regclass, columns text[] DEFAULT NULL,
                           mapping jsonb DEFAULT NULL, key text DEFAULT NULL,
                           other_key text DEFAULT NULL, cardinality text DEFAULT 'auto',
                           threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL)
  RETURNS SETOF rinse.match_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_link' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.link IS 'The pairs of rows, one from each table, that are the same thing';

CREATE FUNCTION rinse.train(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                            other regclass DEFAULT NULL, mapping jsonb DEFAULT NULL,
                            other_key text DEFAULT NULL, cardinality text DEFAULT 'auto')
  RETURNS jsonb
  AS 'MODULE_PATHNAME', 'rinse_train' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.train IS
  'The model that dedupe would learn, or link when there is another table, as JSON to read or edit';

CREATE TYPE rinse.explain_match_row AS (
  comparison text, value_a text, value_b text, similarity numeric, weight numeric,
  probability numeric, why text
);
COMMENT ON TYPE rinse.explain_match_row IS 'A row of rinse.explain_match';

CREATE FUNCTION rinse.explain_match(source regclass, key_a text, key_b text,
                                    columns text[] DEFAULT NULL, key text DEFAULT NULL,
                                    model jsonb DEFAULT NULL, other regclass DEFAULT NULL,
                                    mapping jsonb DEFAULT NULL, other_key text DEFAULT NULL)
  RETURNS SETOF rinse.explain_match_row
  AS 'MODULE_PATHNAME', 'rinse_explain_match' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.explain_match IS
  'What each column says for or against two rows being the same thing';

CREATE TYPE rinse.review_row AS (
  key_a text, key_b text, probability float8, record_a text, record_b text
);
COMMENT ON TYPE rinse.review_row IS 'A row of rinse.review';

CREATE FUNCTION rinse.review(source regclass, n bigint DEFAULT 10, columns text[] DEFAULT NULL,
                             key text DEFAULT NULL, threshold float8 DEFAULT NULL,
                             model jsonb DEFAULT NULL)
  RETURNS SETOF rinse.review_row
  AS 'MODULE_PATHNAME', 'rinse_review' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.review IS 'The most doubtful pairs, for rinse.decide';

CREATE TYPE rinse.decide_row AS (changed boolean, verdicts bigint, run_id bigint);
COMMENT ON TYPE rinse.decide_row IS 'The result of rinse.decide';

CREATE FUNCTION rinse.decide(source regclass, key_a text, key_b text, same boolean,
                             key text DEFAULT NULL)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_decide' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide IS
  'Records that two rows are the same thing or are not; NULL withdraws the verdict';

CREATE TYPE rinse.cluster_pairs_row AS (key text, cluster bigint);
COMMENT ON TYPE rinse.cluster_pairs_row IS 'A row of rinse.cluster_pairs';

CREATE FUNCTION rinse.cluster_pairs(query text, algorithm text DEFAULT 'cohesive')
  RETURNS SETOF rinse.cluster_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_cluster_pairs' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.cluster_pairs IS 'Clusters the pairs of keys that a query returns';

CREATE TABLE rinse.merge_targets (
  target         rinse.reference PRIMARY KEY,
  -- A name, since a source may be made anew each night, or belong to another role.
  source_name    text NOT NULL,
  key            text[] NOT NULL,
  -- These follow renames while the source lasts. In an array, they do not take the row with them.
  key_columns    rinse.reference[] NOT NULL,
  key_types      text[] NOT NULL,
  columns        text[] NOT NULL,
  next_entity_id bigint NOT NULL
);
COMMENT ON TABLE rinse.merge_targets IS 'The tables that rinse.merge has made';
CALL rinse.keep_references('rinse.merge_targets');

CREATE TYPE rinse.merge_row AS (
  created bigint, changed bigint, fused bigint, split bigint, unchanged bigint, removed bigint,
  run_id bigint);
COMMENT ON TYPE rinse.merge_row IS 'The result of rinse.merge';

CREATE FUNCTION rinse.merge(source regclass, target text, keep jsonb DEFAULT NULL,
                            columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL)
  RETURNS rinse.merge_row
  AS 'MODULE_PATHNAME', 'rinse_merge' LANGUAGE c;
COMMENT ON FUNCTION rinse.merge IS
  'Writes a golden record for each cluster of duplicates, with an entity_id that lasts';

CREATE TYPE rinse.lineage_row AS (column_name text, value text, source_key text, why text);
COMMENT ON TYPE rinse.lineage_row IS 'A row of rinse.lineage';

CREATE FUNCTION rinse.lineage(target regclass, entity_id bigint) RETURNS SETOF rinse.lineage_row
  AS 'MODULE_PATHNAME', 'rinse_lineage' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.lineage IS 'The row that each cell of a golden record came from, and why';

CREATE TYPE rinse.contradictions_row AS (
  entity_id bigint, column_name text, value text, other_value text, source_key text);
COMMENT ON TYPE rinse.contradictions_row IS 'A row of rinse.contradictions';

CREATE FUNCTION rinse.contradictions(target regclass) RETURNS SETOF rinse.contradictions_row
  AS 'MODULE_PATHNAME', 'rinse_contradictions' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.contradictions IS 'The source''s cells that disagree with their golden record';

CREATE TABLE rinse.purge_digests (source rinse.reference PRIMARY KEY, digest bigint NOT NULL);
COMMENT ON TABLE rinse.purge_digests IS 'Tells whether a table is as rinse.purge last left it';
CALL rinse.keep_references('rinse.purge_digests');

CREATE TYPE rinse.purge_row AS (deleted bigint, repointed bigint, collided bigint, run_id bigint);
COMMENT ON TYPE rinse.purge_row IS 'The result of rinse.purge';

CREATE FUNCTION rinse.purge(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                            keep text DEFAULT 'best', on_collision text DEFAULT 'error')
  RETURNS rinse.purge_row
  AS 'MODULE_PATHNAME', 'rinse_purge' LANGUAGE c;
COMMENT ON FUNCTION rinse.purge IS
  'Deletes duplicates in place and repoints foreign keys; rinse.undo takes it back';

CREATE FUNCTION rinse.tally_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_tally_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.tally_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.most_common_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_most_common_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.most_common_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.most_common(value anyelement) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.most_common_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.most_common(anyelement) IS
  'The commonest value; of several, the least';

CREATE FUNCTION rinse.best_final(internal) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_best_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.best_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.best(value text) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.best_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.best(text) IS
  'The commonest value, whatever its case; of several, the fullest and the best written';

CREATE FUNCTION rinse.sole_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_sole_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.sole_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.sole(value anyelement) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.sole_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.sole(anyelement) IS
  'The one value that all rows agree on; an error when they differ';

CREATE FUNCTION rinse.longest_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_longest_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.longest_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.longest_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_leader_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.longest_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.longest(value anyelement) (
  SFUNC = rinse.longest_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.longest_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.longest(anyelement) IS
  'The value with the most characters; of several, the least';

CREATE FUNCTION rinse.latest_step(internal, anyelement, anycompatible) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_latest_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.latest_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.ranked_final(internal, anyelement, anycompatible) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_leader_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.ranked_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.latest(value anyelement, at anycompatible) (
  SFUNC = rinse.latest_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.ranked_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.latest(anyelement, anycompatible) IS
  'The value of the latest row that has one';

CREATE FUNCTION rinse.preferred_step(internal, anyelement, anycompatible) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_preferred_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.preferred_step IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.preferred(value anyelement, rank anycompatible) (
  SFUNC = rinse.preferred_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.ranked_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.preferred(anyelement, anycompatible) IS
  'The value of the row with the lowest rank that has one';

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
  reason text, kind text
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

CREATE FUNCTION rinse.define_flow(name text, program text) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_define_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.define_flow IS 'Checks a cleaning program, and stores or replaces it';

CREATE FUNCTION rinse.drop_flow(name text, cascade boolean DEFAULT false) RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_drop_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.drop_flow IS 'Drops a flow and the tables that it made';

CREATE TYPE rinse.run_flow_row AS (
  step text, rows_in bigint, rows_out bigint, exceptions bigint, seconds float8, status text,
  run_id bigint
);
COMMENT ON TYPE rinse.run_flow_row IS 'A row of rinse.run_flow';

CREATE FUNCTION rinse.run_flow(name text, sample bigint DEFAULT NULL, parameters jsonb DEFAULT NULL,
                               rerun boolean DEFAULT false)
  RETURNS SETOF rinse.run_flow_row
  AS 'MODULE_PATHNAME', 'rinse_run_flow' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.run_flow IS 'Runs a flow as its owner, in the caller''s transaction';

CREATE PROCEDURE rinse.run_flow_stepwise(name text, parameters jsonb DEFAULT NULL,
                                         rerun boolean DEFAULT false)
  AS 'MODULE_PATHNAME', 'rinse_run_flow_stepwise' LANGUAGE c;
COMMENT ON PROCEDURE rinse.run_flow_stepwise IS
  'Runs a flow and commits each step, so that the next call resumes after a failure';

CREATE FUNCTION rinse.explain_flow(name text, format text DEFAULT 'text',
                                   parameters jsonb DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_explain_flow' LANGUAGE c;
COMMENT ON FUNCTION rinse.explain_flow IS
  'The plan and the SQL of each step (text), the plans alone (plan), or the graph (mermaid)';

CREATE TYPE rinse.flows_row AS (name text, owner regrole, program text, search_path text);
COMMENT ON TYPE rinse.flows_row IS 'A row of rinse.flows';
CREATE FUNCTION rinse.list_flows() RETURNS SETOF rinse.flows_row
  AS 'MODULE_PATHNAME', 'rinse_list_flows' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.list_flows IS 'Internal: the rows of rinse.flows';
CREATE VIEW rinse.flows AS SELECT * FROM rinse.list_flows();
COMMENT ON VIEW rinse.flows IS 'The flows that you may run';

CREATE TYPE rinse.flow_steps_row AS (
  flow text, place integer, step text, kind text, inputs text[], step_table regclass,
  exceptions_table regclass, rows_in bigint, rows_out bigint, exceptions bigint
);
COMMENT ON TYPE rinse.flow_steps_row IS 'A row of rinse.flow_steps';
CREATE FUNCTION rinse.list_flow_steps() RETURNS SETOF rinse.flow_steps_row
  AS 'MODULE_PATHNAME', 'rinse_list_flow_steps' LANGUAGE c ROWS 50;
COMMENT ON FUNCTION rinse.list_flow_steps IS 'Internal: the rows of rinse.flow_steps';
CREATE VIEW rinse.flow_steps AS SELECT * FROM rinse.list_flow_steps();
COMMENT ON VIEW rinse.flow_steps IS 'The steps of each flow, as its last run published them';

CREATE VIEW rinse.flow_runs AS
  SELECT run.counts->>'flow' AS flow, run.run_id, run.counts->>'status' AS run_status,
         run.target <> pg_catalog.quote_ident(run.counts->>'flow') AS is_sample,
         done.step, entry.started_at, entry.seconds, done.status, done.rows_in, done.rows_out,
         done.exceptions, coalesce(done.error, run.counts->>'error') AS error
  FROM rinse.runs AS run
    LEFT JOIN rinse.runs AS entry
      ON entry.verb = 'flow step' AND entry.counts->>'run' = run.run_id::text,
    pg_catalog.jsonb_to_record(entry.counts)
      AS done (step text, status text, rows_in bigint, rows_out bigint, exceptions bigint, error text)
  WHERE run.verb = 'run_flow';
COMMENT ON VIEW rinse.flow_runs IS 'Each step of each run of a flow';
GRANT SELECT ON rinse.flows, rinse.flow_steps, rinse.flow_runs TO PUBLIC;

CREATE FUNCTION rinse.row_hash(record) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_row_hash' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.row_hash IS 'Internal: tells whether the input of a step has changed';

CREATE FUNCTION rinse.row_digest(record) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_row_digest' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.row_digest IS 'Internal: recognises a row that has no key';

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

CREATE FUNCTION rinse.suggest_flow(source regclass, others regclass[] DEFAULT NULL,
                                   target text DEFAULT NULL, date_order text DEFAULT NULL,
                                   decimal_mark text DEFAULT NULL, merge boolean DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_suggest_flow' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.suggest_flow IS 'A commented cleaning program, written from the data';

CREATE FUNCTION rinse.clean(source regclass, target text DEFAULT NULL, date_order text DEFAULT NULL,
                            decimal_mark text DEFAULT NULL, merge boolean DEFAULT NULL,
                            replace boolean DEFAULT false)
  RETURNS SETOF rinse.run_flow_row
  AS 'MODULE_PATHNAME', 'rinse_clean' LANGUAGE c ROWS 10;
COMMENT ON FUNCTION rinse.clean IS 'Writes a flow from the data, stores it and runs it';

CREATE TYPE rinse.cleaned_row AS (flow text, target regclass);
COMMENT ON TYPE rinse.cleaned_row IS 'A row of rinse.cleaned';
CREATE FUNCTION rinse.cleaned(source regclass) RETURNS SETOF rinse.cleaned_row
  AS 'MODULE_PATHNAME', 'rinse_cleaned' LANGUAGE c STRICT ROWS 1;
COMMENT ON FUNCTION rinse.cleaned IS 'The flows that read a table, and the tables that they publish';

CREATE FUNCTION rinse.whole(value numeric) RETURNS bigint
  AS 'MODULE_PATHNAME', 'rinse_whole' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.whole IS 'The number as a bigint; an error where a cast would round it';

CREATE FUNCTION rinse.repaired(value text, repair jsonb) RETURNS text
  LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN CASE WHEN repair IS NULL THEN value ELSE repair OPERATOR(pg_catalog.#>>) '{}' END;
COMMENT ON FUNCTION rinse.repaired IS
  'The repair, which is a JSON string or null, or the value if there is none';

CREATE FUNCTION rinse.report(source regclass) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_report' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.report IS
  'One HTML page on a table: its problems, each column, and its keys and dependencies';

CREATE FUNCTION rinse.flow_report(name text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_flow_report' LANGUAGE c;
COMMENT ON FUNCTION rinse.flow_report IS
  'One HTML page on the last run of a flow: its graph, exceptions, clusters, and before and after';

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

