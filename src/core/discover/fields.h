#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/column/column.h"
#include "core/discover/partition.h"
#include "core/profile/inferred_type.h"
#include "core/semantics/info.h"

namespace rinse::discover {

using semantics::Declared;

// A column as a rule sees it. Whatever is said here of a value is what SQL would say, so that a
// rule fails the same rows in the core as in the server.
struct Field {
  // Values on one axis can be compared whatever the session's time zone is.
  enum class Axis { none, number, calendar, instant, time_of_day };

  Field(const Column& values, const semantics::ColumnInfo& info);
  // For other rows of the same column, which are read as those of the pattern are.
  Field(const Column& values, const Field& pattern);

  const Column& column;
  Declared declared;
  semantics::Holds holds;
  // Only for text.
  profile::InferredType inferred;
  // The values that its owner calls missing. A rule reads them as NULL.
  std::vector<Code> stand_ins;
  std::vector<std::string> stated_missing;
  // The rows that are not NULL.
  uint64_t filled = 0;
  // Values are equal exactly when their codes are.
  bool has_equality = false;

  Axis axis = Axis::none;
  // By code: the number, or microseconds. NaN where a reader gives NULL.
  Vector<double> positions;
  // The places after the point that nearly all the numbers make do with.
  int decimals = 0;
  // Floats, or numbers with so many digits that they were rounded somewhere: 0.30000000000000004.
  bool is_inexact = false;

  // Its values name things, so their size means nothing: an id, a zip code.
  bool is_identifier = false;
  // Its values measure things, so their being equal means nothing: a price, a moment.
  bool is_measure = false;

  bool is_text() const { return declared.type == Declared::Type::text; }
  bool is_float() const;
  bool is_stand_in(Code code) const;
  bool is_quantity() const { return axis == Axis::number && !is_identifier; }
  Code distinct() const { return column.dictionary.size(); }
  double at(Row row) const {
    const Code code = column.codes[row];
    return code == null_code ? NAN : positions[code];
  }
};

// Some thousand rows, shuffled. They are chosen by their contents, so the table's order has no say.
Vector<Row> draw_sample(std::span<const Column> columns);

// The fields of a table, whose columns must outlive them.
class Fields {
 public:
  // `declared` is for columns that have not been described; those past its end are text.
  explicit Fields(std::span<const Column> columns, std::span<const Declared> declared = {});
  // For checking rules on other rows of the same table. These fields have no sample.
  Fields(std::span<const Column> columns, const Fields& pattern);

  size_t size() const { return fields_.size(); }
  const Field& operator[](size_t column) const { return *fields_[column]; }
  size_t rows() const { return fields_.empty() ? 0 : fields_.front()->column.rows(); }

  // The rows on which to try a rule before it is counted on them all.
  std::span<const Row> sample() const { return sample_; }

  // Rows with a NULL in one of the columns are in no group.
  Partition group(std::span<const size_t> columns) const;
  // The same for as much of the sample as it takes to have a few rows in each group.
  Partition group_sample(std::span<const size_t> columns) const;

 private:
  Partition split(Partition rows, std::span<const size_t> columns) const;

  // All are there. They are made side by side.
  std::vector<std::optional<Field>> fields_;
  Vector<Row> sample_;
};

}  // namespace rinse::discover
