#include "pg/flow/publisher.h"

#include <fmt/core.h>

#include "core/flow/renumbering.h"
#include "pg/flow/views.h"
#include "pg/sql/ddl.h"
#include "pg/sql/table.h"
#include "pg/write/ties.h"

namespace rinse::pg::flows {
namespace {

std::string scope_of(const Patch* patch) {
  if (patch == nullptr) return {};
  return fmt::format("t.row_id IN (SELECT k.row_id FROM {} AS k)", patch->keys);
}

}  // namespace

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
  const auto differing = sql::query<std::string, std::string, Oid>(
      R"(SELECT now.attname, format_type(now.atttypid, now.atttypmod), now.attcollation
         FROM pg_attribute AS now
           LEFT JOIN pg_attribute AS was ON (was.attrelid, was.attname) = ($1, now.attname)
         WHERE now.attrelid = $2 AND now.attnum > 0
           AND (was.atttypid, was.atttypmod, was.attcollation)
               IS DISTINCT FROM (now.atttypid, now.atttypmod, now.attcollation)
         ORDER BY now.attnum)",
      {oid(target.oid()), oid(staged.oid())});
  if (!changes.empty() || !differing.empty()) release_views_on(state, target);
  for (const auto& [name, type, collation] : differing) {
    if (target.find_column(name) != nullptr) {
      sql::retype(target, name, type, collation);
    } else {
      flow::append(changes, fmt::format("ADD COLUMN {} {}{}", quote_name(name), type,
                                        collate_clause(collation)));
    }
  }
  if (!changes.empty()) execute(fmt::format("ALTER TABLE {} {}", target.sql_name(), changes));
  state.note_columns(target, staged);
}

Value Publisher::find_displaced(const Source& target, const Source& staged,
                                const Names& columns) const {
  std::vector<Tie> ties = ties_to(target);
  // The flow's own tables are numbered anew along with this one.
  std::erase_if(ties, [&](const Tie& tie) {
    return !contains(names_of(tie.referenced), "row_id") ||
           contains(workspace_.published_tables, tie.child.sql_name());
  });
  if (ties.empty() && own_columns_of(workspace_.destination, target).empty())
    return null_of(INT8ARRAYOID);
  const auto displaced = query<Value>(
      fmt::format("SELECT array_agg(row_id) FROM ({}) AS d",
                  flow::displaced_rows(target.sql_name(), staged.sql_name(), columns)))[0];
  if (displaced.null) return displaced;
  lock_children(ties);
  for (const Tie& tie : ties) {
    const auto at =
        std::ranges::find(tie.referenced, "row_id", &SourceColumn::name) - tie.referenced.begin();
    const std::string children =
        fmt::format("SELECT FROM {} WHERE {} IN (SELECT unnest($1)) LIMIT 1",
                    tie.rows_of(tie.child), quote_name(tie.columns[at].name));
    sql::past_row_security(tie.child.owner(), [&] {
      if (sql::execute(children, {displaced}, sql::Sees::latest) == 0) return;
      throw Error(
          ERRCODE_FOREIGN_KEY_VIOLATION,
          fmt::format("rows of {} refer to rows of {} that would become other records",
                      in_quotes(tie.child.name()), in_quotes(target.name())),
          fmt::format("Refer to a key that stays with its record. If these are the same records, "
                      "drop {} for one run.",
                      in_quotes(tie.name)),
          "A source has been numbered anew.");
    });
  }
  return displaced;
}

void Publisher::add(const StepState& step, const std::string& name, const std::string& published,
                    const Source& staged, const Patch* patch) {
  const auto former = [&](const std::string& table) {
    return workspace_.is_published(table) ? workspace_.published_state_of(table) : nullptr;
  };
  const auto present = [&](const std::string& table) -> const StepState* {
    return workspace_.outcome_of(table);
  };
  const FlowState& state = workspace_.destination;
  const StepState* before = workspace_.published_state_of(step.name);
  const std::vector<Edge> sources = flow::sources_of(step, present);
  const bool renumbered = before != nullptr && !workspace_.sample &&
                          flow::is_renumbered(flow::sources_of(*before, former), sources);
  Names telling =
      flow::telling_columns(names_of(state.columns_made(source_named(published))), sources);
  std::erase_if(telling,
                [&](const std::string& column) { return staged.find_column(column) == nullptr; });
  const Value displaced =
      renumbered ? find_displaced(source_named(published), staged, telling) : null_of(INT8ARRAYOID);

  std::string successors;
  if (before != nullptr && before->identity == step.identity && name == step.name &&
      displaced.null) {
    successors = flow::successors_of(published, flow::members_of(*before, state.schema(), former),
                                     flow::members_of(step, workspace_.work.schema(), present));
  }
  match_columns(source_named(published), staged);
  const Source target = source_named(published);
  own_values_.push_back({state, name, target, staged, telling, renumbered, displaced});
  own_values_.back().put_away(successors);
  differences_.add({.target = target,
                    .columns = target.columns(names_of(staged.columns())),
                    .rows = patch != nullptr ? patch->rows : staged.sql_name(),
                    .successors = successors,
                    .scope = scope_of(patch)});
}

void Publisher::add_plain(const Source& target, const std::string& rows, const Patch* patch) {
  differences_.add(
      {.target = target, .columns = target.columns(), .rows = rows, .scope = scope_of(patch)});
}

void Publisher::write() {
  differences_.write();
  for (const OwnValues& values : own_values_) values.bring_back();
}

}  // namespace rinse::pg::flows
