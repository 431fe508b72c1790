#include "core/semantics/as_read.h"

#include <chrono>

#include "core/profile/stats.h"
#include "core/semantics/reading.h"

namespace rinse::semantics {

profile::InferredType type_as_read(const Dictionary& values, ColumnInfo info) {
  // To compare values changes none.
  info.stated.leave_alone = false;
  if (info.declared.type != Declared::Type::text) {
    // The server has printed them; what the owner says is of the text that is loaded.
    const bool is_number = info.declared.type >= Declared::Type::integer &&
                           info.declared.type <= Declared::Type::double_precision;
    info.stated = {.conventions = {.decimal_mark = is_number ? parse::DecimalMark::point
                                                             : parse::DecimalMark::unknown,
                                   .missing = info.stated.conventions.missing}};
    info.declared = {};
  }
  const std::chrono::year_month_day today(
      std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  profile::InferredType inferred =
      reading_of(values, info, {.this_year = static_cast<int>(today.year())}).inferred;
  // One 007 among thousands of counts keeps them from a type, but not from being compared.
  if (inferred.kind == profile::Kind::code) inferred.kind = profile::Kind::empty;
  return profile::counted(values, inferred);
}

profile::InferredType type_as_read(const Column& column) {
  return column.info ? type_as_read(column.dictionary, *column.info) : infer_type(column);
}

}  // namespace rinse::semantics
