#pragma once

#include "pg/flow/server.h"

namespace rinse::pg::flows {

// A schema that holds results, with the record of what is there: the flow's own, its sample's, or
// that of a run in progress. Use it as the flow's owner.
class FlowState {
 public:
  // Unlogged tables reach no subscriber, and are empty after a crash.
  explicit FlowState(std::string schema, bool logged = true)
      : schema_(std::move(schema)), logged_(logged) {}

  const std::string& schema() const { return schema_; }
  bool is_logged() const { return logged_; }
  std::string table(std::string_view name) const { return quote_name(schema_, name); }
  bool has(std::string_view name) const { return find_relation(table(name)) != InvalidOid; }
  bool exists() const { return has("rinse_tables"); }
  void create() const;
  // After a dump of the schema alone was restored, takes the tables that were made here back.
  void recover() const;

  // In the order in which they ran.
  std::vector<StepState> steps() const;
  void save(const StepState& step, size_t place) const;
  void forget_steps_but(const Names& kept) const;

  // Makes a private table for the flow's own use, unless it is there. Returns its qualified name.
  std::string side_table(std::string_view name, std::string_view definitions) const;
  // The same from a query, for one that is not there yet.
  void side_table_as(std::string_view name, std::string_view select) const;
  // The tables and views that the flow made, by qualified name, and that still have that name.
  Names made() const;
  void note_made(const Source& made) const;
  // Which columns of such a table are the flow's, in its order. A user may have added others.
  // Empty when that is not known.
  std::vector<SourceColumn> columns_made(const Source& made) const;
  void note_columns(const Source& made, const Source& like) const;
  // Drops those tables, the record among them.
  void drop(bool cascade) const;
  // What each of them has.
  std::string comment() const { return "Made by the pg_rinse flow in schema " + schema_; }

 private:
  std::string schema_;
  bool logged_;
};

}  // namespace rinse::pg::flows
