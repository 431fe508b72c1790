#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/match/cluster.h"
#include "core/parse/number.h"
#include "pg/runtime/rows.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

namespace rinse::pg {
namespace {

// What a query of pairs returns: key, other_key, and perhaps score, source and other_source. A row
// whose other key is NULL names a key that may have no partner.
struct Graph {
  Graph(std::string_view query, bool with_sources) {
    scan(
        query,
        [&](const Batch& batch) {
          if (batch.columns() < (with_sources ? 5 : 2)) {
            throw Error(
                ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("the query returns too few columns: {}", batch.columns()),
                "Select key, other_key and a score, then for by_source the source of each key.");
          }
          for (size_t row = 0; row < batch.rows(); ++row) add(batch, row, with_sources);
        },
        sql::Author::user);
  }

  void add(const Batch& batch, size_t row, bool with_sources) {
    const auto node = [&](size_t side) {
      const Cell key = batch.column(side)[row];
      if (is_null(key)) return null_code;
      const Code code = keys.dictionary.add(key);
      const Cell name = with_sources ? batch.column(3 + side)[row] : Cell();
      const Code source = is_null(name) ? null_code : source_names.add(name);
      if (code == keys.rows()) {
        keys.codes.push_back(code);
        sources.push_back(source);
      } else if (sources[code] != source) {
        throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                    fmt::format("key {} comes from two sources", in_quotes(key)),
                    "Make the keys unique across sources, for instance by a prefix.");
      }
      return code;
    };
    const match::Edge edge{node(0), node(1),
                           batch.columns() > 2 ? score_of(batch.column(2)[row]) : 1};
    if (edge.row != null_code && edge.other_row != null_code) edges.push_back(edge);
  }

  static float score_of(Cell cell) {
    if (is_null(cell)) return 0;
    if (const auto number = parse::read_number(cell, parse::DecimalMark::point))
      return static_cast<float>(number->to_double());
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("the score {} is not a number", in_quotes(cell)),
                "The query's third column ranks the pairs, the best highest.");
  }

  Column keys;
  Vector<match::Edge> edges;
  Dictionary source_names;
  Vector<Code> sources;
};

// The user's function of that name that takes a query, as SQL would call it.
std::string function_named(std::string_view name) {
  const auto found = sql::query_one<std::optional<std::string>>(
      "SELECT to_regprocedure(concat($1, '(pg_catalog.text)'))::regproc", {name});
  if (found) return *found;
  throw Error(
      ERRCODE_INVALID_PARAMETER_VALUE, "unknown algorithm " + in_quotes(name),
      "Use cohesive, transitive_closure, by_source, or the name of a function that takes the "
      "query as text and returns rows of a key and its cluster.");
}

// Any label will do for a cluster; they are numbered here.
Value run_function(Args args, std::string_view name, std::string_view query) {
  Column keys;
  Column labels;
  scan(
      fmt::format("SELECT key, label FROM {}({}::pg_catalog.text) AS f (key, label)",
                  function_named(name), quote_text(query)),
      [&](const Batch& batch) {
        keys.append(batch.column(0));
        labels.append(batch.column(1));
      },
      sql::Author::user);
  if (keys.dictionary.size() != keys.rows() ||
      std::count(labels.codes.begin(), labels.codes.end(), null_code) > 0) {
    throw Error(ERRCODE_DATA_EXCEPTION,
                fmt::format("function {} returned a NULL, or a key twice", in_quotes(name)),
                "It must return each key once, with its cluster.");
  }
  match::number_clusters(keys, labels.codes);
  Rows rows(args);
  for (size_t row = 0; row < keys.rows(); ++row)
    rows.add({keys.cell(row), int64_t{labels.codes[row]}});
  return Rows::done();
}

}  // namespace

RINSE_FUNCTION(cluster_pairs) {
  const std::string_view name = args.text(1);
  const auto& names = Choices<match::Algorithm>::names;
  if (std::none_of(names.begin(), names.end(),
                   [&](std::string_view one) { return ascii::equal_ignoring_case(one, name); })) {
    return run_function(args, name, args.text(0));
  }
  const auto algorithm = choose<match::Algorithm>(name);
  Graph graph(args.text(0), algorithm == match::Algorithm::by_source);
  const Vector<uint32_t> clusters =
      match::cluster_edges(graph.keys, std::move(graph.edges), algorithm, graph.sources);
  Rows rows(args);
  for (size_t row = 0; row < clusters.size(); ++row)
    rows.add({graph.keys.cell(row), int64_t{clusters[row]}});
  return Rows::done();
}

}  // namespace rinse::pg
