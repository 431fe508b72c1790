#include "core/match/matcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/match/learn.h"
#include "core/match/linkage.h"
#include "core/match/rivals.h"

namespace rinse::match {
namespace {

// Weaker pairs can still tip a cluster or a rival, but not from further below than this.
constexpr double bits_below_threshold = 8;

Model starting_model(std::span<const Table> tables, const Options& options) {
  Model model = options.model.value_or(Model());
  if (model.comparisons.empty()) {
    model.comparisons = tables.size() == 1
                            ? design(tables[0], options.columns_chosen)
                            : design(tables[0], tables[1], options.mapping, options.columns_chosen);
  }
  for (Comparison& comparison : model.comparisons) {
    Column joined;
    if (comparison.method == Method::automatic) {
      comparison.method = method_for(column_of(tables[0], comparison.columns, joined));
    }
  }
  if (options.threshold) model.threshold = *options.threshold;
  if (options.cardinality != Cardinality::automatic) model.cardinality = options.cardinality;
  if (model.comparisons.empty() &&
      (tables.size() == 2 ? tables[0].rows() > 0 && tables[1].rows() > 0
                          : tables[0].columns.empty())) {
    throw Error(sqlstate::invalid_parameter_value, "there are no columns to compare",
                tables.size() == 2
                    ? R"(Say which hold the same thing, as in mapping => '{"town": "city"}'.)"
                    : "A key is left out unless \"columns\" names it.");
  }
  return model;
}

// Measurements and categories alone cannot tell a copy with an error from a similar thing.
bool can_name_a_row(const Records& records) {
  return std::ranges::any_of(records.fields(), [&](const Field& field) {
    return field.method() != Method::number && field.size() >= std::min(records.size() / 5, 100U);
  });
}

void require_equality(Model& model) {
  Blocking::Key all;
  for (Comparison& comparison : model.comparisons) {
    comparison.levels = {{0.99, 0}, {1, 1}};
    all.push_back(comparison.name);
  }
  model.blocking.learned = false;
  model.blocking.exact_keys = {all};
  model.threshold = 1;
}

double threshold_in_bits(const Model& model) {
  // A little lower, since scores are kept as floats.
  return std::clamp(log_odds_of(model.threshold), -Scorer::limit, Scorer::limit) - 1e-4;
}

}  // namespace

Matcher::Matcher(const Table& table, const Options& options)
    : Matcher(std::vector{table}, options) {}

Matcher::Matcher(const Table& table, const Table& other, const Options& options)
    : Matcher(std::vector{table, other}, options) {}

Matcher::Matcher(std::vector<Table> tables, const Options& options)
    : tables_(std::move(tables)),
      verdicts_(options.verdicts.begin(), options.verdicts.end()),
      model_(starting_model(tables_, options)),
      records_(tables_, model_, verdicts_) {
  if (!options.model && !records_.two_tables() && records_.size() > 1 &&
      !can_name_a_row(records_)) {
    require_equality(model_);
    notices_.push_back(
        {"the compared columns hold only measurements and categories, so only equal rows match",
         "Compare a column that names a row, or give a rule of your own in \"model\"."});
  }
  for (const Blocking::Key& key : model_.blocking.exact_keys)
    exact_keys_.push_back(records_.fields_of(key));
  const auto place = [&](const Verdict& verdict) {
    return Pair::of(records_.record_of(verdict.row), records_.record_of(verdict.other_row));
  };
  interruptible_sort(verdicts_,
                     [&](const Verdict& a, const Verdict& b) { return place(a) < place(b); });

  Candidates candidates = find_candidates(records_, model_.blocking);
  candidates_ = std::move(candidates.pairs);
  if (candidates.crowded_records > 0) {
    notices_.push_back(
        {fmt::format(
             "{} rows share their values with too many others to be compared with all of them",
             candidates.crowded_records),
         "Each was compared with the most similar ones, which is enough to connect a large "
         "cluster."});
  }
  complete_model();
  for (const Verdict& verdict : verdicts_) {
    const Pair pair = place(verdict);
    if (verdict.same) candidates_.push_back(pair);
  }
  if (!verdicts_.empty()) {
    interruptible_sort(candidates_);
    candidates_.erase(std::unique(candidates_.begin(), candidates_.end()), candidates_.end());
  }
}

void Matcher::complete_model() {
  if (model_.comparisons.empty() || model_.comparisons[0].levels.empty()) {
    find_swaps(records_, candidates_, model_.comparisons);
    std::string names;
    for (const std::string& name :
         learn(records_, Sample(records_, candidates_, model_.comparisons, verdicts_), model_)) {
      names += (names.empty() ? "" : " and ") + in_quotes(name);
    }
    if (!names.empty()) {
      notices_.push_back(
          {"many rows have much in common but differ in " + names +
               ", so they count as different things",
           "If duplicates may differ there, name the other columns in \"columns\"."});
    }
  }
  if (records_.two_tables() && model_.cardinality == Cardinality::automatic) {
    const Scores scores = score_candidates(0);
    model_.cardinality = infer_cardinality(true, scores.pairs, scores.log_odds);
  }
}

bool Matcher::shares_exact_key(Pair pair) const {
  return std::any_of(exact_keys_.begin(), exact_keys_.end(),
                     [&](const auto& key) { return records_.equal_on(pair, key); });
}

double Matcher::log_odds(Pair pair, const Scorer& scorer, std::span<Agreement> agreements) const {
  records_.compare(pair, model_.comparisons, agreements);
  if (shares_exact_key(pair)) return Scorer::certain;
  // Nothing in a table of one column could tell equal values apart.
  const bool only_value_is_equal =
      pair.a == pair.b && tables_[0].columns.size() == 1 &&
      std::any_of(agreements.begin(), agreements.end(), std::mem_fn(&Agreement::present));
  return only_value_is_equal ? Scorer::limit : scorer.log_odds(agreements);
}

Matcher::Scores Matcher::score_candidates(double least) const {
  const Scorer scorer(model_);
  const Settled settled(records_, verdicts_);
  Vector<float> all(candidates_.size());
  parallel::for_each_batch(all.size(), 512, [&](size_t first, size_t end, size_t /*thread*/) {
    report_progress("scoring pairs", first, candidates_.size());
    std::vector<Agreement> agreements(model_.comparisons.size());
    for (size_t i = first; i < end; ++i) {
      records_.look_ahead(std::span(candidates_).subspan(i));
      const std::optional<bool> same = settled.same(candidates_[i]);
      all[i] = static_cast<float>(same ? (*same ? 1 : -1) * Scorer::certain
                                       : log_odds(candidates_[i], scorer, agreements));
    }
  });
  Scores scores;
  for (size_t i = 0; i < candidates_.size(); ++i) {
    if (all[i] < least) continue;
    scores.pairs.push_back(candidates_[i]);
    scores.log_odds.push_back(all[i]);
  }
  return scores;
}

Clusters Matcher::clusters() const {
  const Scores scores = score_candidates(threshold_in_bits(model_) - bits_below_threshold);
  const Linkage linkage = link_records(records_, model_, scores.pairs, scores.log_odds, verdicts_);

  const Scorer scorer(model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  Vector<uint32_t> sizes(records_.size());
  for (const uint32_t group : linkage.groups) ++sizes[group];
  Clusters clusters{Vector<uint32_t>(tables_[0].rows()), Vector<float>(tables_[0].rows())};
  InterruptTicker ticker;
  for (Record record = 0; record < records_.size(); ++record) {
    const std::span<const Row> rows = records_.rows(record);
    ticker.tick(rows.size());
    const uint32_t group = linkage.groups[record];
    float probability = linkage.probabilities[record];
    bool apart = false;
    if (rows.size() > 1) {
      const auto identical =
          static_cast<float>(probability_of(log_odds({record, record}, scorer, agreements)));
      apart = sizes[group] == 1 && identical < model_.threshold;
      probability = apart ? 1 - identical : std::max(identical, sizes[group] > 1 ? probability : 0);
    }
    for (const Row row : rows) {
      clusters.numbers[row] = apart ? row : records_.rows(group)[0];
      clusters.probabilities[row] = probability;
    }
  }
  number_clusters(tables_[0].keys, clusters.numbers);
  return clusters;
}

void Matcher::for_each_match(FunctionRef<void(const ScoredPair&)> visit) const {
  if (records_.two_tables()) return for_each_link(visit);
  InterruptTicker ticker;
  const auto visit_rows = [&](Pair pair, double bits) {
    const std::span<const Row> rows = records_.rows(pair.a);
    const std::span<const Row> others = records_.rows(pair.b);
    for (size_t i = 0; i < rows.size(); ++i) {
      for (const Row other : others.subspan(pair.a == pair.b ? i + 1 : 0)) {
        ticker.tick();
        const bool in_order =
            key_before(tables_[0].keys.cell(rows[i]), tables_[0].keys.cell(other));
        visit({in_order ? rows[i] : other, in_order ? other : rows[i], probability_of(bits)});
      }
    }
  };
  const Scores scores = score_candidates(threshold_in_bits(model_));
  for (size_t i = 0; i < scores.pairs.size(); ++i) visit_rows(scores.pairs[i], scores.log_odds[i]);

  const Scorer scorer(model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  for (Record record = 0; record < records_.size(); ++record) {
    if (records_.rows(record).size() == 1) continue;
    const double identical = log_odds({record, record}, scorer, agreements);
    if (identical >= threshold_in_bits(model_)) visit_rows({record, record}, identical);
  }
}

std::vector<ScoredPair> Matcher::doubtful_pairs(size_t count) const {
  const double threshold = threshold_in_bits(model_);
  const Scores scores = score_candidates(threshold - 2 * bits_below_threshold);
  Vector<std::pair<float, uint32_t>> order;
  for (uint32_t i = 0; i < scores.pairs.size(); ++i) {
    if (scores.log_odds[i] < Scorer::certain)
      order.emplace_back(std::abs(scores.log_odds[i] - threshold), i);
  }
  interruptible_sort(order);

  // A second question about one row would mostly repeat the first.
  Vector<bool> asked(records_.size());
  std::vector<ScoredPair> doubtful;
  for (size_t at = 0; at < order.size() && doubtful.size() < count; ++at) {
    const auto [a, b] = scores.pairs[order[at].second];
    if (asked[a] || asked[b]) continue;
    asked[a] = asked[b] = true;
    ScoredPair pair{records_.rows(a)[0], records_.rows(b)[0],
                    probability_of(scores.log_odds[order[at].second])};
    if (key_before(tables_[0].keys.cell(pair.other_row), tables_[0].keys.cell(pair.row)))
      std::swap(pair.row, pair.other_row);
    doubtful.push_back(pair);
  }
  return doubtful;
}

void Matcher::for_each_link(FunctionRef<void(const ScoredPair&)> visit) const {
  const double threshold = threshold_in_bits(model_);
  Scores scores = score_candidates(model_.prior ? -Scorer::limit : threshold);
  if (model_.prior) weigh_rivals(model_, true, scores.pairs, scores.log_odds);
  Vector<std::pair<float, uint32_t>> order;
  for (uint32_t i = 0; i < scores.pairs.size(); ++i) {
    if (scores.log_odds[i] >= threshold) order.emplace_back(-scores.log_odds[i], i);
  }
  interruptible_sort(order);

  const bool first_once = first_has_one_partner(model_.cardinality);
  const bool second_once = second_has_one_partner(model_.cardinality);
  // How many of a record's rows have their one partner. Identical rows take turns by key.
  Vector<uint32_t> taken(records_.size());
  InterruptTicker ticker;
  for (const auto& [minus_log_odds, i] : order) {
    const auto [a, b] = scores.pairs[i];
    for (const Row row : records_.rows(a).subspan(taken[a])) {
      for (const Row other : records_.rows(b).subspan(taken[b])) {
        ticker.tick();
        visit({row, static_cast<Row>(other - tables_[0].rows()), probability_of(-minus_log_odds)});
        taken[b] += second_once ? 1 : 0;
        taken[a] += first_once ? 1 : 0;
        if (first_once) break;
      }
    }
  }
}

}  // namespace rinse::match
