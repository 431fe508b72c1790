SELECT count(*) AS earlier FROM rinse.side_tables \gset
CREATE TABLE country (code text PRIMARY KEY);
INSERT INTO country VALUES ('de'), ('fr');
CREATE TABLE person (id int PRIMARY KEY, email text, age int, country text, zip text, city text);
INSERT INTO person VALUES
  (1, 'a@x', 30, 'de', '10115', 'Berlin'), (2, 'a@x', 17, 'xx', '10115', 'Berlin'),
  (3, 'c', 0, NULL, '10115', 'Bonn'), (4, NULL, NULL, 'fr', '10115', NULL),
  (5, NULL, 50, 'fr', NULL, 'Paris');

SELECT rinse.add_rule('person', 'adult', 'age >= 18 -- the law'),
       rinse.add_rule('person', 'ratio', '100 / age > 0', 'flag'),
       rinse.add_rule('person', 'one email', 'unique (Email)'),
       rinse.add_rule('person', 'known', '(country) REFERENCES country'),
       rinse.add_rule('person', 'place', '("zip") DETERMINES city', 'reject');
SELECT * FROM rinse.rules;
SELECT * FROM rinse.validate('person');
SELECT * FROM rinse.violations('person') ORDER BY 1, 2;
SELECT * FROM rinse.violations('person', 'adult', key => 'email');

-- Rules follow renames and changes of type, and go with their column.
ALTER TABLE person RENAME TO people;
ALTER TABLE people RENAME age TO "Years old";
ALTER TABLE people ALTER "Years old" TYPE bigint;
ALTER TABLE country RENAME code TO iso;
ALTER TABLE country ALTER iso TYPE varchar(2);
ALTER TABLE people DROP city;
SELECT rinse.add_rule('people', 'ratio', 'id > 1'), rinse.drop_rule('people', 'one email');
SELECT name, definition, on_fail FROM rinse.rules;
SELECT * FROM rinse.validate('people');

-- Without a guard they stop nothing.
INSERT INTO people VALUES (6, 'f', 1);

-- Wrong calls.
\set VERBOSITY terse
SELECT rinse.add_rule('people', 'r', 'nothing > 1');
SELECT rinse.add_rule('people', 'r', 'id + 1');
SELECT rinse.add_rule('people', 'r', 'true) OR (false');
SELECT rinse.add_rule('people', 'r', 'true; DROP TABLE people');
SELECT rinse.add_rule('people', 'r', 'id IN (SELECT 1)');
SELECT rinse.add_rule('people', 'r', 'id > 1 / 0');
SELECT rinse.add_rule('people', 'r', 'UNIQUE (id, nothing)');
SELECT rinse.add_rule('people', 'r', '(id) DETERMINES (zip, email)');
SELECT rinse.add_rule('people', 'r', '(id) REFERENCES country (iso)');
SELECT rinse.add_rule('people', 'r', '(id, zip) REFERENCES country');
SELECT rinse.add_rule('people', 'r', 'true', 'ignore');
SELECT rinse.add_rule('people', repeat('r', 64), 'true');
SELECT rinse.add_rule('people', 'person_pkey', 'true');
SELECT rinse.add_rule('people', 'r', NULL);
SELECT rinse.add_rule('rinse.runs', 'r', 'true');
SELECT rinse.drop_rule('people', 'person_pkey');
SELECT rinse.drop_rule('people', 'r', if_exists => true);
SELECT * FROM rinse.violations('people', 'r');
ALTER TABLE people ADD CONSTRAINT forged CHECK (true OR rinse.rule('divert', 'unique', 1));
SELECT * FROM rinse.validate('people');
SELECT rinse.drop_rule('people', 'forged');

-- A sweep logs each failing row once, and keeps the dirty bit true to the rules.
ALTER TABLE people ADD dirty boolean;
SELECT rinse.assert_clean('people');
SELECT rinse.assert_clean('people', 0.7);
SELECT rinse.guard('people');
SELECT rows_read, failed, logged FROM rinse.sweep('people', 'dirty');
SELECT rinse.add_rule('people', 'at', $$email LIKE '%@%'$$);
SELECT rows_read, failed, logged FROM rinse.sweep('people', 'dirty');
SELECT id, dirty FROM people ORDER BY id;
SELECT id, rinse_comment FROM people_exceptions ORDER BY id;
SELECT * FROM rinse.exception_counts('people');
SELECT * FROM rinse.sweep('people', 'email');

-- An empty table, and one as wide as a table can be.
CREATE TABLE nothing ();
SELECT rinse.add_rule('nothing', 'never', 'false'), rinse.guard('nothing');
SELECT * FROM rinse.validate('nothing');
INSERT INTO nothing DEFAULT VALUES;
SELECT format('CREATE TABLE wide (%s)', string_agg(format('c%s int', i), ', ')) AS statement
FROM generate_series(1, 1600) i \gset
:statement;
INSERT INTO wide (c1600) VALUES (0), (NULL);
SELECT rinse.add_rule('wide', 'last', 'c1600 > 0');
SELECT * FROM rinse.validate('wide');
SELECT rinse.guard('wide');

DROP TABLE people, people_exceptions, country, nothing, nothing_exceptions, wide;
SELECT (SELECT count(*) FROM rinse.rules) AS rules, count(*) - :earlier AS remembered FROM rinse.side_tables;
