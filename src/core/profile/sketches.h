#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/column/dictionary.h"
#include "core/profile/bytes.h"

// What stands in for a dictionary that has outgrown its bound. Each can be merged with its like.
namespace rinse::profile {

// Sketches keep a long value as its start, a hash of the whole, and its length.
std::string abridged(std::string_view value);
uint64_t unabridged_length(std::string_view kept);

// The `n` commonest values, commonest first; equal counts in the order of their bytes.
Vector<Code> commonest(const Dictionary& values, size_t n);

// HyperLogLog. The estimate does not depend on the order of the values.
class DistinctCounter {
 public:
  // Three standard errors, as a share of the true count.
  static constexpr double error = 0.025;

  void add(const Dictionary& values);
  void merge(const DistinctCounter& other);
  double estimate() const;

  void write(ByteWriter& out) const;
  void read(ByteReader& in);

 private:
  static constexpr int index_bits = 14;
  static constexpr int max_rank = 64 - index_bits + 1;

  Vector<uint8_t> ranks_ = Vector<uint8_t>(1 << index_bits);
};

// Misra and Gries's counters. A value's true count lies between the one kept here, or 0 if there
// is none, and that plus error().
class FrequentValues {
 public:
  void add(const Dictionary& values, size_t capacity);
  void merge(const FrequentValues& other, size_t capacity);

  const Dictionary& values() const { return values_; }
  uint64_t error() const { return error_; }

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

 private:
  Dictionary values_;
  uint64_t error_ = 0;
};

// A sample in which each row has had the same chance.
class RowSample {
 public:
  // Keeps about `capacity` rows.
  void add(const Dictionary& values, size_t capacity);
  void merge(const RowSample& other, size_t capacity);

  const Dictionary& values() const { return values_; }
  // How far, as a share of the rows, a quantile of `sampled` rows may be off, 99 times in 100.
  static double rank_error(uint64_t sampled);

  void write(ByteWriter& out) const;
  void read(ByteReader& in, uint64_t rows);

 private:
  void absorb(const Dictionary& values, uint64_t rows, double chance, size_t capacity);

  Dictionary values_;
  uint64_t rows_ = 0;
  double chance_ = 1;
};

uint64_t total_count(const Dictionary& values);

}  // namespace rinse::profile
