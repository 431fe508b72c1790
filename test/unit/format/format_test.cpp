#include "core/format/format.h"

#include "core/text/unicode.h"
#include "core/text/utf8.h"
#include "unit/property.h"

namespace rinse::format {
namespace {

std::string naive_format(const std::string& value) {
  std::u32string format;
  for (const char32_t c : utf8::decode(value)) {
    const bool after_letter = !format.empty() && (format.back() == 'A' || format.back() == 'a');
    if (unicode::is_letter(c)) {
      format += unicode::is_upper(c) ? 'A' : 'a';
    } else if (unicode::is_digit(c)) {
      format += '9';
    } else if (!(after_letter && unicode::is_mark(c))) {
      format += c;
    }
  }
  return utf8::encode(format);
}

TEST(Format, EqualsTheNaiveOne) {
  std::u32string ascii;
  for (char32_t c = 1; c < 0x80; ++c) ascii += c;
  const auto agrees = [](const std::string& value) { return of(value) == naive_format(value); };
  EXPECT_TRUE(test::for_all({ascii, 40}, agrees));
  EXPECT_TRUE(test::for_all({}, agrees));
}

TEST(Format, KeepsStrayBytes) { EXPECT_EQ(of("caf\xE9 1"), "aaa\xE9 9"); }

TEST(Format, AValueFitsItsOwnFormat) {
  EXPECT_TRUE(test::for_all(
      {}, [](const std::string& value) { return reformat(value, of(value)) == value; }));
}

}  // namespace
}  // namespace rinse::format
