#include "core/repair/dependency.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/discover/dependence.h"
#include "core/repair/detectors.h"

namespace rinse::repair {
namespace {

using discover::Partition;
using discover::Splitter;

// In a wide table of one thing's attributes, every column determines every other.
constexpr size_t max_dependencies_of_a_column = 8;
constexpr size_t max_paired_columns = 8;

// Nearly all its rows have a value of their own.
bool is_near_key(const Draft& draft, size_t column) {
  return share(draft[column].dictionary.size(), draft.filled(column)) > prior::nearly_all;
}

Partition split(const Draft& draft, Partition rows, std::span<const size_t> columns) {
  Partition finer;
  for (const size_t column : columns) {
    Splitter(draft[column].dictionary.size()).split(rows, draft[column].codes, finer);
    std::swap(rows, finer);
  }
  return rows;
}

// Adds each of `dependents` that the columns go far enough to determine.
void try_determinant(const Draft& draft, const std::vector<size_t>& columns,
                     std::span<const size_t> dependents, double min_strength,
                     std::vector<Determination>& found) {
  const Partition sample =
      split(draft, Partition::together({draft.sample().begin(), draft.sample().end()}), columns);
  std::optional<Partition> groups;
  for (const size_t to : dependents) {
    check_interrupts();
    if (std::ranges::count(columns, to) > 0) continue;
    discover::Dependence measured = discover::dependence(sample, draft[to]);
    if (measured.rules_out(min_strength)) continue;
    if (draft.sample().size() < draft.rows()) {
      if (!groups) groups = split(draft, Partition::whole(draft.rows()), columns);
      measured = discover::dependence(*groups, draft[to]);
    }
    if (measured.holds(min_strength) && measured.is_tested_among(draft.filled(to)) &&
        share(measured.exceptions, measured.tests) <= 0.4) {
      found.push_back({columns, to, measured.strength});
    }
  }
}

// What try_determinant() finds for each of them, in their order.
void try_determinants(const Draft& draft, std::span<const std::vector<size_t>> determinants,
                      std::span<const size_t> dependents, double min_strength,
                      std::vector<Determination>& found) {
  if (determinants.empty()) return;
  std::vector<std::vector<Determination>> by_each(determinants.size());
  // Each thread holds a few partitions of the rows. Small ones are not worth a thread.
  const bool has_room = 8 * sizeof(Row) * draft.rows() * parallel::threads() <= memory::available();
  const size_t batch = has_room && draft.sample().size() < draft.rows() ? 1 : determinants.size();
  parallel::for_each_batch(
      determinants.size(), batch, [&](size_t first, size_t end, size_t /*thread*/) {
        for (size_t i = first; i < end; ++i) {
          report_progress("looking for dependencies, by column", i, determinants.size());
          try_determinant(draft, determinants[i], dependents, min_strength, by_each[i]);
        }
      });
  for (const std::vector<Determination>& some : by_each)
    found.insert(found.end(), some.begin(), some.end());
}

Determinant determinant_of(const Draft& draft, const std::vector<size_t>& columns) {
  Determinant determinant{columns, {}, split(draft, Partition::whole(draft.rows()), columns)};
  for (const size_t column : columns) {
    determinant.name += (determinant.name.empty() ? "" : " and ") + draft[column].name;
  }
  determinant.group_of.assign(draft.rows(), Determinant::alone);
  for (uint32_t group = 0; group < determinant.groups.groups(); ++group) {
    for (const Row row : determinant.groups.group(group)) determinant.group_of[row] = group;
  }
  return determinant;
}

void count_groups(Dependency& dependency, const Dictionary& values, std::span<const Code> codes) {
  const Partition& groups = dependency.determinant->groups;
  dependency.counts.resize(groups.groups());
  dependency.accompanied.resize(values.size());
  Splitter splitter(values.size());
  InterruptTicker ticker;
  for (size_t index = 0; index < groups.groups(); ++index) {
    GroupCounts& group = dependency.counts[index];
    splitter.tally(groups.group(index), codes, [&](Code code, uint32_t count) {
      const auto beats = [&](Code other, uint32_t rows) {
        return count > rows || (count == rows && is_commoner(values, code, other));
      };
      group.rows += count;
      if (count > 1) dependency.accompanied[code] += count;
      if (beats(group.usual, group.usual_rows)) {
        group.second = std::exchange(group.usual, code);
        group.second_rows = std::exchange(group.usual_rows, count);
      } else if (beats(group.second, group.second_rows)) {
        std::tie(group.second, group.second_rows) = std::pair(code, count);
      }
    });
    if (group.rows > 0) dependency.tests += group.rows - 1;
    ticker.tick(groups.group(index).size());
  }
}

void count_exceptions(Dependency& dependency, const Draft& draft, std::span<const Code> codes) {
  const Dictionary& values = draft[dependency.dependent].dictionary;
  const bool has_slips = draft.is_text(dependency.dependent) &&
                         !profile::is_ordered(draft.inferred(dependency.dependent).kind);
  Splitter splitter(values.size());
  InterruptTicker ticker;
  uint64_t exceptions = 0;
  uint64_t factions = 0;
  for (size_t index = 0; index < dependency.counts.size(); ++index) {
    GroupCounts& group = dependency.counts[index];
    if (group.usual_rows == group.rows) continue;
    splitter.tally(
        dependency.determinant->groups.group(index), codes, [&](Code code, uint32_t count) {
          ticker.tick(64);
          if (code == group.usual ||
              (has_slips && values.count(code) < prior::established &&
               may_be_slip_for(values, code, group.usual) &&
               errors::compare(values.value(code), values.value(group.usual)).difference !=
                   errors::Difference::other)) {
            return;
          }
          group.exceptions += count;
          factions += count > 1 ? 1 : 0;
        });
    exceptions += group.exceptions;
  }
  dependency.exception_rate = share(exceptions, dependency.tests);
  // Two errors in a group agree as often as any two rows do.
  const double pairs = std::pow(static_cast<double>(exceptions), 2) / 2 /
                       std::max<double>(1, static_cast<double>(dependency.counts.size()));
  dependency.factions =
      std::max(0.0, static_cast<double>(factions) -
                        std::min(pairs * (1 - variety(values)), static_cast<double>(factions) / 2));
}

}  // namespace

bool can_determine(const Draft& draft, size_t column) {
  return draft[column].dictionary.size() > 1 && !is_near_key(draft, column) &&
         draft.has_equality(column) && !draft.is_measure(column);
}

void explain_by_values(const Draft& draft, size_t dependent, std::span<const Row> odd,
                       Vector<bool>& explained) {
  if (odd.size() < prior::established) return;
  for (size_t column = 0; column < draft.size(); ++column, check_interrupts()) {
    const Column& third = draft[column];
    if (column == dependent || !can_determine(draft, column)) continue;
    Vector<bool> explains(third.dictionary.size());
    discover::Splitter(explains.size()).tally(odd, third.codes, [&](Code code, uint32_t count) {
      explains[code] =
          count >= prior::established && share(count, third.dictionary.count(code)) >= prior::most;
    });
    for (const Row row : odd) {
      if (third.codes[row] != null_code && explains[third.codes[row]]) explained[row] = true;
    }
  }
}

std::vector<Determination> find_determinations(const Draft& draft,
                                               const std::vector<bool>& settled) {
  // A weak dependency still helps to tell a slip. A pair of columns must do much better than one.
  using namespace discover::strength;
  constexpr double strong = (1 + firm) / 2;
  std::vector<size_t> dependents;
  std::vector<std::vector<size_t>> singles;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (can_determine(draft, column)) singles.push_back({column});
    const ColumnFacts& facts = draft.knowledge().columns[column];
    if (!settled[column] && !facts.is_compared_elsewhere && !is_near_key(draft, column) &&
        draft.has_equality(column))
      dependents.push_back(column);
  }
  std::vector<Determination> found;
  try_determinants(draft, singles, dependents, weak, found);
  for (const Determination& single : found) {
    if (single.strength >= fair) std::erase(dependents, single.dependent);
  }
  std::vector<std::vector<size_t>> pairs;
  for (size_t i = 0; i < std::min(singles.size(), max_paired_columns); ++i) {
    for (size_t j = 0; j < i; ++j) pairs.push_back({singles[j][0], singles[i][0]});
  }
  try_determinants(draft, pairs, dependents, strong, found);
  for (const StatedDependency& stated : draft.knowledge().dependencies) {
    if (!draft.has_equality(stated.dependent)) continue;
    std::erase_if(found, [&](const Determination& other) {
      return other.dependent == stated.dependent && other.determinant == stated.determinant;
    });
    found.insert(found.begin(), {stated.determinant, stated.dependent, 1, true});
  }
  std::ranges::stable_sort(found, std::greater(), &Determination::strength);
  std::vector<size_t> kept(draft.size());
  std::erase_if(found, [&](const Determination& one) {
    return ++kept[one.dependent] > max_dependencies_of_a_column && !one.is_stated;
  });
  return found;
}

