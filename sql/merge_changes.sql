-- A later merge resolves only what changes can reach, and ends as one that resolves every row.
SET client_min_messages = warning;
CREATE SCHEMA regress_merge_changes;
SET search_path = regress_merge_changes;
CREATE SEQUENCE draws;
CREATE FUNCTION draw(n int) RETURNS int RETURN ('x' || left(md5(nextval('draws')::text), 7))::bit(28)::int % n;
CREATE FUNCTION word(n int) RETURNS text RETURN initcap(translate(left(md5(n::text), 7), '0123456789', 'aeiourstln'));
CREATE FUNCTION spoil(value text) RETURNS text
  RETURN CASE draw(12) WHEN 0 THEN NULL WHEN 1 THEN value || 'e' WHEN 2 THEN upper(value) WHEN 3 THEN word(draw(30))
                       ELSE value END;
-- A key of two columns, whose text needs quotes. Four people share a family name and a street.
CREATE TABLE client (shop text, id int, first_name text, last_name text, born date, street text, origin text,
                     PRIMARY KEY (shop, id));
CREATE SEQUENCE ids;
CREATE FUNCTION person(who int) RETURNS client
  RETURN (('{a,"b, \"c\" \\ (d)",""}'::text[])[draw(3) + 1], nextval('ids'), spoil(word(who % 23)), spoil(word(100 + who / 4)),
          CASE WHEN draw(6) > 0 THEN date '1940-01-01' + who * 6007 % 23000 END,
          spoil(who / 4 % 50 || ' ' || word(-who / 4 % 9) || ' Road'), ('{crm,web,web}'::text[])[draw(3) + 1])::client;
CREATE FUNCTION any_id() RETURNS int
  RETURN (SELECT id FROM client ORDER BY id OFFSET draw((SELECT count(*) FROM client)::int) LIMIT 1);

CREATE FUNCTION change() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  one int := any_id();
  p client := person(draw(260));
  own text := (SELECT (shop, id)::text FROM client WHERE id = one);
  entity bigint := (SELECT entity_id FROM quick_members WHERE key = own);
  other text := (SELECT max(key) FROM quick_members JOIN client ON key = (shop, id)::text WHERE entity_id = entity AND key <> own);
BEGIN
  CASE draw(12)
    WHEN 0, 1, 2 THEN INSERT INTO client SELECT p.*;
    WHEN 3 THEN INSERT INTO client SELECT shop, p.id, first_name, last_name, born, street, origin FROM client WHERE id = one;
    WHEN 4, 5 THEN DELETE FROM client WHERE id = one;
    WHEN 6 THEN UPDATE client SET (first_name, last_name, born, street) = (p.first_name, p.last_name, p.born, p.street) WHERE id = one;
    WHEN 7 THEN UPDATE client SET born = NULL, first_name = spoil(first_name) WHERE id = one;
    WHEN 8 THEN PERFORM rinse.decide('client', own, other, false) WHERE other IS NOT NULL;
    WHEN 9 THEN PERFORM rinse.decide('client', own, (shop, id)::text, true) FROM client WHERE id = one + 1;
    WHEN 10 THEN PERFORM rinse.pin(t, entity, 'street', street) FROM client, unnest('{quick,whole}'::regclass[]) t
                 WHERE id = one AND EXISTS (SELECT FROM quick WHERE entity_id = entity);
    ELSE
      IF draw(2) = 0 THEN UPDATE quick SET last_name = 'Edited' WHERE entity_id = entity; UPDATE whole SET last_name = 'Edited' WHERE entity_id = entity;
      ELSE DELETE FROM quick WHERE entity_id = entity; DELETE FROM whole WHERE entity_id = entity;
      END IF;
  END CASE;
EXCEPTION WHEN OTHERS THEN
  IF SQLERRM NOT LIKE '%contradicts earlier ones' THEN RAISE; END IF;
END $$;

