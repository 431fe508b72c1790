CREATE FUNCTION rinse.start_review(source regclass)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_start_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.start_review IS
  'Begins to log the decisions on a table, and indexes its exceptions for paging';

CREATE FUNCTION rinse.grant_review(source regclass, role regrole)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_grant_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.grant_review IS
  'Lets a role decide on this table''s exceptions, repairs, pairs and formats without owning it';

CREATE FUNCTION rinse.revoke_review(source regclass, role regrole)
  RETURNS void
  AS 'MODULE_PATHNAME', 'rinse_revoke_review' LANGUAGE c;
COMMENT ON FUNCTION rinse.revoke_review IS 'Takes back rinse.grant_review';

CREATE TYPE rinse.review_status_row AS (
  work text, waiting bigint, found_at timestamptz, why_not text, relation regclass, flow text
);
COMMENT ON TYPE rinse.review_status_row IS 'A row of rinse.review_status';

CREATE FUNCTION rinse.review_status(source regclass, up_to bigint DEFAULT NULL)
  RETURNS SETOF rinse.review_status_row
  AS 'MODULE_PATHNAME', 'rinse_review_status' LANGUAGE c ROWS 7;
COMMENT ON FUNCTION rinse.review_status IS
  'What waits for a decision on a table, or why you cannot take it';

CREATE TYPE rinse.review_columns_row AS (column_name text, type text, is_key boolean);
COMMENT ON TYPE rinse.review_columns_row IS 'A row of rinse.review_columns';

CREATE FUNCTION rinse.review_columns(source regclass)
  RETURNS SETOF rinse.review_columns_row
  AS 'MODULE_PATHNAME', 'rinse_review_columns' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.review_columns IS 'The columns that you are shown in a review';

CREATE TYPE rinse.review_log_row AS (
  run_id bigint, action text, column_name text, subject text, old_value text, new_value text,
  count bigint, decided_by name, decided_at timestamptz, taken_back_by name,
  taken_back_at timestamptz, can_take_back boolean
);
COMMENT ON TYPE rinse.review_log_row IS 'A row of rinse.review_log';

CREATE FUNCTION rinse.review_log(source regclass, before bigint DEFAULT NULL, n bigint DEFAULT 50,
                                 actions text[] DEFAULT NULL)
  RETURNS SETOF rinse.review_log_row
  AS 'MODULE_PATHNAME', 'rinse_review_log' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.review_log IS 'Who has decided what on a table, the newest first';

CREATE TYPE rinse.take_back_row AS (changed bigint, run_id bigint);
COMMENT ON TYPE rinse.take_back_row IS 'The result of rinse.take_back and rinse.correct_repair';

CREATE FUNCTION rinse.take_back(source regclass, run_id bigint)
  RETURNS rinse.take_back_row
  AS 'MODULE_PATHNAME', 'rinse_take_back' LANGUAGE c;
COMMENT ON FUNCTION rinse.take_back IS 'Takes back a decision of rinse.review_log';

CREATE TYPE rinse.exception_reasons_row AS (
  reason_id text, column_names text[], kind text, rule text, count bigint, example text
);
COMMENT ON TYPE rinse.exception_reasons_row IS 'A row of rinse.exception_reasons';

CREATE FUNCTION rinse.exception_reasons(target regclass, up_to bigint DEFAULT NULL)
  RETURNS SETOF rinse.exception_reasons_row
  AS 'MODULE_PATHNAME', 'rinse_exception_reasons' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.exception_reasons IS
  'The reasons of the open exceptions, the commonest first';

CREATE TYPE rinse.open_exceptions_row AS (
  exception_id bigint, version text, record jsonb, original jsonb, reasons jsonb, editable text[],
  edited boolean, source_row text, run_id bigint, status text
);
COMMENT ON TYPE rinse.open_exceptions_row IS 'A row of rinse.open_exceptions';

CREATE FUNCTION rinse.open_exceptions(target regclass, reason_id text DEFAULT NULL,
                                      after bigint DEFAULT NULL, n bigint DEFAULT 50,
                                      exception_ids bigint[] DEFAULT NULL)
  RETURNS SETOF rinse.open_exceptions_row
  AS 'MODULE_PATHNAME', 'rinse_open_exceptions' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.open_exceptions IS 'A page of open exceptions, each as a whole row';

