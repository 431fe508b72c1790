-- Cells are undone one by one, also within a row. The purge test covers rows.
SET client_min_messages = warning;
CREATE TABLE undo_item (shop int, code text, name text, color text, PRIMARY KEY (shop, code));
INSERT INTO undo_item SELECT 1, 'c ' || n, 'name ' || n, 'red' FROM generate_series(1, 4) n;
SELECT FROM rinse.define_flow('undo_flow', $$
  CREATE MAPPING loud FROM public.undo_item SELECT upper(name) AS name, NULL::text AS color;
$$);
SELECT count(*) FROM rinse.run_flow('undo_flow');
SELECT count(*) AS cells, max(run_id) AS run
FROM rinse.backflow('undo_flow', 'undo_item', dry_run => false, erase => true) \gset
\echo :cells
UPDATE undo_item SET name = 'Mine' WHERE code = 'c 1';
DELETE FROM undo_item WHERE code = 'c 2';
ALTER TABLE undo_item RENAME color TO colour;
ALTER TABLE undo_item ADD CONSTRAINT no_third CHECK (name <> 'name 3');
SELECT cells_restored, left_alone FROM rinse.undo(:run);
SELECT * FROM undo_item ORDER BY code;
SELECT key, column_name, old_value, why_left FROM rinse.changes(:run);
SELECT cells_restored, left_alone FROM rinse.undo(:run);
ALTER TABLE undo_item DROP CONSTRAINT no_third;
SELECT cells_restored, left_alone FROM rinse.undo(:run);

-- Neither a new value nor an old one may leave a child behind, and a deferred constraint refuses
-- only its row.
TRUNCATE undo_item;
INSERT INTO undo_item SELECT 1, 'c ' || n, 'name ' || n FROM generate_series(1, 3) n;
CREATE TABLE undo_label (name text);
SELECT FROM rinse.add_rule('undo_label', 'known', '(name) REFERENCES undo_item (name)');
INSERT INTO undo_label VALUES ('name 1');
SELECT count(*) FROM rinse.run_flow('undo_flow');
\set SHOW_CONTEXT never
SELECT count(*) FROM rinse.backflow('undo_flow', 'undo_item', dry_run => false);
UPDATE undo_label SET name = 'NAME 1';
SELECT max(run_id) AS run FROM rinse.backflow('undo_flow', 'undo_item', dry_run => false) \gset
ALTER TABLE undo_item ADD CONSTRAINT one_name UNIQUE (name) DEFERRABLE INITIALLY DEFERRED;
INSERT INTO undo_item VALUES (1, 'c 4', 'name 2');
SELECT cells_restored, left_alone FROM rinse.undo(:run);
SELECT key, why_left FROM rinse.changes(:run);
SELECT FROM rinse.drop_flow('undo_flow');
DROP TABLE undo_label, undo_item;
