-- The calls behind rinse review, for a table's owner. review_rights has those of other roles.
SET search_path = public, rinse;
SET client_min_messages = warning;
\set VERBOSITY terse
CREATE FUNCTION sqlstate_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE statement;
  RETURN 'none';
EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE;
END $$;

-- Exceptions
CREATE TABLE arrived (id text, age text, born text, score text, paid text, town text);
INSERT INTO arrived VALUES
  ('1', '30', '2001-02-03', '1', 'true', 'Ulm'), ('2', 'old', '2001-02-03', '1', 'true', 'Ulm'),
  ('3', 'old', 'spring', '1', 'true', 'Jena'), ('4', '40', 'spring', '1', 'true', 'Jena'),
  ('5', 'young', 'autumn', 'high', 'maybe', 'Kiel'), ('6', '50', '2001-02-03', '1', 'maybe', 'Kiel');
CREATE TABLE member (id int PRIMARY KEY, age int, born date, score int, paid boolean, town text);
SELECT rejected FROM load('arrived', 'member', upsert_on => '{id}');
SELECT start_review('member');
SELECT count(*) AS indexes FROM pg_indexes WHERE tablename = 'member_exceptions' \gset
SELECT start_review('member');
SELECT count(*) = :indexes AS no_more FROM pg_indexes WHERE tablename = 'member_exceptions';
SELECT work, waiting, found_at, why_not FROM review_status('member');
SELECT column_names, kind, count, example FROM exception_reasons('member');
SELECT column_names, count FROM exception_reasons('member', up_to => 2) ORDER BY 1;
-- Each reason finds its exceptions, wherever it comes in their lists.
SELECT column_names, ARRAY(SELECT record->>'id' FROM open_exceptions('member', reason_id)) AS ids
FROM exception_reasons('member') ORDER BY 1;
SELECT exception_id, record->>'id' AS id, edited FROM open_exceptions('member', after => 2, n => 2);

SELECT version FROM open_exceptions('member', n => 1) \gset
SELECT changed, version <> :'version' AS is_new, run_id AS edit
FROM edit_exception('member', 1, '{"age": "70", "town": null}', :'version') \gset
SELECT :changed AS changed, :'is_new' AS is_new;
SELECT edit_exception('member', 1, '{"age": "71"}', :'version');
SELECT dismiss('member', '{1}', :'version');
SELECT record, edited FROM open_exceptions('member', n => 1);
SELECT changed FROM take_back('member', :edit);
SELECT changed AS again FROM take_back('member', :edit);
SELECT version = :'version' AS as_it_was, edited FROM open_exceptions('member', n => 1);

SELECT changed FROM edit_exceptions('member', 'age', 'old', '70', dry_run => true);
SELECT run_id AS edit FROM edit_exceptions('member', 'age', 'old', '70') \gset
SELECT changed FROM edit_exceptions('member', 'born', 'spring', NULL);
-- Only the one that is named goes in.
SELECT retried, resolved FROM retry('member', exception_ids => '{1}');
SELECT exception_id, status FROM open_exceptions('member', exception_ids => '{1, 2}');
SELECT edit_exception('member', 1, '{"age": "72"}');
SELECT changed FROM take_back('member', :edit);
SELECT record->>'id' AS id, record->>'age' AS age FROM open_exceptions('member');
SELECT run_id AS dismissal FROM dismiss('member', '{4, 5}') \gset
SELECT waiting FROM review_status('member') WHERE work = 'exceptions';
SELECT changed FROM take_back('member', :dismissal);
SELECT action, column_name, subject, old_value, new_value, count, decided_by = current_user AS mine,
       can_take_back
FROM review_log('member') ORDER BY run_id, column_name;
SELECT sqlstate_of($$SELECT take_back('member', -1)$$);

-- One exception of a key is still not written over a later one.
DELETE FROM arrived WHERE id <> '6';
SELECT changed FROM edit_exception('member', 5, '{"paid": "true"}');
UPDATE arrived SET paid = 'perhaps';
SELECT rejected FROM load('arrived', 'member', upsert_on => '{id}', on_drift => 'ignore');
SELECT resolved, still_open FROM retry('member', exception_ids => '{5}');

