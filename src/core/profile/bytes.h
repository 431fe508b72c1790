#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "core/base/memory.h"
#include "core/column/dictionary.h"

// The parts of a stored summary, laid out the same on every machine.
namespace rinse::profile {

// Counts stay below this, so that no sum of two overflows a bigint.
constexpr uint64_t max_count = uint64_t{1} << 61;

class ByteWriter {
 public:
  void raw(std::string_view bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }
  void count(uint64_t number);
  void word(uint64_t bits);
  void real(double number) { word(std::bit_cast<uint64_t>(number)); }
  void text(std::string_view value);
  // In byte order, so that equal dictionaries give equal bytes.
  void dictionary(const Dictionary& values);

  std::string_view written() const { return {bytes_.data(), bytes_.size()}; }

 private:
  Vector<char> bytes_;
};

// Raises an error at anything that ByteWriter would not have written.
class ByteReader {
 public:
  // Text must be UTF-8 unless `any_bytes`, which is for a SQL_ASCII database.
  ByteReader(std::string_view bytes, bool any_bytes) : rest_(bytes), any_bytes_(any_bytes) {}

  std::string_view raw(size_t size);
  uint64_t count(uint64_t at_most = max_count);
  uint64_t word();
  double real() { return std::bit_cast<double>(word()); }
  std::string_view text();
  // The counts add up to `max_total` or less.
  Dictionary dictionary(uint64_t max_total);

  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
  bool any_bytes_;
};

// Raises the error for a damaged summary unless `holds`.
void require_intact(bool holds, std::string_view otherwise);

}  // namespace rinse::profile