CREATE TYPE rinse.edit_row AS (changed bigint, version text, run_id bigint);
COMMENT ON TYPE rinse.edit_row IS 'The result of an edit of exceptions';

CREATE FUNCTION rinse.edit_exception(target regclass, exception_id bigint, cells jsonb,
                                     version text DEFAULT NULL)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_edit_exception' LANGUAGE c;
COMMENT ON FUNCTION rinse.edit_exception IS
  'Edits cells of an open exception, unless it no longer has this version';

CREATE FUNCTION rinse.edit_exceptions(target regclass, column_name text, value text, new_value text,
                                      dry_run boolean DEFAULT false)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_edit_exceptions' LANGUAGE c;
COMMENT ON FUNCTION rinse.edit_exceptions IS
  'Edits a value in all the open exceptions that have it';

CREATE TYPE rinse.find_row AS (found bigint, run_id bigint);
COMMENT ON TYPE rinse.find_row IS 'The result of a review''s search of a table';

CREATE FUNCTION rinse.find_repairs(source regclass, key text DEFAULT NULL)
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_repairs IS
  'Keeps the suggestions for a table, to be decided on without examining it again';

CREATE TYPE rinse.repair_groups_row AS (
  group_id bigint, column_name text, kind text, basis text, value text, suggestion text,
  has_suggestion boolean, is_uniform boolean, confidence float8, reason text, cells bigint,
  open bigint, accepted bigint, rejected bigint, applied bigint
);
COMMENT ON TYPE rinse.repair_groups_row IS 'A row of rinse.repair_groups';

CREATE FUNCTION rinse.repair_groups(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 50,
                                    status text DEFAULT NULL)
  RETURNS SETOF rinse.repair_groups_row
  AS 'MODULE_PATHNAME', 'rinse_repair_groups' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.repair_groups IS
  'A page of the kept suggestions by column and change, the largest group first';

CREATE TYPE rinse.repair_cells_row AS (
  suggestion_id text, group_id bigint, key text, column_name text, value text, suggestion text,
  has_suggestion boolean, confidence float8, reason text, status text, decided_by text,
  decided_at timestamptz, record jsonb
);
COMMENT ON TYPE rinse.repair_cells_row IS 'A row of rinse.repair_cells';

CREATE FUNCTION rinse.repair_cells(source regclass, group_id bigint DEFAULT NULL,
                                   after text DEFAULT NULL, n bigint DEFAULT 50,
                                   suggestion_ids text[] DEFAULT NULL)
  RETURNS SETOF rinse.repair_cells_row
  AS 'MODULE_PATHNAME', 'rinse_repair_cells' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.repair_cells IS
  'A page of the kept suggestions, each with its row as it is now';

CREATE TYPE rinse.decide_repairs_row AS (cells bigint, stale bigint, run_id bigint);
COMMENT ON TYPE rinse.decide_repairs_row IS 'The result of rinse.decide_repairs';

CREATE FUNCTION rinse.decide_repairs(source regclass, accept boolean, group_id bigint DEFAULT NULL,
                                     suggestion_ids text[] DEFAULT NULL)
  RETURNS rinse.decide_repairs_row
  AS 'MODULE_PATHNAME', 'rinse_decide_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide_repairs IS
  'Accepts or rejects the open cells of a group, or the given cells; NULL opens them again';

CREATE FUNCTION rinse.correct_repair(source regclass, suggestion_id text, value text)
  RETURNS rinse.take_back_row
  AS 'MODULE_PATHNAME', 'rinse_correct_repair' LANGUAGE c;
COMMENT ON FUNCTION rinse.correct_repair IS 'Accepts a value of your own for a suspect cell';

CREATE TYPE rinse.apply_repairs_row AS (
  replaced bigint, refused bigint, stale bigint, run_id bigint
);
COMMENT ON TYPE rinse.apply_repairs_row IS 'The result of rinse.apply_repairs';

CREATE FUNCTION rinse.apply_repairs(source regclass, suggestion_ids text[] DEFAULT NULL)
  RETURNS rinse.apply_repairs_row
  AS 'MODULE_PATHNAME', 'rinse_apply_repairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.apply_repairs IS
  'Makes the kept suggestions that have been accepted, and no others';

