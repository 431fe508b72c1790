-- The five kinds of step, and their exceptions.
\pset footer off
CREATE SCHEMA flow_steps;
SET search_path TO flow_steps, rinse;
CREATE FUNCTION run(flow text) RETURNS TABLE (step text, rows_in bigint, rows_out bigint, exceptions bigint)
  LANGUAGE sql AS 'SELECT step, rows_in, rows_out, exceptions FROM run_flow(flow)';

CREATE TABLE item (id int PRIMARY KEY, "Name" text, amount text, tags text);
INSERT INTO item VALUES
  (1, 'nut', '4', 'a b'), (2, 'bolt', 'x', 'b'), (3, 'gear', '0', NULL), (4, 'cog', '', 'c 1'),
  (5, NULL, '-2', 'a'), (6, 'pin', NULL, '');
CREATE FUNCTION picky(n int) RETURNS int LANGUAGE plpgsql AS
  $$ BEGIN IF n < 0 THEN RAISE 'no % please', n; END IF; RETURN n; END $$;
CREATE FUNCTION mend(record jsonb, reason text) RETURNS jsonb LANGUAGE sql AS $$
  SELECT CASE record->>'amount' WHEN 'x' THEN '{"share": 10}'::jsonb
                                WHEN '0' THEN '{"share": "endless"}' END $$;

-- Foreseen and unforeseen errors; guards; variables that hide columns; sets in any clause.
SELECT define_flow('f_map', $$
  CREATE MAPPING shares FROM item LET amount = amount::int SELECT "Name", 100 / picky(amount) AS share, item.amount;
  CREATE MAPPING guarded FROM item LET n = amount::int WHERE amount ~ '^\d+$' AND n > 0 SELECT n;
  CREATE MAPPING checked FROM item CHECK "Name" <> 'cog' CHECK id < 6 ELSE 'id ' || id SELECT id;
  CREATE MAPPING handled FROM item SELECT 100 / picky(amount::int) AS share ON EXCEPTION CALL mend;
  CREATE MAPPING tags FROM item SELECT id, string_to_table(tags, ' ') AS tag;
  CREATE MAPPING codes FROM item FOR tag, n IN string_to_table(tags, ' ') SELECT id, n, 9 / (ascii(tag) - 49) AS code;
  CREATE MAPPING again FROM shares_exceptions WHERE sqlstate = '22012' SELECT record->>'Name' AS name, (SELECT count(*) FROM tags);
$$);
SELECT * FROM run('f_map');
TABLE f_map.shares;
SELECT row_id, reason, sqlstate, input, key FROM f_map.shares_exceptions;
TABLE f_map.guarded;
SELECT row_id, reason FROM f_map.checked_exceptions;
SELECT * FROM f_map.handled ORDER BY 1;
SELECT row_id, reason FROM f_map.handled_exceptions;
TABLE f_map.tags;
-- A row that fails halfway leaves none of its output.
TABLE f_map.codes;
SELECT row_id, key, reason FROM f_map.codes_exceptions;
TABLE f_map.again;

-- Bad rows in every pattern are all found, and a function's writes happen once.
CREATE TABLE many AS
  SELECT i AS row_id, CASE WHEN i % 97 = 0 OR i BETWEEN 2000 AND 2040 OR i IN (1, 5000) THEN 'bad' ELSE i::text END AS n
  FROM generate_series(1, 5000) AS i;
CREATE TABLE seen (n int);
CREATE FUNCTION note(n int) RETURNS int LANGUAGE sql AS 'INSERT INTO seen VALUES (n) RETURNING n';
SELECT define_flow('f_many', $$
  CREATE MAPPING good FROM many WHERE row_id % 3 > 0 SELECT note(n::int);
  CREATE CLUSTERING tens FROM many BY same(row_id / 10);
  CREATE MERGING sums FROM tens SELECT sum(n::int);
$$);
SELECT * FROM run('f_many');
SELECT count(*) FILTER (WHERE row_id % 3 > 0 AND n <> 'bad') AS good, (SELECT count(*) FROM seen) AS seen,
       count(*) FILTER (WHERE row_id % 3 > 0 AND n = 'bad') AS bad,
       count(DISTINCT row_id / 10) FILTER (WHERE n = 'bad') AS bad_tens
