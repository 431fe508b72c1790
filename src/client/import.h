#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "client/connection.h"

namespace rinse::client {

struct ImportOptions {
  std::string path;
  // A SQL name, perhaps with a schema. Empty for one made from the file's name.
  std::string table;
  std::string encoding = "UTF-8";
  std::optional<char> delimiter;
  std::optional<uint64_t> header_line;
  bool replace = false;
};

// Rows that do not have the header's number of fields.
struct OddRows {
  uint64_t count = 0;
  std::vector<uint64_t> first_lines;
};

struct Imported {
  // Quoted as SQL needs it.
  std::string table;
  std::vector<std::string> columns;
  uint64_t rows = 0;
  OddRows too_long;
  OddRows too_short;
};

// A plain SQL name, such as sales_2020 for "Sales 2020.csv".
std::string name_from_path(const std::string& path);

// Makes a table of text from a file, in the caller's transaction, and says what was odd in it.
Imported import_file(Connection& connection, const ImportOptions& options);

}  // namespace rinse::client
