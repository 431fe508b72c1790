\set SHOW_CONTEXT never
SET datestyle = ISO;
CREATE SCHEMA regress_purge_reading;
SET search_path = regress_purge_reading;
CREATE FUNCTION word(n int) RETURNS text RETURN initcap(translate(left(md5(n::text), 7), '0123456789', 'aeiourstln'));
-- Row n is about person `who`; every other one has a slip in the family name.
CREATE FUNCTION person(n int, who int, OUT id int, OUT first_name text, OUT last_name text, OUT born date,
                       OUT street text, OUT city text) BEGIN ATOMIC
  SELECT n, ('{Alice,Bruno,Clara,Daniel,Edith,Frank,Grace,Henry,Irene,Jacob,Laura}'::text[])[who % 11 + 1],
         word(who) || CASE WHEN n <> who AND n % 2 = 0 THEN 'e' ELSE '' END, date '1940-01-01' + who * 6007 % 23000,
         who * 53 % 700 + 1 || ' ' || word(-who % 40) || ' Road', ('{Leeds,York,Hull,Bath}'::text[])[who % 4 + 1];
END;

-- Twins stay while the duplicates around them go, until a verdict says otherwise.
CREATE TABLE pupil AS SELECT p.* FROM generate_series(1, 220) n, person(n, (n - 1) % 200 + 1) p;
ALTER TABLE pupil ADD PRIMARY KEY (id);
INSERT INTO pupil VALUES (301, 'Maya', 'Thornquist', '2014-09-12', '8 Quarry Lane', 'York'),
                         (302, 'Oscar', 'Thornquist', '2014-09-12', '8 Quarry Lane', 'York');
SELECT deleted FROM rinse.purge('pupil');
SELECT count(*) FROM pupil WHERE id > 300;
SELECT FROM rinse.decide('pupil', '301', '302', true);
SELECT deleted FROM rinse.purge('pupil');

-- Each twin loses her own duplicates. An initial could be either's, and stays.
CREATE TABLE class AS SELECT p.* FROM generate_series(1, 260) n, person(n, (n - 1) % 200 + 1) p;
ALTER TABLE class ADD PRIMARY KEY (id);
INSERT INTO class SELECT 300 + n, name, 'Thornquist', '2014-09-12', '8 Quarry Lane', 'York'
FROM unnest('{Maria,Mario,Maria,Mraio,M}'::text[]) WITH ORDINALITY AS given (name, n);
SET client_min_messages = warning;
SELECT count(*) > 0 AS has_run FROM rinse.clean('class');
SELECT first_name FROM class_clean WHERE last_name = 'Thornquist' ORDER BY 1;
SELECT FROM rinse.drop_flow('class_clean_flow');
SELECT deleted FROM rinse.purge('class', keep => 'first');
SELECT id, first_name FROM class WHERE id > 300 ORDER BY id;

-- Rows that are alike differ only in their size, so that size seems to have nothing to do with them.
CREATE TABLE shirt AS
SELECT row_number() OVER (ORDER BY n, k) AS id, word(n) || ' ' || word(-n) || ' Shirt' AS name,
       ('{Black,Blue,Red,Grey}'::text[])[n % 4 + 1] AS color,
       ('{S,M,L,XL,XXL}'::text[])[(n + k) % 5 + 1] AS size, 10.99 + n % 70 AS price
FROM generate_series(1, 300) n, generate_series(0, 1) k WHERE k = 0 OR n % 7 = 0;
SELECT deleted FROM rinse.purge('shirt', key => 'id');
RESET client_min_messages;

-- The fees of one member are events, whatever the table is called and however they differ.
CREATE TABLE fees AS
SELECT n AS id, word(n % 60) || ' ' || word(n % 60 + 99) AS member, 20 + n % 3 * 7.5 AS amount,
       timestamp '2023-03-01' + n / 60 * interval '30 days' + n * interval '7 min' AS created_at
FROM generate_series(0, 239) n;
CREATE TABLE t1 AS SELECT id, first_name, last_name, born, street, amount, created_at
FROM fees JOIN LATERAL (SELECT first_name, last_name, born, street FROM person(id % 60, id % 60)) p ON true;
CREATE TABLE t2 AS SELECT id, member, amount, created_at::date AS day FROM fees;
CREATE TABLE t3 AS SELECT id, member, amount, 'R-' || upper(left(md5(id::text), 8)) AS receipt FROM fees;
CREATE FUNCTION try(source regclass) RETURNS text LANGUAGE plpgsql SET client_min_messages = warning AS $$
BEGIN
  RETURN deleted FROM rinse.purge(source, key => 'id');
