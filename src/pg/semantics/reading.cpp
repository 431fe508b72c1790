// What a program needs to read a column in the same way every night.

#include "pg/parse/reading.h"

#include <fmt/core.h>

#include "core/parse/check.h"
#include "core/semantics/reading_forms.h"
#include "pg/parse/dates.h"
#include "pg/runtime/text_input.h"
#include "pg/sql/declared.h"

extern "C" {
#include <utils/date.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

using semantics::ReadsAs;

// The type of the second argument.
struct WantedType {
  explicit WantedType(Args args) : oid(args.type(1)), input(oid, -1, args.info()->flinfo->fn_mcxt) {
    const std::string name = recorded_type(oid);
    type = semantics::reads_as_for(name);
    if (type == ReadsAs::text || name != name_of(type) ||
        call([&] { return getBaseType(oid); }) != oid) {
      throw Error(
          ERRCODE_INVALID_PARAMETER_VALUE, "rinse.read_as has no reader for that type",
          "Read it as boolean, integer, bigint, numeric, date, time, timestamp, timestamptz "
          "or uuid, and cast the result.");
    }
  }

  Oid oid;
  TextInput input;
  ReadsAs type;
};

parse::Check check_for(ReadsAs type) {
  switch (type) {
    case ReadsAs::boolean: return parse::Check::boolean;
    case ReadsAs::date: return parse::Check::date;
    case ReadsAs::time: return parse::Check::time;
    case ReadsAs::uuid: return parse::Check::uuid;
    default: return type <= ReadsAs::numeric ? parse::Check::number : parse::Check::timestamp;
  }
}

semantics::Reader reader_from(Args args) {
  const parse::DateOptions dates = date_options(args, {.date_order = 2, .first_year = 4});
  semantics::Reader reader{{dates.order, parse::DecimalMark::unknown, dates.first_year},
                           std::string(args.optional_text(5).value_or("")),
                           args.boolean(6)};
  if (!args.is_null(3)) reader.conventions.decimal_mark = parse::decimal_mark_named(args.text(3));
  if (args.boolean(7)) reader.spelling = semantics::Spelling::any;
  return reader;
}

Value value_of(const semantics::TypedValue& value, WantedType& wanted) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (const auto* number = std::get_if<parse::Number>(&value)) return numeric(*number);
  if (const auto* whole = std::get_if<int64_t>(&value)) {
    return wanted.type == ReadsAs::bigint ? Value(*whole) : Value(static_cast<int32_t>(*whole));
  }
  if (wanted.type == ReadsAs::date) {
    return {date_datum(std::get<parse::Timestamp>(value).date), DATEOID};
  }
  return {wanted.input(printed(value, wanted.type)), wanted.oid};
}

// Of one column, against a date order or a decimal mark.
struct Confirmation {
  explicit Confirmation(std::string_view name) : is_mark(name == "." || name == ",") {
    if (is_mark) {
      numbers = semantics::NumberForms(mark = parse::decimal_mark_named(name));
    } else {
      dates = semantics::DateForms(order = choose<parse::DateOrder>(name));
    }
  }

  bool is_mark;
  parse::DateOrder order = parse::DateOrder::unknown;
  parse::DecimalMark mark = parse::DecimalMark::unknown;
  semantics::DateForms dates;
  semantics::NumberForms numbers;
};

template <typename Convention>
void require_no_contradiction(const semantics::Ambiguity<Convention>& found, Convention expected) {
  if (!found.is_contradicted()) return;
  throw Error(
      ERRCODE_INVALID_PARAMETER_VALUE,
      fmt::format("{}, so {} may not either", contradiction(found.against, expected),
                  in_quotes(found.ambiguous.example)),
      "Check the delivery. If it is right, write the flow anew with rinse.clean, or edit it.");
}

}  // namespace

RINSE_FUNCTION(read_as) {
  auto& wanted = args.cached<WantedType>(args);
  const semantics::Reader reader = reader_from(args);
  if (args.is_null(0)) return {};
  const std::string_view value = args.text(0);
  if (semantics::is_missing_among_typed(value)) return {};
  const semantics::Read<semantics::TypedValue> read = reader.read(value, wanted.type);
  if (read) return value_of(read.value, wanted);
  const parse::Check check = check_for(wanted.type);
  throw Error(check <= parse::Check::timestamp ? ERRCODE_INVALID_DATETIME_FORMAT
                                               : ERRCODE_INVALID_TEXT_REPRESENTATION,
              read.reason != parse::Reason::none
                  ? parse::refusal(value, check, read.reason)
                  : fmt::format("{} does not fit its column: {}", in_quotes(value), read.fault),
              "Correct the value, or change how the column is read.");
}

RINSE_FUNCTION(confirm_convention_step) {
  MemoryContext context = nullptr;
  if (AggCheckCallContext(args.info(), &context) == 0) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED, "this function is part of an aggregate",
                "Call rinse.confirm_convention.");
  }
  Confirmation* state = args.is_null(0) ? make_in<Confirmation>(context, args.text(2))
                                        : args.pointer<Confirmation>(0);
  if (args.is_null(1)) return pointer(state);
  if (state->is_mark) {
    state->numbers.add(args.text(1));
  } else {
    state->dates.add(args.text(1));
  }
  return pointer(state);
}

RINSE_FUNCTION(confirm_convention_final) {
  if (args.is_null(0)) return {};
  const Confirmation& state = *args.pointer<Confirmation>(0);
  require_no_contradiction(state.numbers.ambiguity(), state.mark);
  require_no_contradiction(state.dates.ambiguity(), state.order);
  return state.is_mark ? semantics::sign_of(state.mark) : name_of(state.order);
}

}  // namespace rinse::pg
