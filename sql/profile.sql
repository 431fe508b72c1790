SET search_path TO public, rinse;
\pset null '~'
\pset format unaligned

CREATE TABLE visit (id text, zip text, born text, paid text, member text, "Größe" text, note json,
                    nothing text);
INSERT INTO visit VALUES
  ('9',   '01002', '25/12/1999', '1.234,50', 'yes', 'M',   '{"a": 1}', NULL),
  ('10',  '73301', '03/04/2001', '-7,25',    'no',  'M',   '{"a": 1}', NULL),
  ('100', '10001', '1988-02-29', 'N/A',      'Y',   'L',   '[]',       NULL),
  ('2',   '02134', 'none',       '1.000',    NULL,  'L',   NULL,       NULL),
  ('31',  '--',    '1 Mar 2010', '12',       'no',  E'a long\nremark about the size', NULL, NULL),
  ('4',   '10001', '',           '12',       'no',  'M',   NULL,       NULL);
SELECT * FROM profile('visit');
SELECT top_value, max FROM profile('visit', '{Größe}', width => NULL);
CREATE VIEW lengthy AS SELECT '2020-04-03 10:11:12.5' AS at, md5('')::uuid AS id, 'Edinburgh' AS city;
SELECT column_name, min, top_value FROM profile('lengthy', width => 6);
DROP VIEW lengthy;
SELECT column_name, suggested_type, is_unique, mean, negatives, min_length, max_length, mean_time,
       date_order, decimal_mark
FROM summaries('visit'), stats(summary);
SELECT row_count FROM summaries('visit', '{id}', sample => 4), stats(summary);

-- Accessors
SELECT t.* FROM summaries('visit', '{member}'), top_values(summary, 2) t;
SELECT t.* FROM summaries('visit', '{born}'), top_formats(summary) t;
SELECT column_name, h.* FROM summaries('visit', '{id,born,paid,Größe}'), histogram(summary, 2) h;
SELECT column_name, quantile(summary, 0), quantile(summary, 0.5), quantile(summary, 1)
FROM summaries('visit', '{id,born,paid,Größe,nothing}');

-- Kinds and types by content
SELECT texts, looks_like, fit, suggested_type, min, max
FROM (VALUES ('{9007199254740993,9007199254740992,1}'::text[]),
             ('{100000000000000000002,100000000000000000001}'), ('{0,1,1}'), ('{0,1,2}'), ('{F,F}'),
             ('{007,012,100}'), ('{1,2,3,x}'), ('{9:05 pm,10:00 am}'), ('{20200131,20191201}'),
             ('{2020-01-01,2020-01-02 10:00}'), ('{2020-01-01 10:00+02,2020-01-01 09:00Z}'),
             ('{03/04/2020,05/06/2020}'), ('{2019-01-01,03/04/2020}'), ('{NA,DE,FR}'),
             ('{a@example.org}'), ('{(555) 123-4567,555.123.4568}'), ('{https://example.org}'))
       AS t (texts),
     stats((SELECT summarize(v) FROM unnest(texts) v));

-- A SQL type settles the kind, whatever the session's styles.
SET datestyle = 'German';
CREATE TABLE typed AS
  SELECT n, n * 1.001 AS amount, 1e20::float8 * n AS big, n = 1 AS flag, date '2020-01-01' + n AS day,
         timestamptz '2020-01-01 00:00+00' + n * interval '1 hour' AS at, point(n, n) AS place,
         ARRAY[n] AS list
  FROM generate_series(0, 9) n;
SELECT column_name, looks_like, suggested_type, min, max, quantile(summary, 0.5)
FROM summaries('typed'), stats(summary);
RESET datestyle;
SELECT mean = avg AS mean, abs(stddev - sd) < 1e-12 AS stddev
FROM (SELECT summarize(n), avg(n), stddev(n) AS sd FROM typed) t, stats(summarize);