-- The indexes do not keep the exceptions from following their table.
CREATE ROLE regress_review_first;
CREATE ROLE regress_review_second;
ALTER TABLE member OWNER TO regress_review_first;
ALTER TABLE member OWNER TO regress_review_second;
SELECT DISTINCT tableowner FROM pg_tables WHERE tablename ~ '^member';
ALTER TABLE member RENAME age TO years;
SELECT column_names, count FROM exception_reasons('member', 10) ORDER BY 1;

-- A retry is taken back whole or not at all: an insert, an update, and an overwrite of a swept row.
CREATE TABLE stock (id int PRIMARY KEY, units int, place text);
INSERT INTO stock VALUES (1, 10, 'shelf'), (2, 20, ' yard');
SELECT add_rule('stock', 'tidy', 'place = trim(place)');
SELECT count(*) FROM sweep('stock');
CREATE TABLE counted AS SELECT * FROM (VALUES ('1', 'many'), ('3', 'few'), ('4', 'lots')) v (id, units);
SELECT rejected FROM load('counted', 'stock', upsert_on => '{id}');
SELECT start_review('stock');
UPDATE stock_exceptions SET units = replace(replace(units, 'many', '99'), 'few', '3'), place = trim(place);
CREATE VIEW stocks AS
  SELECT ARRAY(SELECT s FROM stock s ORDER BY id)::text AS stock,
         (SELECT count(*) FROM stock_exceptions WHERE rinse_status = 'open') AS open;
CREATE TABLE waiting AS SELECT * FROM stock_exceptions WHERE id <> '4';
TABLE stocks;
SELECT run_id AS retrying FROM retry('stock', all_rows => true) \gset
TABLE stocks;
SELECT action, count FROM review_log('stock');
SELECT key, column_name, old_value, new_value FROM changes(:retrying) ORDER BY 1;
CREATE FUNCTION undo_after(change text, run bigint) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  detail text;
BEGIN
  EXECUTE change;
  PERFORM undo(run);
  RAISE 'undone';
EXCEPTION WHEN OTHERS THEN
  GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
  RETURN coalesce(nullif(detail, ''), SQLERRM);
END $$;
SELECT undo_after(change, :retrying) FROM (VALUES
  ('ALTER TABLE stock ADD colour text; SET LOCAL TimeZone = 9'),
  ('UPDATE stock SET units = 4 WHERE id = 3'),
  ($$DELETE FROM stock_exceptions WHERE id = '3'$$),
  ($$UPDATE stock_exceptions SET rinse_status = 'dismissed' WHERE id = '3'$$),
  ('ALTER TABLE stock RENAME id TO code'),
  ($$SELECT load('counted', 'stock', upsert_on => '{id}', on_drift => 'ignore')$$),
  ($$INSERT INTO stock VALUES (9, 99, 'shelf'); SELECT purge('stock', columns => '{units,place}')$$)) v (change);
DROP FUNCTION undo_after;
SELECT changed FROM take_back('stock', :retrying);
TABLE stocks;
SELECT count(*) AS altered FROM (TABLE waiting EXCEPT TABLE stock_exceptions) d;
SELECT resolved FROM retry('stock');
DROP VIEW stocks;
DROP TABLE stock, stock_exceptions, stock_history, counted, waiting;
-- Without a key, a row is known by its values.
CREATE TABLE remark (said text);
INSERT INTO remark VALUES (' yes'), ('no');
SELECT add_rule('remark', 'tidy', 'said = trim(said)'), start_review('remark');
SELECT count(*) FROM sweep('remark');
UPDATE remark_exceptions SET said = 'yes';
SELECT resolved, (SELECT changed FROM take_back('remark', run_id)) FROM retry('remark');
SELECT quote_literal(said) FROM remark ORDER BY said COLLATE "C";
DROP TABLE remark, remark_exceptions;

