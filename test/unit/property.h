#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "core/base/function_ref.h"

// Properties over random text, which RapidCheck shrinks when they fail. Its headers are slow to
// compile, so they stay behind this file.
namespace rinse::test {

// Latin with marks, Greek, Japanese, and characters beyond the Basic Multilingual Plane.
constexpr std::u32string_view mixed_scripts = U"abcdeAB 12-éŁß\u0301σΣがか東😀𐐀";

struct Texts {
  std::u32string_view alphabet = mixed_scripts;
  size_t max_length = 20;
};

// Each is true when the property holds; use them in EXPECT_TRUE.
bool for_all(const Texts& texts, FunctionRef<bool(const std::string&)> property);

// Half of the pairs are a few edits apart, the rest unrelated.
bool for_all_pairs(const Texts& texts,
                   FunctionRef<bool(const std::string&, const std::string&)> property);

}  // namespace rinse::test
