-- 240 made-up citations of 60 papers, in four styles, with typos and shortened venues.
-- true_paper is there to score the result; the flow does not read it.
CREATE TABLE citation (id int PRIMARY KEY, citation text, true_paper int);

WITH word AS (
  SELECT '{Adaptive,Incremental,Robust,Parallel,Approximate,Declarative}'::text[] AS how,
         '{indexing,clustering,compression,sampling,joins}'::text[] AS what,
         '{noisy records,sensor streams,postal addresses,large graphs,bibliographies,census tables,
           product catalogs}'::text[] AS about,
         '{Ingrid,Tomas,Priya,Kenji,Amara,Lucas,Noor,Henrik,Sofia,Diego,Olga}'::text[] AS given,
         '{Halvorsen,Novotny,Raman,Watanabe,Okafor,Ferreira,Mansour,Lindgren,Castellano,Quiroga,
           Belyaeva}'::text[] AS family,
         '{Journal of Data Quality,Transactions on Information Systems,
           International Conference on Record Linkage,Symposium on Database Theory}'::text[] AS venue,
         '{J. of Data Qual.,Trans. on Inform. Syst.,Intern. Conf. on Record Linkage,
           Symp. on Database Theory}'::text[] AS short_venue
), paper AS (
  SELECT p, format('%s %s of %s', how[1 + p % 6], what[1 + p % 5], about[1 + p % 7]) AS title,
         1990 + p * 7 % 30 AS year, venue[1 + p % 4], short_venue[1 + p % 4],
         given[1 + p % 11] AS g1, family[1 + p % 11] AS f1,
         given[1 + (p + 1 + p / 11) % 11] AS g2, family[1 + (p + 1 + p / 11) % 11] AS f2
  FROM word, generate_series(0, 59) AS p
)
INSERT INTO citation
SELECT 1 + style * 60 + p,
       CASE style
         WHEN 0 THEN format('%s %s and %s %s. %s. %s, %s.', g1, f1, g2, f2, title, venue, year)
         WHEN 1 THEN format('%s, %s., & %s, %s. (%s). %s. %s.',
                            f1, left(g1, 1), f2, left(g2, 1), year, title, short_venue)
         WHEN 2 THEN format('%s. %s and %s. %s, "%s," %s, pp. 1-%s, %s.', left(g1, 1), f1,
                            left(g2, 1), f2, initcap(title), short_venue, 10 + p, year)
         ELSE format('%s %s and %s %s. %s. %s, %s.', g1, f1, g2, f2,
                     overlay(title PLACING '' FROM 3 + p % 20 FOR 1), venue, year)
       END, p
FROM paper, generate_series(0, 3) AS style;

-- One citation has the wrong year.
UPDATE citation SET citation = replace(citation, '(1997)', '(1979)') WHERE id = 62;
