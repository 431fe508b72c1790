CREATE TYPE rinse.parsed_name AS (
  title text, given text, middle text, family text, suffix text, nickname text
);
COMMENT ON TYPE rinse.parsed_name IS 'The result of rinse.parse_name';

CREATE FUNCTION rinse.parse_name(value text, strict boolean DEFAULT false, locale text DEFAULT NULL)
  RETURNS rinse.parsed_name
  AS 'MODULE_PATHNAME', 'rinse_parse_name' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 20;
COMMENT ON FUNCTION rinse.parse_name IS 'The parts of one person''s name, as written';

CREATE FUNCTION rinse.split_names(value text) RETURNS SETOF text
  AS 'MODULE_PATHNAME', 'rinse_split_names' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 50 ROWS 3;
COMMENT ON FUNCTION rinse.split_names IS 'The people in a list of names, a row each';

CREATE FUNCTION rinse.proper_case(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_proper_case' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.proper_case IS
  'Capitals as names have them: McDonald, O''Brien, van der Berg';

CREATE TYPE rinse.parsed_citation AS (
  authors text, title text, venue text, year integer, volume text, pages text, doi text
);
COMMENT ON TYPE rinse.parsed_citation IS 'The result of rinse.parse_citation';

CREATE FUNCTION rinse.parse_citation(value text, strict boolean DEFAULT false)
  RETURNS rinse.parsed_citation
  AS 'MODULE_PATHNAME', 'rinse_parse_citation' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 200;
COMMENT ON FUNCTION rinse.parse_citation IS 'The parts of a bibliographic reference, as written';

CREATE FUNCTION rinse.standardize(value text, kind text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_standardize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.standardize IS
  'The standard form of an address, state, country, company, given name or gender';
