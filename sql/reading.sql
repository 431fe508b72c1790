-- How columns are read: what gets a type, what stays text, and what later deliveries must keep to.
\pset footer off
\pset format unaligned
\set SHOW_CONTEXT never
SET client_min_messages = warning;
SET DateStyle = ISO;
SET lc_monetary = 'C';
CREATE SCHEMA reading;
SET search_path TO reading;

-- The type that describe gives to 60 values of a pattern and some odd ones.
CREATE FUNCTION type_of(name text, pattern text, VARIADIC odd text[] DEFAULT '{}') RETURNS text
LANGUAGE plpgsql AS $$
BEGIN
  DROP TABLE IF EXISTS one;
  EXECUTE format('CREATE TABLE one (%I) AS SELECT (%s)::text FROM generate_series(1, 60) n
                  UNION ALL SELECT unnest($1)', name, pattern) USING odd;
  RETURN (SELECT concat_ws(', ', reads_as, convention, substring(why FROM 'not converted, since (.*)'))
          FROM rinse.describe('one'));
END $$;

-- A good row is worth more than a type; an impossible value is not.
SELECT odd, type_of('c', '1900 + n', odd)
FROM unnest('{1971-73, <11, 65+, "c. 1890", 1920s, "5 kg", "3;4", 007, 2k, 19O5, 1..5, oops, NA,
              <LOQ, -Inf}'::text[]) odd;
SELECT odd, type_of('c', $$date '2021-01-01' + n$$, odd)
FROM unnest('{March 2021, 2021, 10-12 May 2021, before 2021-01-01, 2021-02-30, 2021-13-45, 3 Mrach 2021,
              2021-01-01 10:00, 2021-01-01 10:00+02}'::text[]) odd;
SELECT odd, type_of('c', $$to_char(time '07:00' + n * interval '9 min', 'HH24:MI')$$, odd)
FROM unnest('{9:00-17:00, 08:00+02, 2021-01-01 08:00, 25:61}'::text[]) odd;

-- Lists, versions, durations and units.
SELECT name, type_of(name, pattern) FROM (VALUES
  ('rooms', $$('{120,240,360,"120,240","360,120","240,360,120"}'::text[])[n % 6 + 1]$$),
  ('twins', $$n / 20 || '.' || n % 20$$),
  ('after_nine', $$n / 6 || '.' || 7 + n % 6$$),
  ('skips_nine', $$('{2.6,2.7,2.10,2.11}'::text[])[n % 4 + 1]$$),
  ('hosts', $$'172.131.200.' || 100 + n$$),
  ('price', $$CASE WHEN n = 1 THEN '2.50' ELSE n || '.5' END$$),
  ('firmware', $$n || '.2'$$),
  ('minutes_seconds', $$n % 7 + 1 || ':' || n % 50 + 10$$),
  ('zero_led', $$'0' || n % 5 || ':' || n % 50 + 10$$),
  ('ten_km', $$n % 9 + 17 || ':' || n % 50 + 10$$),
  ('clock', $$n % 9 + 8 || ':' || n % 50 + 10$$),
  ('euros', $$CASE WHEN n % 2 = 0 THEN '€' || n ELSE n || ' EUR' END$$),
  ('two', $$CASE WHEN n = 1 THEN '£' ELSE '€' END || n$$),
  ('share', $$CASE WHEN n = 1 THEN '0' ELSE n || '%' END$$),
  ('scales', $$n || CASE WHEN n = 1 THEN '' ELSE '%' END$$),
  ('grouped', $$n || ',250'$$)) t (name, pattern);

-- Neighbours settle what a column leaves open, in clean and in load. Padding stays.
CREATE TABLE farm AS
  SELECT n AS id, to_char(n * 31415, 'FM9,999,999') AS area, to_char(n * 271, 'FM99,999') AS herd,
         to_char(date '2022-01-01' + n, 'DD/MM/YYYY') AS bought, '01/0' || n % 8 + 2 || '/2023' AS sown,
         CASE WHEN n % 9 = 0 THEN 'NA' ELSE (n * 7 % 23)::text END AS hands,
         CASE WHEN n % 8 = 0 THEN 'NA' WHEN n % 2 = 0 THEN 'barley' ELSE 'rye' END AS crop,
         'K' || n % 7 || lpad((n * n)::text, 6) AS plot
  FROM generate_series(1, 50) n;
SELECT column_name, reads_as, convention FROM rinse.describe('farm');
SELECT count(*) FROM rinse.clean('farm');
SELECT herd, sown, hands, crop, plot FROM farm_clean WHERE id IN (8, 9) ORDER BY id;
CREATE TABLE holding (id int, herd int, sown date);
SELECT rejected FROM rinse.load('farm', 'holding');
SELECT * FROM holding WHERE id = 8;

-- A word that is missing among numbers may be an answer or a region next door.
CREATE TABLE visit AS
  SELECT CASE WHEN n % 20 = 0 THEN 'NA' WHEN n % 20 = 1 THEN 'none' ELSE (n * 7)::text END AS dose,
         ('{none,slight,strong}'::text[])[n % 3 + 1] AS pain,
         ('{NA,EMEA,LATAM}'::text[])[n % 3 + 1] AS market,
         CASE WHEN n % 20 = 0 THEN 'NA' WHEN n % 2 = 0 THEN 'LEFT' ELSE 'RIGHT' END AS arm,
         n || ' kg' AS c5, 'NaN'::float8 AS c6
  FROM generate_series(1, 60) n;
SELECT column_name, holds, convention FROM rinse.describe('visit');

-- A load reads stand-ins as clean does, unless it is to leave the column alone.
CREATE TABLE gauge (level int, day date, ok boolean, id uuid, remark text, raw int, must int NOT NULL);
CREATE TABLE gauge_feed (level, day, ok, id, remark, raw, must) AS VALUES
  ('NA', '0000-00-00', 'unknown', 'n/a', 'N/A', '1', '1'), ('2', NULL, NULL, NULL, NULL, 'N/A', '?');
SELECT changed FROM rinse.set_column('gauge_feed', 'raw', leave_alone => true);
SELECT inserted FROM rinse.load('gauge_feed', 'gauge');
SELECT resolved FROM rinse.retry('gauge', all_rows => true);
TABLE gauge;
SELECT column_name, kind FROM rinse.exceptions('gauge');

-- Later nights.
CREATE TABLE feed (id int PRIMARY KEY, fee text, rate text, client text, seen text, opens text, day text);
INSERT INTO feed SELECT n, '£' || n || '.25', n || '.5', 4000 + n * 3, '2023-05-01 10:' || n + 10,
  '08:' || n + 10, to_char(date '2023-05-01' + n, 'DD.MM.YYYY') FROM generate_series(1, 25) n;
SELECT line FROM string_to_table(rinse.suggest_flow('feed'), E'\n') line WHERE line ~ '^ *(CREATE|rinse)';
SELECT count(*) FROM rinse.clean('feed');
INSERT INTO feed (id, fee) VALUES (26, '€3'), (27, '3 GBP'), (28, 'n/a'), (29, '3k');
INSERT INTO feed (id, rate) VALUES (30, '4%'), (31, '4,5');
INSERT INTO feed (id, client) VALUES (32, '0412'), (33, '4,120'), (34, '41E2'), (35, '+4930123456');
INSERT INTO feed (id, seen) VALUES (36, '2023-06-01 10:00 EST');
INSERT INTO feed (id, opens) VALUES (37, '2023-06-01 08:00'), (38, '08:00Z');
INSERT INTO feed (id, day) VALUES (39, '02.06.2023 14:00'), (40, '06.25.2023');
SELECT count(*) FROM rinse.run_flow('feed_clean_flow');
SELECT key, reason FROM feed_clean_flow.typed_exceptions ORDER BY row_id;
SELECT id, fee FROM feed_clean WHERE id > 25 ORDER BY id;
DELETE FROM feed WHERE id > 25;
UPDATE feed SET day = to_char(date '2023-06-01' + id, 'MM.DD.YYYY');
SELECT status FROM rinse.run_flow('feed_clean_flow') WHERE step = 'confirmed';
UPDATE feed SET day = NULL, rate = CASE WHEN id < 9 THEN '1,250' ELSE id || ',5' END;
SELECT status FROM rinse.run_flow('feed_clean_flow') WHERE step = 'confirmed';
SELECT min(day), max(rate) FROM feed_clean;

-- A load's stated order or mark holds for every value; a locale yields to the values.
CREATE TABLE sale (day date, amount numeric);
CREATE TABLE slip (day, amount) AS VALUES ('28/02/2022', '1,500'), ('27/02/2022', '2,750'), ('01/02/2022', '3');
SELECT inserted FROM rinse.load('slip', 'sale', date_order => 'mdy', locale => 'en');
SELECT inserted FROM rinse.load('slip', 'sale', locale => 'en-US');
TABLE sale;
TRUNCATE sale;
INSERT INTO slip VALUES ('02/26/2022', '1');
SELECT inserted FROM rinse.load('slip', 'sale', date_order => 'dmy', locale => 'en');
SELECT resolved FROM rinse.retry('sale', all_rows => true);
SELECT value, reason FROM rinse.exceptions('sale');
INSERT INTO slip VALUES (NULL, '2,5'), (NULL, '3,5');
SELECT changed FROM rinse.set_column('sale', 'amount', decimal_mark => '.');
SELECT inserted FROM rinse.load('slip', 'sale', date_order => 'dmy');

-- Units, lists and zones in a load, and in its retry.
CREATE TABLE bill (total numeric, cash money, share numeric, opens time, rooms int);
CREATE TABLE bill_feed (total, cash, share, opens, rooms) AS VALUES
  ('€1', '$1', '1%', '08:00', '12'), ('2 EUR', '2', '2%', '09:00', '12'),
  ('$3', '€3', '3', '10:00+02', '120,240'), ('4', '4', '0', '11:00', '007');
SELECT changed FROM rinse.set_column('bill_feed', 'rooms', 'list');
SELECT inserted FROM rinse.load('bill_feed', 'bill');
SELECT resolved FROM rinse.retry('bill', all_rows => true);
SELECT column_name, value, reason FROM rinse.exceptions('bill');

-- Arrays and ranges.
CREATE TABLE stay (nights date[], span daterange, spans tsrange[], rates numeric(5, 1)[]);
CREATE TABLE stay_feed (nights, span, spans, rates) AS VALUES
  ('[0:2]={01/02/2022,NULL,"28 Feb 2022"}', '[01/02/2022,)', '{"[01/02/2022 10:00,\"01/03/2022 10:00\")",empty}', '{{1.5},{2}}'),
  ('{30/02/2022}', 'empty', '{}', '{1.25}'), ('{"open', '[,]', NULL, NULL);
SELECT inserted FROM rinse.load('stay_feed', 'stay');
SELECT inserted FROM rinse.load('stay_feed', 'stay', date_order => 'dmy');
TABLE stay;
SELECT column_name, reason FROM rinse.exceptions('stay');

-- Nobody is born in the future, whichever table says that it is a birth.
CREATE TABLE member (born date, due date);
CREATE TABLE member_feed (a, due) AS VALUES ('24.12.41', '24.12.41'), ('31.11.41', '25.12.41');
SELECT inserted FROM rinse.load('member_feed', 'member', mapping => '{"born": "a"}');
UPDATE member_exceptions SET born = '30.11.41';
SELECT resolved FROM rinse.retry('member');
TABLE member;

-- A reader in a mapping sets aside what it cannot read, unless the mapping deals with that.
CREATE TABLE note (day date);
CREATE TABLE note_feed (v) AS VALUES ('1 May 2020'), ('31 June 2020'), ('N/A'), (''), (NULL);
SELECT mapping, rejected FROM unnest(ARRAY[
  'rinse.read_date(v)', 'rinse.read_date(date_order => ''dmy'', value => v) + 1',
  'rinse.read_date(v, strict => false)', 'coalesce(rinse.read_date(v), ''2000-01-01'')',
  'CASE WHEN v NOT LIKE ''31%'' THEN rinse.read_date(v) END']) mapping,
  rinse.load('note_feed', 'note', mapping => jsonb_build_object('day', mapping));

-- The owner's word binds each verb, and an argument outranks it.
CREATE TABLE told (day, born, weight, zip, shelf, lap, memo, depth) AS VALUES
  ('01/02/2022', '01/02/30', '1.250', '12345', '007', '3:11', ' N/A', -999),
  ('never', '03/04/30', '2.500', '23456', '012', '4:12', 'a  b', 5);
SELECT bool_and(changed) FROM (
  SELECT * FROM rinse.set_column('told', 'day', date_order => 'mdy', missing => '{never}')
  UNION ALL SELECT * FROM rinse.set_column('told', 'born', date_order => 'dmy', first_year => 1800)
  UNION ALL SELECT * FROM rinse.set_column('told', 'weight', decimal_mark => ',')
  UNION ALL SELECT * FROM rinse.set_column('told', 'zip', 'code')
  UNION ALL SELECT * FROM rinse.set_column('told', 'shelf', reads_as => 'smallint')
  UNION ALL SELECT * FROM rinse.set_column('told', 'lap', reads_as => 'interval')
  UNION ALL SELECT * FROM rinse.set_column('told', 'memo', leave_alone => true)
  UNION ALL SELECT * FROM rinse.set_column('told', 'depth', missing => '{-999}')) t;
SELECT column_name, reads_as, convention, looks_like, missing, min
FROM rinse.describe('told') JOIN rinse.profile('told') USING (column_name);
SELECT rinse.suggest_table('told', 'kept') AS ddl \gset
\echo :ddl
:ddl
SELECT inserted FROM rinse.load('told', 'kept');
SELECT count(*) FROM rinse.clean('told');
SELECT day, born, weight, zip, shelf, lap, memo, depth FROM told_clean UNION TABLE kept ORDER BY 1;
TRUNCATE kept;
SELECT inserted FROM rinse.load('told', 'kept', date_order => 'dmy', locale => 'en', mapping => '{"weight": "1"}');
SELECT count(*) FROM rinse.clean('told', date_order => 'dmy');
SELECT day FROM told_clean WHERE day IS NOT NULL UNION SELECT day FROM kept WHERE day IS NOT NULL;
UPDATE told SET day = '25/02/2022' WHERE day = 'never';
SELECT reads_as, substring(why FROM 'not converted.*') FROM rinse.describe('told') WHERE column_name = 'day';

-- So it does rules, which fail the rows that they say, and reports.
CREATE TABLE tide AS
  SELECT n AS id, '0' || n % 9 + 1 || '/0' || n % 7 + 1 || '/' || n % 30 + 10 AS day, n % 9 + 1 || '.' || 100 + n * 7 AS flow,
         CASE WHEN n % 10 = 0 THEN '-1' ELSE (n * 3)::text END AS height,
         CASE WHEN n % 10 = 0 THEN -999 ELSE n * 2 END AS depth
  FROM generate_series(1, 60) n;
ALTER TABLE tide ADD PRIMARY KEY (id);
SELECT bool_and(changed) FROM (
  SELECT * FROM rinse.set_column('tide', 'day', date_order => 'mdy', first_year => 1900)
  UNION ALL SELECT * FROM rinse.set_column('tide', 'flow', decimal_mark => ',')
  UNION ALL SELECT * FROM rinse.set_column('tide', 'height', missing => '{-1}')
  UNION ALL SELECT * FROM rinse.set_column('tide', 'depth', missing => '{-999}')) t;
CREATE TABLE advice AS
  SELECT * FROM rinse.suggest_rules('tide', '{day,flow,height,depth}', '{range,format,not_null}', 0.5);
SELECT count(*) FROM advice, rinse.add_rule('tide', name, definition);
SELECT definition, failed, (SELECT count(*) FROM rinse.violations('tide') WHERE rule = name) AS found
FROM advice ORDER BY definition COLLATE "C";
SELECT (regexp_matches(rinse.report('tide'), '\d+ distinct[^<]*', 'g'))[1];

-- And merging.
CREATE TABLE card (id int PRIMARY KEY, person int, seen text, town text);
INSERT INTO card VALUES (1, 1, '02/03/2021', 'Ulm'), (2, 1, '03/02/2021', 'Kiel'),
                        (3, 2, '01/01/2021', 'ask'), (4, 2, '01/01/2021', 'ask'), (5, 2, '01/01/2021', 'Jena');
SELECT changed FROM rinse.set_column('card', 'seen', 'audit_time', date_order => 'dmy');
SELECT changed FROM rinse.set_column('card', 'town', 'city', missing => '{ask}');
SELECT created FROM rinse.merge('card', 'holder', model => '{"version": 1, "threshold": 1,
  "comparisons": [{"column": "person", "method": "exact", "weight": 1}]}');
SELECT person, seen, town FROM holder ORDER BY person;

-- And a column that does not fit in memory.
CREATE TABLE deep AS
  SELECT CASE WHEN n % 2 = 0 THEN 'ask' WHEN n % 7 = 0 THEN '-1' ELSE n::text END AS depth,
         to_char(timestamp '1940-01-01' + n * interval '1 hour' * 5, 'DD.MM.YY HH24:MI') AS at
  FROM generate_series(1, 40000) n;
SELECT changed FROM rinse.set_column('deep', 'depth', missing => '{ask,-1}');
SELECT changed FROM rinse.set_column('deep', 'at', first_year => 1900);
SELECT looks_like, missing, min, max, exact FROM rinse.profile('deep');
SET rinse.memory_limit = '4MB';
SELECT looks_like, missing, min, max, exact FROM rinse.profile('deep');
RESET rinse.memory_limit;

-- A line number is the key only for want of a better one.
CREATE TABLE lines (line serial PRIMARY KEY, part text, label text);
INSERT INTO lines (part, label) SELECT 'P-' || n * 37, 'Bolt number ' || n FROM generate_series(1, 40) n;
SELECT substring(rinse.suggest_table('lines') FROM 'PRIMARY KEY \S*');
UPDATE lines SET part = 'P-37' WHERE line = 2;
SELECT substring(rinse.suggest_table('lines') FROM 'PRIMARY KEY \S*');

-- A name with a number in it is no POSIX rule.
SET timezone = 'UTC';
SELECT zone, rinse.read_timestamp('2022-01-01 12:00', zone => zone)
FROM unnest('{EST5EDT, Etc/GMT+3, UTC+3}'::text[]) zone;
SELECT rinse.read_timestamp('2022-01-01 12:00', zone => 'GMT3');
SELECT rinse.read_timestamp('2022-01-01 12:00', zone => 'Mars/Base7');
SELECT rinse.read_as('1', NULL::inet);

SELECT FROM rinse.flows, rinse.drop_flow(name);
DROP SCHEMA reading CASCADE;
