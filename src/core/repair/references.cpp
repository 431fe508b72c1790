#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/discover/foreign_keys.h"
#include "core/repair/passes.h"
#include "core/semantics/reference_names.h"

// References that lead nowhere, or to a row that says something else.
namespace rinse::repair {
namespace {

using discover::KeyColumn;

constexpr Row no_row = UINT32_MAX;

discover::KeyTable key_table(const std::string& name, std::span<const Column> columns,
                             FunctionRef<bool(size_t)> is_candidate) {
  discover::KeyTable table{name, columns.empty() ? 0 : columns.front().rows(), {}};
  const Dictionary nothing;
  for (size_t i = 0; i < columns.size(); ++i) {
    table.columns.emplace_back(columns[i].name, KeyColumn::Family::text,
                               is_candidate(i) ? columns[i].dictionary : nothing);
  }
  return table;
}

// By code of `from`, the code of the same value in `to`.
Vector<Code> translation(const Dictionary& from, const Dictionary& to) {
  Vector<Code> codes(from.size());
  InterruptTicker ticker;
  for (Code code = 0; code < from.size(); ++code, ticker.tick(8)) {
    codes[code] = to.find(from.value(code)).value_or(null_code);
  }
  return codes;
}

// By row, the row that it refers to.
Vector<Row> follow(const Column& reference, const Column& key) {
  Vector<Row> row_of(key.dictionary.size());
  for (Row row = 0; row < key.rows(); ++row) {
    const Code code = key.codes[row];
    if (code != null_code) row_of[code] = key.dictionary.count(code) == 1 ? row : no_row;
  }
  const Vector<Code> codes = translation(reference.dictionary, key.dictionary);
  Vector<Row> targets(reference.rows(), no_row);
  for (Row row = 0; row < reference.rows(); ++row) {
    const Code code = reference.codes[row];
    if (code != null_code && codes[code] != null_code) targets[row] = row_of[codes[code]];
  }
  return targets;
}

// Whether the column repeats the other table's, far more often than chance would have it.
bool is_copy(const Column& ours, const Column& theirs, std::span<const Row> targets,
             std::span<const Row> sample) {
  uint64_t compared = 0;
  uint64_t equal = 0;
  for (const Row row : sample) {
    if (targets[row] == no_row) continue;
    const Cell own = ours.cell(row);
    const Cell other = theirs.cell(targets[row]);
    if (is_null(own) || is_null(other)) continue;
    ++compared;
    equal += own == other ? 1 : 0;
  }
  const double differing = 1 - share(equal, compared);
  return compared >= 10 && differing <= 0.1 && differing <= variety(ours.dictionary) / 5;
}

void check_copies(Draft& draft, size_t reference, const OtherTable& table, const Column& key) {
  const Vector<Row> targets = follow(draft[reference], key);
  for (size_t column = 0; column < draft.size(); ++column) {
    for (const Column& theirs : table.columns) {
      check_interrupts();
      if (column == reference || !is_copy(draft[column], theirs, targets, draft.sample())) continue;
      for (Row row = 0; row < draft.rows(); ++row) {
        if (targets[row] == no_row) continue;
        const Cell own = draft[column].cell(row);
        const Cell other = theirs.cell(targets[row]);
        if (is_null(own) || is_null(other) || own == other) continue;
        // The copy may be a record of how things were.
        draft.mark(column, row,
                   {Fault::reference, Action::review, 0.6, other,
                    fmt::format("the row of {} with this {} has {}", table.name,
                                draft[reference].name, in_quotes(other)),
                    table.name + '.' + theirs.name});
      }
      break;
    }
  }
}

void mark_orphans(Draft& draft, size_t column, double confidence, const std::string& table,
                  const Column& key) {
  const Draft::Note note = draft.note(
      column, {Fault::orphan, Action::review, confidence, std::nullopt,
               fmt::format("no row of {} has this {}", table, key.name), table + '.' + key.name});
  draft.mark_values(column, [&](Code /*code*/, std::string_view value) {
    // An export through floats writes 7 as 7.0.
    if (!key.dictionary.find(value) && value.ends_with(".0")) value.remove_suffix(2);
    return key.dictionary.find(value) ? std::nullopt : std::optional(note);
  });
}

}  // namespace

void check_references(Draft& draft) {
  const Knowledge& knowledge = draft.knowledge();
  std::vector<discover::KeyTable> tables;
  tables.push_back(key_table(knowledge.table_name, draft.columns(), [&](size_t column) {
    return draft.traits(column).has_equality && !draft.traits(column).is_measure;
  }));
  for (const OtherTable& other : knowledge.other_tables) {
    tables.push_back(key_table(other.name, other.columns, [](size_t /*column*/) { return true; }));
    if (other.primary_key) tables.back().columns[*other.primary_key].declared_key = true;
  }
  std::vector<bool> is_declared(draft.size());
  for (const OtherTable& other : knowledge.other_tables) {
    for (const auto& [column, referenced_column, is_validated] : other.declared) {
      const Column& key = other.columns[referenced_column];
      if (!is_validated) mark_orphans(draft, column, 1, other.name, key);
      check_copies(draft, column, other, key);
      is_declared[column] = true;
    }
  }
  for (const discover::ForeignKey& found : find_foreign_keys(tables, 0.6)) {
    if (found.table != 0 || is_declared[found.column]) continue;
    if (found.referenced_table == 0) {
      // Small numbers are all among a table's own ids, so the name must say that they refer.
      const semantics::ColumnName name =
          semantics::read_column_names({{draft[found.column].name}})[0];
      if (name.recursive || name.role) {
        mark_orphans(draft, found.column, found.confidence, knowledge.table_name,
                     draft[found.referenced_column]);
      }
      continue;
    }
    const OtherTable& other = knowledge.other_tables[found.referenced_table - 1];
    const Column& key = other.columns[found.referenced_column];
    mark_orphans(draft, found.column, found.confidence, other.name, key);
    check_copies(draft, found.column, other, key);
  }
}

}  // namespace rinse::repair
