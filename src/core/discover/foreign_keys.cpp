#include "core/discover/foreign_keys.h"

#include <cmath>
#include <optional>

#include "core/base/host.h"
#include "core/semantics/keys.h"
#include "core/semantics/reference_names.h"

// Inclusion alone says little, since small integers are contained in every serial key. So each
// inclusion is weighed: the functions below return log-odds, which are added up.
namespace rinse::discover {
namespace {

// How plainly a name points at a key, from 0 to 1.
constexpr double hinted = 0.5;
constexpr double plainly_named = 0.7;
// The most that a name, or the values, can add.
constexpr double conclusive = 7.5;
// The share of a reference that may be orphans, and what each such share takes away.
constexpr double most_lost = 0.4;
constexpr double cost_of_loss = 12;

double confidence_of(double log_odds) { return std::round(1e4 / (1 + std::exp(-log_odds))) / 1e4; }

struct Place {
  size_t table;
  size_t column;
};

class Schema {
 public:
  explicit Schema(const std::vector<KeyTable>& tables) : tables_(tables) {
    std::vector<std::string> names;
    for (const KeyTable& table : tables) names.push_back(table.name);
    table_names_ = semantics::read_table_names(names);
    for (size_t table = 0; table < tables.size(); ++table) {
      names.clear();
      for (const KeyColumn& column : tables[table].columns) names.push_back(column.name);
      column_names_.push_back(semantics::read_column_names(names));
      add_keys_of(table);
    }
  }

  std::optional<ForeignKey> best_reference(Place from) const {
    if (column(from).values.size() == 0 || is_row_number(from) || column(from).stated_as_quantity)
      return std::nullopt;
    std::vector<double> named;
    for (const Place to : keys_) named.push_back(naming(from, to));
    double plainest = 0;
    for (size_t i = 0; i < keys_.size(); ++i) {
      if (keys_[i].table != from.table || is_main_key(from)) {
        plainest = std::max(plainest, named[i]);
      }
    }

    std::optional<ForeignKey> best;
    double best_odds = -10;
    for (size_t i = 0; i < keys_.size(); ++i) {
      check_interrupts();
      const Place to = keys_[i];
      if (to.table == from.table && (to.column == from.column || is_main_key(from))) continue;
      const auto inclusion = include(column(from), column(to), named[i] >= hinted);
      if (!inclusion) continue;
      // A name that points somewhere else speaks against this key.
      const double odds = prior + inclusion->odds + weigh_names(from, to, named[i]) +
                          weigh_values(column(from), column(to)) + weigh_keys(from, to, named[i]) -
                          (plainest >= plainly_named ? 5 * std::max(0.0, plainest - named[i]) : 0);
      if (odds <= best_odds) continue;
      best_odds = odds;
      best = {from.table, from.column,         to.table,
              to.column,  confidence_of(odds), inclusion->orphans};
    }
    return best;
  }

  // That one column stands for a part of a compound key. Spanning a part's few integers is no feat.
  std::optional<double> weigh_part(Place from, Place to) const {
    const bool is_namesake =
        semantics::name_key(column(from).name) == semantics::name_key(column(to).name);
    const double named = is_namesake ? 1 : naming(from, to);
    if (column(from).values.size() == 0 || column(from).stated_as_quantity ||
        !include(column(from), column(to), named >= hinted)) {
      return std::nullopt;
    }
    const bool is_telling = column(from).integers.empty() || column(to).values.size() > 100;
    return prior +
           std::max(conclusive * named, is_telling ? weigh_values(column(from), column(to)) : 0);
  }

  bool is_main_key(Place place) const { return main_keys_[place.table] == place.column; }
  const semantics::ColumnName& name(Place place) const {
    return column_names_[place.table][place.column];
  }

 private:
  static constexpr double prior = -3.5;

  struct Inclusion {
    uint64_t orphans;
    double odds;
  };

  const KeyColumn& column(Place place) const { return tables_[place.table].columns[place.column]; }

  // The key that a staging table is given. The data's own references are to its own keys.
  bool is_row_number(Place place) const {
    return column(place).declared_key && name(place).of_import;
  }

  // A dirty key may have a few repeats and gaps. The main one is what the table's rows go by.
  void add_keys_of(size_t table) {
    std::optional<size_t> main_key;
    double best = 0;
    for (size_t index = 0; index < tables_[table].columns.size(); ++index) {
      const Place place{table, index};
      const uint64_t values = column(place).values.size();
      const double own = semantics::mentions(name(place).subject, table_names_[table].subject);
      const bool named_as_key = name(place).key && (name(place).anonymous || own >= plainly_named);
      const double needed = named_as_key ? 0.8 : 0.98;
      if (values == 0 || static_cast<double>(values) < needed * tables_[table].rows) continue;
      keys_.push_back(place);
      const bool is_first = index == (is_row_number({table, 0}) ? 1 : 0);
      const double merit = is_row_number(place)
                               ? 0.5
                               : (column(place).declared_key ? 3 : 0) + (named_as_key ? 4 : 0) +
                                     (name(place).key ? 1 : 0) + (is_first ? 1.5 : 0);
      if (merit > best) std::tie(best, main_key) = std::pair(merit, index);
    }
    main_keys_.push_back(main_key);
  }

