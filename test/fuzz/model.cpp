#include "core/match/model.h"

#include "core/base/error.h"
#include "core/match/matcher.h"
#include "harness.h"

using namespace rinse;

namespace {

std::vector<Column> record_of(const match::Names& names, Cell value) {
  std::vector<Column> columns;
  for (const std::string& name : names) columns.push_back(column_of(name, {value}));
  return columns;
}

}  // namespace

void fuzz(std::string_view input) {
  std::string json;
  try {
    json = match::to_json(match::model_from_json(input));
  } catch (const Error&) {
    return;
  }
  require(match::to_json(match::model_from_json(json)) == json, "a model reads back");

  const match::Model model = match::model_from_json(json);
  const Column keys = column_of("", {"1"});
  try {
    const std::vector<Column> a = record_of(model.columns(0), "Ann Lee, 12 Oak St");
    const std::vector<Column> b = record_of(model.columns(1), "1975-02-28");
    for (const std::vector<Column>* other : {&a, &b}) {
      const double probability = match::score(model, {a, keys}, 0, {*other, keys}, 0);
      require(probability >= 0 && probability <= 1, "a score is a probability");
    }
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
