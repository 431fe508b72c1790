#include "core/repair/scorer.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/repair/priors.h"

namespace rinse::repair {
namespace {

double chance_of(double odds) { return std::isinf(odds) ? 1 : odds / (1 + odds); }

Action action_for(const Proposal& proposal) {
  const Finding& finding = proposal.correction.finding;
  const bool has_result = finding.suggestion || proposal.correction.method > Method::value;
  if (!has_result || proposal.permission == Permission::withheld) return Action::review;
  const bool is_safe = finding.basis != Basis::guess && finding.confidence >= Scorer::sure;
  return is_safe || proposal.permission == Permission::granted ? Action::replace : Action::review;
}

}  // namespace

void Scorer::judge(std::span<Proposal> proposals, std::span<const uint64_t> cells) const {
  constexpr int rounds = 12;
  // Sums are in fixed point, so that the order of the proposals leaves no trace.
  constexpr double unit = 1 << 24;
  InterruptTicker ticker;
  std::map<Subject, Vector<Proposal*>> by_subject;
  for (Proposal& proposal : proposals) {
    Finding& finding = proposal.correction.finding;
    const bool needs_rate = proposal.evidence.kind == Evidence::Kind::likelihood_ratio;
    finding.suspicion = needs_rate ? 0 : chance_of(proposal.evidence.weight);
    if (needs_rate) by_subject[{proposal.correction.column, finding.fault}].push_back(&proposal);
  }
  for (const auto& [subject, alike] : by_subject) {
    double known = 0;
    if (mended_.contains(subject)) known += mended_.at(subject);
    if (mended_in_table_.contains(subject.second)) {
      known += mended_in_table_.at(subject.second) / static_cast<double>(cells.size());
    }
    const double exposed = static_cast<double>(cells[subject.first]) + prior::cells_in_a_column;
    const auto errors_in = [&](const Proposal* proposal) {
      return std::llround(unit * proposal->evidence.presence *
                          proposal->correction.finding.suspicion);
    };
    for (int round = 0; round < rounds; ++round, ticker.tick(alike.size())) {
      int64_t errors = 0;
      for (const Proposal* proposal : alike) errors += errors_in(proposal);
      // No proposal is evidence for itself.
      for (Proposal* proposal : alike) {
        const double others = static_cast<double>(errors - errors_in(proposal)) / unit;
        const double assumed = prior::errors_in_a_column / proposal->evidence.scale;
        proposal->correction.finding.suspicion =
            chance_of((assumed + known + others) / exposed * proposal->evidence.weight);
      }
    }
  }
  for (Proposal& proposal : proposals) {
    Finding& finding = proposal.correction.finding;
    finding.confidence = finding.suspicion * proposal.evidence.share;
    if (finding.action != Action::keep) finding.action = action_for(proposal);
  }
}

void Scorer::count_mended(const Correction& correction) {
  ++mended_[{correction.column, correction.finding.fault}];
  ++mended_in_table_[correction.finding.fault];
}

}  // namespace rinse::repair
