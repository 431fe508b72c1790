#include "pg/flow/views.h"

#include <fmt/core.h>

#include "pg/flow/patch.h"

namespace rinse::pg::flows {
namespace {

std::string labels_in(const std::string& rows) {
  return fmt::format("SELECT row_id, cluster FROM {} AS r WHERE cluster <> row_id", rows);
}

void keep_rows(const FlowState& state, const StepState& step, const std::string& name,
               std::string_view select) {
  state.side_table_as(name, select);
  const std::string table = state.table(name);
  execute(fmt::format("ALTER TABLE {0} ADD PRIMARY KEY (row_id), REPLICA IDENTITY DEFAULT", table));
  if (step.kind != Kind::clustering) return;
  execute(fmt::format("CREATE INDEX ON {0} (cluster); ANALYZE {0} (row_id, cluster)", table));
}

void drop_side_table(const FlowState& state, const std::string& name) {
  if (state.has(name)) execute("DROP TABLE " + state.table(name));
}

// A view's columns can only be added to. For any other change it must be made anew.
void replace_view(const FlowState& state, const std::string& name, std::string_view select) {
  const std::string view = state.table(name);
  const auto define = [&] {
    execute(fmt::format("CREATE OR REPLACE VIEW {} AS {}", view, select));
  };
  const auto has_other_columns = [](const ErrorData& error) {
    return error.sqlerrcode == ERRCODE_INVALID_TABLE_DEFINITION;
  };
  if (try_in_subtransaction(define, has_other_columns)) {
    release_views_on(state, source_named(view));
    execute("DROP VIEW " + view);
    define();
  }
  state.note_made(source_named(view));
}

void read_stored_rows(const FlowState& state, const StepState& step) {
  replace_view(state, step.name, "TABLE " + state.table(rows_of_view(step.name)));
  drop_side_table(state, labels_of_view(step.name));
}

bool is_released(const Source& view) {
  return sql::execute(
             R"(SELECT FROM pg_rewrite AS r JOIN pg_depend ON (classid, objid) = (r.tableoid, r.oid)
                         WHERE ev_class = $1 AND refclassid = 'pg_class'::regclass AND refobjid <> $1)",
             {oid(view.oid())}) == 0;
}

// A step that was not run whole stays as it is published.
bool will_be_computed(const Workspace& workspace, const Outcome& step) {
  if (step.view.empty()) return false;
  return (step.staged && !step.rows_changed) || is_computed(workspace.destination, step.name);
}

}  // namespace

bool is_computed(const FlowState& state, const std::string& name) {
  return state.has(name) && is_view(source_named(state.table(name))) &&
         !state.has(rows_of_view(name));
}

Source stored_table_of(const FlowState& state, const StepState& step) {
  if (is_computed(state, step.name)) {
    keep_rows(state, step, rows_of_view(step.name), "TABLE " + state.table(step.name));
    read_stored_rows(state, step);
  }
  const Source table = source_named(state.table(step.name));
  return is_view(table) ? source_named(state.table(rows_of_view(step.name))) : table;
}

void release_views_on(const FlowState& state, const Source& relation) {
  const Names made = state.made();
  for (
      const auto& [view, nulls] : sql::query<Oid, std::string>(
          R"(SELECT attrelid, string_agg(format('NULL::%s%s AS %I', format_type(atttypid, atttypmod),
                                                 ' COLLATE ' || nullif(attcollation, 0)::regcollation, attname),
                                          ', ' ORDER BY attnum)
              FROM pg_attribute WHERE attnum > 0 AND attrelid <> $1 AND attrelid IN (
                SELECT ev_class FROM pg_rewrite AS r JOIN pg_depend ON (classid, objid) = (r.tableoid, r.oid)
                WHERE (refclassid, refobjid) = ('pg_class'::regclass, $1) AND ev_type = '1')
              GROUP BY 1)",
          {oid(relation.oid())})) {
    const std::string name = Source(view).sql_name();
    if (contains(made, name))
      execute(fmt::format("CREATE OR REPLACE VIEW {} AS SELECT {} WHERE false", name, nulls));
  }
}

bool is_kept_as_view(const Workspace& workspace, const Outcome& step) {
  if (step.kind > Kind::query) return false;
  if (!workspace.is_published(step.name)) return !step.view.empty();
  return is_view(source_named(workspace.destination.table(step.name)));
}

void write_behind_view(const Workspace& workspace, const Outcome& step, Publisher& publisher) {
  const FlowState& state = workspace.destination;
  const Source staged = source_named(workspace.work.table(step.name));
  const Patch* patch = workspace.patch_of(step.name);
  const bool computes = will_be_computed(workspace, step);
  if (computes && step.kind != Kind::clustering) return;

  const std::string name = computes ? labels_of_view(step.name) : rows_of_view(step.name);
  if (!workspace.is_published(name)) {
    keep_rows(state, step, name,
              computes ? labels_in(staged.sql_name()) : "TABLE " + staged.sql_name());
  } else if (computes) {
    publisher.add_plain(source_named(state.table(name)),
                        '(' + labels_in(patch != nullptr ? patch->rows : staged.sql_name()) + ')',
                        patch);
  } else {
    publisher.add(step, step.name, state.table(name), staged, patch);
  }
}

// Defining a view blocks its readers, so it is left alone while its query stays the same.
void define_view(const Workspace& workspace, const Outcome& step) {
  const FlowState& state = workspace.destination;
  const StepState* before = workspace.published_state_of(step.name);
  const bool computes = will_be_computed(workspace, step);
  const bool stands = workspace.is_published(step.name) && before != nullptr &&
                      before->fingerprint.has_recipe_of(step.fingerprint) &&
                      computes != workspace.is_published(rows_of_view(step.name)) &&
                      !is_released(source_named(state.table(step.name)));
  if (stands) return;
  if (computes) {
    replace_view(state, step.name, step.view);
    drop_side_table(state, rows_of_view(step.name));
    if (step.kind != Kind::clustering) drop_side_table(state, labels_of_view(step.name));
  } else if (state.has(rows_of_view(step.name))) {
    read_stored_rows(state, step);
  }
}

}  // namespace rinse::pg::flows
