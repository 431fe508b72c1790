\ir lib/names.sql
CREATE TABLE t AS
  SELECT initcap(name) AS name, to_char(random() * 1e10, 'FM(000) 000-0000') AS phone,
         to_char(date '1950-01-01' + (random() * 20000)::int, 'DD-Mon-YYYY') AS born
  FROM bench.names(bench.size(300000)) AS name;
VACUUM (FREEZE, ANALYZE) t;

CREATE FUNCTION by_hand(value text) RETURNS text IMMUTABLE
  RETURN translate(value, 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789',
                          'AAAAAAAAAAAAAAAAAAAAAAAAAAaaaaaaaaaaaaaaaaaaaaaaaaaa9999999999');
SELECT bench.agree('formats', format_of(name || phone), by_hand(name || phone)) FROM t LIMIT 10000;
SELECT bench.record('format_of, 900,000 values', 'translate',
  bench.seconds('SELECT count(format_of(name)), count(format_of(phone)), count(format_of(born)) FROM t'),
  bench.seconds('SELECT count(by_hand(name)), count(by_hand(phone)), count(by_hand(born)) FROM t'));
