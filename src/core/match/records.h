#pragma once

#include <span>
#include <vector>

#include "core/match/field.h"
#include "core/match/table.h"

namespace rinse::match {

using Record = uint32_t;

// Two records, the lower first.
struct Pair {
  Record a;
  Record b;

  static Pair of(Record x, Record y) { return {std::min(x, y), std::max(x, y)}; }
  // In the order of pairs.
  uint64_t number() const { return uint64_t{a} << 32 | b; }
  bool operator==(const Pair&) const = default;
  bool operator<(Pair other) const { return number() < other.number(); }
};

// The distinct rows of one table or two, as the comparisons see them. They are numbered by their
// contents, the first table's before the second's, so nothing that follows depends on the order of
// rows. The second table's rows are numbered after the first's too.
class Records {
 public:
  // There is a field for each comparison, then one for each other column that a key names. A row
  // that has a verdict gets a record of its own.
  Records(std::span<const Table> tables, const Model& model, std::span<const Verdict> verdicts);

  Record size() const { return static_cast<Record>(starts_.size() - 1); }
  bool two_tables() const { return two_tables_; }
  // The number of records of the first table.
  Record split() const { return split_; }
  // Whether two different records may be paired, and how many such pairs there are.
  bool may_pair(Record a, Record b) const { return !two_tables_ || (a < split_) != (b < split_); }
  double possible_pairs() const;

  const std::vector<Field>& fields() const { return fields_; }
  std::vector<size_t> fields_of(const Blocking::Key& key) const;
  // Whether both records have all of these fields, and the same in each.
  bool equal_on(Pair pair, std::span<const size_t> fields) const;
  Code code(Record record, size_t field) const { return codes_[record * fields_.size() + field]; }
  std::span<const Code> codes(Record record) const {
    return std::span(codes_).subspan(record * fields_.size(), fields_.size());
  }

  std::span<const Row> rows(Record record) const {
    return std::span(rows_).subspan(starts_[record], starts_[record + 1] - starts_[record]);
  }
  Record record_of(Row row) const { return record_of_[row]; }

  // Fills in an agreement for each comparison.
  void compare(Pair pair, std::span<const Comparison> comparisons,
               std::span<Agreement> agreements) const;
  // For a loop that is about to compare the first of these: loads what the next ones will need.
  void look_ahead(std::span<const Pair> pairs) const;
  void prefetch(Record record) const {
    memory::prefetch(codes(record).data());
    memory::prefetch(codes(record).data() + fields_.size());
  }

 private:
  Vector<Code> encode(std::span<const Table> tables, std::span<const Comparison> comparisons,
                      Vector<uint64_t>& hashes);
  void collapse(const Table& table, Row first_row, const Vector<Code>& cells,
                const Vector<uint64_t>& hashes, const Vector<bool>& alone);
  void prepare_fields();

  bool two_tables_;
  Record split_ = 0;
  std::vector<std::string> names_;
  std::vector<Field> fields_;
  Vector<Code> codes_;
  Vector<Row> rows_;
  Vector<uint32_t> starts_;
  Vector<Record> record_of_;
};

const Column& find_column(const Table& table, const std::string& name);

// The columns of a comparison as one. `joined` holds it when there are several.
const Column& column_of(const Table& table, std::span<const std::string> names, Column& joined);

}  // namespace rinse::match
