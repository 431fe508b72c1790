#pragma once

#include "pg/flow/workspace.h"

namespace rinse::pg::flows {

// Where some of a step's rows come from.
struct Origin {
  // For the exceptions.
  std::string input;
  // As Edge::origin. Without it, a unit's key is its row_id.
  std::optional<int64_t> code = {};
};

// Makes the tables of one step: it sets bad units aside, numbers rows and applies corrections.
class StepTables {
 public:
  StepTables(Workspace& workspace, const flow::Step& step, Outcome& outcome)
      : workspace_(workspace), step_(step), outcome_(outcome) {}

  std::string name() const { return identifier(step_.name); }
  // With the step's aliases in scope.
  std::string scoped(std::string_view select) const;

  // A table that lasts until finish(). create() or run() makes it.
  std::string scratch(std::string_view purpose);
  void create(const std::string& table, std::string_view select);
  std::vector<flow::Column> columns_of_select(std::string_view select);

  // As create(). Units that raise a data error are left out, and go to the handler or to the
  // exceptions. `as_second` is for the rows of a MATCHING's second input, on their own.
  void run(const std::string& table, const flow::Job& job, flow::Head head, const Origin& origin,
           bool as_second = false);

  // The rows of a Relation that run() has not set aside.
  std::string without_failed(const std::string& rows) const;

  // Of a pair that passed or failed in both orders, one is enough.
  void keep_one_order(const std::string& pairs) const;

  // A table or subquery with rinse_key and rinse_part. New rows are numbered in the order of
  // those, or of rinse_place if there is one.
  struct Part {
    std::string from;
    std::vector<flow::Column> columns;
    int64_t origin;
    size_t offset;
  };
  // Puts the parts together by column name, each row under the row_id that it has always had.
  void number(const std::string& table, const std::vector<Part>& parts);
  std::string ids() const;

  // Once the step's own table is made. `clusters` is the input of a MERGING.
  void finish(std::string_view clusters = {});

 private:
  // If there are bad units, hands over a SELECT of them and returns true.
  bool sift(const std::string& table, const flow::Job& job, flow::Head head,
            FunctionRef<void(const std::string&)> take_exceptions);
  void call_handler(const std::string& table, flow::Head head, const std::string& exceptions);
  void create_unscoped(const std::string& table, std::string_view select);
  std::string numbering(std::string_view rows) const;
  void make_exceptions();
  void apply_corrections(std::string_view clusters) const;

  Workspace& workspace_;
  const flow::Step& step_;
  Outcome& outcome_;
  Names scratch_;
  std::string failed_;
  bool failed_are_numbered_ = false;
  uint64_t rows_created_ = 0;
};

constexpr std::string_view query_advice =
    "A query cannot set rows aside. Compute the value that fails in a MAPPING, which can.";

// Raises an error when the step has more exceptions than it allows.
void enforce_exception_limit(const flow::Step& step, const Outcome& outcome,
                             std::string_view example);

}  // namespace rinse::pg::flows
