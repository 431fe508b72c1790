-- Examining and searching a table that is too large to be taken whole.
SET search_path = public, rinse;
SET client_min_messages = warning;
CREATE TABLE sale (id int PRIMARY KEY, customer_id text, region text, city text, weight text,
                   remark text);
INSERT INTO sale
  SELECT n, 'C' || 100000 + n / 3, 'Region ' || abs(hashint4(n / 3)) % 12,
         (ARRAY['Boston', 'Chicago', 'Denver'])[1 + abs(hashint4(-n)) % 3], 10 + n * 7 % 83,
         repeat('x', 600)
  FROM generate_series(1, 24000) n;
UPDATE sale SET city = 'Chicgao' WHERE id = 7001;
UPDATE sale SET weight = 'heavy' WHERE id = 18001;
UPDATE sale SET region = CASE region WHEN 'Region 1' THEN 'Region 2' ELSE 'Region 1' END
WHERE id = 21001;
SELECT FROM add_rule('sale', 'not_777', 'id <> 777 OR city = ''Austin''');
CREATE VIEW backwards AS SELECT * FROM sale ORDER BY id DESC;
CREATE VIEW customer AS SELECT DISTINCT customer_id FROM sale WHERE id > 2;

CREATE VIEW answers (verb, answer) AS
  SELECT 'keys', k::text FROM discover_keys('sale') k
  UNION ALL SELECT 'dependencies', d::text FROM discover_dependencies('sale') d
  UNION ALL SELECT 'nearly', d::text
            FROM discover_dependencies('sale', '{id,customer_id,region}', 0.0001) d
  UNION ALL SELECT 'references', f::text FROM discover_foreign_keys('{sale,customer}') f
  UNION ALL SELECT 'variants', v::text FROM similar_values('sale', 'city') v
  UNION ALL SELECT 'key', substring(suggest_table('backwards') FROM 'PRIMARY KEY.*?\)');
CREATE TABLE in_memory AS TABLE answers;
TABLE in_memory;
SET rinse.memory_limit = '4MB';
CREATE TABLE spilt AS TABLE answers;
(TABLE spilt EXCEPT TABLE in_memory) UNION ALL (TABLE in_memory EXCEPT TABLE spilt);

-- The same findings, whatever the limit and the order of the rows.
SET rinse.memory_limit = '16MB';
SELECT column_name, problem, count, example FROM problems('sale');
SELECT left(definition, 50), failed, detail FROM suggest_rules('sale');
CREATE TABLE suspects AS SELECT * FROM suggest_repairs('sale');
SELECT key, value, suggestion, action, reason FROM suspects;
RESET rinse.memory_limit;
SELECT key, kind FROM (TABLE suspects EXCEPT SELECT * FROM suggest_repairs('backwards', 'id')) s;

SET rinse.memory_limit = '16MB';
SELECT cells FROM accept_repairs('sale', '{region}');
SELECT run_id AS repaired FROM repair('sale') \gset
SELECT key, old_value, new_value FROM changes(:repaired) ORDER BY 1;

-- A full disk is an error like any other.
\set SHOW_CONTEXT never
SET temp_file_limit = '1MB';
\set VERBOSITY sqlstate
SELECT replaced FROM repair('sale');
\set VERBOSITY default
RESET temp_file_limit;

-- One part must fit.
CREATE VIEW digests AS SELECT md5(n::text), md5((-n)::text) AS other FROM generate_series(1, 90000) n;
SET rinse.memory_limit = '4MB';
SELECT count(*) FROM problems('digests');
RESET rinse.memory_limit;

-- References to the same table lead into other parts.
CREATE VIEW staff AS
  SELECT n AS staff_id, CASE n WHEN 5000 THEN 99999 ELSE 1 + abs(hashint4(n / 9)) % 12000 END AS manager_id,
         repeat('x', 600) AS remark
  FROM generate_series(1, 12000) n;
SELECT key, value, kind FROM suggest_repairs('staff', 'staff_id', kinds => '{orphan}');

-- Two guesses that each rest on the other's cell are never both accepted.
CREATE TABLE site (id int PRIMARY KEY, zip text, town text);
INSERT INTO site SELECT n, 'Z' || 100 + n % 20, 'Town ' || n % 20 FROM generate_series(1, 400) n;
UPDATE site SET town = 'Town 7' WHERE id = 1;
SELECT column_name, value, suggestion FROM suggest_repairs('site');
SELECT cells FROM accept_repairs('site', keys => '{1}');
SELECT cells FROM accept_repairs('site', '{zip}', keys => '{1}');
SELECT cells FROM accept_repairs('site', '{town}', keys => '{1}');
SELECT replaced FROM repair('site');
SELECT zip, town FROM site WHERE id = 1;

DROP VIEW digests, staff;
DROP TABLE sale, sale_changes, sale_decisions, in_memory, spilt, suspects, site, site_changes,
  site_decisions CASCADE;
