-- What grant_review allows, and what it does not.
SET client_min_messages = warning;
\set VERBOSITY terse
CREATE ROLE regress_rr_owner;
CREATE ROLE regress_rr_whole;
CREATE ROLE regress_rr_columns;
CREATE ROLE regress_rr_rows;
CREATE ROLE regress_rr_reader;
SELECT format('GRANT CREATE ON DATABASE %I TO regress_rr_owner', current_database()) AS grant \gset
:grant;
CREATE SCHEMA shop AUTHORIZATION regress_rr_owner;
CREATE SCHEMA own AUTHORIZATION regress_rr_whole;
GRANT USAGE ON SCHEMA shop, own TO PUBLIC;
SET search_path = shop, rinse;
SET ROLE regress_rr_owner;

-- Gives the calls that are not refused for want of rights.
CREATE FUNCTION allowed(VARIADIC calls text[]) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  call text;
BEGIN
  FOREACH call IN ARRAY calls LOOP
    BEGIN
      EXECUTE CASE WHEN call ~ '^[A-Z]' THEN call ELSE 'SELECT * FROM ' || call END;
      RAISE query_canceled;
    EXCEPTION WHEN insufficient_privilege THEN NULL;
              WHEN query_canceled THEN RETURN NEXT call;
              WHEN OTHERS THEN RETURN NEXT call || ': ' || SQLERRM;
    END;
  END LOOP;
END $$;
-- All that the lists give, and what they raise instead.
CREATE FUNCTION everything() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  call text;
  said text;
  detail text;
  all_said text := '';
BEGIN
  FOREACH call IN ARRAY ARRAY[
    'review_status(''client'')', 'review_columns(''client'')', 'review_log(''client'')',
    'describe(''client'')', 'deliveries(''client'')', 'check_history(''client'')',
    'exceptions(''client'')', 'exception_counts(''client'')', 'exception_reasons(''client'')',
    'exception_reasons(''client'', 5)', 'open_exceptions(''client'')',
    'open_exceptions(''client'', exception_ids => ''{1,2,3,4,5}'')',
    'repair_groups(''client'', n => NULL)', 'repair_cells(''client'', n => NULL)',
    'open_pairs(''client'', n => NULL) p, pair_weights(''client'', key_a, key_b)',
    'clusters(''client'', n => NULL) c, LATERAL (SELECT m FROM cluster_of(''client'', c.key) m) m',
    'cluster_of(''client'', ''2'')', 'pair_weights(''client'', ''2'', ''4'')',
    'golden_records(''golden'', n => NULL)', 'golden_members(''golden'', 2)', 'lineage(''golden'', 2)',
    'kept_formats(''client'', ''pin'')', 'kept_format_values(''client'', ''pin'', ''exact'', ''aaaaaa9'')',
    'kept_formats(''client'', ''town'')', 'kept_format_values(''client'', ''town'', ''exact'', ''Aaaa 9'')',
    'replacements(''client'', ''pin'')', 'replacements(''client'', ''town'')', 'runs'] LOOP
    BEGIN
      EXECUTE format('SELECT string_agg(x::text, '' '') FROM (SELECT * FROM %s) x', call) INTO said;
    EXCEPTION WHEN OTHERS THEN
      GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
      said := SQLERRM || detail;
    END;
    all_said := concat(all_said, ' ', said);
  END LOOP;
  RETURN all_said;
END $$;

-- Odd ids are of the east. "secret" is only in the column pin, and "West" only in even rows.
CREATE TABLE delivered AS
  SELECT id::text, CASE WHEN id % 2 = 1 THEN 'east' ELSE 'West' END AS region,
         initcap(translate(left(md5(who::text), 9), '0123456789', 'ghiklmnors')) AS name,
         CASE WHEN id % 2 = 1 THEN 'Town ' ELSE 'West ' END || who % 20 AS town,
         (20 + who % 61)::text AS age, 'secret' || who AS pin, 'u' || who || '@example.org' AS email
  FROM generate_series(1, 300) id, LATERAL (SELECT CASE WHEN id > 260 THEN id - 260 ELSE id END) p (who);
