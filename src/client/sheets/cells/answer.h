#pragma once

// Answers as people type them.

#include <string>
#include <string_view>

namespace rinse::client::sheets {

enum class Word {
  none,
  yes,
  // A tick means yes, and so does a cross in a sheet that has no ticks.
  tick,
  cross,
  no,
  keep,
  clear,
  dismiss,
  retry,
  same,
  different,
  unknown,
};

Word word_of(std::string_view answer);

// Without the spaces around it, those that do not break included.
std::string_view trimmed(std::string_view text);

struct NewValue {
  std::string text;
  // It stood in quotes, in which a spreadsheet converts nothing.
  bool is_quoted = false;
};
NewValue new_value_of(std::string_view cell);

}  // namespace rinse::client::sheets
