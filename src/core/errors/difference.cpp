#include "core/errors/difference.h"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "core/base/ascii.h"
#include "core/errors/words.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/similarity/abbreviation.h"
#include "core/similarity/edits.h"
#include "core/text/fold.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

namespace rinse::errors {
namespace {

size_t typos_allowed(size_t length) { return length < 3 ? 0 : length < 6 ? 1 : max_typos; }

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  parse::for_each_piece(text, " ,", [&](std::string_view word) { words.push_back(word); });
  return words;
}

// Takes off the words with which both texts start and end.
void trim_shared_words(std::string_view& a, std::string_view& b) {
  const auto start = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const size_t front = a.substr(0, start).rfind(' ') + 1;
  a.remove_prefix(front);
  b.remove_prefix(front);
  const auto end = std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
  const size_t back = a.size() - std::min(a.size(), a.find(' ', a.size() - end));
  a.remove_suffix(back);
  b.remove_suffix(back);
}

// Takes off the text up to the end of the next word that follows a number, and returns that word.
std::string_view take_unit(std::string_view& text) {
  const size_t start = text.find_first_of("0123456789");
  // The last letter of a code such as "form-7a" is no unit.
  const bool is_in_code = start > 1 && start < text.size() && text[start - 1] == '-' &&
                          ascii::is_letter(text[start - 2]);
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("0123456789., ", start)));
  const std::string_view word = text.substr(0, text.find_first_of(" ,;)0123456789"));
  text.remove_prefix(word.size());
  return is_in_code && word.size() == 1 ? std::string_view() : word;
}

// No list has all the units, but their symbols are too short to tell a slip from another one.
bool may_be_unit(std::string_view word) {
  if (word.empty() || word == "th" || word == "nd" || word == "rd") return false;
  constexpr std::array prefixes = {"micro", "milli", "kilo", "mega", "giga", "tera"};
  const std::string_view symbol = word.substr(0, word.find('/'));
  return (!ascii::is_letter(word[0]) ? !ascii::only(symbol) : utf8::length(symbol) <= 3) ||
         symbol.size() < word.size() || parse::find_unit(word) != nullptr ||
         std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return word.starts_with(prefix); });
}

bool are_two_units(std::string_view a, std::string_view b) {
  if (a == b || !may_be_unit(a) || !may_be_unit(b)) return false;
  const parse::Unit* ours = parse::find_unit(a);
  const parse::Unit* theirs = parse::find_unit(b);
  if (ours != nullptr && theirs != nullptr) return ours->symbol != theirs->symbol;
  if (!ascii::equal_ignoring_case(a, b)) return true;
  // Case alone tells milli from mega, and bits from bytes.
  const size_t at = std::mismatch(a.begin(), a.end(), b.begin()).first - a.begin();
  return a.substr(at + 1) == b.substr(at + 1) && ascii::to_lower(a[at]) == (at == 0 ? 'm' : 'b');
}

bool is_capitals(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, ascii::is_upper);
}

bool differ_in_prefix(std::string_view a, std::string_view b) {
  constexpr auto prefixes = std::to_array<std::string_view>(
      {"",     "ab",    "ad",    "de",    "dis",   "en",    "ex",   "il",
       "im",   "in",    "ir",    "non",   "re",    "un",    "pre",  "pro",
       "hypo", "hyper", "inter", "intra", "macro", "micro", "endo", "exo"});
  return a != b && std::ranges::any_of(prefixes, [&](std::string_view prefix) {
           if (!a.starts_with(prefix)) return false;
           const std::string_view stem = a.substr(prefix.size());
           return stem.size() >= 4 && b.ends_with(stem) &&
                  std::ranges::count(prefixes, b.substr(0, b.size() - stem.size())) > 0;
         });
}

// As "Rome to Berlin" and "Paris - London" have.
bool has_direction(std::string_view folded) {
  const std::vector<std::string_view> words = words_of(folded);
  return words.size() > 2 && std::any_of(words.begin() + 1, words.end() - 1, [](auto word) {
           return word == "to" || word == "vs" || word == "v" ||
                  (word != "&" && std::ranges::none_of(word, ascii::is_alphanumeric) &&
                   utf8::length(word) <= 2);
         });
}

