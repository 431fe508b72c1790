-- Every plan of a MATCHING gives the rows of a plain join.
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA flow_plans;
SET search_path TO flow_plans, rinse;

CREATE FUNCTION pick(seed int, choices text[]) RETURNS text
  RETURN choices[1 + abs(hashint4(seed) % cardinality(choices))];
CREATE TABLE big AS
  SELECT i AS id,
         pick(i, '{Ann,ANN,Anna,Hanna,Jo,Joe,"",Müller,muller,Mueller,Strauß,strauss,NULL}')
           || pick(-i, '{"","","",s,e," Lee"}') AS name,
         pick(i + 9000, '{Ann,Joe,Hannah,NULL}') AS alias,
         pick(i + 7000, '{0,0.1,0.3,-0.2,7,Infinity,NaN,NULL}')::float8 AS size,
         date '2020-01-01' + abs(hashint4(i) % 40) AS day,
         pick(i + 5000, '{1,2,3,4,5,n/a}') AS code
  FROM generate_series(1, 1100) AS i;
ALTER TABLE big ADD PRIMARY KEY (id);
CREATE INDEX ON big USING gist (name fuzzy_ops);
CREATE TABLE small AS SELECT * FROM big WHERE id <= 70;
CREATE TABLE few AS SELECT * FROM big WHERE id <= 4;
ALTER TABLE small ADD PRIMARY KEY (id);
ALTER TABLE few ADD PRIMARY KEY (day, id);
ANALYZE big, small, few;
CREATE FUNCTION cost_of(x text, y text) RETURNS int IMMUTABLE RETURN 2 * (x <~> y);

CREATE FUNCTION compare(a text, b text, condition text, OUT plan text, OUT pairs bigint, OUT wrong bigint)
LANGUAGE plpgsql AS $$
DECLARE
  pair text := CASE WHEN a = b THEN 'DISTINCT least(a.id, b.id), greatest(a.id, b.id)' ELSE 'a.id, b.id' END;
BEGIN
  PERFORM define_flow('f_plan', format(
    'DESCRIBE FUNCTION cost_of(x, y) <= k IMPLIES within(x, y, k / 2);
     CREATE MATCHING pairs FROM %s a, %s b LET gap = a.day - b.day WHERE %s SELECT a.id AS i, b.id AS j', a, b, condition));
  SELECT string_agg(substring(line FROM '^  (\w+:? \w+)'), ', ') INTO plan
  FROM string_to_table(explain_flow('f_plan', 'plan'), E'\n') AS line WHERE line !~ '^  Test';
  SELECT rows_out INTO pairs FROM run_flow('f_plan');
  EXECUTE format(
    'WITH ours AS (SELECT %s FROM f_plan.pairs),
          naive AS (SELECT %s FROM %s a, %s b, LATERAL (SELECT a.day - b.day AS gap) v WHERE (%s) IS TRUE AND (%L OR a.id <> b.id))
     SELECT count(*) FROM ((TABLE ours EXCEPT ALL TABLE naive) UNION ALL (TABLE naive EXCEPT ALL TABLE ours)) d',
    CASE WHEN a = b THEN 'least(i, j), greatest(i, j)' ELSE 'i, j' END, pair, a, b, condition, a <> b) INTO wrong;
END $$;

SELECT condition, c.*
FROM (VALUES
    ('a.name = b.name'), ('a.name = b.alias'), ('within(a.name, b.name, 1)'),
    ('within(edits => 2, b => a.alias, a => b.name)'), ('a.name %~ b.name AND a.id > 30'),
    ('a.name <~> b.name < 1.5'), ('alike(a.name, b.name, 0.9)'),
    ('alike(a.name, b.name, 0.6, ''token_sort'')'), ('abs(a.size - b.size) <= 0.3'),
    ('abs(gap) < 3'), ('a.day = b.day OR a.name %~ b.alias AND a.code = b.code'),
    ('cost_of(a.name, b.name) < 4'), ('a.day = b.day OR a.size > b.size'),
    ('NOT a.name = b.name AND a.id BETWEEN b.id AND b.id + 1')) AS t (condition),
  compare('small', 'small', condition) AS c;

SELECT a, b, c.*
FROM (VALUES ('few', 'big', 'within(a.name, b.name, 1)'), ('big', 'few', 'alike(a.name, b.name, 0.9) '),
             ('big', 'big', 'a.name %~ b.name AND a.day = b.day'), ('few', 'small', 'a.size < b.size'))
  AS t (a, b, condition), compare(a, b, condition) AS c;

-- A row whose key cannot be computed is one exception, and a pair that cannot be tested is one.
SELECT define_flow('f_plan', $$
  CREATE MATCHING by_code FROM small WHERE a.code::int = b.code::int;
  CREATE MATCHING by_day FROM small WHERE a.day = b.day AND a.code::int + b.code::int > 0;
  CREATE MATCHING neighbors FROM small BY sorted_neighborhood(3, id);
  CREATE MATCHING two_passes FROM small BY sorted_neighborhood(2, id, id % 35) WHERE a.id < 11;
  CREATE MATCHING across FROM few, small BY sorted_neighborhood(2, id);
$$);
SELECT step, rows_out, exceptions FROM run_flow('f_plan');
SELECT count(*) AS bad_rows FROM small WHERE code = 'n/a';
SELECT count(*) FILTER (WHERE 'n/a' NOT IN (a.code, b.code)) AS good_pairs,
       count(*) FILTER (WHERE 'n/a' IN (a.code, b.code)) AS bad_pairs
FROM small a JOIN small b ON a.day = b.day AND a.id < b.id;

-- The learned model is that of match_pairs, link and dedupe.
CREATE TABLE person AS
  SELECT i AS id, md5((i % 150)::text) || '@example.org' AS email, 5550000 + i % 150 * 37 AS phone,
         initcap(translate(left(md5((-(i % 150))::text), 9), '0123456789', 'aeioumnrst')) AS family
  FROM generate_series(1, 200) AS i;
ALTER TABLE person ADD PRIMARY KEY (id);
SELECT define_flow('f_plan', $$
  CREATE MATCHING pairs FROM person BY learned(email, phone, family) WHERE probability > 0.5;
  CREATE CLUSTERING groups FROM person BY learned;
  CREATE MAPPING late FROM person WHERE id > 150;
  CREATE MAPPING early FROM person WHERE id <= 150;
  CREATE MATCHING linked FROM late, early BY learned(email, phone, family, threshold => 0.6);
$$);
SELECT step, rows_out FROM run_flow('f_plan');
SELECT count(*) AS pairs FROM match_pairs('person') WHERE probability > 0.5;
SELECT count(DISTINCT cluster) AS clusters FROM f_plan.groups;

SELECT drop_flow('f_plan');
DROP SCHEMA flow_plans CASCADE;
