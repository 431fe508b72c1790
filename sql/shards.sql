-- What stays on this server, and whose rights count. The shards are tables of this very database;
-- test/server/shards_test.cpp has real ones.
CREATE EXTENSION postgres_fdw;
DO $$ BEGIN
  EXECUTE format($sql$CREATE SERVER shard FOREIGN DATA WRAPPER postgres_fdw
                      OPTIONS (host %L, port %L, dbname %L, extensions 'pg_rinse')$sql$,
                 split_part(current_setting('unix_socket_directories'), ',', 1),
                 current_setting('port'), current_database());
  EXECUTE format($sql$CREATE USER MAPPING FOR PUBLIC SERVER shard
                      OPTIONS (user %L, password_required 'false')$sql$, current_user);
END $$;

CREATE TYPE size AS ENUM ('small', 'large');
CREATE TABLE item (id int, size size, price int, code int) PARTITION BY RANGE (id);
-- A local partition, and below another level a foreign one that has other columns in another order.
CREATE TABLE item_near PARTITION OF item FOR VALUES FROM (1) TO (4);
CREATE TABLE item_rest PARTITION OF item DEFAULT PARTITION BY LIST (id);
CREATE TABLE stored (code text, cost int, size size, id int);
CREATE FOREIGN TABLE item_far (code int, price int OPTIONS (column_name 'cost'), size size, id int)
  SERVER shard OPTIONS (table_name 'stored');
ALTER TABLE item_rest ATTACH PARTITION item_far DEFAULT;
INSERT INTO item VALUES (1, 'small', 10, 7), (2, 'large', -1, 7), (3, NULL, 30, 8);
INSERT INTO stored VALUES ('007', 40, 'small', 4), ('9', -5, 'small', 5), ('9', 0, 'large', 6);

CREATE VIEW item_profile AS
  SELECT column_name, nulls, distinct_values, min, max FROM rinse.profile('item');
TABLE item_profile;
SELECT column_name, min, max FROM rinse.profile('item_far', '{id, price}');
SELECT column_name, whole.holds, far.holds FROM rinse.describe('item') whole JOIN rinse.describe('item_far') far USING (column_name);
SELECT column_name, (rinse.stats(summary)).row_count FROM rinse.summaries('item', '{id}', sample => 2);

SELECT rinse.add_rule('item', 'a_enum', $$size = 'small'$$),
       rinse.add_rule('item', 'b_positive', 'price > 0'),
       rinse.add_rule('item', 'c_stable', 'price < extract(year FROM now())'),
       rinse.add_rule('item', 'd_two', 'price > id');
SELECT * FROM rinse.validate('item');
SELECT rinse.drop_rule('item', 'a_enum'), rinse.drop_rule('item', 'c_stable');
-- A row for which a rule raises an error fails it, as in one table.
SELECT rinse.add_rule('item', 'divides', '100 / price <> 10');
SELECT * FROM rinse.validate('item');
SELECT rinse.drop_rule('item', 'divides');

CREATE ROLE regress_shards_reader;
GRANT SELECT ON item_near, item_far TO regress_shards_reader;
SET ROLE regress_shards_reader;
-- Rights on the partitions are not rights on the table.
SELECT min FROM rinse.profile('item', '{price}');
SELECT * FROM rinse.validate('item');
RESET ROLE;
GRANT SELECT (id, price) ON item TO regress_shards_reader;
SET ROLE regress_shards_reader;
SELECT min, max FROM rinse.profile('item', '{price}');
SELECT min, max FROM rinse.profile('item', '{code}');
RESET ROLE;
REVOKE SELECT ON item_far FROM regress_shards_reader;
SET ROLE regress_shards_reader;
SELECT min, max FROM rinse.profile('item', '{price}');
RESET ROLE;
GRANT SELECT ON item_far TO regress_shards_reader;
ALTER TABLE item ENABLE ROW LEVEL SECURITY;
CREATE POLICY even ON item USING (id % 2 = 0);
SET ROLE regress_shards_reader;
SELECT min, max FROM rinse.profile('item', '{price}');
SELECT * FROM rinse.validate('item');
RESET ROLE;

ALTER SERVER shard OPTIONS (DROP extensions);
SELECT min, max FROM rinse.profile('item', '{price}');

-- A foreign child by inheritance is guarded like any other, whenever it came.
SET client_min_messages = warning;
CREATE TABLE pet (tag int, name text);
CREATE TABLE kennel (LIKE pet);
CREATE FOREIGN TABLE dog () INHERITS (pet) SERVER shard OPTIONS (table_name 'kennel');
SELECT FROM rinse.add_rule('pet', 'tagged', 'tag > 0'), rinse.add_rule('pet', 'once', 'UNIQUE (tag)') other;
SELECT FROM rinse.guard('pet');
CREATE FOREIGN TABLE pup () INHERITS (pet) SERVER shard OPTIONS (table_name 'kennel');
INSERT INTO pup VALUES (-1, 'Bit');
SELECT tag, rinse_comment FROM pup_exceptions;
DROP FOREIGN TABLE pup;
CREATE FOREIGN TABLE stray (tag int, name text) SERVER shard OPTIONS (table_name 'kennel');
ALTER FOREIGN TABLE stray INHERIT pet;
CREATE FUNCTION untag() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN NEW.tag := 0; RETURN NEW; END$$;
CREATE TRIGGER "~z" BEFORE INSERT ON stray FOR EACH ROW EXECUTE FUNCTION untag();
INSERT INTO stray VALUES (7, 'Kit');
DROP FOREIGN TABLE stray;
DROP FUNCTION untag;
DROP TABLE stray_exceptions;
INSERT INTO pet VALUES (1, 'Tom');
INSERT INTO dog VALUES (0, 'Rex'), (1, 'Max'), (2, 'Bo'), (3, 'Ace');
UPDATE pet SET name = upper(name);
UPDATE pet SET tag = -3 WHERE tag = 3;
SELECT tag, name, rinse_comment FROM dog_exceptions ORDER BY rinse_id;
UPDATE dog_exceptions SET tag = 10 + rinse_id;
SELECT resolved, still_open FROM rinse.retry('dog');
SELECT * FROM kennel ORDER BY tag;
SELECT FROM rinse.unguard('pet');
INSERT INTO dog VALUES (0, 'Rex') RETURNING tag;
DROP TABLE pet, kennel, pet_exceptions, dog_exceptions, pup_exceptions CASCADE;

DROP VIEW item_profile;
DROP TABLE item;
DROP EXTENSION postgres_fdw CASCADE;
DROP TABLE stored;
DROP TYPE size;
DROP ROLE regress_shards_reader;
