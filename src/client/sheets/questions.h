#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/connection.h"
#include "client/results.h"
#include "client/sheets/cells/damage.h"
#include "client/sheets/cells/reference.h"

namespace rinse::client::sheets {

using commands::Json;
// Nothing for NULL.
using Value = std::optional<std::string>;

// A line of the sheet, and how its subject stands on the server.
struct Question {
  Reference reference;
  // By Place. The answer and the new value are empty.
  std::vector<std::string> cells;
  // The table's columns that are in doubt, or in which a pair differs.
  std::vector<size_t> marked;

  std::string status = "open";
  Value suggestion;
  // Of an exception.
  Json record;
  // Of a flow's: the cells that are corrected for its next run.
  Json corrected = Json::object();
};

// The table under review, as far as the connected role may see it.
class Questions {
 public:
  Questions(Connection& connection, const std::string& table);

  const std::string& table() const { return table_; }
  uint32_t table_checksum() const { return table_checksum_; }
  const std::vector<std::string>& columns() const { return columns_; }

  // Those that wait, until `take` returns false. Call it in a transaction.
  void list(Kind kind, FunctionRef<bool(const Question&)> take);
  // For each reference its question as it is now, or nothing if it is gone.
  std::vector<std::optional<Question>> look_up(std::span<const Reference> references);

  const ColumnStyle& style_of(const std::string& column);

 private:
  Question begin(Kind kind, std::string id, std::string part, std::string version) const;
  void show_record(const Json& record, Question& question) const;
  Question of_exception(const Json& exception, const std::string& column) const;
  Question of_flow_exception(const Json& exception, const std::string& column) const;
  std::vector<Question> lines_of(Kind kind, const Json& item) const;
  std::vector<Json> flow_exceptions(std::span<const Reference> references);
  Question of_repair(const Json& repair) const;
  Question of_pair(const Json& pair) const;

  Connection& connection_;
  std::string table_;
  uint32_t table_checksum_ = 0;
  std::vector<std::string> columns_;
  std::vector<std::string> key_columns_;
  std::map<std::string, std::string> types_;
  std::map<std::string, ColumnStyle> style_;
};

// The rows of a query, each as an object.
std::vector<Json> objects_of(Connection& connection, const std::string& query,
                             const Parameters& parameters);

// The reasons of an exception that name the column, or with none all of them.
std::string reasons_of(const Json& exception, const std::string& column = "");

}  // namespace rinse::client::sheets