CREATE FUNCTION contents(target text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
  RETURN QUERY EXECUTE format('SELECT g::text FROM %1$s g UNION ALL SELECT m::text FROM %1$s_members m
    UNION ALL SELECT (entity_id, event, other_entity_id)::text FROM %1$s_events
    UNION ALL SELECT (entity_id, column_name, value, merged_value)::text FROM %1$s_pins', target);
END $$;

-- Without its keys, "whole" is resolved in full.
CREATE FUNCTION nights(arguments text, OUT differing int, OUT partial int, OUT fused bool, OUT split bool, OUT removed bool)
LANGUAGE plpgsql AS $$
DECLARE
  call text := 'SELECT * FROM rinse.merge(''client'', $1, ' || arguments || ')';
  q rinse.merge_row;
  w rinse.merge_row;
BEGIN
  SELECT 0, 0, false, false, false INTO differing, partial, fused, split, removed;
  EXECUTE call USING 'quick';
  EXECUTE call USING 'whole';
  PERFORM rinse.pin(t, (SELECT min(entity_id) FROM quick), 'origin', 'pinned') FROM unnest('{quick,whole}'::regclass[]) t;
  FOR night IN 1..15 LOOP
    PERFORM change() FROM generate_series(0, draw(8));
    TRUNCATE whole_keys;
    EXECUTE call INTO q USING 'quick';
    EXECUTE call INTO w USING 'whole';
    differing := differing + (to_jsonb(q) - 'run_id' <> to_jsonb(w) - 'run_id'
      OR ARRAY(SELECT contents('quick') ORDER BY 1) <> ARRAY(SELECT contents('whole') ORDER BY 1))::int;
    partial := partial + (resolved(q.run_id) < resolved(w.run_id))::int;
    SELECT fused OR q.fused > 0, split OR q.split > 0, removed OR q.removed > 0 INTO fused, split, removed;
  END LOOP;
END $$;
CREATE FUNCTION resolved(run bigint) RETURNS int RETURN (SELECT (counts ->> 'resolved')::int FROM rinse.runs WHERE run_id = run);

INSERT INTO client SELECT p.* FROM generate_series(1, 400), person(draw(240) + 0 * generate_series) p;
SELECT * FROM nights($$columns => '{first_name, last_name, born, street}'$$);
-- Blocks of more than three rows are crowded.
SELECT jsonb_set(model, '{blocking, largest_block}', '3') AS crowded FROM quick_model \gset
SELECT * FROM nights(format('model => %L', :'crowded'));
SELECT * FROM nights(format($$model => %L, threshold => 0.2, keep => '{"street": "latest(born)"}',
                              source_column => 'origin', distinct_sources => '{crm}'$$, :'crowded'));

-- In a crowded block, a row that comes or goes decides whether two others are compared.
CREATE TABLE crowd AS SELECT id::int, 'Ulm' AS town, name FROM unnest(ARRAY['alexandrina', 'zlexandrina']
  || ARRAY(SELECT 'm' || md5(n::text) FROM generate_series(1, 7) n)) WITH ORDINALITY u (name, id);
\set merge 'SELECT fused, split, resolved(run_id) FROM rinse.merge(''crowd'', ''crowds'', key => ''id'', model => :''by_town'');'
SELECT '{"version": 2, "threshold": 0.7, "blocking": {"keys": [[{"of": "town", "cut": "whole"}]], "largest_block": 8},
         "comparisons": [{"column": "town", "method": "exact", "weight": 1},
                         {"column": "name", "method": "edits", "weight": 9}]}' AS by_town \gset
:merge
DELETE FROM crowd WHERE id = 9;
:merge
INSERT INTO crowd VALUES (9, 'Ulm', 'm');
:merge

-- No change resolves nothing. Another rule of survival resolves everything, once.
\set by_name '{"version": 1, "comparisons": [{"column": "name", "method": "exact", "weight": 1}], "threshold": 1}'
CREATE TABLE item AS SELECT n AS id, word(n / 2) AS name, n AS size, NULL::text AS seen FROM generate_series(2, 201) n;
\set merge 'SELECT created, changed, unchanged, removed, resolved(run_id) FROM rinse.merge(''item'', ''items'', key => ''id'', model => :''by_name'''
:merge);
:merge);
:merge, keep => '{"size": "max"}');
INSERT INTO item VALUES (1, word(1), 9);
:merge, keep => '{"size": "max"}');

