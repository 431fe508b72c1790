CREATE TABLE city (name text);
INSERT INTO city
  SELECT name FROM (VALUES ('Edinburgh', 52), ('Edinbrugh', 2), ('EDINBURGH ', 3), ('Glasgow', 9),
                           ('Glasgw', 1), ('Iran', 40), ('Iraq', 30), ('Zone 1', 20), ('Zone 2', 1),
                           ('Zoen 1', 1), ('NY', 9), ('NJ', 1), ('', 1), (NULL, 2)) AS t (name, n),
                   generate_series(1, n);
CREATE TABLE atlas ("Place" varchar(20), name text);
INSERT INTO atlas VALUES ('Edinburgh', 'Edinborough'), ('Glasgow', 'glasgow'), ('Tehran', 'Teheran');

-- With no condition, the pairs are those of %~.
SELECT * FROM rinse.fuzzy_join('city', 'name') ORDER BY value COLLATE "C", other_value COLLATE "C";
SELECT * FROM rinse.fuzzy_join('city', 'name', edits => 0);
SELECT * FROM rinse.fuzzy_join('city', 'name', 'atlas', 'Place', edits => 1)
ORDER BY value COLLATE "C";

-- The other column defaults to the same name, and the other table to the same table.
SELECT * FROM rinse.fuzzy_join('city', 'name', 'atlas', edits => 0);
SELECT * FROM rinse.fuzzy_join('atlas', 'Place', other_column => 'name', edits => 1) ORDER BY 1;

SELECT value, other_value, round(score::numeric, 3) AS score
FROM rinse.fuzzy_join('atlas', 'Place', 'city', 'name', top => 2)
ORDER BY 1, 3 DESC, other_value COLLATE "C";

-- A rare word counts for more than a common one.
CREATE TABLE firm AS
  SELECT unnest(ARRAY['Acme Holdings Ltd', 'Zenith Holdings Ltd', 'Orbit Holdings Ltd',
                      'Delta Holdings Ltd', 'Nova Holdings Ltd', 'ACME']) AS name;
SELECT value, other_value, round(score::numeric, 3) AS score
FROM rinse.fuzzy_join('firm', 'name', measure => 'tfidf', at_least => 0.5);

-- The same pairs as a nested loop, in memory and in partitions.
CREATE TABLE code AS SELECT left(md5((n % 20000)::text), 5) AS code FROM generate_series(1, 30000) n;
CREATE TABLE sample AS SELECT DISTINCT code FROM code WHERE code LIKE 'ab%';
CREATE TABLE whole AS SELECT * FROM rinse.fuzzy_join('code', 'code', edits => 1);
SELECT count(*) > 10 AS found,
       count(*) = (SELECT count(*) FROM whole, sample WHERE code IN (value, other_value)) AS same
FROM sample s, (SELECT DISTINCT code FROM code) c WHERE rinse.osa(s.code, c.code, 1) = 1;
SET rinse.memory_limit = '4MB';
SELECT count(*) AS differences
FROM whole w
FULL JOIN rinse.fuzzy_join('code', 'code', edits => 1) p USING (value, other_value, score)
WHERE w.value IS NULL OR p.value IS NULL;
-- That did spill.
SET temp_file_limit = 0;
\set VERBOSITY sqlstate
SELECT count(*) FROM rinse.fuzzy_join('code', 'code', edits => 0);
\set VERBOSITY default
RESET temp_file_limit;

-- Neither one repeated value nor a result far larger than the limit runs out of memory.
CREATE VIEW repeated AS SELECT 'same' AS value FROM generate_series(1, 300000);
SELECT count(*) FROM rinse.fuzzy_join('repeated', 'value', edits => 2);
CREATE VIEW tiny AS SELECT generate_series(0, 999) AS value;
SELECT count(*) FROM rinse.fuzzy_join('tiny', 'value', edits => 3);
RESET rinse.memory_limit;

CREATE TABLE nothing (name text);
SELECT count(*) FROM rinse.fuzzy_join('nothing', 'name', measure => 'tfidf', top => 1);
SELECT count(*) FROM rinse.fuzzy_join('city', 'name', 'nothing', top => 1);
SELECT count(*) FROM rinse.similar_values('nothing', 'name');

SELECT * FROM rinse.similar_values('city', 'name');
SELECT * FROM rinse.similar_values('city', 'name', edits => 1, max_ratio => 1)
WHERE count > 3 OR value = 'NJ';

SELECT * FROM rinse.fuzzy_join('city', 'name', edits => 1, at_least => 0.9);
SELECT * FROM rinse.fuzzy_join('city', 'name', measure => 'dice');
SELECT * FROM rinse.fuzzy_join('city', 'name', at_least => 90);
SELECT * FROM rinse.fuzzy_join('city', 'name', edits => -1);
SELECT * FROM rinse.fuzzy_join('city', 'name', top => 0);
SELECT * FROM rinse.fuzzy_join('city', 'name', 'code');

DROP VIEW repeated, tiny;
DROP TABLE city, atlas, firm, code, sample, whole, nothing;
