#include "pg/match/matches.h"

#include "core/match/spilled_matcher.h"
#include "pg/runtime/notice.h"

namespace rinse::pg {

Matches::Matches(const Source& source, const MatchRequest& request) {
  std::optional<LentVerdicts> lent;
  if (request.verdicts) lent.emplace(source.oid(), *request.verdicts);
  // Matching takes more than three times the memory of the columns.
  const size_t most_used = memory::used() + memory::available() / 3;
  using Role = MatchInput::Role;
  inputs_.emplace_back(source, request.columns, request.key, request.model,
                       request.link ? Role::first_of_two : Role::only_table, request.sources,
                       request.from, most_used);
  std::optional<Source> other;
  if (request.link) {
    inputs_.emplace_back(other.emplace(request.link->other), std::nullopt, request.link->other_key,
                         request.model, Role::second_of_two, Sources(), "", most_used);
  }

  const auto options = [&] {
    match::Options given = first().options();
    verdicts_.assign(given.verdicts.begin(), given.verdicts.end());
    if (other) verdicts_ = link_verdicts(source, first(), *other, second());
    given.verdicts = request.obeys_verdicts ? verdicts_ : std::span<const match::Verdict>();
    given.threshold = request.threshold;
    if (request.link) {
      given.mapping = request.link->mapping;
      given.cardinality = request.link->cardinality;
    }
    return given;
  };
  std::optional<match::Model> fitted;
  if (!first().is_spilled() && !second().is_spilled()) fitted = match_in_memory(options());
  if (!findings_) {
    std::vector<match::SpilledTable*> tables;
    for (MatchInput& input : inputs_) tables.push_back(&input.spill());
    match::Options given = options();
    if (fitted) given.model = std::move(fitted);
    findings_ = std::make_unique<match::SpilledMatcher>(tables, given);
    if (notices_.empty()) notices_ = findings_->notices();
  }
  for (const match::Notice& one : notices_) {
    if (!request.is_quiet) notice(one.message, one.hint);
  }
}

std::optional<match::Model> Matches::match_in_memory(const match::Options& options) {
  std::vector<match::Table> tables;
  for (const MatchInput& input : inputs_) tables.push_back(input.table());
  try {
    auto matcher = std::make_unique<match::Matcher>(tables, options);
    notices_ = matcher->notices();
    if (matcher->bytes_to_work() > memory::available()) return matcher->model();
    findings_ = std::move(matcher);
  } catch (const memory::Exhausted&) {
    findings_.reset();
  }
  return std::nullopt;
}

}  // namespace rinse::pg
