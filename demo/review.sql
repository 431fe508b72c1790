-- Gives each screen of the review page something to show about :table. A step that does not suit
-- the table says why, and the others go on.
\o /dev/null
\set VERBOSITY terse
SET client_min_messages = warning;
SELECT rinse.clean(:'table');
SELECT rinse.merge(:'table', 'golden');
SELECT rinse.start_review(:'table');
SELECT rinse.find_repairs(:'table');
SELECT rinse.find_pairs(:'table');
