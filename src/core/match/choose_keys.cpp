// A key must be telling enough that few rows share it by chance, and some key must survive the
// errors of nearly every duplicate. So duplicates are imagined, each with its own errors, and keys
// are chosen one by one to find the most of those that are still unfound.
//
// A user's rule says for itself which pairs match, however unlike real duplicates they are. So
// pairs that meet it are imagined too, and a key is added for each that has none.
#include <algorithm>
#include <bitset>
#include <cmath>
#include <random>

#include "core/base/host.h"
#include "core/match/keys.h"
#include "core/match/scorer.h"

namespace rinse::match {
namespace {

constexpr size_t imagined_duplicates = 2048;
using Duplicates = std::bitset<imagined_duplicates>;

// Another key must find so many of them.
constexpr double least_gain = 3;
constexpr size_t most_keys = 16;
constexpr size_t most_terms_in_key = 5;
constexpr size_t most_fields_in_keys = 14;
// Each key may bring so many pairs by chance, or else one for each row.
constexpr double chance_pairs = 40'000;

// The keys for a rule may be so many in all, and may bring so many pairs, or else so many for each
// row.
constexpr size_t most_keys_for_rule = 40;
constexpr double pairs_for_rule = 4'000'000;
constexpr double pairs_for_rule_by_row = 10;

// How often an imagined duplicate has a typing error in a value, has another value, or has moved.
constexpr double mistyped = 0.2;
constexpr double replaced = 0.08;
constexpr double moved = 0.1;

// A value, or the start or the end of one.
struct Ingredient {
  Blocking::Term term;
  size_t comparison;
  size_t field;
  bool is_area;
  double bits;
  // The duplicates that are equal in it.
  Duplicates survives;
};

double bits_in(const Records& sample, size_t index, Cut cut) {
  const Field& field = sample.fields()[index];
  double collision = field.statistics()->collision;
  if (cut != Cut::whole) {
    Frequencies counts;
    double present = 0;
    // Records are in the order of a hash, so the first ones are a sample.
    for (Record record = 0; record < std::min(sample.size(), 4000U); ++record) {
      if (sample.code(record, index) == null_code) continue;
      counts.add(hash_of_cut(field, sample.code(record, index), cut));
      ++present;
    }
    collision = 0;
    counts.for_each([&](uint32_t, double count) { collision += count * (count - 1); });
    collision /= std::max(present * (present - 1), 1.0);
  }
  return -std::log2(collision + 1 / (1 + std::pow(field.statistics()->present, 2)));
}

void add_ingredients(const Records& sample, const Model& model, size_t place, size_t of_part,
                     std::vector<Ingredient>& ingredients) {
  const Comparison& comparison = model.comparisons[place];
  const Part& part = comparison.parts[of_part];
  const size_t index = sample.first_field(place) + of_part;
  const Statistics& counted = *sample.fields()[index].statistics();
  const double present = counted.present / std::max(counted.records, 1.0);
  const double differs = replaced + prior_of(comparison.role).changes;
  std::mt19937_64 random(index);
  std::array<Duplicates, 3> survives;
  for (size_t i = 0; i < imagined_duplicates; ++i) {
    const auto draw = [&] { return static_cast<double>(random() >> 11) * 0x1p-53; };
    const bool has_moved = comparison.role == Role::place && i < moved * imagined_duplicates;
    if (has_moved || draw() > present ||
        draw() < (comparison.role == Role::place ? replaced : differs))
      continue;
    // Where in the value the error is, if it has one.
    const double at = draw() / mistyped;
    survives[0][i] = at > 1;
    survives[1][i] = at > 0.45;
    survives[2][i] = at > 1 || at < 0.55;
  }
  // A long text is found by its words.
  const bool can_be_cut = part.method != Method::number && part.method != Method::exact &&
                          part.method != Method::list &&
                          (part.method != Method::text || counted.mean_bytes < 24);
  for (const Cut cut : {Cut::whole, Cut::start, Cut::end}) {
    if (cut != Cut::whole && !can_be_cut) continue;
    ingredients.push_back({{part.name, cut},
                           place,
                           index,
                           part.is_area,
                           bits_in(sample, index, cut),
                           survives[static_cast<size_t>(cut)]});
  }
}

struct Recipe {
  std::vector<const Ingredient*> ingredients = {};
  double bits = 0;
  Duplicates finds;

