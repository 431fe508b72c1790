#include "core/discover/signature.h"

#include <bit>
#include <cmath>
#include <numeric>
#include <optional>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/format/format.h"
#include "core/parse/quantity.h"
#include "core/semantics/as_read.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::discover {
namespace {

constexpr size_t sampled_values = 2000;
constexpr size_t max_listed_values = 64;
constexpr size_t quantile_count = 49;
// The start of a long text says enough about it.
constexpr size_t characters_read = 200;

struct Sampled {
  std::string_view value;
  double rows;
};

// The values with the lowest hashes, so that the order of rows does not matter.
std::vector<Sampled> sample_of(const Dictionary& dictionary, const Vector<uint64_t>& hashes,
                               const ValueSet& values) {
  std::vector<Sampled> sample;
  if (values.size() == 0) return sample;
  const uint64_t last = values.values()[std::min(sampled_values, values.size()) - 1].hash;
  for (Code code = 0; code < dictionary.size(); ++code) {
    if (hashes[code] == 0 || hashes[code] > last) continue;
    sample.push_back({dictionary.value(code), static_cast<double>(dictionary.count(code))});
  }
  std::sort(sample.begin(), sample.end(), [](const Sampled& a, const Sampled& b) {
    return a.rows != b.rows ? a.rows > b.rows : a.value < b.value;
  });
  return sample;
}

void describe_text(ColumnSignature& signature, std::span<const Sampled> sample) {
  for (const auto& [whole, rows] : sample) {
    const std::string_view value = utf8::prefix(whole, characters_read);
    // The root keeps one very common value from speaking for the column.
    const double weight = std::sqrt(rows);
    const std::string folded = ' ' + text::fold(value) + ' ';
    const std::string shape = format::of(folded, format::Style::compact);
    // Long texts have formats of their own, but share their beginnings.
    signature.formats.add(hash(std::string_view(shape).substr(0, 8)), weight);
    const size_t length = std::bit_width(utf8::length(value));
    for (const size_t step : {length, length + 1}) signature.lengths.add(step, weight);
    for (size_t at = 0; at + 3 <= folded.size(); ++at) {
      signature.trigrams.add(hash(std::string_view(folded).substr(at, 3)), weight);
    }
  }
  signature.formats.finish();
  signature.lengths.finish();
  signature.trigrams.finish();
}

// The unit of the commonest value, if most values have it.
std::string unit_of(std::span<const Sampled> sample) {
  const auto unit_in = [](const Sampled& one) {
    const auto quantity = parse::read_quantity(one.value);
    return quantity ? quantity->unit : "";
  };
  const std::string unit = sample.empty() ? "" : unit_in(sample.front());
  if (unit.empty() || parse::find_unit(unit) == nullptr) return "";
  const auto has_it = [&](const Sampled& one) { return unit_in(one) == unit; };
  return 2 * std::count_if(sample.begin(), sample.end(), has_it) > std::ssize(sample) ? unit : "";
}

std::optional<double> position_of(const ColumnSignature& signature, std::string_view value) {
  if (signature.unit.empty()) return signature.inferred.position(value);
  const auto quantity = parse::read_quantity(value);
  if (!quantity || quantity->unit != signature.unit) return std::nullopt;
  return quantity->amount.to_double();
}

void describe_positions(ColumnSignature& signature, std::span<const Sampled> sample) {
  std::vector<std::pair<double, double>> numbers;
  double number_rows = 0;
  for (const auto& [value, rows] : sample) {
    if (const std::optional<double> number = position_of(signature, value)) {
      numbers.emplace_back(*number, rows);
      number_rows += rows;
    }
  }

  std::sort(numbers.begin(), numbers.end());

  double below = 0;
  for (const auto& [number, rows] : numbers) {
    below += rows;
    const auto reached = static_cast<size_t>(std::lround(quantile_count * below / number_rows));
    signature.quantiles.resize(reached, number);
  }
}

void describe_categories(ColumnSignature& signature, std::span<const Sampled> sample) {
  const auto all_rows = static_cast<double>(signature.values.rows());
  if (sample.size() > max_listed_values || all_rows < 1.5 * static_cast<double>(sample.size()))
    return;
  for (const auto& [value, rows] : sample) {
    signature.categories.push_back(
        {std::string(utf8::prefix(value, characters_read)), rows / all_rows});
  }
}

}  // namespace

void Spread::finish() {
  const float total = std::accumulate(weights_.begin(), weights_.end(), 0.0F);
  if (total == 0) return;
  for (float& weight : weights_) weight = std::sqrt(weight / total);
}

double Spread::affinity(const Spread& other) const {
  return std::min(
      1.0, std::inner_product(weights_.begin(), weights_.end(), other.weights_.begin(), 0.0));
}

ColumnSignature::ColumnSignature(const Column& column)
    : name(column.name), inferred(semantics::type_as_read(column)) {
  const Dictionary& dictionary = column.dictionary;
  // 0 for a value that is left out.
  Vector<uint64_t> hashes(dictionary.size());
  Vector<ValueSet::Value> present;
  std::string folded;
  InterruptTicker ticker;
  for (Code code = 0; code < dictionary.size(); ++code) {
    text::fold(dictionary.value(code), folded);
    ticker.tick(1 + folded.size());
    if (inferred.is_missing(dictionary.value(code))) continue;
    hashes[code] = hash(folded) | 1;
    present.push_back({hashes[code], dictionary.count(code)});
  }
  values = ValueSet(std::move(present));

  const std::vector<Sampled> sample = sample_of(dictionary, hashes, values);
  describe_text(*this, sample);
  if (profile::is_text(inferred.kind)) unit = unit_of(sample);
  if (profile::is_ordered(inferred.kind) || !unit.empty()) describe_positions(*this, sample);
  describe_categories(*this, sample);
}

}  // namespace rinse::discover
