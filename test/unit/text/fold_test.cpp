#include "core/text/fold.h"

#include "core/text/tidy.h"
#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::text {
namespace {

TEST(Tidy, TrimsCollapsesAndRemovesTheInvisible) {
  EXPECT_EQ(tidy("\uFEFF\u00A0 New\t\r\n\u3000York\u200B \u202F"), "New York");
  EXPECT_EQ(tidy("co\u00ADop\u200E\x01\x7F"), "coop");
  EXPECT_EQ(tidy("a \u200B b"), "a b");
  EXPECT_EQ(tidy("Lyon\u200D"), "Lyon");
  EXPECT_EQ(tidy(" \t "), "");
}

TEST(Tidy, KeepsJoinersThatAreSpelling) {
  for (const char* value : {"می\u200Cروم", "क्\u200Dष", "👩\u200D🔬", "❤\uFE0F", "1\uFE0F\u20E3"}) {
    EXPECT_EQ(tidy(value), value);
  }
}

TEST(Tidy, IsSettledAfterOnePass) {
  EXPECT_TRUE(test::for_all({U"a \t\u00A0\u200B\u200D\uFE0Fم😀", 12}, [](const std::string& value) {
    return tidy(tidy(value)) == tidy(value);
  }));
}

// Indexes store these results: a change here calls for a REINDEX.
TEST(Fold, DoesNotDrift) {
  EXPECT_EQ(fold("  Łódź  ØRSTED Đặng "), "lodz orsted dang");
  EXPECT_EQ(fold("İstanbul ISPARTA ıǾ"), "istanbul isparta io");
  EXPECT_EQ(fold("Straße ẞ ﬁn ＡＢ１ ²"), "strasse ss fin ab1 2");
  EXPECT_EQ(fold("Cafe\u0301 q\u0323\u0307"), "cafe q");
  EXPECT_EQ(fold("ΆΘΗΝΑΣ Αθήνας"), "αθηνασ αθηνασ");
  EXPECT_EQ(fold("がき ｶﾞｷ か\u3099"), "がき ガキ が");
  EXPECT_EQ(fold("ЙОД ёж हिंदी 한글 ≠"), "йод ёж हिंदी 한글 ≠");
  EXPECT_EQ(fold("CAF\xC9"), "caf\xC9");
}

TEST(Fold, GivesALongTextWhatItGivesItsParts) {
  EXPECT_TRUE(test::for_all({U"aÉe\u0301か\u3099ᄒ\u1161😀", 9}, [](const std::string& part) {
    const std::string folded_part = fold("-" + part);
    std::string whole;
    std::string expected;
    while (whole.size() < 3000) {
      whole += "-" + part;
      expected += folded_part;
    }
    return fold(whole) == expected;
  }));
}

TEST(Fold, TakesAnEndlessRunOfMarks) {
  std::string value = "A";
  for (int i = 0; i < 100000; ++i) value += "\u0301\u0323";
  EXPECT_EQ(fold(value), "a");
}

TEST(Utf8, AnyBytesSurviveDecoding) {
  const std::string bytes = "a\xFF\xC3\xA9\xC3(\xED\xA0\x80\xF0\x9F\x98\x80\xF0\x9F";
  EXPECT_EQ(utf8::encode(utf8::decode(bytes)), bytes);
  EXPECT_EQ(utf8::length(bytes), 11);
  EXPECT_FALSE(utf8::is_valid(bytes));
}

}  // namespace
}  // namespace rinse::text
