-- A source that is planned a part at a time. A long column makes it large with few rows.
CREATE SCHEMA clean_large;
SET search_path TO clean_large, rinse;
SET client_min_messages = warning;
SELECT setseed(0.4);
CREATE FUNCTION word(n float) RETURNS text
  RETURN initcap(translate(substr(md5(n::int::text), 1, 7), '0123456789', 'ghiklmnopr'));
CREATE TABLE person (id serial PRIMARY KEY, given_name text, surname text, phone text, born text,
                     points text, weight text, notes text);
INSERT INTO person (given_name, surname, phone, born, points, weight)
SELECT word(random() * 900), word(1000 + random() * 9000), to_char(2e9 + random() * 7e9, 'FM000-000-0000'),
       date '1950-01-01' + (random() * 15000)::int, (random() * 500)::int, (40 + random() * 60)::int
FROM generate_series(1, 9000);
INSERT INTO person (given_name, surname, phone, born, points, weight)
SELECT given_name, surname || ' ', phone, born, points, weight FROM person WHERE id % 9 = 0;
UPDATE person SET notes = repeat('nothing new ', 160) || 'today';
-- Each of these is in one row, which a sample would mostly miss.
UPDATE person SET points = '5000000000' WHERE id = 4001;
UPDATE person SET weight = '71.5' WHERE id = 4002;
UPDATE person SET born = '1970-02-31' WHERE id = 4003;
INSERT INTO person VALUES (10001, 'given_name', 'surname', 'phone', 'born', 'points', 'weight', 'notes'),
                          (10002, 'Total', NULL, NULL, NULL, '123', NULL, NULL);

SET rinse.memory_limit = '32MB';
SELECT step, rows_in, rows_out, exceptions FROM clean('person') WHERE step <> 'repairs';
RESET rinse.memory_limit;
SELECT program = suggest_flow('person') AS is_the_same_with_more_memory FROM flows WHERE name = 'person_clean_flow';
SELECT pg_typeof(points), pg_typeof(weight), pg_typeof(born) FROM person_clean LIMIT 1;
SELECT key, reason FROM person_clean_flow.tidied_exceptions UNION ALL
SELECT key, reason FROM person_clean_flow.typed_exceptions ORDER BY 1;
SELECT kind, count(*) FROM clean_changes('person') GROUP BY 1 ORDER BY 1;
SELECT sum(pg_total_relation_size(oid)) < 3 * pg_total_relation_size('person') AS is_small
FROM pg_class WHERE relkind = 'r' AND (relnamespace = 'person_clean_flow'::regnamespace OR oid = 'person_clean'::regclass);

-- A role that may read the tables is told whose flow it is.
CREATE ROLE regress_clean_large;
GRANT USAGE ON SCHEMA clean_large TO regress_clean_large;
GRANT SELECT ON person, person_clean TO regress_clean_large;
SET ROLE regress_clean_large;
\set VERBOSITY terse
SELECT count(*) FROM clean_changes('person');
SELECT count(*) FROM trace('person_clean', '1');
RESET ROLE;

SELECT drop_flow('person_clean_flow');
DROP SCHEMA clean_large CASCADE;
DROP ROLE regress_clean_large;
