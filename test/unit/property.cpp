#include "unit/property.h"

#include <rapidcheck.h>

#include "core/text/utf8.h"

namespace rinse::test {
namespace {

size_t draw_below(size_t end) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, end)); }

char32_t draw_character(const Texts& texts) {
  return texts.alphabet[draw_below(texts.alphabet.size())];
}

std::u32string draw_text(const Texts& texts) {
  std::u32string text(*rc::gen::inRange<size_t>(0, texts.max_length + 1), U' ');
  for (char32_t& c : text) c = draw_character(texts);
  return text;
}

std::u32string draw_variant(const Texts& texts, std::u32string text) {
  for (size_t edits = draw_below(5); edits > 0; --edits) {
    const size_t at = draw_below(text.size() + 1);
    const size_t kind = at == text.size() ? 0 : draw_below(4);
    if (kind == 0) text.insert(at, 1, draw_character(texts));
    if (kind == 1) text.erase(at, 1);
    if (kind == 2) text[at] = draw_character(texts);
    if (kind == 3 && at > 0) std::swap(text[at - 1], text[at]);
  }
  return text;
}

}  // namespace

bool for_all(const Texts& texts, FunctionRef<bool(const std::string&)> property) {
  return rc::check([&] {
    const std::string text = utf8::encode(draw_text(texts));
    RC_LOG() << '"' << text << "\"\n";
    RC_ASSERT(property(text));
  });
}

bool for_all_pairs(const Texts& texts,
                   FunctionRef<bool(const std::string&, const std::string&)> property) {
  return rc::check([&] {
    const std::u32string first = draw_text(texts);
    const std::string a = utf8::encode(first);
    const std::string b =
        utf8::encode(draw_below(2) == 0 ? draw_variant(texts, first) : draw_text(texts));
    RC_LOG() << '"' << a << "\" and \"" << b << "\"\n";
    RC_ASSERT(property(a, b));
  });
}

}  // namespace rinse::test
