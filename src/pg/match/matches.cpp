#include "pg/match/matches.h"

namespace rinse::pg {

class Matches::State {
 public:
  State(const Source& source, const MatchRequest& request)
      : input(source, request.columns, request.key, request.model, MatchInput::Role::only_table,
              request.sources, request.from),
        matcher(input.table(), [&] {
          match::Options options = input.options();
          options.threshold = request.threshold;
          return options;
        }()) {}

  MatchInput input;
  match::Matcher matcher;
};

Matches::Matches(const Source& source, const MatchRequest& request) {
  std::optional<LentVerdicts> lent;
  if (request.verdicts) lent.emplace(source.oid(), *request.verdicts);
  state_ = std::make_unique<State>(source, request);
  if (!request.is_quiet) tell(state_->matcher);
}

Matches::~Matches() = default;

const match::Model& Matches::model() const { return state_->matcher.model(); }
uint64_t Matches::rows() const { return state_->input.table().rows(); }
size_t Matches::verdict_count() const { return state_->input.options().verdicts.size(); }

void Matches::for_each_member(FunctionRef<void(const match::Member&)> visit) {
  const match::Clusters clusters = state_->matcher.clusters();
  const Column& keys = state_->input.table().keys;
  for (match::Row row = 0; row < keys.rows(); ++row)
    visit({row, keys.cell(row), clusters.numbers[row], clusters.probabilities[row]});
}

void Matches::for_each_part(match::PartVisitor visit) {
  visit(state_->input.table(), state_->matcher, state_->input.options().verdicts);
}

void Matches::for_each_match(FunctionRef<void(const match::Match&)> visit) {
  const Column& keys = state_->input.table().keys;
  state_->matcher.for_each_match([&](const match::ScoredPair& pair) {
    visit({pair, keys.cell(pair.row), keys.cell(pair.other_row)});
  });
}

}  // namespace rinse::pg
