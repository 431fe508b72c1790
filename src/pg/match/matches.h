#pragma once

#include "pg/match/input.h"

namespace rinse::pg {

// What to match in a relation, and how.
struct MatchRequest {
  // Without them: those of the model's comparisons, or all but the keys.
  std::optional<std::vector<std::string>> columns = {};
  std::optional<std::string> key = {};
  std::optional<match::Model> model = {};
  Sources sources = {};
  std::optional<double> threshold = {};
  // SQL for a FROM item to read in the relation's place. It has that one's columns and key.
  std::string from = {};
  // In place of those on the relation.
  std::optional<store::StoredVerdicts> verdicts = {};
  bool is_quiet = false;
};

// The model and the matches of a relation of any size. Making one reads the rows, and fits the
// model unless it is complete. It may own temporary files, and so belongs on the stack.
class Matches {
 public:
  Matches(const Source& source, const MatchRequest& request);
  ~Matches();

  const match::Model& model() const;
  uint64_t rows() const;
  size_t verdict_count() const;

  // Every row once.
  void for_each_member(FunctionRef<void(const match::Member&)> visit);
  // Excerpts that fit in memory. Each cluster of several rows lies whole in one of them.
  void for_each_part(match::PartVisitor visit);
  void for_each_match(FunctionRef<void(const match::Match&)> visit);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace rinse::pg
