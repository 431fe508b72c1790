#include "core/semantics/neighbours.h"

#include <algorithm>
#include <map>
#include <set>

namespace rinse::semantics {
namespace {

// What the columns are taken to hold so far.
class Surroundings {
 public:
  explicit Surroundings(Candidates columns) {
    for (const Candidate* column : columns) holds_.push_back(column->holds());
    of_people_ = std::ranges::any_of(holds_, names_person);
  }

  bool of_people() const { return of_people_; }
  // How many of the columns within `reach` of this one hold one of these.
  size_t near(size_t column, size_t reach, std::initializer_list<Holds> wanted) const {
    size_t count = 0;
    for (size_t i = column - std::min(column, reach); i <= column + reach && i < holds_.size();
         ++i) {
      if (i != column) count += std::ranges::count(wanted, holds_[i]);
    }
    return count;
  }

 private:
  std::vector<Holds> holds_;
  bool of_people_;
};

// A name that says something else outranks a place among the columns.
bool is_nameless(const Candidate& column) { return std::ranges::max(column.name.votes) < 2.5; }

void weigh_parts_of_names(Candidate& column, size_t at, const Surroundings& around) {
  const bool has_given = around.near(at, 2, {Holds::given_name}) > 0;
  const bool has_family = around.near(at, 2, {Holds::family_name}) > 0;
  if (column.counts.mean_words >= 1.6 ||
      (column.counts.distinct < 15 && column.counts.variety < 0.5))
    return;
  if (has_given && !has_family)
    column.scores.support(Holds::family_name, 2.2, "it stands beside given names");
  if (has_family && !has_given)
    column.scores.support(Holds::given_name, 2, "it stands beside family names");
}

void weigh_parts_of_addresses(Candidate& column, size_t at, const Surroundings& around) {
  const auto parts_beside = [&](std::initializer_list<Holds> parts) {
    return std::min<double>(2, static_cast<double>(around.near(at, 2, parts)));
  };
  if (around.near(at, 2, {Holds::city}) == 0 && column.counts.share(Trait::short_code) < 0.5) {
    const double parts = parts_beside({Holds::street, Holds::region, Holds::postal_code});
    if (parts > 0) column.scores.support(Holds::city, 1.4 * parts, "it stands in an address");
  }
  if (around.near(at, 2, {Holds::postal_code}) == 0 && column.counts.usual_length >= 4) {
    const double parts = parts_beside({Holds::street, Holds::city, Holds::region, Holds::country});
    if (parts > 0)
      column.scores.support(Holds::postal_code, 1.1 * parts, "it stands in an address");
  }
  if (around.near(at, 1, {Holds::city, Holds::postal_code}) > 0 &&
      around.near(at, 2, {Holds::region}) == 0 && column.counts.share(Trait::region) > 0.3) {
    column.scores.support(Holds::region, 1.5, "it stands in an address");
  }
}

// Two columns side by side: the first is the latitude, if it can be.
void weigh_pair(Candidate& first, Candidate& second) {
  const auto may_be = [](const Candidate& column, Holds holds) {
    return column.scores.of(holds) > 1 && (is_nameless(column) || column.holds() == holds);
  };
  const auto try_order = [&](Candidate& north, Candidate& east) {
    if (!may_be(north, Holds::latitude) || !may_be(east, Holds::longitude)) return false;
    // Shares and ratios lie near zero, which is at sea.
    const auto is_far = [](const KindCounts& counts) {
      return std::max(-counts.low, counts.high) > 3;
    };
    if (!is_far(north.counts)) return false;
    north.scores.support(Holds::latitude, 2, "it stands beside a longitude");
    east.scores.support(Holds::longitude, 2, "it stands beside a latitude");
    return true;
  };
  if (!try_order(first, second)) try_order(second, first);

  const bool is_unnumbered = second.counts.share(Trait::with_digit) < 0.3;
  if (second.holds() == Holds::street && is_unnumbered && first.counts.share(Trait::digits) > 0.7 &&
      is_nameless(first)) {
    first.scores.support(Holds::street, 2.8, "it stands before a street");
  }
}

// The same rows have commas as in a column of lists, so that 2,2 is a list too.
void weigh_commas(Candidate& column, Candidates columns) {
  const auto has_words_with_commas = [&](const Candidate* other) {
    return other != &column && other->counts.with_comma == column.counts.with_comma &&
           other->counts.share(Trait::number) < 0.5 && other->counts.mean_words < 1.5;
  };
  const uint64_t commas = column.counts.with_comma;
  if (commas >= 3 && commas < column.counts.present / 2 &&
      column.counts.share(Trait::number) > 0.5 &&
      std::ranges::any_of(columns, has_words_with_commas)) {
    column.scores.support(Holds::list, 7, "it has commas in as many rows as a column of words has");
  }
}

Whole whole_of(const ColumnInfo& info) {
  if (info.holds == Holds::given_name || info.holds == Holds::family_name) return Whole::name;
  if (is_place(info.holds)) return Whole::address;
  if (info.holds == Holds::latitude || info.holds == Holds::longitude) return Whole::point;
  return info.holds == Holds::amount || info.detail == Detail::currency ? Whole::money
                                                                        : Whole::none;
}

}  // namespace

void weigh_neighbours(Candidates columns) {
  for (size_t at = 0; at + 1 < columns.size(); ++at) weigh_pair(*columns[at], *columns[at + 1]);
  const Surroundings around(columns);
  for (size_t at = 0; at < columns.size(); ++at) {
    Candidate& column = *columns[at];
    if (column.counts.present == 0) continue;
    weigh_commas(column, columns);
    if (!is_nameless(column)) continue;
    weigh_parts_of_names(column, at, around);
    weigh_parts_of_addresses(column, at, around);
    if (!around.of_people()) continue;
    column.scores.support(Holds::birth_date, 2, "the rows name people");
    column.scores.support(Holds::phone, 1.2, "the rows name people");
  }
  // When a table says who a person is, its other dates are those of the record.
  if (std::ranges::none_of(columns,
                           [](const Candidate* one) { return one->holds() == Holds::birth_date; }))
    return;
  for (Candidate* column : columns) {
    if (is_nameless(*column) && column->holds() == Holds::event_time) {
      column->scores.support(Holds::audit_time, 2.2, "the rows describe people");
    }
  }
}

void share_conventions(Candidates columns, std::span<ColumnInfo> infos) {
  std::set<parse::DateOrder> orders;
  std::set<parse::DecimalMark> marks;
  std::set<std::string> stand_ins;
  for (size_t i = 0; i < columns.size(); ++i) {
    const KindCounts& counts = columns[i]->counts;
    if (is_time(infos[i].holds)) orders.insert(counts.date_orders.order());
    if (is_quantity(infos[i].holds)) marks.insert(counts.decimal_marks.mark());
    if (counts.share(Trait::number) + counts.share(Trait::date) > 0.9) {
      stand_ins.insert(counts.doubtful.begin(), counts.doubtful.end());
    }
  }
  orders.erase(parse::DateOrder::unknown);
  marks.erase(parse::DecimalMark::unknown);
  for (size_t i = 0; i < columns.size(); ++i) {
    const KindCounts& counts = columns[i]->counts;
    Conventions& nearby = infos[i].nearby;
    if (orders.size() == 1) nearby.date_order = *orders.begin();
    if (marks.size() == 1) nearby.decimal_mark = *marks.begin();
    for (const std::string& word : counts.doubtful) {
      // NA among EU and AS is North America.
      const bool is_like_the_rest =
          counts.share(Trait::capitals) > 0.8 && counts.of_usual_length > 0.8 &&
          word.size() == counts.usual_length && counts.share(Trait::number) < 0.5;
      if (stand_ins.contains(word) && !is_like_the_rest) nearby.missing.push_back(word);
    }
  }
}

void find_wholes(Candidates columns, std::span<ColumnInfo> infos) {
  std::map<std::pair<Whole, std::string>, int> open_groups;
  std::vector<std::vector<size_t>> groups;
  for (size_t i = 0; i < infos.size(); ++i) {
    const Whole whole = whole_of(infos[i]);
    if (whole == Whole::none) continue;
    const auto [entry, is_new] = open_groups.try_emplace({whole, columns[i]->name.qualifier});
    // A second town begins another address. A street may have lines, and a person middle names.
    const auto is_same_part = [&](size_t other) { return infos[other].holds == infos[i].holds; };
    const bool may_repeat =
        whole == Whole::name || whole == Whole::money || infos[i].holds == Holds::region ||
        (infos[i].holds == Holds::street && !is_new && is_same_part(groups[entry->second].back()));
    if (is_new || (!may_repeat && std::ranges::any_of(groups[entry->second], is_same_part))) {
      entry->second = static_cast<int>(groups.size());
      groups.emplace_back();
    }
    groups[entry->second].push_back(i);
  }
  int number = 0;
  for (const std::vector<size_t>& group : groups) {
    const auto is_currency = [&](size_t i) { return infos[i].detail == Detail::currency; };
    const Whole whole = whole_of(infos[group[0]]);
    if (group.size() < 2 || (whole == Whole::money && std::ranges::none_of(group, is_currency)))
      continue;
    ++number;
    for (const size_t i : group) {
      infos[i].whole = whole;
      infos[i].group = number;
    }
  }

  for (size_t i = 0; i < infos.size(); ++i) {
    if (infos[i].holds != Holds::phone && infos[i].holds != Holds::postal_code) continue;
    for (size_t other = 0; other < infos.size(); ++other) {
      const bool is_own = columns[other]->name.qualifier == columns[i]->name.qualifier;
      if (infos[other].holds == Holds::country && (is_own || infos[i].country_column.empty())) {
        infos[i].country_column = columns[other]->evidence.name;
      }
    }
  }
}

}  // namespace rinse::semantics
