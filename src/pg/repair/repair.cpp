#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "pg/repair/decisions.h"
#include "pg/repair/examined.h"
#include "pg/repair/replacements.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/sql/row_key.h"
#include "pg/store/review_log.h"
#include "pg/store/reviewer.h"
#include "pg/store/side_table.h"
#include "pg/write/change_log.h"

namespace rinse::pg {
namespace {

using repair::Action;
using repair::Fault;
using repair::SuspectCell;

// The arguments that the verbs on repairs share. All columns are evidence, whichever are
// asked about.
class Request {
 public:
  // The places of the arguments. "kinds" follows "columns", and "reported_by" follows "dictionary".
  struct Places {
    int key;
    int columns;
    int dictionary;
  };

  Request(const Source& source, Args args, Places at)
      : source_(source), columns_(source.columns(args.optional_texts(at.columns))) {
    if (!args.is_null(at.columns + 1)) {
      kinds_.emplace();
      for (const std::string& kind : args.texts(at.columns + 1))
        kinds_->push_back(choose<Fault>(kind));
    }
    options = {args.optional_text(at.key), args.optional_text(at.dictionary + 1),
               args.optional_text(at.dictionary)};
    if (!options.dictionary) return;
    if (args.is_null(at.columns)) {
      throw Error(sqlstate::invalid_parameter_value,
                  "a dictionary needs the columns that it is for", "Name them in \"columns\".");
    }
    options.dictionary_columns = columns_;
  }

  void for_each_suspect(const Examined& table, FunctionRef<void(const SuspectCell&)> visit) const {
    std::vector<bool> is_asked_for;
    for (const SourceColumn& column : source_.columns())
      is_asked_for.push_back(has_column(column.name));
    table.for_each_suspect([&](const SuspectCell& suspect) {
      const repair::Finding& finding = suspect.finding;
      if (kinds_ && std::count(kinds_->begin(), kinds_->end(), finding.fault) == 0) return;
      // Half a move would lose a value.
      if (is_asked_for[suspect.column] ||
          (finding.fault == Fault::misplaced && has_column(finding.against))) {
        visit(suspect);
      }
    });
  }

  Examined::Options options;

 private:
  bool has_column(std::string_view name) const {
    return std::any_of(columns_.begin(), columns_.end(),
                       [&](const SourceColumn& column) { return column.name == name; });
  }

  const Source& source_;
  std::vector<SourceColumn> columns_;
  std::optional<std::vector<Fault>> kinds_;
};

// Rounded down, so that 0.99 is reached.
double confidence_of(const SuspectCell& suspect) {
  return std::floor(100 * suspect.finding.confidence) / 100;
}

// A delegate could write a dictionary that turns any value into any other.
store::Reviewer reviewer_for(const Source& source, const Request& request) {
  store::Reviewer reviewer(source);
  reviewer.require_all("repairs as a whole");
  if (request.options.dictionary) reviewer.refuse_to_delegate("a dictionary");
  return reviewer;
}

// Cells that are named by their keys are decided anew. Of the others, those that are decided stay
// so, which lets a user reject a few and then accept the rest.
Value decide(Args args, std::string_view verb, Action action) {
  const Source source(args.oid(0));
  Request request(source, args, {.key = 4, .columns = 1, .dictionary = 6});
  const double min_confidence = share_argument(args, 5);
  std::optional<Dictionary> keys;
  if (!args.is_null(3)) {
    keys.emplace();
    for (const std::string& key : args.texts(3)) keys->add(key);
  }
  request.options.obeys_decisions = !keys;
  const store::Reviewer reviewer = reviewer_for(source, request);
  reviewer.as_owner([&] { store::lock_for_review(source); });
  const store::Run run(verb, source);
  const Examined table(source, request.options);
  Decisions decisions(source, action);
  request.for_each_suspect(table, [&](const SuspectCell& suspect) {
    const repair::Finding& finding = suspect.finding;
    const bool is_chosen = keys ? keys->find(suspect.key).has_value() : !finding.is_final;
    const bool is_open = action == Action::keep ||
                         (finding.suggestion && (keys || finding.action == Action::review));
    if (is_chosen && is_open && confidence_of(suspect) >= min_confidence) decisions.add(suspect);
  });
  const Decisions::Stored stored = decisions.store();
  if (stored.contradicted > 0) {
    notice(fmt::format(
               "{} of the guesses were not accepted, since each contradicts another about its row",
               stored.contradicted),
           "Name the column that is wrong in \"columns\".");
  }
  if (stored.decisions > 0) {
    store::log_decision(source, run,
                        {.action = verb,
                         .table = source.oid(),
                         .details = decisions.details(),
                         .count = stored.cells});
  }
  run.finish({{"cells", stored.cells}, {"decisions", stored.decisions}});
  return row(args, {stored.cells, stored.decisions, run.id()});
}

}  // namespace

RINSE_FUNCTION(problems) {
  const Source source(args.oid(0));
  const std::vector<ListedProblem> problems = Examined(source, {.lists_problems = true}).problems();
  Rows rows(args);
  for (const ListedProblem& problem : problems) {
    rows.add(
        {problem.column_name, problem.description, problem.count, problem.example, problem.fix});
  }
  return Rows::done();
}

RINSE_FUNCTION(suggest_repairs) {
  const Source source(args.oid(0));
  const Request request(source, args, {.key = 1, .columns = 2, .dictionary = 4});
  const Examined table(source, request.options);
  Rows rows(args);
  request.for_each_suspect(table, [&](const SuspectCell& suspect) {
    const repair::Finding& finding = suspect.finding;
    rows.add({suspect.key, source.columns()[suspect.column].name, suspect.value, finding.suggestion,
              name_of(finding.action), confidence_of(suspect), finding.reason,
              name_of(finding.fault), name_of(finding.basis)});
  });
  return Rows::done();
}

RINSE_FUNCTION(accept_repairs) { return decide(args, "accept_repairs", Action::replace); }

RINSE_FUNCTION(reject_repairs) { return decide(args, "reject_repairs", Action::keep); }

RINSE_FUNCTION(repair) {
  const Source source(args.oid(0));
  const double min_confidence = share_argument(args, 2);
  const Request request(source, args, {.key = 1, .columns = 3, .dictionary = 5});
  if (store::Reviewer::delegate(source)) reviewer_for(source, request);
  store::as_owner_for_delegate(source, [&] { lock_for_change(source); });
  RowKey::lasting(source, request.options.key);
  const store::Run run("repair", source);
  uint64_t replaced = 0;
  uint64_t to_review = 0;
  sql::with_fresh_snapshot([&] {
    Replacements replacements(source);
    request.for_each_suspect(Examined(source, request.options), [&](const SuspectCell& suspect) {
      if (suspect.finding.action == Action::replace && confidence_of(suspect) >= min_confidence) {
        replacements.add(suspect.place, suspect.key, suspect.column, suspect.value,
                         *suspect.finding.suggestion);
      } else {
        ++to_review;
      }
    });
    store::as_owner_for_delegate(
        source, [&] { replaced = replacements.make(ChangeLog(run), request.options.key); });
    to_review += replacements.size() - replaced;
  });
  if (replaced > 0)
    store::log_decision(source, run,
                        {.action = "repair", .table = source.oid(), .count = replaced});
  run.finish({{"replaced", replaced}, {"to_review", to_review}});
  return row(args, {replaced, to_review, run.id()});
}

}  // namespace rinse::pg
