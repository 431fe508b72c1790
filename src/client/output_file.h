#pragma once

#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "client/connection.h"

namespace rinse::client {

// Takes its name only once it is whole, so that a failed run leaves the former file as it was.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  // A header and the rows, in flat memory. Returns the number of rows.
  uint64_t write_csv(Connection& connection, const std::string& query, bool guard_formulas);
  // With an apostrophe before what a spreadsheet would run.
  void write_csv_row(std::span<const std::string> fields);
  // For a library that writes by name, in place of the calls above.
  const std::filesystem::path& partial_path() const { return partial_path_; }
  void finish();

 private:
  void write_field(std::string_view text, bool guard_formulas);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path partial_path_;
  FILE* file_;
};

// Gives a file that may hold edits another name, and says so.
void set_aside(const std::filesystem::path& file);

void write_text(const std::filesystem::path& path, std::string_view text);

}  // namespace rinse::client
