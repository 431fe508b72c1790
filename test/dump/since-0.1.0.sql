-- The stored things that 0.1.0 did not have. Its dump gets them once it is restored.
CREATE TABLE member (gone int, code text, joined text);
ALTER TABLE member DROP gone;
INSERT INTO member VALUES ('17', '01/02/03'), ('18', 'never');
SELECT rinse.set_column('member', 'joined', 'audit_time', date_order => 'YMD', missing => '{never}');
SELECT rinse.set_table('member', 'events', '{code}');
CREATE TABLE address (gone int, id int PRIMARY KEY, town text, county text);
ALTER TABLE address DROP gone;
INSERT INTO address SELECT n, 'Town ' || n % 30, CASE n WHEN 1 THEN 'Kent' ELSE (ARRAY['Avon', 'Devon', 'Kent'])[n % 3 + 1] END
FROM generate_series(1, 300) n;
SELECT rinse.accept_repairs('address');
CREATE TABLE supplier (gone int, id int PRIMARY KEY, name text, email text, town text);
ALTER TABLE supplier DROP gone;
INSERT INTO supplier SELECT id, name, email, city FROM raw;
SELECT rinse.merge('supplier', 'suppliers', columns => '{name, email}');
ALTER TABLE suppliers ADD remark text;
UPDATE suppliers SET remark = 'closed' WHERE id = 6;
DELETE FROM supplier WHERE id = 6;
SELECT rinse.merge('supplier', 'suppliers', columns => '{name, email}');
SELECT rinse.pin('suppliers', 1, 'town', 'Visby');
ALTER TABLE supplier RENAME town TO seat;
CREATE TABLE outing (id int PRIMARY KEY, day text, note text);
INSERT INTO outing VALUES (1, '01/02/2021', ' wet'), (2, '03/04/2021', 'dry');
SELECT count(*) FROM rinse.clean('outing');
SELECT rinse.add_rule('outing', 'once', 'UNIQUE NULLS NOT DISTINCT (lower(note)) WHERE id > 0');
SELECT rinse.add_check('outing', 'few', 'count(*) <= (SELECT count(*) FROM member)');
SELECT count(*) FROM rinse.run_checks('{outing}');
CREATE TABLE hiker AS SELECT n AS id, md5((n % 900)::text) AS name FROM generate_series(1, 1000) n;
ALTER TABLE hiker ADD PRIMARY KEY (id);
SELECT rinse.define_flow('hikes', format($$
  CREATE MAPPING tidied FROM hiker;
  CREATE CLUSTERING groups FROM tidied BY duplicates(name, model => %L);
  CREATE MERGING merged FROM groups SELECT sole(name) AS name, count(*) AS trips;
  KEEP groups, merged AS VIEWS;
  PUBLISH merged AS public.hikers$$,
  rinse.train('hiker', model => '{"version": 1, "threshold": 1, "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}')));
SELECT count(*) FROM rinse.run_flow('hikes');
ALTER TABLE hikers ADD remark text;
UPDATE hikers SET remark = 'back soon' WHERE row_id = 500;
DELETE FROM hiker WHERE id = 500;
INSERT INTO hiker VALUES (1001, 'new');
SELECT count(*) FROM rinse.run_flow('hikes');
CREATE TABLE guide (gone int, code text PRIMARY KEY, name text);
ALTER TABLE guide DROP gone;
INSERT INTO guide VALUES ('a', md5('600')), ('b', 'nobody');
SELECT rinse.decide('guide', 'a', '600', false, other => 'hiker'), rinse.decide('guide', 'b', '700', true, other => 'hiker');
CREATE TABLE arrival (code int);
SELECT rows_read FROM rinse.load('member', 'arrival');
SELECT rinse.set_drift('arrival', measure => 'rows', low => 3);
CREATE TYPE season AS ENUM ('dry', 'wet');
CREATE TABLE harvest (gone int, plot int, season season, tons numeric, sown date, crop text);
ALTER TABLE harvest DROP gone;
INSERT INTO harvest VALUES (1, 'dry', 1.5, NULL, 'rye'), (2, 'dry', 2.5, NULL, 'oats');
CREATE VIEW reaped (plot, season, tons, sown, crop) AS
  VALUES ('1', 'wet', '1.5', NULL, 'rye'), ('3', 'wet', '0.25', '2021-03-04', 'råg'), ('4', 'dry', 'x', NULL, '');
SELECT deleted FROM rinse.load('reaped', 'harvest', '{plot}', missing => 'delete');
CREATE TABLE parcel (code int);
SELECT rinse.set_drift('parcel', measure => 'rows', high => 1);
SELECT rinse.accept_drift('parcel', rinse.stop_delivery('member', 'parcel', 'monday.csv', 'abc'));
CREATE TABLE guest (gone int, id int PRIMARY KEY, name text, email text);
ALTER TABLE guest DROP gone;
INSERT INTO guest SELECT n, 'Guest' || CASE WHEN n < 3 THEN ' ' ELSE '' END, 'g' || n / 2 || '@example.org'
FROM generate_series(1, 40) n;
SELECT rinse.find_repairs('guest'), rinse.find_pairs('guest'),
       rinse.find_formats('guest', 'email'), rinse.find_formats('guest', 'name');
SELECT rinse.decide_repairs('guest', true, group_id) FROM rinse.repair_groups('guest') WHERE column_name = 'name';
