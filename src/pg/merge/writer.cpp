#include "pg/merge/writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/changed_rows.h"
#include "pg/merge/pins.h"
#include "pg/merge/place_index.h"
#include "pg/merge/source_rows.h"
#include "pg/merge/survivors.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/json.h"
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

  StagedRows staged(std::string scope, std::string successors = {}) const {
    const std::string values = list_of(columns_.size(), [&](size_t i) {
      return fmt::format("c{}::{} AS {}", i, sql::base_type(columns_[i]),
                         quote_name(columns_[i].name));
    });
    return {table_,
            columns_,
            fmt::format("(SELECT {} FROM rinse_batch OFFSET 0)", values),
            std::move(successors),
            &rows_,
            std::move(scope)};
  }

 private:
  const Source& table_;
  std::vector<SourceColumn> columns_;
  RowBuffer rows_;
};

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

// The lost columns come last, and are NULL in each record.
Stage stage_for_records(const Source& source, const MergeTarget& target) {
  std::vector<std::string> names = golden_columns(source);
  names.insert(names.end(), target.lost_columns.begin(), target.lost_columns.end());
  std::vector<Oid> types(names.size(), TEXTOID);
  types[0] = INT8OID;
  return {target.golden, names, types};
}

// Makes the golden records and the members of one batch after another.
class Stager {
 public:
  Stager(const Source& source, const MergeTarget& target, const MergeTerms& terms, Pins& pins,
         merge::DigestVisitor see)
      : records(stage_for_records(source, target)),
        members(target.members, {"key", "entity_id", "won", "lost", "row_digest", "record_digest"},
                std::array<Oid, 6>{TEXTOID, INT8OID, JSONBOID, JSONBOID, INT8OID, INT8OID}),
        source_(source),
        terms_(terms),
        pins_(pins),
        see_(see),
        cells_(source.columns().size() + 1),
        values_(cells_.size() + target.lost_columns.size()) {}

  // Returns the digest of each row.
  Vector<int64_t> add(const merge::ClusterBatch& batch, std::span<const EntityId> ids) {
    const match::Table& table = batch.table;
    merge::Merger merger = merger_for(source_, table, terms_.plan, terms_.habits);
    Vector<int64_t> digests(table.rows());
    ScratchContext scratch;
    for (size_t cluster = 0; cluster < ids.size(); ++cluster) {
      const std::span<const match::Row> rows = batch.members.of(cluster);
      const std::span<const merge::Survivor> survivors = merger.merge(rows);
      const int64_t of_record = add_record(table, ids[cluster], survivors);
      for (const match::Row row : rows) {
        check_interrupts();
        const auto won = [&](size_t i) {
          return survivors[i].row == row ? survivors[i].why : Cell();
        };
        const auto lost = [&](size_t i) {
          return std::ranges::binary_search(merger.dissents(), merge::Dissent{row, i})
                     ? table.columns[i].cell(row)
                     : Cell();
        };
        digests[row] = digest_of_row(table, row, ids[cluster]);
        // A row that is alone has no reasons.
        const bool is_alone = rows.size() == 1;
        members.rows().add(
            {{table.keys.cell(row), ids[cluster], is_alone ? Value() : by_column(table, won),
              is_alone ? Value() : by_column(table, lost), digests[row],
              row == rows[0] ? Value(of_record) : Value()}});
        scratch.reset();
      }
    }
    return digests;
  }

  Stage records;
  Stage members;

 private:
  // Returns its digest.
  int64_t add_record(const match::Table& table, EntityId id,
                     std::span<const merge::Survivor> survivors) {
    const std::string number = std::to_string(id);
    cells_[0] = number;
    for (size_t i = 0; i < survivors.size(); ++i)
      cells_[i + 1] = table.columns[i].cell(survivors[i].row);
    const uint64_t of_pins = pins_.cover(id, std::span(cells_).subspan(1));
    values_[0] = id;
    std::copy(cells_.begin() + 1, cells_.end(), values_.begin() + 1);
    records.rows().add(values_);
    return record_digest(merge::digest_of(cells_), id, of_pins);
  }

  int64_t digest_of_row(const match::Table& table, match::Row row, EntityId id) {
    for (size_t i = 0; i < table.columns.size(); ++i) cells_[i + 1] = table.columns[i].cell(row);
    const std::span<const Cell> cells = std::span(cells_).subspan(1);
    const int64_t of_cells = merge::digest_of(cells);
    see_(of_cells, cells);
    return row_digest(of_cells, table.keys.cell(row), terms_.verdicts, id);
  }

