#include "core/join/join.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <tuple>
#include <vector>

#include "core/base/parallel.h"
#include "core/index/probe.h"
#include "core/join/segments.h"
#include "core/join/variants.h"
#include "core/similarity/tokens.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::join {
namespace {

using similarity::Measure;
using Values = std::vector<std::string>;
using Pair = std::tuple<std::string, std::string, double>;
using Pairs = std::vector<Pair>;

class SpillInMemory final : public Spill {
 public:
  uint64_t append(std::span<const char> bytes) override {
    bytes_.append(bytes.data(), bytes.size());
    return bytes_.size() - bytes.size();
  }
  void read(uint64_t offset, std::span<char> bytes) override {
    bytes_.copy(bytes.data(), bytes.size(), offset);
  }

 private:
  std::string bytes_;
};

// Distinct texts of about one length, most of them a few edits from another.
Values draw(size_t count, std::u32string_view alphabet, size_t length, unsigned seed) {
  std::mt19937 random(seed);
  const auto letter = [&] { return alphabet[random() % alphabet.size()]; };
  std::vector<std::u32string> texts;
  std::set<std::string> distinct;
  while (distinct.size() < count) {
    std::u32string text(length, U' ');
    std::ranges::generate(text, letter);
    if (!texts.empty() && random() % 8 != 0) text = texts[random() % texts.size()];
    for (size_t edits = random() % 3 + 1; edits > 0; --edits) {
      const size_t at = random() % (text.size() + 1);
      const size_t kind = at == text.size() ? 0 : random() % 5;
      if (kind == 0) text.insert(at, 1, letter());
      if (kind == 1) text.erase(at, 1);
      if (kind == 2) text[at] = letter();
      if (kind >= 3 && at > 0) std::swap(text[at - 1], text[at]);
    }
    texts.push_back(text);
    distinct.insert(utf8::encode(text));
  }
  return {distinct.begin(), distinct.end()};
}

// Each value twice over, and a NULL. With `partitions`, in about that many.
Partitions partition(const Values& values, Spill& spill, size_t partitions) {
  Partitions result(spill, {memory::available() / 2 / (values.size() + 1) * partitions, 0});
  for (int pass = 0; pass < 2; ++pass) {
    for (const std::string& value : values) result.add(std::array{Cell(value), Cell()});
  }
  result.finish();
  EXPECT_GE(result.size(), partitions);
  return result;
}

// Without `others`, a self-join.
Pairs joined(const Values& values, const Values* others, const Condition& condition,
             size_t partitions = 1) {
  Pairs pairs;
  const auto add = [&](std::string_view a, std::string_view b, double score) {
    pairs.emplace_back(a, b, score);
  };
  SpillInMemory spill;
  const Partitions left = partition(values, spill, partitions);
  if (others != nullptr) {
    join(left, partition(*others, spill, partitions), condition, add);
  } else {
    join_itself(left, condition, add);
  }
  std::ranges::sort(pairs);
  return pairs;
}

// The score with the sign that puts the best first, if the pair meets the condition.
std::optional<double> cost_of(const std::string& a, const std::string& b,
                              const Condition& condition) {
  if (condition.measure) {
    const double score = similarity::score(*condition.measure, a, b);
    return score >= condition.at_least ? std::optional(-score) : std::nullopt;
  }
  const size_t edits = similarity::osa(a, b);
  const size_t usual = index::usual_edits(std::min(utf8::length(a), utf8::length(b)));
  return edits <= condition.edits.value_or(usual) ? std::optional<double>(edits) : std::nullopt;
}

Pairs nested_loop(const Values& values, const Values* others, const Condition& condition) {
  const Values& inner = others != nullptr ? *others : values;
  Values folded;
  for (const std::string& other : inner) folded.push_back(text::fold(other));
  Pairs pairs;
  for (size_t i = 0; i < values.size(); ++i) {
    const std::string own = text::fold(values[i]);
    std::vector<std::pair<double, size_t>> found;
    for (size_t j = 0; j < inner.size(); ++j) {
      if (others == nullptr && (condition.top ? i == j : j <= i)) continue;
      if (const auto cost = cost_of(own, folded[j], condition)) found.emplace_back(*cost, j);
    }
    std::ranges::sort(found);
    found.resize(std::min(found.size(), condition.top.value_or(SIZE_MAX)));
    for (const auto& [cost, j] : found) pairs.emplace_back(values[i], inner[j], std::abs(cost));
  }
  std::ranges::sort(pairs);
  return pairs;
}

// Joins the values with themselves, and a third of them with all; whole, and in partitions.
void expect_a_nested_loops_pairs(const Values& values, const Condition& condition) {
  Values some;
  for (size_t i = 0; i < values.size(); i += 3) some.push_back(values[i]);
  for (const Values* others : {static_cast<const Values*>(nullptr), &values}) {
    const Values& probes = others != nullptr ? some : values;
    const Pairs expected = nested_loop(probes, others, condition);
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(joined(probes, others, condition) == expected);
    parallel::set_threads(3);
    EXPECT_TRUE(joined(probes, others, condition, 3) == expected);
    parallel::set_threads(1);
  }
}

TEST(Segments, LoseNoTextWithinTheEdits) {
  for (const size_t length : {5, 9, 70}) {
    const Values values = draw(400, U"abcdefgh東😀", length, length);
    const Texts texts({values.begin(), values.end()}, {});
    for (const Texts::LengthGroup& group : texts.groups()) {
      if (group.length < 4) continue;
      const Segments segments(texts, group, 3);
      for (const std::string_view probe : texts.keys()) {
        for (size_t edits = 0; edits <= 3; ++edits) {
          std::vector<Segments::List> lists;
          segments.look_up(utf8::decode(probe), edits, lists);
          for (Id id = group.first; id < group.end; ++id) {
            if (similarity::osa(probe, texts.key(id), edits) > edits) continue;
            const auto has_it = [&](auto list) { return std::ranges::binary_search(list.ids, id); };
            ASSERT_TRUE(std::ranges::any_of(lists, has_it)) << probe << " " << texts.key(id);
          }
        }
      }
    }
  }
}

TEST(Join, ByEditsEqualsANestedLoop) {
  const Values many = draw(1000, U"abcdefghiA", 9, 1);
  expect_a_nested_loops_pairs(many, {.edits = 2});
  expect_a_nested_loops_pairs(many, {.edits = 1, .top = 2});
  const Values very_short = draw(200, U"abÉe 😀", 2, 2);
  expect_a_nested_loops_pairs(very_short, {});
  expect_a_nested_loops_pairs(very_short, {.edits = 0});
  expect_a_nested_loops_pairs(very_short, {.edits = 3});
  expect_a_nested_loops_pairs(draw(100, U"abc東😀", 64, 3), {.edits = 4});
}

TEST(Join, ByEveryMeasureEqualsANestedLoop) {
  const Values values = draw(45, U"asdwE😀 *", 7, 4);
  for (const std::string_view name : Choices<Measure>::names) {
    SCOPED_TRACE(name);
    const auto measure = choose<Measure>(name);
    if (measure == Measure::tfidf) continue;
    for (const double at_least : {0.0, 0.5, 0.75}) {
      expect_a_nested_loops_pairs(values, {.measure = measure, .at_least = at_least});
    }
    expect_a_nested_loops_pairs(values, {.measure = measure, .top = 2});
  }
}

TEST(Join, FiltersOfLargeShelvesLoseNoPair) {
  const Values values = draw(500, U"asdwertyuk", 10, 5);
  expect_a_nested_loops_pairs(values, {.measure = Measure::edits, .top = 1});
  for (const Measure measure : {Measure::edits, Measure::damerau_levenshtein, Measure::lcs,
                                Measure::keyboard, Measure::jaro_winkler}) {
    SCOPED_TRACE(name_of(measure));
    expect_a_nested_loops_pairs(values, {.measure = measure, .at_least = 0.9});
  }
}

TEST(Join, TokenFiltersLoseNoPairOfLongTexts) {
  const Values values = draw(50, U"abcdefghijkl 😀", 90, 8);
  for (const Measure measure : {Measure::jaccard, Measure::dice, Measure::cosine}) {
    expect_a_nested_loops_pairs(values, {.measure = measure, .at_least = 0.9});
  }
}

TEST(Join, TfidfIsTheCosineOfWeightedWords) {
  const Values values = draw(120, U"ab ", 9, 6);
  std::map<std::string, double> having;
  std::vector<std::map<std::string, double>> vectors;
  for (const std::string& value : values) {
    auto& counts = vectors.emplace_back();
    const std::string folded = text::fold(value);
    for (const auto word : similarity::tokens_of(folded, 0)) ++counts[std::string(word)];
    for (const auto& [word, count] : counts) ++having[word];
  }
  const auto dot = [&](size_t i, size_t j) {
    double sum = 0;
    for (const auto& [word, count] : vectors[i]) {
      if (!vectors[j].contains(word)) continue;
      sum += (1 + std::log(count)) * (1 + std::log(vectors[j][word])) *
             std::pow(std::log(1 + values.size() / having[word]), 2);
    }
    return sum;
  };
  const Condition condition{.measure = Measure::tfidf, .at_least = 0.41};
  const Pairs pairs = joined(values, nullptr, condition);
  EXPECT_TRUE(joined(values, nullptr, condition, 4) == pairs);
  size_t seen = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    for (size_t j = i + 1; j < values.size(); ++j) {
      const double score = dot(i, j) / std::sqrt(dot(i, i) * dot(j, j));
      if (score < condition.at_least) continue;
      ASSERT_LT(seen, pairs.size());
      const auto& [value, other, found] = pairs[seen++];
      ASSERT_EQ(std::tie(value, other), std::tie(values[i], values[j]));
      EXPECT_NEAR(found, score, 1e-6);
    }
  }
  EXPECT_EQ(seen, pairs.size());
  EXPECT_GT(seen, 50);
}

