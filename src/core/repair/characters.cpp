#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/parse/plain.h"
#include "core/repair/detectors.h"
#include "core/repair/rewrite.h"
#include "core/semantics/reading.h"

// What programs and careless keys leave in a value.
namespace rinse::repair {
namespace {

// As "<p>", "</p>" and "<a href=" are, but not "<ann@example.org>" or "<none>".
bool has_tag(std::string_view value) {
  constexpr std::array tags = {"</", "/>", "<br>", "<p>", "<li>", "<b>", "<i>", "=\""};
  return value.find('<') != std::string_view::npos &&
         std::ranges::any_of(
             tags, [&](const char* tag) { return value.find(tag) != std::string_view::npos; });
}

// In a program, every space and escape is meant.
bool holds_code(const Draft& draft, size_t column) {
  constexpr std::array marks = {" = ", "==", ":=", "()", ");", "&&", "(\"", "('"};
  uint64_t statements = 0;
  draft.for_each_value(column, [&](Code /*code*/, std::string_view value) {
    const auto has = [&](const char* mark) { return value.find(mark) != std::string_view::npos; };
    const auto is_in_a_mark = [](char c) { return c == '=' || c == '(' || c == '&'; };
    if (std::ranges::any_of(value, is_in_a_mark) && !value.ends_with('=') &&
        std::ranges::any_of(marks, has))
      ++statements;
  });
  return statements >= prior::established && statements * 4 > draft[column].dictionary.size();
}

// In HTML, XML, JSON or a program, escapes are meant.
bool holds_markup(const Draft& draft, size_t column) {
  bool has_markup = false;
  draft.for_each_value(column, [&](Code /*code*/, std::string_view value) {
    has_markup =
        has_markup || value.starts_with("{\"") || value.starts_with("[\"") || has_tag(value);
  });
  return draft.in_any_part(column, Conventions::Topic::markup, has_markup) ||
         holds_code(draft, column);
}

// Words, in which a symbol is out of place.
bool holds_words(const Draft& draft, size_t column) {
  const semantics::Holds holds = draft.info(column).holds;
  return profile::is_text(draft.inferred(column).kind) &&
         (semantics::is_name(holds) || semantics::is_place(holds) ||
          holds == semantics::Holds::category || holds == semantics::Holds::text);
}

// Symbols that end no word, or a footnote's "[1]".
std::string_view junk_at_end_of(std::string_view value) {
  size_t start = value.find_last_not_of(",;|\\_*~^` ") + 1;
  const size_t bracket = value.rfind('[');
  if (value.ends_with(']') && bracket != std::string_view::npos && bracket + 2 < value.size() &&
      std::ranges::all_of(value.substr(bracket + 1, value.size() - bracket - 2), ascii::is_digit)) {
    start = value.substr(0, bracket).find_last_not_of(' ') + 1;
  }
  const bool is_signs = ascii::only(value) && std::ranges::none_of(value, ascii::is_alphanumeric);
  return start == 0 || is_signs ? std::string_view() : value.substr(start);
}

// The place of a symbol or a digit between two letters.
std::optional<size_t> stray_place_in(std::string_view value, bool with_digits) {
  for (size_t at = 1; at + 1 < value.size(); ++at) {
    const char c = value[at];
    if (ascii::is_letter(c) || c == ' ' || !ascii::is_letter(value[at - 1]) ||
        !ascii::is_letter(value[at + 1]))
      continue;
    if (std::string_view("#$%^*~|\\<>{}?").find(c) != std::string_view::npos ||
        (with_digits && ascii::is_digit(c))) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace

void find_broken_encoding(Draft& draft, size_t column) {
  draft.propose_rewrite(column, Method::encoding, {}, Fault::encoding,
                        "UTF-8 was read in another encoding");
}

void find_entities(Draft& draft, size_t column) {
  if (holds_markup(draft, column)) return;
  draft.propose_rewrite(column, Method::entities, {}, Fault::artefact, "it has an entity of HTML");
}

void find_escapes(Draft& draft, size_t column) {
  if (holds_markup(draft, column)) return;
  draft.propose_rewrite(column, Method::escapes, {}, Fault::artefact,
                        "it is escaped for another program");
}

void find_stray_spaces(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  if (semantics::is_padded(values, draft.info(column)) || holds_code(draft, column)) return;
  draft.propose_rewrite(column, Method::spacing, {}, Fault::spacing,
                        "it has stray spaces or invisible characters");
  // Spacing inside a value that is always written so does not part it from its like.
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (draft.rows_in_table(column, code) < prior::established || parse::trimmed(value) != value)
      return;
    if (const auto tidy = respaced(value); tidy && !values.find(*tidy)) draft.spare(column, code);
  });
}

void find_junk_suffixes(Draft& draft, size_t column) {
  if (!profile::is_text(draft.inferred(column).kind)) return;
  Dictionary suffixes;
  draft.for_each_value(column, [&](Code /*code*/, std::string_view value) {
    if (const std::string_view junk = junk_at_end_of(value); !junk.empty()) suffixes.add(junk);
  });
  if (suffixes.size() == 0) return;
  const Dictionary& values = draft[column].dictionary;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    const std::string_view junk = junk_at_end_of(value);
    if (junk.empty()) return;
    const std::string_view stem = value.substr(0, value.size() - junk.size());
    const uint64_t alike = suffixes.count(*suffixes.find(junk));
    const bool recurs = alike >= prior::established;
    if ((!recurs && !values.find(stem)) || alike == values.size()) return;
    draft.propose(column, code,
                  {Fault::artefact, Basis::guess, stem,
                   recurs ? fmt::format("{} values end in {}", alike, in_quotes(junk))
                          : fmt::format("other rows have it without the {}", in_quotes(junk))},
                  Evidence::odds(recurs ? prior::likely : prior::even));
  });
}

void find_stray_characters(Draft& draft, size_t column) {
  constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
  const bool has_words = holds_words(draft, column) && !holds_markup(draft, column);
  const semantics::Holds holds = draft.info(column).holds;
  const bool with_digits = semantics::names_person(holds) || holds == semantics::Holds::city;
  // By character, the values that have it anywhere.
  std::array<uint32_t, 128> having{};
  Vector<std::pair<Code, size_t>> strays;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (value.find(replacement_character) != std::string_view::npos) {
      draft.propose(column, code,
                    {Fault::encoding, Basis::invalid, {}, "a character was lost in a conversion"},
                    Evidence::certain());
    }
    if (!has_words) return;
    if (const std::optional<size_t> at = stray_place_in(value, with_digits))
      strays.emplace_back(code, *at);
    for (const unsigned char c : value) having[c % having.size()] += c < having.size() ? 1 : 0;
  });
  const Dictionary& values = draft[column].dictionary;
  // Titles and prose quote formulas and brands.
  const bool is_free = holds == semantics::Holds::text || holds == semantics::Holds::title;
  for (const auto& [code, at] : strays) {
    std::string value(values.value(code));
    const char stray = value[at];
    if (having[stray] > prior::established + values.size() / 100) continue;
    // It may as well have taken the place of a letter.
    constexpr double was_added = 0.5;
    draft.propose(
        column, code,
        {Fault::stray_character, Basis::guess, value.erase(at, 1),
         fmt::format("hardly another value has a {}, and this one is inside a word", stray)},
        Evidence::odds(is_free ? prior::even : prior::likely, was_added));
  }
}

}  // namespace rinse::repair
