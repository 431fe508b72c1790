#include "core/match/normalize.h"

#include <gtest/gtest.h>

namespace rinse::match {
namespace {

std::string normal(Method method, std::string_view value, bool in_full_name = false) {
  const semantics::Conventions conventions;
  return std::string(Normalizer(method, conventions, in_full_name)(value));
}

TEST(Normalizer, ComparesNamesAcrossScripts) {
  EXPECT_EQ(normal(Method::name, "Щукина"), normal(Method::name, "Shchukina"));
  EXPECT_EQ(normal(Method::given_name, "Νίκος"), normal(Method::given_name, "Nikos"));
  for (const auto& [name, given, family] : {std::tuple("Орлов Глеб", "gleb", "orlov"),
                                            {"陈小雨", "xiaoyu", "chen"},
                                            {"박민수", "minsu", "park"}}) {
    EXPECT_EQ(normal(Method::given_name, name, true), given);
    EXPECT_EQ(normal(Method::name, name, true), family);
  }
}

TEST(Normalizer, ShortensTheStreetWordsOfOtherLanguages) {
  for (const auto& [one, other] : {std::pair("Ulmenstraße 8", "ULMENSTR. 8"),
                                   {"Avda. Sol 3", "Avenida Sol, 3"},
                                   {"ulica Polna 6", "ul. Polna 6"},
                                   {"5 Elm Str", "5 Elm Street"}}) {
    EXPECT_EQ(normal(Method::address, one), normal(Method::address, other));
  }
  EXPECT_NE(normal(Method::address, "Ulmenweg 8"), normal(Method::address, "Ulmenstraße 8"));
}

}  // namespace
}  // namespace rinse::match
