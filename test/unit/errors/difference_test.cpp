#include "core/errors/difference.h"

#include <gtest/gtest.h>

#include <random>

#include "core/errors/spelling_index.h"
#include "core/errors/typing.h"
#include "core/errors/words.h"
#include "core/similarity/edits.h"

namespace rinse::errors {
namespace {

TEST(Errors, NamesEachDifference) {
  using enum Difference;
  for (const auto& [written, meant, difference] : {
           std::tuple("OSLO", "Oslo", letter_case),
           {"Malmo", "Malmö", accent},
           {"Acme, Inc.", "Acme Inc", punctuation},
           {"Diego San", "San Diego", word_order},
           {"Mt. Hood", "Mount Hood", abbreviation},
           {"Elm Road", "Elmwood Road", shortening},
           {"Lisobn", "Lisbon", typo},
           {"Lis#bon", "Lisbon", typo},
           {"Cqrqcqs", "Caracas", typos},
           {"4O7O1", "40701", letter_for_digit},
           {"Rivers", "River", ending},
           {"pubblica", "pubblico", ending},
           {"AED", "AUD", short_word},
           {"unlisted", "listed", contrast},
           {"Gate 12", "Gate 13", other},
           {"REV2", "REV", other},
           {".5 oz", "5 oz", other},
           {"1/2 cup", "1-2 cup", other},
           {"<50 ppm", ">50 ppm", other},
           {"50 mcg", "50 mg", other},
           {"Grade B", "Grade A", other},
       }) {
    EXPECT_EQ(compare(written, meant).difference, difference) << written;
  }
}

TEST(Errors, TheQuickTestPassesEveryTypoAndNoEditIsLost) {
  std::mt19937 random(1);
  const auto text = [&] {
    std::string letters(3 + random() % 5, ' ');
    for (char& c : letters) c = "abc"[random() % 3];
    return letters;
  };
  int typos = 0;
  for (int i = 0; i < 5000; ++i) {
    const std::string a = text();
    const std::string b = text();
    const Slip slip = compare(a, b);
    if (slip.edits.empty()) continue;
    ++typos;
    bool is_found = false;
    SpellingIndex({Spelling(b)}).find(Spelling(a), 1, [&](size_t /*place*/) { is_found = true; });
    ASSERT_TRUE(is_found) << a << ' ' << b;
    ASSERT_GE(slip.edits.size(), similarity::osa(a, b)) << a << ' ' << b;
  }
  EXPECT_GT(typos, 300);
}

TEST(Errors, TheQuickTestCountsEditsAsTheDistanceDoes) {
  std::mt19937 random(1);
  const auto text = [&] {
    std::string letters(6 + random() % 2, ' ');
    for (char& c : letters) c = "abc"[random() % 3];
    return letters;
  };
  for (int i = 0; i < 20'000; ++i) {
    const std::string a = text();
    const std::string b = text();
    // Those of one length also pass if they are anagrams, or have one letter for another.
    if (a.size() == b.size() && similarity::osa(a, b) > max_typos) continue;
    ASSERT_EQ(Spelling(a).may_be_near(Spelling(b)), similarity::osa(a, b) <= max_typos)
        << a << ' ' << b;
  }
}

TEST(Errors, AWordThatNobodyWouldSayIsOdd) {
  EXPECT_GT(oddness(compare("Harbqur", "Harbour")), 10);
  EXPECT_LT(oddness(compare("Barrow", "Harrow")), 1);
}

TEST(Errors, LearnsATablesHabits) {
  TypoModel typo_model;
  EXPECT_EQ(typo_model.favour(keystrokes_of(compare("qable", "table"))), 1);
  for (int i = 0; i < 30; ++i) typo_model.learn(compare("chqir", "chair"));
  EXPECT_GT(typo_model.favour(keystrokes_of(compare("qable", "table"))), 10);
  EXPECT_EQ(typo_model.favour(keystrokes_of(compare("zable", "table"))), 1);
}

TEST(Errors, AWordListIgnoresCaseAndAccents) {
  WordList words;
  words.add("Straße");
  words.add("café");
  EXPECT_TRUE(words.has("strasse"));
  EXPECT_TRUE(words.has("cafe"));
  EXPECT_FALSE(words.has("cave"));
}

}  // namespace
}  // namespace rinse::errors
