#include "core/base/spill.h"

#include <gtest/gtest.h>

#include <random>

namespace rinse {
namespace {

struct Number {
  uint64_t value;

  uint64_t number() const { return value; }
  bool operator<(Number other) const { return value < other.value; }
};

TEST(Spill, SortsNumbersInAnyRoom) {
  std::mt19937_64 random;
  for (int round = 0; round < 60; ++round) {
    Sorter<Number> sorter(1 + random() % 400);
    std::vector<uint64_t> numbers(random() % 300);
    for (uint64_t& number : numbers) sorter.add({number = random() >> round});
    std::ranges::sort(numbers);
    for (int time = 0; time < 2; ++time) {
      std::vector<uint64_t> read;
      for (auto item = sorter.read(); item; ++item) read.push_back(item->value);
      ASSERT_EQ(read, numbers);
    }
  }
}

using Texts = std::vector<std::pair<uint64_t, std::string>>;

template <typename Reader>
Texts read_all(Reader entry) {
  Texts found;
  for (; entry; ++entry) {
    const std::string key(entry->key);
    found.emplace_back(entry->prefix, key);
    std::string_view payload = entry->payload;
    EXPECT_EQ(spill::take<std::string_view>(payload).data(), nullptr);
    const auto text = spill::take<std::string_view>(payload);
    EXPECT_TRUE(text.data() != nullptr && text == key + key && payload.empty());
  }
  return found;
}

TEST(Spill, KeepsAndSortsTextsInAnyRoom) {
  std::mt19937_64 random;
  for (int round = 0; round < 60; ++round) {
    const size_t room = 1 + random() % 2000;
    Spool<spill::Entry> spool(room);
    Sorter<spill::Entry> sorter(room);
    Texts texts(random() % 100);
    for (auto& [prefix, key] : texts) {
      prefix = random() % 3;
      key.assign(random() % 150, static_cast<char>(random()));
      std::string payload;
      spill::put(payload, std::string_view());
      spill::put<std::string_view>(payload, key + key);
      spool.add({prefix, key, payload});
      sorter.add({prefix, key, payload});
    }
    ASSERT_EQ(read_all(spool.read()), texts);
    std::ranges::sort(texts);
    ASSERT_EQ(read_all(sorter.read()), texts);
  }
}

}  // namespace
}  // namespace rinse
