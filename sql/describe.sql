-- What columns hold and what rows are, and the owner's word on both.
CREATE SCHEMA described;
SET search_path = described, rinse;
SET client_min_messages = warning;

CREATE FUNCTION pick(n int, choices text) RETURNS text
  RETURN split_part(choices, '|', 1 + abs(hashtext(n || choices) / 7) % cardinality(string_to_array(choices, '|')));
CREATE FUNCTION draw(n int, salt text, below int) RETURNS int RETURN abs(hashtext(n || salt) / 7) % below;
CREATE FUNCTION said(source regclass) RETURNS text
  RETURN (SELECT string_agg(holds, ' ') FROM describe(source)) || ': ' || (describe_table(source)).rows_are;
-- The same values under the names c1, c2 and so on.
CREATE FUNCTION nameless(source regclass) RETURNS regclass LANGUAGE plpgsql AS $$
BEGIN
  DROP VIEW IF EXISTS t;
  EXECUTE format('CREATE VIEW t (%s) AS TABLE %s', (SELECT string_agg('c' || attnum, ', ')
    FROM pg_attribute WHERE attrelid = source AND attnum > 0), source);
  RETURN 't';
END $$;

-- People in six languages.
CREATE FUNCTION people(name text, columns text, given text, family text, street text, postal text,
                       towns text, phone text) RETURNS regclass LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format($q$CREATE TABLE %I (%s) AS
    SELECT n::text, pick(n, $1), pick(n, $2), to_char(date '1940-01-01' + draw(n, 'born', 22000), 'DD.MM.YYYY'),
           format(pick(n, $3), 1 + draw(n, 'house', 90)), format($4, 1000 + draw(n, 'zip', 8000)),
           pick(n, $5), $6 || (1000000 + draw(n, 'phone', 9000000)),
           to_char(date '2019-01-01' + draw(n, 'since', 1500), 'DD.MM.YYYY')
    FROM generate_series(1, 24) n$q$, name, columns) USING given, family, street, postal, towns, phone;
  RETURN name;
END $$;
\pset tuples_only on
\pset format unaligned
SELECT people('kunden', 'nr, vorname, nachname, geburtsdatum, "Straße", plz, wohnort, telefon, kunde_seit',
  'Jürgen|Heike|Anke|Lukas|Sabine|Malte|Katrin|Uwe|Frauke|Tobias|Dörte|Stefan',
  'Müller|Brandt|Schäfer|Koch|Wendt|Krüger|Lindner|Vogel|Thiele|Becker|Pohl|Hartmann',
  'Lindenstraße %s|Am Markt %s|Birkenweg %s|Goethestr. %s', '3%s', 'Kassel|Celle|Köln|Fulda|Gießen|Bremen', '0561 '),
  people('clients', 'id, "prénom", nom, date_de_naissance, adresse, code_postal, ville, "téléphone", date_inscription',
  'Élodie|Thierry|Maëlle|Luc|Sandrine|Yann|Hélène|Pascal|Manon|Didier|Agathe|Olivier',
  'Dubois|Marchand|Leroy|Perrot|Girard|Collet|Faure|Renaud|Moreau|Picard|Barbier|Roux',
  '%s rue des Lilas|%s avenue Foch|%s impasse du Moulin', '4%s', 'Nantes|Vannes|Lyon|Albi|Dijon|Niort', '+33 24'),
  people('socios', 'num, nombre, apellidos, fecha_nacimiento, "dirección", cp, localidad, "teléfono", fecha_alta',
  'Lucía|Javier|Amparo|Iñaki|Carmen|Pablo|Nuria|Sergio|Rocío|Andrés|Marta|Álvaro',
  'García Ruiz|Sanz Mora|López Vidal|Ortega Gil|Navarro Rey|Martín Soler|Romero Paz|Lozano Cano|Pérez Roca',
  'Calle Mayor %s|Avenida del Puerto %s|Plaza Nueva %s', '2%s', 'Madrid|Getafe|Sevilla|Lugo|Bilbao|Soria', '+34 91'),
  people('clientes', 'id, nome, sobrenome, data_de_nascimento, "endereço", cep, cidade, telefone, data_cadastro',
  'João|Beatriz|Caio|Fernanda|Tiago|Larissa|Renato|Bruna|Paulo|Débora|Márcio|Ana',
  'Silva|Oliveira|Teixeira|Souza|Rocha|Almeida|Pires|Barbosa|Farias|Gomes|Nunes|Ribeiro',
  'Rua das Flores, %s|Avenida Brasil, %s|Travessa do Sol, %s', '1%s-000', 'Recife|Santos|Curitiba|Olinda|Manaus', '+55 119'),
  people('soci', 'id, nome, cognome, data_di_nascita, indirizzo, cap, comune, cellulare, data_iscrizione',
  'Giulia|Matteo|Ilaria|Paolo|Chiara|Enzo|Federica|Luca|Ornella|Davide|Silvia|Giorgio',
  'Rossi|Fabbri|Conti|Galli|Ricci|Serra|Moretti|Pellegrini|Greco|Villa|Bianchi|Testa',
  'Via Roma %s|Corso Italia %s|Piazza Dante %s', '5%s', 'Pisa|Lucca|Firenze|Prato|Parma|Siena', '+39 347'),
  people('klanten', 'id, voornaam, achternaam, geboortedatum, adres, postcode, woonplaats, telefoon, klant_sinds',
  'Sanne|Joost|Femke|Wouter|Anouk|Bram|Ineke|Maarten|Lotte|Sjoerd|Marieke|Pieter',
  'de Vries|Bakker|Kuipers|van Dijk|Visser|Hoekstra|Mulder|Postma|de Boer|Smit|Verhoeven|Jansen',
  'Kerkstraat %s|Molenweg %s|Prinsengracht %s', '%s AB', 'Utrecht|Gouda|Leiden|Assen|Breda|Zeist', '06 1');
