#include "pg/runtime/folded.h"

#include "core/base/host.h"
#include "core/text/fold.h"
#include "core/text/tidy.h"
#include "core/text/utf8.h"
#include "pg/runtime/encoding.h"

namespace rinse::pg {
namespace {

// LATIN1 has "µ" but not the Greek letter that it folds to; such a character stays as it is.
std::string fold_what_the_database_can_hold(std::string_view value) {
  const std::string tidy = text::tidy(value);
  std::string result;
  for (size_t at = 0; at < tidy.size(); check_interrupts()) {
    const size_t start = at;
    utf8::next(tidy, at);
    const std::string original = tidy.substr(start, at - start);
    const std::string folded = text::fold(original);
    result += original != " " && database_can_hold(folded) ? folded : original;
  }
  return result;
}

}  // namespace

std::string fold_for_database(std::string_view value) {
  const std::string folded = text::fold(value);
  return database_can_hold(folded) ? folded : fold_what_the_database_can_hold(value);
}

}  // namespace rinse::pg
