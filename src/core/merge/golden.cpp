#include "core/merge/golden.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "core/base/error.h"
#include "core/base/sort.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::merge {
namespace {

constexpr double nowhere = std::numeric_limits<double>::quiet_NaN();

// As a score: what has no place comes last.
double or_last(double position) {
  return std::isnan(position) ? -std::numeric_limits<double>::infinity() : position;
}

Order order_of_favorites(const Column& column, std::span<const std::string> favorites) {
  Dictionary places;
  for (const std::string& favorite : favorites) places.add(text::fold(favorite));
  Order order(column.dictionary.size(), nowhere);
  for (Code code = 0; code < order.size(); ++code) {
    check_interrupts();
    if (const auto place = places.find(text::fold(column.dictionary.value(code)))) {
      order[code] = *place;
    }
  }
  return order;
}

// By Keep.
constexpr std::array<std::string_view, 9> rule_reasons = {
    "", "most common", "longest", "latest", "preferred", "", "least", "greatest", "first row"};
// By Candidate::Merit.
constexpr std::array<std::string_view, Candidate::merit_count> merit_reasons = {
    "valid", "most common", "closest to the others", "usual spelling", "fullest form"};

}  // namespace

Order order_of_text(const Column& column, const profile::InferredType& inferred) {
  const Dictionary& values = column.dictionary;
  if (inferred.ambiguous_dates) {
    throw Error(sqlstate::pack("22007"),
                fmt::format("cannot order the dates in {}: day and month could be either way round",
                            in_quotes(column.name)),
                "Give rinse.set_column a date_order.");
  }
  Order order(values.size(), nowhere);
  Vector<Code> texts;
  for (Code code = 0; code < values.size(); ++code) {
    check_interrupts();
    if (inferred.is_missing(values.value(code))) continue;
    if (profile::is_ordered(inferred.kind)) {
      order[code] = inferred.position(values.value(code)).value_or(nowhere);
    } else {
      texts.push_back(code);
    }
  }
  interruptible_sort(texts, [&](Code a, Code b) { return values.value(a) < values.value(b); });
  for (Code place = 0; place < texts.size(); ++place) order[texts[place]] = place;
  return order;
}

Merger::Merger(const match::Table& table, const Plan& plan, std::span<const Usage> usages,
               FunctionRef<Order(size_t)> order_of)
    : table_(table),
      plan_(plan),
      orders_(table.columns.size()),
      givers_(table.columns.size()),
      survivors_(table.columns.size()) {
  for (size_t i = 0; i < usages.size(); ++i) ballots_.emplace_back(table.columns[i], usages[i]);
  const auto need_order = [&](std::optional<size_t> column) {
    if (column && orders_[*column].empty()) orders_[*column] = order_of(*column);
  };
  need_order(plan.changed_at);
  for (const Rule& rule : plan.rules) {
    favor_.push_back(rule.favorites.empty()
                         ? Order()
                         : order_of_favorites(table.columns[*rule.by], rule.favorites));
    if (rule.favorites.empty()) need_order(rule.by);
    if (rule.keep == Keep::min || rule.keep == Keep::max) need_order(rule.columns[0]);
  }
}

double Merger::position(const Order& order, size_t column, uint32_t member) const {
  const Code code = table_.columns[column].codes[members_[member]];
  return code == null_code ? nowhere : order[code];
}

void Merger::rank(std::span<const Row> members) {
  members_ = members;
  scores_.assign(members.size(), {});
  for (Ballot& ballot : ballots_) {
    check_interrupts();
    ballot.count(members);
    for (uint32_t member = 0; member < members.size(); ++member) {
      if (const Candidate* candidate = ballot.candidate_of(member)) {
        scores_[member][0] +=
            candidate->merits[Candidate::valid] * candidate->merits[Candidate::votes];
      }
    }
  }
  if (const std::optional<size_t> column = plan_.changed_at) {
    for (uint32_t member = 0; member < members.size(); ++member) {
      scores_[member][1] = or_last(position(orders_[*column], *column, member));
    }
  }
  ranked_.resize(members.size());
  std::iota(ranked_.begin(), ranked_.end(), 0);
  interruptible_sort(ranked_, [&](uint32_t a, uint32_t b) {
    return std::tie(scores_[b], a) < std::tie(scores_[a], b);
  });
}

