#include "core/match/fit.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/match/candidates.h"
#include "core/match/revise.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

constexpr double rows_in_a_sample = 40'000;
constexpr double beyond_doubt = 16;

void forbid_below(uint8_t similarity, Comparison& comparison) {
  for (Level& level : comparison.levels)
    level.weight += level.similarity * grade::equal < similarity - 0.5 ? Scorer::veto : 0;
}

// For each verdict on a link, the sum of the odds of its pair's rivals.
std::vector<double> rivals_of(std::span<const Verdict> verdicts, const Records& records,
                              const TrainingPairs& training, const Mixture& mixture,
                              const Model& model) {
  const Scorer scorer(model);
  const std::span<const Pair> pairs = training.candidates();
  std::vector<double> rivals;
  for (const Verdict& verdict : verdicts) {
    const Pair pair = records.pair_of(verdict.row, verdict.other_row);
    const size_t at = std::lower_bound(pairs.begin(), pairs.end(), pair) - pairs.begin();
    const bool is_known = at < pairs.size() && pairs[at] == pair;
    const double loss =
        is_known ? scorer.log_odds(training.agreements(at)) - mixture.log_odds(at) : 0;
    rivals.push_back(std::max(std::exp2(loss) - 1, 0.0));
  }
  return rivals;
}

void add_weightless(std::vector<Comparison> comparisons, Model& model) {
  for (Comparison& comparison : comparisons) {
    for (const Grade& one : comparator_of(comparison.method()).grades)
      comparison.levels.push_back({static_cast<double>(one.similarity) / grade::equal, 0});
    model.comparisons.push_back(std::move(comparison));
    for (Lookalikes& lookalikes : model.lookalikes) lookalikes.levels.emplace_back();
  }
}

void apply_options(const Options& options, Model& model) {
  if (options.threshold) model.threshold = *options.threshold;
  if (options.cardinality != Cardinality::automatic) model.cardinality = options.cardinality;
  if (options.source_column.empty()) return;
  model.source_column = options.source_column;
  model.distinct_sources = options.distinct_sources;
}

std::vector<Label> labels_by(const Model& model, Tables tables, std::span<const Verdict> verdicts) {
  std::array<std::vector<Row>, 2> rows;
  for (const Verdict& verdict : verdicts) {
    rows[0].push_back(verdict.row);
    rows[1].push_back(verdict.other_row);
  }
  const Excerpt first(tables[0], rows[0]);
  const Excerpt second(tables.back(), rows[1]);
  const Records records({{first.table(), second.table()}}, model);
  std::vector<Label> labels;
  for (Row i = 0; i < rows[0].size(); ++i) {
    labels.push_back({std::vector<Agreement>(records.width()), verdicts[i].same});
    records.compare(records.pair_of(i, i), labels.back().agreements);
  }
  return labels;
}

bool lacks_keys(const Model& model) {
  return model.blocking.learned && model.blocking.largest_block == 0;
}

}  // namespace

Sample::Sample(uint64_t population) : share_(rows_in_a_sample / static_cast<double>(population)) {}

bool Sample::takes(uint64_t of_row) {
  constexpr uint32_t most_copies = 2000;
  if (share_ >= 1) return true;
  if (static_cast<double>(of_row >> 11) * 0x1p-53 >= share_) return false;
  copies_.add(of_row);
  return copies_.count(of_row) <= most_copies;
}

bool needs_no_fitting(const Model& model) {
  return model.has_weights() && model.is_counted() && !lacks_keys(model);
}

Vector<Row> sampled_rows(const Table& table) {
  Vector<uint64_t> hashes(table.rows());
  Vector<uint64_t> of_values;
  for (const Column& column : table.columns) {
    check_interrupts();
    of_values.resize(column.dictionary.size());
    for (Code code = 0; code < of_values.size(); ++code)
      of_values[code] = hash(column.dictionary.value(code));
    for (Row row = 0; row < hashes.size(); ++row) {
      const Code code = column.codes[row];
      hashes[row] =
          Sample::with_cell(hashes[row], code == null_code ? Sample::null_hash : of_values[code]);
    }
  }
  Sample sample(table.population());
  Vector<Row> rows;
  for (Row row = 0; row < hashes.size(); ++row) {
    if (sample.takes(hashes[row])) rows.push_back(row);
  }
  return rows;
}

