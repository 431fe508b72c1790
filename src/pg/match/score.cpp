#include "core/match/matcher.h"
#include "pg/match/arguments.h"
#include "pg/match/json_row.h"

namespace rinse::pg {
namespace {

// The model of the last call, which is nearly always that of the next.
struct LastModel {
  Vector<char> bytes;
  std::optional<match::Model> model;
};

}  // namespace

RINSE_FUNCTION(score) {
  auto& last = args.cached<LastModel>();
  const std::string_view bytes = args.bytes(0);
  if (!last.model || bytes != std::string_view(last.bytes.data(), last.bytes.size())) {
    last.model.reset();
    last.bytes.assign(bytes.begin(), bytes.end());
    last.model = model_argument(args, 0);
  }
  const JsonRow a(args, 1, last.model->columns(0));
  const JsonRow b(args, 2, last.model->columns(1));
  return match::score(*last.model, a.table(), 0, b.table(), 0);
}

}  // namespace rinse::pg
