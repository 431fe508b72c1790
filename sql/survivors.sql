-- The survivor aggregates skip NULLs, and give the same for any order of rows.
CREATE TABLE survivors_seen (name text, amount numeric, doc json, at date, rank int);
INSERT INTO survivors_seen VALUES
  ('Ann', 1.0, '{"a": 1}', '2020-01-01', 2), ('Anne', 1.00, '{"a": 1}', '2021-01-01', 3),
  ('Ann', 2, '[]', NULL, NULL), (NULL, NULL, NULL, '2022-01-01', 1), ('Anna', 0, NULL, '2021-01-01', 2);
SELECT DISTINCT s.* FROM generate_series(1, 20) seed, LATERAL (
  SELECT rinse.most_common(name), rinse.longest(name), rinse.latest(name, at),
         rinse.preferred(name, rank), rinse.most_common(amount) AS amount,
         rinse.most_common(doc)::text AS doc, rinse.latest(ROW(name, rank), at)::text AS pair
  FROM (SELECT * FROM survivors_seen ORDER BY md5(seed || ctid::text)) shuffled) s;
SELECT rinse.most_common(name), rinse.longest(name), rinse.latest(name, at), rinse.sole(name)
FROM survivors_seen WHERE name IS NULL;
-- Characters count, not bytes; numbers tie in their own order.
SELECT rinse.longest(v), rinse.most_common(n) FROM (VALUES ('ééé', 10), ('abcd', 9)) t (v, n);
SELECT n, rinse.most_common(n % 3) OVER (ORDER BY n) FROM generate_series(1, 4) n;
SELECT rinse.sole(amount) FROM survivors_seen WHERE amount = 1;
SELECT rinse.sole(name) FROM survivors_seen;
\echo :LAST_ERROR_SQLSTATE
SELECT rinse.sole(n) FROM generate_series(12, 1, -1) n;
DROP TABLE survivors_seen;