SELECT format('SELECT said(%L)', name), format('SELECT FROM nameless(%L)', name), $$SELECT said('t')$$
FROM unnest('{kunden,clients,socios,clientes,soci,klanten}'::text[]) name \gexec
SELECT identified_by, groups FROM describe_table('kunden');

-- Orders are events, though they name people; a signup date and a balance leave people things.
CREATE TABLE t1 (bestellnummer, kunde, bestelldatum, menge, betrag, waehrung) AS
  SELECT 'B-' || 70000 + 3 * nr::int, vorname || ' ' || nachname, kunde_seit, 1 + nr::int % 4,
         to_char(draw(nr::int, 'sum', 90000) / 100.0, 'FM990.00'), pick(nr::int, 'EUR|CHF') FROM kunden;
CREATE TABLE t2 (name, email, first_language, account_no, signup, balance, last_order_date) AS
  SELECT kunde, 'u' || right(bestellnummer, 3) || '@example.org', pick(menge, 'German|French|Dutch'),
         bestellnummer, bestelldatum, betrag, bestelldatum FROM t1;
CREATE TABLE t3 (capteur, "mesuré le", valeur) AS
  SELECT 'S' || n % 5, timestamp '2024-03-01' + n * interval '17 min', draw(n, 'v', 400) / 10.0::float8
  FROM generate_series(1, 200) n;
CREATE TABLE t4 (artikelnummer, omschrijving, prijs, voorraad) AS
  SELECT 'A' || 1000 + 7 * n, pick(n, 'Houten|Stalen|Kleine|Ronde') || ' ' || pick(n, 'tafel|stoel|lamp|kast') || ' ' || 10 * n || ' cm',
         draw(n, 'p', 300) || ',95', draw(n, 's', 40) FROM generate_series(1, 60) n;
SELECT said('t1') UNION ALL SELECT said('t2') UNION ALL SELECT said('t3') UNION ALL SELECT said('t4');
SELECT identified_by, groups FROM describe_table('t1');
SELECT identified_by, groups FROM describe_table('t2');

