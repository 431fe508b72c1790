-- bench.names(n): full names at census frequencies, a tenth of them with a typo.
CREATE TABLE bench.given (name text, percent float8);
CREATE TABLE bench.family (name text, percent float8);
\copy bench.given FROM 'data/given.csv' CSV HEADER
\copy bench.family FROM 'data/family.csv' CSV HEADER

CREATE FUNCTION bench.typo(name text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  at int := 1 + floor(random() * (length(name) - 1));
  letter text := chr(97 + floor(random() * 26)::int);
BEGIN
  RETURN CASE floor(random() * 4)
    WHEN 0 THEN overlay(name PLACING letter FROM at FOR 1)
    WHEN 1 THEN overlay(name PLACING letter FROM at FOR 0)
    WHEN 2 THEN overlay(name PLACING '' FROM at FOR 1)
    ELSE overlay(name PLACING reverse(substr(name, at, 2)) FROM at FOR 2) END;
END $$;

CREATE FUNCTION bench.draw(list regclass, n int) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  names name[];
  starts float8[];
  total float8;
BEGIN
  EXECUTE format('SELECT array_agg(name), array_agg(upto - percent), max(upto)
                  FROM (SELECT *, sum(percent) OVER (ORDER BY ctid) AS upto FROM %s) t', list)
    INTO names, starts, total;
  RETURN QUERY SELECT names[width_bucket(random() * total, starts)]::text COLLATE "default"
               FROM generate_series(1, n);
END $$;

CREATE FUNCTION bench.names(n int) RETURNS SETOF text LANGUAGE sql AS $$
  SELECT CASE WHEN random() < 0.1 THEN bench.typo(given || ' ' || family)
              ELSE given || ' ' || family END
  FROM ROWS FROM (bench.draw('bench.given', n), bench.draw('bench.family', n)) AS t (given, family)
$$;
