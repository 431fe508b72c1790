\set SHOW_CONTEXT never
SET client_min_messages = warning;
CREATE SCHEMA regress_lookup;
SET search_path = regress_lookup;
CREATE FUNCTION word(n int) RETURNS text RETURN initcap(translate(left(md5(n::text), 7), '0123456789', 'aeiourstln'));
CREATE TABLE client AS
SELECT n AS id, word(who % 11) AS first_name, word(100 + who) || CASE WHEN n > 350 THEN 'e' ELSE '' END AS last_name,
       date '1940-01-01' + who * 6007 % 23000 AS born, lower(word(-who)) || '@example.org' AS email
FROM generate_series(1, 400) n, LATERAL (SELECT (n - 1) % 300 + 1 AS who) w;
ALTER TABLE client ADD PRIMARY KEY (id);
SELECT created FROM rinse.merge('client', 'golden');

-- Each row finds its own entity first, with the probability that the model gives.
SELECT count(*) FILTER (WHERE l.entity_id = m.entity_id) AS found,
       bool_and(l.probability = rinse.score(model, to_jsonb(c), to_jsonb(k))) AS scored
FROM golden_model, client c JOIN golden_members m ON m.key = c.id::text, rinse.lookup('golden', to_jsonb(c), top => 1) l
  JOIN client k ON k.id::text = l.key;

-- A slip, absent and unknown columns, a stranger, and nothing.
SELECT to_jsonb(c) - 'id' AS seven FROM client c WHERE id = 7 \gset
\set ask 'SELECT entity_id, probability > 0.9 AS sure, key FROM rinse.lookup(''golden'', '
:ask :'seven'::jsonb - 'born' || jsonb_build_object('last_name', word(107) || 'x', 'shoe', 44));
:ask '{"first_name": "Zed", "last_name": "Quux", "email": "zq@example.com"}');
:ask '{}');
:ask NULL);
:ask '[]');
:ask '{}', top => 0);
SELECT rinse.lookup('client', '{}');

-- It knows a new row after the next merge, and forgets a deleted one at once.
INSERT INTO client VALUES (500, 'Zed', 'Quux', '1999-01-01', 'zq@example.com');
SELECT to_jsonb(c) AS zed FROM client c WHERE id = 500 \gset
:ask :'zed');
SELECT created FROM rinse.merge('client', 'golden');
BEGIN READ ONLY;
:ask :'zed');
COMMIT;
DELETE FROM client WHERE id = 500;
:ask :'zed');

-- A rule sets aside a row that is known.
CREATE TABLE signup (LIKE client);
CREATE FUNCTION is_known(record jsonb) RETURNS boolean STABLE
  RETURN EXISTS (SELECT FROM rinse.lookup('golden', record, top => 1) WHERE probability >= 0.9);
SELECT FROM rinse.add_rule('signup', 'stranger',
  $$NOT is_known(jsonb_build_object('first_name', first_name, 'last_name', last_name, 'born', born, 'email', email))$$);
SELECT FROM rinse.guard('signup');
INSERT INTO signup SELECT * FROM client WHERE id = 7 UNION ALL VALUES (600, 'Ida', 'Novak', date '2001-02-03', 'in@example.com');
SELECT (SELECT array_agg(id) FROM signup) AS kept, count(*) AS set_aside FROM signup_exceptions;

-- It shows what the caller may read of both tables, and compares no other column.
CREATE ROLE regress_lookup_clerk;
GRANT USAGE ON SCHEMA regress_lookup TO regress_lookup_clerk;
GRANT SELECT (entity_id) ON golden TO regress_lookup_clerk;
SET ROLE regress_lookup_clerk;
:ask '{}');
RESET ROLE;
GRANT SELECT (id, first_name, last_name, born) ON client TO regress_lookup_clerk;
:ask jsonb_build_object('email', :'seven'::jsonb -> 'email'));
SET ROLE regress_lookup_clerk;
:ask jsonb_build_object('email', :'seven'::jsonb -> 'email'));
SELECT l.key, l.probability = o.probability AS same_without_email
FROM rinse.lookup('golden', :'seven', 1) l, rinse.lookup('golden', :'seven'::jsonb - 'email', 1) o;
RESET ROLE;
ALTER TABLE client ENABLE ROW LEVEL SECURITY;
CREATE POLICY late ON client USING (id > 300);
SET ROLE regress_lookup_clerk;
:ask :'seven');
RESET ROLE;
ALTER TABLE golden ENABLE ROW LEVEL SECURITY;
SET ROLE regress_lookup_clerk;
:ask :'seven');
RESET ROLE;

