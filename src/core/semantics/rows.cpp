// Whether a table's rows are things, which may have been entered twice, or events, of which two
// may be alike.

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/sql_text.h"
#include "core/semantics/neighbours.h"

namespace rinse::semantics {
namespace {

class RowEvidence {
 public:
  RowEvidence(Candidates columns, std::span<const ColumnInfo> infos)
      : columns_(columns), infos_(infos) {}

  // The first column that passes.
  template <typename Test>
  std::optional<std::string> find(const Test& test) const {
    for (size_t i = 0; i < infos_.size(); ++i) {
      if (test(*columns_[i], infos_[i])) return in_quotes(columns_[i]->evidence.name);
    }
    return std::nullopt;
  }
  std::optional<std::string> holding(Holds holds) const {
    return find([&](const Candidate&, const ColumnInfo& info) { return info.holds == holds; });
  }

  void add(double for_events, std::string why) {
    log_odds_ += for_events;
    (for_events > 0 ? of_events_ : of_things_).push_back(std::move(why));
  }

  void conclude(TableInfo& table) const {
    constexpr double needed = 1.5;
    table.rows_are = log_odds_ >= needed    ? RowsAre::events
                     : log_odds_ <= -needed ? RowsAre::things
                                            : RowsAre::unknown;
    const auto all = [](const std::vector<std::string>& reasons) {
      return joined(reasons, "; ", [](const std::string& reason) { return reason; });
    };
    if (table.rows_are != RowsAre::unknown) {
      table.why = all(log_odds_ > 0 ? of_events_ : of_things_);
    } else if (!of_events_.empty() && !of_things_.empty()) {
      table.why = fmt::format("{}, but {}", all(of_things_), all(of_events_));
    } else {
      table.why = "too little shows whether the rows are things or events";
    }
  }

