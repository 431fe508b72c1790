#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/discover/dependence.h"
#include "core/repair/detectors.h"

// Truth discovery, for a table in which several sources report on the same things. A source is
// trusted as far as it agrees with the votes, and the votes weigh sources by their trust.
//
// Shops that ask different prices look just like feeds that disagree, so the votes are
// guesses, which are made only if the user has named the column of sources.
namespace rinse::repair {
namespace {

using discover::Partition;

// The things reported on, and the columns that the reports fill.
struct Subject {
  size_t column = 0;
  Partition groups = {};
  std::vector<size_t> reported = {};
  double strength = 0;
};

Subject find_subject(const Draft& draft, size_t source) {
  Subject best;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (column == source || !can_determine(draft, column)) continue;
    // A few of the reports on a thing would give a false vote.
    if (draft.knowledge().is_of_part() && draft.knowledge().dealt_by != std::vector{column})
      continue;
    Subject subject{column, Partition::of(draft[column])};
    // A source speaks of a thing once.
    Partition repeated;
    discover::Splitter(draft[source].dictionary.size())
        .split(subject.groups, draft[source].codes, repeated);
    if (repeated.repeats() > subject.groups.repeats() / 10) continue;
    for (size_t other = 0; other < draft.size(); ++other, check_interrupts()) {
      if (other == column || other == source || !draft.has_equality(other)) continue;
      const discover::Dependence found = discover::dependence(subject.groups, draft[other]);
      if (!found.holds(discover::strength::weak)) continue;
      subject.reported.push_back(other);
      subject.strength += found.strength;
    }
    if (subject.strength > best.strength) best = std::move(subject);
  }
  return best;
}

struct Outcome {
  Code winner = null_code;
  uint32_t voters = 0;
  uint32_t backers = 0;
  // Of the weight of all the voters.
  double winning_share = 0;
  double second_share = 0;

  bool is_clear() const { return winning_share > 0.5 && winning_share >= 2 * second_share; }
};

class Election {
 public:
  Election(Draft& draft, size_t source, const Subject& subject)
      : draft_(draft),
        source_(source),
        sources_(draft[source]),
        subject_(subject),
        weights_(sources_.dictionary.size(), unit) {
    for (const size_t column : subject.reported) reports_.push_back(draft.credible_codes(column));
  }

  // A report that is left out or illegible counts against its source, as a wrong one does.
  void reweigh() {
    Vector<uint32_t> right(weights_.size());
    Vector<uint32_t> asked(weights_.size());
    for_each_outcome([&](size_t index, std::span<const Row> rows, const Outcome& outcome) {
      const Vector<bool>& repaired = draft_.knowledge().columns[subject_.reported[index]].repaired;
      for (const Row row : rows) {
        const Code source = sources_.codes[row];
        if (source == null_code || outcome.voters < 2) continue;
        ++asked[source];
        if (reports_[index][row] == outcome.winner && (repaired.empty() || !repaired[row]))
          ++right[source];
      }
    });
    for (Code source = 0; source < weights_.size(); ++source) {
      const double wrong = 1 - share(right[source] + 1, asked[source] + 2);
      weights_[source] = 1 + std::llround(-unit * std::log(wrong));
    }
  }

  // A row that differs in all it says is more likely about something else.
  void set_strays_aside() {
    Vector<int32_t> differences(draft_.rows());
    for_each_outcome([&](size_t index, std::span<const Row> rows, const Outcome& outcome) {
      for (const Row row : rows) {
        const Code report = reports_[index][row];
        if (report == outcome.winner) differences[row] = INT32_MIN;
        if (report != null_code && outcome.is_clear()) ++differences[row];
      }
    });
    const Finding stray{Fault::conflict,
                        Basis::guess,
                        {},
                        "the other sources contradict all that this row says of it",
                        {},
                        subject_.reported};
    strays_.resize(draft_.rows());
    for (Row row = 0; row < draft_.rows(); ++row) {
      strays_[row] = differences[row] >= int32_t{prior::established};
      if (strays_[row])
        draft_.propose_for_row(subject_.column, row, stray, Evidence::odds(prior::even));
    }
  }

  void announce() {
    for_each_outcome([&](size_t index, std::span<const Row> rows, const Outcome& outcome) {
      announce(index, rows, outcome);
    });
  }

 private:
  // Weights are whole numbers, so that the order of adding them leaves no trace.
  static constexpr int64_t unit = 1 << 16;

