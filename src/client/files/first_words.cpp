#include "client/files/first_words.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/ascii.h"

namespace rinse::client {
namespace {

using Values = std::vector<std::string_view>;

Values words_of(std::string_view text) {
  Values words;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(" ,_"), text.size());
    if (end > 0) words.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

bool has_word_of_headings(std::string_view value) {
  constexpr std::array headings = {"category", "code",   "comment", "country", "description",
                                   "id",       "key",    "label",   "name",    "note",
                                   "notes",    "status", "title",   "type",    "value"};
  const Values words = words_of(value);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return std::any_of(headings.begin(), headings.end(), [&](const char* heading) {
      return ascii::equal_ignoring_case(word, heading);
    });
  });
}

// Each run of capitals, small letters or digits as one sign: "Lee, Jo" is "Aa, Aa". A letter
// beyond ASCII is taken to be of the case that its place suggests.
std::string outline_of(std::string_view value) {
  std::string outline;
  for (const char c : value.substr(value.find_first_not_of(' '))) {
    if ((c & 0xC0) == 0x80) continue;
    const bool starts_word = outline.empty() || !ascii::is_letter(outline.back());
    char sign = c;
    if (ascii::is_digit(c)) sign = '9';
    if (ascii::is_lower(c) || (c & 0x80) != 0) sign = 'a';
    if (ascii::is_upper(c) || ((c & 0x80) != 0 && starts_word)) sign = 'A';
    if (!outline.ends_with(sign)) outline += sign;
  }
  return outline;
}

enum class Likeness { unlike, alike, plainly_alike };

// `below` lacks the copies of the first row, which may be repeated headers.
Likeness likeness(std::string_view value, const Values& below, bool has_copies) {
  const auto count = [&](const auto& test) -> size_t {
    return std::count_if(below.begin(), below.end(), test);
  };
  const auto most = [&](const auto& test) {
    return below.size() > 2 && 5 * count(test) >= 4 * below.size();
  };
  std::map<std::string_view, size_t> counts;
  for (const std::string_view other : below) ++counts[other];
  if (counts.contains(value)) return Likeness::plainly_alike;

  // Where nearly all values come again, a new one is a surprise.
  const size_t lone = count([&](std::string_view other) { return counts[other] == 1; });
  if (has_word_of_headings(value) || (!has_copies && 20 * (lone + 1) <= below.size()))
    return Likeness::unlike;

  // Long texts each have an outline of their own, but start alike.
  const std::string outline = outline_of(value);
  const auto starts_alike = [&](std::string_view other) {
    return outline_of(other).substr(0, 3) == outline.substr(0, 3);
  };
  const auto is_of_one_size = [&](std::string_view other) {
    return other.size() == below[0].size();
  };
  const bool has_one_size = below.size() > 2 && count(is_of_one_size) == below.size();
  if (count(starts_alike) == 0 || (has_one_size && below.size() > 7 && !is_of_one_size(value)))
    return Likeness::unlike;

  // Codes such as MA, and forms that no heading has, such as "Lee, Jo" or "Homo sapiens L.".
  const bool is_special =
      outline.find_first_of(",.@") != std::string::npos ||
      (outline == "A" && has_one_size && is_of_one_size(value) && value.size() > 1);
  if (is_special && most([&](std::string_view other) { return outline_of(other) == outline; }))
    return Likeness::plainly_alike;

  // The first or the last word is so in some values below, as a family name is. A word that most
  // of them have may well be in their heading too.
  const Values words = words_of(value);
  const size_t sharing = count([&](std::string_view other) {
    const Values others = words_of(other);
    return words.size() > 1 && others.size() > 1 &&
           (others.front() == words.front() || others.back() == words.back());
  });
  return sharing > 0 && 2 * sharing < below.size() ? Likeness::plainly_alike : Likeness::alike;
}

}  // namespace

FirstRow judge_first_words(Rows rows) {
  const Record& first = rows.front();
  const bool has_copies = std::any_of(
      rows.begin() + 1, rows.end(), [&](const Record& row) { return row.text() == first.text(); });
  std::map<Likeness, size_t> columns;
  for (size_t i = 0; i < first.size(); ++i) {
    Values below;
    for (const Record& row : rows.subspan(1)) {
      if (!is_blank(row[i]) && row.text() != first.text()) below.push_back(row[i]);
    }
    const bool is_words =
        !is_blank(first[i]) && first[i].find_first_of("0123456789") == std::string_view::npos;
    if (is_words && !below.empty()) ++columns[likeness(first[i], below, has_copies)];
  }
  const size_t plain = columns[Likeness::plainly_alike];
  const size_t alike = columns[Likeness::alike] + plain;
  const size_t unlike = columns[Likeness::unlike];
  if (unlike == 0 && plain > 0 && 3 * plain >= alike) return FirstRow::data;
  return (alike > 0 && alike >= 2 * unlike) || (plain > 0 && alike > unlike) ? FirstRow::doubtful
                                                                             : FirstRow::names;
}

}  // namespace rinse::client
