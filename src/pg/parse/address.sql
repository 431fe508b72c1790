CREATE TYPE rinse.parsed_address AS (
  number text, street text, unit text, po_box text, city text, state text, zip text,
  other text, problem text, country text
);
COMMENT ON TYPE rinse.parsed_address IS
  'The result of rinse.parse_address and rinse.complete_address';

CREATE FUNCTION rinse.parse_address(value text, standardize boolean DEFAULT false,
                                    strict boolean DEFAULT false, country text DEFAULT NULL)
  RETURNS rinse.parsed_address
  AS 'MODULE_PATHNAME', 'rinse_parse_address' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 30;
COMMENT ON FUNCTION rinse.parse_address IS
  'The parts of an address in Europe, the Americas, Australia or New Zealand, and its country';

CREATE FUNCTION rinse.complete_address(value text, zips regclass, standardize boolean DEFAULT false)
  RETURNS rinse.parsed_address
  AS 'MODULE_PATHNAME', 'rinse_complete_address' LANGUAGE c STABLE STRICT COST 50;
COMMENT ON FUNCTION rinse.complete_address IS
  'The parts of a US address, its city filled in or corrected from a table of zip and city';
