#include <fmt/core.h>

#include "core/parse/quantity.h"
#include "pg/parse/reading.h"
#include "pg/runtime/rows.h"

extern "C" {
#include <utils/fmgrprotos.h>
}

namespace rinse::pg {
namespace {

const parse::Unit& target_unit(std::string_view name) {
  if (const parse::Unit* unit = parse::find_unit(name)) return *unit;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "unknown unit " + in_quotes(name),
              "Give a unit of length, mass, volume, time or temperature, such as cm or lb.");
}

// A symbol that the database's encoding lacks is spelled in ASCII, as "um", "m3" or "C".
Value unit_value(std::string unit) {
  if (unit.empty()) return {};
  if (database_can_hold(unit)) return unit;
  using Respelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [sign, ascii] : {Respelling{"µ", "u"}, {"³", "3"}, {"°", ""}}) {
    if (const size_t at = unit.find(sign); at != unit.npos) unit.replace(at, sign.size(), ascii);
  }
  return unit;
}

// The amount's unit is data, so one that is unknown or of another dimension gives NULL.
Value convert(Datum amount, std::string_view from_name, const parse::Unit& to, bool strict) {
  const parse::Unit* from = parse::find_unit(from_name);
  if (from == nullptr || from->dimension != to.dimension) {
    if (!strict) return {};
    throw Error(ERRCODE_DATA_EXCEPTION,
                fmt::format("{} is not a unit of {}", in_quotes(from_name), to.dimension),
                "Correct the unit, or leave out strict to get NULL.");
  }
  const auto constant = [](std::string_view text) {
    return numeric(*parse::read_number(text)).datum;
  };
  const Datum from_zero = constant(from->zero);
  const Datum from_size = constant(from->size);
  const Datum to_size = constant(to.size);
  const Datum to_zero = constant(to.zero);
  // Dividing last keeps a result exact whenever it can be.
  return {call([&] {
            Datum x = DirectFunctionCall2(numeric_add, amount, from_zero);
            x = DirectFunctionCall2(numeric_mul, x, from_size);
            x = DirectFunctionCall2(numeric_sub, x,
                                    DirectFunctionCall2(numeric_mul, to_zero, to_size));
            return DirectFunctionCall1(numeric_trim_scale,
                                       DirectFunctionCall2(numeric_div, x, to_size));
          }),
          NUMERICOID};
}

}  // namespace

RINSE_FUNCTION(read_number) {
  const auto options = number_options(args, 1);
  if (args.is_null(0)) return {};
  const auto number = parse::read_number(args.text(0), options);
  return number ? numeric(*number) : refuse(args, parse::Check::number, number.reason);
}

RINSE_FUNCTION(read_quantity) {
  const auto options = number_options(args, 1);
  if (args.is_null(0)) return {};
  const auto quantity = parse::read_quantity(args.text(0), options);
  if (!quantity) return refuse(args, parse::Check::quantity, quantity.reason);
  return row(args, {numeric(quantity->amount), unit_value(quantity->unit)});
}

RINSE_FUNCTION(convert_unit) {
  const parse::Unit& to = target_unit(args.text(2));
  if (args.is_null(0)) return {};
  return convert(args.datum(0), args.optional_text(1).value_or(""), to, args.boolean(3));
}

}  // namespace rinse::pg
