-- All that the review page can ask of the database: each action is one statement, run with the
-- connected role's rights. $table is the table under review, and any other $name an argument from
-- the page. A list takes the key that it starts $after, and gives $n rows at most.

-- action: start
SELECT CASE WHEN NOT current_setting('transaction_read_only')::boolean
            THEN rinse.start_review($table)::text END,
       (SELECT count(*) FROM rinse.review_status($table, up_to => 1));

-- action: session
SELECT $table::regclass::text AS name, current_database() AS database, current_user AS role;

-- action: status
SELECT * FROM rinse.review_status($table, up_to => $up_to);

-- action: progress
SELECT phase, done, total FROM rinse.progress() WHERE pid = $process;

-- action: columns
SELECT * FROM rinse.review_columns($table);

-- Decisions

-- action: decisions
SELECT * FROM rinse.review_log($table, before => $after, n => $n);

-- action: take_back
SELECT * FROM rinse.take_back($table, $run_id);

-- Overview

-- action: deliveries
SELECT * FROM rinse.deliveries($table) ORDER BY run_id DESC LIMIT 5;

-- action: checks
SELECT * FROM rinse.check_history($table) ORDER BY run_id DESC FETCH FIRST ROW WITH TIES;

-- action: describe
SELECT * FROM rinse.describe($table);

-- action: set_column
SELECT * FROM rinse.set_column($table, $column, holds => $holds, reads_as => $reads_as,
                               date_order => $date_order, decimal_mark => $decimal_mark,
                               leave_alone => $leave_alone);

-- Exceptions

-- action: exception_reasons
SELECT * FROM rinse.exception_reasons($table, up_to => $up_to) LIMIT 40;

-- action: exceptions
SELECT * FROM rinse.open_exceptions($table, reason_id => $reason, after => $after, n => $n);

-- action: edit_exception
SELECT * FROM rinse.edit_exception($table, $id, jsonb_build_object($column::text, $value::text),
                                   version => $version);

-- action: edit_exceptions
SELECT * FROM rinse.edit_exceptions($table, $column, $was, $value, dry_run => $dry_run);

-- action: retry
SELECT retried, resolved, still_open, CASE WHEN resolved > 0 THEN run_id END AS run_id
FROM rinse.retry($table, exception_ids => $ids);

-- action: dismiss
SELECT * FROM rinse.dismiss($table, ARRAY[$id::bigint], version => $version);

-- Repairs

-- action: find_repairs
SELECT * FROM rinse.find_repairs($table);

-- action: repair_groups
SELECT * FROM rinse.repair_groups($table, after => $after, n => $n, status => $status);

-- action: accepted_repairs
SELECT coalesce(sum(accepted), 0) AS cells
FROM rinse.repair_groups($table, n => NULL, status => 'accepted');

-- action: repair_cells
SELECT * FROM rinse.repair_cells($table, group_id => $group, after => $after, n => $n);

-- action: decide_repairs
SELECT * FROM rinse.decide_repairs($table, $accept, group_id => $group, suggestion_ids => $ids);

-- action: correct_repair
SELECT * FROM rinse.correct_repair($table, $id, $value);

-- action: apply_repairs
SELECT * FROM rinse.apply_repairs($table);

-- Duplicates

-- action: find_pairs
SELECT * FROM rinse.find_pairs($table);

-- action: pairs
SELECT * FROM rinse.open_pairs($table, after => $after, n => $n);

-- action: pair_weights
SELECT * FROM rinse.pair_weights($table, $key_a, $key_b);

-- action: decide_pair
SELECT * FROM rinse.decide_pair($table, $key_a, $key_b, $same, version => $version);

-- action: clusters
SELECT * FROM rinse.clusters($table, after => $after, n => $n);

-- action: cluster
SELECT * FROM rinse.cluster_of($table, $key, n => $n);

-- action: take_out
SELECT * FROM rinse.take_out($table, $key);

-- Golden records. The page names a $target, which counts only if it is one of the table's.

-- action: golden_records
SELECT g.* FROM rinse.review_status($table, up_to => 1) AS s,
  rinse.golden_records(s.relation, after => $after, n => $n, merged_only => $merged_only,
                       search => $search) AS g
WHERE s.relation = $target::regclass;

-- action: lineage
SELECT l.* FROM rinse.review_status($table, up_to => 1) AS s, rinse.lineage(s.relation, $entity) AS l
WHERE s.relation = $target::regclass;

-- action: golden_members
SELECT m.* FROM rinse.review_status($table, up_to => 1) AS s,
  rinse.golden_members(s.relation, $entity) AS m
WHERE s.relation = $target::regclass;

-- action: pin
SELECT p.* FROM (SELECT relation FROM rinse.review_status($table, up_to => 1)
                 WHERE relation = $target::regclass OFFSET 0) AS s,
  rinse.pin(s.relation, $entity, $column, $value::text, version => $version) AS p;

-- action: unpin
SELECT p.* FROM (SELECT relation FROM rinse.review_status($table, up_to => 1)
                 WHERE relation = $target::regclass OFFSET 0) AS s,
  rinse.unpin(s.relation, $entity, $column) AS p;

-- Formats

-- action: find_formats
SELECT * FROM rinse.find_formats($table, $column, $style);

-- action: formats
SELECT * FROM rinse.kept_formats($table, $column, $style, after => $after, n => $n);

-- action: format_values
SELECT * FROM rinse.kept_format_values($table, $column, $style, $format, after => $after, n => $n);

-- action: replacements
SELECT * FROM rinse.replacements($table, $column) WHERE value = ANY ($values);

-- action: mark_format
SELECT * FROM rinse.mark_format($table, $column, $format, $status, $style);

-- action: set_replacement
SELECT * FROM rinse.set_replacement($table, $column, $value, $replacement);

-- action: mark_reviewed
SELECT * FROM rinse.accept_kept_formats($table, $column, $style, $found_at);

-- Flows. Likewise, a $flow or its $exceptions count only if the flow reads or writes the table.

-- action: flow_steps
SELECT * FROM rinse.flow_steps_of($table) WHERE flow = $flow ORDER BY place;

-- action: flow_exceptions
SELECT * FROM rinse.flow_exceptions($table, $exceptions, after => $after, n => $n);

-- action: trace
SELECT t.depth, t.step, t.key,
       (SELECT jsonb_object_agg(key, value) FROM jsonb_each_text(t.record)) AS record
FROM (SELECT exceptions_table FROM rinse.flow_steps_of($table)
      WHERE exceptions_table = $exceptions::regclass OFFSET 0) AS s,
  rinse.trace(s.exceptions_table, $id::text) AS t
WHERE t.depth > 0 AND t.key IS NOT NULL LIMIT $n;

-- action: correct_exception
SELECT * FROM rinse.correct_exception($table, $exceptions, $id, $column, $value, $was);

-- action: run_flow
SELECT r.* FROM (SELECT DISTINCT flow FROM rinse.flow_steps_of($table) WHERE flow = $flow) AS s,
  rinse.run_flow(s.flow) AS r;