EXCEPTION WHEN object_not_in_prerequisite_state THEN RETURN 'refused';
END $$;
SELECT t, try(t) FROM unnest('{fees,t1,t2,t3}'::regclass[]) t;

SELECT rinse.purge('fees', key => 'id');
BEGIN;
SELECT FROM rinse.set_table('fees', 'things');
SELECT try('fees');
ROLLBACK;

-- People who signed up twice are records, though they did so at different times.
CREATE TABLE signup AS SELECT p.*, timestamp '2023-03-01' + n * interval '31 hours' AS created_at
FROM generate_series(1, 220) n, person(n, (n - 1) % 200 + 1) p;
SELECT try('signup');

-- Repeats that are equal to the letter may be visits, unless the time is that of the last change.
CREATE TABLE seen AS
SELECT n AS id, first_name, last_name, born, street, timestamp '2023-03-01' + n * interval '31 hours' AS created_at
FROM generate_series(1, 220) n, person((n - 1) % 200 + 1, (n - 1) % 200 + 1);
CREATE TABLE edited (id, first_name, last_name, born, street, updated_at) AS TABLE seen;
SELECT t, try(t) FROM unnest('{seen,edited}'::regclass[]) t;
SELECT FROM rinse.set_table('seen', 'things');
SELECT try('seen');

-- Equal events may be two events or one. Only the user's word settles that.
CREATE TABLE payments AS SELECT id, member, amount, created_at AS paid_at FROM fees;
INSERT INTO payments SELECT 1000 + id, member, amount, paid_at FROM payments WHERE id < 5;
SELECT deleted FROM rinse.purge('payments', key => 'id');
BEGIN;
SELECT deleted FROM rinse.purge('payments', '{member, amount, paid_at}', 'id');
ROLLBACK;
BEGIN;
SELECT FROM rinse.set_table('payments', 'events', identified_by => ARRAY['member', 'amount', 'paid_at']);
SELECT try('payments');
ROLLBACK;
SELECT FROM rinse.set_table('payments', 'events');
SELECT deleted FROM rinse.purge('payments', key => 'id');
SELECT FROM rinse.set_table('payments', 'events', '{member, paid_at}');
SELECT deleted FROM rinse.purge('payments', key => 'id');

-- Rows that are equal but for their line, and share an identifier, are duplicates.
CREATE TABLE orders AS
SELECT n AS id, 'PO-' || upper(left(md5((n % 150)::text), 8)) AS order_no, word(n % 150 % 40) AS buyer,
       date '2022-05-01' + n % 150 AS ordered_on FROM generate_series(1, 162) n;
CREATE TABLE lines AS SELECT id, 5000 + id AS line_no, order_no, buyer, ordered_on FROM orders;
CREATE TABLE papers AS
SELECT n AS id, 'A study of ' || word(n % 80) AS title, '10.5555/p' || n % 80 AS doi, (date '2021-06-01' + n % 80)::text AS date
FROM generate_series(1, 92) n;
SELECT t, try(t) FROM unnest('{orders,lines,papers}'::regclass[]) t;

-- An invoice's number is not its lines' own, so two equal lines may both be meant.
CREATE TABLE sale AS
SELECT n AS id, 'INV-' || 1000 + n / 2 AS invoice, word(n / 2 % 7) || ' Ltd' AS customer, date '2024-01-01' + n / 2 AS sold_on,
       ('{Support,Licence,Training}'::text[])[1 + n % 3] AS item, 1 + n % 2 AS qty, ('{120,1500,400}'::numeric[])[1 + n % 3] AS price
FROM generate_series(2, 201) n;
INSERT INTO sale SELECT id + 1000, invoice, customer, sold_on, item, qty, price FROM sale WHERE id IN (10, 20, 30);
SELECT try('sale');
SELECT FROM rinse.set_table('sale', 'events');
SELECT try('sale');
SELECT FROM rinse.set_table('sale', 'events', '{invoice, item}');
SELECT try('sale');

