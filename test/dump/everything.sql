-- A database that uses every thing that pg_rinse stores. Run by its owner, who is no superuser.
CREATE EXTENSION pg_rinse;

-- The dropped columns give the others new numbers in a restored table.
CREATE TABLE raw (gone int, id int PRIMARY KEY, name text, email text, born text, phone text, city text);
ALTER TABLE raw DROP gone;
INSERT INTO raw VALUES
  (1, 'Anna Lindqvist', 'anna@example.com', '1975-02-28', '555-0101', 'Malmö'),
  (2, 'Anna Lindqvist', 'anna@example.com', '1975-02-28', '555-0101', 'Malmö'),
  (3, 'Omar Haddad', 'omar@example.org', '1988-11-05', '5550102', 'Lund'),
  (4, 'Mei Chen', 'mei@example.net', '1990-13-45', '555-0103', 'Lund'),
  (5, 'Ben Roy', 'ben@example.com', '2090-01-01', '555-0104', 'Ystad'),
  (6, 'Ada Okafor', 'ada@example.org', '1969-07-20', '555-0105', 'Ystad');
CREATE INDEX raw_name ON raw USING gist (name rinse.fuzzy_ops);
CREATE INDEX raw_city ON raw (rinse.fold(city));
CREATE VIEW families AS SELECT id, n.family FROM raw, rinse.parse_name(name) n;

SELECT rinse.add_words('towns', $$VALUES ('Mö', 'Malmö'), ('Lund', NULL)$$);

CREATE TABLE summaries AS
  SELECT rinse.summarize(n % 7) AS exact, rinse.summarize(n, 0) AS sketch FROM generate_series(1, 99) n;
SELECT rinse.snapshot('raw', 'first');

-- Rules of each kind, a guard, exceptions and history.
CREATE TABLE town (gone int, name text PRIMARY KEY);
ALTER TABLE town DROP gone;
INSERT INTO town VALUES ('Malmö'), ('Lund'), ('Ystad');
CREATE TABLE customer (id int PRIMARY KEY, name text, email text, born date, phone text, city text);
SELECT rinse.bind('raw', 'phone', 'phone'), rinse.bind('customer', 'phone', 'phone');
SELECT rinse.mark_format('raw', 'phone', '9999999', 'violates'), rinse.mark_reviewed('raw', 'phone'),
       rinse.set_replacement('raw', 'phone', '5550102', '555-0102');
SELECT rinse.add_rule('customer', 'born', $$born < '2020-01-01'$$),
       rinse.add_rule('customer', 'one_email', 'UNIQUE (email)'),
       rinse.add_rule('customer', 'known_town', '(city) REFERENCES town (name)'),
       rinse.add_rule('customer', 'one_city', '(phone) DETERMINES city', 'flag');
SELECT rinse.load('raw', 'customer', upsert_on => '{id}');
CREATE VIEW delta AS SELECT 6 AS id, 'Lund' AS city;
SELECT rinse.load('delta', 'customer', upsert_on => '{id}');
SELECT rinse.guard('customer');

-- A verdict, golden records, and a change that can be undone.
CREATE TABLE judged (id int PRIMARY KEY, name text, email text);
INSERT INTO judged SELECT id, name, email FROM raw;
SELECT rinse.decide('judged', '5', '6', true);
SELECT rinse.merge('raw', 'golden');
CREATE TABLE mailing (id int PRIMARY KEY, name text, email text);
INSERT INTO mailing SELECT id, name, email FROM raw;
SELECT rinse.purge('mailing');

SELECT rinse.define_flow('crm', $$
  CREATE MAPPING typed FROM raw SELECT name, born::date;
  CREATE CLUSTERING groups FROM typed BY same(name);
  CREATE MERGING persons FROM groups SELECT sole(name) AS name, min(born) AS born;
  PUBLISH persons AS public.person;
$$);
SELECT rinse.run_flow('crm');
SELECT rinse.correct('crm.typed', 3, 'name', 'Omar Hadad');
SELECT rinse.run_flow('crm');

CREATE TABLE stock (id int PRIMARY KEY, amount text);
INSERT INTO stock SELECT n, CASE n WHEN 7 THEN 'N/A' ELSE (n * 3)::text END FROM generate_series(1, 30) n;
SELECT rinse.clean('stock');
SELECT rinse.repair('stock');

\ir since-0.1.0.sql
