-- Keys of several columns, in suggest_table and discover_foreign_keys.
CREATE TABLE order_lines AS
  SELECT (row_number() OVER ())::int AS row_id, (5000 + o)::text AS order_no, n::text AS line,
         'P' || (o * 7 + n / 2) % 40 AS product, (1 + (o + n) % 3)::text AS quantity
  FROM generate_series(1, 200) o, generate_series(1, 1 + o % 4) n;
ALTER TABLE order_lines ADD PRIMARY KEY (row_id);
-- These are unique together only by luck.
CREATE TABLE visitors AS SELECT 'N' || n % 19 AS badge, 'T' || n % 18 AS gate FROM generate_series(1, 20) n;
SELECT t, substring(rinse.suggest_table(t) FROM '(PRIMARY KEY [^\n]*|-- No[^\n]*)') AS key
FROM unnest('{order_lines, visitors}'::regclass[]) t;

-- The parts come in another order and of other types. A quantity is no line.
CREATE TABLE returns AS
  SELECT row_id + 9000 AS id, 1 AS quantity, line::numeric(4, 1) AS line, order_no::int
  FROM order_lines WHERE row_id % 3 = 0;
INSERT INTO returns VALUES (9999, 1, 4, 5004), (9998, 1, NULL, 5004);
-- Each value is among the key's, but the pairs are not.
CREATE TABLE misprints AS
  SELECT order_no, '4' AS line FROM order_lines WHERE order_no::int % 4 <> 3;
-- A key that repeats once is still a key.
INSERT INTO order_lines SELECT 999, order_no, line, product, quantity FROM order_lines WHERE row_id = 1;
SELECT source, column_name, referenced, referenced_columns, orphans
FROM rinse.discover_foreign_keys('{order_lines, returns, misprints, visitors}')
WHERE cardinality(columns) > 1;

-- Two tables with one declared key refer one way.
CREATE TABLE stock (shop text, sku text, held int, PRIMARY KEY (shop, sku));
CREATE TABLE prices (store text, article text, PRIMARY KEY (store, article));
INSERT INTO stock SELECT 'S' || n % 7, 'A' || n % 31, n FROM generate_series(1, 150) n;
INSERT INTO prices SELECT shop, sku FROM stock WHERE held > 10;
SELECT source, columns, referenced, referenced_column, orphans
FROM rinse.discover_foreign_keys('{prices, stock}');

DROP TABLE order_lines, visitors, returns, misprints, stock, prices;
