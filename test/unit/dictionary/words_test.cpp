#include <unicode/unistr.h>

#include <random>
#include <set>

#include "core/dictionary/phrases.h"
#include "core/dictionary/speller.h"
#include "core/similarity/edits.h"
#include "core/text/mojibake.h"
#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::dictionary {
namespace {

using text::fix_encoding;

TEST(Phrases, TranslatesTheLongestWholeWords) {
  Phrases phrases;
  phrases.add("st", "Street");
  phrases.add("St. Louis", "Saint Louis");
  phrases.add("N.Y.", "New York");
  phrases.add("&", "and");
  phrases.add("1", "male");
  phrases.add("colour", "color");
  phrases.add("Café", "");
  phrases.add("main");
  EXPECT_EQ(phrases.translate("Main ST., st louis"), "Main Street, Saint Louis");
  EXPECT_EQ(phrases.translate("first N.Y. R&D"), "first New York R and D");
  EXPECT_EQ(phrases.translate("1, 1.5, 11"), "male, 1.5, 11");
  EXPECT_EQ(phrases.translate("Cafe colour."), "color.");
  EXPECT_EQ(phrases.translate("a cafe, b"), "a, b");
}

TEST(Phrases, DropsByPlace) {
  Phrases phrases;
  for (const char* word : {"the", "inc", "co", "& co"}) phrases.add(word);
  const char* value = "The Over the Top & Co., Inc.";
  EXPECT_EQ(phrases.drop(value, Place::anywhere), "Over Top");
  EXPECT_EQ(phrases.drop(value, Place::start), "Over the Top & Co., Inc.");
  EXPECT_EQ(phrases.drop(value, Place::end), "The Over the Top");
  EXPECT_EQ(phrases.drop(value, Place::edges), "Over the Top");
  EXPECT_EQ(phrases.drop("the co", Place::edges), "");
  EXPECT_TRUE(
      test::for_all({}, [](const std::string& any) { return Phrases().translate(any) == any; }));
}

TEST(Speller, KeepsCaseAndLeavesTies) {
  Speller speller;
  for (const char* word : {"street", "cat", "car", "New York", "Zürich"}) speller.add(word);
  EXPECT_EQ(speller.correct("Stret, STERET; cax 2stret"), "Street, STREET; cax 2stret");
  EXPECT_EQ(speller.correct("new yrok"), "New York");
  EXPECT_EQ(speller.correct("zurich zuerich"), "zurich Zürich");
  EXPECT_EQ(speller.correct("sdreed"), "street");
  EXPECT_EQ(speller.correct("sdreed", 1), "sdreed");
}

std::string naive_correction(const std::set<std::string>& words, const std::string& value) {
  for (size_t edits = 0; edits <= 2; ++edits) {
    std::vector<std::string> near;
    for (const std::string& word : words) {
      const size_t shorter = std::min(utf8::length(word), utf8::length(value));
      if (shorter >= 3 * edits && similarity::osa(word, value) == edits) near.push_back(word);
    }
    if (!near.empty()) return near.size() == 1 ? near[0] : value;
  }
  return value;
}

TEST(Speller, EqualsTheNaiveOne) {
  std::mt19937 random(4);
  const auto draw = [&] {
    std::u32string word(2 + random() % 8, ' ');
    for (char32_t& c : word) c = U"abcdж"[random() % 5];
    return utf8::encode(word);
  };
  std::set<std::string> words;
  while (words.size() < 300) words.insert(draw());
  Speller speller;
  for (const std::string& word : words) speller.add(word);
  int corrections = 0;
  for (int i = 0; i < 2000; ++i) {
    const std::string value = draw();
    const std::string expected = naive_correction(words, value);
    corrections += expected != value ? 1 : 0;
    ASSERT_EQ(speller.correct(value), expected) << value;
  }
  EXPECT_GT(corrections, 200);
}

std::string misread(const std::string& text, const char* code_page) {
  std::string garbled;
  return icu::UnicodeString(text.c_str(), code_page).toUTF8String(garbled);
}

TEST(FixEncoding, UndoesEachCodePage) {
  for (const char* text : {"Möbel", "café crème", "it’s “so” – yes…", "Dvořák", "Łódź", "São Paulo",
                           "Привет, мир", "Ελλάδα", "東京都庁", "ACCIÓN y más", "voilà ça"}) {
    for (const char* page :
         {"windows-1252", "iso-8859-1", "windows-1251", "macintosh", "ibm-437", "windows-1250"}) {
      EXPECT_EQ(fix_encoding(misread(text, page)), text) << page;
    }
  }
  for (const char* text : {"É", "CAFÉ", "£5", "20 °C", "😀", "Škoda", "İzmir", "שלום", "مرحبا",
                           "Việt", "한국", "Œuvre", "PERÚ", "10 Ω", "Հայաստան", "日本"}) {
    const std::string once = misread(text, "windows-1252");
    EXPECT_EQ(fix_encoding(once), text);
    EXPECT_EQ(fix_encoding(misread(misread(once, "windows-1252"), "windows-1252")), text);
  }
}

TEST(FixEncoding, MendsWhatIsWrongInPlaces) {
  EXPECT_EQ(fix_encoding("Möbel und MÃ¶bel"), "Möbel und Möbel");
  EXPECT_EQ(fix_encoding("voilÃ  le dÃ©jÃ"), "voilà le déjà");
  EXPECT_EQ(fix_encoding("Ã la carte"), "à la carte");
  EXPECT_EQ(fix_encoding("â€œsoâ€ he said"), "“so” he said");
  EXPECT_EQ(fix_encoding("sessÃ£o Ã s 8, Ã quela hora"), "sessão às 8, àquela hora");
  EXPECT_EQ(fix_encoding("dÃ©jÃ  Ã s'y mettre"), "déjà à s'y mettre");
  EXPECT_EQ(fix_encoding("ï»¿id"), "id");
  EXPECT_EQ(fix_encoding("it\u0092s"), "it’s");
  EXPECT_EQ(fix_encoding("í\u00A0½í¸€"), "😀");
}

TEST(FixEncoding, LeavesRightTextAlone) {
  for (const char* text : {"NÃO, SÃO PAULO",
                           "IRMÃ E MÃE",
                           "A T E N Ç Ã O",
                           "P Ã O",
                           "QUEM É¿",
                           "“AMANHÃ”",
                           "AMANHÃ…",
                           "CAFÉ®",
                           "NESTLÉ’S",
                           "„Fuß“",
                           "Brontë…”",
                           "«\u00A0café\u00A0»",
                           "2×½",
                           "Úžasný VÝŠKA",
                           "5 Å²",
                           "PĂŞUNE",
                           "PÄŤ",
                           "Её",
                           "Ні, ВІЧ",
                           "l’été—à",
                           "2√π",
                           "┌──┬─┐",
                           "├─┤a",
                           "Âme",
                           "Ångström",
                           "CHÂTEAU",
                           "東京",
                           "Tiếng Việt ĐÃ CÓ",
                           "PÅ…",
                           "naïve",
                           "Ø½",
                           "“Ñ”",
                           "â"}) {
    EXPECT_EQ(fix_encoding(text), text);
  }
}

}  // namespace
}  // namespace rinse::dictionary
