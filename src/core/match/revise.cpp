#include "core/match/revise.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/sql_text.h"
#include "core/match/words.h"

namespace rinse::match {
namespace {

bool is_about_persons(const Model& model) {
  return std::ranges::count(model.comparisons, Role::given, &Comparison::role) > 0;
}

// The words of a record, each with the set of fields that have it.
using Bag = std::vector<std::pair<std::string_view, uint32_t>>;

Bag bag_of(const Records& records, Record record, std::span<const size_t> comparisons) {
  constexpr size_t most_bytes = 400;
  Bag all;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    for_each_word(records.value(record, records.first_field(comparisons[i])).substr(0, most_bytes),
                  [&](std::string_view word) {
                    if (word.size() > 2) all.emplace_back(word, 1U << i);
                  });
  }
  std::ranges::sort(all);
  Bag bag;
  for (const auto& [word, field] : all) {
    if (bag.empty() || bag.back().first != word) bag.emplace_back(word, 0);
    bag.back().second |= field;
  }
  return bag;
}

// The fields between which words have moved, or nothing if the two rows are not much alike.
std::optional<uint32_t> moves_between(const Bag& a, const Bag& b) {
  size_t shared = 0;
  size_t moved = 0;
  uint32_t fields = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const int order = a[i].first.compare(b[j].first);
    shared += order == 0 ? 1 : 0;
    if (order == 0 && (a[i].second & b[j].second) == 0) {
      ++moved;
      fields |= a[i].second | b[j].second;
    }
    i += order <= 0 ? 1 : 0;
    j += order >= 0 ? 1 : 0;
  }
  if (shared < 2 || shared * 3 < std::max(a.size(), b.size()) * 2) return std::nullopt;
  return moved * 8 > shared ? fields : 0;
}

}  // namespace

Names find_mingled_columns(const Records& records, const TrainingPairs& training,
                           const Model& model) {
  constexpr size_t most_pairs = 8'000;
  constexpr double often = 0.1;
  std::vector<size_t> texts;
  for (size_t i = 0; i < model.comparisons.size() && texts.size() < 32; ++i) {
    const Comparison& one = model.comparisons[i];
    if ((one.role == Role::title || one.role == Role::detail) &&
        (one.method() == Method::text || one.method() == Method::name)) {
      texts.push_back(i);
    }
  }
  if (texts.size() < 2) return {};
  double alike = 0;
  std::vector<double> moves(texts.size());
  const size_t step = training.first_drawn / most_pairs + 1;
  for (const Pair pair : training.candidates()) {
    if (pair.a == pair.b || mixed(records.hash_of(pair.a) + records.hash_of(pair.b)) % step != 0)
      continue;
    check_interrupts();
    const auto fields =
        moves_between(bag_of(records, pair.a, texts), bag_of(records, pair.b, texts));
    alike += fields ? 1 : 0;
    for (size_t i = 0; fields && i < texts.size(); ++i) moves[i] += *fields >> i & 1;
  }
  Names mingled;
  const double most = std::ranges::max(moves);
  for (size_t i = 0; i < texts.size() && most > often * alike + 2; ++i) {
    if (moves[i] > often * most) mingled.push_back(model.comparisons[texts[i]].columns()[0]);
  }
  return mingled.size() > 1 ? mingled : Names();
}

Differences::Differences(const Table& table, const Records& records, const TrainingPairs& training,
                         const Mixture& mixture, const Model& model, const Design& design)
    : model_(model), design_(design), counts_(model.comparisons.size()) {
  InterruptTicker ticker;
  for (size_t pair = 0; pair < training.first_drawn; ++pair) {
    if (mixture.log_odds(pair) < 0) continue;
    ticker.tick(64 * counts_.size());
    ++pairs_;
    for (size_t i = 0; i < counts_.size(); ++i) {
      const Agreement agreement = training.agreements(pair)[i];
      counts_[i].compared += agreement.present() ? 1 : 0;
      counts_[i].equal += agreement.reaches(grade::equal) ? 1 : 0;
      counts_[i].agreeing += agreement.reaches(agrees_from(model.comparisons[i])) ? 1 : 0;
    }
    if (!records.two_tables()) add(table, records, training.pairs[pair], training.agreements(pair));
  }
  for (size_t i = 0; i < counts_.size(); ++i) {
    counts_[i].by_chance = counts_[i].compared * mixture.agreement_by_chance(i);
    // Two lists may each hold only some of a thing's items.
    if (design.contents_of(model.comparisons[i].columns()[0]).info->holds == semantics::Holds::list)
      counts_[i].contradicting = 0;
  }
}

