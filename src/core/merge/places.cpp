#include "core/merge/places.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "core/match/keys.h"

namespace rinse::merge {

void for_each_place(const match::Table& table, const match::Model& model,
                    FunctionRef<void(Row, size_t, std::string_view)> visit) {
  // A place must fit in an index.
  constexpr size_t most_bytes = 2000;
  const std::vector<match::Blocking::Pass>& passes = model.blocking.sorted_neighborhood;
  if (passes.empty()) return;
  const match::Records records({{table}}, model, {}, match::Records::Use::keys);
  for (size_t pass = 0; pass < passes.size(); ++pass) {
    const std::vector<size_t> fields = records.fields_of(passes[pass].key);
    for (match::Record record = 0; record < records.size(); ++record) {
      check_interrupts();
      if (records.code(record, fields[0]) == null_code) continue;
      std::string place = match::neighborhood_order(records, fields, record).substr(0, most_bytes);
      // Ties are in the order of the records, which is that of their hashes.
      place += fmt::format("{:016x}", records.hash_of(record));
      for (const Row row : records.rows(record)) visit(row, pass, place);
    }
  }
}

}  // namespace rinse::merge
