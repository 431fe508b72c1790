// The reckoning for one pair, in words.
#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/sql_text.h"
#include "core/match/linkage.h"
#include "core/match/matcher.h"

namespace rinse::match {
namespace {

std::optional<std::string> value_in(const Table& table, const Names& names, Row row) {
  std::optional<std::string> value;
  for (const std::string& name : names) {
    const Column* column = table.find(name);
    if (column != nullptr && !is_null(column->cell(row)))
      value = (value ? *value + " " : "") + std::string(column->cell(row));
  }
  return value;
}

std::string one_in(double bits) { return fmt::format("1 in {:.0f}", std::exp2(bits)); }

std::string describe(const Comparison& comparison, Agreement agreement, Agreement in_place) {
  if (!agreement.present()) return "missing or written in another way, so no evidence";
  if (comparison.parts.size() == 1 && in_place.similarity != agreement.similarity)
    return agreement.similarity > 0 ? "the same, but in another column" : "different";
  if (agreement.similarity == grade::equal && comparison.chance) {
    return "equal, which chance would give for " +
           one_in(static_cast<double>(agreement.rarity) / Agreement::steps_per_bit);
  }
  const std::string_view meaning =
      comparator_of(comparison.method()).meaning_of(agreement.similarity);
  return meaning.empty() ? fmt::format("{:.0f}% alike", 100 * agreement.share())
                         : std::string(meaning);
}

std::string describe_lookalikes(const Model& model, const Scorer& scorer,
                                std::span<const Agreement> agreements) {
  std::vector<float> totals(scorer.kinds());
  scorer.totals(agreements, totals);
  const Lookalikes& likeliest =
      model.lookalikes[std::max_element(totals.begin() + 1, totals.end()) - totals.begin() - 1];
  return fmt::format("{} can share this much, and differ in {}", likeliest.name,
                     joined(likeliest.differ, ", ", [](const std::string& name) { return name; }));
}

Contribution remark(const char* name, std::optional<double> weight, double probability,
                    std::string why) {
  return {name, {}, {}, {}, weight, probability, std::move(why)};
}

}  // namespace

std::vector<Contribution> Matcher::explain(Row row, Row other_row) const {
  const Pair pair = records_->pair_of(row, other_row);
  const PairScorer pairs(*records_, model_);
  const Scorer& scorer = pairs.weights();
  std::vector<Agreement> agreements(model_.comparisons.size());
  records_->compare(pair, agreements);

  std::vector<Contribution> lines;
  double total = model_.prior.value_or(0);
  if (model_.prior) {
    lines.push_back(remark("(prior)", total, probability_of(total),
                           "before any column is seen, " +
                               one_in(-std::log2(probability_of(total))) + " pairs match"));
  }
  // A rule's lines are shares of its score, where a learned model's are bits.
  double possible = 0;
  for (size_t i = 0; i < agreements.size(); ++i) {
    if (agreements[i].present()) possible += model_.comparisons[i].levels.back().weight;
  }
  const double unit = model_.prior || possible <= 0 ? 1 : 1 / possible;
  for (size_t i = 0; i < agreements.size(); ++i) {
    const Comparison& comparison = model_.comparisons[i];
    const size_t field = records_->first_field(i);
    const Agreement in_place = records_->fields()[field].compare(records_->code(pair.a, field),
                                                                 records_->code(pair.b, field));
    const double weight = unit * scorer.weight(i, agreements[i]);
    total += weight;
    lines.push_back({comparison.name, value_in(tables_[0], comparison.columns(0), row),
                     value_in(tables_.back(), comparison.columns(tables_.size() - 1), other_row),
                     agreements[i].present() ? std::optional(agreements[i].share()) : std::nullopt,
                     weight, model_.prior ? probability_of(total) : total,
                     describe(comparison, agreements[i], in_place)});
  }
  for (const std::string& name : model_.unrelated) {
    lines.push_back({name,
                     value_in(tables_[0], {name}, row),
                     value_in(tables_.back(), {name}, other_row),
                     {},
                     0,
                     lines.back().probability,
                     "duplicates agree here no more than other rows, so no evidence"});
  }

  const double log_odds = scorer.log_odds(agreements);
  if (scorer.kinds() > 1 && total - log_odds > 0.005) {
    lines.push_back(remark("(lookalikes)", log_odds - total, probability_of(log_odds),
                           describe_lookalikes(model_, scorer, agreements)));
  }
  if (pairs.shares_exact_key(pair))
    lines.push_back(remark("(exact key)", {}, 1, "equal on one of the model's exact keys"));
  if (records_->of_one_distinct_source(pair))
    lines.push_back(remark("(source)", {}, 0, "both are of a source that has no duplicates"));
  if (const std::optional<bool> same = Settled(*records_, verdicts_).same(pair)) {
    lines.push_back(remark("(verdict)", {}, *same ? 1 : 0,
                           *same ? "decided to be the same" : "decided to be different"));
  } else if (!lines.empty()) {
    if (auto line = why_parted(row, other_row, lines.back().probability))
      lines.push_back(std::move(*line));
  }
  return lines;
}

// What the other rows have to say, if that changes the outcome.
std::optional<Contribution> Matcher::why_parted(Row row, Row other_row, double probability) const {
  const Pair pair = records_->pair_of(row, other_row);
  const bool is_likely = probability >= model_.threshold;
  const auto key_of = [&](size_t table, Row one) {
    return in_quotes(tables_[table].keys.cell(one));
  };
  const auto parted = [&](const std::string& why) {
    return remark("(parted)", {}, probability, why);
  };
  const bool is_candidate = pair.a == pair.b || std::binary_search(candidates_.pairs.begin(),
                                                                   candidates_.pairs.end(), pair);
  const char* not_compared =
      "the rows share no blocking key, or only crowded ones, so they were not compared";
  if (records_->two_tables()) {
    if (!is_likely) return std::nullopt;
    if (!is_candidate) return parted(not_compared);
    bool is_linked = false;
    std::string rivals;
    for_each_link([&](const ScoredPair& link) {
      is_linked = is_linked || (link.row == row && link.other_row == other_row);
      if (rivals.empty() && (link.row == row) != (link.other_row == other_row))
        rivals = fmt::format("{} is linked with {} instead", key_of(0, link.row),
                             key_of(1, link.other_row));
    });
    if (is_linked) return std::nullopt;
    return parted(rivals.empty() ? "other rows are about as likely to be the partner" : rivals);
  }

  const Vector<uint32_t> numbers = clusters().numbers;
  if (numbers[row] == numbers[other_row]) {
    if (is_likely) return std::nullopt;
    return remark("(joined)", {}, probability,
                  "the rows are in one cluster through others that match both");
  }
  if (!is_likely) return std::nullopt;
  if (!is_candidate) return parted(not_compared);
  // The least likely pair of either row with one of the other's cluster.
  const PairScorer scorer(*records_, model_);
  const Settled settled(*records_, verdicts_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  std::tuple<double, std::string> worst(HUGE_VAL, "");
  for (Row third = 0; third < numbers.size(); ++third) {
    if (numbers[third] != numbers[row] && numbers[third] != numbers[other_row]) continue;
    check_interrupts();
    const Row outsider = numbers[third] == numbers[row] ? other_row : row;
    const Pair across = records_->pair_of(third, outsider);
    const bool is_decided = settled.same(across) == false;
    const double log_odds = is_decided ? -2 * Scorer::certain : scorer.log_odds(across, agreements);
    const std::string how =
        is_decided ? "was decided to differ from"
        : records_->of_one_distinct_source(across)
            ? "is of the same distinct source as"
            : fmt::format("has a probability of {:.4f} with", probability_of(log_odds));
    if (across != pair)
      worst = std::min(worst, {log_odds, fmt::format("{}, which {} {}", key_of(0, third), how,
                                                     key_of(0, outsider))});
  }
  return parted("their clusters do not match as a whole: one holds " + std::get<1>(worst));
}

}  // namespace rinse::match
