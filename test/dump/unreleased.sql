-- The stored things that no release had yet. A release's dump gets them once it is restored.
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
