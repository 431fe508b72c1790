#pragma once

#include "pg/flow/workspace.h"
#include "pg/runtime/context.h"

namespace rinse::pg::flows {

using flow::Origin;

// Makes the tables of one step: it sets bad units aside, numbers rows and applies corrections.
class StepTables {
 public:
  StepTables(Workspace& workspace, const flow::Step& step, Outcome& outcome)
      : workspace_(workspace), step_(step), outcome_(outcome) {}

  // The table for the step's rows.
  std::string name() const { return patch_ ? patch_->rows : quote_name(step_.name); }
  // From here on, the step computes only a patch of its published table.
  void start_patch();
  // Once name() is made. `keys` selects the row_ids that it replaces, and `members` those of a
  // MERGING's members that it has to do with.
  void end_patch(std::string_view keys, std::string members = {});
  // With the step's aliases in scope.
  std::string scoped(std::string_view select) const;

  // A table that lasts until finish(). create() or run() makes it.
  std::string scratch(std::string_view purpose);
  void create(const std::string& table, std::string_view select);
  // A scratch table with the rows, whose columns are c0, c1 and so on. Clears them.
  std::string keep(RowBuffer& rows, std::string_view purpose);
  // An empty table with its columns.
  Source shape_of(std::string_view select);

  // As create(). Units that raise a data error are left out, and go to the handler or to the
  // exceptions. `as_second` is for the rows of a MATCHING's second input, on their own.
  void run(const std::string& table, const flow::Job& job, flow::Head head, const Origin& origin,
           bool as_second = false);

  // The rows of a Relation that run() has not set aside.
  std::string without_failed(const std::string& rows) const;

  // Of a pair that passed or failed in both orders, one is enough.
  void keep_one_order(const std::string& pairs) const {
    execute(flow::drop_mirrored(pairs, failed_));
  }

  // Puts the parts together by column name, each row under the row_id that it has always had.
  void number(const std::string& table, const std::vector<flow::Part>& parts);
  std::string ids() const;

  // Once the step's own table is made.
  void finish();

 private:
  // Makes the table without the bad units. Returns a table of those, or nothing if there are none.
  std::string sift(const std::string& table, const flow::Job& job, flow::Head head);
  void call_handler(const std::string& table, flow::Head head, const std::string& exceptions);
  void create_unscoped(const std::string& table, std::string_view select);

  void make_exceptions();

  Workspace& workspace_;
  const flow::Step& step_;
  Outcome& outcome_;
  Names scratch_;
  std::string failed_;
  bool failed_are_numbered_ = false;
  uint64_t rows_created_ = 0;
  std::optional<Patch> patch_;
  std::string patched_members_;
};

// The clusters of rows, on their way into a scratch table.
class Labels {
 public:
  explicit Labels(Oid type_of_cluster)
      : rows_(std::array<Oid, 2>{TEXTOID, type_of_cluster}, RowBuffer::Storage::spills) {}

  template <typename Cluster>
  void add(Cell key, Cluster cluster) {
    const ScratchContext scratch;
    rows_.add(std::array<Value, 2>{key, cluster});
  }
  // A SELECT of key and cluster.
  std::string keep(StepTables& tables) {
    return "SELECT c0 AS key, c1 AS cluster FROM " + tables.keep(rows_, "labels");
  }

 private:
  RowBuffer rows_;
};

constexpr std::string_view query_advice =
    "A query cannot set rows aside. Compute the value that fails in a MAPPING, which can.";

}  // namespace rinse::pg::flows
