\set SHOW_CONTEXT never
SET client_min_messages = warning;
CREATE SCHEMA regress_purge;
SET search_path = regress_purge;
\set by_name '{"version": 1, "comparisons": [{"column": "name", "method": "exact", "weight": 1}], "threshold": 1}'
CREATE FUNCTION contents() RETURNS TABLE (name name, "row" text) LANGUAGE plpgsql AS $$
BEGIN
  FOR name IN SELECT relname FROM pg_class WHERE relnamespace = 'regress_purge'::regnamespace
              AND relkind = 'r' AND relname !~ '_changes$|_survivors$|^before$' ORDER BY 1 LOOP
    RETURN QUERY EXECUTE format('SELECT $1, t::text FROM %I t ORDER BY t::text COLLATE "C"', name) USING name;
  END LOOP;
END $$;
CREATE VIEW differences AS SELECT NULL::name AS name, NULL AS "row";

-- Children of every kind: cascading, keyless, composite, self-referencing and with unique keys.
CREATE TABLE customer (
  id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text, phone text, shop int DEFAULT 1,
  referrer int REFERENCES customer ON DELETE CASCADE, initial text GENERATED ALWAYS AS (left(name, 1)) STORED,
  UNIQUE (shop, id));
INSERT INTO customer (name, phone, referrer) VALUES
  ('Ann', NULL, NULL), ('Ann', '555', NULL), ('Bob', '777', 1), ('Bob', NULL, 1), ('Cy', NULL, 4);
CREATE TABLE sale (id int PRIMARY KEY, customer bigint REFERENCES customer ON DELETE CASCADE);
INSERT INTO sale VALUES (1, 1), (2, 2), (3, 4), (4, NULL);
CREATE TABLE visit (shop int, customer int, FOREIGN KEY (shop, customer) REFERENCES customer (shop, id) ON DELETE SET NULL);
INSERT INTO visit VALUES (1, 1), (1, 1), (1, 2);
CREATE TABLE tag (id int PRIMARY KEY, customer int REFERENCES customer, tag text, note text);
CREATE UNIQUE INDEX one_tag ON tag (customer, lower(tag)) WHERE tag <> 'free';
INSERT INTO tag VALUES (1, 1, 'vip'), (2, 2, 'vip'), (3, 1, 'new'), (4, 1, 'free'), (5, 2, 'free');
CREATE TABLE vote (tag int REFERENCES tag ON DELETE CASCADE);
INSERT INTO vote VALUES (1), (2);
CREATE TABLE before AS SELECT * FROM contents();
CREATE OR REPLACE VIEW differences AS
  (SELECT * FROM contents() EXCEPT ALL TABLE before) UNION ALL (TABLE before EXCEPT ALL SELECT * FROM contents());

SELECT * FROM rinse.purge('customer', model => :'by_name') \gset
\echo :deleted :repointed :collided
SELECT * FROM contents();
SELECT * FROM rinse.changes(:run_id);
SELECT deleted, repointed FROM rinse.purge('customer', model => :'by_name');
SELECT cells_restored, rows_restored, left_alone FROM rinse.undo(:run_id);
TABLE differences;
SELECT * FROM rinse.undo(:run_id);

-- Colliding children that differ are deleted only on request.
UPDATE tag SET note = 'pays late' WHERE id = 1;
SELECT rinse.purge('customer', model => :'by_name');
SELECT * FROM rinse.purge('customer', model => :'by_name', on_collision => 'delete', keep => 'first') \gset
TABLE tag;

