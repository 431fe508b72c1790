#include "core/match/contradiction.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/match/priors.h"

namespace rinse::match {
namespace {

class Evidence {
 public:
  Evidence(const Model& model, std::span<const Agreement> agreements)
      : comparisons_(model.comparisons), agreements_(agreements) {}

  bool agrees_in(Role role) const {
    for (size_t i = 0; i < agreements_.size(); ++i) {
      if (comparisons_[i].role == role && agreements_[i].reaches(agrees_from(comparisons_[i])))
        return true;
    }
    return false;
  }

  // A comparison in this role that has both values, and less than that similarity.
  const Comparison* below(Role role, uint8_t similarity) const {
    for (size_t i = 0; i < agreements_.size(); ++i) {
      if (comparisons_[i].role == role && agreements_[i].present() &&
          !agreements_[i].reaches(similarity))
        return &comparisons_[i];
    }
    return nullptr;
  }

 private:
  std::span<const Comparison> comparisons_;
  std::span<const Agreement> agreements_;
};

std::string as_would(const Comparison& differing, std::string_view kind) {
  return fmt::format("they differ in {}, and share nothing that {} would not",
                     in_quotes(differing.columns()[0]), kind);
}

}  // namespace

bool share_an_identifier(const Model& model, std::span<const Agreement> agreements) {
  return Evidence(model, agreements).agrees_in(Role::identifier);
}

// An e-mail address or a phone settles nothing, since a family or a firm may have one for all.
std::optional<std::string> contradiction_in(const Model& model,
                                            std::span<const Agreement> agreements) {
  const Evidence pair(model, agreements);
  if (pair.agrees_in(Role::title)) {
    // The codes of a thing's variants differ as little as a typing error does.
    if (const Comparison* code = pair.below(Role::identifier, grade::equal))
      return as_would(*code, "variants");
    const Comparison* place = pair.below(Role::place, grade::similar);
    if (place != nullptr && !pair.agrees_in(Role::identifier)) return as_would(*place, "branches");
  }
  if (pair.agrees_in(Role::identifier)) return std::nullopt;
  if (const Comparison* given = pair.below(Role::given, 1)) return as_would(*given, "twins");
  const Comparison* family = pair.below(Role::family, 1);
  if (family != nullptr && !pair.agrees_in(Role::birth)) return as_would(*family, "colleagues");
  return std::nullopt;
}

}  // namespace rinse::match
