#include "core/match/records.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/radix_sort.h"
#include "core/column/hash.h"

namespace rinse::match {

const Column& find_column(const Table& table, const std::string& name) {
  for (const Column& column : table.columns) {
    if (column.name == name) return column;
  }
  throw Error(sqlstate::invalid_parameter_value,
              "the model compares column " + in_quotes(name) + ", which was not read");
}

const Column& column_of(const Table& table, std::span<const std::string> names, Column& joined) {
  if (names.size() == 1) return find_column(table, names[0]);
  std::vector<const Column*> parts;
  for (const std::string& name : names) parts.push_back(&find_column(table, name));
  InterruptTicker ticker;
  std::string text;
  for (size_t row = 0; row < table.rows(); ++row) {
    text.clear();
    for (const Column* part : parts) {
      const Cell cell = part->cell(row);
      if (!cell.empty()) text.append(text.empty() ? "" : " ").append(cell);
    }
    ticker.tick(1 + text.size());
    joined.codes.push_back(joined.dictionary.add(text));
  }
  return joined;
}

Records::Records(std::span<const Table> tables, const Model& model,
                 std::span<const Verdict> verdicts)
    : two_tables_(tables.size() == 2) {
  std::vector<Comparison> comparisons = model.comparisons;
  for (const Comparison& comparison : comparisons) names_.push_back(comparison.name);
  for (const std::string& name : model.blocking.names()) {
    if (std::find(names_.begin(), names_.end(), name) != names_.end()) continue;
    names_.push_back(name);
    comparisons.emplace_back().columns = {name};
    comparisons.back().method = Method::exact;
  }

  const size_t rows = tables[0].rows() + (two_tables_ ? tables[1].rows() : 0);
  Vector<uint64_t> hashes(rows);
  const Vector<Code> cells = encode(tables, comparisons, hashes);
  Vector<bool> alone(rows);
  for (const Verdict& verdict : verdicts) alone[verdict.row] = alone[verdict.other_row] = true;

  codes_.reserve(cells.size());
  rows_.reserve(rows);
  starts_.reserve(rows + 1);
  record_of_.resize(rows);
  collapse(tables[0], 0, cells, hashes, alone);
  split_ = static_cast<Record>(starts_.size());
  if (two_tables_) collapse(tables[1], tables[0].rows(), cells, hashes, alone);
  starts_.push_back(rows);
  prepare_fields();
}

// Gives the codes row by row, and a hash of each row's values.
Vector<Code> Records::encode(std::span<const Table> tables, std::span<const Comparison> comparisons,
                             Vector<uint64_t>& hashes) {
  const size_t width = comparisons.size();
  for (const Comparison& comparison : comparisons)
    fields_.emplace_back(comparison.method, two_tables_);
  std::vector<Vector<Code>> by_row(width);
  std::vector<Vector<uint64_t>> value_hashes(width);
  parallel::for_each(width, [&](size_t i, size_t /*thread*/) {
    report_progress("preparing columns", i, width);
    const Comparison& comparison = comparisons[i];
    by_row[i].reserve(hashes.size());
    for (const Table& table : tables) {
      const bool own = &table == tables.data() || comparison.other_columns.empty();
      Column joined;
      const Column& column =
          column_of(table, own ? comparison.columns : comparison.other_columns, joined);
      const Vector<Code> codes = fields_[i].add(column.dictionary);
      for (const Code code : column.codes)
        by_row[i].push_back(code == null_code ? code : codes[code]);
    }
    value_hashes[i].resize(fields_[i].size());
    for (Code code = 0; code < fields_[i].size(); ++code)
      value_hashes[i][code] = hash(fields_[i].value(code), i);
  });

  Vector<Code> cells;
  cells.reserve(hashes.size() * width);
  for (size_t i = 0; i < width; ++i, check_interrupts()) cells.resize(cells.size() + hashes.size());
  parallel::for_each_batch(hashes.size(), 1024, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t i = 0; i < width; ++i) {
      for (size_t row = first; row < end; ++row) {
        const Code code = cells[row * width + i] = by_row[i][row];
        if (code != null_code) hashes[row] += value_hashes[i][code];
      }
    }
  });
  return cells;
}

