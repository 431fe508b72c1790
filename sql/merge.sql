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

-- No child is lost to an action: it follows a fusion, whatever ties it, or the merge fails.
\set SHOW_CONTEXT never
\set merge :counts ' rinse.merge(''shop'', ''shops'', model => :''by_tax'');'
CREATE TABLE shop (id int PRIMARY KEY, tax text, code char(3), rate numeric(4, 2));
INSERT INTO shop SELECT n, 'T' || n, 'c' || n, n FROM generate_series(1, 4) n;
:merge
ALTER TABLE shops ADD UNIQUE (code);
CREATE TABLE by_rule (shop int) PARTITION BY LIST (shop);
CREATE TABLE by_rule_2 PARTITION OF by_rule FOR VALUES IN (2);
CREATE TABLE by_rule_rest PARTITION OF by_rule DEFAULT;
SELECT FROM rinse.add_rule('by_rule', 'known', '(shop) REFERENCES shops (entity_id)');
CREATE TABLE by_code (code char(3) REFERENCES shops (code) ON DELETE SET NULL ON UPDATE SET NULL);
CREATE TABLE lease (shop bigint PRIMARY KEY REFERENCES shops ON DELETE CASCADE, rent int);
CREATE TABLE payment (lease bigint REFERENCES lease ON UPDATE SET NULL);
INSERT INTO by_rule VALUES (2);
INSERT INTO by_code VALUES ('c2'), ('c3');
INSERT INTO lease VALUES (2, -1), (4, 1);
INSERT INTO payment VALUES (2);
UPDATE shop SET tax = 'T1' WHERE id = 2;
:merge
ALTER TABLE payment DROP CONSTRAINT payment_lease_fkey, ADD FOREIGN KEY (lease) REFERENCES lease ON UPDATE CASCADE;
SELECT FROM rinse.add_rule('lease', 'paid', 'rent > 0'), rinse.guard('lease');
:merge
SELECT FROM rinse.drop_rule('lease', 'paid');
:merge
SELECT (TABLE by_rule) AS by_rule, (TABLE payment) AS payment, ARRAY(TABLE by_code ORDER BY 1) AS by_code;
UPDATE shop SET code = 'new' WHERE id = 3;
:merge
UPDATE shop SET code = 'c3' WHERE id = 3;
DELETE FROM shop WHERE id = 4;
:merge
DELETE FROM lease WHERE shop = 4;

-- Nor may a trigger keep a record, or change one, before or after it is written.
CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_WHEN = 'AFTER' THEN UPDATE shops SET rate = 0 WHERE rate > 50; END IF;
  NEW.tax := lower(NEW.tax);
  RETURN CASE WHEN TG_OP <> 'DELETE' THEN NEW END;
END $$;
CREATE TRIGGER meddle BEFORE DELETE ON shops FOR EACH ROW EXECUTE FUNCTION meddle();
:merge
INSERT INTO shop VALUES (5, 'T5', 'c5', 99);
CREATE OR REPLACE TRIGGER meddle BEFORE INSERT ON shops FOR EACH ROW EXECUTE FUNCTION meddle();
:merge
CREATE OR REPLACE TRIGGER meddle AFTER INSERT ON shops FOR EACH ROW EXECUTE FUNCTION meddle();
:merge
DROP TRIGGER meddle ON shops;
:merge
:merge

-- A table that inherits from the target may be referred to by a column of its own.
CREATE TABLE stray (badge text UNIQUE) INHERITS (shops);
CREATE TABLE wearer (badge text REFERENCES stray (badge) ON DELETE CASCADE);
INSERT INTO stray (entity_id, badge) VALUES (99, 'b');
INSERT INTO wearer VALUES ('b');
:merge

-- Default privileges show golden records only to those who can read the source.
CREATE ROLE regress_merge_owner; CREATE ROLE regress_merge_reader; CREATE ROLE regress_merge_other;
GRANT ALL ON SCHEMA regress_merge TO PUBLIC;
SET ROLE regress_merge_owner;
CREATE TABLE staff AS SELECT n AS id, 'T' || n AS tax FROM generate_series(1, 2) n;
GRANT SELECT ON staff TO regress_merge_reader;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO regress_merge_reader, regress_merge_other, PUBLIC;
SELECT created FROM rinse.merge('staff', 'open', key => 'id', model => :'by_tax');
ALTER TABLE staff ENABLE ROW LEVEL SECURITY;
SELECT created FROM rinse.merge('staff', 'secured', key => 'id', model => :'by_tax');
SELECT t, has_table_privilege('regress_merge_reader', t, 'SELECT') AS reader,
       has_table_privilege('regress_merge_other', t, 'SELECT') AS other
FROM unnest('{open,open_members,open_events,secured}'::text[]) t;

-- Children count although the caller has no right on them, or a policy hides them even from their owner.
GRANT REFERENCES ON secured TO regress_merge_other;
SET ROLE regress_merge_other;
CREATE TABLE secret (person bigint REFERENCES secured ON DELETE CASCADE);
INSERT INTO secret VALUES (2);
ALTER TABLE secret ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
SET ROLE regress_merge_owner;
UPDATE staff SET tax = 'T1';
SELECT fused FROM rinse.merge('staff', 'secured', key => 'id', model => :'by_tax');
RESET ROLE;
GRANT SELECT, UPDATE ON secret TO regress_merge_owner;
SET ROLE regress_merge_owner;
SELECT fused FROM rinse.merge('staff', 'secured', key => 'id', model => :'by_tax');
RESET ROLE;
REVOKE ALL ON secret FROM regress_merge_owner;
UPDATE secret SET person = 1;
SET ROLE regress_merge_owner;
SELECT fused FROM rinse.merge('staff', 'secured', key => 'id', model => :'by_tax');
RESET ROLE;

-- More rows than work_mem holds, under a publication of all tables.
SET client_min_messages = error;
CREATE PUBLICATION regress_merge FOR ALL TABLES;
SET client_min_messages = warning;
SET work_mem = 64;
CREATE TABLE many (id int PRIMARY KEY, tax text);
INSERT INTO many SELECT n, md5(n::text) FROM generate_series(1, 4000) n;
:counts rinse.merge('many', 'much', model => :'by_tax');
UPDATE many SET tax = md5((-id / 2)::text);
:counts rinse.merge('many', 'much', model => :'by_tax');
DROP PUBLICATION regress_merge;
DROP SCHEMA regress_merge CASCADE;
DROP OWNED BY regress_merge_owner;
DROP ROLE regress_merge_owner, regress_merge_reader, regress_merge_other;