FROM many;

-- Two sources whose keys collide.
CREATE TABLE east (id int PRIMARY KEY, name text, city text);
CREATE TABLE west (region text, id int, name text, age int, PRIMARY KEY (region, id));
INSERT INTO east VALUES (1, 'Marta Novak', 'Brno'), (2, 'Marta Nowak', 'Prag'), (3, 'Li Wei', 'Prag');
INSERT INTO west VALUES ('n', 1, 'Marta Novak', 40), ('s', 1, 'Tom Reed', 33);
SELECT set_replacement('east', 'city', 'Prag', 'Praha') \gset
CREATE FUNCTION first_member(members jsonb, reason text) RETURNS jsonb RETURN members->0;
CREATE FUNCTION all_in_one(query text) RETURNS TABLE (key bigint, cluster int) LANGUAGE plpgsql AS
  $$ BEGIN RETURN QUERY EXECUTE format('SELECT DISTINCT unnest(ARRAY[key, other_key]), 1 FROM (%s) q', query); END $$;
SELECT define_flow('f_two', $$
  CREATE MAPPING everyone FROM east WITH REPLACEMENTS UNION FROM west SELECT name, age;
  CREATE MATCHING pairs FROM east e, west w LET score = jaro_winkler(e.name, w.name) WHERE e.name %~ w.name;
  CREATE CLUSTERING chained FROM pairs BY transitive_closure;
  CREATE CLUSTERING one_each FROM pairs BY by_source;
  CREATE CLUSTERING sure FROM pairs WHERE score = 1 BY all_in_one;
  CREATE MERGING single FROM chained g LET name = min(name) CHECK name = max(g.name) ELSE 'two names' SELECT name;
  CREATE MERGING firsts FROM chained CHECK count(*) = 1 SELECT min(name) AS name ON EXCEPTION CALL first_member;
  CREATE QUERY cities AS SELECT row_id, city FROM everyone WHERE city IS NOT NULL ORDER BY city DESC, 1;
$$);
SELECT * FROM run('f_two');
TABLE f_two.everyone;
SELECT row_id, key, other_key, round(score::numeric, 2) FROM f_two.pairs;
SELECT row_id, c.input, c.name, c.cluster AS chained, o.cluster AS one_each, s.cluster AS sure
FROM f_two.chained c JOIN f_two.one_each o USING (row_id) JOIN f_two.sure s USING (row_id) ORDER BY 1;
SELECT row_id, reason, jsonb_array_length(record) AS members FROM f_two.single_exceptions;
SELECT * FROM f_two.firsts ORDER BY 1;
TABLE f_two.cities;
SELECT depth, step, key FROM trace('f_two.single_exceptions', 1);
SELECT depth, step, key FROM impact('west', '(n,1)');
SELECT depth, step, key FROM trace('f_two.cities', 1);
SELECT string_to_table(explain_flow('f_two', 'mermaid'), E'\n') AS graph;

-- A CLUSTERING sets aside a row whose key fails, and a pair whose condition does. A QUERY cannot.
CREATE TABLE coded AS SELECT 'k' || id AS code, amount FROM item;
SELECT define_flow('f_groups', $$
  CREATE CLUSTERING signs FROM item BY same(amount::int >= 0);
  CREATE CLUSTERING codes FROM coded KEY (code) BY same(amount::int >= 0, true);
  CREATE MATCHING pairs FROM coded a KEY (code), item b WHERE a.amount = b.amount SELECT a.amount;
  CREATE CLUSTERING linked FROM pairs WHERE amount <> '' BY cohesive(1.0 / amount::int);
$$);
SELECT * FROM run('f_groups');
SELECT * FROM f_groups.signs ORDER BY 1;
SELECT row_id, key, reason FROM f_groups.codes_exceptions;
SELECT row_id, input, reason FROM f_groups.linked_exceptions;
SELECT depth, step, key FROM trace('f_groups.linked_exceptions', 2);
SELECT depth, step, key FROM impact('coded', 'k2');
SELECT correct('f_groups.codes_exceptions', row_id, 'amount', '7') FROM f_groups.codes_exceptions WHERE key = 'k2';
SELECT * FROM run('f_groups') WHERE step = 'codes';
SELECT * FROM f_groups.codes ORDER BY 1;
SELECT define_flow('f_groups', 'CREATE QUERY total AS SELECT sum(amount::int) FROM item');
SELECT * FROM run_flow('f_groups');