UPDATE delivered SET town = town || ' ', pin = pin || ' ' WHERE id IN ('51', '52');
UPDATE delivered SET name = name || 'x', email = NULL WHERE id::int > 290;
INSERT INTO delivered VALUES ('301', 'West', 'Ann', 'West 1', 'old', 'secret301'),
  ('302', 'West', 'Bo', 'West 1', '30', 'secret that is too long'), ('x', 'West', 'Cy', 'West 1', '30', 'secret303'),
  ('304', 'West', 'Di', 'West 1', '200', 'secret304');
CREATE TABLE client (id int PRIMARY KEY, region text, name text, town text, age int CHECK (age < 150),
                     pin varchar(12), email text);
CREATE TABLE other (LIKE client INCLUDING ALL);
SELECT run_id AS load FROM load('delivered', 'client', upsert_on => '{id}') \gset
SELECT rejected FROM load('delivered', 'other');
UPDATE client SET town = town || ' ', pin = pin || ' ' WHERE id IN (51, 52) AND town !~ ' $';
SELECT add_check('client', 'few', '(SELECT count(*) FROM shop.other) < 0');
SELECT count(*) FROM run_checks('{client}');
SELECT created FROM merge('client', 'golden');
SELECT found > 0 FROM find_repairs('client');
SELECT found > 0 FROM find_pairs('client');
SELECT bool_and(found > 0) FROM unnest('{pin,town}'::text[]) c, find_formats('client', c);
SELECT changed FROM set_replacement('client', 'pin', 'secret', 'secret0');
SELECT changed FROM set_replacement('client', 'town', 'West', 'West 0');
SELECT changed FROM decide('client', '2', '262', true);
SELECT changed FROM pin('golden', 2, 'pin', 'secret!'::text);

-- A trigger of the owner's, which finds a function by the search path.
CREATE TABLE audit (who name);
CREATE FUNCTION who() RETURNS name LANGUAGE sql AS 'SELECT current_user';
CREATE FUNCTION note_it() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO audit VALUES (who()); RETURN NEW; END';
CREATE TRIGGER note_it BEFORE INSERT OR UPDATE ON client FOR EACH ROW EXECUTE FUNCTION note_it();

GRANT SELECT ON client, other, golden TO regress_rr_whole, regress_rr_rows, regress_rr_reader;
GRANT SELECT (id, region, name, town, age, email) ON client TO regress_rr_columns;
GRANT SELECT (entity_id, name, town) ON golden TO regress_rr_columns;
SELECT grant_review('client', 'regress_rr_whole'), grant_review('client', 'regress_rr_columns'),
       grant_review('client', 'regress_rr_rows');
SELECT ARRAY[
  $$start_review('%1$s')$$, $$review_status('%1$s')$$, $$review_log('%1$s')$$, $$exceptions('%1$s')$$,
  $$open_exceptions('%1$s')$$, $$edit_exception('%1$s', 1, '{"age": "7"}')$$,
  $$edit_exceptions('%1$s', 'age', 'old', '7')$$, $$dismiss('%1$s', '{1}')$$, $$retry('%1$s')$$,
  $$find_repairs('%1$s')$$, $$apply_repairs('%1$s')$$, $$accept_repairs('%1$s')$$, $$repair('%1$s')$$,
  $$find_pairs('%1$s')$$, $$decide('%1$s', '1', '3', false)$$, $$mark_format('%1$s', 'town', 'A')$$,
  $$find_formats('%1$s', 'town')$$, $$kept_formats('%1$s', 'town')$$, $$accept_kept_formats('%1$s', 'town')$$,
  $$mark_reviewed('%1$s', 'town')$$, $$set_replacement('%1$s', 'town', 'a', 'a')$$,
  $$set_column('%1$s', 'town', holds => 'city')$$] AS calls \gset
CREATE FUNCTION on_table(calls text[], name text) RETURNS text[] RETURN ARRAY(SELECT format(c, name) FROM unnest(calls) c);

-- Reading is not reviewing, and neither is a grant on all tables.
GRANT REFERENCES ON ALL TABLES IN SCHEMA shop TO regress_rr_reader;
SET ROLE regress_rr_reader;
SELECT allowed(VARIADIC on_table(:'calls', 'client') || $$pin('golden', 1, 'town', 'x'::text)$$::text);

