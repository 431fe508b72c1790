#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/discover/foreign_keys.h"
#include "core/repair/detectors.h"

// References that lead nowhere, or to a row that says something else.
namespace rinse::repair {
namespace {

using discover::KeyColumn;

constexpr Row no_row = UINT32_MAX;
constexpr double credible_reference = 0.6;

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

// A column that refers to a key.
struct Reference {
  size_t column;
  // Null for the table itself.
  const OtherTable* table;
  const Column& key;
  double confidence;
  // Then there are no orphans, however the values are written.
  bool is_validated = false;
};

// Small numbers are all among a table's own ids, so the column must be known to stand for
// something.
bool may_refer_to_own_table(const semantics::ColumnInfo& column) {
  return column.holds == semantics::Holds::code;
}

std::vector<Reference> references_of(const Draft& draft, bool to_itself) {
  const Knowledge& knowledge = draft.knowledge();
  std::vector<Reference> references;
  to_itself = to_itself && std::ranges::any_of(draft.description().columns, may_refer_to_own_table);
  if (knowledge.other_tables.empty() && !to_itself) return references;
  std::vector<discover::KeyTable> tables;
  tables.push_back(key_table(knowledge.table_name, draft.repairs().columns(), [&](size_t column) {
    return !draft.is_measure(column) && draft.has_equality(column);
  }));
  std::vector<bool> is_declared(draft.size());
  for (const OtherTable& other : knowledge.other_tables) {
    // This is done for each part of a large table, so columns that cannot be keys are spared.
    tables.push_back(key_table(other.name, other.columns, [&](size_t column) {
      return 2 * size_t{other.columns[column].dictionary.size()} > other.columns[column].rows();
    }));
    if (other.primary_key) tables.back().columns[*other.primary_key].declared_key = true;
    for (const auto& [column, referenced_column, is_validated] : other.declared) {
      references.push_back({column, &other, other.columns[referenced_column], 1, is_validated});
      is_declared[column] = true;
    }
  }
  for (const discover::ForeignKey& found : find_foreign_keys(tables, credible_reference)) {
    if (found.table != 0 || is_declared[found.column]) continue;
    if (found.referenced_table > 0) {
      const OtherTable& other = knowledge.other_tables[found.referenced_table - 1];
      const bool was_sought =
          found.referenced_column == 0 && std::ranges::count(other.excerpt_for, found.column) > 0;
      if (!other.excerpt_for.empty() && !was_sought) continue;
      references.push_back(
          {found.column, &other, other.columns[found.referenced_column], found.confidence});
    } else if (to_itself && may_refer_to_own_table(draft.info(found.column))) {
      references.push_back(
          {found.column, nullptr, draft[found.referenced_column], found.confidence});
    }
  }
  return references;
}

// Visits each cell that repeats one of the row that it refers to, with that cell and its column.
void for_each_copy(const Draft& draft, const Reference& reference,
                   FunctionRef<void(size_t, Row, Cell, const Column&)> visit) {
  if (reference.table == nullptr) return;
  const Vector<Row> targets = follow(draft[reference.column], reference.key);
  InterruptTicker ticker;
  for (size_t column = 0; column < draft.size(); ++column) {
    for (const Column& theirs : reference.table->columns) {
      check_interrupts();
      const bool is_related = column == reference.column
                                  ? &theirs == &reference.key
                                  : is_copy(draft[column], theirs, targets, draft.sample());
      if (!is_related) continue;
      for (Row row = 0; row < draft.rows(); ++row, ticker.tick(8)) {
        if (targets[row] == no_row || draft[column].codes[row] == null_code) continue;
        if (const Cell other = theirs.cell(targets[row]); !is_null(other))
          visit(column, row, other, theirs);
      }
      break;
    }
  }
}

void propose_orphans(Draft& draft, size_t column, const std::string& table, const std::string& key,
                     double confidence, FunctionRef<bool(std::string_view)> is_orphan) {
  const std::string reason = fmt::format("no row of {} has this {}", table, key);
  const std::string against = table + '.' + key;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (!is_orphan(value)) return;
    draft.propose(column, code, {Fault::orphan, Basis::invalid, {}, reason, against},
                  Evidence::chance(confidence));
  });
}

