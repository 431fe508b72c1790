#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/parse/address.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"

// Splitting names and addresses. Their parts are added beside them, so nothing is lost.
namespace rinse::advise {
namespace {

// Whether most of its values are the whole name of one person.
bool holds_full_names(const Column& column) {
  const std::vector<std::string_view> values = some_values(column);
  size_t people = 0;
  size_t known = 0;
  for (const std::string_view value : values) {
    check_interrupts();
    const parse::Name name = parse::parse_name(value);
    if (name.given.empty() || name.family.empty()) continue;
    ++people;
    known += parse::is_given_name(name.given) ? 1 : 0;
  }
  return people * 10 >= values.size() * 9 && known * 2 > values.size();
}

// Whether most of its values are a street and a town, with a state or a postal code.
bool holds_whole_addresses(const Column& column) {
  const std::vector<std::string_view> values = some_values(column);
  const size_t whole = std::count_if(values.begin(), values.end(), [](std::string_view value) {
    check_interrupts();
    const parse::Address address = parse::parse_address(value);
    const bool has_street = !address.street.empty() || !address.po_box.empty();
    return has_street && !address.city.empty() && !(address.state.empty() && address.zip.empty());
  });
  return whole * 4 > values.size() * 3;
}

// Those of the parts that some value has.
template <typename Parsed>
std::vector<std::string_view> parts_in(
    const Column& column, Parsed (*parse)(std::string_view),
    std::initializer_list<std::pair<std::string_view, std::string Parsed::*>> parts) {
  std::vector<Parsed> parsed;
  for (const std::string_view value : some_values(column)) parsed.push_back(parse(value));
  std::vector<std::string_view> found;
  for (const auto& part : parts) {
    const auto has_it = [&](const Parsed& one) { return !(one.*part.second).empty(); };
    if (std::any_of(parsed.begin(), parsed.end(), has_it)) found.push_back(part.first);
  }
  return found;
}

std::vector<std::string_view> parts_of_names(const Column& column) {
  using parse::Name;
  return parts_in(column, parse::parse_name,
                  {{"title", &Name::title},
                   {"given", &Name::given},
                   {"middle", &Name::middle},
                   {"family", &Name::family},
                   {"suffix", &Name::suffix}});
}

std::vector<std::string_view> parts_of_addresses(const Column& column) {
  using parse::Address;
  std::vector<std::string_view> parts = parts_in(column, parse::parse_address,
                                                 {{"number", &Address::number},
                                                  {"street", &Address::street},
                                                  {"unit", &Address::unit},
                                                  {"po_box", &Address::po_box},
                                                  {"city", &Address::city},
                                                  {"state", &Address::state},
                                                  {"zip", &Address::zip}});
  const std::vector<std::string_view> values = some_values(column);
  if (std::ranges::any_of(values,
                          [](auto value) { return parse::parse_address(value).is_foreign; })) {
    parts.emplace_back("country");
  }
  return parts;
}

// "Berg, Anna" beside "Anna Berg", or addresses with and without commas.
bool is_written_two_ways(const Column& column) {
  uint64_t with_comma = 0;
  uint64_t all = 0;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    all += count;
    with_comma += value.find(',') == std::string_view::npos ? 0 : count;
  });
  return std::min(with_comma, all - with_comma) * 50 > all;
}

Split split(Sheet& sheet, size_t column, std::string_view parser,
            const std::vector<std::string_view>& parts, std::string_view why) {
  const std::string name = sheet.columns[column].name;
  Split planned{name, parser, why, unused_name(sheet, name + "_parts")};
  for (const std::string_view part : parts) {
    planned.parts.push_back(
        {std::string(part), unused_name(sheet, fmt::format("{}_{}", name, part))});
    sheet.columns.push_back({planned.parts.back().new_name, {}, {}});
  }
  return planned;
}

}  // namespace

std::vector<Split> plan_splits(Sheet& sheet, const semantics::TableInfo& table, bool is_merged) {
  using enum semantics::Holds;
  const std::vector<semantics::ColumnInfo>& infos = table.columns;
  const auto has = [&](semantics::Holds holds) {
    return std::ranges::count(infos, holds, &semantics::ColumnInfo::holds) > 0;
  };
  const bool has_names = has(given_name) || has(family_name);
  const bool has_towns = has(city) || has(postal_code);
  std::vector<Split> splits;
  for (size_t i = 0; i < sheet.facts.size(); ++i) {
    const Column& column = sheet.columns[i];
    // A table that is written one way and has no duplicates keeps its shape.
    if (!sheet.is_text(i) || sheet.facts[i].stated.leave_alone ||
        (!is_merged && !is_written_two_ways(column)))
      continue;
    if (!has_names && infos[i].holds == full_name && holds_full_names(column)) {
      splits.push_back(split(sheet, i, "parse_name", parts_of_names(column),
                             "Nine in ten are one person's whole name."));
    } else if (!has_towns && is_place(infos[i].holds) && holds_whole_addresses(column)) {
      splits.push_back(split(sheet, i, "parse_address", parts_of_addresses(column),
                             "Most are a whole address."));
    }
  }
  return splits;
}

}  // namespace rinse::advise
