CREATE FUNCTION rinse.least_example_step(text, VARIADIC "any") RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_least_example_step' LANGUAGE c STABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.least_example_step IS 'Internal: part of rinse.least_example';

CREATE AGGREGATE rinse.least_example(VARIADIC "any") (
  SFUNC = rinse.least_example_step, STYPE = text, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.least_example(VARIADIC "any") IS
  'Internal: the example that a shard gives to rinse.validate';