void Records::collapse(const Table& table, Row first_row, const Vector<Code>& cells,
                       const Vector<uint64_t>& hashes, const Vector<bool>& alone) {
  const size_t width = fields_.size();
  Vector<std::pair<uint64_t, Row>> order(table.rows());
  for (Row row = 0; row < order.size(); ++row) order[row] = {hashes[first_row + row], row};
  const auto hash_of = [](const auto& entry) { return entry.first; };
  radix_sort(order, hash_of, [&](const auto& a, const auto& b) {
    const bool a_alone = alone[first_row + a.second];
    if (a_alone != alone[first_row + b.second]) return a_alone;
    return key_before(table.keys.cell(a.second), table.keys.cell(b.second));
  });

  InterruptTicker ticker;
  bool open = false;
  for (const auto& entry : order) {
    ticker.tick();
    const Row row = first_row + entry.second;
    const auto own = std::span(cells).subspan(row * width, width);
    if (!open ||
        !std::equal(own.begin(), own.end(), codes_.end() - static_cast<ptrdiff_t>(width))) {
      starts_.push_back(rows_.size());
      codes_.insert(codes_.end(), own.begin(), own.end());
    }
    open = !alone[row];
    record_of_[row] = starts_.size() - 1;
    rows_.push_back(row);
  }
}

void Records::prepare_fields() {
  parallel::for_each(fields_.size(), [&](size_t i, size_t /*thread*/) {
    Vector<uint32_t> counts(fields_[i].size());
    for (Record record = 0; record < size(); ++record) {
      if (code(record, i) != null_code) ++counts[code(record, i)];
    }
    fields_[i].prepare(counts, size());
  });
}

std::vector<size_t> Records::fields_of(const Blocking::Key& key) const {
  std::vector<size_t> fields;
  for (const std::string& name : key) {
    fields.push_back(std::find(names_.begin(), names_.end(), name) - names_.begin());
  }
  return fields;
}

bool Records::equal_on(Pair pair, std::span<const size_t> fields) const {
  return std::all_of(fields.begin(), fields.end(), [&](size_t i) {
    return code(pair.a, i) != null_code && code(pair.a, i) == code(pair.b, i);
  });
}

double Records::possible_pairs() const {
  const double all = size();
  return two_tables_ ? split_ * (all - split_) : all * (all - 1) / 2;
}

void Records::look_ahead(std::span<const Pair> pairs) const {
  if (pairs.size() <= 6) return;
  const auto for_unequal_values = [&](Pair pair, const auto& prefetch) {
    for (size_t i = 0; i < fields_.size(); ++i) {
      const Code a = code(pair.a, i);
      const Code b = code(pair.b, i);
      if (a == b || a == null_code || b == null_code) continue;
      prefetch(fields_[i], a);
      prefetch(fields_[i], b);
    }
  };
  prefetch(pairs[6].a);
  prefetch(pairs[6].b);
  for_unequal_values(pairs[2], [](const Field& field, Code code) { field.prefetch_place(code); });
  for_unequal_values(pairs[1],
                     [](const Field& field, Code code) { field.prefetch_contents(code); });
}

void Records::compare(Pair pair, std::span<const Comparison> comparisons,
                      std::span<Agreement> agreements) const {
  const std::span<const Code> a = codes(pair.a);
  const std::span<const Code> b = codes(pair.b);
  for (size_t i = 0; i < comparisons.size(); ++i) agreements[i] = fields_[i].compare(a[i], b[i]);

  const auto agrees = [](Agreement x) {
    return x.present() && x.similarity > Agreement::equal / 2;
  };
  for (size_t i = 0; i < comparisons.size(); ++i) {
    if (!comparisons[i].swaps_with) continue;
    const size_t j = *comparisons[i].swaps_with;
    if (agrees(agreements[i]) || agrees(agreements[j])) continue;
    const Agreement first = fields_[i].compare_across(a[i], fields_[j], b[j]);
    const Agreement second = fields_[j].compare_across(a[j], fields_[i], b[i]);
    if (agrees(first) || agrees(second)) {
      agreements[i] = first;
      agreements[j] = second;
    }
  }
}

}  // namespace rinse::match
