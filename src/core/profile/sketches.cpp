#include "core/profile/sketches.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numbers>
#include <random>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/profile/type_order.h"
#include "core/text/utf8.h"

namespace rinse::profile {
namespace {

constexpr size_t max_kept_bytes = 256;
// Even in characters of four bytes, an abridged value is short enough to be kept as it is.
constexpr size_t kept_characters = 56;
constexpr std::string_view abridgement_mark = "... #";

void add_abridged(Dictionary& values, std::string_view value, uint64_t count) {
  if (value.size() <= max_kept_bytes) {
    values.add(value, count);
  } else {
    values.add(abridged(value), count);
  }
}

// The correction for empty registers in Ertl's estimator, which needs no table of biases.
double sigma(double empty_share) {
  double sum = empty_share;
  double weight = 1;
  for (double power = empty_share * empty_share; power > 1e-18; power *= power, weight *= 2) {
    sum += power * weight;
  }
  return sum;
}

// Takes each row with the given chance, by drawing the gaps between those that are taken.
void thin_into(Dictionary& sample, const Dictionary& values, double chance,
               std::mt19937_64& random) {
  const double log_miss = std::log1p(-chance);
  const auto draw_gap = [&] {
    const double uniform = std::ldexp(static_cast<double>((random() >> 11) + 1), -53);
    return static_cast<uint64_t>(std::min<double>(std::log(uniform) / log_miss, max_count));
  };
  uint64_t gap = draw_gap();
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    uint64_t left = values.count(code);
    uint64_t taken = 0;
    for (; gap < left; ++taken, ticker.tick()) {
      left -= gap + 1;
      gap = draw_gap();
    }
    gap -= left;
    if (taken > 0) add_abridged(sample, values.value(code), taken);
  }
}

}  // namespace

std::string abridged(std::string_view value) {
  if (value.size() <= max_kept_bytes) return std::string(value);
  return fmt::format("{}{}{:016x}{:08x}", utf8::prefix(value, kept_characters), abridgement_mark,
                     hash(value), utf8::length(value));
}

uint64_t unabridged_length(std::string_view kept) {
  const std::string_view end = kept.substr(utf8::prefix(kept, kept_characters).size());
  if (!end.starts_with(abridgement_mark) || end.size() != abridgement_mark.size() + 24) {
    return utf8::length(kept);
  }
  uint64_t length = 0;
  std::from_chars(end.end() - 8, end.end(), length, 16);
  return length;
}

uint64_t total_count(const Dictionary& values) {
  uint64_t total = 0;
  for (Code code = 0; code < values.size(); ++code) total += values.count(code);
  return total;
}

Vector<Code> commonest(const Dictionary& values, size_t n) {
  if (n >= values.size() / 4) {
    Vector<Code> all = values.codes_by_count();
    all.resize(std::min(n, all.size()));
    return all;
  }
  const auto before = [&](Code a, Code b) {
    return values.count(a) != values.count(b) ? values.count(a) > values.count(b)
                                              : precedes_as_bytes(values.value(a), values.value(b));
  };
  Vector<Code> heap;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size() && n > 0; ++code, ticker.tick()) {
    if (heap.size() == n) {
      if (!before(code, heap.front())) continue;
      std::pop_heap(heap.begin(), heap.end(), before);
      heap.pop_back();
    }
    heap.push_back(code);
    std::push_heap(heap.begin(), heap.end(), before);
  }
  for (auto end = heap.end(); end != heap.begin(); --end, ticker.tick()) {
    std::pop_heap(heap.begin(), end, before);
  }
  return heap;
}

void DistinctCounter::add(const Dictionary& values) {
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    const uint64_t bits = hash(values.value(code));
    uint8_t& rank = ranks_[bits >> (64 - index_bits)];
    rank = std::max<int>(rank, std::min(std::countl_zero(bits << index_bits) + 1, max_rank));
  }
}