-- Types and constraints count, with or without rows.
CREATE TABLE parent (c1 int PRIMARY KEY);
INSERT INTO parent SELECT generate_series(1, 50);
CREATE TABLE typed (c1 uuid DEFAULT gen_random_uuid(), c2 int REFERENCES parent, c3 text UNIQUE, c4 money,
  c5 timestamptz DEFAULT now(), c6 date, c7 text[], c8 interval, c9 boolean, c10 float8, email int);
SELECT said('typed');
INSERT INTO typed (c2, c3, c4, c6, c7, c8, c9, c10, email)
  SELECT n, 'X' || 37 * n, n, date '2024-01-01' + n, '{a}', n * interval '1 s', n % 2 = 0, n / 7.0, n % 7
  FROM generate_series(1, 50) n;
SELECT said('typed');

-- Any shape of table gets an answer.
CREATE TABLE no_columns ();
CREATE TABLE no_rows (id text, surname text, city text, x1 text);
CREATE TABLE one_row AS SELECT 'ann@example.org' c1, '2020-02-03' c2, NULL c3, '12.5' c4;
CREATE TABLE all_null AS SELECT NULL::text c1, NULL::date c2, 'N/A' c3 FROM generate_series(1, 9);
SELECT format('CREATE TABLE wide AS SELECT %s FROM generate_series(1, 3) n',
              string_agg(format('n::int2 AS c%s', i), ', ')) FROM generate_series(1, 1600) i \gexec
SELECT rows_are, identified_by, (SELECT count(*) FROM describe('no_columns')) FROM describe_table('no_columns');
SELECT said('no_rows') UNION ALL SELECT said('one_row') UNION ALL SELECT said('all_null');
SELECT count(*) FROM describe('wide');
CREATE TABLE parted (LIKE kunden) PARTITION BY HASH (nr);
CREATE TABLE part_0 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE part_1 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO parted TABLE kunden;
SELECT count(*) FROM (SELECT * FROM describe('parted') EXCEPT SELECT * FROM describe('kunden')) differences;

-- Neither the order of the rows nor the memory at hand has a say.
CREATE TABLE big AS
  SELECT n::text AS c1, CASE n % 9 WHEN 0 THEN 'N/A' WHEN 1 THEN md5(n::text) ELSE md5(n::text) || '@example.org' END AS c2,
         draw(n, 'sum', 900000) / 100.0::float8 AS c3 FROM generate_series(1, 60000) n;
CREATE VIEW shuffled AS SELECT * FROM big ORDER BY md5(c1);
CREATE TABLE exact AS SELECT column_name, holds, confidence, why FROM describe('big');
SET rinse.memory_limit = '8MB';
SELECT holds, why, (holds, confidence, why) = (SELECT holds, confidence, why FROM exact WHERE column_name = d.column_name)
FROM describe('shuffled') d;
RESET rinse.memory_limit;

-- A role is told of the columns and rows that it may read, and only the owner has a word.
CREATE ROLE regress_describe_owner;
CREATE ROLE regress_describe_reader;
GRANT USAGE, CREATE ON SCHEMA described TO regress_describe_owner, regress_describe_reader;
CREATE TABLE mixed AS SELECT n AS id, CASE WHEN n <= 5 THEN 'u' || n || '@example.org' ELSE 'https://example.org/' || n END AS c2,
  'secret' AS c3 FROM generate_series(1, 50) n;
ALTER TABLE mixed OWNER TO regress_describe_owner, ENABLE ROW LEVEL SECURITY;
CREATE POLICY first_five ON mixed USING (id <= 5);
GRANT SELECT (id, c2) ON mixed TO regress_describe_reader;
SET ROLE regress_describe_owner;
SELECT changed FROM set_column('mixed', 'c3', missing => '{secret, " secret "}');
SELECT changed FROM set_column('mixed', 'c3', missing => '{secret}');
SELECT column_name, holds, why FROM describe('mixed');
SET ROLE regress_describe_reader;
SELECT column_name, holds FROM describe('mixed');
SELECT FROM describe('kunden');
SELECT FROM set_column('mixed', 'c2', 'url');
SELECT FROM set_table('mixed', 'things');
SELECT FROM mixed_stand_ins;
RESET ROLE;

