#include "pg/flow/publish.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/tables.h"
#include "pg/runtime/notice.h"
#include "pg/sql/source.h"

namespace rinse::pg::flows {
namespace {

using flow::append;

bool contains(const Names& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// By name, so that a view is in the way only if a column of its own goes or changes type.
// Columns that a user has added stay.
void match_columns(const Shelf& shelf, const std::string& target, const std::string& staged) {
  const Names made = shelf.columns_made(target);
  std::string changes;
  for (const sql::TextRow& row : query(R"(
         WITH c AS NOT MATERIALIZED (
           SELECT attrelid, attnum, attname, format_type(atttypid, atttypmod) AS type
           FROM pg_attribute WHERE attnum > 0 AND NOT attisdropped)
         SELECT attname, was.type, now.type
         FROM (SELECT * FROM c WHERE attrelid = $1::regclass) AS was
           FULL JOIN (SELECT * FROM c WHERE attrelid = $2::regclass) AS now USING (attname)
         WHERE was.type IS DISTINCT FROM now.type ORDER BY now.attnum)",
                                       {target, staged})) {
    if (!row[2] && !contains(made, *row[0])) continue;
    const std::string name = identifier(*row[0]);
    append(changes, !row[2]   ? "DROP " + name
                    : !row[1] ? fmt::format("ADD {} {}", name, *row[2])
                              : fmt::format("ALTER {} TYPE {} USING NULL", name, *row[2]));
  }
  if (!changes.empty()) execute(fmt::format("ALTER TABLE {} {}", target, changes));
  shelf.note_columns(target, staged);
}

// Makes tables equal to their staged versions, writing only the rows that differ. Readers are not
// blocked, one with an older snapshot still sees the former run, and views, indexes and grants
// stay. Tables that have foreign keys share one statement, at whose end those are checked.
class Update {
 public:
  explicit Update(const Shelf& shelf) : shelf_(shelf) {}

  void add(const std::string& target, const std::string& staged) {
    match_columns(shelf_, target, staged);
    std::string names;
    std::string old_values;
    std::string new_values;
    for (const flow::Column& column : columns_of(staged)) {
      append(names, identifier(column.name));
      append(old_values, "t." + identifier(column.name));
      append(new_values, "s." + identifier(column.name));
    }
    // Counting a statement's rows makes it run first, which a unique index may need.
    const std::string statements =
        fmt::format(R"(
      rinse_changes{5} AS MATERIALIZED (
        SELECT t.row_id AS rinse_old, s.* FROM {0} AS t FULL JOIN {1} AS s ON s.row_id = t.row_id
        WHERE record_image_ne(ROW({3}), ROW({4}))),
      rinse_gone{5} AS (
        DELETE FROM {0} AS t USING rinse_changes{5} AS s
        WHERE s.row_id IS NULL AND t.row_id = rinse_old RETURNING 1),
      rinse_changed{5} AS (
        UPDATE {0} AS t SET ({2}) = ROW({4}) FROM rinse_changes{5} AS s
        WHERE t.row_id = s.row_id AND (SELECT count(*) FROM rinse_gone{5}) >= 0 RETURNING 1),
      rinse_new{5} AS (
        INSERT INTO {0} ({2}) SELECT {2} FROM rinse_changes{5} WHERE rinse_old IS NULL
          AND (SELECT count(*) FROM rinse_gone{5}) + (SELECT count(*) FROM rinse_changed{5}) >= 0))",
                    target, staged, names, old_values, new_values, ++tables_);
    if (query("SELECT FROM pg_constraint WHERE contype = 'f' AND $1::regclass IN (conrelid, "
              "confrelid)",
              {target})
            .empty()) {
      run({target}, statements);
    } else {
      linked_tables_.push_back(target);
      append(linked_, statements);
    }
  }

  void finish() const {
    if (!linked_.empty()) run(linked_tables_, linked_);
  }

 private:
  static void run(const Names& tables, std::string_view statements) {
    std::vector<Oid> relations;
    for (const std::string& table : tables) relations.push_back(find_relation(table));
    with_immediate_constraints(relations,
                               [&] { execute(fmt::format("WITH {} SELECT", statements)); });
  }

  const Shelf& shelf_;
  Names linked_tables_;
  std::string linked_;
  int tables_ = 0;
};

void move_in(const Workspace& workspace, const std::string& name) {
  const Shelf& destination = workspace.destination;
  execute(fmt::format("ALTER TABLE {} SET SCHEMA {}", workspace.work.table(name),
                      identifier(destination.schema())));
  execute(fmt::format("ALTER TABLE {} ADD PRIMARY KEY (row_id)", destination.table(name)));
  destination.note_made(name);
}

void drop_tables_but(const Workspace& workspace, const Names& kept) {
  const std::string internal = workspace.destination.table("rinse_");
  for (const std::string& table : workspace.published_tables) {
    if (contains(kept, table) || table.starts_with(internal.substr(0, internal.size() - 1)))
      continue;
    const auto in_use = [](const ErrorData& error) {
      return error.sqlerrcode == ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST;
    };
    if (try_in_subtransaction([&] { execute("DROP TABLE " + table); }, in_use)) {
      notice(fmt::format("the flow no longer makes {}, but other objects depend on it", table),
             "It keeps its old rows until you drop it.");
    }
  }
}

// Emptying a table to fill it again would take the rows of other tables with it.
void refuse_cascade_from(const Source& target) {
  const std::vector<sql::TextRow> children = query(R"(
    SELECT conrelid::regclass FROM pg_constraint
    WHERE confdeltype IN ('c', 'n', 'd') AND conrelid <> confrelid
      AND (confrelid = $1 OR confrelid IN (SELECT relid FROM pg_partition_tree($1)))
    ORDER BY conparentid, conrelid LIMIT 1)",
                                                   {oid(target.oid())});
  if (children.empty()) return;
  throw Error(ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST,
              fmt::format("emptying {} would delete or change the rows of {} that refer to it",
                          in_quotes(target.name()), *children[0][0]),
              "Write UPSERT ON (columns) instead of IN FULL.");
}

