#pragma once

#include "pg/flow/state.h"

// Where a flow is kept: in its own schema, in objects of its owner's. So a dump holds it as it
// holds any table. The program is in a table, since every role can read a view's definition. Its
// digest is in a view, which no grant lets another role change, so the owner runs only its own SQL.
namespace rinse::pg::flows {

class Flow final : public flow::Library {
 public:
  // Nothing when the schema holds no flow, or one of a role whose rights the caller lacks.
  static std::optional<Flow> visible_in(Oid schema);
  static std::vector<Flow> all_visible();
  // These raise an error instead.
  static Flow named(std::string_view name);
  // Waits for other runs. The lock lasts for the transaction, or until unlock_session().
  static Flow locked(std::string_view name, bool for_session = false);
  void unlock_session() const;
  // Raises the error of named() if a flow that the caller may not use has made this table.
  static void refuse_if_anothers(Oid table);

  // Makes the flow or replaces its program, under the caller's present settings.
  static Flow store(std::string_view name, std::string_view program);
  void drop(bool cascade) const;

  // As the owner and with the flow's settings; names are looked for in `first_schema` first.
  void as_owner(FunctionRef<void()> body, std::string_view first_schema = {}) const;

  std::string table(std::string_view table_name) const { return quote_name(name, table_name); }
  std::string sample_schema() const { return name + "_sample"; }
  std::string staging_schema() const { return "rinse_staging_" + name; }
  std::string resumed_schema() const { return "rinse_resumed_" + name; }

  // Whether the schema exists. Raises an error if it is another role's.
  bool has_schema(std::string_view schema_name) const;
  // With everything in it.
  void drop_work_schema(std::string_view schema_name) const;

  flow::Tokens tokens_of(std::string_view text) const override { return flows::tokens_of(text); }
  std::string program_of(const flow::Token& flow_name) const override;

  std::string name;
  Oid schema = InvalidOid;
  Oid owner = InvalidOid;
  // Empty when it has been lost or tampered with.
  std::string program;
  std::string search_path;
  std::string date_style;
  std::string time_zone;
  bool made_schema = false;

 private:
  // Without its program.
  static std::optional<Flow> in(Oid schema);
  // Empty unless the role may read it, and it is the one that was defined.
  std::string read_program(Oid reader) const;

  std::string program_digest_;
};

}  // namespace rinse::pg::flows
