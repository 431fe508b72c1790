// The reckoning for one pair, in words.
#include <fmt/core.h>

#include "core/match/linkage.h"
#include "core/match/matcher.h"

namespace rinse::match {
namespace {

std::optional<std::string> value_in(const Table& table, std::span<const std::string> names,
                                    Row row) {
  std::optional<std::string> value;
  for (const std::string& name : names) {
    const Cell cell = find_column(table, name).cell(row);
    if (!is_null(cell)) value = (value ? *value + " " : "") + std::string(cell);
  }
  return value;
}

std::string one_in(double bits) { return fmt::format("1 in {:.0f}", std::exp2(bits)); }

std::string describe(const Comparison& comparison, Agreement agreement, bool swapped) {
  if (!agreement.present()) return "missing, so no evidence";
  if (swapped) return agreement.similarity > 0 ? "the same, but in another column" : "different";
  if (agreement.similarity == Agreement::equal && comparison.chance) {
    return "equal, which chance would give for " +
           one_in(static_cast<double>(agreement.rarity) / Agreement::steps_per_bit);
  }
  for (const Grade& grade : grades_of(comparison.method)) {
    if (grade.similarity == agreement.similarity && !grade.meaning.empty())
      return std::string(grade.meaning);
  }
  return fmt::format("{:.0f}% alike", 100 * agreement.share());
}

std::string describe_lookalikes(const Model& model, const Scorer& scorer,
                                std::span<const Agreement> agreements) {
  size_t likeliest = 1;
  for (size_t kind = 2; kind < scorer.kinds(); ++kind) {
    if (scorer.total(kind, agreements) > scorer.total(likeliest, agreements)) likeliest = kind;
  }
  std::string names;
  for (const std::string& name : model.lookalikes[likeliest - 1].differ)
    names += (names.empty() ? "" : ", ") + name;
  return "different things can share this much, and differ in " + names;
}

}  // namespace

std::vector<Contribution> Matcher::explain(Row row, Row other_row) const {
  const Row offset = records_.two_tables() ? tables_[0].rows() : 0;
  const Pair pair = Pair::of(records_.record_of(row), records_.record_of(offset + other_row));
  const Scorer scorer(model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  records_.compare(pair, model_.comparisons, agreements);

  std::vector<Contribution> lines;
  const auto remark = [&](const char* name, std::optional<double> weight, double probability,
                          std::string why) {
    lines.push_back({name, {}, {}, {}, weight, probability, std::move(why)});
  };
  double total = model_.prior.value_or(0);
  if (model_.prior) {
    remark(
        "(prior)", total, probability_of(total),
        "before any column is seen, " + one_in(-std::log2(probability_of(total))) + " pairs match");
  }

  // A rule's lines are shares of its score, where a learned model's are bits.
  double possible = 0;
  for (size_t i = 0; i < agreements.size(); ++i) {
    if (agreements[i].present()) possible += model_.comparisons[i].levels.back().weight;
  }
  const double unit = model_.prior || possible <= 0 ? 1 : 1 / possible;
  for (size_t i = 0; i < agreements.size(); ++i) {
    const Comparison& comparison = model_.comparisons[i];
    const Agreement agreement = agreements[i];
    const Agreement in_place =
        records_.fields()[i].compare(records_.code(pair.a, i), records_.code(pair.b, i));
    const bool own = !records_.two_tables() || comparison.other_columns.empty();
    const double weight = unit * scorer.weight(0, i, agreement);
    total += weight;
    lines.push_back(
        {comparison.name, value_in(tables_[0], comparison.columns, row),
         value_in(tables_.back(), own ? comparison.columns : comparison.other_columns, other_row),
         agreement.present() ? std::optional(agreement.share()) : std::nullopt, weight,
         model_.prior ? probability_of(total) : total,
         describe(comparison, agreement, in_place.similarity != agreement.similarity)});
  }

  const double log_odds = scorer.log_odds(agreements);
  if (scorer.kinds() > 1 && total - log_odds > 0.005) {
    remark("(lookalikes)", log_odds - total, probability_of(log_odds),
           describe_lookalikes(model_, scorer, agreements));
  }
  if (shares_exact_key(pair))
    remark("(exact key)", {}, 1, "equal on one of the model's exact keys");
  if (const std::optional<bool> same = Settled(records_, verdicts_).same(pair)) {
    remark("(verdict)", {}, *same ? 1 : 0,
           *same ? "decided to be the same" : "decided to be different");
  }
  return lines;
}

}  // namespace rinse::match
