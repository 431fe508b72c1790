#include "core/match/contradiction.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/column/hash.h"
#include "core/errors/difference.h"
#include "core/match/periods.h"
#include "core/match/priors.h"
#include "core/match/wording.h"
#include "core/match/words.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/similarity/edits.h"

namespace rinse::match {
namespace {

// In a large table a slip recurs too, but far less often than what was meant.
constexpr double rows_per_slip = 50;

// One comparison of a pair that has both its values.
struct Compared {
  const Comparison& comparison;
  Agreement agreement;
  size_t first_field;
};

const Comparison* given_name_in(const Model& model) {
  const auto given = std::ranges::find(model.comparisons, Role::given, &Comparison::role);
  return given == model.comparisons.end() ? nullptr : &*given;
}

// In the first of the columns; empty if it has nothing.
std::string_view written_in(const Table& table, const Names& columns, Row row) {
  if (columns.empty()) return {};
  const Column& column = table.column(columns[0]);
  return column.codes[row] == null_code ? "" : column.dictionary.value(column.codes[row]);
}

// What holds a person's given name, if anything does.
std::string_view name_as_written(const Model& model, const Table& table, Row row) {
  const Comparison* given = given_name_in(model);
  if (given == nullptr) return {};
  const Input& input = given->parts[0].input;
  const std::string_view own = written_in(table, input.columns, row);
  return own.empty() ? written_in(table, input.full_name, row) : own;
}

// Empty where punctuation is only a matter of format, or is read, as a number's is.
std::string signs_in(const Comparison& comparison, const Table& table, Row row) {
  const Method method = comparison.method();
  if ((comparison.role != Role::title && comparison.role != Role::detail) ||
      method == Method::number || method == Method::date)
    return {};
  std::string signs;
  for (const std::string& column : comparison.columns())
    signs += digits_and_signs(table.column(column).cell(row));
  return signs;
}

std::string middle_names_in(std::string_view full_name) {
  std::string words;
  to_words(parse::parse_name(full_name).middle, words);
  return words;
}

std::string as_would(const std::string& column, std::string_view kind) {
  return fmt::format("they differ in {}, and share nothing that {} would not", in_quotes(column),
                     kind);
}

std::string as_would(const Comparison& differing, std::string_view kind) {
  return as_would(differing.columns()[0], kind);
}

class Evidence {
 public:
  Evidence(const Model& model, const Table& table, const Records& records, const RowPair& rows)
      : model_(model),
        table_(table),
        records_(records),
        rows_(rows),
        pair_(records.pair_of(rows.row, rows.other_row)),
        agreements_(rows.agreements) {}

  bool is_about_persons() const { return has(Role::given, 0) || has(Role::family, 0); }