Fitting::Fitting(Tables tables, const Options& options)
    : options_(options),
      anchors_(tables),
      is_given_(options.model && !options.model->comparisons.empty()),
      model_(options.model.value_or(Model())) {
  apply_options(options, model_);
  is_complete_ = needs_no_fitting(model_);
  if (is_complete_) return;

  for (const Table& table : tables) {
    const bool is_small = static_cast<double>(table.population()) <= rows_in_a_sample;
    is_sampled_ = is_sampled_ || !is_small;
    const Vector<Row> rows = is_small ? Vector<Row>() : sampled_rows(table);
    const bool takes_all = is_small || rows.size() == table.rows();
    samples_.push_back(takes_all ? table : excerpts_.emplace_back(table, rows).table());
  }
  design_.emplace(samples_, options);
  if (!model_.is_counted() || !is_given_) model_.links = tables.size() == 2;
  if (is_given_) {
    design_->complete(model_.comparisons);
  } else {
    model_.comparisons = design_->comparisons();
  }
  if (model_.comparisons.empty() &&
      (model_.links ? tables[0].rows() > 0 && tables[1].rows() > 0 : tables[0].columns.empty())) {
    throw Error(sqlstate::invalid_parameter_value, "there are no columns to compare",
                model_.links
                    ? R"(Say which hold the same thing, as in mapping => '{"town": "city"}'.)"
                    : "A key is left out unless \"columns\" names it.");
  }
  if (!is_given_ && !model_.links && !can_name_a_row()) {
    require_equality();
    return;
  }
  draw_up();
  is_complete_ = model_.has_weights();
}

// Gives statistics to the parts that have none.
void Fitting::count(Model& model) {
  ++edition_;
  sample_records_.reset();
  sample_records_ = std::make_unique<Records>(
      samples_, model, is_sampled_ ? std::span<const Verdict>() : options_.verdicts);
  const Records& records = *sample_records_;
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    size_t field = records.first_field(i);
    for (Part& part : model.comparisons[i].parts)
      part.statistics = records.fields()[field++].statistics();
  }
  for (size_t i = 0; i < samples_.size(); ++i) {
    const double found = i == 0 ? records.split() : records.size() - records.split();
    sizes_[i] = found * static_cast<double>(samples_[i].population()) /
                std::max(static_cast<double>(samples_[i].rows()), 1.0);
  }
}

void Fitting::draw_up() {
  count(model_);
  if (!lacks_keys(options_.model.value_or(Model()))) return;
  // The pairs between two tables are as many as within one of this size.
  const double rows = model_.links ? std::sqrt(2 * sizes_[0] * sizes_[1]) : sizes_[0];
  choose_keys(*sample_records_, rows, model_);
}

std::unique_ptr<Records> Fitting::take_records() {
  if (is_sampled_) sample_records_.reset();
  return std::move(sample_records_);
}

// Measurements and categories alone cannot tell a copy with an error from a similar thing.
bool Fitting::can_name_a_row() const {
  int clues = 0;
  for (const Comparison& comparison : model_.comparisons) {
    const Column& column = samples_[0].column(comparison.columns()[0]);
    switch (comparison.role) {
      case Role::title:
      case Role::email:
      case Role::contact: clues += 2; break;
      case Role::place:
        clues +=
            comparison.parts.size() > 1 && std::ranges::all_of(comparison.parts, &Part::is_area)
                ? 1
                : 2;
        break;
      case Role::identifier: clues += column.dictionary.size() < column.rows() ? 2 : 0; break;
      case Role::given:
      case Role::family:
      case Role::birth: ++clues; break;
      default: break;
    }
  }
  return clues >= 2 || !options_.identified_by.empty();
}

