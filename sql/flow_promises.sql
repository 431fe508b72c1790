-- What a flow keeps from one night to the next, and when it may skip a step.
\pset footer off
\set SHOW_CONTEXT never
CREATE ROLE regress_flow_promises_owner;
CREATE ROLE regress_flow_promises_reader;
SELECT format('GRANT CREATE ON DATABASE %I TO regress_flow_promises_owner', current_database()) AS grant \gset
:grant;
CREATE SCHEMA flow_promises AUTHORIZATION regress_flow_promises_owner;
SET search_path TO flow_promises, rinse;
SET ROLE regress_flow_promises_owner;
CREATE FUNCTION run(flow text) RETURNS text LANGUAGE sql AS
  $$ SELECT string_agg(step, ' ') FROM run_flow(flow) WHERE status = 'done' $$;
CREATE FUNCTION rows_of(t regclass, OUT rows text) LANGUAGE plpgsql AS
  $$ BEGIN EXECUTE format('SELECT string_agg(t::text, '' '' ORDER BY t::text) FROM %s t', t) INTO rows; END $$;

-- Children follow a fusion, also through later steps. Otherwise they fail the run.
CREATE TABLE contact (id int PRIMARY KEY, email text);
INSERT INTO contact VALUES (1, 'a'), (2, 'b'), (3, 'c'), (4, 'c');
SELECT define_flow('p_kin', $$
  CREATE CLUSTERING groups FROM contact BY same(email);
  CREATE MERGING persons FROM groups SELECT max(email) AS email;
  CREATE MAPPING loud FROM persons SELECT upper(email) AS email;
  PUBLISH loud AS person;
$$), run('p_kin');
CREATE TABLE note (a bigint REFERENCES p_kin.persons ON DELETE CASCADE, b bigint REFERENCES person ON DELETE SET NULL);
INSERT INTO note VALUES (2, 2), (3, 3);
UPDATE contact SET email = 'a' WHERE id = 2;
DELETE FROM contact WHERE id = 3;
SELECT run('p_kin'), rows_of('note');
DELETE FROM contact WHERE id = 4;
SELECT run('p_kin');
SELECT rows_of('note');

-- LOAD IN FULL empties the table, and no other.
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (id int REFERENCES parent ON DELETE CASCADE);
SELECT define_flow('p_full', 'CREATE MAPPING m FROM contact; LOAD m INTO parent IN FULL'), run('p_full');
INSERT INTO child VALUES (1);
\set VERBOSITY terse
SELECT run('p_full');
DELETE FROM child;
CREATE FUNCTION hold_back() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER hold_back BEFORE DELETE ON parent FOR EACH ROW EXECUTE FUNCTION hold_back();
SELECT run('p_full');

-- An empty step empties no table, and a LOAD has the options of load.
SET client_min_messages = warning;
CREATE TABLE feed (code text PRIMARY KEY, price text, day int);
CREATE TABLE whole (id serial PRIMARY KEY, code text, price numeric);
CREATE TABLE mirror (id serial PRIMARY KEY, code text UNIQUE, price numeric, day int);
INSERT INTO feed VALUES ('a', '1', 2), ('b', '2', 2), ('c', '3', 2);
SELECT define_flow('p_load', 'CREATE MAPPING m FROM feed; LOAD m INTO whole IN FULL WITH (upsert_on => NULL)');
SELECT define_flow('p_load', 'CREATE MAPPING m FROM feed; LOAD m INTO whole IN FULL WITH (newer_by => 1)');
SELECT define_flow('p_load', $$CREATE MAPPING m FROM feed; LOAD m INTO whole IN FULL; LOAD m INTO mirror
  UPSERT ON (code) WITH (missing => 'delete', newer_by => 'day', max_deleted_share => 0.5)$$), run('p_load');
DELETE FROM feed WHERE code = 'a';
UPDATE feed SET price = '9', day = CASE code WHEN 'b' THEN 1 ELSE 3 END;
SELECT run('p_load'), rows_of('mirror');
SELECT depth, step, key FROM trace('mirror', '2');
SELECT depth, step, record->>'code' AS code FROM trace('whole', (SELECT max(id)::text FROM whole));
DELETE FROM feed;
SELECT run('p_load');
SELECT define_flow('p_load', 'CREATE MAPPING m FROM feed; LOAD m INTO whole IN FULL EVEN IF EMPTY'),
       run('p_load'), rows_of('whole');

