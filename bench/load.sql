\ir lib/orders.sql
SELECT bench.stage_orders(bench.size(500000), bad_age => '4x');
VACUUM (FREEZE, ANALYZE) staged;
SELECT guard('ours'), unguard('ours');
\set load 'SELECT load(''staged'', ''ours'')'
\set casts 'INSERT INTO theirs SELECT id::int, email, age::int, placed::date, status, amount::numeric FROM staged WHERE age <> ''4x'''

SELECT bench.record('load, 500,000 rows, 2% unreadable', 'casts of the clean rows',
  bench.seconds(:'load', 'TRUNCATE ours, ours_exceptions'), bench.seconds(:'casts', 'TRUNCATE theirs'));
SELECT bench.agree('totals', (SELECT sum(amount + age) FROM ours), sum(amount + age)) FROM theirs;

-- These are found only by inserting, so a part of each batch is written twice.
ALTER TABLE ours ADD PRIMARY KEY (id);
ALTER TABLE theirs ADD PRIMARY KEY (id);
UPDATE staged SET id = '1', age = '30' WHERE age = '4x';
VACUUM (FREEZE, ANALYZE) staged;
SELECT bench.record('load, 500,000 rows, 2% duplicates', 'casts, ON CONFLICT DO NOTHING',
  bench.seconds(:'load', 'TRUNCATE ours, ours_exceptions', runs => 1),
  bench.seconds(:'casts' || ' ON CONFLICT DO NOTHING', 'TRUNCATE theirs', runs => 1));
SELECT bench.agree('rows', (SELECT count(*) FROM ours), count(*)) FROM theirs;
