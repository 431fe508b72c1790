// The definition of a rule that compares rows, and the arrays and ranges that a load takes apart.
#include "core/base/error.h"
#include "core/load/key_rule.h"
#include "core/load/spelling.h"
#include "harness.h"

using namespace rinse;

void fuzz(std::string_view input) {
  load::with_items_changed(input, [](std::string_view item) { return std::string(item); });
  load::bare_name(input);
  try {
    const std::optional<load::KeyRule> rule = load::parse_key_rule(input);
    require(!rule || !rule->columns.empty() || rule->keyword == "unique", "a rule has columns");
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
