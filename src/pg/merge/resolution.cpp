#include "pg/merge/resolution.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/merge/neighbourhood.h"
#include "pg/merge/changed_rows.h"
#include "pg/merge/key_index.h"
#include "pg/merge/source_rows.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/as_text.h"

namespace rinse::pg {
namespace {

using merge::EntityId;

// So few rows are worth following in any table.
constexpr uint64_t few_rows = 5'000;

int64_t int8_or_zero(const TupleTableSlot& row, int index) {
  std::optional<int64_t> number;
  sql::read(field(row, index), number);
  return number.value_or(0);
}

// Takes the key, the entity and the digest of each member. One whose key is NULL has lost its row.
void add_former(const std::string& query, merge::ClusteredRows& rows) {
  stream(query, [&](TupleTableSlot& row) {
    const ScratchContext scratch;
    const merge::Membership former{int8_or_zero(row, 1), int8_or_zero(row, 2)};
    // No key holds a zero byte.
    const std::string lost = row.tts_isnull[0] ? '\0' + std::to_string(former.entity) : "";
    rows.add_former(row.tts_isnull[0] ? lost : text_of(row.tts_values[0]), former);
  });
}

class StoredSurroundings final : public merge::Surroundings {
 public:
  StoredSurroundings(const Source& source, const MergeTarget& target, const match::Model& model,
                     merge::KeyLayout layout, const Dictionary& lost)
      : rows(source, RowKey(target.key), source.columns(model.columns(0))),
        index_(target.keys, layout, target.members),
        entities_(fmt::format("SELECT entity_id FROM {} WHERE key OPERATOR(pg_catalog.=) ANY ($1)",
                              target.members.sql_name())),
        lost_(lost) {}

  void entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit) override {
    index_.entities_in(keys, visit);
  }

  void rows_of(std::span<const EntityId> entities, MemberVisitor visit) override {
    Arena texts;
    Vector<Cell> keys;
    Vector<EntityId> owners;
    index_.members_of(entities, [&](EntityId entity, Cell key) {
      if (lost_.size() > 0 && lost_.find(key)) return;
      keys.push_back(texts.copy(key));
      owners.push_back(entity);
    });
    rows.read(keys,
              [&](size_t i, std::span<const Cell> cells) { visit(owners[i], keys[i], cells); });
  }

  void entities_of(std::span<const Cell> keys, FunctionRef<void(EntityId)> visit) override {
    const ScratchContext scratch;
    entities_.read({sql::text_array(keys)},
                   [&](TupleTableSlot& row) { visit(int8_or_zero(row, 0)); });
  }

  RowsByKey rows;

 private:
  KeyIndex index_;
  PreparedStream entities_;
  const Dictionary& lost_;
};

Vector<Cell> cells_of(const Dictionary& values) {
  Vector<Cell> cells;
  for (Code code = 0; code < values.size(); ++code) cells.push_back(values.value(code));
  return cells;
}

// What a search has found. It holds no temporary file, so it may outlive a subtransaction.
struct Reach {
  Dictionary keys;
  Vector<uint32_t> clusters;
  Vector<EntityId> entities;
  uint64_t rows = 0;
  uint64_t records = 0;
  Vector<uint64_t> crowded_keys;
};

std::optional<Reach> search(const Source& source, const MergeTarget& target, const Footing& footing,
                            merge::DigestVisitor see) {
  const match::Model& model = footing.model;
  const std::optional<ChangedRows> changes =
      changed_rows(source, target, footing.verdicts, footing.members, see);
  if (!changes || changes->rows > footing.most_rows) return std::nullopt;
  StoredSurroundings surroundings(source, target, model, footing.layout, changes->lost);
  merge::Neighbourhood neighbourhood(model.columns(0), model, footing.verdicts, surroundings);
  const auto add = [&](EntityId entity) { neighbourhood.add(entity); };
  std::ranges::for_each(changes->edited, add);
  std::ranges::for_each(changes->shrunk, add);
  for_each_in_crowds(target.keys, model, changes->shrunk, add);
  const Vector<Cell> changed = cells_of(changes->changed);
  size_t found = 0;
  // A full run reports a key that is repeated.
  bool is_repeated = false;
  surroundings.rows.read(changed, [&](size_t i, std::span<const Cell> cells) {
    is_repeated = !neighbourhood.add_changed(changed[i], cells) || is_repeated;
    ++found;
  });
  if (is_repeated || found != changed.size() || !neighbourhood.search(few_rows + 2 * changes->rows))
    return std::nullopt;

  Reach reach;
  neighbourhood.for_each_member([&](Cell key, uint32_t cluster) {
    reach.keys.add(key);
    reach.clusters.push_back(cluster);
  });
  reach.rows = changes->rows;
  reach.records = changes->records;
  reach.entities = neighbourhood.entities();
  reach.crowded_keys.assign(neighbourhood.crowded_keys().begin(),
                            neighbourhood.crowded_keys().end());
  return reach;
}

}  // namespace

void read_all(const Source& source, const MergeTarget& target, Resolution& resolution) {
  merge::ClusteredRows& rows = resolution.rows;
  read_rows(source, RowKey(target.key),
            [&](Cell key, std::span<const Cell> cells) { rows.add_cells(key, cells); });
  const std::string members = target.members.sql_name();
  const sql::BulkJoins planning;
  add_former(target.former_key.empty()
                 ? "SELECT key::text, entity_id, row_digest FROM " + members
                 : fmt::format(R"(SELECT s.key, m.entity_id, m.row_digest FROM {} m LEFT JOIN
                                    (SELECT {} AS key, {} AS former FROM {} t) s ON s.former = m.key)",
                               members, RowKey(target.key).text("t"),
                               RowKey(target.former_key).text("t"), source.sql_name()),
             rows);
}

std::optional<uint64_t> resolve_changes(const Source& source, const MergeTarget& target,
                                        const Footing& footing, merge::DigestVisitor see,
                                        Resolution& resolution) {
  // The search holds its rows in memory. A full run needs less.
  std::optional<Reach> reach;
  try_in_subtransaction(
      [&] { reach = search(source, target, footing, see); },
      [](const ErrorData& error) { return error.sqlerrcode == ERRCODE_OUT_OF_MEMORY; });
  if (!reach) return std::nullopt;

  merge::ClusteredRows& rows = resolution.rows;
  const Vector<Cell> keys = cells_of(reach->keys);
  for (size_t i = 0; i < keys.size(); ++i) rows.add_cluster(keys[i], reach->clusters[i]);
  RowsByKey(source, RowKey(target.key), source.columns())
      .read(keys, [&](size_t i, std::span<const Cell> cells) { rows.add_cells(keys[i], cells); });
  const Override<bool> by_index(enable_seqscan, false);
  add_former(
      fmt::format("SELECT key::text, entity_id, row_digest FROM {} WHERE entity_id = ANY ({})",
                  target.members.sql_name(), array_literal(reach->entities)),
      rows);
  resolution.scope = std::move(reach->entities);
  resolution.records = reach->records;
  resolution.crowded_keys = std::move(reach->crowded_keys);
  return reach->rows;
}

}  // namespace rinse::pg