CREATE FUNCTION rinse.find_pairs(source regclass, n bigint DEFAULT 1000,
                                 columns text[] DEFAULT NULL, key text DEFAULT NULL)
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_pairs' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_pairs IS
  'Keeps a table''s model, its clusters and its most doubtful pairs, to be decided on';

CREATE TYPE rinse.open_pairs_row AS (
  pair_id bigint, key_a text, key_b text, probability float8, record_a jsonb, record_b jsonb,
  version text
);
COMMENT ON TYPE rinse.open_pairs_row IS 'A row of rinse.open_pairs';

CREATE FUNCTION rinse.open_pairs(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 1)
  RETURNS SETOF rinse.open_pairs_row
  AS 'MODULE_PATHNAME', 'rinse_open_pairs' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.open_pairs IS
  'The next kept pairs that no verdict settles, with their rows as they are now';

CREATE FUNCTION rinse.pair_weights(source regclass, key_a text, key_b text)
  RETURNS SETOF rinse.explain_match_row
  AS 'MODULE_PATHNAME', 'rinse_pair_weights' LANGUAGE c STABLE ROWS 10;
COMMENT ON FUNCTION rinse.pair_weights IS
  'As rinse.explain_match, from the kept model and these two rows alone';

CREATE FUNCTION rinse.decide_pair(source regclass, key_a text, key_b text, same boolean,
                                  version text DEFAULT NULL)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_decide_pair' LANGUAGE c;
COMMENT ON FUNCTION rinse.decide_pair IS
  'As rinse.decide, unless the pair no longer has this version';

CREATE TYPE rinse.clusters_row AS (cluster bigint, size bigint, key text, record jsonb);
COMMENT ON TYPE rinse.clusters_row IS 'A row of rinse.clusters';

CREATE FUNCTION rinse.clusters(source regclass, after bigint DEFAULT NULL, n bigint DEFAULT 20)
  RETURNS SETOF rinse.clusters_row
  AS 'MODULE_PATHNAME', 'rinse_clusters' LANGUAGE c STABLE ROWS 20;
COMMENT ON FUNCTION rinse.clusters IS 'A page of the kept clusters, each with its first row';

CREATE TYPE rinse.cluster_of_row AS (
  cluster bigint, key text, probability float8, taken_out boolean, record jsonb
);
COMMENT ON TYPE rinse.cluster_of_row IS 'A row of rinse.cluster_of';

CREATE FUNCTION rinse.cluster_of(source regclass, key text, n bigint DEFAULT 100)
  RETURNS SETOF rinse.cluster_of_row
  AS 'MODULE_PATHNAME', 'rinse_cluster_of' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.cluster_of IS
  'A row, its kept cluster, and the rows that verdicts have joined to them';

CREATE FUNCTION rinse.take_out(source regclass, key text)
  RETURNS rinse.decide_row
  AS 'MODULE_PATHNAME', 'rinse_take_out' LANGUAGE c;
COMMENT ON FUNCTION rinse.take_out IS
  'Records that a row differs from each other row of its cluster';

CREATE TYPE rinse.golden_records_row AS (
  entity_id bigint, members bigint, record jsonb, pinned text[], version text
);
COMMENT ON TYPE rinse.golden_records_row IS 'A row of rinse.golden_records';

CREATE FUNCTION rinse.golden_records(target regclass, after bigint DEFAULT NULL,
                                     n bigint DEFAULT 50, merged_only boolean DEFAULT true,
                                     search text DEFAULT NULL)
  RETURNS SETOF rinse.golden_records_row
  AS 'MODULE_PATHNAME', 'rinse_golden_records' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.golden_records IS 'A page of a merge''s golden records';

CREATE TYPE rinse.golden_members_row AS (key text, record jsonb);
COMMENT ON TYPE rinse.golden_members_row IS 'A row of rinse.golden_members';

CREATE FUNCTION rinse.golden_members(target regclass, entity_id bigint, n bigint DEFAULT 100)
  RETURNS SETOF rinse.golden_members_row
  AS 'MODULE_PATHNAME', 'rinse_golden_members' LANGUAGE c STABLE ROWS 5;
