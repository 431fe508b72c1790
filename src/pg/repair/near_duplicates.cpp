#include "pg/repair/near_duplicates.h"

#include "core/discover/partition.h"
#include "core/repair/problems.h"
#include "pg/match/matches.h"

namespace rinse::pg {
namespace {

using discover::Partition;

// The rows that repeat another of their group in all the columns, where NULL equals NULL.
size_t copies_in(Partition groups, std::span<const Column> columns) {
  Partition finer;
  for (const Column& column : columns) {
    Vector<Code> codes = column.codes;
    std::ranges::replace(codes, null_code, column.dictionary.size());
    discover::Splitter(column.dictionary.size() + 1).split(groups, codes, finer);
    std::swap(groups, finer);
    check_interrupts();
  }
  return groups.repeats();
}

}  // namespace

std::optional<repair::Problem> find_near_duplicates(const Source& source,
                                                    const repair::RowFaults& rows) {
  if (!rows.may_have_near_duplicates()) return std::nullopt;
  std::vector<std::string> names;
  for (const size_t column : rows.contents()) names.push_back(source.columns()[column].name);
  uint64_t count = 0;
  // The least, so that the order of the rows has no say.
  std::optional<std::string> example;
  const auto add = [&](const match::Table& table, const match::Matcher& matcher,
                       std::span<const match::Verdict> /*verdicts*/) {
    const Partition alike =
        Partition::of(matcher.clusters().numbers, static_cast<Code>(table.rows() + 1));
    count += alike.repeats() - copies_in(alike, table.columns);
    const Column& telling = table.column(source.columns()[rows.most_telling()].name);
    for (size_t cluster = 0; cluster < alike.groups(); ++cluster) {
      for (const discover::Row row : alike.group(cluster)) {
        const Cell value = telling.cell(row);
        if (!is_null(value) && (!example || value < *example)) example = value;
      }
    }
  };
  Matches(source, {.columns = names, .threshold = 0.99, .is_quiet = true}).for_each_part(add);
  if (count == 0) return std::nullopt;
  return repair::Problem{repair::Fault::near_duplicate,
                         repair::Action::review,
                         rows.contents(),
                         count,
                         "likely duplicates",
                         repair::shown(example ? *example : Cell(), 24)};
}

}  // namespace rinse::pg
