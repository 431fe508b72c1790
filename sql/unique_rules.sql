-- UNIQUE rules with expressions, NULLS NOT DISTINCT and WHERE.
\set SHOW_CONTEXT never
CREATE TABLE account (id int PRIMARY KEY, email text, shop int, active boolean, code text);
INSERT INTO account VALUES (1, 'A@x.org', NULL, true, '7'), (2, 'a@x.org', NULL, true, '07'),
                           (3, 'a@x.org', NULL, false, 'none'), (4, NULL, 1, true, 'none'),
                           (5, NULL, 1, NULL, NULL);
SELECT rinse.add_rule('account', 'email',
                      'UNIQUE NULLS NOT DISTINCT (lower(email), shop) WHERE active');
SELECT rinse.add_rule('account', 'code', $$unique ((code::int)) where code ~ '^\d+$'$$);
SELECT rinse.add_rule('account', 'nulls pass', 'UNIQUE (lower(email), shop)');
ALTER TABLE account RENAME email TO mail;
SELECT name, definition, kind FROM rinse.rules;
SELECT * FROM rinse.violations('account') ORDER BY 1, 2;

-- The index is made once.
SELECT rinse.guard('account');
SELECT rinse.guard('account');
INSERT INTO account VALUES (6, 'A@X.ORG', NULL, true, 'x'), (7, 'A@X.ORG', NULL, false, 'x'),
                           (8, NULL, 1, true, NULL), (9, 'b@x.org', 1, true, '007'),
                           (10, 'c@x.org', 1, true, '99999999999');
UPDATE account SET active = true WHERE id = 3;
UPDATE account SET code = 'y' WHERE id = 4;
-- Two rows trade places.
UPDATE account SET active = active IS NOT TRUE WHERE id IN (4, 5);
SELECT id, active FROM account ORDER BY id;
SELECT exception_id, rule, reason FROM rinse.exceptions('account');

SELECT rinse.unguard('account');
CREATE TABLE arrivals (id, mail, shop, active) AS
  VALUES (11, 'd@x.org', 2, true), (12, 'D@x.org', 2, true), (13, 'e@x.org', NULL, true);
SELECT inserted, rejected FROM rinse.load('arrivals', 'account');

-- A partition's own rule, with another layout and a collation.
CREATE TABLE part (region int, name text) PARTITION BY LIST (region);
CREATE TABLE part1 (name text, region int);
ALTER TABLE part ATTACH PARTITION part1 FOR VALUES IN (1);
CREATE TABLE part2 PARTITION OF part FOR VALUES IN (2);
SELECT rinse.add_rule('part1', 'once', 'UNIQUE (upper(name COLLATE "C"))');
INSERT INTO part VALUES (1, 'a'), (1, 'A'), (2, 'a'), (2, 'A');
SELECT rule, failed FROM rinse.validate('part');
SELECT rinse.guard('part');
INSERT INTO part VALUES (1, 'a'), (1, 'b'), (2, 'a');

-- Refusals.
CREATE FUNCTION mine(text) RETURNS text IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN $1; END';
SELECT rinse.add_rule('account', 'x', 'UNIQUE (mine(mail))');
SELECT rinse.add_rule('account', 'x', $$UNIQUE (mail) WHERE now() > '2020-01-01'$$);
SELECT rinse.add_rule('account', 'x', 'UNIQUE (point(id, shop))');
SELECT rinse.add_rule('account', 'x', 'UNIQUE (mail) WHERE true) THEN 1 END, (true');

SET client_min_messages = warning;
DROP TABLE account, account_exceptions, arrivals, part, part_exceptions;
DROP FUNCTION mine;
