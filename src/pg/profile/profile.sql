CREATE TYPE rinse.summary;

CREATE FUNCTION rinse.summary_in(cstring) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_in' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_in IS 'Input of rinse.summary';

CREATE FUNCTION rinse.summary_out(rinse.summary) RETURNS cstring
  AS 'MODULE_PATHNAME', 'rinse_summary_out' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_out IS 'Output of rinse.summary';

CREATE FUNCTION rinse.summary_receive(internal) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_receive' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_receive IS 'Binary input of rinse.summary';

CREATE FUNCTION rinse.summary_send(rinse.summary) RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_summary_send' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_send IS 'Binary output of rinse.summary';

CREATE TYPE rinse.summary (
  INPUT = rinse.summary_in, OUTPUT = rinse.summary_out,
  RECEIVE = rinse.summary_receive, SEND = rinse.summary_send, STORAGE = extended
);
COMMENT ON TYPE rinse.summary IS 'The values of a column with their counts, or sketches of them';

CREATE FUNCTION rinse.summarize_step(internal, anyelement) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summarize_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.summarize_step(internal, anyelement) IS 'Part of rinse.summarize';

CREATE FUNCTION rinse.summarize_step(internal, anyelement, max_bytes bigint) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summarize_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 5;
COMMENT ON FUNCTION rinse.summarize_step(internal, anyelement, bigint) IS 'Part of rinse.summarize';

CREATE FUNCTION rinse.rollup_step(internal, rinse.summary) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_rollup_step' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 1000;
COMMENT ON FUNCTION rinse.rollup_step IS 'Part of rinse.rollup';

CREATE FUNCTION rinse.summary_combine(internal, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summary_combine' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_combine IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_serialize(internal) RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_summary_serialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_serialize IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_deserialize(bytea, internal) RETURNS internal
  AS 'MODULE_PATHNAME', 'rinse_summary_deserialize' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_deserialize IS 'Part of rinse.summarize and rinse.rollup';

CREATE FUNCTION rinse.summary_final(internal) RETURNS rinse.summary
  AS 'MODULE_PATHNAME', 'rinse_summary_final' LANGUAGE c IMMUTABLE PARALLEL SAFE;
COMMENT ON FUNCTION rinse.summary_final IS 'Part of rinse.summarize and rinse.rollup';

-- SSPACE steers the planner away from holding a state for each of very many groups.
CREATE AGGREGATE rinse.summarize(anyelement) (
  SFUNC = rinse.summarize_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.summarize(anyelement) IS 'A summary of the values: exact up to 16 MB';

CREATE AGGREGATE rinse.summarize(anyelement, max_bytes bigint) (
  SFUNC = rinse.summarize_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.summarize(anyelement, bigint) IS
  'A summary of the values: exact up to max_bytes';

CREATE AGGREGATE rinse.rollup(rinse.summary) (
  SFUNC = rinse.rollup_step, STYPE = internal, SSPACE = 65536, FINALFUNC = rinse.summary_final,
  COMBINEFUNC = rinse.summary_combine, SERIALFUNC = rinse.summary_serialize,
  DESERIALFUNC = rinse.summary_deserialize, PARALLEL = SAFE
);
COMMENT ON AGGREGATE rinse.rollup(rinse.summary) IS
  'Merges the summaries of partitions, days or shards';

CREATE TYPE rinse.stats_row AS (
  row_count bigint, nulls bigint, missing bigint, distinct_values bigint, exact boolean,
  looks_like text, fit numeric, suggested_type text, min text, max text,
  mean float8, stddev float8, negatives bigint, min_length bigint, max_length bigint,
  is_unique boolean, mean_length float8, mean_time text, date_order text, decimal_mark text,
  distinct_error numeric, count_error bigint, rank_error numeric
);
COMMENT ON TYPE rinse.stats_row IS 'The result of rinse.stats';

CREATE FUNCTION rinse.stats(summary rinse.summary) RETURNS rinse.stats_row
  AS 'MODULE_PATHNAME', 'rinse_stats' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION rinse.stats IS 'What a summary says of its column, as one wide row';

CREATE TYPE rinse.top_values_row AS (value text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.top_values_row IS 'A row of rinse.top_values';

CREATE FUNCTION rinse.top_values(summary rinse.summary, n integer DEFAULT 10)
  RETURNS SETOF rinse.top_values_row
  AS 'MODULE_PATHNAME', 'rinse_top_values' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.top_values IS 'The commonest values of a summary';

CREATE TYPE rinse.top_formats_row AS (format text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.top_formats_row IS 'A row of rinse.top_formats';

CREATE FUNCTION rinse.top_formats(summary rinse.summary, n integer DEFAULT 10)
  RETURNS SETOF rinse.top_formats_row
  AS 'MODULE_PATHNAME', 'rinse_top_formats' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.top_formats IS 'The commonest formats of a summary';

CREATE TYPE rinse.histogram_row AS (low text, high text, count bigint, share numeric, bar text);
COMMENT ON TYPE rinse.histogram_row IS 'A row of rinse.histogram';

CREATE FUNCTION rinse.histogram(summary rinse.summary, bins integer DEFAULT 10)
  RETURNS SETOF rinse.histogram_row
  AS 'MODULE_PATHNAME', 'rinse_histogram' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 10;
COMMENT ON FUNCTION rinse.histogram IS
  'Counts in bins of equal width: of numbers, dates or times, or else of the lengths of the values';

CREATE FUNCTION rinse.quantile(summary rinse.summary, q float8) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_quantile' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 10000;
COMMENT ON FUNCTION rinse.quantile IS 'The first value with a share q of the values at or below it';

CREATE TYPE rinse.summaries_row AS (column_name text, summary rinse.summary);
COMMENT ON TYPE rinse.summaries_row IS 'A row of rinse.summaries';

CREATE FUNCTION rinse.summaries(source regclass, columns text[] DEFAULT NULL,
                                sample bigint DEFAULT NULL, max_bytes bigint DEFAULT 16777216)
  RETURNS SETOF rinse.summaries_row
  AS 'MODULE_PATHNAME', 'rinse_summaries' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.summaries IS 'A summary of each column, from one scan';

CREATE TYPE rinse.profile_row AS (
  column_name text, looks_like text, fit numeric, nulls bigint, missing bigint,
  distinct_values bigint, min text, max text, top_value text, top_format text, exact boolean
);
COMMENT ON TYPE rinse.profile_row IS 'A row of rinse.profile';

CREATE FUNCTION rinse.profile(source regclass, columns text[] DEFAULT NULL,
                              sample bigint DEFAULT NULL, width bigint DEFAULT 40)
  RETURNS SETOF rinse.profile_row
  AS 'MODULE_PATHNAME', 'rinse_profile' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.profile IS
  'What is in each column; texts are cut to width characters, unless that is NULL';

CREATE FUNCTION rinse.suggest_table(source regclass, name text DEFAULT NULL) RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_suggest_table' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.suggest_table IS
  'A CREATE TABLE for the rows of a source, with fitting types, NOT NULL and a key';