-- Repairs, of a table whose key has two columns
CREATE TABLE site (region text, n int, town text, county text, note text, weight text, PRIMARY KEY (region, n));
INSERT INTO site
SELECT 'a "b", \c', n, 'Town ' || translate((n % 30)::text, '0123456789', 'abcdefghik'), (ARRAY['Avon', 'Devon', 'Kent'])[n % 3 + 1], 'note ' || n, 50 + n % 40
FROM generate_series(1, 900) n;
UPDATE site SET county = 'Kent' WHERE n IN (1, 31);
UPDATE site SET note = note || ' ' WHERE n IN (5, 6, 7);
UPDATE site SET weight = 'heavy' WHERE n = 9;
SELECT * FROM repair_groups('site');
SELECT add_rule('site', 'in_county', 'town DETERMINES county');
SELECT found FROM find_repairs('site');
SELECT column_name, kind, basis, value, suggestion, has_suggestion, is_uniform, cells, open
FROM repair_groups('site');
CREATE VIEW cell AS
  SELECT (record->>'n')::int AS n, suggestion_id AS id, group_id, column_name, suggestion, status
  FROM repair_cells('site', n => NULL) ORDER BY 1;
CREATE VIEW counts AS SELECT column_name, open, accepted, rejected, applied FROM repair_groups('site');
SELECT count(*) FROM repair_cells('site', after => (SELECT min(id COLLATE "C") FROM cell));
SELECT group_id AS notes FROM cell WHERE n = 5 \gset
SELECT group_id AS counties FROM cell WHERE n = 1 \gset

-- Of two equal cells one is rejected, and the group is then accepted. repair obeys both.
SELECT cells, run_id AS rejection FROM decide_repairs('site', false, suggestion_ids => ARRAY(SELECT id FROM cell WHERE n = 31)) \gset
SELECT cells, stale, run_id AS acceptance FROM decide_repairs('site', true, :counties) \gset
SELECT :cells AS cells;
SELECT key_part(key, 2) AS n, action FROM suggest_repairs('site', columns => '{county}');
-- A decision that is changed, and then taken back, leaves the earlier one.
SELECT run_id AS change FROM decide_repairs('site', true, suggestion_ids => ARRAY(SELECT id FROM cell WHERE n = 31)) \gset
SELECT n, status FROM cell WHERE column_name = 'county';
SELECT changed FROM take_back('site', :change);
SELECT n, status FROM cell WHERE column_name = 'county';
SELECT key_part(key, 2) AS n, action FROM suggest_repairs('site', columns => '{county}');

-- A cell that has changed is not written.
UPDATE site SET note = 'note 6666' WHERE n = 6;
SELECT decide_repairs('site', true, suggestion_ids => ARRAY(SELECT id FROM cell WHERE n = 6));
SELECT cells, stale FROM decide_repairs('site', true, :notes);
UPDATE site SET note = 'note 7777' WHERE n = 7;
SELECT decide_repairs('site', true, suggestion_ids => ARRAY(SELECT id FROM cell WHERE n = 9));
SELECT changed FROM correct_repair('site', (SELECT id FROM cell WHERE n = 9), '88');
SELECT replaced FROM apply_repairs('site', ARRAY(SELECT id FROM cell WHERE n = 5));
SELECT replaced, refused, stale, run_id AS application FROM apply_repairs('site') \gset
SELECT :replaced AS replaced, :refused AS refused, :stale AS stale;
SELECT n, column_name, suggestion, status FROM cell;
TABLE counts;
SELECT n, county, note || '.' AS note, weight FROM site WHERE n IN (1, 5, 6, 7, 9, 31) ORDER BY n;
SELECT take_back('site', :acceptance);
SELECT changed FROM take_back('site', :application);
SELECT n, county, weight FROM site WHERE n IN (1, 9) ORDER BY n;

