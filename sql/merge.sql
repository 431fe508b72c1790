SET client_min_messages = warning;
SET datestyle = ISO;
CREATE SCHEMA regress_merge;
SET search_path = regress_merge;
\set by_tax '{"version": 1, "comparisons": [{"column": "tax", "method": "exact", "weight": 1}], "threshold": 1}'
\set counts 'SELECT created, changed, fused, split, unchanged, removed FROM'
CREATE TABLE person (id int PRIMARY KEY, tax text, name varchar(20), email text, street text, city text, zip text,
                     origin text, seen date);
INSERT INTO person VALUES
  (1, 'A', 'J. Smith', 'N/A', '12 Oak St', 'Dayton', NULL, 'web', '2020-01-01'),
  (2, 'A', 'JOHN SMITH', 'js@example.com', '12 Oak St', 'Dayton', '45402', 'crm', '2019-01-01'),
  (3, 'A', 'John Smith', NULL, '9 Elm "Rd"', 'Akron', NULL, 'shop', '2021-01-01'),
  (4, 'B', 'Mary Jnoes', 'mary@', '1 Main St', NULL, '44101', 'web', NULL),
  (5, 'B', 'Mary Jones', 'mary@example.com', '1 Main St', 'Cleveland', NULL, 'web', NULL),
  (6, 'C', 'Mary Jones', 'mj@example.org', NULL, NULL, NULL, 'crm', NULL),
  (7, 'D', 'Ed Wu', 'ed@example.org', NULL, NULL, NULL, 'crm', NULL);

:counts rinse.merge('person', 'golden', model => :'by_tax');
SELECT * FROM golden ORDER BY 1;
SELECT entity_id, l.* FROM generate_series(1, 3) entity_id, rinse.lineage('golden', entity_id) l;
SELECT * FROM rinse.contradictions('golden');

-- A second run writes no row, and views survive it.
CREATE VIEW names AS SELECT entity_id, name FROM golden;
CREATE VIEW versions AS SELECT xmin::text AS writer FROM golden UNION SELECT xmin::text FROM golden_members;
CREATE TABLE before AS TABLE versions;
:counts rinse.merge('person', 'golden', model => :'by_tax');
TABLE versions EXCEPT TABLE before;

-- An address comes from one row, so the latest one borrows no other's ZIP code.
:counts rinse.merge('person', 'golden', model => :'by_tax', keep => '{"street, city, zip": "latest(seen)",
  "name": "preferred(origin, web, crm)", "seen": "max", "origin": "longest", "tax": "sole"}');
SELECT * FROM rinse.lineage('golden', '1');

-- Ids outlast their first row, and are never used again.
DELETE FROM person WHERE id IN (1, 7);
UPDATE person SET tax = 'B' WHERE id = 6;
INSERT INTO person (id, tax, name) VALUES (0, 'A', 'John Smith'), (8, 'E', 'Flo Ray');
:counts rinse.merge('person', 'golden', model => :'by_tax');
UPDATE person SET tax = 'F' WHERE id = 0;
ALTER TABLE person ADD score numeric DEFAULT 1.50;
ALTER TABLE golden ADD remark text DEFAULT 'mine';
:counts rinse.merge('person', 'golden', model => :'by_tax');
SELECT entity_id, array_agg(key ORDER BY key), name, score, remark
FROM golden JOIN golden_members USING (entity_id) GROUP BY golden.entity_id ORDER BY 1;
SELECT entity_id, event, other_entity_id FROM golden_events ORDER BY run_id, entity_id;
SELECT rinse.lineage('golden', 3);

-- It overwrites no table but its own.
CREATE TABLE other (id int PRIMARY KEY, tax text);
SELECT rinse.merge('person', 'other');
SELECT rinse.merge('person', 'person');
SELECT rinse.merge('other', 'golden');
CREATE TABLE "Gold 2_members" AS SELECT 'mine' AS whose;
:counts rinse.merge('other', 'regress_merge."Gold 2"');
TABLE "Gold 2_members";
SELECT rinse.lineage('person', 1);

