// Golden records. Each run stages all of them, and their members, and writes the rows that differ.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/match/arguments.h"
#include "pg/merge/clustering.h"
#include "pg/merge/pins.h"
#include "pg/merge/target.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/json.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/store/run.h"
#include "pg/write/differences.h"

extern "C" {
#include <utils/array.h>
}

namespace rinse::pg {
namespace {

using merge::EntityId;

// Rows on their way to some columns of a table. Each is given in its own type, or as text.
class Stage {
 public:
  Stage(const Source& table, const std::vector<std::string>& names, std::span<const Oid> types)
      : table_(table), columns_(table.columns(names)), rows_(types, RowBuffer::Storage::spills) {}

  RowBuffer& rows() { return rows_; }

  StagedRows staged(std::string successors = {}) const {
    const std::string values = list_of(columns_.size(), [&](size_t i) {
      return fmt::format("c{}::{} AS {}", i, sql::base_type(columns_[i]),
                         quote_name(columns_[i].name));
    });
    return {table_, columns_, fmt::format("(SELECT {} FROM rinse_batch OFFSET 0)", values),
            std::move(successors), &rows_};
  }

 private:
  const Source& table_;
  std::vector<SourceColumn> columns_;
  RowBuffer rows_;
};

// Gives each cluster the entity that most of its rows were members of, and that entity's pins.
merge::Identities identify(const Clustering& clustering, const MergeTarget& target,
                           const Source& source, Pins& pins) {
  const Column& keys = clustering.table().keys;
  Vector<EntityId> former(keys.rows(), merge::no_entity);
  Vector<EntityId> of_lost_rows;
  const std::string members =
      target.former_key.empty()
          ? "SELECT key, entity_id FROM " + target.members.sql_name()
          : fmt::format(R"(SELECT s.key, m.entity_id FROM {} m
                           LEFT JOIN (SELECT {} AS key, {} AS former FROM {} t) s ON s.former = m.key)",
                        target.members.sql_name(), RowKey(target.key).text("t"),
                        RowKey(target.former_key).text("t"), source.sql_name());
  scan(members, [&](const Batch& batch) {
    for (size_t i = 0; i < batch.rows(); ++i) {
      const Cell key = batch.column(0)[i];
      const std::optional<Code> row = is_null(key) ? std::nullopt : keys.dictionary.find(key);
      (row ? former[*row] : of_lost_rows.emplace_back()) =
          std::stoll(std::string(batch.column(1)[i]));
    }
  });
  merge::Identities identities =
      merge::identify(clustering.members(), former, of_lost_rows, target.next_id);
  pins.follow(clustering.table(), clustering.members(), former, identities);
  return identities;
}

// An object with a member for each column that `text_for` gives a text. NULL if there is none.
Value by_column(const match::Table& table, FunctionRef<Cell(size_t)> text_for) {
  size_t first = 0;
  while (first < table.columns.size() && is_null(text_for(first))) ++first;
  if (first == table.columns.size()) return {};
  JsonWriter json;
  json.object([&] {
    for (size_t i = first; i < table.columns.size(); ++i) {
      if (const Cell text = text_for(i); !is_null(text)) json.member(table.columns[i].name, text);
    }
  });
  return json.value();
}

void stage(const Clustering& clustering, const merge::Plan& plan, std::span<const EntityId> ids,
           Pins& pins, RowBuffer& records, RowBuffer& members) {
  merge::Merger merger = clustering.merger(plan);
  const match::Table table = clustering.table();
  std::vector<Value> record(table.columns.size() + 1);
  ScratchContext scratch;
  for (size_t cluster = 0; cluster < ids.size(); ++cluster) {
    if (cluster % 1024 == 0) report_progress("writing golden records", cluster, ids.size());
    const std::span<const match::Row> rows = clustering.members().of(cluster);
    const std::span<const merge::Survivor> survivors = merger.merge(rows);
    const std::span<const merge::Dissent> dissents = merger.dissents();
    record[0] = ids[cluster];
    const auto merged = [&](size_t i) { return table.columns[i].cell(survivors[i].row); };
    for (size_t i = 0; i < survivors.size(); ++i) record[i + 1] = merged(i);
    pins.cover(ids[cluster], merged, std::span(record).subspan(1));
    records.add(record);
    for (const match::Row row : rows) {
      // A row that is alone has no reasons.
      const auto won = [&](size_t i) {
        return rows.size() > 1 && survivors[i].row == row ? Cell(survivors[i].why) : Cell();
      };
      const auto lost = [&](size_t i) {
        const bool dissented =
            rows.size() > 1 &&
            std::binary_search(dissents.begin(), dissents.end(), merge::Dissent{row, i});
        return dissented ? table.columns[i].cell(row) : Cell();
      };
      members.add(
          {{table.keys.cell(row), ids[cluster], by_column(table, won), by_column(table, lost)}});
      scratch.reset();
    }
  }
}

// A query for each entity that has been fused, and the one that it has joined.
std::string fusions_among(std::span<const merge::Event> events) {
  std::string ended;
  std::string joined;
  for (const merge::Event& event : events) {
    if (event.kind != merge::Event::Kind::fused) continue;
    ended += fmt::format("{}{}", ended.empty() ? "" : ",", event.entity);
    joined += fmt::format("{}{}", joined.empty() ? "" : ",", event.other);
  }
  if (ended.empty()) return {};
  return fmt::format("SELECT unnest('{{{}}}'::int8[]), unnest('{{{}}}'::int8[])", ended, joined);
}

std::vector<merge::Wish> wishes_argument(Args args, int index) {
  if (args.is_null(index)) return {};
  const Value json(args.datum(index), JSONBOID);
  if (sql::query_one<std::string>("SELECT jsonb_typeof($1)", {json}) != "object") {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE, "keep must be an object of columns and survivors",
        R"json(Write it as {"name": "longest", "street, city": "latest(updated_at)"}.)json");
  }
  std::vector<merge::Wish> wishes;
  for (const auto& [columns, rule] : sql::query<std::string, std::string>(
           "SELECT key, coalesce(value, 'null') FROM jsonb_each_text($1)", {json})) {
    wishes.push_back({columns, rule});
  }
  return wishes;
}

