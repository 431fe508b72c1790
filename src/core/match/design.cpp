#include "core/match/design.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/discover/column_pairs.h"
#include "core/discover/names.h"
#include "core/match/records.h"
#include "core/match/words.h"
#include "core/parse/kind.h"
#include "core/parse/missing.h"

namespace rinse::match {
namespace {

// What the values of a column have, each as a share of those that were looked at.
struct Traits {
  explicit Traits(const Column& column);
  double fitting(parse::Kind kind) const { return fits[static_cast<size_t>(kind)]; }

  double values = 0;
  std::array<double, parse::kind_count> fits{};
  double integers = 0;
  double with_codes = 0;
  double only_codes = 0;
  double words = 0;
};

Traits::Traits(const Column& column) {
  constexpr Code wanted = 1000;
  const Dictionary& dictionary = column.dictionary;
  const uint64_t step = dictionary.size() / wanted + 1;
  InterruptTicker ticker;
  std::string text;
  for (Code code = 0; code < dictionary.size(); ++code) {
    const std::string_view value = dictionary.value(code);
    ticker.tick(value.size());
    if (hash(value) % step != 0 || parse::is_missing(value)) continue;
    ++values;
    const parse::Likeness likeness = parse::classify(value);
    for (size_t kind = 0; kind < fits.size(); ++kind)
      fits[kind] += likeness.fits(static_cast<parse::Kind>(kind));
    to_words(value, text);
    size_t all = 0;
    size_t codes = 0;
    for_each_word(text, [&](std::string_view word) {
      ++all;
      codes += is_code(word) ? 1 : 0;
    });
    words += all;
    with_codes += codes > 0;
    only_codes += codes == all;
  }
  for (double& share : fits) share /= std::max(values, 1.0);
  for (double* share : {&with_codes, &only_codes, &words}) *share /= std::max(values, 1.0);
}

Method method_for(const Column& column, const Traits& traits) {
  using parse::Kind;
  constexpr double most = 0.7;
  const discover::Name name(column.name);
  if (traits.fitting(Kind::timestamp) > most || traits.fitting(Kind::date) > most)
    return Method::date;
  if (traits.fitting(Kind::phone) > most && traits.fitting(Kind::integer) < most)
    return Method::phone;
  if (traits.fitting(Kind::integer) > most) return Method::code;
  if (traits.fitting(Kind::decimal) > most) return Method::number;
  if (traits.fitting(Kind::email) > 0.5 || traits.fitting(Kind::uuid) > most) return Method::code;
  if (traits.only_codes > most && traits.words < 2.5) return Method::code;
  if (name.has("given")) return Method::given_name;
  if (name.has("family") || traits.words < 1.3) return Method::name;
  return Method::text;
}

void add_comparisons(const Column& column, const Column* other,
                     std::vector<Comparison>& comparisons) {
  const Traits traits(column);
  if (traits.values == 0) return;
  const auto add = [&](std::string name, Method method) {
    Comparison& comparison = comparisons.emplace_back();
    comparison.name = std::move(name);
    comparison.columns = {column.name};
    if (other != nullptr) comparison.other_columns = {other->name};
    comparison.method = method;
  };
  const Method method = method_for(column, traits);
  add(column.name, method);
  if ((method == Method::text || method == Method::address) && traits.with_codes > 0.01) {
    add("codes in " + column.name, Method::codes_within);
  }
}

}  // namespace

Method method_for(const Column& column) { return method_for(column, Traits(column)); }

std::vector<Comparison> design(const Table& table, bool /*chosen*/) {
  std::vector<Comparison> comparisons;
  for (const Column& column : table.columns) add_comparisons(column, nullptr, comparisons);
  return comparisons;
}

std::vector<Comparison> design(const Table& table, const Table& other,
                               std::span<const ColumnMapping> mapping, bool /*chosen*/) {
  std::vector<ColumnMapping> pairs(mapping.begin(), mapping.end());
  const auto offer = [&](const Column& column, const Column& other_column) {
    const auto clashes = [&](const ColumnMapping& pair) {
      return pair.column == column.name || pair.other_column == other_column.name;
    };
    if (std::none_of(pairs.begin(), pairs.end(), clashes))
      pairs.push_back({column.name, other_column.name});
  };
  for (const discover::ColumnPair& pair : discover::pair_columns(table.columns, other.columns)) {
    offer(table.columns[pair.column], other.columns[pair.other_column]);
  }
  // A column that turns out to say nothing gets no weight, so the name alone is reason enough.
  for (const Column& column : table.columns) {
    for (const Column& other_column : other.columns) {
      const bool no_choice = table.columns.size() == 1 && other.columns.size() == 1;
      if (no_choice || column.name == other_column.name) offer(column, other_column);
    }
  }

  std::vector<Comparison> comparisons;
  for (const Column& column : table.columns) {
    for (const ColumnMapping& pair : pairs) {
      if (pair.column == column.name)
        add_comparisons(column, &find_column(other, pair.other_column), comparisons);
    }
  }
  return comparisons;
}

}  // namespace rinse::match
