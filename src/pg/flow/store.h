#pragma once

#include "pg/flow/server.h"
#include "pg/runtime/source.h"

// Where a flow is kept: in its own schema, in objects of its owner's. So a dump holds it as it
// holds any table, and no grant lets another role write SQL that the owner would run.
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

  // Makes the flow or replaces its program, under the caller's present settings.
  static Flow store(std::string_view name, std::string_view program);
  void drop(bool cascade) const;

  // As the owner and with the flow's settings; names are looked for in `first_schema` first.
  void as_owner(FunctionRef<void()> body, std::string_view first_schema = {}) const;

  std::string table(std::string_view table_name) const { return qualified(name, table_name); }
  std::string ids_of(std::string_view step) const {
    return table("rinse_ids_" + std::string(step));
  }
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
  std::string program;
  std::string search_path;
  std::string date_style;
  std::string time_zone;
  bool made_schema = false;

 private:
  static std::optional<Flow> in(Oid schema);
};

// How a step's rows lead to those of one input.
struct Edge {
  // A table of the flow, or a source's qualified name.
  std::string input;
  bool is_step = false;
  // "row_id", "cluster", "key" or "part" (columns of the step's ids), or "table".
  std::string via;
  Names key = {};
  // Which of the step's ids come from here.
  int64_t origin = 0;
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

  // In the order in which they ran.
  std::vector<StepState> steps() const;
  void save(const StepState& step, size_t place) const;
  void forget_steps_but(const Names& kept) const;

  // The tables that the flow made, by qualified name, and that still have that name.
  Names made() const;
  // `elsewhere` is the table's schema, when it is not this one.
  void note_made(std::string_view name, std::optional<std::string_view> elsewhere = {}) const;
  // Drops those tables, the record among them.
  void drop(bool cascade) const;

 private:
  std::string schema_;
};

// What the keys of a source mean, as StepState::identity.
std::string source_identity(const Source& source, const Names& key);

// SQL for the key of the row `alias`: a bigint, or else a text.
std::string key_sql(const Names& key, const std::vector<flow::Column>& columns,
                    std::string_view alias);

}  // namespace rinse::pg::flows
