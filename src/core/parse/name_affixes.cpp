#include "core/parse/name_affixes.h"

#include <algorithm>

#include "core/base/ascii.h"

namespace rinse::parse::name_part {
namespace {

namespace is = name_word;

class AffixFinder {
 public:
  explicit AffixFinder(Phrase& phrase) : phrase_(phrase), left_(phrase.size()) {
    if (left_ > 0 && phrase[left_ - 1].part == title) --left_;
  }

  void mark() {
    mark_titles(0);
    mark_suffixes(phrase_.size());
    if (const int comma = first_comma(); comma > 0) mark_titles(mark_suffixes_of_family(comma));
    mark_strays();
  }

 private:
  void take(int begin, int end, Part part) {
    phrase_.mark(begin, end, part);
    left_ -= end - begin;
  }

  // "Dr. med." and "Dr. rer. nat.", where the name itself has capitals.
  bool is_faculty(int at) const {
    const Word& word = phrase_[at];
    return at > 0 && phrase_[at - 1].part == title && word.has_period() && word.capitals == 0 &&
           word.letters > 1 && !word.is(is::particle) && phrase_[phrase_.size() - 1].capitals > 0;
  }

  bool is_title(int at, bool after_comma) const {
    const Word& word = phrase_[at];
    const bool last = at + 1 == phrase_.size();
    if (word.is(is::title)) {
      if (word.is_dotted() && word.letters > 1) return false;  // M.S. and D.R. are initials.
      if (!after_comma) return !last && !(word.comma && word.is(is::family));
      return !last || word.letters <= 4;
    }
    if (is_faculty(at)) return true;
    // "M. et Mme"
    if (at == 0 && left_ > 3 && word.has_period() && joins(phrase_[1]) && phrase_[2].is(is::title))
      return true;
    if (!word.is(is::title_or_name) || last || word.comma) return false;
    const Word& next = phrase_[at + 1];
    if (next.is(is::title) || (word.has_period() && !word.is_dotted())) return true;
    if (!word.is(is::given | is::family) && word.letters > 3) return true;
    return left_ >= 3 && !(next.is_initials() && left_ == 3 && word.is(is::given));
  }

  void mark_titles(int at) {
    const bool after_comma = at > 0;
    for (; at < phrase_.size() && left_ > 1 && phrase_[at].part == unknown; ++at) {
      const bool joins_titles = at > 0 && phrase_[at - 1].part == title && may_join(phrase_[at]) &&
                                at + 1 < phrase_.size() && phrase_[at + 1].is(is::title);
      if (!joins_titles && !is_title(at, after_comma)) break;
      take(at, at + 1, title);
      has_title_ = true;
    }
  }

  bool ends_full_name(int at) const {
    return givenness(phrase_[0]) > 2 && givenness(phrase_[at]) < -2;
  }

  // For MD, Ma and V, which need the rest of a name and some sign of being a suffix.
  bool is_doubtful_suffix(int at) const {
    const Word& word = phrase_[at];
    const Word& before = phrase_[at - 1];
    if (left_ < 3) return has_title_ && word.letters > 1 && !word.is(is::given | is::family);
    const int comma = first_comma();
    if (word.is_letter()) {
      if (comma > 0 && comma < at) return before.comma;
      return word.key != "i"_key &&
             (before.comma ? givenness(phrase_[0]) > 0 : left_ > 3 || ends_full_name(at - 1));
    }
    if (word.is_dotted()) {
      // In "Van Dam, J.D." they are initials.
      return comma == 0 || comma < at
                 ? before.comma || !phrase_[0].comma || (left_ > 3 && !before.is_initials()) ||
                       word.key == "md"_key
                 : !phrase_[0].is(is::particle) || phrase_[0].is(is::given);
    }
    if (before.comma) return word.capitals != 1 || !word.is(is::given | is::family);
    if (word.capitals == word.letters && before.capitals < before.letters) return true;
    return word.capitals != 1 && (!word.is(is::given | is::family) || ends_full_name(at - 1));
  }

