#include "pg/load/overwrite.h"

#include <fmt/core.h>

#include "pg/load/place_set.h"
#include "pg/runtime/text_input.h"

namespace rinse::pg::load {
namespace {

std::string original_sql(const Table& target, const std::vector<SourceColumn>& columns,
                         bool by_key) {
  const auto parameter = [](size_t i) { return fmt::format("${}", i + 1); };
  const auto equal = [&](size_t i) {
    return fmt::format("{} {} {}", quote_name(columns[i].name), sql::equals(columns[i].type),
                       parameter(i));
  };
  return fmt::format("SELECT tableoid, ctid, COALESCE(t.*) FROM {} t WHERE {} LIMIT {} FOR UPDATE",
                     target.sql_name(),
                     by_key ? list_of(columns.size(), equal, " AND ")
                            : fmt::format("pg_catalog.record_image_eq(ROW({}), ROW({}))",
                                          column_list(columns), list_of(columns.size(), parameter)),
                     by_key ? 2 : 1);
}

}  // namespace

void Overwrite::write(Chunk& chunk) {
  std::vector<size_t> first;
  // These are about the same row as an earlier one, and must see what that has made of it.
  std::vector<size_t> later;
  PlaceSet taken;
  for (const size_t row : chunk.pending()) {
    claim(chunk, row);
    if (chunk.record(row).outcome != Outcome::pending) continue;
    (taken.add(chunk.match(row).old_place) ? first : later).push_back(row);
  }
  writer_.update(chunk, first);
  for (const size_t row : later) {
    claim(chunk, row);
    if (chunk.record(row).outcome == Outcome::pending) writer_.update(chunk, {{row}});
  }
}

// Locks the record's row, or rejects the record.
void Overwrite::claim(Chunk& chunk, size_t row) {
  Record& record = chunk.record(row);
  Match& match = chunk.match(row);
  const Json basis(record.basis);
  const auto is_known = [&](const SourceColumn& column) {
    return !is_null(basis[column.name].text());
  };
  find(basis, match, !key_.empty() && std::ranges::all_of(key_, is_known));
  if (match.old_row.empty()) {
    return record.reject(
        {{}, "gone", "", "the row that this would overwrite is no longer in the table"});
  }
  const Image present = layout_.image_of(match.old_row);
  for (const size_t column : given_) {
    const Json former = basis[target_.columns()[column].name];
    if (former.exists() && !same_cell(present[column], former.text()) &&
        !layout_.same(match.old_row, chunk.values(row), column)) {
      return record.reject(stale("the value that this would overwrite has changed since"));
    }
  }
}

void Overwrite::find(const Json& basis, Match& match, bool by_key) {
  match.old_row.clear();
  std::vector<SourceColumn> columns = by_key ? key_ : target_.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return !by_key && (!basis[column.name].exists() || target_.attribute(column).attgenerated != 0);
  });

  sql::Parameters parameters;
  const auto restore = [&] {
    for (const SourceColumn& column : columns) {
      const Cell text = basis[column.name].text();
      parameters.push_back(is_null(text)
                               ? null_of(column.type)
                               : Value(TextInput(column.type, column.typmod)(text), column.type));
    }
  };
  // A value may no longer be of its column's type.
  if (columns.empty() || try_in_subtransaction(restore)) return;
  const std::string text = original_sql(target_, columns, by_key);
  const uint64_t found =
      lookups_.try_emplace(text, text).first->second.run(parameters, [&](TupleTableSlot& row) {
        match.old_place = Place::in(row, 0);
        match.old_row = layout_.unpack(field(row, 2));
      });
  // A primary key does not bind inheriting tables.
  if (found > 1) find(basis, match, false);
}

}  // namespace rinse::pg::load
