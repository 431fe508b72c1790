#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/files/layout.h"
#include "client/files/read.h"

namespace rinse::client {

// Turns the records of a text or a sheet into rows, and counts the odd ones.
class Tabulator {
 public:
  // Says the layout's messages.
  Tabulator(const Layout& layout, char delimiter, Sink& sink);

  const std::vector<std::string>& names() const { return names_; }

  // Each record from the layout's first line on.
  void take(const Record& record);
  void finish();

 private:
  void note_strays(const Record& record);
  bool accepts(const Record& record);
  void add_columns(size_t width);
  void add_row(const Record& record);
  void find_extra(const Record& record);

  const Layout& layout_;
  char delimiter_;
  Sink& sink_;
  std::vector<std::string> names_;
  size_t header_rows_left_;
  std::string header_text_;

  // As many as there are columns so far.
  std::vector<std::string_view> fields_;
  std::string extra_;

  // In a file of one column, those since the last row.
  LineCount empty_lines_;
  LineCount empty_rows_;
  LineCount comments_;
  LineCount too_long_;
  LineCount too_short_;
  LineCount stray_quotes_;
  LineCount stray_breaks_;
  LineCount hidden_rows_;
  LineCount repeated_headers_;
  LineCount cut_;
  // The last row's line, if it looks like a total; otherwise 0.
  uint64_t total_line_ = 0;
};

}  // namespace rinse::client
