#include "core/advise/witnesses.h"

#include <algorithm>
#include <numeric>

#include "core/advise/non_records.h"
#include "core/base/ascii.h"

namespace rinse::advise {
namespace {

// A column with more is free text.
constexpr size_t most_shapes = 200;
constexpr uint64_t most_labels = 2000;

// Keeps the number of digits, whether they start with a zero, and the signs between them.
uint64_t shape_of(std::string_view value) {
  uint64_t shape = value.starts_with('0') ? 1 : 0;
  bool in_word = false;
  for (const char c : value) {
    const bool is_letter = ascii::is_letter(c) || (c & 0x80) != 0;
    if (std::exchange(in_word, is_letter) && is_letter) continue;
    shape = shape * 1099511628211U + (is_letter ? 'a' : ascii::is_digit(c) ? '9' : c);
  }
  return shape;
}

void mark_ends(const Column& keys, Vector<bool>& is_taken) {
  Vector<match::Row> rows(keys.rows());
  std::iota(rows.begin(), rows.end(), 0);
  const auto edge = rows.begin() + static_cast<ptrdiff_t>(std::min(margin, rows.size()));
  for (const bool from_end : {false, true}) {
    std::partial_sort(rows.begin(), edge, rows.end(), [&](match::Row a, match::Row b) {
      return match::key_before(keys.cell(from_end ? b : a), keys.cell(from_end ? a : b));
    });
    for (auto row = rows.begin(); row != edge; ++row) is_taken[*row] = true;
  }
}

}  // namespace

Vector<bool> Witnesses::standing_out(size_t place, const Column& column,
                                     Vector<bool>& is_needed_once) {
  Vector<bool> stands_out;
  std::set<uint64_t>& shapes = shapes_[place];
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    const bool is_label = labels_ < most_labels && sheet_.is_text(place) &&
                          (value == sheet_.columns[place].name || says_total(value));
    labels_ += is_label ? count : 0;
    const bool is_new = shapes.size() < most_shapes && shapes.insert(shape_of(value)).second;
    stands_out.push_back(is_label || is_new);
    is_needed_once.push_back(!is_label);
  });
  return stands_out;
}

void Witnesses::add(std::span<const Column> columns, const Column& keys) {
  Vector<bool> is_taken(keys.rows(), sheet_.rows() == 0);
  mark_ends(keys, is_taken);
  for (Code code = 0; code < wanted_.size(); ++code) {
    // With unique keys, a key's code is its row.
    if (const std::optional<Code> row = keys.dictionary.find(wanted_.value(code)))
      is_taken[*row] = true;
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    Vector<bool> is_needed_once;
    Vector<bool> stands_out = standing_out(i, columns[i], is_needed_once);
    for (size_t row = 0; row < keys.rows(); ++row) {
      const Code code = columns[i].codes[row];
      if (code == null_code || !stands_out[code]) continue;
      is_taken[row] = true;
      stands_out[code] = !is_needed_once[code];
    }
  }
  Vector<Cell> cells;
  for (size_t i = 0; i <= columns.size(); ++i) {
    check_interrupts();
    const Column& from = i < columns.size() ? columns[i] : keys;
    cells.clear();
    for (size_t row = 0; row < keys.rows(); ++row) {
      if (is_taken[row]) cells.push_back(from.cell(row));
    }
    (i < columns.size() ? sheet_.columns[i] : sheet_.keys).append(cells);
  }
}

}  // namespace rinse::advise
