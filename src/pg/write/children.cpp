#include "pg/write/children.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <miscadmin.h>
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

// Those of the keys that have children. An action fires even if another row has the key now, but
// otherwise that row will do for a parent.
RowBuffer needed_among(const RowBuffer& keys, const Tie& tie, bool others_will_do,
                       const std::optional<SourceColumn>& successor_key = {}) {
  RowBuffer referred = buffer_for(tie, successor_key);
  select_as_owner(
      tie.child,
      fmt::format("SELECT * FROM rinse_batch k WHERE EXISTS (SELECT FROM {} c WHERE {})",
                  tie.rows_of(tie.child), refers_to_key(tie)),
      keys, referred);
  if (!others_will_do) return referred;
  const auto same = [&](size_t i) {
    return fmt::format("p.{} {} k.c{}", quote_name(tie.referenced[i].name),
                       sql::equals(tie.referenced[i].type), i);
  };
  RowBuffer missing = buffer_for(tie, successor_key);
  select_as_owner(
      tie.parent,
      fmt::format("SELECT * FROM rinse_batch k WHERE NOT EXISTS (SELECT FROM {} p WHERE {})",
                  tie.rows_of(tie.parent), list_of(tie.columns.size(), same, " AND ")),
      referred, missing);
  return missing;
}

[[noreturn]] void refuse_orphans(const Tie& tie, std::string_view more_hint) {
  throw Error(ERRCODE_FOREIGN_KEY_VIOLATION,
              fmt::format("rows of {} would lose the rows of {} that they refer to",
                          in_quotes(tie.child.name()), in_quotes(tie.parent.name())),
              fmt::format("Delete them first, or point them at other rows.{}", more_hint),
              fmt::format("They refer to them by {} {}.", tie.is_rule ? "rule" : "foreign key",
                          in_quotes(tie.name)));
}

void require_unneeded(const RowBuffer& keys, const Tie& tie, Tie::Action action,
                      bool others_will_do, bool is_update) {
  if (action != Tie::Action::follows) {
    if (needed_among(keys, tie, others_will_do).size() == 0) return;
    refuse_orphans(tie,
                   is_update && !tie.is_rule ? " With ON UPDATE CASCADE they would follow." : "");
  }
  // The cascade changes the children, which may have children of their own.
  call([] { check_stack_depth(); });
  for (const Tie& next : ties_to(tie.child)) {
    if (!next.refers_to_any(tie.columns)) continue;
    RowBuffer changed = buffer_for(next);
    select_as_owner(tie.child,
                    fmt::format("SELECT {}, false FROM {} c, rinse_batch k WHERE {} AND {}",
                                column_list(next.referenced, "c"), tie.rows_of(tie.child),
                                refers_to_key(tie), next.covers("c")),
                    keys, changed);
    if (changed.size() == 0) continue;
    lock_children({&next, 1});
    require_unneeded(changed, next, next.on_update, false, true);
  }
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
    note({table, tie, false, tie.on_delete, key, buffer_for(tie, key)},
         successor ? successor->value : "false", "true", rows);
  }
}

void OrphanCheck::will_update(const Source& table, const ChosenRows& rows,
                              std::span<const SourceColumn> columns,
                              FunctionRef<std::string(size_t)> new_value) {
  for (const Tie& tie : ties_to(table)) {
    // What a generated column becomes shows only afterwards, when its old value is still there or
    // not.
    if (std::ranges::any_of(tie.referenced, [&](const SourceColumn& column) {
          return call([&] { return get_attgenerated(tie.parent.oid(), column.number); }) != 0;
        })) {
      const Tie::Action action =
          tie.on_update == Tie::Action::follows ? tie.on_update : Tie::Action::none;
      note({table, tie, true, action, {}, buffer_for(tie)}, "false", "true", rows);
      continue;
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

void OrphanCheck::lock_from(size_t first) const {
  std::vector<Tie> ties;
  for (size_t i = first; i < departures_.size(); ++i) ties.push_back(departures_[i].tie);
  lock_children(ties);
}

void OrphanCheck::repoint(const Departure& departure) {
  const Tie& tie = departure.tie;
  const SourceColumn& key = *departure.successor_key;
  const bool others_will_do = departure.action == Tie::Action::none;
  const RowBuffer keys = needed_among(departure.keys, tie, others_will_do, key);
  if (keys.size() == 0) return;
  const std::string news = column_list(tie.referenced, "p");
  const std::string successors = fmt::format(
      "rinse_batch k JOIN {} p ON p.{} {} k.c{} AND num_nulls({}) = 0", departure.table.sql_name(),
      quote_name(key.name), sql::equals(key.type), tie.columns.size(), news);

  const size_t known = departures_.size();
  will_update(tie.child,
              {fmt::format("{}, {} t WHERE {}", successors, tie.rows_of(tie.child),
                           refers_to_key(tie, "t")),
               {},
               &keys},
              tie.columns, [&](size_t i) { return "p." + quote_name(tie.referenced[i].name); });
  lock_from(known);

  const auto [moved, arrived] = sql::query_one<uint64_t, uint64_t>(
      fmt::format(R"(WITH moved (arrived) AS (
                       UPDATE {} c SET ({}) = ROW({}) FROM {} WHERE {} RETURNING {})
                     SELECT count(*), count(*) FILTER (WHERE arrived) FROM moved)",
                  tie.rows_of(tie.child), column_list(tie.columns), news, successors,
                  refers_to_key(tie), tie.joins("p", "c")),
      {}, &keys);
  if (arrived < moved || needed_among(keys, tie, others_will_do, key).size() > 0) {
    refuse_orphans(tie, " A guard, trigger, policy or NULL may keep them from following a fusion.");
  }
  notice(fmt::format("{} of the rows of {} now refer to the rows that theirs were fused with",
                     moved, in_quotes(tie.child.name())));
}

void OrphanCheck::run(FunctionRef<void()> write, FunctionRef<void()> refill) {
  const auto verify = [&](bool rules) {
    for (const Departure& gone : departures_) {
      if (gone.tie.is_rule != rules) continue;
      require_unneeded(gone.keys, gone.tie, gone.action, gone.action == Tie::Action::none,
                       gone.is_update);
    }
  };
  lock_from(0);
  sql::as_one_statement([&] {
    write();
    // Repointing may add departures, but none that has successors.
    std::vector<const Departure*> succeeded;
    for (const Departure& gone : departures_) {
      if (gone.successor_key) succeeded.push_back(&gone);
    }
    for (const Departure* gone : succeeded) repoint(*gone);
    verify(false);
  });
  refill();
  verify(true);
  departures_.clear();
}

void replace_all_rows(const Source& table, FunctionRef<void()> refill) {
  OrphanCheck check;
  check.will_delete(table, {table.sql_name() + " t"});
  check.run([&] { sql::execute("DELETE FROM " + table.sql_name()); }, refill);
}

}  // namespace rinse::pg
