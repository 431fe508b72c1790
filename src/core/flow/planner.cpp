#include "core/flow/planner.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/flow/conditions.h"

namespace rinse::flow {
namespace {

// Below this many pairs, testing them all takes about a second.
constexpr double few_pairs = 1e6;
// A probe of the index costs as much as reading this many rows into a bulk join.
constexpr uint64_t rows_per_probe = 200;
constexpr double subquery_cost = 1000;

enum Uses : unsigned { constant = 0, first = 1, second = 2, both = 3 };

class Planner {
 public:
  Planner(const Step& step, const MatchingFacts& facts)
      : step_(step), branch_(step.branches[0]), facts_(facts) {}

  Plan plan() const {
    Plan plan;
    std::vector<std::pair<double, Tokens>> tests;
    std::vector<Tokens> known;
    for (const Phrase test : conjuncts(branch_.where)) {
      const Tokens full = written_out(test, branch_.variables, allowance_);
      count_in(full);
      for (const Tokens& implied : implied_by(full)) {
        tests.emplace_back(cost(implied), implied);
        known.push_back(implied);
      }
      tests.emplace_back(cost(full), copy_of(test));
      for (const Phrase part : conjuncts(full)) known.push_back(copy_of(part));
      plan.both_ways |= facts_.same_input && !is_symmetric(full) && !has_mirror(full);
    }
    if (step_.method.is("cross_product")) {
      for (const Phrase test : conjuncts(branch_.where)) plan.tests.push_back(copy_of(test));
      return plan;
    }
    std::stable_sort(tests.begin(), tests.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto& test : tests) plan.tests.push_back(std::move(test.second));
    if (!step_.method.name.empty()) {
      plan.passes = passes_by_method();
      return plan;
    }
    plan.passes = passes_for(known);
    if (plan.passes.size() == 1) prefer_index(plan.passes[0]);
    for (const Tokens& condition : known) {
      const unsigned sides = uses(condition);
      if (sides == first || sides == second) plan.filters[sides - 1].push_back(condition);
    }
    plan.warns = plan.passes.empty();
    return plan;
  }

 private:
  // Variables and descriptions bring conditions that the parser has not counted.
  void count_in(Phrase condition) const {
    conditions_ += count_conditions(condition);
    check_count(conditions_, limits::conditions, "step", "conditions", step_.offset());
  }

  // `both` also for what cannot be computed ahead: subqueries and volatile calls.
  unsigned uses(Phrase phrase) const {
    unsigned sides = constant;
    for (size_t at = 0; at < phrase.size(); ++at) {
      const Token& token = phrase[at];
      if (!token.is_name()) continue;
      const bool is_call = at + 1 < phrase.size() && phrase[at + 1].is("(");
      const auto function = is_call ? facts_.functions.find(token.value) : facts_.functions.end();
      if (token.is("select") ||
          (function != facts_.functions.end() && function->second.is_volatile)) {
        return both;
      }
      if (is_call || (at > 0 && phrase[at - 1].is("."))) continue;
      for (size_t side = 0; side < 2; ++side) {
        if (token.value == branch_.inputs[side].alias ||
            (is_bare_name(phrase, at) && facts_.sides[side].relation.find(token.value))) {
          sides |= 1U << side;
        }
      }
    }
    return sides;
  }

  std::optional<Key> as_key(Phrase x, Phrase y) const {
    if (uses(x) == first && uses(y) == second) return Key{copy_of(x), copy_of(y)};
    if (uses(x) == second && uses(y) == first) return Key{copy_of(y), copy_of(x)};
    return {};
  }

  double cost(Phrase phrase) const {
    // A test of one input is often the guard of a test of both.
    if (uses(phrase) != both) return 0;
    double total = has(phrase, "select") ? subquery_cost : 1;
    for (size_t at = 0; at < phrase.size(); ++at) {
      if (phrase[at].is("%~") || phrase[at].is("<~>")) total += 10;
      if (at + 1 == phrase.size() || !phrase[at].is_name() || !phrase[at + 1].is("(")) continue;
      const auto function = facts_.functions.find(phrase[at].value);
      double one = function == facts_.functions.end() ? 1 : function->second.cost;
      for (const Description& described : facts_.descriptions) {
        if (described.name == phrase[at].value) one = described.cost.value_or(one);
      }
      total += one;
    }
    return total;
  }

  std::vector<Tokens> implied_by(Phrase condition) const {
    std::vector<Tokens> all;
    for (const Description& described : facts_.descriptions) {
      check_interrupts();
      const auto apply = [&](Phrase called, Phrase bound) {
        const std::optional<Call> call = as_call(called);
        if (!call || call->name != described.name ||
            call->arguments.size() != described.arguments.size()) {
          return;
        }
        std::map<std::string, Tokens> values = {{described.bound, copy_of(bound)}};
        for (size_t i = 0; i < described.arguments.size(); ++i) {
          const Tokens& value = values[described.arguments[i]] =
              argument(*call, i, described.arguments[i]);
          if (value.empty()) return;
        }
        const Tokens implied =
            substituted(described.implies, allowance_, [&](const std::string& name) {
              return values.contains(name) ? &values[name] : nullptr;
            });
        allowance_.spend(described.implies, condition[0].offset);
        count_in(implied);
        for (const Phrase part : conjuncts(implied)) all.push_back(copy_of(part));
      };
      if (described.comparison.empty()) {
        apply(condition, {});
      } else {
        for_each_bound(condition, described.comparison == "<=", apply);
      }
    }
    return all;
  }

