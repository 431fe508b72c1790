#include <fmt/core.h>

#include <set>

#include "core/match/evaluate.h"
#include "pg/match/arguments.h"
#include "pg/match/input.h"
#include "pg/runtime/rows.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

namespace rinse::pg {
namespace {

// Where a function has each of the arguments that the matching functions share.
struct Places {
  static constexpr int absent = -1;

  int columns;
  int key;
  int model;
  int threshold = absent;
  int other = absent;
  int mapping = absent;
  int other_key = absent;
  int cardinality = absent;
  int by_name = absent;
  int source_column = absent;
  // Verdicts may be wanted as labels, and must then not give the answers away.
  bool obeys_verdicts = true;
};

std::vector<match::ColumnMapping> mapping_argument(Args args, int index, const Source& source,
                                                   const Source& other) {
  if (args.is_null(index)) return {};
  const Value json(args.datum(index), JSONBOID);
  const auto require = [](bool holds) {
    if (holds) return;
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                "mapping must be an object whose values are column names",
                R"(Write it as {"town": "city", "name": ["given", "family"]}.)");
  };
  require(sql::query_texts("SELECT pg_catalog.jsonb_typeof($1)", {json})[0][0] == "object");
  std::vector<match::ColumnMapping> mapping;
  for (const sql::TextRow& row :
       sql::query_texts("SELECT key, name FROM pg_catalog.jsonb_each($1) LEFT JOIN "
                        "pg_catalog.jsonb_array_elements_text("
                        "pg_catalog.jsonb_path_query_array(value, 'lax $[*]')) "
                        "WITH ORDINALITY AS n (name, place) ON true "
                        "ORDER BY key, place",
                        {json})) {
    require(row[1].has_value());
    if (mapping.empty() || mapping.back().column != row[0])
      mapping.push_back({source.column(*row[0]).name, {}});
    mapping.back().other_columns.push_back(other.column(*row[1]).name);
  }
  return mapping;
}

match::Model rule_by_name(Args args, const Places& at, const Source& source) {
  if (!args.is_null(at.model) || !args.is_null(at.columns)) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                R"("by_name" cannot be given with "columns" or "model")",
                "It compares that one column, by a rule of its own.");
  }
  return match::rule_by_name(source.column(args.text(at.by_name)).name);
}

// The tables of a call, read, and the matcher over them.
class Matching {
 public:
  Matching(Args args, const Places& at) {
    const Source source(args.oid(0));
    const bool by_name = at.by_name != Places::absent && !args.is_null(at.by_name);
    const std::optional<match::Model> model =
        by_name ? rule_by_name(args, at, source) : model_argument(args, at.model);
    const std::optional<double> threshold =
        at.threshold == Places::absent ? std::nullopt : threshold_argument(args, at.threshold);
    const bool two = at.other != Places::absent && !args.is_null(at.other);
    std::optional<std::vector<std::string>> columns = args.optional_texts(at.columns);
    std::vector<match::ColumnMapping> mapping;
    auto cardinality = match::Cardinality::automatic;
    if (two) {
      const Source other(args.oid(at.other));
      if (at.cardinality != Places::absent)
        cardinality = args.choice<match::Cardinality>(at.cardinality);
      mapping = mapping_argument(args, at.mapping, source, other);
      for (const match::ColumnMapping& pair : mapping) {
        if (columns) columns->push_back(pair.column);
      }
      other_.emplace(other, std::nullopt, args.optional_text(at.other_key), model,
                     MatchInput::Role::second_of_two);
    }
    const Sources sources = at.source_column == Places::absent
                                ? Sources()
                                : sources_argument(args, at.source_column, source);
    if (two && !sources.column.empty()) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  R"("source_column" cannot be given with "other")",
                  "In a link, each table is a source; \"cardinality\" says which has duplicates.");
    }
    input_.emplace(source, columns, args.optional_text(at.key), model,
                   two ? MatchInput::Role::first_of_two : MatchInput::Role::only_table, sources);

    match::Options options = input_->options();
    verdicts_.assign(options.verdicts.begin(), options.verdicts.end());
    if (two) verdicts_ = link_verdicts(source, *input_, Source(args.oid(at.other)), *other_);
    options.verdicts = at.obeys_verdicts ? verdicts_ : std::span<const match::Verdict>();
    options.threshold = threshold;
    options.mapping = mapping;
    options.cardinality = cardinality;
    if (two) {
      matcher_.emplace(input_->table(), other_->table(), options);
    } else {
      matcher_.emplace(input_->table(), options);
    }
    tell(*matcher_);
  }

  const match::Matcher* operator->() const { return &*matcher_; }
  match::Matcher& matcher() { return *matcher_; }
  bool has_two_tables() const { return other_.has_value(); }
  const std::vector<match::Verdict>& verdicts() const { return verdicts_; }
  const MatchInput& first() const { return *input_; }
  const MatchInput& second() const { return other_ ? *other_ : *input_; }

 private:
  std::optional<MatchInput> input_;
  std::optional<MatchInput> other_;
  std::vector<match::Verdict> verdicts_;
  std::optional<match::Matcher> matcher_;
};

Value pairs_of(Args args, const Matching& matching) {
  Rows rows(args);
  matching->for_each_match([&](const match::ScoredPair& pair) {
    rows.add({matching.first().table().keys.cell(pair.row),
              matching.second().table().keys.cell(pair.other_row), pair.probability});
  });
  return Rows::done();
}

