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

bool LastModel::read(Args args, int index) {
  const std::string_view given = args.bytes(index);
  if (model && given == std::string_view(bytes.data(), bytes.size())) return false;
  model.reset();
  bytes.assign(given.begin(), given.end());
  model = model_argument(args, index);
  return true;
}

std::optional<double> threshold_argument(Args args, int index) {
  return args.is_null(index) ? std::nullopt : std::optional(share_argument(args, index));
}

Sources sources_argument(Args args, int index, const Source& source) {
  Sources sources{{}, args.optional_texts(index + 1).value_or(std::vector<std::string>())};
  if (!args.is_null(index)) sources.column = source.column(args.text(index)).name;
  if (sources.column.empty() && !sources.distinct.empty()) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                R"("distinct_sources" is given without "source_column")",
                "Name the column that says which source each row is from.");
  }
  if (sources.distinct.size() > match::Model::most_distinct_sources) {
    throw Error(ERRCODE_PROGRAM_LIMIT_EXCEEDED,
                fmt::format("{} distinct sources are more than the {} that can be kept apart",
                            sources.distinct.size(), match::Model::most_distinct_sources),
                "Name the largest ones.");
  }
  return sources;
}

}  // namespace rinse::pg
