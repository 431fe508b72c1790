SET search_path TO public, rinse;

SELECT a, b, a %~ b AS near, a <~> b AS edits
FROM (VALUES ('Lindqvist', 'LINDKVSIT'), ('Lindqvist', 'Lundkvust'), ('Smith', 'Smyth'),
             ('Smith', 'Smythe'), ('Li', 'Lu'), ('Li', 'Lin'), ('Li', ' LÍ '), ('Straße', 'strasse'),
             ('がきく', 'かきく'), ('ca', 'abc'), ('', ''), ('a', NULL)) AS t (a, b);

SELECT within('Li', 'Lu', 1), within('Li', 'Lu', 0), 'Li' %~ near('Lu', 1) AS near,
       alike('MARTHA', 'marhta', 0.96), alike('MARTHA', 'marhta', 0.97),
       'Lee Ann' %~ resembling('ann lee', 1, 'token_sort') AS resembling;
SELECT within('a', 'b', -1);
SELECT alike('a', 'b', 90);
SELECT 'a' %~ ROW('a', NULL, NULL, NULL)::fuzzy_query;

SELECT amvalidate(oid) FROM pg_opclass WHERE opcname = 'fuzzy_ops';

-- The planner picks the index unaided.
CREATE TABLE people AS
  SELECT translate(left(md5(n::text), 8), '0123456789', 'ghiklmnopr')::varchar(20) AS name
  FROM generate_series(1, 5000) AS n;
INSERT INTO people VALUES ('Lindqvist'), ('Lindquist'), ('Lundqvist'), (NULL);
CREATE TABLE typed (name text, edits int);
INSERT INTO typed VALUES ('lindkvist', 1), ('Lundkvist', 2), (NULL, 1);
CREATE INDEX people_fuzzy ON people USING gist (name fuzzy_ops);
ANALYZE people, typed;

CREATE FUNCTION index_use(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR line IN EXECUTE 'EXPLAIN ' || query LOOP
    IF line ~ '(Index Cond|Order By):' THEN RETURN NEXT trim(line); END IF;
  END LOOP;
END $$;
SELECT index_use('SELECT * FROM people p ' || rest)
FROM (VALUES ($$WHERE 'lindkvist' %~ name$$), ($$WHERE within('lindkvist', name, 1)$$),
             ($$WHERE alike(name, 'lindkvist', 0.9)$$),
             ($$JOIN typed t ON within(p.name, t.name, t.edits)$$),
             ($$ORDER BY name <~> 'lindkvist' LIMIT 3$$)) AS t (rest);
-- Not where it cannot help.
SELECT index_use($$SELECT * FROM people WHERE within(name, reverse(name), 1)$$);

SELECT name, name <~> 'lindkvist' AS edits FROM people WHERE name %~ 'lindkvist' ORDER BY 2, 1;
SELECT t.name, p.name FROM people p JOIN typed t ON within(p.name, t.name, t.edits) ORDER BY 1, 2;

DROP TABLE people, typed;
DROP FUNCTION index_use;
