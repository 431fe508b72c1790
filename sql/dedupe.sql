CREATE TABLE dedupe_people (id int PRIMARY KEY, name text, born text, street text, created_at date);
INSERT INTO dedupe_people VALUES
  (1, 'Robert Lindqvist', '1975-02-28', '12 Harbor Street', '2020-01-01'),
  (2, 'Bob Lindqvist', '28 Feb 1975', '12 Harbor St.', '2021-03-04'),
  (3, 'Mary Lindqvist', '1978-06-11', '12 Harbor Street', '2020-01-02'),
  (4, 'Okafor, Grace', '1990-11-05', '7 Mill Lane', '2020-01-03'),
  (5, 'Grace Okafro', '1990-11-05', 'N/A', '2022-07-07'),
  (6, 'Peter Novak', '1961-01-17', '230 Elm Avenue', '2020-01-04'),
  (7, 'Susan Tanaka', '1983-09-23', '45 Orchard Road', '2020-01-05'),
  (8, 'James Moreau', '1954-04-02', '9 Quarry Road', '2020-01-06'),
  (9, NULL, NULL, NULL, NULL),
  (10, NULL, '', '?', NULL);
CREATE VIEW dedupe_found AS
  SELECT cluster, string_agg(key, ' ' ORDER BY key::int) AS keys
  FROM rinse.dedupe('dedupe_people') GROUP BY 1 HAVING count(*) > 1 ORDER BY 1;

-- Nicknames, formats and slips match; a relative and empty rows do not.
TABLE dedupe_found;
SELECT key, other_key FROM rinse.match_pairs('dedupe_people') ORDER BY 1;
SELECT comparison, value_a, value_b, similarity, sign(weight)
FROM rinse.explain_match('dedupe_people', '1', '2') WHERE comparison <> '(lookalikes)';
SELECT count(*) FROM rinse.review('dedupe_people', 1);

-- Verdicts bind, refuse contradictions, outlive a row, and can be withdrawn.
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '4', '5', false);
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '5', '04', false);
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '6', '7', true);
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '7', '5', true);
TABLE dedupe_found;
SELECT rinse.decide('dedupe_people', '4', '6', true);
SELECT rinse.decide('dedupe_people', '4', '99', true);
DELETE FROM dedupe_people WHERE id = 7;
TABLE dedupe_found;
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '06', '7', NULL);
SELECT source, key_a, key_b, same FROM rinse.recorded_verdicts WHERE source = 'dedupe_people'::regclass
ORDER BY 2, 3;
CREATE ROLE regress_dedupe_reader;
GRANT SELECT ON dedupe_people TO regress_dedupe_reader;
SET ROLE regress_dedupe_reader;
SELECT count(DISTINCT cluster) FROM rinse.dedupe('dedupe_people');
SELECT count(*) FROM rinse.recorded_verdicts;
SELECT rinse.decide('dedupe_people', '1', '2', false);
RESET ROLE;

-- Rules and keys.
SELECT * FROM rinse.match_pairs('dedupe_people', model => '{"version": 1, "threshold": 0.9,
  "comparisons": [{"column": "street", "method": "address", "weight": 1}],
  "blocking": {"learned": false, "sorted_neighborhood": [{"key": "street", "window": 2}]}}')
ORDER BY 1, 2;
SELECT * FROM rinse.match_pairs('dedupe_people', model => '{"version": 1,
  "comparisons": [{"column": "name", "method": "exact", "weight": 1}],
  "blocking": {"learned": false, "exact_keys": ["street"]}}');
-- Learned keys find the pairs that meet a rule, though they differ at both ends or share little.
CREATE TABLE dedupe_ruled AS
SELECT n AS id, overlay(overlay(left(md5((n % 300)::text), 12) PLACING (n / 300)::text FROM 1) PLACING (n % 7)::text FROM 12) AS label,
       n % 53 AS shelf, CASE WHEN n % 40 > 0 THEN n % 47 END AS bay, n * n % 61 AS lot
FROM generate_series(1, 3000) n;
CREATE VIEW dedupe_ruled_few AS SELECT * FROM dedupe_ruled WHERE id <= 900;
SELECT count(*) AS found,
       (SELECT count(*) FROM dedupe_ruled_few a JOIN dedupe_ruled_few b ON a.id < b.id AND a.id % 300 = b.id % 300) AS due
