#include "core/similarity/measure.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <vector>

#include "core/similarity/distances.h"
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

using Matrix = std::vector<std::vector<double>>;

// Lowrance and Wagner's algorithm as they gave it.
double naive_damerau(const std::u32string& a, const std::u32string& b,
                     double (*substitution)(char32_t, char32_t)) {
  Matrix d(a.size() + 1, std::vector<double>(b.size() + 1));
  std::map<char32_t, size_t> last_row;
  for (size_t i = 0; i <= a.size(); ++i) {
    size_t l = 0;
    for (size_t j = 0; j <= b.size(); ++j) {
      d[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      const bool same = a[i - 1] == b[j - 1];
      d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1,
                          d[i - 1][j - 1] + (same ? 0 : substitution(a[i - 1], b[j - 1]))});
      const size_t k = last_row[b[j - 1]];
      if (k > 0 && l > 0) d[i][j] = std::min(d[i][j], d[k - 1][l - 1] + (i - k) + (j - l) - 1);
      if (same) l = j;
    }
    if (i > 0) last_row[a[i - 1]] = i;
  }
  return d.back().back();
}

double naive_lcs_distance(const std::u32string& a, const std::u32string& b) {
  Matrix d(a.size() + 1, std::vector<double>(b.size() + 1));
  for (size_t i = 1; i <= a.size(); ++i) {
    for (size_t j = 1; j <= b.size(); ++j) {
      d[i][j] = a[i - 1] == b[j - 1] ? d[i - 1][j - 1] + 1 : std::max(d[i - 1][j], d[i][j - 1]);
    }
  }
  return a.size() + b.size() - 2 * d.back().back();
}

double naive_hamming(const std::u32string& a, const std::u32string& b) {
  size_t same = 0;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) same += a[i] == b[i];
  return std::max(a.size(), b.size()) - same;
}

// Tries every run that a star in the pattern could stand for.
double naive_wildcard(std::u32string_view pattern, std::u32string_view text) {
  if (pattern.empty()) return text.size();
  const auto then = [&](size_t used) {
    return naive_wildcard(pattern.substr(1), text.substr(used));
  };
  double best = then(0) + (pattern[0] != '*');
  for (size_t used = 1; used <= text.size(); ++used) {
    const bool fits = pattern[0] == '?' || pattern[0] == text[used - 1];
    best = std::min(best, then(used) + (pattern[0] == '*' ? 0 : used - fits));
  }
  return best;
}

template <typename Distance>
bool gives(Distance distance, const std::string& a, const std::string& b, double expected) {
  const auto whole = static_cast<size_t>(expected);
  return std::ranges::all_of(
      std::array{size_t{0}, size_t{2}, whole, whole + 1, no_bound}, [&](size_t bound) {
        return distance(a, b, bound) == (expected > bound ? bound + 1 : expected);
      });
}

TEST(Distances, EqualTheNaiveOnes) {
  const auto agree = [](const std::string& a, const std::string& b) {
    const std::u32string x = utf8::decode(a);
    const std::u32string y = utf8::decode(b);
    const auto whole = [](char32_t, char32_t) { return 1.0; };
    // Of the keys that the test uses, these touch.
    const auto by_keys = [](char32_t c, char32_t d) { return c + d == 'a' + 's' ? 0.5 : 1; };
    return gives(damerau_levenshtein, a, b, naive_damerau(x, y, whole)) &&
           gives(keyboard_distance, a, b, naive_damerau(x, y, by_keys)) &&
           gives(lcs_distance, a, b, naive_lcs_distance(x, y)) &&
           gives(hamming, a, b, naive_hamming(x, y));
  };
  for (const size_t length : {6, 12, 30, 140}) {
    EXPECT_TRUE(test::for_all_pairs({U"asp😀", length}, agree));
  }
}

TEST(Distances, WildcardsEqualTheNaiveOnes) {
  EXPECT_TRUE(test::for_all_pairs({U"ab😀*?", 7}, [](const std::string& pattern, std::string text) {
    std::erase_if(text, [](char c) { return c == '*' || c == '?'; });
    return gives(wildcard_distance, pattern, text,
                 naive_wildcard(utf8::decode(pattern), utf8::decode(text)));
  }));
}

std::multiset<std::u32string> naive_grams(const std::string& text, size_t q) {
  const std::u32string characters = utf8::decode(text);
  if (characters.size() < q) return {characters};
  std::multiset<std::u32string> grams;
  for (size_t i = 0; i + q <= characters.size(); ++i) grams.insert(characters.substr(i, q));
  return grams;
}

TEST(Grams, EqualTheNaiveOnes) {
  EXPECT_TRUE(test::for_all_pairs({U"ab 東😀", 80}, [](const std::string& a, const std::string& b) {
    return std::ranges::all_of(std::array{1, 2, 3}, [&](size_t q) {
      const auto x = naive_grams(a, q);
      const auto y = naive_grams(b, q);
      std::set<std::u32string> either(x.begin(), x.end());
      either.insert(y.begin(), y.end());
      double both = 0, least = 0, xy = 0, xx = 0, yy = 0;
      for (const std::u32string& gram : either) {
        both += x.contains(gram) && y.contains(gram);
        least += std::min(x.count(gram), y.count(gram));
        xy += x.count(gram) * y.count(gram);
        xx += x.count(gram) * x.count(gram);
        yy += y.count(gram) * y.count(gram);
      }
      return jaccard(a, b, q) == both / either.size() &&
             dice(a, b, q) == 2 * both / (either.size() + both) &&
             cosine(a, b, q) == xy / std::sqrt(xx * yy) &&
             (q > 1 || character_frequency(a, b) == least / std::max(x.size(), y.size()));
    });
  }));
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
    if (measure == Measure::tfidf) continue;
    const auto holds = [&](const std::string& a, const std::string& b) {
      const double full = score(measure, a, b);
      for (const double cutoff : {0.3, 0.8, 1.0, full}) {
        const double expected = full >= cutoff ? full : 0;
        if (score(measure, a, b, cutoff) != expected) return false;
        if (Scorer(measure, a).score(b, cutoff) != expected) return false;
      }
      return full >= 0 && full <= 1 && score(measure, b, a) == full && score(measure, a, a) == 1;
    };
    EXPECT_TRUE(test::for_all_pairs({}, holds)) << name;
    EXPECT_TRUE(test::for_all_pairs({U"asw ,*?", 12}, holds)) << name;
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
