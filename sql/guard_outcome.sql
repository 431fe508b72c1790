-- A guard agrees with the outcome of the whole statement.
\set VERBOSITY terse
\pset tuples_only on
\pset format unaligned
CREATE SCHEMA outcome;
SET search_path = outcome, rinse;

CREATE TABLE seat (id int PRIMARY KEY, place int, note text);
INSERT INTO seat VALUES (1, 1), (2, 2), (3, 3), (4, 9);
SELECT FROM add_rule('seat', 'once', 'UNIQUE (place)'), guard('seat');
CREATE VIEW seating AS SELECT array_agg(place ORDER BY id) FROM seat;

-- Values shift and swap, also from inside a WITH or a function.
UPDATE seat SET place = place + 1 WHERE id < 4 RETURNING place;
WITH swapped AS (UPDATE seat SET place = 5 - place WHERE id < 3 RETURNING 1) SELECT count(*) FROM swapped;
DO $$ DECLARE step int := 1; BEGIN UPDATE seat SET place = place + step; END $$;
TABLE seating;
-- A rival that the statement touches but leaves as it is still sets a row aside.
UPDATE seat SET place = least(place, 4) WHERE id IN (1, 3) RETURNING id;
-- A chain that ends in a row that is set aside fails whole.
UPDATE seat SET place = CASE id WHEN 2 THEN 5 ELSE 10 END WHERE id IN (2, 3);
TABLE seating;
-- Looking ahead does not move a sequence.
CREATE SEQUENCE next_place START 10;
UPDATE seat SET place = nextval('next_place') WHERE id = 2;
SELECT last_value FROM next_place;

-- ON CONFLICT takes its rows, and the rules see what it makes of them.
TRUNCATE seat_exceptions;
INSERT INTO seat VALUES (1, 4, 'a') ON CONFLICT (id) DO UPDATE SET note = excluded.note RETURNING *;
INSERT INTO seat VALUES (1, 4, 'b'), (5, 4, 'c') ON CONFLICT DO NOTHING;
INSERT INTO seat VALUES (1, 3), (2, 4) ON CONFLICT (id) DO UPDATE SET place = excluded.place;
INSERT INTO seat VALUES (1, 10) ON CONFLICT (id) DO UPDATE SET place = excluded.place;
-- Without ON CONFLICT, a whole repeat is set aside before the key refuses it.
INSERT INTO seat VALUES (1, 3);
TABLE seating;
SELECT id, place FROM seat_exceptions ORDER BY rinse_id;

-- A whole group is renamed, across partitions of other layouts; a part of one is not.
CREATE TABLE address (id int PRIMARY KEY, zip text, city text) PARTITION BY RANGE (id);
CREATE TABLE address_low (city text, zip text, id int NOT NULL);
ALTER TABLE address ATTACH PARTITION address_low FOR VALUES FROM (0) TO (3);
CREATE TABLE address_high PARTITION OF address DEFAULT;
INSERT INTO address SELECT n, '400001', 'Bombay' FROM generate_series(1, 4) n;
SELECT FROM add_rule('address', 'city', '(zip) DETERMINES city'), guard('address');
UPDATE address SET city = 'Mumbai' RETURNING id;
UPDATE address SET city = 'Pune' WHERE id < 4 RETURNING id;
INSERT INTO address SELECT n, '400001', 'Bombaim' FROM generate_series(1, 4) n
  ON CONFLICT (id) DO UPDATE SET city = excluded.city RETURNING id;
UPDATE address SET city = 'Mumbai', id = id + 10 RETURNING id;
-- A row without a city stands in nobody's way.
INSERT INTO address VALUES (20, '411001', NULL), (21, '411001', 'Pune') RETURNING id;

-- A child may come before its parent, unless the statement leaves some row without one.
CREATE TABLE staff (id int PRIMARY KEY, boss int);
SELECT FROM add_rule('staff', 'boss', '(boss) REFERENCES staff'), guard('staff');
INSERT INTO staff VALUES (3, 2), (2, 1), (1, NULL) RETURNING id;
INSERT INTO staff VALUES (5, 4), (4, 99), (6, 1) RETURNING id;

