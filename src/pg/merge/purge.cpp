// Deleting duplicates in place. Whatever refers to a row is pointed at its survivor first, so no
// foreign key's action ever fires.
#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/clustering.h"
#include "pg/merge/last_purge.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/sql/session.h"
#include "pg/write/change_log.h"
#include "pg/write/ties.h"

extern "C" {
#include <miscadmin.h>
#include <utils/rls.h>
}

namespace rinse::pg {
namespace {

enum class KeptRow : uint8_t { best, first, last };
enum class OnCollision : uint8_t { error, remove };

}  // namespace
}  // namespace rinse::pg

template <>
struct rinse::Choices<rinse::pg::KeptRow> {
  static constexpr std::string_view argument = "keep";
  static constexpr std::array<std::string_view, 3> names = {"best", "first", "last"};
};

template <>
struct rinse::Choices<rinse::pg::OnCollision> {
  static constexpr std::string_view argument = "on_collision";
  static constexpr std::array<std::string_view, 2> names = {"error", "delete"};
};

namespace rinse::pg {
namespace {

// Rows that are to go, and those that take their places.
struct Duplicates {
  const Source& table;
  std::vector<SourceColumn> key;
  uint64_t count;
  // Two text[] of keys.
  Value losers;
  Value survivors;
};

struct UniqueIndex {
  std::string name;
  // SQL over the table's unqualified columns: the list of its parts, and which rows it binds.
  std::string parts;
  std::string condition;
};

// Those that a change of these columns may break.
std::vector<UniqueIndex> unique_indexes_on(const Source& table,
                                           std::span<const SourceColumn> columns) {
  std::vector<Value> numbers;
  for (const SourceColumn& column : columns) numbers.emplace_back(column.number);
  std::vector<UniqueIndex> indexes;
  // Before PostgreSQL 15 there is no column indnullsnotdistinct.
  for (const auto& [name, parts, condition] : sql::as_role(GetUserId(), [&] {
         return sql::query<std::string, std::string, std::string>(
             R"(SELECT c.relname, parts,
                     coalesce(pg_get_expr(indpred, indrelid), 'true')
                       || CASE WHEN to_jsonb(i) @> '{"indnullsnotdistinct": true}' THEN ''
                               ELSE format(' AND pg_catalog.num_nulls(%s) = 0', parts) END
              FROM pg_index i JOIN pg_class c ON c.oid = indexrelid,
                   LATERAL (SELECT string_agg(pg_get_indexdef(indexrelid, n, false), ', ') parts
                            FROM generate_series(1, indnkeyatts) n) p
              WHERE indrelid = $1 AND indisunique
                AND (indkey::int2[]::int4[] && ($2 || 0) OR indpred IS NOT NULL)
              ORDER BY 1)",
             {oid(table.oid()), array(numbers, INT4OID)});
       })) {
    indexes.push_back({name, parts, condition});
  }
  return indexes;
}

sql::TextRow look(std::string_view query, const sql::Parameters& parameters) {
  const sql::BulkJoins planning;
  return sql::query_texts(query, parameters)[0];
}

void take_charge_of(const Source& table) {
  lock_for_change(table);
  if (call([&] { return check_enable_rls(table.oid(), InvalidOid, true); }) == RLS_ENABLED) {
    throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
                fmt::format("row security may hide rows of {} from purge", in_quotes(table.name())),
                "Use a role with BYPASSRLS, or ALTER TABLE ... NO FORCE ROW LEVEL SECURITY.");
  }
}

// The queries below take the keys of losers and survivors as $1 and $2.
std::string losers_of(const Duplicates& duplicates) {
  return fmt::format("SELECT t.tableoid, t.ctid FROM {} t JOIN pg_catalog.unnest($1) k ON {} = k.k",
                     duplicates.table.sql_name(), RowKey(duplicates.key).text("t"));
}

