#include "core/parse/word_list.h"

#include <string>

#include "core/parse/plain.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {

WordKey key_of(std::string_view text) {
  WordKey key = 0;
  if (ascii::only(text)) {
    for (const char c : text) {
      if (ascii::is_alphanumeric(c)) key = extend_key(key, ascii::to_lower(c));
    }
    return key;
  }
  const std::string folded = text::fold(text);
  for (size_t at = 0; at < folded.size();) {
    const char32_t c = utf8::next(folded, at);
    if (unicode::is_letter(c) || unicode::is_digit(c)) key = extend_key(key, c);
  }
  return key;
}

std::string_view section(std::string_view list, std::string_view name) {
  const std::string heading = '[' + std::string(name) + "]\n";
  const size_t start = list.find(heading);
  if (start == std::string_view::npos) return {};
  list.remove_prefix(start + heading.size());
  return list.substr(0, list.find('['));
}

void for_each_entry(std::string_view list,
                    FunctionRef<void(std::string_view entry, std::string_view first)> visit) {
  for_each_piece(list, "\n", [&](std::string_view line) {
    const std::string_view first = line.substr(0, line.find(','));
    for_each_piece(line, ",", [&](std::string_view entry) { visit(trimmed(entry), first); });
  });
}

void add_trait(WordTraits& table, std::string_view list, uint32_t trait) {
  for_each_entry(list,
                 [&](std::string_view entry, std::string_view) { table[key_of(entry)] |= trait; });
}

StandardForms standard_forms(std::initializer_list<std::string_view> lists) {
  StandardForms forms;
  for (const std::string_view list : lists) {
    for_each_entry(list, [&](std::string_view entry, std::string_view first) {
      const WordKey key = key_of(entry);
      if (key != 0 && forms.find(key).empty()) forms[key] = first;
    });
  }
  return forms;
}

}  // namespace rinse::parse
