#include "client/sheets/decisions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "client/failure.h"
#include "client/terminal.h"

namespace rinse::client::sheets {
namespace {

using Batch = std::vector<const Decision*>;
// Why each was not taken, by its id.
using Refusals = std::map<std::string, std::string>;

constexpr std::string_view stale = "55006";

// Bad data, a broken constraint, a trigger's objection, or a missing right. A flow also refuses
// where an exception stands for several rows, or its source has changed.
bool is_about_one_decision(const Failure& failure, Kind kind) {
  const std::string& code = failure.sqlstate;
  if (kind == Kind::flow_exception && (code == "42809" || code == "42703" || code == "55000"))
    return true;
  return code == stale || code == "42501" || code.starts_with("22") || code.starts_with("23") ||
         code.starts_with("P0");
}

Json json_of(const Value& value) { return value ? Json(*value) : Json(); }

// Ids need no quotes.
std::string ids_of(const Batch& batch, FunctionRef<bool(Action)> test) {
  std::string ids;
  for (const Decision* decision : batch) {
    if (test(decision->action)) ids += (ids.empty() ? "" : ",") + decision->reference.id;
  }
  return '{' + ids + '}';
}

class Maker {
 public:
  Maker(Connection& connection, const std::string& table, Report& report)
      : connection_(connection), table_(table), report_(report) {}

  // Tries them together, which is quick and lets rows depend on each other. If some fail, it takes
  // all back and tries the rest, so that the sheet's lines stay valid for another attempt.
  void make(Batch batch) {
    while (!batch.empty()) {
      Refusals refusals;
      unchanged_.clear();
      connection_.run("SAVEPOINT deciding");
      try {
        refusals = attempt(batch);
      } catch (const Failure& failure) {
        if (!is_about_one_decision(failure, batch[0]->reference.kind)) throw;
        roll_back();
        return make_apart(batch, failure);
      }
      if (refusals.empty()) return conclude(batch);
      roll_back();
      std::erase_if(batch, [&](const Decision* decision) {
        const auto refusal = refusals.find(decision->reference.id);
        if (refusal != refusals.end()) report_.add(Outcome::refused, *decision, refusal->second);
        return refusal != refusals.end();
      });
    }
  }

 private:
  void roll_back() {
    connection_.run("ROLLBACK TO deciding");
    connection_.run("RELEASE deciding");
  }

  void make_apart(const Batch& batch, const Failure& failure) {
    if (batch.size() == 1) {
      const Outcome outcome = failure.sqlstate == stale ? Outcome::changed : Outcome::refused;
      return report_.add(outcome, *batch[0], failure.what());
    }
    const auto middle = batch.begin() + std::ssize(batch) / 2;
    make({batch.begin(), middle});
    make({middle, batch.end()});
  }

  void conclude(const Batch& batch) {
    connection_.run("RELEASE deciding");
    for (const Decision* decision : batch) {
      report_.add(unchanged_.contains(decision) ? Outcome::already : Outcome::applied, *decision);
    }
  }

  Refusals attempt(const Batch& batch) {
    size_t done = 0;
    for (const Decision* decision : batch) {
      make_one(*decision);
      terminal::show_progress(fmt::format("Applying: {} of {}", ++done, batch.size()));
    }
    if (batch[0]->reference.kind == Kind::exception) return retry(batch);
    return batch[0]->reference.kind == Kind::repair ? repair(batch) : Refusals();
  }