// A loser that refers to a loser goes in the same statement, and needs no new parent.
std::string outlives(const Duplicates& duplicates, const Tie& key) {
  if (key.child.oid() != duplicates.table.oid()) return "true";
  return fmt::format("NOT EXISTS (SELECT FROM pg_catalog.unnest($1) k WHERE k = {})",
                     RowKey(duplicates.key).text("c"));
}

// The children of the losers, with the values that refer to the survivors.
std::string moves_of(const Duplicates& duplicates, const Tie& key) {
  return fmt::format(
      R"(SELECT c.tableoid relation, c.ctid tid, ARRAY[{news}] news
         FROM (SELECT pg_catalog.unnest($1), pg_catalog.unnest($2)) d (loser, survivor)
           JOIN {parent} l ON {loser} = d.loser JOIN {child} c ON {refers}
           LEFT JOIN {parent} s ON {survivor} = d.survivor
         WHERE {outlives})",
      fmt::arg("news", list_of(key.columns.size(),
                               [&](size_t i) { return sql::as_text("s", key.referenced[i]); })),
      fmt::arg("parent", duplicates.table.sql_name()), fmt::arg("child", key.child.sql_name()),
      fmt::arg("loser", RowKey(duplicates.key).text("l")), fmt::arg("refers", key.joins("l", "c")),
      fmt::arg("survivor", RowKey(duplicates.key).text("s")),
      fmt::arg("outlives", outlives(duplicates, key)));
}

// The child table as it would be after the moves.
std::string after_moves(const Duplicates& duplicates, const Tie& key) {
  const std::vector<SourceColumn>& columns = key.child.columns();
  const std::string cells = list_of(columns.size(), [&](size_t i) {
    const std::string name = quote_name(columns[i].name);
    for (size_t place = 0; place < key.columns.size(); ++place) {
      if (key.columns[place].number != columns[i].number) continue;
      return fmt::format("CASE WHEN m.tid IS NULL THEN c.{0} ELSE {1} END AS {0}", name,
                         sql::from_text(fmt::format("m.news[{}]", place + 1), columns[i]));
    }
    return "c." + name;
  });
  return fmt::format(
      R"(SELECT {} rinse_key, m.tid IS NOT NULL rinse_moved, {}
         FROM {} c LEFT JOIN ({}) m ON c.tableoid = m.relation AND c.ctid = m.tid WHERE {})",
      RowKey(key.child).text("c"), cells, key.child.sql_name(), moves_of(duplicates, key),
      outlives(duplicates, key));
}

// What two rows must share for one to stand for the other: all but a key of one column.
std::vector<SourceColumn> content_of(const Source& table) {
  const std::vector<SourceColumn> key = table.primary_key();
  std::vector<SourceColumn> content = table.columns();
  if (key.size() == 1) {
    std::erase_if(content, [&](const SourceColumn& column) { return column.name == key[0].name; });
  }
  return content;
}

// Changing a child's columns must not strand the rows that refer to it by them. `rows` is a query
// for the tableoid and ctid of those that change.
void require_free_to_change(const Tie& changed, const std::string& rows,
                            const sql::Parameters& parameters) {
  call([] { check_stack_depth(); });
  for (const Tie& key : ties_to(changed.child)) {
    const auto same = [](const SourceColumn& a, const SourceColumn& b) { return a.name == b.name; };
    if (std::find_first_of(key.referenced.begin(), key.referenced.end(), changed.columns.begin(),
                           changed.columns.end(), same) == key.referenced.end()) {
      continue;
    }
    take_charge_of(key.child);
    const std::string children = fmt::format(
        R"(SELECT c.tableoid relation, c.ctid tid
           FROM ({}) m JOIN {} p ON p.tableoid = m.relation AND p.ctid = m.tid JOIN {} c ON {})",
        rows, changed.child.sql_name(), key.child.sql_name(), key.joins("p", "c"));
    if (look(fmt::format("SELECT EXISTS ({})", children), parameters)[0] == "false") continue;
    if (key.on_update != Tie::Action::follows) {
      throw Error(
          ERRCODE_FOREIGN_KEY_VIOLATION,
          fmt::format("cannot repoint rows of {}: {} refers to them by the same columns",
                      in_quotes(changed.child.name()), in_quotes(key.child.name())),
          fmt::format("Declare its constraint {} with ON UPDATE CASCADE.", in_quotes(key.name)));
    }
    require_free_to_change(key, children, parameters);
  }
}