Row Merger::best_row(std::span<const Row> members) {
  rank(members);
  return members[ranked_[0]];
}

bool Merger::has_value(const Rule& rule, uint32_t member) const {
  return std::any_of(rule.columns.begin(), rule.columns.end(),
                     [&](size_t column) { return ballots_[column].candidate_of(member); });
}

bool Merger::agree(const Rule& rule, uint32_t a, uint32_t b) const {
  return std::all_of(rule.columns.begin(), rule.columns.end(), [&](size_t column) {
    return ballots_[column].candidate_of(a) == ballots_[column].candidate_of(b);
  });
}

// What the rule asks for, and then the merits that settle its ties.
Merger::Score Merger::score(const Rule& rule, uint32_t member) const {
  Score score{};
  for (const size_t column : rule.columns) {
    const Candidate* candidate = ballots_[column].candidate_of(member);
    if (candidate == nullptr) continue;
    for (size_t i = 0; i < candidate->merits.size(); ++i) score[i + 1] += candidate->merits[i];
    if (rule.keep == Keep::most_common) score[0] += candidate->rows;
    if (rule.keep == Keep::longest) {
      score[0] += static_cast<double>(utf8::length(table_.columns[column].cell(members_[member])));
    }
  }
  // One more part does not outweigh the agreement of several rows.
  if (rule.columns.size() > 1) {
    std::swap(score[1 + Candidate::valid], score[1 + Candidate::votes]);
  }
  if (rule.keep == Keep::first) score[0] = -static_cast<double>(member);
  if (rule.by || rule.keep == Keep::min || rule.keep == Keep::max) {
    const size_t column = rule.by.value_or(rule.columns[0]);
    const Order& order =
        rule.favorites.empty() ? orders_[column] : favor_[&rule - plan_.rules.data()];
    const double at = position(order, column, member);
    score[0] = or_last(rule.keep == Keep::latest || rule.keep == Keep::max ? at : -at);
  }
  return score;
}

void Merger::require_sole(size_t column) const {
  const Ballot& ballot = ballots_[column];
  std::optional<uint32_t> first;
  for (uint32_t member = 0; member < members_.size(); ++member) {
    if (ballot.candidate_of(member) == nullptr) continue;
    if (!first) first = member;
    if (ballot.candidate_of(member) == ballot.candidate_of(*first)) continue;
    const auto describe = [&](uint32_t which) {
      return fmt::format("{} in row {}", in_quotes(table_.columns[column].cell(members_[which])),
                         in_quotes(table_.keys.cell(members_[which])));
    };
    throw Error(
        sqlstate::data_exception,
        fmt::format("expected one value of {}, but found {} and {}",
                    in_quotes(table_.columns[column].name), describe(*first), describe(member)),
        "Correct a row, part the two with rinse.decide, or keep another survivor.");
  }
}

std::string_view Merger::reason(const Rule& rule, uint32_t winner) const {
  const auto runner_up = std::find_if(contenders_.begin(), contenders_.end(), [&](uint32_t member) {
    return !agree(rule, member, winner);
  });
  if (runner_up == contenders_.end()) return contenders_.size() == 1 ? "only value" : "agreed";
  const Score& won = scores_[winner];
  const Score& lost = scores_[*runner_up];
  if (won[0] != lost[0]) return rule_reasons[static_cast<size_t>(rule.keep)];
  if (won == lost) return "tie, best row";
  if (rule.columns.size() > 1) return "best as a group";
  return merit_reasons[std::mismatch(won.begin(), won.end(), lost.begin()).first - won.begin() - 1];
}