void DistinctCounter::merge(const DistinctCounter& other) {
  for (size_t i = 0; i < ranks_.size(); ++i) ranks_[i] = std::max(ranks_[i], other.ranks_[i]);
}

double DistinctCounter::estimate() const {
  std::array<double, max_rank + 1> with_rank{};
  for (const uint8_t rank : ranks_) ++with_rank[rank];
  const auto registers = static_cast<double>(ranks_.size());
  if (with_rank[0] == registers) return 0;
  double sum = 0;
  for (int rank = max_rank; rank > 0; --rank) sum = (sum + with_rank[rank]) / 2;
  sum += registers * sigma(with_rank[0] / registers);
  return registers * registers / (2 * std::numbers::ln2 * sum);
}

void DistinctCounter::write(ByteWriter& out) const {
  for (const uint8_t rank : ranks_) out.count(rank);
}

void DistinctCounter::read(ByteReader& in) {
  for (uint8_t& rank : ranks_) rank = in.count(max_rank);
}

void FrequentValues::add(const Dictionary& values, size_t capacity) {
  // A value that is in neither list has no more than the last of the newcomers.
  Dictionary both;
  for (Code code = 0; code < values_.size(); ++code) {
    const auto again = values.find(values_.value(code));
    both.add(values_.value(code), values_.count(code) + (again ? values.count(*again) : 0));
  }
  for (const Code code : commonest(values, capacity + 1)) {
    if (!values_.find(values.value(code)))
      add_abridged(both, values.value(code), values.count(code));
  }

  Vector<Code> kept = commonest(both, capacity + 1);
  const uint64_t cut = kept.size() > capacity ? both.count(kept.back()) : 0;
  kept.resize(std::min(kept.size(), capacity));
  values_ = Dictionary();
  // Whatever is kept has been seen once.
  for (const Code code : kept) {
    values_.add(both.value(code), std::max<uint64_t>(both.count(code) - cut, 1));
  }
  error_ += cut;
}

void FrequentValues::merge(const FrequentValues& other, size_t capacity) {
  add(other.values_, capacity);
  error_ += other.error_;
}

void FrequentValues::write(ByteWriter& out) const {
  out.count(error_);
  out.dictionary(values_);
}

void FrequentValues::read(ByteReader& in, uint64_t rows) {
  error_ = in.count(rows);
  values_ = in.dictionary(rows);
}

void RowSample::absorb(const Dictionary& values, uint64_t rows, double chance, size_t capacity) {
  rows_ += rows;
  if (rows_ == 0) return;
  const double wanted =
      std::min({chance_, chance, static_cast<double>(capacity) / static_cast<double>(rows_)});
  std::mt19937_64 random(rows_ ^ hash(values.size() > 0 ? values.value(0) : ""));
  Dictionary sample;
  thin_into(sample, values_, wanted / chance_, random);
  thin_into(sample, values, wanted / chance, random);
  values_ = std::move(sample);
  chance_ = wanted;
}

void RowSample::add(const Dictionary& values, size_t capacity) {
  absorb(values, total_count(values), 1, capacity);
}

void RowSample::merge(const RowSample& other, size_t capacity) {
  absorb(other.values_, other.rows_, other.chance_, capacity);
}

// The Dvoretzky-Kiefer-Wolfowitz inequality.
double RowSample::rank_error(uint64_t sampled) {
  return std::min(1.0, std::sqrt(std::log(2 / 0.01) / (2 * static_cast<double>(sampled))));
}

void RowSample::write(ByteWriter& out) const {
  out.real(chance_);
  out.dictionary(values_);
}

void RowSample::read(ByteReader& in, uint64_t rows) {
  rows_ = rows;
  chance_ = in.real();
  require_intact(chance_ > 0 && chance_ <= 1, "Its sample has no valid rate.");
  values_ = in.dictionary(rows);
}

}  // namespace rinse::profile
