-- Rules for the sample's customers, and a delivery of which some rows break them. All are made up.
\set ON_ERROR_STOP on
\o /dev/null
SET client_min_messages = warning;

CREATE TABLE state (code text PRIMARY KEY);
INSERT INTO state VALUES ('AZ'), ('MA'), ('NM'), ('OH'), ('PA');
SELECT rinse.add_rule('customers', 'known state', '(state) REFERENCES state (code)');
SELECT rinse.add_rule('customers', 'five-digit zip', $$zip ~ '^[0-9]{5}$'$$);
SELECT rinse.add_check('customers', 'most have an e-mail address', 'count(email) > 0.9 * count(*)');

CREATE TABLE web_shop (name, email, phone, city, state, zip, born, balance) AS VALUES
  ('Ken Rich', 'k.rich@example.com', '(505) 555-0114', 'Albuquerque', 'NM', '87102', '1976-08-13', '40.00'),
  ('Ruth Durand', NULL, '(413) 555-0161', 'Amherst', 'MA', '01002', '1953-10-07', '18.50'),
  ('Sam Wells', 's.wells@example.org', NULL, 'Tuscon', 'AZ', '85701', '1983-11-08', '751.20'),
  ('Nora Nash', 'n.nash@example.org', '(513) 555-0141', 'Cincinnati', 'OH', '45202', '1955-04-04', '96.20'),
  ('Oscar Lind', 'o.lind@example.net', '(413) 555-0170', 'Amherst', 'MA', '1002', '1988-05-30', '310.00'),
  ('Irene Soto', 'i.soto@example.com', '(413) 555-0171', 'Amherst', 'MA', '1002', '1969-12-02', '72.95'),
  ('Paul Amato', 'p.amato@example.org', '(413) 555-0172', 'Amherst', 'MA', '1002', '1993-07-21', '505.50'),
  ('Lena Fox', 'l.fox@example.net', '(412) 555-0173', 'Pittsburgh', 'Penn.', '15222', '1980-01-15', '128.00'),
  ('Test Test', 'test@example.com', NULL, 'Nowhere', 'XX', '0', NULL, '0.00');
SELECT rinse.load('web_shop', 'customers');
SELECT rinse.run_checks('{customers}');
