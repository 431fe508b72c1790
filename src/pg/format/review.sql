CREATE TABLE rinse.concept_bindings (source rinse.reference PRIMARY KEY, concept text NOT NULL);
COMMENT ON TABLE rinse.concept_bindings IS 'Storage behind rinse.bind';
CALL rinse.keep_references('rinse.concept_bindings');

CREATE TYPE rinse.mark_format_row AS (columns bigint, changed bigint, run_id bigint);
COMMENT ON TYPE rinse.mark_format_row IS
  'How many bound columns a call reached, and how many of their marks and replacements it changed';

CREATE FUNCTION rinse.mark_format(source regclass, column_name text, format text,
                                  status text DEFAULT 'conforms', style text DEFAULT 'exact')
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_mark_format' LANGUAGE c;
COMMENT ON FUNCTION rinse.mark_format IS 'Records that a format conforms in a column, or violates';

CREATE FUNCTION rinse.mark_reviewed(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_mark_reviewed' LANGUAGE c;
COMMENT ON FUNCTION rinse.mark_reviewed IS
  'Accepts the unmarked formats that a column has now; later ones show as new';

CREATE FUNCTION rinse.set_replacement(source regclass, column_name text, value text,
                                      replacement text)
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_set_replacement' LANGUAGE c;
COMMENT ON FUNCTION rinse.set_replacement IS
  'Records what a value of a column is to become; the value itself removes the replacement';

CREATE FUNCTION rinse.bind(source regclass, column_name text, concept text)
  RETURNS rinse.mark_format_row AS 'MODULE_PATHNAME', 'rinse_bind' LANGUAGE c;
COMMENT ON FUNCTION rinse.bind IS
  'Shares marks and replacements among an owner''s columns of one concept; NULL unbinds';

CREATE TYPE rinse.invalid_values_row AS (value text, count bigint, format text, replacement text);
COMMENT ON TYPE rinse.invalid_values_row IS 'A row of rinse.invalid_values';

CREATE FUNCTION rinse.invalid_values(source regclass, column_name text)
  RETURNS SETOF rinse.invalid_values_row
  AS 'MODULE_PATHNAME', 'rinse_invalid_values' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.invalid_values IS
  'The values in a column whose format is marked as violating, commonest first';

CREATE TYPE rinse.replacements_row AS (value text, replacement text);
COMMENT ON TYPE rinse.replacements_row IS 'A row of rinse.replacements';

CREATE FUNCTION rinse.replacements(source regclass, column_name text)
  RETURNS SETOF rinse.replacements_row
  AS 'MODULE_PATHNAME', 'rinse_replacements' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.replacements IS 'The mapping table of a column';
