#include "core/repair/links.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/discover/dependence.h"
#include "core/repair/passes.h"
#include "core/repair/variation.h"

namespace rinse::repair {
namespace {

using discover::Partition;
using discover::Splitter;
using Standing = Link::Standing;

// In a wide table of one thing's attributes, every column determines every other.
constexpr size_t max_links_to_a_column = 8;
constexpr size_t max_paired_columns = 8;

bool is_beyond_chance(uint32_t count, double expected) {
  return count > expected + 2.5 * std::sqrt(expected) + 1;
}

Partition split(const Draft& draft, Partition rows, std::span<const size_t> columns) {
  Partition finer;
  for (const size_t column : columns) {
    Splitter(draft[column].dictionary.size()).split(rows, draft[column].codes, finer);
    std::swap(rows, finer);
  }
  return rows;
}

Determinant determinant_of(const Draft& draft, const std::vector<size_t>& columns) {
  std::string name;
  for (const size_t column : columns) name += (name.empty() ? "" : " and ") + draft[column].name;
  return {columns, name, split(draft, Partition::whole(draft.rows()), columns)};
}

// Adds a link from the columns to each of `dependents` that they go far enough to determine.
void try_determinant(const Draft& draft, const std::vector<size_t>& columns,
                     std::span<const size_t> dependents, double min_strength, Links& links) {
  const Partition sample =
      split(draft, Partition::together({draft.sample().begin(), draft.sample().end()}), columns);
  const Determinant* determinant = nullptr;
  bool is_used = false;
  for (const size_t to : dependents) {
    check_interrupts();
    if (std::count(columns.begin(), columns.end(), to) > 0) continue;
    const discover::Dependence hint = discover::dependence(sample, draft[to]);
    if (hint.expected_failures >= 10 && hint.strength < min_strength / 2) continue;
    if (determinant == nullptr) {
      determinant = &links.determinants.emplace_back(determinant_of(draft, columns));
    }
    const discover::Dependence found = discover::dependence(determinant->groups, draft[to]);
    if (found.holds(min_strength) && found.tests >= draft.filled(to) / 10 &&
        share(found.exceptions, found.tests) <= 0.4) {
      links.to[to].push_back({determinant, to, Standing::loose, found.strength});
      is_used = true;
    }
  }
  if (determinant != nullptr && !is_used) links.determinants.pop_back();
}

void find_links(const Draft& draft, const std::vector<bool>& settled, Links& links) {
  std::vector<size_t> dependents;
  std::vector<size_t> determinants;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (can_determine(draft, column)) determinants.push_back(column);
    if (draft.traits(column).has_equality && !settled[column] &&
        share(draft[column].dictionary.size(), draft.filled(column)) <= 0.9) {
      dependents.push_back(column);
    }
  }
  for (size_t i = 0; i < determinants.size(); ++i) {
    report_progress("looking for dependencies, by column", i, determinants.size());
    try_determinant(draft, {determinants[i]}, dependents, 0.3, links);
  }

  // Pairs are tried only for what no one column explains, and must do much better.
  std::erase_if(dependents, [&](size_t column) {
    return std::any_of(links.to[column].begin(), links.to[column].end(),
                       [](const Link& link) { return link.strength >= 0.6; });
  });
  determinants.resize(std::min(determinants.size(), max_paired_columns));
  for (size_t i = 0; i < determinants.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      try_determinant(draft, {determinants[j], determinants[i]}, dependents, 0.9, links);
    }
  }

  for (const StatedDependency& stated : draft.knowledge().dependencies) {
    if (!draft.traits(stated.dependent).has_equality) continue;
    std::vector<Link>& others = links.to[stated.dependent];
    std::erase_if(
        others, [&](const Link& link) { return link.determinant->columns == stated.determinant; });
    others.insert(others.begin(),
                  {&links.determinants.emplace_back(determinant_of(draft, stated.determinant)),
                   stated.dependent, Standing::stated, 1});
  }
}

void take_polls(Link& link, const Dictionary& values, std::span<const Code> codes) {
  const Partition& groups = link.determinant->groups;
  link.polls.resize(groups.groups());
  link.established.resize(values.size());
  Splitter splitter(values.size());
  InterruptTicker ticker;
  for (size_t group = 0; group < groups.groups(); ++group) {
    Poll& poll = link.polls[group];
    splitter.tally(groups.group(group), codes, [&](Code code, uint32_t count) {
      poll.voters += count;
      poll.runner_up = std::max(poll.runner_up, std::min(poll.votes, count));
      if (count > poll.votes || (count == poll.votes && is_commoner(values, code, poll.usual))) {
        std::tie(poll.usual, poll.votes) = std::pair(code, count);
      }
    });
    if (poll.votes >= 2) link.established[poll.usual] = true;
    ticker.tick(groups.group(group).size());
  }
}

void measure_dissent(Link& link, const Dictionary& values, std::span<const Code> codes) {
  const Partition& groups = link.determinant->groups;
  Splitter splitter(values.size());
  InterruptTicker ticker;
  uint64_t dissenters = 0;
  for (size_t group = 0; group < groups.groups(); ++group) {
    Poll& poll = link.polls[group];
    if (poll.voters > 0) link.tests += poll.voters - 1;
    if (poll.votes == poll.voters) continue;
    splitter.tally(groups.group(group), codes, [&](Code code, uint32_t count) {
      ticker.tick(64);
      if (code != poll.usual && !link.slip(values, code, poll)) poll.dissenters += count;
    });
    dissenters += poll.dissenters;
  }
  link.dissent = share(dissenters, link.tests);
  uint64_t gathered = 0;
  for (const Poll& poll : link.polls) gathered += link.is_divided(poll) ? poll.dissenters : 0;
  link.gathered = share(gathered, dissenters);
}

