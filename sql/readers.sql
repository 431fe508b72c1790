SET search_path TO public, rinse;
SET DateStyle = ISO;
SET TimeZone = UTC;
\pset format unaligned

SELECT read_date(v), why_not(v, 'date')
FROM unnest('{22-Jul-75,29 Feb 1975,31 June,22-Jal-75,0000-00-00,03/04/2020,43944,N/A," ",12 7,NULL}'::text[]) v;
SELECT read_date('03/04/2020', 'DMY') AS by_order, read_date('03/04/2020', locale => 'en_US.UTF-8') AS us,
       read_date('03/04/2020', locale => 'en-GB') AS gb, read_date('03/04/2020', 'mdy', 'de') AS order_wins,
       read_date('1 Jan 30', first_year => 1920) AS old, read_date('43944', serial => 'excel') AS serial;
SELECT read_time('7:10 p.m.'), read_time('0.75', serial => 'excel');

-- The value's own zone comes first, and an offset counts eastwards.
SELECT v, zone, read_timestamp(v, zone => zone)
FROM (VALUES ('2020-07-01 12:00', 'UTC'), ('2020-07-01 12:00', 'Europe/Paris'),
             ('2020-01-01 12:00', 'Europe/Paris'), ('2020-07-01 12:00', '+02:00'),
             ('2020-07-01 12:00', 'UTC-3'), ('2020-07-01 12:00 EDT', 'Europe/Paris'),
             ('2020-07-01 12:00 Asia/Tokyo', 'UTC'), ('2020-07-01 12:00 Asia/Nowhere', 'UTC'),
             ('2020-07-01 12:00 Etc/GMT+5', 'UTC'), ('2020-07-01 12:00 Etc/GMT-14', 'UTC'),
             ('2020-12-31 24:00', 'UTC')) t (v, zone);
SELECT why_not('2020-07-01 12:00 Asia/Nowhere', 'timestamp');

SELECT v, read_number(v) AS plain, read_number(v, 'de') AS de, read_number(v, 'fr') AS fr
FROM unnest('{"1,234",1.234,1.5,"(12 480,75 €)",-0.00,1e-7,1e20,12345678901234567890.10}'::text[]) v;
SELECT why_not('1.5', 'number', locale => 'de'), why_not('1.5', 'integer'), why_not('1.0', 'integer');
SELECT v, q.*, convert_unit(amount, unit, 'cm') AS cm
FROM unnest(ARRAY['5 ft 11 in', '1.2 km', '3 kg', '12', 'tall']) v, read_quantity(v) q;
SELECT convert_unit(98.6, 'F', '°C'), convert_unit(0, 'C', 'K'), convert_unit(1, 'gallon', 'fl oz'),
       convert_unit(90, 'minutes', 'h'), convert_unit(1, 'kg', 'lb');

SELECT read_boolean('Oui'), read_boolean('maybe'), read_email('Ann <Ann@Example.ORG>');
SELECT is_valid('Ann <ann@example.org>', 'email'), is_valid('::1', 'ip'), is_valid(NULL, 'url'),
       is_valid('1 May 2020', 'date'), why_not('GB83WEST12345698765432', 'iban');
SELECT v, null_if_missing(v) IS NULL AS sure, null_if_missing(v, doubtful => true) IS NULL AS doubtful
FROM unnest('{n/a,NA,0}'::text[]) v;

-- Clean values read as the server's own casts read them.
SELECT count(*) FILTER (WHERE read_timestamp(t::text) IS DISTINCT FROM t) AS timestamps,
       count(*) FILTER (WHERE read_date(t::date::text) IS DISTINCT FROM t::date) AS dates,
       count(*) FILTER (WHERE read_number(n::text)::text IS DISTINCT FROM n::text) AS numbers
FROM generate_series(1, 5000) i,
     LATERAL (SELECT timestamptz '0001-01-01' + i * interval '729 days 1:02:03.456789' AS t,
                     round((i - 2500)::numeric ^ (i % 7) / 7919, i % 19) AS n) v;

-- No value raises, whatever its length.
SELECT count(why_not(v, kind)) > 0 AS explained, count(fix_encoding(v)) > 0 AS fixed
FROM unnest(ARRAY['1', '1,', '1/', '9:', 'a.', '@', 'Ã', '(', '-', '5 ft ', '½', 'e', U&'\0301']) piece,
     unnest('{1,7,66,100,199,200,201,50000}'::int[]) times, repeat(piece, times) v,
     unnest('{date,time,timestamp,number,quantity,boolean,email,url,ipv6,iban,isbn}'::text[]) kind;

-- strict, and wrong arguments
SELECT read_date('31 June 2020', strict => true);
SELECT read_number('n/a', strict => true);
SELECT read_date(NULL, strict => true);
SELECT convert_unit(1, 'kg', 'cm', strict => true);
SELECT convert_unit(1, 'kg', 'cubit');
SELECT read_date(NULL, 'dym');
SELECT read_date('1 May 20', first_year => 50);
SELECT read_number('1', 'xx');
SELECT read_timestamp('2020-01-01', zone => 'Mars');
SELECT coalesce(read_date('x'), fail('no date', NULL::date));
\echo :LAST_ERROR_SQLSTATE
SELECT fail(why_not('1', 'number'));

CREATE DOMAIN positive AS integer CHECK (VALUE > 0);
SELECT v, try_cast(v, NULL::positive) AS positive, try_cast(v, NULL::numeric(3, 1)) AS rounded,
       try_cast(v, NULL::varchar(2)) AS short, try_cast(v, NULL::jsonb) AS json,
       try_cast(v, NULL::int[]) AS list, try_cast(v, NULL::regclass) IS NULL AS no_table
FROM unnest(ARRAY['1.25', '-1', '100', '{1}', NULL]) v;
CREATE DOMAIN required AS positive NOT NULL;
SELECT try_cast('-1', NULL::required);
SELECT try_cast('2', 1::required);
SELECT try_cast('-1', 1::required);
SELECT try_cast(NULL, 1::required);
SELECT fail(NULL, 1::required);
DROP DOMAIN required, positive;

CREATE TABLE wide (id int, gone int, "Q 1" numeric, q2 date);
INSERT INTO wide VALUES (1, 0, 1.50, '2020-04-03'), (2, 0, NULL, '2021-01-01');
ALTER TABLE wide DROP gone;
CREATE VIEW long AS SELECT id, u.* FROM wide w, unpivot(w, '{q2,Q 1}') u;
TABLE long;
SELECT * FROM unpivot(ROW(1, 'a'::text));
SELECT * FROM unpivot(NULL::wide);
SELECT * FROM wide w, unpivot(w, '{gone}');
SELECT * FROM unpivot(1);
SELECT row_count, column_count FROM pivot('long', '"Wide again"', 'id', 'column_name', 'value');
SELECT row_count, column_count FROM pivot('long', 'public."Wide again"', 'id', 'column_name', 'value');
SELECT * FROM "Wide again" ORDER BY id;
SELECT row_count, column_count FROM pivot('long', 'wide', 'id', 'column_name', 'value');
SELECT pivot('long', 'other', 'id', 'value', 'column_name');
INSERT INTO wide VALUES (1, 2, NULL);
SELECT pivot('long', 'other', 'id', 'column_name', 'value');
DROP VIEW long;
DROP TABLE wide, "Wide again";
DELETE FROM run_store WHERE verb = 'pivot';
