#include "core/semantics/names.h"

#include <algorithm>
#include <map>

#include "core/parse/lexicon.h"
#include "core/similarity/abbreviation.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::semantics {
namespace {

constexpr std::string_view name_entries =
#include "core/semantics/words/names.txt.inc"
    ;

const std::map<std::string_view, std::string_view>& usual_words() {
  static const auto words = [] {
    std::map<std::string_view, std::string_view> usual;
    for_each_name_entry([&](std::string_view label, std::string_view word) {
      if (!parse::take_prefix(label, "means ")) return;
      usual.emplace(label, label);
      usual.emplace(word, label);
    });
    return usual;
  }();
  return words;
}

// In orderID2 and XMLFile, words begin at I, 2 and F.
bool begins_word(std::u32string_view name, size_t at) {
  if (unicode::is_digit(name[at]) != unicode::is_digit(name[at - 1])) return true;
  if (!unicode::is_upper(name[at])) return false;
  return !unicode::is_upper(name[at - 1]) ||
         (at + 2 < name.size() && ascii::is_lower(name[at + 1]) && ascii::is_lower(name[at + 2]));
}

double best_matches(const std::vector<std::string>& words, const std::vector<std::string>& others) {
  double sum = 0;
  for (const std::string& word : words) {
    double best = 0;
    for (const std::string& other : others) best = std::max(best, word_likeness(word, other));
    sum += best;
  }
  return sum;
}

}  // namespace

void for_each_name_entry(FunctionRef<void(std::string_view, std::string_view)> visit) {
  parse::for_each_labelled(name_entries, visit);
}

std::string singular(std::string word) {
  if (word == "people") return "person";
  if (word.size() > 4 && word.ends_with("ies")) return word.replace(word.size() - 3, 3, "y");
  for (const std::string_view ending : {"sses", "xes", "ches", "shes", "tuses"}) {
    if (word.ends_with(ending)) return word.erase(word.size() - 2);
  }
  if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")) {
    word.pop_back();
  }
  return word;
}

std::vector<std::string> split_words(std::string_view name) {
  const std::u32string characters = utf8::decode(name);
  std::vector<std::string> words;
  std::string word;
  const auto end_word = [&] {
    const std::string folded = text::fold(word);
    if (!folded.empty()) words.push_back(folded);
    word.clear();
  };
  for (size_t at = 0; at < characters.size(); ++at) {
    const char32_t c = characters[at];
    const bool in_word = unicode::is_letter(c) || unicode::is_digit(c) || unicode::is_mark(c);
    if (!in_word || (at > 0 && begins_word(characters, at))) end_word();
    if (in_word) utf8::append(word, c);
  }
  end_word();
  return words;
}

Name::Name(std::string_view name) : written(split_words(name)) {
  for (std::string& word : written) word = singular(word);
  const auto& usual = usual_words();
  for (size_t at = 0; at < written.size();) {
    // The longest phrase of up to three words that the list knows.
    size_t length = 1;
    std::string word = written[at];
    std::string phrase;
    for (size_t end = at; end < std::min(at + 3, written.size()); ++end) {
      const auto known = usual.find(phrase += written[end]);
      if (known == usual.end()) continue;
      word = known->second;
      length = end - at + 1;
    }
    words.push_back(word);
    at += length;
  }
}

bool Name::has(std::string_view word) const {
  return std::find(words.begin(), words.end(), word) != words.end();
}

double word_likeness(std::string_view a, std::string_view b) {
  if (a == b) return 1;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 3 || ascii::is_digit(a[0])) return 0;
  if (b.starts_with(a)) return 0.8;
  // An abbreviation drops vowels first; a slip drops one letter.
  const bool has_vowel = a.find_first_of("aeiou", 1) != std::string_view::npos;
  const bool shortened = !has_vowel || (a.size() > 4 && a.size() + 1 == b.size());
  if (shortened && similarity::is_contraction(a, b)) return 0.7;
  return a.size() > 3 && b.ends_with(a) ? 0.6 : 0;
}

double likeness(const Name& a, const Name& b) {
  if (a.words.empty() || b.words.empty()) return 0;
  if (run_together(a.written) == run_together(b.written)) return 1;
  const auto shared = [](const std::vector<std::string>& x, const std::vector<std::string>& y) {
    return (best_matches(x, y) + best_matches(y, x)) / static_cast<double>(x.size() + y.size());
  };
  return 0.95 * std::max(shared(a.words, b.words), shared(a.written, b.written));
}

std::string run_together(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += word;
  return text;
}

}  // namespace rinse::semantics