// As "Grade A" and "Grade B" do, "Type II" and "Type III", or "C" and "C#".
bool differ_in_label(std::string_view a, std::string_view b) {
  const auto last_word = [](std::string_view text) { return text.substr(text.rfind(' ') + 1); };
  const auto is_label = [](std::string_view word) {
    return word.size() == 1 || word.find_first_not_of("IVX") == std::string_view::npos;
  };
  const auto is_signed = [](std::string_view text) {
    return text.ends_with('+') || text.ends_with('-') || text.ends_with('#');
  };
  if (is_signed(a) || is_signed(b)) return true;
  if (last_word(a) != last_word(b) && is_label(last_word(a)) && is_label(last_word(b))) return true;
  // Inside a text, a small letter is more often a word.
  trim_shared_words(a, b);
  return is_capitals(a) && is_capitals(b) && is_label(a) && is_label(b);
}

// Without the marks that only set words apart. Others, such as + and <, say something.
std::string without_punctuation(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char c) {
    return std::string_view(" .,'-_/()\":;").find(c) != std::string_view::npos;
  });
  return kept;
}

// The digits, with the marks that are part of a number, as those of ".5", "1/2" and "3-4" are.
std::string numerals_in(std::string_view text) {
  std::string numerals;
  for (size_t at = 0; at < text.size(); ++at) {
    const char before = at == 0 ? ' ' : text[at - 1];
    const bool is_part = at + 1 < text.size() && ascii::is_digit(text[at + 1]) &&
                         (ascii::is_digit(before) ||
                          (!ascii::is_letter(before) && (text[at] == '.' || text[at] == '-')));
    if (is_part || ascii::is_digit(text[at])) numerals += text[at];
  }
  return numerals;
}

// For texts that differ only in punctuation. It starts a name, as in ".net" and "_id", or is part
// of a sign, as in "<->".
bool has_telling_marks(std::string_view a, std::string_view b) {
  trim_shared_words(a, b);
  const auto starts_name = [](std::string_view text) {
    return text.size() > 1 && (text[0] == '_' || text[0] == '.') && text[1] != ' ';
  };
  return starts_name(a) != starts_name(b) ||
         (words_in(a).empty() && !without_punctuation(a).empty());
}

bool have_same_words(std::string_view a, std::string_view b) {
  std::vector<std::string_view> ours = words_of(a);
  std::vector<std::string_view> theirs = words_of(b);
  std::ranges::sort(ours);
  std::ranges::sort(theirs);
  return ours == theirs;
}

// An acronym, or the same words with some cut short: "Intl." or "Ave", but not "Indeed" for
// "Independence".
Difference as_short_form(std::string_view a, std::string_view b) {
  constexpr size_t max_abbreviated_bytes = 100;
  if (a.size() > b.size()) std::swap(a, b);
  if (a.size() < 2 || a.size() + 2 > b.size() || b.size() > max_abbreviated_bytes ||
      ascii::to_lower(a[0]) != ascii::to_lower(b[0]) || numbers_in(a) != numbers_in(b)) {
    return Difference::other;
  }
  const std::vector<std::string_view> brief = words_of(a);
  const std::vector<std::string_view> full = words_of(b);
  bool is_marked = true;
  const auto is_cut = [&](std::string_view part, std::string_view whole) {
    if (part == whole || part.ends_with('.')) return true;
    is_marked = false;
    return part.size() <= 4 && part.size() + 2 <= whole.size();
  };
  const bool is_acronym = brief.size() == 1 && full.size() > 1 && is_capitals(a);
  if ((!is_acronym && !std::ranges::equal(brief, full, is_cut)) ||
      similarity::abbreviation(a, b) < 0.8) {
    return Difference::other;
  }
  return is_marked ? Difference::abbreviation : Difference::shortening;
}

// Whether `written` has one character in the places of another, and differs in nothing else.
template <typename Text>
bool has_one_for_another(const Text& written, const Text& meant) {
  if (written.size() != meant.size()) return false;
  std::optional<size_t> first;
  size_t changed = 0;
  for (size_t i = 0; i < written.size(); ++i) {
    if (written[i] == meant[i]) continue;
    if (!first) first = i;
    if (written[i] != written[*first] || meant[i] != meant[*first]) return false;
    ++changed;
  }
  return first && changed < written.size();
}

