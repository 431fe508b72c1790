CREATE TYPE rinse.found_value AS (kind text, value text, start_at integer);
COMMENT ON TYPE rinse.found_value IS 'A row of rinse.find_values';

CREATE FUNCTION rinse.find_values(value text, region text DEFAULT 'US')
  RETURNS SETOF rinse.found_value
  AS 'MODULE_PATHNAME', 'rinse_find_values' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 500 ROWS 3;
COMMENT ON FUNCTION rinse.find_values IS
  'The dates, phones, e-mail addresses, URLs, names, addresses and places inside a text';