void Differences::add(const Table& table, const Records& records, Pair pair,
                      std::span<const Agreement> agreements) {
  int identifying = 0;
  bool share_a_code = false;
  for (size_t i = 0; i < counts_.size(); ++i) {
    const Comparison& comparison = model_.comparisons[i];
    const Role role = comparison.role;
    const bool agrees =
        agreements[i].reaches(role == Role::identifier ? grade::equal : agrees_from(comparison));
    share_a_code = share_a_code || (agrees && role == Role::title_codes);
    identifying +=
        agrees && role < Role::year && role != Role::given && !looks_within(comparison.method())
            ? 1
            : 0;
  }
  confirmed_ += identifying > 1 ? 1 : 0;
  for (size_t i = 0; i < counts_.size(); ++i) {
    const Comparison& comparison = model_.comparisons[i];
    const Method method = comparison.method();
    const Agreement agreement = agreements[i];
    const size_t field = records.first_field(i);
    if (looks_within(method)) continue;
    if (!agreement.present()) {
      gaps_ += records.code(pair.a, field) != records.code(pair.b, field) ? 1 : 0;
    } else if (agreement.similarity == grade::equal) {
      const Input& input = comparison.parts[0].input;
      const Column& column =
          table.column((input.columns.empty() ? input.full_name : input.columns)[0]);
      slips_ +=
          column.codes[records.rows(pair.a).back()] != column.codes[records.rows(pair.b).front()]
              ? 1
              : 0;
    } else if (agreement.reaches(comparator_of(method).slip_from)) {
      ++slips_;
    } else if (comparison.role == Role::title) {
      // Another wording is less of a contradiction around one model code.
      slips_ += share_a_code ? 0.4 : 0;
      counts_[i].contradicting += identifying > 1 ? 0.5 : 1;
    } else if (comparison.role >= Role::year || comparison.role == Role::identifier ||
               identifying < 2) {
      // The others may change: people and firms move. A small number has no typing errors to show.
      const bool is_small = method == Method::code && records.value(pair.a, field).size() < 5;
      counts_[i].contradicting += is_small || !agreement.reaches(agrees_from(comparison)) ? 1 : 0;
    }
  }
}

Names Differences::unrelated() const {
  constexpr double fewest_pairs = 4;
  Names found;
  for (size_t i = 0; i < counts_.size(); ++i) {
    const Comparison& comparison = model_.comparisons[i];
    const Counts& counts = counts_[i];
    const double room = counts.compared - counts.by_chance;
    const double noise = std::clamp(3 * std::sqrt(counts.by_chance + 1), 0.03 * room, 0.25 * room);
    if (prior_of(comparison.role).always_counts() ||
        room < std::max(fewest_pairs, counts.by_chance / 2) ||
        counts.agreeing - counts.by_chance >= noise) {
      continue;
    }
    for (const std::string& name : comparison.columns()) found.push_back(name);
  }
  return found;
}

// Retyped records of things, known by two marks, may have any number of other columns. Else one is
// excused.
double Differences::charged_columns() const {
  const semantics::TableInfo& info = design_.info();
  if (info.rows_are == semantics::RowsAre::things &&
      (info.is_stated || (2 * confirmed_ > pairs_ && show_errors())))
    return 0;
  return std::max(static_cast<double>(model_.unrelated.size()) - (counts_.size() >= 3 ? 1 : 0),
                  0.0);
}

// Typing errors are the exception. An identifier of things that is mostly near and seldom equal
// numbers the variants of one.
std::optional<size_t> Differences::code_of_variants() const {
  if (design_.info().is_stated || is_about_persons(model_)) return std::nullopt;
  for (size_t i = 0; i < counts_.size(); ++i) {
    const Counts& counts = counts_[i];
    if (model_.comparisons[i].role == Role::identifier && 2 * counts.compared > pairs_ &&
        counts.agreeing > 3 * (counts.equal + 1))
      return i;
  }
  return std::nullopt;
}

Names Differences::most_contradicted() const {
  std::vector<std::pair<double, std::string>> order;
  for (size_t i = 0; i < counts_.size(); ++i)
    order.emplace_back(-counts_[i].contradicting, model_.comparisons[i].name);
  for (const std::string& name : model_.unrelated) order.emplace_back(-pairs_, name);
  std::ranges::sort(order);
  Names names;
  for (const auto& [minus_pairs, name] : order) {
    if (names.size() < 3 && minus_pairs <= order[0].first / 2) names.push_back(name);
  }
  return names;
}

// Whether the unrelated columns may be all that parts relatives, one person's accounts, or the
// variants of one title.
bool Differences::may_be_kin() const {
  if (!is_about_persons(model_)) return 2 * confirmed_ <= pairs_;
  using enum semantics::Holds;
  const auto differ_in = [&](semantics::Holds holds) {
    return std::ranges::any_of(model_.unrelated, [&](const std::string& name) {
      return design_.contents_of(name).info->holds == holds;
    });
  };
  return differ_in(birth_date) || differ_in(given_name) ||
         (differ_in(identifier) && differ_in(amount));
}

