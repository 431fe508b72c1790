#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/host.h"
#include "core/column/dictionary.h"
#include "core/column/row_group.h"
#include "core/profile/scale.h"
#include "core/profile/sketches.h"
#include "core/profile/tally.h"

namespace rinse::profile {

// What is kept of values that did not fit. A column's kind and conventions are only known at its
// end, so there is a tally for every scale; tallies are exact.
struct Sketch {
  void add(const Dictionary& values, std::string_view type, size_t max_bytes);
  void merge(const Sketch& other, std::string_view type, size_t max_bytes);

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

  DistinctCounter distinct;
  FrequentValues frequent;
  FrequentValues formats;
  RowSample sample;
  KindTally kinds;
  parse::DateOrderEvidence date_orders;
  parse::DecimalMarkEvidence decimal_marks;
  TextTally text;
  std::array<Tally, scale_count> tallies;
};

// The distinct values of a column with their counts, or a sketch once they have outgrown a bound.
// Their size is reckoned from the values alone, so their order does not decide which it will be.
class Summary {
 public:
  static constexpr size_t default_max_bytes = 16 << 20;

  // `type` is the name of the values' SQL type.
  explicit Summary(std::string type = "text", size_t max_bytes = default_max_bytes)
      : type_(std::move(type)), max_bytes_(max_bytes) {}

  void add(Cell cell);
  void add(std::span<const Cell> cells);
  // The lower bound holds from then on.
  void merge(const Summary& other);
  void lower_bound_to(size_t max_bytes);
  // Brings a sketch up to date. Call it before writing or examining the summary.
  void settle();

  void write(ByteWriter& out) const;
  static Summary read(std::string_view stored, bool any_bytes = false);

  const std::string& type() const { return type_; }
  uint64_t rows() const { return rows_; }
  uint64_t nulls() const { return nulls_; }
  size_t bytes_needed() const { return sketch_ ? max_bytes_ : bytes_; }
  bool exact() const { return !sketch_; }
  const Dictionary& values() const { return values_; }
  const Sketch& sketch() const { return *sketch_; }

 private:
  void account_for_values_from(Code first);
  void spill();

  std::string type_;
  size_t max_bytes_;
  uint64_t rows_ = 0;
  uint64_t nulls_ = 0;
  // Beside a sketch, the values that are yet to go into it.
  Dictionary values_;
  size_t bytes_ = 0;
  std::unique_ptr<Sketch> sketch_;
};

// Adds rows to a summary for each of their columns. Together they stay within `budget`: the
// small ones take what they need, and the rest get equal shares.
void add_rows(std::span<Summary> summaries, const RowGroup& rows, size_t budget);

// The kind that a SQL type settles, or `text` when the content decides. A type with no kind of
// its own gives `category`, so that the point (1,5) is not read as a number.
Kind kind_of_type(std::string_view type);
// Such a kind, with the conventions in which the server prints it.
InferredType as_declared(Kind declared);

// Shows every value to a parse::DateOrderEvidence or the like.
template <typename Evidence>
void gather(Evidence& evidence, const Dictionary& values) {
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    evidence.add(values.value(code), values.count(code));
  }
}

// The exact formats of the values with their counts; of `parts` parts of them, the one given.
Dictionary formats_of(const Dictionary& values, uint64_t part = 0, uint64_t parts = 1);

}  // namespace rinse::profile