FROM rinse.match_pairs('dedupe_ruled_few', key => 'id', model => '{"version": 2, "threshold": 0.8,
  "comparisons": [{"column": "label", "method": "edits", "weight": 1}]}');
SELECT count(*) AS found,
       (SELECT count(*) FROM dedupe_ruled a JOIN dedupe_ruled b ON a.id < b.id AND a.shelf = b.shelf
          AND (a.bay = b.bay OR a.lot = b.lot OR a.bay + b.bay IS NULL)) AS due
FROM rinse.match_pairs('dedupe_ruled', key => 'id', model => '{"version": 2, "threshold": 0.7,
  "comparisons": [{"column": "shelf", "method": "exact", "weight": 3}, {"column": "bay", "method": "exact", "weight": 1},
                  {"column": "lot", "method": "exact", "weight": 1}]}');
DROP VIEW dedupe_ruled_few;
DROP TABLE dedupe_ruled;
SELECT rinse.train('dedupe_people', model => '{"version": 3}');
SELECT rinse.train('dedupe_people', model => '{"version": 1, "treshold": 1}');
SELECT rinse.train('dedupe_people',
  model => '{"version": 1, "comparisons": [{"column": "name", "weight": "high"}]}');
SELECT rinse.train('dedupe_people', model => '{"version": 1, "comparisons": [{"column": "nom"}]}');
SELECT rinse.dedupe('dedupe_people', key => 'street');
SELECT rinse.dedupe('dedupe_people', threshold => 50);

-- Two tables.
CREATE TABLE dedupe_members (code text PRIMARY KEY, given text, family text, dob date);
INSERT INTO dedupe_members VALUES ('a', 'Peter', 'Nowak', '1961-01-17'),
  ('b', 'Jim', 'Moreau', '1954-04-02'), ('c', 'Alice', 'Brandt', '1999-12-30');
SELECT key, other_key FROM rinse.link('dedupe_people', 'dedupe_members',
  mapping => '{"name": ["given", "family"], "born": "dob"}') ORDER BY 1;
SELECT rinse.link('dedupe_people', 'dedupe_members', mapping => '["name"]');

-- Verdicts bind a link, from either side.
SELECT count(*) <= 2 AS within_n FROM rinse.review('dedupe_people', 2, other => 'dedupe_members',
  mapping => '{"name": ["given", "family"], "born": "dob"}');
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '6', 'a', false, other => 'dedupe_members');
SELECT changed, verdicts FROM rinse.decide('dedupe_members', 'c', '3', true, other => 'dedupe_people');
SELECT rinse.decide('dedupe_people', '3', 'c', false, other => 'dedupe_members');
SELECT key, other_key FROM rinse.link('dedupe_people', 'dedupe_members',
  mapping => '{"name": ["given", "family"], "born": "dob"}') ORDER BY 1;
SELECT source, key_a, other, key_b, same FROM rinse.recorded_verdicts
WHERE other IN ('dedupe_people'::regclass, 'dedupe_members') ORDER BY 2;
SELECT changed, verdicts FROM rinse.decide('dedupe_people', '6', 'a', NULL, other => 'dedupe_members');

-- A stored model scores two rows as their table does. One of version 1 must be completed first.
CREATE TABLE dedupe_staff AS SELECT id, name, born, street, CASE WHEN id IN (1, 4, 5) THEN 'payroll' ELSE 'web' END AS origin
FROM dedupe_people WHERE name IS NOT NULL;
ALTER TABLE dedupe_staff ADD PRIMARY KEY (id);
SELECT rinse.train('dedupe_staff', '{name, born, street}') AS model \gset
SELECT key, other_key, probability = rinse.score(:'model', to_jsonb(a), to_jsonb(b)) AS same_score
FROM rinse.match_pairs('dedupe_staff', model => :'model')
  JOIN dedupe_staff a ON a.id = key::int JOIN dedupe_staff b ON b.id = other_key::int ORDER BY 1;
