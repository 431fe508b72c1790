#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/align/anchors.h"
#include "core/parse/standardize.h"

// What the rows that match show of two fields: that they are equal, in two codings or in two units.
namespace rinse::align {

// A field's value in each anchor.
struct Observed {
  Observed(const Field& of, std::span<const Anchor> in, bool is_first);

  struct Value {
    // null_code if it is missing.
    Code code = null_code;
    uint64_t folded = 0;
    // Of a plain number.
    std::optional<double> number = {};
    int decimals = 0;
  };

  const Field* field;
  std::span<const Anchor> anchors;
  Vector<Value> values;
};

// How far they agree beyond chance, up to 1 (Cohen's kappa). Nothing if too few rows have both.
std::optional<double> agreement(const Observed& a, const Observed& b);

struct Recoding {
  // From one field's values to the other's. A rare value may be lacking.
  std::map<std::string, std::string> codes;
  bool is_complete = true;
};

// Nothing unless the anchors settle nearly all of `from`'s rows, and no two codes mean the same.
// With `one_verdict_suffices`, the caller knows that `from` has codes for what `to` says, so that
// a decided pair cannot merely disagree.
std::optional<Recoding> learn_coding(const Observed& from, const Observed& to,
                                     bool one_verdict_suffices = false);

// x * factor + offset
struct Scaling {
  double factor = 1;
  double offset = 0;
  // A power of ten needs no rounding.
  std::optional<int> decimals = {};
  // "lb to kg". Empty for a power of ten, and for a factor that is not between known units.
  std::string units = {};
  // If not, it may as well be a tax, a rate of exchange or a rise in prices.
  bool is_of_units = true;

  std::string apply(std::string_view number) const;
};

// Nothing unless one factor takes nearly every anchor from one to the other, up to rounding.
std::optional<Scaling> learn_scaling(const Observed& from, const Observed& to);

// A standard that knows the values of both, if they spell them in different ways.
std::optional<parse::Standard> shared_standard(const Column& a, const Column& b);

// The mean number of bytes in a distinct value.
double mean_length(const Column& column);

}  // namespace rinse::align
