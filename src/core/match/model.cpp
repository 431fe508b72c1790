#include "core/match/model.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/match/field.h"

namespace rinse::match {
namespace {

using Json = nlohmann::json;

constexpr double heaviest = 1000;
constexpr size_t longest_list = 1600;

// A part of a model, with the path to it for messages.
class Node {
 public:
  Node(const Json& json, std::string path) : json_(&json), path_(std::move(path)) {}

  [[noreturn]] void refuse(std::string_view problem, std::string hint = {}) const {
    throw Error(sqlstate::invalid_parameter_value,
                path_.empty() ? fmt::format("the model {}", problem)
                              : fmt::format("field \"{}\" of the model {}", path_, problem),
                hint.empty() ? "rinse.train returns a model to start from." : std::move(hint));
  }
  [[noreturn]] void expected(std::string_view what) const {
    const std::string found = json_->is_primitive()
                                  ? in_quotes(json_->is_string() ? text() : json_->dump())
                                  : fmt::format("an {}", json_->type_name());
    refuse(fmt::format("must be {}, not {}", what, found));
  }

  void allow(const std::vector<std::string>& names) const {
    if (!json_->is_object()) expected("an object");
    for (const auto& item : json_->items()) {
      if (std::find(names.begin(), names.end(), item.key()) != names.end()) continue;
      Node(item.value(), path_to(item.key()))
          .refuse("is not known", "The fields here are " + listed(names) + ".");
    }
  }
  std::optional<Node> find(const std::string& name) const {
    const auto found = json_->find(name);
    if (found == json_->end() || found->is_null()) return std::nullopt;
    return Node(*found, path_to(name));
  }
  Node operator[](const std::string& name) const {
    if (!find(name)) Node(*json_, path_to(name)).refuse("is missing");
    return *find(name);
  }
  std::vector<Node> items() const {
    if (!json_->is_array()) expected("an array");
    if (json_->size() > longest_list) refuse(fmt::format("has more than {} items", longest_list));
    std::vector<Node> items;
    for (const Json& item : *json_)
      items.emplace_back(item, fmt::format("{}[{}]", path_, items.size()));
    return items;
  }
  std::vector<Node> items_of(const std::string& name) const {
    return find(name) ? find(name)->items() : std::vector<Node>();
  }

  std::string text() const {
    if (!json_->is_string()) expected("a string");
    return json_->get<std::string>();
  }
  // One name, or an array of them.
  std::vector<std::string> names() const {
    if (json_->is_string()) return {text()};
    if (!json_->is_array()) expected("a name or an array of names");
    if (json_->empty()) refuse("is empty");
    std::vector<std::string> names;
    for (const Node& item : items()) names.push_back(item.text());
    return names;
  }
  bool boolean() const {
    if (!json_->is_boolean()) expected("true or false");
    return json_->get<bool>();
  }
  double number(double least, double most) const {
    if (!json_->is_number() || json_->get<double>() < least || json_->get<double>() > most) {
      expected(fmt::format("a number from {} to {}", least, most));
    }
    return json_->get<double>();
  }
  template <typename Enum>
  Enum choice() const {
    constexpr auto& names = Choices<Enum>::names;
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end()) expected("one of " + listed({names.begin(), names.end()}));
    return static_cast<Enum>(found - names.begin());
  }

 private:
  static std::string listed(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list;
  }
  std::string path_to(const std::string& name) const {
    return path_.empty() ? name : path_ + "." + name;
  }

