-- What a flow must not lose, leak or overlook.
\pset footer off
\set SHOW_CONTEXT never
CREATE ROLE regress_flow_care_owner;
CREATE ROLE regress_flow_care_other;
SELECT format('GRANT CREATE ON DATABASE %I TO regress_flow_care_owner', current_database()) AS grant \gset
:grant;
CREATE SCHEMA flow_care AUTHORIZATION regress_flow_care_owner;
SET search_path TO flow_care, rinse;
SET ROLE regress_flow_care_owner;
CREATE FUNCTION run(flow text) RETURNS text LANGUAGE sql AS
  $$ SELECT string_agg(format('%s %s (%s)', step, status, rows_out), ', ') FROM run_flow(flow) $$;
CREATE TABLE raw (id int PRIMARY KEY, code text UNIQUE, name text, value text);
INSERT INTO raw VALUES (1, 'd', 'Ann', '1'), (2, 'c', 'Ann', '2'), (3, 'b', 'Bob', 'x'), (4, 'a', 'Cy', '4');

-- BY learned obeys verdicts on a source and on a step, whatever key the flow reads them by.
SELECT define_flow('c_learn', $$
  PARAMETER model jsonb DEFAULT '{"version": 1, "threshold": 1,
    "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}';
  CREATE MAPPING people FROM raw KEY (code) SELECT code, name;
  CREATE MATCHING pairs FROM people BY learned(name, model => :model);
  CREATE CLUSTERING groups FROM people BY learned(name, model => :model);
  CREATE CLUSTERING direct FROM raw KEY (code) BY learned(name, model => :model);
$$);
SELECT run('c_learn');
CREATE VIEW together AS
  SELECT 'pairs' AS step, a.code || b.code AS codes
  FROM c_learn.pairs JOIN c_learn.people a ON a.row_id = key JOIN c_learn.people b ON b.row_id = other_key
  UNION ALL SELECT 'groups', string_agg(code, '' ORDER BY code) FROM c_learn.groups GROUP BY cluster HAVING count(*) > 1
  UNION ALL SELECT 'direct', string_agg(code, '' ORDER BY code) FROM c_learn.direct GROUP BY cluster HAVING count(*) > 1;
TABLE together;
SELECT FROM decide('raw', '1', '2', false);
SELECT FROM decide('c_learn.people', '1', '2', true);
SELECT run('c_learn');
TABLE together;
SELECT run('c_learn');
RESET ROLE;
SELECT count(*) AS verdicts_kept FROM recorded_verdicts WHERE decided_by = 'regress_flow_care_owner';

-- They pass a QUERY whose rows are those of their table, and no other.
SET ROLE regress_flow_care_owner;
CREATE TABLE sale AS SELECT id + 10 AS number, id AS buyer FROM raw;
SELECT define_flow('c_query', $$
  PARAMETER model jsonb DEFAULT '{"version": 1, "threshold": 1,
    "comparisons": [{"column": "name", "method": "exact", "weight": 1}]}';
  CREATE QUERY copied AS SELECT name, id AS old_id FROM raw ORDER BY code;
  CREATE QUERY buyers KEY (row_id) AS SELECT c.row_id, name FROM copied c JOIN sale ON buyer = old_id;
  CREATE QUERY sales AS SELECT id, name FROM sale JOIN raw ON buyer = id;
  CREATE MATCHING of_buyers FROM buyers BY learned(name, model => :model);
  CREATE MATCHING of_sales FROM sales BY learned(name, model => :model);
$$);
SELECT run('c_query');
RESET ROLE;

-- The program is private, and only the one that was defined runs.
SELECT define_flow('c_library', 'CREATE QUERY q AS SELECT ''secret'' AS word');
SET ROLE regress_flow_care_other;
SELECT count(*) AS leaks FROM pg_views WHERE schemaname = 'c_library' AND definition ~ 'secret';
SET ROLE regress_flow_care_owner;
SELECT define_flow('c_user', 'CREATE FLOW q AS c_library');
RESET ROLE;
GRANT USAGE ON SCHEMA c_library TO PUBLIC;
GRANT ALL ON c_library.rinse_program TO PUBLIC;
SET ROLE regress_flow_care_owner;
SELECT define_flow('c_user', 'CREATE FLOW q AS c_library');
SELECT run('c_user');
UPDATE c_library.rinse_program SET program = 'CREATE QUERY q AS SELECT current_user';
RESET ROLE;
SELECT run('c_library');
SELECT drop_flow('c_library');
SET ROLE regress_flow_care_owner;

