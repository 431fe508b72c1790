SET search_path TO public, rinse;
SET client_min_messages = warning;
-- The results must not depend on what this machine has installed.
SET rinse.word_lists = '';

-- Runs every fix, each on the table as it was.
CREATE FUNCTION run_fixes(source regclass) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  statement text;
  ran bigint := 0;
  found_rows bigint;
BEGIN
  FOREACH statement IN ARRAY ARRAY(SELECT fix FROM problems(source)) LOOP
    BEGIN
      EXECUTE statement;
      GET DIAGNOSTICS found_rows = ROW_COUNT;
      ASSERT found_rows > 0 OR statement LIKE 'ALTER%', statement;
      RAISE SQLSTATE 'RX000';
    EXCEPTION WHEN SQLSTATE 'RX000' THEN
      ran := ran + 1;
    END;
  END LOOP;
  RETURN ran;
END $$;

CREATE TABLE shops (shop_id int PRIMARY KEY, manager text);
INSERT INTO shops SELECT n, 'Manager ' || chr(64 + n) FROM generate_series(1, 12) n;
CREATE TABLE sales (
  id int PRIMARY KEY, shop_id int, manager text, city text, state text, weight text, paid text,
  email text, ordered text, shipped date, quantity int, price numeric, total numeric
);
INSERT INTO sales
  SELECT n, shop, 'Manager ' || chr(64 + shop),
         (ARRAY['Boston', 'Chicago', 'San Diego', 'Denver', 'Saint Louis', 'Seattle'])[shop % 6 + 1],
         (ARRAY['MA', 'IL', 'CA', 'CO', 'MO', 'WA'])[shop % 6 + 1],
         10 + n * 7 % 31, CASE WHEN n % 7 < 3 THEN 'yes' ELSE 'no' END,
         left(md5(n::text), 8) || '@example.com', to_char(day, 'YYYY-MM-DD'), day + n % 11 + 1,
         quantity, price, quantity * price
  FROM generate_series(1, 240) n,
    LATERAL (SELECT n % 12 + 1, date '2020-01-01' + n * 37 % 701, n % 5 + 1, 3.25 + n * 13 % 47)
      v (shop, day, quantity, price);

-- A clean table has nothing to be said of it, and neither has an empty one.
SELECT * FROM problems('sales');
SELECT * FROM suggest_repairs('sales');
CREATE TABLE nothing (LIKE sales);
SELECT * FROM problems('nothing');

UPDATE sales SET city = 'Chicgo' WHERE id = 12;
UPDATE sales SET city = 'Chicago ' WHERE id = 24;
UPDATE sales SET city = 'SAN DIEGO' WHERE id = 13;
UPDATE sales SET city = 'Diego San' WHERE id = 25;
UPDATE sales SET city = 'St. Louis' WHERE id = 15;
UPDATE sales SET city = 'Denver CO', state = NULL WHERE id = 14;
UPDATE sales SET state = 'WA' WHERE id = 17;
UPDATE sales SET state = NULL WHERE id = 18;
UPDATE sales SET state = 'Illinois' WHERE id = 36;
UPDATE sales SET weight = weight || ' kg' WHERE id IN (1, 2, 3);
UPDATE sales SET weight = 'N/A' WHERE id = 4;
UPDATE sales SET weight = '90000' WHERE id = 5;
UPDATE sales SET paid = 'Y' WHERE id = 7;
UPDATE sales SET email = 'a@example.com; b@example.com' WHERE id = 6;
UPDATE sales SET email = 'nobody.example.com' WHERE id = 8;
UPDATE sales SET email = ordered, ordered = email WHERE id = 9;
UPDATE sales SET ordered = to_char(ordered::date, 'DD Mon YYYY') WHERE id = 10;
UPDATE sales SET shipped = shipped - 40 WHERE id = 40;
UPDATE sales SET total = total + 1 WHERE id = 41;
UPDATE sales SET shop_id = 99, manager = 'Nobody' WHERE id = 42;
UPDATE sales SET price = NULL WHERE id = 43;
UPDATE shops SET manager = 'Somebody Else' WHERE shop_id = 12;
INSERT INTO sales
  SELECT id + 1000, shop_id, manager, city, state, weight, paid, email, ordered, shipped, quantity,
         price, total
  FROM sales WHERE id IN (50, 51);

SELECT column_name, problem, count, example FROM problems('sales');
SELECT fix FROM problems('sales') WHERE column_name = 'weight';
SELECT run_fixes('sales') = (SELECT count(*) FROM problems('sales')) AS all_ran;
SELECT key, value, suggestion, action, basis, confidence, reason
FROM suggest_repairs('sales', columns => '{city,state}') ORDER BY key::int, column_name;

