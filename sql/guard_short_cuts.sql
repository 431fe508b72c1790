\set VERBOSITY terse
-- The guard spares the server the constraints that hold rules. All others still bind.
CREATE TABLE reading (id int, value int CONSTRAINT low CHECK (value < 900),
                      CONSTRAINT after_false CHECK (false OR value <> 1),
                      CONSTRAINT after_null CHECK (NULL::boolean OR value <> 2),
                      CONSTRAINT with_true CHECK (true AND value <> 3),
                      CONSTRAINT nested CHECK ((true OR value > 0) AND value <> 4),
                      CONSTRAINT always CHECK (true OR value <> 5));
SELECT rinse.add_rule('reading', 'positive', 'value > 0'), rinse.guard('reading');
INSERT INTO reading VALUES (1, 900);
INSERT INTO reading VALUES (1, 1);
INSERT INTO reading VALUES (1, 2);
INSERT INTO reading VALUES (1, 3);
INSERT INTO reading VALUES (1, 7), (1, 4);
INSERT INTO reading VALUES (1, 5);
UPDATE reading SET value = 901;
COPY reading FROM stdin;
2	902
\.
ALTER TABLE reading DROP CONSTRAINT low, ADD CONSTRAINT high CHECK (value < 2000);
INSERT INTO reading VALUES (2, 900);
INSERT INTO reading VALUES (3, 2000);
TABLE reading;

CREATE TABLE sensor (id int, value int) PARTITION BY LIST (id);
CREATE TABLE sensor_1 PARTITION OF sensor FOR VALUES IN (1);
CREATE TABLE sensor_2 (value int CHECK (value < 10), id int);
ALTER TABLE sensor ATTACH PARTITION sensor_2 FOR VALUES IN (2);
SELECT rinse.add_rule('sensor', 'positive', 'value > 0'), rinse.guard('sensor');
INSERT INTO sensor VALUES (1, 50), (2, 5);
INSERT INTO sensor VALUES (1, 50), (2, 50);
UPDATE sensor SET id = 2;

-- Exceptions are written many at a time: all of them, in order, and none of a statement that fails.
INSERT INTO reading SELECT n, -n FROM generate_series(1, 1000) n;
INSERT INTO reading VALUES (0, -1), (0, -2), (0, -3), (0, 2000);
COPY reading FROM stdin;
1001	-1
1002	-1
1003	-1
\.
SELECT count(*), array_agg(id::int ORDER BY rinse_id) = array_agg(id::int ORDER BY id::int) AS in_order,
       min(id::int)
FROM reading_exceptions;

-- A trigger finds them all.
CREATE FUNCTION count_exceptions() RETURNS trigger LANGUAGE plpgsql
  AS $$BEGIN RAISE NOTICE '%', (SELECT count(*) FROM reading_exceptions); RETURN NULL; END$$;
CREATE TABLE copied (id int);
CREATE TRIGGER counts AFTER INSERT ON copied EXECUTE FUNCTION count_exceptions();
WITH added AS (INSERT INTO reading VALUES (0, -1), (0, -2), (0, -3) RETURNING id)
  INSERT INTO copied TABLE added;
CREATE TRIGGER counts AFTER INSERT ON reading EXECUTE FUNCTION count_exceptions();
INSERT INTO reading VALUES (0, -1), (0, -2), (0, -3);

SET client_min_messages = warning;
DROP TABLE IF EXISTS reading, sensor, copied, reading_exceptions, sensor_exceptions CASCADE;
DROP FUNCTION count_exceptions;