SELECT rinse.score(:'model', '{"name": "Grace Okafor"}', '{}') < 0.001 AS nothing_to_compare;
SELECT rinse.score(:'model', '[]', '{}');
\set rule '{"version": 1, "comparisons": [{"column": "name", "method": "family_part", "weight": 1}]}'
SELECT rinse.score(:'rule', '{}', '{}');
SELECT rinse.score(rinse.train('dedupe_staff', model => :'rule'), '{"name": "Ann Novak"}', '{"name": "Novak, Bo"}');

-- Labels: all the matches there are, or some pairs of either kind.
SELECT * FROM rinse.evaluate('dedupe_staff', 'VALUES (2, 1, true), (4, 5, true), (6, 8, true)', :'model')
WHERE threshold = 0.5;
SELECT * FROM rinse.evaluate('dedupe_staff', 'VALUES (1, 2, false), (4, 5, true)', :'model') WHERE threshold = 0.5;
SELECT rinse.evaluate('dedupe_staff');
SELECT rinse.evaluate('dedupe_staff', 'SELECT 1, 2');

-- A source without duplicates, and the owner's word on what identifies a row.
SELECT key, other_key FROM rinse.match_pairs('dedupe_staff', source_column => 'origin', distinct_sources => '{payroll}');
SELECT rinse.dedupe('dedupe_staff', distinct_sources => '{payroll}');
SELECT changed FROM rinse.set_table('dedupe_staff', identified_by => '{street}');
SELECT array_agg(cluster ORDER BY key) FROM rinse.dedupe('dedupe_staff', '{name, born, street}');
SELECT changed FROM rinse.set_table('dedupe_staff');

-- Why a likely pair was parted.
INSERT INTO dedupe_staff VALUES (11, 'Robert Lindqvist', '1975-02-28', '12 Harbor Street', 'web');
SELECT changed FROM rinse.decide('dedupe_staff', '2', '11', false);
SELECT why FROM rinse.explain_match('dedupe_staff', '1', '2', model => :'model') WHERE comparison = '(parted)';

-- Arrays match by their elements.
CREATE TABLE dedupe_tagged (id int PRIMARY KEY, name text, mails text[]);
INSERT INTO dedupe_tagged VALUES (1, 'Ines Duarte', '{ines@example.org, id@example.com}'),
  (2, 'Ines Duarte', '{id@example.com}'), (3, 'Omar Haddad', '{omar@example.org}');
SELECT similarity FROM rinse.explain_match('dedupe_tagged', '1', '2') WHERE comparison = 'mails';
DROP TABLE dedupe_staff, dedupe_tagged;

-- Tiny tables, and the looser question.
CREATE TABLE dedupe_firms (name text);
SELECT count(*) FROM rinse.dedupe('dedupe_firms');
INSERT INTO dedupe_firms VALUES ('Acme'), ('ACME.');
SELECT key, cluster FROM rinse.dedupe('dedupe_firms');
INSERT INTO dedupe_firms VALUES ('Acme Labs'), ('Borealis'), ('Cobalt Mining'), ('Dynamo');
SELECT array_agg(cluster) FROM rinse.dedupe('dedupe_firms');
SELECT array_agg(cluster) FROM rinse.dedupe('dedupe_firms', by_name => 'name');

-- A chain a - b - c - d, in which a and c come from one source.
CREATE VIEW dedupe_chain AS VALUES ('a', 'b', 0.9, 1, 2), ('b', 'c', 0.6, 2, 1),
  ('c', 'd', 0.8, 1, 3), ('e', NULL, NULL, 1, NULL);
CREATE FUNCTION dedupe_by_vowel(query text) RETURNS TABLE (key text, vowel boolean)
  LANGUAGE sql AS $$ SELECT column1, column1 IN ('a', 'e') FROM dedupe_chain $$;
SELECT algorithm, array_agg(key || cluster ORDER BY key)
FROM unnest('{cohesive, transitive_closure, by_source, dedupe_by_vowel}'::text[]) AS algorithm,
     rinse.cluster_pairs('TABLE dedupe_chain', algorithm) GROUP BY 1 ORDER BY 1;
SELECT rinse.cluster_pairs('TABLE dedupe_chain', 'closure');

DROP FUNCTION dedupe_by_vowel;
DROP VIEW dedupe_found, dedupe_chain;
DROP TABLE dedupe_people, dedupe_members, dedupe_firms;
DROP ROLE regress_dedupe_reader;