// A row may lend a part to the group only if it fits all the parts that are there.
void Merger::fill_gaps(const Rule& rule) {
  const auto held = [&](size_t column) { return ballots_[column].candidate_of(givers_[column]); };
  for (const uint32_t member : contenders_) {
    if (std::all_of(rule.columns.begin(), rule.columns.end(), held)) return;
    check_interrupts();
    const auto clashes = [&](size_t column) {
      const Candidate* offered = ballots_[column].candidate_of(member);
      return offered && held(column) && !ballots_[column].are_compatible(*offered, *held(column));
    };
    if (std::any_of(rule.columns.begin(), rule.columns.end(), clashes)) continue;
    for (const size_t column : rule.columns) {
      if (held(column) != nullptr || ballots_[column].candidate_of(member) == nullptr) continue;
      givers_[column] = member;
      survivors_[column].why = "fills a gap";
    }
  }
}

void Merger::apply(const Rule& rule) {
  if (rule.keep == Keep::sole) {
    for (const size_t column : rule.columns) require_sole(column);
  }
  contenders_.clear();
  for (const uint32_t member : ranked_) {
    if (!has_value(rule, member)) continue;
    contenders_.push_back(member);
    scores_[member] = score(rule, member);
  }
  InterruptTicker ticker;
  std::stable_sort(contenders_.begin(), contenders_.end(), [&](uint32_t a, uint32_t b) {
    ticker.tick();
    return scores_[a] > scores_[b];
  });

  uint32_t winner = contenders_.empty() ? ranked_[0] : contenders_[0];
  const auto is_neater = [&](uint32_t member) {
    for (const size_t column : rule.columns) {
      const Ballot& ballot = ballots_[column];
      const Vector<Code>& codes = table_.columns[column].codes;
      if (codes[members_[member]] == codes[members_[winner]] || !ballot.candidate_of(member))
        continue;
      return ballot.neatness(member) > ballot.neatness(winner);
    }
    return false;
  };
  for (const uint32_t member : contenders_) {
    if (scores_[member] != scores_[winner]) break;
    ticker.tick();
    if (agree(rule, member, winner) && is_neater(member)) winner = member;
  }
  const std::string_view why = contenders_.empty() ? "no value" : reason(rule, winner);
  for (const size_t column : rule.columns) {
    givers_[column] = winner;
    survivors_[column].why = ballots_[column].candidates().empty() ? "no value" : why;
  }
  if (rule.columns.size() > 1) fill_gaps(rule);
}

// Where some rows have the names swapped, one name can win both votes.
void Merger::avoid_doubled_name(size_t given, size_t family) {
  const auto name = [&](size_t column, uint32_t member) {
    return ballots_[column].candidate_of(member) == nullptr
               ? std::string()
               : text::fold(table_.columns[column].cell(members_[member]));
  };
  const std::string doubled = name(given, givers_[given]);
  if (doubled.empty() || doubled != name(family, givers_[family])) return;
  for (const uint32_t member : ranked_) {
    if (name(given, member).empty() || name(family, member).empty()) continue;
    if (name(given, member) == name(family, member)) return;
    for (const size_t column : {given, family}) {
      givers_[column] = member;
      survivors_[column].why = "names swapped, best row";
    }
    return;
  }
}

std::span<const Survivor> Merger::merge(std::span<const Row> members) {
  dissents_.clear();
  if (members.size() == 1) {
    std::fill(survivors_.begin(), survivors_.end(), Survivor{members[0], "only row"});
    return survivors_;
  }
  rank(members);
  for (const Rule& rule : plan_.rules) apply(rule);
  if (const auto& parts = plan_.name_parts) avoid_doubled_name((*parts)[0], (*parts)[1]);
  for (const Rule& rule : plan_.rules) {
    // Keys and times of change are expected to differ.
    const bool may_differ =
        rule.keep == Keep::first || rule.keep == Keep::min || rule.keep == Keep::max;
    for (const size_t column : rule.columns) {
      survivors_[column].row = members[givers_[column]];
      const Ballot& ballot = ballots_[column];
      const Candidate* kept = ballot.candidate_of(givers_[column]);
      for (uint32_t member = 0; member < members.size() && !may_differ; ++member) {
        const Candidate* other = ballot.candidate_of(member);
        if (other != nullptr && (kept == nullptr || !ballot.is_implied(*other, *kept))) {
          dissents_.push_back({members[member], column});
        }
      }
    }
  }
  interruptible_sort(dissents_);
  return survivors_;
}

}  // namespace rinse::merge