-- Times are read as the session prints them. One that is none is compared as it stands.
CREATE TABLE call AS SELECT id, last_name, born::timestamptz AS born, email FROM client;
SELECT created FROM rinse.merge('call', 'caller', key => 'id');
\set first 'SELECT l.key, l.probability FROM call c, rinse.lookup(''caller'', to_jsonb(c) - ''email'', 1) l WHERE id = 200'
SET TimeZone = 'UTC';
:first \gset
SET TimeZone = 'Asia/Tokyo';
SELECT key, probability = :probability AS same FROM (:first) l;
RESET TimeZone;
SELECT l.key FROM call c, rinse.lookup('caller', to_jsonb(c) || '{"born": "1950-13-45"}', 1) l WHERE id = 200;

-- It outlasts the loss of a column, but not that of its index or a change of the key's type.
ALTER TABLE call RENAME email TO mail;
SELECT key FROM (:first) l;
ALTER TABLE call ALTER id TYPE numeric;
:first;
ALTER TABLE call ALTER id TYPE int;
TRUNCATE caller_keys;
:first;

-- An empty target, a source that is made anew, and one that is gone.
CREATE TABLE nobody (LIKE client INCLUDING ALL);
SELECT created FROM rinse.merge('nobody', 'none');
SELECT * FROM rinse.lookup('none', :'seven');
INSERT INTO nobody TABLE client;
DROP TABLE client;
:ask :'seven');
ALTER TABLE nobody RENAME TO client;
:ask :'seven');
DROP TABLE golden_keys;
:ask :'seven');
SELECT created FROM rinse.merge('client', 'golden');
:ask :'seven');

-- Rows that are missing from the index are noticed, and the next merge restores them.
CREATE FUNCTION after(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  all_found CONSTANT text := $q$SELECT count(*) = count(l.key) FROM client c
    LEFT JOIN LATERAL rinse.lookup('golden', to_jsonb(c), 1) l ON true$q$;
  before text;
  since text;
BEGIN
  EXECUTE statement;
  BEGIN
    EXECUTE all_found INTO before;
  EXCEPTION WHEN object_not_in_prerequisite_state THEN before := sqlerrm;
  END;
  PERFORM rinse.merge('client', 'golden');
  EXECUTE all_found INTO since;
  RETURN before || ', ' || since;
END $$;
SELECT after('DELETE FROM golden_keys WHERE piece = 1');
SELECT after('DELETE FROM golden_keys WHERE bucket = 1');
SELECT after('DELETE FROM golden_keys WHERE bucket = 1 AND piece = 0');
SELECT after($$UPDATE client SET last_name = 'Quillfeather' WHERE id = 9; SELECT rinse.merge('client', 'golden')$$);
SELECT entries_added > 0 AS has_grown FROM golden_statistics;
SELECT after('DELETE FROM golden_keys WHERE piece > (SELECT entries_built FROM golden_statistics)');

-- In sorted neighborhoods, a record finds the rows that it would be compared with if it were added.
-- No two parts match, and a record without a number matches any.
CREATE TABLE part AS SELECT n AS id, word(n % 90) AS name, n % 7 AS size, n AS number, 'x' AS kind FROM generate_series(1, 120) n;
CREATE FUNCTION in_order() RETURNS jsonb RETURN '{"version": 2, "threshold": 1,
  "comparisons": [{"column": "kind", "method": "exact", "weight": 1}, {"column": "number", "method": "exact", "weight": 1}],
  "blocking": {"learned": false, "sorted_neighborhood": [{"key": "name", "window": 3}, {"key": ["size", "name"], "window": 2}]}}'::jsonb;
SELECT created FROM rinse.merge('part', 'parts', key => 'id', model => in_order());
DELETE FROM part WHERE id % 4 = 0;
SELECT removed FROM rinse.merge('part', 'parts', key => 'id', model => in_order());
CREATE FUNCTION partners(asked part) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  keys text[];
BEGIN
  INSERT INTO part SELECT asked.*;
  keys := ARRAY(SELECT other_key FROM rinse.match_pairs('part', key => 'id', model => in_order()) WHERE key = '0' ORDER BY 1);
  DELETE FROM part WHERE id = 0;
  RETURN keys;
END $$;
SELECT count(*) FILTER (WHERE found = partners(asked)) AS same, sum(cardinality(found)) > 80 AS many
FROM (SELECT (0, nullif(word(80 + n), word(85)), n % 9, NULL, 'x')::part AS asked FROM generate_series(1, 20) n) a,
  LATERAL (SELECT ARRAY(SELECT key FROM rinse.lookup('parts', to_jsonb(asked), 100) ORDER BY 1) AS found) l;
DROP SCHEMA regress_lookup CASCADE;
DROP ROLE regress_lookup_clerk;
