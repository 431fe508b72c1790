#include "core/match/field.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/match/normalize.h"
#include "core/parse/name_words.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

// Trigrams forgive typing errors, which matter less the more words there are to agree.

constexpr double longest_with_trigrams = 120;
constexpr double most_trigrams = 30e6;

// A bit for each character, and another for its second occurrence.
uint64_t letters_of(std::string_view value) {
  uint64_t letters = 0;
  for (size_t at = 0; at < value.size();) {
    const char32_t c = utf8::next(value, at);
    const uint64_t bit = uint64_t{1} << (ascii::is_digit(c) ? c - '0' + 22 : c % 32);
    letters |= (letters & bit) != 0 ? bit << 32 : bit;
  }
  return letters;
}

// The share of a value that no other record has. A table is only a sample of the values there
// are, so it is below one in `records`: far below for a long identifier or text.
double unseen_share(std::string_view value, Method method, double records) {
  constexpr double days_in_a_lifetime = 30'000;
  if (method == Method::date && value.size() <= 8) return 1 / days_in_a_lifetime;
  double bits = 0;
  for (const char c : value.substr(0, 40)) bits += ascii::is_digit(c) ? 3.3 : 1.5;
  const double sample = std::max(records, 500.0);
  const bool is_name = method >= Method::name && method <= Method::family_part;
  const double least = is_name ? 1 / (8 * sample) : 1 / (sample * sample);
  return std::clamp(std::exp2(-bits), least, 1 / std::max(records, 1.0));
}

// A number's amount, or a date's day; NaN for a date that could not be read.
double amount_of(std::string_view value, Method method) {
  if (method == Method::number) {
    double amount = 0;
    std::from_chars(value.begin(), value.end(), amount);
    return amount;
  }
  int digits = 0;
  if (value.size() < 8 ||
      std::from_chars(value.begin(), value.begin() + 8, digits).ptr != value.begin() + 8) {
    return NAN;
  }
  const parse::Date date{digits / 10000, digits / 100 % 100, digits % 100};
  return date.year * 365.25 + date.month * 30.4 + date.day;
}

}  // namespace

Vector<Code> Field::add(const Dictionary& column) {
  Normalizer normalize(method_, column);
  Vector<Code> codes(column.size());
  constexpr Code batch = 1024;
  std::vector<Cell> cells;
  Arena arena;
  for (Code first = 0; first < column.size(); first += batch) {
    check_interrupts();
    cells.clear();
    arena.clear();
    for (Code code = first; code < std::min(column.size(), first + batch); ++code) {
      const std::string_view value = normalize(column.value(code));
      cells.push_back(value.empty() ? Cell() : arena.copy(value));
    }
    values_.add(cells, std::span(codes).subspan(first, cells.size()));
  }
  return codes;
}

void Field::prepare(std::span<const uint32_t> counts, size_t records) {
  uint64_t present = 0;
  uint64_t collisions = 0;
  uint64_t bytes = 0;
  for (Code code = 0; code < size(); ++code) {
    present += counts[code];
    collisions += uint64_t{counts[code]} * (counts[code] - 1);
    bytes += value(code).size();
  }
  const auto total = static_cast<double>(present);
  present_ = total;
  collision_rate_ = present > 1 ? static_cast<double>(collisions) / (total * (total - 1)) : 0;
  mean_length_ = static_cast<double>(bytes) / std::max<Code>(size(), 1);

  InterruptTicker ticker;
  const bool is_given = method_ == Method::given_name || method_ == Method::given_part;
  facts_.resize(size());
  for (Code code = 0; code < size(); ++code) {
    const std::string_view text = value(code);
    ticker.tick(text.size());
    // The two records that are being compared say nothing about how common their value is.
    const double others = std::max<double>(counts[code], 2) - 2;
    const double share = others / total + unseen_share(text, method_, static_cast<double>(records));
    const double steps = std::clamp(-std::log2(share) * Agreement::steps_per_bit, 0.0, 255.0);
    facts_[code] = {letters_of(text), counts[code],
                    static_cast<uint16_t>(std::min<size_t>(utf8::length(text), UINT16_MAX)),
                    static_cast<uint8_t>(std::lround(steps)),
                    is_given && !parse::formal_names(text).empty()};
    if (method_ == Method::number || method_ == Method::date) {
      amounts_.push_back(amount_of(text, method_));
    }
  }

  using Terms = TermVectors::Terms;
  if (looks_within(method_)) vectors_ = TermVectors(values_, Terms::words_in_order);
  if (method_ == Method::text || method_ == Method::address) {
    const bool trigrams =
        mean_length_ <= longest_with_trigrams && static_cast<double>(bytes) <= most_trigrams;
    vectors_ = TermVectors(values_, trigrams ? Terms::words_and_trigrams : Terms::words);
  }
}

}  // namespace rinse::match
