#pragma once

// Turns lines into records, so that a stray character costs no row but its own.
//
// A quote that is still open at the end of a line may start a field of several lines, or be a slip.
// The reader goes on as the standard says, and keeps the lines that it takes. If the field never
// closes, closes against the standard, or turns out to hold whole rows, the first line is read
// again alone, and the others are put back.

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "client/files/splitter.h"

namespace rinse::client {

class RecordReader {
 public:
  // Gives a line with its end, valid until the next call; nothing after the last.
  using LineSource = std::function<std::string_view()>;

  // `width` is the number of fields that a row should have, or 0 to go by the rows so far.
  RecordReader(LineSource source, const Dialect& dialect, uint64_t first_line, size_t width);

  // Valid until the next call; null after the last.
  const Record* next();

 private:
  struct HeldLine {
    std::string text;
    uint64_t number;
  };
  using HeldLines = std::vector<HeldLine>;

  bool take_line();
  void learn_width(size_t fields);
  void put_back(HeldLines lines);
  std::vector<std::string_view> cut_at_breaks(std::string_view line) const;
  bool split_if_several_rows(std::span<const std::string_view> parts);
  bool is_whole_row(std::string_view line);
  bool are_whole_rows(std::string_view first, const HeldLines& later);
  bool has_swallowed_rows(std::string_view first, const HeldLines& later);
  bool read_to_closing_quote(const HeldLine& first);

  LineSource source_;
  Dialect dialect_;
  size_t width_;
  bool is_width_given_;
  size_t votes_for_width_ = 0;
  Splitter splitter_;
  // For trials, which must not disturb the record under way.
  Splitter trial_;

  std::string_view line_;
  uint64_t number_ = 0;
  uint64_t next_number_;
  // Lines that were put back, and the one of them that `line_` shows.
  std::deque<HeldLine> waiting_;
  std::string taken_;
  uint64_t bytes_read_ = 0;
  uint64_t bytes_put_back_ = 0;
};

}  // namespace rinse::client
