#include "core/flow/verdicts.h"

namespace rinse::flow {

Verdicts with_ends_joined(const Verdicts& verdicts) {
  Verdicts result;
  const Verdicts::key_type* before = nullptr;
  for (const auto& [pair, same] : verdicts) {
    if (!is_token(pair.first)) {
      result[pair] = same;
    } else if (before != nullptr && before->first == pair.first) {
      result.emplace(std::pair(before->second, pair.second), same).first->second &= same;
    }
    before = &pair;
  }
  return result;
}

Verdicts with_keys(const Verdicts& verdicts, const std::map<std::string, std::string>& new_keys) {
  Verdicts result;
  for (const auto& [pair, same] : verdicts) {
    const auto a = new_keys.find(pair.first);
    const auto b = new_keys.find(pair.second);
    if (is_token(pair.first) && b != new_keys.end()) result[{pair.first, b->second}] = same;
    if (a == new_keys.end() || b == new_keys.end() || a->second == b->second) continue;
    // Where merged rows bring two verdicts together, the rows stay apart.
    result.emplace(std::minmax(a->second, b->second), same).first->second &= same;
  }
  return result;
}

std::optional<Names> key_in_query(const Outcome& query, uint32_t relation, const Names& key) {
  const bool reads_no_other = query.edges.size() == 1;
  Names found;
  for (const std::string& column : key) {
    for (const CopiedColumn& copy : query.copies) {
      if (copy.relation == relation && copy.original == column &&
          (reads_no_other || contains(query.key, copy.name)))
        found.push_back(copy.name);
    }
  }
  if (found.size() == key.size() && (reads_no_other || found.size() == query.key.size()))
    return found;
  return {};
}

}  // namespace rinse::flow
