#include "pg/merge/key_index.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/store/side_table.h"

extern "C" {
#include <utils/array.h>
}

namespace rinse::pg {
namespace {

// An array of more would hold much memory that is not counted.
constexpr size_t asked_at_once = 8192;

std::span<const int64_t> entries_in(const Value& entries) {
  ArrayType* array = entries.null || entries.type != INT8ARRAYOID
                         ? nullptr
                         : call([&] { return DatumGetArrayTypeP(entries.datum); });
  if (array == nullptr || ARR_HASNULL(array) || ARR_NDIM(array) != 1) return {};
  return {reinterpret_cast<const int64_t*>(ARR_DATA_PTR(array)),
          static_cast<size_t>(ARR_DIMS(array)[0])};
}

int64_t integer_in(const TupleTableSlot& row, int index) {
  int64_t number = 0;
  sql::read(field(row, index), number);
  return number;
}

}  // namespace

Value int8_array(std::span<const int64_t> numbers) {
  static_assert(sizeof(Datum) == sizeof(int64_t));
  auto* datums = reinterpret_cast<Datum*>(const_cast<int64_t*>(numbers.data()));
  return {PointerGetDatum(call([&] {
            return construct_array(datums, static_cast<int>(numbers.size()), INT8OID,
                                   sizeof(int64_t), true, 'd');
          })),
          INT8ARRAYOID};
}

Source keys_of(const Source& golden) {
  return store::side_table(
      golden, "keys",
      R"(bucket integer, piece bigint, has_crowd boolean NOT NULL, entries bigint[] NOT NULL,
         tally bigint NOT NULL DEFAULT 0, PRIMARY KEY (bucket, piece))",
      {});
}

bool is_whole(const Source& keys, merge::KeyLayout layout, uint64_t entries) {
  bool found = false;
  sql::as_role(keys.owner(), [&] {
    stream(fmt::format(R"(SELECT FROM {0} HAVING count(*) FILTER (WHERE piece = 0) = {1}
                            AND sum(tally) = {2} AND sum(cardinality(entries)) = {2})",
                       keys.sql_name(), uint64_t{1} << layout.bits, entries),
           [&](TupleTableSlot& /*row*/) { found = true; });
  });
  return found;
}

void write_entries(const Source& keys, merge::KeyLayout layout, uint64_t held,
                   const match::Model& model, merge::NewEntries& entries,
                   std::span<const uint64_t> crowded) {
  RowBuffer rows(std::array<Oid, 4>{INT4OID, INT8OID, BOOLOID, INT8ARRAYOID});
  RowBuffer sizes(std::array<Oid, 2>{INT4OID, INT8OID}, RowBuffer::Storage::spills);
  const auto flush = [&] {
    if (rows.size() > 0)
      sql::execute(fmt::format("INSERT INTO {} TABLE rinse_batch", keys.sql_name()), {}, &rows);
    rows.clear();
  };
  ScratchContext scratch;
  // No earlier piece has a higher number than there are entries.
  uint64_t number = held;
  entries.for_each_piece(layout, model, crowded,
                         [&](int32_t bucket, std::span<const int64_t> piece, bool has_crowd) {
                           rows.add({{bucket, ++number, has_crowd, int8_array(piece)}});
                           sizes.add({{bucket, uint64_t{piece.size()}}});
                           if (rows.size() == 1024) flush();
                           scratch.reset();
                         });
  flush();
  const std::string_view added = "(SELECT c0 bucket, sum(c1) size FROM rinse_batch GROUP BY 1) a";
  sql::execute(
      held == 0 ? fmt::format(R"(INSERT INTO {} SELECT bucket, 0, false, '{{}}', coalesce(size, 0)
                                  FROM generate_series(0, {}) bucket LEFT JOIN {} USING (bucket)
                                  ORDER BY 1)",
                              keys.sql_name(), (1 << layout.bits) - 1, added)
                : fmt::format(R"(UPDATE {} k SET tally = tally + size FROM {}
                                  WHERE k.bucket = a.bucket AND piece = 0)",
                              keys.sql_name(), added),
      {}, &sizes);
  sizes.clear();
}

void for_each_in_crowds(const Source& keys, const match::Model& model,
                        std::span<const merge::EntityId> entities,
                        FunctionRef<void(merge::EntityId)> visit) {
  if (entities.empty()) return;
  Vector<int64_t> entries;
  int64_t bucket = -1;
  stream(fmt::format(R"(SELECT bucket, entries FROM {0}
                        WHERE bucket = ANY (ARRAY(SELECT bucket FROM {0} WHERE has_crowd)) ORDER BY 1)",
                     keys.sql_name()),
         [&](TupleTableSlot& row) {
           if (std::exchange(bucket, integer_in(row, 0)) != integer_in(row, 0)) {
             merge::for_each_in_crowd(model, entries, entities, visit);
             entries.clear();
           }
           const ScratchContext scratch;
           const std::span<const int64_t> piece = entries_in(field(row, 1));
           entries.insert(entries.end(), piece.begin(), piece.end());
         });
  merge::for_each_in_crowd(model, entries, entities, visit);
}

KeyIndex::KeyIndex(const Source& keys, merge::KeyLayout layout, const Source& members)
    : keys_name_(keys.name()),
      keys_owner_(keys.owner()),
      members_owner_(members.owner()),
      layout_(layout),
      buckets_(fmt::format(
          "SELECT bucket, entries, piece, tally FROM {} WHERE bucket = ANY ($1::int4[])",
          keys.sql_name())),
      members_(fmt::format("SELECT entity_id, key::text FROM {} WHERE entity_id = ANY ($1)",
                           members.sql_name())) {}

void KeyIndex::entities_in(std::span<const uint64_t> keys, merge::EntryVisitor visit) {
  ScratchContext scratch;
  for (size_t first = 0; first < keys.size(); first += asked_at_once, scratch.reset()) {
    const auto some = keys.subspan(first, std::min(asked_at_once, keys.size() - first));
    std::vector<int64_t> buckets;
    for (const uint64_t key : some) buckets.push_back(layout_.bucket_of(key));
    buckets.erase(std::unique(buckets.begin(), buckets.end()), buckets.end());
    size_t tallies = 0;
    uint64_t missing = 0;
    sql::as_role(keys_owner_, [&] {
      buckets_.read({int8_array(buckets)}, [&](TupleTableSlot& row) {
        const std::span<const int64_t> entries = entries_in(field(row, 1));
        layout_.find(static_cast<int32_t>(integer_in(row, 0)), entries, some, visit);
        tallies += integer_in(row, 2) == 0 ? 1 : 0;
        missing += static_cast<uint64_t>(integer_in(row, 3)) - entries.size();
      });
    });
    if (tallies != buckets.size() || missing != 0) {
      throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                  fmt::format("rows are missing from {}", in_quotes(keys_name_)),
                  "Merge once more, which builds it anew.");
    }
  }
}

void KeyIndex::members_of(std::span<const merge::EntityId> entities,
                          FunctionRef<void(merge::EntityId, Cell)> visit) {
  ScratchContext scratch;
  for (size_t first = 0; first < entities.size(); first += 4 * asked_at_once, scratch.reset()) {
    const auto some = entities.subspan(first, std::min(4 * asked_at_once, entities.size() - first));
    sql::as_role(members_owner_, [&] {
      members_.read({int8_array(some)}, [&](TupleTableSlot& row) {
        if (!row.tts_isnull[1]) visit(integer_in(row, 0), text_of(row.tts_values[1]));
      });
    });
  }
}

}  // namespace rinse::pg
