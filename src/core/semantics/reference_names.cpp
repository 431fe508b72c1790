#include "core/semantics/reference_names.h"

#include <algorithm>
#include <set>

#include "core/parse/lexicon.h"
#include "core/semantics/names.h"

namespace rinse::semantics {

struct SubjectWords {
  std::vector<std::string> words;
  // As the author spelt them, run together.
  std::string written;
};

namespace {

using Words = std::vector<std::string>;

bool is_a(std::string_view label, std::string_view word) {
  static const auto listed = [] {
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for_each_name_entry([&](std::string_view labels, std::string_view entry) {
      if (parse::take_prefix(labels, "reference ")) pairs.emplace(labels, entry);
    });
    return pairs;
  }();
  return listed.contains({label, word});
}

bool any_is(std::string_view label, const Words& words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const std::string& word) { return is_a(label, word); });
}

// Parts the "key" of custkey and the "id" of idcustomer from their word.
Words unglued(const Words& words) {
  Words parts;
  for (std::string_view word : words) {
    bool is_key = false;
    for (const char* ending : {"key", "id", "code", "number", "num", "nr", "no"}) {
      const bool is_whole_word = word == "paid" || word == "valid" || is_a("key", word);
      if (is_key || is_whole_word || word.size() <= std::string_view(ending).size()) continue;
      is_key = parse::take_suffix(word, ending);
    }
    if (!is_key && word.size() > 5 && !word.starts_with("iden")) {
      is_key = parse::take_prefix(word, "id");
    }
    parts.emplace_back(word);
    if (is_key) parts.emplace_back("id");
  }
  return parts;
}

Name name_from(const Words& words) {
  std::string spaced;
  for (const std::string& word : words) spaced += word + ' ';
  return Name(spaced);
}

Subject subject_of(const Words& written) {
  const Name name = name_from(written);
  return std::make_shared<SubjectWords>(SubjectWords{name.words, run_together(name.written)});
}

// The names' words, less any first or last word that they all have beside others.
std::vector<Words> without_common_ends(std::span<const std::string> names, size_t longest_prefix,
                                       bool suffixes_too) {
  std::vector<Words> split;
  for (const std::string& name : names) split.push_back(Name(name).written);
  const auto all_have = [&](const auto& end_of) {
    return split.size() > 1 && std::all_of(split.begin(), split.end(), [&](const Words& words) {
             return words.size() > 1 && end_of(words) == end_of(split.front());
           });
  };
  while (all_have([](const Words& words) { return words.front(); }) &&
         split.front().front().size() <= longest_prefix && split.front().front() != "id") {
    for (Words& words : split) words.erase(words.begin());
  }
  while (suffixes_too && all_have([](const Words& words) { return words.back(); })) {
    for (Words& words : split) words.pop_back();
  }
  return split;
}

bool is_initials_of(std::string_view letters, const Words& words) {
  return std::equal(letters.begin(), letters.end(), words.begin(), words.end(),
                    [](char letter, const std::string& word) { return letter == word.front(); });
}

// How well `part` matches the words of `whole` from `start` on.
double run_likeness(const Words& part, const Words& whole, size_t start) {
  double weakest = 1;
  for (size_t i = 0; i < part.size(); ++i) {
    weakest = std::min(weakest, word_likeness(part[i], whole[start + i]));
  }
  return weakest;
}

}  // namespace

std::vector<ColumnName> read_column_names(std::span<const std::string> names) {
  std::vector<ColumnName> read;
  // A longer prefix, as in customer_id and customer_name, is the subject itself.
  for (const Words& words : without_common_ends(names, 3, false)) {
    ColumnName& name = read.emplace_back();
    Words rest = unglued(words);
    name.key = std::erase_if(rest, [](const std::string& word) {
                 const Name one(word);
                 return any_is("key", one.words);
               }) > 0;
    // The 2 of team2_id only tells two references apart, and c2 says nothing at all.
    if (!rest.empty() && ascii::is_digit(rest.back().front())) {
      rest.pop_back();
      if (rest.size() == 1 && rest.front().size() == 1) rest.clear();
    }
    name.subject = subject_of(rest);
    const Words& subject = name.subject->words;
    name.anonymous = std::all_of(subject.begin(), subject.end(),
                                 [](const std::string& word) { return is_a("anonymous", word); });
    name.recursive = any_is("recursive", subject);
    name.role = any_is("role", subject);
    const bool counts = words.size() > 1 && Name(words.front()).has("number");
    name.of_import = names[read.size() - 1] == "row_id";
    name.key = name.key && !counts;
  }
  return read;
}

std::vector<TableName> read_table_names(std::span<const std::string> names) {
  std::vector<TableName> read;
  for (const Words& words : without_common_ends(names, SIZE_MAX, true)) {
    Words rest = words;
    std::erase_if(rest, [](const std::string& word) {
      return word.size() == 1 || ascii::is_digit(word.front()) || is_a("noise", word);
    });
    const Subject subject = subject_of(rest.empty() ? words : rest);
    read.push_back({subject, !subject->words.empty() && is_a("people", subject->words.back())});
  }
  return read;
}

double mentions(const Subject& of_column, const Subject& of_thing) {
  const SubjectWords& subject = *of_column;
  const SubjectWords& thing = *of_thing;
  const Words& words = subject.words;
  if (words.empty() || thing.words.empty()) return 0;
  if (subject.written == thing.written) return 1;
  double best = 0;
  for (size_t start = 0; start + thing.words.size() <= words.size(); ++start) {
    // The last word is the one that says what a thing is. Of two things named, the longer wins.
    const bool at_end = start + thing.words.size() == words.size();
    const double place = !at_end ? 0.55 : start == 0 ? 0.97 : start == 1 ? 0.88 : 0.85;
    best = std::max(best, place * run_likeness(thing.words, words, start));
  }
  // type_id for product_types, and user_id for auth_user or for user_account.
  if (words.size() < thing.words.size()) {
    best =
        std::max({best, 0.7 * run_likeness(words, thing.words, thing.words.size() - words.size()),
                  0.5 * run_likeness(words, thing.words, 0)});
  }
  if (thing.written.size() > 3 && subject.written.ends_with(thing.written)) {
    best = std::max(best, 0.8);
  }
  best = std::max(best, 0.8 * word_likeness(subject.written, thing.written));
  if (is_initials_of(words.back(), thing.words)) best = std::max(best, 0.45);
  return best;
}

}  // namespace rinse::semantics