  void announce(size_t index, std::span<const Row> rows, const Outcome& outcome) {
    const size_t column = subject_.reported[index];
    const Dictionary& values = draft_[column].dictionary;
    const bool is_clear = outcome.is_clear();
    const Permission permission =
        is_clear && draft_.knowledge().reported_by ? Permission::granted : Permission::by_default;
    const std::string& subject = draft_[subject_.column].name;
    const std::string reason =
        fmt::format("{} of {} sources say {} for this {}, with {:.0f}% of the trust",
                    outcome.backers, outcome.voters, in_quotes(values.value(outcome.winner)),
                    subject, 100 * outcome.winning_share);
    const std::array given = {subject_.column, source_};
    const Cell winner = values.value(outcome.winner);
    for (const Row row : rows) {
      if (strays_[row]) continue;
      if (reports_[index][row] != outcome.winner) {
        const Fault fault =
            draft_[column].codes[row] == null_code ? Fault::missing : Fault::conflict;
        // The rest of the trust is shared by this report and the others.
        const double suspicion = (1 + outcome.winning_share) / 2;
        draft_.propose_for_row(column, row, {fault, Basis::guess, winner, reason, subject, given},
                               Evidence::chance(suspicion, outcome.winning_share / suspicion),
                               permission);
      } else if (!is_clear) {
        draft_.propose_for_row(
            column, row, {Fault::conflict, Basis::guess, {}, "only " + reason, subject, given},
            Evidence::chance(1 - outcome.winning_share));
      }
    }
  }

  void for_each_outcome(FunctionRef<void(size_t, std::span<const Row>, const Outcome&)> visit) {
    InterruptTicker ticker;
    for (size_t index = 0; index < reports_.size(); ++index) {
      totals_.assign(draft_[subject_.reported[index]].dictionary.size(), 0);
      for (size_t group = 0; group < subject_.groups.groups(); ++group) {
        const std::span<const Row> rows = subject_.groups.group(group);
        ticker.tick(rows.size());
        const Outcome outcome = count(index, rows);
        if (outcome.voters > 0) visit(index, rows, outcome);
      }
    }
  }

  Outcome count(size_t index, std::span<const Row> rows) {
    const Vector<Code>& codes = reports_[index];
    const Dictionary& values = draft_[subject_.reported[index]].dictionary;
    Outcome outcome;
    int64_t all = 0;
    for (const Row row : rows) {
      if (codes[row] == null_code) continue;
      const Code source = sources_.codes[row];
      const int64_t weight = source == null_code ? unit / 2 : weights_[source];
      totals_[codes[row]] += weight;
      all += weight;
      ++outcome.voters;
    }
    int64_t first = 0;
    int64_t second = 0;
    for (const Row row : rows) {
      if (codes[row] == null_code) continue;
      const int64_t total = std::exchange(totals_[codes[row]], 0);
      second = std::max(second, std::min(first, total));
      if (total > first || (total == first && is_commoner(values, codes[row], outcome.winner))) {
        std::tie(first, outcome.winner) = std::pair(total, codes[row]);
      }
    }
    for (const Row row : rows) outcome.backers += codes[row] == outcome.winner ? 1 : 0;
    outcome.winning_share = share(first, all);
    outcome.second_share = share(second, all);
    return outcome;
  }

  Draft& draft_;
  size_t source_;
  const Column& sources_;
  const Subject& subject_;
  Vector<int64_t> weights_;
  std::vector<Vector<Code>> reports_;
  Vector<int64_t> totals_;
  Vector<bool> strays_;
};

}  // namespace

std::optional<size_t> source_column(const Draft& draft) {
  std::optional<size_t> source = draft.knowledge().reported_by;
  for (size_t column = 0; !source && column < draft.size(); ++column) {
    if (draft.info(column).holds == semantics::Holds::source && can_determine(draft, column))
      source = column;
  }
  return source;
}

std::vector<bool> weigh_sources(Draft& draft) {
  std::vector<bool> weighed(draft.size());
  const std::optional<size_t> source = source_column(draft);
  if (!source) return weighed;
  const Subject subject = find_subject(draft, *source);
  Election election(draft, *source, subject);
  constexpr int rounds = 5;
  for (int round = 0; round < rounds; ++round) election.reweigh();
  election.set_strays_aside();
  election.announce();
  for (const size_t column : subject.reported) weighed[column] = true;
  return weighed;
}

}  // namespace rinse::repair
