-- Rows that share much and are different things. Each table says how many rows must go.
SET client_min_messages = warning;
CREATE FUNCTION pick(words text, i int) RETURNS text
  RETURN (string_to_array(words, ' '))[1 + i % cardinality(string_to_array(words, ' '))];
CREATE FUNCTION draw(i int, salt text) RETURNS int RETURN ('x' || left(md5(i || salt), 6))::bit(24)::int;
CREATE FUNCTION given(i int) RETURNS text RETURN pick(
  'James Mary Robert Linda Michael Susan David Karen Thomas Nancy Kevin Betty Brian Helen George', i);
CREATE FUNCTION family(i int) RETURNS text RETURN
  pick('Ander Black Carl Dun Ever Fair Gold Hart Kings Lang Mont North Oak Pember Rad Stan Thorn Wake Whit York', i)
  || pick('son wood ley ford field ton man berg well more by ridge worth stein croft', i / 20);
CREATE FUNCTION street(i int) RETURNS text RETURN 1 + draw(i, 'n') % 900 || ' ' || family(draw(i, 's')) || ' St';
CREATE FUNCTION mistyped(value text) RETURNS text RETURN overlay(value PLACING '' FROM 3 FOR 1);

-- Siblings with a parent's address, twins among them: the 40 copies.
CREATE TABLE student AS
  SELECT row_number() OVER ()::int AS id, given(draw(f, 'g') + 4 * k) AS first_name, family(f) AS last_name,
         date '2010-01-01' + draw(f * 3 + CASE WHEN f % 13 = 0 THEN 0 ELSE k END, 'd') % 3000 AS dob,
         lower(family(f)) || '@example.org' AS email, '617-555-' || 1000 + f * 7 AS phone, street(f)
  FROM generate_series(0, 239) f, generate_series(0, f % 3) k;
INSERT INTO student SELECT 1000 + id, first_name, mistyped(last_name), dob, email, phone, street
FROM student WHERE last_name NOT IN (SELECT family(f) FROM generate_series(0, 239, 13) f) ORDER BY id LIMIT 40;
ALTER TABLE student ADD PRIMARY KEY (id);
SELECT deleted FROM rinse.purge('student');

-- A name that rhymes may be a twin's, but not with the other's own address: the 20 copies.
CREATE TABLE client (id serial PRIMARY KEY, first_name text, last_name text, dob date, email text, street text);
INSERT INTO client (first_name, last_name, dob, email, street)
SELECT CASE WHEN k = 0 THEN name ELSE chr(96 + i % 26 + 1) || lower(name) END, family(i),
       date '1950-01-01' + draw(i, 'd') % 20000,
       lower(CASE WHEN i BETWEEN 21 AND 25 THEN 'home' ELSE name END || '.' || family(i)) || '@example.org', street(i)
FROM generate_series(1, 290) i, given(draw(i, 'g')) name, generate_series(0, (i <= 25)::int) k;
SELECT deleted FROM rinse.purge('client');

-- Colleagues with the firm's address: none.
CREATE TABLE contact AS
  SELECT row_number() OVER ()::int AS id, given(draw(c * 9 + k, 'g')) || ' ' || family(draw(c, 'f') + k * 47) AS name,
         family(c) || ' LLC' AS company, 'info@' || lower(family(c)) || '.example' AS email,
         '617-555-' || 1000 + c * 7 AS phone, street(c)
  FROM generate_series(1, 120) c, generate_series(0, c % 7) k;
SELECT count(*) - count(DISTINCT cluster) AS merged FROM rinse.dedupe('contact', key => 'id');

-- Fathers and sons, with the suffix in a column: the 25 copies.
CREATE TABLE member (id serial PRIMARY KEY, first_name text, last_name text, suffix text, phone text, street text);
INSERT INTO member (first_name, last_name, suffix, phone, street)
SELECT given(draw(i, 'g')), CASE WHEN k = 1 AND i > 15 THEN mistyped(family(i)) ELSE family(i) END,
       CASE WHEN i <= 15 THEN pick('Sr. Jr.', k) END, '617-555-' || 1000 + i * 7, street(i)
