#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::client {

inline bool is_blank(std::string_view field) {
  return std::all_of(field.begin(), field.end(), [](char c) { return c == ' ' || c == '\t'; });
}

// The fields of a line or more of text, or the cells of a sheet's row.
class Record {
 public:
  struct Marks {
    bool has_quotes = false;
    // Some of them are not where the CSV standard allows one.
    bool has_stray_quotes = false;
    // A CR, or in a file of CR lines an LF, outside quotes.
    bool has_stray_break = false;
    // A quoted field has lines that would each be a whole row without the quotes.
    bool may_hide_rows = false;
    // The file ends inside its quotes, in the middle of a line.
    bool is_cut = false;
  };

  // Cells of a sheet that are merged into the first of them.
  struct Merge {
    size_t first;
    size_t last;
  };

  // In the file, from 1.
  uint64_t line = 0;
  uint64_t last_line = 0;
  Marks marks;
  bool is_of_sheet = false;
  std::vector<Merge> merges;
  // The cells of a sheet that hold a number or a date, and not text.
  std::vector<size_t> typed;

  size_t size() const { return ends_.size(); }
  // Empty past the last.
  std::string_view operator[](size_t field) const {
    if (field >= size()) return {};
    const size_t start = field == 0 ? 0 : ends_[field - 1];
    return {text_.data() + start, ends_[field] - start};
  }
  // All the fields, with nothing between them.
  std::string_view text() const { return text_; }
  // The number of fields up to the last that is not blank; 0 for an empty row.
  size_t used() const {
    size_t count = size();
    while (count > 0 && is_blank((*this)[count - 1])) --count;
    return count;
  }
  bool is_just_below(const Record& other) const { return line <= other.last_line + 1; }

  void add(std::string_view field) {
    text_ += field;
    ends_.push_back(text_.size());
  }
  void replace(char from, char to) { std::replace(text_.begin(), text_.end(), from, to); }
  void clear() {
    text_.clear();
    ends_.clear();
    marks = {};
    merges.clear();
    typed.clear();
  }

 private:
  std::string text_;
  std::vector<size_t> ends_;
};

// A file's first records, none of them empty.
using Rows = std::span<const Record>;

}  // namespace rinse::client
