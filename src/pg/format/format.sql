CREATE FUNCTION rinse.format_of(value text, style text DEFAULT 'exact') RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_format_of' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.format_of IS
  'The shape of a value: capitals become A, other letters a, digits 9';

CREATE FUNCTION rinse.has_format(value text, VARIADIC formats text[]) RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_has_format' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.has_format IS 'Whether the exact format of a value is one of those given';

CREATE FUNCTION rinse.reformat(value text, format text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_reformat' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.reformat IS
  'Pours the letters and digits of a value into a format; NULL when they do not fit';

CREATE TYPE rinse.formats_row AS (
  format text, count bigint, share numeric, example text, status text
);
COMMENT ON TYPE rinse.formats_row IS 'A row of rinse.formats';

CREATE FUNCTION rinse.formats(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS SETOF rinse.formats_row
  AS 'MODULE_PATHNAME', 'rinse_formats' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.formats IS 'The formats in a column, commonest first';

CREATE TYPE rinse.format_values_row AS (value text, count bigint);
COMMENT ON TYPE rinse.format_values_row IS 'A row of rinse.format_values';

CREATE FUNCTION rinse.format_values(source regclass, column_name text, format text,
                                    style text DEFAULT 'exact')
  RETURNS SETOF rinse.format_values_row
  AS 'MODULE_PATHNAME', 'rinse_format_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.format_values IS
  'The values in a column that have a format, commonest first';
