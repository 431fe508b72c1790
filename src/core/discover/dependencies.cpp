#include "core/discover/dependencies.h"

#include <atomic>
#include <numeric>
#include <optional>
#include <tuple>

#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/discover/determines.h"

namespace rinse::discover {
namespace {

// How often a search says how much it has found.
constexpr size_t finds_between_reports = 4096;

void search(const CodedRows& table, std::optional<uint32_t> dependent, const Limits& limits,
            std::atomic<size_t>& total, Vector<Determinant>& found) {
  Determines property(table, dependent, limits.allowed_among(table.rows()));
  const auto keep = [&](std::span<const uint32_t> columns) {
    found.push_back(
        {{columns.begin(), columns.end()}, dependent.value_or(0), property.exceptions()});
    std::sort(found.back().columns.begin(), found.back().columns.end());
    if (++total % finds_between_reports == 0) {
      report_progress(dependent ? "finding dependencies" : "finding keys", total);
    }
  };
  find_minimal_sets(property, property.candidates(), table.columns(), limits.max_size, keep);
}

}  // namespace

void sort_smallest_first(Vector<Determinant>& found) {
  interruptible_sort(found, [](const Determinant& a, const Determinant& b) {
    if (a.columns.size() != b.columns.size()) return a.columns.size() < b.columns.size();
    return std::tie(a.columns, a.dependent) < std::tie(b.columns, b.dependent);
  });
}

Vector<Determinant> find_keys(std::span<const Column> columns, const Limits& limits) {
  Vector<Determinant> keys;
  if (columns.empty()) return keys;
  std::atomic<size_t> total = 0;
  search(CodedRows(columns), std::nullopt, limits, total, keys);
  sort_smallest_first(keys);
  return keys;
}

Vector<Determinant> find_dependencies(std::span<const Column> columns, const Limits& limits) {
  if (columns.empty()) return {};
  const CodedRows table(columns);
  std::atomic<size_t> total = 0;
  std::vector<Vector<Determinant>> by_dependent(columns.size());
  parallel::for_each(columns.size(), [&](size_t dependent, size_t /*thread*/) {
    search(table, static_cast<uint32_t>(dependent), limits, total, by_dependent[dependent]);
    report_progress("finding dependencies", total);
  });

  Vector<Determinant> all;
  all.reserve(total);
  for (Vector<Determinant>& found : by_dependent) {
    std::move(found.begin(), found.end(), std::back_inserter(all));
    found = Vector<Determinant>();
  }
  sort_smallest_first(all);
  return all;
}

}  // namespace rinse::discover