  void add(const Ingredient& ingredient) {
    ingredients.push_back(&ingredient);
    bits += ingredient.bits;
    finds &= ingredient.survives;
  }
  // A town says little beside its postal code.
  bool admits(const Ingredient& next) const {
    return std::ranges::none_of(ingredients, [&](const Ingredient* one) {
      return one->field == next.field || (one->is_area && next.is_area);
    });
  }
};

// Adds what gives the most bits for the duplicates that it loses, until there are enough.
void lengthen(Recipe& recipe, std::span<const Ingredient> ingredients, double bits) {
  while (recipe.bits < bits && recipe.ingredients.size() < most_terms_in_key) {
    const Ingredient* best = nullptr;
    double best_merit = 0;
    const auto found = static_cast<double>(recipe.finds.count());
    for (const Ingredient& next : ingredients) {
      if (!recipe.admits(next)) continue;
      const auto kept = static_cast<double>((recipe.finds & next.survives).count());
      const double loss = std::log2((found + 2) / (kept + 1));
      const double merit = std::min(next.bits, bits - recipe.bits) / loss;
      if (merit > best_merit) std::tie(best, best_merit) = std::pair(&next, merit);
    }
    if (best == nullptr) return;
    recipe.add(*best);
  }
}

// The fields that say the most, since each costs time here.
void keep_best_fields(std::vector<Ingredient>& ingredients) {
  std::vector<std::pair<double, size_t>> fields;
  for (const Ingredient& one : ingredients) {
    if (one.term.cut == Cut::whole)
      fields.emplace_back(-one.bits * static_cast<double>(one.survives.count()), one.field);
  }
  std::ranges::sort(fields);
  fields.resize(std::min(fields.size(), most_fields_in_keys));
  std::erase_if(ingredients, [&](const Ingredient& one) {
    return std::ranges::count(fields, one.field, &std::pair<double, size_t>::second) == 0;
  });
}

void cover(std::span<const Ingredient> ingredients, double bits, Duplicates unfound,
           Blocking& blocking) {
  while (blocking.keys.size() < most_keys) {
    check_interrupts();
    Recipe best;
    double best_merit = 0;
    for (const Ingredient& first : ingredients) {
      Recipe recipe{.finds = unfound};
      recipe.add(first);
      lengthen(recipe, ingredients, bits);
      // One that is too weak crowds its blocks, and then finds only some.
      const double merit =
          static_cast<double>(recipe.finds.count()) * std::exp2(std::min(recipe.bits - bits, 0.0));
      if (merit > best_merit) std::tie(best, best_merit) = std::pair(recipe, merit);
    }
    if (best_merit < least_gain && (!blocking.keys.empty() || best.finds.none())) return;
    unfound &= ~best.finds;
    std::vector<Blocking::Term>& key = blocking.keys.emplace_back();
    for (const Ingredient* ingredient : best.ingredients) key.push_back(ingredient->term);
  }
}

// How the two values of one comparison stand to each other.
enum class Fate : uint8_t { equal, different, missing, alike_at_start, alike_at_end, alike };
using Fates = std::vector<Fate>;

bool survives(const Ingredient& ingredient, const Fates& fates) {
  const Fate fate = fates[ingredient.comparison];
  return fate == Fate::equal ||
         (fate == Fate::alike_at_start && ingredient.term.cut == Cut::start) ||
         (fate == Fate::alike_at_end && ingredient.term.cut == Cut::end);
}

// Pairs that may meet the rule, by and large from the most alike to the least.
std::vector<Fates> imagine_matches(const Model& rule) {
  const Scorer scorer(rule);
  std::mt19937_64 random(rule.comparisons.size());
  std::vector<Fates> matches;
  for (size_t i = 0; i < imagined_duplicates; ++i) {
    Fates fates;
    std::vector<Agreement> agreements;
    for (const Comparison& comparison : rule.comparisons) {
      const Fate last = comparison.method() == Method::exact ? Fate::missing : Fate::alike;
      const Fate fate = random() % imagined_duplicates >= i
                            ? Fate::equal
                            : static_cast<Fate>(1 + random() % static_cast<size_t>(last));
      fates.push_back(fate);
      agreements.push_back({fate == Fate::equal       ? grade::equal
                            : fate == Fate::different ? uint8_t{0}
                            : fate == Fate::missing   ? Agreement::missing
                                                      : grade::nearly_equal});
    }
    if (probability_of(scorer.log_odds(agreements)) >= rule.threshold - 1e-4)
      matches.push_back(std::move(fates));
  }
  return matches;
}

// A pair with nothing equal gets the key of no terms, which all rows share, if they are few.
void cover_rule(std::vector<Ingredient> ingredients, double rows, double bits, Model& rule) {
  Blocking& blocking = rule.blocking;
  blocking.largest_block = static_cast<size_t>(std::clamp(pairs_for_rule / rows, 24.0, 1000.0));
  std::ranges::stable_sort(ingredients, std::greater(), &Ingredient::bits);
  std::vector<Recipe> recipes;
  for (const std::vector<Blocking::Term>& key : blocking.keys) {
    Recipe& recipe = recipes.emplace_back();
    for (const Blocking::Term& term : key) {
      recipe.add(*std::ranges::find_if(ingredients, [&](const Ingredient& one) {
        return one.term.part == term.part && one.term.cut == term.cut;
      }));
    }
  }
  double pairs_left = std::max(pairs_for_rule, pairs_for_rule_by_row * rows);
  for (const Fates& fates : imagine_matches(rule)) {
    check_interrupts();
    const auto is_shared = [&](const Ingredient* one) { return survives(*one, fates); };
    Recipe own;
    for (const Ingredient& next : ingredients) {
      if (own.bits < bits && is_shared(&next) && own.admits(next)) own.add(next);
    }
    const auto finds_it = [&](const Recipe& recipe) {
      return recipe.bits >= std::min(own.bits, bits) &&
             std::ranges::all_of(recipe.ingredients, is_shared);
    };
    if (std::ranges::any_of(recipes, finds_it)) continue;
    const double block = rows * std::exp2(-own.bits);
    const double pairs = rows * block / 2;
    const bool fits = block <= static_cast<double>(blocking.largest_block);
    // Complete rows that match by their equal values are worth even a crowded block.
    const bool is_plain = std::ranges::max(fates) <= Fate::different;
    const bool is_worthwhile = is_plain || (fits && pairs <= pairs_left);
    if (own.ingredients.empty() ? !fits : !is_worthwhile || recipes.size() >= most_keys_for_rule)
      continue;
    if (fits) pairs_left -= pairs;
    std::vector<Blocking::Term>& key = blocking.keys.emplace_back();
    for (const Ingredient* ingredient : own.ingredients) key.push_back(ingredient->term);
    recipes.push_back(std::move(own));
  }
}

}  // namespace

void choose_keys(const Records& sample, double rows, Model& model) {
  // A small table may grow, and must not be given keys that all its rows share.
  rows = std::max(rows, 500.0);
  Blocking& blocking = model.blocking;
  blocking.keys.clear();
  blocking.words.clear();
  blocking.largest_block = static_cast<size_t>(std::clamp(12 * chance_pairs / rows, 24.0, 300.0));
  blocking.rare_word = std::round(std::clamp(8 * chance_pairs / rows, 8.0, 80.0));

  std::vector<Ingredient> all;
  std::vector<Ingredient> ingredients;
  Duplicates unfound = ~Duplicates();
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    const Comparison& comparison = model.comparisons[i];
    const Role role = comparison.role;
    if (looks_within(comparison.method())) continue;
    const size_t first = ingredients.size();
    for (size_t part = 0; part < comparison.parts.size(); ++part)
      add_ingredients(sample, model, i, part, ingredients);
    all.insert(all.end(), ingredients.begin() + static_cast<ptrdiff_t>(first), ingredients.end());
    if (comparison.parts.size() > 1) continue;
    if (role == Role::title || sample.fields().size() == 1)
      blocking.words.push_back(comparison.name);
    // What identifies by itself is a key by itself, however many duplicates make it look common.
    if (role == Role::title || role == Role::identifier || role == Role::email ||
        role == Role::contact) {
      blocking.keys.push_back({ingredients[first].term});
      // It may yet turn out that each row has its own.
      if (sample.fields()[sample.first_field(i)].statistics()->collision > 0)
        unfound &= ~ingredients[first].survives;
      ingredients.erase(ingredients.begin() + static_cast<ptrdiff_t>(first));
    }
  }
  keep_best_fields(ingredients);
  const double bits = std::log2(rows / std::max(chance_pairs / rows, 1.0));
  cover(ingredients, bits, unfound, blocking);
  // Texts are alike by their rare words, which are keys already.
  const bool is_one_text =
      model.comparisons.size() == 1 && model.comparisons[0].method() == Method::text;
  if (model.has_weights() && !model.prior && !is_one_text)
    cover_rule(std::move(all), rows, bits, model);
}

}  // namespace rinse::match
