#include "core/profile/tally.h"

#include <algorithm>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/parse/boolean.h"
#include "core/parse/internet.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/profile/sketches.h"
#include "core/text/utf8.h"

namespace rinse::profile {
namespace {

static_assert(static_cast<int>(Kind::text) == static_cast<int>(parse::Kind::text));

bool is_digits(std::string_view value) {
  return std::all_of(value.begin(), value.end(), [](char c) { return ascii::is_digit(c); });
}

}  // namespace

bool is_listed(std::string_view value, std::span<const std::string> stand_ins) {
  return !stand_ins.empty() && std::ranges::any_of(stand_ins, [&](const std::string& word) {
    return word == value || word == parse::trimmed(value);
  });
}

bool is_word(std::string_view doubtful) {
  return std::none_of(doubtful.begin(), doubtful.end(), [](char c) { return ascii::is_digit(c); });
}

bool is_of_kind(std::string_view value, Kind kind) {
  if (is_text(kind)) return true;
  if (kind == Kind::empty) return false;
  if (kind == Kind::code) return is_digits(parse::trimmed(value));
  // Columns of addresses are long, and this spares them the other readers.
  if (kind == Kind::email && parse::check_email(value) == parse::Reason::none) return true;
  return parse::classify(value).fits(static_cast<parse::Kind>(kind));
}

void KindTally::add(std::string_view value, uint64_t count) {
  const parse::Missing missing = parse::missing(value);
  if (missing == parse::Missing::sure) return;
  if (missing == parse::Missing::doubtful && is_word(value)) return;
  counts_[judged] += count;
  const parse::Likeness likeness = parse::classify(value);
  for (size_t kind = 0; kind < parse::kind_count; ++kind) {
    if (likeness.fits(static_cast<parse::Kind>(kind))) counts_[kind] += count;
  }
  value = parse::trimmed(value);
  if (is_digits(value)) {
    if (likeness.fits(parse::Kind::date)) counts_[static_cast<size_t>(Kind::timestamp)] += count;
    counts_[digits] += count;
    if (value.size() > 1 && value[0] == '0') counts_[zero_padded] += count;
  }
  if (likeness.fits(parse::Kind::boolean)) {
    if (const auto truth = parse::read_boolean(value); truth && *truth) counts_[yeses] += count;
    if (value.size() == 1) counts_[initials] += count;
  }
}

void KindTally::merge(const KindTally& other) {
  for (size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
}

uint64_t KindTally::fitting(Kind kind) const {
  if (kind == Kind::code) return counts_[digits];
  return kind < Kind::text ? counts_[static_cast<size_t>(kind)] : counts_[judged];
}

// Plain digits fit many kinds, and are a number unless something speaks against that.
bool KindTally::is_eligible(Kind kind) const {
  const uint64_t count = fitting(kind);
  const uint64_t numbers = fitting(Kind::decimal);
  switch (kind) {
    case Kind::boolean:
      // A column that is all F says nothing of truth.
      return count >= numbers &&
             (counts_[initials] == 0 || (counts_[yeses] > 0 && counts_[yeses] < count));
    case Kind::zip: return count > numbers;
    // "+12025550143" is a number too, but would lose its plus as one.
    case Kind::phone: return count >= numbers && count > counts_[digits];
    case Kind::code: return counts_[zero_padded] > counts_[digits] / 100;
    default: return true;
  }
}

Kind KindTally::likeliest(std::optional<Kind> expected) const {
  if (counts_[judged] == 0) return Kind::empty;
  const uint64_t needed = counts_[judged] - counts_[judged] / 3;
  if (expected && fitting(*expected) >= needed) return *expected;
  // A timestamp and a decimal stand also for a date and an integer.
  constexpr std::array narrowest_first = {Kind::boolean, Kind::timestamp, Kind::time, Kind::email,
                                          Kind::url,     Kind::uuid,      Kind::zip,  Kind::phone,
                                          Kind::code,    Kind::decimal};
  uint64_t best = 0;
  for (const Kind kind : narrowest_first) {
    if (is_eligible(kind)) best = std::max(best, fitting(kind));
  }
  if (best < needed) return Kind::text;
  return *std::find_if(narrowest_first.begin(), narrowest_first.end(), [&](Kind kind) {
    return fitting(kind) >= best - best / 20 && is_eligible(kind);
  });
}

void KindTally::write(ByteWriter& out) const {
  for (const uint64_t count : counts_) out.count(count);
}

void KindTally::read(ByteReader& in, uint64_t rows) {
  for (uint64_t& count : counts_) count = in.count(rows);
}

KindTally kinds_of_sample(const Dictionary& values, std::span<const std::string> stand_ins) {
  constexpr uint64_t wanted = 2000;
  const uint64_t one_in = values.size() / wanted + 1;
  const uint64_t hashes_taken = UINT64_MAX / one_in;
  const uint64_t common = total_count(values) / wanted;
  KindTally kinds;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    const std::string_view value = values.value(code);
    const bool is_common = one_in == 1 || values.count(code) > common;
    if ((is_common || hash(value) < hashes_taken) && !is_listed(value, stand_ins)) {
      kinds.add(value, values.count(code) * (is_common ? 1 : one_in));
    }
  }
  return kinds;
}

void TextTally::add(const Dictionary& values, TypeOrder order, bool skip_missing, Kind kind,
                    std::span<const std::string> stand_ins) {
  TextTally more;
  more.min_length = UINT64_MAX;
  std::string_view least;
  std::string_view most;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    const uint64_t count = values.count(code);
    ticker.tick(1 + value.size() / 64);
    const parse::Missing missingness = skip_missing ? parse::missing(value) : parse::Missing::no;
    if (missingness == parse::Missing::sure || is_listed(value, stand_ins)) {
      more.missing += count;
      continue;
    }
    if (missingness == parse::Missing::doubtful && is_word(value)) {
      more.doubtful += count;
    } else if (!is_ordered(kind) && is_of_kind(value, kind)) {
      more.fitting += count;
    }
    if (more.present == 0) least = most = value;
    if (order(value, least)) least = value;
    if (order(most, value)) most = value;
    const uint64_t length = ascii::only(value) ? value.size() : utf8::length(value);
    more.min_length = std::min(more.min_length, length);
    more.max_length = std::max(more.max_length, length);
    more.total_length += static_cast<double>(length) * static_cast<double>(count);
    more.present += count;
  }
  more.low = abridged(least);
  more.high = abridged(most);
  merge(more, order);
}

void TextTally::merge(const TextTally& other, TypeOrder order) {
  missing += other.missing;
  if (other.present == 0) return;
  low = present == 0 ? other.low : std::min(low, other.low, order);
  high = present == 0 ? other.high : std::max(high, other.high, order);
  min_length = present == 0 ? other.min_length : std::min(min_length, other.min_length);
  max_length = std::max(max_length, other.max_length);
  total_length += other.total_length;
  present += other.present;
  doubtful += other.doubtful;
  fitting += other.fitting;
}

void TextTally::write(ByteWriter& out) const {
  for (const uint64_t count : {missing, doubtful, max_length, min_length}) out.count(count);
  out.real(total_length);
  out.text(low);
  out.text(high);
}

void TextTally::read(ByteReader& in, uint64_t rows) {
  missing = in.count(rows);
  present = rows - missing;
  doubtful = in.count(present);
  max_length = in.count();
  min_length = in.count(max_length);
  total_length = in.real();
  low = in.text();
  high = in.text();
}

}  // namespace rinse::profile
