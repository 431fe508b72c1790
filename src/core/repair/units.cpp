#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/repair/detectors.h"
#include "core/repair/rewrite.h"
#include "core/semantics/by_file.h"
#include "core/semantics/keys.h"
#include "core/semantics/reading.h"

// Numbers that are written with units, signs of currency or percent, or grouped digits.
namespace rinse::repair {
namespace {

struct Amount {
  parse::Number number;
  // Empty for a bare number.
  std::string unit = {};
  // Words follow the unit, as in "12 oz. can".
  bool has_remark = false;
};

bool is_plain(std::string_view value) {
  return value.find_first_not_of("0123456789.-") == std::string_view::npos;
}

// In "12B" or "4x" the letters are as likely part of a code.
bool is_credible(std::string_view value, const parse::Quantity& quantity) {
  if (quantity.amount.leading_zero || quantity.amount.in_words) return false;
  if (quantity.unit.empty() || quantity.amount.currency) return true;
  const size_t end = value.find_last_of("0123456789") + 1;
  const std::string_view name = value.substr(end);
  // "5 ft 11 in" has no one number to keep.
  if (value.substr(0, end).find(' ') != std::string_view::npos && !quantity.amount.grouped) {
    return false;
  }
  if (name.starts_with(' ')) return true;
  return parse::find_unit(quantity.unit) != nullptr &&
         (name.size() > 1 || name == "g" || name == "m");
}

std::optional<Amount> read_amount(std::string_view value, parse::DecimalMark mark) {
  if (parse::take_suffix(value, "%")) {
    const auto number = parse::read_number(value, mark);
    return number ? std::optional(Amount{*number, "%"}) : std::nullopt;
  }
  std::optional<Amount> unknown;
  for (std::string_view start = value;;) {
    const auto quantity = parse::read_quantity(start, mark);
    const bool is_whole = start.size() == value.size();
    if (quantity && is_credible(start, *quantity)) {
      if (parse::find_unit(quantity->unit) != nullptr) {
        return Amount{quantity->amount, quantity->unit, !is_whole};
      }
      if (is_whole) unknown = Amount{quantity->amount, quantity->unit};
    }
    // A number and its unit take at most three words.
    const size_t space = start.substr(0, 24).rfind(' ');
    if (space == std::string_view::npos) return unknown;
    start = start.substr(0, space);
  }
}

// Without the noise that a float leaves, as in 0.055999999999999994.
std::string written(const parse::Number& number, parse::DecimalMark mark) {
  std::string text = number.to_string();
  if (number.digit_count >= 15 && number.scale() > 0) {
    const std::string rounded = fmt::format("{:.13g}", number.to_double());
    if (rounded.size() + 6 < text.size() && is_plain(rounded)) text = rounded;
  }
  if (mark == parse::DecimalMark::comma) std::replace(text.begin(), text.end(), '.', ',');
  return text;
}

std::string bare_number(Amount amount, parse::DecimalMark mark, bool is_fraction) {
  if (is_fraction) amount.number.exponent -= 2;
  return written(amount.number, mark);
}

Cell sign_of(parse::DecimalMark mark) {
  return mark == parse::DecimalMark::comma ? "," : mark == parse::DecimalMark::point ? "." : "";
}

parse::DecimalMark mark_of(Cell sign) {
  using enum parse::DecimalMark;
  return sign == "," ? comma : sign == "." ? point : unknown;
}

// The amounts that have one unit, or none.
struct Usage {
  uint64_t rows = 0;
  Vector<double> amounts = {};

  // Whether the middle amount, scaled, would be at home among the others.
  bool is_like(const Usage& other, double scale = 1) const {
    const double middle = scale * amounts[amounts.size() / 2];
    const size_t margin = other.amounts.size() / 50;
    return other.amounts[margin] <= middle && middle <= other.amounts.rbegin()[ssize_t(margin)];
  }
};

class Units {
 public:
  Units(Draft& draft, size_t column)
      : draft_(draft), column_(column), mark_(draft.inferred(column).decimal_mark) {}