COMMENT ON FUNCTION rinse.golden_members IS 'The rows that a golden record was merged from';

CREATE FUNCTION rinse.find_formats(source regclass, column_name text, style text DEFAULT 'exact')
  RETURNS rinse.find_row
  AS 'MODULE_PATHNAME', 'rinse_find_formats' LANGUAGE c;
COMMENT ON FUNCTION rinse.find_formats IS
  'Keeps the formats of a column, and up to 1,000 values of each, to be decided on';

CREATE TYPE rinse.kept_formats_row AS (
  format_id bigint, format text, count bigint, share numeric, example text, status text,
  has_all_values boolean, found_at timestamptz
);
COMMENT ON TYPE rinse.kept_formats_row IS 'A row of rinse.kept_formats';

CREATE FUNCTION rinse.kept_formats(source regclass, column_name text, style text DEFAULT 'exact',
                                   after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.kept_formats_row
  AS 'MODULE_PATHNAME', 'rinse_kept_formats' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.kept_formats IS
  'A page of the kept formats, commonest first, with their marks as they are now';

CREATE TYPE rinse.kept_format_values_row AS (value_id bigint, value text, count bigint);
COMMENT ON TYPE rinse.kept_format_values_row IS 'A row of rinse.kept_format_values';

CREATE FUNCTION rinse.kept_format_values(source regclass, column_name text, style text, format text,
                                         after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.kept_format_values_row
  AS 'MODULE_PATHNAME', 'rinse_kept_format_values' LANGUAGE c STABLE ROWS 50;
COMMENT ON FUNCTION rinse.kept_format_values IS
  'A page of the kept values of a format, commonest first';

CREATE FUNCTION rinse.accept_kept_formats(source regclass, column_name text,
                                          style text DEFAULT 'exact',
                                          found_at timestamptz DEFAULT NULL)
  RETURNS rinse.mark_format_row
  AS 'MODULE_PATHNAME', 'rinse_accept_kept_formats' LANGUAGE c;
COMMENT ON FUNCTION rinse.accept_kept_formats IS
  'As rinse.mark_reviewed, for the kept formats alone, unless they have been found anew';

CREATE FUNCTION rinse.flow_steps_of(source regclass)
  RETURNS SETOF rinse.flow_steps_row
  AS 'MODULE_PATHNAME', 'rinse_flow_steps_of' LANGUAGE c ROWS 20;
COMMENT ON FUNCTION rinse.flow_steps_of IS
  'The steps of the flows that read or write a table, and that you may review';

CREATE TYPE rinse.flow_exceptions_row AS (
  row_id bigint, reason text, key text, record jsonb, columns text[], corrected jsonb
);
COMMENT ON TYPE rinse.flow_exceptions_row IS 'A row of rinse.flow_exceptions';

CREATE FUNCTION rinse.flow_exceptions(source regclass, exceptions_table regclass,
                                      after bigint DEFAULT NULL, n bigint DEFAULT 50)
  RETURNS SETOF rinse.flow_exceptions_row
  AS 'MODULE_PATHNAME', 'rinse_flow_exceptions' LANGUAGE c ROWS 50;
COMMENT ON FUNCTION rinse.flow_exceptions IS
  'A page of a step''s exceptions, with the corrections that wait for the next run';

CREATE FUNCTION rinse.correct_exception(source regclass, exceptions_table regclass, row_id bigint,
                                        column_name text, value text, was text)
  RETURNS rinse.edit_row
  AS 'MODULE_PATHNAME', 'rinse_correct_exception' LANGUAGE c;
COMMENT ON FUNCTION rinse.correct_exception IS
  'As rinse.correct for a flow''s exception, unless another has corrected the cell meanwhile';

CREATE FUNCTION rinse.key_part(key text, place integer)
  RETURNS text
  AS 'MODULE_PATHNAME', 'rinse_key_part' LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION rinse.key_part IS 'Internal: one field of a key of several columns';
-- Our own statements call these, as whoever reviews.
GRANT EXECUTE ON FUNCTION rinse.key_part, rinse.column_of TO PUBLIC;
