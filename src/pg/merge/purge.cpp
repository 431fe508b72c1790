// Deleting duplicates in place. Whatever refers to a row is pointed at its survivor first, so no
// foreign key's action ever fires.
#include <fmt/core.h>

#include <algorithm>

#include "pg/match/arguments.h"
#include "pg/merge/last_purge.h"
#include "pg/merge/removal.h"
#include "pg/merge/source_rows.h"
#include "pg/merge/survivors.h"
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
  // Before PostgreSQL 15 there is no column indnullsnotdistinct. With the catalog alone in the
  // search path, the server qualifies the names that it prints.
  sql::with_catalog_path([&] {
    for (const auto& [name, parts, condition] : sql::query<std::string, std::string, std::string>(
             R"(SELECT c.relname, parts,
                     coalesce(pg_get_expr(indpred, indrelid), 'true')
                       || CASE WHEN to_jsonb(i) @> '{"indnullsnotdistinct": true}' THEN ''
                               ELSE format(' AND num_nulls(%s) = 0', parts) END
              FROM pg_index i JOIN pg_class c ON c.oid = indexrelid,
                   LATERAL (SELECT string_agg(pg_get_indexdef(indexrelid, n, false), ', ') parts
                            FROM generate_series(1, indnkeyatts) n) p
              WHERE indrelid = $1 AND indisunique
                AND (indkey::int2[]::int4[] && ($2 || 0) OR indpred IS NOT NULL)
              ORDER BY 1)",
             {oid(table.oid()), array(numbers, INT4OID)})) {
      indexes.push_back({name, parts, condition});
    }
  });
  return indexes;
}

template <typename... Fields>
auto look(std::string_view query, const sql::Parameters& parameters) {
  const sql::BulkJoins planning;
  return sql::query_one<Fields...>(query, parameters);
}

// The queries below take the keys of losers and survivors as $1 and $2.
std::string losers_of(const Duplicates& duplicates) {
  return fmt::format("SELECT t.tableoid, t.ctid FROM {} t JOIN unnest($1) k ON {} = k.k",
                     duplicates.table.sql_name(), RowKey(duplicates.key).text("t"));
}

std::string survives(const Duplicates& duplicates, std::string_view alias) {
  return fmt::format("NOT EXISTS (SELECT FROM unnest($1) k WHERE k.k = {})",
                     RowKey(duplicates.key).text(alias));
}

// A loser that refers to a loser goes in the same statement, and needs no new parent.
std::string outlives(const Duplicates& duplicates, const Tie& tie) {
  return tie.child.oid() == duplicates.table.oid() ? survives(duplicates, "c") : "true";
}

// The children of the losers, with the values that refer to the survivors. A rule's key need not be
// unique: its children stay if a row that survives has it too, or if it leads to several survivors.
std::string moves_of(const Duplicates& duplicates, const Tie& tie) {
  const RowKey key(duplicates.key);
  const std::string parent = duplicates.table.sql_name();
  std::string moves = fmt::format(
      R"(SELECT c.tableoid relation, c.ctid tid, ARRAY[{news}] news
         FROM (SELECT unnest($1), unnest($2)) d (loser, survivor)
           JOIN {parent} l ON {loser} = d.loser JOIN {child} c ON {refers}
           LEFT JOIN {parent} s ON {survivor} = d.survivor
         WHERE {outlives})",
      fmt::arg("news", joined(tie.referenced, ", ",
                              [](const SourceColumn& column) {
                                return sql::as_exact_text("s." + quote_name(column.name), column);
                              })),
      fmt::arg("parent", parent), fmt::arg("child", tie.rows_of(tie.child)),
      fmt::arg("loser", key.text("l")), fmt::arg("refers", tie.joins("l", "c")),
      fmt::arg("survivor", key.text("s")), fmt::arg("outlives", outlives(duplicates, tie)));
  if (!tie.is_rule) return moves;
  return fmt::format(R"(SELECT relation, tid, min(news) news
                        FROM ({} AND NOT EXISTS (SELECT FROM {} o WHERE {} AND {})) m
                        GROUP BY 1, 2 HAVING min(news) = max(news))",
                     moves, parent, tie.joins("o", "c"), survives(duplicates, "o"));
}

