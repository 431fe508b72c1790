// What a merge has stored of its columns is either refused or safe to merge by. Each field of the
// input replaces one of the stored texts: its first byte says which.
#include "core/merge/habits.h"

#include "core/base/error.h"
#include "core/merge/golden.h"
#include "harness.h"

using namespace rinse;

void fuzz(std::string_view input) {
  std::vector<Column> columns;
  columns.push_back(column_of("first_name", {"Ann", "Lee", "Ann", Cell()}));
  columns.push_back(column_of("last_name", {"Lee", "Ann", "Lee", "N/A"}));
  columns.push_back(column_of("updated_at", {"01/02/21", "13/02/2021", Cell(), "2021-03-04"}));
  columns.push_back(column_of("amount", {"1,5", "1.500", "1,5", "x"}));
  const Column keys = column_of("id", {"1", "2", "3", "4"});

  std::vector<std::string> texts = merge::to_texts(merge::habits_of(columns));
  require(merge::habits_from(texts, columns.size()).has_value(), "habits read back");
  for (const std::string& field : fields_of(input, ';')) {
    if (!field.empty()) texts[static_cast<uint8_t>(field[0]) % texts.size()] = field.substr(1);
  }
  const std::optional<merge::Habits> habits = merge::habits_from(texts, columns.size());
  if (!habits) return;
  const auto order_of = [&](size_t i) {
    return merge::order_of_text(columns[i], habits->columns[i].inferred);
  };
  const std::vector<match::Row> members = {0, 1, 2, 3};
  try {
    merge::Merger merger({columns, keys}, habits->plan, habits->columns, order_of);
    merger.merge(members);
    merger.best_row(members);
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