  // How plainly one column's name points at the other column, from 0 to 1.
  double naming(Place from, Place to) const {
    const semantics::ColumnName& ours = name(from);
    const semantics::ColumnName& theirs = name(to);
    if (ours.anonymous) return 0;
    const double table = semantics::mentions(ours.subject, table_names_[to.table].subject);
    const double key = theirs.anonymous ? 0 : semantics::mentions(ours.subject, theirs.subject);
    // Two columns called "email" or "address" are alike without being a reference.
    const double by_key = key * (theirs.key || is_main_key(to) ? 0.9 : 0.4);
    // Named after its own table, as employee_age is, a column describes its own row.
    if (from.table == to.table && !ours.key) return 0;
    return std::max(table, by_key) + 0.05 * std::min(table, by_key);
  }

  static std::optional<Inclusion> include(const KeyColumn& from, const KeyColumn& to, bool named) {
    using enum KeyColumn::Family;
    if (from.family != to.family && from.family != text && to.family != text) return std::nullopt;
    if (!from.integers.empty() && !to.integers.empty() &&
        (from.integers.front() > to.integers.back() ||
         from.integers.back() < to.integers.front())) {
      return std::nullopt;
    }
    if (!named && from.values.found_in(to.values, 64).value_share() < 0.5) return std::nullopt;

    ValueSet::Overlap overlap = from.values.found_in(to.values);
    const uint64_t orphans = overlap.rows - overlap.rows_found;
    if (named || from.integers.empty()) {
      const ValueSet::Overlap nones = from.nones.found_in(to.values);
      overlap.values -= nones.values - nones.values_found;
      overlap.rows -= nones.rows - nones.rows_found;
    }
    const double lost = 1 - std::max(overlap.row_share(), overlap.value_share());
    if (lost > most_lost) return std::nullopt;
    // Unnamed integers that overshoot a key are likelier to be something else.
    const double doubt = named || from.integers.empty() ? 0.5 : 2;
    return Inclusion{orphans, lost == 0 ? 0 : -doubt - cost_of_loss * lost};
  }

  double weigh_names(Place from, Place to, double named) const {
    const semantics::ColumnName& ours = name(from);
    double odds = conclusive * named;
    if (ours.recursive && from.table == to.table) odds = std::max(odds, 6.0);
    if (ours.role && table_names_[to.table].people) odds = std::max(odds, 5.5);
    if (odds < 3 && !column(from).integers.empty()) odds -= from.table == to.table ? 2 : 1;
    if (column(from).is_measure && named < 0.95) odds -= 5;
    return odds + (column(from).stated_as_label ? 2 : ours.key && !ours.anonymous ? 1 : 0);
  }

  // How much likelier the values are as a draw from the key than as values of their own.
  static double weigh_values(const KeyColumn& from, const KeyColumn& to) {
    const auto& [ours, theirs] = std::tie(from.integers, to.integers);
    if (ours.empty() || theirs.empty()) {
      const auto values = static_cast<double>(from.values.size());
      const double coverage = std::min(1.0, values / static_cast<double>(to.values.size()));
      return std::min(conclusive, 2 + 1.5 * std::log(values) + coverage);
    }
    // The places of the integers from `low` to `high`.
    const auto between = [](const PagedList<int64_t>& list, int64_t low, int64_t high) {
      return std::pair(list.partition_point(0, list.size(), [&](int64_t x) { return x < low; }),
                       list.partition_point(0, list.size(), [&](int64_t x) { return x <= high; }));
    };
    const auto [first, end] = between(ours, theirs.front(), theirs.back());
    if (first == end) return -2;
    const auto values = static_cast<double>(end - first);
    const auto [first_spanned, end_spanned] = between(theirs, ours[first], ours[end - 1]);
    const auto spanned = static_cast<double>(end_spanned - first_spanned);
    // Many draws reach both ends of the key; small counts stay at its low end.
    const double reach = std::max(spanned, 1.0) / static_cast<double>(theirs.size());
    const double spread = std::log(0.2 + 6 * values * std::pow(reach, values));
    // It is hard to hit a key with gaps by luck, or one that starts far from 1.
    const double width = static_cast<double>(ours[end - 1]) - static_cast<double>(ours[first]) + 1;
    const double gaps = (values - 1) * std::log(width / std::max(spanned, 1.0));
    const double start = std::log(std::max(1.0, std::abs(static_cast<double>(theirs.front()))));
    return std::min(conclusive,
                    std::min(spread, conclusive) + std::min(gaps, 8.0) + std::min(start / 2, 4.0));
  }