-- A load in full is not half undone, and a row that a step sets aside is not missing.
INSERT INTO feed VALUES ('b', '2', 4), ('c', '3', 4);
SELECT run('p_load');
\set VERBOSITY sqlstate
SELECT rows_deleted FROM undo((SELECT max(run_id) FROM deliveries('whole')));
\set VERBOSITY terse
UPDATE feed SET price = 'dear' WHERE code = 'b';
RESET client_min_messages;
SELECT define_flow('p_load', $$CREATE MAPPING m FROM feed SELECT code, price::numeric; CREATE MAPPING n FROM m;
  LOAD n INTO mirror UPSERT ON (code) WITH (missing => 'delete', max_deleted_share => 1)$$),
       run('p_load'), rows_of('mirror');

-- Neither a run nor a correction passes over a row that a trigger holds back.
CREATE TRIGGER hold_back BEFORE UPDATE ON p_full.m FOR EACH ROW EXECUTE FUNCTION hold_back();
SELECT correct('p_full.m', 1, 'email', 'z');
UPDATE contact SET email = 'z';
SELECT define_flow('p_full', 'CREATE MAPPING m FROM contact'), run('p_full');

-- Values in a user's own columns wait for a row that is away, and no new program takes them.
CREATE TABLE raw (id int PRIMARY KEY, n text);
INSERT INTO raw VALUES (1, '5'), (2, '6'), (3, '7');
SELECT define_flow('p_own', 'CREATE MAPPING typed FROM raw SELECT n::int; PUBLISH typed AS copy'), run('p_own');
ALTER TABLE p_own.typed ADD remark text DEFAULT 'new', ADD twice int GENERATED ALWAYS AS (2 * n) STORED;
ALTER TABLE copy ADD seen date;
UPDATE p_own.typed SET remark = CASE row_id WHEN 2 THEN 'checked' END;
UPDATE copy SET seen = '2020-03-04' WHERE row_id = 2;
UPDATE raw SET n = n || 'x' WHERE id > 1;
SELECT run('p_own'), rows_of('p_own.typed');
UPDATE raw SET n = left(n, 1);
INSERT INTO raw VALUES (4, '8');
SELECT run('p_own'), rows_of('p_own.typed'), rows_of('p_own.rinse_own_values');
SELECT row_id FROM copy WHERE seen = '2020-03-04';
SELECT define_flow('p_own', 'CREATE MAPPING typed FROM raw SELECT n::int, n AS remark'), run('p_own');
SELECT define_flow('p_own', 'CREATE MAPPING typed FROM raw SELECT n::int'), run('p_own'), count(*) FROM copy;

-- They stay with their record when the next file puts it on another line, and children do not
-- pass to another record.
CREATE TABLE sheet (line serial PRIMARY KEY, name text, town text);
INSERT INTO sheet (name, town) VALUES ('Ann', 'Ulm'), ('Bo', 'Ulm'), ('Cy', 'Ulm'), ('Di', 'Hof');
SELECT define_flow('p_sheet', 'CREATE MAPPING m FROM sheet; PUBLISH m AS sheet_copy'), run('p_sheet');
ALTER TABLE p_sheet.m ADD remark text DEFAULT 'new';
ALTER TABLE sheet_copy ADD FOREIGN KEY (row_id) REFERENCES p_sheet.m;
UPDATE p_sheet.m SET remark = 'of ' || name;
CREATE TABLE call (of_row bigint REFERENCES p_sheet.m);
INSERT INTO call VALUES (1), (2);
TRUNCATE sheet RESTART IDENTITY;
INSERT INTO sheet (name, town) VALUES ('Ann', 'Aue'), ('Ed', 'Ulm'), ('Di', 'Hof'), ('Bo', 'Ulm');
SELECT run('p_sheet');
DELETE FROM call WHERE of_row = 2;
SELECT run('p_sheet'), rows_of('p_sheet.m');
INSERT INTO sheet (name, town) VALUES ('Cy', 'Ulm');
ALTER TABLE sheet_copy DROP CONSTRAINT sheet_copy_row_id_fkey;
SELECT run('p_sheet'), rows_of('p_sheet.m'), rows_of('p_sheet.rinse_own_values');

-- They also stay when a key of another type gives each record another row_id.
CREATE TABLE gapped (id int PRIMARY KEY, name text);
INSERT INTO gapped VALUES (1, 'Ann'), (3, 'Bo'), (4, 'Cy');
SELECT define_flow('p_retyped', 'CREATE MAPPING m FROM gapped SELECT *'), run('p_retyped');
ALTER TABLE p_retyped.m ADD remark text, ALTER id SET NOT NULL;
UPDATE p_retyped.m SET remark = 'of ' || name;
ALTER TABLE gapped ALTER id TYPE text;
SELECT run('p_retyped'), rows_of('p_retyped.m');
ALTER TABLE gapped ALTER id TYPE int USING id::int;
SELECT run('p_retyped'), rows_of('p_retyped.m');

