#include <fmt/core.h>

#include <set>

#include "core/match/evaluate.h"
#include "pg/match/arguments.h"
#include "pg/match/matches.h"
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

Matches matches_of(Args args, const Places& at) {
  const auto text_at = [&](int place) {
    return std::optional<std::string>(args.optional_text(place));
  };
  const auto is_given = [&](int place) { return place != Places::absent && !args.is_null(place); };
  const Source source(args.oid(0));
  MatchRequest request{.columns = args.optional_texts(at.columns),
                       .key = text_at(at.key),
                       .obeys_verdicts = at.obeys_verdicts};
  request.model =
      is_given(at.by_name) ? rule_by_name(args, at, source) : model_argument(args, at.model);
  if (at.threshold != Places::absent) request.threshold = threshold_argument(args, at.threshold);
  if (is_given(at.other)) {
    const Source other(args.oid(at.other));
    request.link = {other.oid(), text_at(at.other_key)};
    if (at.cardinality != Places::absent)
      request.link->cardinality = args.choice<match::Cardinality>(at.cardinality);
    request.link->mapping = mapping_argument(args, at.mapping, source, other);
    for (const match::ColumnMapping& pair : request.link->mapping) {
      if (request.columns) request.columns->push_back(pair.column);
    }
  }
  if (at.source_column != Places::absent)
    request.sources = sources_argument(args, at.source_column, source);
  if (request.link && !request.sources.column.empty()) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, R"("source_column" cannot be given with "other")",
                "In a link, each table is a source; \"cardinality\" says which has duplicates.");
  }
  return {source, request};
}

Value pairs_of(Args args, const Matches& matches) {
  Rows rows(args);
  matches.for_each_match([&](const match::Match& pair) {
    rows.add({pair.key, pair.other_key, pair.probability});
  });
  return Rows::done();
}

match::Row row_of(const MatchInput& input, std::string_view key) {
  Dictionary keys;
  keys.add(key);
  return input.rows_of(keys)[0];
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

Vector<match::Verdict> read_labels(std::string_view query, const Matches& matches) {
  // At first they hold the codes of their keys.
  Vector<match::Verdict> labels;
  std::array<Dictionary, 2> keys;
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
          labels.push_back({keys[0].add(batch.column(0)[row]), keys[1].add(batch.column(1)[row]),
                            same == "true"});
        }
      },
      sql::Author::user);
  const Vector<match::Row> rows = matches.first().rows_of(keys[0]);
  const Vector<match::Row> other_rows = matches.second().rows_of(keys[1]);
  for (match::Verdict& label : labels)
    label = {rows[label.row], other_rows[label.other_row], label.same};
  return labels;
}

}  // namespace

RINSE_FUNCTION(evaluate) {
  Matches matches = matches_of(args, {.columns = 4,
                                      .key = 5,
                                      .model = 2,
                                      .other = 3,
                                      .mapping = 6,
                                      .other_key = 7,
                                      .obeys_verdicts = false});
  const Vector<match::Verdict> labels =
      args.is_null(1) ? Vector<match::Verdict>(matches.verdicts().begin(), matches.verdicts().end())
                      : read_labels(args.text(1), matches);
  if (labels.empty()) {
    throw Error(ERRCODE_NO_DATA_FOUND, "there are no labels to evaluate by",
                "Give a query of key, other_key and same in \"labels\", or record verdicts with "
                "rinse.decide.");
  }
  // Verdicts are never all the matches there are.
  const bool are_all_matches =
      !args.is_null(1) && std::ranges::all_of(labels, &match::Verdict::same);
  const std::set<double> thresholds = {0.1, 0.5, 0.9, 0.99, matches.model().threshold};
  Rows rows(args);
  for (const double threshold : thresholds) {
    matches.findings().set_threshold(threshold);
    const match::Accuracy accuracy =
        match::evaluate(matches.findings(), !args.is_null(3), labels, are_all_matches);
    rows.add({threshold, accuracy.precision(), accuracy.recall(), accuracy.f1()});
  }
  return Rows::done();
}

RINSE_FUNCTION(dedupe) {
  const Matches matches = matches_of(
      args, {.columns = 1, .key = 2, .model = 4, .threshold = 3, .by_name = 5, .source_column = 6});
  Rows rows(args);
  matches.for_each_member([&](const match::Member& member) {
    rows.add({member.key, int64_t{member.cluster}, double{member.probability}});
  });
  return Rows::done();
}

RINSE_FUNCTION(match_pairs) {
  return pairs_of(
      args,
      matches_of(args, {.columns = 1, .key = 2, .model = 4, .threshold = 3, .source_column = 5}));
}

RINSE_FUNCTION(link) {
  args.oid(1);  // refuses NULL
  return pairs_of(args, matches_of(args, {.columns = 2,
                                          .key = 4,
                                          .model = 8,
                                          .threshold = 7,
                                          .other = 1,
                                          .mapping = 3,
                                          .other_key = 5,
                                          .cardinality = 6}));
}

RINSE_FUNCTION(train) {
  const Matches matches = matches_of(args, {.columns = 1,
                                            .key = 2,
                                            .model = 4,
                                            .threshold = 3,
                                            .other = 5,
                                            .mapping = 6,
                                            .other_key = 7,
                                            .cardinality = 8,
                                            .source_column = 9});
  return parsed(match::to_json(matches.model()), JSONBOID);
}

RINSE_FUNCTION(explain_match) {
  const std::string_view key_a = args.text(1);
  const std::string_view key_b = args.text(2);
  Matches matches = matches_of(
      args, {.columns = 3, .key = 4, .model = 5, .other = 6, .mapping = 7, .other_key = 8});
  const match::Row row = row_of(matches.first(), key_a);
  const match::Row other_row = row_of(matches.second(), key_b);
  Rows rows(args);
  for (const match::Contribution& line : matches.findings().explain(row, other_row)) {
    rows.add({line.comparison, line.value, line.other_value, rounded(line.similarity, 2),
              rounded(line.weight, 2), rounded(line.probability, 4), line.why});
  }
  return Rows::done();
}

RINSE_FUNCTION(review) {
  const uint64_t count = args.optional_count(1).value_or(UINT64_MAX);
  Matches matches = matches_of(args, {.columns = 2,
                                      .key = 3,
                                      .model = 5,
                                      .threshold = 4,
                                      .other = 6,
                                      .mapping = 7,
                                      .other_key = 8,
                                      .cardinality = 9});
  Rows rows(args);
  matches.findings().for_each_doubt(
      count, [&](match::Tables tables, const match::ScoredPair& pair) {
        rows.add({tables[0].keys.cell(pair.row), tables.back().keys.cell(pair.other_row),
                  pair.probability, record_of(tables[0], pair.row),
                  record_of(tables.back(), pair.other_row)});
      });
  return Rows::done();
}

}  // namespace rinse::pg
