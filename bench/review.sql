-- A page of each list, and each decision, on 1,000,000 people with 100,000 open exceptions. The peer
-- is the same call on a hundredth of that, so times_as_fast should stay above 0.5. Each figure is
-- the best of twenty calls, each rolled back, times 1,000: read the seconds as milliseconds.
\ir lib/names.sql
SET client_min_messages = error;

CREATE FUNCTION bench.fill(name text, rows int) RETURNS void LANGUAGE plpgsql AS $fill$
BEGIN
  EXECUTE format('CREATE SCHEMA %1$I; SET search_path = %1$I, rinse', name);
  CREATE TABLE delivered AS
    SELECT n AS id, given, family, (date '1930-01-01' + (random() * 29000)::int)::text AS born,
           lower(given || '.' || family) || n || '@example.org' AS email, (n % 90)::text AS visits
    FROM ROWS FROM (bench.draw('bench.given', rows), bench.draw('bench.family', rows))
      WITH ORDINALITY AS t (given, family, n);
  -- A tenth are copies, and a hundredth have a stray space.
  UPDATE delivered d SET (given, family, born, email) = (bench.typo(o.given), o.family, o.born, NULL)
  FROM delivered o WHERE d.id % 10 = 0 AND o.id = d.id - 1;
  UPDATE delivered SET family = family || ' ' WHERE id % 100 = 1;
  UPDATE delivered SET given = given || ' ' WHERE id <= 10;
  -- As many again as a tenth cannot be loaded. Each bad value occurs five times.
  INSERT INTO delivered
  SELECT rows + id, given, family, CASE WHEN id % 4 = 0 THEN 'unknown year ' || id / 20 ELSE born END, email,
         CASE WHEN id % 4 > 0 THEN 'often ' || id / 5 || ' or so' ELSE visits END
  FROM delivered WHERE id <= rows / 10;
  CREATE TABLE person (id int PRIMARY KEY, given text, family text, born date, email text, visits int);
  PERFORM load('delivered', 'person', upsert_on => '{id}', undo_for => '0');
  PERFORM start_review('person'), find_repairs('person'), find_pairs('person', 100), merge('person', 'golden'),
          find_formats('person', 'email');
  ALTER TABLE delivered ADD PRIMARY KEY (id);
  PERFORM define_flow(name || '_flow', 'CREATE MAPPING typed FROM delivered SELECT email,
                                          read_date(born, strict => true) AS born,
                                          read_number(visits, strict => true) AS visits');
  PERFORM run_flow(name || '_flow');

  -- What the calls are about.
  CREATE TABLE chosen AS
    SELECT e.exception_id, e.version, e.record->>'visits' AS visits, r.reason_id, g.group_id, c.suggestion_id,
           (SELECT group_id FROM repair_groups('person', n => 1)) AS large_group, p.key_a, p.key_b,
           p.version AS pair_version, (SELECT key FROM clusters('person', n => 1)) AS member,
           (SELECT entity_id FROM golden_records('golden', n => 1)) AS entity,
           (SELECT format FROM kept_formats('person', 'email', n => 1)) AS format, f.exceptions_table, x.row_id
    FROM (SELECT * FROM open_exceptions('person', after => rows / 20) WHERE record->>'visits' ~ 'often' LIMIT 1) e,
      (SELECT * FROM exception_reasons('person') ORDER BY count LIMIT 1) r,
      (SELECT * FROM repair_groups('person', n => NULL) WHERE (column_name, kind) = ('given', 'spacing')) g,
      repair_cells('person', g.group_id, n => 1) c, open_pairs('person') p,
      (SELECT * FROM flow_steps_of('delivered') WHERE exceptions_table IS NOT NULL) f,
      flow_exceptions('delivered', f.exceptions_table, n => 1) x;
END $fill$;

-- In a call, %1$s is the first column of `chosen`, and so on.
CREATE FUNCTION bench.calls(name text, call text) RETURNS float8 LANGUAGE plpgsql AS $$
DECLARE
  fields text[];
  started timestamptz;
  best interval;
  answers bigint;
BEGIN
  PERFORM set_config('search_path', name || ', rinse', false);
  EXECUTE 'SELECT ARRAY(SELECT value FROM json_each_text(to_json(c))) FROM chosen c' INTO STRICT fields;
  FOR run IN 1..CASE WHEN bench.scale() < 0.01 THEN 1 ELSE 20 END LOOP
    BEGIN
      started := clock_timestamp();
      EXECUTE 'SELECT count(*) FROM ' || format(call, VARIADIC fields) INTO answers;
      best := least(best, clock_timestamp() - started);
      ASSERT answers > 0, call;
      RAISE SQLSTATE 'UNDO0';
    EXCEPTION WHEN SQLSTATE 'UNDO0' THEN NULL;
    END;
  END LOOP;
  RETURN 1000 * extract(epoch FROM best);
END $$;

SELECT bench.fill('small', greatest(500, bench.size(10000)));
SELECT bench.fill('large', greatest(500, bench.size(1000000)));
VACUUM ANALYZE;
SELECT bench.record(work, 'a hundredth', bench.calls('large', call), bench.calls('small', call))
FROM (VALUES
  ('what waits', $$review_status('person', up_to => 200)$$),
  ('reasons', $$exception_reasons('person', up_to => 200)$$),
  ('a page of exceptions', $$open_exceptions('person', after => %1$s)$$),
  ('a page of one reason', $$open_exceptions('person', %4$L, after => %1$s)$$),
  ('edit a cell', $$edit_exception('person', %1$s, '{"visits": "7"}', %2$L)$$),
  ('edit equal values', $$edit_exceptions('person', 'visits', %3$L, '7')$$),
  ('edit, and retry it', $$edit_exception('person', %1$s, '{"visits": "7"}') e,
                           retry('person', e.changed = 0, '{%1$s}')$$),
  ('dismiss', $$dismiss('person', '{%1$s}', %2$L)$$),
  ('dismiss, and take it back', $$dismiss('person', '{%1$s}') d, take_back('person', d.run_id)$$),
  ('a page of groups', $$repair_groups('person', n => 2)$$),
  ('a page of cells', $$repair_cells('person', %7$s, n => 20)$$),
  ('reject a cell', $$decide_repairs('person', false, suggestion_ids => '{%6$s}')$$),
  ('accept a group of ten', $$decide_repairs('person', true, %5$s)$$),
  ('the next pair', $$open_pairs('person')$$),
  ('its weights', $$pair_weights('person', %8$L, %9$L)$$),
  ('a verdict', $$decide_pair('person', %8$L, %9$L, true, %10$L)$$),
  ('a page of clusters', $$clusters('person')$$),
  ('a cluster', $$cluster_of('person', %11$L)$$),
  ('take a row out', $$take_out('person', %11$L)$$),
  ('a page of golden records', $$golden_records('golden')$$),
  ('their lineage', $$lineage('golden', %12$s)$$),
  ('a pin', $$pin('golden', %12$s, 'given', 'Ann'::text)$$),
  ('a page of formats', $$kept_formats('person', 'email', after => 20, n => 20)$$),
  ('a page of its values', $$kept_format_values('person', 'email', 'exact', %13$L, n => 10)$$),
  ('a mark', $$mark_format('person', 'given', 'Aaa', 'violates')$$),
  ('a replacement', $$set_replacement('person', 'given', 'Anm', 'Ann')$$),
  ('a flow''s steps', $$flow_steps_of('delivered')$$),
  ('a page of its exceptions', $$flow_exceptions('delivered', %14$L, after => %15$s, n => 20)$$),
  ('a trace', $$trace(%14$L, %15$L::text)$$),
  ('a correction', $$correct_exception('delivered', %14$L, %15$s, 'visits', '7', NULL)$$)) AS c (work, call);
