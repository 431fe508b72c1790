#include <random>

#include "core/index/probe.h"
#include "core/index/tree.h"
#include "unit/property.h"

namespace rinse::index {
namespace {

using similarity::Measure;

std::string key_bytes(std::string_view value) {
  std::string bytes;
  Key::write_value(value, bytes);
  return bytes;
}

// A search for `query` that accepts `value` at the strictest must get past this key.
bool leads_to(Key key, const std::string& value, const std::string& query) {
  const size_t edits = similarity::osa(value, query);
  bool leads = EditProbe(query, edits).test(key) != Answer::no &&
               NearestProbe(query).measure(key).edits <= edits;
  for (const Measure measure : {Measure::edits, Measure::levenshtein, Measure::token_sort,
                                Measure::jaro, Measure::jaro_winkler}) {
    const double score = similarity::score(measure, value, query);
    leads = leads && SimilarityProbe(query, score, measure).test(key) != Answer::no;
  }
  return leads;
}

TEST(Index, NoKeyHidesAMatch) {
  const auto holds = [](const std::string& value, const std::string& query) {
    const std::string own = key_bytes(value);
    const std::string other = key_bytes("seventeen 17");
    const std::string subtree = unite(std::array{Key(own), Key(other)});
    return leads_to(Key(own), value, query) && leads_to(Key(subtree), value, query);
  };
  EXPECT_TRUE(test::for_all_pairs({}, holds));
  EXPECT_TRUE(test::for_all_pairs({U"aeinost 01", 12}, holds));
  EXPECT_TRUE(test::for_all_pairs({U"ab é東", 300}, holds));
}

TEST(Index, AReachAgreesWithTheBound) {
  EXPECT_TRUE(test::for_all_pairs({U"aeinost 01", 12}, [](const auto& value, const auto& query) {
    const size_t fewest = fewest_edits(Box::around(outline_of(value)), outline_of(query));
    return EditProbe(query, fewest).reach().includes(outline_of(value)) &&
           (fewest == 0 || !EditProbe(query, fewest - 1).reach().includes(outline_of(value)));
  }));
}

TEST(Index, ALookAtALeafHidesNoValue) {
  std::mt19937 random(1);
  const auto word = [&] {
    std::string text(random() % 50 == 0 ? 260 : random() % 9, 'a');
    for (char& c : text) c = "aeint"[random() % 5];
    return text;
  };
  for (int search = 0; search < 100; ++search) {
    const std::string query = word();
    NearestProbe probe(query);
    for (int leaf = 0; leaf < 30; ++leaf) {
      std::vector<std::string> stored(random() % 12);
      size_t least = similarity::no_bound;
      for (std::string& bytes : stored) {
        const std::string value = word();
        bytes = key_bytes(value);
        least = std::min(least, similarity::osa(value, query));
      }
      const auto [edits, exact] =
          probe.measure_leaf(std::vector<Key>(stored.begin(), stored.end()));
      ASSERT_TRUE(exact ? edits == least : edits <= least) << query;
    }
  }
}

TEST(Index, LengthsPastWhatABoxHoldsHideNothing) {
  const std::string value(70000, 'a');
  const std::string key = key_bytes(value);
  EXPECT_EQ(EditProbe(value + "b", 1).test(Key(key)), Answer::perhaps);
  EXPECT_EQ(EditProbe("aaaa", 2).test(Key(key)), Answer::no);
}

TEST(Index, SplitsAndInsertsKeepEveryValueReachable) {
  std::mt19937 random(1);
  std::vector<std::string> values(600);
  std::vector<std::string> bytes;
  for (std::string& value : values) {
    while (random() % 12 != 0) value += static_cast<char>('a' + random() % 26);
    bytes.push_back(key_bytes(value));
  }
  const std::vector<Key> keys(bytes.begin(), bytes.end());
  const Split halves = split(keys);
  const std::string parent = unite(std::array{Key(halves.left_key), Key(halves.right_key)});
  std::string grown = unite(std::span(keys).first(1));
  for (const Key key : keys) grown = unite(std::array{Key(grown), key});

  EXPECT_LE(std::max(parent.size(), grown.size()), max_key_bytes);
  EXPECT_LE(Key(halves.left_key).ranks().greatest, Key(halves.right_key).ranks().least);
  for (size_t i = 0; i < keys.size(); ++i) {
    const size_t position = halves.order[i];
    const std::string& side = i < halves.left_count ? halves.left_key : halves.right_key;
    EXPECT_EQ(penalty(Key(side), keys[position]), 0);
    for (const std::string& key : {side, parent, grown}) {
      ASSERT_TRUE(leads_to(Key(key), values[position], values[position]));
    }
  }
}

}  // namespace
}  // namespace rinse::index
