-- Uses all that stored.sql made, and changes nothing. Each release must print the same.
SET search_path = stored;
BEGIN;

\echo -- new rows go into the old index pages, and the indexes find what a scan finds
INSERT INTO person SELECT * FROM people(6000, 6999);
CREATE TEMP VIEW probed AS
  SELECT p.id, ARRAY(SELECT id FROM person WHERE rinse.within(name, 'x' || p.name, 2) ORDER BY id) AS near,
    ARRAY(SELECT id FROM person WHERE rinse.within(rinse.fold(name), rinse.fold(p.name), 1) ORDER BY id) AS folded,
    ARRAY(SELECT name OPERATOR(rinse.<~>) p.name FROM person ORDER BY 1 LIMIT 5) AS nearest,
    (SELECT count(*) FROM person WHERE rinse.double_metaphone(name) = rinse.double_metaphone(p.name)) AS sounds,
    (SELECT count(*) FROM person WHERE (rinse.parse_name(name)).family = (rinse.parse_name(p.name)).family) AS kin
  FROM people(0, 6999) p WHERE id % 999 = 0;
SET LOCAL jit = off;
SET LOCAL enable_seqscan = off;
CREATE TEMP TABLE by_index AS TABLE probed;
SELECT indexrelid::regclass::text, pg_stat_get_xact_numscans(indexrelid) > 0
FROM pg_index WHERE indrelid = 'person'::regclass AND NOT indisprimary ORDER BY 1;
SET LOCAL enable_seqscan = on;
SET LOCAL enable_indexscan = off;
SET LOCAL enable_bitmapscan = off;
TABLE by_index;
SELECT count(*) FROM (TABLE probed EXCEPT TABLE by_index) AS differences;

\echo -- generated columns and views
SELECT id, day, city, (parts).street, (parts).zip FROM person WHERE id IN (0, 6999) ORDER BY id;
SELECT count(*) FROM person WHERE day <> rinse.read_date(born) OR city <> (rinse.parse_address(address)).city;
SELECT street, city, state FROM addresses WHERE id = 7;
REFRESH MATERIALIZED VIEW names;
SELECT count(family) FROM names;

\echo -- summaries and models
SELECT half, e.row_count, e.distinct_values, s.row_count, s.min, s.max
FROM summaries, rinse.stats(exact) e, rinse.stats(sketch) s ORDER BY half;
SELECT count(*), count(DISTINCT cluster) FROM clusters;

\echo -- guards, and the event triggers that keep them
INSERT INTO visit VALUES (1, 2), (3, 0), (4, 4);
ALTER TABLE visit RENAME guests TO people;
ALTER TABLE visit ADD note text;
CREATE TABLE late_visit PARTITION OF visit FOR VALUES FROM (100) TO (200);
INSERT INTO visit VALUES (100, 0), (101, 1);
SELECT id FROM visit ORDER BY id;
SELECT rule, column_name, value FROM bad_visits ORDER BY 1, 2, 3;
DROP TABLE visit CASCADE;
ROLLBACK;
