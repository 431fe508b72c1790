#include "core/repair/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/match/matcher.h"
#include "core/parse/plain.h"
#include "core/parse/word_list.h"
#include "core/repair/detectors.h"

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
    const Column& column = draft.repairs().original(index);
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
  const Column& values = draft.repairs().original(column);
  Cell least = values.cell(groups.group(0).front());
  for (size_t index = 1; index < groups.groups(); ++index) {
    const Cell value = values.cell(groups.group(index).front());
    if (is_null(least) || (!is_null(value) && value < least)) least = value;
  }
  return shown(least, 24);
}

// All the columns but those that only number the rows.
std::vector<size_t> content_columns(const Draft& draft) {
  std::vector<size_t> columns;
  for (size_t column = 0; column < draft.size(); ++column) {
    const bool is_unique = draft.repairs().original(column).dictionary.size() == draft.rows();
    const bool is_name = draft.info(column).holds <= semantics::Holds::code ||
                         draft.knowledge().columns[column].is_key;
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
    return std::pair(draft.is_text(column) && draft.looks(column).kind == profile::Kind::text,
                     draft[column].dictionary.size());
  };
  return *std::max_element(columns.begin(), columns.end(),
                           [&](size_t a, size_t b) { return merit(a) < merit(b); });
}

// Equal rows are to be expected where the columns have few values. Columns are seldom independent,
// so only the three most varied are counted on. A row with far more copies than the
// others counts once, or it would pass for a lack of variety.
bool are_beyond_chance(const Draft& draft, std::span<const size_t> columns,
                       const Partition& copies) {
  Vector<bool> is_copy(draft.rows());
  const size_t many = 10 * draft.rows() / (draft.rows() - copies.repeats());
  uint64_t rows = draft.rows();
  for (size_t index = 0; index < copies.groups(); ++index) {
    if (copies.group(index).size() < many) continue;
    for (const Row row : copies.group(index).subspan(1)) is_copy[row] = true;
    rows -= copies.group(index).size() - 1;
  }
  std::vector<double> collisions;
  for (const size_t index : columns) {
    check_interrupts();
    const Column& column = draft.repairs().original(index);
    Vector<uint32_t> counts(column.dictionary.size() + 1);
    uint64_t equal_pairs = 0;
    for (Row row = 0; row < draft.rows(); ++row) {
      if (!is_copy[row])
        equal_pairs += counts[std::min(column.codes[row], column.dictionary.size())]++;
    }
    collisions.push_back(share(equal_pairs + 1, rows * (rows - 1) / 2 + 1));
  }
  std::sort(collisions.begin(), collisions.end());
  collisions.resize(3, 1);
  const double all_pairs = std::pow(static_cast<double>(rows), 2) / 2;
  const double by_chance = all_pairs * collisions[0] * collisions[1] * collisions[2];
  return 3 * by_chance < static_cast<double>(copies.repeats());
}

// An import puts small letters and underscores into the names that it makes of a header.
bool repeats_heading(std::string_view value, std::string_view heading) {
  return std::ranges::equal(parse::trimmed(value), heading, [](char ours, char theirs) {
    return ascii::to_lower(ours) == ascii::to_lower(theirs) ||
           (theirs == '_' && !ascii::is_alphanumeric(ours));
  });
}

// A value that its column could not hold, or that says nothing.
bool is_junk(const Draft& draft, size_t column, Cell value) {
  const profile::Looks& looks = draft.looks(column);
  return profile::is_text(looks.kind) ? parse::key_of(value) == 0 : !looks.fits(value);
}

}  // namespace

