-- suggest_flow and clean, as a role that is no superuser.
\pset footer off
CREATE ROLE regress_clean_owner;
SELECT format('GRANT CREATE ON DATABASE %I TO regress_clean_owner', current_database()) AS grant \gset
:grant;
SET ROLE regress_clean_owner;
CREATE SCHEMA cleaning;
SET search_path TO cleaning;
CREATE FUNCTION steps(source regclass) RETURNS text LANGUAGE sql AS $$
  SELECT string_agg(step || coalesce(' -' || nullif(exceptions, 0), ''), ', ') FROM rinse.clean(source) $$;
CREATE FUNCTION types(t regclass) RETURNS text LANGUAGE sql AS $$
  SELECT string_agg(attname || ' ' || format_type(atttypid, NULL), ', ' ORDER BY attnum)
  FROM pg_attribute WHERE attrelid = t AND attnum > 0 AND NOT attisdropped $$;

-- Types, and what must stay text.
CREATE TABLE raw (row_id bigint PRIMARY KEY, item text, zip text, day text, vague text, n text,
                  price text, mark text, sums text, kids text, at text, rinse_extra text);
INSERT INTO raw VALUES
  (1, 'MÃ¶bel', '01002', '28/02/2024', '03/04/2024', '12.0', '1.234,50', '1,234', '$5', '1', '2024-01-01 10:00', NULL),
  (2, ' Desk', '35233', '3 Mar 2024', '04/04/2024', '１３', '2,25', '2,500', '€6', '2', '2024-01-01 11:00', NULL),
  (3, 'N/A', '97301', '04/03/2024', '05/06/2024', 'NA', '3', '7', '$7', '5+', '2024-01-02', NULL),
  (4, 'Lamp', '02134', '31/04/2024', '01/02/2024', '4', '4,5', '8', '$8', '5+', NULL, NULL),
  (5, 'Rug', '10001', '2024-03-09', '02/02/2024', '5', '5', '9', '$9', '5+', NULL, NULL),
  (6, 'Sofa', '60614', '11/03/2024', '02/03/2024', '6', '6', '10', '$9', '3', NULL, 'one more'),
  (7, 'Bed', '60615', '12/03/2024', '02/05/2024', '7', '7', '11', '$9', '0', NULL, NULL),
  (8, 'Shelf', '60616', '13/03/2024', '02/06/2024', '8', '8', '12', '$9', '2', NULL, NULL),
  (9, 'TOTAL', NULL, NULL, NULL, '55', NULL, NULL, NULL, NULL, NULL, NULL);
\pset format unaligned
SELECT substring(rinse.suggest_flow('raw') FROM E'\n(.*)') AS program;
SET client_min_messages = warning;
SELECT steps('raw');
SELECT types('raw_clean');
SET DateStyle = ISO;
TABLE raw_clean ORDER BY row_id;
SELECT key, reason FROM raw_clean_flow.tidied_exceptions
UNION ALL SELECT key, reason FROM raw_clean_flow.typed_exceptions ORDER BY 1;
SELECT * FROM rinse.cleaned('raw');
SELECT * FROM rinse.clean_changes('raw');
SELECT key, column_name, value, kind, left(reason, 50) AS reason FROM rinse.clean_review('raw');

-- A second call writes nothing.
CREATE TABLE versions AS SELECT row_id, xmin::text AS version FROM raw_clean;
SELECT DISTINCT status FROM rinse.clean('raw') ORDER BY 1;
SELECT row_id, xmin::text FROM raw_clean EXCEPT TABLE versions;

-- The owner settles the doubts.
SELECT count(*) FROM rinse.clean('raw', date_order => 'mdy', decimal_mark => '.');
SELECT vague, mark, day FROM raw_clean WHERE row_id = 3 OR row_id = 1 ORDER BY row_id;
SELECT FROM rinse.clean('raw', decimal_mark => 'dot');