  const Source& source_;
  const MergeTerms& terms_;
  Pins& pins_;
  merge::DigestVisitor see_;
  std::vector<Cell> cells_;
  std::vector<Value> values_;
};

// Shows each batch with the ids of its clusters.
void for_each_batch(
    merge::ClusteredRows& rows, const merge::Succession& succession,
    FunctionRef<void(const merge::ClusterBatch&, std::span<const EntityId>)> visit) {
  auto id = succession.ids().read();
  Vector<EntityId> ids;
  rows.for_each_batch([&](const merge::ClusterBatch& batch) {
    for (ids.clear(); ids.size() < batch.members.clusters(); ++id) ids.push_back(*id);
    visit(batch, ids);
  });
}

// A query for each entity that has been fused, and the one that it has joined.
std::string fusions_among(std::span<const merge::Event> events) {
  Vector<EntityId> ended;
  Vector<EntityId> joined;
  for (const merge::Event& event : events) {
    if (event.kind != merge::Event::Kind::fused) continue;
    ended.push_back(event.entity);
    joined.push_back(event.other);
  }
  if (ended.empty()) return {};
  return fmt::format("SELECT unnest({}), unnest({})", array_literal(ended), array_literal(joined));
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

}  // namespace

MergeCounts write_records(const Source& source, const MergeTarget& target, const MergeTerms& terms,
                          Resolution& resolution, int64_t run_id, merge::NewEntries& entries,
                          merge::DigestVisitor see) {
  const Override<bool> null_elements(Array_nulls, true);
  merge::ClusteredRows& rows = resolution.rows;
  merge::Succession succession(target.next_id);
  join_rows(source, rows,
            [&](uint32_t cluster, EntityId former) { succession.add(cluster, former); });
  succession.settle(rows.clusters());
  const std::span<const merge::Event> events = succession.events();

  Pins pins(target.golden, source, events);
  if (pins.may_follow_splits())
    for_each_batch(rows, succession, [&](const auto&... batch) { pins.observe(batch...); });
  pins.follow();
  NewPlaces places;
  Stager stager(source, target, terms, pins, see);
  for_each_batch(rows, succession, [&](const merge::ClusterBatch& batch, auto ids) {
    const Vector<int64_t> digests = stager.add(batch, ids);
    if (terms.model == nullptr) return;
    Vector<EntityId> unindexed(digests.size(), merge::no_entity);
    for (size_t cluster = 0; cluster < ids.size(); ++cluster) {
      for (const match::Row row : batch.members.of(cluster)) {
        if (!resolution.scope || digests[row] != batch.former[row].digest)
          unindexed[row] = ids[cluster];
      }
    }
    entries.add(batch.table, *terms.model, unindexed);
    places.add(batch.table, *terms.model, unindexed);
  });
  if (!resolution.scope) places.write(target.golden, terms.model);

  const std::string scope =
      !resolution.scope
          ? ""
          : fmt::format("entity_id = ANY ({}) OR entity_id BETWEEN {} AND {}",
                        array_literal(*resolution.scope), target.next_id, succession.next_id() - 1);
  save_own_values(target, source, events);
  Differences differences;
  Differences::Counts written{};
  {
    // The tables may not have been analyzed yet, and a scope is a small part of them.
    const Override<bool> whole_scans(enable_seqscan, enable_seqscan && !resolution.scope);
    written = differences.add(stager.records.staged(scope, fusions_among(events)));
    differences.add(stager.members.staged(scope));
  }
  differences.write();
  stager.records.rows().clear();
  stager.members.rows().clear();
  pins.save(resolution.scope);
  record(target.golden, run_id, events);

  const auto count = [&](merge::Event::Kind kind) -> uint64_t {
    return std::ranges::count(events, kind, &merge::Event::kind);
  };
  const uint64_t split = count(merge::Event::Kind::split);
  return {.created = succession.created(),
          .changed = written.updated + written.inserted - succession.created() - split,
          .fused = count(merge::Event::Kind::fused),
          .split = split,
          .unchanged = resolution.scope ? resolution.records - written.deleted - written.updated
                                        : rows.clusters() - written.updated - written.inserted,
          .removed = count(merge::Event::Kind::removed),
          .resolved = rows.rows(),
          .next_id = succession.next_id()};
}

}  // namespace rinse::pg