-- A column that was empty is looked at again, so that its dates are ordered as such.
UPDATE item SET seen = CASE id WHEN 2 THEN '30.01.2020' ELSE '14.02.2020' END WHERE id IN (2, 3);
:merge, keep => '{"size": "latest(seen)"}');
SELECT size FROM items WHERE name = word(1);

-- A key that is repeated or NULL is refused, also in a row that has not changed.
INSERT INTO item SELECT * FROM item WHERE id = 50;
:merge, keep => '{"size": "latest(seen)"}');
UPDATE item SET id = NULL WHERE ctid = (SELECT max(ctid) FROM item WHERE id = 50);
:merge, keep => '{"size": "latest(seen)"}');
DELETE FROM item WHERE id IS NULL;

-- Whatever else is done to the two tables is undone, and a rewrite of any table is no change.
\set merge 'SELECT created, changed, unchanged, removed, resolved(run_id) FROM rinse.merge(''item'', ''items'', key => ''id'', model => :''by_name'');'
:merge
CREATE TABLE sound AS TABLE items;
VACUUM FULL item, items, items_members;
:merge
UPDATE items_members SET entity_id = (SELECT entity_id FROM items_members WHERE key = '30') WHERE key IN ('40', '41');
UPDATE items_members SET key = 'x' WHERE key = '60';
INSERT INTO items (entity_id) VALUES (5000);
:merge
INSERT INTO items (entity_id) VALUES (0);
:merge
SELECT ARRAY(SELECT to_jsonb(i) - 'entity_id' FROM items i ORDER BY 1)
     = ARRAY(SELECT to_jsonb(s) - 'entity_id' FROM sound s ORDER BY 1) AS same;

-- After a change of columns the records are those of a first run, and no former value is left.
CREATE TABLE card AS SELECT n AS id, word(n / 2) AS name, 'secret' || n AS code, n AS size, 'x' AS note FROM generate_series(2, 21) n;
CREATE FUNCTION after(statements text, rule jsonb, OUT changed bigint, OUT as_first_run bool) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE statements;
  changed := (rinse.merge('card', 'cards', '{"id": "max"}', key => 'id', model => rule)).changed;
  PERFORM rinse.merge('card', 'fresh', '{"id": "max"}', key => 'id', model => rule);
  as_first_run := ARRAY(SELECT jsonb_strip_nulls(to_jsonb(c)) - 'entity_id' FROM cards c ORDER BY 1)
                = ARRAY(SELECT jsonb_strip_nulls(to_jsonb(f)) - 'entity_id' FROM fresh f ORDER BY 1);
  DROP TABLE fresh;
END $$;
SELECT created FROM rinse.merge('card', 'cards', key => 'id', model => :'by_name');
CREATE VIEW codes AS SELECT code FROM cards;
SELECT FROM rinse.pin('cards', 1, 'code', 'pinned');
SELECT change, a.* FROM unnest('{DROP code, RENAME note TO remark, ALTER size TYPE numeric USING size / 2.0, ADD town text DEFAULT 7}'::text[]) change,
  after('ALTER TABLE card ' || change, :'by_name') a;
SELECT count(*) FROM (SELECT m::text FROM cards_members m UNION ALL SELECT p::text FROM cards_pins p) kept (line) WHERE line ~ 'secret';

