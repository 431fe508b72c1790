#pragma once

#include <csv.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::client {

// The delimiter of a file of one column. No line holds it.
constexpr char no_delimiter = '\0';

class Record {
 public:
  // Where it starts in the file, from 1.
  uint64_t line = 0;
  bool has_quotes = false;
  // Some of them are not where the CSV standard allows one.
  bool has_stray_quotes = false;

  size_t size() const { return ends_.size(); }
  std::string_view operator[](size_t field) const {
    const size_t start = field == 0 ? 0 : ends_[field - 1];
    return std::string_view(text_).substr(start, ends_[field] - start);
  }
  // All the fields, with nothing between them.
  std::string_view text() const { return text_; }
  // The number of fields up to the last that is not blank; 0 for an empty row.
  size_t used() const;

  void add(std::string_view field) {
    text_ += field;
    ends_.push_back(text_.size());
  }
  void clear() {
    text_.clear();
    ends_.clear();
  }

 private:
  std::string text_;
  std::vector<size_t> ends_;
};

bool is_blank(std::string_view field);

// Splits lines into records with libcsv.
class RecordSplitter {
 public:
  RecordSplitter(char delimiter, uint64_t first_line);
  RecordSplitter(const RecordSplitter&) = delete;
  RecordSplitter& operator=(const RecordSplitter&) = delete;
  ~RecordSplitter() { csv_free(&parser_); }

  // Returns the record that this line ends, if any, valid until the next call.
  const Record* take(std::string_view line);
  // Refuses a file that ends inside quotes.
  void finish() const;

 private:
  enum class Quotes { strict, lenient, ordinary_text };

  void restart(Quotes quotes);
  bool parse(std::string_view text);
  bool reread(std::string_view line, Quotes quotes);
  bool is_unquoted_row(std::string_view line) const;
  void reread_leniently(std::string_view line);
  [[noreturn]] void refuse_quote() const;

  char delimiter_;
  csv_parser parser_{};
  Record record_;
  bool record_ended_ = true;
  uint64_t next_line_;
  size_t last_width_ = 0;
  size_t record_bytes_ = 0;
};

}  // namespace rinse::client