-- A later fraction is set aside, not rounded.
UPDATE raw SET n = '7.5' WHERE row_id = 7;
SELECT count(*) FROM rinse.run_flow('raw_clean_flow');
SELECT reason FROM raw_clean_flow.typed_exceptions WHERE key::text = '7';

-- An edited flow and another's table are safe.
RESET client_min_messages;
SELECT FROM rinse.flows, rinse.define_flow(name, regexp_replace(program, '\(\d, .item., .spacing.[^\n]*', '') || '-- mine')
WHERE name = 'raw_clean_flow';
SELECT steps('raw');
SELECT '"' || item || '"' AS untidy FROM raw_clean WHERE row_id = 2;
SET client_min_messages = warning;
SELECT program LIKE '%mine' AS kept FROM rinse.flows WHERE name = 'raw_clean_flow';
SELECT count(*) FROM rinse.clean('raw', replace => true);
SELECT program LIKE '%mine' AS kept FROM rinse.flows WHERE name = 'raw_clean_flow';
SELECT FROM rinse.clean('raw', 'versions');
SELECT FROM rinse.clean('raw', 'raw');
SELECT FROM rinse.clean('versions', 'raw_clean');
DROP TABLE raw_clean;
SELECT steps('raw');

-- What is guessed is said.
CREATE TABLE guess AS
  SELECT '03/04/' || 70 + i AS born, (45000 + i * 7)::text AS due_date,
         CASE i WHEN 1 THEN '04/13/2020' WHEN 2 THEN '03/04/2020' ELSE 10 + i || '/05/2020' END AS seen,
         CASE WHEN i % 2 = 0 THEN i || '%' ELSE i + 500 || '' END AS rate,
         i || ' Oak St' || CASE WHEN i % 2 = 0 THEN ', Salem,' ELSE ' Salem' END || ' OR 97301' AS home,
         CASE i WHEN 1 THEN E'two\n  lines' ELSE 'one line ' END AS note
  FROM generate_series(1, 20) AS i;
SELECT left(line, 70) FROM string_to_table(rinse.suggest_flow('guess', date_order => 'dmy'), E'\n') AS line
WHERE line ~ 'TO DECIDE';
SELECT count(*) FROM rinse.clean('guess', date_order => 'dmy');
SELECT born, seen, rate, note, home_street, home_city FROM guess_clean ORDER BY born LIMIT 2;

-- Codes and durations that read as numbers and times, and stand-ins that may be answers.
CREATE TABLE alike (lot text, dose text, version text, size text, lap text, start text, opens text,
                    allergy text, pet text, n text);
INSERT INTO alike VALUES
  ('98E4', '1E3', '1.1', '1.1', '5:18', '5:18', '09:30', 'Unknown', 'Unknown', 'Unknown'),
  ('77E4', '2.5E-3', '1.10', '1.10', '8:12', '8:12', '10:00', 'N/A', 'cat', '1'),
  ('12', '4', '1.9', '1.9', '4:57', '4:57', '14:15', 'dust', 'dog', '2'),
  ('13', '5', '2.1', '2.1', '4:58', '4:58', '14:30', 'Unknown ', 'eel', '3');
SELECT left(line, 90) FROM string_to_table(rinse.suggest_flow('alike'), E'\n') AS line
WHERE line ~ 'TO DECIDE|stays text';
SELECT steps('alike');
SELECT types('alike_clean');
SELECT allergy, pet, n FROM alike_clean ORDER BY lot;

-- Versions are no dates, a stopwatch is no clock, and a sign or the root path is no stand-in.
CREATE TABLE trial (id int PRIMARY KEY, version text, finish text, path text, growth text);
INSERT INTO trial VALUES
  (1, '13.1.18', '19:18', '/', '+'), (2, '14.2.10', '01:02:11', '/cart', '-'),
  (3, '15.4.12', '01:15:40', '/login', 'N/A'), (4, '15.4.13', '01:31:07', '-', '+');
SELECT steps('trial');
SELECT version, finish, path, growth FROM trial_clean ORDER BY id;