-- A partition's own rules bind its rows, however they come.
SELECT FROM add_rule('address_low', 'short', 'length(city) < 5'),
            add_rule('address_low', 'once', 'UNIQUE (city)') other;
TRUNCATE address_exceptions;
INSERT INTO address VALUES (0, 'a', 'Chennai'), (30, 'b', 'Chennai'), (1, 'c', 'Pune') RETURNING id;
INSERT INTO address_low VALUES ('Pune', 'd', 2);
SELECT rule, value FROM exceptions('address');
SELECT FROM unguard('address');
CREATE TABLE delivery AS VALUES (0, 'a', 'Chennai');
SELECT inserted, rejected FROM load('delivery', 'address', mapping => '{"id": "column1", "city": "column3"}');
INSERT INTO address VALUES (0, 'a', 'Chennai'), (2, 'd', 'Pune');
SELECT rule, failed FROM validate('address');

-- Children by inheritance, old and new, are guarded and compared with the whole family.
CREATE TABLE animal (tag int);
CREATE TABLE cat (lives int) INHERITS (animal);
SELECT FROM add_rule('animal', 'tagged', 'tag > 0'), add_rule('animal', 'once', 'UNIQUE (tag)') other;
SELECT FROM guard('animal');
CREATE TABLE dog () INHERITS (animal);
CREATE TABLE hen (tag int);
ALTER TABLE hen INHERIT animal;
INSERT INTO cat VALUES (1, 9);
INSERT INTO dog VALUES (1), (2);
INSERT INTO hen VALUES (0);
UPDATE animal SET tag = tag - 5;
UPDATE animal SET tag = tag + 1 RETURNING tag;
SELECT tag, lives FROM cat_exceptions;
SELECT FROM unguard('animal');
INSERT INTO hen VALUES (0) RETURNING tag;

-- A guard that has to move keeps the way in which it is enabled.
SELECT FROM guard('address');
ALTER TABLE address ENABLE ALWAYS TRIGGER "~rinse_guard";
ALTER TABLE address_low DISABLE TRIGGER "~rinse_guard";
CREATE TRIGGER "~z" BEFORE UPDATE ON address FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
SELECT tgrelid::regclass::text, tgname, tgenabled FROM pg_trigger
WHERE tgname ~ 'rinse' AND tgrelid::regclass::text ~ '^address' ORDER BY 1;

-- Values too long for a B-tree are compared too, and through the index.
CREATE TABLE page (site varchar(20), url text);
SELECT FROM add_rule('page', 'once', 'UNIQUE (site, url)'), guard('page'), guard('page') again;
INSERT INTO page SELECT 'a', string_agg(md5(n::text), '') FROM generate_series(1, 200) n, generate_series(1, 2) twice
GROUP BY twice RETURNING length(url);
SELECT indexdef FROM pg_indexes WHERE tablename = 'page';

-- What a policy or a view forbids is refused, and not kept for the owner's retry.
CREATE ROLE regress_outcome_tenant;
CREATE TABLE booking (tenant name, nights int, payer text GENERATED ALWAYS AS (upper(tenant::text)) STORED);
ALTER TABLE booking ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON booking USING (payer = upper(current_user));
CREATE VIEW long_booking AS SELECT tenant, nights FROM booking WHERE nights > 7 WITH CHECK OPTION;
GRANT USAGE ON SCHEMA outcome TO regress_outcome_tenant;
GRANT ALL ON booking TO regress_outcome_tenant;
SELECT FROM add_rule('booking', 'nights', 'nights > 0'), guard('booking');
INSERT INTO long_booking VALUES ('x', 0);
SET ROLE regress_outcome_tenant;
INSERT INTO booking VALUES (current_user, 0), (current_user, 1);
INSERT INTO booking VALUES ('another', 0);
UPDATE booking SET tenant = 'another', nights = 0;
RESET ROLE;
SELECT tenant, nights FROM booking_exceptions;

SET client_min_messages = warning;
DROP SCHEMA outcome CASCADE;
DROP ROLE regress_outcome_tenant;
