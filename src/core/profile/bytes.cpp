#include "core/profile/bytes.h"

#include <algorithm>
#include <string>

#include "core/base/error.h"
#include "core/base/sort.h"
#include "core/text/utf8.h"

namespace rinse::profile {

void require_intact(bool holds, std::string_view otherwise) {
  if (holds) return;
  throw Error(sqlstate::invalid_binary_representation, "the summary is damaged",
              "Make it again with rinse.summarize.", std::string(otherwise));
}

// Seven bits a byte, the lowest first.
void ByteWriter::count(uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes_.push_back(static_cast<char>(number | 0x80));
  bytes_.push_back(static_cast<char>(number));
}

void ByteWriter::word(uint64_t bits) {
  for (int shift = 0; shift < 64; shift += 8) bytes_.push_back(static_cast<char>(bits >> shift));
}

void ByteWriter::text(std::string_view value) {
  count(value.size());
  raw(value);
}

void ByteWriter::dictionary(const Dictionary& values) {
  using Key = std::pair<uint64_t, Code>;
  Vector<Key> keys(values.size());
  for (Code code = 0; code < keys.size(); ++code) {
    keys[code] = {sort_prefix(values.value(code)), code};
  }
  interruptible_sort(keys, [&](const Key& a, const Key& b) {
    return a.first != b.first ? a.first < b.first : values.value(a.second) < values.value(b.second);
  });
  count(keys.size());
  InterruptTicker ticker;
  for (const auto& [prefix, code] : keys) {
    text(values.value(code));
    count(values.count(code));
    ticker.tick();
  }
}

std::string_view ByteReader::raw(size_t size) {
  require_intact(size <= rest_.size(), "It ends too soon.");
  const std::string_view taken = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return taken;
}

uint64_t ByteReader::count(uint64_t at_most) {
  uint64_t number = 0;
  uint8_t byte = 0x80;
  for (int shift = 0; byte >= 0x80 && shift < 63; shift += 7) {
    byte = static_cast<uint8_t>(raw(1)[0]);
    number |= static_cast<uint64_t>(byte & 0x7F) << shift;
  }
  require_intact(byte < 0x80 && number <= at_most, "A count is out of range.");
  return number;
}

uint64_t ByteReader::word() {
  uint64_t bits = 0;
  for (int shift = 0; shift < 64; shift += 8) {
    bits |= static_cast<uint64_t>(static_cast<uint8_t>(raw(1)[0])) << shift;
  }
  return bits;
}

std::string_view ByteReader::text() {
  const std::string_view value = raw(count());
  require_intact(
      value.find('\0') == std::string_view::npos && (any_bytes_ || utf8::is_valid(value)),
      "A value is not valid text.");
  return value;
}

Dictionary ByteReader::dictionary(uint64_t max_total) {
  Dictionary values;
  InterruptTicker ticker;
  for (uint64_t left = count(); left > 0; --left, ticker.tick()) {
    const std::string_view value = text();
    const uint64_t times = count(max_total);
    require_intact(times > 0 && (values.size() == 0 || values.value(values.size() - 1) < value),
                   "Its values are out of order.");
    values.add(value, times);
    max_total -= times;
  }
  return values;
}

}  // namespace rinse::profile