-- A reviewer can do all of that for its table, none of it for another, and nothing else.
SET ROLE regress_rr_whole;
SELECT unnest(on_table(:'calls', 'client')) AS refused EXCEPT SELECT allowed(VARIADIC on_table(:'calls', 'client'));
SELECT allowed(VARIADIC on_table(:'calls', 'other'));
CREATE DOMAIN own.mine AS text CHECK (VALUE <> '');
SELECT allowed('UPDATE client SET age = 1', 'TABLE client_exceptions', 'TABLE client_review_log',
  'TABLE client_suggestions', 'TABLE client_findings', $$grant_review('client', 'regress_rr_reader')$$,
  $$revoke_review('client', 'regress_rr_rows')$$, $$purge('client')$$, $$sweep('client')$$,
  $$add_rule('client', 'r', 'age > 0')$$, $$bind('client', 'town', 'towns')$$,
  $$set_table('client', 'events')$$, $$load('other', 'client')$$,
  $$decide('client', '1', '1', true, other => 'other')$$,
  $$set_column('client', 'town', reads_as => 'own.mine')$$,
  $$set_column('client', 'town', missing => '{Town 1}')$$,
  $$repair('client', columns => '{town}', dictionary => 'us_states')$$,
  format('undo(%s)', :load),
  $$edit_exception('client', 1, '{"id": "1"}')$$, $$edit_exception('client', 1, '{"name": "Eve"}')$$);
SELECT exception_id, editable FROM open_exceptions('client');
SELECT changed FROM edit_exceptions('client', 'name', 'Ann', 'Eve');
SELECT kind, name, got FROM check_history('client') ORDER BY 1;
SELECT rows_read FROM deliveries('client');

-- A key that it corrects overwrites no row.
SELECT changed FROM edit_exception('client', 3, '{"id": "1"}');
SELECT resolved, still_open FROM retry('client');
SELECT name = 'Cy' AS overwritten FROM client WHERE id = 1;

-- Its own objects are not found by code that runs as the owner.
CREATE FUNCTION own.who() RETURNS name LANGUAGE sql AS $$SELECT 'caught'::name$$;
CREATE TEMP TABLE audit (who name);
SET search_path = own, shop, rinse;
SELECT changed FROM edit_exception('client', 3, '{"id": "303"}');
SELECT resolved FROM retry('client');
SELECT cells FROM repair_groups('client'), LATERAL (SELECT group_id AS id) g,
  LATERAL (SELECT (decide_repairs('client', true, g.id)).stale) d WHERE column_name = 'town' AND kind = 'spacing';
SELECT replaced, run_id AS applied FROM apply_repairs('client') \gset
SELECT changed FROM take_back('client', :applied);
SELECT run_id AS repaired FROM repair('client', columns => '{town}') \gset
SELECT cells_restored FROM undo(:repaired);
SELECT changed FROM pin('golden', 1, 'town', 'Bonn'::text);
SELECT count(*) AS caught FROM pg_temp.audit;
DROP TABLE pg_temp.audit;
SET search_path = shop, rinse;
SET ROLE regress_rr_owner;
SELECT DISTINCT who FROM audit;
SELECT DISTINCT decided_by FROM client_decisions
UNION ALL SELECT pinned_by FROM golden_pins WHERE column_name = 'town'
UNION ALL SELECT DISTINCT run_by FROM runs WHERE verb IN ('retry', 'apply_repairs', 'undo');
SELECT changed FROM take_back('client', (SELECT run_id FROM review_log('client', actions => '{accept_repairs}')));
SELECT everything() ~ 'secret' AS sees_pins, everything() ~ 'West' AS sees_west;

-- A mark reaches the columns that are bound with its own, and so needs the grant for those too.
SELECT changed FROM bind('client', 'name', 'names');
SELECT changed FROM bind('other', 'name', 'names');
SET ROLE regress_rr_whole;
SELECT allowed($$mark_format('client', 'name', 'A')$$);

