-- Two made-up systems. Their ids collide, and their columns, codes and units differ.

-- The wholesale ledger has a row for each account and month, in thousands of euros and in kilograms.
CREATE TABLE account (id int PRIMARY KEY, contact text, email text, sex text, country text);
INSERT INTO account VALUES
  (1, 'MÜLLER, Jana', 'Jana.Mueller@example.org', 'F', 'Germany'),
  (2, 'Dr. Pieter de Vries', NULL, 'M', 'Netherlands'),
  (3, 'Chloe Martin', 'chloe@example.com', 'F', 'France'),
  (4, 'Sam Carter', 'sam@example.com', '?', 'Atlantis');
CREATE TABLE ledger (account int, month text, keur numeric, kg numeric, PRIMARY KEY (account, month));
INSERT INTO ledger VALUES
  (1, '2023-12', 0.9, 45), (1, '2024-01', 1.2, 60), (1, '2024-06', 0.4, 20),
  (2, '2024-03', 2.5, 130), (3, '2024-11', 0.15, 8);

-- The shop has a row for each order, in US cents and with American dates and weights.
CREATE TABLE shopper (id int PRIMARY KEY, first_name text, last_name text, mail text, gender int,
                      country_code text);
INSERT INTO shopper VALUES
  (1, 'pieter', 'de vries', 'pdv@example.net', 1, 'NL'),
  (2, 'Jana', 'Mueller', ' jana.mueller@example.org', 2, 'DE'),
  (3, 'Chloe', 'Martin', 'c.martin@example.net', 2, 'CA');
CREATE TABLE purchase (number text PRIMARY KEY, shopper int, placed text, cents int, weight text);
INSERT INTO purchase VALUES
  ('A-1', 1, '03/04/2024', 11000, '10 lb'), ('A-2', 2, '12/31/2024', 5500, '2 kg'),
  ('A-3', 2, '01/01/2025', 9900, '5 lb'), ('A-4', 3, '07/04/2024', 2200, '16 oz'),
  ('A-5', 3, '02/30/2024', 4400, '1 lb');

CREATE TABLE customer_year (
  customer_id bigint, year int, given text, family text NOT NULL, email text, gender text,
  country text, euros numeric(12, 2), kg numeric(8, 1), PRIMARY KEY (customer_id, year));