void Fitting::require_equality() {
  for (Comparison& comparison : left_out(true)) model_.comparisons.push_back(std::move(comparison));
  for (Comparison& comparison : model_.comparisons)
    comparison.levels = {{0.995, Scorer::veto}, {1, 0}};
  count(model_);
  // Where the columns have few values, rows are equal by chance.
  const Records& records = *sample_records_;
  double repeats = 0;
  for (Record record = 0; record < records.size(); ++record) {
    const auto rows = static_cast<double>(records.rows(record).size());
    repeats += rows * (rows - 1);
  }
  double by_chance = std::pow(static_cast<double>(samples_[0].rows()), 2);
  for (const Contents& one : design_->columns()) {
    double collisions = 0;
    for (Code code = 0; code < one.column->dictionary.size(); ++code)
      collisions += std::pow(one.column->dictionary.count(code), 2);
    const auto rows = std::max(static_cast<double>(one.column->rows()), 1.0);
    by_chance *= collisions / (rows * rows) + std::pow(1 - one.present, 2);
  }
  const bool is_users_question = options_.columns_chosen || samples_[0].columns.size() == 1;
  model_.prior = is_users_question
                     ? beyond_doubt
                     : std::round(std::clamp(std::log2((repeats + 1) / (by_chance + 0.01)) - 1,
                                             -beyond_doubt, beyond_doubt));
  model_.blocking.largest_block = 1;
  model_.reading = {
      Relation::open,
      "the columns hold only measurements and categories, and none says what a row is"};
  is_complete_ = true;
}

// Those of the columns that the model does not read.
std::vector<Comparison> Fitting::left_out(bool with_bookkeeping) const {
  const Names read = model_.columns(0);
  std::vector<Comparison> comparisons;
  for (const Contents& one : design_->columns()) {
    const std::string& name = one.column->name;
    if (std::ranges::count(read, name) > 0 || one.info->holds == semantics::Holds::source) continue;
    if (!with_bookkeeping && one.is_bookkeeping()) continue;
    if (std::optional<Comparison> comparison = design_->comparison_of(name))
      comparisons.push_back(std::move(*comparison));
  }
  return comparisons;
}

bool Fitting::redesign(const Names& unrelated) {
  Names all = model_.unrelated;
  all.insert(all.end(), unrelated.begin(), unrelated.end());
  std::vector<Comparison> comparisons = design_->comparisons(all, mingled_);
  if (comparisons.empty()) return false;
  model_ = options_.model.value_or(Model());
  apply_options(options_, model_);
  model_.links = samples_.size() == 2;
  model_.unrelated = std::move(all);
  model_.comparisons = std::move(comparisons);
  draw_up();
  return true;
}

bool Fitting::learn(Tables tables, const Records& records, std::span<const Pair> candidates,
                    std::span<const Verdict> verdicts, double thinning) {
  const TrainingPairs training(records, candidates, anchors_, sizes_, thinning);
  if (rounds_++ == 0 && !is_given_) {
    mingled_ = find_mingled_columns(records, training, model_);
    if (!mingled_.empty() && redesign({})) return false;
  }
  std::optional<Model> other_reading;
  std::vector<double> rivals(verdicts.size());
  if (!model_.links && has_only_titles(model_) && model_.unrelated.empty() && mingled_.empty()) {
    weigh_names_alone(records, training, model_);
  } else {
    const Mixture mixture(records, training, model_);
    if (model_.links) rivals = rivals_of(verdicts, records, training, mixture, model_);
    if (!is_given_) {
      const Differences differences(tables[0], records, training, mixture, model_, *design_);
      Names unrelated = model_.unrelated.empty() ? differences.unrelated() : Names();
      std::erase_if(unrelated, [&](const std::string& name) {
        return std::ranges::count(options_.identified_by, name) > 0;
      });
      if (!unrelated.empty() && redesign(unrelated)) return false;
      // The user may have said that there are duplicates, and where.
      if (!model_.links && options_.identified_by.empty() && model_.distinct_sources.empty())
        other_reading = adopt(differences.read(), differences.may_be_parted_by_unrelated());
    }
  }
  if (!is_given_ && !model_.links) obey_identity();
  if (!verdicts.empty()) obey_verdicts(tables, verdicts, std::move(other_reading), rivals);
  return is_complete_ = true;
}