-- Without one column
SET ROLE regress_rr_columns;
SELECT found > 0 FROM find_repairs('client');
SELECT found > 0 FROM find_pairs('client');
SELECT everything() ~ 'secret' AS sees_pins, everything() ~ 'West' AS sees_west;
SELECT exception_id, record, reasons FROM open_exceptions('client');
SELECT column_name, reason, cells FROM repair_groups('client') WHERE kind = 'spacing';
SELECT DISTINCT comparison FROM pair_weights('client', '1', '261') WHERE comparison = 'pin';
SELECT column_name, why FROM lineage('golden', 1);
SELECT allowed($$edit_exception('client', 1, '{"pin": "x"}')$$, $$edit_exceptions('client', 'pin', 'secret301', 'x', true)$$,
  $$mark_format('client', 'pin', 'A')$$, $$set_column('client', 'pin', holds => 'code')$$,
  $$find_formats('client', 'pin')$$, $$find_pairs('client', columns => '{pin}')$$, $$find_repairs('client', key => 'pin')$$,
  $$pin('golden', 1, 'pin', 'x'::text)$$, $$accept_repairs('client')$$, $$repair('client')$$);
-- Exception 2 fails in that column.
SELECT dismissed FROM dismiss('client', '{2}');
SELECT edit_exception('client', 2, '{"age": "31"}');
SELECT changed FROM edit_exception('client', 1, '{"age": "31"}');
SELECT retried, resolved, untouched FROM retry('client', all_rows => true);
SELECT action, decided_by FROM review_log('client');
-- An error does not show the row.
SET ROLE regress_rr_owner;
ALTER TABLE golden ADD CHECK (town <> 'Nowhere');
SET ROLE regress_rr_columns;
\set VERBOSITY default
SELECT pin('golden', 3, 'town', 'Nowhere'::text);
\set VERBOSITY terse

-- Under row security
SET ROLE regress_rr_owner;
ALTER TABLE client ENABLE ROW LEVEL SECURITY;
CREATE POLICY east ON client USING (region = 'east');
INSERT INTO client (id, region, town) VALUES (400, 'West', 'Town 11 ');
SET ROLE regress_rr_rows;
SELECT work, waiting, why_not FROM review_status('client');
SELECT found > 0 FROM find_repairs('client');
SELECT found > 0 FROM find_pairs('client');
SELECT everything() ~ 'secret' AS sees_pins, everything() ~ 'West' AS sees_west;
SELECT allowed(VARIADIC on_table(:'calls', 'client') || $$pin('golden', 1, 'town', 'x'::text)$$::text);
SELECT decide('client', '1', '2', true);
SELECT decide('client', '2', '262', NULL);
SELECT changed, verdicts FROM decide('client', '1', '261', true);
SELECT key, column_name FROM repair_cells('client') WHERE value ~ ' $' ORDER BY 2;
SELECT cells FROM decide_repairs('client', true, (SELECT group_id FROM repair_groups('client') WHERE value = 'Town 11 '));
SELECT replaced FROM apply_repairs('client');
-- A row that becomes hidden takes its suggestions along.
SET ROLE regress_rr_owner;
SELECT id, town || '.' AS town FROM client WHERE id IN (51, 400) ORDER BY 1;
SELECT given_values FROM client_decisions;
UPDATE client SET region = 'West' WHERE id = 51;
SET ROLE regress_rr_rows;
SELECT (SELECT count(*) FROM repair_cells('client') WHERE key = '51') AS cells,
       (SELECT count(*) FROM repair_groups('client') WHERE value ~ 'secret51') AS groups;

-- What rests on another table is shown only to those who can read that.
SET ROLE regress_rr_owner;
CREATE TABLE depot (id int PRIMARY KEY, city text);
INSERT INTO depot SELECT n, 'City ' || n FROM generate_series(1, 20) n;
CREATE TABLE parcel (id int PRIMARY KEY, depot_id int);
INSERT INTO parcel SELECT n, CASE n WHEN 7 THEN 99 ELSE 1 + n % 20 END FROM generate_series(1, 200) n;
ALTER TABLE parcel ADD FOREIGN KEY (depot_id) REFERENCES depot NOT VALID;
GRANT SELECT ON parcel TO regress_rr_whole;
SELECT grant_review('parcel', 'regress_rr_whole');
SET ROLE regress_rr_whole;
SELECT found FROM find_repairs('parcel');
SET ROLE regress_rr_owner;
GRANT SELECT ON depot TO regress_rr_whole;
SET ROLE regress_rr_whole;
SELECT kind, value FROM repair_groups('parcel');