-- Intervals and addresses have the server's order, in a sketch too.
CREATE TABLE unlike_text AS
  SELECT n % 40 AS part, n % 3 AS day,
         make_interval(months => n * 7 % 31 - 15, days => n * 11 % 901 - 450,
                       secs => n * 7919 % 100003 * 700.000013 - 3.5e7) AS span,
         set_masklen(CASE WHEN n % 7 < n % 40 / 5 THEN inet '2:ffff::' + n::int8 * n * n % 1000003 * 99991
                          ELSE inet '9.255.0.0' + n * 7919 % 200003 END, 1 + n * 13 % 32) AS ip
  FROM generate_series(1, 2000) n;
SELECT count(*) AS parts, bool_and((s.min::interval, s.max::interval, quantile(spans, 0.5)::interval) = span) AS spans,
       bool_and((i.min::inet, i.max::inet, quantile(ips, 0.5)::inet) = ip) AS ips
FROM (SELECT summarize(span) AS spans, summarize(ip) AS ips,
             (min(span), max(span), percentile_disc(0.5) WITHIN GROUP (ORDER BY span)) AS span,
             (min(ip), max(ip), percentile_disc(0.5) WITHIN GROUP (ORDER BY ip)) AS ip
      FROM unlike_text GROUP BY part) t, stats(spans) s, stats(ips) i;
SELECT exact, (min::interval, max::interval) = (SELECT min(span), max(span) FROM unlike_text) AS spans
FROM stats((SELECT rollup(s) FROM (SELECT summarize(span, 0) AS s FROM unlike_text GROUP BY day) t));
DROP TABLE unlike_text;
SELECT min, max FROM stats((SELECT summarize(v) FROM unnest('{9 days, 10 days, 0:00:00.05, 0:00:00.1}'::interval[]) v));

-- No rows
SELECT row_count, looks_like, fit, min, exact FROM stats((SELECT summarize(n) FROM typed WHERE false));
CREATE VIEW no_visit AS TABLE visit LIMIT 0;
SELECT * FROM profile('no_visit', '{id}');

-- The order of rows, parallel workers and a rollup all give the same bytes.
CREATE TABLE many AS SELECT n, (n * n % 1009)::text AS v FROM generate_series(1, 30000) n;
CREATE TABLE kept AS SELECT summarize(v ORDER BY n DESC) AS s FROM many;
SELECT rinse.rollup(part)::text = (SELECT s::text FROM kept) AS same
FROM (SELECT summarize(v) FROM many GROUP BY n % 7 UNION ALL SELECT NULL) t (part);
SET parallel_setup_cost = 0;
SET min_parallel_table_scan_size = 0;
SET max_parallel_workers_per_gather = 2;
EXPLAIN (COSTS OFF) SELECT summarize(v) FROM many;
SELECT summarize(v)::text AS in_parallel FROM many \gset
SELECT s::text = :'in_parallel' AS same FROM kept;

-- Past its bound a summary is a sketch, which keeps the range and the mean exact.
SELECT summarize(n::text, 100000)::text AS sketch FROM many \gset
SELECT exact, looks_like, min, max, mean, is_unique,
       abs(distinct_values / 30000.0 - 1) < distinct_error AS distinct_near,
       abs(quantile(:'sketch', 0.5)::int / 30000.0 - 0.5) < rank_error AS median_near,
       (SELECT sum(count) FROM histogram(:'sketch')) AS in_bins
FROM stats(:'sketch');
RESET parallel_setup_cost;
RESET min_parallel_table_scan_size;
RESET max_parallel_workers_per_gather;
SET rinse.memory_limit = '4MB';
INSERT INTO many SELECT n, '0' FROM generate_series(30001, 60000) n;
SELECT column_name, min, max, exact FROM profile('many');
RESET rinse.memory_limit;

SELECT n, (stats(summarize(n) OVER (ORDER BY n))).mean FROM typed WHERE n < 3;

-- Errors
SELECT overlay(s::text PLACING 'ff' FROM 41)::summary FROM kept;
SELECT ''::summary;
SELECT rinse.rollup(summary) FROM summaries('typed', '{n,day}');
SELECT summarize(1, -1);
SELECT quantile(s, 50) FROM kept;
SELECT histogram(s, 0) FROM kept;
SELECT * FROM profile('visit', '{Zip}');

DROP VIEW no_visit;
DROP TABLE visit, typed, many, kept;
