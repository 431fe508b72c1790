SET search_path TO public, rinse;
\pset null '~'
\pset format unaligned

CREATE TABLE "Raw Orders" ("OrderID" text, "Ship-To ZIP" text, "Total ($)" text, "order" text,
                           "Order!" text, xmin_ numeric(5, 1), "#" text);
INSERT INTO "Raw Orders"
  SELECT n, to_char(n * 90, 'FM00000'), n * 1.25, CASE n WHEN 7 THEN 'soon' ELSE '25.12.2020' END,
         CASE n % 2 WHEN 0 THEN 'ab' ELSE 'not applicable' END, n, NULL
  FROM generate_series(1, 40) n;
SELECT suggest_table('"Raw Orders"', 'public."Orders"') AS ddl \gset
\echo :ddl
:ddl
-- Two spellings of one number are no key.
CREATE VIEW twice (n) AS VALUES ('7'), ('+7');
SELECT suggest_table('twice');
DROP VIEW twice;
DROP TABLE "Raw Orders", "Orders";

CREATE TABLE depot (item text, price text, old text);
INSERT INTO depot VALUES ('A-1', '10', 'x'), ('A-2', '20', 'x'), ('B-1', 'N/A', 'x');
SELECT label, row_count FROM snapshot('depot', 'monday');
SELECT count(*) FROM compare('depot', 'monday');
SELECT * FROM compare('depot', 'monday', unchanged => true) WHERE column_name IS NULL;

INSERT INTO depot VALUES ('b2', '60', 'x');
UPDATE depot SET price = NULL WHERE price = 'N/A';
ALTER TABLE depot RENAME price TO cost;
ALTER TABLE depot DROP old;
SELECT label, row_count FROM snapshot('depot', 'tuesday');
ALTER TABLE depot RENAME TO shelf;
SELECT * FROM compare('shelf', 'monday', 'tuesday');
-- A label that is used again is replaced.
SELECT row_count FROM snapshot('shelf', 'monday');
SELECT count(*) FROM compare('shelf', 'monday', 'tuesday');
SELECT * FROM compare('shelf', 'sunday');

-- The right to read a table is not the right to read its past.
CREATE ROLE regress_snapshot_reader;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO regress_snapshot_reader;
CREATE TABLE sold (item text);
INSERT INTO sold VALUES ('A-1'), ('A-1'), ('C-9'), (NULL);
SELECT row_count FROM snapshot('sold', 'first');
ALTER DEFAULT PRIVILEGES REVOKE SELECT ON TABLES FROM regress_snapshot_reader;
\set SHOW_CONTEXT never
SET ROLE regress_snapshot_reader;
SELECT * FROM compare('sold', 'first');
SELECT snapshot('sold');
RESET ROLE;

SELECT * FROM compare_values('shelf', 'item', 'sold', 'item');

-- Rule failures, and the latest load
CREATE TABLE invoiced (amount int);
SELECT add_rule('invoiced', 'small', 'amount < 50', on_fail => 'flag') \gset
SELECT row_count FROM snapshot('invoiced', 'before');
CREATE VIEW incoming (amount) AS VALUES ('10'), ('60'), ('70'), ('much');
SELECT inserted, rejected FROM load('incoming', 'invoiced');
SELECT measure, subject, before, CASE measure WHEN 'load_at' THEN '' ELSE after END AS after
FROM compare('invoiced', 'before') WHERE column_name IS NULL;
SELECT row_count FROM snapshot('incoming', 'of a view');

DROP VIEW incoming;
DROP TABLE shelf, sold, invoiced_exceptions, invoiced;
DROP ROLE regress_snapshot_reader;
