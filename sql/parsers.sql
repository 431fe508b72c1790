\pset null '~'

SELECT v, n.* FROM (VALUES ('Dr. Lena M. van der Holm, PhD'), ('OKAFOR JR, BEN'), ('Robert "Bo" Ek'),
  ('Mrs Holm'), ('Acme Inc'), ('n/a'), (''), (NULL)) t (v), rinse.parse_name(v) n;
SELECT rinse.parse_name('Ann Holm & Bo Ek', strict => true);
SELECT rinse.why_not('Acme Inc', 'name');

SELECT v, array(SELECT rinse.split_names(v)) FROM (VALUES ('Ann Holm, Bo Ek and Cy Young, Jr.'),
  ('Holm, A. M., van Ek, B., et al.'), ('Garcia Lopez, Ana Maria; Ek, Bo'), ('John and Mary Smith'),
  ('Smith, John & Mary'), ('Holm AM, Ek B'), ('John, Paul and George'), (' , ')) t (v);

SELECT v, rinse.proper_case(v) FROM (VALUES ('RONALD MCDONALD III'), ('mary o''brien-smith'),
  ('VAN DER BERG, JAN'), ('JAN VAN DER BERG'), ('van morrison'), ('Danny DeVito'), ('MACY''S ON 5TH'),
  ('j.r. macleod')) t (v);

SELECT a.* FROM (VALUES ('12 N. Main Street, Apt. 4, Salem, Oregon 97301'), ('PO Box 7 Erie PA 16501'),
  ('Acme Inc, 5 Elm St, Boston, CA 02101'), ('3 Abbey Road, London NW8 9AY'), ('call first')) t (v),
  rinse.parse_address(v) a;
SELECT * FROM rinse.parse_address('5 north elm avenue second floor st. paul minn. 551011234', standardize => true);
SELECT rinse.parse_address('5 Elm St, Boston, CA 02101', strict => true);

SELECT v, a.number, a.street, a.city, a.zip, a.country, a.problem
FROM (VALUES ('Damweg 1, 1012lg Amsterdam', NULL), ('Polna 6, Otwock', NULL), ('Polna 6, Otwock', 'Poland'),
  ('Polna 6, Otwock', ''), ('Feldweg 2, 1067 Dresden', 'de'), (NULL, 'DE')) t (v, given),
  rinse.parse_address(v, standardize => true, country => given) a;
SELECT rinse.parse_address('Polna 6', country => 'Atlantis');
SELECT n.given, n.family FROM unnest(ARRAY['es-MX', 'hu', NULL]) l, rinse.parse_name('Roig Puente Soler', locale => l) n;
SELECT kind, v, region, rinse.why_not(v, kind, region => region) FROM (VALUES
  ('postal_code', '00-950', 'PL'), ('postal_code', '00-950', 'DE'), ('postal_code', '00-950', NULL),
  ('vat', 'DE 136 695 976', NULL), ('vat', '136695977', 'DE'), ('vat', '136695976', NULL)) t (kind, v, region);

CREATE TABLE zips (zip integer, city text);
INSERT INTO zips VALUES (2101, 'Boston'), (55101, 'Saint Paul'), (10463, 'Bronx'), (10463, 'Riverdale'),
  (NULL, 'Nowhere'), (97301, NULL);
SELECT v, a.city, a.state, a.problem FROM (VALUES ('5 Elm St 02101'), ('5 Elm St, Bostno, MA 2101'),
  ('5 Elm St, St. Paul, MN 55101'), ('5 Elm St, Salem, MA 02101'), ('5 Elm St, NY 10463'),
  ('5 Elm St, Riverdael, NY 10463'), ('5 Elm St, CA 02101'), ('5 Elm St, OR 97301')) t (v),
  rinse.complete_address(v, 'zips') a;

-- PL/pgSQL keeps a call's state from one statement to the next.
DO $$ DECLARE found rinse.parsed_address; BEGIN
  FOR pass IN 1..2 LOOP
    found := rinse.complete_address('5 Elm St 97301', 'zips');
    RAISE NOTICE '%', found.city;
    UPDATE zips SET city = 'Salem' WHERE zip = 97301;
  END LOOP;
END $$;

CREATE ROLE regress_parsers_reader;
SET ROLE regress_parsers_reader;
\set VERBOSITY terse
SELECT rinse.complete_address('5 Elm St 02101', 'zips');
\set VERBOSITY default
RESET ROLE;
DROP ROLE regress_parsers_reader;
ALTER TABLE zips RENAME city TO town;
SELECT rinse.complete_address('5 Elm St 02101', 'zips');
DROP TABLE zips;

SELECT kind, v, rinse.standardize(v, kind) FROM (VALUES
  ('us_address', '12 North Court Street Southwest, Suite #4, Ft. Dodge, Iowa 50501'),
  ('us_address', '9 North Street, 3rd Flr, Dover NH 3820'), ('us_address', 'P.O. Box #7'),
  ('us_address', '4 Co. Rd. 12 # 3'), ('us_address', '12 rue Cler, 75007 Paris'),
  ('us_street', 'West Lake Boulevard'), ('us_state', 'Calif.'), ('us_state', 'Ontario'), ('us_zip', '2101'),
  ('us_zip', '00000'), ('country', 'U.S.A.'), ('country', 'Deutschland'), ('country', 'cote d''ivoire'),
  ('country', 'Trinidad and Tobago'), ('country', 'uk'), ('country', 'Atlantis'),
  ('company', 'Holm and Ek Mfg. Company, Limited'), ('company', 'Private Eye, L.L.C.'),
  ('given_name', 'PEGGY'), ('given_name', 'pat'), ('gender', 'F'), ('gender', 'Homme'), ('gender', '1')
) t (kind, v);
SELECT rinse.standardize('x', 'planet');

\x on
SELECT * FROM rinse.parse_citation('Holm, L. (2004). Moths. In B. Ek (Ed.), Life at night (pp. 4-9). '
  'Oxford: Owl Press. https://doi.org/10.1000/xyz123');
\x off
SELECT rinse.parse_citation('hello') IS NULL AS refused;

SELECT * FROM rinse.find_values('On Monday, 3 May 2021 Dr. Holm wrote to <bo@example.org> that Mary J. Smith '
  'has moved from Salem, OR to 12 Elm St, Apt 4, Erie, PA 16501 (see www.example.org/a). Order 1234567890, '
  'version 1.2.3, is due 2021-06-30 in New Zealand; it may cost 12 500.');

SELECT v, rinse.format_of(v, 'tokens') FROM (VALUES ('12 N 5th St, Apt 4B, Erie, PA 16501'),
  ('Dr. Lena N van Holm, Jr.'), ('1,200 & bo@example.org'), ('')) t (v);

-- A long value is refused, or read in one pass.
SELECT rinse.parse_name(v) IS NULL AS no_name, rinse.parse_address(v) IS NULL AS no_address,
       rinse.parse_citation(v) IS NULL AS no_citation, length(rinse.proper_case(v)),
       (SELECT count(*) FROM rinse.split_names(v)) AS people, (SELECT count(*) FROM rinse.find_values(v)) AS found
FROM repeat('Mary Smith, ', 20000) v;