-- They follow a merged row that gets another first member, also while a step is renamed.
CREATE TABLE guest (id int PRIMARY KEY, email text);
INSERT INTO guest VALUES (2, 'a'), (3, 'a');
SELECT define_flow('p_heir', 'CREATE CLUSTERING g FROM guest BY same(email); CREATE MERGING m FROM g SELECT count(*)'),
       run('p_heir');
ALTER TABLE p_heir.m ADD remark text;
UPDATE p_heir.m SET remark = 'seen';
INSERT INTO guest VALUES (1, 'a');
SELECT define_flow('p_heir', 'CREATE CLUSTERING h FROM guest BY same(email); CREATE MERGING m FROM h SELECT count(*)'),
       run('p_heir'), rows_of('p_heir.m');

-- No value goes into a table that another role has put in the flow's way.
GRANT ALL ON SCHEMA p_heir TO regress_flow_promises_reader;
SET ROLE regress_flow_promises_reader;
CREATE TABLE p_heir.rinse_ids_q (row_id bigint, origin bigint, key text, part text);
GRANT ALL ON p_heir.rinse_ids_q TO PUBLIC;
SET ROLE regress_flow_promises_owner;
SELECT define_flow('p_heir', 'CREATE QUERY q KEY (email) AS SELECT DISTINCT email FROM guest'), run('p_heir');
DROP TABLE p_heir.rinse_ids_q;

-- Under a key of its own, a correction lasts as long as the value that it corrected.
CREATE TABLE item (sku text PRIMARY KEY, name text, qty text);
INSERT INTO item VALUES ('A', 'axe', '1'), ('B', 'bolt', '1O');
SELECT define_flow('p_fix', 'CREATE MAPPING typed FROM item SELECT name, qty::int'), run('p_fix');
SELECT correct('p_fix.typed_exceptions', 2, 'qty', '10'), correct('p_fix.typed', 1, 'qty', '2'),
       correct('p_fix.typed', 1, 'qty', '3');
UPDATE item SET name = upper(name);
SELECT run('p_fix'), rows_of('p_fix.typed');
UPDATE item SET qty = '7';
SELECT run('p_fix'), rows_of('p_fix.typed');
UPDATE item SET qty = '1O' WHERE sku = 'B';
SELECT run('p_fix'), rows_of('p_fix.typed');
SELECT step, key, old_value, value, applies FROM p_fix.rinse_corrections ORDER BY 1;

-- It says so too when its source is no longer read.
ALTER TABLE item RENAME TO article;
SELECT define_flow('p_fix', 'CREATE MAPPING typed FROM article SELECT name, qty::int'), run('p_fix');
ALTER TABLE article RENAME TO item;
SELECT define_flow('p_fix', 'CREATE MAPPING typed FROM item SELECT name, qty::int'), run('p_fix'),
       rows_of('p_fix.typed');

-- Under a line number it follows its record, and passes by another that has the same value.
CREATE TABLE line (row_id bigint GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY, sku text, qty text, note text);
INSERT INTO line (sku, qty) VALUES ('A', '1'), ('B', '1O'), ('C', '3');
SELECT define_flow('p_line', $$
  CREATE MAPPING typed FROM line SELECT sku, qty::int;
  CREATE MAPPING amounts FROM typed FOR n IN unnest(ARRAY[qty]) SELECT n;
$$), run('p_line');
SELECT correct('p_line.typed_exceptions', 2, 'qty', '10'), correct('p_line.amounts', 2, 'n', '30');
UPDATE line SET note = 'edited in place';
SELECT run('p_line'), rows_of('p_line.typed'), rows_of('p_line.amounts');
TRUNCATE line RESTART IDENTITY;
INSERT INTO line (sku, qty, note)
  VALUES ('C', '3', 'edited in place'), ('Y', '1O', NULL), ('Z', '3', NULL), ('B', '1O', 'edited in place');
SELECT run('p_line'), rows_of('p_line.typed'), rows_of('p_line.amounts');
TRUNCATE line RESTART IDENTITY;
INSERT INTO line (sku, qty) VALUES ('W', '3'), ('Y', '1O'), ('Z', '3'), ('V', '1O');
SELECT correct('p_line.typed_exceptions', 2, 'qty', '11');
SELECT correct('p_line.amounts', 1, 'n', '11');
SELECT run('p_line'), rows_of('p_line.typed'), rows_of('p_line.amounts');

-- A corrected cluster holds when an earlier row joins the one that was left.
DELETE FROM contact;
INSERT INTO contact VALUES (2, 'z'), (3, 'z');
SELECT define_flow('p_apart', 'CREATE CLUSTERING g FROM contact BY same(email)'), run('p_apart');
SELECT correct('p_apart.g', 3, 'cluster', '3');
INSERT INTO contact VALUES (1, 'z');
SELECT run('p_apart'), rows_of('p_apart.g');

