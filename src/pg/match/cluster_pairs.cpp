#include "pg/match/cluster_pairs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/host.h"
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
  Graph() = default;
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

  // Adds a key that no pair has.
  match::Row row_of(Cell key) {
    const Code code = keys.dictionary.add(key);
    if (code == keys.rows()) {
      keys.codes.push_back(code);
      sources.push_back(null_code);
    }
    return code;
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

// A graph whose components are the function's clusters, for which any label will do. With
// `may_be_cut` it also has the listed pairs within them, which show where to cut.
Graph run_function(std::string_view name, std::string_view query, bool may_be_cut) {
  Graph graph;
  Column& keys = graph.keys;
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
  graph.sources.resize(keys.rows(), null_code);
  Vector<match::Row> firsts(labels.dictionary.size(), null_code);
  for (match::Row row = 0; row < keys.rows(); ++row) {
    match::Row& first = firsts[labels.codes[row]];
    first = std::min(first, row);
    graph.edges.push_back({first, row, -HUGE_VALF});
  }
  if (!may_be_cut) return graph;
  const Graph listed(query, false);
  InterruptTicker ticker;
  for (const match::Edge& edge : listed.edges) {
    ticker.tick();
    const std::optional<Code> a = keys.dictionary.find(listed.keys.cell(edge.row));
    const std::optional<Code> b = keys.dictionary.find(listed.keys.cell(edge.other_row));
    if (a && b && labels.codes[*a] == labels.codes[*b]) graph.edges.push_back({*a, *b, edge.score});
  }
  return graph;
}

}  // namespace

void cluster_listed_pairs(std::string_view query, std::string_view algorithm,
                          std::span<const store::StoredVerdict> verdicts,
                          FunctionRef<void(Cell, int64_t)> visit) {
  using match::Algorithm;
  const bool is_built_in = std::ranges::any_of(
      Choices<Algorithm>::names,
      [&](std::string_view one) { return ascii::equal_ignoring_case(one, algorithm); });
  const Algorithm chosen =
      is_built_in ? choose<Algorithm>(algorithm) : Algorithm::transitive_closure;
  Graph graph = is_built_in ? Graph(query, chosen == Algorithm::by_source)
                            : run_function(algorithm, query, !verdicts.empty());
  std::vector<match::Verdict> located;
  for (const auto& [a, b, same] : verdicts)
    located.push_back({graph.row_of(a), graph.row_of(b), same});
  const Vector<uint32_t> clusters =
      match::cluster_edges(graph.keys, std::move(graph.edges), chosen, graph.sources, located);
  for (size_t row = 0; row < clusters.size(); ++row) visit(graph.keys.cell(row), clusters[row]);
}

RINSE_FUNCTION(cluster_pairs) {
  const std::string_view query = args.text(0);
  const std::string_view algorithm = args.text(1);
  Rows rows(args);
  cluster_listed_pairs(query, algorithm, {}, [&](Cell key, int64_t cluster) {
    rows.add({key, cluster});
  });
  return Rows::done();
}

}  // namespace rinse::pg
