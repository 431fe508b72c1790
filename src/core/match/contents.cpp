#include "core/match/contents.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/match/normalize.h"
#include "core/match/words.h"
#include "core/parse/missing.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

using semantics::Holds;

template <typename Evidence>
Evidence gather(const Dictionary& values) {
  Evidence evidence;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    ticker.tick();
    evidence.add(values.value(code), values.count(code));
  }
  return evidence;
}

// The owner's word, then the column's own values, then the other columns.
template <typename Convention>
Convention first_known(std::initializer_list<Convention> conventions) {
  for (const Convention one : conventions) {
    if (one != Convention::unknown) return one;
  }
  return Convention::unknown;
}

void count_value(std::string_view value, Contents& sums) {
  std::string text;
  to_words(value, text);
  size_t words = 0;
  size_t numbers = 0;
  bool model_code = false;
  for_each_word(text, [&](std::string_view word) {
    ++words;
    numbers += is_number(word) ? 1 : 0;
    model_code = model_code || is_model_code(word);
  });
  sums.words += static_cast<double>(words);
  sums.with_numbers += numbers > 0 ? 1 : 0;
  sums.only_numbers += numbers == words ? 1 : 0;
  sums.with_model_codes += model_code ? 1 : 0;
  sums.with_at_sign += value.find('@') != std::string_view::npos ? 1 : 0;
  sums.arrays += value.starts_with('{') && value.find(':') == std::string_view::npos ? 1 : 0;
  if (numbers == 0 || words > 8) return;
  const parse::Temporal temporal = parse::temporal_kind(value);
  sums.dates += temporal == parse::Temporal::date || temporal == parse::Temporal::timestamp ||
                        (value.size() == 8 && parse::read_date(value))
                    ? 1
                    : 0;
  const bool is_precise = std::ranges::count(value, '.') == 2 && value.size() >= 12;
  sums.points += is_precise && read_point(value) ? 1 : 0;
  const semantics::Conventions none;
  const std::string amount(Normalizer(Method::number, none)(value));
  const bool is_whole = value.find_first_not_of("0123456789") == std::string_view::npos;
  sums.quantities += !is_whole && !amount.starts_with(' ') ? 1 : 0;
}

}  // namespace

Contents::Contents(const Column& values, const semantics::ColumnInfo& described)
    : column(&values), info(&described) {
  constexpr uint64_t wanted = 300;
  const Dictionary& all = values.dictionary;
  const uint64_t step = all.size() / wanted + 1;
  double sampled = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < all.size(); ++code) {
    const std::string_view value = all.value(code);
    ticker.tick(value.size());
    if (parse::is_missing(value)) continue;
    present += static_cast<double>(all.count(code));
    ++variety;
    if (hash(value) % step != 0) continue;
    ++sampled;
    count_value(utf8::prefix(value, 500), *this);
  }
  variety /= std::max(present, 1.0);
  present /= std::max(static_cast<double>(values.rows()), 1.0);
  for (double* sum : {&words, &with_numbers, &only_numbers, &with_model_codes, &with_at_sign,
                      &arrays, &dates, &points, &quantities}) {
    *sum /= std::max(sampled, 1.0);
  }
}

Method Contents::method() const {
  const Holds holds = info->holds;
  if (holds == Holds::email || (holds == Holds::list && with_at_sign > 0.5)) return Method::email;
  if (holds == Holds::phone) return Method::phone;
  if (holds == Holds::list && arrays > 0.9) return Method::list;
  if (info->declared.type == semantics::Declared::Type::label) return Method::exact;
  if (points > 0.8) return Method::point;
  if (dates > (semantics::is_time(holds) ? 0.5 : 0.8) && !semantics::is_label(holds))
    return Method::date;
  if (semantics::is_quantity(holds) && (quantities > 0.3 || holds == Holds::amount))
    return Method::number;
  if (holds == Holds::url || holds == Holds::identifier || holds == Holds::postal_code ||
      (only_numbers > 0.7 && words < 2.5)) {
    return Method::code;
  }
  if (holds == Holds::given_name) return Method::given_name;
  if (holds == Holds::street || holds == Holds::address) return Method::address;
  const bool is_short_name = holds == Holds::family_name || semantics::is_place(holds);
  return words < (is_short_name ? 2.5 : 1.3) ? Method::name : Method::text;
}

Input Contents::input(Method method) const {
  const semantics::Conventions& stated = info->stated.conventions;
  Input input{{column->name}, {}, {.missing = stated.missing}};
  semantics::Conventions& settled = input.conventions;
  settled.missing.insert(settled.missing.end(), info->nearby.missing.begin(),
                         info->nearby.missing.end());
  if (method == Method::date) {
    settled.first_year = stated.first_year;
    settled.date_order = first_known({stated.date_order,
                                      gather<parse::DateOrderEvidence>(column->dictionary).order(),
                                      info->nearby.date_order});
  }
  if (method == Method::number) {
    settled.decimal_mark = first_known(
        {stated.decimal_mark, gather<parse::DecimalMarkEvidence>(column->dictionary).mark(),
         info->nearby.decimal_mark});
  }
  return input;
}

bool Contents::is_bookkeeping() const {
  if (info->holds == Holds::row_id) return true;
  return (info->holds == Holds::audit_time || info->holds == Holds::source) &&
         (info->is_named_so || info->declared.is_automatic);
}

double Contents::share_beside(const Contents& other) const {
  double own = 0;
  double both = 0;
  for (size_t row = 0; row < column->rows(); ++row) {
    if (column->cell(row).empty()) continue;
    ++own;
    both += other.column->cell(row).empty() ? 0 : 1;
  }
  return both / std::max(own, 1.0);
}

}  // namespace rinse::match
