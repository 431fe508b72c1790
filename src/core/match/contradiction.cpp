#include "core/match/contradiction.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/match/priors.h"
#include "core/match/wording.h"
#include "core/parse/name_words.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

// One comparison of a pair that has both its values.
struct Compared {
  const Comparison& comparison;
  Agreement agreement;
  size_t first_field;
};

class Evidence {
 public:
  Evidence(const Model& model, const Records& records, Pair pair,
           std::span<const Agreement> agreements)
      : model_(model), records_(records), pair_(pair), agreements_(agreements) {}

  bool is_about_persons() const { return has(Role::given, 0) || has(Role::family, 0); }

  std::optional<std::string> of_persons() const {
    const bool share_a_number = has(Role::identifier, grade::equal);
    // The number may be a household's or a policy's.
    const bool live_together = has(Role::family, grade::equal) && !below(Role::place, grade::equal);
    if (share_a_number && !live_together) return std::nullopt;
    const bool share_a_birth = has(Role::birth, grade::close);
    if (const Comparison* given = find([&](const Compared& one) {
          return one.comparison.method() == Method::given_name &&
                 has_two_given_names(one, share_a_birth || share_a_number);
        }))
      return as_would(*given, below(Role::birth, grade::close) ? "relatives" : "twins");
    if (const Comparison* birth = find([](const Compared& one) {
          return one.comparison.role == Role::birth && !one.agreement.reaches(grade::close) &&
                 one.agreement.similarity != grade::remote;
        }))
      return as_would(*birth, "a parent and a child");
    if (share_a_number || share_a_birth) return std::nullopt;
    // An e-mail address or a phone settles nothing, since a family or a firm may have one for all.
    if (const Comparison* family = below(Role::family, 1)) return as_would(*family, "colleagues");
    if (const Comparison* number = find([&](const Compared& one) {
          const auto [a, b] = values(one.first_field);
          return one.comparison.role == Role::identifier ||
                 (one.comparison.role == Role::email && differ_only_in_digits(a, b));
        }))
      return as_would(*number, "namesakes");
    return std::nullopt;
  }

  std::optional<std::string> of_things() const {
    // The codes of a thing's variants differ as little as a typing error does.
    if (const Comparison* code = below(Role::identifier, grade::equal))
      return as_would(*code, "variants");
    const bool share_a_number = has(Role::identifier, grade::equal);
    const bool share_a_title = has(Role::title, grade::similar);
    if (!share_a_number) {
      if (const Comparison* place = below(Role::place, grade::similar); place && share_a_title)
        return as_would(*place, "branches");
      if (const Comparison* place = find([&](const Compared& one) { return has_two_doors(one); }))
        return as_would(*place, "neighbours");
      if (const Comparison* title = find([&](const Compared& one) { return has_two_titles(one); }))
        return as_would(*title, "variants");
    }
    const bool is_located =
        share_a_title && (has(Role::place, grade::similar) || has(Role::contact, grade::equal) ||
                          has(Role::email, grade::equal));
    if (const Comparison* detail = find(
            [&](const Compared& one) { return has_two_details(one, share_a_number, is_located); }))
      return as_would(*detail, "variants");
    return std::nullopt;
  }

  static std::string as_would(const Comparison& differing, std::string_view kind) {
    return fmt::format("they differ in {}, and share nothing that {} would not",
                       in_quotes(differing.columns()[0]), kind);
  }

 private:
  // The first comparison that has two unequal values and passes the test.
  template <typename Test>
  const Comparison* find(const Test& test) const {
    for (size_t i = 0; i < agreements_.size(); ++i) {
      const Compared one{model_.comparisons[i], agreements_[i], records_.first_field(i)};
      if (one.agreement.present() && !one.agreement.reaches(grade::equal) && test(one))
        return &one.comparison;
    }
    return nullptr;
  }

  const Comparison* below(Role role, uint8_t similarity) const {
    return find([&](const Compared& one) {
      return one.comparison.role == role && !one.agreement.reaches(similarity);
    });
  }

  bool has(Role role, uint8_t similarity) const {
    for (size_t i = 0; i < agreements_.size(); ++i) {
      if (model_.comparisons[i].role == role && agreements_[i].reaches(similarity)) return true;
    }
    return false;
  }