  const Json* json_;
  std::string path_;
};

std::vector<Level> read_levels(const Node& node) {
  std::vector<Level> levels;
  for (const Node& item : node.items()) {
    item.allow({"similarity", "weight", "meaning"});
    const Level level{item["similarity"].number(0, 1), item["weight"].number(-heaviest, heaviest)};
    if (!levels.empty() && level.similarity <= levels.back().similarity) {
      item["similarity"].refuse("must be greater than the one before it");
    }
    levels.push_back(level);
  }
  if (levels.empty()) node.refuse("is empty");
  return levels;
}

Comparison read_comparison(const Node& node) {
  node.allow(
      {"name", "column", "other_column", "method", "weight", "levels", "chance", "swaps_with"});
  Comparison comparison;
  comparison.columns = node["column"].names();
  comparison.name = node.find("name") ? node["name"].text() : comparison.columns[0];
  if (const auto other = node.find("other_column")) comparison.other_columns = other->names();
  if (const auto method = node.find("method")) comparison.method = method->choice<Method>();
  if (const auto levels = node.find("levels")) comparison.levels = read_levels(*levels);
  if (const auto weight = node.find("weight")) {
    if (node.find("levels")) weight->refuse("cannot be given together with \"levels\"");
    comparison.levels = {{0, 0}, {1, weight->number(0, heaviest)}};
  }
  if (const auto chance = node.find("chance")) comparison.chance = chance->number(1e-30, 1);
  return comparison;
}

size_t find_comparison(const Model& model, const Node& name) {
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    if (model.comparisons[i].name == name.text()) return i;
  }
  name.expected("the name of a comparison");
}

void read_comparisons(const std::vector<Node>& nodes, Model& model) {
  for (const Node& node : nodes) {
    Comparison comparison = read_comparison(node);
    for (const Comparison& earlier : model.comparisons) {
      if (earlier.name == comparison.name) {
        node.refuse("repeats the name " + in_quotes(comparison.name),
                    "Give it a \"name\" of its own.");
      }
    }
    if (!model.comparisons.empty() &&
        comparison.levels.empty() != model.comparisons[0].levels.empty()) {
      node.refuse(comparison.levels.empty() ? "has no weight, but others have"
                                            : "has a weight, but others have none",
                  "Give \"weight\" or \"levels\" for all, or for none to have them learned.");
    }
    model.comparisons.push_back(std::move(comparison));
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (const auto other = nodes[i].find("swaps_with"))
      model.comparisons[i].swaps_with = find_comparison(model, *other);
  }
}

// A name that is not a comparison is passed over, so that deleting a comparison takes one edit.
Lookalikes read_lookalikes(const Node& node, const Model& model) {
  node.allow({"prior", "differ", "weights"});
  Lookalikes lookalikes{node["prior"].number(-heaviest, heaviest), node["differ"].names(), {}};
  for (const Comparison& comparison : model.comparisons) {
    std::vector<Level>& levels = lookalikes.levels.emplace_back();
    const auto weights = node["weights"].find(comparison.name);
    if (!weights) continue;
    const std::vector<Node> items = weights->items();
    if (items.size() != comparison.levels.size()) {
      weights->refuse(
          fmt::format("must have {} weights, one for each level", comparison.levels.size()));
    }
    for (size_t i = 0; i < items.size(); ++i) {
      levels.push_back({comparison.levels[i].similarity, items[i].number(-heaviest, heaviest)});
    }
  }
  return lookalikes;
}

Blocking read_blocking(const Node& node) {
  node.allow({"learned", "exact_keys", "blocking_keys", "sorted_neighborhood"});
  Blocking blocking;
  if (const auto learned = node.find("learned")) blocking.learned = learned->boolean();
  for (const Node& key : node.items_of("exact_keys")) blocking.exact_keys.push_back(key.names());
  for (const Node& key : node.items_of("blocking_keys"))
    blocking.blocking_keys.push_back(key.names());
  for (const Node& pass : node.items_of("sorted_neighborhood")) {
    pass.allow({"key", "window"});
    blocking.sorted_neighborhood.push_back(
        {pass["key"].names(), static_cast<size_t>(pass["window"].number(2, 1000))});
  }
  if (!blocking.learned && blocking.names().empty()) {
    node.refuse("would compare no rows", "Set \"learned\" to true, or give a key.");
  }
  return blocking;
}

Json one_or_many(const std::vector<std::string>& names) {
  return names.size() == 1 ? Json(names[0]) : Json(names);
}

