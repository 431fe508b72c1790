#include "core/match/model.h"

#include "core/base/error.h"
#include "harness.h"

using namespace rinse;

void fuzz(std::string_view input) {
  std::string json;
  try {
    json = match::to_json(match::model_from_json(input));
  } catch (const Error&) {
    return;
  }
  require(match::to_json(match::model_from_json(json)) == json, "a model reads back");
}