  double weigh_keys(Place from, Place to, double named) const {
    const KeyColumn& ours = column(from);
    const KeyColumn& theirs = column(to);
    double odds = is_main_key(to) ? 0 : name(to).key ? -1.5 : -2.5;
    if (theirs.values.size() < tables_[to.table].rows) odds -= 1;
    if (ours.values.size() < tables_[from.table].rows) return odds;

    // A unique column may extend the other table one to one, but is more often a key of its own.
    const double own = semantics::mentions(name(from).subject, table_names_[from.table].subject);
    const double other = semantics::mentions(name(from).subject, table_names_[to.table].subject);
    const bool is_twin = from.table == to.table && ours.values.size() == theirs.values.size();
    const bool is_own = own >= 0.45 && own > other && (is_main_key(from) || named < plainly_named);
    if (is_own || is_twin) return odds - 14;
    if (is_main_key(from))
      return odds - (named >= plainly_named ? 0 : ours.integers.empty() ? 3 : 9);
    const bool is_most_of_it = 2 * ours.values.size() > theirs.values.size();
    return odds - (named >= hinted ? 0 : is_most_of_it ? 6 : 0.5);
  }

  const std::vector<KeyTable>& tables_;
  std::vector<semantics::TableName> table_names_;
  std::vector<std::vector<semantics::ColumnName>> column_names_;
  std::vector<Place> keys_;
  std::vector<std::optional<size_t>> main_keys_;
};

bool outranks(const ForeignKey& a, const ForeignKey& b) {
  return std::pair(a.confidence, b.referenced_table) > std::pair(b.confidence, a.referenced_table);
}

// Whether another reference explains this one away.
bool is_explained(const ForeignKey& key, const ForeignKey& by, const Schema& schema) {
  const bool is_mirror = by.table == key.referenced_table && by.column == key.referenced_column &&
                         by.referenced_table == key.table && by.referenced_column == key.column;
  if (is_mirror) return outranks(by, key);
  // An invoice that names its customer also carries a copy of the customer's address.
  const Place referenced{key.referenced_table, key.referenced_column};
  return by.table == key.table && by.referenced_table == key.referenced_table &&
         schema.is_main_key({by.referenced_table, by.referenced_column}) &&
         !schema.is_main_key(referenced) && !schema.name(referenced).key;
}

}  // namespace

double CompoundReference::confidence(uint64_t orphans, uint64_t rows) const {
  const double lost =
      static_cast<double>(orphans) / static_cast<double>(std::max<uint64_t>(rows, 1));
  return rows == 0 || lost > most_lost ? 0 : confidence_of(log_odds - cost_of_loss * lost);
}

// A beam search over the parts. A reference is as likely as its weakest part.
std::vector<CompoundReference> propose_references(const std::vector<KeyTable>& tables,
                                                  const CompoundKey& key) {
  constexpr size_t beam = 6;
  const Schema schema(tables);
  std::vector<CompoundReference> proposed;
  for (size_t table = 0; table < tables.size(); ++table) {
    if (table == key.table) continue;
    std::vector<CompoundReference> partial = {{table, {}, HUGE_VAL}};
    for (const size_t part : key.columns) {
      std::vector<CompoundReference> longer;
      for (size_t column = 0; column < tables[table].columns.size() && !partial.empty(); ++column) {
        check_interrupts();
        const double odds = schema.weigh_part({table, column}, {key.table, part}).value_or(0);
        for (CompoundReference reference : partial) {
          if (odds <= 0 || std::ranges::count(reference.columns, column) > 0) continue;
          reference.columns.push_back(column);
          reference.log_odds = std::min(reference.log_odds, odds);
          longer.push_back(std::move(reference));
        }
      }
      std::ranges::stable_sort(longer, std::greater(), &CompoundReference::log_odds);
      longer.resize(std::min(longer.size(), beam));
      partial = std::move(longer);
    }
    proposed.insert(proposed.end(), partial.begin(), partial.end());
  }
  return proposed;
}

std::vector<ForeignKey> find_foreign_keys(const std::vector<KeyTable>& tables,
                                          double min_confidence) {
  const Schema schema(tables);
  std::vector<ForeignKey> likely;
  for (size_t table = 0; table < tables.size(); ++table) {
    report_progress("testing inclusions, by table", table, tables.size());
    for (size_t column = 0; column < tables[table].columns.size(); ++column) {
      const std::optional<ForeignKey> key = schema.best_reference({table, column});
      if (key && key->confidence >= min_confidence) likely.push_back(*key);
    }
  }
  std::vector<ForeignKey> kept;
  for (const ForeignKey& key : likely) {
    check_interrupts();
    const auto explains = [&](const ForeignKey& by) { return is_explained(key, by, schema); };
    if (std::none_of(likely.begin(), likely.end(), explains)) kept.push_back(key);
  }
  return kept;
}

}  // namespace rinse::discover
