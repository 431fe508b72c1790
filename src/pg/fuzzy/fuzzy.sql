CREATE TYPE rinse.fuzzy_query AS (value text, edits integer, at_least float8, measure text);
COMMENT ON TYPE rinse.fuzzy_query IS 'The right side of %~, made by near() or resembling()';

CREATE FUNCTION rinse.near(value text, edits integer)
  RETURNS rinse.fuzzy_query
  AS 'MODULE_PATHNAME', 'rinse_near' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.near IS 'For %~: values within so many edits of this one';

CREATE FUNCTION rinse.resembling(value text, at_least float8, measure text DEFAULT 'jaro_winkler')
  RETURNS rinse.fuzzy_query
  AS 'MODULE_PATHNAME', 'rinse_resembling' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.resembling IS 'For %~: values at least so similar to this one';

CREATE FUNCTION rinse.fuzzy_support(internal)
  RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_support' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_support IS 'Lets within() and alike() use an index';

CREATE FUNCTION rinse.within(a text, b text, edits integer)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_within' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 10 SUPPORT rinse.fuzzy_support;
COMMENT ON FUNCTION rinse.within IS 'Whether two folded values are within so many edits';

CREATE FUNCTION rinse.alike(a text, b text, at_least float8, measure text DEFAULT 'jaro_winkler')
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_alike' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE
  COST 20 SUPPORT rinse.fuzzy_support;
COMMENT ON FUNCTION rinse.alike IS 'Whether two folded values are at least so similar';

CREATE FUNCTION rinse.fuzzy_equal(text, text)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_equal' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_equal IS 'Implements %~ between texts';

CREATE FUNCTION rinse.fuzzy_satisfies(text, rinse.fuzzy_query)
  RETURNS boolean
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_satisfies' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_satisfies IS 'Implements %~ with a fuzzy query';

CREATE FUNCTION rinse.fuzzy_distance(text, text)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_distance' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10;
COMMENT ON FUNCTION rinse.fuzzy_distance IS 'Implements <~>';

CREATE FUNCTION rinse.fuzzy_selectivity(internal, oid, internal, integer)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_selectivity IS 'Restriction selectivity of %~';

CREATE FUNCTION rinse.fuzzy_join_selectivity(internal, oid, internal, smallint, internal)
  RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_fuzzy_join_selectivity' LANGUAGE c STABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.fuzzy_join_selectivity IS 'Join selectivity of %~';

CREATE OPERATOR rinse.%~ (
  LEFTARG = text, RIGHTARG = text, FUNCTION = rinse.fuzzy_equal, COMMUTATOR = OPERATOR(rinse.%~),
  RESTRICT = rinse.fuzzy_selectivity, JOIN = rinse.fuzzy_join_selectivity
);
COMMENT ON OPERATOR rinse.%~ (text, text) IS
  'Within one edit; two when the shorter has 6 characters or more, none when it has fewer than 3';

CREATE OPERATOR rinse.%~ (
  LEFTARG = text, RIGHTARG = rinse.fuzzy_query, FUNCTION = rinse.fuzzy_satisfies,
  RESTRICT = rinse.fuzzy_selectivity, JOIN = rinse.fuzzy_join_selectivity
);
COMMENT ON OPERATOR rinse.%~ (text, rinse.fuzzy_query) IS 'Satisfies near() or resembling()';

CREATE OPERATOR rinse.<~> (
  LEFTARG = text, RIGHTARG = text, FUNCTION = rinse.fuzzy_distance, COMMUTATOR = OPERATOR(rinse.<~>)
);
COMMENT ON OPERATOR rinse.<~> (text, text) IS 'The number of edits between two folded values';
