#include "core/match/matcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/sort.h"
#include "core/base/sql_text.h"
#include "core/match/fit.h"
#include "core/match/linkage.h"
#include "core/match/review.h"
#include "core/match/rivals.h"

namespace rinse::match {
namespace {

void require_complete(const Model& model) {
  if (model.has_weights() && model.is_counted()) return;
  throw Error(sqlstate::invalid_parameter_value,
              "the model is not complete: it lacks weights or frequencies",
              "Pass it to rinse.train with its table, and use the result.");
}

}  // namespace

double threshold_in_bits(const Model& model) {
  // A little lower, since scores are kept as floats.
  return std::clamp(log_odds_of(model.threshold), -Scorer::limit, Scorer::limit) - 1e-4;
}

Matcher::Matcher(const Table& table, const Options& options)
    : Matcher(std::vector{table}, options) {}

Matcher::Matcher(const Table& table, const Table& other, const Options& options)
    : Matcher(std::vector{table, other}, options) {}

Matcher::Matcher(std::vector<Table> tables, const Options& options)
    : tables_(std::move(tables)), verdicts_(options.verdicts.begin(), options.verdicts.end()) {
  Fitting fitting(tables_, options);
  for (int edition = -1;;) {
    model_ = fitting.model();
    if (std::exchange(edition, fitting.edition()) != edition) prepare(fitting.take_records());
    if (fitting.is_complete()) break;
    fitting.learn(tables_, *records_, candidates_.pairs, verdicts_);
  }
  Vector<Pair>& pairs = candidates_.pairs;
  for (const Verdict& verdict : verdicts_) {
    if (verdict.same) pairs.push_back(records_->pair_of(verdict.row, verdict.other_row));
  }
  if (!verdicts_.empty()) {
    interruptible_sort(pairs);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  }
  if (records_->two_tables() && model_.cardinality == Cardinality::automatic) {
    const Scores scores = score_candidates(0);
    model_.cardinality = infer_cardinality(true, scores.pairs, scores.log_odds);
  }
  add_notices(options, candidates_.crowded_records,
              records_->size() > 1 && tables_[0].columns.size() > 1);
}

Matcher::Matcher(std::vector<Table> tables, Model model, std::span<const Verdict> verdicts,
                 std::unique_ptr<Records> records, Scores scores,
                 std::shared_ptr<const Linkage> linkage)
    : tables_(std::move(tables)),
      verdicts_(verdicts.begin(), verdicts.end()),
      records_(std::move(records)),
      candidates_{scores.pairs},
      given_(std::move(scores)),
      linkage_(std::move(linkage)) {
  model_ = std::move(model);
}

size_t Matcher::bytes_to_work() const {
  return 64 * (candidates_.pairs.size() + tables_[0].rows() + records_->size() - records_->split());
}

void Matcher::prepare(std::unique_ptr<Records> records) {
  candidates_ = {};
  records_ = std::move(records);
  if (!records_) records_ = std::make_unique<Records>(tables_, model_, verdicts_);
  candidates_ = find_candidates(*records_, model_);
}

void Findings::add_notices(const Options& options, uint64_t crowded_records,
                           bool has_more_to_compare) {
  if (crowded_records > 0) {
    notices_.push_back(
        {fmt::format(
             "{} rows share their values with too many others to be compared with all of them",
             crowded_records),
         "Each was compared with the most similar ones, which is enough to connect a large "
         "cluster."});
  }
  if (options.model && options.model->has_weights()) return;
  const Reading& reading = model_.reading;
  if (reading.relation == Relation::events || reading.relation == Relation::variants) {
    notices_.push_back({fmt::format("rows that are alike are taken as {}, since {}",
                                    name_of(reading.relation), reading.why),
                        "If they are duplicates, say so with rinse.set_table(..., rows_are => "
                        "'things', identified_by => ...)."});
  } else if (!model_.unrelated.empty() && !model_.links) {
    notices_.push_back(
        {fmt::format("rows that match agree in {} no more than any others, so that is not compared",
                     joined(model_.unrelated, " and ", in_quotes)),
         "If it tells things apart, name it in rinse.set_table(..., identified_by => ...)."});
  } else if (model_.blocking.largest_block == 1 && has_more_to_compare) {
    notices_.push_back(
        {reading.why + ", so at most equal rows match",
         "Compare a column that names a row, or give a rule of your own in \"model\"."});
  }
}

Scores Matcher::score_candidates(double least) const {
  const Settled settled(*records_, verdicts_);
  const std::span<const Pair> pairs = candidates_.pairs;
  const Vector<float> all =
      given_ ? given_->log_odds : PairScorer(*records_, model_).log_odds(pairs, least);
  Scores scores;
  InterruptTicker ticker;
  for (size_t i = 0; i < pairs.size(); ++i) {
    ticker.tick();
    const std::optional<bool> same = verdicts_.empty() ? std::nullopt : settled.same(pairs[i]);
    const float log_odds = same ? static_cast<float>((*same ? 1 : -1) * Scorer::certain) : all[i];
    if (log_odds < least) continue;
    scores.pairs.push_back(pairs[i]);
    scores.log_odds.push_back(log_odds);
  }
  return scores;
}

Scores Matcher::score_links() const {
  if (given_) return *given_;
  Scores scores = score_candidates(model_.prior ? -Scorer::limit : threshold_in_bits(model_));
  if (!model_.prior) return scores;
  Vector<uint32_t> certain;
  for (uint32_t i = 0; i < scores.pairs.size(); ++i) {
    if (scores.log_odds[i] >= Scorer::certain) certain.push_back(i);
    scores.log_odds[i] = std::min<float>(scores.log_odds[i], Scorer::limit);
  }
  weigh_rivals(model_, true, scores.pairs, scores.log_odds);
  for (const uint32_t i : certain) scores.log_odds[i] = Scorer::certain;
  return scores;
}

ScoredPair rows_of(Tables tables, const Records& records, Pair pair, double log_odds) {
  ScoredPair rows{records.own_row(pair.a), records.own_row(pair.b), probability_of(log_odds)};
  const Column& keys = tables[0].keys;
  if (!records.two_tables() && key_before(keys.cell(rows.other_row), keys.cell(rows.row)))
    std::swap(rows.row, rows.other_row);
  return rows;
}

Clusters Matcher::clusters() const {
  const Scores scores = score_candidates(least_in_a_cluster(model_));
  const Linkage linkage =
      linkage_ ? *linkage_
               : link_records(*records_, model_, scores.pairs, scores.log_odds, verdicts_);

  const PairScorer scorer(*records_, model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  Vector<uint32_t> sizes(records_->size());
  for (const uint32_t group : linkage.groups) ++sizes[group];
  Clusters clusters{Vector<uint32_t>(tables_[0].rows()), Vector<float>(tables_[0].rows())};
  InterruptTicker ticker;
  for (Record record = 0; record < records_->size(); ++record) {
    const std::span<const Row> rows = records_->rows(record);
    ticker.tick(rows.size());
    const uint32_t group = linkage.groups[record];
    float probability = linkage.probabilities[record];
    bool apart = false;
    if (rows.size() > 1) {
      const auto identical =
          static_cast<float>(probability_of(scorer.log_odds({record, record}, agreements)));
      apart = sizes[group] == 1 && identical < model_.threshold;
      probability = apart ? 1 - identical : std::max(identical, sizes[group] > 1 ? probability : 0);
    }
    for (const Row row : rows) {
      clusters.numbers[row] = apart ? row : records_->rows(group)[0];
      clusters.probabilities[row] = probability;
    }
  }
  number_clusters(tables_[0].keys, clusters.numbers);
  return clusters;
}

void Matcher::for_each_member(FunctionRef<void(const Member&)> visit) const {
  const Clusters found = clusters();
  for (Row row = 0; row < tables_[0].rows(); ++row)
    visit({row, tables_[0].keys.cell(row), found.numbers[row], found.probabilities[row]});
}

void Matcher::for_each_part(PartVisitor visit) const { visit(tables_[0], *this, verdicts_); }

void Matcher::for_each_doubt(size_t count, DoubtVisitor visit) const {
  const Scores scores = records_->two_tables() ? score_links() : score_candidates(-Scorer::limit);
  Doubts doubts(model_, spill::room());
  for (size_t i = 0; i < scores.pairs.size(); ++i)
    doubts.add(*records_, scores.pairs[i], {scores.pairs[i], scores.log_odds[i]});
  for (const Doubts::Question& question : doubts.choose(count))
    visit(tables_, rows_of(tables_, *records_, question.pair, question.log_odds));
}

void Matcher::for_each_match(FunctionRef<void(const Match&)> visit) const {
  const auto with_keys = [&](const ScoredPair& pair) {
    visit({pair, tables_[0].keys.cell(pair.row), tables_.back().keys.cell(pair.other_row)});
  };
  if (records_->two_tables()) return for_each_link(with_keys);
  InterruptTicker ticker;
  const auto visit_rows = [&](Pair pair, double bits) {
    const std::span<const Row> rows = records_->rows(pair.a);
    const std::span<const Row> others = records_->rows(pair.b);
    for (size_t i = 0; i < rows.size(); ++i) {
      for (const Row other : others.subspan(pair.a == pair.b ? i + 1 : 0)) {
        ticker.tick();
        const bool in_order =
            key_before(tables_[0].keys.cell(rows[i]), tables_[0].keys.cell(other));
        with_keys({in_order ? rows[i] : other, in_order ? other : rows[i], probability_of(bits)});
      }
    }
  };
  const Scores scores = score_candidates(threshold_in_bits(model_));
  for (size_t i = 0; i < scores.pairs.size(); ++i) visit_rows(scores.pairs[i], scores.log_odds[i]);

  const PairScorer scorer(*records_, model_);
  std::vector<Agreement> agreements(model_.comparisons.size());
  for (Record record = 0; record < records_->size(); ++record) {
    if (records_->rows(record).size() == 1) continue;
    const double identical = scorer.log_odds({record, record}, agreements);
    if (identical >= threshold_in_bits(model_)) visit_rows({record, record}, identical);
  }
}

void Matcher::for_each_link(FunctionRef<void(const ScoredPair&)> visit) const {
  const double threshold = threshold_in_bits(model_);
  const Scores scores = score_links();
  Vector<std::pair<float, uint32_t>> order;
  for (uint32_t i = 0; i < scores.pairs.size(); ++i) {
    if (scores.log_odds[i] >= threshold) order.emplace_back(-scores.log_odds[i], i);
  }
  interruptible_sort(order);

  const bool first_once = first_has_one_partner(model_.cardinality);
  const bool second_once = second_has_one_partner(model_.cardinality);
  // How many of a record's rows have their one partner. Identical rows take turns by key.
  const Settled settled(*records_, verdicts_);
  Vector<uint32_t> taken(records_->size());
  InterruptTicker ticker;
  for (const auto& [minus_log_odds, i] : order) {
    const auto [a, b] = scores.pairs[i];
    // A verdict binds whatever the cardinality is.
    if (-minus_log_odds >= Scorer::certain && settled.same({a, b}) == true) taken[a] = taken[b] = 0;
    for (const Row row : records_->rows(a).subspan(taken[a])) {
      for (const Row other : records_->rows(b).subspan(taken[b])) {
        ticker.tick();
        visit({row, static_cast<Row>(other - tables_[0].rows()), probability_of(-minus_log_odds)});
        taken[b] += second_once ? 1 : 0;
        taken[a] += first_once ? 1 : 0;
        if (first_once) break;
      }
    }
  }
}

double score(const Model& model, const Table& table, Row row, const Table& other, Row other_row) {
  require_complete(model);
  const Excerpt first(table, {{row}});
  const Excerpt second(other, {{other_row}});
  const Records records({{first.table(), second.table()}}, model);
  std::vector<Agreement> agreements(records.width());
  const auto log_odds = static_cast<float>(PairScorer(records, model).log_odds({0, 1}, agreements));
  return probability_of(log_odds);
}

}  // namespace rinse::match
