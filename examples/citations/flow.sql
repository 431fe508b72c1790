SELECT rinse.define_flow('library', $$
  CREATE MAPPING parsed FROM citation
    LET part = parse_citation(citation, strict => true)
    CHECK (part).title IS NOT NULL ELSE 'no title was found'
    SELECT (part).authors, (part).title, (part).venue, (part).year;

  CREATE MATCHING title_pairs FROM parsed WHERE alike(a.title, b.title, 0.9, 'edits');
  CREATE CLUSTERING same_work FROM title_pairs BY transitive_closure;

  -- "Trans." in one citation of a work and "Transactions" in another teach an abbreviation.
  ADD TO DICTIONARY venue_words
    WITH word AS (
      SELECT DISTINCT cluster, word
      FROM same_work, regexp_split_to_table(venue || '.', '[ ,]+') AS word)
    SELECT rtrim(short.word, '.'), most_common(rtrim(long.word, '.'))
    FROM word AS short JOIN word AS long USING (cluster)
    WHERE short.word ~ '^[[:alpha:]]+\.$' AND long.word ~ '^[[:alpha:]]{6,}\.?$'
      AND rtrim(long.word, '.') ILIKE rtrim(short.word, '.') || '__%'
    GROUP BY 1
    HAVING count(DISTINCT cluster) > 1;

  CREATE MERGING works FROM same_work
    CHECK max(year) - min(year) <= 10 ELSE format('cited as both %s and %s', min(year), max(year))
    SELECT most_common(title) AS title, most_common(year) AS year, count(*) AS citations,
           most_common(translate_words(venue, 'venue_words')) AS venue,
           most_common(authors) AS authors;

  CREATE MATCHING venue_pairs FROM works WHERE alike(a.venue, b.venue, 0.8, 'token_sort');
  CREATE CLUSTERING same_venue FROM venue_pairs BY transitive_closure;

  CREATE MAPPING mentions FROM works w
    FOR author, place IN split_names(authors)
    LET name = parse_name(author)
    WHERE (name).family IS NOT NULL
    SELECT w.row_id AS publication_id, place, (name).given, (name).family;
  CREATE MATCHING author_pairs FROM mentions
    WHERE within(a.family, b.family, 1) AND fold(left(a.given, 1)) = fold(left(b.given, 1));
  CREATE CLUSTERING same_author FROM author_pairs BY transitive_closure;

  -- The four results. A merged row's row_id is its cluster, which makes the foreign keys.
  CREATE MERGING venues FROM same_venue WHERE count(venue) > 0 SELECT most_common(venue) AS name;
  CREATE MERGING authors FROM same_author
    SELECT longest(given) AS given, most_common(family) AS family;
  CREATE MAPPING publications FROM same_venue
    SELECT title, year, citations, CASE WHEN venue IS NOT NULL THEN cluster END AS venue_id;
  CREATE MAPPING wrote FROM same_author SELECT cluster AS author_id, publication_id, place;
$$);