// The child table as it would be after the moves.
std::string after_moves(const Duplicates& duplicates, const Tie& tie) {
  const std::vector<SourceColumn>& columns = tie.child.columns();
  const std::string cells = list_of(columns.size(), [&](size_t i) {
    const std::string name = quote_name(columns[i].name);
    for (size_t place = 0; place < tie.columns.size(); ++place) {
      if (tie.columns[place].number != columns[i].number) continue;
      return fmt::format("CASE WHEN m.tid IS NULL THEN c.{0} ELSE {1} END AS {0}", name,
                         sql::from_text(fmt::format("m.news[{}]", place + 1), columns[i]));
    }
    return "c." + name;
  });
  return fmt::format(
      R"(SELECT {} rinse_key, m.tid IS NOT NULL rinse_moved, {}
         FROM {} c LEFT JOIN ({}) m ON c.tableoid = m.relation AND c.ctid = m.tid WHERE {})",
      RowKey(tie.child).text("c"), cells, tie.rows_of(tie.child), moves_of(duplicates, tie),
      outlives(duplicates, tie));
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

class Purge {
 public:
  Purge(const store::Run& run, OnCollision on_collision) : log_(run), on_collision_(on_collision) {}

  uint64_t deleted() const { return deleted_; }
  uint64_t repointed() const { return repointed_; }

  void remove(const Duplicates& duplicates) {
    call([] { check_stack_depth(); });
    if (duplicates.count == 0) return;
    const std::vector<Tie> ties = ties_to(duplicates.table);
    lock_children(ties);
    // Only a table's owner may keep its log. The deletion fails if a child is left in another.
    for (const Tie& tie : ties) {
      if (tie.child.is_local() && sql::has_rights_of(tie.child.owner())) repoint(duplicates, tie);
    }
    log_.delete_rows(duplicates.table, losers_of(duplicates), {duplicates.losers},
                     duplicates.count);
    deleted_ += duplicates.count;
  }

 private:
  void repoint(const Duplicates& duplicates, const Tie& tie) {
    const ScratchContext scratch;
    const sql::Parameters pairs = {duplicates.losers, duplicates.survivors};
    const std::string moves = moves_of(duplicates, tie);
    const auto to_null = look<std::optional<bool>>(
        fmt::format("SELECT bool_or(array_position(news, NULL) IS NOT NULL) FROM ({}) m", moves),
        pairs);
    if (!to_null) return;
    if (*to_null) {
      throw Error(ERRCODE_FOREIGN_KEY_VIOLATION,
                  fmt::format("cannot repoint {}: a surviving row of {} has NULL in ({})",
                              in_quotes(tie.child.name()), in_quotes(duplicates.table.name()),
                              column_list(tie.referenced)),
                  "Give it a value there, or keep another row.");
    }
    for (const UniqueIndex& index : unique_indexes_on(tie.child, tie.columns)) {
      remove_collisions(duplicates, tie, index);
    }
    repointed_ += log_.change_rows(tie.child, tie.columns, moves, pairs);
  }

