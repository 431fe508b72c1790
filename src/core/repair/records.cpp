#include "core/repair/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/match/matcher.h"
#include "core/repair/passes.h"

namespace rinse::repair {
namespace {

using discover::Partition;

// As in GROUP BY, NULLs go together if `with_nulls`. Otherwise they, and their stand-ins, are in no
// group.
Partition group(const Draft& draft, Partition rows, std::span<const size_t> columns,
                bool with_nulls) {
  Partition finer;
  for (const size_t index : columns) {
    check_interrupts();
    const Column& column = draft.original(index);
    Vector<Code> codes = column.codes;
    for (Row row = 0; row < codes.size(); ++row) {
      if (with_nulls && codes[row] == null_code) codes[row] = column.dictionary.size();
      if (!with_nulls && draft[index].codes[row] == null_code) codes[row] = null_code;
    }
    discover::Splitter(column.dictionary.size() + 1).split(rows, codes, finer);
    std::swap(rows, finer);
  }
  return rows;
}

// The least of the repeated values, so that the order of the rows has no say.
std::string example_of(const Draft& draft, const Partition& groups, size_t column) {
  const Column& values = draft.original(column);
  Cell least = values.cell(groups.group(0).front());
  for (size_t index = 1; index < groups.groups(); ++index) {
    least = std::min(least, values.cell(groups.group(index).front()));
  }
  return shown(least, 24);
}

// All the columns but those that only number the rows.
std::vector<size_t> content_columns(const Draft& draft) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < draft.size(); ++column) {
    const bool is_unique = draft.original(column).dictionary.size() == draft.rows();
    const bool is_name =
        draft.traits(column).is_identifier || draft.knowledge().columns[column].is_key;
    if (!is_unique || !is_name) columns.push_back(column);
  }
  return columns;
}

// The columns that were not compared, other than the key: one may be what tells the rows apart.
std::string apart_from(const Draft& draft, std::span<const size_t> content) {
  std::string names;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (draft.knowledge().columns[column].is_key ||
        std::binary_search(content.begin(), content.end(), column)) {
      continue;
    }
    names += (names.empty() ? ", apart from " : " and ") + draft[column].name;
  }
  return names;
}

size_t most_telling(const Draft& draft, std::span<const size_t> columns) {
  const auto merit = [&](size_t column) {
    return std::pair(draft.traits(column).looks.kind == profile::Kind::text,
                     draft[column].dictionary.size());
  };
  return *std::max_element(columns.begin(), columns.end(),
                           [&](size_t a, size_t b) { return merit(a) < merit(b); });
}

// Equal rows are to be expected where the columns have few values. Columns are seldom independent,
// so only the three most varied are counted on.
bool tell_rows_apart(const Draft& draft, std::span<const size_t> columns, uint64_t repeats) {
  std::vector<double> collisions;
  for (const size_t column : columns) {
    const double filled = share(draft.filled(column), draft.rows());
    collisions.push_back(1 - variety(draft[column].dictionary) * filled);
  }
  std::sort(collisions.begin(), collisions.end());
  collisions.resize(3, 1);
  const auto rows = static_cast<double>(draft.rows());
  const double by_chance = rows * rows / 2 * collisions[0] * collisions[1] * collisions[2];
  return 3 * by_chance < static_cast<double>(repeats);
}

}  // namespace

void find_nulls(const Draft& draft, std::vector<Problem>& problems) {
  for (size_t column = 0; column < draft.size(); ++column) {
    const Vector<Code>& codes = draft.original(column).codes;
    const auto nulls = static_cast<uint64_t>(std::count(codes.begin(), codes.end(), null_code));
    // More of them show that the column is optional.
    if (nulls > draft.rows() / 20) continue;
    bool is_unexplained = false;
    for (Row row = 0; row < codes.size() && !is_unexplained; ++row) {
      is_unexplained = codes[row] == null_code && draft.finding(column, row) == nullptr;
    }
    if (is_unexplained) {
      problems.push_back({Fault::null, Action::review, {column}, nulls, "missing values", "NULL"});
    }
  }
}

void find_repeats(const Draft& draft, std::span<const std::vector<size_t>> keys,
                  std::vector<Problem>& problems) {
  const std::vector<size_t> content = content_columns(draft);
  if (content.empty()) return;
  const Partition copies = group(draft, Partition::whole(draft.rows()), content, true);
  const bool has_copies = copies.repeats() > 0 && tell_rows_apart(draft, content, copies.repeats());
  if (has_copies) {
    problems.push_back({Fault::duplicate, Action::review, content, copies.repeats(),
                        "duplicate rows" + apart_from(draft, content),
                        example_of(draft, copies, most_telling(draft, content))});
  }
  for (const std::vector<size_t>& key : keys) {
    const Partition repeats = group(draft, Partition::whole(draft.rows()), key, false);
    if (repeats.repeats() == 0) continue;
    const bool contradict = group(draft, repeats, content, true).repeats() < repeats.repeats();
    if (!contradict && has_copies) continue;
    problems.push_back({contradict ? Fault::contradiction : Fault::repeated_key, Action::review,
                        key, repeats.repeats(),
                        contradict ? "repeated key, rows differ" : "repeated key",
                        example_of(draft, repeats, key.front())});
  }
}

void find_near_duplicates(const Draft& draft, const Column& keys, std::vector<Problem>& problems) {
  const std::vector<size_t> content = content_columns(draft);
  if (content.empty()) return;
  // Only where a row is a thing with a name of its own, rather than an event or a measurement.
  const auto names_rows = [&](size_t column) {
    const profile::Kind kind = draft.traits(column).looks.kind;
    return draft.traits(column).is_text &&
           (kind == profile::Kind::text || kind == profile::Kind::email) &&
           share(draft[column].dictionary.size(), draft.rows()) >= 0.5;
  };
  if (content.size() < 3 || std::none_of(content.begin(), content.end(), names_rows)) return;

  std::vector<Column> columns;
  for (const size_t index : content) {
    const Column& column = draft.original(index);
    Column& copy = columns.emplace_back(Column{column.name, {}, column.codes});
    for (Code code = 0; code < column.dictionary.size(); ++code) {
      copy.dictionary.add(column.dictionary.value(code), column.dictionary.count(code));
    }
  }
  const match::Clusters clusters = match::Matcher({columns, keys}, {.threshold = 0.99}).clusters();
  const Partition alike = Partition::of(clusters.numbers, static_cast<Code>(draft.rows() + 1));
  const uint64_t count = alike.repeats() - group(draft, alike, content, true).repeats();
  if (count == 0) return;
  problems.push_back({Fault::near_duplicate, Action::review, content, count, "likely duplicates",
                      example_of(draft, alike, most_telling(draft, content))});
}

}  // namespace rinse::repair
