-- A CLUSTERING of pairs obeys verdicts, whatever its algorithm and its inputs.
\pset footer off
SET client_min_messages = warning;
CREATE SCHEMA regress_flow_verdicts;
SET search_path TO regress_flow_verdicts, rinse;
CREATE TABLE point (id int PRIMARY KEY, name text UNIQUE, x int);
INSERT INTO point VALUES (1, 'a', 0), (2, 'b', 2), (3, 'c', 3), (4, 'd', 20), (5, 'e', 40);
CREATE TABLE other (code text PRIMARY KEY, name text, x int);
INSERT INTO other VALUES ('1', 'p', 1), ('2', 'q', 21);
CREATE FUNCTION closure(query text) RETURNS TABLE (key text, label bigint) LANGUAGE sql AS
  $$ SELECT * FROM cluster_pairs(query, 'transitive_closure') $$;
SELECT define_flow('v_flow', $$
  CREATE MATCHING pairs FROM point WHERE abs(a.x - b.x) <= 2 SELECT -abs(a.x - b.x) AS score;
  CREATE CLUSTERING closed FROM pairs BY transitive_closure;
  CREATE CLUSTERING dense FROM pairs BY cohesive;
  CREATE CLUSTERING sourced FROM pairs BY by_source(name);
  CREATE CLUSTERING own FROM pairs BY closure;
  CREATE MATCHING named FROM point KEY (name) WHERE abs(a.x - b.x) <= 2 SELECT -abs(a.x - b.x) AS score;
  CREATE CLUSTERING numbered FROM named BY transitive_closure;
  CREATE MATCHING links FROM point a, other b WHERE abs(a.x - b.x) <= 2 SELECT -abs(a.x - b.x) AS score;
  CREATE CLUSTERING linked FROM links BY transitive_closure;
$$);
CREATE FUNCTION clusters(OUT step text, OUT names text) RETURNS SETOF record LANGUAGE plpgsql AS $$
BEGIN
  PERFORM run_flow('v_flow');
  FOREACH step IN ARRAY '{closed,dense,sourced,own,numbered,linked}'::text[] LOOP
    EXECUTE format($q$SELECT string_agg(names, ' ' ORDER BY names) FROM (
      SELECT string_agg(name, '' ORDER BY name) names FROM v_flow.%I GROUP BY cluster) c$q$, step) INTO names;
    RETURN NEXT;
  END LOOP;
END $$;
SELECT * FROM clusters();
SELECT changed FROM decide('point', '1', '3', false);
SELECT * FROM clusters();
SELECT changed FROM decide('point', '1', '5', true);
SELECT changed FROM decide('point', '4', '2', false, other => 'other');
SELECT * FROM clusters();
SELECT drop_flow('v_flow');

-- So does a MATCHING of two inputs BY learned.
UPDATE other SET x = x - 1;
SELECT define_flow('v_link', $$
  CREATE MAPPING copied FROM other SELECT name, x;
  CREATE MATCHING pairs FROM point a, copied b BY learned(x, model => '{"version": 1, "threshold": 1,
    "comparisons": [{"column": "x", "method": "exact", "weight": 1}]}') SELECT a.name || b.name AS names;
$$);
SELECT count(*) FROM run_flow('v_link');
SELECT names FROM v_link.pairs ORDER BY 1;
SELECT changed FROM decide('other', '2', '2', true, other => 'point');
SELECT count(*) FROM run_flow('v_link');
SELECT names FROM v_link.pairs ORDER BY 1;
SELECT drop_flow('v_link');
DROP SCHEMA regress_flow_verdicts CASCADE;