Value rounded(std::optional<double> number, int places) {
  return number ? parsed(fmt::format("{:.{}f}", *number, places), NUMERICOID) : Value();
}

std::string record_of(const match::Table& table, match::Row row) {
  std::string record;
  for (const Column& column : table.columns) {
    record.append(&column == table.columns.data() ? "" : " | ").append(column.cell(row));
  }
  return record;
}

std::vector<match::Verdict> read_labels(std::string_view query, const Matching& matching) {
  std::vector<match::Verdict> labels;
  scan(
      query,
      [&](const Batch& batch) {
        for (size_t row = 0; row < batch.rows(); ++row) {
          const Cell same = batch.columns() == 3 ? batch.column(2)[row] : "";
          if (is_null(same)) continue;
          if (same != "true" && same != "false") {
            throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                        "the labels are not two keys and a boolean",
                        "Select key, other_key and whether the two rows are the same thing.");
          }
          labels.push_back({matching.first().row_of(batch.column(0)[row]),
                            matching.second().row_of(batch.column(1)[row]), same == "true"});
        }
      },
      sql::Author::user);
  return labels;
}

}  // namespace

RINSE_FUNCTION(evaluate) {
  Matching matching(args, {.columns = 4,
                           .key = 5,
                           .model = 2,
                           .other = 3,
                           .mapping = 6,
                           .other_key = 7,
                           .obeys_verdicts = false});
  const std::vector<match::Verdict> labels =
      args.is_null(1) ? matching.verdicts() : read_labels(args.text(1), matching);
  if (labels.empty()) {
    throw Error(ERRCODE_NO_DATA_FOUND, "there are no labels to evaluate by",
                "Give a query of key, other_key and same in \"labels\", or record verdicts with "
                "rinse.decide.");
  }
  // Verdicts are never all the matches there are.
  const bool are_all_matches =
      !args.is_null(1) && std::ranges::all_of(labels, &match::Verdict::same);
  const std::set<double> thresholds = {0.1, 0.5, 0.9, 0.99, matching->model().threshold};
  Rows rows(args);
  for (const double threshold : thresholds) {
    matching.matcher().set_threshold(threshold);
    const match::Accuracy accuracy =
        match::evaluate(matching.matcher(), matching.has_two_tables(), labels, are_all_matches);
    rows.add({threshold, accuracy.precision(), accuracy.recall(), accuracy.f1()});
  }
  return Rows::done();
}

RINSE_FUNCTION(dedupe) {
  const Matching matching(
      args, {.columns = 1, .key = 2, .model = 4, .threshold = 3, .by_name = 5, .source_column = 6});
  const match::Clusters clusters = matching->clusters();
  const Column& keys = matching.first().table().keys;
  Rows rows(args);
  for (size_t row = 0; row < keys.rows(); ++row) {
    rows.add({keys.cell(row), int64_t{clusters.numbers[row]}, double{clusters.probabilities[row]}});
  }
  return Rows::done();
}

RINSE_FUNCTION(match_pairs) {
  return pairs_of(
      args,
      Matching(args, {.columns = 1, .key = 2, .model = 4, .threshold = 3, .source_column = 5}));
}

RINSE_FUNCTION(link) {
  args.oid(1);  // refuses NULL
  return pairs_of(args, Matching(args, {.columns = 2,
                                        .key = 4,
                                        .model = 8,
                                        .threshold = 7,
                                        .other = 1,
                                        .mapping = 3,
                                        .other_key = 5,
                                        .cardinality = 6}));
}

RINSE_FUNCTION(train) {
  const Matching matching(args, {.columns = 1,
                                 .key = 2,
                                 .model = 4,
                                 .threshold = 3,
                                 .other = 5,
                                 .mapping = 6,
                                 .other_key = 7,
                                 .cardinality = 8,
                                 .source_column = 9});
  return parsed(match::to_json(matching->model()), JSONBOID);
}

RINSE_FUNCTION(explain_match) {
  const std::string_view key_a = args.text(1);
  const std::string_view key_b = args.text(2);
  const Matching matching(
      args, {.columns = 3, .key = 4, .model = 5, .other = 6, .mapping = 7, .other_key = 8});
  const match::Row row = matching.first().row_of(key_a);
  const match::Row other_row = matching.second().row_of(key_b);
  Rows rows(args);
  for (const match::Contribution& line : matching->explain(row, other_row)) {
    rows.add({line.comparison, line.value, line.other_value, rounded(line.similarity, 2),
              rounded(line.weight, 2), rounded(line.probability, 4), line.why});
  }
  return Rows::done();
}

RINSE_FUNCTION(review) {
  const uint64_t count = args.optional_count(1).value_or(UINT64_MAX);
  const Matching matching(args, {.columns = 2,
                                 .key = 3,
                                 .model = 5,
                                 .threshold = 4,
                                 .other = 6,
                                 .mapping = 7,
                                 .other_key = 8,
                                 .cardinality = 9});
  const match::Table table = matching.first().table();
  const match::Table other = matching.second().table();
  Rows rows(args);
  for (const match::ScoredPair& pair : matching->doubtful_pairs(count)) {
    rows.add({table.keys.cell(pair.row), other.keys.cell(pair.other_row), pair.probability,
              record_of(table, pair.row), record_of(other, pair.other_row)});
  }
  return Rows::done();
}

}  // namespace rinse::pg
