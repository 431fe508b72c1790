\set SHOW_CONTEXT never
SET datestyle = ISO;
CREATE SCHEMA regress_pin;
SET search_path = regress_pin;
SET client_min_messages = warning;
\set by_tax '{"version": 1, "comparisons": [{"column": "tax", "method": "exact", "weight": 1}], "threshold": 1}'
\set merge 'SELECT changed, fused, split, removed FROM rinse.merge(''firm'', ''firms'', model => :''by_tax'');'
\set pins 'SELECT entity_id, column_name, value, merged_value FROM firms_pins ORDER BY 1, 2;'
CREATE TABLE firm (id int PRIMARY KEY, tax text, name varchar(8), rate numeric(4, 2), since date);
INSERT INTO firm VALUES (1, 'A', 'Acme', 1), (2, 'A', 'Acme', 1), (3, 'A', 'Apex', 1), (4, 'B', 'Bolt', 2),
                        (5, 'C', 'Cog', 3), (6, 'D', 'Dyn', 4);
:merge
SET client_min_messages = notice;

-- A pin is written at once, as its column reads it, and settles a contradiction.
SELECT changed FROM rinse.pin('firms', 1, 'name', 'Apex');
SELECT changed FROM rinse.pin('firms', 1, 'rate', 1.239);
SELECT changed FROM rinse.pin('firms', 1, 'rate', '1.24');
SET datestyle = 'SQL, DMY';
SELECT changed FROM rinse.pin('firms', 1, 'since', '03/04/2020');
SET datestyle = 'ISO, MDY';
SELECT changed FROM rinse.pin('firms', 4, 'name', NULL);
:merge
SELECT * FROM rinse.lineage('firms', 1);
SELECT count(*) FROM rinse.contradictions('firms');
SELECT rinse.pin('firms', 1, 'name', 'Far too long');
SELECT rinse.pin('firms', 1, 'since', 'soon');
SELECT rinse.pin('firms', 9, 'name', 'x');
SELECT rinse.pin('firms', 1, 'nmae', 'x');
SELECT rinse.pin('firms', 1, 'entity_id', 7);
SELECT rinse.pin('firm', 1, 'name', 'x');
SELECT rinse.unpin('firms', 1, 'nmae');

-- Unpinning gives what the last merge would have written.
UPDATE firm SET since = '1999-01-01' WHERE id = 1;
:merge
SELECT changed FROM rinse.unpin('firms', 1, 'since');
SELECT changed FROM rinse.unpin('firms', 1, 'since');
SELECT * FROM rinse.lineage('firms', 1) WHERE column_name = 'since';

-- In a split, a pin goes with the only row that has its value. In a fusion the later pin wins.
SELECT FROM rinse.pin('firms', 2, 'name', 'Early') a, rinse.pin('firms', 2, 'rate', 9) b;
SELECT FROM rinse.pin('firms', 3, 'name', 'Late');
UPDATE firm SET tax = CASE id WHEN 3 THEN 'E' ELSE 'B' END WHERE id IN (3, 5);
DELETE FROM firm WHERE id = 6;
:merge
SELECT entity_id, name, rate FROM firms ORDER BY 1;
:pins
SELECT entity_id, column_name, value FROM firms_own_values ORDER BY 1;

-- Pins follow a column that the source renames, and wait for one that it has lost.
ALTER TABLE firm RENAME name TO title;
ALTER TABLE firm DROP rate;
:merge
ALTER TABLE firm ADD rate numeric(4, 2) DEFAULT 5;
:merge
SELECT entity_id, title, rate FROM firms ORDER BY 1;
-- A source that is made anew cannot tell, so the target does.
ALTER TABLE firm RENAME TO old_firm;
CREATE TABLE firm AS SELECT id, tax, title AS label, rate FROM old_firm;
ALTER TABLE firm ADD PRIMARY KEY (id);
ALTER TABLE firms RENAME title TO label;
:merge
:pins

-- A narrower column cuts no pin short.
ALTER TABLE firm ALTER label TYPE varchar(4);
SELECT FROM rinse.pin('firms', 2, 'label', 'Longer');
:merge
SELECT changed FROM rinse.unpin('firms', 2, 'label');
:merge

-- Only the owner pins, or reads pins and the model. Lineage needs no further right.
CREATE ROLE regress_pin_other;
GRANT USAGE ON SCHEMA regress_pin TO regress_pin_other;
GRANT ALL ON firms, firms_members TO regress_pin_other;
SET ROLE regress_pin_other;
SELECT rinse.pin('firms', 1, 'rate', 0);
SELECT rinse.unpin('firms', 1, 'rate');
TABLE firms_pins;
TABLE firms_model;
SELECT * FROM rinse.lineage('firms', 1) WHERE why = 'pinned';
RESET ROLE;
SET client_min_messages = warning;
DROP SCHEMA regress_pin CASCADE;
DROP ROLE regress_pin_other;
