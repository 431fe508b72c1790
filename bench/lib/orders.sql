-- Orders as text in `staged`, every fiftieth with a bad age, and two empty tables for them.
CREATE TABLE staged (id text, email text, age text, placed text, status text, amount text);
CREATE TABLE ours (id int, email text, age int, placed date, status text, amount numeric);
CREATE TABLE theirs (LIKE ours);
CREATE VIEW cast_orders AS
  SELECT id::int, email, age::int, placed::date, status, amount::numeric FROM staged;

CREATE FUNCTION bench.stage_orders(count int, bad_age text) RETURNS void LANGUAGE sql AS $$
  INSERT INTO staged
  SELECT i, 'user' || i || '@example.org',
         CASE WHEN i % 50 = 0 THEN bad_age ELSE (18 + i % 70)::text END,
         to_char(date '2001-01-01' + i % 5000, 'YYYY-MM-DD'), (ARRAY['open', 'paid'])[1 + i % 2],
         i % 1000 || '.50'
  FROM generate_series(1, count) i
$$;
