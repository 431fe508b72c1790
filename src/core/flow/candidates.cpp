// A plan in SQL, and in words.

#include <fmt/core.h>

#include <algorithm>

#include "core/flow/planner.h"

namespace rinse::flow {
namespace {

std::string measure_of(const Pass& pass) {
  return pass.measure.empty() ? "'jaro_winkler'" : sql_of(pass.measure);
}

std::string edits_of(const Pass& pass) {
  return fmt::format("greatest(floor({}), 0)::int", sql_of(pass.bound));
}

std::string describe(const Pass& pass) {
  std::string equal;
  for (const Key& key : pass.equal)
    append(equal, text_of(key[0]) + " = " + text_of(key[1]), " and ");
  const std::string also = equal.empty() ? "" : ", with " + equal;
  const std::string bound = text_of(pass.bound);
  const std::string a = text_of(pass.near[0]);
  const std::string b = text_of(pass.near[1]);
  const std::string how =
      pass.is_similarity ? fmt::format("at least {} alike", bound) : bound + " edits apart at most";
  switch (pass.access) {
    case Access::hash_join: return "Hash join on " + equal;
    case Access::fuzzy_join:
      return fmt::format("Bulk fuzzy join of {} and {}, {}{}", a, b, how, also);
    case Access::index_probe:
      return fmt::format("Index probe of {} for each {}, {}", pass.indexed_side == 0 ? a : b,
                         pass.indexed_side == 0 ? b : a, how);
    case Access::band:
      return fmt::format("Sorted neighborhood of {} and {}, {} apart at most{}", a, b, bound, also);
    case Access::window:
      return fmt::format("Sorted neighborhood of {}, in windows of {}", a, bound);
    case Access::learned: break;
  }
  return "Learned model";
}

Tokens all_of(const std::vector<Tokens>& conditions) {
  Tokens all;
  for (const Tokens& condition : conditions) {
    const size_t offset = condition[0].offset;
    if (!all.empty()) all.push_back(symbol("and", offset));
    all.push_back(symbol("(", offset));
    all.insert(all.end(), condition.begin(), condition.end());
    all.push_back(symbol(")", offset));
  }
  return all;
}

}  // namespace

Names describe(const Plan& plan, const MatchingFacts& facts) {
  Names lines;
  for (const Pass& pass : plan.passes) lines.push_back(describe(pass));
  if (plan.passes.empty()) {
    const auto a = static_cast<double>(facts.sides[0].rows);
    const auto b = static_cast<double>(facts.sides[1].rows);
    const double pairs = facts.same_input ? a * std::max(a - 1, 0.0) / 2 : a * b;
    lines.push_back(
        fmt::format("{}Cross product of about {:.0f} pairs", plan.warns ? "WARNING: " : "", pairs));
  }
  if (plan.both_ways) lines.emplace_back("Each pair is tried in both orders");
  for (const Tokens& test : plan.tests) lines.push_back("Test: " + text_of(test));
  return lines;
}

std::vector<Tokens> learned_columns(const Method& method, const Relation& relation) {
  if (!method.arguments.empty()) return method.arguments;
  std::vector<Tokens> all;
  for (const Column& column : relation.columns) {
    if (std::count(relation.key.begin(), relation.key.end(), column.name) > 0) continue;
    all.push_back({name_token(column.name, method.name[0].offset)});
  }
  return all;
}

std::string options_of(const Method& method) {
  std::string options;
  for (const Tokens& option : method.options) options += ", " + sql_of(option);
  return options;
}

Candidates::Candidates(const Step& step, const Plan& plan, const MatchingFacts& facts)
    : step_(step), plan_(plan), facts_(facts) {
  if (plan.passes.empty()) return;
  const Branch& branch = step.branches[0];
  for (const Pass& pass : plan.passes) {
    for (const Key& key : pass.equal) add_key(key);
    if (!pass.near[0].empty()) add_key(pass.near);
  }
  for (size_t side = 0; side < 2; ++side) {
    Branch& keys = keys_[side].emplace();
    keys.inputs = {branch.inputs[side]};
    keys.where = all_of(plan.filters[side]);
    for (const Tokens& item : expressions_[side]) {
      keys.select.push_back(labelled(item, fmt::format("k{}", keys.select.size() + 1)));
    }
    if (plan.passes[0].access == Access::learned) {
      keys.select = learned_columns(step.method, facts.sides[side].relation);
    }
  }
  const auto mirrored = [&](const Tokens& a, const Tokens& b) {
    return same_tokens(a, with_aliases_swapped(b, branch));
  };
  one_table_ = facts.same_input && mirrored(keys_[0]->where, keys_[1]->where) &&
               std::equal(expressions_[0].begin(), expressions_[0].end(), expressions_[1].begin(),
                          expressions_[1].end(), mirrored);
  if (one_table_) keys_[1].reset();
  if (plan.passes[0].access == Access::index_probe) keys_[plan.passes[0].indexed_side].reset();
}

void Candidates::add_key(const Key& key) {
  for (size_t side = 0; side < 2; ++side) {
    const auto same = [&](const Tokens& other) { return same_tokens(other, key[side]); };
    std::vector<Tokens>& known = expressions_[side];
    if (std::none_of(known.begin(), known.end(), same)) known.push_back(key[side]);
  }
}

std::string Candidates::column_of(const Key& key, size_t side) const {
  const auto same = [&](const Tokens& other) { return same_tokens(other, key[side]); };
  const std::vector<Tokens>& known = expressions_[side];
  return fmt::format("k{}", std::find_if(known.begin(), known.end(), same) - known.begin() + 1);
}

std::string Candidates::pairing(std::string_view a, std::string_view b) const {
  if (!facts_.same_input) return "true";
  return fmt::format("{} {} {}", a, plan_.both_ways ? "<>" : "<", b);
}

Pairs Candidates::pairs(const std::array<std::string, 2>& tables, const Relation& first) const {
  Pairs pairs{facts_.sides[0].relation, facts_.sides[1].relation};
  pairs.pairing = pairing("rinse_a.rinse_key", "rinse_b.rinse_key");
  for (const Pass& pass : plan_.passes) {
    pairs.scored = pass.access == Access::learned;
    append(pairs.candidates,
           '(' + select(pass, {tables[0], tables[one_table_ ? 0 : 1]}, first) + ')',
           "\n    UNION ");
  }
  return pairs;
}

std::string Candidates::select(const Pass& pass, const std::array<std::string, 2>& tables,
                               const Relation& first) const {
  if (pass.access == Access::learned) return learned(tables);
  if (pass.access == Access::window) return window(pass, tables, first);
  std::array<std::string, 2> from = tables;
  std::array<std::string, 2> near = {"x." + column_of(pass.near, 0),
                                     "y." + column_of(pass.near, 1)};
  std::string between;
  std::string on = pairing("x.rinse_key", "y.rinse_key");
  for (const Key& key : pass.equal) {
    on += fmt::format(" AND x.{} = y.{}", column_of(key, 0), column_of(key, 1));
  }
  if (pass.access == Access::fuzzy_join) {
    between =
        fmt::format("JOIN ({}) AS v ON v.value = {}::text ", similar_values(pass, tables), near[0]);
    on += fmt::format(" AND v.other_value = {}::text", near[1]);
  } else if (pass.access == Access::index_probe) {
    const size_t side = pass.indexed_side;
    from[side] = facts_.sides[side].relation.rows;
    near[side] = near[side].substr(0, 2) + quote_name(pass.near[side].back().value);
    on += pass.is_similarity
              ? fmt::format(" AND rinse.alike({}, {}, {}, {})", near[0], near[1],
                            sql_of(pass.bound), measure_of(pass))
              : fmt::format(" AND rinse.within({}, {}, {})", near[0], near[1], edits_of(pass));
  } else if (pass.access == Access::band) {
    // Neighbours are in one cell or in two that touch. The margin is for rounding.
    const bool of_dates = first.find(column_of(pass.near, 0))->type == "date";
    const auto cell = [&](const std::string& value) {
      return fmt::format("floor(({}{} / (1.001 * coalesce(nullif(({})::numeric, 0), 1)))", value,
                         of_dates ? " - date '2000-01-01')" : ")::text::numeric",
                         sql_of(pass.bound));
    };
    between = fmt::format(
        "CROSS JOIN LATERAL (SELECT {} + step AS cell "
        "FROM (VALUES (-1), (0), (1)) AS steps (step) OFFSET 0) AS v ",
        cell(near[0]));
    on += " AND v.cell = " + cell(near[1]);
  }
  return fmt::format(
      "SELECT {}x.rinse_key AS a, y.rinse_key AS b FROM {} AS x {}JOIN {} AS y ON {}",
      // An infinite value is in its cell three times.
      pass.access == Access::band ? "DISTINCT " : "", from[0], between, from[1], on);
}

std::string Candidates::similar_values(const Pass& pass,
                                       const std::array<std::string, 2>& tables) const {
  const std::string a = column_of(pass.near, 0);
  const std::string b = column_of(pass.near, 1);
  const std::string bound = pass.is_similarity ? fmt::format("at_least => {}, measure => {}",
                                                             sql_of(pass.bound), measure_of(pass))
                                               : "edits => " + edits_of(pass);
  if (!one_table_ || a != b) {
    return fmt::format("SELECT value, other_value FROM rinse.fuzzy_join({}, '{}', {}, '{}', {})",
                       quote_text(tables[0]), a, quote_text(tables[1]), b, bound);
  }
  // A self-join gives two different values once.
  return fmt::format(
      "SELECT v.* FROM rinse.fuzzy_join({0}, '{1}', {2}) AS f, "
      "LATERAL (VALUES (f.value, f.other_value), (f.other_value, f.value)) AS v (value, "
      "other_value) "
      "UNION ALL SELECT DISTINCT {1}::text, {1}::text FROM {3}",
      quote_text(tables[0]), a, bound, tables[0]);
}

std::string Candidates::window(const Pass& pass, const std::array<std::string, 2>& tables,
                               const Relation& first) const {
  const std::string k = column_of(pass.near, 0);
  const std::string rows =
      facts_.same_input
          ? fmt::format("SELECT rinse_key AS a, rinse_key AS b, {} AS k FROM {}", k, tables[0])
          : fmt::format(
                "SELECT rinse_key AS a, NULL AS b, {} AS k FROM {} "
                "UNION ALL SELECT NULL, rinse_key, {} FROM {}",
                k, tables[0], column_of(pass.near, 1), tables[1]);
  return fmt::format(
      "WITH sorted AS (SELECT a, b, row_number() OVER (ORDER BY k{0}, a, b) AS place "
      "FROM ({1}) AS keyed WHERE k IS NOT NULL) "
      "SELECT x.a, y.b FROM (SELECT a, place + generate_series(1 - ({2}), ({2}) - 1) AS place "
      "FROM sorted WHERE a IS NOT NULL) AS x JOIN sorted AS y USING (place) "
      "WHERE y.b IS NOT NULL AND {3}",
      first.find(k)->collatable ? " COLLATE \"C\"" : "", rows, sql_of(pass.bound),
      pairing("x.a", "y.b"));
}

std::string Candidates::learned(const std::array<std::string, 2>& tables) const {
  const std::string call =
      facts_.same_input ? fmt::format("match_pairs({}, key => 'rinse_key'", quote_text(tables[0]))
                        : fmt::format("link({}, {}, key => 'rinse_key', other_key => 'rinse_key'",
                                      quote_text(tables[0]), quote_text(tables[1]));
  return fmt::format("SELECT key AS a, other_key AS b, probability FROM rinse.{}{})", call,
                     options_of(step_.method));
}

}  // namespace rinse::flow
