#include "core/match/model.h"

#include <algorithm>

namespace rinse::match {
namespace {

void add_new(Names& names, const Names& more) {
  for (const std::string& name : more) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
}

}  // namespace

Names Input::all_columns() const {
  Names names = columns;
  add_new(names, full_name);
  return names;
}

Names Comparison::columns(size_t table) const {
  Names names;
  for (const Part& part : parts) add_new(names, part.input_of(table).all_columns());
  return names;
}

Names Blocking::names() const {
  Names all;
  for (const Key& key : exact_keys) add_new(all, key);
  for (const Key& key : blocking_keys) add_new(all, key);
  for (const Pass& pass : sorted_neighborhood) add_new(all, pass.key);
  return all;
}

bool Model::is_counted() const {
  return std::ranges::all_of(comparisons, [](const Comparison& comparison) {
    return std::ranges::all_of(comparison.parts,
                               [](const Part& part) { return part.statistics != nullptr; });
  });
}

std::optional<size_t> Model::find_part(std::string_view name) const {
  size_t place = 0;
  for (const Comparison& comparison : comparisons) {
    for (const Part& part : comparison.parts) {
      if (part.name == name) return place;
      ++place;
    }
  }
  return std::nullopt;
}

Names Model::key_columns() const {
  Names names = blocking.names();
  std::erase_if(names, [&](const std::string& name) { return find_part(name).has_value(); });
  return names;
}

Names Model::columns(size_t table) const {
  Names names;
  for (const Comparison& comparison : comparisons) add_new(names, comparison.columns(table));
  add_new(names, key_columns());
  if (!distinct_sources.empty()) add_new(names, {source_column});
  return names;
}

Model rule_by_name(const std::string& column) {
  Model model;
  model.comparisons.push_back(
      {column, {{column, Method::text, {{column}}}}, Role::title, {{0, 0}, {1, 1}}});
  model.threshold = 0.4;
  return model;
}

}  // namespace rinse::match