  std::pair<std::string_view, std::string_view> values(size_t field) const {
    return {records_.value(pair_.a, field), records_.value(pair_.b, field)};
  }

  // Other rows have each of them, so neither is a slip.
  bool both_recur(size_t field) const {
    const auto [a, b] = values(field);
    return records_.fields()[field].recurs(a) && records_.fields()[field].recurs(b);
  }

  bool has_two_given_names(const Compared& one, bool is_one_generation) const {
    if (one.agreement.similarity == 0) return true;
    const Field& field = records_.fields()[one.first_field];
    const Agreement in_place = field.compare(records_.code(pair_.a, one.first_field),
                                             records_.code(pair_.b, one.first_field));
    // Else one row has the given name for the family name.
    if (in_place.similarity != one.agreement.similarity) return false;
    const auto [a, b] = values(one.first_field);
    return (!is_one_generation && differ_in_generation(a, b)) ||
           may_be_two_given_names(a, b, [&](std::string_view name) {
             return parse::is_given_name(name) || field.recurs(name);
           });
  }

  // Another house or flat.
  bool has_two_doors(const Compared& one) const {
    if (one.comparison.role != Role::place || one.comparison.method() == Method::point)
      return false;
    for (size_t i = 0; i < one.comparison.parts.size(); ++i) {
      const auto [a, b] = values(one.first_field + i);
      if (!one.comparison.parts[i].is_area && have_other_labels(a, b)) return true;
    }
    return false;
  }

  bool has_two_titles(const Compared& one) const {
    if (one.comparison.role != Role::title || one.agreement.reaches(grade::nearly_equal))
      return false;
    const auto [a, b] = values(one.first_field);
    return have_other_words(a, b);
  }

  // Another size, colour or edition. The more else there is to know a thing by, the plainer that
  // must be.
  bool has_two_details(const Compared& one, bool share_a_number, bool is_located) const {
    if (one.comparison.role < Role::year) return false;
    if (both_recur(one.first_field)) return true;
    if (share_a_number) return false;
    const Method method = one.comparison.method();
    const auto [a, b] = values(one.first_field);
    if (method != Method::number && method != Method::date && have_other_labels(a, b)) return true;
    const Comparator& comparator = comparator_of(method);
    const bool is_text = method == Method::text || method == Method::list;
    return !is_located &&
           !one.agreement.reaches(is_text ? comparator.agrees_from : comparator.slip_from);
  }

  const Model& model_;
  const Records& records_;
  Pair pair_;
  std::span<const Agreement> agreements_;
};

}  // namespace

bool share_an_identifier(const Model& model, std::span<const Agreement> agreements) {
  for (size_t i = 0; i < agreements.size(); ++i) {
    const Comparison& comparison = model.comparisons[i];
    if (comparison.role == Role::identifier && agreements[i].reaches(agrees_from(comparison)))
      return true;
  }
  return false;
}

std::string_view name_in_characters(const Model& model, const Table& table, Row row) {
  const auto given = std::ranges::find(model.comparisons, Role::given, &Comparison::role);
  if (given == model.comparisons.end()) return {};
  const Input& input = given->parts[0].input;
  const Column& column = table.column((input.columns.empty() ? input.full_name : input.columns)[0]);
  if (column.codes[row] == null_code) return {};
  const std::string_view name = column.dictionary.value(column.codes[row]);
  size_t at = 0;
  return !name.empty() && is_syllable(utf8::next(name, at)) ? name : std::string_view();
}

std::optional<std::string> contradiction_in(const Model& model, const Table& table,
                                            const Records& records, Row row, Row other_row,
                                            std::span<const Agreement> agreements) {
  const Evidence pair(model, records, records.pair_of(row, other_row), agreements);
  if (!pair.is_about_persons()) return pair.of_things();
  if (have_other_characters(name_in_characters(model, table, row),
                            name_in_characters(model, table, other_row))) {
    return Evidence::as_would(*std::ranges::find(model.comparisons, Role::given, &Comparison::role),
                              "twins");
  }
  return pair.of_persons();
}

}  // namespace rinse::match
