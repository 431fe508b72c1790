#include "pg/match/arguments.h"

#include <fmt/core.h>

#include "pg/runtime/arguments.h"

extern "C" {
#include <utils/jsonb.h>
}

namespace rinse::pg {

std::optional<match::Model> model_argument(Args args, int index) {
  if (args.is_null(index)) return std::nullopt;
  const Datum model = args.datum(index);
  return match::model_from_json(to_utf8(call([&] {
    Jsonb* json = DatumGetJsonbP(model);
    return JsonbToCString(nullptr, &json->root, static_cast<int>(VARSIZE(json)));
  })));
}

std::optional<double> threshold_argument(Args args, int index) {
  return args.is_null(index) ? std::nullopt : std::optional(share_argument(args, index));
}

}  // namespace rinse::pg
