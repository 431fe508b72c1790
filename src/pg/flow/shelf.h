#pragma once

#include "pg/flow/server.h"
#include "pg/sql/source.h"

// The record of what a flow has made, and of where each step's rows came from.
namespace rinse::pg::flows {

// How a step's rows lead to those of one input.
struct Edge {
  // A table of the flow, or a source's qualified name.
  std::string input;
  bool is_step = false;
  // By row: "row_id", "cluster", or "key" or "part" (columns of the step's ids). As a whole:
  // "table", or "pairs" for those of a CLUSTERING.
  std::string via;
  Names key = {};
  // Which of the step's ids come from here.
  int64_t origin = 0;
  // Of a source that is read by row: a hash of what it held.
  std::string contents = {};

  bool is_by_row() const { return via != "table" && via != "pairs"; }
};

struct StepState {
  std::string name;
  flow::Kind kind = flow::Kind::query;
  // What its row_id means. A correction holds only while this stays the same.
  std::string identity = {};
  std::string fingerprint = {};
  uint64_t rows_in = 0;
  uint64_t rows_out = 0;
  std::optional<uint64_t> exceptions = {};
  std::vector<Edge> edges = {};

  // Each once.
  Names inputs() const;
  // Its table and that of its exceptions, if it makes them.
  Names tables() const;
  bool clusters_pairs() const;
  // For one of those tables. The exceptions of a CLUSTERING of pairs are pairs, not members.
  std::vector<Edge> edges_into(std::string_view table) const;
};

// A schema that holds results, with the record of what is there: the flow's own, its sample's, or
// that of a run in progress. Use it as the flow's owner.
class Shelf {
 public:
  explicit Shelf(std::string schema) : schema_(std::move(schema)) {}

  const std::string& schema() const { return schema_; }
  std::string table(std::string_view name) const { return qualified(schema_, name); }
  bool exists() const;
  void create() const;
  // After a dump of the schema alone was restored, takes the tables that were made here back.
  void recover() const;

  // In the order in which they ran.
  std::vector<StepState> steps() const;
  void save(const StepState& step, size_t place) const;
  void forget_steps_but(const Names& kept) const;

  // The tables that the flow made, by qualified name, and that still have that name.
  Names made() const;
  // `elsewhere` is the table's schema, when it is not this one.
  void note_made(std::string_view name, std::optional<std::string_view> elsewhere = {}) const;
  // Which columns of such a table are the flow's, in its order. A user may have added others.
  Names columns_made(const std::string& made) const;
  void note_columns(const std::string& made, const std::string& like) const;
  // Drops those tables, the record among them.
  void drop(bool cascade) const;

 private:
  std::string comment() const;

  std::string schema_;
};

// What the keys of a source mean, as StepState::identity.
std::string source_identity(const Source& source, const Names& key);

// SQL for the key of the row `alias`: a bigint, or else a text.
std::string key_sql(const Names& key, const std::vector<flow::Column>& columns,
                    std::string_view alias);

}  // namespace rinse::pg::flows
