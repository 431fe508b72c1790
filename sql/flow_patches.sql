-- A run on the changed rows gives what a whole run does, also where steps are kept as views.
CREATE SCHEMA flow_patches;
SET search_path TO flow_patches, rinse;
SET client_min_messages = warning;
SELECT setseed(0.17);

CREATE SEQUENCE serial;
CREATE TABLE raw (code text PRIMARY KEY, name text, age text, tags text);
CREATE TABLE bonus AS SELECT 1 AS points;
CREATE FUNCTION some_name() RETURNS text RETURN ' name ' || (random() * 900)::int;
CREATE FUNCTION some_age() RETURNS text
  RETURN CASE WHEN random() < 0.02 THEN 'old' ELSE (random() * 102)::int::text END;
CREATE PROCEDURE add_rows(n int) LANGUAGE sql AS $$
  INSERT INTO raw SELECT 'k' || nextval('serial'), some_name(), some_age(), left('a,b,7', (random() * 5)::int)
  FROM generate_series(1, n) $$;
CALL add_rows(1200);

-- The flow "part" keeps views and reuses what it can. The flow "whole" does neither.
SELECT define_flow('p_' || flow, format($$
  CREATE MAPPING tidied FROM raw WHERE name <> ' name 7' SELECT *, tidy(name) AS name;
  CREATE MAPPING typed FROM tidied LET years = age::int CHECK years <= 100 SELECT *, years AS age;
  CREATE CLUSTERING groups FROM typed BY same(name);
  CREATE MERGING merged FROM groups CHECK count(*) < 5
    SELECT sole(name) AS name, max(age) AS age, preferred(code, row_id) AS code;
  CREATE MAPPING tagged FROM raw FOR tag IN string_to_table(tags, ',') SELECT tag
    UNION FROM merged SELECT age::text AS tag;
  CREATE MAPPING scored FROM typed SELECT age + (SELECT points FROM bonus) AS score;
  CREATE MAPPING dated FROM typed SELECT age, now() IS NOT NULL AS is_dated;
  %s PUBLISH merged AS %I;$$, views, flow))
FROM (VALUES ('part', 'KEEP typed, groups, merged AS VIEWS;'), ('whole', '')) AS f (flow, views);

CREATE FUNCTION differ(a text, b text) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  result boolean;
BEGIN
  EXECUTE format('SELECT EXISTS ((TABLE %s EXCEPT ALL TABLE %s) UNION ALL (TABLE %2$s EXCEPT ALL TABLE %1$s))',
                 a, b) INTO result;
  RETURN result;
END $$;

-- Runs both. Gives the steps that were computed from a part of their rows, and all that differs.
CREATE FUNCTION night(OUT in_part text, OUT differences text) LANGUAGE plpgsql AS $$
DECLARE
  run bigint := (SELECT max(run_id) FROM run_flow('p_part'));
BEGIN
  PERFORM run_flow('p_whole', rerun => true);
  SELECT string_agg(split_part(step, ' ', 1), ' ' ORDER BY started_at) INTO in_part
  FROM flow_runs WHERE run_id = run AND status = 'done' AND rows_computed < rows_in;
  SELECT string_agg(a.step, ' ') INTO differences
  FROM flow_steps AS a JOIN flow_steps AS b USING (place)
  WHERE (a.flow, b.flow) = ('p_part', 'p_whole')
    AND ((a.rows_in, a.rows_out, a.exceptions) <> (b.rows_in, b.rows_out, b.exceptions)
         OR differ(a.step_table::text, b.step_table::text)
         OR (a.exceptions_table IS NOT NULL AND differ(a.exceptions_table::text, b.exceptions_table::text)));
END $$;

CREATE PROCEDURE change() LANGUAGE sql AS $$
  DELETE FROM raw WHERE random() < 0.01;
  UPDATE raw SET name = some_name() WHERE random() < 0.01;
  UPDATE raw SET age = some_age(), tags = 'c' WHERE random() < 0.01 OR (age = 'old' AND random() < 0.2);
  CALL add_rows(15);
  -- A key that was there before.
  INSERT INTO raw VALUES ('k' || (random() * 1200)::int, some_name(), '1') ON CONFLICT DO NOTHING $$;
