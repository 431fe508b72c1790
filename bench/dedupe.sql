-- 200,000 rows of people, a fifth of them copies with errors. The peer is the query that a DBA
-- would write, which blocks on two keys and leaves the clustering undone.
\ir lib/names.sql
CREATE EXTENSION fuzzystrmatch;
CREATE TABLE person AS
  SELECT n AS entity, given, family, (date '1930-01-01' + (random() * 29000)::int)::text AS born,
         (1 + random() * 300)::int || ' ' || street || ' Street' AS street,
         to_char(random() ^ 2 * 3000, 'FM00000') AS zip
  FROM ROWS FROM (bench.draw('bench.given', bench.size(160000)), bench.draw('bench.family', bench.size(160000)),
                  bench.draw('bench.family', bench.size(160000))) WITH ORDINALITY AS t (given, family, street, n);
INSERT INTO person
  SELECT entity, CASE WHEN random() < 0.3 THEN bench.typo(given) ELSE given END,
         CASE WHEN random() < 0.3 THEN bench.typo(family) ELSE family END,
         CASE WHEN random() > 0.15 THEN born END,
         CASE WHEN random() < 0.3 THEN bench.typo(street) ELSE street END, zip
  FROM person WHERE entity % 4 = 0;
ALTER TABLE person ADD id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY;
VACUUM (FREEZE, ANALYZE) person;

CREATE VIEW found AS SELECT * FROM dedupe('person', '{given, family, born, street, zip}');
SELECT bench.agree('nearly all clusters are the pairs that were made',
                   count(*) FILTER (WHERE whole) > 0.99 * greatest(count(*), bench.size(40000)), true)
FROM (SELECT min(entity) = max(entity) AS whole FROM found JOIN person ON id = key::int
      GROUP BY cluster HAVING count(*) > 1) AS clusters;
SELECT bench.record('dedupe, 200,000 people', 'blocked self-join with levenshtein',
  bench.seconds('SELECT count(*) FROM found', runs => 2),
  bench.seconds($$SELECT count(*) FROM person a JOIN person b ON a.id < b.id
                    AND (a.zip, left(a.family, 1)) = (b.zip, left(b.family, 1))
                  WHERE public.levenshtein(a.given || a.family, b.given || b.family) <= 2
                  UNION ALL
                  SELECT count(*) FROM person a JOIN person b ON a.id < b.id AND a.born = b.born
                  WHERE public.levenshtein(a.given || a.family, b.given || b.family) <= 2$$,
                runs => 2));
SELECT bench.record_threads('dedupe, 200,000 people', 'SELECT count(*) FROM found');