-- Finding again keeps what was decided, and that can still be taken back.
SELECT found FROM find_repairs('site');
SELECT n, suggestion, status FROM cell;
SELECT decide_repairs('site', true, :counties);
SELECT changed FROM take_back('site', :acceptance);
SELECT changed FROM take_back('site', :rejection);
SELECT n, status FROM cell;
SELECT key_part(key, 2) AS n, action FROM suggest_repairs('site', columns => '{county}') ORDER BY 1;
SELECT cells FROM decide_repairs('site', NULL, suggestion_ids => ARRAY(SELECT id FROM cell WHERE n = 9));
SELECT count(*) AS decisions FROM site_decisions WHERE value = 'heavy';

-- Duplicates
CREATE TABLE person AS
  SELECT id, initcap(translate(left(md5(who::text), 9), '0123456789', 'ghiklmnors')) AS name,
         (date '1950-01-01' + who * 37)::text AS born, 'Town ' || who % 20 AS city,
         'u' || who || '@example.org' AS email
  FROM generate_series(1, 300) id, LATERAL (SELECT CASE WHEN id > 240 THEN (id - 239) / 2 ELSE id END) p (who);
ALTER TABLE person ADD PRIMARY KEY (id);
UPDATE person SET name = name || 'x', email = NULL WHERE id > 240 AND id % 3 = 0;
UPDATE person SET born = NULL, city = 'Ulm' WHERE id > 240 AND id % 4 = 0;
SELECT found FROM find_pairs('person', 5);
SELECT waiting, found_at IS NOT NULL AS is_found FROM review_status('person') WHERE work IN ('pairs', 'clusters');
-- What was kept is what matching the table gives.
SELECT array_agg(key_a || '-' || key_b) = (SELECT array_agg(key_a || '-' || key_b) FROM review('person', 5)) AS same_pairs
FROM open_pairs('person', n => NULL);
SELECT ARRAY(SELECT (comparison, weight) FROM pair_weights('person', '1', '242') WHERE weight IS NOT NULL)
     = ARRAY(SELECT (comparison, weight) FROM explain_match('person', '1', '242') WHERE weight IS NOT NULL) AS same_weights;
SELECT key_a, key_b, version, pair_id FROM open_pairs('person') \gset
SELECT pair_id AS next FROM open_pairs('person', after => :pair_id);
SELECT bool_and(ARRAY(SELECT (comparison, weight) FROM pair_weights('person', key_a, key_b) WHERE weight IS NOT NULL)
              = ARRAY(SELECT (comparison, weight) FROM pair_weights('person', key_b, key_a) WHERE weight IS NOT NULL))
         AS kept_as_computed
FROM open_pairs('person', n => NULL);
UPDATE person SET city = city || '!' WHERE id = :key_a;
SELECT value_a ~ '!' AS is_weighed_anew FROM pair_weights('person', :'key_a', :'key_b') WHERE comparison = 'city';
SELECT sqlstate_of(format('SELECT decide_pair(%L, %L, %L, true, %L)', 'person', :key_a, :key_b, :'version'));
SELECT version FROM open_pairs('person') \gset
SELECT run_id AS verdict FROM decide_pair('person', :'key_a', :'key_b', true, :'version') \gset
SELECT sqlstate_of(format('SELECT decide_pair(%L, %L, %L, false, %L)', 'person', :key_a, :key_b, :'version'));
SELECT pair_id AS next FROM open_pairs('person');
SELECT changed FROM take_back('person', :verdict);
SELECT pair_id AS next FROM open_pairs('person');
UPDATE person SET city = rtrim(city, '!') WHERE id = :key_a;

SELECT cluster, size, key FROM clusters('person', after => 1, n => 2);
SELECT changed FROM decide('person', '1', '100', true);
SELECT changed FROM decide('person', '1', '241', true);
SELECT key, cluster, taken_out FROM cluster_of('person', '242');
SELECT verdicts, run_id AS removal FROM take_out('person', '241') \gset
SELECT key, taken_out FROM cluster_of('person', '242');
SELECT count(DISTINCT cluster) AS clusters FROM dedupe('person') WHERE key IN ('1', '241', '242');
SELECT changed FROM take_back('person', :removal);
SELECT key_a, key_b, same FROM recorded_verdicts WHERE source = 'person'::regclass ORDER BY 1, 2;
SELECT changed FROM decide('person', '1', '100', NULL);

