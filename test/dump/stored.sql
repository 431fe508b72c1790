-- For update-in-place: what release 0.1.0 leaves on disk beyond everything.sql, in a schema of its own.
CREATE SCHEMA stored;
SET search_path = stored;

CREATE FUNCTION people(first int, last int) RETURNS TABLE (id int, name text, address text, born text)
BEGIN ATOMIC
  SELECT n, initcap(translate(overlay(left(md5('' || n / 2), 14) PLACING ' ' FROM 6), '0123456789', 'éhiklmnors')),
         n / 2 + 1 || ' Oak St, Salem, OR 97301', to_char(date '1950-01-01' + n / 2, 'DD Mon YYYY')
  FROM generate_series(first, last) n;
END;

-- parse_name and parse_address gain an argument, and the result of the second a column.
CREATE TABLE person (
  id int PRIMARY KEY, name text CHECK (rinse.fold(name) <> ''), address text, born text,
  day date GENERATED ALWAYS AS (rinse.read_date(born)) STORED,
  city text GENERATED ALWAYS AS ((rinse.parse_address(address)).city) STORED,
  parts rinse.parsed_address GENERATED ALWAYS AS (rinse.parse_address(address)) STORED);
CREATE INDEX grown ON person USING gist (name rinse.fuzzy_ops);
INSERT INTO person SELECT * FROM people(0, 5999);
CREATE INDEX sorted ON person USING gist (rinse.fold(name) rinse.fuzzy_ops);
CREATE INDEX by_sound ON person (rinse.double_metaphone(name));
CREATE INDEX by_family ON person (((rinse.parse_name(name)).family));
CREATE VIEW addresses AS SELECT id, a.* FROM person, rinse.parse_address(address) a;
CREATE MATERIALIZED VIEW names AS SELECT id, n.* FROM person, rinse.parse_name(name) n;

CREATE TABLE summaries AS
  SELECT id % 2 AS half, rinse.summarize(born) AS exact, rinse.summarize(day, 0) AS sketch FROM person GROUP BY 1;

CREATE TABLE few AS SELECT * FROM people(0, 199);
ALTER TABLE few ADD PRIMARY KEY (id);
CREATE TABLE models AS SELECT rinse.train('few') AS model;
CREATE VIEW clusters AS SELECT * FROM rinse.dedupe('few', model => (TABLE models));

CREATE TABLE visit (id int, guests int) PARTITION BY RANGE (id);
CREATE TABLE early_visit PARTITION OF visit FOR VALUES FROM (0) TO (100);
SELECT rinse.add_rule('visit', 'some', 'guests > 0'), rinse.add_rule('visit', 'once', 'UNIQUE (id)'),
       rinse.guard('visit');
INSERT INTO visit VALUES (1, 1), (2, 0);
CREATE VIEW bad_visits AS SELECT * FROM rinse.exceptions('visit');
