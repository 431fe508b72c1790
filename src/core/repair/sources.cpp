#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/discover/dependence.h"
#include "core/repair/passes.h"
#include "core/semantics/names.h"

// Truth discovery, for a table in which several sources report on the same things. A source is
// trusted as far as it agrees with the verdicts, and the verdicts weigh sources by their trust.
//
// Shops that ask different prices look just like feeds that disagree, so only a column's name or
// the user can say that it names sources.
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
    Subject subject{column, Partition::of(draft[column])};
    // A source speaks of a thing once.
    Partition repeated;
    discover::Splitter(draft[source].dictionary.size())
        .split(subject.groups, draft[source].codes, repeated);
    if (repeated.repeats() > subject.groups.repeats() / 10) continue;
    for (size_t other = 0; other < draft.size(); ++other, check_interrupts()) {
      if (other == column || other == source || !draft.traits(other).has_equality) continue;
      const discover::Dependence found = discover::dependence(subject.groups, draft[other]);
      if (!found.holds(0.25)) continue;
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
    constexpr int32_t min_differences = 3;
    Vector<int32_t> differences(draft_.rows());
    for_each_outcome([&](size_t index, std::span<const Row> rows, const Outcome& outcome) {
      for (const Row row : rows) {
        const Code report = reports_[index][row];
        if (report == outcome.winner) differences[row] = INT32_MIN;
        if (report != null_code && outcome.is_clear()) ++differences[row];
      }
    });
    const Draft::Note note =
        draft_.note(subject_.column, {Fault::conflict, Action::review, 0.7, std::nullopt,
                                      "the other sources contradict all that this row says of it"});
    strays_.resize(draft_.rows());
    for (Row row = 0; row < draft_.rows(); ++row) {
      strays_[row] = differences[row] >= min_differences;
      if (strays_[row]) draft_.mark(subject_.column, row, note);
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
    const Action action = is_clear ? Action::replace : Action::review;
    const std::string& subject = draft_[subject_.column].name;
    const std::string reason =
        fmt::format("{} of {} sources say {} for this {}, with {:.0f}% of the trust",
                    outcome.backers, outcome.voters, in_quotes(values.value(outcome.winner)),
                    subject, 100 * outcome.winning_share);
    std::array<std::optional<Draft::Note>, 3> notes;
    const auto mark = [&](Row row, size_t slot, Finding finding) {
      if (!notes[slot]) notes[slot] = draft_.note(column, finding);
      draft_.mark(column, row, *notes[slot]);
    };
    for (const Row row : rows) {
      if (strays_[row]) continue;
      const Cell winner = values.value(outcome.winner);
      if (reports_[index][row] != outcome.winner) {
        const bool is_missing = draft_[column].codes[row] == null_code;
        mark(row, is_missing ? 0 : 1,
             {is_missing ? Fault::missing : Fault::conflict, action, outcome.winning_share, winner,
              reason, subject});
        continue;
      }
      draft_.confirm(column, row);
      if (!is_clear) {
        mark(row, 2,
             {Fault::conflict, action, 1 - outcome.winning_share, {}, "only " + reason, subject});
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
  const Column& sources_;
  const Subject& subject_;
  Vector<int64_t> weights_;
  std::vector<Vector<Code>> reports_;
  Vector<int64_t> totals_;
  Vector<bool> strays_;
};

}  // namespace

bool names_sources(std::string_view column_name) {
  std::vector<std::string> words = semantics::Name(column_name).written;
  std::erase_if(words, [](const std::string& word) { return word == "id" || word == "name"; });
  constexpr auto known = std::to_array<std::string_view>(
      {"source", "src", "datasource", "feed", "website", "reporter", "reportedby", "sourcesystem",
       "srcsystem", "datafeed", "dataprovider", "sourcesite", "sourceurl"});
  return std::count(known.begin(), known.end(), semantics::run_together(words)) > 0;
}

std::vector<bool> weigh_sources(Draft& draft) {
  std::vector<bool> weighed(draft.size());
  std::optional<size_t> source = draft.knowledge().reported_by;
  for (size_t column = 0; !source && column < draft.size(); ++column) {
    if (names_sources(draft[column].name) && can_determine(draft, column)) source = column;
  }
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
