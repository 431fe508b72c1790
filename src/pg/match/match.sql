CREATE TYPE rinse.dedupe_row AS (key text, cluster bigint, probability float8);
COMMENT ON TYPE rinse.dedupe_row IS 'A row of rinse.dedupe';

CREATE FUNCTION rinse.dedupe(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                             threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                             by_name text DEFAULT NULL,
                             source_column text DEFAULT NULL,
                             distinct_sources text[] DEFAULT NULL)
  RETURNS SETOF rinse.dedupe_row
  AS 'MODULE_PATHNAME', 'rinse_dedupe' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.dedupe IS
  'A cluster for every row, shared by the rows that are the same thing';

CREATE TYPE rinse.match_pairs_row AS (key text, other_key text, probability float8);
COMMENT ON TYPE rinse.match_pairs_row IS 'A row of rinse.link or rinse.match_pairs';

CREATE FUNCTION rinse.match_pairs(source regclass, columns text[] DEFAULT NULL,
                                  key text DEFAULT NULL, threshold float8 DEFAULT NULL,
                                  model jsonb DEFAULT NULL, source_column text DEFAULT NULL,
                                  distinct_sources text[] DEFAULT NULL)
  RETURNS SETOF rinse.match_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_match_pairs' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.match_pairs IS 'The pairs of rows that match, before they are clustered';

CREATE FUNCTION rinse.link(source regclass, other regclass, columns text[] DEFAULT NULL,
                           mapping jsonb DEFAULT NULL, key text DEFAULT NULL,
                           other_key text DEFAULT NULL, cardinality text DEFAULT 'auto',
                           threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL)
  RETURNS SETOF rinse.match_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_link' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.link IS 'The pairs of rows, one from each table, that are the same thing';

CREATE FUNCTION rinse.train(source regclass, columns text[] DEFAULT NULL, key text DEFAULT NULL,
                            threshold float8 DEFAULT NULL, model jsonb DEFAULT NULL,
                            other regclass DEFAULT NULL, mapping jsonb DEFAULT NULL,
                            other_key text DEFAULT NULL, cardinality text DEFAULT 'auto',
                            source_column text DEFAULT NULL,
                            distinct_sources text[] DEFAULT NULL)
  RETURNS jsonb
  AS 'MODULE_PATHNAME', 'rinse_train' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.train IS
  'The model that dedupe would learn, or link when there is another table, as JSON to read or edit';

CREATE TYPE rinse.explain_match_row AS (
  comparison text, value_a text, value_b text, similarity numeric, weight numeric,
  probability numeric, why text
);
COMMENT ON TYPE rinse.explain_match_row IS 'A row of rinse.explain_match';

CREATE FUNCTION rinse.explain_match(source regclass, key_a text, key_b text,
                                    columns text[] DEFAULT NULL, key text DEFAULT NULL,
                                    model jsonb DEFAULT NULL, other regclass DEFAULT NULL,
                                    mapping jsonb DEFAULT NULL, other_key text DEFAULT NULL)
  RETURNS SETOF rinse.explain_match_row
  AS 'MODULE_PATHNAME', 'rinse_explain_match' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.explain_match IS
  'What each column says for or against two rows being the same thing';

CREATE TYPE rinse.review_row AS (
  key_a text, key_b text, probability float8, record_a text, record_b text
);
COMMENT ON TYPE rinse.review_row IS 'A row of rinse.review';

CREATE FUNCTION rinse.review(source regclass, n bigint DEFAULT 10, columns text[] DEFAULT NULL,
                             key text DEFAULT NULL, threshold float8 DEFAULT NULL,
                             model jsonb DEFAULT NULL, other regclass DEFAULT NULL,
                             mapping jsonb DEFAULT NULL, other_key text DEFAULT NULL,
                             cardinality text DEFAULT 'auto')
  RETURNS SETOF rinse.review_row
  AS 'MODULE_PATHNAME', 'rinse_review' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.review IS 'The most doubtful pairs, for rinse.decide';

CREATE TYPE rinse.decide_row AS (changed boolean, verdicts bigint, run_id bigint);
COMMENT ON TYPE rinse.decide_row IS 'The result of rinse.decide';

CREATE FUNCTION rinse.decide(source regclass, key_a text, key_b text, same boolean,
                             key text DEFAULT NULL, other regclass DEFAULT NULL,
                             other_key text DEFAULT NULL)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_decide' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide IS
  'Records that two rows are the same thing or are not; NULL withdraws the verdict';

CREATE FUNCTION rinse.score(model jsonb, a jsonb, b jsonb) RETURNS float8
  AS 'MODULE_PATHNAME', 'rinse_score' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE COST 5000;
COMMENT ON FUNCTION rinse.score IS
  'The probability that two records are the same thing, by a model from rinse.train';

CREATE FUNCTION rinse.match_keys(model jsonb, VARIADIC "any") RETURNS bytea
  AS 'MODULE_PATHNAME', 'rinse_match_keys' LANGUAGE c IMMUTABLE PARALLEL SAFE COST 100;
COMMENT ON FUNCTION rinse.match_keys IS
  'Internal: the blocking keys that a shard gives for a row, from the columns that the model reads';

CREATE TYPE rinse.evaluate_row AS (threshold float8, precision float8, recall float8, f1 float8);
COMMENT ON TYPE rinse.evaluate_row IS 'A row of rinse.evaluate';

CREATE FUNCTION rinse.evaluate(source regclass, labels text DEFAULT NULL, model jsonb DEFAULT NULL,
                               other regclass DEFAULT NULL, columns text[] DEFAULT NULL,
                               key text DEFAULT NULL, mapping jsonb DEFAULT NULL,
                               other_key text DEFAULT NULL)
  RETURNS SETOF rinse.evaluate_row
  AS 'MODULE_PATHNAME', 'rinse_evaluate' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.evaluate IS
  'The precision and recall of dedupe or link at several thresholds, by labels or the verdicts';

CREATE TYPE rinse.cluster_pairs_row AS (key text, cluster bigint);
COMMENT ON TYPE rinse.cluster_pairs_row IS 'A row of rinse.cluster_pairs';

CREATE FUNCTION rinse.cluster_pairs(query text, algorithm text DEFAULT 'cohesive')
  RETURNS SETOF rinse.cluster_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_cluster_pairs' LANGUAGE c STABLE;
COMMENT ON FUNCTION rinse.cluster_pairs IS 'Clusters the pairs of keys that a query returns';