  // Children that the moves would make equal in a unique key are duplicates in their turn. The one
  // that need not move survives.
  void remove_collisions(const Duplicates& duplicates, const Tie& tie, const UniqueIndex& index) {
    const auto [count, losers, survivors, differing] =
        look<uint64_t, Value, Value, std::optional<std::string>>(
            fmt::format(
                R"(SELECT count(*), array_agg(loser), array_agg(survivor),
                      min(loser || ' and ' || survivor) FILTER (WHERE differs)
               FROM (SELECT rinse_key loser, first_value(rinse_key) OVER w survivor,
                            {0} <> first_value({0}) OVER w differs
                     FROM ({1}) a WHERE {2}
                     WINDOW w AS (PARTITION BY {3}
                                  ORDER BY rinse_moved, length(rinse_key), rinse_key)) r
               WHERE loser <> survivor)",
                fmt::format("rinse.stable_text(ROW({}))", column_list(content_of(tie.child))),
                after_moves(duplicates, tie), index.condition, index.parts),
            {duplicates.losers, duplicates.survivors});
    if (count == 0) return;
    if (differing && on_collision_ == OnCollision::error) {
      throw Error(
          ERRCODE_UNIQUE_VIOLATION,
          fmt::format("repointing {} would break its unique key {}", in_quotes(tie.child.name()),
                      in_quotes(index.name)),
          "Reconcile them, or keep the survivor's row with on_collision => 'delete'.",
          fmt::format("The rows {} would collide, and they differ in other columns.", *differing));
    }
    remove({tie.child, RowKey(tie.child).columns, count, losers, survivors});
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
  return sql::query_one<std::string>("SELECT ROW($1, $2, $3, $4)", values);
}

// The key of each row that is to go, with that of its survivor as the payload.
using Losers = Spool<spill::Entry>;

// Notes the rows that stay.
void choose_losers(const merge::ClusterBatch& batch, const Removal& removal, merge::Merger& merger,
                   KeptRow kept, merge::KeptApart& apart, Losers& losers) {
  const Column& keys = batch.table.keys;
  for (size_t cluster = 0; cluster < batch.members.clusters(); ++cluster) {
    const std::span<const match::Row> members = batch.members.of(cluster);
    if (members.size() == 1 || !removal.is_allowed(cluster)) {
      for (const match::Row row : members) apart.note(batch.table, row);
      continue;
    }
    const match::Row survivor = kept == KeptRow::best    ? merger.best_row(members)
                                : kept == KeptRow::first ? members.front()
                                                         : members.back();
    apart.note(batch.table, survivor);
    for (const match::Row row : members) {
      if (row != survivor) losers.add({0, keys.cell(row), keys.cell(survivor)});
    }
  }
}

void find_losers(const Source& table, const Matching& matching, KeptModel& kept_model, KeptRow kept,
                 LastPurge& last, int64_t run_id, Losers& losers) {
  const RowKey key(table, matching.key);
  merge::ClusteredRows rows(names_of(table.columns()));
  // First, since its refusal names the memory for both steps.
  const LearnedHabits learned = learn_habits(table, key);
  match::Model model;
  {
    Matches matches(table, kept_model.request());
    kept_model.observe(matches);
    model = matches.model();
    matches.for_each_member(
        [&](const match::Member& row) { rows.add_cluster(row.key, row.cluster); });
  }
  merge::KeptApart apart(names_of(table.columns()), model, key.is_lasting());
  last.recall_notes(apart);
  read_rows(table, key, [&](Cell own, std::span<const Cell> cells) {
    rows.add_cells(own, cells);
    apart.see(own, cells);
    kept_model.see(merge::digest_of(cells), cells);
  });
  apart.mark(rows);
  join_rows(table, rows, [](uint32_t /*cluster*/, merge::EntityId /*former*/) {});

  const merge::KeyedVerdicts verdicts = verdicts_on(table, key);
  kept_model.check(rows.rows(), verdicts.size());
  const merge::Plan plan = plan_for(table, key, learned.habits.plan);
  Removal removal(table, matching, model, learned.info, rows.rows() - rows.clusters());
  rows.for_each_batch([&](const merge::ClusterBatch& found) {
    const merge::Members members =
        removal.judge({found.table, apart.split(found, verdicts), found.former}, verdicts);
    const merge::ClusterBatch batch{found.table, members, found.former};
    merge::Merger merger = merger_for(table, batch.table, plan, learned.habits);
    choose_losers(batch, removal, merger, kept, apart, losers);
  });
  removal.conclude(rows.rows(), rows.clusters() + apart.splits());
  removal.tell(kept_model.is_in_use());
  if (apart.splits() > 0) {
    notice(fmt::format("{} of the rows that match {}, since an earlier purge kept them apart",
                       apart.splits(), apart.splits() == 1 ? "stays" : "stay"),
           "rinse.decide settles a pair. With another threshold, all rows are judged anew.");
  }
  // Until rows have gone, the table still has all that tells its clusters apart.
  if (losers.size() > 0 || last.has_notes()) last.save_notes(apart, run_id);
}