FROM generate_series(1, 290) i, generate_series(0, (i <= 40)::int) k;
SELECT deleted FROM rinse.purge('member');

-- The branches of a chain, with one hotline: none.
CREATE TABLE store AS
  SELECT i AS id, street(i), pick('Dayton Akron Toledo Boston Austin Denver Salem Tampa', draw(i, 'c')) AS city,
         CASE WHEN i <= 60 THEN family(i % 4) || ' Coffee' ELSE family(i) || pick('Diner Bakery Garage', i) END AS name,
         '617-555-' || 1000 + CASE WHEN i <= 60 THEN i % 4 ELSE i END * 13 AS phone
  FROM generate_series(1, 300) i;
SELECT count(*) - count(DISTINCT cluster) AS merged FROM rinse.dedupe('store', key => 'id');

-- Variants whose codes differ in a letter, many entered twice: one row for each of 600 codes stays.
CREATE TABLE product (id serial PRIMARY KEY, name text, color text, size text, price numeric, sku text);
INSERT INTO product (name, color, size, price, sku)
SELECT pick('Acme Nordic Zenith Orion', i) || ' ' || family(i * 7) || ' Shirt', c, s, 9.99 + draw(i, 'p') % 80,
       'A' || 100 + i || '-' || upper(left(c, 3)) || '-' || s
FROM generate_series(1, 60) i, unnest('{Red, Black}'::text[]) c, unnest('{S, M, L, XL, XXL}'::text[]) s;
INSERT INTO product (name, color, size, price, sku)
SELECT mistyped(name), color, size, price, sku FROM product WHERE id % 3 = 0;
SELECT deleted FROM rinse.purge('product');
SELECT count(*), count(DISTINCT sku) FROM product;

-- Variants named in the title: the one copy, which does not bring its other sizes along.
CREATE TABLE item (id serial PRIMARY KEY, name text, price numeric);
INSERT INTO item (name, price)
SELECT pick('Nordic Zenith Orion', i) || ' ' || family(i * 7) || ' Sweatshirt ' || c || ' ' || s, 9.99 + draw(i, 'p') % 80
FROM generate_series(1, 40) i, unnest('{Blue, Black}'::text[]) c, unnest('{S, M, L, XL}'::text[]) s;
INSERT INTO item (name, price) SELECT mistyped(name), price FROM item WHERE id = 1;
SELECT deleted FROM rinse.purge('item');

-- Each of a customer's equal orders is linked: all 600.
CREATE TABLE customer AS
  SELECT i AS id, given(draw(i, 'g')) || ' ' || family(i) AS name, lower(family(i)) || '@example.org' AS email
  FROM generate_series(1, 250) i;
CREATE TABLE orders AS
  SELECT o AS order_no, name, email FROM generate_series(1, 600) o JOIN customer ON id = 1 + draw(o, 'c') % 250;
SELECT count(*) FROM rinse.link('orders', 'customer');

-- A verdict outlasts an edit, but does not pass to the next rows with its keys.
CREATE TABLE staging (id serial PRIMARY KEY, name text, email text);
INSERT INTO staging (name, email) VALUES ('Mary Walker', 'mw@x.org'), ('M. Hill', 'mary@w.org');
SELECT changed FROM rinse.decide('staging', '1', '2', true);
UPDATE staging SET email = 'new@y.org' WHERE id = 2;
SELECT count(DISTINCT cluster) FROM rinse.dedupe('staging');
TRUNCATE staging RESTART IDENTITY;
INSERT INTO staging (name, email) VALUES ('Kevin Young', 'ky@q.org'), ('Linda Baker', 'lb@z.org');
RESET client_min_messages;
SELECT count(DISTINCT cluster) FROM rinse.dedupe('staging');
SELECT changed FROM rinse.decide('staging', '1', '2', true);
SELECT count(DISTINCT cluster) FROM rinse.dedupe('staging');

DROP TABLE student, client, contact, member, store, product, item, customer, orders, staging;
DROP FUNCTION street, mistyped, given, family(int), pick, draw;
