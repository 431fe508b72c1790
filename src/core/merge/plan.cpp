#include "core/merge/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/profile/looks.h"
#include "core/semantics/names.h"
#include "core/text/tidy.h"

namespace rinse::merge {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

// Without the numbers of address_1 and address2.
std::vector<std::string> words_of(const Column& column) {
  std::vector<std::string> words = semantics::Name(column.name).words;
  for (std::string& word : words) word.erase(word.find_last_not_of("0123456789") + 1);
  std::erase(words, "");
  return words;
}

bool has_any(const std::vector<std::string>& name, Words words) {
  return std::any_of(name.begin(), name.end(),
                     [&](const std::string& word) { return is_among(word, words); });
}

enum class Whole : uint8_t { address, money };

// What a column is a part of, and the rest of its name, which tells billing from shipping.
std::optional<std::pair<Whole, std::string>> whole_of(const Column& column) {
  const Words places = {"address",   "city",     "state",    "province", "county",
                        "region",    "country",  "zip",      "house",    "apartment",
                        "apt",       "building", "district", "latitude", "lat",
                        "longitude", "lon",      "lng",      "suite"};
  const Words sums = {"amount", "price", "currency"};
  const Words fillers = {"line", "number", "no", "code", "name", "id", "post"};
  std::vector<std::string> words = words_of(column);
  if (has_any(words, {"email", "ip", "mac", "web", "url"})) return std::nullopt;
  const bool place = has_any(words, places) || semantics::run_together(words) == "postcode";
  if (!place && !has_any(words, sums)) return std::nullopt;
  std::erase_if(words, [&](const std::string& word) {
    return is_among(word, place ? places : sums) || is_among(word, fillers);
  });
  return std::pair(place ? Whole::address : Whole::money, semantics::run_together(words));
}

bool is_time_of(const Column& column, Words events) {
  if (!has_any(words_of(column), events)) return false;
  const profile::Looks looks = profile::looks_of(column.dictionary, column.name);
  return profile::has_date(looks.kind) && !looks.ambiguous_dates;
}

std::optional<size_t> name_part(std::span<const Column> columns, std::string_view part) {
  for (size_t i = 0; i < columns.size(); ++i) {
    std::vector<std::string> words = words_of(columns[i]);
    std::erase(words, "name");
    if (words.size() == 1 && words[0] == part) return i;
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
  Plan plan;
  std::map<std::pair<Whole, std::string>, std::vector<size_t>> wholes;
  for (size_t i = 0; i < columns.size(); ++i) {
    Rule rule{{i}};
    if (is_time_of(columns[i], {"updated", "update", "modified", "changed", "edited"})) {
      rule.keep = Keep::max;
      if (!plan.changed_at) plan.changed_at = i;
    } else if (is_time_of(columns[i], {"created", "creation", "inserted", "added", "since"})) {
      rule.keep = Keep::min;
    } else if (const auto whole = whole_of(columns[i])) {
      wholes[*whole].push_back(i);
    }
    plan.rules.push_back(rule);
  }
  for (const auto& [whole, parts] : wholes) {
    if (whole.first == Whole::address && plan.changed_at) {
      plan.impose({parts, Keep::latest, plan.changed_at});
    } else if (parts.size() > 1) {
      plan.impose({parts});
    }
  }
  const std::optional<size_t> given = name_part(columns, "given");
  const std::optional<size_t> family = name_part(columns, "family");
  if (given && family) plan.name_parts = {*given, *family};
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
