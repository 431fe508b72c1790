#pragma once

// Reads files into rows of text. Nothing in this folder knows of the server.
//
//   read        tells a file's format, unpacks gzip and zip, and calls one of the three readers
//   delimited   lines -> records (libcsv) -> the dialect and the header -> rows
//   json        objects (nlohmann-json) -> rows
//   workbook    (in ../workbooks) a sheet's cells (liborcus) -> records -> the header -> rows
//
// Each record of a file becomes a row, or is counted in a message.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "client/failure.h"
#include "client/files/file_options.h"
#include "client/files/names.h"
#include "client/files/record.h"
#include "client/message.h"

namespace rinse::client {

// PostgreSQL's 1,600, less row_id, rinse_file and rinse_extra.
constexpr size_t max_columns = 1597;

struct Row {
  // One for each column that the file has so far. An empty one is NULL.
  std::span<const std::string_view> fields;
  // Of a misshapen row: what did not fit.
  std::string_view extra;
  // How many fields the row lacks, in a file whose rows are whole as a rule.
  size_t missing = 0;
  // What it was made from. Null for JSON, and for an empty line.
  const Record* record = nullptr;
};

// Takes what is read. A path may give several files, if it is an archive.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual void begin_file(const std::string& name) = 0;
  // Also between rows. PostgreSQL takes the name as it is.
  virtual void add_column(const std::string& name) = 0;
  virtual void add_row(const Row& row) = 0;
  // JSON has no fixed columns: a key may be absent by chance.
  virtual void end_file(bool has_fixed_columns) = 0;
  virtual void say(Message message) = 0;
  // From 0 to 1, of the path being read; never for a pipe.
  virtual void show_share_read(double /*share*/) {}

  // Where a reader gets the names for add_column.
  virtual ColumnNames& names() { return names_of_columns_; }

 private:
  ColumnNames names_of_columns_;
};

// A file without so much as a header. Among several, it is left out.
struct EmptyFile : Failure {
  using Failure::Failure;
};

// Says, unless there are none, that so many rows have `what`.
void report(Sink& sink, const char* kind, const LineCount& rows, std::string_view what);

// Reads them in order; "-" is standard input. Returns a hash of their bytes. Where there is more
// than one file, the text of a message or a failure starts with the file's name.
std::string read_files(std::span<const std::string> paths, const FileOptions& options, Sink& sink);

}  // namespace rinse::client