-- Golden records
SELECT created FROM merge('person', 'people');
SELECT relation FROM review_status('person') WHERE work = 'golden';
SELECT entity_id, members, pinned FROM golden_records('people', after => 28);
SELECT entity_id FROM golden_records('people', merged_only => false, search => 'U100@');
SELECT key, record->>'city' AS city FROM golden_members('people', 2);
SELECT version FROM golden_records('people', n => 1) \gset
SELECT run_id AS first_pin FROM pin('people', 1, 'city', 'Bonn'::text, :'version') \gset
SELECT pin('people', 1, 'city', 'Bern'::text, :'version');
SELECT run_id AS second_pin FROM pin('people', 1, 'city', 'Bern'::text) \gset
SELECT sqlstate_of(format('SELECT take_back(%L, %s)', 'person', :first_pin));
SELECT changed FROM take_back('person', :second_pin);
SELECT record->>'city' AS city, pinned FROM golden_records('people', n => 1);
SELECT run_id AS unpinning FROM unpin('people', 1, 'city') \gset
SELECT changed FROM take_back('person', :unpinning);
SELECT changed FROM take_back('person', :first_pin);
SELECT record->>'city' AS city, pinned, version = :'version' AS as_it_was FROM golden_records('people', n => 1);

-- Formats and descriptions
CREATE VIEW marks AS
  SELECT string_agg(format || ' ' || status, ', ' ORDER BY format) AS formats,
         (SELECT count(*) FROM replacements('person', 'city')) AS replacements
  FROM formats('person', 'city');
SELECT run_id AS mark FROM mark_format('person', 'city', 'Aaa', 'violates') \gset
SELECT run_id AS reviewing FROM mark_reviewed('person', 'city') \gset
SELECT run_id AS replacing FROM set_replacement('person', 'city', 'Ulm', 'Town 1') \gset
SELECT run_id AS remark FROM mark_format('person', 'city', 'Aaa') \gset
INSERT INTO person (id, city) VALUES (0, '12');
TABLE marks;
SELECT changed FROM take_back('person', :remark);
SELECT changed FROM take_back('person', :replacing);
TABLE marks;
SELECT changed FROM take_back('person', :reviewing);
SELECT changed FROM take_back('person', :mark);
TABLE marks;
-- Kept formats are those of rinse.formats, until the column changes.
SELECT sqlstate_of($$SELECT accept_kept_formats('person', 'city')$$);
SELECT found FROM find_formats('person', 'city');
SELECT ARRAY(SELECT (format, count, share, example, status)::text FROM kept_formats('person', 'city'))
       = ARRAY(SELECT f::text FROM formats('person', 'city') f) AS same_formats,
       bool_and(ARRAY(SELECT (value, count)::text FROM kept_format_values('person', 'city', 'exact', format))
                = ARRAY(SELECT v::text FROM format_values('person', 'city', format) v)) AS same_values
