\set VERBOSITY terse
CREATE TABLE item (id serial PRIMARY KEY, name text, price numeric, count int,
                   total numeric GENERATED ALWAYS AS (price * count) STORED);
SELECT rinse.add_rule('item', 'named', $$name ~ '^[a-z]+$'$$),
       rinse.add_rule('item', 'each', 'price / count < 100'),
       rinse.add_rule('item', 'small', 'total < 1000', 'flag'),
       rinse.add_rule('item', 'paid', 'price >= 0', 'reject'),
       rinse.guard('item'), rinse.guard('item');

-- One exception a row, with all its reasons, and one notice a statement.
INSERT INTO item (name, price, count)
VALUES ('nut', 1, 1), ('Bolt!', 1, 0), ('pin', 50, 50), (NULL, NULL, NULL), ('cog', 500, 1);
COPY item (name, price, count) FROM stdin;
axle	2	2
4	2	2
\.
INSERT INTO item (name, price, count) VALUES ('5', 1, 1), ('debt', -1, 1);
UPDATE item SET count = 0 WHERE name = 'nut';
SELECT * FROM item ORDER BY id;
SELECT id, name, count, rinse_comment FROM item_exceptions ORDER BY rinse_id;
SELECT column_name, value, rule, reason, status FROM rinse.exceptions('item');

-- Corrections: an insert goes in, while an update and a flagged row overwrite their original.
UPDATE item SET name = 'wingnut' WHERE name = 'nut';
UPDATE item_exceptions SET count = '3' WHERE name IN ('nut', 'pin', 'Bolt!');
UPDATE item_exceptions SET count = '50' WHERE name = 'cog';
SELECT retried, resolved, still_open, untouched FROM rinse.retry('item');
SELECT retried FROM rinse.retry('item');
UPDATE item_exceptions SET price = '5' WHERE name = 'cog';
SELECT retried, resolved FROM rinse.retry('item');
SELECT * FROM item ORDER BY id;
SELECT name, rinse_status, rinse_original->>'count' AS came_as FROM item_exceptions ORDER BY rinse_id;

-- The exception table follows its target's columns, and an edit is still told from a rename.
ALTER TABLE item_exceptions RENAME TO rejects;
ALTER TABLE item RENAME name TO title;
ALTER TABLE item ADD colour text DEFAULT 'grey', DROP total;
SELECT string_agg(attname, ' ' ORDER BY attnum) FROM pg_attribute
WHERE attrelid = 'rejects'::regclass AND attnum > 0 AND NOT attisdropped;
SELECT column_name, value FROM rinse.exceptions('item') WHERE status = 'open';
UPDATE rejects SET title = 'four' WHERE title = '4';
SELECT retried, resolved FROM rinse.retry('item');
SELECT title, colour FROM item WHERE title = 'four';
SELECT dismissed FROM rinse.dismiss('item', ARRAY(SELECT rinse_id FROM rejects));
SELECT rinse.assert_clean('item');

-- The rules see what other triggers make of a row, whatever their names.
CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql
  AS 'BEGIN NEW.title := upper(NEW.title); RETURN NEW; END';
CREATE TRIGGER "ünder" BEFORE INSERT ON item FOR EACH ROW EXECUTE FUNCTION shout();
INSERT INTO item (title) VALUES ('quiet');
SELECT rinse.unguard('item'), rinse.unguard('item');
INSERT INTO item (title) VALUES ('quiet') RETURNING title;

-- Partitions, one of another layout.
CREATE TABLE event (year int, title text) PARTITION BY RANGE (year);
CREATE TABLE event_old (title text, year int);
SELECT rinse.add_rule('event', 'lower', 'title = lower(title)'),
       rinse.add_rule('event', 'past', 'year < 2100', 'flag'),
       rinse.add_rule('event', 'once', 'UNIQUE (title)'), rinse.guard('event', 'Set aside');
ALTER TABLE event ATTACH PARTITION event_old FOR VALUES FROM (0) TO (2000);
CREATE TABLE event_new PARTITION OF event FOR VALUES FROM (2000) TO (MAXVALUE);
INSERT INTO event VALUES (1990, 'a'), (1991, 'B'), (2001, 'C'), (2002, 'a'), (1992, 'e');
INSERT INTO event_old VALUES ('F', 1993);
UPDATE event SET year = 2010, title = 'A' WHERE title = 'a';
UPDATE event SET year = 2200 WHERE title = 'e';
CREATE TRIGGER shout BEFORE INSERT ON event_new FOR EACH ROW EXECUTE FUNCTION shout();
UPDATE event SET year = 2010 WHERE title = 'a';
SELECT tableoid::regclass, * FROM event ORDER BY year;
SELECT year, title, rinse_comment FROM "Set aside" ORDER BY rinse_id;
SELECT rinse.guard('event_old');

