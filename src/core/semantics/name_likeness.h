#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/parse/quantity.h"

namespace rinse::semantics {

struct Name;

// A column's name, of which other areas may only ask how like another it is.
class ComparableName {
 public:
  explicit ComparableName(std::string_view name);

  // From 0 to 1. Case, plurals, synonyms and abbreviations count for little.
  double likeness(const ComparableName& other) const;
  // The same without their units, so that height_cm is like height_in.
  double likeness_but_for_units(const ComparableName& other) const;
  // The one that it ends in, or null.
  const parse::Unit* unit() const { return unit_; }
  // The symbol of that unit, or the code of a currency that it has. Else empty.
  std::string unit_or_currency() const;
  // Whether they name opposites or counterparts: is_active and is_inactive, min_price and
  // max_price.
  bool contrasts_with(const ComparableName& other) const;

  // As apellido2 is.
  bool is_of_second_family_name() const;
  // As tussenvoegsel is, for the "van der" of a family name.
  bool is_of_name_particle() const;

 private:
  std::shared_ptr<const Name> whole_;
  std::shared_ptr<const Name> without_unit_;
  const parse::Unit* unit_ = nullptr;
};

}  // namespace rinse::semantics