std::vector<Determination> find_thin_determinations(const Draft& draft,
                                                    FunctionRef<bool(size_t)> is_thin) {
  // Each costs a pass over the table.
  constexpr size_t max_determinants = 4;
  // Sources disagree more than like rows do.
  const std::optional<size_t> source = source_column(draft);
  const double min_strength = source ? discover::strength::weak : discover::strength::fair;
  struct Candidate {
    // The rows that repeat one of its values, and so can be checked by it.
    uint64_t reach;
    std::vector<Determination> found = {};
  };
  std::vector<Candidate> candidates;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (!draft.has_equality(column) || draft.is_measure(column) || column == source) continue;
    // Each source speaks of a thing once, so that its groups need to be whole however large.
    if (!source && !is_thin(column)) continue;
    const Partition groups = Partition::of(draft[column]);
    Candidate& candidate = candidates.emplace_back(Candidate{groups.repeats()});
    for (size_t to = 0; to < draft.size(); ++to, check_interrupts()) {
      if (to == column || !draft.is_examined(to) || !draft.has_equality(to)) continue;
      const discover::Dependence measured = discover::dependence(groups, draft[to]);
      if (measured.holds(min_strength))
        candidate.found.push_back({{column}, to, measured.strength});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& one) {
    double worth = 0;
    for (const Determination& found : one.found) worth += found.strength;
    return worth * static_cast<double>(one.reach);
  });
  std::vector<Determination> chosen;
  // By column: the greatest reach of its chosen determinants.
  std::vector<uint64_t> reached(draft.size());
  for (const auto& [determinant, dependent] : draft.knowledge().dependencies) {
    chosen.push_back({determinant, dependent, 1, true});
    reached[dependent] = draft.rows();
  }
  size_t determinants = 0;
  for (const Candidate& candidate : candidates) {
    const auto adds_much = [&](const Determination& one) {
      return candidate.reach > 2 * reached[one.dependent];
    };
    if (std::ranges::none_of(candidate.found, adds_much) || ++determinants > max_determinants)
      continue;
    for (const Determination& one : candidate.found) {
      chosen.push_back(one);
      for (const size_t column : {one.determinant[0], one.dependent})
        reached[column] = std::max(reached[column], candidate.reach);
    }
  }
  return chosen;
}

const GroupCounts* Dependency::counts_of(Row row) const {
  const uint32_t group = determinant->group_of[row];
  return group == Determinant::alone || counts[group].rows == 0 ? nullptr : &counts[group];
}

Dependencies::Dependencies(const Draft& draft, std::span<const Determination> found)
    : to(draft.size()), codes(draft.size()) {
  for (const Column& column : draft.repairs().columns())
    varieties.push_back(variety(column.dictionary));
  for (size_t i = 0; i < found.size(); ++i) {
    report_progress("weighing dependencies", i, found.size());
    const size_t column = found[i].dependent;
    const auto known = std::ranges::find(determinants, found[i].determinant, &Determinant::columns);
    const Determinant& determinant =
        known != determinants.end()
            ? *known
            : determinants.emplace_back(determinant_of(draft, found[i].determinant));
    if (to[column].empty()) codes[column] = draft.credible_codes(column);
    to[column].push_back({&determinant, column, found[i].strength, found[i].is_stated});
    count_groups(to[column].back(), draft[column].dictionary, codes[column]);
    count_exceptions(to[column].back(), draft, codes[column]);
  }
}

}  // namespace rinse::repair
