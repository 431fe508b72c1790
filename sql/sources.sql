-- Several sources become one table: parts, codings, units and grain.
CREATE SCHEMA sources;
SET search_path = sources, public;
SET rinse.word_lists = '';
\set VERBOSITY terse

-- Cutting loses no word.
SELECT value, rinse.part_of(value, 'given_name', parts) AS given, rinse.part_of(value, 'family_name', parts) AS family
FROM (VALUES ('Dr. Ann B. Lee Jr.', '{given_name,family_name}'::text[]), ('Lee, Ann', '{given_name,family_name}'),
             ('Acme Tools Inc.', '{given_name,family_name}'), ('Nagy Eva Anna', '{family_name,given_name}'),
             ('Juan de la Cruz Soto', '{given_name,family_name,family_name}'), (' ', '{given_name,family_name}')) AS t (value, parts);
SELECT rinse.part_of(value, 'street', parts) AS street, rinse.part_of(value, 'city', parts) AS city,
       rinse.part_of(value, 'region', parts) AS region, rinse.part_of(value, 'postal_code', parts) AS code,
       rinse.part_of(value, 'country', parts) AS country
FROM unnest(ARRAY['12 Oak St Apt 4 Salem OR 97301', '1 Broadway, New York, New York 10004, USA', 'Lindenweg 5, 10115 Berlin',
                  'Via Roma, 5, 00184, Roma, Italia', 'Flat 2, 10 High St, London SW1A 1AA', 'Damrak 1, 1012 LG Amsterdam',
                  'Lindenweg 5 10115 Berlin', '12 Oak St, Suite 1200', '8 Bay Rd, Port Washington', 'ask at the desk']) AS value,
     CAST('{street,city,region,postal_code,country}' AS text[]) AS parts;
SELECT rinse.part_of('Ann Lee', 'city', '{given_name,family_name}');
SELECT rinse.part_of('Ann Lee', 'city', '{given_name,city}');

CREATE FUNCTION word(n int, salt text) RETURNS text
  RETURN initcap(translate(left(md5(salt || n), 8), '0123456789', 'aeournstlm'));
