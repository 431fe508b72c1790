\ir lib/names.sql
CREATE TABLE source AS
  SELECT initcap(name) AS name, replace(name, ' ', '.') || '@example.org' AS email,
         to_char(random() * 1e10, 'FM(000) 000-0000') AS phone,
         (random() * 999)::int || ' High Street, Flat ' || (random() * 20)::int AS address,
         date '1950-01-01' + (random() * 20000)::int AS born, round(random()::numeric * 1e4, 2) AS owed
  FROM bench.names(bench.size(1000000)) AS name;
\set file `mktemp`
\setenv FILE :file
\setenv PGDATABASE :DBNAME
\! psql -Xqc 'COPY source TO STDOUT CSV HEADER' >"$FILE"

-- The second peer makes what import makes: a numbered key, whose index is built last.
\set peer 'CREATE TABLE theirs (row_id bigserial, name text, email text, phone text, address text, born text, owed text)'
\setenv PEER :peer
CHECKPOINT;
SELECT clock_timestamp() AS t0 \gset
\! rinse import "$FILE" --table ours >/dev/null
SELECT clock_timestamp() AS t1 \gset
CHECKPOINT;
SELECT clock_timestamp() AS t2 \gset
\! psql -Xq -c "$PEER" -c '\copy theirs (name, email, phone, address, born, owed) FROM pstdin CSV HEADER' -c 'ALTER TABLE theirs ADD PRIMARY KEY (row_id)' <"$FILE"
SELECT clock_timestamp() AS t3 \gset
CREATE TABLE plain (name text, email text, phone text, address text, born text, owed text);
CHECKPOINT;
SELECT clock_timestamp() AS t4 \gset
\! psql -Xqc '\copy plain FROM pstdin CSV HEADER' <"$FILE"
SELECT clock_timestamp() AS t5 \gset
\! rm "$FILE"

SELECT bench.agree('rows', count(*), bench.size(1000000)) FROM (TABLE ours INTERSECT TABLE theirs) AS same;
SELECT bench.record('import, 1M rows', peer, extract(epoch FROM :'t1'::timestamptz - :'t0'),
                    extract(epoch FROM took))
FROM (VALUES ('\copy', :'t5'::timestamptz - :'t4'),
             ('\copy with a key', :'t3'::timestamptz - :'t2')) AS t (peer, took);