-- Undo follows renames, and leaves alone what has changed since or no longer fits.
ALTER TABLE sale RENAME customer TO buyer;
ALTER TABLE sale RENAME TO purchase;
ALTER TABLE customer DROP phone, ADD since int DEFAULT 2020;
UPDATE purchase SET buyer = 5 WHERE id = 2;
INSERT INTO tag VALUES (2, 5, 'taken');
SELECT cells_restored, rows_restored, left_alone FROM rinse.undo(:run_id);
SELECT * FROM rinse.changes(:run_id);
SELECT * FROM purchase ORDER BY id;
SELECT cells_restored, rows_restored, left_alone FROM rinse.undo(:run_id);
SELECT rinse.prune_changes('customer', '1 day') AS recent, rinse.prune_changes('tag', '0') AS everything;
SELECT count(*) FROM rinse.changes(:run_id);
DROP TABLE customer, purchase, visit, tag, vote CASCADE;

-- Without a key, in partitions, and with values that print differently from session to session.
CREATE TABLE odd (name text, at timestamptz, f float8, span interval, b bytea, c char(3), bits bit(3),
                  doc json, list varchar(3)[], ip inet) PARTITION BY LIST (c);
CREATE TABLE odd_a PARTITION OF odd FOR VALUES IN ('a');
CREATE TABLE odd_b PARTITION OF odd DEFAULT;
INSERT INTO odd SELECT 'x', '2020-03-04 05:06+02', 0.1::float8 + 0.2, '-1 day +2 hours', '\x00ff', c, '101',
                       '{"a":  1}', '{"",NULL,"\\"}', '10.0.0.1'
                FROM unnest('{a,a,b,NULL}'::text[]) c;
TRUNCATE before;
INSERT INTO before SELECT * FROM contents();
BEGIN;
SET LOCAL datestyle = 'SQL, DMY'; SET LOCAL extra_float_digits = -3; SET LOCAL intervalstyle = sql_standard;
SELECT * FROM rinse.purge('odd', model => :'by_name') \gset
COMMIT;
SELECT :deleted AS deleted, count(*) FROM odd;
SELECT rows_restored FROM rinse.undo(:run_id);
TABLE differences;

-- Nothing happens unless every child can follow.
CREATE TABLE firm (id int PRIMARY KEY, name text, code text UNIQUE);
INSERT INTO firm VALUES (1, 'Acme', NULL), (2, 'Acme', 'A');
CREATE TABLE site (code text REFERENCES firm (code) ON DELETE CASCADE);
INSERT INTO site VALUES ('A');
SELECT rinse.purge('firm', model => :'by_name', keep => 'first');
DROP TABLE site;
CREATE TABLE site (firm int REFERENCES firm ON DELETE CASCADE, n int, PRIMARY KEY (firm, n));
CREATE TABLE room (firm int, n int, CONSTRAINT in_site FOREIGN KEY (firm, n) REFERENCES site ON UPDATE SET NULL);
INSERT INTO site VALUES (1, 1);
INSERT INTO room VALUES (1, 1);
SELECT rinse.purge('firm', model => :'by_name');
ALTER TABLE room DROP CONSTRAINT in_site, ADD FOREIGN KEY (firm, n) REFERENCES site ON UPDATE CASCADE;
CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER hold BEFORE UPDATE ON site FOR EACH ROW EXECUTE FUNCTION hold();
SELECT rinse.purge('firm', model => :'by_name');
DROP TRIGGER hold ON site;
SELECT * FROM rinse.purge('firm', model => :'by_name') \gset
TABLE room;

-- A second run does not judge the survivors anew, unless something has changed.
CREATE TABLE twice (id int PRIMARY KEY, name text);
INSERT INTO twice VALUES (1, 'a'), (2, 'a'), (3, 'b'), (4, 'c');
SET client_min_messages = notice;
SELECT deleted FROM rinse.purge('twice', model => :'by_name');
SELECT deleted FROM rinse.purge('twice', model => :'by_name');
SELECT FROM rinse.decide('twice', '3', '4', true);
SELECT deleted FROM rinse.purge('twice', model => :'by_name');
UPDATE twice SET name = 'a';
SELECT deleted FROM rinse.purge('twice', model => :'by_name');
SET client_min_messages = warning;

