#include "core/merge/value_drift.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/spill.h"
#include "core/match/records.h"
#include "core/merge/keyed_table.h"
#include "core/text/utf8.h"

namespace rinse::merge {
namespace {

constexpr size_t rows_in_a_draw = 1000;
constexpr size_t longest_drawn = 100;
constexpr size_t shares_of_a_part = 3;
// A value is common with so many records, among those that were counted or drawn.
constexpr uint32_t least_common = 15;
// The model takes it for rare if it has so many times the share that the model gives it.
constexpr double times_underrated = 10;

void add_shares(const match::Records& records, size_t place, ValueShares& shares) {
  const match::Field& field = records.fields()[place];
  std::vector<uint32_t> counts(field.size());
  double present = 0;
  for (match::Record record = 0; record < records.size(); ++record) {
    if (records.code(record, place) == null_code) continue;
    ++counts[records.code(record, place)];
    ++present;
  }
  double familiar = 0;
  double underrated = 0;
  for (Code code = 0; code < field.size(); ++code) {
    const uint32_t count = counts[code];
    if (field.statistics()->values.count(field.hash_of(code)) >= least_common) familiar += count;
    if (count >= least_common &&
        count / present >=
            times_underrated * field.share_of(field.value(code), field.hash_of(code)))
      underrated += count;
  }
  for (const double count : {present, familiar, underrated})
    shares.push_back(count / records.size());
}

std::vector<std::string> names_of_parts(const match::Model& model) {
  std::vector<std::string> names;
  for (const match::Comparison& comparison : model.comparisons) {
    for (const match::Part& part : comparison.parts) names.push_back(part.name);
  }
  return names;
}

}  // namespace

ValueDraw::ValueDraw(const match::Names& columns, const match::Model& model) : model_(model) {
  for (const std::string& name : model.columns(0))
    places_.push_back(std::ranges::find(columns, name) - columns.begin());
}

void ValueDraw::take(int64_t digest, std::span<const Cell> cells) {
  std::string packed;
  for (const size_t place : places_) {
    const Cell cell = place < cells.size() ? cells[place] : Cell();
    spill::put(packed, cell.size() > longest_drawn ? utf8::prefix(cell, longest_drawn) : cell);
  }
  rows_.emplace(digest, std::move(packed));
  if (rows_.size() <= rows_in_a_draw) return;
  bound_ = rows_.extract(std::prev(rows_.end())).key();
}

// Advice is not worth a failure for lack of memory.
ValueShares ValueDraw::shares() const try {
  if (rows_.empty() || !model_.is_counted()) return {};
  KeyedTable table(model_.columns(0));
  std::vector<Cell> cells(places_.size());
  for (const auto& row : rows_) {
    std::string_view rest = row.second;
    for (Cell& cell : cells) cell = spill::take<Cell>(rest);
    table.add(std::to_string(table.rows()), cells);
  }
  const match::Records records({{table.table()}}, model_, {}, match::Records::Use::keys);
  ValueShares shares = {static_cast<double>(records.size())};
  const size_t parts = names_of_parts(model_).size();
  for (size_t part = 0; part < parts; ++part) add_shares(records, part, shares);
  return shares;
} catch (const memory::Exhausted&) {
  return {};
}

std::string why_drifted(const match::Model& model, const ValueShares& then,
                        const ValueShares& now) {
  const std::vector<std::string> names = names_of_parts(model);
  if (then.size() != 1 + shares_of_a_part * names.size() || now.size() != then.size()) return {};
  // A tenth of the rows, beyond three standard errors.
  const double much = 0.1 + 3 * std::sqrt(0.25 / then[0] + 0.25 / now[0]);
  for (size_t part = 0; part < names.size(); ++part) {
    const size_t present = 1 + shares_of_a_part * part;
    const size_t familiar = present + 1;
    const size_t underrated = present + 2;
    const auto moved = [&](size_t share, std::string_view what) {
      return fmt::format("{:.0f}% of the rows have {} in {}, against {:.0f}% when it was learned",
                         100 * now[share], what, in_quotes(names[part]), 100 * then[share]);
    };
    // Few such rows are enough, since they would be matched for what they share.
    if (now[underrated] > 2 * then[underrated] + 0.01)
      return moved(underrated, "a common value that it takes for rare");
    if (std::abs(now[present] - then[present]) > much) return moved(present, "a value");
    if (std::abs(now[familiar] - then[familiar]) > much)
      return moved(familiar, "one of the usual values");
  }
  return {};
}

}  // namespace rinse::merge
