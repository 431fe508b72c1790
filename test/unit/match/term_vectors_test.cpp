#include "core/match/term_vectors.h"

#include <cmath>

#include "unit/property.h"

namespace rinse::match {
namespace {

double product_of(const TermVectors& vectors, Code a, Code b) {
  double product = 0;
  for (const TermVectors::Term x : vectors.of(a)) {
    for (const TermVectors::Term y : vectors.of(b))
      product += x == y ? std::pow(TermVectors::weight_of(x), 2) : 0;
  }
  return product;
}

TEST(TermVectors, CosineCountsEachSharedTermOnce) {
  const auto property = [](const std::string& x, const std::string& y) {
    Dictionary values;
    const Code a = values.add("a" + x);
    const Code b = values.add("b" + y);
    values.add("ab cab");
    TermVectors vectors(values, TermVectors::Terms::words_and_trigrams);
    Frequencies counts;
    for (const TermVectors::Term term : vectors.of(a))
      counts.add(TermVectors::feature_in(term), 1 + term % 3);
    vectors.weigh(counts, 3, 1);
    const double naive = product_of(vectors, a, b) /
                         std::sqrt(product_of(vectors, a, a) * product_of(vectors, b, b));
    return std::abs(vectors.cosine(a, b, false) - naive) < 1e-5;
  };
  EXPECT_TRUE(test::for_all_pairs({U"abcé", 40}, property));
}

}  // namespace
}  // namespace rinse::match
