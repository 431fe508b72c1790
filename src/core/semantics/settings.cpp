#include "core/semantics/settings.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/sql_text.h"

namespace rinse::semantics {
namespace {

using Type = Declared::Type;

bool is_number(Type type) { return type >= Type::integer && type <= Type::double_precision; }
bool has_date(Type type) { return type >= Type::date && type <= Type::timestamptz; }

std::string choices_for(const Declared& declared) {
  std::vector<std::string_view> choices;
  for (size_t i = 0; i < holds_count; ++i) {
    if (can_hold(declared, static_cast<Holds>(i))) choices.push_back(Choices<Holds>::names[i]);
  }
  return joined(choices, ", ", [](std::string_view name) { return std::string(name); });
}

}  // namespace

bool can_hold(const Declared& declared, Holds holds) {
  if (declared.type == Type::time) return is_time(holds) || holds == Holds::measure;
  if (has_date(declared.type))
    return is_time(holds) || holds <= Holds::category || holds == Holds::source;
  if (is_number(declared.type)) {
    return holds <= Holds::birth_date || is_label(holds) || is_quantity(holds) ||
           (holds >= Holds::street && holds <= Holds::country) || holds == Holds::source;
  }
  if (declared.sql_type == "boolean" || declared.sql_type == "uuid") {
    return holds <= Holds::category || holds == Holds::source;
  }
  return true;
}

void require_applicable(const Setting& setting, std::string_view column, const Declared& declared,
                        const std::optional<Declared>& read_as) {
  const auto refuse = [&](const std::string& what, const std::string& hint) {
    throw Error(sqlstate::invalid_parameter_value,
                fmt::format("column {} {}", in_quotes(column), what), hint);
  };
  const char* start_anew = "To take back its earlier settings, call set_column with none.";
  const bool is_text = declared.sql_type == "text";
  if (read_as && !is_text && read_as->sql_type != declared.sql_type) {
    refuse(
        fmt::format("has type {}, and cannot be read as {}", declared.sql_type, setting.reads_as),
        "Only text is read. Use ALTER TABLE to change the type.");
  }
  const Declared& result = read_as ? *read_as : declared;
  const std::string of_type =
      fmt::format("{} {}", read_as && is_text ? "is read as" : "has type", result.sql_type);
  if (setting.holds && !can_hold(result, *setting.holds)) {
    refuse(fmt::format("{}, and cannot hold {}", of_type, name_of(*setting.holds)),
           fmt::format("Use one of: {}.", choices_for(result)));
  }

  // On a column that has a type, a convention is that of the text which is loaded into it.
  const auto require = [&](bool is_given, std::string_view argument, bool suits_type,
                           bool suits_holds) {
    if (!is_given) return;
    if (!suits_type) refuse(fmt::format("{}, so {} does not apply", of_type, argument), start_anew);
    if (!suits_holds) {
      refuse(fmt::format("holds {}, so {} does not apply", name_of(*setting.holds), argument),
             start_anew);
    }
  };
  const Conventions& conventions = setting.conventions;
  const bool stays_open = result.type == Type::text || result.type == Type::other;
  const bool may_be_either = !setting.holds || *setting.holds == Holds::list;
  const bool may_be_time = may_be_either || is_time(*setting.holds);
  require(conventions.date_order != parse::DateOrder::unknown, "date_order",
          stays_open || has_date(result.type), may_be_time);
  require(conventions.first_year.has_value(), "first_year", stays_open || has_date(result.type),
          may_be_time);
  require(conventions.decimal_mark != parse::DecimalMark::unknown, "decimal_mark",
          stays_open || is_number(result.type), may_be_either || is_quantity(*setting.holds));
}

}  // namespace rinse::semantics
