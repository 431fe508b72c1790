// A flow's table of repairs may be edited by hand. The input is a method, a value to mend, and the
// method's arguments, with bars between.
#include "core/repair/repairs.h"

#include "core/base/error.h"
#include "core/flow/repair_table.h"
#include "harness.h"

using namespace rinse;

void fuzz(std::string_view input) {
  const std::vector<std::string> fields = fields_of(input.substr(0, input.find('\0')), '|');
  if (fields.size() < 2) return;
  const std::vector<std::string> names = {"a", "b"};
  std::vector<Column> columns;
  columns.push_back(column_of("a", {fields[1], Cell(), "x"}));
  columns.push_back(column_of("b", {fields[1], Cell(), "x"}));
  try {
    flow::ListedRepair row{1, "a", choose<repair::Method>(fields[0]), fields[1], "mended"};
    for (size_t i = 2; i < fields.size(); ++i) {
      row.arguments.push_back(fields[i] == "~" ? flow::Text() : fields[i]);
    }
    const repair::Model model = flow::model_of({&row, 1}, names);
    const repair::Repairs repairs(std::move(columns), model);
    require(repairs.columns()[1].cell(0) == fields[1], "another column stays as it is");
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