class Purge {
 public:
  Purge(const store::Run& run, OnCollision on_collision) : log_(run), on_collision_(on_collision) {}

  uint64_t deleted() const { return deleted_; }
  uint64_t repointed() const { return repointed_; }

  void remove(const Duplicates& duplicates) {
    call([] { check_stack_depth(); });
    if (duplicates.count == 0) return;
    const std::vector<Tie> keys = ties_to(duplicates.table);
    for (const Tie& key : keys) take_charge_of(key.child);
    for (const Tie& key : keys) repoint(duplicates, key);
    for (const Tie& key : keys) {
      if (has_children(duplicates, key)) refuse_interference(key.child, "repointed");
    }
    if (log_.delete_rows(duplicates.table, losers_of(duplicates), {duplicates.losers}) !=
        duplicates.count) {
      refuse_interference(duplicates.table, "deleted");
    }
    deleted_ += duplicates.count;
  }

 private:
  [[noreturn]] static void refuse_interference(const Source& table, std::string_view done) {
    throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                fmt::format("some rows of {} could not be {}", in_quotes(table.name()), done),
                "Disable a trigger that holds them back, or give the table a primary key.");
  }

  static bool has_children(const Duplicates& duplicates, const Tie& key) {
    return look(fmt::format("SELECT EXISTS ({})", moves_of(duplicates, key)),
                {duplicates.losers, duplicates.survivors})[0] == "true";
  }

  void repoint(const Duplicates& duplicates, const Tie& key) {
    const ScratchContext scratch;
    if (!has_children(duplicates, key)) return;
    for (const UniqueIndex& index : unique_indexes_on(key.child, key.columns)) {
      remove_collisions(duplicates, key, index);
    }
    const sql::Parameters pairs = {duplicates.losers, duplicates.survivors};
    const std::string query = moves_of(duplicates, key);
    require_free_to_change(key, query, pairs);
    const sql::TextRow moves =
        look(fmt::format(R"(SELECT pg_catalog.array_agg(relation), pg_catalog.array_agg(tid),
                                   pg_catalog.array_agg(news::pg_catalog.text),
                                   pg_catalog.bool_or(pg_catalog.array_position(news, NULL) > 0)
                            FROM ({}) m)",
                         query),
             pairs);
    if (!moves[0]) return;
    if (moves[3] == "true") {
      throw Error(ERRCODE_FOREIGN_KEY_VIOLATION,
                  fmt::format("cannot repoint {}: a surviving row of {} has NULL in ({})",
                              in_quotes(key.child.name()), in_quotes(duplicates.table.name()),
                              column_list(key.referenced)),
                  "Give it a value there, or keep another row.");
    }
    repointed_ += log_.change_rows(key.child, key.columns,
                                   R"(SELECT pg_catalog.unnest($1), pg_catalog.unnest($2),
                  pg_catalog.unnest($3)::pg_catalog.text[])",
                                   {parsed(*moves[0], OIDARRAYOID), parsed(*moves[1], TIDARRAYOID),
                                    parsed(*moves[2], TEXTARRAYOID)});
  }

  // Children that the moves would make equal in a unique key are duplicates in their turn. The one
  // that need not move survives.
  void remove_collisions(const Duplicates& duplicates, const Tie& key, const UniqueIndex& index) {
    const sql::TextRow found = look(
        fmt::format(
            R"(SELECT pg_catalog.count(*), pg_catalog.array_agg(loser), pg_catalog.array_agg(survivor),
                      pg_catalog.min(loser || ' and ' || survivor) FILTER (WHERE differs)
               FROM (SELECT rinse_key loser, pg_catalog.first_value(rinse_key) OVER w survivor,
                            {0} <> pg_catalog.first_value({0}) OVER w differs
                     FROM ({1}) a WHERE {2}
                     WINDOW w AS (PARTITION BY {3}
                                  ORDER BY rinse_moved, pg_catalog.length(rinse_key), rinse_key)) r
               WHERE loser <> survivor)",
            fmt::format("rinse.stable_text(ROW({}))", column_list(content_of(key.child))),
            after_moves(duplicates, key), index.condition, index.parts),
        {duplicates.losers, duplicates.survivors});
    if (!found[1]) return;
    if (found[3] && on_collision_ == OnCollision::error) {
      throw Error(
          ERRCODE_UNIQUE_VIOLATION,
          fmt::format("repointing {} would break its unique key {}", in_quotes(key.child.name()),
                      in_quotes(index.name)),
          "Reconcile them, or keep the survivor's row with on_collision => 'delete'.",
          fmt::format("The rows {} would collide, and they differ in other columns.", *found[3]));
    }
    remove({key.child, RowKey(key.child, {}).columns, std::stoull(*found[0]),
            parsed(*found[1], TEXTARRAYOID), parsed(*found[2], TEXTARRAYOID)});
  }

  ChangeLog log_;
  OnCollision on_collision_;
  uint64_t deleted_ = 0;
  uint64_t repointed_ = 0;
};