  // Says whether the column holds amounts, and not only plain ones.
  bool count() {
    const Dictionary& values = draft_[column_].dictionary;
    const uint64_t rows = draft_.filled(column_);
    uint64_t unread = 0;
    InterruptTicker ticker;
    for (Code code = 0; code < values.size(); ++code, ticker.tick(64)) {
      const std::optional<Amount> amount = read_amount(values.value(code), mark_);
      if (!amount || (usages_.size() >= max_units && !usages_.contains(amount->unit))) {
        unread += values.count(code);
        if (unread > rows / 5) return false;
        continue;
      }
      Usage& usage = amount->unit.empty() ? bare_ : usages_[amount->unit];
      usage.rows += values.count(code);
      usage.amounts.push_back(amount->number.to_double());
      const std::string_view value = values.value(code);
      may_be_millions_ |=
          value.size() > 1 && value.ends_with('m') && ascii::is_digit(value.rbegin()[1]);
      if (amount->number.grouped) grouped_ += values.count(code);
      if (!amount->number.grouped && amount->number.whole_digits() > 3) {
        ungrouped_ += values.count(code);
      }
    }
    interruptible_sort(bare_.amounts);
    for (auto& [unit, usage] : usages_) {
      interruptible_sort(usage.amounts);
      if (main_.empty() || usage.rows > usages_[main_].rows) main_ = unit;
      dressed_ += usage.rows;
    }
    const bool has_alternative =
        std::any_of(usages_.begin(), usages_.end(),
                    [&](const auto& entry) { return is_alternative(entry.first); });
    // Streets and sizes start with a number too, but go on in many ways.
    return bare_.rows + (main_.empty() ? 0 : usages_[main_].rows) > rows / 2 || has_alternative;
  }

  void propose() {
    if (grouped_ > 0 && ungrouped_ > grouped_) {
      draft_.propose_rewrite(column_, Method::ungroup, {sign_of(mark_)}, Fault::format,
                             "most numbers in the column have no grouping");
    }
    if (usages_.empty()) return;
    // Another part of the table may have another unit.
    using enum Conventions::Topic;
    main_ = draft_.agree(column_, unit, main_);
    const bool has_several =
        draft_.in_any_part(column_, several_units, usages_.size() > 1 || !usages_.contains(main_));
    const std::optional<std::string> doubt = !has_several ? take_unit_off() : std::nullopt;
    draft_.for_each_value(column_, [&](Code code, std::string_view value) {
      const std::optional<Amount> amount =
          is_plain(value) ? std::nullopt : read_amount(value, mark_);
      if (!amount || amount->unit.empty()) return;
      if (doubt) return ask(code, {}, *doubt);
      if (comes_off_ && amount->has_remark) {
        return ask(code, bare_number(*amount, mark_, is_fraction_),
                   "a unit and a remark follow the number");
      }
      // Where there are two units, each says something.
      const bool are_known =
          parse::find_unit(amount->unit) != nullptr && parse::find_unit(main_) != nullptr;
      if (amount->unit != main_ && (are_known || is_alternative(amount->unit))) {
        const std::optional<std::string> converted = convert(*amount);
        ask(code, converted, fmt::format("most of the column is in {}", main_));
      }
    });
  }

 private:
  static constexpr size_t max_units = 100;

  void ask(Code code, std::optional<Cell> suggestion, std::string_view reason) {
    draft_.propose(column_, code, {Fault::unit, Basis::guess, suggestion, reason},
                   Evidence::odds(prior::likely));
  }

  bool is_currency(const std::string& unit) const {
    const auto number = parse::read_number(unit + " 1");
    return number && number->currency;
  }

  // Another unit for the same thing as the main one.
  bool is_alternative(const std::string& unit) const {
    if (unit == main_) return false;
    const parse::Unit* ours = parse::find_unit(main_);
    const parse::Unit* theirs = parse::find_unit(unit);
    if (ours != nullptr && theirs != nullptr) return ours->dimension == theirs->dimension;
    return is_currency(unit) && is_currency(main_);
  }

  std::optional<std::string> convert(const Amount& amount) const {
    const parse::Unit* from = parse::find_unit(amount.unit);
    const parse::Unit* to = parse::find_unit(main_);
    if (from == nullptr || to == nullptr || !is_alternative(amount.unit)) return std::nullopt;
    const auto exact = [](std::string_view text) {
      const auto number = parse::read_number(text, parse::DecimalMark::point);
      return number ? number->to_double() : 0;
    };
    const double base = (amount.number.to_double() + exact(from->zero)) * exact(from->size);
    return fmt::format("{:.6g} {}", base / exact(to->size) - exact(to->zero), main_);
  }

  // Spans of time and packs are of like size in any unit, so their size is no evidence. Whoever
  // writes "30 days" or "2 boxes" among bare numbers may well mark an exception.
  bool may_mark_an_exception() const {
    if (dressed_ * 4 >= bare_.rows || main_ == "%" || is_currency(main_)) return false;
    const parse::Unit* unit = parse::find_unit(main_);
    const parse::Unit* hour = parse::find_unit("h");
    if (unit != nullptr && (hour == nullptr || unit->dimension != hour->dimension)) return false;
    return !semantics::is_named_for_unit(draft_[column_].name, main_);
  }

