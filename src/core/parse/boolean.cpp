#include "core/parse/boolean.h"

#include "core/parse/lexicon.h"

namespace rinse::parse {

Reading<bool> read_boolean(std::string_view value) {
  static const auto words = [] {
    Lexicon<bool> lexicon;
    for_each_labelled(
#include "core/parse/words/booleans.txt.inc"
        , [&](std::string_view label, std::string_view word) { lexicon[word] = label == "true"; });
    return lexicon;
  }();
  const Plain plain(value);
  std::string_view text = plain.text();
  const bool* found = words.find(text);
  if (found == nullptr && (take_suffix(text, ".") || take_suffix(text, "!"))) {
    found = words.find(text);
  }
  if (found == nullptr) return Reason::not_a_boolean;
  return *found;
}

}  // namespace rinse::parse
