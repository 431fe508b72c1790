#include "pg/flow/verdicts.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/notice.h"
#include "pg/sql/row_key.h"
#include "pg/store/verdicts.h"

namespace rinse::pg::flows {
namespace {

Names key_of_verdicts(const Source& source) {
  const std::optional<std::string> column = store::read_verdicts(source).key;
  return column ? Names{*column} : names_of(source.primary_key());
}

// A renaming from a table's key to one of its columns.
std::string keys_and(std::string_view column, const std::string& table, const Names& key) {
  return fmt::format("SELECT {}::text, {} FROM {} AS t", key_of(source_named(table), key), column,
                     table);
}

// Follows verdicts from the sources down to a step.
class Gatherer {
 public:
  // It also follows the verdicts on links among the `linked` tables.
  explicit Gatherer(const Workspace& workspace, Names linked = {})
      : workspace_(workspace), linked_(std::move(linked)) {}

  // The sources that it has come to.
  const Names& sources() const { return sources_; }

  const Verdicts& on(const Edge& input) {
    check_interrupts();
    if (!input.is_step) {
      if (!contains(sources_, input.input)) sources_.push_back(input.input);
      Verdicts& all = known_[input.input] = stored_verdicts(input.input, input.key);
      all.merge(ends_of_links(input.input, input.key, linked_));
      return all;
    }
    if (known_.contains(input.input)) return known_[input.input];
    Verdicts& all = known_[input.input] =
        stored_verdicts(workspace_.flow.table(input.input), {"row_id"});
    const Outcome* step = workspace_.outcome_of(input.input);
    if (step == nullptr || step->name != input.input || step->kind == Kind::matching) return all;
    for (const Edge& edge : step->edges) {
      if (edge.is_by_row()) {
        all.merge(passed_on(*step, edge));
      } else if (step->kind == Kind::query) {
        all.merge(through_query(*step, edge));
      }
    }
    return all;
  }

 private:
  // From the keys of one of a step's inputs to its row_id.
  Verdicts passed_on(const Outcome& step, const Edge& input) {
    const Verdicts& verdicts = on(input);
    if (verdicts.empty() || input.via == "row_id") return verdicts;
    if (input.via == "cluster")
      return renamed(verdicts, keys_and("cluster", name_of(input), input.key));
    return renamed(
        verdicts,
        fmt::format(
            "SELECT i.key, row_id FROM {} AS i JOIN {} AS r USING (row_id) WHERE i.origin = {}",
            workspace_.flow.table(flow::ids_of(step.name)), quote_name(step.name), input.origin));
  }

  Verdicts through_query(const Outcome& step, Edge input) {
    const Source source = source_named(name_of(input));
    input.key = input.is_step ? Names{"row_id"} : key_of_verdicts(source);
    const Verdicts& verdicts = on(input);
    if (verdicts.empty()) return {};
    if (const std::optional<Names> key = flow::key_in_query(step, source.oid(), input.key))
      return renamed(verdicts, keys_and("row_id", quote_name(step.name), *key));
    notice(fmt::format("the verdicts on {} do not pass step {}", in_quotes(input.input),
                       in_quotes(step.name)),
           "If its rows are that table's, select their key once and name it after KEY. Or call "
           "rinse.decide on the step's own table.");
    return {};
  }

  static std::string name_of(const Edge& input) {
    return input.is_step ? quote_name(input.input) : input.input;
  }

  const Workspace& workspace_;
  Names linked_;
  Names sources_;
  // So that a step which several others read is followed once.
  std::map<std::string, Verdicts> known_;
};

}  // namespace

Verdicts renamed(const Verdicts& verdicts, std::string_view renaming) {
  if (verdicts.empty()) return {};
  Names old_keys;
  for (const auto& [pair, same] : verdicts) {
    if (!flow::is_token(pair.first)) old_keys.push_back(pair.first);
    old_keys.push_back(pair.second);
  }
  std::map<std::string, std::string> keys;
  for (const auto& [was, now] : query<std::string, std::optional<std::string>>(
           fmt::format(R"(SELECT was, min(now::text) FROM ({}) AS keys (was, now)
                            WHERE was IN (SELECT unnest($1)) GROUP BY 1 HAVING count(*) = 1)",
                       renaming),
           {old_keys})) {
    if (now) keys[was] = *now;
  }
  return flow::with_keys(verdicts, keys);
}

Verdicts stored_verdicts(const std::string& table, const Names& key) {
  const Oid relation = find_relation(table);
  if (relation == InvalidOid) return {};
  const Source source(relation);
  const store::StoredVerdicts stored = store::read_verdicts(source);
  if (stored.verdicts.empty()) return {};
  Verdicts verdicts;
  for (const auto& [a, b, same] : stored.verdicts) verdicts[{a, b}] = same;
  return renamed(verdicts,
                 fmt::format("SELECT {}, {} FROM {} AS t", RowKey(source, stored.key).text("t"),
                             key_of(source, key), table));
}

Verdicts ends_of_links(const std::string& table, const Names& key, const Names& others) {
  Verdicts all;
  const Oid relation = others.empty() || key.empty() ? InvalidOid : find_relation(table);
  for (const std::string& other : others) {
    const Oid other_relation = find_relation(other);
    if (relation == InvalidOid || other_relation == InvalidOid || other_relation == relation)
      continue;
    const Source source(relation);
    for (const bool is_first : {true, false}) {
      const Source first(is_first ? relation : other_relation);
      const Source second(is_first ? other_relation : relation);
      const store::LinkVerdicts stored = store::read_verdicts(first, second);
      if (stored.verdicts.empty()) continue;
      Verdicts ends;
      for (const auto& [a, b, same] : stored.verdicts) {
        const std::string verdict =
            fmt::format("{} {} {} {}{}", first.oid(), second.oid(), a.size(), a, b);
        ends[{flow::token_for(verdict), is_first ? a : b}] = same;
      }
      const RowKey decided_by(source, is_first ? stored.key : stored.other_key);
      all.merge(renamed(ends, fmt::format("SELECT {}, {} FROM {} AS t", decided_by.text("t"),
                                          key_of(source, key), table)));
    }
  }
  return all;
}

Verdicts verdicts_on(const Workspace& workspace, std::span<const Edge> inputs) {
  if (workspace.dry) return {};
  const auto gather = [&](Gatherer& gatherer) {
    Verdicts all;
    for (size_t i = 0; i < inputs.size(); ++i) {
      const std::string prefix = key_prefix(i, inputs.size());
      for (const auto& [pair, same] : gatherer.on(inputs[i]))
        all[{flow::is_token(pair.first) ? pair.first : prefix + pair.first, prefix + pair.second}] =
            same;
    }
    return all;
  };
  Gatherer gatherer(workspace);
  Verdicts verdicts = gather(gatherer);
  const Names& sources = gatherer.sources();
  const auto is_linked = [&](const std::string& table) {
    return !ends_of_links(table, key_of_verdicts(source_named(table)), sources).empty();
  };
  if (sources.size() < 2 || std::ranges::none_of(sources, is_linked)) return verdicts;
  Gatherer with_links(workspace, sources);
  return flow::with_ends_joined(gather(with_links));
}

}  // namespace rinse::pg::flows
