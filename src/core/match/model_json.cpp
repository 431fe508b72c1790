// Reading and writing a model.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/match/frequencies.h"
#include "core/match/model.h"
#include "core/match/priors.h"

namespace rinse::match {
namespace {

using Json = nlohmann::json;

constexpr double heaviest = 1000;
constexpr size_t longest_list = 1600;
constexpr double most_rows = 1e15;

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
  Names names_of(const std::string& name) const {
    Names names;
    for (const Node& item : items_of(name)) names.push_back(item.text());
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

Frequencies read_frequencies(const Node& node, const std::string& name) {
  const std::optional<Node> counts = node.find(name);
  if (!counts) return {};
  std::optional<Frequencies> read = Frequencies::from_text(counts->text());
  if (!read) counts->refuse("is damaged", "Leave out \"frequencies\" to have them counted again.");
  return std::move(*read);
}

std::shared_ptr<const Statistics> read_statistics(const Node& node) {
  node.allow({"records", "sampled", "present", "collision", "rare_share", "values", "distinct",
              "mean_bytes", "terms", "stems"});
  return std::make_shared<const Statistics>(
      Statistics{.records = node["records"].number(0, most_rows),
                 .sampled = node["sampled"].number(1 / most_rows, 1),
                 .present = node["present"].number(0, most_rows),
                 .collision = node["collision"].number(0, 1),
                 .rare_share = node["rare_share"].number(0, 1),
                 .values = read_frequencies(node, "values"),
                 .distinct = node["distinct"].number(0, most_rows),
                 .mean_bytes = node["mean_bytes"].number(0, most_rows),
                 .terms = read_frequencies(node, "terms"),
                 .stems = read_frequencies(node, "stems")});
}

// The fields of a second table's input begin with "other_".
Input read_input(const Node& node, const std::string& prefix) {
  Input input;
  if (const auto full_name = node.find(prefix + "full_name")) input.full_name = full_name->names();
  if (input.full_name.empty() || node.find(prefix + "column"))
    input.columns = node[prefix + "column"].names();
  const std::optional<Node> written = node.find(prefix + "conventions");
  if (!written) return input;
  written->allow({"date_order", "decimal_mark", "first_year", "missing"});
  semantics::Conventions& conventions = input.conventions;
  if (const auto order = written->find("date_order"))
    conventions.date_order = order->choice<parse::DateOrder>();
  if (const auto mark = written->find("decimal_mark"))
    conventions.decimal_mark = parse::decimal_mark_named(mark->text());
  if (const auto year = written->find("first_year"))
    conventions.first_year = static_cast<int>(year->number(1, 9900));
  conventions.missing = written->names_of("missing");
  return input;
}

Part read_part(const Node& node, Names more_fields) {
  more_fields.insert(more_fields.begin(),
                     {"name", "column", "other_column", "method", "full_name", "other_full_name",
                      "conventions", "other_conventions", "frequencies"});
  node.allow(more_fields);
  Part part{.name = {}, .input = read_input(node, "")};
  part.name = node.find("name") ? node["name"].text() : part.input.all_columns()[0];
  if (node.find("other_column") || node.find("other_full_name"))
    part.other = read_input(node, "other_");
  if (const auto statistics = node.find("frequencies"))
    part.statistics = read_statistics(*statistics);
  const std::optional<Node> method = node.find("method");
  if (method && (method->text() == "given_part" || method->text() == "family_part")) {
    part.method = method->text() == "given_part" ? Method::given_name : Method::name;
    std::swap(part.input.columns, part.input.full_name);
    if (part.other) std::swap(part.other->columns, part.other->full_name);
  } else if (method) {
    part.method = method->choice<Method>();
  }
  return part;
}

Comparison read_comparison(const Node& node) {
  Names fields = {"role", "weight", "levels", "chance", "swaps_with", "parts"};
  Comparison comparison;
  if (const auto parts = node.find("parts")) {
    fields.emplace_back("name");
    node.allow(fields);
    comparison.name = node["name"].text();
    for (const Node& item : parts->items()) {
      Part& part = comparison.parts.emplace_back(read_part(item, {"share", "area"}));
      if (const auto share = item.find("share")) part.share = share->number(0.01, 100);
      part.is_area = item.find("area") && item["area"].boolean();
    }
    if (comparison.parts.size() < 2) parts->refuse("must have at least two items");
  } else {
    comparison.parts = {read_part(node, fields)};
    comparison.name = comparison.parts[0].name;
  }
  if (const auto role = node.find("role")) comparison.role = role->choice<Role>();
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
  node.allow({"name", "prior", "differ", "weights"});
  Lookalikes lookalikes{node.find("name") ? node["name"].text() : "different things",
                        node["differ"].names(), node["prior"].number(-heaviest, heaviest)};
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

std::vector<Blocking::Term> read_key(const Node& node) {
  std::vector<Blocking::Term> terms;
  for (const Node& item : node.items()) {
    item.allow({"of", "cut"});
    terms.push_back({item["of"].text(), item.find("cut") ? item["cut"].choice<Cut>() : Cut::whole});
  }
  return terms;
}

Blocking read_blocking(const Node& node) {
  node.allow({"learned", "keys", "words", "rare_word", "largest_block", "exact_keys",
              "blocking_keys", "sorted_neighborhood"});
  Blocking blocking;
  if (const auto learned = node.find("learned")) blocking.learned = learned->boolean();
  for (const Node& key : node.items_of("keys")) blocking.keys.push_back(read_key(key));
  blocking.words = node.names_of("words");
  if (const auto rare = node.find("rare_word")) blocking.rare_word = rare->number(0, 1000);
  if (const auto largest = node.find("largest_block"))
    blocking.largest_block = static_cast<size_t>(largest->number(0, 1000));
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

Json one_or_many(const Names& names) { return names.size() == 1 ? Json(names[0]) : Json(names); }

void write(const Input& input, const std::string& prefix, Json& json) {
  if (!input.columns.empty()) json[prefix + "column"] = one_or_many(input.columns);
  if (!input.full_name.empty()) json[prefix + "full_name"] = one_or_many(input.full_name);
  const semantics::Conventions& conventions = input.conventions;
  if (conventions == semantics::Conventions()) return;
  Json& written = json[prefix + "conventions"];
  if (conventions.date_order != parse::DateOrder::unknown)
    written["date_order"] = name_of(conventions.date_order);
  if (conventions.decimal_mark != parse::DecimalMark::unknown)
    written["decimal_mark"] = conventions.decimal_mark == parse::DecimalMark::point ? "." : ",";
  if (conventions.first_year) written["first_year"] = *conventions.first_year;
  if (!conventions.missing.empty()) written["missing"] = conventions.missing;
}

Json to_json(const Part& part) {
  Json json = {{"name", part.name}, {"method", name_of(part.method)}};
  write(part.input, "", json);
  if (part.other) write(*part.other, "other_", json);
  if (const Statistics* counted = part.statistics.get()) {
    json["frequencies"] = {
        {"records", counted->records},       {"sampled", counted->sampled},
        {"present", counted->present},       {"collision", counted->collision},
        {"rare_share", counted->rare_share}, {"values", counted->values.to_text()},
        {"distinct", counted->distinct},     {"mean_bytes", counted->mean_bytes},
        {"terms", counted->terms.to_text()}, {"stems", counted->stems.to_text()}};
  }
  return json;
}

Json to_json(const Comparison& comparison, const Model& model) {
  Json json = comparison.parts.size() == 1 ? to_json(comparison.parts[0]) : Json::object();
  for (size_t i = 0; comparison.parts.size() > 1 && i < comparison.parts.size(); ++i) {
    Json& item = json["parts"].emplace_back(to_json(comparison.parts[i]));
    item["share"] = comparison.parts[i].share;
    item["area"] = comparison.parts[i].is_area;
  }
  json["name"] = comparison.name;
  json["role"] = name_of(comparison.role);
  if (comparison.chance) json["chance"] = *comparison.chance;
  if (comparison.swaps_with) json["swaps_with"] = model.comparisons[*comparison.swaps_with].name;
  for (const Level& level : comparison.levels) {
    Json& item = json["levels"].emplace_back(
        Json{{"similarity", level.similarity}, {"weight", level.weight}});
    const auto similarity = static_cast<uint8_t>(std::lround(level.similarity * grade::equal));
    const std::string_view meaning = comparator_of(comparison.method()).meaning_of(similarity);
    if (!meaning.empty()) item["meaning"] = meaning;
  }
  return json;
}

Json to_json(const Lookalikes& lookalikes, const Model& model) {
  Json json = {{"name", lookalikes.name},
               {"prior", lookalikes.prior},
               {"differ", lookalikes.differ},
               {"weights", Json::object()}};
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    const std::string& name = model.comparisons[i].name;
    for (const Level& level : lookalikes.levels[i]) json["weights"][name].push_back(level.weight);
  }
  return json;
}

Json to_json(const Blocking& blocking) {
  Json json = {{"learned", blocking.learned},
               {"keys", Json::array()},
               {"words", blocking.words},
               {"rare_word", blocking.rare_word},
               {"largest_block", blocking.largest_block},
               {"exact_keys", blocking.exact_keys},
               {"blocking_keys", blocking.blocking_keys},
               {"sorted_neighborhood", Json::array()}};
  for (const std::vector<Blocking::Term>& key : blocking.keys) {
    Json& terms = json["keys"].emplace_back(Json::array());
    for (const Blocking::Term& term : key)
      terms.push_back({{"of", term.part}, {"cut", name_of(term.cut)}});
  }
  for (const Blocking::Pass& pass : blocking.sorted_neighborhood)
    json["sorted_neighborhood"].push_back({{"key", pass.key}, {"window", pass.window}});
  return json;
}

}  // namespace

Model model_from_json(std::string_view text) {
  const Json json = Json::parse(text, nullptr, false);
  const Node root(json, "");
  if (json.is_discarded()) root.refuse("is not JSON in UTF-8");
  root.allow({"version", "comparisons", "prior", "lookalikes", "blocking", "threshold",
              "cardinality", "links", "source_column", "distinct_sources", "unrelated", "reading"});
  const double version = root["version"].number(0, heaviest);
  if (version != 1 && version != Model::version) root["version"].expected("1 or 2");

  Model model;
  read_comparisons(root.items_of("comparisons"), model);
  if (const auto prior = root.find("prior")) model.prior = prior->number(-heaviest, heaviest);
  for (const Node& node : root.items_of("lookalikes"))
    model.lookalikes.push_back(read_lookalikes(node, model));
  if (const auto blocking = root.find("blocking")) model.blocking = read_blocking(*blocking);
  if (const auto threshold = root.find("threshold")) model.threshold = threshold->number(0, 1);
  if (const auto cardinality = root.find("cardinality"))
    model.cardinality = cardinality->choice<Cardinality>();
  model.links = root.find("links") && root["links"].boolean();
  model.distinct_sources = root.names_of("distinct_sources");
  if (model.distinct_sources.size() > Model::most_distinct_sources)
    root["distinct_sources"].refuse(
        fmt::format("has more than {} items", Model::most_distinct_sources));
  if (root.find("source_column") || !model.distinct_sources.empty())
    model.source_column = root["source_column"].text();
  model.unrelated = root.names_of("unrelated");
  if (const auto reading = root.find("reading")) {
    reading->allow({"rows_alike_are", "why"});
    model.reading = {(*reading)["rows_alike_are"].choice<Relation>(), (*reading)["why"].text()};
  }
  return model;
}

std::string to_json(const Model& model) {
  Json json = {{"version", Model::version},
               {"threshold", model.threshold},
               {"comparisons", Json::array()},
               {"blocking", to_json(model.blocking)}};
  if (model.prior) json["prior"] = *model.prior;
  if (model.cardinality != Cardinality::automatic) json["cardinality"] = name_of(model.cardinality);
  for (const Comparison& comparison : model.comparisons)
    json["comparisons"].push_back(to_json(comparison, model));
  for (const Lookalikes& lookalikes : model.lookalikes)
    json["lookalikes"].push_back(to_json(lookalikes, model));
  if (model.links) json["links"] = true;
  if (!model.source_column.empty()) json["source_column"] = model.source_column;
  if (!model.distinct_sources.empty()) json["distinct_sources"] = model.distinct_sources;
  if (!model.unrelated.empty()) json["unrelated"] = model.unrelated;
  if (!model.reading.why.empty()) {
    json["reading"] = {{"rows_alike_are", name_of(model.reading.relation)},
                       {"why", model.reading.why}};
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace rinse::match