FROM formats('person', 'city');
SELECT format_id, format FROM kept_formats('person', 'city', after => 1, n => 1);
SELECT count(*) AS of_another_style FROM kept_formats('person', 'city', 'compact');
INSERT INTO person (id, city) VALUES (-1, '?');
SELECT sqlstate_of($$SELECT accept_kept_formats('person', 'city', found_at => '2001-02-03')$$);
SELECT run_id AS reviewing
FROM kept_formats('person', 'city', n => 1), accept_kept_formats('person', 'city', found_at => found_at) \gset
TABLE marks;
SELECT found FROM find_formats('person', 'city');
SELECT format FROM kept_formats('person', 'city') WHERE status = 'new';
SELECT changed FROM take_back('person', :reviewing);
-- A format keeps 1,000 values, with all their rows. It may be longer than an index entry.
CREATE TABLE coded AS SELECT (10000 + n % 1500)::text AS code, 1 AS other FROM generate_series(1, 3001) n;
INSERT INTO coded SELECT string_agg(md5(n::text), '') FROM generate_series(1, 2000) n;
SELECT found FROM find_formats('coded', 'code');
SELECT f.count, has_all_values, count(*) AS values, min(v.count), max(v.count)
FROM kept_formats('coded', 'code') f, kept_format_values('coded', 'code', 'exact', format, n => NULL) v
GROUP BY 1, 2 ORDER BY 1;
SELECT value, count FROM kept_format_values('coded', 'code', 'exact', '99999', after => 1, n => 2);
TRUNCATE coded;
INSERT INTO coded VALUES ('', 1);
SELECT found FROM find_formats('coded', 'code');
SELECT (format, example, value) FROM kept_formats('coded', 'code'), kept_format_values('coded', 'code', 'exact', format);
SELECT example = '' AS is_empty FROM formats('coded', 'code');
BEGIN READ ONLY;
SELECT find_formats('coded', 'code');
ROLLBACK;
ALTER TABLE coded DROP code;
SELECT found FROM find_formats('coded', 'other');
SELECT value FROM coded_format_values;
DROP TABLE coded;

SELECT changed FROM set_column('person', 'born', holds => 'birth_date', missing => '{never}');
SELECT run_id AS setting FROM set_column('person', 'born', holds => 'event_time', leave_alone => true) \gset
SELECT old_value, new_value FROM review_log('person', n => 1, actions => '{set_column}');
SELECT changed FROM take_back('person', :setting);
SELECT changed FROM set_column('person', 'born', holds => 'birth_date', missing => '{never}', leave_alone => false);

-- Flows
CREATE TABLE reading (id int PRIMARY KEY, taken text, level text);
INSERT INTO reading VALUES (1, '2020-01-01', '5'), (2, 'never', '6'), (3, '2020-01-03', 'high');
SELECT define_flow('gauge', $$
  CREATE MAPPING dated FROM reading SELECT taken::date, level;
  CREATE MAPPING typed FROM dated SELECT taken, level::int;$$);
SELECT sum(exceptions) FROM run_flow('gauge');
SELECT step, inputs, exceptions_table, exceptions FROM flow_steps_of('reading');
SELECT flow, waiting FROM review_status('reading') WHERE work = 'flows';
SELECT count(*) AS others FROM flow_steps_of('person');
SELECT run_id AS of_source FROM correct_exception('reading', 'gauge.dated_exceptions', 2, 'taken', '2020-01-02', 'never') \gset
SELECT run_id AS of_step FROM correct_exception('reading', 'gauge.typed_exceptions', 3, 'level', '9', 'high') \gset
SELECT row_id, key, record, columns, corrected FROM flow_exceptions('reading', 'gauge.dated_exceptions')
UNION ALL SELECT row_id, key, record, columns, corrected FROM flow_exceptions('reading', 'gauge.typed_exceptions');
SELECT run_id AS again FROM correct_exception('reading', 'gauge.typed_exceptions', 3, 'level', '8', '9') \gset
SELECT sqlstate_of(format('SELECT take_back(%L, %s)', 'reading', :of_step));
SELECT changed FROM take_back('reading', :again);
SELECT sum(exceptions) FROM run_flow('gauge');
SELECT row_id, level FROM gauge.typed ORDER BY 1;
SELECT changed FROM take_back('reading', :of_step);
SELECT changed FROM take_back('reading', :of_source);
SELECT sum(exceptions), (SELECT count(*) FROM gauge.rinse_corrections) AS corrections FROM run_flow('gauge');

SELECT drop_flow('gauge');
DROP VIEW cell, counts, marks;
DROP TABLE arrived, site, person, people, reading;
DROP OWNED BY regress_review_second;
DROP ROLE regress_review_first, regress_review_second;
DROP FUNCTION sqlstate_of;
SELECT tablename AS left_behind FROM pg_tables WHERE schemaname = 'public';