CREATE FUNCTION dice(n int, salt text, sides int) RETURNS int RETURN ('x' || left(md5(salt || n), 7))::bit(28)::int % sides;
CREATE FUNCTION combine(merges boolean, VARIADIC tables regclass[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM rinse.drop_flow(name) FROM rinse.flows WHERE name = 'combining';
  IF to_regclass('combined') IS NOT NULL THEN DROP TABLE combined; END IF;
  PERFORM rinse.define_flow('combining', rinse.suggest_flow(tables[1], tables[2:], 'combined', merge => merges));
  PERFORM rinse.run_flow('combining');
END $$;
CREATE TABLE truth AS
  SELECT n, (ARRAY['Anna','Peter','Maria','Thomas','Laura','David','Julia','Martin'])[1 + dice(n, 'g', 8)] AS given,
         word(n, 'f') AS family, dice(n, 'g', 8) % 2 AS male, 1 + dice(n, 'h', 400) || ' ' || word(n % 40, 's') || ' Road' AS street,
         (ARRAY['Salem','Reno','Waco'])[1 + n % 3] AS city, (ARRAY['OR','NV','TX'])[1 + n % 3] AS state,
         (ARRAY['97301','89501','76701'])[1 + n % 3] AS zip, 50 + dice(n, 'w', 500) / 10.0 AS kg,
         lower(word(n, 'e')) || '@example.org' AS email, dice(n, 't', 3) AS tier
  FROM generate_series(1, 150) n;

-- Three sources, each with its own cuts, coding and unit.
CREATE TABLE club AS SELECT given || ' ' || family AS name, street || ', ' || city || ', ' || state || ' ' || zip AS address,
  male + 1 AS sex, round(kg, 1) AS weight FROM truth WHERE n <= 90;
CREATE TABLE gym AS SELECT given AS first_name, family AS last_name, street, city, state, zip,
  (ARRAY['F','M'])[male + 1] AS gender, round(kg * 2.2046, 1) AS weight FROM truth WHERE n BETWEEN 41 AND 120;
CREATE TABLE pool AS SELECT family || ', ' || given AS full_name, street, city || ' ' || state || ' ' || zip AS city,
  (ARRAY['female','male'])[male + 1] AS sex, round(kg * 1000) AS weight FROM truth WHERE n > 70;
SELECT column_name, other_column, why FROM rinse.match_columns('club', 'gym');
SELECT combine(true, 'club', 'gym', 'pool');
SELECT first_name, last_name, street, city, state, zip, sex, round(weight) FROM combined ORDER BY last_name LIMIT 3;
SELECT count(*) AS rows, count(*) FILTER (WHERE (first_name, c.street, c.city, c.state, c.zip, sex = 'male')
         = (given, t.street, t.city, t.state, t.zip, male = 1) AND abs(weight - kg) < 0.3) AS as_true
FROM combined c LEFT JOIN truth t ON family = last_name;

-- link compares the addresses, whichever table has them whole.
ALTER TABLE club ADD id serial PRIMARY KEY;
ALTER TABLE gym ADD id serial PRIMARY KEY;
SELECT count(*) AS links, count(*) FILTER (WHERE name = first_name || ' ' || last_name) AS as_true
FROM rinse.link('club', 'gym') l (a, b) JOIN club ON club.id = a::int JOIN gym ON gym.id = b::int;
SELECT count(*) AS links, count(*) FILTER (WHERE name = first_name || ' ' || last_name) AS as_true
FROM rinse.link('gym', 'club') l (a, b) JOIN gym ON gym.id = a::int JOIN club ON club.id = b::int;
SELECT value_a, value_b FROM rinse.explain_match('gym', '1', '41', other => 'club') WHERE value_a LIKE '%Road%';

-- Without rows in common the parts still line up, but no coding or unit is guessed.
CREATE TABLE far AS SELECT * FROM gym WHERE id > 50;
ALTER TABLE club DROP id;
ALTER TABLE far DROP id;
SELECT combine(false, 'club', 'far');
SELECT first_name, city, sex, gender, weight, weight_2 FROM combined ORDER BY last_name LIMIT 4;

-- Another language, with the family name first; two family names; and columns without names.
CREATE TABLE kunden AS SELECT family || ' ' || given AS name, word(n % 40, 's') || 'weg ' || n || ', ' || 10000 + n % 7 || ' Berlin' AS anschrift,
  male AS geschlecht FROM truth WHERE n <= 100;
CREATE TABLE mitglieder AS SELECT given AS vorname, family AS nachname, word(n % 40, 's') || 'weg ' || n AS strasse,
  (10000 + n % 7)::text AS plz, 'Berlin' AS ort, (ARRAY['w','m'])[male + 1] AS sex FROM truth WHERE n > 50;
SELECT combine(true, 'kunden', 'mitglieder');
SELECT vorname, nachname, strasse, plz, ort, geschlecht, count(*) OVER () FROM combined ORDER BY nachname LIMIT 3;
CREATE TABLE socios AS SELECT given || ' ' || family || ' ' || word(n, 'm') AS nombre_completo, email FROM truth WHERE n <= 100;
CREATE TABLE clientes AS SELECT given AS nombre, family || ' ' || word(n, 'm') AS apellidos, email AS correo FROM truth WHERE n > 50;
SELECT combine(true, 'socios', 'clientes');
SELECT nombre, apellidos, email, count(*) OVER () FROM combined ORDER BY email LIMIT 3;
CREATE TABLE bare AS SELECT email AS c1, dice(n, 'a', 90) AS c2, dice(n, 'b', 90) AS c3, round(kg, 1) AS c4, male AS c5 FROM truth WHERE n <= 100;
CREATE TABLE blank AS SELECT dice(n, 'b', 90) AS p, round(kg * 2.2046, 1) AS q, dice(n, 'a', 90) AS r, email AS s,
  (ARRAY['F','M'])[male + 1] AS t, dice(n, 'c', 90) AS u FROM truth WHERE n > 50;
SELECT column_name, other_column, why FROM rinse.match_columns('bare', 'blank');

-- What the rows do not settle changes no value: a rise in prices, a grade that went up, codes that
-- do not go together, and two facts that do.
CREATE TABLE before AS SELECT email, round(kg, 2) AS fee, 1 + tier AS grade, (ARRAY['a','b'])[1 + dice(n, 'x', 2)] AS status,
  (ARRAY['sales','stores','works'])[1 + dice(n, 'd', 3)] AS department FROM truth;
CREATE TABLE after AS SELECT email, round(kg * 1.08, 2) AS fee, 2 + tier AS grade, 3 + dice(n, 'y', 2) AS status,
  7 + dice(n, 'd', 3) AS storey FROM truth;
SELECT combine(false, 'before', 'after');
SELECT fee, fee_2, grade, grade_2, status, status_2, department, storey FROM combined ORDER BY email, source LIMIT 2;

-- Without rows in common, other units, currencies and opposites stay apart, and the same ones join.
CREATE TABLE north AS SELECT email, round(kg, 1) || ' km' AS distance, round(kg, 1) || ' kg' AS weight, '€' || round(kg, 2) AS price,
  round(kg + 100, 1) AS fee_eur, round(kg + 900, 1) AS min_load, tier = 0 AS subscribed, male = 0 AS is_active,
  '+1 202 555 0' || 100 + n AS phone FROM truth WHERE n <= 75;
CREATE TABLE south AS SELECT email, round(kg, 1) || ' mi' AS distance, round(kg, 1) || ' kg' AS weight, '£' || round(kg, 2) AS price,
  round(kg + 100, 1) AS fee_usd, round(kg + 900, 1) AS max_load, tier = 0 AS unsubscribed, male = 0 AS is_inactive,
  '+1 202 555 0' || 100 + n AS fax FROM truth WHERE n > 75;
SELECT combine(false, 'north', 'south');
SELECT key AS filled_by_both FROM combined, jsonb_each_text(to_jsonb(combined)) GROUP BY key HAVING count(value) = 150 ORDER BY 1;

-- A second family name, and a particle, in columns of their own.
SELECT rinse.part_of(value, 'particle', parts) AS particle, rinse.part_of(value, 'family_name', parts) AS family,
       rinse.part_of(value, 'second_family_name', parts) AS second
FROM (VALUES ('Juan de la Cruz Soto', '{given_name,particle,family_name,second_family_name}'::text[]),
             ('Roig de la Torre', '{particle,family_name,second_family_name}')) AS t (value, parts);
CREATE TABLE fichas AS SELECT given AS nombre, family AS apellido1, word(n, 'm') AS apellido2, email FROM truth WHERE n <= 80;
SELECT combine(true, 'fichas', 'socios', 'clientes');
SELECT count(*) AS rows, count(*) FILTER (WHERE (nombre, apellido1, apellido2) = (given, family, word(n, 'm'))) AS as_true
FROM combined LEFT JOIN truth USING (email);
CREATE TABLE leden AS SELECT given AS voornaam, (ARRAY['van der','de'])[tier] AS tussenvoegsel, family AS achternaam, email
  FROM truth WHERE n <= 100;
CREATE TABLE klanten AS SELECT concat_ws(' ', given, (ARRAY['van der','de'])[tier], family) AS naam, email FROM truth WHERE n > 50;
SELECT combine(true, 'leden', 'klanten');
SELECT count(*) AS rows, count(*) FILTER (WHERE (voornaam, tussenvoegsel, achternaam)
         IS NOT DISTINCT FROM (given, (ARRAY['van der','de'])[tier], family)) AS as_true
FROM combined LEFT JOIN truth USING (email);

-- A manager is not the person whom the other table lists.
CREATE TABLE firm AS SELECT word(n, 'c') || ' Ltd' AS company, given || ' ' || word(n, 'z') AS manager FROM truth;
SELECT count(*) FROM rinse.match_columns('firm', 'gym');

-- Grain.
CREATE TABLE daily AS SELECT date '2023-01-01' + n AS day, 100 + dice(n, 's', 50) AS sales FROM generate_series(0, 364) n;
CREATE TABLE monthly AS SELECT date_trunc('month', day)::date AS month, sum(sales) AS sales FROM daily GROUP BY 1;
SELECT combine(false, 'daily', 'monthly');
CREATE TABLE visit AS SELECT email, i AS visit FROM truth, generate_series(1, 4) i;
SELECT column_name, other_column, why FROM rinse.match_columns('before', 'visit') WHERE column_name = 'email';

SET client_min_messages = warning;
SELECT FROM rinse.drop_flow('combining');
DROP SCHEMA sources CASCADE;