Reading Differences::read() const {
  // So many contradictions go with a slip and with a gap, at most. Unlike things, people change,
  // and have no variants.
  constexpr double for_each_slip = 5;
  constexpr double for_a_gap = 0.5;
  const double in_any_case = is_about_persons(model_) ? 0.25 : 0;
  const semantics::TableInfo& info = design_.info();
  if (info.rows_are == semantics::RowsAre::events) return {Relation::events, info.why};
  if (pairs_ == 0) return {};

  double contradictions = 0;
  for (const Counts& counts : counts_) contradictions += counts.contradicting / pairs_;
  // A slip or two may be chance.
  const double slips = slips_ / (pairs_ + 3);
  const double gaps = std::min(gaps_ / pairs_, 1.0);
  const auto differ_in = [](const Names& names) {
    return "they differ in " + joined(names, " and ", in_quotes);
  };
  if (const std::optional<size_t> code = code_of_variants())
    return {Relation::variants, differ_in({model_.comparisons[*code].name}) + " by a little"};
  if (contradictions + charged_columns() > for_each_slip * slips + for_a_gap * gaps + in_any_case) {
    const bool are_things = contradictions >= charged_columns();
    return {are_things ? Relation::variants : Relation::events,
            differ_in(most_contradicted()) + ", and seldom by a slip"};
  }
  if (info.is_stated) return {};
  // Exact copies with new numbers look just like events, and retyped events like duplicates.
  if (!model_.unrelated.empty() &&
      (!show_errors() || info.rows_are != semantics::RowsAre::things || may_be_kin()))
    return {Relation::open, differ_in(model_.unrelated) + ", as the events of one thing would"};
  return {};
}

void weigh_names_alone(const Records& records, const TrainingPairs& training, Model& model) {
  // The similarity at which a pair is as likely a match as not: in a list of distinct things, and
  // in one that names things again and again in other words. It is the second once so many rows
  // have a twin, and so many are part of another's name.
  constexpr double strictest = 0.9;
  constexpr double loosest = 0.42;
  constexpr double with_twins = 0.03;
  constexpr double with_longer = 0.2;

  Vector<bool> has_twin(records.size());
  Vector<bool> has_longer(records.size());
  for (size_t i = 0; i < training.first_drawn; ++i) {
    const Agreement agreement = training.agreements(i)[0];
    const auto [a, b] = training.pairs[i];
    if (agreement.reaches(comparator_of(model.comparisons[0].method()).slip_from)) {
      has_twin[a] = has_twin[b] = true;
    } else if (agreement.reaches(grade::remote)) {
      check_interrupts();
      const Bag x = bag_of(records, a, {{0}});
      const Bag y = bag_of(records, b, {{0}});
      if (x.size() != y.size() && (std::ranges::includes(x, y) || std::ranges::includes(y, x)))
        has_longer[x.size() < y.size() ? a : b] = true;
    }
  }
  const double rows =
      training.sizes[0] / (training.first_drawn == 0 ? 1 : training.weights[0]) + 50;
  const auto share_of = [&](const Vector<bool>& marks) {
    return static_cast<double>(std::ranges::count(marks, true)) / rows;
  };
  const double freedom = std::min(share_of(has_twin) / with_twins, 1.0) *
                         std::min(share_of(has_longer) / with_longer, 1.0);
  const double even = std::lerp(strictest, loosest, freedom);

  // The freer the names, the less sure is any pair.
  const double bits_for_similarity = std::lerp(24, 12, freedom);
  model.prior = -std::round(100 * bits_for_similarity * even) / 100;
  for (Comparison& comparison : model.comparisons) {
    const Comparator& comparator = comparator_of(comparison.method());
    for (const Grade& one : comparator.grades) {
      const double similarity = static_cast<double>(one.similarity) / grade::equal;
      const double of_title = one.similarity >= comparator.slip_from ? 1.2 : similarity;
      // Another number matters less where names are free.
      const double of_numbers = one.similarity >= comparator.agrees_from ? 0 : (freedom - 1) / 4;
      comparison.levels.push_back(
          {similarity, std::round(100 * bits_for_similarity *
                                  (comparison.role == Role::title ? of_title : of_numbers)) /
                           100});
    }
  }
  model.cardinality = Cardinality::many_to_many;
  if (freedom > 0.5)
    model.reading = {Relation::open, "nothing but their names shows that they are the same"};
}

}  // namespace rinse::match
