#include "pg/merge/changed_rows.h"

#include <fmt/core.h>

#include <charconv>

#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/merge/recorded_rows.h"
#include "pg/merge/pins.h"
#include "pg/merge/source_rows.h"
#include "pg/runtime/context.h"

extern "C" {
#include <utils/memutils.h>
}

namespace rinse::pg {
namespace {

using merge::EntityId;
using merge::RecordedRows;

// So few changes are worth following in any table.
constexpr uint64_t few_changes = 5'000;

// What `consume` allocates lasts for one row.
void read_each(std::string_view query, RowConsumer consume) {
  MemoryContext scratch = new_context();
  stream(query, [&](TupleTableSlot& row) {
    MemoryContextReset(scratch);
    const InContext own(scratch);
    consume(row);
  });
  MemoryContextDelete(scratch);
}

// As the table of members has it, with the digests of the values alone.
struct RecordedMember {
  Cell key;
  EntityId entity;
  int64_t of_row;
  std::optional<int64_t> of_record;
};

void read_members(const MergeTarget& target, const merge::KeyedVerdicts& verdicts,
                  FunctionRef<void(const RecordedMember&)> visit) {
  const std::string query =
      "SELECT key::text, entity_id::int8, row_digest::int8, record_digest::int8 FROM " +
      target.members.sql_name();
  const PinnedCells pins(target.golden);
  read_each(query, [&](TupleTableSlot& row) {
    const auto number = [&](int i) {
      return row.tts_isnull[i] ? 0 : DatumGetInt64(row.tts_values[i]);
    };
    const Cell key = row.tts_isnull[0] ? Cell("") : text_of(row.tts_values[0]);
    RecordedMember member{key, number(1), row_digest(number(2), key, verdicts, number(1)), {}};
    if (!row.tts_isnull[3])
      member.of_record = record_digest(number(3), member.entity, pins.digest(member.entity));
    visit(member);
  });
}

// Shows the key of each row that is unknown, and returns the number of all rows. `key` is SQL.
uint64_t sift(const Source& table, std::span<const SourceColumn> columns, std::string_view key,
              FunctionRef<bool(int64_t digest, std::span<const Cell>)> is_unknown,
              FunctionRef<void(Cell key)> visit) {
  MemoryContext lasting = CurrentMemoryContext;
  std::vector<TextOutput> outputs;
  std::vector<Cell> cells(columns.size());
  uint64_t rows = 0;
  read_each(fmt::format("SELECT {}, {} FROM {} t", exact_fields(columns), key, table.sql_name()),
            [&](TupleTableSlot& row) {
              while (outputs.size() <= cells.size())
                outputs.emplace_back(field(row, static_cast<int>(outputs.size())).type, lasting);
              const auto cell = [&](size_t i) {
                return row.tts_isnull[i] ? Cell() : outputs[i](row.tts_values[i]);
              };
              for (size_t i = 0; i < cells.size(); ++i) cells[i] = cell(i);
              if (is_unknown(merge::digest_of(cells), cells)) visit(cell(cells.size()));
              ++rows;
            });
  return rows;
}

// `sum` is that of the recorded records' digests. False if more than `most` have been edited.
bool find_edited(const Source& source, const MergeTarget& target,
                 const merge::KeyedVerdicts& verdicts, uint64_t sum, uint64_t most,
                 ChangedRows& found) {
  bool gives_up = false;
  const auto note = [&](EntityId entity) {
    gives_up = gives_up || entity == merge::no_entity || found.edited.size() >= 2 * most;
    if (!gives_up) found.edited.push_back(entity);
  };
  const auto note_id = [&](Cell id) {
    EntityId entity = merge::no_entity;
    std::from_chars(id.begin(), id.end(), entity);
    note(entity);
  };
  const std::vector<SourceColumn> columns = target.golden.columns(golden_columns(source));
  // Edits are rare, and the sum tells whether there are any.
  const auto subtract = [&](int64_t digest, auto /*cells*/) {
    sum -= static_cast<uint64_t>(digest);
    return false;
  };
  found.records = sift(target.golden, columns, "NULL", subtract, note_id);
  if (sum == 0) return true;

  RecordedRows records;
  read_members(target, verdicts, [&](const RecordedMember& member) {
    if (member.of_record) records.add(*member.of_record, member.entity);
  });
  records.compare(
      [&](RecordedRows::Sieve& sieve) {
        const auto is_unknown = [&](int64_t digest, auto /*cells*/) {
          return sieve.is_unknown(digest);
        };
        sift(target.golden, columns, "t.entity_id", is_unknown, note_id);
      },
      [&](EntityId entity, Cell /*key*/) { note(entity); });
  return !gives_up;
}

}  // namespace

int64_t row_digest(int64_t of_cells, Cell key, const merge::KeyedVerdicts& verdicts,
                   EntityId entity) {
  return of_cells ^ static_cast<int64_t>(hash(key, entity) ^ verdicts.digest(key));
}

int64_t record_digest(int64_t of_cells, EntityId entity, uint64_t of_pins) {
  return of_cells ^ static_cast<int64_t>(hash("", entity) ^ of_pins);
}

std::vector<std::string> golden_columns(const Source& source) {
  std::vector<std::string> names = names_of(source.columns());
  names.insert(names.begin(), "entity_id");
  return names;
}

std::optional<ChangedRows> changed_rows(const Source& source, const MergeTarget& target,
                                        const merge::KeyedVerdicts& verdicts, uint64_t members,
                                        merge::DigestVisitor see) {
  RecordedRows rows;
  uint64_t sum_of_records = 0;
  read_members(target, verdicts, [&](const RecordedMember& member) {
    rows.add(member.of_row, member.entity, member.key);
    sum_of_records += static_cast<uint64_t>(member.of_record.value_or(0));
  });
  if (rows.size() != members) return std::nullopt;
  const uint64_t most = few_changes + rows.size() / 8;
  ChangedRows found;
  bool gives_up = false;
  const auto note_row = [&](Cell key) {
    gives_up = gives_up || is_null(key) || found.changed.size() >= most;
    if (!gives_up) found.changed.add(key);
  };
  Dictionary missing;
  rows.compare(
      [&](RecordedRows::Sieve& sieve) {
        if (gives_up) return;
        const auto is_unknown = [&](int64_t digest, std::span<const Cell> cells) {
          see(digest, cells);
          return sieve.is_unknown(digest);
        };
        found.rows =
            sift(source, source.columns(), RowKey(target.key).value("t"), is_unknown, note_row);
      },
      [&](EntityId entity, Cell key) {
        gives_up = gives_up || missing.size() >= most;
        if (gives_up) return;
        missing.add(key);
        found.shrunk.push_back(entity);
      });
  if (gives_up || !find_edited(source, target, verdicts, sum_of_records, most, found))
    return std::nullopt;
  for (Code code = 0; code < missing.size(); ++code) {
    if (!found.changed.find(missing.value(code))) found.lost.add(missing.value(code));
  }
  interruptible_sort(found.shrunk);
  return found;
}

}  // namespace rinse::pg