 private:
  Candidates columns_;
  std::span<const ColumnInfo> infos_;
  double log_odds_ = 0;
  std::vector<std::string> of_events_;
  std::vector<std::string> of_things_;
};

// Whether a name or a number is shared by few enough rows to point at one thing.
bool is_telling(const Candidate& column, const ColumnInfo& info) {
  const Holds holds = info.holds;
  const KindCounts& counts = column.counts;
  if (counts.present == 0) return is_name(holds) || holds == Holds::email;
  // The parts of a name tell more together.
  if (info.whole == Whole::name && counts.distinct >= 12) return true;
  const bool is_part =
      holds == Holds::given_name || holds == Holds::family_name || holds == Holds::birth_date;
  return counts.variety >= (is_part ? 0.3 : 0.25) || counts.distinct >= (is_part ? 50U : 1000U) ||
         (!is_part && counts.distinct >= 100 && counts.variety >= 0.05);
}

std::optional<std::string> find_subject(const RowEvidence& evidence) {
  return evidence.find([](const Candidate& one, const ColumnInfo& info) {
    return is_name(info.holds) && is_telling(one, info) &&
           one.counts.present * 4 >= one.counts.rows;
  });
}

void weigh_names_of_events(RowEvidence& evidence, std::string_view table_name) {
  if (NameEvidence(table_name).of_event) evidence.add(4, "the table is named for events");
  // A customer has a "payment method" too, but no "payment date".
  const auto own = evidence.find([](const Candidate& one, const ColumnInfo& info) {
    return one.name.of_event && (info.holds <= Holds::code || info.holds == Holds::event_time);
  });
  const auto other = evidence.find([](const Candidate& one, const ColumnInfo& info) {
    return one.name.of_event && !is_quantity(info.holds);
  });
  if (other) evidence.add(own ? 5 : 0.8, own.value_or(*other) + " is named for an event");
}

// Whether the rows say when they happened.
bool weigh_times(RowEvidence& evidence) {
  const auto time_that = [&](const auto& test) {
    return evidence.find([&](const Candidate& one, const ColumnInfo& info) {
      return info.holds == Holds::event_time && !one.name.of_thing &&
             (one.counts.distinct != 1 || one.counts.rows == 1) &&
             one.counts.present * 2 >= one.counts.rows && test(one, info.detail == Detail::year);
    });
  };
  const auto moment = time_that([](const Candidate& one, bool) {
    return one.counts.share(Trait::with_time) + one.counts.share(Trait::clock) > 0.5;
  });
  const auto own_day =
      time_that([](const Candidate& one, bool is_year) { return !is_year && one.name.is_bare; });
  const auto day = time_that([](const Candidate&, bool is_year) { return !is_year; });
  const auto when = moment    ? moment
                    : own_day ? own_day
                    : day     ? day
                              : time_that([](const Candidate&, bool) { return true; });
  // Films, papers and firms have years, dates and prices too.
  const auto title = evidence.find([](const Candidate& one, const ColumnInfo& info) {
    return (info.holds == Holds::title || info.holds == Holds::organization) &&
           one.counts.variety > 0.8 && one.counts.present >= 20 &&
           one.counts.present * 2 >= one.counts.rows;
  });
  if (!when || (!day && find_subject(evidence)) || (title && !moment)) return false;
  evidence.add(moment || own_day ? 1.6 : day ? 0.8 : 0.5, *when + " says when");
  if (const auto amount = evidence.holding(Holds::amount)) {
    evidence.add(1.6, *amount + " says how much");
  } else if (const auto measure = evidence.holding(Holds::measure)) {
    evidence.add(0.8, *measure + " says how much");
  }
  return day.has_value();
}

void weigh_things(RowEvidence& evidence, bool are_dated) {
  const auto name = find_subject(evidence);
  if (name) evidence.add(-2.4, *name + " names each row's subject");
  if (const auto born = evidence.holding(Holds::birth_date)) {
    evidence.add(-1.2, *born + " says when it was born");
  }

  const auto own = evidence.find([&](const Candidate& one, const ColumnInfo& info) {
    const bool is_contact = info.holds == Holds::email || info.holds == Holds::phone;
    // An event has a number of its own too, and a place that it may share with a few others.
    if (are_dated && !name && !is_contact) return is_place(info.holds) && one.counts.variety > 0.95;
    const bool is_place_itself = info.holds == Holds::street || info.holds == Holds::address ||
                                 (is_place(info.holds) && one.counts.variety > 0.8);
    return (is_contact || is_place_itself || info.holds == Holds::identifier) &&
           !one.name.of_event && one.counts.variety > 0.5;
  });
  if (own) evidence.add(name || are_dated ? -0.7 : -1.5, *own + " differs from row to row");
}

void find_identifying(Candidates columns, TableInfo& table) {
  std::span<ColumnInfo> infos = table.columns;
  const bool of_events = table.rows_are == RowsAre::events;
  std::vector<bool> telling_groups(infos.size() + 1);
  for (size_t i = 0; i < infos.size(); ++i) {
    const Holds holds = infos[i].holds;
    const KindCounts& counts = columns[i]->counts;
    const bool may_identify = is_name(holds) || (holds >= Holds::latitude && holds <= Holds::url) ||
                              holds == Holds::birth_date || holds == Holds::street ||
                              holds == Holds::address || (is_place(holds) && counts.variety > 0.8);
    // An event has only its own number: the name in it is that of another thing.
    infos[i].identifies = of_events ? holds == Holds::identifier && counts.variety > 0.95
                                    : (holds == Holds::identifier || may_identify) &&
                                          is_telling(*columns[i], infos[i]);
    if (infos[i].identifies) telling_groups[infos[i].group] = true;
  }
  // Where no name does, a description tells what a row is about.
  const auto names = [](const ColumnInfo& info) { return info.identifies && is_name(info.holds); };
  if (!of_events && std::ranges::none_of(infos, names)) {
    for (size_t i = 0; i < infos.size(); ++i) {
      infos[i].identifies |= infos[i].holds == Holds::text && infos[i].detail != Detail::note &&
                             columns[i]->counts.variety > 0.5;
    }
  }
  for (ColumnInfo& info : infos) {
    const bool is_of_birth = info.holds == Holds::birth_date && !of_events;
    if (info.group != 0 ? telling_groups[info.group] : is_of_birth) info.identifies = true;
  }
}

}  // namespace

void describe_rows(Candidates columns, std::string_view table_name, const TableSetting& stated,
                   TableInfo& table) {
  if (stated.rows_are) {
    table.rows_are = *stated.rows_are;
    table.is_stated = true;
    table.why = "set_table says so";
  } else {
    RowEvidence evidence(columns, table.columns);
    weigh_names_of_events(evidence, table_name);
    weigh_things(evidence, weigh_times(evidence));
    evidence.conclude(table);
  }
  if (stated.identified_by) {
    table.identified_by = *stated.identified_by;
    if (!stated.rows_are) table.why += "; set_table names the columns";
  } else {
    find_identifying(columns, table);
  }
  for (size_t i = 0; i < columns.size(); ++i) {
    const std::string_view name = columns[i]->evidence.name;
    if (stated.identified_by) {
      table.columns[i].identifies = std::ranges::count(table.identified_by, name) > 0;
    } else if (table.columns[i].identifies) {
      table.identified_by.emplace_back(name);
    }
  }
}

}  // namespace rinse::semantics