  void make_one(const Decision& decision) {
    const Reference& subject = decision.reference;
    if (subject.kind == Kind::pair) {
      const std::string changed =
          connection_.value("SELECT changed FROM rinse.decide_pair($1, $2, $3, $4, version => $5)",
                            {table_, subject.id, subject.part,
                             decision.action == Action::same ? "t" : "f", subject.version});
      if (changed != "t") unchanged_.insert(&decision);
    } else if (subject.kind == Kind::flow_exception) {
      const size_t space = subject.id.find(' ');
      const auto& [column, value] = *decision.cells.begin();
      const Json values = Json::array({json_of(value), json_of(decision.former)});
      connection_.run(
          "SELECT rinse.correct_exception($1, $2, $3, $4, $5::jsonb ->> 0, $5::jsonb ->> 1)",
          {table_, subject.id.substr(space + 1), subject.id.substr(0, space), column,
           values.dump()});
    } else if (decision.action == Action::dismiss) {
      connection_.run("SELECT rinse.dismiss($1, ARRAY[$2::bigint], version => $3)",
                      {table_, subject.id, subject.version});
    } else if (decision.action == Action::correct) {
      Json cells = Json::object();
      for (const auto& [column, value] : decision.cells) cells[column] = json_of(value);
      if (subject.kind == Kind::exception) {
        connection_.run("SELECT rinse.edit_exception($1, $2, $3, version => $4)",
                        {table_, subject.id, cells.dump(), subject.version});
      } else if (connection_.value(
                     "SELECT changed FROM rinse.correct_repair($1, $2, $3::jsonb #>> '{}')",
                     {table_, subject.id, cells.front().dump()}) == "0") {
        unchanged_.insert(&decision);
      }
    }
  }

  Refusals retry(const Batch& batch) {
    const std::string ids = ids_of(batch, [](Action action) { return action != Action::dismiss; });
    Refusals refusals;
    if (ids == "{}") return refusals;
    connection_.run("SELECT rinse.retry($1, exception_ids => $2)", {table_, ids});
    for (const Json& exception : objects_of(connection_, R"(
             SELECT exception_id::text, reasons
             FROM rinse.open_exceptions($1, n => NULL, exception_ids => $2) WHERE status = 'open')",
                                            {table_, ids})) {
      refusals[exception["exception_id"]] = "the row is still bad: " + reasons_of(exception);
    }
    return refusals;
  }

  Refusals repair(const Batch& batch) {
    for (const Action answer : {Action::reject, Action::accept}) {
      const std::string ids = ids_of(batch, [&](Action action) { return action == answer; });
      if (ids == "{}") continue;
      connection_.run("SELECT rinse.decide_repairs($1, $2, suggestion_ids => $3)",
                      {table_, answer == Action::accept ? "t" : "f", ids});
    }
    const std::string ids = ids_of(batch, [](Action action) { return action != Action::reject; });
    Refusals refusals;
    if (ids == "{}") return refusals;
    connection_.run("SELECT rinse.apply_repairs($1, suggestion_ids => $2)", {table_, ids});
    for (const Json& cell : objects_of(connection_, R"(
             SELECT suggestion_id FROM rinse.repair_cells($1, n => NULL, suggestion_ids => $2)
             WHERE status <> 'applied')",
                                       {table_, ids})) {
      refusals[cell["suggestion_id"]] = "the table does not take this value";
    }
    return refusals;
  }

  Connection& connection_;
  const std::string& table_;
  Report& report_;
  // Those of the attempt at hand that the server had already.
  std::set<const Decision*> unchanged_;
};

}  // namespace

void Report::add(Outcome outcome, uint64_t row, const std::string& label, const std::string& text) {
  constexpr size_t max_problems = 1000;
  ++counts_[outcome];
  if (outcome == Outcome::applied || outcome == Outcome::already) return;
  problems_.emplace(row, Problem{row, outcome, label, text});
  if (problems_.size() > max_problems) problems_.erase(std::prev(problems_.end()));
}

void Report::add(Outcome outcome, const Decision& decision, const std::string& text) {
  for (const uint64_t row : decision.rows) add(outcome, row, decision.label, text);
  if (outcome != Outcome::applied) return;
  ++actions_[decision.action];
  if (decision.reference.kind == Kind::flow_exception) has_corrected_a_flow_ = true;
}

uint64_t Report::count(Outcome outcome) const {
  return counts_.contains(outcome) ? counts_.at(outcome) : 0;
}

void make_decisions(Connection& connection, const std::string& table,
                    const std::vector<Decision>& decisions, Report& report) {
  // Verdicts come first, since a repair makes those on its row stale.
  for (const Kind kind : {Kind::pair, Kind::flow_exception, Kind::exception, Kind::repair}) {
    Batch batch;
    for (const Decision& decision : decisions) {
      if (decision.reference.kind == kind) batch.push_back(&decision);
    }
    Maker(connection, table, report).make(std::move(batch));
  }
  terminal::clear_progress();
}

}  // namespace rinse::client::sheets
