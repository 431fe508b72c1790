CREATE FUNCTION rinse.tidy(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_tidy' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 2;
COMMENT ON FUNCTION rinse.tidy IS 'Trims, collapses white space and removes invisible characters';

CREATE FUNCTION rinse.fold(value text) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_fold' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.fold IS
  'The form in which values are compared: tidy, case folded, without Latin and Greek accents';
