\o
\pset footer off
SELECT work, round(ours::numeric, 3) AS seconds, peer, round(theirs::numeric, 3) AS peer_seconds,
       round((theirs / ours)::numeric, 2) AS times_as_fast
FROM bench.results ORDER BY place;
