CREATE FUNCTION rinse.tally_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_tally_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.tally_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.most_common_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_most_common_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.most_common_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.most_common(value anyelement) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.most_common_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.most_common(anyelement) IS
  'The commonest value; of several, the least';

CREATE FUNCTION rinse.best_final(internal) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_best_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.best_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.best(value text) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.best_final, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.best(text) IS
  'The commonest value, whatever its case; of several, the fullest and the best written';

CREATE FUNCTION rinse.sole_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_sole_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.sole_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.sole(value anyelement) (
  SFUNC = rinse.tally_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.sole_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.sole(anyelement) IS
  'The one value that all rows agree on; an error when they differ';

CREATE FUNCTION rinse.longest_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_longest_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.longest_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.longest_final(internal, anyelement) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_leader_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.longest_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.longest(value anyelement) (
  SFUNC = rinse.longest_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.longest_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.longest(anyelement) IS
  'The value with the most characters; of several, the least';

CREATE FUNCTION rinse.latest_step(internal, anyelement, anycompatible) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_latest_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.latest_step IS 'Internal: part of a survivor aggregate';
CREATE FUNCTION rinse.ranked_final(internal, anyelement, anycompatible) RETURNS anyelement
  AS 'MODULE_PATHNAME', 'rinse_leader_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.ranked_final IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.latest(value anyelement, at anycompatible) (
  SFUNC = rinse.latest_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.ranked_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.latest(anyelement, anycompatible) IS
  'The value of the latest row that has one';

CREATE FUNCTION rinse.preferred_step(internal, anyelement, anycompatible) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_preferred_step' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.preferred_step IS 'Internal: part of a survivor aggregate';
CREATE AGGREGATE rinse.preferred(value anyelement, rank anycompatible) (
  SFUNC = rinse.preferred_step, STYPE = internal, SSPACE = 256,
  FINALFUNC = rinse.ranked_final, FINALFUNC_EXTRA, PARALLEL = SAFE);
COMMENT ON AGGREGATE rinse.preferred(anyelement, anycompatible) IS
  'The value of the row with the lowest rank that has one';
