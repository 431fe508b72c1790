-- Keys and dependencies
CREATE TABLE visit (patient int, "Visit Day" date, ward text, floor int, site text, note text);
INSERT INTO visit VALUES
  (1, '2024-01-01', 'A', 1, 'north', NULL), (1, '2024-01-02', 'B', 1, 'north', NULL),
  (2, '2024-01-01', 'C', 2, 'north', 'x'), (2, '2024-01-02', 'A', 1, 'north', NULL),
  (3, '2024-01-01', 'C', 2, 'north', 'x'), (3, '2024-01-02', 'B', 3, 'north', NULL);
SELECT * FROM rinse.discover_keys('visit');
SELECT * FROM rinse.discover_dependencies('visit', max_size => 1);
SELECT * FROM rinse.discover_dependencies('visit', '{ward,floor}', max_error => 0.2);
SELECT * FROM rinse.discover_keys('visit', '{ward,floor}', max_error => 0.34);

-- Without two rows, nothing is needed to tell them apart. Equal rows leave no key.
CREATE VIEW no_visit AS SELECT ward, floor FROM visit WHERE false;
SELECT * FROM rinse.discover_keys('no_visit');
SELECT * FROM rinse.discover_dependencies('no_visit');
SELECT * FROM rinse.discover_keys('visit', '{ward,floor}');
SELECT * FROM rinse.discover_keys('visit', '{}');

SELECT * FROM rinse.discover_keys('visit', max_error => 5);
SELECT * FROM rinse.discover_keys('visit', max_error => 'NaN');
SELECT * FROM rinse.discover_dependencies('visit', max_size => 0);
SELECT * FROM rinse.discover_dependencies('visit', '{Ward}');
DROP TABLE visit CASCADE;

-- Foreign keys under several naming habits. Every small integer here is contained in some key.
CREATE TABLE staff AS
  SELECT n AS id, 'name ' || n AS name, nullif(n / 4, 0) AS boss, 20 + n % 9 AS age
  FROM generate_series(1, 40) n;
CREATE TABLE "Categories" AS SELECT n AS "CategoryID", md5(n::text) AS label FROM generate_series(1, 12) n;
CREATE TABLE tbl_product AS
  SELECT n AS p_productkey, 1 + n % 11 AS p_catkey, 'SKU-' || n * 7 AS p_sku, 1 + n % 5 AS p_size
  FROM generate_series(1, 200) n;
CREATE TABLE product_detail AS SELECT n AS product_id, md5(n::text) AS blurb FROM generate_series(1, 200) n;
CREATE TABLE sale AS
  SELECT n AS id,
         CASE WHEN n % 50 = 0 THEN 'SKU-0' ELSE 'SKU-' || (1 + n % 150) * 7 END AS what,
         (1 + n % 7) || '.0' AS approved_by,
         1 + n % 12 AS quantity,
         1 + n % 3 AS shop_id,
         (1 + n % 200)::text::jsonb AS product
  FROM generate_series(1, 150) n;
SELECT source, column_name, referenced, referenced_column, orphans
FROM rinse.discover_foreign_keys('{staff,"\"Categories\"",product_detail,tbl_product,sale,staff}');
SELECT * FROM rinse.discover_foreign_keys('{}');
SELECT * FROM rinse.discover_foreign_keys('{staff,NULL}');
DROP TABLE staff, "Categories", tbl_product, product_detail, sale;

-- One thing under two names, and two things under one
CREATE TABLE ours AS
  SELECT 'user' || n || '@example.org' AS contact, (ARRAY['M', 'F'])[1 + n % 2] AS sex,
         50 + n % 47 AS weight, date '1960-01-01' + n * 31 AS born,
         (ARRAY['Mr', 'Ms', 'Dr'])[1 + n % 3] AS title, 'AB-' || n AS code,
         (ARRAY['Texas', 'Ohio', 'Maine', 'Utah'])[1 + n % 4] AS home, NULL::text AS fax,
         8 + n % 20 || ' ft' AS reach
  FROM generate_series(1, 300) n;
CREATE TABLE theirs AS
  SELECT 'user' || n || '@example.org' AS "Login", n % 2 AS "Gender",
         (50 + n % 47) * 1000 AS "Weight", to_char(date '1960-01-01' + n * 23, 'DD/MM/YYYY') AS "DOB",
         'The Story of ' || initcap(translate(md5(n::text), '0123456789', 'ghijklmno ')) AS "Title",
         7000000 + n * 13 AS "Code", (ARRAY['TX', 'OH', 'ME', 'UT'])[1 + n % 4] AS "St", '1' AS "Fax",
         240 + n || ' cm' AS "Span"
  FROM generate_series(151, 450) n;
SELECT column_name, other_column, why FROM rinse.match_columns('ours', 'theirs');
SELECT column_name, other_column, why FROM rinse.match_columns('ours', 'theirs', min_confidence => 0.2)
WHERE confidence < 0.5;
DROP TABLE ours, theirs;

-- Units in the names, and the row_id of staging tables, which is not what the data refers to.
CREATE TABLE staff AS SELECT n AS row_id, n AS staff_id, 150 + n * 7 % 40 AS height_cm FROM generate_series(1, 30) n;
CREATE TABLE shift AS
  SELECT n AS row_id, 1 + n % 20 AS staff_id, 1 + n * 3 % 29 AS approved_by, 1.5 + n % 40 / 100.0 AS height_m
  FROM generate_series(1, 90) n;
ALTER TABLE staff ADD PRIMARY KEY (row_id);
ALTER TABLE shift ADD PRIMARY KEY (row_id);
SELECT source, column_name, referenced, referenced_column FROM rinse.discover_foreign_keys('{staff,shift}');
SELECT other_column, why FROM rinse.match_columns('staff', 'shift') WHERE column_name = 'height_cm';
DROP TABLE staff, shift;
