#include "pg/write/children.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <catalog/pg_class.h>
#include <miscadmin.h>
#include <storage/lockdefs.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

// A buffer of keys has a column for a successor's key, which is an unused bool if there are none.
RowBuffer buffer_for(const Tie& tie, const std::optional<SourceColumn>& successor_key = {}) {
  std::vector<Oid> types;
  for (const SourceColumn& column : tie.referenced) types.push_back(column.type);
  types.push_back(successor_key ? successor_key->type : BOOLOID);
  return RowBuffer(types);
}

// SQL that is true when a child refers to the key `k` of the batch.
std::string refers_to_key(const Tie& tie, std::string_view alias = "c") {
  return list_of(
      tie.columns.size(),
      [&](size_t i) {
        return fmt::format("k.c{} {} {}.{}", i, tie.equalities[i], alias,
                           quote_name(tie.columns[i].name));
      },
      " AND ");
}

// The keys come as values, since neither owner need have a right on the other's table.
void select_as_owner(const Source& table, const std::string& query, const RowBuffer& keys,
                     RowBuffer& found) {
  if (keys.size() == 0) return;
  sql::past_row_security(table.owner(), [&] {
    sql::execute(query, {}, {&keys, sql::Sees::latest},
                 [&](std::span<const Value> row) { found.add(row); });
  });
}

RowBuffer referred_among(const RowBuffer& keys, const Tie& tie,
                         const std::optional<SourceColumn>& successor_key = {}) {
  RowBuffer referred = buffer_for(tie, successor_key);
  select_as_owner(
      tie.child,
      fmt::format("SELECT * FROM rinse_batch k WHERE EXISTS (SELECT FROM {} c WHERE {})",
                  tie.rows_of(tie.child), refers_to_key(tie)),
      keys, referred);
  return referred;
}

// Those of the keys that no row of the parent has; with `exactly`, in that very spelling.
RowBuffer missing_among(const RowBuffer& keys, const Tie& tie, bool exactly = false,
                        const std::optional<SourceColumn>& successor_key = {}) {
  const auto same = [&](size_t i) {
    return fmt::format("p.{0} {1} k.c{2} AND ({3} OR record_image_eq(ROW(p.{0}), ROW(k.c{2})))",
                       quote_name(tie.referenced[i].name), sql::equals(tie.referenced[i].type), i,
                       !exactly);
  };
  RowBuffer missing = buffer_for(tie, successor_key);
  select_as_owner(
      tie.parent,
      fmt::format("SELECT * FROM rinse_batch k WHERE NOT EXISTS (SELECT FROM {} p WHERE {})",
                  tie.rows_of(tie.parent), list_of(tie.columns.size(), same, " AND ")),
      keys, missing);
  return missing;
}

// Those of the keys that have children. An action fires even if another row has the key now, but
// otherwise that row will do for a parent.
RowBuffer needed_among(const RowBuffer& keys, const Tie& tie, Tie::Action action,
                       const std::optional<SourceColumn>& successor_key = {}) {
  RowBuffer referred = referred_among(keys, tie, successor_key);
  if (action == Tie::Action::destroys) return referred;
  return missing_among(referred, tie, false, successor_key);
}

bool has_triggers_before_update(const Source& table) {
  std::vector<Value> tree;
  for (const Oid part : tree_of(table.oid(), AccessShareLock)) tree.push_back(oid(part));
  return sql::execute(R"(SELECT FROM pg_trigger WHERE tgrelid = ANY ($1) AND tgtype & 19 = 19
                           AND tgfoid <> 'rinse.apply_rules'::regproc)",
                      {array(tree, OIDOID)}) > 0;
}

[[noreturn]] void refuse_orphans(const Tie& tie, std::string_view more_hint) {
  throw Error(ERRCODE_FOREIGN_KEY_VIOLATION,
              fmt::format("rows of {} would lose the rows of {} that they refer to",
                          in_quotes(tie.child.name()), in_quotes(tie.parent.name())),
              fmt::format("Delete them first, or point them at other rows.{}", more_hint),
              fmt::format("They refer to them by {} {}.", tie.is_rule ? "rule" : "foreign key",
                          in_quotes(tie.name)));
}

void require_unneeded(const RowBuffer& keys, const Tie& tie, Tie::Action action, bool is_update) {
  if (needed_among(keys, tie, action).size() == 0) return;
  if (action == Tie::Action::follows) refuse_orphans(tie, " A trigger kept them from following.");
  refuse_orphans(tie,
                 is_update && !tie.is_rule ? " With ON UPDATE CASCADE they would follow." : "");
}

}  // namespace

