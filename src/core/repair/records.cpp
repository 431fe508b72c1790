#include "core/repair/records.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/parse/plain.h"
#include "core/parse/word_list.h"
#include "core/repair/detectors.h"
#include "core/repair/problems.h"
#include "core/text/utf8.h"

namespace rinse::repair {
namespace {

using discover::Partition;

constexpr size_t example_characters = 24;

// By row. As in GROUP BY, NULLs go together.
Vector<uint64_t> hashes_of_rows(const Draft& draft, std::span<const size_t> columns) {
  Vector<uint64_t> rows(draft.rows());
  Vector<uint64_t> hashes;
  for (const size_t index : columns) {
    check_interrupts();
    const Column& column = draft.repairs().original(index);
    hashes.assign(column.dictionary.size() + 1, index);
    for (Code code = 0; code < column.dictionary.size(); ++code)
      hashes[code] = hash(column.dictionary.value(code), index);
    for (Row row = 0; row < rows.size(); ++row)
      rows[row] += hashes[std::min(column.codes[row], column.dictionary.size())];
  }
  return rows;
}

// A group is known by a hash and by as much of one value as an example shows.
void put_group(std::string& bytes, uint64_t hash, Cell example) {
  spill::put(bytes, hash);
  spill::put(bytes, is_null(example) ? example : utf8::prefix(example, example_characters + 1));
}

// The rows beyond the first of each group.
class Repeats {
 public:
  void add(std::string_view group, uint64_t rows) {
    if (rows < 2) return;
    count += rows - 1;
    spill::take<uint64_t>(group);
    const auto value = spill::take<Cell>(group);
    if (!is_null(value) && (!least_ || value < *least_)) least_ = value;
  }

  // The least of the repeated values, so that the order of the rows has no say.
  std::string example() const { return shown(least_ ? *least_ : Cell(), example_characters); }

  uint64_t count = 0;

