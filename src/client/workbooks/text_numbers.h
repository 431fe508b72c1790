#pragma once

// Numbers that a sheet holds as text, such as 1,250.
//
// A typed number has no decimal mark, and is given a point when it becomes text. Whoever reads the
// rows would take those points as a sign that 1,250 beside them is 1250. So such a text is settled
// here, where the two can still be told apart. Where the reader is known to take only commas, it is
// the typed numbers that get them.

#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "client/files/file_options.h"

namespace rinse::client {

class TextNumbers {
 public:
  explicit TextNumbers(std::optional<char> stated_mark) : stated_mark_(stated_mark) {}

  // First, for each cell of the sheet.
  void note_number(int column, double number);
  void note_text(int column, std::string_view text);

  // Then, where it is known.
  void note_use(int column, const ColumnUse& use) { columns_[column].use = use; }

  // Rewrites a typed number with a fraction, so that its mark will be taken for what it is.
  void fit_typed(int column, bool meets_decimal_commas, std::string& text) const;

  enum class Outcome {
    // It has one reading, or will be read rightly.
    plain,
    // Now written so that it has only the right reading.
    rewritten,
    // Now followed by both readings, so that it is no number.
    marked,
    // Left as it is, since its column has no typed numbers and may hold codes.
    doubtful,
  };
  Outcome settle(int column, std::string& text) const;

 private:
  struct Marks {
    bool point = false;
    bool comma = false;

    std::optional<char> only() const;
  };
  struct Column {
    // Of the typed numbers but 0, without their signs.
    double least = HUGE_VAL;
    double greatest = 0;
    // One of them, such as 1.5, shows that its point sets off no thousands.
    bool has_plain_fraction = false;
    Marks shown;
    ColumnUse use;
  };

  std::optional<char> stated_mark_;
  std::map<int, Column> columns_;
  Marks shown_;
  bool has_typed_decimals_ = false;
};

}  // namespace rinse::client
