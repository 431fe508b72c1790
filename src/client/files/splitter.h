#pragma once

#include <csv.h>

#include <string_view>

#include "client/files/file_options.h"
#include "client/files/record.h"

namespace rinse::client {

struct Dialect {
  char delimiter = no_delimiter;
  char quote = '"';
  // The user named the quote, so a field that is quoted by the standard is beyond doubt.
  bool trusts_quotes = false;
};

// Splits one record with libcsv, whose rules it bends only for quotes that break the standard.
class Splitter {
 public:
  enum class Outcome { ended, in_quotes, broken };

  explicit Splitter(const Dialect& dialect) : dialect_(dialect) {}
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  ~Splitter() { csv_free(&parser_); }

  // A record's first line. A space before a quoted field, a quote inside a field without quotes,
  // and \" inside quotes are allowed. A line break before the line's end is text.
  Outcome start(std::string_view line);
  // The next line, after `in_quotes`.
  Outcome go_on(std::string_view line) { return parse(line); }

  // Makes a record of this line alone, whatever its quotes. Of the ways to take some of them as
  // text, it prefers one that gives `width` fields, if that is not 0.
  void read_alone(std::string_view line, size_t width);

  Record& record() { return record_; }

 private:
  enum class Quotes { strict, lenient, ordinary_text };

  Outcome read(std::string_view line, Quotes quotes);
  Outcome parse(std::string_view line);
  Outcome feed(std::string_view line);
  bool read_with_a_quote_as_text(std::string_view line, size_t width);

  Dialect dialect_;
  csv_parser parser_{};
  Quotes quotes_ = Quotes::strict;
  // The parser is strict, and between records.
  bool is_ready_ = false;
  bool has_ended_ = false;
  bool hides_breaks_ = false;
  Record record_;
};

// The line without its end.
std::string_view body_of(std::string_view line);
bool has_inner_break(std::string_view line);

}  // namespace rinse::client