Json to_json(const Comparison& comparison, const Model& model) {
  Json json = {{"name", comparison.name},
               {"column", one_or_many(comparison.columns)},
               {"method", name_of(comparison.method)}};
  if (!comparison.other_columns.empty())
    json["other_column"] = one_or_many(comparison.other_columns);
  if (comparison.chance) json["chance"] = *comparison.chance;
  if (comparison.swaps_with) json["swaps_with"] = model.comparisons[*comparison.swaps_with].name;
  for (const Level& level : comparison.levels) {
    Json& item = json["levels"].emplace_back(
        Json{{"similarity", level.similarity}, {"weight", level.weight}});
    for (const Grade& grade : grades_of(comparison.method)) {
      if (grade.similarity == std::lround(level.similarity * Agreement::equal) &&
          !grade.meaning.empty()) {
        item["meaning"] = grade.meaning;
      }
    }
  }
  return json;
}

Json to_json(const Lookalikes& lookalikes, const Model& model) {
  Json json = {
      {"prior", lookalikes.prior}, {"differ", lookalikes.differ}, {"weights", Json::object()}};
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    const std::string& name = model.comparisons[i].name;

    for (const Level& level : lookalikes.levels[i]) json["weights"][name].push_back(level.weight);
  }
  return json;
}

}  // namespace

std::vector<std::string> Blocking::names() const {
  std::vector<std::string> all;
  const auto add = [&](const Key& key) { all.insert(all.end(), key.begin(), key.end()); };
  std::for_each(exact_keys.begin(), exact_keys.end(), add);
  std::for_each(blocking_keys.begin(), blocking_keys.end(), add);
  for (const Pass& pass : sorted_neighborhood) add(pass.key);
  return all;
}

Model rule_by_name(const std::string& column) {
  Model model;
  model.comparisons.push_back({column, {column}, {}, Method::text, {{0, 0}, {1, 1}}});
  model.threshold = 0.4;
  return model;
}

Model model_from_json(std::string_view text) {
  const Json json = Json::parse(text, nullptr, false);
  const Node root(json, "");
  if (json.is_discarded()) root.refuse("is not JSON in UTF-8");
  root.allow(
      {"version", "comparisons", "prior", "lookalikes", "blocking", "threshold", "cardinality"});
  if (root["version"].number(0, heaviest) != Model::version) {
    root["version"].expected(fmt::format("{} in this release", Model::version));
  }

  Model model;
  read_comparisons(root.items_of("comparisons"), model);
  if (const auto prior = root.find("prior")) model.prior = prior->number(-heaviest, heaviest);
  for (const Node& node : root.items_of("lookalikes"))
    model.lookalikes.push_back(read_lookalikes(node, model));
  if (const auto blocking = root.find("blocking")) model.blocking = read_blocking(*blocking);
  if (const auto threshold = root.find("threshold")) model.threshold = threshold->number(0, 1);
  if (const auto cardinality = root.find("cardinality"))
    model.cardinality = cardinality->choice<Cardinality>();
  return model;
}

std::string to_json(const Model& model) {
  Json json = {
      {"version", Model::version}, {"threshold", model.threshold}, {"comparisons", Json::array()}};
  if (model.prior) json["prior"] = *model.prior;
  if (model.cardinality != Cardinality::automatic) json["cardinality"] = name_of(model.cardinality);
  for (const Comparison& comparison : model.comparisons)
    json["comparisons"].push_back(to_json(comparison, model));
  for (const Lookalikes& lookalikes : model.lookalikes)
    json["lookalikes"].push_back(to_json(lookalikes, model));
  Json passes = Json::array();
  for (const Blocking::Pass& pass : model.blocking.sorted_neighborhood) {
    passes.push_back({{"key", pass.key}, {"window", pass.window}});
  }
  json["blocking"] = {{"learned", model.blocking.learned},
                      {"exact_keys", model.blocking.exact_keys},
                      {"blocking_keys", model.blocking.blocking_keys},
                      {"sorted_neighborhood", passes}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace rinse::match