// Where nearly all the rows with some value of a third column are among `odd`, that value is why.
void explain(Link& link, const Draft& draft, std::span<const Row> odd) {
  if (odd.size() < 3) return;
  for (size_t column = 0; column < draft.size(); ++column, check_interrupts()) {
    const Column& third = draft[column];
    if (column == link.dependent || !can_determine(draft, column)) continue;
    Vector<bool> explains(third.dictionary.size());
    Splitter(explains.size()).tally(odd, third.codes, [&](Code code, uint32_t count) {
      explains[code] = count >= 3 && share(count, third.dictionary.count(code)) >= 0.8;
    });
    for (const Row row : odd) {
      if (third.codes[row] != null_code && explains[third.codes[row]]) link.explained[row] = true;
    }
  }
}

void explain_exceptions(Link& link, const Draft& draft, std::span<const Code> codes) {
  Vector<Row> exceptions;
  Vector<Row> gaps;
  for (Row row = 0; row < draft.rows(); ++row) {
    const Poll* poll = link.poll_of(row);
    if (poll == nullptr || codes[row] == poll->usual) continue;
    if (codes[row] != null_code) exceptions.push_back(row);
    if (draft[link.dependent].codes[row] == null_code) gaps.push_back(row);
  }
  link.explained.resize(draft.rows());
  if (link.standing == Standing::stated) return;
  explain(link, draft, exceptions);
  explain(link, draft, gaps);
}

// The dissent that the determinant meets in its other dependents, which shows how dirty the table
// is.
double usual_dissent(const Links& links, const Link& link) {
  std::vector<double> rates;
  for (const std::vector<Link>& others : links.to) {
    for (const Link& other : others) {
      if (other.determinant == link.determinant && &other != &link &&
          links.varieties[other.dependent] >= 0.5) {
        rates.push_back(other.dissent);
      }
    }
  }
  std::sort(rates.begin(), rates.end());
  return rates.size() < 2 ? 0 : rates[(rates.size() - 1) / 2];
}

Standing standing_of(const Links& links, const Link& link) {
  double least = link.dissent;
  for (const Link& other : links.to[link.dependent]) least = std::min(least, other.dissent);
  // With few groups, a dependency is more likely a tendency of categories than a fact about things.
  const double ceiling =
      link.polls.size() < 10 ? 0.02 : std::min(0.25, 0.06 + 2 * usual_dissent(links, link));
  // A wrong value shows only as often as two values differ.
  if (link.dissent > 2.5 * least || link.dissent > ceiling * links.varieties[link.dependent]) {
    return Standing::loose;
  }
  if (link.gathered <= 1.0 / 3) return Standing::firm;
  return link.strength >= 0.9 ? Standing::doubtful : Standing::loose;
}

}  // namespace

bool can_determine(const Draft& draft, size_t column) {
  const Traits& traits = draft.traits(column);
  const Code distinct = draft[column].dictionary.size();
  return traits.has_equality && !traits.is_measure && distinct > 1 &&
         share(distinct, draft.filled(column)) <= 0.9;
}

const Poll* Link::poll_of(Row row) const {
  const uint32_t group = determinant->group_of[row];
  return group == Determinant::alone || polls[group].voters == 0 ? nullptr : &polls[group];
}

bool Link::is_divided(const Poll& poll) const {
  return is_beyond_chance(poll.dissenters, dissent * poll.voters);
}

bool Link::has_faction(const Poll& poll) const {
  const auto all = static_cast<double>(tests);
  const double elsewhere =
      std::max(0.0, dissent * all - poll.dissenters) / std::max(1.0, all - (poll.voters - 1));
  return is_beyond_chance(std::min(poll.runner_up, poll.dissenters), elsewhere * poll.voters);
}

std::optional<Fault> Link::slip(const Dictionary& values, Code code, const Poll& poll) const {
  if (established[code] && values.count(code) * 10 > values.count(poll.usual)) return std::nullopt;
  const std::optional<Fault> fault = variation(values.value(code), values.value(poll.usual));
  return established[code] && fault == Fault::spelling ? std::nullopt : fault;
}

Links::Links(const Draft& draft, const std::vector<bool>& settled)
    : to(draft.size()), codes(draft.size()) {
  for (const Column& column : draft.columns()) varieties.push_back(variety(column.dictionary));
  find_links(draft, settled, *this);
  for (Determinant& determinant : determinants) {
    determinant.group_of.assign(draft.rows(), Determinant::alone);
    for (uint32_t group = 0; group < determinant.groups.groups(); ++group) {
      for (const Row row : determinant.groups.group(group)) determinant.group_of[row] = group;
    }
  }
  for (size_t column = 0; column < draft.size(); ++column) {
    std::vector<Link>& links = to[column];
    if (links.empty()) continue;
    report_progress("weighing dependencies, by column", column, draft.size());
    std::stable_sort(links.begin(), links.end(),
                     [](const Link& a, const Link& b) { return a.strength > b.strength; });
    links.resize(std::min(links.size(), max_links_to_a_column));
    codes[column] = draft.credible_codes(column);
    for (Link& link : links) {
      take_polls(link, draft[column].dictionary, codes[column]);
      measure_dissent(link, draft[column].dictionary, codes[column]);
      explain_exceptions(link, draft, codes[column]);
    }
  }
  for (std::vector<Link>& links : to) {
    for (Link& link : links) {
      if (link.standing != Standing::stated) link.standing = standing_of(*this, link);
    }
  }
}

}  // namespace rinse::repair
