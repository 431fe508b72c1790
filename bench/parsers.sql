\ir lib/names.sql
CREATE FUNCTION one_of(VARIADIC choices text[]) RETURNS text VOLATILE
  RETURN choices[1 + floor(random() * cardinality(choices))];
CREATE TABLE t AS
  SELECT one_of('', '', 'Dr. ', 'Mrs. ') || initcap(given) || one_of(' ', ' ', ' J. ') || initcap(family)
           || one_of('', '', '', ' Jr.') AS name,
         1 + floor(random() * 9000) || one_of(' ', ' N ', ' West ') || initcap(family)
           || one_of(' St', ' Avenue', ' Rd') || one_of('', '', ' Apt 4') || ', '
           || one_of('Salem, OR 97301', 'Fort Dodge, IA 50501', 'Erie, PA 16501-1234') AS address
  FROM ROWS FROM (bench.draw('bench.given', bench.size(100000)), bench.draw('bench.family', bench.size(100000))) AS t (given, family);
VACUUM (FREEZE, ANALYZE) t;

CREATE FUNCTION name_by_hand(value text) RETURNS text[] IMMUTABLE RETURN regexp_match(value,
  '^(?:(Mr|Mrs|Ms|Dr)\.? )?(\w+) (?:(\w\.?) )?(\w+)(?: (Jr|Sr)\.?)?$');
CREATE FUNCTION address_by_hand(value text) RETURNS text[] IMMUTABLE RETURN regexp_match(value,
  '^(\d+) ([^,]+ (?:St|Avenue|Rd))(?: (Apt \w+))?, ([^,]+), ([A-Z]{2}) ([\d-]+)$');
SELECT bench.agree('family names', (parse_name(name)).family, (name_by_hand(name))[4]) FROM t LIMIT 100;
SELECT bench.agree('streets', (parse_address(address)).street, (address_by_hand(address))[2]) FROM t LIMIT 100;

SELECT bench.record('parse_name, 100,000 values', 'regexp_match',
  bench.seconds('SELECT count(parse_name(name)) FROM t'),
  bench.seconds('SELECT count(name_by_hand(name)) FROM t'));
SELECT bench.record('parse_address, 100,000 values', 'regexp_match',
  bench.seconds('SELECT count(parse_address(address)) FROM t'),
  bench.seconds('SELECT count(address_by_hand(address)) FROM t'));
