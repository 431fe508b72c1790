\set SHOW_CONTEXT never
SET datestyle = ISO;
CREATE SCHEMA regress_kept_model;
SET search_path = regress_kept_model;
CREATE FUNCTION word(n int) RETURNS text RETURN initcap(translate(left(md5(n::text), 7), '0123456789', 'aeiourstln'));
-- Row n is about person `who`; every other one has a slip in the family name.
CREATE FUNCTION person(n int, who int, OUT id int, OUT first_name text, OUT last_name text, OUT born date,
                       OUT street text, OUT city text) BEGIN ATOMIC
  SELECT n, ('{Alice,Bruno,Clara,Daniel,Edith,Frank,Grace,Henry,Irene,Jacob,Laura}'::text[])[who % 11 + 1],
         word(who) || CASE WHEN n <> who AND n % 2 = 0 THEN 'e' ELSE '' END, date '1940-01-01' + who * 6007 % 23000,
         who * 53 % 700 + 1 || ' ' || word(-who % 40) || ' Road', ('{Leeds,York,Hull,Bath}'::text[])[who % 4 + 1];
END;
\set counts 'SELECT created, changed, fused, split, unchanged FROM'
CREATE TABLE client AS SELECT p.* FROM generate_series(1, 400) n, person(n, (n - 1) % 300 + 1) p;
ALTER TABLE client ADD PRIMARY KEY (id);

-- New rows leave the model, and so the old entities, as they are. A threshold holds for one call.
:counts rinse.merge('client', 'golden', threshold => 0.6);
CREATE TABLE first_model AS SELECT model FROM golden_model;
:counts rinse.merge('client', 'golden');
INSERT INTO client SELECT p.* FROM generate_series(401, 460) n, person(n, n) p;
:counts rinse.merge('client', 'golden');
SELECT model = (TABLE first_model) AS same, model -> 'threshold' AS threshold, row_count FROM golden_model;

-- Verdicts bind at once. They, a new column and growth make relearning due.
SELECT FROM rinse.decide('client', '1', '301', false);
:counts rinse.merge('client', 'golden');
SELECT count(*) FROM generate_series(2, 10) n, rinse.decide('client', n::text, (n + 300)::text, true);
:counts rinse.merge('client', 'golden');
SELECT created FROM rinse.merge('client', 'golden', relearn => true);
ALTER TABLE client ADD phone text;
SELECT created FROM rinse.merge('client', 'golden');
ALTER TABLE client DROP phone;
INSERT INTO client SELECT p.* FROM generate_series(461, 1400) n, person(n, n) p;
SELECT created FROM rinse.merge('client', 'golden');
SELECT row_count, verdicts FROM golden_model;
DELETE FROM client WHERE id > 400;

-- So do values that drift: a stand-in that some rows share, a column that empties, other cities.
CREATE TABLE mover AS SELECT p.* FROM generate_series(1, 1500) n, person(n, (n - 1) % 1200 + 1) p;
CREATE FUNCTION after(change text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE 'UPDATE mover SET ' || change;
  PERFORM rinse.merge('mover', 'movers', key => 'id');
  RAISE SQLSTATE 'P0099';
EXCEPTION WHEN SQLSTATE 'P0099' THEN RETURN true;
END $$;
SELECT created FROM rinse.merge('mover', 'movers', key => 'id');
SELECT after($$(id, first_name, last_name, born, street, city) = (SELECT * FROM person(id + 2000, id + 2000)) WHERE id % 2 = 0$$);
SELECT after($$born = '1999-09-09' WHERE id % 25 = 0$$);
SELECT after($$first_name = NULL WHERE id % 3 = 0$$);
SELECT after($$city = word(id % 200) WHERE id % 3 = 0$$);
SELECT deleted FROM rinse.purge('mover', key => 'id');
UPDATE mover SET born = '1999-09-09' WHERE id % 25 = 0;
SELECT deleted FROM rinse.purge('mover', key => 'id');

-- It yields to other arguments, to the owner's word, and to the loss of a column.
SELECT created FROM rinse.merge('client', 'golden', columns => '{first_name, last_name, born}');
SELECT created FROM rinse.merge('client', 'golden', columns => '{born, first_name, last_name}');
SELECT created FROM rinse.merge('client', 'golden');
SELECT FROM rinse.set_column('client', 'city', leave_alone => true);
SELECT created FROM rinse.merge('client', 'golden');
SELECT FROM rinse.set_table('client', 'things');
SELECT created FROM rinse.merge('client', 'golden');
ALTER TABLE client RENAME street TO road;
SELECT created FROM rinse.merge('client', 'golden');

-- No rows give no model, and a few give one that does not last.
CREATE TABLE young (LIKE client INCLUDING ALL);
SELECT created FROM rinse.merge('young', 'grown');
INSERT INTO young SELECT * FROM client WHERE id <= 3;
SELECT created FROM rinse.merge('young', 'grown');
INSERT INTO young SELECT * FROM client WHERE id > 3;
:counts rinse.merge('young', 'grown');

-- Two rows of a source that has no duplicates are two entities.
ALTER TABLE young ADD origin text;
UPDATE young SET origin = CASE WHEN id <= 310 THEN 'crm' ELSE 'web' END;
:counts rinse.merge('young', 'grown', source_column => 'origin', distinct_sources => '{crm}');
:counts rinse.merge('young', 'grown', source_column => 'origin', distinct_sources => '{crm}');

-- A purged table is searched by the model that saw its duplicates.
ALTER TABLE young DROP origin;
SELECT deleted FROM rinse.purge('young');
SELECT deleted FROM rinse.purge('young');
INSERT INTO young SELECT * FROM person(500, 200) UNION ALL SELECT * FROM person(501, 501);
SELECT deleted FROM rinse.purge('young');
SELECT row_count FROM young_purge_model;
SELECT deleted FROM rinse.purge('young', relearn => true);
SELECT row_count FROM young_purge_model;
SET client_min_messages = warning;
DROP SCHEMA regress_kept_model CASCADE;