// By code, the usual spelling of each value.
Vector<Code> usual_spellings(const Dictionary& values, const VariantRule& rule = {}) {
  GroupTotals totals;
  Vector<Code> usual;
  for (Code code = 0; code < values.size(); ++code) {
    totals.add(values.value(code), values.count(code));
    usual.push_back(code);
  }
  for_each_variant(totals, rule, [&](const Variant& variant) {
    usual[values.find(variant.value).value()] = values.find(variant.usual_value).value();
  });
  return usual;
}

TEST(Variants, AreTheSameInBlocks) {
  Dictionary values;
  for (const std::string& value : draw(12'000, U"abcdefA", 8, 3))
    values.add(value, 1 + value[0] % 4 * (value.back() % 5));
  const Vector<Code> at_once = usual_spellings(values);
  EXPECT_GT(std::ranges::count_if(at_once, [&](const Code& one) { return &one != &at_once[one]; }),
            1000);
  memory::set_limit(memory::used() + (2 << 20));
  const Vector<Code> in_blocks = usual_spellings(values);
  memory::set_limit(SIZE_MAX);
  EXPECT_EQ(in_blocks, at_once);
}

TEST(Variants, DoNotDependOnTheOrderOfRowsAndDoNotChain) {
  Values values = draw(600, U"abcdeA1", 7, 7);
  const auto grouped = [&] {
    Dictionary dictionary;
    for (const std::string& value : values)
      dictionary.add(value, 1 + value[0] % 4 * (value[1] % 3));
    const Vector<Code> usual = usual_spellings(dictionary);
    std::map<std::string, std::string> variants;
    for (Code code = 0; code < dictionary.size(); ++code) {
      if (usual[code] == code) continue;
      EXPECT_EQ(usual[usual[code]], usual[code]);
      EXPECT_GE(dictionary.count(usual[code]), dictionary.count(code));
      EXPECT_LE(similarity::osa(text::fold(dictionary.value(code)),
                                text::fold(dictionary.value(usual[code]))),
                2);
      variants.emplace(dictionary.value(code), dictionary.value(usual[code]));
    }
    return variants;
  };
  const auto first = grouped();
  EXPECT_GT(first.size(), 50);
  std::ranges::reverse(values);
  EXPECT_EQ(grouped(), first);
}

TEST(Variants, AreNotMadeAlikeByTheWordsThatTheyShare) {
  const auto is_variant = [](std::string_view value, std::string_view usual) {
    Dictionary dictionary;
    dictionary.add(usual, 10);
    dictionary.add(value);
    return usual_spellings(dictionary, {.by_differing_words = true})[1] == 0;
  };
  EXPECT_FALSE(is_variant("HTC Corporation", "ZTE Corporation"));
  EXPECT_FALSE(is_variant("Vitamin A tablets", "Vitamin B tablets"));
  EXPECT_FALSE(is_variant("Vitamin", "Vitamin A"));
  EXPECT_TRUE(is_variant("ZTE Croporaton", "ZTE Corporation"));
  EXPECT_TRUE(is_variant("Holm Co., Ltd", "Holm Co Ltd"));
  EXPECT_TRUE(is_variant("Bank fo Salem", "Bank of Salem"));
  EXPECT_TRUE(is_variant("NewYork City", "New York City"));
}

}  // namespace
}  // namespace rinse::join