-- Rows that are deleted from the kept tables are missed, also if the source has lost them too.
-- Only the pin makes a difference, while it lasts.
SELECT a.* FROM unnest(ARRAY[
  $$DELETE FROM cards_members WHERE key = '5'; DELETE FROM card WHERE id = 5$$,
  $$DELETE FROM cards_members WHERE key = '7'; UPDATE card SET name = 'Other' WHERE id = 7$$,
  $$SELECT rinse.pin('cards', 4, 'town', 'Ulm')$$, 'DELETE FROM cards_pins',
  'TRUNCATE cards', 'TRUNCATE cards_members', 'TRUNCATE cards_statistics', 'TRUNCATE cards_model']) change,
  after(change, :'by_name') a;
-- A row that only the source has lost is still followed, and a pin is no change on later nights.
\set merge 'SELECT changed, resolved(run_id) FROM rinse.merge(''card'', ''cards'', ''{"id": "max"}'', key => ''id'', model => :''by_name'');'
DELETE FROM card WHERE id = 11;
SELECT FROM cards, rinse.pin('cards', entity_id, 'town', 'Ulm') WHERE id = 21;
:merge
:merge

-- A column that changes its type keeps its constraints. A view of it is in the way.
CREATE TABLE stock (id int PRIMARY KEY, name text, units int, bin text);
INSERT INTO stock VALUES (1, 'Bolt', 5, 'top'), (2, 'Washer', 7, 'low');
\set merge 'SELECT changed, unchanged FROM rinse.merge(''stock'', ''stocks'', model => :''by_name'');'
:merge
ALTER TABLE stocks ALTER units SET NOT NULL;
ALTER TABLE stock ALTER units TYPE bigint, ALTER bin TYPE int USING id * 10;
:merge
SELECT name, units, pg_typeof(units), bin FROM stocks ORDER BY entity_id;
BEGIN;
CREATE VIEW counted AS SELECT units FROM stocks;
ALTER TABLE stock ALTER units TYPE numeric;
\set SHOW_CONTEXT never
:merge
ROLLBACK;

-- A source that is made anew has lost its verdicts, which is no reason to fuse their rows.
INSERT INTO stock VALUES (3, 'Bolt', 9, 30);
SELECT FROM rinse.decide('stock', '1', '3', false);
:merge
CREATE TABLE restocked AS TABLE stock;
DROP TABLE stock;
ALTER TABLE restocked RENAME TO stock;
ALTER TABLE stock ADD PRIMARY KEY (id);
:merge
BEGIN;
SELECT fused FROM rinse.merge('stock', 'stocks', model => :'by_name', relearn => true);
ROLLBACK;
SELECT FROM rinse.decide('stock', '1', '3', false);
:merge

-- The least memory gives the same records, ids and purged rows.
CREATE TABLE many AS SELECT n AS id, word(n % 7000) AS name, repeat(word(n % 7), 40) AS note FROM generate_series(1, 12000) n;
CREATE TABLE fewer AS TABLE many;
CREATE FUNCTION merges(target text, model jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  result text;
BEGIN
  PERFORM rinse.merge('many', target, key => 'id', model => model);
  UPDATE many SET name = word(id % 6000) WHERE id % 3 = 0;
  PERFORM rinse.merge('many', target, key => 'id', model => model), rinse.purge('fewer', key => 'id', model => model);
  EXECUTE format('SELECT concat_ws('' '', (SELECT sum(hashtext(g::text)) FROM %1$s g), (SELECT sum(hashtext(m::text)) FROM %1$s_members m),
                                   (SELECT sum(id) FROM fewer))', target) INTO result;
  RETURN result;
END $$;
BEGIN;
SELECT merges('much', :'by_name') AS ample \gset
ROLLBACK;
SET rinse.memory_limit = '4MB';
SELECT merges('much', :'by_name') = :'ample' AS same;
RESET rinse.memory_limit;
DROP SCHEMA regress_merge_changes CASCADE;