-- Only the owner may purge, undo or read the log.
CREATE ROLE regress_purge_other;
GRANT USAGE ON SCHEMA regress_purge TO regress_purge_other;
GRANT ALL ON firm, site, room TO regress_purge_other;
SET ROLE regress_purge_other;
SELECT rinse.purge('firm');
SELECT rinse.undo(:run_id);
SELECT rinse.changes(:run_id);
TABLE firm_changes;
RESET ROLE;
SELECT left_alone FROM rinse.undo(:run_id);
TABLE room;

-- Columns may have the names that purge and undo use in their own SQL.
CREATE TABLE clash (k int PRIMARY KEY, name text, t text, l text, s text, c text, d text, m text, p text,
                    q text, r text, key text, tid text, relation text, loser text, survivor text,
                    news text, olds text, cells text, turn text, place text, a text, w text,
                    up int REFERENCES clash);
CREATE TABLE clash_child (LIKE clash, FOREIGN KEY (k) REFERENCES clash, UNIQUE (k, name));
INSERT INTO clash (k, name, up) VALUES (1, 'x', NULL), (2, 'x', NULL), (3, 'y', 2);
INSERT INTO clash_child (k, name) VALUES (1, 'both'), (2, 'both'), (2, 'one');
SELECT * FROM rinse.purge('clash', model => :'by_name', keep => 'first') \gset
SELECT :deleted AS deleted, :repointed AS repointed, :collided AS collided;
SELECT cells_restored, rows_restored, left_alone FROM rinse.undo(:run_id);

-- A REFERENCES rule ties rows as a foreign key does, also in inheriting tables. Where its key is not
-- unique, a child moves only if no row with that key is left.
CREATE TABLE town (id int PRIMARY KEY, name text, zip text COLLATE "C");
INSERT INTO town VALUES (1, 'Ulm', 'a'), (2, 'Ulm', 'b'), (3, 'Ulm', 'c'), (4, 'Bonn', 'c'), (5, 'Bonn', 'b');
CREATE TABLE letter (id int, town int, zip text COLLATE "POSIX");
CREATE TABLE parcel () INHERITS (letter);
SELECT FROM rinse.add_rule('letter', 'town', '(town) REFERENCES town');
SELECT FROM rinse.add_rule('letter', 'zip', '(zip) REFERENCES town (zip)');
INSERT INTO letter VALUES (1, 2, 'b');
INSERT INTO parcel VALUES (2, 3, 'c');
SELECT deleted FROM rinse.purge('town', model => :'by_name', keep => 'first');
UPDATE town SET zip = 'c' WHERE id = 5;
SELECT * FROM rinse.purge('town', model => :'by_name', keep => 'first') \gset
SELECT * FROM letter ORDER BY id;
INSERT INTO town VALUES (3, 'Kiel', 'k');
SELECT cells_restored, rows_restored, left_alone FROM rinse.undo(:run_id);
SELECT source, old_value, why_left FROM rinse.changes(:run_id);

-- A rule on a child's changing columns counts too, even behind a cascade.
CREATE TABLE desk (firm int, n int);
SELECT FROM rinse.add_rule('desk', 'in_room', '(firm, n) REFERENCES room (firm, n)');
INSERT INTO desk VALUES (1, 1);
SELECT rinse.purge('firm', model => :'by_name', keep => 'last', threshold => 0.5);

-- A deleted row does not come back as the child of a stranger that has its parent's key.
CREATE TABLE boss (id int PRIMARY KEY, name text, boss int REFERENCES boss);
INSERT INTO boss VALUES (1, 'a', NULL), (2, 'a', NULL), (3, 'a', 2), (4, 'a', 3), (5, 'a', 6), (6, 'a', 6);
SELECT * FROM rinse.purge('boss', model => :'by_name', keep => 'first') \gset
INSERT INTO boss VALUES (2, 'stranger');
SELECT rows_restored, left_alone FROM rinse.undo(:run_id);
SELECT key, why_left FROM rinse.changes(:run_id);

