#include "core/similarity/measure.h"

#include <algorithm>
#include <vector>

#include "core/similarity/jaro.h"
#include "core/similarity/tokens.h"
#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::similarity {
namespace {

double naive_jaro(const std::u32string& a, const std::u32string& b) {
  if (a.empty() && b.empty()) return 1;
  const int reach = std::max(0, static_cast<int>(std::max(a.size(), b.size())) / 2 - 1);
  std::vector<bool> taken(b.size());
  std::u32string of_a;
  std::u32string of_b;
  for (int i = 0; i < std::ssize(a); ++i) {
    for (int j = std::max(0, i - reach); j <= i + reach && j < std::ssize(b); ++j) {
      if (taken[j] || a[i] != b[j]) continue;
      taken[j] = true;
      of_a += a[i];
      break;
    }
  }
  for (size_t j = 0; j < b.size(); ++j) {
    if (taken[j]) of_b += b[j];
  }
  if (of_a.empty()) return 0;
  int misplaced = 0;
  for (size_t i = 0; i < of_a.size(); ++i) misplaced += of_a[i] != of_b[i];
  const int transpositions = misplaced / 2;
  const double matches = of_a.size();
  return (matches / a.size() + matches / b.size() + (matches - transpositions) / matches) / 3;
}

TEST(Jaro, EqualsTheNaiveOne) {
  const auto agrees = [](const std::string& a, const std::string& b) {
    const double expected = naive_jaro(utf8::decode(a), utf8::decode(b));
    return jaro(a, b) == expected && jaro(Pattern(a), b) == expected &&
           jaro(Pattern(b), a) == expected && jaro_winkler(a, b) == jaro_winkler(Pattern(b), a);
  };
  EXPECT_TRUE(test::for_all_pairs({}, agrees));
  EXPECT_TRUE(test::for_all_pairs({U"abc", 8}, agrees));
  EXPECT_TRUE(test::for_all_pairs({U"abcdefghijkl😀", 200}, agrees));
}

TEST(Jaro, GivesWinklersExamples) {
  EXPECT_NEAR(jaro("MARTHA", "MARHTA"), 0.944, 0.001);
  EXPECT_NEAR(jaro_winkler("MARTHA", "MARHTA"), 0.961, 0.001);
  EXPECT_NEAR(jaro_winkler("DWAYNE", "DUANE"), 0.840, 0.001);
  EXPECT_NEAR(jaro_winkler("DIXON", "DICKSONX"), 0.813, 0.001);
}

TEST(Measures, AreSymmetricFromZeroToOneAndRespectTheCutoff) {
  for (const std::string_view name : Choices<Measure>::names) {
    const auto measure = choose<Measure>(name);
    const auto holds = [&](const std::string& a, const std::string& b) {
      const double full = score(measure, a, b);
      for (const double cutoff : {0.3, 0.8, 1.0, full}) {
        if (score(measure, a, b, cutoff) != (full >= cutoff ? full : 0)) return false;
      }
      return full >= 0 && full <= 1 && score(measure, b, a) == full && score(measure, a, a) == 1;
    };
    EXPECT_TRUE(test::for_all_pairs({}, holds)) << name;
  }
}

TEST(SortWords, KeepsTheCharacters) {
  EXPECT_EQ(sort_words("smith, john a."), "a. john smith,");
  EXPECT_TRUE(test::for_all({}, [](const std::string& text) {
    return std::ranges::is_permutation(sort_words(text), text);
  }));
}

}  // namespace
}  // namespace rinse::similarity
