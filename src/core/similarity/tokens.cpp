#include "core/similarity/tokens.h"

#include <vector>

#include "core/base/sort.h"

namespace rinse::similarity {

std::string sort_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = 0; start <= text.size(); start += words.back().size() + 1) {
    words.push_back(text.substr(start, text.find(' ', start) - start));
  }
  interruptible_sort(words);
  std::string sorted;
  sorted.reserve(text.size() + 1);
  for (const std::string_view word : words) sorted.append(word).push_back(' ');
  sorted.pop_back();
  return sorted;
}

}  // namespace rinse::similarity