-- An entry stays in the log until its row is back exactly as it was.
CREATE DOMAIN padded AS bpchar;
CREATE TABLE exact (id int PRIMARY KEY, name text, a bpchar, b padded, c char(4), n numeric, dated date);
INSERT INTO exact VALUES (1, 'x', '', '', '', 0, NULL), (2, 'x', 'a  ', 'b ', 'c', 1.25, '2002-02-02'),
                         (3, 'x', NULL, NULL, NULL, 2, NULL);
SELECT * FROM rinse.purge('exact', model => :'by_name', keep => 'first') \gset
CREATE FUNCTION stamp() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_WHEN = 'AFTER' THEN UPDATE exact SET dated = NULL WHERE id = NEW.id; END IF;
  NEW.dated := current_date;
  RETURN NEW;
END $$;
CREATE VIEW outcome AS SELECT key, why_left FROM rinse.changes(:run_id);
CREATE TRIGGER stamp BEFORE INSERT ON exact FOR EACH ROW EXECUTE FUNCTION stamp();
SELECT rows_restored FROM rinse.undo(:run_id);
CREATE OR REPLACE TRIGGER stamp AFTER INSERT ON exact FOR EACH ROW EXECUTE FUNCTION stamp();
ALTER TABLE exact ALTER n TYPE numeric(3, 1);
SET array_nulls = off;
SELECT rows_restored FROM rinse.undo(:run_id);
RESET array_nulls;
TABLE outcome;
ALTER TABLE exact ALTER n TYPE numeric(4, 2);
SELECT rows_restored FROM rinse.undo(:run_id);
TABLE outcome;
DROP TRIGGER stamp ON exact;
SELECT rows_restored FROM rinse.undo(:run_id);
SELECT exact FROM exact WHERE id > 1 ORDER BY id;

-- Rows go in rounds of bounded size, which these long keys soon fill. Each row's sponsor is a
-- duplicate that goes in an earlier round, the same or a later one, and tags collide across rounds.
CREATE TABLE fan (id int PRIMARY KEY, badge text, name text, sponsor int REFERENCES fan ON DELETE CASCADE);
CREATE TABLE fan_tag (id serial PRIMARY KEY, fan int REFERENCES fan ON DELETE CASCADE, tag text, UNIQUE (fan, tag));
INSERT INTO fan SELECT n, to_char(n, '000') || repeat('-', 300000), 'name ' || n % 6, 7 + n * 17 % 54 FROM generate_series(1, 60) n;
INSERT INTO fan_tag (fan, tag) SELECT id, 'tag ' || id % 4 FROM fan;
CREATE VIEW fans AS SELECT ARRAY(SELECT (id, md5(badge), name, sponsor)::text FROM fan UNION ALL SELECT t::text FROM fan_tag t ORDER BY 1) AS rows;
CREATE TABLE all_fans AS TABLE fans;
CREATE TABLE rounds (deleted bigint);
CREATE FUNCTION count_round() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO rounds SELECT count(*) FROM gone;
  RETURN NULL;
END $$;
CREATE TRIGGER count_round AFTER DELETE ON fan REFERENCING OLD TABLE AS gone EXECUTE FUNCTION count_round();
SELECT deleted, collided, run_id FROM rinse.purge('fan', key => 'badge', keep => 'first',
  model => '{"version": 1, "threshold": 1, "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}') \gset
SELECT :deleted AS deleted, :collided AS collided, ARRAY(TABLE rounds) AS rounds;
SELECT id, sponsor, ARRAY(SELECT tag FROM fan_tag WHERE fan = f.id ORDER BY 1) AS tags FROM fan f ORDER BY 1;
SELECT rows_restored, left_alone FROM rinse.undo(:run_id);
SELECT (TABLE fans) = (TABLE all_fans) AS same;

SELECT rinse.purge('differences');
SELECT rinse.purge('firm', keep => 'newest');
SELECT rinse.undo(-1);
DROP SCHEMA regress_purge CASCADE;
DROP ROLE regress_purge_other;
