-- One column reads the same through every verb. Each seed draws true values and a way to write them.
\pset tuples_only on
\pset format unaligned
SET client_min_messages = warning;
SET DateStyle = ISO;
CREATE SCHEMA agrees;
SET search_path TO agrees;

CREATE FUNCTION draw(seed text, below int) RETURNS int
  RETURN ('x' || left(md5(seed), 7))::bit(28)::int % below;

-- The value of row n as it is written, and as it is meant.
CREATE FUNCTION cell(seed int, n int, OUT written text, OUT meant text, OUT type text) LANGUAGE plpgsql AS $$
DECLARE
  r int := draw(seed || ' ' || n, 9000000);
  day timestamp := date '1955-01-01' + r % 24000;
  style int := draw('style ' || seed, 1000);
  marks text := ('{",.", ".,", " ,", "''."}'::text[])[style % 4 + 1];
  layout text := ('{DD/MM/YYYY, MM/DD/YYYY, DD.MM.YY, FMMM/FMDD/YY, DD Mon YYYY, YYYYMMDD}'::text[])[style % 6 + 1];
BEGIN
  CASE seed % 8
    WHEN 0 THEN SELECT to_char(day, layout), day::date, 'date' INTO written, meant, type;
    WHEN 1 THEN
      day := day + r % 1440 * interval '1 min';
      SELECT to_char(day, replace(layout, 'YYYYMMDD', 'YYYY-MM-DD') || ' HH12:MI am'), day, 'timestamp without time zone'
        INTO written, meant, type;
    WHEN 2 THEN SELECT translate(to_char(r, 'FM9,999,999'), ',.', marks), r, 'integer' INTO written, meant, type;
    WHEN 3 THEN SELECT ('{$, EUR, "", £}'::text[])[style / 4 % 4 + 1] || translate(to_char(r / 100.0, 'FM99,990.00'), ',.', marks),
                       round(r / 100.0, 2), 'numeric' INTO written, meant, type;
    WHEN 4 THEN SELECT r % 100 || '%', round(r % 100 / 100.0, 2), 'numeric' INTO written, meant, type;
    WHEN 5 THEN SELECT to_char(r % 1440 * interval '1 min', 'HH24:MI'), time '00:00' + r % 1440 * interval '1 min',
                       'time without time zone' INTO written, meant, type;
    WHEN 6 THEN SELECT ('{{yes,no},{Y,N},{TRUE,FALSE}}'::text[])[style % 3 + 1][r % 2 + 1], r % 2 = 0, 'boolean'
                  INTO written, meant, type;
    ELSE
      written := CASE seed / 8 % 4 WHEN 0 THEN lpad((r % 900)::text, 3, '0') WHEN 1 THEN n / 15 || '.' || n % 15
                   WHEN 2 THEN r % 6 + 1 || ':' || r % 50 + 10 ELSE CASE n WHEN 7 THEN '<' ELSE '' END || r END;
      SELECT written, 'text' INTO meant, type;
  END CASE;
END $$;

-- The verbs that read it otherwise.
CREATE FUNCTION dissenters(seed int) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  wanted text := (cell(seed, 1)).type;
  wrong text[] := '{}';
  same boolean;
  verb text;
BEGIN
  CREATE TABLE truth AS SELECT n, c.* FROM generate_series(1, 45) n, cell(seed, n) c;
  CREATE TABLE feed AS SELECT n, written AS v FROM truth;
  IF (SELECT reads_as FROM rinse.describe('feed') WHERE column_name = 'v') <> wanted THEN
    wrong := wrong || '{describe}';
  END IF;
  IF wanted IN ('text', 'boolean') THEN
    SELECT CASE wanted WHEN 'text' THEN looks_like IN ('text', 'code') OR fit < 1 ELSE looks_like = wanted END
    INTO same FROM rinse.profile('feed') WHERE column_name = 'v';
  ELSE
    EXECUTE format($q$SELECT (min::%1$s, max::%1$s) = (SELECT min(meant::%1$s), max(meant::%1$s) FROM truth)
                      FROM rinse.profile('feed') WHERE column_name = 'v'$q$, wanted) INTO same;
  END IF;
  IF same IS NOT TRUE THEN wrong := wrong || '{profile}'; END IF;

  EXECUTE rinse.suggest_table('feed', 'loaded');
  CREATE TABLE retried (LIKE loaded, CONSTRAINT shut CHECK (n < 0));
  PERFORM rinse.load('feed', 'loaded'), rinse.load('feed', 'retried'), rinse.clean('feed', 'cleaned');
  ALTER TABLE retried DROP CONSTRAINT shut;
  PERFORM rinse.retry('retried', all_rows => true);
  FOREACH verb IN ARRAY '{loaded, retried, cleaned}'::text[] LOOP
    EXECUTE format($q$SELECT count(*) = 45 AND bool_and(v::text = meant
                        AND replace(pg_typeof(v)::text, 'character varying', 'text') = type)
                      FROM %I JOIN truth USING (n)$q$, verb) INTO same;
    IF same IS NOT TRUE THEN wrong := wrong || verb; END IF;
  END LOOP;
  PERFORM rinse.drop_flow('cleaned_flow');
  DROP TABLE truth, feed, loaded, retried, loaded_exceptions, retried_exceptions;
  RETURN wrong;
END $$;

SELECT format('SELECT (cell(%1$s, 1)).written, dissenters(%1$s)', seed) FROM generate_series(0, 31) seed
WHERE seed < 20 OR seed % 8 = 7 \gexec

DROP SCHEMA agrees CASCADE;
