#include "core/drift/sampler.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/drift/column_summary.h"
#include "core/load/spelling.h"
#include "core/parse/plain.h"
#include "core/text/utf8.h"

namespace rinse::drift {
namespace {

constexpr size_t sampled_cells = 30'000;
constexpr size_t fewest_rows = 100;
constexpr size_t most_rows = 1000;
constexpr size_t kept_characters = 48;
constexpr size_t kept_hashes = 32;

}  // namespace

Sampler::Sampler(std::vector<std::string> names)
    : names_(std::move(names)),
      capacity_(std::clamp(sampled_cells / (names_.size() + 1), fewest_rows, most_rows)) {
  for (const std::string& name : names_) seeds_.push_back(hash(load::bare_name(name)));
}

void Sampler::keep(uint64_t hash, FunctionRef<Cell(size_t)> cell) {
  Row& row = sample_[hash];
  if (row.copies++ > 0) return;
  row.extents.reserve(names_.size());
  for (size_t column = 0; column < names_.size(); ++column) {
    const std::string_view value = parse::trimmed(cell(column));
    row.text += utf8::prefix(value, kept_characters);
    row.extents.push_back(
        {static_cast<uint32_t>(row.text.size()), static_cast<uint32_t>(value.size())});
  }
  if (sample_.size() <= capacity_) return;
  sample_.erase(std::prev(sample_.end()));
  threshold_ = sample_.rbegin()->first;
}

Summary Sampler::summary() const {
  Summary summary;
  summary.rows = rows_;
  summary.digest = digest_;
  double total = 0;
  double squares = 0;
  for (const auto& [hash, row] : sample_) {
    const auto copies = static_cast<double>(row.copies);
    total += copies;
    squares += copies * copies;
    if (summary.first_hashes.size() < kept_hashes) summary.first_hashes.push_back(hash);
  }
  if (total > 0) {
    // Copies enter a sample together, so that it is worth fewer rows than it has (Kish).
    summary.sampled = threshold_ == UINT64_MAX ? total : total * total / squares;
    summary.repeats = 1 - static_cast<double>(sample_.size()) / total;
  }
  std::vector<SampledValue> values;
  for (size_t column = 0; column < names_.size(); ++column) {
    check_interrupts();
    values.clear();
    for (const auto& [hash, row] : sample_) {
      const uint32_t start = column == 0 ? 0 : row.extents[column - 1].end;
      values.push_back({std::string_view(row.text).substr(start, row.extents[column].end - start),
                        row.extents[column].full_length, static_cast<double>(row.copies)});
    }
    summary.columns.push_back(summarize_column(names_[column], values, summary.sampled));
  }
  return summary;
}

}  // namespace rinse::drift
