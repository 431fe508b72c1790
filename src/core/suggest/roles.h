#pragma once

#include "core/suggest/stages.h"

// What a table's rows are: things that may have been entered twice, or events.
namespace rinse::suggest {

enum class Role : uint8_t {
  // The row's own id, which differs between duplicates.
  label,
  // When and whence the row came, notes, and values that cannot be compared.
  bookkeeping,
  name,
  // Tells namesakes apart: an address, a phone, a date of birth.
  contact,
  // Only an event has one: an order's number, an amount.
  event,
  other,
};

std::vector<Role> roles_of(const Sheet& sheet);

// Why no two rows should be taken for one, whatever they hold; empty if they may be.
std::string objection_to_matching(const Sheet& sheet, const std::vector<Role>& roles);

}  // namespace rinse::suggest
