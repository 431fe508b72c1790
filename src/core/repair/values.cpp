#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/base/ascii.h"
#include "core/parse/boolean.h"
#include "core/parse/check.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/parse/standardize.h"
#include "core/repair/passes.h"
#include "core/repair/variation.h"
#include "core/text/mojibake.h"
#include "core/text/tidy.h"
#include "core/text/utf8.h"

// The faults that a value shows by itself, given what kind of column it is in.
namespace rinse::repair {
namespace {

using profile::Kind;
using Verdict = std::optional<Draft::Note>;

constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

// The meaning of a value under one coding, or nothing if it has none there.
using Decoder = std::optional<std::string> (*)(std::string_view);

std::optional<std::string> as_boolean(std::string_view value) {
  const auto truth = parse::read_boolean(value);
  if (!truth) return std::nullopt;
  return *truth ? "true" : "false";
}

template <parse::Standard standard>
std::optional<std::string> as(std::string_view value) {
  return parse::standardize(value, standard);
}

// By code; empty unless nearly all the rows have a meaning.
std::vector<std::optional<std::string>> decode(const Dictionary& values, uint64_t rows,
                                               Decoder decoder) {
  std::vector<std::optional<std::string>> meanings;
  uint64_t unknown = 0;
  for (Code code = 0; code < values.size(); ++code) {
    meanings.push_back(decoder(values.value(code)));
    if (!meanings.back()) unknown += values.count(code);
    if (unknown > rows / 10) return {};
  }
  return meanings;
}

std::string why_illegal(const profile::Looks& looks, std::string_view value) {
  std::optional<parse::Check> check;
  if (profile::is_number(looks.kind)) {
    check = parse::Check::number;
  } else if (looks.kind != Kind::zip && looks.kind != Kind::phone && looks.kind != Kind::code) {
    check = choose<parse::Check>(name_of(looks.kind));
  }
  const std::string clause =
      check ? parse::why_not(value, *check, {{looks.date_order}, looks.decimal_mark}) : "";
  return fmt::format("the column holds {} values{}{}", name_of(looks.kind),
                     clause.empty() ? "" : ", but ", clause);
}

}  // namespace

bool may_be_an_answer(std::string_view value) {
  return utf8::length(value) > 4 && value.find_first_of("/#(<[\\0123456789") == std::string::npos &&
         std::any_of(value.begin(), value.end(), [](char c) { return c != '-' && c != '?'; });
}

std::vector<std::string_view> signs_in(const Dictionary& values) {
  std::vector<std::string_view> signs;
  const bool has_plus = values.find("+").has_value();
  if (has_plus && values.find("-")) signs.emplace_back("-");
  if (!values.find("/")) return signs;
  uint64_t paths = 0;
  for (Code code = 0; code < values.size(); ++code) {
    paths += values.value(code).starts_with('/') ? 1 : 0;
  }
  if (has_plus || (paths > 1 && paths * 2 > values.size())) signs.emplace_back("/");
  return signs;
}

void apply_replacements(Draft& draft, size_t column) {
  const format::Review& review = draft.knowledge().columns[column].review;
  if (review.replacements.empty()) return;
  draft.mark_values(column, [&](Code /*code*/, std::string_view value) -> Verdict {
    const std::optional<Cell> replacement = review.replacement(value);
    if (!replacement) return std::nullopt;
    return draft.note(column, {Fault::replacement, Action::replace, 1, replacement,
                               "your replacements or your dictionary say so"});
  });
}

void clean_characters(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    if (text::is_tidy_ascii(value)) return std::nullopt;
    const std::string decoded = text::fix_encoding(value);
    // The layout of a text of several lines is meant.
    const bool has_lines = parse::trimmed(decoded).find('\n') != std::string_view::npos;
    const std::string tidy = has_lines ? decoded : text::tidy(decoded);
    if (decoded != value) {
      return draft.note(column, {Fault::encoding, Action::replace, 0.98, tidy,
                                 "UTF-8 was read in another encoding"});
    }
    if (value.find(replacement_character) != std::string_view::npos) {
      return draft.note(column, {Fault::encoding, Action::review, 0.95, std::nullopt,
                                 "a character was lost in a conversion"});
    }
    if (tidy == value || tidy.empty()) return std::nullopt;
    // Spacing inside a value that is always written so does not part it from its like.
    if (parse::trimmed(value) == value && values.count(code) > 2 && !values.find(tidy)) {
      return std::nullopt;
    }
    return draft.note(column, {Fault::spacing, Action::replace, 0.98, tidy,
                               "it has stray spaces or invisible characters"});
  });
}

