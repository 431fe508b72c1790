#pragma once

#include "core/flow/job.h"

// The SQL around a step's own: reading its inputs, numbering its rows, and labelling clusters.
namespace rinse::flow {

// Changes values on their way from the table `t` to a step.
class Overlay {
 public:
  explicit Overlay(const std::vector<Column>& columns);

  // `changes` is a SELECT of `found_by` and the new value as text.
  void add(std::string_view column_name, std::string_view changes, std::string_view found_by);
  // As Relation::rows. With `sample`, it has that many rows, always the same ones.
  std::string rows(std::string_view key, std::string_view table,
                   std::optional<uint64_t> sample = {}) const;

 private:
  const std::vector<Column>& columns_;
  Names values_;
  std::string joins_;
  int count_ = 0;
};

// The same columns and no rows, for looking at a step's own expressions.
Relation stub_of(const Relation& relation, bool integer_key);

// Without those that say where a row came from.
std::vector<Column> own_columns(std::vector<Column> columns);

// A search for the units of a job that raise an error. The table `units` has them by number, and
// `bad` takes the number, SQLSTATE and message of each that is found.
struct BadUnits {
  const Job& job;
  std::string units;
  std::string bad;

  // What to fill `units` with.
  std::string numbered() const;
  // Runs the job on the units from $1 to $2. Its first column is the unit's number, in order.
  std::string probe() const;
  // rinse_key, rinse_part, reason, sqlstate and record.
  std::string exceptions() const;
  std::string without_them(Head head) const;
};

// Where some of a step's rows come from.
struct Origin {
  // For the exceptions.
  std::string input;
  // As Edge::origin. Without it, a unit's key is its row_id.
  std::optional<int64_t> code = {};
};

// A table of BadUnits::exceptions(), as rows of one that gathers all that failed in a step.
// `as_second` is for the rows of a MATCHING's second input, on their own.
std::string with_origin(std::string_view exceptions, const Origin& origin, bool as_second);
// From that into the step's table of exceptions, numbered by the table `ids` if there is one.
std::string insert_exceptions(std::string_view table, const std::string& failed,
                              std::string_view ids);
// Statements that leave one order of each pair that passed or failed in both. `failed` may be
// empty.
std::string drop_mirrored(std::string_view pairs, std::string_view failed);

// A table or subquery with rinse_key and rinse_part. New rows are numbered in the order of those,
// or of rinse_place if there is one.
struct Part {
  std::string from;
  std::vector<Column> columns;
  // As Edge::origin.
  int64_t origin;
  size_t offset;
};

// Puts the parts together by column name, each row under the row_id that it has always had.
// `check_types` gets each column that an earlier part has with another type.
std::string numbered_union(
    const std::vector<Part>& parts, std::string_view ids,
    FunctionRef<void(const Column& first, const Column& later, size_t offset)> check_types);

// To a QUERY, another step's row_id is a column like any other, and is kept under another name.
std::string kept_as(const std::string& column);
// A QUERY as a Part. `key` is SQL for the key of its row `q`, or is empty.
std::string keyed_query(std::string_view select, const std::vector<Column>& columns,
                        std::string_view key);

// The MAPPING that gives key, other_key and score for each pair that a CLUSTERING lets pass.
Branch scored_pairs(const Step& clustering, const Relation& pairs);
// Those with each key replaced by its row_id, which `ids` has under these origins.
std::string pairs_by_row_id(std::string_view pairs, std::string_view ids, int64_t origin,
                            int64_t other_origin);
// Those with the `source` of each member, as SQL over the members' columns.
std::string pairs_with_sources(std::string_view pairs, std::string_view members,
                               std::string_view source);

// The MAPPING that computes what BY same(...) or BY learned(...) compares.
Branch compared_keys(const Step& clustering, const Relation& input);
// From a table of that: a SELECT of key and cluster. Members that it leaves out stand alone.
std::string labels_by_keys(const Method& method, std::string_view table);
// The table of a CLUSTERING, from members with a row_id and labels whose key is that.
std::string clustered(const Relation& members, std::string_view labels);

// A MAPPING that computes the arguments and options of a method, for looking at them.
Branch arguments_of(const Method& method, const Input& input);

}  // namespace rinse::flow
