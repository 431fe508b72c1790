#include "pg/flow/publish.h"

#include <fmt/core.h>

#include "core/flow/checks.h"
#include "core/flow/planner.h"
#include "pg/flow/corrections.h"
#include "pg/flow/kept_keys.h"
#include "pg/flow/patch.h"
#include "pg/flow/seen_rows.h"
#include "pg/flow/views.h"
#include "pg/runtime/notice.h"
#include "pg/write/bad_rows.h"
#include "pg/write/children.h"

namespace rinse::pg::flows {
namespace {

void move_in(const Workspace& workspace, const std::string& name) {
  const FlowState& destination = workspace.destination;
  execute(
      fmt::format("ALTER TABLE {0} SET SCHEMA {1}; ALTER TABLE {2} SET {3}; ALTER TABLE {2} ADD "
                  "PRIMARY KEY (row_id)",
                  workspace.work.table(name), quote_name(destination.schema()),
                  destination.table(name), destination.is_logged() ? "LOGGED" : "UNLOGGED"));
  destination.note_made(source_named(destination.table(name)));
}

Names memos_of(std::string_view step) {
  return {seen_by(step), keys_kept_by(step), fit_kept_by(step)};
}

// A step that ran whole forgets all that it knew.
void remember(const Workspace& workspace, const Outcome& step) {
  const FlowState state(workspace.destination.schema(), false);
  for (const std::string& name : memos_of(step.name)) {
    bool exists = workspace.is_published(name);
    if (exists && !step.rows_changed) execute("DELETE FROM " + state.table(name));
    for (const flow::Memo& memo : step.memos) {
      if (memo.table != name) continue;
      if (std::exchange(exists, true)) {
        execute(fmt::format("DELETE FROM {0} WHERE {1}; INSERT INTO {0} TABLE {2}",
                            state.table(name), memo.stale, memo.fresh));
      } else {
        state.side_table_as(name, "TABLE " + memo.fresh);
      }
    }
  }
}

// Later steps first, since their views may read the earlier ones.
Names made_in_order(const Workspace& workspace) {
  Names names;
  for (const StepState& step : workspace.published) {
    if (workspace.is_published(step.name))
      names.insert(names.begin(), workspace.destination.table(step.name));
  }
  for (const std::string& name : workspace.published_tables) {
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

void drop_side_tables(const Workspace& workspace, const StepState& former) {
  Names names = memos_of(former.name);
  names.push_back(rows_of_view(former.name));
  names.push_back(labels_of_view(former.name));
  for (const std::string& name : names) {
    if (workspace.is_published(name))
      drop_if_unused("DROP TABLE " + workspace.destination.table(name));
  }
}

void drop_tables_but(const Workspace& workspace, const Names& kept) {
  const FlowState& destination = workspace.destination;
  for (const std::string& name : made_in_order(workspace)) {
    if (contains(kept, name) || find_relation(name) == InvalidOid) continue;
    const Source table = source_named(name);
    if (table.schema() == destination.schema() && table.name().starts_with("rinse_")) continue;
    const bool has_own = !own_columns_of(destination, table).empty();
    if (!has_own && drop_if_unused((is_view(table) ? "DROP VIEW " : "DROP TABLE ") + name))
      continue;
    notice(fmt::format("the flow no longer makes {}, but {}", name,
                       has_own ? "it has columns of your own" : "other objects depend on it"),
           "It keeps its old rows until you drop it.");
  }
}

// A step at or before this one that has set rows aside, or null.
const Outcome* step_with_exceptions(const Workspace& workspace, const StepState& step) {
  for (const std::string& input : step.inputs()) {
    const Outcome* maker = workspace.outcome_of(input);
    if (maker == nullptr || maker->name == step.name) continue;
    if (maker->exceptions > 0U) return maker;
    if (const Outcome* earlier = step_with_exceptions(workspace, *maker)) return earlier;
  }
  return nullptr;
}

// Into the table $1, from the view rinse_loaded.
std::string call_of_load(const flow::Method& method, bool is_in_full) {
  // An undo would take away the new rows, and could not bring back the old.
  return fmt::format(
      "SELECT inserted + updated, rejected FROM rinse.load('rinse_loaded', $1, upsert_on => "
      "nullif($2, '{{}}'){}{})",
      flow::options_of(method), is_in_full ? ", undo_for => '0'" : "");
}

// The record of a row that a step has set aside is not missing, and its key cannot be known here.
flow::Method options_for(const Workspace& workspace, const flow::Step& step,
                         const Outcome& outcome) {
  flow::Method method = step.method;
  const auto deletes = [](const flow::Tokens& option) {
    return option[0].value == "missing" && option.back().value != "keep";
  };
  const Outcome* holding = step_with_exceptions(workspace, outcome);
  if (holding != nullptr && std::erase_if(method.options, deletes) > 0) {
    notice(fmt::format("no missing rows are deleted from {}, since step {} has exceptions",
                       outcome.identity, in_quotes(holding->name)),
           "Correct those rows, or leave them out with WHERE.");
  }
  return method;
}

void load_rows(const Workspace& workspace, const Source& target, const flow::Step& step,
               Outcome& outcome) {
  const auto [loaded, rejected] = query<uint64_t, uint64_t>(
      call_of_load(options_for(workspace, step, outcome), step.key.empty()),
      {regclass(target.oid()), step.key})[0];
  outcome.rows_out = loaded;
  outcome.exceptions = rejected;
  flow::enforce_exception_limit(step, outcome, "");
}

[[noreturn]] void refuse_emptying(const Source& target, const Bound& input,
                                  const Outcome& outcome) {
  throw Error(ERRCODE_DATA_EXCEPTION,
              fmt::format("step {} would empty {}, since {}", in_quotes(input.name),
                          in_quotes(target.name()),
                          outcome.rows_in == 0 ? "it has no rows" : "all its rows are rejected"),
              "Look at the source. If that is right, write IN FULL EVEN IF EMPTY.");
}

void require_emptied(const Source& target) {
  if (const uint64_t left = count_rows(target.sql_name())) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("a trigger or policy of {} kept {} of its rows from being deleted",
                            in_quotes(target.name()), left),
                "Write UPSERT ON (columns) instead of IN FULL.");
  }
}

Bound step_input(Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const flow::Input& from = step.branches[0].inputs[0];
  if (!workspace.has_table(from.relation[0].value)) {
    throw ProgramError(from.relation[0].offset,
                       fmt::format("{} is not an earlier step", in_quotes(from.relation[0].value)),
                       "Name one that makes a table.", ERRCODE_UNDEFINED_TABLE);
  }
  Bound input = workspace.bind(from);
  const bool loads = step.kind == Kind::load;
  outcome.edges = {{input.name, true, loads ? "table" : "row_id", input.relation.key}};
  outcome.rows_in = workspace.contents_of_step(input.name).rows;
  return input;
}

// Writes a patch of the step, if the copy is as the last run left it.
void update_copy(Workspace& workspace, const Bound& input, Outcome& outcome) {
  const std::string& target = outcome.identity;
  const Source staged(input.oid);
  const std::vector<flow::Column>& columns = input.relation.columns;
  const StepState* before = workspace.published_state_of(outcome.name);
  const Patch* patch = nullptr;
  Contents held;
  if (!workspace.rerun && before != nullptr && before->fingerprint.inputs.size() == 1 &&
      before->fingerprint.has_recipe_of(outcome.fingerprint) &&
      has_columns_of(workspace.destination, source_named(target), staged)) {
    patch = patch_since(workspace, input.name, before->fingerprint.inputs[0], false);
    if (patch != nullptr) held = contents_of(target, columns);
    if (before->fingerprint.rows != Names{held.hash}) patch = nullptr;
  }
  if (patch != nullptr) {
    outcome.rows_changed = patch->size;
    held = patched(held, contents_of(rows_among(target, "row_id", patch->keys, false), columns),
                   contents_of(patch->rows, columns));
  }
  Publisher publisher(workspace);
  publisher.add(outcome, outcome.name, target, staged, patch);
  publisher.write();
  outcome.fingerprint.rows = {patch != nullptr ? held.hash : contents_of(target, columns).hash};
}

}  // namespace

void require_own_table(const Workspace& workspace, const std::string& table) {
  if (contains(workspace.published_tables, table) || find_relation(table) == InvalidOid) return;
  throw Error(ERRCODE_DUPLICATE_TABLE,
              fmt::format("{} already exists, and the flow did not make it", table),
              "Choose another name. To fill a table of your own, use LOAD.");
}

void load(Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const Bound input = step_input(workspace, step, outcome);
  execute(fmt::format("SELECT FROM {} LIMIT 0", sql_of(step.target)));
  const Source target = source_named(flow::text_of(step.target));
  if (target.schema() == workspace.work.schema()) {
    throw ProgramError(step.target[0].offset,
                       fmt::format("{} is a step of this flow", in_quotes(target.name())),
                       "Give the table's schema too.");
  }
  target.columns(step.key);

  std::string list;
  for (const flow::Column& column : input.relation.columns) {
    if (target.find_column(column.name) != nullptr) flow::append(list, quote_name(column.name));
  }
  if (list.empty()) {
    throw Error(
        ERRCODE_UNDEFINED_COLUMN,
        fmt::format("{} and {} share no column", in_quotes(input.name), in_quotes(target.name())),
        "Give the step's columns the table's names.");
  }
  outcome.identity = target.sql_name();
  outcome.edges[0].key = step.key;

  execute(fmt::format("CREATE VIEW rinse_loaded AS SELECT {} FROM {} ORDER BY row_id", list,
                      quote_name(input.name)));
  if (workspace.dry) {
    execute(call_of_load(step.method, step.key.empty()) + " LIMIT 0",
            {regclass(target.oid()), step.key});
  } else if (step.key.empty()) {
    const bool must_keep_rows =
        !step.may_empty && execute(fmt::format("SELECT FROM {} LIMIT 1", target.sql_name())) > 0;
    with_immediate_constraints({{target.oid()}}, [&] {
      replace_all_rows(target, [&] {
        require_emptied(target);
        load_rows(workspace, target, step, outcome);
        if (must_keep_rows && outcome.rows_out == 0) refuse_emptying(target, input, outcome);
      });
    });
  } else {
    load_rows(workspace, target, step, outcome);
  }
  execute("DROP VIEW " + workspace.work.table("rinse_loaded"));
}

void publish_copy(Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const Bound input = step_input(workspace, step, outcome);
  const flow::Tokens path = tokens_of(workspace.flow.search_path);
  if (step.target.size() == 1 && path.empty()) {
    throw ProgramError(step.target[0].offset, "the flow's search_path is empty",
                       "Write schema.table.");
  }
  const std::string& schema = (step.target.size() == 1 ? path : step.target)[0].value;
  const std::string& name = step.target.back().value;
  const std::string target = outcome.identity = quote_name(schema, name);
  outcome.rows_out = outcome.rows_in;
  require_own_table(workspace, target);
  if (schema == workspace.flow.name && (workspace.has_table(name) || name.starts_with("rinse_"))) {
    throw ProgramError(step.target[0].offset, fmt::format("{} is a table of this flow", target),
                       "Choose another name.");
  }
  const std::string& hash = workspace.contents_of_step(input.name).hash;
  outcome.fingerprint = {recipe_of(input.name + declarations_in(input.oid)), {hash}, {hash}};
  if (contains(workspace.published_tables, target)) {
    if (!workspace.dry) update_copy(workspace, input, outcome);
    return;
  }
  execute(fmt::format("CREATE TABLE {0} AS TABLE {1}; ALTER TABLE {0} ADD PRIMARY KEY (row_id)",
                      target, quote_name(input.name)));
  if (!workspace.dry) workspace.destination.note_made(source_named(target));
}

void publish(const Workspace& workspace) {
  const FlowState& destination = workspace.destination;
  Names steps;
  Names tables;
  Names new_tables;
  std::vector<const Outcome*> views;
  Publisher publisher(workspace);
  for (const Outcome& outcome : workspace.outcomes) {
    const StepState* state =
        outcome.status == "failed" ? workspace.published_state_of(outcome.name) : &outcome;
    if (state == nullptr || outcome.status == "left out") continue;
    steps.push_back(outcome.name);
    destination.save(*state, steps.size());
    if (outcome.kind == Kind::publish) tables.push_back(state->identity);
    for (const std::string& name : state->tables()) {
      tables.push_back(destination.table(name));
      const bool is_a_view = name == outcome.name && is_kept_as_view(workspace, outcome);
      if (is_a_view && outcome.status != "failed") views.push_back(&outcome);
      if (!outcome.staged) continue;
      if (is_a_view) {
        write_behind_view(workspace, outcome, publisher);
      } else if (workspace.is_published(name)) {
        publisher.add(outcome, name, destination.table(name),
                      source_named(workspace.work.table(name)), workspace.patch_of(name));
      } else {
        new_tables.push_back(name);
      }
    }
  }
  // It may read any staged table.
  publisher.write();
  for (const std::string& name : new_tables) move_in(workspace, name);
  for (const Outcome* step : views) define_view(workspace, *step);
  for (const Outcome& step : workspace.outcomes) {
    if (step.staged) remember(workspace, step);
  }
  destination.forget_steps_but(steps);
  retire_corrections(workspace);
  workspace.flow.drop_work_schema(workspace.work.schema());
  drop_tables_but(workspace, tables);
  for (const StepState& former : workspace.published) {
    if (!contains(steps, former.name)) drop_side_tables(workspace, former);
  }
}

}  // namespace rinse::pg::flows
