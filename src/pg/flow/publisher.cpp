#include "pg/flow/publisher.h"

#include <fmt/core.h>

#include "pg/sql/as_text.h"

namespace rinse::pg::flows {

std::vector<SourceColumn> own_columns_of(const FlowState& state, const Source& table) {
  return table.columns(sql::query<std::string>(
      R"(SELECT attname FROM pg_attribute
         WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
           AND attidentity <> 'a' AND attname <> ALL ($2) AND cardinality($2) > 0
         ORDER BY attnum)",
      {oid(table.oid()), names_of(state.columns_made(table))}));
}

// By name, so that a view is in the way only if a column of its own goes or changes type.
void Publisher::match_columns(const Source& target, const Source& staged) const {
  const FlowState& state = workspace_.destination;
  for (const SourceColumn& own : own_columns_of(state, target)) {
    if (staged.find_column(own.name) == nullptr) continue;
    throw Error(ERRCODE_DUPLICATE_COLUMN,
                fmt::format("the flow would overwrite column {} of {}, which it did not make",
                            in_quotes(own.name), target.sql_name()),
                "Rename or drop that column, or give the step's another name.");
  }
  std::string changes;
  for (const SourceColumn& made : state.columns_made(target)) {
    if (staged.find_column(made.name) == nullptr)
      flow::append(changes, "DROP COLUMN " + quote_name(made.name));
  }
  for (const std::string& change : sql::query<std::string>(
           R"(SELECT format(CASE WHEN was.attname IS NULL THEN 'ADD COLUMN %I %s%s'
                                 ELSE 'ALTER COLUMN %I TYPE %s%s USING NULL' END,
                            now.attname, format_type(now.atttypid, now.atttypmod),
                            ' COLLATE ' || nullif(now.attcollation, 0)::regcollation)
              FROM pg_attribute AS now
                LEFT JOIN pg_attribute AS was ON (was.attrelid, was.attname) = ($1, now.attname)
              WHERE now.attrelid = $2 AND now.attnum > 0
                AND (was.atttypid, was.atttypmod, was.attcollation)
                    IS DISTINCT FROM (now.atttypid, now.atttypmod, now.attcollation)
              ORDER BY now.attnum)",
           {oid(target.oid()), oid(staged.oid())})) {
    flow::append(changes, change);
  }
  if (!changes.empty()) execute(fmt::format("ALTER TABLE {} {}", target.sql_name(), changes));
  state.note_columns(target, staged);
}

std::string Publisher::successors_of(const StepState& step, const Source& target) const {
  const StepState* before = workspace_.published_state_of(step.name);
  if (before == nullptr || before->identity != step.identity) return {};
  const auto published = [&](const std::string& table) {
    return workspace_.is_published(table) ? workspace_.published_state_of(table) : nullptr;
  };
  const auto staged = [&](const std::string& table) -> const StepState* {
    return workspace_.outcome_of(table);
  };
  return flow::successors_of(target.sql_name(),
                             flow::members_of(*before, workspace_.destination.schema(), published),
                             flow::members_of(step, workspace_.work.schema(), staged));
}

// A NULL is kept only where a default would take its place.
void Publisher::put_away(const std::string& name, const Source& target,
                         const Source& staged) const {
  for (const SourceColumn& own : own_columns_of(workspace_.destination, target)) {
    execute(fmt::format(
                R"(INSERT INTO {0} SELECT $1, $2, row_id, {1} FROM {2} AS t
                   WHERE NOT EXISTS (SELECT FROM {3} AS s WHERE s.row_id = t.row_id)
                     AND ({1} IS NOT NULL
                          OR (SELECT atthasdef FROM pg_attribute WHERE (attrelid, attname) = ($3, $2)))
                   ON CONFLICT (step, column_name, row_id) DO UPDATE SET value = excluded.value)",
                workspace_.destination.side_table(
                    "rinse_own_values",
                    "step text, column_name text, row_id bigint, value text, "
                    "PRIMARY KEY (step, column_name, row_id)"),
                sql::as_text("t", own), target.sql_name(), staged.sql_name()),
            {name, own.name, oid(target.oid())});
  }
}

void Publisher::bring_back(const std::string& name, const Source& target) const {
  if (!workspace_.destination.has("rinse_own_values")) return;
  const std::string kept = workspace_.destination.table("rinse_own_values");
  const char* same_row = "(k.step, k.column_name, k.row_id) = ($1, $2, t.row_id)";
  for (const SourceColumn& own : own_columns_of(workspace_.destination, target)) {
    const uint64_t written =
        execute(fmt::format("UPDATE {} AS t SET {} = {} FROM {} AS k WHERE {}", target.sql_name(),
                            quote_name(own.name), sql::from_text("k.value", own), kept, same_row),
                {name, own.name});
    if (written == execute(fmt::format("DELETE FROM {} AS k USING {} AS t WHERE {}", kept,
                                       target.sql_name(), same_row),
                           {name, own.name})) {
      continue;
    }
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("a guard or trigger of {} held back a former value of column {}",
                            in_quotes(target.name()), in_quotes(own.name)),
                fmt::format("Disable it for one run, or delete the value from {}.", kept));
  }
}

void Publisher::add(const StepState& step, const std::string& name, const std::string& published,
                    const Source& staged) {
  match_columns(source_named(published), staged);
  const Source target = source_named(published);
  const Differences::Counts counts =
      differences_.add({target, target.columns(names_of(staged.columns())), staged.sql_name(),
                        name == step.name ? successors_of(step, target) : ""});
  if (counts.deleted > 0) put_away(name, target, staged);
  if (counts.inserted > 0) growing_.emplace(name, target);
}

void Publisher::write() {
  differences_.write();
  for (const auto& [name, target] : growing_) bring_back(name, target);
}

}  // namespace rinse::pg::flows