 private:
  std::optional<std::string> least_;
};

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

size_t most_telling_of(const Draft& draft, std::span<const size_t> columns) {
  const auto merit = [&](size_t column) {
    return std::pair(draft.is_text(column) && draft.inferred(column).kind == profile::Kind::text,
                     draft[column].dictionary.size());
  };
  return *std::max_element(columns.begin(), columns.end(),
                           [&](size_t a, size_t b) { return merit(a) < merit(b); });
}

// Equal rows are to be expected where the columns have few values. Columns are seldom independent,
// so only the three most varied are counted on. A row with far more copies than the
// others counts once, or it would pass for a lack of variety.
double chance_of_equal_rows(const Draft& draft, std::span<const size_t> columns) {
  Dictionary distinct;
  Vector<Code> codes;
  for (const uint64_t& row : hashes_of_rows(draft, columns))
    codes.push_back(distinct.add({reinterpret_cast<const char*>(&row), sizeof row}));
  const Partition copies = Partition::of(codes, distinct.size());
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
  return std::pow(share(rows, draft.rows()), 2) * collisions[0] * collisions[1] * collisions[2];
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
  const profile::InferredType& inferred = draft.inferred(column);
  return profile::is_text(inferred.kind) ? parse::key_of(value) == 0 : !inferred.fits(value);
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
    mostly_filled += share(draft.filled(column), draft.rows()) >= prior::most ? 1 : 0;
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

RowFaults::RowFaults(const Examination& first, const std::vector<bool>& is_unique)
    : columns_(first.draft().size()) {
  const Draft& draft = first.draft();
  const Knowledge& knowledge = draft.knowledge();
  for (const size_t column : draft.text_columns()) columns_[column].is_text = true;
  for (size_t column = 0; column < draft.size(); ++column) {
    const bool is_name =
        draft.info(column).holds <= semantics::Holds::code || knowledge.columns[column].is_key;
    if (!is_unique[column] || !is_name) contents_.push_back(column);
  }
  if (contents_.empty() || draft.rows() == 0) return;
  apart_from_ = apart_from(draft, contents_);
  most_telling_ = most_telling_of(draft, contents_);
  collision_ = chance_of_equal_rows(draft, contents_);
  if (knowledge.identified_by) keys_.push_back({*knowledge.identified_by, false});
  for (const std::vector<size_t>& key : first.apparent_keys()) {
    if (key != knowledge.identified_by) keys_.push_back({key, knowledge.is_of_part()});
  }
  const auto names_rows = [&](size_t column) {
    const semantics::Holds holds = draft.info(column).holds;
    return draft.info(column).identifies &&
           (semantics::is_name(holds) || holds == semantics::Holds::email);
  };
  const semantics::TableInfo& table = draft.description();
  may_have_near_duplicates_ = table.rows_are == semantics::RowsAre::things &&
                              contents_.size() >= 3 &&
                              (table.is_stated || std::ranges::any_of(contents_, names_rows));
}

void RowFaults::add(const Examination& part, std::span<const Row> non_records) {
  const Draft& draft = part.draft();
  rows_ += draft.rows();
  non_records_ += non_records.size();
  add_nulls_and_junk(draft, non_records);
  if (contents_.empty()) return;
  const Vector<uint64_t> contents = hashes_of_rows(draft, contents_);
  std::string group;
  InterruptTicker ticker;
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick(16), group.clear()) {
    put_group(group, contents[row], draft.repairs().original(most_telling_).cell(row));
    copies_.add(group);
  }
  for (Key& key : keys_) {
    const Vector<uint64_t> hashes = hashes_of_rows(draft, key.columns);
    for (Row row = 0; row < draft.rows(); ++row, ticker.tick(16), group.clear()) {
      // NULLs and their stand-ins are in no group.
      const auto is_missing = [&](size_t column) {
        return draft[column].codes[row] == null_code ||
               draft.repairs().original(column).codes[row] == null_code;
      };
      if (std::ranges::any_of(key.columns, is_missing)) continue;
      put_group(group, hashes[row], draft.repairs().original(key.columns.front()).cell(row));
      key.rows.add(
          {hashes[row], {reinterpret_cast<const char*>(&contents[row]), sizeof(uint64_t)}, group});
    }
  }
}

void RowFaults::add_nulls_and_junk(const Draft& draft, std::span<const Row> non_records) {
  constexpr size_t max_junk_values = 100;
  for (size_t column = 0; column < draft.size(); ++column, check_interrupts()) {
    if (!draft.is_examined(column)) continue;
    ColumnFaults& faults = columns_[column];
    const Column& values = draft.repairs().original(column);
    for (Row row = 0; row < draft.rows(); ++row) {
      if (values.codes[row] != null_code) continue;
      ++faults.nulls;
      faults.has_unexplained_null =
          faults.has_unexplained_null || (draft.repairs().finding(column, row) == nullptr &&
                                          !std::ranges::binary_search(non_records, row));
    }
    for (const Row row : non_records) {
      std::set<std::string>& junk = faults.junk.values;
      if (!is_null(values.cell(row))) junk.emplace(values.cell(row));
      faults.junk.has_others |= is_null(values.cell(row)) || junk.size() > max_junk_values;
      if (junk.size() > max_junk_values) junk.erase(std::prev(junk.end()));
    }
  }
}

void RowFaults::list(std::vector<Problem>& problems) {
  list_non_records(problems);
  for (size_t column = 0; column < columns_.size(); ++column) {
    const uint64_t nulls = columns_[column].nulls;
    // More of them show that the column is optional.
    if (columns_[column].has_unexplained_null && nulls <= rows_ / 20)
      problems.push_back({Fault::null, Action::review, {column}, nulls, "missing values", "NULL"});
  }
  const bool has_copies = list_copies(problems);
  for (Key& key : keys_) list_repeats(key, has_copies, problems);
}

void RowFaults::list_non_records(std::vector<Problem>& problems) const {
  if (non_records_ == 0) return;
  Problem problem{Fault::no_record, Action::review, {}, non_records_, "empty rows", "NULL"};
  // The first column that shows them, with the least of its values.
  for (size_t column = 0; column < columns_.size() && problem.columns.empty(); ++column) {
    const ColumnFaults& faults = columns_[column];
    if (!faults.is_text || faults.junk.values.empty()) continue;
    problem.columns = {column};
    problem.description = "lines that are no records";
    problem.example = shown(*faults.junk.values.begin(), example_characters);
  }
  problems.push_back(problem);
}

bool RowFaults::list_copies(std::vector<Problem>& problems) {
  Repeats copies;
  copies_.drain(
      [&](std::string_view group, GroupTotals::Total total) { copies.add(group, total.rows); });
  const double by_chance = std::pow(static_cast<double>(rows_), 2) / 2 * collision_;
  if (3 * by_chance >= static_cast<double>(copies.count)) return false;
  problems.push_back({Fault::duplicate, Action::review, contents_, copies.count,
                      "duplicate rows" + apart_from_, copies.example()});
  return true;
}

void RowFaults::list_repeats(Key& key, bool has_copies, std::vector<Problem>& problems) const {
  Repeats repeats;
  const uint64_t tested = key.rows.size();
  bool contradict = false;
  std::string group;
  std::string contents;
  InterruptTicker ticker;
  for (auto row = key.rows.read(); row;) {
    group = row->payload;
    contents = row->key;
    uint64_t rows = 0;
    for (const uint64_t value = row->prefix; row && row->prefix == value; ++row, ++rows) {
      ticker.tick(8);
      contradict |= row->key != contents;
    }
    repeats.add(group, rows);
  }
  // It seemed a key only because its repeats lie in different parts.
  if (key.is_apparent && repeats.count > tested / 10) return;
  if (repeats.count == 0 || (!contradict && has_copies)) return;
  problems.push_back({contradict ? Fault::contradiction : Fault::repeated_key, Action::review,
                      key.columns, repeats.count,
                      contradict ? "repeated key, rows differ" : "repeated key",
                      repeats.example()});
}

}  // namespace rinse::repair
