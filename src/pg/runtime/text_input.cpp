#include "pg/runtime/text_input.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace rinse::pg {

TextInput::TextInput(Oid type, int32_t typmod, MemoryContext context) : typmod_(typmod) {
  call([&] {
    Oid function = InvalidOid;
    getTypeInputInfo(type, &function, &parameter_);
    fmgr_info_cxt(function, &function_, context);
  });
}

Datum TextInput::operator()(std::string_view text) {
  terminated_ = to_server(text);
  try {
    return call(
        [&] { return InputFunctionCall(&function_, terminated_.data(), parameter_, typmod_); });
  } catch (const ServerError& error) {
    // The syntax of a tsquery, a name that regclass does not find, JSON nested too deep.
    int& code = error.data->sqlerrcode;
    const int category = ERRCODE_TO_CATEGORY(code);
    if (category == ERRCODE_PROGRAM_LIMIT_EXCEEDED || category == ERRCODE_INVALID_SCHEMA_NAME ||
        (category == ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION &&
         code != ERRCODE_INSUFFICIENT_PRIVILEGE)) {
      code = ERRCODE_INVALID_TEXT_REPRESENTATION;
    }
    throw;
  }
}

}  // namespace rinse::pg
