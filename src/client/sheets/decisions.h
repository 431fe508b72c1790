#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/sheets/questions.h"

namespace rinse::client::sheets {

enum class Action { correct, dismiss, retry, accept, reject, same, different };

// On one exception, cell or pair. Several lines may add up to it.
struct Decision {
  Action action = Action::correct;
  Reference reference;
  // For `correct`: the new values by column.
  std::map<std::string, Value> cells;
  std::vector<uint64_t> rows;
  // Names the first line to a person, as in "key 7, city".
  std::string label;
  // For a flow's exception: the value that is corrected.
  Value former = {};
};

enum class Outcome { applied, already, unclear, changed, refused, ignored_edit };

// What became of the answered lines.
class Report {
 public:
  struct Problem {
    uint64_t row;
    Outcome outcome;
    std::string label;
    std::string text;
  };

  void add(Outcome outcome, uint64_t row, const std::string& label, const std::string& text = "");
  void add(Outcome outcome, const Decision& decision, const std::string& text = "");

  uint64_t count(Outcome outcome) const;
  // The first thousand, in the order of their rows.
  const std::multimap<uint64_t, Problem>& problems() const { return problems_; }
  // Of the lines that were applied.
  const std::map<Action, uint64_t>& actions() const { return actions_; }
  bool has_corrected_a_flow() const { return has_corrected_a_flow_; }

 private:
  std::map<Outcome, uint64_t> counts_;
  std::map<Action, uint64_t> actions_;
  std::multimap<uint64_t, Problem> problems_;
  bool has_corrected_a_flow_ = false;
};

// Call it in a transaction. A decision that the server does not take leaves no trace.
void make_decisions(Connection& connection, const std::string& table,
                    const std::vector<Decision>& decisions, Report& report);

}  // namespace rinse::client::sheets
