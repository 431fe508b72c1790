CREATE TYPE rinse.find_values_row AS (kind text, value text, start_at integer);
COMMENT ON TYPE rinse.find_values_row IS 'A row of rinse.find_values';

CREATE FUNCTION rinse.find_values(value text, region text DEFAULT 'US')
  RETURNS SETOF rinse.find_values_row
  AS 'MODULE_PATHNAME', 'rinse_find_values' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 500 ROWS 3;
COMMENT ON FUNCTION rinse.find_values IS
  'The dates, phones, e-mail addresses, URLs, names, addresses and places inside a text';
