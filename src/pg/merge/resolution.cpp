#include "pg/merge/resolution.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/sort.h"
#include "core/merge/neighbourhood.h"
#include "pg/merge/key_index.h"
#include "pg/merge/source_rows.h"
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

struct Changes {
  // Rows that are new, or whose values or verdicts differ.
  Dictionary changed;
  Dictionary lost;
  // The entities of both, sorted.
  Vector<EntityId> shrunk;
  uint64_t added = 0;
  // Past these, a full run is quicker.
  bool are_many = false;
};

Changes changed_rows(const Source& source, const MergeTarget& target,
                     const merge::KeyedVerdicts& verdicts, uint64_t most) {
  RowBuffer digests(std::array<Oid, 2>{TEXTOID, INT8OID});
  ScratchContext scratch;
  verdicts.for_each_digest([&](Cell key, uint64_t digest) { digests.add({{key, digest}}); });
  const bool with_verdicts = digests.size() > 0;
  Changes changes;
  const sql::BulkJoins planning;
  stream(
      fmt::format(R"(SELECT s.key, m.key::text, m.entity_id
                     FROM (SELECT {} AS key, {} AS digest FROM {} t OFFSET 0) s {}
                       FULL JOIN {} m ON m.key = s.key
                     WHERE (s.digest # {} m.entity_id = m.row_digest) IS NOT TRUE LIMIT {})",
                  RowKey(target.key).text("t"), digest_sql(source.columns()), source.sql_name(),
                  with_verdicts ? "LEFT JOIN rinse_batch v ON v.c0 = s.key" : "",
                  target.members.sql_name(), with_verdicts ? "coalesce(v.c1, 0) #" : "", most),
      [&](TupleTableSlot& row) {
        const ScratchContext own;
        const bool is_present = !row.tts_isnull[0];
        const bool is_member = !row.tts_isnull[1];
        if (is_member) changes.shrunk.push_back(int8_or_zero(row, 2));
        if (is_member && !is_present) changes.lost.add(text_of(row.tts_values[1]));
        if (!is_present) return;
        const Code code = changes.changed.add(text_of(row.tts_values[0]));
        changes.added += !is_member && changes.changed.count(code) == 1 ? 1 : 0;
      },
      &digests);
  changes.are_many = changes.changed.size() + changes.lost.size() >= most;
  interruptible_sort(changes.shrunk);
  return changes;
}

struct Sizes {
  uint64_t members = 0;
  uint64_t records = 0;
};

// Shows the entities whose golden record is not as the last merge wrote it.
Sizes find_edited(const Source& source, const MergeTarget& target,
                  FunctionRef<void(EntityId)> visit) {
  const std::string records = fmt::format("SELECT entity_id, {} AS digest FROM {} t",
                                          digest_sql(target.golden.columns(golden_columns(source))),
                                          target.golden.sql_name());
  const std::string members = target.members.sql_name();
  Sizes sizes;
  bool are_intact = false;
  // A sum tells whether the join is needed.
  stream(fmt::format(R"(SELECT m.rows, g.rows, (m.records = g.rows AND m.sum = g.sum) IS TRUE
                        FROM (SELECT count(*), bit_xor(digest) FROM ({}) r) g (rows, sum),
                             (SELECT count(*), count(record_digest), bit_xor(record_digest) FROM {})
                               m (rows, records, sum))",
                     records, members),
         [&](TupleTableSlot& row) {
           sql::read(field(row, 0), sizes.members);
           sql::read(field(row, 1), sizes.records);
           sql::read(field(row, 2), are_intact);
         });
  if (are_intact) return sizes;
  const sql::BulkJoins planning;
  stream(fmt::format(R"(SELECT entity_id FROM ({} OFFSET 0) g
                          FULL JOIN (SELECT entity_id, record_digest FROM {}
                                     WHERE record_digest IS NOT NULL) m USING (entity_id)
                        WHERE digest IS DISTINCT FROM record_digest)",
                     records, members),
         [&](TupleTableSlot& row) { visit(int8_or_zero(row, 0)); });
  return sizes;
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
  uint64_t records = 0;
  Vector<uint64_t> crowded_keys;
};

std::optional<Reach> search(const Source& source, uint64_t source_rows, const MergeTarget& target,
                            const match::Model& model, const merge::KeyedVerdicts& verdicts,
                            merge::KeyLayout layout) {
  const Changes changes = changed_rows(source, target, verdicts, few_rows + source_rows / 8);
  if (changes.are_many) return std::nullopt;
  StoredSurroundings surroundings(source, target, model, layout, changes.lost);
  merge::Neighbourhood neighbourhood(model, verdicts, surroundings);
  const auto add = [&](EntityId entity) { neighbourhood.add(entity); };
  const Sizes sizes = find_edited(source, target, add);
  // Otherwise a key is NULL or repeated, which a full run reports.
  if (sizes.members - changes.lost.size() + changes.added != source_rows) return std::nullopt;

  std::ranges::for_each(changes.shrunk, add);
  for_each_in_crowds(target.keys, model, changes.shrunk, add);
  const Vector<Cell> changed = cells_of(changes.changed);
  size_t found = 0;
  surroundings.rows.read(changed, [&](size_t i, std::span<const Cell> cells) {
    neighbourhood.add_changed(changed[i], cells);
    ++found;
  });
  if (found != changed.size() || !neighbourhood.search(few_rows + 2 * source_rows))
    return std::nullopt;

  Reach reach;
  neighbourhood.for_each_member([&](Cell key, uint32_t cluster) {
    reach.keys.add(key);
    reach.clusters.push_back(cluster);
  });
  reach.records = sizes.records;
  reach.entities = neighbourhood.entities();
  reach.crowded_keys.assign(neighbourhood.crowded_keys().begin(),
                            neighbourhood.crowded_keys().end());
  return reach;
}

}  // namespace

std::vector<std::string> golden_columns(const Source& source) {
  std::vector<std::string> names = names_of(source.columns());
  names.insert(names.begin(), "entity_id");
  return names;
}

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

bool resolve_changes(const Source& source, uint64_t source_rows, const MergeTarget& target,
                     const match::Model& model, const merge::KeyedVerdicts& verdicts,
                     merge::KeyLayout layout, Resolution& resolution) {
  // The search holds its rows in memory. A full run needs less.
  std::optional<Reach> reach;
  try_in_subtransaction(
      [&] { reach = search(source, source_rows, target, model, verdicts, layout); },
      [](const ErrorData& error) { return error.sqlerrcode == ERRCODE_OUT_OF_MEMORY; });
  if (!reach) return false;

  merge::ClusteredRows& rows = resolution.rows;
  const Vector<Cell> keys = cells_of(reach->keys);
  for (size_t i = 0; i < keys.size(); ++i) rows.add_cluster(keys[i], reach->clusters[i]);
  RowsByKey(source, RowKey(target.key), source.columns())
      .read(keys, [&](size_t i, std::span<const Cell> cells) { rows.add_cells(keys[i], cells); });
  add_former(
      fmt::format("SELECT key::text, entity_id, row_digest FROM {} WHERE entity_id = ANY ({})",
                  target.members.sql_name(), array_literal(reach->entities)),
      rows);
  resolution.scope = std::move(reach->entities);
  resolution.records = reach->records;
  resolution.crowded_keys = std::move(reach->crowded_keys);
  return true;
}

}  // namespace rinse::pg
