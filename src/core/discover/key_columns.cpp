#include <charconv>

#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/discover/foreign_keys.h"
#include "core/parse/missing.h"
#include "core/semantics/compound_key.h"

namespace rinse::discover {
namespace {

using ValueKind = KeyColumnReader::Kind;

// An integer column with NULLs often leaves a data frame as 7.0.
std::string_view without_zero_fraction(std::string_view value) {
  const size_t point = value.find_first_not_of("-0123456789");
  const bool has_one = point != std::string_view::npos && point > 0 && value[point] == '.' &&
                       value.find_first_not_of('0', point + 1) == std::string_view::npos;
  return has_one ? value.substr(0, point) : value;
}

struct KeyValue {
  ValueSet::Value counted;
  std::optional<int64_t> integer;
  bool is_none;

  bool is_word() const { return !integer && !is_none; }
};

void for_each_key_value(const Dictionary& dictionary, FunctionRef<void(const KeyValue&)> visit) {
  InterruptTicker ticker;
  for (Code code = 0; code < dictionary.size(); ++code) {
    const std::string_view value = without_zero_fraction(dictionary.value(code));
    ticker.tick(1 + value.size());
    const ValueSet::Value counted{hash(value), dictionary.count(code)};
    int64_t integer = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), integer);
    if (error == std::errc() && end == value.end()) {
      visit({counted, integer, integer == 0 || integer == -1});
    } else {
      visit({counted, std::nullopt, parse::missing(value) != parse::Missing::no});
    }
  }
}

bool are_nearly_all(uint64_t integers, uint64_t words) { return words <= integers / 10; }

// Flipping it puts signed numbers in the order of unsigned ones.
constexpr uint64_t sign_bit = uint64_t{1} << 63;

}  // namespace

uint64_t hash_of_key_value(std::string_view value) { return hash(without_zero_fraction(value)); }

KeyColumn::KeyColumn(std::string column_name, Family column_family, const Dictionary& dictionary)
    : name(std::move(column_name)), family(column_family) {
  Vector<ValueSet::Value> all;
  Vector<ValueSet::Value> none;
  Vector<int64_t> numbers;
  all.reserve(dictionary.size());
  size_t words = 0;
  for_each_key_value(dictionary, [&](const KeyValue& value) {
    all.push_back(value.counted);
    if (value.integer) numbers.push_back(*value.integer);
    if (value.is_none) none.push_back(value.counted);
    words += value.is_word() ? 1 : 0;
  });
  if (!are_nearly_all(numbers.size(), words)) numbers = Vector<int64_t>();
  interruptible_sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  integers = PagedList(std::move(numbers));
  values = ValueSet(std::move(all));
  nones = ValueSet(std::move(none));
}

void KeyColumn::take(const semantics::ColumnInfo& info) {
  const bool is_flag =
      info.holds == semantics::Holds::category && info.is_named_so && values.size() <= 2;
  declared_key = info.declared.is_key;
  may_be_key_part = semantics::may_be_key_part(info);
  is_measure = info.is_known_to_measure() || (is_flag && !integers.empty());
  stated_as_label = info.stated.holds && semantics::is_label(info.holds);
  stated_as_quantity = info.stated.holds && semantics::is_quantity(info.holds);
}

void KeyColumnReader::add(size_t column, std::span<const Cell> cells) {
  codes_.resize(cells.size());
  pending_[column].add(cells, codes_);
  if (pending_[column].bytes() > room_) sort_pending(column);
}

void KeyColumnReader::sort_pending(uint32_t column) {
  for_each_key_value(std::exchange(pending_[column], {}), [&](const KeyValue& value) {
    const ValueKind kind = value.is_none   ? ValueKind::none
                           : value.integer ? ValueKind::integer
                                           : ValueKind::word;
    values_.add({column, kind, value.counted.hash, value.counted.rows});
    if (value.integer)
      integers_.add(
          {column, ValueKind::integer, static_cast<uint64_t>(*value.integer) ^ sign_bit, 0});
  });
}

void KeyColumnReader::finish(std::span<KeyColumn> columns,
                             const std::shared_ptr<spill::Tape>& tape) {
  for (uint32_t column = 0; column < columns.size(); ++column) sort_pending(column);
  auto value = values_.read();
  auto integer = integers_.read();
  for (uint32_t column = 0; column < columns.size(); ++column) {
    Vector<ValueSet::Value> none;
    uint64_t distinct = 0;
    uint64_t rows = 0;
    uint64_t words = 0;
    for (; value && value->column == column; ++distinct) {
      const Item first = *value;
      ValueSet::Value counted{first.key, 0};
      for (; value && !(first < *value); ++value) counted.rows += value->rows;
      tape->add(counted);
      rows += counted.rows;
      if (first.kind == ValueKind::none) none.push_back(counted);
      words += first.kind == ValueKind::word ? 1 : 0;
    }
    columns[column].values = ValueSet({tape, distinct}, rows);
    columns[column].nones = ValueSet(std::move(none));
    for (distinct = 0; integer && integer->column == column; ++distinct) {
      const Item first = *integer;
      while (integer && !(first < *integer)) ++integer;
      tape->add(static_cast<int64_t>(first.key ^ sign_bit));
    }
    if (are_nearly_all(distinct, words)) columns[column].integers = {tape, distinct};
  }
}

}  // namespace rinse::discover
