#pragma once

#include <deque>

#include "pg/match/input.h"

namespace rinse::pg {

// The second table of a link.
struct LinkRequest {
  Oid other;
  std::optional<std::string> other_key = {};
  std::vector<match::ColumnMapping> mapping = {};
  match::Cardinality cardinality = match::Cardinality::automatic;
};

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
  std::optional<LinkRequest> link = {};
  // Verdicts may be wanted as labels, and must then not give the answers away.
  bool obeys_verdicts = true;
};

// The model and the matches of a relation of any size. Making one reads the rows, and fits the
// model unless it is complete. It may own temporary files, and so belongs on the stack.
class Matches {
 public:
  Matches(const Source& source, const MatchRequest& request);

  const match::Model& model() const { return findings_->model(); }
  uint64_t rows() const { return first().rows(); }
  size_t verdict_count() const { return verdicts_.size(); }

  void for_each_member(FunctionRef<void(const match::Member&)> visit) const {
    findings_->for_each_member(visit);
  }
  void for_each_part(match::PartVisitor visit) const { findings_->for_each_part(visit); }
  void for_each_match(FunctionRef<void(const match::Match&)> visit) const {
    findings_->for_each_match(visit);
  }

  // These number the rows alike.
  match::Findings& findings() { return *findings_; }
  const std::vector<match::Verdict>& verdicts() const { return verdicts_; }
  const MatchInput& first() const { return inputs_.front(); }
  const MatchInput& second() const { return inputs_.back(); }

 private:
  // Leaves no findings if memory does not suffice, but may then give the model.
  std::optional<match::Model> match_in_memory(const match::Options& options);

  std::deque<MatchInput> inputs_;
  std::vector<match::Verdict> verdicts_;
  std::vector<match::Notice> notices_;
  std::unique_ptr<match::Findings> findings_;
};

}  // namespace rinse::pg
