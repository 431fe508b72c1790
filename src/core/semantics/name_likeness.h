#pragma once

#include <memory>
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

 private:
  std::shared_ptr<const Name> whole_;
  std::shared_ptr<const Name> without_unit_;
  const parse::Unit* unit_ = nullptr;
};

}  // namespace rinse::semantics