  // For a column with one unit. Returns why a person must look at it, if one must.
  std::optional<std::string> take_unit_off() {
    const Usage& usage = usages_[main_];
    const bool is_measured = parse::find_unit(main_) != nullptr && main_ != "%";
    const bool has_bare = bare_.rows * 4 >= dressed_;
    // "97%", "$5" and "30 patients" are a column's format when all of it is written so.
    if (!has_bare && !is_measured) return std::nullopt;
    if (may_be_millions_) {
      if (has_bare) return "m may be metres, minutes or millions";
      return std::nullopt;
    }
    // A lone "1g" is as likely a slip for "12".
    if (has_bare && is_measured && usage.rows == 1 && main_.size() == 1) return std::nullopt;
    if (has_bare && !usage.is_like(bare_)) {
      is_fraction_ = main_ == "%" && usage.is_like(bare_, 0.01);
      if (!is_measured && main_ != "%") return std::nullopt;
      if (!is_fraction_) return "the bare numbers seem to be in another unit";
    }
    // A plural names what is counted. Another word may be a sign or a scale, as "CR" is.
    if (!is_measured && main_ != "%" && !is_currency(main_) && !main_.ends_with('s')) {
      return fmt::format("{} may change what the number means", main_);
    }
    if (may_mark_an_exception()) return "the bare numbers may be in another unit";
    comes_off_ = true;
    draft_.propose_rewrite(column_, Method::unit,
                           {sign_of(mark_), main_, is_fraction_ ? "0.01" : "1"}, Fault::unit,
                           has_bare ? "other numbers of this size in the column have no unit"
                                    : fmt::format("the whole column is in {}", main_));
    return std::nullopt;
  }

  Draft& draft_;
  size_t column_;
  parse::DecimalMark mark_;
  Usage bare_;
  std::map<std::string, Usage> usages_;
  std::string main_;
  uint64_t dressed_ = 0;
  uint64_t grouped_ = 0;
  uint64_t ungrouped_ = 0;
  // It has such a value as "5m".
  bool may_be_millions_ = false;
  bool comes_off_ = false;
  // Its percentages are hundredths of its bare numbers.
  bool is_fraction_ = false;
};

}  // namespace

// The decimal mark, the unit, and the factor: 1 or 0.01.
Rewrite unit_rewrite(std::span<const Cell> arguments) {
  return [mark = mark_of(arguments[0]), unit = arguments[1],
          is_fraction = arguments[2] != "1"](std::string_view value) -> std::optional<std::string> {
    const std::optional<Amount> amount = is_plain(value) ? std::nullopt : read_amount(value, mark);
    if (!amount || amount->unit != unit || amount->has_remark) return std::nullopt;
    return bare_number(*amount, mark, is_fraction);
  };
}

// The decimal mark.
Rewrite ungrouping_rewrite(std::span<const Cell> arguments) {
  return [mark = mark_of(arguments[0])](std::string_view value) -> std::optional<std::string> {
    const std::optional<Amount> amount = is_plain(value) ? std::nullopt : read_amount(value, mark);
    if (!amount || !amount->unit.empty() || !amount->number.grouped) return std::nullopt;
    return written(amount->number, mark);
  };
}

void find_mixed_units(Draft& draft, size_t column) {
  const profile::Kind kind = draft.inferred(column).kind;
  const semantics::Holds holds = draft.info(column).holds;
  if (semantics::is_no_number(draft.info(column).stated)) return;
  // The digits of a label are no number, and neither is what follows them a unit.
  if ((!profile::is_number(kind) && !profile::is_text(kind)) || semantics::is_label(holds) ||
      semantics::is_name(holds) || semantics::is_place(holds) || holds == semantics::Holds::list) {
    return;
  }
  const Dictionary& values = draft[column].dictionary;
  Code code = 0;
  while (code < values.size() && is_plain(values.value(code))) ++code;
  Units units(draft, column);
  if (code == values.size() || !units.count()) return;
  const parse::DecimalMark stated = draft.info(column).stated.conventions.decimal_mark;
  if (!semantics::doubt_between_files(draft.repairs().columns(), column, kind,
                                      {.decimal_mark = draft.inferred(column).decimal_mark},
                                      {.decimal_mark = stated}))
    units.propose();
}

}  // namespace rinse::repair
