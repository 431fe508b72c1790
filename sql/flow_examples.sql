-- The programs in examples/.
\set ECHO none
CREATE SCHEMA flow_examples;
SET search_path TO flow_examples;
\i examples/citations/run.sql
SELECT count(DISTINCT true_paper) AS papers, count(DISTINCT cluster) AS clusters,
       count(DISTINCT (true_paper, cluster)) AS combinations
FROM citation JOIN library.same_work ON row_id = id;
\i examples/customers/run.sql

SELECT rinse.drop_flow('library'), rinse.drop_flow('customers');
SELECT FROM rinse.drop_dictionary('venue_words');
DROP TABLE known;
SET client_min_messages = warning;
DROP SCHEMA flow_examples CASCADE;