CREATE FUNCTION nights(n int) RETURNS TABLE (in_part text, differences text) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1 .. n LOOP
    CALL change();
    RETURN QUERY SELECT * FROM night();
  END LOOP;
END $$;
CREATE VIEW kinds AS
  SELECT string_agg(relname, ' ' ORDER BY relname) FILTER (WHERE relkind = 'v') AS views,
         string_agg(relname, ' ' ORDER BY relname) FILTER (WHERE relname ~ '_(rows|labels|seen)_') AS side_tables
  FROM pg_class WHERE relnamespace = to_regnamespace('p_part') AND relkind IN ('r', 'v') AND relname <> 'rinse_flow';

SELECT * FROM night();
TABLE kinds;
SELECT * FROM nights(4);
-- Nothing has changed.
SELECT string_agg(step, ' ') AS run FROM run_flow('p_part') WHERE status = 'done';

-- Lineage, and a condition that would fail on the exceptions.
SELECT count(*) >= 50 AS traced, count(*) FILTER (WHERE is_different) AS differences
FROM (SELECT row_id::text FROM part ORDER BY part.row_id DESC LIMIT 10) AS r,
  LATERAL (SELECT a.record IS DISTINCT FROM b.record AS is_different
           FROM trace('part', r.row_id) AS a FULL JOIN trace('whole', r.row_id) AS b USING (depth, key)) AS pair;
SELECT count(*) FROM p_part.typed WHERE age > 100;

-- What has been tampered with is computed whole, and so is a step whose other input has changed.
UPDATE p_part.tidied SET age = 'none' WHERE row_id % 100 = 0;
DELETE FROM part WHERE row_id % 100 = 1;
SELECT * FROM nights(1);
UPDATE bonus SET points = 2;
TRUNCATE p_part.rinse_seen_tagged;
SELECT * FROM nights(1);
-- So is a source of which much has changed.
UPDATE raw SET tags = tags || ',d' WHERE random() < 0.5;
SELECT * FROM night();

-- A corrected view gets a table behind it. Corrections stop and start with their values.
CREATE VIEW mine AS SELECT name, age FROM p_part.merged;
CREATE TABLE chosen AS SELECT row_id, code FROM whole ORDER BY row_id LIMIT 30;
SELECT count(correct(copy, row_id::text, 'age', '999')) FROM chosen, unnest('{part,whole}'::regclass[]) AS copy;
SELECT count(*) FROM mine WHERE age = 999;
TABLE kinds;
SELECT * FROM night();
CREATE TABLE former AS SELECT code, age FROM raw JOIN chosen USING (code) WHERE row_id % 2 = 0;
UPDATE raw SET age = '100' WHERE code IN (SELECT code FROM former);
SELECT * FROM night();
CREATE VIEW applying AS
  SELECT count(*) FILTER (WHERE a.applies) AS applying, count(*) FILTER (WHERE a.applies <> b.applies) AS differences
  FROM p_part.rinse_corrections AS a JOIN p_whole.rinse_corrections AS b USING (key);
SELECT applying < 25 AS some_stopped, differences FROM applying;
UPDATE raw SET age = former.age FROM former WHERE former.code = raw.code;
SELECT * FROM night();
TABLE applying;
SELECT * FROM nights(2);
DELETE FROM p_part.rinse_corrections;
DELETE FROM p_whole.rinse_corrections;
SELECT * FROM nights(1);
TABLE kinds;

-- A column changes its type under the views, and then the steps go.
DROP VIEW mine, applying;
ALTER TABLE raw ALTER tags TYPE varchar(40);
SELECT * FROM nights(2);
SELECT define_flow('p_part', 'CREATE MAPPING tidied FROM raw');
SELECT step, status FROM run_flow('p_part');
TABLE kinds;

