#include "core/text/escapes.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/base/ascii.h"
#include "core/text/utf8.h"

namespace rinse::text {
namespace {

// clang-format off
// From U+00A0 on.
constexpr auto latin1_entities = std::to_array<std::string_view>({
  "nbsp", "iexcl", "cent", "pound", "curren", "yen", "brvbar", "sect", "uml", "copy", "ordf",
  "laquo", "not", "shy", "reg", "macr", "deg", "plusmn", "sup2", "sup3", "acute", "micro", "para",
  "middot", "cedil", "sup1", "ordm", "raquo", "frac14", "frac12", "frac34", "iquest", "Agrave",
  "Aacute", "Acirc", "Atilde", "Auml", "Aring", "AElig", "Ccedil", "Egrave", "Eacute", "Ecirc",
  "Euml", "Igrave", "Iacute", "Icirc", "Iuml", "ETH", "Ntilde", "Ograve", "Oacute", "Ocirc",
  "Otilde", "Ouml", "times", "Oslash", "Ugrave", "Uacute", "Ucirc", "Uuml", "Yacute", "THORN",
  "szlig", "agrave", "aacute", "acirc", "atilde", "auml", "aring", "aelig", "ccedil", "egrave",
  "eacute", "ecirc", "euml", "igrave", "iacute", "icirc", "iuml", "eth", "ntilde", "ograve",
  "oacute", "ocirc", "otilde", "ouml", "divide", "oslash", "ugrave", "uacute", "ucirc", "uuml",
  "yacute", "thorn", "yuml"});
static_assert(latin1_entities.size() == 0x60);

constexpr auto other_entities = std::to_array<std::pair<std::string_view, char32_t>>({
  {"amp", '&'}, {"AMP", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''},
  {"OElig", 0x152}, {"oelig", 0x153}, {"Scaron", 0x160}, {"scaron", 0x161}, {"ndash", 0x2013},
  {"mdash", 0x2014}, {"lsquo", 0x2018}, {"rsquo", 0x2019}, {"ldquo", 0x201C}, {"rdquo", 0x201D},
  {"bull", 0x2022}, {"hellip", 0x2026}, {"euro", 0x20AC}, {"trade", 0x2122}, {"le", 0x2264},
  {"ge", 0x2265}});
// clang-format on

// For what stands between & and ;. Gives 0 for an unknown one, or one that is no character of text.
char32_t character_of_entity(std::string_view name) {
  if (!name.starts_with('#')) {
    const auto* latin = std::ranges::find(latin1_entities, name);
    if (latin != latin1_entities.end()) return 0xA0 + (latin - latin1_entities.begin());
    const auto* other = std::ranges::find_if(
        other_entities, [&](const auto& entity) { return entity.first == name; });
    return other == other_entities.end() ? 0 : other->second;
  }
  const bool is_hexadecimal = name.size() > 1 && ascii::to_lower(name[1]) == 'x';
  name.remove_prefix(is_hexadecimal ? 2 : 1);
  uint32_t c = 0;
  const char* end = name.data() + name.size();
  if (std::from_chars(name.data(), end, c, is_hexadecimal ? 16 : 10).ptr != end) return 0;
  const bool is_control = (c < ' ' && !ascii::is_space(c)) || (c >= 0x7F && c < 0xA0);
  return is_control || (c >= 0xD800 && c < 0xE000) || c > 0x10FFFF ? 0 : c;
}

std::string with_each_replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result += text;
}

// Whether the text has the quote, and only ever as part of `escaped`.
bool is_always_escaped(std::string_view text, std::string_view escaped) {
  const std::string rest = with_each_replaced(text, escaped, "");
  return rest.size() < text.size() && rest.find(escaped.back()) == std::string::npos &&
         std::ranges::any_of(rest, ascii::is_alphanumeric);
}

}  // namespace

std::string decode_entities(std::string_view value) {
  constexpr size_t longest_name = 8;
  std::string decoded;
  for (size_t at = 0; at < value.size();) {
    char32_t c = static_cast<unsigned char>(value[at++]);
    if (c != '&') {
      decoded += static_cast<char>(c);
      continue;
    }
    // The & that an entity gives may start the next.
    while (c == '&') {
      const size_t length = value.substr(at, longest_name + 1).find(';');
      const char32_t next =
          length == std::string_view::npos ? 0 : character_of_entity(value.substr(at, length));
      if (next == 0) break;
      c = next;
      at += length + 1;
    }
    utf8::append(decoded, c);
  }
  return decoded;
}

std::string undo_escapes(std::string_view value) {
  std::string text = with_each_replaced(value, "_x000D_", "\r");
  // Two quotes with no word after them are an empty text.
  while (is_always_escaped(text, R"("")") && text.find(R"("")") != text.rfind(R"("")") &&
         ascii::is_alphanumeric(
             text[std::min(text.size(), text.find_first_not_of('"', text.find('"')))])) {
    text = with_each_replaced(text, R"("")", R"(")");
  }
  for (const std::string_view escaped : {R"(\")", R"(\')"}) {
    while (is_always_escaped(text, escaped))
      text = with_each_replaced(text, escaped, escaped.substr(1));
  }
  // After a digit, two apostrophes are inches or seconds.
  const size_t at = text.find("''");
  if (at != std::string::npos && at > 0 && ascii::is_letter(text[at - 1]) &&
      ascii::is_letter(text[at + 2]) && is_always_escaped(text, "''")) {
    return with_each_replaced(text, "''", "'");
  }
  return text;
}

}  // namespace rinse::text
