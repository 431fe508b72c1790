CREATE FUNCTION rinse.read_as(value text, type anyelement, date_order text DEFAULT NULL,
                              decimal_mark text DEFAULT NULL, first_year integer DEFAULT NULL,
                              unit text DEFAULT NULL, mixed boolean DEFAULT false,
                              codes boolean DEFAULT false) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_read_as' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.read_as IS
  'The value by its column''s conventions; an error where the type would lose any of it';

CREATE FUNCTION rinse.confirm_convention_step(internal, text, text) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_confirm_convention_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.confirm_convention_step IS 'Internal: part of rinse.confirm_convention';

CREATE FUNCTION rinse.confirm_convention_final(internal) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_confirm_convention_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.confirm_convention_final IS 'Internal: part of rinse.confirm_convention';

CREATE AGGREGATE rinse.confirm_convention(value text, convention text) (
  SFUNC = rinse.confirm_convention_step, STYPE = internal,
  FINALFUNC = rinse.confirm_convention_final, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.confirm_convention(text, text) IS
  'The date order or decimal mark given; an error if the values plainly contradict it';
