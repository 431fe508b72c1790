#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/files/read.h"

namespace rinse::client {

// Fills a table of text through COPY. It gives the table a column when a row first needs it, since
// dropping unused ones afterwards would leave their traces in the catalog for good.
class TableWriter {
 public:
  // Makes the table or, with `replace`, empties the one that is there. That one keeps its identity,
  // and so its grants, its views and all that the extension knows of it.
  TableWriter(Connection& connection, std::string table, bool replace);

  void begin_file(std::string name);
  // The next of the file at hand.
  void add_column(const std::string& name);
  void add_row(std::span<const std::string_view> fields, std::string_view extra);
  void end_file();
  // Returns the old columns that it dropped, because no file has them.
  std::vector<std::string> finish();

  uint64_t rows() const { return rows_; }
  // Of all the files, and those that an import adds, but without the key.
  const std::vector<std::string>& columns() const { return columns_; }

 private:
  struct OldColumn {
    bool is_text = false;
    // It has a default or is generated, so it is not from a file.
    bool is_computed = false;
    bool has_dependents = false;
    bool is_identity = false;
  };

  void create();
  void empty_old_table();
  bool uses(const std::string& column) const;
  void use(const std::string& column);
  void alter(const std::vector<std::string>& actions);
  void start_copy();
  void end_copy();
  void write_field(std::string_view field);

  Connection& connection_;
  std::string table_;
  std::map<std::string, OldColumn> old_columns_;
  bool has_primary_key_ = false;
  bool has_identity_ = true;

  std::vector<std::string> columns_;
  // Parts of an ALTER TABLE that must come before the next row.
  std::vector<std::string> changes_;
  std::string file_;
  std::vector<std::string> file_columns_;
  size_t files_ = 0;
  bool writes_file_ = false;
  bool writes_extra_ = false;

  bool is_copying_ = false;
  std::string data_;
  uint64_t rows_ = 0;
};

}  // namespace rinse::client