// Each round reads the table and its children, and holds its keys in memory. Its size does not
// depend on the memory limit, since children can collide in another order in other rounds.
void remove_in_rounds(const Source& table, const RowKey& key, const Losers& losers, Purge& purge) {
  // A change moves a row, so rows that are known by their places must all go at once.
  const size_t most_rows = key.is_lasting() ? 200'000 : SIZE_MAX;
  const size_t most_bytes = key.is_lasting() ? 16 << 20 : SIZE_MAX;
  for (auto loser = losers.read(); loser;) {
    const ScratchContext scratch;
    Vector<Value> keys;
    Vector<Value> survivors;
    InterruptTicker ticker;
    for (size_t bytes = 0; loser && keys.size() < most_rows && bytes < most_bytes; ++loser) {
      ticker.tick();
      bytes += loser->key.size() + loser->payload.size();
      keys.emplace_back(loser->key);
      survivors.emplace_back(loser->payload);
    }
    purge.remove(
        {table, key.columns, keys.size(), array(keys, TEXTOID), array(survivors, TEXTOID)});
  }
}

}  // namespace

RINSE_FUNCTION(purge) {
  const Source table(args.oid(0));
  const auto kept = args.choice<KeptRow>(5);
  const auto on_collision = args.choice<OnCollision>(6);
  const Matching matching{.columns = args.optional_texts(1),
                          .key = std::optional<std::string>(args.optional_text(2)),
                          .threshold = threshold_argument(args, 3),
                          .model = model_argument(args, 4),
                          .sources = {},
                          .relearn = !args.is_null(7) && args.boolean(7)};
  lock_for_change(table);
  if (has_row_security(table.oid())) {
    throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
                fmt::format("row security may hide rows of {} from purge", in_quotes(table.name())),
                "Use a role with BYPASSRLS, or ALTER TABLE ... NO FORCE ROW LEVEL SECURITY.");
  }
  const store::Run run("purge", table);
  Purge purge(run, on_collision);
  uint64_t deleted = 0;
  LastPurge last(table, matching_arguments(args));
  if (!matching.relearn && last.still_holds()) {
    notice(fmt::format("{} is as the last purge with these arguments left it",
                       in_quotes(table.name())),
           "To search the remaining rows anyway, give another threshold or model.");
  } else {
    sql::with_fresh_snapshot([&] {
      // A model that comes with its weights does not replace the one that has been learned.
      const bool learns = !matching.model || !matching.model->has_weights();
      KeptModel model(table, learns ? "purge_model" : "", table, matching);
      Losers losers;
      find_losers(table, matching, model, kept, last, run.id(), losers);
      remove_in_rounds(table, RowKey(table, matching.key), losers, purge);
      deleted = losers.size();
      // One that has found no duplicates has learned nothing of them.
      if (deleted > 0 || matching.relearn) model.save();
    });
  }
  if (deleted > 0) last.record();
  const uint64_t collided = purge.deleted() - deleted;
  run.finish({{"deleted", deleted}, {"repointed", purge.repointed()}, {"collided", collided}});
  return row(args, {deleted, purge.repointed(), collided, run.id()});
}

}  // namespace rinse::pg
