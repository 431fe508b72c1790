-- Writing to tables of unusual make. test/server/hazards_test.cpp has what all verbs share.
SET client_min_messages TO warning;
\set VERBOSITY terse
\pset format unaligned
\pset tuples_only on
CREATE SCHEMA write_care;
SET search_path TO write_care;
\set by_tax '{"version": 1, "comparisons": [{"column": "tax", "method": "exact", "weight": 1}], "threshold": 1}'
\set merge 'SELECT changed, fused, removed FROM rinse.merge(''shop'', ''shops'', model => :''by_tax'');'

-- A golden record has its cells as they stand, whatever the session makes of text.
CREATE TABLE shop (id int PRIMARY KEY, tax text, code text, sign bpchar, tags text[]);
INSERT INTO shop SELECT n, 'T' || n, 'c' || n, 'open  ', '{a, NULL}' FROM generate_series(1, 4) n;
SET array_nulls = off;
:merge
RESET array_nulls;
SELECT DISTINCT octet_length(sign), tags[2] IS NULL FROM shops;

-- A cascade does not take children from a value that another entity has now.
ALTER TABLE shops ADD UNIQUE (code);
CREATE TABLE lease (code text REFERENCES shops (code) ON UPDATE CASCADE);
INSERT INTO lease VALUES ('c4');
UPDATE shop SET code = 'c5' WHERE id = 4;
INSERT INTO shop VALUES (5, 'T5', 'c4');
:merge
DELETE FROM shop WHERE id = 5;
:merge
TABLE lease;

-- A user's own values are saved when their entity ends, or the source takes their column.
ALTER TABLE shops ADD note text, ADD rank int;
UPDATE shops SET note = 'about ' || id, rank = nullif(id, 1) WHERE id < 4;
UPDATE shop SET tax = 'T1' WHERE id = 2;
DELETE FROM shop WHERE id = 3;
:merge
ALTER TABLE shop ADD note varchar(9) COLLATE "POSIX";
:merge
:merge
SELECT entity_id, column_name, value FROM shops_own_values ORDER BY 1, 2;
SELECT DISTINCT collation for (note) FROM shops;

-- An upsert writes a row that an earlier one's cascade has changed.
CREATE TABLE unit (id int PRIMARY KEY, code text UNIQUE, part_of text REFERENCES unit (code) ON UPDATE CASCADE, size int);
INSERT INTO unit VALUES (1, 'hq', NULL, 1), (2, 'lab', 'hq', 1);
CREATE TABLE units (id, code, part_of, size) AS VALUES (1, 'head', NULL, 2), (2, 'lab', 'head', 2);
SELECT updated, rejected FROM rinse.load('units', 'unit', '{id}');
SELECT * FROM unit ORDER BY id;

-- Inheriting tables may repeat a key, and may be referred to by columns of their own.
CREATE TABLE animal (id int PRIMARY KEY, name text, legs int);
CREATE TABLE bird (ring int UNIQUE) INHERITS (animal);
CREATE TABLE sighting (ring int REFERENCES bird (ring) ON UPDATE SET NULL);
INSERT INTO animal VALUES (1, 'snake', 0);
INSERT INTO bird VALUES (1, 'wren', 0, 7), (2, 'owl', 2, 8);
SELECT FROM rinse.add_rule('animal', 'stands', $$legs > 0 OR name = 'snake'$$), rinse.sweep('animal');
UPDATE animal_exceptions SET legs = '2';
SELECT resolved FROM rinse.retry('animal');
CREATE TABLE animals (id, name) AS VALUES (2, 'barn owl');
SELECT updated FROM rinse.load('animals', 'animal', '{id}');
SELECT * FROM animal ORDER BY name;

-- A child is not changed away from its parent by rule, though an orphan may change.
CREATE TABLE land (code text, part int);
INSERT INTO land VALUES ('de', 1), ('FR', 1);
CREATE TABLE town (id int PRIMARY KEY, land text, part int DEFAULT 1);
INSERT INTO town VALUES (1, 'de'), (2, 'fr'), (3, 'xx');
SELECT FROM rinse.add_rule('town', 'known', '(land, part) REFERENCES land (code, part)');
SELECT FROM rinse.define_flow('write_care_flow', 'CREATE MAPPING m FROM town SELECT upper(land) AS land;');
SELECT status FROM rinse.run_flow('write_care_flow');
SELECT count(*) FROM rinse.backflow('write_care_flow', 'town', dry_run => false);
INSERT INTO land VALUES ('DE', 1);
SELECT count(*) FROM rinse.backflow('write_care_flow', 'town', dry_run => false);

SELECT FROM rinse.drop_flow('write_care_flow');
DROP SCHEMA write_care CASCADE;