void OrphanCheck::note(Departure departure, std::string_view successor, std::string_view leaves,
                       const ChosenRows& rows) {
  // An inheriting table may be referred to by a column of its own.
  const std::string values =
      joined(departure.tie.referenced, ", ", [&](const SourceColumn& column) {
        if (departure.table.find_column(column.name) != nullptr)
          return "t." + quote_name(column.name);
        return fmt::format(
            "(SELECT x.{} FROM {} x WHERE x.tableoid = t.tableoid AND x.ctid = t.ctid)",
            quote_name(column.name), departure.tie.parent.sql_name());
      });
  sql::execute(
      fmt::format(
          "SELECT * FROM (SELECT {}, {}, {} AND {} rinse_leaves FROM {}) r WHERE rinse_leaves",
          values, successor, departure.tie.covers("t"), leaves, rows.from),
      rows.parameters, rows.batch,
      [&](std::span<const Value> row) { departure.keys.add(row.first(row.size() - 1)); });
  if (departure.keys.size() > 0) departures_.push_back(std::move(departure));
}

void OrphanCheck::will_delete(const Source& table, const ChosenRows& rows,
                              const std::optional<Successor>& successor) {
  const auto key = successor ? std::optional(successor->key) : std::nullopt;
  for (const Tie& tie : ties_to(table)) {
    if (!tie.is_enforced && !successor) continue;
    note({table, tie, false, tie.on_delete, key, buffer_for(tie, key)},
         successor ? successor->value : "false", "true", rows);
  }
}

void OrphanCheck::will_update(const Source& table, const ChosenRows& rows,
                              std::span<const SourceColumn> columns,
                              FunctionRef<std::string(size_t)> new_value) {
  for (const Tie& tie : ties_to(table)) {
    if (!tie.is_enforced) continue;
    const auto is_generated = [&](const SourceColumn& column) {
      return call([&] { return get_attgenerated(tie.parent.oid(), column.number); }) != 0;
    };
    const bool may_move = table.kind() == RELKIND_PARTITIONED_TABLE && tie.loses_moved_rows();
    if (may_move || std::ranges::any_of(tie.referenced, is_generated) ||
        ((tie.is_rule || tie.on_update != Tie::Action::none) &&
         has_triggers_before_update(table))) {
      const Tie::Action action = may_move ? Tie::Action::none : tie.on_update;
      note({table, tie, !may_move, action, {}, buffer_for(tie), false}, "false", "true", rows);
    }
    if (!tie.refers_to_any(columns)) continue;
    const std::string news = joined(tie.referenced, ", ", [&](const SourceColumn& column) {
      const auto set = std::ranges::find(columns, column.name, &SourceColumn::name);
      return set == columns.end() ? "t." + quote_name(column.name)
                                  : new_value(set - columns.begin());
    });
    note({table, tie, true, tie.on_update, {}, buffer_for(tie)}, "false",
         fmt::format("rinse.stable_text(ROW({})) <> rinse.stable_text(ROW({})) COLLATE \"C\"",
                     column_list(tie.referenced, "t"), news),
         rows);
  }
}

void OrphanCheck::has_left(const Tie& tie, std::vector<Value> key, bool by_update) {
  departures_.push_back(
      {tie.parent, tie, by_update, by_update ? tie.on_update : tie.on_delete, {}, buffer_for(tie)});
  key.emplace_back(false);
  departures_.back().keys.add(key);
}

void OrphanCheck::lock() const {
  std::vector<Tie> ties;
  for (const Departure& gone : departures_) {
    if (gone.is_certain && gone.keys.size() > 0) ties.push_back(gone.tie);
  }
  lock_children(ties);
}

// After a write: keeps only those of the doubtful keys that it has taken away.
void OrphanCheck::confirm() {
  for (Departure& gone : departures_) {
    if (!std::exchange(gone.is_certain, true)) gone.keys = missing_among(gone.keys, gone.tie);
  }
  lock();
}