-- Stored replacements and marks, on a table that has no key.
CREATE TABLE stock (bin text, count text);
INSERT INTO stock VALUES ('A-1', '1'), ('A-2', 'a dozen'), ('lost', '3'), ('A-1', '1');
SELECT FROM rinse.set_replacement('stock', 'count', 'a dozen', '12');
SELECT FROM rinse.mark_format('stock', 'bin', 'aaaa', 'violates');
SELECT steps('stock');
SELECT bin, count FROM stock_clean ORDER BY 1, 2;
SELECT key, column_name, old_value, new_value, kind FROM rinse.clean_changes('stock');

-- A guess waits for the owner's word, and form_only leaves a misspelling too. The key is text.
CREATE TABLE plot (code text PRIMARY KEY, town text NOT NULL, county text, depth int);
INSERT INTO plot
  SELECT 'p' || n, (ARRAY['Marlborough', 'Tewkesbury', 'Cirencester'])[1 + n % 3],
         (ARRAY['Wiltshire', 'Severnside', 'Cotswolds'])[1 + n % 3], n * 7 % 90
  FROM generate_series(100, 399) AS n;
UPDATE plot SET town = 'Marlborouhg' WHERE code = 'p102';
UPDATE plot SET county = 'Cotswolds' WHERE code = 'p105';
UPDATE plot SET town = 'N/A' WHERE code = 'p107';
UPDATE plot SET county = 'SEVERNSIDE', depth = -999 WHERE code = 'p109';
SELECT FROM rinse.set_column('plot', 'depth', missing => '{-999}');
CREATE VIEW outcome AS
  SELECT key, column_name, old_value, new_value, basis FROM rinse.clean_changes('plot')
  UNION ALL SELECT key, column_name, value, suggestion, 'for review' FROM rinse.clean_review('plot');
SELECT FROM rinse.clean_changes('plot');
SELECT count(*) FROM rinse.clean('plot', form_only => true);
TABLE outcome;
SELECT count(*) FROM rinse.clean('plot');
TABLE outcome;
SELECT cells FROM rinse.accept_repairs('plot', '{county}', keys => '{p105}');
SELECT cells FROM rinse.reject_repairs('plot', keys => '{p102}');
SELECT count(*) FROM rinse.clean('plot');
TABLE outcome;

-- A later run makes the repairs that the program lists, in new rows too, and no others.
INSERT INTO plot VALUES ('q1', 'Tewkesbury', 'SEVERNSIDE', -999), ('q2', 'Cirencestre', 'Cotswolds', 5);
SELECT FROM rinse.clean_changes('plot');
SELECT count(*) FROM rinse.run_flow('plot_clean_flow');
SELECT code, town, county, depth FROM plot_clean WHERE code ^@ 'q' ORDER BY code;
SELECT step, rows_out FROM rinse.run_flow('plot_clean_flow', sample => 2);

-- Repairs of one's own, and wrong ones.
CREATE TABLE mine (stage int, column_name text, method text, value text, new_value text,
                   arguments text[], basis text, kind text, reason text);
INSERT INTO mine VALUES (1, 'county', 'value', 'Cotswolds', 'Avon', '{town,Marlborough}', 'guess', 'rule', 'I know');
SELECT rinse.define_flow('cleaning_mine', $$
  CREATE MAPPING m FROM plot WITH REPAIRS mine SELECT *, nullif(depth, 5) AS depth;
  PUBLISH m AS plot_mine $$);
SELECT count(*) FROM rinse.run_flow('cleaning_mine');
SELECT * FROM rinse.clean_changes('plot', 'plot_mine') WHERE key IN ('p105', 'q2');
UPDATE mine SET arguments = '{town}';
SELECT FROM rinse.run_flow('cleaning_mine');
UPDATE mine SET arguments = '{parish,Avebury}';
SELECT FROM rinse.run_flow('cleaning_mine');
SELECT rinse.define_flow('cleaning_mine', 'CREATE MAPPING m FROM plot WITH REPAIRS stock');
SELECT rinse.define_flow('cleaning_mine', 'CREATE CLUSTERING c FROM plot WITH REPAIRS mine BY same(town)');