  std::optional<std::string> of_persons() const {
    const bool share_a_number = has(Role::identifier, grade::equal);
    // The number may be a household's or a policy's.
    const bool live_together = has(Role::family, grade::equal) && !below(Role::place, grade::equal);
    if (share_a_number && !live_together) return std::nullopt;
    const bool share_a_birth = has(Role::birth, grade::close);
    const Comparison* given = find([&](const Compared& one) {
      return one.comparison.method() == Method::given_name &&
             has_two_given_names(one, share_a_birth || share_a_number);
    });
    if (given == nullptr && differ_in_unread_names()) given = given_name_in(model_);
    if (given != nullptr)
      return as_would(*given, below(Role::birth, grade::close) ? "relatives" : "twins");
    if (const Comparison* birth = find([&](const Compared& one) { return has_two_births(one); }))
      return as_would(*birth, "relatives");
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
    for (size_t i = 0; i < agreements_.size(); ++i) {
      const Comparison& comparison = model_.comparisons[i];
      if (agreements_[i].present() &&
          have_other_signs(signs_in(comparison, table_, rows_.row),
                           signs_in(comparison, table_, rows_.other_row)))
        return as_would(comparison, "variants");
    }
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
    // Where variants are all that is alike, what parts them seems unrelated, and is not compared.
    for (const std::string& name : model_.unrelated) {
      const Column* column = table_.find(name);
      if (model_.reading.relation == Relation::variants && column != nullptr &&
          column->codes[rows_.row] != column->codes[rows_.other_row])
        return as_would(name, "variants");
    }
    return std::nullopt;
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

  // Twins may both be listed under a parent's address, but hardly under the own one of either.
  bool share_an_email_of(std::string_view given_name) const {
    for (size_t i = 0; i < agreements_.size() && given_name.size() > 2; ++i) {
      if (model_.comparisons[i].role == Role::email && agreements_[i].reaches(grade::equal) &&
          values(records_.first_field(i)).first.starts_with(given_name))
        return true;
    }
    return false;
  }

  bool has_two_given_names(const Compared& one, bool is_one_generation) const {
    const Field& field = records_.fields()[one.first_field];
    const Agreement in_place = field.compare(records_.code(pair_.a, one.first_field),
                                             records_.code(pair_.b, one.first_field));
    // One row has the given name for the family name, or they are Sr. and Jr.
    if (in_place.similarity != one.agreement.similarity) return one.agreement.similarity == 0;
    const std::string_view a = values(one.first_field).first;
    const std::string_view b = values(one.first_field).second;
    if (differ_in_generation(a, b) && (!is_one_generation || in_place.similarity == 0)) return true;
    const auto share_of = [&](std::string_view name) { return field.share_of(name, hash(name)); };
    const double least_share = std::max(share_of(a), share_of(b)) / rows_per_slip;
    const auto is_known = [&](std::string_view name) {
      return name.size() > 2 &&
             (parse::is_given_name(name) || (field.recurs(name) && share_of(name) >= least_share));
    };
    if (in_place.similarity > 0 && !may_be_two_given_names(a, b, is_known)) return false;
    if (is_known(a) && is_known(b)) return true;
    if (has(Role::birth, grade::equal) && similarity::osa(a, b, 1) <= 1 &&
        (share_an_email_of(a) || share_an_email_of(b)))
      return false;
    // Two slips for one name are further from each other than from that.
    return std::ranges::none_of(rows_.cluster, [&](Row row) {
      const std::string_view name = records_.value(records_.record_of(0, row), one.first_field);
      return name != a && name != b && is_known(name) && similarity::osa(name, a, 1) <= 1 &&
             similarity::osa(name, b, 1) <= 1 && !may_be_two_given_names(name, a, is_known) &&
             !may_be_two_given_names(name, b, is_known);
    });
  }

  // In what the model does not compare: ideographs, and the middle of a full name.
  bool differ_in_unread_names() const {
    const Comparison* given = given_name_in(model_);
    if (given == nullptr) return false;
    if (have_other_characters(name_as_written(model_, table_, rows_.row),
                              name_as_written(model_, table_, rows_.other_row)))
      return true;
    const std::string_view a = written_in(table_, given->parts[0].input.full_name, rows_.row);
    const std::string_view b = written_in(table_, given->parts[0].input.full_name, rows_.other_row);
    return a != b &&
           may_be_two_given_names(middle_names_in(a), middle_names_in(b),
                                  [](std::string_view name) { return parse::is_given_name(name); });
  }

  // Dates that are alike may be a parent's and a child's, or without a given name those of
  // siblings.
  bool has_two_births(const Compared& one) const {
    constexpr double days_of_a_generation = 12 * 365;
    if (one.comparison.role != Role::birth || one.agreement.reaches(grade::close)) return false;
    if (one.agreement.similarity == 0 || !has(Role::given, grade::close) ||
        one.comparison.method() != Method::date)
      return true;
    const Field& field = records_.fields()[one.first_field];
    return !(std::abs(field.amount(records_.code(pair_.a, one.first_field)) -
                      field.amount(records_.code(pair_.b, one.first_field))) <
             days_of_a_generation);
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
    if (one.comparison.role != Role::title) return false;
    const auto [a, b] = values(one.first_field);
    return differ_in_words(one.first_field) ||
           errors::compare(a, b).difference == errors::Difference::contrast;
  }

  bool differ_in_words(size_t field) const {
    const auto [a, b] = values(field);
    return have_other_words(a, b, [&](std::string_view word, std::string_view other) {
      constexpr uint32_t fewest_texts = 3;
      const auto [fewer, more] = std::minmax(
          {records_.fields()[field].texts_with(word), records_.fields()[field].texts_with(other)});
      return fewer >= fewest_texts && fewer * rows_per_slip >= more;
    });
  }

  // Another size, colour or edition. The more else there is to know a thing by, the plainer that
  // must be.
  bool has_two_details(const Compared& one, bool share_a_number, bool is_located) const {
    if (one.comparison.role < Role::year) return false;
    const Method method = one.comparison.method();
    const bool is_text = method == Method::text || method == Method::list;
    const auto [a, b] = values(one.first_field);
    if (both_recur(one.first_field) && (!is_text || differ_in_words(one.first_field))) return true;
    if (share_a_number) return false;
    if (method != Method::number && method != Method::date && have_other_labels(a, b)) return true;
    const Comparator& comparator = comparator_of(method);
    return !is_located &&
           !one.agreement.reaches(is_text ? comparator.agrees_from : comparator.slip_from);
  }

  const Model& model_;
  const Table& table_;
  const Records& records_;
  const RowPair& rows_;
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

uint64_t hash_of_unread(const Model& model, const Table& table, Row row) {
  uint64_t unread = hash(name_as_written(model, table, row));
  if (given_name_in(model) != nullptr) return unread;
  for (const Comparison& comparison : model.comparisons)
    unread = hash(signs_in(comparison, table, row), unread);
  return unread;
}

std::optional<std::string> contradiction_in(const Model& model, const Table& table,
                                            const Records& records, const RowPair& rows) {
  if (const std::string start = start_of_other_period(model, table, rows.row, rows.other_row);
      !start.empty())
    return fmt::format("they differ in {}, as the periods of a history do", in_quotes(start));
  const Evidence pair(model, table, records, rows);
  return pair.is_about_persons() ? pair.of_persons() : pair.of_things();
}

}  // namespace rinse::match
