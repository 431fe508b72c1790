#include "core/semantics/neighbours.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/ascii.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/profile/sketches.h"

namespace rinse::semantics {
namespace {

// What the columns are taken to hold so far.
class Surroundings {
 public:
  explicit Surroundings(Candidates columns) {
    for (const Candidate* column : columns) holds_.push_back(column->holds());
  }

  // How many of the columns up to `before` and `after` places from this one hold one of these.
  double near(size_t column, size_t before, size_t after,
              std::initializer_list<Holds> wanted) const {
    double count = 0;
    for (size_t i = column - std::min(column, before); i <= column + after && i < holds_.size();
         ++i) {
      if (i != column && std::ranges::count(wanted, holds_[i]) > 0) ++count;
    }
    return count;
  }
  bool is_near(size_t column, Holds wanted) const { return near(column, 2, 2, {wanted}) > 0; }

 private:
  std::vector<Holds> holds_;
};

// A name that says something else outranks a place among the columns.
bool is_nameless(const Candidate& column) { return std::ranges::max(column.name.votes) < 2.5; }

constexpr std::string_view in_an_address = "it stands in an address";

void weigh_parts_of_names(Candidate& column, size_t at, const Surroundings& around) {
  const bool has_given = around.is_near(at, Holds::given_name);
  const bool has_family = around.is_near(at, Holds::family_name);
  const KindCounts& counts = column.counts;
  if (counts.usual_length <= 2 && counts.distinct > 12 && counts.share(Trait::region) < 0.3 &&
      has_given && has_family) {
    return column.scores.support(Holds::given_name, 3.3, "it has initials beside names",
                                 Detail::middle_name);
  }
  const bool are_known = counts.share(Trait::given) + counts.share(Trait::family) > 0.15;
  if (counts.mean_words >= 2.2 ||
      (counts.distinct < (are_known ? 6U : 15U) && counts.variety < 0.5))
    return;
  if (has_given && (!has_family || column.holds() == Holds::family_name)) {
    column.scores.support(Holds::family_name, 2.2, "it stands beside given names");
  } else if (has_family && !has_given) {
    column.scores.support(Holds::given_name, 2, "it stands beside family names");
  }
}

void weigh_postal_code(Candidate& column, size_t at, const Surroundings& around) {
  const KindCounts& counts = column.counts;
  const size_t longest = counts.share(Trait::digits) > 0.9 ? 6 : 10;
  if (around.is_near(at, Holds::postal_code) || counts.usual_length < 4 ||
      counts.usual_length > longest)
    return;
  const double parts = around.near(at, 3, 0, {Holds::street}) +
                       around.near(at, 2, 1, {Holds::city, Holds::region, Holds::country});
  if (parts > 0)
    column.scores.support(Holds::postal_code, 1.1 * std::min(2.0, parts), in_an_address);
}

void weigh_town(Candidate& column, size_t at, const Surroundings& around) {
  if (column.counts.share(Trait::short_code) >= 0.5 || column.holds() == Holds::street) return;
  const double parts = around.near(at, 2, 0, {Holds::street}) +
                       around.near(at, 1, 2, {Holds::region, Holds::postal_code});
  if (parts > 0 && (column.holds() == Holds::city || !around.is_near(at, Holds::city))) {
    column.scores.support(Holds::city, 1.4 * std::min(2.0, parts), in_an_address);
  }
}

void weigh_second_line(Candidate& column, size_t at, const Surroundings& around) {
  if (around.near(at, 1, 0, {Holds::street}) > 0 && around.near(at, 0, 1, {Holds::city}) > 0 &&
      column.counts.mean_words > 1.2 && column.holds() != Holds::postal_code) {
    column.scores.support(Holds::street, 3.5, "it stands between a street and a town");
  }
}

void weigh_region(Candidate& column, size_t at, const Surroundings& around) {
  if (around.near(at, 1, 1, {Holds::city, Holds::postal_code}) > 0 &&
      !around.is_near(at, Holds::region) && column.counts.share(Trait::region) > 0.3) {
    column.scores.support(Holds::region, 2, in_an_address);
  }
}

bool weigh_point(Candidate& north, Candidate& east) {
  const auto may_be = [](const Candidate& column, Holds holds) {
    return column.scores.of(holds) > 0 && (column.name.is_mute || column.holds() == holds);
  };
  // Shares and ratios lie near zero, which is at sea; few measures lie far below it. Nobody lives
  // south of 60 degrees.
  const auto is_fine = [](const KindCounts& counts) {
    return counts.share(Trait::fine) > 0.5 && counts.low != 0 && counts.low != counts.high;
  };
  const bool are_degrees =
      north.counts.median > -60 && std::max(-north.counts.low, north.counts.high) > 3 &&
      ((is_fine(north.counts) && is_fine(east.counts)) || east.counts.low < -40);
  if (!may_be(north, Holds::latitude) || !may_be(east, Holds::longitude) || !are_degrees)
    return false;
  north.scores.support(Holds::latitude, 3.1, "it stands beside a longitude");
  east.scores.support(Holds::longitude, 3.1, "it stands beside a latitude");
  return true;
}

void weigh_house_number(Candidate& column, const Candidate& street) {
  if (street.holds() == Holds::street && street.counts.share(Trait::numbered_street) < 0.3 &&
      street.counts.share(Trait::digits) < 0.5 &&
      (street.counts.distinct >= 10 || !street.counts.recur()) &&
      column.counts.share(Trait::with_digit) > 0.7 && column.counts.usual_length <= 4 &&
      column.counts.low < 100 && is_nameless(column)) {
    column.scores.support(Holds::street, 3.3, "it stands beside a street");
  }
}

// Of two columns side by side, the first is the latitude if it can be.
void weigh_pairs(Candidates columns) {
  for (size_t at = 0; at + 1 < columns.size(); ++at) {
    Candidate& first = *columns[at];
    Candidate& second = *columns[at + 1];
    if (weigh_point(first, second) || weigh_point(second, first)) ++at;
    weigh_house_number(first, second);
    weigh_house_number(second, first);
  }
}

// A month or a day beside a year is a part of the same date.
void weigh_parts_of_dates(Candidates columns) {
  const auto is_part = [](const Candidate& column) {
    const KindCounts& counts = column.counts;
    return column.scores.detail_of(Holds::event_time) == Detail::date_part &&
           (is_nameless(column) ||
            column.scores.of(Holds::event_time) + column.scores.of(Holds::birth_date) > 0) &&
           counts.low == 1 && (counts.high == 12 || counts.high == 30 || counts.high == 31);
  };
  for (size_t year = 0; year < columns.size(); ++year) {
    const Holds holds = columns[year]->holds();
    if (columns[year]->scores.detail_of(holds) != Detail::year) continue;
    for (const int step : {-1, 1}) {
      for (size_t at = year + step; at < columns.size() && is_part(*columns[at]); at += step) {
        columns[at]->scores.support(holds, 3.5, "it stands beside a year");
      }
    }
  }
}

// The oldest dates of people are their births, and the others then those of their records.
void weigh_columns_of_people(Candidates columns) {
  const auto any_holds = [&](Holds holds) {
    return std::ranges::any_of(columns,
                               [&](const Candidate* one) { return one->holds() == holds; });
  };
  if (!any_holds(Holds::given_name) && (!any_holds(Holds::full_name) || any_holds(Holds::title)))
    return;
  Candidate* oldest = nullptr;
  for (Candidate* column : columns) {
    if (!is_nameless(*column)) continue;
    column->scores.support(Holds::phone, 1.2, "the rows name people");
    if (column->scores.of(Holds::birth_date) >= 2 && is_time(column->holds()) &&
        (oldest == nullptr || column->counts.median < oldest->counts.median)) {
      oldest = column;
    }
  }
  if (oldest != nullptr && !any_holds(Holds::birth_date)) {
    oldest->scores.support(Holds::birth_date, 2.5, "the rows name people");
  }
  if (!any_holds(Holds::birth_date)) return;
  for (Candidate* column : columns) {
    if (column->name.is_mute && column->holds() == Holds::event_time) {
      column->scores.support(Holds::audit_time, 2.2, "the rows describe people");
    }
  }
}

// A "total" beside prices is money too.
void weigh_totals(Candidates columns) {
  if (std::ranges::none_of(columns,
                           [](const Candidate* one) { return one->holds() == Holds::amount; }))
    return;
  for (Candidate* column : columns) {
    const auto& votes = column->name.votes;
    if (column->name.is_bare && votes[static_cast<size_t>(Holds::amount)] > 0) {
      column->scores.support(Holds::amount, 2, "the table has other sums of money");
    }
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

double share_of(std::string_view word, const Candidate& column) {
  const Dictionary& values = *column.evidence.values;
  const std::optional<Code> code = values.find(word);
  if (!code) return 0;
  const uint64_t rows =
      column.evidence.with_comma ? column.evidence.filled : profile::total_count(values);
  return static_cast<double>(values.count(*code)) / static_cast<double>(rows);
}

// Whether a word that stands for a missing number elsewhere, in up to `elsewhere` of the rows, may
// be one of this column's own values.
bool may_be_value(std::string_view word, const Candidate& column, Holds holds, double elsewhere) {
  const KindCounts& counts = column.counts;
  if (counts.share(Trait::number) >= 0.5) return false;
  // NA among EU and AS is North America, and so it is among EMEA and APAC if it is as common.
  const bool are_capitals = counts.share(Trait::capitals) > 0.8;
  if (are_capitals && counts.of_usual_length > 0.8 && word.size() == counts.usual_length)
    return true;
  if (holds != Holds::category && holds != Holds::region && holds != Holds::code) return false;
  if (are_capitals && share_of(word, column) > std::max(0.1, 2 * elsewhere)) return true;
  // Beside "mild" and "severe", these are answers.
  return std::ranges::any_of(
      std::array{"none", "nil", "nothing", "empty", "blank", "void"},
      [&](const char* answer) { return ascii::equal_ignoring_case(parse::trimmed(word), answer); });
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
  weigh_pairs(columns);
  // Each step sees what the earlier ones have settled.
  for (const auto weigh :
       {weigh_parts_of_names, weigh_postal_code, weigh_town, weigh_second_line, weigh_region}) {
    const Surroundings around(columns);
    for (size_t at = 0; at < columns.size(); ++at) {
      if (columns[at]->counts.present > 0 && is_nameless(*columns[at]))
        weigh(*columns[at], at, around);
    }
  }
  weigh_columns_of_people(columns);
  weigh_parts_of_dates(columns);
  weigh_totals(columns);
  for (Candidate* column : columns) weigh_commas(*column, columns);
}

void share_conventions(Candidates columns, std::span<ColumnInfo> infos) {
  std::set<parse::DateOrder> orders;
  std::set<parse::DecimalMark> marks;
  // With the greatest share of a column that each has.
  std::map<std::string, double> stand_ins;
  for (size_t i = 0; i < columns.size(); ++i) {
    const KindCounts& counts = columns[i]->counts;
    if (is_time(infos[i].holds)) orders.insert(counts.date_orders.order());
    if (is_quantity(infos[i].holds)) marks.insert(counts.decimal_marks.mark());
    if (counts.share(Trait::number) + counts.share(Trait::date) > 0.9) {
      for (const std::string& word : counts.doubtful) {
        stand_ins[word] = std::max(stand_ins[word], share_of(word, *columns[i]));
      }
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
      const auto found = stand_ins.find(word);
      const bool may_be_zero = is_quantity(infos[i].holds) && parse::is_word_for_zero(word);
      if (found != stand_ins.end() && !may_be_zero &&
          !may_be_value(word, *columns[i], infos[i].holds, found->second)) {
        nearby.missing.push_back(word);
      }
    }
  }
}

void find_wholes(Candidates columns, std::span<ColumnInfo> infos) {
  std::map<std::pair<Whole, std::string>, int> open_groups;
  std::vector<std::vector<size_t>> groups;
  for (size_t i = 0; i < infos.size(); ++i) {
    infos[i].qualifier = std::hash<std::string>()(columns[i]->name.qualifier);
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
      // A country of birth or a nationality says nothing of where someone lives.
      if (infos[other].holds == Holds::country && !columns[other]->name.of_origin &&
          (is_own || infos[i].country_column.empty())) {
        infos[i].country_column = columns[other]->evidence.name;
      }
    }
  }
}

}  // namespace rinse::semantics