void OrphanCheck::repoint(const Departure& departure) {
  const Tie& tie = departure.tie;
  const SourceColumn& key = *departure.successor_key;
  const RowBuffer keys = needed_among(departure.keys, tie, departure.action, key);
  if (keys.size() == 0) return;
  const std::string news = column_list(tie.referenced, "p");
  const std::string successors = fmt::format(
      "rinse_batch k JOIN {} p ON p.{} {} k.c{} AND num_nulls({}) = 0", departure.table.sql_name(),
      quote_name(key.name), sql::equals(key.type), tie.columns.size(), news);

  will_update(tie.child,
              {fmt::format("{}, {} t WHERE {}", successors, tie.rows_of(tie.child),
                           refers_to_key(tie, "t")),
               {},
               &keys},
              tie.columns, [&](size_t i) { return "p." + quote_name(tie.referenced[i].name); });
  lock();

  const auto [moved, arrived] = sql::query_one<uint64_t, uint64_t>(
      fmt::format(R"(WITH moved (arrived) AS (
                       UPDATE {} c SET ({}) = ROW({}) FROM {} WHERE {} RETURNING {})
                     SELECT count(*), count(*) FILTER (WHERE arrived) FROM moved)",
                  tie.rows_of(tie.child), column_list(tie.columns), news, successors,
                  refers_to_key(tie), tie.joins("p", "c")),
      {}, &keys);
  confirm();
  if (arrived < moved || needed_among(keys, tie, departure.action, key).size() > 0) {
    refuse_orphans(tie, " A guard, trigger, policy or NULL may keep them from following a fusion.");
  }
  notice(fmt::format("{} of the rows of {} now refer to the rows that theirs were fused with",
                     moved, in_quotes(tie.child.name())));
}

// The cascade will change the children, which may have children of their own.
void OrphanCheck::follow_cascade(const Departure& departure) {
  call([] { check_stack_depth(); });
  const Tie& tie = departure.tie;
  for (const Tie& next : ties_to(tie.child)) {
    if (!next.is_enforced || !next.refers_to_any(tie.columns)) continue;
    RowBuffer changed = buffer_for(next);
    select_as_owner(tie.child,
                    fmt::format("SELECT {}, false FROM {} c, rinse_batch k WHERE {} AND {}",
                                column_list(next.referenced, "c"), tie.rows_of(tie.child),
                                refers_to_key(tie), next.covers("c")),
                    departure.keys, changed);
    if (changed.size() == 0) continue;
    lock_children({&next, 1});
    const Departure& gone =
        departures_.emplace_back(Departure{tie.child, next, true, next.on_update, {}, changed});
    if (gone.action == Tie::Action::follows) follow_cascade(gone);
    // The children have yet to change, so none of their keys is missing.
    if (gone.action != Tie::Action::follows && !next.is_rule) {
      require_unneeded(changed, next, Tie::Action::destroys, true);
    }
  }
}

// Before its action fires.
void OrphanCheck::check_foreign_key(const Departure& departure) {
  const Tie& tie = departure.tie;
  if (departure.action != Tie::Action::follows) {
    return require_unneeded(departure.keys, tie, departure.action, departure.is_update);
  }
  if (rows_ == Rows::numbered_by_us) {
    const RowBuffer referred = referred_among(departure.keys, tie);
    if (missing_among(referred, tie, true).size() < referred.size()) {
      refuse_orphans(tie,
                     " Another row has their value now, and a cascade would take them from it.");
    }
  }
  follow_cascade(departure);
}

// Departures that are added on the way are appended, and need none of the step that added them.
void OrphanCheck::run(FunctionRef<void()> write, FunctionRef<void()> refill) {
  lock();
  sql::as_one_statement([&] {
    write();
    confirm();
    // NOLINTBEGIN(modernize-loop-convert): appending would spoil an iterator.
    for (size_t i = 0, known = departures_.size(); i < known; ++i) {
      if (departures_[i].successor_key) repoint(departures_[i]);
    }
    for (size_t i = 0, known = departures_.size(); i < known; ++i) {
      if (!departures_[i].tie.is_rule) check_foreign_key(departures_[i]);
    }
    // NOLINTEND(modernize-loop-convert)
  });
  refill();
  for (const Departure& gone : departures_) {
    if (!gone.tie.is_rule && gone.action != Tie::Action::follows) continue;
    require_unneeded(gone.keys, gone.tie, gone.action, gone.is_update);
  }
  departures_.clear();
}

void replace_all_rows(const Source& table, FunctionRef<void()> refill) {
  OrphanCheck check;
  check.will_delete(table, {table.sql_name() + " t"});
  check.run([&] { sql::execute("DELETE FROM " + table.sql_name()); }, refill);
}

}  // namespace rinse::pg