SELECT define_flow('p_wrong', 'CREATE QUERY one AS SELECT 1; KEEP one AS VIEWS');
SELECT define_flow('p_part', 'CREATE MAPPING tidied FROM raw; CREATE MAPPING a FROM tidied; KEEP a AS VIEWS');
SELECT step, status FROM run_flow('p_part');
SELECT drop_flow('p_part'), drop_flow('p_whole');

-- Duplicates, by a model that has its frequencies. Its blocks are small, so that some are crowded.
CREATE FUNCTION word(n float) RETURNS text
  RETURN initcap(translate(substr(md5(n::int::text), 1, 7), '0123456789', 'ghiklmnopr'));
CREATE FUNCTION slip(value text) RETURNS text
  RETURN CASE WHEN random() < 0.2 THEN overlay(value PLACING 'x' FROM 2 + (random() * 4)::int)
              WHEN random() > 0.1 THEN value END;
CREATE TABLE person (id serial PRIMARY KEY, given_name text, surname text, street text, born text);
CREATE PROCEDURE add_people(n int, copies int) LANGUAGE sql AS $$
  INSERT INTO person (given_name, surname, street, born)
  SELECT word(random() ^ 2 * 300), word(1000 + random() ^ 3 * 2000), (random() * 99)::int || ' ' || word(random() * 500) || ' Road',
         date '1950-01-01' + (random() * 15000)::int
  FROM generate_series(1, n);
  INSERT INTO person (given_name, surname, street, born)
  SELECT slip(given_name), slip(surname), slip(street), born FROM person ORDER BY random() LIMIT copies $$;
CALL add_people(1500, 300);
CALL add_people(0, 200);
CREATE TABLE model AS SELECT jsonb_set(train('person'), '{blocking,largest_block}', '7') AS model;
SELECT define_flow('p_' || flow, format($$
  CREATE MAPPING tidied FROM person;
  CREATE CLUSTERING groups FROM tidied BY duplicates(given_name, surname, street, born, model => %L);
  CREATE MERGING merged FROM groups SELECT best(surname) AS surname, count(*) AS members;
  %s PUBLISH merged AS %I;$$, model, views, flow))
FROM model, (VALUES ('part', 'KEEP groups, merged AS VIEWS;'), ('whole', '')) AS f (flow, views);
CREATE OR REPLACE PROCEDURE change() LANGUAGE sql AS $$
  DELETE FROM person WHERE random() < 0.002;
  UPDATE person SET surname = slip(surname), street = slip(street) WHERE random() < 0.002;
  CALL add_people(1, 4) $$;
SELECT * FROM night();
SELECT count(*) BETWEEN 1500 AND 1750 AS most_are_merged FROM part;
-- A night whose changes reach too many rows runs whole.
SELECT bool_or(in_part = 'tidied groups merged publish') AS some_in_part, max(differences) AS differences FROM nights(5);
SELECT count(decide('person', a::text, b::text, same)) FROM (
  SELECT min(row_id), max(row_id), false FROM p_whole.groups GROUP BY cluster HAVING count(*) = 3 ORDER BY 1 LIMIT 2
) AS verdict (a, b, same);
SELECT count(decide('person', min::text, max::text, true)) FROM (SELECT min(row_id), max(row_id) FROM whole) AS ends;
CREATE OR REPLACE PROCEDURE change() LANGUAGE sql AS $$
  DELETE FROM person WHERE id = (SELECT id FROM person ORDER BY random() LIMIT 1);
  CALL add_people(0, 3) $$;
SELECT bool_or(in_part = 'tidied groups merged publish') AS some_in_part, max(differences) AS differences FROM nights(4);
-- With little memory, the whole run goes to disk.
SET rinse.memory_limit = '4MB';
SELECT differences FROM nights(1);
RESET rinse.memory_limit;
SELECT drop_flow('p_part'), drop_flow('p_whole');
DROP SCHEMA flow_patches CASCADE;