SELECT rinse.merge('before', 'g');
SELECT rinse.merge('golden', 'g');
SELECT rinse.merge('person', 'g', '{"street": "sole"}', model => :'by_tax');
SELECT rinse.merge('person', 'g', '["name"]');
SELECT rinse.merge('person', 'g', '{"nmae": "longest"}');
SELECT rinse.merge('person', 'g', '{"name": "newest"}');
SELECT rinse.merge('person', 'g', '{"name": "latest"}');
SELECT rinse.merge('person', 'g', '{"city": "longest", "city, zip": "best"}');

-- Rows that refer to a fused entity follow it.
CREATE TABLE firm AS SELECT n AS id, 'T' || n AS tax FROM generate_series(1, 3) n;
SELECT created FROM rinse.merge('firm', 'firms', key => 'id', model => :'by_tax');
CREATE TABLE bill (id int, firm int REFERENCES firms ON DELETE CASCADE);
INSERT INTO bill VALUES (1, 1), (2, 2), (3, 3);
UPDATE firm SET tax = 'T1' WHERE id = 2;
SELECT fused FROM rinse.merge('firm', 'firms', key => 'id', model => :'by_tax');
SELECT * FROM bill ORDER BY id;

-- Entities outlast a change of key, also to one with the same values in other rows.
\set members 'SELECT tax, entity_id, key FROM firms JOIN firms_members USING (entity_id) ORDER BY key;'
DELETE FROM firm WHERE id = 2;
ALTER TABLE firm ADD code int;
UPDATE firm SET code = 4 - id;
:counts rinse.merge('firm', 'firms', key => 'code', model => :'by_tax');
:members

-- A source that is made anew is known only by its names.
ALTER TABLE firm RENAME TO old_firm;
CREATE TABLE firm AS SELECT id, tax, code AS number FROM old_firm;
:counts rinse.merge('firm', 'firms', key => 'number', model => :'by_tax');
ALTER TABLE firms RENAME code TO number;
:counts rinse.merge('firm', 'firms', key => 'number', model => :'by_tax');
:members

-- Another column under the key's name is another key.
\set merge :counts ' rinse.merge(''firm'', ''firms'', model => ''' :by_tax ''');'
ALTER TABLE firm RENAME number TO old_number;
ALTER TABLE firm ADD number int;
UPDATE firm SET number = id;
ALTER TABLE firm ADD PRIMARY KEY (number);
:merge
:members
ALTER TABLE firm DROP number, ADD number int;
UPDATE firm SET number = id;
ALTER TABLE firm ADD PRIMARY KEY (number);
:merge
ALTER TABLE firms DROP number;
:merge

-- A key of another type must still find its members, unless it is written alike.
INSERT INTO firm (number, tax) VALUES (9, 'T9');
:merge
DELETE FROM firm WHERE number = 9;
ALTER TABLE firm ALTER number TYPE bigint;
:merge
ALTER TABLE firm ALTER number TYPE numeric(4, 1);
:merge
UPDATE firms_members SET key = rinse.stable_text(key::numeric(4, 1));
:merge
:members

-- A wider key lets rows share the former one.
ALTER TABLE firm ADD region text DEFAULT 'eu', DROP CONSTRAINT firm_pkey, ADD PRIMARY KEY (region, number);
INSERT INTO firm (region, number, tax) VALUES ('as', 1, 'Z');
:merge
DELETE FROM firm WHERE region = 'as';
:merge
INSERT INTO firm (region, number, tax) VALUES ('as', 1, 'Z');
:merge
:members

-- A domain that refuses NULL comes and goes.
CREATE DOMAIN required AS varchar(3) NOT NULL;
ALTER TABLE firm ADD size required DEFAULT 'big';
:merge
:counts rinse.merge('firm', 'sized', model => :'by_tax');
ALTER TABLE firm DROP size;
INSERT INTO firm (number, tax) VALUES (5, 'T5');
:merge
:counts rinse.merge('firm', 'sized', model => :'by_tax');

-- A record that a guard sets aside is not counted as written.
SELECT rinse.add_rule('firms', 'taxed', 'tax <> ''none'''), rinse.guard('firms');
UPDATE firm SET tax = 'none' WHERE number = 5;
:merge
UPDATE firm SET number = 6 WHERE number = 5;
:merge
DROP SCHEMA regress_merge CASCADE;