Vector<Row> find_non_records(const Draft& draft) {
  std::vector<size_t> content;
  size_t mostly_filled = 0;
  for (size_t column = 0; column < draft.size(); ++column) {
    const Column& values = draft.repairs().original(column);
    const bool numbers_rows = draft.knowledge().columns[column].is_key ||
                              draft.info(column).holds == semantics::Holds::row_id;
    if (numbers_rows && !draft.is_text(column) && values.dictionary.size() == draft.rows())
      continue;
    content.push_back(column);
    mostly_filled += share(draft.filled(column), draft.rows()) >= 0.8 ? 1 : 0;
  }
  // By row: the cells that have a value, counted up to two, and those that have their column's
  // name.
  Vector<uint8_t> values(draft.rows());
  Vector<uint16_t> names(draft.rows());
  for (const size_t index : content) {
    check_interrupts();
    const Column& column = draft.repairs().original(index);
    Vector<bool> is_name;
    for (Code code = 0; code < column.dictionary.size(); ++code) {
      is_name.push_back(repeats_heading(column.dictionary.value(code), column.name));
    }
    for (Row row = 0; row < draft.rows(); ++row) {
      if (column.codes[row] == null_code) continue;
      values[row] = std::min(values[row] + 1, 2);
      names[row] += is_name[column.codes[row]] ? 1 : 0;
    }
  }
  Vector<Row> rows;
  InterruptTicker ticker;
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick()) {
    const bool is_header = names[row] >= 2 && size_t{names[row]} * 2 > content.size();
    const auto has_record_value = [&](size_t column) {
      ticker.tick(8);
      const Cell value = draft.repairs().original(column).cell(row);
      return !is_null(value) && !(draft.is_text(column) && is_junk(draft, column, value));
    };
    if (is_header || (values[row] < 2 && mostly_filled >= 3 &&
                      std::ranges::none_of(content, has_record_value))) {
      rows.push_back(row);
    }
  }
  return rows;
}

void tell_of_non_records(const Draft& draft, std::span<const Row> rows,
                         std::vector<Problem>& problems) {
  if (rows.empty()) return;
  // The first column that shows them, with the least of its values.
  for (const size_t column : draft.text_columns()) {
    Cell least;
    for (const Row row : rows) {
      const Cell value = draft.repairs().original(column).cell(row);
      if (!is_null(value) && (is_null(least) || value < least)) least = value;
    }
    if (is_null(least)) continue;
    problems.push_back({Fault::no_record,
                        Action::review,
                        {column},
                        rows.size(),
                        "lines that are no records",
                        shown(least, 24)});
    return;
  }
  problems.push_back({Fault::no_record, Action::review, {}, rows.size(), "empty rows", "NULL"});
}

void find_nulls(const Draft& draft, std::span<const Row> non_records,
                std::vector<Problem>& problems) {
  for (size_t column = 0; column < draft.size(); ++column) {
    if (!draft.is_examined(column)) continue;
    const Vector<Code>& codes = draft.repairs().original(column).codes;
    const auto nulls = static_cast<uint64_t>(std::count(codes.begin(), codes.end(), null_code));
    // More of them show that the column is optional.
    if (nulls > draft.rows() / 20) continue;
    bool is_unexplained = false;
    for (Row row = 0; row < codes.size() && !is_unexplained; ++row) {
      is_unexplained = codes[row] == null_code && draft.repairs().finding(column, row) == nullptr &&
                       !std::ranges::binary_search(non_records, row);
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
  const bool has_copies = copies.repeats() > 0 && are_beyond_chance(draft, content, copies);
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
  const semantics::TableInfo& table = draft.description();
  if (table.rows_are != semantics::RowsAre::things) return;
  // Only where a row is a thing with a name of its own, rather than an event or a measurement.
  const auto names_rows = [&](size_t column) {
    const semantics::Holds holds = draft.info(column).holds;
    return draft.info(column).identifies &&
           (semantics::is_name(holds) || holds == semantics::Holds::email);
  };
  if (content.size() < 3 || (!table.is_stated && std::ranges::none_of(content, names_rows))) return;

  std::vector<Column> columns;
  for (const size_t index : content) {
    const Column& column = draft.repairs().original(index);
    Column& copy = columns.emplace_back(Column{column.name, {}, column.codes, column.info});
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
