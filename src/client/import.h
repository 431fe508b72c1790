#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/files/file_options.h"
#include "client/message.h"

namespace rinse::client {

struct ImportOptions {
  // At least one; "-" is standard input.
  std::vector<std::string> paths;
  FileOptions reading;
  // Any message is a failure.
  bool strict = false;

  // A SQL name, perhaps with a schema such as pg_temp. Empty for one made from the first path.
  std::string table;
  bool replace = false;
  // A row with too few fields is marked in rinse_extra, like one with too many.
  bool mark_short_rows = false;
};

struct Imported {
  // Quoted as SQL needs it.
  std::string table;
  // Without row_id.
  std::vector<std::string> columns;
  uint64_t rows = 0;
  // Of the files' bytes and not their names, in hexadecimal.
  std::string digest;
  std::vector<Message> messages;
};

// A plain SQL name, such as sales_2020 for "Sales 2020.csv".
std::string name_from_path(const std::string& path);

// What set_column has said of a column, if the table has one of that name.
std::optional<char> stated_decimal_mark(Connection& connection, const std::string& table,
                                        const std::string& column);

// Makes one table of text from the files, in the caller's transaction, and says what was odd in
// them. The key is row_id. A row is misshapen if the table has a column rinse_extra and the row has
// a value in it. Rows of several files have their file's name in rinse_file.
Imported import_files(Connection& connection, const ImportOptions& options);

nlohmann::ordered_json to_json(const Imported& imported);

}  // namespace rinse::client