// Among events and variants, only rows that differ by slips match. Gives the model that it
// replaces.
std::optional<Model> Fitting::adopt(const Reading& reading, bool unrelated_columns_count) {
  const Model bold = model_;
  model_.reading = reading;
  if (reading.relation != Relation::events && reading.relation != Relation::variants)
    return std::nullopt;
  if (unrelated_columns_count || reading.relation == Relation::events) {
    std::vector<Comparison> more = left_out(reading.relation == Relation::events);
    // An event's number may be its row's. Beside an identifier that recurs, it is only a line
    // number.
    const bool has_identifier =
        std::ranges::count(model_.comparisons, Role::identifier, &Comparison::role) > 0;
    std::erase_if(more, [&](const Comparison& one) {
      return has_identifier &&
             design_->contents_of(one.name).info->holds == semantics::Holds::row_id;
    });
    model_.unrelated.clear();
    const bool has_more = !more.empty();
    add_weightless(std::move(more), model_);
    if (has_more) count(model_);
  }
  for (Comparison& comparison : model_.comparisons)
    forbid_below(comparator_of(comparison.method()).slip_from, comparison);
  return bold;
}

// Rows match if they are equal in all that identifies them, and not if they contradict each other
// there.
void Fitting::obey_identity() {
  Blocking::Key key = options_.identified_by;
  for (Comparison& comparison : model_.comparisons) {
    if (looks_within(comparison.method())) continue;
    const Names columns = comparison.columns();
    if (std::ranges::find_first_of(columns, options_.identified_by) != columns.end())
      forbid_below(agrees_from(comparison), comparison);
    // In a table of one column, nothing could tell equal values apart.
    if (samples_[0].columns.size() == 1 && options_.identified_by.empty())
      key.push_back(comparison.name);
  }
  if (key.empty()) return;
  model_.blocking.exact_keys.push_back(key);
  ++edition_;
  sample_records_.reset();
}

// Verdicts may overturn the reading, and may show that a column that was left out parts things.
void Fitting::obey_verdicts(Tables tables, std::span<const Verdict> verdicts,
                            std::optional<Model> other_reading, std::span<const double> rivals) {
  constexpr double bits_to_overturn = 6;
  if (other_reading &&
      surprise_at(labels_by(*other_reading, tables, verdicts), *other_reading) + bits_to_overturn <
          surprise_at(labels_by(model_, tables, verdicts), model_)) {
    other_reading->blocking = model_.blocking;
    model_ = std::move(*other_reading);
  }
  const size_t width = model_.comparisons.size();
  if (!is_given_) add_weightless(left_out(false), model_);
  if (model_.comparisons.size() > width) count(model_);
  std::vector<Label> labels = labels_by(model_, tables, verdicts);
  for (size_t i = 0; i < labels.size(); ++i) labels[i].rivals = rivals[i];
  calibrate(labels, model_);
  for (size_t i = model_.comparisons.size(); i-- > width;) {
    if (model_.comparisons[i].levels[0].weight < 0) {
      std::erase(model_.unrelated, model_.comparisons[i].name);
      continue;
    }
    model_.comparisons.erase(model_.comparisons.begin() + static_cast<ptrdiff_t>(i));
    for (Lookalikes& lookalikes : model_.lookalikes) lookalikes.levels.pop_back();
  }
  ++edition_;
  sample_records_.reset();
}

Model fit(Tables tables, const Options& options) {
  Fitting fitting(tables, options);
  while (!fitting.is_complete()) {
    const Records records(tables, fitting.model(), options.verdicts);
    fitting.learn(tables, records, find_candidates(records, fitting.model()).pairs,
                  options.verdicts);
  }
  return fitting.model();
}

}  // namespace rinse::match