std::string matching_arguments(Args args) {
  sql::Parameters values;
  for (const int i : {1, 2, 3, 4}) {
    values.emplace_back(args.info()->args[i].value, args.type(i)).null = args.is_null(i);
  }
  return *sql::query_texts("SELECT ROW($1, $2, $3, $4)", values)[0][0];
}

Duplicates find_duplicates(const Source& table, Args args, KeptRow kept) {
  const Clustering clustering(table, args, {.columns = 1, .key = 2, .threshold = 3, .model = 4});
  const merge::Plan plan = clustering.plan();
  merge::Merger merger = clustering.merger(plan);
  const Column& keys = clustering.table().keys;
  Vector<Cell> losers;
  Vector<Cell> survivors;
  for (size_t cluster = 0; cluster < clustering.members().clusters(); ++cluster) {
    const std::span<const match::Row> rows = clustering.members().of(cluster);
    if (rows.size() == 1) continue;
    const match::Row survivor = kept == KeptRow::best    ? merger.best_row(rows)
                                : kept == KeptRow::first ? rows.front()
                                                         : rows.back();
    for (const match::Row row : rows) {
      if (row == survivor) continue;
      losers.push_back(keys.cell(row));
      survivors.push_back(keys.cell(survivor));
    }
  }
  return {table, RowKey(table, args.optional_text(2)).columns, losers.size(),
          sql::text_array(losers), sql::text_array(survivors)};
}

}  // namespace

RINSE_FUNCTION(purge) {
  const Source table(args.oid(0));
  const auto kept = args.choice<KeptRow>(5);
  const auto on_collision = args.choice<OnCollision>(6);
  take_charge_of(table);
  const store::Run run("purge", table);
  Purge purge(run, on_collision);
  uint64_t deleted = 0;
  const LastPurge last(table, matching_arguments(args));
  if (last.still_holds()) {
    notice(fmt::format("{} is as the last purge with these arguments left it",
                       in_quotes(table.name())),
           "To search the remaining rows anyway, give another threshold or model.");
  } else {
    sql::with_fresh_snapshot([&] {
      const Duplicates duplicates = find_duplicates(table, args, kept);
      purge.remove(duplicates);
      deleted = duplicates.count;
    });
  }
  if (deleted > 0) last.record();
  const uint64_t collided = purge.deleted() - deleted;
  run.finish({{"deleted", deleted}, {"repointed", purge.repointed()}, {"collided", collided}});
  return row(args, {deleted, purge.repointed(), collided, run.id()});
}

}  // namespace rinse::pg