-- A column that a user adds stays, and later steps do not see it. Deferred keys are checked.
SELECT define_flow('c_keep', $$
  CREATE MAPPING m FROM raw SELECT name, value;
  CREATE QUERY later AS SELECT *, now() IS NULL AS never FROM m;
  PUBLISH m AS copy;
$$);
SELECT run('c_keep');
ALTER TABLE c_keep.m ADD note text DEFAULT 'mine';
ALTER TABLE copy ADD note text DEFAULT 'mine', ADD FOREIGN KEY (row_id) REFERENCES raw INITIALLY DEFERRED;
SELECT run('c_keep');
SELECT * FROM c_keep.later WHERE row_id = 1;
INSERT INTO raw VALUES (5, 'e', 'Di', '5');
SELECT run('c_keep');
SELECT * FROM copy JOIN c_keep.m USING (row_id) WHERE row_id IN (1, 5) ORDER BY 1;

BEGIN READ ONLY;
SELECT string_to_table(explain_flow('c_keep', 'plan'), E'\n') AS plan;
ROLLBACK;

-- Programs that would lose columns, or find nothing.
\set VERBOSITY terse
SELECT define_flow('c_bad', 'CREATE MAPPING m FROM raw; CREATE QUERY q AS SELECT array_agg(m) FROM m');
SELECT define_flow('c_bad', 'CREATE MAPPING m FROM raw SELECT name, 7 AS cluster; CREATE CLUSTERING g FROM m BY same(name)');
SELECT define_flow('c_bad', 'CREATE MATCHING p FROM raw BY sorted_neighborhood(1, name)');
\set VERBOSITY default

-- A step that has its source's name, and columns with names that the flow's own SQL uses.
CREATE FUNCTION zero(record jsonb, reason text) RETURNS jsonb RETURN '{"answer": 0}'::jsonb;
SELECT define_flow('c_names', $$
  CREATE MAPPING typed FROM raw SELECT value::int AS answer ON EXCEPTION CALL zero;
  CREATE MATCHING raw FROM raw WHERE a.name = b.name;
  CREATE CLUSTERING groups FROM raw BY transitive_closure;
  CREATE MERGING merged FROM groups SELECT max(value) AS value;
$$);
SELECT run('c_names');
SELECT correct('c_names.merged', 1, 'value', '9');
SELECT run('c_names');
SELECT * FROM c_names.merged JOIN c_names.typed USING (row_id) ORDER BY 1;

-- backflow does not take a missing value for a cleaned one.
CREATE TABLE north (id int PRIMARY KEY, name text, city text, born text);
CREATE TABLE south (LIKE north INCLUDING ALL);
INSERT INTO south VALUES (1, ' Eve', 'Rome', 'last May'), (2, 'N/A', NULL, NULL);
SELECT define_flow('c_back', $$
  CREATE MAPPING everyone FROM north SELECT name, city
    UNION FROM south SELECT null_if_missing(tidy(name)) AS name, read_date(born) AS born;
$$);
SELECT run('c_back');
SELECT key, column_name, value, new_value FROM backflow('c_back', 'south', columns => '{born}', erase => true);
SELECT key, column_name, value, new_value FROM backflow('c_back', 'south', dry_run => false);
SELECT * FROM south ORDER BY 1;

-- backflow lists values as they are stored, cuts none short, and lists none that a guard holds back.
CREATE DOMAIN brief AS varchar(3);
CREATE TABLE priced (id int PRIMARY KEY, price numeric(6, 2), unit char(4), label brief);
INSERT INTO priced VALUES (1, 1.25, 'kg', 'abc'), (2, 2, 'g', NULL);
SELECT define_flow('c_round', $$
  CREATE MAPPING dearer FROM priced
    SELECT price + CASE id WHEN 1 THEN 0.125 ELSE 0.001 END AS price, unit::text AS unit,
           label || 'd' AS label;
$$);
SELECT run('c_round');
SELECT key, column_name, value, new_value FROM backflow('c_round', 'priced');
SELECT count(*) FROM backflow('c_round', 'priced', dry_run => false);
SELECT add_rule('priced', 'cheap', 'price <> 1.38'), guard('priced');
SELECT count(*) FROM backflow('c_round', 'priced', dry_run => false, columns => '{price, unit}');
SELECT unguard('priced');
SELECT key, new_value FROM backflow('c_round', 'priced', dry_run => false, columns => '{price, unit}');
SELECT * FROM priced ORDER BY 1;

-- Keys and corrections that are dates mean the same under another DateStyle. The table's name has
-- two lines, and it has no statistics.
CREATE TABLE "day
book" (day date PRIMARY KEY, due date);
INSERT INTO "day
book" VALUES ('2020-03-04'), ('2020-04-03');
\set program 'CREATE MAPPING days FROM "day\nbook" SELECT day, due'
SET datestyle = 'SQL, DMY';
SELECT define_flow('c_days', :'program'), run('c_days');
SELECT correct('c_days.days', 1, 'due', '01/02/2021');
SET datestyle = 'SQL, MDY';
SELECT define_flow('c_days', :'program'), run('c_days');
SET datestyle = ISO;
SELECT * FROM c_days.days ORDER BY 1;

RESET ROLE;
SET client_min_messages = warning;
DROP OWNED BY regress_flow_care_owner, regress_flow_care_other CASCADE;
DROP ROLE regress_flow_care_owner, regress_flow_care_other;