-- Lines that are no records, and rules that compare rows, which see the repaired values.
CREATE TABLE depot (name text PRIMARY KEY);
INSERT INTO depot VALUES ('east'), ('west');
CREATE TABLE crate (row_id bigint PRIMARY KEY, kilos text, tag text, depot text, keeper text);
INSERT INTO crate SELECT n, n * 13 % 70, 'c' || n, (ARRAY['east', 'west'])[1 + n % 2], (ARRAY['Ida', 'Lev'])[1 + n % 2]
  FROM generate_series(1, 60) AS n;
INSERT INTO crate VALUES (61, '~~~ page 2 ~~~', NULL, NULL, NULL), (62, NULL, NULL, NULL, NULL),
  (63, '8', 'c7 ', 'east', 'Ida'), (64, '9', 'c64', 'north', 'Ida'), (65, '4', NULL, NULL, 'Lev'),
  (66, '5', NULL, 'west', NULL), (67, '5', 'c67', 'north', 'Una');
SELECT FROM rinse.add_rule('crate', 'once', 'UNIQUE (tag)');
SELECT FROM rinse.add_rule('crate', 'known', '(depot) REFERENCES depot (name)');
SELECT steps('crate');
SELECT key, reason FROM crate_clean_flow.tidied_exceptions
UNION ALL SELECT key, reason FROM crate_clean_flow.compared_exceptions ORDER BY 1;
SELECT FROM rinse.drop_rule('crate', 'known'), rinse.add_rule('crate', 'kept', '(depot) DETERMINES (keeper)');
SELECT steps('crate');
SELECT key, reason FROM crate_clean_flow.compared_exceptions ORDER BY 1;

-- Odd tables.
CREATE TABLE empty (a text, b int);
CREATE TABLE bare ();
CREATE TABLE one AS SELECT unnest('{1,2,2,NULL}'::text[]) AS let;
CREATE TABLE typed AS SELECT 1.50 AS n, date '2024-01-01' AS d, '{"a": 1}'::json AS j, '{1}'::int[] AS a, point '(1,2)' AS p;
CREATE TABLE "rinse ""odd""; --" (row_id text PRIMARY KEY, U&"it's\000A--" text, rinse_key text, "select" text);
INSERT INTO "rinse ""odd""; --" VALUES ('a', '007', E' x\\', '1'), ('b', '008', 'y', '2');
CREATE VIEW seen AS SELECT xmin::text, let FROM one;
CREATE TEMPORARY TABLE passing AS TABLE one;
SELECT steps(t), (SELECT types(target) FROM rinse.cleaned(t))
FROM unnest(ARRAY['empty', 'bare', 'one', 'typed', '"rinse ""odd""; --"', 'seen', 'passing']::regclass[]) AS t;
SELECT n, d, j, a, p FROM typed_clean;

-- Several sources.
CREATE TABLE crm (id int PRIMARY KEY, surname text, sex text, born text);
CREATE TABLE shop (id bigint PRIMARY KEY, last_name text, gender text, dob date, tier text);
INSERT INTO crm VALUES (1, 'Berg', 'F', '28 Feb 1975'), (2, 'Diaz', 'M', '1 May 1980');
INSERT INTO shop VALUES (1, 'Fox', 'male', '1990-01-01', 'gold'), (2, 'Chen', 'female', '1966-06-06', 'tin');
SELECT rinse.define_flow('cleaning_both', rinse.suggest_flow('crm', '{shop}', 'everyone'));
SELECT count(*) FROM rinse.run_flow('cleaning_both');
SELECT id, surname, sex, born, tier, source FROM everyone ORDER BY source, id;

DROP VIEW outcome;
SELECT FROM rinse.flows, rinse.drop_flow(name);
DROP TABLE passing;
RESET ROLE;
DROP OWNED BY regress_clean_owner;
DROP ROLE regress_clean_owner;