  // A condition that keeps two values near one another.
  std::optional<Pass> as_nearness(Phrase condition) const {
    std::optional<Pass> found;
    const auto take = [&](Phrase x, Phrase y, Pass pass) {
      const std::optional<Key> key = as_key(x, y);
      if (!key || pass.bound.empty() || uses(pass.bound) + uses(pass.measure) != constant) return;
      pass.near = *key;
      found = std::move(pass);
    };
    const std::optional<Call> call = as_call(condition);
    if (call && is_ours(*call) && is_one_of(call->name, {"within", "alike"})) {
      const bool alike = call->name == "alike";
      take(argument(*call, 0, "a"), argument(*call, 1, "b"),
           {.access = Access::fuzzy_join,
            .bound = argument(*call, 2, alike ? "at_least" : "edits"),
            .measure = argument(*call, 3, "measure"),
            .is_similarity = alike});
    }
    const std::optional<Comparison> fuzzy = as_comparison(condition, {"%~"});
    if (fuzzy && !has(condition, "near") && !has(condition, "resembling")) {
      take(fuzzy->left, fuzzy->right,
           {.access = Access::fuzzy_join, .bound = {symbol("2", condition[0].offset)}});
    }
    for_each_bound(condition, true, [&](Phrase x, Phrase k) {
      if (const std::optional<Comparison> edits = as_comparison(x, {"<~>"})) {
        take(edits->left, edits->right, {.access = Access::fuzzy_join, .bound = copy_of(k)});
      } else if (const std::optional<Comparison> gap = as_difference(x)) {
        take(gap->left, gap->right, {.access = Access::band, .bound = copy_of(k)});
      }
    });
    return found;
  }

  double all_pairs() const {
    return static_cast<double>(facts_.sides[0].rows) * static_cast<double>(facts_.sides[1].rows);
  }

  // For conditions that must all hold.
  std::vector<Pass> passes_for(const std::vector<Tokens>& conditions) const {
    std::vector<Key> equal;
    std::optional<Pass> near;
    for (const Tokens& condition : conditions) {
      check_interrupts();
      const std::optional<Comparison> c = as_ordering(condition);
      const std::optional<Key> key = c && c->sign == "=" ? as_key(c->left, c->right) : std::nullopt;
      if (key) equal.push_back(*key);
      std::optional<Pass> pass = as_nearness(condition);
      if (pass && (!near || rank(*pass) < rank(*near))) near = std::move(pass);
    }
    // Equal keys alone may leave large blocks, as a country does.
    if (near && (equal.empty() || all_pairs() > few_pairs)) {
      near->equal = std::move(equal);
      return {*near};
    }
    std::vector<Pass> passes = passes_for_alternatives(conditions);
    if (passes.empty() && !equal.empty()) passes.emplace_back();
    for (Pass& pass : passes) pass.equal.insert(pass.equal.end(), equal.begin(), equal.end());
    return passes;
  }

  static int rank(const Pass& pass) {
    return pass.access == Access::band ? 2 : pass.is_similarity ? 1 : 0;
  }

  // An OR serves if each of its arms does.
  std::vector<Pass> passes_for_alternatives(const std::vector<Tokens>& conditions) const {
    for (const Tokens& condition : conditions) {
      const std::vector<Phrase> arms = split(unwrapped(condition), "or");
      if (arms.size() < 2) continue;
      std::vector<Pass> all;
      const auto serves = [&](Phrase arm) {
        std::vector<Tokens> known;
        for (const Phrase part : conjuncts(arm)) {
          known.push_back(copy_of(part));
          for (Tokens& implied : implied_by(part)) {
            // An OR in a description could call for itself without end.
            if (!has(implied, "or")) known.push_back(std::move(implied));
          }
        }
        const std::vector<Pass> passes = passes_for(known);
        all.insert(all.end(), passes.begin(), passes.end());
        return !passes.empty();
      };
      if (std::all_of(arms.begin(), arms.end(), serves)) return all;
    }
    return {};
  }

  void prefer_index(Pass& pass) const {
    if (pass.access != Access::fuzzy_join) return;
    for (size_t side = 0; side < 2; ++side) {
      const Tokens& value = pass.near[side];
      const Names& indexed = facts_.sides[side].indexed;
      const bool is_column = value.size() == 1 || (value.size() == 3 && value[1].is("."));
      if (is_column && std::count(indexed.begin(), indexed.end(), value.back().value) > 0 &&
          facts_.sides[1 - side].rows * rows_per_probe < facts_.sides[side].rows) {
        pass.access = Access::index_probe;
        pass.indexed_side = side;
        pass.equal.clear();
      }
    }
  }

