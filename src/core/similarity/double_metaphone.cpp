// Lawrence Philips's Double Metaphone. Each rule reads the letters around one place, and gives the
// usual sound, the other one that the spelling may have, and the number of letters that it used.

#include "core/base/host.h"
#include "core/similarity/phonetic.h"
#include "core/similarity/spelling.h"

namespace rinse::similarity {
namespace {

struct Sound {
  Sound(std::string_view only, int used) : Sound(only, only, used) {}
  Sound(std::string_view usual, std::string_view other, int used)
      : primary(usual), alternate(other), letters(used) {}

  std::string_view primary;
  std::string_view alternate;
  int letters;
};

class Name : public Spelling {
 public:
  explicit Name(std::string capitals)
      : Spelling(std::move(capitals)),
        slavic_(letters().find_first_of("WK") != std::string::npos ||
                letters().find("CZ") != std::string::npos) {}

  bool is_slavic() const { return slavic_; }
  bool is_germanic() const { return starts_with({"VAN ", "VON ", "SCH"}); }
  bool is_vowel(ptrdiff_t offset) const { return is(offset, "AEIOUY"); }
  // Two letters if the next is one of these, else one.
  int with_next(std::string_view one_of) const { return is(1, one_of) ? 2 : 1; }

 private:
  bool slavic_;
};

Sound sound_of_ch(const Name& n) {
  if (!n.is_first() && n.has(0, {"CHAE"})) return {"K", "X", 2};  // Michael
  const bool greek = n.is_first() && !n.has(0, {"CHORE"}) &&
                     n.has(1, {"HARAC", "HARIS", "HOR", "HYM", "HIA", "HEM"});
  const bool hard = n.is_germanic() || n.has(-2, {"ORCHES", "ARCHIT", "ORCHID"}) || n.is(2, "TS") ||
                    ((n.is_first() || n.is(-1, "AOUE")) && n.is(2, "LRNMBHFVW "));
  if (greek || hard) return {"K", 2};
  if (n.is_first()) return {"X", 2};
  return {n.starts_with({"MC"}) ? "K" : "X", "K", 2};
}

Sound sound_of_c(const Name& n) {
  if (n.place() > 1 && !n.is_vowel(-2) && n.has(-1, {"ACH"}) && n[2] != 'I' &&
      (n[2] != 'E' || n.has(-2, {"BACHER", "MACHER"}))) {
    return {"K", 2};
  }
  if (n.is_first() && n.has(0, {"CAESAR"})) return {"S", 2};
  if (n.has(0, {"CHIA"})) return {"K", 2};
  if (n[1] == 'H') return sound_of_ch(n);
  if (n[1] == 'Z' && !n.has(-2, {"WICZ"})) return {"S", "X", 2};
  if (n.has(1, {"CIA"})) return {"X", 3};  // focaccia
  if (n[1] == 'C' && !(n.place() == 1 && n[-1] == 'M')) {
    if (!n.is(2, "IEH") || n.has(2, {"HU"})) return {"K", 2};
    const bool english = (n.place() == 1 && n[-1] == 'A') || n.has(-1, {"UCCEE", "UCCES"});
    return {english ? "KS" : "X", 3};
  }
  if (n.is(1, "KGQ")) return {"K", 2};
  if (n.is(1, "IEY")) return {"S", n.has(1, {"IO", "IE", "IA"}) ? "X" : "S", 2};
  if (n.has(1, {" C", " Q", " G"})) return {"K", 3};  // Mac Gregor
  return {"K", n.has(1, {"CE", "CI"}) ? 1 : n.with_next("C")};
}

Sound sound_of_gh(const Name& n) {
  if (n.is_first()) return {n[2] == 'I' ? "J" : "K", 2};
  if (!n.is_vowel(-1)) return {"K", 2};
  if (n.is(-2, "BHD") || n.is(-3, "BHD") || n.is(-4, "BH")) return {"", 2};  // Hugh, bough
  if (n[-1] == 'U' && n.is(-3, "CGLRT")) return {"F", 2};                    // laugh, tough
  return {n[-1] == 'I' ? "" : "K", 2};
}

Sound sound_of_g(const Name& n) {
  if (n[1] == 'H') return sound_of_gh(n);
  if (n[1] == 'N') {
    if (n.is_slavic()) return {"KN", 2};
    if (n.place() == 1 && n.is_vowel(-1)) return {"KN", "N", 2};
    return {n.has(2, {"EY"}) ? "KN" : "N", "KN", 2};
  }
  if (n.has(1, {"LI"}) && !n.is_slavic()) return {"KL", "L", 2};  // Tagliaro
  if (n.is_first() && n.has(1, {"Y", "ES", "EP", "EB", "EL", "EY", "IB", "IL", "IN", "IE", "EI"})) {
    return {"K", "J", 2};
  }
  if (n.has(1, {"ER", "Y"}) && !n.starts_with({"DANGER", "RANGER", "MANGER"}) && !n.is(-1, "EI") &&
      !n.has(-1, {"RGY", "OGY"})) {
    return {"K", "J", 2};
  }
  if (n.is(1, "EIY") || n.has(-1, {"AGGI", "OGGI"})) {
    if (n.is_germanic() || n.has(1, {"ET"})) return {"K", 2};
    return {"J", n.has(1, {"IER "}) ? "J" : "K", 2};
  }
  return {"K", n.with_next("G")};
}

Sound sound_of_j(const Name& n) {
  if (n.starts_with({"SAN "}) || (n.is_first() && n.has(0, {"JOSE "}))) return {"H", 1};
  if (n.has(0, {"JOSE"})) return {"J", "H", 1};
  const int used = n.with_next("J");
  if (n.is_first()) return {"J", "A", used};  // Jankelowicz, Yankelovich
  if (n.is_vowel(-1) && !n.is_slavic() && n.is(1, "AO")) return {"J", "H", used};
  if (n.left() == 1) return {"J", "", used};
  return {n.is(1, "LTKSNMBZ") || n.is(-1, "SKL") ? "" : "J", used};
}

Sound sound_of_l(const Name& n) {
  if (n[1] != 'L') return {"L", 1};
  const bool spanish_end = n.has(n.left() - 2, {"AS", "OS"}) || n.is(n.left() - 1, "AO");
  const bool spanish = (n.left() == 3 && n.has(-1, {"ILLO", "ILLA", "ALLE"})) ||
                       (spanish_end && n.has(-1, {"ALLE"}));
  return {"L", spanish ? "" : "L", 2};
}

Sound sound_of_sc(const Name& n) {
  if (n[2] != 'H') return {n.is(2, "IEY") ? "S" : "SK", 3};
  if (n.has(3, {"ER", "EN"})) return {"X", "SK", 3};
  if (n.has(3, {"OO", "UY", "ED", "EM"})) return {"SK", 3};  // Dutch
  return {"X", n.is_first() && !n.is_vowel(3) && n[3] != 'W' ? "S" : "X", 3};
}

Sound sound_of_s(const Name& n) {
  if (n.has(-1, {"ISL", "YSL"})) return {"", 1};  // Carlisle
  if (n.is_first() && n.has(0, {"SUGAR"})) return {"X", "S", 1};
  if (n[1] == 'H') return {n.has(2, {"EIM", "OEK", "OLM", "OLZ"}) ? "S" : "X", 2};
  if (n.has(1, {"IO", "IA"})) return {"S", n.is_slavic() ? "S" : "X", 3};
  // So that Smith meets Schmidt.
  if ((n.is_first() && n.is(1, "MNLW")) || n[1] == 'Z') return {"S", "X", n.with_next("Z")};
  if (n[1] == 'C') return sound_of_sc(n);
  const bool french = n.left() == 1 && n.has(-2, {"AI", "OI"});
  return {french ? "" : "S", "S", n.with_next("S")};
}

Sound sound_of_t(const Name& n) {
  if (n.has(1, {"ION", "IA", "CH"})) return {"X", 3};
  if (!n.has(1, {"H", "TH"})) return {"T", n.with_next("TD")};
  return {n.has(2, {"OM", "AM"}) || n.is_germanic() ? "T" : "0", "T", 2};
}

Sound sound_of_w(const Name& n) {
  if (n[1] == 'R') return {"R", 2};
  const bool polish = n.has(0, {"WICZ", "WITZ"});
  if (n.is_first() && polish) return {"ATS", "FFX", 4};
  if (n.is_first() && n.is_vowel(1)) return {"A", "F", 1};  // Wasserman, Vasserman
  if (n.is_first() && n[1] == 'H') return {"A", 1};
  if ((n.left() == 1 && n.is_vowel(-1)) || n.starts_with({"SCH"}) ||
      n.has(-1, {"EWSKI", "EWSKY", "OWSKI", "OWSKY"})) {
    return {"", "F", 1};
  }
  return polish ? Sound("TS", "FX", 4) : Sound("", 1);
}

Sound sound_of_z(const Name& n) {
  if (n[1] == 'H') return {"J", 2};
  const bool sharp =
      n.has(1, {"ZO", "ZI", "ZA"}) || (n.is_slavic() && !n.is_first() && n[-1] != 'T');
  return {"S", sharp ? "TS" : "S", n.with_next("Z")};
}

Sound sound_of(const Name& n) {
  if (n.is_first() && n.has(0, {"GN", "KN", "PN", "WR", "PS"})) return {"", 1};
  switch (n[0]) {
    case 'B': return {"P", n.with_next("B")};
    case 'C': return sound_of_c(n);
    case 'D':
      if (n[1] == 'G') return n.is(2, "IEY") ? Sound("J", 3) : Sound("TK", 2);
      return {"T", n.with_next("TD")};
    case 'F': return {"F", n.with_next("F")};
    case 'G': return sound_of_g(n);
    case 'H':
      return (n.is_first() || n.is_vowel(-1)) && n.is_vowel(1) ? Sound("H", 2) : Sound("", 1);
    case 'J': return sound_of_j(n);
    case 'K': return {"K", n.with_next("K")};
    case 'L': return sound_of_l(n);
    case 'M':
      if (n.has(-1, {"UMB"}) && (n.left() == 2 || n.has(2, {"ER"}))) return {"M", 2};
      return {"M", n.with_next("M")};
    case 'N': return {"N", n.with_next("N")};
    case 'P': return n[1] == 'H' ? Sound("F", 2) : Sound("P", n.with_next("PB"));
    case 'Q': return {"K", n.with_next("Q")};
    case 'R': {
      const bool french =
          n.left() == 1 && !n.is_slavic() && n.has(-2, {"IE"}) && !n.has(-4, {"ME", "MA"});
      return {french ? "" : "R", "R", n.with_next("R")};
    }
    case 'S': return sound_of_s(n);
    case 'T': return sound_of_t(n);
    case 'V': return {"F", n.with_next("V")};
    case 'W': return sound_of_w(n);
    case 'X':
      if (n.is_first()) return {"S", 1};
      return {n.left() == 1 && n.has(-2, {"AU", "OU"}) ? "" : "KS", n.with_next("CX")};
    case 'Z': return sound_of_z(n);
    default: return {n.is_first() ? "A" : "", 1};
  }
}

// Folding would leave a hard C.
std::string with_cedillas_spelt_out(std::string_view text) {
  std::string spelt;
  for (const char c : text) {
    spelt += c;
    if (c != '\xA7' && c != '\x87') continue;
    for (const std::string_view cedilla : {"ç", "Ç", "c\u0327", "C\u0327"}) {
      if (spelt.ends_with(cedilla)) spelt.replace(spelt.size() - cedilla.size(), spelt.npos, "ss");
    }
  }
  return spelt;
}

}  // namespace

DoubleMetaphone double_metaphone(std::string_view text) {
  DoubleMetaphone keys;
  InterruptTicker ticker;
  for (Name name(latin_capitals(with_cedillas_spelt_out(text), true)); name.left() > 0;) {
    const Sound sound = sound_of(name);
    keys.primary += sound.primary;
    keys.alternate += sound.alternate;
    name.advance(sound.letters);
    ticker.tick();
  }
  return keys;
}

}  // namespace rinse::similarity