-- The order of the rows has no say.
CREATE VIEW backwards AS SELECT * FROM sales ORDER BY id DESC;
SELECT * FROM suggest_repairs('sales') EXCEPT SELECT * FROM suggest_repairs('backwards', 'id');

-- Repair, a second run, and undo.
CREATE TABLE former AS TABLE sales;
SELECT run_id AS first_run, replaced, to_review FROM repair('sales') \gset
SELECT :replaced AS replaced, :to_review AS to_review;
SELECT replaced FROM repair('sales');
SELECT id, city, state FROM sales WHERE id IN (12, 14, 17, 18) ORDER BY id;
UPDATE sales SET city = 'Cicero' WHERE id = 12;
SELECT cells_restored, left_alone FROM undo(:first_run);
SELECT id, city FROM (TABLE sales EXCEPT TABLE former) changed;

-- A value is moved as a whole, whichever of its columns is asked for.
SELECT replaced FROM repair('sales', columns => '{city}', kinds => '{misplaced}');
SELECT city, state FROM sales WHERE id = 14;
SELECT replaced FROM repair('sales', min_confidence => 1);

-- The owner's rules, replacements and dictionaries.
CREATE TABLE pets (id int PRIMARY KEY, tag text, kind text, legs int, note text NOT NULL);
INSERT INTO pets VALUES (1, 'a', 'dog', 4, 'x'), (2, 'a', 'dog', 4, 'y'), (3, 'a', 'cat', 4, 'N/A'),
  (4, 'b', 'hound', -2, 'z'), (5, 'c', 'parot', 2, 'w');
SELECT FROM add_rule('pets', 'legs', 'legs >= 0');
SELECT FROM add_rule('pets', 'tag', '(tag) DETERMINES kind');
SELECT FROM set_replacement('pets', 'kind', 'hound', 'dog');
SELECT FROM add_words('regress_repair', $$VALUES ('parrot'), ('dog'), ('cat')$$);
SELECT * FROM suggest_repairs('pets');
SELECT key, suggestion FROM suggest_repairs('pets', columns => '{kind}', dictionary => 'regress_repair');
SELECT FROM drop_dictionary('regress_repair');

-- Three feeds are often wrong, and agree on part 0. Being repaired does not make them look right.
CREATE TABLE reports AS
  SELECT 5 * part + feed AS id, 'feed ' || feed AS source, 'part ' || part AS part,
         100 + part + CASE WHEN feed < 2 THEN 0 WHEN part = 0 THEN 50
                           WHEN feed - 2 IN (part % 3, part % 4) THEN 100 * feed ELSE 0 END AS weight
  FROM generate_series(0, 29) part, generate_series(0, 4) feed;
SELECT DISTINCT value, suggestion, action, reason FROM suggest_repairs('reports', 'id')
WHERE key::int < 5 ORDER BY 1;
SELECT replaced FROM repair('reports', 'id');
SELECT replaced FROM repair('reports', 'id', min_confidence => 0.8, reported_by => 'source');
SELECT DISTINCT value, suggestion, action, reason FROM suggest_repairs('reports', 'id')
WHERE key::int < 5 ORDER BY 1;

-- Odd names and types, with a key, without one, and behind a view.
CREATE TYPE mood AS ENUM ('glad', 'sad', 'calm');
CREATE TABLE "Odd 't" ("a ""b"", {c}" text, "select" char(8), "NULL" text, doc json, mood mood,
                       day date, t int[], twice text GENERATED ALWAYS AS ("NULL" || ' ') STORED);
INSERT INTO "Odd 't"
  SELECT CASE n WHEN 1 THEN ' \x' ELSE md5(n::text) END, 'g' || n % 12,
         CASE n WHEN 2 THEN 'MÃ¶bel' ELSE 'Möbel' END, CASE WHEN n > 1 THEN '{}'::json END,
         (enum_range(NULL::mood))[CASE n WHEN 3 THEN 2 ELSE n % 3 + 1 END],
         date '2020-01-01' + CASE n WHEN 4 THEN 5 ELSE n % 12 END, ARRAY[n]
  FROM (SELECT generate_series(1, 120) UNION ALL SELECT 7) numbers (n);
SELECT column_name, problem, count, fix FROM problems('"Odd ''t"');
CREATE VIEW odd_view AS TABLE "Odd 't";
SELECT run_fixes('"Odd ''t"'), run_fixes('odd_view');
SELECT * FROM repair('"Odd ''t"');
ALTER TABLE "Odd 't" ADD "Row Id" int GENERATED ALWAYS AS IDENTITY;
SELECT run_fixes('"Odd ''t"');
SELECT replaced, to_review FROM repair('"Odd ''t"', 'Row Id');