void trim_shared_start(std::string_view& a, std::string_view& b) {
  const auto same = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
}

// For texts that do not end alike.
bool are_one_edit_apart(std::string_view a, std::string_view b) {
  if (a.size() > b.size() + 1 || b.size() > a.size() + 1) return false;
  trim_shared_start(a, b);
  return std::max(a.size(), b.size()) <= 1 ||
         (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

// For one or two edits of bytes, this is quicker than computing the distance. Without what the
// texts share at either end, two edits must be one at the front and one at the back.
bool are_within(std::string_view a, std::string_view b, size_t edits) {
  static_assert(max_typos == 2);
  for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) a.remove_suffix(1);
  trim_shared_start(a, b);
  if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
  if (edits == 1) return are_one_edit_apart(a, b);
  const bool are_swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return are_one_edit_apart(a.substr(1), b.substr(1)) || are_one_edit_apart(a.substr(1), b) ||
         are_one_edit_apart(a, b.substr(1)) ||
         (are_swapped && are_one_edit_apart(a.substr(2), b.substr(2)));
}

// Finds at most `allowed` edits, from the place `at` of the written text on.
bool align(std::u32string_view written, std::u32string_view meant, size_t at, size_t allowed,
           std::vector<Edit>& edits) {
  const auto same =
      static_cast<size_t>(std::ranges::mismatch(written, meant).in1 - written.begin());
  written.remove_prefix(same);
  meant.remove_prefix(same);
  at += same;
  if (written.empty() && meant.empty()) return true;
  const auto try_edit = [&](Edit::Kind kind, size_t typed, size_t intended) {
    if (allowed == 0 || typed > written.size() || intended > meant.size()) return false;
    edits.push_back({kind, typed > 0 ? written[0] : 0, intended > 0 ? meant[0] : 0, at});
    if (align(written.substr(typed), meant.substr(intended), at + typed, allowed - 1, edits)) {
      return true;
    }
    edits.pop_back();
    return false;
  };
  using enum Edit::Kind;
  const bool are_swapped =
      written.size() > 1 && meant.size() > 1 && written[0] == meant[1] && written[1] == meant[0];
  return (are_swapped && try_edit(transposition, 2, 2)) || try_edit(substitution, 1, 1) ||
         try_edit(insertion, 1, 0) || try_edit(deletion, 0, 1);
}

std::string letters_and_digits(std::string_view text) {
  std::string kept;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    if (unicode::is_letter(c) || unicode::is_digit(c)) utf8::append(kept, c);
  }
  return kept;
}

// Empty if there are too many.
std::vector<Edit> edits_between(std::u32string_view written, std::u32string_view meant) {
  std::vector<Edit> edits;
  if (has_one_for_another(written, meant)) {
    for (size_t i = 0; i < written.size(); ++i) {
      if (written[i] != meant[i])
        edits.push_back({Edit::Kind::substitution, written[i], meant[i], i});
    }
  }
  for (size_t allowed = 1; edits.empty() && allowed <= max_typos; ++allowed) {
    align(written, meant, 0, allowed, edits);
  }
  return edits;
}

// A digit or a symbol is a typo only in the midst of letters. Elsewhere it says something.
bool changes_meaning(const Edit& edit, std::u32string_view written) {
  const auto is_sign = [](char32_t c) { return c != 0 && c != ' ' && !unicode::is_letter(c); };
  if (edit.kind == Edit::Kind::substitution && unicode::is_letter(edit.typed)) return false;
  if (unicode::is_digit(edit.intended) || (is_sign(edit.typed) && is_sign(edit.intended)))
    return true;
  if (!is_sign(edit.typed) && !is_sign(edit.intended)) return false;
  // These join words, as in "Brewer's" and "R&D".
  if (std::u32string_view(U"'’-&/+.,").find(edit.typed) != std::u32string_view::npos) return true;
  const size_t next = edit.place + (edit.typed == 0 ? 0 : 1);
  return edit.place == 0 || next >= written.size() ||
         !unicode::is_letter(written[edit.place - 1]) || !unicode::is_letter(written[next]);
}

// The runs of letters in `text` that `other` lacks.
std::vector<std::string> words_only_in(std::string_view text, std::string_view other) {
  std::vector<std::string> words = words_in(text);
  for (const std::string& shared : words_in(other)) {
    const auto found = std::ranges::find(words, shared);
    if (found != words.end()) words.erase(found);
  }
  return words;
}

