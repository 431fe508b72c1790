#include "core/merge/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/semantics/as_read.h"
#include "core/semantics/describe.h"
#include "core/text/tidy.h"

namespace rinse::merge {
namespace {

using semantics::ColumnInfo;
using semantics::Detail;
using semantics::Holds;
using semantics::Whole;

// Keep::max for the time of a record's last change, and Keep::min for that of its making.
Keep keep_of(const Column& column, const ColumnInfo& info) {
  const bool is_known = info.detail == Detail::created || info.detail == Detail::changed;
  if (info.holds != Holds::audit_time || (!is_known && !info.stated.holds)) return Keep::best;
  const profile::InferredType inferred = semantics::type_as_read(column.dictionary, info);
  if (!profile::has_date(inferred.kind) || inferred.ambiguous_dates) return Keep::best;
  return info.detail == Detail::created ? Keep::min : Keep::max;
}

// In the order of the columns. A lone town is an address too.
std::vector<std::vector<size_t>> wholes_of(std::span<const ColumnInfo> infos, Whole whole) {
  std::vector<std::vector<size_t>> wholes;
  std::map<int, size_t> places;
  for (size_t i = 0; i < infos.size(); ++i) {
    if (infos[i].whole == whole) {
      const auto [place, is_new] = places.try_emplace(infos[i].group, wholes.size());
      if (is_new) wholes.emplace_back();
      wholes[place->second].push_back(i);
    } else if (whole == Whole::address && semantics::is_place(infos[i].holds)) {
      wholes.push_back({i});
    }
  }
  return wholes;
}

// With the point that belongs to each.
std::vector<std::vector<size_t>> addresses_of(std::span<const ColumnInfo> infos) {
  std::vector<std::vector<size_t>> addresses = wholes_of(infos, Whole::address);
  for (const std::vector<size_t>& point : wholes_of(infos, Whole::point)) {
    auto own = std::ranges::find_if(addresses, [&](const std::vector<size_t>& address) {
      return infos[address[0]].qualifier == infos[point[0]].qualifier;
    });
    if (own == addresses.end()) own = addresses.emplace(own);
    own->insert(own->end(), point.begin(), point.end());
    std::ranges::sort(*own);
  }
  return addresses;
}

std::optional<std::array<size_t, 2>> name_parts_of(std::span<const ColumnInfo> infos) {
  for (const std::vector<size_t>& parts : wholes_of(infos, Whole::name)) {
    const auto first = [&](Holds holds) {
      return std::ranges::find_if(parts, [&](size_t i) {
        return infos[i].holds == holds && infos[i].detail != Detail::middle_name;
      });
    };
    const auto given = first(Holds::given_name);
    const auto family = first(Holds::family_name);
    if (given != parts.end() && family != parts.end()) return {{*given, *family}};
  }
  return std::nullopt;
}

std::vector<std::string> split_at_commas(std::string_view list) {
  std::vector<std::string> items;
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    items.push_back(text::tidy(list.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

std::optional<size_t> find_column(std::span<const Column> columns, std::string_view name) {
  for (size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].name == name) return i;
  }
  return std::nullopt;
}

// A name may itself hold a comma.
std::vector<std::string> items_of(std::string_view list, std::span<const Column> columns) {
  return find_column(columns, list) ? std::vector{std::string(list)} : split_at_commas(list);
}

size_t column_named(std::span<const Column> columns, std::string_view name) {
  if (const std::optional<size_t> found = find_column(columns, name)) return *found;
  throw Error(
      sqlstate::pack("42703"),
      fmt::format("\"keep\" names column {}, which the source does not have", in_quotes(name)),
      "Give the name as psql's \\d shows it, without double quotes.");
}

Rule rule_of(const Wish& wish, std::span<const Column> columns) {
  const auto refuse = [&](std::string hint) {
    throw Error(sqlstate::invalid_parameter_value,
                fmt::format("cannot keep {} for {}", in_quotes(wish.rule), in_quotes(wish.columns)),
                std::move(hint));
  };
  Rule rule;
  for (const std::string& name : items_of(wish.columns, columns)) {
    rule.columns.push_back(column_named(columns, name));
  }
  const std::string call = text::tidy(wish.rule);
  const size_t open = call.find('(');
  rule.keep = choose<Keep>(text::tidy(call.substr(0, open)));
  if ((rule.keep == Keep::min || rule.keep == Keep::max) && rule.columns.size() > 1) {
    refuse("Give min or max one column at a time.");
  }
  if (rule.keep != Keep::latest && rule.keep != Keep::preferred) {
    if (open != std::string::npos) refuse("Only latest and preferred take arguments.");
    return rule;
  }
  if (open == std::string::npos || call.back() != ')') {
    refuse(fmt::format("Name the column that ranks the rows: {}(column).", name_of(rule.keep)));
  }
  const std::vector<std::string> arguments =
      items_of(call.substr(open + 1, call.size() - open - 2), columns);
  rule.by = column_named(columns, arguments[0]);
  rule.favorites.assign(arguments.begin() + 1, arguments.end());
  if (rule.keep == Keep::latest && !rule.favorites.empty()) refuse("Give latest one column.");
  for (std::string& favorite : rule.favorites) {
    if (favorite.size() >= 2 && favorite.front() == '\'' && favorite.back() == '\'') {
      favorite = favorite.substr(1, favorite.size() - 2);
    }
  }
  return rule;
}

}  // namespace

void Plan::impose(Rule rule) {
  for (const size_t column : rule.columns) {
    if (name_parts && (column == (*name_parts)[0] || column == (*name_parts)[1]))
      name_parts.reset();
  }
  for (Rule& other : rules) {
    for (const size_t column : rule.columns) std::erase(other.columns, column);
  }
  std::erase_if(rules, [](const Rule& other) { return other.columns.empty(); });
  rules.push_back(std::move(rule));
}

Plan default_plan(std::span<const Column> columns) {
  const std::vector<ColumnInfo> infos = semantics::infos_of(columns);
  Plan plan;
  for (size_t i = 0; i < columns.size(); ++i) {
    plan.rules.push_back({{i}, keep_of(columns[i], infos[i])});
    if (plan.rules.back().keep == Keep::max && !plan.changed_at) plan.changed_at = i;
  }
  for (const std::vector<size_t>& parts : addresses_of(infos)) {
    if (plan.changed_at) {
      plan.impose({parts, Keep::latest, plan.changed_at});
    } else if (parts.size() > 1) {
      plan.impose({parts});
    }
  }
  for (const std::vector<size_t>& parts : wholes_of(infos, Whole::money)) plan.impose({parts});
  plan.name_parts = name_parts_of(infos);
  return plan;
}

void impose(std::span<const Wish> wishes, std::span<const Column> columns, Plan& plan) {
  std::vector<bool> named(columns.size());
  for (const Wish& wish : wishes) {
    Rule rule = rule_of(wish, columns);
    for (const size_t column : rule.columns) {
      if (named[column]) {
        throw Error(sqlstate::invalid_parameter_value,
                    fmt::format("\"keep\" names column {} twice", in_quotes(columns[column].name)),
                    "Give each column one rule.");
      }
      named[column] = true;
    }
    plan.impose(std::move(rule));
  }
}

}  // namespace rinse::merge