-- Corrections that know only their key take the row that has it, and then keep to its value.
ALTER TABLE p_fix.rinse_corrections DROP old_value, DROP record, DROP numbering, DROP applies,
  ADD PRIMARY KEY (step, identity, column_name, key);
UPDATE item SET name = lower(name);
SELECT run('p_fix'), rows_of('p_fix.typed');
UPDATE item SET qty = '8';
SELECT run('p_fix'), rows_of('p_fix.typed');

-- A step runs again whenever its result may differ.
CREATE FUNCTION rate() RETURNS int IMMUTABLE RETURN 2;
CREATE FUNCTION gross(n int) RETURNS int IMMUTABLE RETURN n * rate();
CREATE FUNCTION closed(n int) RETURNS int IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN n * rate(); END';
CREATE FUNCTION aged(n int, day date DEFAULT current_date) RETURNS date IMMUTABLE RETURN day - n;
CREATE FUNCTION looked_up(n int) RETURNS bigint IMMUTABLE RETURN (SELECT count(*) FROM item);
CREATE DOMAIN small AS int CHECK (VALUE < 3 * rate());
CREATE DOMAIN smaller AS small;
CREATE DOMAIN past AS date CHECK (VALUE < current_date);
CREATE VIEW some_raw AS SELECT * FROM raw WHERE id < rate();
SELECT define_flow('p_skip', $$
  CREATE MAPPING plain FROM raw SELECT id + 1 AS n;
  CREATE MAPPING nested FROM raw SELECT gross(id);
  CREATE MAPPING bounded FROM raw SELECT id::smaller;
  CREATE MAPPING viewed FROM some_raw KEY (id);
  CREATE MAPPING zoned FROM raw SELECT timestamptz '2020-01-01 12:00 IST' AS at;
  CREATE MAPPING today FROM raw SELECT date 'today' - id AS day;
  CREATE MAPPING opaque FROM raw SELECT closed(id);
  CREATE MAPPING defaulted FROM raw SELECT aged(id);
  CREATE MAPPING reading FROM raw SELECT looked_up(id);
  CREATE MAPPING dated FROM raw SELECT (date '2020-01-01' + id)::past AS day;
  CREATE QUERY placed AS SELECT ctid AS place FROM raw;
$$);
SELECT count(*) FROM run_flow('p_skip');
SELECT run('p_skip') AS always;
CREATE FUNCTION also_run() RETURNS text LANGUAGE sql AS $$ SELECT substring(run('p_skip') FROM '(.*) today') $$;
CREATE OR REPLACE FUNCTION rate() RETURNS int IMMUTABLE RETURN 3;
SELECT also_run();
ALTER DOMAIN smaller ADD CHECK (VALUE < 2) NOT VALID;
SELECT also_run(), rows_of('p_skip.bounded');
SET timezone_abbreviations = 'India';
SELECT also_run();
ALTER TABLE raw ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY first ON raw USING (id = 1);
SELECT also_run();
UPDATE p_skip.plain SET n = 0;
SELECT also_run(), rows_of('p_skip.plain');
RESET timezone_abbreviations;

-- Default privileges reach the results alone. Nothing that is staged or sampled is published, and
-- all that lasts has a replica identity.
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO regress_flow_promises_reader;
ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO PUBLIC;
RESET ROLE;
SET client_min_messages = error;
CREATE PUBLICATION regress_flow_promises;
RESET client_min_messages;
SET ROLE regress_flow_promises_owner;
SELECT define_flow('p_seen', $$
  CREATE MAPPING typed FROM item SELECT qty::int;
  CREATE QUERY staged AS
    SELECT count(*) > 1 AS tables, count(*) FILTER (WHERE relpersistence = 'p') AS logged,
           bool_or(has_schema_privilege('regress_flow_promises_reader', relnamespace, 'USAGE')) AS open
    FROM pg_class WHERE relkind = 'r' AND relnamespace::regnamespace::text ~ '^rinse_';
$$);
CALL run_flow_stepwise('p_seen');
TABLE p_seen.staged;
SELECT count(*) FROM run_flow('p_seen', sample => 1);
SELECT relname, relpersistence, has_table_privilege('regress_flow_promises_reader', oid, 'SELECT') AS shared,
       relreplident = 'f' OR relhasindex AS has_identity
FROM pg_class WHERE relkind = 'r' AND relnamespace = 'p_seen'::regnamespace ORDER BY 1;
SELECT DISTINCT relpersistence FROM pg_class WHERE relnamespace = 'p_seen_sample'::regnamespace;

RESET ROLE;
SET client_min_messages = warning;
DROP PUBLICATION regress_flow_promises;
DROP OWNED BY regress_flow_promises_owner CASCADE;
DROP ROLE regress_flow_promises_owner, regress_flow_promises_reader;
