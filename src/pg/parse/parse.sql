CREATE FUNCTION rinse.read_date(value text, date_order text DEFAULT NULL, locale text DEFAULT NULL,
                                first_year integer DEFAULT 1950, serial text DEFAULT NULL,
                                strict boolean DEFAULT false) RETURNS date
  AS 'MODULE_PATHNAME', 'rinse_read_date' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_date IS
  'A date as people write it; NULL when it is none, or is ambiguous';

CREATE FUNCTION rinse.read_time(value text, locale text DEFAULT NULL, serial text DEFAULT NULL,
                                strict boolean DEFAULT false) RETURNS time
  AS 'MODULE_PATHNAME', 'rinse_read_time' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_time IS 'A time of day as people write it; NULL when it is none';

CREATE FUNCTION rinse.read_timestamp(value text, date_order text DEFAULT NULL,
                                     locale text DEFAULT NULL, first_year integer DEFAULT 1950,
                                     zone text DEFAULT 'UTC', serial text DEFAULT NULL,
                                     strict boolean DEFAULT false) RETURNS timestamptz
  AS 'MODULE_PATHNAME', 'rinse_read_timestamp' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_timestamp IS
  'A date and time as people write them; zone is for values that give none';

CREATE FUNCTION rinse.read_number(value text, locale text DEFAULT NULL,
                                  strict boolean DEFAULT false) RETURNS numeric
  AS 'MODULE_PATHNAME', 'rinse_read_number' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 3;
COMMENT ON FUNCTION rinse.read_number IS
  'A number with any usual grouping, sign, currency or percent; NULL when it is none';

CREATE TYPE rinse.parsed_quantity AS (amount numeric, unit text);
COMMENT ON TYPE rinse.parsed_quantity IS 'The result of rinse.read_quantity';

CREATE FUNCTION rinse.read_quantity(value text, locale text DEFAULT NULL,
                                    strict boolean DEFAULT false) RETURNS rinse.parsed_quantity
  AS 'MODULE_PATHNAME', 'rinse_read_quantity' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.read_quantity IS 'An amount with its unit or currency';

CREATE FUNCTION rinse.convert_unit(amount numeric, from_unit text, to_unit text,
                                   strict boolean DEFAULT false) RETURNS numeric
  AS 'MODULE_PATHNAME', 'rinse_convert_unit' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.convert_unit IS
  'Converts a length, mass, volume, time or temperature; NULL when from_unit does not fit';

CREATE FUNCTION rinse.read_boolean(value text, strict boolean DEFAULT false) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_read_boolean' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.read_boolean IS 'A word or mark for yes or no; NULL when it is neither';

CREATE FUNCTION rinse.read_email(value text, strict boolean DEFAULT false) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_read_email' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_email IS
  'An e-mail address without its wrapping, its domain in lower case';

CREATE FUNCTION rinse.read_phone(value text, region text DEFAULT NULL, strict boolean DEFAULT false)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_read_phone' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.read_phone IS
  'A phone number in E.164 form; region is for numbers without a country code';

CREATE TYPE rinse.parsed_phone AS (
  e164 text, extension text, country_code integer, region text, national text, line_type text,
  in_use boolean
);
COMMENT ON TYPE rinse.parsed_phone IS 'The result of rinse.parse_phone';

CREATE FUNCTION rinse.parse_phone(value text, region text DEFAULT NULL,
                                  strict boolean DEFAULT false) RETURNS rinse.parsed_phone
  AS 'MODULE_PATHNAME', 'rinse_parse_phone' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 200;
COMMENT ON FUNCTION rinse.parse_phone IS
  'A phone number with its extension, country and kind of line';

CREATE FUNCTION rinse.is_valid(value text, kind text, date_order text DEFAULT NULL,
                               locale text DEFAULT NULL, region text DEFAULT NULL,
                               first_year integer DEFAULT 1950, serial text DEFAULT NULL)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_is_valid' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.is_valid IS
  'Whether a value is of a kind, such as email, url, iban or date';

CREATE FUNCTION rinse.why_not(value text, kind text, date_order text DEFAULT NULL,
                              locale text DEFAULT NULL, region text DEFAULT NULL,
                              first_year integer DEFAULT 1950, serial text DEFAULT NULL)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_why_not' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.why_not IS 'Why a value cannot be read as a kind; NULL when it can';

CREATE FUNCTION rinse.null_if_missing(value text, doubtful boolean DEFAULT false) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_null_if_missing' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.null_if_missing IS
  'NULL for a blank or a stand-in such as N/A; with doubtful, also for NA, none or 9999';

CREATE FUNCTION rinse.try_cast(value text, type anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_try_cast' LANGUAGE c STABLE PARALLEL UNSAFE COST 20;
COMMENT ON FUNCTION rinse.try_cast IS
  'The value as the type of the second argument; NULL when the type refuses it';
-- An upsert calls it as its target's owner.
GRANT EXECUTE ON FUNCTION rinse.try_cast TO PUBLIC;

CREATE FUNCTION rinse.fail(reason text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fail' LANGUAGE c VOLATILE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fail(text) IS 'Raises a data error, unless the reason is NULL';

CREATE FUNCTION rinse.fail(reason text, type anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_fail' LANGUAGE c VOLATILE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fail(text, anyelement) IS
  'Raises a data error where a value of another type than text is wanted';

CREATE TYPE rinse.unpivot_row AS (column_name text, value text);
COMMENT ON TYPE rinse.unpivot_row IS 'A row of rinse.unpivot';

CREATE FUNCTION rinse.unpivot("row" anyelement, columns text[] DEFAULT NULL)
  RETURNS SETOF rinse.unpivot_row
  AS 'MODULE_PATHNAME', 'rinse_unpivot' LANGUAGE c STABLE PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.unpivot IS 'A row for each column of a row';

CREATE TYPE rinse.pivot_row AS (row_count bigint, column_count bigint, run_id bigint);
COMMENT ON TYPE rinse.pivot_row IS 'The result of rinse.pivot';

CREATE FUNCTION rinse.pivot(source regclass, target text, key text, name_column text,
                            value_column text) RETURNS rinse.pivot_row
  AS 'MODULE_PATHNAME', 'rinse_pivot' LANGUAGE c VOLATILE;
COMMENT ON FUNCTION rinse.pivot IS
  'Makes a table with a row for each key, and a column for each name';