-- A sign makes another product. Case, spacing and a full stop do not.
CREATE TABLE ware AS
SELECT n AS id, word(n % 10) || ' ' || word(100 + n / 10) AS title, word(200 + n % 7) AS brand, 'For ' || word(300 + n) AS note
FROM generate_series(1, 150) n;
INSERT INTO ware
SELECT 200 + row_number() OVER (), title, word(200 + n::int % 7), 'For ' || word(500 + n::int)
FROM unnest('{Learning C++|Learning C#|Learning C#,Glasses +1.5|Glasses -1.5,Phone S24|Phone S24+,Cable 1.5 m|Cable 15 m,
              Pipe 1/2 in|Pipe 12 in,Gift card $50|Gift card £50,Hose 2.5 m|HOSE  2.5 M.}'::text[]) WITH ORDINALITY AS pairs (titles, n),
     string_to_table(titles, '|') title;
SELECT try('ware');
SELECT title FROM ware WHERE id > 200 ORDER BY id;

-- So does a word that others have too, a prefix, or a direction. The five slips go.
CREATE TABLE goods AS
SELECT 2 * n + k AS id, concat_ws(' ', word(n), word(n + 900), (ARRAY[['sodium nitrate', 'sodium nitrite'], ['plug male', 'plug female'],
                                                                     ['HDMI to VGA', 'VGA to HDMI']])[n % 3 + 1][k + 1]) AS name,
       word(n % 30 + 2000) AS brand, 10.99 + n AS price
FROM generate_series(1, 200) n, generate_series(0, (n % 7 = 0)::int) k;
INSERT INTO goods SELECT 1000 + id, overlay(name PLACING '' FROM 3 FOR 1), brand, price FROM goods WHERE id <= 10;
SELECT try('goods');

-- The periods of a history match, and none is a duplicate. The three copies go.
CREATE TABLE residence AS
SELECT 2 * n + k AS id, first_name, last_name, lower(first_name || '.' || last_name) || '@example.org' AS email, born,
       n + k || ' ' || word(n % 30 + k) || ' Road' AS street, since - 700 * k AS valid_from, CASE k WHEN 1 THEN since END AS valid_to
FROM generate_series(1, 200) n, generate_series(0, (n % 7 = 0)::int) k, person(n, n), LATERAL (SELECT date '2015-01-01' + n * 17) s (since);
INSERT INTO residence SELECT 1000 + id, first_name, last_name, email, born, street, valid_from, valid_to FROM residence WHERE id <= 6;
ALTER TABLE residence ADD PRIMARY KEY (id);
SET client_min_messages = warning;
SELECT rows_in - rows_out AS merged FROM rinse.clean('residence') WHERE step = 'merged';
RESET client_min_messages;
SELECT try('residence');

-- Rows of one person that each have a number and a sum of their own may be accounts.
CREATE TABLE account AS
SELECT 2 * n + k AS id, first_name || ' ' || last_name || repeat('e', k * (n % 28 = 0)::int) AS holder,
       lower(last_name) || '@example.org' AS email,
       'AC' || 10000000 + n * 7919 || 10 + (n * 7 + k * 33) % 89 AS account_no, ('{checking,savings}'::text[])[k + 1] AS kind,
       (n * 613 + k * 9001) % 30000 / 100.0 AS balance
FROM generate_series(1, 200) n, generate_series(0, (n % 7 = 0)::int) k, person(n, n);
SELECT try('account');

-- The sizes of one product are variants, and all of a long text counts.
CREATE TABLE product AS
SELECT n AS id, word(n / 3) || ' ' || word(n / 3 + 500) || ' Jacket' AS title, ('{S,M,L}'::text[])[n % 3 + 1] AS size,
       30 + n / 3 AS price FROM generate_series(0, 179) n;
CREATE TABLE deed AS
SELECT n AS id, repeat('The parties named below agree as follows. ', 70)
       || (SELECT string_agg(word(n * 999 + i), ' ') FROM generate_series(1, 300) i) AS body
FROM generate_series(1, 12) n;
SELECT t, try(t) FROM unnest('{product,deed}'::regclass[]) t;
SET client_min_messages = warning;
DROP SCHEMA regress_purge_reading CASCADE;