-- Settings follow renames and owners, and go with what they are about.
SELECT changed FROM set_column('mixed', 'c2', 'identifier');
SELECT changed FROM set_table('mixed', 'events', '{c2,id}');
ALTER TABLE mixed RENAME TO renamed;
ALTER TABLE renamed RENAME c2 TO link;
ALTER TABLE renamed OWNER TO regress_describe_reader;
SET ROLE regress_describe_reader;
SELECT changed FROM set_column('renamed', 'c3', leave_alone => true);
SELECT column_name, holds, why FROM describe('renamed');
SELECT rows_are, identified_by, why FROM describe_table('renamed');
RESET ROLE;
ALTER TABLE renamed DROP link, DROP c3, ADD link text, ADD c3 text DEFAULT 'secret';
SELECT column_name, holds, why FROM describe('renamed');
SELECT identified_by FROM describe_table('renamed');
SELECT changed FROM set_table('renamed');
SELECT rows_are FROM describe_table('renamed');
SELECT changed FROM set_column('renamed', 'link', 'url', missing => '{none}');
DROP TABLE renamed;
SELECT (SELECT count(*) FROM column_settings WHERE source::text = '-'), to_regclass('mixed_stand_ins');

-- What cannot apply is refused.
SELECT FROM set_column('kunden', 'nr', 'serial');
SELECT FROM set_column('kunden', 'nummer', 'code');
SELECT FROM set_column('kunden', 'nr', date_order => 'DYM');
SELECT FROM set_column('kunden', 'nr', decimal_mark => ';');
SELECT FROM set_column('kunden', 'nr', first_year => -1);
SELECT FROM set_column('kunden', 'nr', missing => '{NULL}');
SELECT FROM set_column('kunden', 'nr', reads_as => 'anyelement');
SELECT FROM set_column('kunden', 'nr', reads_as => 'numeric(5, 2)');
SELECT FROM set_column('kunden', 'nr', 'email', 'date');
SELECT FROM set_column('kunden', 'nr', 'city', decimal_mark => ',');
SELECT FROM set_column('kunden', 'nr', reads_as => 'integer', date_order => 'DMY');
SELECT FROM set_column('typed', 'c6', 'amount');
SELECT FROM set_column('typed', 'c6', reads_as => 'integer');
SELECT FROM set_column('typed', 'c6', decimal_mark => ',');
SELECT FROM set_table('kunden', 'people');
SELECT FROM set_table('kunden', identified_by => '{name}');

-- Discovery and merging obey.
CREATE TABLE child AS SELECT 1 + draw(n, 'a', 50) AS parent_id, 100 + draw(n, 'b', 500) AS x FROM generate_series(1, 400) n;
CREATE VIEW found AS
  SELECT (SELECT count(*) FROM discover_foreign_keys('{parent,child}')) AS keys,
         (SELECT string_agg(definition, '; ' ORDER BY definition) FROM suggest_rules('child', kinds => '{range}')) AS rules;
TABLE found;
SELECT FROM set_column('child', 'parent_id', 'measure') a, set_column('child', 'x', leave_alone => true) b;
TABLE found;
CREATE TABLE twice (id int PRIMARY KEY, name text, c3 text, c4 text);
INSERT INTO twice VALUES (1, 'Anna Lindqvist', 'Xy', '2020-01-13'), (2, 'Anna Lindqvist', 'Xy', '2020-01-13'),
                         (3, 'Anna Lindqvist', 'Zq', '2023-05-16'), (4, 'Omar Haddad', 'Pw', '2021-01-20');
SELECT FROM decide('twice', '1', '2', true) a, decide('twice', '1', '3', true) b;
SELECT FROM merge('twice', 'golden');
SELECT c3, c4 FROM golden WHERE id = 1;
SELECT FROM set_column('twice', 'c3', 'city') a, set_column('twice', 'c4', 'audit_time') b;
SELECT FROM merge('twice', 'golden');
SELECT c3, c4 FROM golden WHERE id = 1;

DROP SCHEMA described CASCADE;
DROP ROLE regress_describe_owner, regress_describe_reader;
