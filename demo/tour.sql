-- A tour of the table "raw". Each stop chooses what to show, then prints the SQL and runs it.
\set ON_ERROR_STOP on
\pset pager off
\pset footer off
SET search_path TO public, rinse;
CREATE TEMP TABLE profiled AS
  SELECT * FROM rinse.profile('raw') WITH ORDINALITY WHERE column_name <> 'row_id';

\echo '\n== What is in each column\n'
\set sql 'SELECT * FROM rinse.profile(''raw'', width => 16);'
\echo :sql
:sql

\echo '== What is wrong\n'
\set sql 'SELECT column_name, left(problem, 70) AS problem, count, left(example, 44) AS example\nFROM rinse.problems(''raw'') LIMIT 12;'
\echo :sql
:sql

\echo '== Odd formats\n'
-- Free text has no format to keep to, and 5 beside 5.5 is nothing odd.
SELECT coalesce(string_agg(format($$SELECT format, count, share, left(example, 40) AS example
FROM rinse.formats('raw', %L, 'compact') LIMIT 6;$$, column_name), E'\n'),
                '-- Each column keeps to one format, or is free text.') AS sql
FROM (SELECT column_name
      FROM profiled, rinse.formats('raw', column_name, 'compact') AS f
      GROUP BY column_name, looks_like, fit, ordinality
      HAVING count(*) > CASE looks_like WHEN 'decimal' THEN 2 ELSE 1 END
         AND sum(share) FILTER (WHERE f.format ~ '9') > 0.5 AND max(share) > 0.25
      ORDER BY count(*) > 20, least(count(*), 4) DESC, max(share) DESC, ordinality LIMIT 1) AS odd \gset
\echo :sql
:sql

\echo '== Near-duplicate values, through the index\n'
\echo '-- Near is not always the same thing: these are for you to judge.'
SELECT coalesce(max(format($$CREATE TABLE spellings AS SELECT %I AS value, count(*) FROM raw GROUP BY 1;
CREATE INDEX ON spellings USING gist (value rinse.fuzzy_ops);
ANALYZE spellings;
SELECT left(rare.value, 40) AS value, rare.count, left(usual.value, 40) AS usual, usual.count
FROM spellings usual JOIN spellings rare ON rare.value %%~ usual.value
WHERE usual.count > 2 * rare.count
ORDER BY rare.value <~> usual.value, rare.count::float / usual.count, 1 LIMIT 8;$$, column_name)),
                '-- No column has a rare value that is a typing error away from a common one.') AS sql
FROM (SELECT column_name
      FROM (SELECT * FROM profiled WHERE looks_like IN ('text', 'category') AND distinct_values < 200000) AS p,
           rinse.similar_values('raw', column_name)
      GROUP BY column_name, ordinality
      ORDER BY count(*) FILTER (WHERE value !~ '\d') DESC, ordinality LIMIT 1) AS varied \gset
\echo :sql
:sql

\echo '== Rows set aside by rules\n'
SELECT coalesce($$CREATE TABLE checked (LIKE raw INCLUDING INDEXES);
$$ || string_agg(format(E'SELECT rinse.add_rule(''checked'', %L, %s);\n', name,
                        CASE WHEN definition ~ '\$' THEN quote_literal(definition)
                             ELSE '$$' || definition || '$$' END), '') || $$SELECT rinse.guard('checked');
INSERT INTO checked TABLE raw;$$, '') AS sql
FROM (SELECT name, definition FROM rinse.suggest_rules('raw') WITH ORDINALITY
      WHERE failed > 0 AND definition !~ '^UNIQUE| DETERMINES ' AND length(definition) < 200
      ORDER BY ordinality LIMIT 3) AS broken \gset
SELECT :'sql' <> '' AS any_broken \gset
\if :any_broken
  \echo '-- These are guesses, from rinse.suggest_rules(''raw''); you would keep those that are true.'
  \echo :sql
  \o /dev/null
  :sql
  \o
  \set sql 'SELECT rule, count(*), left(min(value), 40) AS example\nFROM rinse.exceptions(''checked'') GROUP BY rule ORDER BY rule;'
  \echo :sql
  :sql
\else
  \echo '-- No row breaks the rules on single rows that rinse.suggest_rules(''raw'') finds.\n'
\endif
