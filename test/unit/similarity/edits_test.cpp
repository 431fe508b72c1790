#include "core/similarity/edits.h"

#include <algorithm>
#include <vector>

#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::similarity {
namespace {

size_t naive_distance(const std::string& first, const std::string& second, bool swaps) {
  const std::u32string a = utf8::decode(first);
  const std::u32string b = utf8::decode(second);
  const size_t width = b.size() + 1;
  std::vector<size_t> matrix((a.size() + 1) * width);
  size_t* cell = matrix.data();
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j, ++cell) {
      *cell = i + j;
      if (i == 0 || j == 0) continue;
      const size_t* above = cell - width;
      *cell = std::min(std::min(cell[-1], *above) + 1, above[-1] + (a[i - 1] != b[j - 1]));
      if (swaps && i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        *cell = std::min(*cell, (above - width)[-2] + 1);
      }
    }
  }
  return matrix.back();
}

bool agrees(const std::string& a, const std::string& b) {
  const size_t plain = naive_distance(a, b, false);
  const size_t swapping = naive_distance(a, b, true);
  const Pattern pattern(a);
  for (const size_t bound : {size_t{0}, size_t{1}, size_t{3}, swapping, plain, no_bound}) {
    if (levenshtein(a, b, bound) != std::min(plain, bound + 1) ||
        pattern.levenshtein(b, bound) != std::min(plain, bound + 1) ||
        osa(a, b, bound) != std::min(swapping, bound + 1) ||
        pattern.osa(b, bound) != std::min(swapping, bound + 1)) {
      return false;
    }
  }
  return true;
}

TEST(Edits, EqualTheNaiveOnes) {
  EXPECT_TRUE(test::for_all_pairs({}, &agrees));
  EXPECT_TRUE(test::for_all_pairs({U"abc", 70}, &agrees));
  EXPECT_TRUE(test::for_all_pairs({U"abc", 300}, &agrees));
  EXPECT_TRUE(test::for_all_pairs({U"ab東😀", 300}, &agrees));
}

TEST(Edits, ASwapAcrossTwoStripesIsOneEdit) {
  const std::string filler(62, 'x');
  EXPECT_EQ(osa("1" + filler + "ab" + filler + "1", "2" + filler + "ba" + filler + "2"), 3);
}

TEST(Edits, LongSimilarTextsNeedNoBound) {
  std::string a;
  for (int i = 0; i < 200000; ++i) a += std::to_string(i);
  EXPECT_EQ(osa("x" + a + "ab", a + "ba"), 2);
}

}  // namespace
}  // namespace rinse::similarity
