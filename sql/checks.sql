-- Checks on whole tables, and what run_checks makes of rules and exceptions.
\set SHOW_CONTEXT never
CREATE ROLE regress_check_owner;
CREATE ROLE regress_check_reader;
CREATE SCHEMA books AUTHORIZATION regress_check_owner;
GRANT USAGE ON SCHEMA books TO PUBLIC;
SET ROLE regress_check_owner;
SET search_path = books;
CREATE TABLE invoice (id int PRIMARY KEY, total numeric, issued date);
CREATE TABLE line (invoice int, amount numeric);
CREATE VIEW large AS SELECT * FROM invoice WHERE total > 20;
SELECT rinse.add_check('invoice', 'filled', 'count(*) BETWEEN 1 AND 10');
SET DateStyle = 'SQL, DMY';
SELECT rinse.add_check('invoice', 'fresh', $$max(issued) >= '02/03/2024'$$, 'warn');
RESET DateStyle;
SELECT rinse.add_check('invoice', 'ties', 'sum(total) = (SELECT sum(amount) FROM line)');
SELECT rinse.add_check('invoice', 'no strays',
                       'NOT EXISTS (SELECT FROM line WHERE invoice NOT IN (SELECT id FROM invoice))');
SELECT rinse.add_check('large', 'lines',
                       'total = (SELECT sum(amount) FROM line t WHERE t.invoice = large.id) -- each');
SELECT * FROM rinse.checks;

-- An empty table is not fresh. Names do not depend on the caller's path.
RESET search_path;
SELECT target, name, status, got FROM rinse.run_checks();
INSERT INTO books.invoice VALUES (1, 30, '2024-03-01'), (2, 12, '2024-03-02');
INSERT INTO books.line VALUES (1, 10), (1, 25), (2, 7);
SET search_path = books;
SELECT target, name, status, got FROM rinse.run_checks();
SELECT name, status, got FROM rinse.check_history('large');
SELECT rinse.assert_clean('large');

-- A table that a check reads can be dropped and made again, and the target renamed.
DROP TABLE line;
SELECT name, status, got FROM rinse.run_checks('{large, NULL, large}');
SELECT rinse.assert_clean('large');
CREATE TABLE line AS SELECT id AS invoice, total AS amount FROM invoice;
ALTER VIEW large RENAME TO big;
SELECT name, status, got FROM rinse.run_checks('{big}');

-- Checks follow a renamed column, in whichever table it is, and leave its namesakes alone.
CREATE TABLE fee ("it's ""x""" numeric, total numeric);
INSERT INTO fee VALUES (5, 42);
SELECT rinse.add_check('fee', 'odd', $$"it's ""x""" > 0 AND total::text <> 'it''s t.total'$$),
       rinse.add_check('fee', 'both', 'sum(total) = (SELECT sum(i.total) FROM invoice i)');
ALTER TABLE fee RENAME "it's ""x""" TO "Due";
ALTER TABLE fee RENAME total TO "all";
ALTER TABLE invoice RENAME total TO gross;
ALTER TABLE line RENAME amount TO net;
ALTER VIEW big RENAME total TO worth;
SELECT name, status, got, definition FROM rinse.run_checks() JOIN rinse.checks USING (target, name)
ORDER BY name;
ALTER TABLE invoice RENAME gross TO total;
DROP TABLE fee;

-- Refusals.
SELECT rinse.add_check('invoice', 'x', 'count(*)');
SELECT rinse.add_check('invoice', 'x', 'max(absent) > 0');
SELECT rinse.add_check('invoice', 'x', 'count(*) > total');
SELECT rinse.add_check('invoice', 'x', '(SELECT count(*) FROM pg_authid) > 0');
SELECT rinse.add_check('invoice', 'x', 'true', 'divert');
SELECT rinse.drop_check('invoice', 'x');
SELECT rinse.drop_check('invoice', 'x', if_exists => true);

-- Bad rows count together, and a row that fails two rules once.
CREATE TABLE item AS SELECT n FROM generate_series(1, 9) n;
SELECT rinse.add_rule('item', 'above one', 'n > 1'), rinse.add_rule('item', 'above two', 'n > 2');
SELECT rinse.guard('item');
INSERT INTO item VALUES (0);
SELECT name, status, got, failed, share, example FROM rinse.run_checks('{item}', 0.3);
SELECT rinse.assert_clean('item', 0.3);
SELECT name, status FROM rinse.run_checks('{item}', 0.29);
SELECT rinse.assert_clean('item', 0.29);

-- A check runs as its owner, changes nothing, and shows its values to nobody else.
CREATE FUNCTION runner() RETURNS text LANGUAGE sql
  AS 'DELETE FROM books.line; SELECT current_user::text';
SELECT rinse.add_check('item', 'who', $$max(runner()) = 'regress_check_owner'$$);
GRANT SELECT ON item TO regress_check_reader;
RESET ROLE;
SELECT status, got FROM rinse.run_checks('{item}') WHERE kind = 'check';
SELECT count(*) FROM line;
SET ROLE regress_check_reader;
SELECT target, name, status, got, run_id IS NOT NULL AS kept FROM rinse.run_checks();
SELECT * FROM rinse.run_checks('{invoice}');
SELECT * FROM rinse.check_history('item');
SELECT rinse.add_check('item', 'x', 'true');
RESET ROLE;
ALTER TABLE item ENABLE ROW LEVEL SECURITY;
SET ROLE regress_check_reader;
SELECT name, status, got, run_id FROM rinse.run_checks('{item}');
SELECT rinse.assert_clean('item');
RESET ROLE;
\set VERBOSITY terse
ALTER TABLE item OWNER TO CURRENT_USER;
\set VERBOSITY default
SELECT status, got FROM rinse.run_checks('{item}') WHERE kind = 'check';

BEGIN READ ONLY;
SELECT name, status, run_id FROM rinse.run_checks('{big}');
ROLLBACK;

RESET search_path;
SET client_min_messages = warning;
DROP SCHEMA books CASCADE;
DROP ROLE regress_check_owner, regress_check_reader;