-- A cascade that was set aside would break its foreign key.
CREATE TABLE parent (id int PRIMARY KEY);
CREATE TABLE child (parent int REFERENCES parent ON UPDATE CASCADE);
CREATE TABLE child_exceptions (mine text);
INSERT INTO parent VALUES (1);
INSERT INTO child VALUES (1);
SELECT rinse.add_rule('child', 'low', 'parent < 10'), rinse.guard('child');
UPDATE parent SET id = 11;

-- A dropped exception table is made again, and a temporary table gets a temporary one.
DROP TABLE child_exceptions1;
INSERT INTO child VALUES (12);
CREATE TEMP TABLE scratch (n int);
SELECT rinse.add_rule('scratch', 'low', 'n < 10'), rinse.guard('scratch');
INSERT INTO scratch SELECT generate_series(1, 20);

-- A rule that writes to its own table meets the guard again in mid-row.
CREATE TABLE countdown (n int);
CREATE FUNCTION count_down(n int) RETURNS boolean LANGUAGE sql AS
  'INSERT INTO public.countdown SELECT n - 1 WHERE n > 0; SELECT n % 2 = 0';
SELECT rinse.add_rule('countdown', 'even', 'count_down(n)'), rinse.guard('countdown');
INSERT INTO countdown VALUES (3);
INSERT INTO countdown VALUES (2);
SELECT n FROM countdown;
DROP TABLE countdown, countdown_exceptions;
DROP FUNCTION count_down;

-- Rules run as the owner, with a fixed search_path; a role that may only insert reads nothing.
CREATE ROLE regress_guard_owner;
CREATE ROLE regress_guard_clerk;
CREATE SCHEMA office AUTHORIZATION regress_guard_owner;
GRANT USAGE ON SCHEMA office TO regress_guard_clerk;
SET ROLE regress_guard_owner;
CREATE TABLE office.ledger (n int, secret text DEFAULT 'x');
GRANT INSERT ON office.ledger TO regress_guard_clerk;
ALTER DEFAULT PRIVILEGES IN SCHEMA office GRANT SELECT ON TABLES TO PUBLIC;
CREATE FUNCTION office.who() RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS $$
BEGIN
  RAISE NOTICE 'as % with path %', current_user, current_setting('search_path');
  RETURN true;
END $$;
SET client_min_messages = warning;
SELECT rinse.add_rule('office.ledger', 'who', 'office.who() AND n > 0'), rinse.guard('office.ledger');
RESET client_min_messages;
SET ROLE regress_guard_clerk;
INSERT INTO office.ledger VALUES (1), (0);
TABLE office.ledger_exceptions;
SELECT * FROM rinse.exceptions('office.ledger');
SELECT * FROM rinse.violations('office.ledger');
SELECT * FROM rinse.retry('office.ledger');
SELECT * FROM rinse.sweep('office.ledger');
SELECT rinse.add_rule('office.ledger', 'mine', 'true');
SELECT rinse.drop_rule('office.ledger', 'who');
SELECT rinse.unguard('office.ledger');

-- A load needs only the right to insert, and no reason shows what its caller could not read.
CREATE TEMP TABLE entries AS SELECT unnest('{2, x}'::text[]) AS n;
SET client_min_messages = warning;
SELECT inserted, rejected FROM rinse.load('entries', 'office.ledger');
SET ROLE regress_guard_owner;
CREATE FUNCTION office.peek() RETURNS int RETURN (SELECT min(secret) FROM office.ledger)::int;
SELECT rinse.add_rule('office.ledger', 'peek', 'n > office.peek()');
GRANT SELECT (n) ON office.ledger TO regress_guard_clerk;
SELECT * FROM rinse.violations('office.ledger', 'peek', key => 'n');
SET ROLE regress_guard_clerk;
SELECT * FROM rinse.violations('office.ledger', 'peek', key => 'n');
RESET ROLE;
ALTER TABLE office.ledger OWNER TO regress_guard_clerk;
SELECT relowner::regrole FROM pg_class WHERE oid = 'office.ledger_exceptions'::regclass;

SET client_min_messages = warning;
DROP OWNED BY regress_guard_owner, regress_guard_clerk CASCADE;
DROP ROLE regress_guard_owner, regress_guard_clerk;
DROP TABLE item, rejects, event, "Set aside", child, parent, child_exceptions, child_exceptions1;
DROP FUNCTION shout;