// One goes on where the other stops, or they differ in their last letter or their last two.
bool differ_in_ending(std::u32string_view a, std::u32string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  const auto stem = static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  if (stem == a.size()) return true;
  if (a.size() == b.size() && stem + 1 == a.size()) {
    // Words are inflected by a vowel, an s, or a consonant after an e.
    const auto inflects = [](char32_t c) {
      return c >= 0x80 || std::u32string_view(U"aeiouys").find(c) != std::u32string_view::npos;
    };
    return inflects(a.back()) || inflects(b.back()) || a[stem - 1] == 'e';
  }
  return stem + 2 >= a.size() && similarity::osa(utf8::encode(a), utf8::encode(b), 1) > 1;
}

// For a slip that has its edits and its words.
Difference kind_of_typo(const Slip& slip, std::string_view written, std::string_view meant) {
  const auto any_edit = [&](auto test) { return std::ranges::any_of(slip.edits, test); };
  const bool is_repeated = !any_edit([&](const Edit& edit) {
    return edit.kind != Edit::Kind::substitution || edit.typed != slip.edits[0].typed ||
           edit.intended != slip.edits[0].intended;
  });
  if (any_edit([](const Edit& edit) { return unicode::is_digit(edit.intended); })) {
    return is_repeated ? Difference::letter_for_digit : Difference::other;
  }
  trim_shared_words(written, meant);
  if (!is_repeated && slip.edits.size() > std::max<size_t>(1, typos_allowed(utf8::length(meant)))) {
    return Difference::other;
  }
  if (any_edit(
          [](const Edit& edit) { return is_syllable(edit.typed) || is_syllable(edit.intended); }) ||
      differ_in_prefix(written, meant)) {
    return Difference::contrast;
  }
  if (slip.written.size() == 1 && slip.meant.size() == 1) {
    const std::u32string ours = utf8::decode(slip.written[0]);
    const std::u32string theirs = utf8::decode(slip.meant[0]);
    if (std::min(ours.size(), theirs.size()) <= 3) return Difference::short_word;
    if (differ_in_ending(ours, theirs)) return Difference::ending;
  }
  return slip.edits.size() == 1 ? Difference::typo : Difference::typos;
}

}  // namespace

Slip compare(std::string_view written, std::string_view meant) {
  if (std::max(written.size(), meant.size()) > max_compared_bytes) return {};
  // Most pairs are two plain words, which have no unit, punctuation or order.
  const auto is_word = [](std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, ascii::is_letter);
  };
  const bool are_words = is_word(written) && is_word(meant);
  if (!are_words && differ_in_unit(written, meant)) return {};
  const std::string ours = text::fold(written);
  const std::string theirs = text::fold(meant);
  if (ours == theirs) {
    // The small letter of a dotted capital I is a plain one.
    const bool is_case = text::lower_case(written) == text::lower_case(meant) &&
                         ascii::only(written) == ascii::only(meant);
    return {is_case ? Difference::letter_case : Difference::accent};
  }
  if (differ_in_label(written, meant)) return {};
  if (!are_words && without_punctuation(ours) == without_punctuation(theirs)) {
    const bool is_about_numbers = numbers_in(ours) != numbers_in(theirs) ||
                                  numerals_in(ours) != numerals_in(theirs) ||
                                  words_in(ours).empty();
    if (is_about_numbers) return {};
    return {has_telling_marks(ours, theirs) ? Difference::contrast : Difference::punctuation};
  }
  if (!are_words && have_same_words(ours, theirs)) {
    if (numbers_in(ours) != numbers_in(theirs)) return {};
    return {has_direction(ours) ? Difference::contrast : Difference::word_order};
  }
  const std::u32string characters = utf8::decode(ours);
  Slip slip{.edits = edits_between(characters, utf8::decode(theirs))};
  if (!slip.edits.empty() && characters.size() > 1 &&
      std::ranges::none_of(slip.edits,
                           [&](const Edit& edit) { return changes_meaning(edit, characters); })) {
    slip.written = are_words ? std::vector{ours} : words_only_in(written, meant);
    slip.meant = are_words ? std::vector{theirs} : words_only_in(meant, written);
    slip.difference = kind_of_typo(slip, ours, theirs);
  }
  return slip.difference != Difference::other ? slip : Slip{as_short_form(written, meant)};
}

