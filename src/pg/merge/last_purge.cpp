#include "pg/merge/last_purge.h"

#include <fmt/core.h>

#include "core/column/hash.h"
#include "pg/merge/kept_model.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/sql/reader.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {
namespace {

constexpr std::string_view notes_purpose = "purge_survivors";
// A job may purge one table in several ways, one after another.
constexpr int32_t most_terms_noted = 4;

}  // namespace

LastPurge::LastPurge(const Source& table, std::string arguments)
    : table_(table),
      arguments_(std::move(arguments)),
      terms_(static_cast<int64_t>(hash(arguments_ + table_settings_of(table)))),
      notes_(store::find_side_table(table, notes_purpose)) {
  if (notes_) store::require_same_owner(table, notes_purpose, *notes_);
}

bool LastPurge::still_holds() const {
  const std::vector<int64_t> last = store::query<int64_t>(
      "SELECT digest FROM rinse.purge_digests WHERE source = $1", {store::reference(table_.oid())});
  return !last.empty() && last[0] == digest();
}

void LastPurge::record() const {
  store::execute(R"(INSERT INTO rinse.purge_digests VALUES ($1, $2)
                    ON CONFLICT (source) DO UPDATE SET digest = $2)",
                 {store::reference(table_.oid()), digest()});
}

void LastPurge::recall_notes(merge::KeptApart& apart) const {
  if (!notes_) return;
  stream(fmt::format(R"(SELECT columns::text[], digests::bytea FROM {}
                        WHERE terms = {} AND num_nulls(columns, digests) = 0)",
                     notes_->sql_name(), terms_),
         [&](TupleTableSlot& row) {
           const ScratchContext scratch;
           match::Names columns;
           sql::read(field(row, 0), columns);
           apart.recall(columns, bytes_of(field(row, 1).datum));
         });
}

void LastPurge::save_notes(const merge::KeptApart& apart, int64_t run_id) {
  if (!notes_) {
    notes_.emplace(store::create_beside(
        table_, store::free_name_for(table_, notes_purpose),
        R"(terms bigint NOT NULL, run_id bigint NOT NULL, columns pg_catalog.text[] NOT NULL,
           digests pg_catalog.bytea NOT NULL)",
        {}));
    store::record_side_table(table_, notes_purpose, *notes_, store::Fate::goes_with_source);
    notice(fmt::format("the rows that stay in {} are noted in the new table {}",
                       in_quotes(table_.name()), in_quotes(notes_->name())));
  }
  sql::execute(fmt::format(R"(DELETE FROM {0} WHERE terms NOT IN (
                                SELECT terms FROM {0} WHERE terms <> $1
                                GROUP BY 1 ORDER BY max(run_id) DESC LIMIT $2))",
                           notes_->sql_name()),
               {terms_, most_terms_noted - 1}, sql::Sees::latest);
  apart.for_each_piece_of_notes([&](std::string_view piece) {
    const ScratchContext scratch;
    sql::execute(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4)", notes_->sql_name()),
                 {terms_, run_id, apart.noted_columns(), bytes(piece)});
  });
}

// A sum, so that the order of rows does not count.
int64_t LastPurge::digest() const {
  uint64_t sum = merge::digest_of({{arguments_ + settings_of(table_)}});
  for (const auto& [a, b, same] : store::read_verdicts(table_).verdicts) {
    sum += merge::digest_of({{a, b, same ? "same" : "different"}});
  }
  sql::with_fresh_snapshot([&] {
    scan(table_, {table_.columns()}, [&](const Batch& batch) {
      std::vector<Cell> cells(batch.columns());
      for (size_t row = 0; row < batch.rows(); ++row) {
        for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
        sum += merge::digest_of(cells);
      }
    });
  });
  return static_cast<int64_t>(sum);
}

}  // namespace rinse::pg
