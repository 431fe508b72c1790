#include "pg/repair/row_marks.h"

#include "pg/sql/reader.h"

namespace rinse::pg {

void RowMarks::add_failing_rows(size_t rule, const std::string& query) {
  scan(query, [&](const Batch& batch) {
    for (const Cell key : batch.column(0)) failing_.add({rule, key});
  });
}

void RowMarks::add_repaired_cell(Cell key, size_t column, Cell new_value) {
  repaired_.add({column, key, new_value});
}

// With unique keys, a key's code is its row.
void RowMarks::mark(std::span<const Column> columns, const Column& keys,
                    repair::Knowledge& knowledge) const {
  for (repair::BrokenRule& rule : knowledge.broken_rules) rule.rows.clear();
  for (auto failing = failing_.read(); failing; ++failing) {
    if (const std::optional<Code> row = keys.dictionary.find(failing->key))
      knowledge.broken_rules[failing->prefix].rows.push_back(*row);
  }
  for (repair::ColumnFacts& facts : knowledge.columns) facts.repaired.clear();
  for (auto cell = repaired_.read(); cell; ++cell) {
    const std::optional<Code> row = keys.dictionary.find(cell->key);
    if (!row) continue;
    Vector<bool>& repaired = knowledge.columns[cell->prefix].repaired;
    repaired.resize(keys.rows());
    if (columns[cell->prefix].cell(*row) == cell->payload) repaired[*row] = true;
  }
}

}  // namespace rinse::pg