Spelling::Spelling(std::string_view text)
    : folded_(text::fold(text.substr(0, max_compared_bytes + 1))),
      may_be_abbreviated_(is_capitals(text) || text.find('.') != std::string_view::npos) {
  constexpr uint64_t odd = 0x9E3779B97F4A7C15;
  for (size_t at = 0; at < folded_.size(); ++length_) {
    const char32_t c = utf8::next(folded_, at);
    numberless_ = (numberless_ + (ascii::is_digit(c) ? '0' : c)) * odd;
    if (ascii::is_digit(c)) digits_ = (digits_ + c) * odd;
    if (c < 0x80 && !ascii::is_alphanumeric(c)) continue;
    characters_ |= uint64_t{1} << (ascii::is_digit(c) ? c - '0' : (c + 32) % 54 + 10);
    anagram_ += std::rotl(c * odd, 31) * odd;
  }
}

bool Spelling::may_be_near(const Spelling& other) const {
  if (numberless_ == other.numberless_) return folded_ == other.folded_;
  if (digits_ != other.digits_ && digits_ != 0 && other.digits_ != 0)
    return has_one_for_another(folded_, other.folded_);
  if (anagram_ == other.anagram_) return true;
  const Spelling& shorter = length_ < other.length_ ? *this : other;
  const Spelling& longer = length_ < other.length_ ? other : *this;
  const uint64_t lacking = shorter.characters_ & ~longer.characters_;
  if (lacking == 0 && shorter.may_be_abbreviated_ && shorter.length_ + 2 <= longer.length_ &&
      shorter.folded_[0] == longer.folded_[0]) {
    return true;
  }
  const auto are_few = [](uint64_t bits) {
    for (size_t i = 0; i < max_typos; ++i) bits &= bits - 1;
    return bits == 0;
  };
  if (shorter.length_ + max_typos < longer.length_ || !are_few(lacking) ||
      !are_few(longer.characters_ & ~shorter.characters_))
    return false;
  if (has_one_for_another(folded_, other.folded_)) return true;
  const bool may_be_cut = shorter.length_ + 2 == longer.length_ && folded_[0] == other.folded_[0];
  const size_t allowed = may_be_cut ? 2 : std::max<size_t>(1, typos_allowed(other.length_));
  const bool are_ascii = length_ == folded_.size() && other.length_ == other.folded_.size();
  return are_ascii ? are_within(folded_, other.folded_, allowed)
                   : similarity::osa(folded_, other.folded_, allowed) <= allowed;
}

size_t typos_between(std::string_view a, std::string_view b) {
  if (std::max(a.size(), b.size()) > max_compared_bytes) return 0;
  const size_t allowed = typos_allowed(std::min(utf8::length(a), utf8::length(b)));
  const size_t edits = similarity::osa(a, b, allowed);
  return edits <= allowed ? edits : 0;
}

bool differing_words_are_near(std::string_view a, std::string_view b) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.starts_with(a) && b.substr(a.size()).starts_with(' ')) {
    return words_in(b.substr(a.size())).empty();
  }
  trim_shared_words(a, b);
  const std::string ours = letters_and_digits(a);
  const std::string theirs = letters_and_digits(b);
  const size_t shorter = std::min(utf8::length(ours), utf8::length(theirs));
  const size_t edits = shorter == 2 ? 1 : typos_allowed(shorter);
  return similarity::osa(ours, theirs, edits) <= edits;
}

std::string numbers_in(std::string_view text) {
  std::string numbers;
  bool in_number = false;
  for (size_t at = 0; at < text.size();) {
    const bool after_minus = at == 1 ? text[0] == '-' : text.substr(0, at).ends_with(" -");
    const char32_t c = utf8::next(text, at);
    const bool digit = unicode::is_digit(c);
    if (digit && !in_number) numbers += after_minus ? '-' : ' ';
    if (digit) utf8::append(numbers, c);
    in_number = digit;
  }
  return numbers;
}

bool differ_in_unit(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (are_two_units(take_unit(a), take_unit(b))) return true;
  }
  return false;
}

}  // namespace rinse::errors