-- What a trigger, a guard or a constraint refuses or alters is left for review, and leaves no trace.
CREATE TABLE towns (id int PRIMARY KEY, name text, size int);
INSERT INTO towns SELECT n, CASE WHEN n <= 6 THEN 'Ulm ' ELSE 'Ulm' END, CASE n WHEN 3 THEN 0 ELSE 1 END
FROM generate_series(1, 60) n;
CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF NEW.id = 2 THEN NEW.name := 'ULM'; END IF;
  IF NEW.id = 5 AND TG_WHEN = 'AFTER' THEN UPDATE towns SET size = 2 WHERE id = 5 AND size = 1; END IF;
  RETURN CASE WHEN NEW.id <> 1 THEN NEW END;
END $$;
CREATE TRIGGER early BEFORE UPDATE ON towns FOR EACH ROW EXECUTE FUNCTION meddle();
CREATE TRIGGER late AFTER UPDATE ON towns FOR EACH ROW EXECUTE FUNCTION meddle();
ALTER TABLE towns ADD CHECK (id <> 4 OR name <> 'Ulm');
SELECT FROM add_rule('towns', 'peopled', 'size > 0'), guard('towns');
SET client_min_messages = notice;
SELECT replaced, to_review FROM repair('towns', columns => '{name}');
SET client_min_messages = warning;
SELECT array_agg(name ORDER BY id) AS names, (SELECT count(*) FROM towns_exceptions) AS exceptions
FROM towns WHERE id <= 6;

-- Columns that an index keeps apart or that other rows refer to are not changed.
CREATE TABLE bound (id int PRIMARY KEY, free text, folded text, chosen text, apart text, named text)
  PARTITION BY RANGE (id);
CREATE TABLE bound_all PARTITION OF bound DEFAULT;
INSERT INTO bound SELECT n, v, v, v, v, v
FROM generate_series(1, 60) n, concat('Ulm', CASE n WHEN 1 THEN ' ' END) v;
CREATE UNIQUE INDEX ON bound_all ((lower(folded) || id)) WHERE chosen <> '';
ALTER TABLE bound_all ADD EXCLUDE ((upper(apart)) WITH =, id WITH =);
CREATE TABLE binder (name text);
SELECT FROM add_rule('binder', 'known', '(name) REFERENCES bound (named)');
SELECT column_name, action FROM suggest_repairs('bound');

-- A foreign key is followed whatever its table is called.
CREATE TABLE party AS SELECT 1000 + n * 7 AS id, (ARRAY['Boston', 'Chicago', 'Denver', 'Austin', 'Tampa'])[n % 5 + 1] AS city
FROM generate_series(1, 300) n;
ALTER TABLE party ADD PRIMARY KEY (id);
CREATE TABLE deals AS SELECT id / 7 AS no, id AS customer_id, city FROM party;
ALTER TABLE deals ADD PRIMARY KEY (no), ADD FOREIGN KEY (customer_id) REFERENCES party;
UPDATE deals SET city = 'Denver' WHERE customer_id = 1035;
SELECT key, kind FROM suggest_repairs('deals');
DROP TABLE towns, binder, bound, deals, party;
DROP TABLE IF EXISTS towns_exceptions;
DROP FUNCTION meddle;

-- A guess is made on the owner's word, which belongs to the values.
CREATE TABLE homes (id int PRIMARY KEY, town text, region text, note text);
INSERT INTO homes
  SELECT n, 'Town ' || n % 30, 'Region ' || n % 10, CASE WHEN n % 7 < 3 THEN 'Sold' ELSE 'Let' END
  FROM generate_series(1, 600) n;
UPDATE homes SET region = 'Region 9' WHERE id IN (1, 2);
UPDATE homes SET region = NULL WHERE id = 3;
UPDATE homes SET note = 'SOLD' WHERE id = 7;
CREATE VIEW doubts AS
  SELECT key, value, suggestion, action, basis, reason FROM suggest_repairs('homes') ORDER BY 1;
TABLE doubts;
SELECT cells, decisions FROM reject_repairs('homes', keys => '{2,7}');
SELECT cells, decisions FROM accept_repairs('homes');
SELECT cells, decisions FROM accept_repairs('homes');
UPDATE homes SET id = id + 1000;
INSERT INTO homes VALUES (1, 'Town 1', 'Region 9', 'Let'), (2, 'Town 9', 'Region 9', 'Let');
ALTER TABLE homes RENAME town TO place;
TABLE doubts;
SELECT cells, decisions FROM accept_repairs('homes', keys => '{1007}');
SELECT cells, decisions FROM accept_repairs('homes', keys => '{1007}');
SELECT column_of(source_column), value, given_values, accepted, suggestion FROM homes_decisions
ORDER BY 1, 3;
SELECT replaced, to_review FROM repair('homes');
SELECT * FROM homes WHERE id IN (1, 2, 1001, 1002, 1003, 1007) ORDER BY id;
-- A decision ends with a column that it rests on.
UPDATE homes SET region = 'Region 9' WHERE id = 1;
ALTER TABLE homes DROP place;
TABLE doubts;

