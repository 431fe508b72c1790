#include "core/load/spelling.h"

#include <cstdint>

#include "core/base/ascii.h"
#include "core/parse/plain.h"
#include "core/text/fold.h"
#include "core/text/tidy.h"

namespace rinse::load {

namespace {

constexpr std::string_view punctuation_of_items = "{}[](),";

// Up to the next punctuation outside quotes, without its quotes and escapes.
std::optional<std::string> take_item(std::string_view& text) {
  std::string item;
  bool is_quoted = false;
  size_t at = 0;
  for (; at < text.size(); ++at) {
    if (!is_quoted && punctuation_of_items.find(text[at]) != std::string_view::npos) break;
    if (text[at] == '"') {
      is_quoted = !is_quoted;
    } else {
      item += text[text[at] == '\\' && at + 1 < text.size() ? ++at : at];
    }
  }
  if (is_quoted) return std::nullopt;
  text.remove_prefix(at);
  return std::string(parse::trimmed(item));
}

std::string quoted_item(std::string_view item) {
  std::string text = "\"";
  for (const char c : item) {
    if (c == '"' || c == '\\') text += '\\';
    text += c;
  }
  return text + '"';
}

std::string change_items(std::string_view text, FunctionRef<std::string(std::string_view)> change,
                         bool may_nest) {
  // An array may start with its bounds: [0:1]={a,b}
  const size_t bounds = text.find("]={");
  std::string result(text.substr(0, bounds == std::string_view::npos ? 0 : bounds + 2));
  text.remove_prefix(result.size());
  while (!text.empty()) {
    const std::string_view start = text;
    const std::optional<std::string> item = take_item(text);
    if (!item) return result.append(text);
    if (item->empty() || ascii::equal_ignoring_case(*item, "null") ||
        ascii::equal_ignoring_case(*item, "empty")) {
      result += start.substr(0, start.size() - text.size());
    } else if (may_nest && (item->front() == '[' || item->front() == '(' || item->front() == '{')) {
      result += quoted_item(change_items(*item, change, false));
    } else {
      result += quoted_item(change(*item));
    }
    if (text.empty()) break;
    result += text.front();
    text.remove_prefix(1);
  }
  return result;
}

}  // namespace

std::string with_items_changed(std::string_view text,
                               FunctionRef<std::string(std::string_view)> change) {
  return change_items(text, change, true);
}

std::string bare_name(std::string_view name) {
  std::string bare = text::fold(name);
  std::erase_if(bare, [](char c) { return (c & 0x80) == 0 && !ascii::is_alphanumeric(c); });
  return bare.empty() ? std::string(name) : bare;
}

bool is_servers_spelling(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const size_t digits = text.find_first_not_of("0123456789");
  const bool far_year = digits > 4 && digits < 8 && text.size() >= digits + 6 &&
                        text[digits] == '-' && text[digits + 3] == '-';
  return far_year || ascii::equal_ignoring_case(text, "infinity") || text == "NaN" ||
         text.ends_with(" BC");
}

bool is_blank(std::string_view text) {
  return text.empty() || (!ascii::is_alphanumeric(text.front()) && text::tidy(text).empty());
}

bool is_promise(std::string_view text) {
  const std::string word = bare_name(text);
  return word == "tba" || word == "tbc" || word == "tbd";
}

int places_needed(const parse::Number& number) {
  const std::string_view digits = number.digits();
  if (digits.empty()) return INT32_MIN;
  return -number.exponent - static_cast<int>(digits.size() - 1 - digits.find_last_not_of('0'));
}

bool is_cut_by_spreadsheet(std::string_view text, const parse::Number& number) {
  return number.exponent > 0 && number.whole_digits() >= 12 &&
         text.find("E+") != std::string_view::npos;
}

}  // namespace rinse::load