void find_orphans(Draft& draft, const Reference& reference) {
  const Dictionary& keys = reference.key.dictionary;
  propose_orphans(draft, reference.column,
                  reference.table != nullptr ? reference.table->name : draft.knowledge().table_name,
                  reference.key.name, reference.confidence, [&](std::string_view value) {
                    // An export through floats writes 7 as 7.0.
                    return !keys.find(value) &&
                           !(value.ends_with(".0") && keys.find(value.substr(0, value.size() - 2)));
                  });
}

}  // namespace

void vouch_by_references(Draft& draft) {
  for (const Reference& reference : references_of(draft, false)) {
    for_each_copy(draft, reference,
                  [&](size_t column, Row row, Cell other, const Column& /*theirs*/) {
                    if (draft[column].cell(row) == other) draft.vouch_for(column, row);
                  });
  }
}

std::vector<OwnReference> find_own_references(const Draft& sample, const Parts& table) {
  std::vector<size_t> wanted;
  bool has_reference = false;
  for (size_t column = 0; column < sample.size(); ++column) {
    const bool may_refer = may_refer_to_own_table(sample.info(column));
    const bool may_be_key = share(sample[column].dictionary.size(), sample.rows()) >= prior::most;
    if ((!may_refer && !may_be_key) || sample.is_measure(column) || !sample.has_equality(column))
      continue;
    wanted.push_back(column);
    has_reference |= may_refer;
  }
  if (!has_reference || wanted.size() < 2) return {};
  std::vector<discover::KeyTable> tables;
  tables.push_back(key_table(sample.knowledge().table_name, sample.repairs().columns(),
                             [](size_t /*column*/) { return false; }));
  tables[0].rows = table.rows();
  discover::KeyColumnReader reader(sample.size());
  Batch batch(wanted.size());
  const auto hand_over = [&] {
    for (size_t i = 0; i < wanted.size(); ++i) reader.add(wanted[i], batch.column(i));
    batch.clear();
  };
  table.for_each_row([&](uint64_t /*hash*/, std::span<const Cell> row) {
    for (size_t i = 0; i < wanted.size(); ++i) batch.set(i, row[wanted[i]]);
    batch.end_row();
    if (batch.full()) hand_over();
  });
  hand_over();
  reader.finish(tables[0].columns, std::make_shared<spill::Tape>(spill::block_bytes));
  std::vector<OwnReference> references;
  const std::vector<KeyColumn>& columns = tables[0].columns;
  for (const discover::ForeignKey& key : find_foreign_keys(tables, credible_reference)) {
    if (!may_refer_to_own_table(sample.info(key.column))) continue;
    references.push_back(
        {key.column, key.referenced_column, key.confidence,
         columns[key.column].values.missing_from(columns[key.referenced_column].values)});
  }
  return references;
}

void check_references(Draft& draft) {
  for (const OwnReference& own : draft.knowledge().own_references) {
    propose_orphans(draft, own.column, draft.knowledge().table_name,
                    draft[own.referenced_column].name, own.confidence, [&](std::string_view value) {
                      return std::ranges::binary_search(own.orphans,
                                                        discover::hash_of_key_value(value));
                    });
  }
  for (const Reference& reference : references_of(draft, !draft.knowledge().is_of_part())) {
    if (!reference.is_validated) find_orphans(draft, reference);
    for_each_copy(draft, reference, [&](size_t column, Row row, Cell other, const Column& theirs) {
      if (draft[column].cell(row) == other) return;
      // The copy may be a record of how things were.
      const std::string& table = reference.table->name;
      draft.propose_for_row(column, row,
                            {Fault::reference,
                             Basis::guess,
                             other,
                             fmt::format("the row of {} with this {} has {}", table,
                                         draft[reference.column].name, in_quotes(other)),
                             table + '.' + theirs.name,
                             {&reference.column, 1}},
                            Evidence::odds(prior::likely));
    });
  }
}

}  // namespace rinse::repair
