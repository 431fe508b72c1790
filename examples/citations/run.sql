-- Citation strings become publications, authors, venues, and who wrote what.
-- From the top of the source tree: ./run psql -f examples/citations/run.sql
\ir data.sql
\ir flow.sql

SELECT step, rows_in, rows_out, exceptions FROM rinse.run_flow('library');
ALTER TABLE library.publications ADD FOREIGN KEY (venue_id) REFERENCES library.venues;
ALTER TABLE library.wrote ADD FOREIGN KEY (author_id) REFERENCES library.authors,
                          ADD FOREIGN KEY (publication_id) REFERENCES library.publications;
SELECT name FROM library.venues ORDER BY name;

\echo One work is an exception. Which of its citations is wrong?
SELECT row_id, reason FROM library.works_exceptions;
SELECT step, key, record->>'year' AS year
FROM rinse.trace('library.works_exceptions', 2) WHERE step = 'parsed';

\echo Correct it, and add citations of a new venue, from which the dictionary learns.
SELECT rinse.correct('library.parsed', 62, 'year', '1997');
CREATE TEMP TABLE known AS SELECT word FROM rinse.usable_words WHERE dictionary = 'venue_words';
INSERT INTO citation VALUES
  (241, 'Olga Belyaeva. Notes on merging. Bulletin of Applied Statistics, 2021.', 60),
  (242, 'Belyaeva, O. (2021). Notes on merging. Bull. of Applied Stat.', 60),
  (243, 'Noor Mansour. A census of errors. Bulletin of Applied Statistics, 2022.', 61),
  (244, 'N. Mansour, "A Census of Errors," Bull. of Applied Stat., pp. 3-9, 2022.', 61);
SELECT step, rows_out, exceptions FROM rinse.run_flow('library')
WHERE step IN ('works', 'venues', 'authors', 'publications', 'wrote');
SELECT word, replacement, word NOT IN (TABLE known) AS is_new
FROM rinse.usable_words WHERE dictionary = 'venue_words' ORDER BY word;

SELECT p.title, p.year, v.name AS venue, string_agg(a.family, ', ' ORDER BY w.place) AS authors
FROM library.publications p
  JOIN library.venues v ON v.row_id = p.venue_id
  JOIN library.wrote w ON w.publication_id = p.row_id
  JOIN library.authors a ON a.row_id = w.author_id
WHERE p.row_id IN (1, 2, 241) GROUP BY p.row_id, v.name ORDER BY p.row_id;