-- A flow as a step, twice, with a loop inside.
SELECT define_flow('f_halve', $$
  PARAMETER numbers TABLE;
  PARAMETER floor int DEFAULT 1;
  CREATE QUERY start AS SELECT id * 8 AS n FROM :numbers;
  REPEAT STARTING WITH start AS halved
    CREATE MAPPING halved FROM halved SELECT greatest(n / 2, :floor) AS n;
  UNTIL STABLE MAX 4;
  CREATE QUERY total AS SELECT sum(n) FROM halved;
$$);
SELECT define_flow('f_outer', $$
  CREATE MAPPING start FROM east;
  CREATE FLOW a AS f_halve(numbers => start, floor => 6);
  CREATE FLOW b AS f_halve(numbers => west, floor => 100);
$$);
SELECT * FROM run('f_outer');
SELECT a.sum, b.sum FROM f_outer.a, f_outer.b;
SELECT depth, step, key FROM trace('f_outer.a_halved', 3);
SELECT * FROM run('f_halve');
SELECT count(*) FROM run_flow('f_halve', parameters => '{"numbers": "item", "floor": 2}');
TABLE f_halve.total;
SELECT * FROM run_flow('f_halve', parameters => '{"numbers": "item; DROP TABLE item"}');
SELECT * FROM run_flow('f_halve', parameters => '{"numbers": "item", "flor": 2}');

-- A wrong argument is not the rows' fault.
SELECT define_flow('f_map', $$CREATE MAPPING m FROM east SELECT read_date(city, 'dym')$$);
SELECT * FROM run_flow('f_map');

-- Wrong programs leave nothing behind.
SELECT define_flow('f_bad', E'-- größe\nCREATE MAPPING m FROM item\n  SELECT ''größe'', amuont;');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM itme');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM seen');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT id CREATE MAPPING n FROM m');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT lower(tags; CREATE MAPPING n FROM m');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item WHERE tags = ''a');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT id + tags');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT id AS row_id');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT tags AS age UNION FROM west');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item ON EXCEPTION CALL picky');
SELECT define_flow('f_bad', 'CREATE MATCHING m FROM item BY magic');
SELECT define_flow('f_bad', 'CREATE MATCHING m FROM item WHERE a.id = b.id; CREATE CLUSTERING c FROM m BY magic');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item SELECT row_number() OVER ()');
SELECT define_flow('f_bad', 'CREATE MERGING m FROM item SELECT 1');
SELECT define_flow('f_bad', 'CREATE QUERY q AS DELETE FROM item RETURNING *');
SELECT define_flow('f_bad', 'CREATE FLOW f AS f_bad');
SELECT define_flow('f_bad', 'CREATE MAPPING m FROM item; PUBLISH m AS east');
SELECT define_flow('f_bad', 'PARAMETER t TABLE; CREATE MAPPING m FROM :t SELECT 1 +* FROM');
SELECT define_flow('f_bad', '');
SELECT nspname AS left_behind FROM pg_namespace WHERE nspname ~ '^(f_bad|rinse_)';

SELECT count(drop_flow(name)) FROM flows WHERE name LIKE 'f\_%';
SET client_min_messages = warning;
DROP SCHEMA flow_steps CASCADE;
