-- The table person, of :rows rows and ten columns. A fifth of them are copies with errors.
\ir names.sql
CREATE UNLOGGED TABLE original AS
  SELECT given, family, (date '1930-01-01' + (random() * 29000)::int)::text AS born,
         lower(given || '.' || family) || (random() * 999)::int || '@example.org' AS email,
         to_char(2012000000 + random() * 7000000000, 'FM000"-"000"-"0000') AS phone,
         (1 + random() * 9000)::int || ' ' || street || ' Street' AS street,
         (random() * 19999)::int AS area, n
  FROM ROWS FROM (bench.draw('bench.given', :rows * 4 / 5), bench.draw('bench.family', :rows * 4 / 5),
                  bench.draw('bench.family', :rows * 4 / 5))
    WITH ORDINALITY AS t (given, family, street, n);
CREATE TABLE bench.town AS
  SELECT row_number() OVER (ORDER BY name) - 1 AS place, name || 'ville' AS city
  FROM (SELECT DISTINCT name FROM bench.family) AS names;

CREATE TABLE person AS
  SELECT row_number() OVER (ORDER BY random()) AS id, given, family, born, email, phone, street, city,
         ('{AL,AZ,CA,CO,FL,GA,IL,IN,MA,MD,MI,MN,MO,NC,NJ,NY,OH,OR,PA,TX}'::text[])[1 + area / 1000] AS state,
         (10000 + 4 * area)::text AS zip
  FROM (SELECT given, family, born, email, phone, street, area FROM original
        UNION ALL
        SELECT CASE WHEN random() < 0.3 THEN bench.typo(given) ELSE given END,
               CASE WHEN random() < 0.3 THEN bench.typo(family) ELSE family END,
               CASE WHEN random() > 0.15 THEN born END, CASE WHEN random() > 0.3 THEN email END,
               CASE WHEN random() > 0.3 THEN phone END,
               CASE WHEN random() < 0.3 THEN bench.typo(street) ELSE street END, area
        FROM original WHERE n % 4 = 0) AS everyone
    JOIN bench.town ON place = area / 4 % (SELECT count(*) FROM bench.town);
DROP TABLE original;
ALTER TABLE person ADD PRIMARY KEY (id);
VACUUM (FREEZE, ANALYZE) person;
