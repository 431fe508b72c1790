#include "core/profile/design.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::profile {
namespace {

std::string text_type(const Summary& summary, const Stats& stats) {
  uint64_t longest = stats.text.max_length;
  if (stats.inferred.present == 0 || (stats.inferred.missing > 0 && !summary.exact()))
    return "text";
  // A stand-in may be longer than any value.
  for (Code code = 0; code < summary.values().size() && stats.inferred.missing > 0; ++code) {
    check_interrupts();
    longest = std::max<uint64_t>(longest, utf8::length(summary.values().value(code)));
  }
  if (longest == stats.text.min_length && longest <= 20 && stats.distinct >= 10) {
    return fmt::format("varchar({})", longest);
  }
  // With room for longer values than today's.
  for (const uint64_t size : {10, 20, 50, 100, 255}) {
    if (longest + longest / 4 <= size) return fmt::format("varchar({})", size);
  }
  return "text";
}

std::string sized_type(const Summary& summary, const Stats& stats, const std::string& type) {
  if (type == "text") return text_type(summary, stats);
  const Tally& tally = stats.tally;
  if (type != "numeric" || stats.typed || stats.inferred.is_ambiguous() || tally.decimals > 6 ||
      tally.whole_digits > 30)
    return type;
  return fmt::format("numeric({}, {})", tally.whole_digits + 2 + tally.decimals, tally.decimals);
}

// "7" and "+7" are two texts but one integer, and so are two spellings of one UUID.
bool has_several_spellings(const Stats& stats) {
  return !stats.typed &&
         (stats.inferred.kind == Kind::integer || stats.inferred.kind == Kind::uuid);
}

bool stays_unique(const Summary& summary, const Stats& stats) {
  if (!has_several_spellings(stats)) return true;
  // Hashes, since a second dictionary might not fit. A collision would only cost a key.
  Vector<uint64_t> converted(summary.values().size());
  InterruptTicker ticker;
  for (Code code = 0; code < summary.values().size(); ++code, ticker.tick())
    converted[code] = hash_as_key(summary.values().value(code), stats);
  interruptible_sort(converted);
  return std::adjacent_find(converted.begin(), converted.end()) == converted.end();
}

bool can_be_key(const Summary& summary, const Stats& stats) {
  return is_of_key_kind(summary, stats) && stats.is_unique == true && stays_unique(summary, stats);
}

std::string tidy_name(std::string_view name) {
  constexpr size_t max_bytes = 54;
  std::string tidy;
  char32_t previous = 0;
  for (size_t at = 0; at < name.size() && tidy.size() < max_bytes - 4;) {
    const char32_t c = utf8::next(name, at);
    const auto in_word = [](char32_t x) {
      return unicode::is_letter(x) || unicode::is_digit(x) || unicode::is_mark(x);
    };
    if (in_word(c)) {
      const bool hump = unicode::is_upper(c) && !unicode::is_upper(previous);
      if (!tidy.empty() && (!in_word(previous) || hump)) tidy += '_';
      utf8::append(tidy, unicode::to_lower(c));
    }
    previous = c;
  }
  return tidy.empty() ? "unnamed" : tidy;
}

}  // namespace

bool is_of_key_kind(const Summary& summary, const Stats& stats) {
  const InferredType& inferred = stats.inferred;
  const bool of_key_kind = inferred.kind == Kind::integer || inferred.kind == Kind::uuid ||
                           (summary.type() == "text" && !is_ordered(inferred.kind) &&
                            inferred.kind != Kind::boolean && stats.text.max_length <= 64);
  return of_key_kind && inferred.fitting == summary.rows();
}

uint64_t hash_as_key(std::string_view value, const Stats& stats) {
  if (!has_several_spellings(stats)) return hash(value);
  if (stats.inferred.kind == Kind::integer)
    return hash(canonical(value, scale_of(stats.inferred), Kind::integer).value_or(""));
  std::string form;
  for (const char c : value) {
    if (ascii::is_alphanumeric(c)) form += ascii::to_lower(c);
  }
  return hash(form);
}

ColumnDesign design_column(const Summary& summary, const Stats& stats, const std::string& type) {
  const InferredType& inferred = stats.inferred;
  const bool is_converted = type != "text" && !stats.typed;
  return {.type = sized_type(summary, stats, type),
          .not_null = summary.rows() > 0 && inferred.present == summary.rows(),
          .can_be_key = can_be_key(summary, stats),
          .misfits = is_converted ? inferred.present - inferred.fitting : 0};
}

std::vector<std::string> tidy_names(std::span<const std::string> names) {
  // The system's columns.
  std::set<std::string> taken = {"ctid", "xmin", "xmax", "cmin", "cmax", "tableoid"};
  std::vector<std::string> result;
  for (const std::string& name : names) {
    check_interrupts();
    const std::string stem = tidy_name(name);
    std::string tidy = stem;
    for (int number = 2; !taken.insert(tidy).second; ++number) {
      tidy = fmt::format("{}_{}", stem, number);
    }
    result.push_back(tidy);
  }
  return result;
}

}  // namespace rinse::profile
