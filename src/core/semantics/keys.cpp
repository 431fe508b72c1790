#include "core/semantics/keys.h"

#include <algorithm>

#include "core/parse/quantity.h"
#include "core/semantics/name_evidence.h"
#include "core/semantics/names.h"

namespace rinse::semantics {
namespace {

// Best first.
enum class KeyRank : uint8_t { stated, declared, named, identifier, label, line_number, other };

bool mentions_one_of(const Name& name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return name.has(word); });
}

KeyRank rank_as_key(std::string_view column_name, const ColumnInfo& info) {
  const Name name(column_name);
  if (info.stated.holds == Holds::identifier) return KeyRank::stated;
  if (info.holds == Holds::row_id && (info.stated.holds || info.declared.is_automatic ||
                                      mentions_one_of(name, {"row", "line", "record"}) ||
                                      (!name.has("id") && !info.declared.is_key))) {
    return KeyRank::line_number;
  }
  if (info.declared.is_key) return KeyRank::declared;
  if (name.has("id")) return KeyRank::named;
  if (info.holds == Holds::identifier) return KeyRank::identifier;
  const bool is_made_unique =
      info.holds == Holds::code || info.holds == Holds::email || info.holds == Holds::url;
  return is_made_unique || info.declared.unique ? KeyRank::label : KeyRank::other;
}

}  // namespace

std::optional<size_t> likeliest_key(std::span<const std::string> names,
                                    std::span<const ColumnInfo> infos,
                                    const std::vector<bool>& can_be_key) {
  std::optional<std::pair<KeyRank, size_t>> best;
  for (size_t i = 0; i < names.size(); ++i) {
    if (!can_be_key[i]) continue;
    const std::pair one(rank_as_key(names[i], infos[i]), i);
    best = std::min(best.value_or(one), one);
  }
  return best ? std::optional(best->second) : std::nullopt;
}

std::string name_key(std::string_view name) { return run_together(Name(name).words); }

bool is_sign_of_event(std::string_view name, const ColumnInfo& info) {
  const NameEvidence evidence(name);
  if (info.holds == Holds::event_time) return evidence.is_bare || evidence.of_event;
  if (info.holds <= Holds::code) return evidence.of_event;
  return is_quantity(info.holds) &&
         mentions_one_of(Name(name), {"amount", "quantity", "total", "paid"});
}

bool is_named_for_events(std::string_view table_name) { return NameEvidence(table_name).of_event; }

bool is_named_for_secrets(std::string_view name) {
  constexpr std::array endings = {"password", "passwd", "pwd",  "passphrase",
                                  "passcode", "secret", "token"};
  const std::string letters = run_together(split_words(name));
  return std::ranges::any_of(endings, [&](const char* end) { return letters.ends_with(end); });
}

bool is_named_for_unit(std::string_view name, std::string_view unit) {
  return std::ranges::any_of(split_words(name), [&](const std::string& word) {
    const std::string amount = "2 " + (word == "age" ? "years" : word);
    const auto quantity = parse::read_quantity(amount, parse::DecimalMark::point);
    return quantity && quantity->unit == unit;
  });
}

}  // namespace rinse::semantics