Bound step_input(const Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const flow::Input& from = step.branches[0].inputs[0];
  if (!workspace.has_table(from.relation[0].value)) {
    throw flow::ProgramError(
        from.relation[0].offset,
        fmt::format("{} is not an earlier step", in_quotes(from.relation[0].value)),
        "Name one that makes a table.", ERRCODE_UNDEFINED_TABLE);
  }
  Bound input = workspace.bind(from);
  const bool loads = step.kind == flow::Kind::load;
  outcome.edges = {{input.name, true, loads ? "table" : "row_id", input.relation.key}};
  outcome.rows_in = number("SELECT count(*) FROM " + identifier(input.name));
  return input;
}

}  // namespace

void require_own_table(const Workspace& workspace, const std::string& table) {
  if (contains(workspace.published_tables, table) || find_relation(table) == InvalidOid) return;
  throw Error(ERRCODE_DUPLICATE_TABLE,
              fmt::format("{} already exists, and the flow did not make it",
                          Source(find_relation(table)).sql_name()),
              "Choose another name. To fill a table of your own, use LOAD.");
}

void load(Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const Bound input = step_input(workspace, step, outcome);
  query(fmt::format("SELECT FROM {} LIMIT 0", sql_of(step.target)));
  const Source target(find_relation(flow::text_of(step.target)));
  if (target.schema() == workspace.work.schema()) {
    throw flow::ProgramError(step.target[0].offset,
                             fmt::format("{} is a step of this flow", in_quotes(target.name())),
                             "Give the table's schema too.");
  }
  target.columns(step.key);
  const flow::Relation shape{{}, columns_of(target.oid()), {}};
  std::string list;
  for (const flow::Column& column : input.relation.columns) {
    if (shape.find(column.name) != nullptr) append(list, identifier(column.name));
  }
  if (list.empty()) {
    throw Error(
        ERRCODE_UNDEFINED_COLUMN,
        fmt::format("{} and {} share no column", in_quotes(input.name), in_quotes(target.name())),
        "Give the step's columns the table's names.");
  }
  outcome.identity = target.sql_name();
  if (step.key.empty()) refuse_cascade_from(target);
  if (workspace.dry) return;

  execute(fmt::format("CREATE VIEW rinse_loaded AS SELECT {} FROM {} ORDER BY row_id", list,
                      identifier(input.name)));
  if (step.key.empty()) {
    with_immediate_constraints({{target.oid()}},
                               [&] { execute("DELETE FROM " + target.sql_name()); });
  }
  const sql::TextRow counts = query(
      "SELECT inserted + updated, rejected FROM rinse.load('rinse_loaded', $1, upsert_on => "
      "nullif($2, '{}'))",
      {regclass(target.oid()), step.key})[0];
  execute("DROP VIEW " + workspace.work.table("rinse_loaded"));
  outcome.rows_out = std::stoull(*counts[0]);
  outcome.exceptions = std::stoull(*counts[1]);
  enforce_exception_limit(step, outcome, "");
}

void publish_copy(Workspace& workspace, const flow::Step& step, Outcome& outcome) {
  const Bound input = step_input(workspace, step, outcome);
  const flow::Tokens path = tokens_of(workspace.flow.search_path);
  if (step.target.size() == 1 && path.empty()) {
    throw flow::ProgramError(step.target[0].offset, "the flow's search_path is empty",
                             "Write schema.table.");
  }
  const std::string& schema = (step.target.size() == 1 ? path : step.target)[0].value;
  const std::string& name = step.target.back().value;
  const std::string target = outcome.identity = qualified(schema, name);
  outcome.rows_out = outcome.rows_in;
  require_own_table(workspace, target);
  if (schema == workspace.flow.name && (workspace.has_table(name) || name.starts_with("rinse_"))) {
    throw flow::ProgramError(step.target[0].offset,
                             fmt::format("{} is a table of this flow", target),
                             "Choose another name.");
  }
  if (contains(workspace.published_tables, target)) {
    Update update(workspace.destination);
    if (!workspace.dry) update.add(target, identifier(input.name));
    update.finish();
    return;
  }
  execute(fmt::format("CREATE TABLE {0} AS TABLE {1}; ALTER TABLE {0} ADD PRIMARY KEY (row_id)",
                      target, identifier(input.name)));
  if (!workspace.dry) workspace.destination.note_made(name, schema);
}

void publish(const Workspace& workspace) {
  const Shelf& destination = workspace.destination;
  Names steps;
  Names tables;
  Update update(workspace.destination);
  for (const Outcome& outcome : workspace.outcomes) {
    const StepState* state =
        outcome.status == "failed" ? workspace.published_state_of(outcome.name) : &outcome;
    if (state == nullptr || outcome.status == "left out") continue;
    steps.push_back(outcome.name);
    destination.save(*state, steps.size());
    if (outcome.kind == flow::Kind::publish) tables.push_back(state->identity);
    for (const std::string& name : state->tables()) {
      tables.push_back(destination.table(name));
      if (!outcome.staged) continue;
      if (workspace.is_published(name)) {
        update.add(destination.table(name), workspace.work.table(name));
      } else {
        move_in(workspace, name);
      }
    }
  }
  update.finish();
  destination.forget_steps_but(steps);
  workspace.flow.drop_work_schema(workspace.work.schema());
  drop_tables_but(workspace, tables);
}

}  // namespace rinse::pg::flows