-- A flow takes the grant on what it reads and loads, and the right to read all that it shows.
SET ROLE regress_rr_owner;
CREATE TABLE raw (id int PRIMARY KEY, amount text);
INSERT INTO raw VALUES (1, '5'), (2, 'five');
CREATE TABLE ledger (id int PRIMARY KEY, amount int);
SELECT define_flow('books', $$CREATE MAPPING typed FROM raw SELECT id, amount::int;
                              LOAD typed INTO ledger UPSERT ON (id)$$);
SELECT sum(exceptions) FROM run_flow('books');
GRANT SELECT ON raw, ledger TO regress_rr_whole, regress_rr_columns;
SELECT grant_review('raw', 'regress_rr_whole'), grant_review('raw', 'regress_rr_columns');
GRANT USAGE ON SCHEMA books TO regress_rr_whole, regress_rr_columns;
SELECT ARRAY[$$run_flow('books')$$, $$trace('books.typed_exceptions', 2)$$,
  $$flow_exceptions('raw', 'books.typed_exceptions')$$,
  $$correct_exception('raw', 'books.typed_exceptions', 2, 'amount', '6', 'five')$$,
  $$correct('books.typed', 1, 'amount', '0')$$, $$run_flow('books', parameters => '{"a": "b"}')$$,
  $$run_flow('books', sample => 1)$$, $$drop_flow('books')$$, $$define_flow('books', 'CREATE QUERY q AS SELECT 1')$$,
  $$backflow('books', 'raw', false)$$] AS flow_calls \gset
GRANT SELECT ON books.typed, books.typed_exceptions TO regress_rr_whole;
SELECT grant_review('ledger', 'regress_rr_columns');
SET ROLE regress_rr_whole;
SELECT allowed(VARIADIC :'flow_calls'::text[]) AS without_the_target;
SET ROLE regress_rr_columns;
SELECT allowed(VARIADIC :'flow_calls'::text[]) AS without_the_steps;
SET ROLE regress_rr_owner;
SELECT grant_review('ledger', 'regress_rr_whole');
GRANT SELECT ON books.typed, books.typed_exceptions TO regress_rr_columns;
SET ROLE regress_rr_whole;
SELECT allowed(VARIADIC :'flow_calls'::text[]);
SELECT correct_exception('raw', 'books.typed', 1, 'amount', '0', '5');
SELECT changed FROM correct_exception('raw', 'books.typed_exceptions', 2, 'amount', '6', 'five');
SET ROLE regress_rr_columns;
SELECT changed FROM correct_exception('raw', 'books.typed_exceptions', 2, 'amount', '7', 'five');
SELECT sum(exceptions) FROM run_flow('books');
TABLE ledger ORDER BY 1;
SET ROLE regress_rr_owner;
SELECT corrected_by FROM books.rinse_corrections;

-- The grant follows renames, and ends with revoke_review or DROP OWNED.
ALTER TABLE parcel RENAME TO packet;
RESET ROLE;
ALTER ROLE regress_rr_whole RENAME TO regress_rr_renamed;
GRANT regress_rr_renamed TO regress_rr_reader;
SET ROLE regress_rr_reader;
SELECT allowed($$repair_groups('packet')$$);
SET ROLE regress_rr_owner;
SELECT revoke_review('packet', 'regress_rr_renamed');
CREATE VIEW packets AS TABLE packet;
SELECT grant_review('packets', 'regress_rr_renamed');
SET ROLE regress_rr_reader;
SELECT allowed($$repair_groups('packet')$$);
RESET ROLE;
DROP OWNED BY regress_rr_rows;
DROP ROLE regress_rr_rows;

DROP OWNED BY regress_rr_owner, regress_rr_renamed, regress_rr_columns, regress_rr_reader CASCADE;
DROP ROLE regress_rr_owner, regress_rr_renamed, regress_rr_columns, regress_rr_reader;