-- The owner's word on columns and on the table.
UPDATE homes SET note = CASE id WHEN 1 THEN ' Let' ELSE 'pending' END WHERE id IN (1, 2);
SELECT FROM set_column('homes', 'note', missing => '{pending}');
TABLE doubts;
SELECT FROM set_column('homes', 'note', leave_alone => true), set_table('homes', identified_by => '{region}');
SELECT column_name, problem, count FROM problems('homes');
DROP VIEW doubts;
DROP TABLE homes, homes_changes;

-- A parent table outranks a majority, and a phone number is judged by its own country.
CREATE TABLE firms AS
  SELECT n AS firm_id, CASE n WHEN 1 THEN 'Marlow Joinery' ELSE md5(n::text) END AS name
  FROM generate_series(1, 50) n;
ALTER TABLE firms ADD PRIMARY KEY (firm_id);
CREATE TABLE jobs (id int PRIMARY KEY, firm_id int REFERENCES firms, billed_to text, country text, phone text);
INSERT INTO jobs SELECT n, firm_id, name, 'USA', '(303) 555-' || 1000 + n * 7
FROM generate_series(1, 500) n JOIN firms ON firm_id = 1 + n % 50;
UPDATE jobs SET billed_to = 'MARLOW JOINERY' WHERE firm_id = 1 AND id > 50;
UPDATE jobs SET country = 'Norway', phone = '22 33 44 55' WHERE id = 7;
SELECT column_name, value, suggestion, action, count(*) FROM suggest_repairs('jobs')
GROUP BY 1, 2, 3, 4 ORDER BY 1, 2;
DROP TABLE jobs, firms;

-- A dictionary for text search tells a word from a misspelling.
CREATE TABLE trips AS SELECT n AS id, 'booking number ' || n AS what FROM generate_series(1, 300) n;
UPDATE trips SET what = 'a bookign of sky' WHERE id = 1;
SELECT suggestion, action, basis FROM suggest_repairs('trips', 'id', kinds => '{spelling}');
CREATE TEXT SEARCH DICTIONARY some_words
  (TEMPLATE = ispell, DictFile = ispell_sample, AffFile = ispell_sample);
UPDATE trips SET what = replace(what, 'number', 'football');
SELECT suggestion, action, basis FROM suggest_repairs('trips', 'id', kinds => '{spelling}');
DROP TEXT SEARCH DICTIONARY some_words;

-- Lines that are no records.
ALTER TABLE trips ADD seats text DEFAULT '2', ADD day text DEFAULT '2024-05-06';
INSERT INTO trips VALUES (301, '-----', NULL, NULL), (302, NULL, NULL, NULL);
SELECT problem, count, example, fix FROM problems('trips') WHERE column_name IS NULL;
SELECT run_fixes('trips') > 0 AS ran;
DROP TABLE trips;

-- A person may be called as a town is, and a web address may have a parameter like an entity.
CREATE TABLE guests AS
  SELECT n AS id, (ARRAY['James', 'Mary', 'Robert', 'Linda', 'Susan', 'Charlotte'])[1 + n % 6] AS first_name,
         (ARRAY['Austin', 'Denver', 'Boston', 'Tampa', 'Salem'])[1 + n % 5] AS city,
         'https://example.org/?n=' || n || CASE n WHEN 9 THEN '&copy;=1' ELSE '' END AS page
  FROM generate_series(1, 300) n;
UPDATE guests SET first_name = 'Austin', city = 'Charlotte' WHERE id = 5;
SELECT key, column_name, suggestion, action FROM suggest_repairs('guests', 'id') ORDER BY 1, 2;
DROP TABLE guests;

-- Wrong arguments.
SELECT * FROM suggest_repairs('sales', key => 'city');
SELECT * FROM suggest_repairs('sales', kinds => '{typo}');
SELECT * FROM suggest_repairs('sales', dictionary => 'words');
SELECT * FROM repair('sales', min_confidence => 90);
SELECT * FROM repair('backwards', 'id');

DROP VIEW backwards, odd_view;
DROP TABLE sales, shops, nothing, former, pets, reports, "Odd 't";
DROP TABLE IF EXISTS sales_changes, reports_changes, pets_replacements, "Odd 't_changes";
DROP TYPE mood;
DROP FUNCTION run_fixes;