  // An unlisted credential, as in "Ann Lee, RN, CCRN".
  bool is_credential(int at) const {
    const Word& word = phrase_[at];
    if (left_ < 3 || !phrase_[at - 1].comma || word.letters < 2) return false;
    if (word.letters > (word.text.find('-') == std::string_view::npos ? 5 : 7)) return false;
    // "DiS." and "MdB"
    const bool is_abbreviated = word.capitals > 1 && !word.is_initials() &&
                                (word.has_period() || ascii::is_upper(word.text.back()));
    if (word.is(is::given | is::family) || (word.capitals < word.letters && !is_abbreviated))
      return false;
    const Word& first = phrase_[phrase_[0].part == title ? 1 : 0];
    const bool stands_out = first.capitals < first.letters;
    const bool full_name_before = !first.comma && !first.is(is::particle) &&
                                  (stands_out || (givenness(first) > 0 && word.letters <= 4));
    const bool in_list =
        at >= 3 && phrase_[at - 2].comma && phrase_[at - 1].is(is::degree | is::suffix_or_name);
    return in_list || (full_name_before && !phrase_[at - 1].is(is::generation));
  }

  // The first word of a suffix that ends before `end`, or `end`.
  int start_of_suffix(int end) const {
    const Word& word = phrase_[end - 1];
    if (end >= 4 && (word.key == "law"_key || word.key == "al"_key || word.key == "family"_key)) {
      for (const int start : {end - 3, end - 2}) {
        if ((is::traits().find(key_of(phrase_.text(start, end))) & is::degree) != 0) return start;
      }
    }
    if (word.is(is::generation | is::degree)) {
      const bool needed = left_ == 2 && (word.is(is::given | is::family) || word.is_dotted());
      return needed ? end : end - 1;
    }
    if (word.is(is::suffix_or_name)) return is_doubtful_suffix(end - 1) ? end - 1 : end;
    if (end >= 4 && word.key == "d"_key && phrase_[end - 2].key == "ph"_key) return end - 2;
    return is_credential(end - 1) ? end - 1 : end;
  }

  void mark_suffixes(int end) {
    while (end > 1 && left_ > 1) {
      const int start = start_of_suffix(end);
      if (start == end || end - start >= left_ || phrase_[start].part != unknown) break;
      take(start, end, suffix);
      end = start;
    }
  }

  // "Holm Jr., Ben" and "Holm, RN, Ben". Returns the word after them.
  int mark_suffixes_of_family(int comma) {
    int at = std::max(comma - 1, 1);
    for (; at + 1 < phrase_.size() && left_ > 2 && phrase_[at].part == unknown; ++at) {
      const Word& word = phrase_[at];
      const bool may_be_name = word.is(is::given | is::family) || word.letters < 2;
      const bool is_doubtful = word.is(is::suffix_or_name) || phrase_[at - 1].part == suffix;
      if (word.is(is::generation | is::degree) ? at < comma || !may_be_name || word.comma
                                               : is_doubtful && word.comma && !may_be_name) {
        take(at, at + 1, suffix);
      } else if (at >= comma) {
        break;
      }
    }
    return std::max(at, comma);
  }

  // The word after the first comma, or 0.
  int first_comma() const {
    for (int i = 1; i < phrase_.size(); ++i) {
      if (phrase_[i - 1].comma && phrase_[i - 1].part != title) return i;
    }
    return 0;
  }

  // "Holm, Lena Mrs" and "Ben Jr Holm"
  void mark_strays() {
    bool follows_name = false;
    for (int at = 0; at < phrase_.size() && left_ > 2; ++at) {
      const Word& word = phrase_[at];
      if (word.part != unknown) continue;
      if (follows_name && word.is(is::title | is::generation) && !word.is(is::given | is::family) &&
          !word.is_dotted()) {
        take(at, at + 1, word.is(is::title) ? title : suffix);
      }
      follows_name = true;
    }
  }

  Phrase& phrase_;
  // The number of words that are neither title nor suffix.
  int left_;
  bool has_title_ = false;
};

}  // namespace

void mark_titles_and_suffixes(Phrase& phrase) { AffixFinder(phrase).mark(); }

}  // namespace rinse::parse::name_part