void clear_stand_ins(Draft& draft, size_t column) {
  const profile::Looks& looks = draft.traits(column).looks;
  if (looks.missing == 0) return;
  const Dictionary& values = draft[column].dictionary;
  const std::vector<std::string_view> signs = signs_in(values);
  draft.mark_values(column, [&](Code /*code*/, std::string_view value) -> Verdict {
    if (!looks.is_missing(value) || std::ranges::count(signs, value) > 0) return std::nullopt;
    const bool is_sure = !profile::is_text(looks.kind) || !may_be_an_answer(parse::trimmed(value));
    return draft.note(column, {Fault::stand_in, is_sure ? Action::replace : Action::review,
                               is_sure ? 0.95 : 0.6, Cell(), "it stands for a missing value"});
  });
}

void unify_codings(Draft& draft, size_t column) {
  constexpr Code max_spellings = 2000;
  const Dictionary& values = draft[column].dictionary;
  if (values.size() > max_spellings || profile::is_ordered(draft.traits(column).looks.kind)) return;
  using enum parse::Standard;
  for (const Decoder decoder : {as_boolean, as<gender>, as<us_state>, as<country>}) {
    const auto meanings = decode(values, draft.filled(column), decoder);
    if (meanings.empty()) continue;
    std::map<std::string_view, Code> usual;
    for (const Code code : values.codes_by_count()) {
      if (meanings[code]) usual.emplace(*meanings[code], code);
    }
    draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
      if (!meanings[code] || usual[*meanings[code]] == code) return std::nullopt;
      const Code other = usual[*meanings[code]];
      const bool is_case = variation(value, values.value(other)) == Fault::letter_case;
      // "Scotland" has the code of the United Kingdom, but says more.
      const bool may_say_more =
          decoder == as<country> && value.size() > 3 &&
          ascii::to_lower(value[0]) != ascii::to_lower(values.value(other)[0]);
      if (may_say_more && values.value(other).size() > 3) return std::nullopt;
      return draft.note(
          column,
          {is_case ? Fault::letter_case : Fault::coding,
           may_say_more ? Action::review : Action::replace, 0.9, values.value(other),
           fmt::format("it means the same, and {} of the rows write it so", values.count(other))});
    });
    return;
  }
}

void find_illegal_values(Draft& draft, size_t column) {
  const format::Review& review = draft.knowledge().columns[column].review;
  if (!review.marks.empty()) {
    draft.mark_values(column, [&](Code /*code*/, std::string_view value) -> Verdict {
      const std::optional<std::string> format = review.violation(value);
      if (!format) return std::nullopt;
      return draft.note(column, {Fault::illegal, Action::review, 1, std::nullopt,
                                 fmt::format("the format {} is marked as violating", *format)});
    });
  }

  const profile::Looks& looks = draft.traits(column).looks;
  if (profile::is_text(looks.kind) || looks.fitting == looks.present) return;
  // Other countries have other postcodes, and other makers other part numbers.
  const bool has_strict_kind = looks.kind != Kind::zip && looks.kind != Kind::code &&
                               looks.kind != Kind::phone && looks.kind != Kind::boolean &&
                               !profile::is_number(looks.kind);
  if (!has_strict_kind && looks.fit() < 0.8) return;
  const Dictionary& values = draft[column].dictionary;
  draft.mark_values(column, [&](Code code, std::string_view value) -> Verdict {
    if (looks.fits(value) || looks.is_missing(value)) return std::nullopt;
    // "Maybe" beside yes and no, or "5+" beside 1 to 4.
    if (!has_strict_kind && values.count(code) > std::max<uint64_t>(2, looks.present / 20)) {
      return std::nullopt;
    }
    return draft.note(column, {Fault::illegal, Action::review, looks.fit(), std::nullopt,
                               why_illegal(looks, value)});
  });
}

}  // namespace rinse::repair
