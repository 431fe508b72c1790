#include "pg/flow/verdicts.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/repository/verdicts.h"
#include "pg/runtime/context.h"

namespace rinse::pg::flows {
namespace {

// `renaming` selects old and new keys. A row that became none, or several, loses its verdicts.
Verdicts renamed(const Verdicts& verdicts, std::string_view renaming) {
  if (verdicts.empty()) return {};
  Names old_keys;
  for (const auto& [pair, same] : verdicts)
    old_keys.insert(old_keys.end(), {pair.first, pair.second});
  std::map<std::string, std::string> keys;
  for (const sql::Row& row :
       query(fmt::format(R"(SELECT was, min(now::text) FROM ({}) AS keys (was, now)
                            WHERE was IN (SELECT unnest($1)) GROUP BY 1 HAVING count(*) = 1)",
                         renaming),
             {old_keys})) {
    if (row[1]) keys[*row[0]] = *row[1];
  }
  Verdicts result;
  for (const auto& [pair, same] : verdicts) {
    const auto a = keys.find(pair.first);
    const auto b = keys.find(pair.second);
    if (a == keys.end() || b == keys.end() || a->second == b->second) continue;
    // Where merged rows bring two verdicts together, the rows stay apart.
    result.emplace(std::minmax(a->second, b->second), same).first->second &= same;
  }
  return result;
}

Verdicts stored_for(const std::string& table, const Names& key) {
  const Oid relation = find_relation(table);
  if (relation == InvalidOid) return {};
  const Source source(relation);
  const repository::StoredVerdicts stored = repository::read_verdicts(source);
  if (stored.verdicts.empty()) return {};
  Verdicts verdicts;
  for (const auto& [a, b, same] : stored.verdicts) verdicts[{a, b}] = same;
  return renamed(
      verdicts,
      fmt::format(R"(SELECT rinse.stable_text({}) COLLATE "C", {} FROM {} AS t)",
                  source.key_sql(stored.key), key_sql(key, columns_of(relation), "t"), table));
}

// `known` keeps a step that several others read from being followed more than once.
const Verdicts& gather(const Workspace& workspace, const Edge& input,
                       std::map<std::string, Verdicts>& known) {
  check_interrupts();
  if (!input.is_step) return known[input.input] = stored_for(input.input, input.key);
  if (known.contains(input.input)) return known[input.input];
  Verdicts& all = known[input.input] = stored_for(workspace.flow.table(input.input), {"row_id"});
  const Outcome* step = workspace.outcome_of(input.input);
  if (step == nullptr || step->kind == flow::Kind::matching) return all;
  for (const Edge& edge : step->edges) {
    if (!edge.is_by_row()) continue;
    all.merge(passed_on(workspace, gather(workspace, edge, known), step->name, edge,
                        identifier(step->name)));
  }
  return all;
}

}  // namespace

Verdicts verdicts_on(const Workspace& workspace, const Edge& input) {
  std::map<std::string, Verdicts> known;
  return workspace.dry ? Verdicts() : gather(workspace, input, known);
}

Verdicts passed_on(const Workspace& workspace, const Verdicts& verdicts, const std::string& step,
                   const Edge& input, std::string_view rows) {
  if (verdicts.empty() || input.via == "row_id") return verdicts;
  if (input.via == "cluster") {
    const std::string table = input.is_step ? identifier(input.input) : input.input;
    return renamed(verdicts, fmt::format("SELECT {}::text, cluster FROM {} AS t",
                                         key_sql(input.key, columns_of(table), "t"), table));
  }
  return renamed(
      verdicts,
      fmt::format(
          "SELECT i.key, row_id FROM {} AS i JOIN {} AS r USING (row_id) WHERE i.origin = {}",
          workspace.flow.ids_of(step), rows, input.origin));
}

void attach(const Verdicts& verdicts, const std::string& table) {
  if (verdicts.empty()) return;
  const Source copy(find_relation(table));
  for (const auto& [pair, same] : verdicts) {
    const ScratchContext scratch;
    repository::store_verdict(copy, copy.column("rinse_key").number,
                              {pair.first, pair.second, same});
  }
}

}  // namespace rinse::pg::flows