// So that a slip in `keep` is found before the matching, not after it.
void check(std::span<const merge::Wish> wishes, const Source& source) {
  std::vector<Column> names;
  for (const SourceColumn& column : source.columns()) names.emplace_back().name = column.name;
  merge::Plan plan;
  merge::impose(wishes, names, plan);
}

void record(const Source& golden, int64_t run_id, std::span<const merge::Event> events) {
  if (events.empty()) return;
  const std::string table = events_of(golden).sql_name();
  RowBuffer rows(std::array<Oid, 3>{INT8OID, TEXTOID, INT8OID});
  for (const merge::Event& event : events) {
    rows.add({{event.entity, name_of(event.kind),
               event.other == merge::no_entity ? Value() : event.other}});
  }
  sql::execute(fmt::format(R"(INSERT INTO {} (run_id, entity_id, event, other_entity_id)
                              SELECT $1, * FROM rinse_batch)",
                           table),
               {run_id}, &rows);
}

struct Outcome {
  merge::Identities identities;
  uint64_t unchanged = 0;

  uint64_t count(merge::Event::Kind kind) const {
    return std::count_if(identities.events.begin(), identities.events.end(),
                         [&](const merge::Event& event) { return event.kind == kind; });
  }
};

Outcome write(const Source& source, const Clustering& clustering, const merge::Plan& plan,
              const MergeTarget& target) {
  require_known_members(target, source);
  const Override<bool> null_elements(Array_nulls, true);
  Pins pins(target.golden, source);
  Outcome outcome{identify(clustering, target, source, pins)};
  std::vector<std::string> names = names_of(source.columns());
  names.insert(names.begin(), "entity_id");
  std::vector<Oid> types(names.size(), TEXTOID);
  types[0] = INT8OID;
  Stage records(target.golden, names, types);
  Stage members(target.members, {"key", "entity_id", "won", "lost"},
                std::array<Oid, 4>{TEXTOID, INT8OID, JSONBOID, JSONBOID});
  stage(clustering, plan, outcome.identities.ids, pins, records.rows(), members.rows());

  save_own_values(target, source, outcome.identities.events);
  Differences differences;
  const Differences::Counts written =
      differences.add(records.staged(fusions_among(outcome.identities.events)));
  differences.add(members.staged());
  differences.write();
  records.rows().clear();
  members.rows().clear();
  pins.save();
  outcome.unchanged = outcome.identities.ids.size() - written.updated - written.inserted;
  return outcome;
}

}  // namespace

RINSE_FUNCTION(merge) {
  const Source source(args.oid(0));
  const std::vector<SourceColumn> key = RowKey::lasting(source, args.optional_text(4)).columns;
  const std::vector<merge::Wish> wishes = wishes_argument(args, 2);
  check(wishes, source);
  const Matching matching{.columns = args.optional_texts(3),
                          .key = std::optional<std::string>(args.optional_text(4)),
                          .threshold = threshold_argument(args, 5),
                          .model = model_argument(args, 6),
                          .sources = sources_argument(args, 7, source),
                          .relearn = !args.is_null(9) && args.boolean(9)};
  const MergeTarget target = open_target(source, key, args.text(1));
  const store::Run run("merge", target.golden);

  Outcome outcome;
  sql::with_fresh_snapshot([&] {
    KeptModel model(target.golden, "model", source, matching);
    const Clustering clustering(source, matching, model);
    merge::Plan plan = clustering.plan();
    merge::impose(wishes, clustering.table().columns, plan);
    outcome = write(source, clustering, plan, target);
    model.save();
  });
  record(target.golden, run.id(), outcome.identities.events);
  finish_target(target, source, outcome.identities.next_id);

  const uint64_t created = outcome.identities.created;
  const uint64_t fused = outcome.count(merge::Event::Kind::fused);
  const uint64_t split = outcome.count(merge::Event::Kind::split);
  const uint64_t removed = outcome.count(merge::Event::Kind::removed);
  const uint64_t changed = outcome.identities.ids.size() - created - split - outcome.unchanged;
  run.finish({{"created", created},
              {"changed", changed},
              {"fused", fused},
              {"split", split},
              {"unchanged", outcome.unchanged},
              {"removed", removed}});
  return row(args, {created, changed, fused, split, outcome.unchanged, removed, run.id()});
}

}  // namespace rinse::pg