  std::vector<Pass> passes_by_method() const {
    const Method& method = step_.method;
    if (method.is("learned")) return {{.access = Access::learned}};
    if (!method.is("sorted_neighborhood") || method.arguments.size() < 2 ||
        !method.options.empty()) {
      throw ProgramError(method.name[0].offset,
                         fmt::format("a MATCHING cannot be by {} with {} arguments",
                                     in_quotes(text_of(method.name)), method.arguments.size()),
                         "Write learned(columns), sorted_neighborhood(window, keys) or "
                         "cross_product, or leave BY out and let the conditions decide.");
    }
    const Tokens& window = method.arguments[0];
    if (window[0].is("-") || (window.size() == 1 && is_one_of(window[0].text, {"0", "1"}))) {
      throw ProgramError(window[0].offset,
                         fmt::format("a window of {} holds no pair", text_of(window)),
                         "Make it 2 or more.");
    }
    std::vector<Pass> passes;
    for (size_t i = 1; i < method.arguments.size(); ++i) {
      Key key = {method.arguments[i], with_aliases_swapped(method.arguments[i], branch_)};
      if (uses(key[0]) == second) std::swap(key[0], key[1]);
      passes.push_back({.access = Access::window, .near = key, .bound = method.arguments[0]});
    }
    return passes;
  }

  bool are_mirrored(Phrase x, Phrase y) const {
    return same_tokens(unwrapped(x), with_aliases_swapped(unwrapped(y), branch_));
  }

  // As with "a.x > 0 AND b.x > 0".
  bool has_mirror(Phrase condition) const {
    const std::vector<Phrase> all = conjuncts(branch_.where);
    const Tokens mirror = with_aliases_swapped(unwrapped(condition), branch_);
    return std::any_of(all.begin(), all.end(), [&](Phrase c) { return same_tokens(c, mirror); });
  }

  // True only when swapping the two records plainly cannot change the value.
  bool is_symmetric(Phrase phrase) const {
    phrase = unwrapped(phrase);
    if (uses(phrase) == constant) return true;
    const auto all_are = [&](std::span<const Phrase> parts) {
      return std::all_of(parts.begin(), parts.end(), [&](Phrase p) { return is_symmetric(p); });
    };
    for (const char* separator : {",", "or", "and"}) {
      const std::vector<Phrase> parts = split(phrase, separator);
      if (parts.size() > 1) return all_are(parts);
    }
    for (const auto& c :
         {as_ordering(phrase), as_comparison(phrase, {"%~", "<~>"}), as_difference(phrase)}) {
      if (!c) continue;
      return (are_mirrored(c->left, c->right) && !is_one_of(c->sign, {"<", "<=", ">", ">="})) ||
             (is_symmetric(c->left) && is_symmetric(c->right));
    }
    const std::optional<Call> call = as_call(phrase);
    if (call && is_ours(*call) && call->arguments.size() >= 2 &&
        is_one_of(call->name, {"within", "alike", "jaro", "jaro_winkler", "damerau_levenshtein"}) &&
        are_mirrored(call->arguments[0], call->arguments[1])) {
      return all_are(std::span(call->arguments).subspan(2));
    }
    if (call) return all_are(call->arguments);
    return has_symmetric_terms(phrase);
  }

  // As in a weighted sum: the records appear only in calls and brackets, each symmetric.
  bool has_symmetric_terms(Phrase phrase) const {
    for (size_t at = 0, length = 1; at < phrase.size(); at += length) {
      const Phrase rest = phrase.subspan(at);
      length = rest.size() > 2 && rest[0].is_name() && rest[1].is(".") ? 2 : 0;
      if (length + 1 < rest.size() && rest[length].is_name() && rest[length + 1].is("(")) ++length;
      length += find_outermost(rest.subspan(length), [](size_t i) { return i > 0; });
      const Phrase term = rest.first(length);
      if (uses(term) == constant) continue;
      if (length == phrase.size() || !term.back().is(")") || !is_symmetric(term)) return false;
    }
    return true;
  }

  const Step& step_;
  const Branch& branch_;
  const MatchingFacts& facts_;
  mutable Allowance allowance_;
  mutable size_t conditions_ = 0;
};

}  // namespace

Tokens with_aliases_swapped(Phrase phrase, const Branch& branch) {
  Tokens result = copy_of(phrase);
  for (size_t at = 0; at < phrase.size(); ++at) {
    if (!phrase[at].is_name() || (at > 0 && phrase[at - 1].is("."))) continue;
    for (size_t side = 0; side < 2; ++side) {
      if (phrase[at].value != branch.inputs[side].alias) continue;
      result[at].value = branch.inputs[1 - side].alias;
      result[at].text = quote_name(result[at].value);
    }
  }
  return result;
}

Plan plan_matching(const Step& step, const MatchingFacts& facts) {
  return Planner(step, facts).plan();
}

}  // namespace rinse::flow
