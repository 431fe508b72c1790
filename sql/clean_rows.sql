-- The rows that clean sets aside before it makes types, and the values that survive a merge.
\pset footer off
SET client_min_messages = warning;
SET DateStyle = ISO;
CREATE SCHEMA clean_rows;
SET search_path TO clean_rows;

-- A printed report: units, subtotals, a header on the second page, a total and a note.
CREATE TABLE ledger (line int PRIMARY KEY, firm text, day text, weight text, amount text);
INSERT INTO ledger VALUES
  (1, NULL, NULL, '(kg)', 'EUR'),
  (2, 'Acme', '2024-01-02', '1.5', '10'), (3, 'Total', '2024-01-03', '2', '25'),
  (4, 'Birch', '2024-01-04', '3', '7'), (5, 'North total', NULL, NULL, '42'),
  (6, 'firm', 'day', 'weight', 'amount'),
  (7, 'Total Wine', '2024-01-05', '4', '11'), (8, 'Cedar', '2024-01-06', '5', '12'),
  (9, 'South total', NULL, NULL, '23');
INSERT INTO ledger SELECT i, 'Firm' || i, '2024-02-' || i, i, i FROM generate_series(10, 29) AS i;
INSERT INTO ledger VALUES (30, 'Grand total', NULL, NULL, '455'), (31, 'Printed for the board', NULL, NULL, NULL);
SELECT step, rows_out, exceptions FROM rinse.clean('ledger');
SELECT key, reason FROM ledger_clean_flow.tidied_exceptions ORDER BY row_id;
SELECT firm, day, weight + amount AS sum FROM ledger_clean WHERE line < 10 ORDER BY line;

-- The source's own rules see the tidied values.
CREATE TABLE seat (id int PRIMARY KEY, class text, price text);
INSERT INTO seat VALUES (1, 'first', '90'), (2, ' second ', '40'), (3, 'third', '20'), (4, 'first', '0'),
  (5, 'second', '40');
SELECT rinse.add_rule('seat', 'known', $$class IN ('first', 'second')$$),
       rinse.add_rule('seat', 'paid', $$price <> '0'$$, on_fail => 'flag'),
       rinse.add_rule('seat', 'single', 'UNIQUE (price)');
RESET client_min_messages;
SELECT step, rows_out, exceptions FROM rinse.clean('seat');
SET client_min_messages = warning;
SELECT key, reason FROM seat_clean_flow.checked_exceptions;

-- "ND", for "not detected", is no missing reading, until the owner says so.
CREATE TABLE assay AS
SELECT n AS id, CASE WHEN n % 10 = 0 THEN 'ND' WHEN n = 7 THEN 'N/A' ELSE n || '.5' END AS lead FROM generate_series(1, 40) n;
ALTER TABLE assay ADD PRIMARY KEY (id);
RESET client_min_messages;
SELECT count(*) > 0 AS has_run FROM rinse.clean('assay');
SET client_min_messages = warning;
SELECT id, lead, pg_typeof(lead) FROM assay_clean WHERE id IN (7, 9, 10) ORDER BY id;
SELECT FROM rinse.set_replacement('assay', 'lead', 'ND', '0');
SELECT count(*) > 0 AS has_run FROM rinse.clean('assay');
SELECT id, lead, pg_typeof(lead) FROM assay_clean WHERE id IN (7, 9, 10) ORDER BY id;

-- Of equally common texts, the fullest and the best written survives.
SELECT rinse.best(v), array_agg(v ORDER BY v COLLATE "C") AS among
FROM (VALUES (1, 'ANN LEE'), (1, 'Ann Lee'), (2, 'J. Smith'), (2, 'John Smith'), (3, 'Jonh Smith'),
             (3, 'John Smith'), (4, 'Rome'), (4, 'ROME'), (4, 'Milan'), (5, NULL), (6, 'N/A'), (6, 'x'),
             (7, 'N/A'), (7, '-')) AS t (cluster, v)
GROUP BY cluster ORDER BY cluster;

SELECT FROM rinse.flows, rinse.drop_flow(name);
DROP SCHEMA clean_rows CASCADE;
