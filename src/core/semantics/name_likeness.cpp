#include "core/semantics/name_likeness.h"

#include "core/semantics/names.h"

namespace rinse::semantics {

ComparableName::ComparableName(std::string_view name) : whole_(std::make_shared<Name>(name)) {
  Name rest = *whole_;
  if (rest.words.size() > 1) unit_ = parse::find_unit(rest.written.back());
  if (unit_ != nullptr) {
    rest.words.pop_back();
    rest.written.pop_back();
  }
  without_unit_ = std::make_shared<Name>(std::move(rest));
}

double ComparableName::likeness(const ComparableName& other) const {
  return semantics::likeness(*whole_, *other.whole_);
}

double ComparableName::likeness_but_for_units(const ComparableName& other) const {
  return semantics::likeness(*without_unit_, *other.without_unit_);
}

}  // namespace rinse::semantics
