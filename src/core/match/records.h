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

// Spreads a hash's bits, so that another choice can be made by it.
constexpr uint64_t mixed(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15;
  return (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
}

// The values that a model reads of a row, each a field: the parts of its comparisons, and then the
// other columns that a key names.
std::vector<Part> parts_of(const Model& model);

// What a field's value adds to the hash of its record.
constexpr uint64_t in_record(size_t field, uint64_t of_value) { return mixed(of_value + field); }

// The distinct rows of one table or two, as a model sees them. They are numbered by the hash of
// their contents, the first table's before the second's, so nothing that follows depends on the
// order of rows, and any of them keep their order in an excerpt. The second table's rows are
// numbered after the first's too.
class Records {
 public:
  // Records that only give their keys are quicker to make, and cannot be compared.
  enum class Use { all, keys };

  // There is a field for each of parts_of(). One without statistics is counted here. A row that has
  // a verdict, or is of a distinct source, gets a record of its own.
  Records(Tables tables, const Model& model, std::span<const Verdict> verdicts = {},
          Use use = Use::all);

  Record size() const { return static_cast<Record>(hashes_.size()); }
  bool two_tables() const { return two_tables_; }
  // The number of records of the first table.
  Record split() const { return split_; }
  // Whether two different records may be paired.
  bool may_pair(Record a, Record b) const { return !two_tables_ || (a < split_) != (b < split_); }
  uint64_t hash_of(Record record) const { return hashes_[record]; }
  // Its place among the model's distinct sources, or null_code.
  Code distinct_source(Record record) const {
    return sources_.empty() ? null_code : sources_[rows(record)[0]];
  }
  bool of_one_distinct_source(Pair pair) const {
    return distinct_source(pair.a) != null_code &&
           distinct_source(pair.a) == distinct_source(pair.b);
  }

  const std::vector<Field>& fields() const { return fields_; }
  size_t first_field(size_t comparison) const { return plans_[comparison].first; }
  std::optional<size_t> find_field(std::string_view name) const;
  std::vector<size_t> fields_of(const Blocking::Key& key) const;
  // Whether both records have all of these fields, and the same in each.
  bool equal_on(Pair pair, std::span<const size_t> fields) const;
  Code code(Record record, size_t field) const { return codes_[record * fields_.size() + field]; }
  std::span<const Code> codes(Record record) const {
    return std::span(codes_).subspan(record * fields_.size(), fields_.size());
  }
  // Empty if it has none.
  std::string_view value(Record record, size_t field) const {
    return code(record, field) == null_code ? "" : fields_[field].value(code(record, field));
  }

  std::span<const Row> rows(Record record) const {
    return std::span(rows_).subspan(starts_[record], starts_[record + 1] - starts_[record]);
  }
  // A record's first row, as its own table numbers it.
  Row own_row(Record record) const { return rows(record)[0] - (record < split_ ? 0 : offset_); }
  Record record_of(size_t table, Row row) const { return record_of_[table * offset_ + row]; }
  Pair pair_of(Row row, Row other_row) const {
    return Pair::of(record_of_[row], record_of_[offset_ + other_row]);
  }

  size_t width() const { return plans_.size(); }
  // Fills in an agreement for each comparison.
  void compare(Pair pair, std::span<Agreement> agreements) const;
  // For a loop that is about to compare the first of these: loads what the next ones will need.
  void look_ahead(std::span<const Pair> pairs) const;

 private:
  // Where a comparison's fields are.
  struct Plan {
    size_t first;
    size_t end;
    std::optional<size_t> swaps_with;
  };
  struct Portion {
    float share;
    bool is_area;
  };

  Vector<Code> encode(Tables tables, std::span<const Part> parts, Vector<uint64_t>& hashes);
  void find_sources(const Table& table, const Model& model);
  void collapse(const Table& table, Row first_row, const Vector<Code>& cells,
                const Vector<uint64_t>& hashes, const Vector<bool>& alone);
  void prepare_field(size_t field, const Part& part, bool with_stems, double sampled);
  Agreement compare_parts(const Plan& plan, Pair pair) const;
  void try_swapped(size_t i, size_t j, Pair pair, Agreement& first, Agreement& second) const;

  bool two_tables_;
  Row offset_;
  Record split_ = 0;
  std::vector<Plan> plans_;
  // By field.
  Names names_;
  std::vector<Field> fields_;
  std::vector<Portion> portions_;
  // By record.
  Vector<Code> codes_;
  Vector<uint64_t> hashes_;
  Vector<uint32_t> starts_;
  Vector<Row> rows_;
  // By row.
  Vector<Record> record_of_;
  Vector<Code> sources_;
};

// Several columns as one, which `joined` then holds.
const Column& column_of(const Table& table, const Names& names, char separator, Column& joined);

}  // namespace rinse::match
