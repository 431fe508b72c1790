#include "pg/repository/match_arguments.h"

#include <fmt/core.h>

extern "C" {
#include <utils/jsonb.h>
}

namespace rinse::pg::repository {

std::optional<match::Model> model_argument(Args args, int index) {
  if (args.is_null(index)) return std::nullopt;
  const Datum model = args.datum(index);
  return match::model_from_json(to_utf8(call([&] {
    Jsonb* json = DatumGetJsonbP(model);
    return JsonbToCString(nullptr, &json->root, static_cast<int>(VARSIZE(json)));
  })));
}

std::optional<double> threshold_argument(Args args, int index) {
  if (args.is_null(index)) return std::nullopt;
  const double threshold = args.float8(index);
  if (threshold >= 0 && threshold <= 1) return threshold;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("threshold must be from 0 to 1, not {}", threshold),
              "It is the probability at which two rows count as the same.");
}

}  // namespace rinse::pg::repository
