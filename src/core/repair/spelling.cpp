#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/parse/missing.h"
#include "core/parse/name_words.h"
#include "core/repair/dependency.h"
#include "core/repair/detectors.h"
#include "core/repair/rivals.h"
#include "core/repair/vocabulary.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

// Rare values and words that are written nearly as common ones are. The vocabulary weighs each such
// pair by itself, and like rows then speak for or against it: a slip lies among the rows of its
// source, and a true value has rows of its own.
namespace rinse::repair {
namespace {

using errors::Difference;
using errors::is_vowel;

// Among words so short, most slips make another.
constexpr size_t crowded_length = 4;

Fault fault_of(Difference difference) {
  switch (difference) {
    case Difference::letter_case:
    case Difference::accent: return Fault::letter_case;
    case Difference::word_order: return Fault::word_order;
    case Difference::abbreviation:
    case Difference::shortening: return Fault::abbreviation;
    default: return Fault::spelling;
  }
}

bool has_words(profile::Kind kind) {
  return profile::is_text(kind) || kind == profile::Kind::email || kind == profile::Kind::url;
}

double crowding_of(const Draft& draft, size_t column) {
  const semantics::Holds holds = draft.info(column).holds;
  if (semantics::names_person(holds)) return prior::crowding_of_names;
  const bool has_codes = semantics::is_label(holds) || holds == semantics::Holds::city ||
                         holds == semantics::Holds::email || holds == semantics::Holds::url;
  return has_codes ? prior::crowding_of_codes : 1;
}

// One edit that leaves the sound much as it was, as between "Stanley" and "Stanly".
bool sounds_alike(const errors::Edit& edit, std::u32string_view written) {
  using enum errors::Edit::Kind;
  if (edit.kind == substitution) return is_vowel(edit.typed) && is_vowel(edit.intended);
  if (edit.kind == transposition) return false;
  const char32_t letter = edit.kind == insertion ? edit.typed : edit.intended;
  const size_t next = edit.place + (edit.kind == insertion ? 1 : 0);
  const bool is_doubled = (edit.place > 0 && written[edit.place - 1] == letter) ||
                          (next < written.size() && written[next] == letter);
  return is_doubled || letter == 'e' || letter == 'h' || letter == 'w';
}

// As "Victor" and "Viktor" are, or "Kristina" and "Kristiina".
bool may_be_respelt(const errors::Slip& slip, std::string_view written) {
  static constexpr std::u32string_view of_one_sound[] = {U"ckq", U"csxz", U"fvw", U"ijy", U"dt"};
  const std::u32string letters = utf8::decode(text::fold(written));
  return std::ranges::all_of(slip.edits, [&](const errors::Edit& edit) {
    return sounds_alike(edit, letters) ||
           std::ranges::any_of(of_one_sound, [&](std::u32string_view some) {
             return some.find(edit.typed) != some.npos && some.find(edit.intended) != some.npos;
           });
  });
}

bool is_census_name(std::string_view word) {
  return parse::is_given_name(word) || parse::is_family_name(word);
}

// Whether most of the rows have names of the census. Only then does it tell which letters are odd.
bool has_census_names(const Dictionary& names) {
  constexpr uint64_t sampled_names = 2000;
  const uint64_t one_in = names.size() / sampled_names + 1;
  uint64_t all = 0;
  uint64_t listed = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < names.size(); ++code, ticker.tick(8)) {
    const std::string_view name = names.value(code);
    if (name.size() > errors::max_compared_bytes || hash(name) % one_in != 0) continue;
    for (const std::string& word : errors::words_in(name)) {
      all += names.count(code);
      listed += is_census_name(word) ? names.count(code) : 0;
    }
  }
  return 2 * listed > all;
}

// No list has all personal names. One that is short, is of another language or sounds as a common
// one does may be real, however odd it looks.
bool may_be_a_name(const errors::Slip& slip, std::string_view written, bool census_applies) {
  if (std::ranges::any_of(slip.edits, &errors::Edit::is_stray)) return false;
  return !census_applies || !std::ranges::all_of(slip.meant, is_census_name) ||
         (slip.written.size() == 1 && utf8::length(slip.written[0]) <= crowded_length) ||
         may_be_respelt(slip, written);
}

// Whether misspellings have been mended in the column, or so many in others that the table is typed
// without care.
bool shows_slips(const Draft& draft, size_t column) {
  unsigned in_table = 0;
  for (const Correction& correction : draft.model().corrections()) {
    const Finding& finding = correction.finding;
    if (finding.fault != Fault::spelling || finding.basis != Basis::invalid ||
        finding.action != Action::replace)
      continue;
    if (correction.column == column || ++in_table >= prior::established) return true;
  }
  return false;
}

// For a ratio from the counts of the whole table.
Evidence by_table(const Draft& draft, size_t column, Code code, double ratio, double chance) {
  return {Evidence::Kind::likelihood_ratio, ratio, chance, draft.knowledge().scale,
          share(draft[column].dictionary.count(code), draft.rows_in_table(column, code))};
}

Rivals rivals_in(const Draft& draft, size_t column, const Dictionary& texts,
                 std::span<const uint32_t> rows, std::span<const NearMiss> misses) {
  return {texts, rows, misses, draft.info(column).holds,
          static_cast<double>(draft.filled(column)) * draft.knowledge().scale};
}

std::string doubt_from(const Rivals::Verdict& rivalry) {
  return rivalry.share < Scorer::sure ? fmt::format(", but {} is as near", in_quotes(rivalry.rival))
                                      : "";
}

class Misspellings {
 public:
  Misspellings(Draft& draft, const Dependencies& dependencies, size_t column)
      : draft_(draft),
        column_(column),
        values_(draft[column].dictionary),
        inferred_(draft.inferred(column)),
        dependencies_(dependencies.to[column]),
        coding_(coding_of(draft, column)),
        has_cased_codes_(has_cased_codes(values_)),
        shows_slips_(shows_slips(draft, column)),
        is_personal_(semantics::names_person(draft.info(column).holds)),
        census_applies_(is_personal_ && has_census_names(values_)) {}

  // Returns, by code, whether the value has a likely source.
  Vector<bool> propose(SpellingSearch& search) {
    find_misses(search);
    Vector<bool> is_explained(values_.size());
    if (misses_.empty()) return is_explained;
    Vector<bool> has_misses(values_.size());
    for (const NearMiss& miss : misses_) has_misses[miss.written] = true;
    Vector<Row> rows;
    for (Row row = 0; row < draft_.rows(); ++row) {
      const Code code = draft_[column_].codes[row];
      if (code != null_code && has_misses[code]) rows.push_back(row);
    }
    has_a_cause_.resize(draft_.rows());
    const Vector<Code>& codes = draft_[column_].codes;
    // One slip may have been copied into all the rows about a thing, but not many different ones.
    Vector<Row> lone = rows;
    std::erase_if(lone, [&](Row row) { return draft_.rows_in_table(column_, codes[row]) > 1; });
    explain_by_values(draft_, column_, lone, has_a_cause_);
    interruptible_sort(rows, [&](Row a, Row b) { return codes[a] < codes[b]; });
    for (std::span<const Row> rest = rows; !rest.empty(); check_interrupts()) {
      const Code code = codes[rest.front()];
      is_explained[code] = propose(code, rest.first(values_.count(code)));
      rest = rest.subspan(values_.count(code));
    }
    return is_explained;
  }

 private:
  // The likeliest source of a cell.
  struct Choice {
    const NearMiss* miss = nullptr;
    // Summed over all its sources, and the share of this one in that.
    double ratio = 0;
    double share = 0;
    // The strongest dependency in whose group the row lies with that source, if that is telling.
    const Dependency* backer = nullptr;
    Row row = 0;
  };

  // A number or a date that can be read is no misspelling, and neither is a code of a known list.
  bool is_suspect(Code code) const {
    const std::string_view value = values_.value(code);
    if (!has_words(inferred_.kind) && inferred_.fits(value)) return false;
    return parse::missing(value) == parse::Missing::no && !(coding_ != nullptr && coding_(value));
  }

  void find_misses(SpellingSearch& search) {
    // A dealing by groups is only for what they show. But a value that repeats may be a group's
    // usual one, and must not be handed on if it is a slip itself.
    const bool is_for_groups = !draft_.knowledge().dealt_by.empty();
    const auto is_searched = [&](Code code) {
      return !has_cased_codes_ && (!is_for_groups || values_.count(code) > 1) && is_suspect(code);
    };
    rows_.resize(values_.size());
    for (Code code = 0; code < rows_.size(); ++code)
      rows_[code] = draft_.rows_in_table(column_, code);
    const Knowledge& known = draft_.knowledge();
    Vocabulary vocabulary(values_,
                          {rows_, known.scale, crowding_of(draft_, column_), draft_.typo_model,
                           known.lexicon, search},
                          is_searched);
    Vector<std::pair<Code, Code>> pairs;
    InterruptTicker ticker;
    for (const Dependency& dependency : dependencies_) {
      for (Row row = 0; row < draft_.rows(); ++row, ticker.tick()) {
        const Code code = draft_[column_].codes[row];
        const GroupCounts* group = dependency.counts_of(row);
        if (group != nullptr && code != null_code && code != group->usual &&
            may_be_slip_for(values_, code, group->usual)) {
          pairs.emplace_back(code, group->usual);
        }
      }
      interruptible_sort(pairs);
      pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    }
    for (const auto& [written, meant] : pairs) {
      ticker.tick(256);
      if (is_suspect(written)) vocabulary.consider(written, meant);
    }
    misses_ = vocabulary.weigh();
    // The order of a list's items may be their rank.
    if (draft_.info(column_).holds == semantics::Holds::list) {
      std::erase_if(misses_,
                    [](const NearMiss& miss) { return miss.difference == Difference::word_order; });
    }
    for (NearMiss& miss : misses_) {
      // Two letters that a coding lacks are as likely a code that it should have.
      if (coding_ == nullptr || !coding_(values_.value(miss.meant)) ||
          (values_.value(miss.written).size() <= 2 && !miss.is_habitual))
        continue;
      // The coding is the only list that counts.
      miss.ratio /= miss.is_listed    ? prior::slip_is_listed * prior::word_is_unlisted
                    : miss.is_refuted ? 1
                                      : prior::word_is_unlisted;
      miss.is_listed = false;
      miss.is_refuted = true;
    }
  }

  // How many times as likely the row's place among the groups is for a slip as for a true value.
  // The dependencies are far from independent, so this is their mean, which favours the strong.
  double ratio_of_groups(Row row, Code meant, const Dependency*& backer) const {
    constexpr double telling = 3;
    double sum = 0;
    double weights = 0;
    for (const Dependency& dependency : dependencies_) {
      const auto is_unknown = [&](size_t given) { return draft_[given].codes[row] == null_code; };
      if (std::ranges::any_of(dependency.determinant->columns, is_unknown)) continue;
      const GroupCounts* group = dependency.counts_of(row);
      const double for_slip =
          (dependency.accompanied[meant] + 0.5) / (static_cast<double>(values_.count(meant)) + 1);
      const double for_true =
          std::min(for_slip, dependency.exception_rate + prior::sibling_shares_group +
                                 share(values_.count(meant), draft_.filled(column_)));
      const double ratio =
          group != nullptr && group->has(meant)
              ? for_slip / for_true
              : std::min(1.0, (1 - for_slip + prior::slip_leaves_group) / (1 - for_true));
      if (backer == nullptr && ratio >= telling) backer = &dependency;
      const double weight = std::pow(dependency.strength, 4);
      sum += weight * ratio;
      weights += weight;
    }
    return weights == 0 ? 1 : sum / weights;
  }

  Choice choose(std::span<const NearMiss> misses, Row row) const {
    Choice choice{.row = row};
    double best = -1;
    for (const NearMiss& miss : misses) {
      const Dependency* backer = nullptr;
      const bool is_meant = has_a_cause_[row] && miss.difference > Difference::abbreviation;
      const double ratio = miss.ratio * (is_meant ? prior::slip_has_a_cause
                                                  : ratio_of_groups(row, miss.meant, backer));
      choice.ratio += ratio;
      if (ratio > best)
        std::tie(best, choice.miss, choice.backer) = std::tuple(ratio, &miss, backer);
    }
    choice.share = best / choice.ratio;
    return choice;
  }

  // Says whether the value has a likely source. Equal values get one result, unless like rows show
  // that they are slips for different ones.
  bool propose(Code code, std::span<const Row> rows) {
    const std::span<const NearMiss> misses = misses_for(code, misses_);
    Vector<Choice> choices;
    for (const Row row : rows) {
      choices.push_back(choose(misses, row));
    }
    interruptible_sort(choices, [&](const Choice& a, const Choice& b) {
      const auto merit = [&](const Choice& choice) {
        return std::tuple(choice.ratio * choice.share, choice.miss, choice.backer,
                          votes_for(choice));
      };
      return merit(a) < merit(b);
    });
    const Choice& middle = choices[(choices.size() - 1) / 2];
    const auto agrees = [&](const Choice& choice) {
      return choice.backer == nullptr || choice.miss == middle.miss;
    };
    if (std::ranges::all_of(choices, agrees)) {
      propose(middle, false);
    } else {
      for (const Choice& choice : choices) {
        if (choice.backer != nullptr) propose(choice, true);
      }
    }
    return !middle.miss->is_listed;
  }

  void propose(const Choice& choice, bool by_group) {
    const NearMiss& miss = *choice.miss;
    const Basis basis = basis_of(miss, choice.backer != nullptr);
    // Like rows have chosen among the rivals, and a guess is left to a person in any case.
    const Rivals::Verdict rivalry =
        basis == Basis::guess || choice.backer != nullptr
            ? Rivals::Verdict()
            : rivals_in(draft_, column_, values_, rows_, misses_).weigh(miss);
    const std::string reason = reason_for(choice) + doubt_from(rivalry);
    Finding finding{fault_of(miss.difference), basis, values_.value(miss.meant), reason};
    if (choice.backer != nullptr) finding.against = choice.backer->determinant->name;
    Evidence evidence = by_table(draft_, column_, miss.written, choice.ratio,
                                 std::min(choice.share, rivalry.share));
    if (choice.share < 0.5 ||
        (miss.difference == Difference::letter_for_digit && choice.backer == nullptr)) {
      // Any other source, or any other digit, would do as well.
      finding.suggestion.reset();
      evidence.share = 1;
    }
    if (!by_group) return draft_.propose(column_, miss.written, finding, evidence);
    finding.given = choice.backer->determinant->columns;
    draft_.propose_for_row(column_, choice.row, finding, evidence);
  }

  // The rows of its group that have the source, and all of them.
  static std::pair<uint32_t, uint32_t> votes_for(const Choice& choice) {
    if (choice.backer == nullptr) return {};
    const GroupCounts& group = *choice.backer->counts_of(choice.row);
    return {choice.miss->meant == group.usual ? group.usual_rows : group.second_rows, group.rows};
  }

  std::string reason_for(const Choice& choice) const {
    const std::string meant = in_quotes(values_.value(choice.miss->meant));
    if (choice.backer == nullptr)
      return fmt::format("{} rows have {}", draft_.rows_in_table(column_, choice.miss->meant),
                         meant);
    const auto [votes, rows] = votes_for(choice);
    return fmt::format("{} of {} rows with this {} have {}", votes, rows,
                       choice.backer->determinant->name, meant);
  }

  // Whether nothing but its being rare tells it from a name, a term or a login. Those seldom differ
  // by two letters exchanged, or by one left out of a common word, or where that spoils the sound.
  bool could_be_a_word(const NearMiss& miss, const errors::Slip& slip) const {
    using enum errors::Edit::Kind;
    const bool is_common_word =
        miss.is_refuted &&
        values_.value(miss.written).find(slip.written[0]) != std::string_view::npos;
    const std::u32string letters = utf8::decode(text::fold(values_.value(miss.written)));
    return std::ranges::any_of(slip.edits, [&](const errors::Edit& edit) {
      if (edit.kind == transposition) return false;
      if (edit.kind == deletion &&
          (is_common_word || (!sounds_alike(edit, letters) && errors::oddness(slip) > 1)))
        return false;
      // An initial need not go with the letters after it.
      return !miss.is_odd || (edit.kind == substitution && edit.place == 0 && !miss.is_refuted);
    });
  }

  bool has_names() const {
    const semantics::Holds holds = draft_.info(column_).holds;
    return semantics::names_person(holds) || semantics::is_place(holds);
  }

  // Whether a word that no list has may exist all the same. Names have many spellings, terms differ
  // by a vowel, and in a language that the lists lack, many words are short or rhyme.
  bool may_exist(const NearMiss& miss) const {
    const std::string_view written = values_.value(miss.written);
    const errors::Slip slip = errors::compare(written, values_.value(miss.meant));
    if (is_personal_ && !miss.is_habitual && may_be_a_name(slip, written, census_applies_))
      return true;
    if (miss.is_habitual || slip.written.size() != 1 ||
        std::ranges::any_of(slip.edits, &errors::Edit::is_stray))
      return false;
    if (!miss.is_refuted && utf8::length(slip.written[0]) <= crowded_length) return true;
    if (!shows_slips_ && could_be_a_word(miss, slip)) return true;
    if (is_personal_ ? miss.is_odd : errors::oddness(slip) > 1) return false;
    const std::u32string letters = utf8::decode(text::fold(written));
    return std::ranges::all_of(slip.edits, [&](const errors::Edit& edit) {
      const bool is_exchange = edit.kind == errors::Edit::Kind::substitution;
      if (sounds_alike(edit, letters)) return has_names() || is_exchange;
      return is_exchange && edit.place == 0 && !miss.is_refuted;
    });
  }

  // An accent that is typed is meant, and one that is left out of a short word makes another.
  bool lacks_only_accents(const NearMiss& miss) const {
    const std::string_view written = values_.value(miss.written);
    return ascii::only(written) && written.size() > 4 && !ascii::only(values_.value(miss.meant));
  }

  Basis basis_of(const NearMiss& miss, bool is_backed) const {
    const auto if_sure = [](bool is_sure, Basis basis) { return is_sure ? basis : Basis::guess; };
    const size_t length = utf8::length(values_.value(miss.written));
    const bool is_long = length >= 8;
    if (miss.is_listed) return Basis::guess;
    switch (miss.difference) {
      case Difference::accent:
        return if_sure(is_backed || (!is_personal_ && lacks_only_accents(miss)), Basis::form);
      case Difference::punctuation:
        return if_sure(is_backed || (!is_personal_ && !miss.has_other_words), Basis::form);
      case Difference::letter_case:
      case Difference::word_order:
      case Difference::abbreviation: return if_sure(is_backed, Basis::form);
      case Difference::typos:
        // Names lie so close together that a rarer one is likely to be a single slip away.
        if (has_names() && !miss.is_habitual) return if_sure(is_backed, Basis::invalid);
        [[fallthrough]];
      case Difference::typo: return if_sure(is_backed || !may_exist(miss), Basis::invalid);
      case Difference::letter_for_digit: return if_sure(is_backed, Basis::invalid);
      case Difference::ending:
        // Each language has its own ending for a name.
        return if_sure((miss.is_refuted && !is_personal_) || miss.is_habitual, Basis::invalid);
      case Difference::short_word:
        return if_sure(miss.is_habitual ||
                           (miss.is_refuted && (is_long || (coding_ != nullptr && length > 2))),
                       Basis::invalid);
      default: return Basis::guess;
    }
  }

  Draft& draft_;
  size_t column_;
  const Dictionary& values_;
  const profile::InferredType& inferred_;
  std::span<const Dependency> dependencies_;
  Coding coding_;
  bool has_cased_codes_;
  bool shows_slips_;
  bool is_personal_;
  bool census_applies_;
  // By code: the rows of the table that have it.
  Vector<uint32_t> rows_;
  Vector<NearMiss> misses_;
  // By row: its near miss goes with a value of another column.
  Vector<bool> has_a_cause_;
};

// By value: it has a word that is written in one of the misses.
Vector<bool> values_with(std::span<const NearMiss> misses, Code words, const WordUses& uses) {
  Vector<bool> is_missed(words);
  for (const NearMiss& miss : misses) is_missed[miss.written] = true;
  Vector<bool> values;
  bool has_one = false;
  for (const Code word : uses.in_values) {
    if (word == null_code) {
      values.push_back(std::exchange(has_one, false));
    } else {
      has_one |= is_missed[word];
    }
  }
  return values;
}

// The word that is meant, in the case of the slip. A slip in the first letter may have taken a
// capital with it, so there the column's habit decides.
std::string in_its_case(std::string_view slip, const NearMiss& miss, const Dictionary& words,
                        const WordUses& uses) {
  const std::string meant = text::in_case_of(slip, words.value(miss.meant));
  const bool has_lost_capital = utf8::decode(slip).front() != utf8::decode(meant).front() &&
                                2 * uses.with_capital[miss.meant] > words.count(miss.meant);
  return has_lost_capital ? text::with_capital(meant) : meant;
}

// In values that are too varied to be slips for each other. Any word may turn up in those, so only
// a list or a habit shows that one does not exist.
void find_misspelt_words(Draft& draft, size_t column, const Vector<bool>& is_explained,
                         SpellingSearch& search) {
  const Knowledge& known = draft.knowledge();
  WordUses uses;
  const Dictionary words = long_words_of(draft[column].dictionary, &uses);
  const Vector<uint32_t> rows = known.columns[column].words_in_table.rows_of(words);
  // Names are spelt as their owners please.
  const semantics::Holds holds = draft.info(column).holds;
  const bool is_prose = holds == semantics::Holds::text || holds == semantics::Holds::category;
  const double crowding = prior::crowding_of_words * (is_prose ? 1 : prior::crowding_of_names);
  Vector<NearMiss> misses =
      Vocabulary(words, {rows, known.scale, crowding, draft.typo_model, known.lexicon, search},
                 [](Code) { return true; })
          .weigh();
  std::erase_if(misses, [&](const NearMiss& miss) {
    // A letter before a word makes a name, such as "xterm".
    const bool is_prefixed = words.value(miss.written).ends_with(words.value(miss.meant));
    return miss.is_listed ||
           ((miss.difference != Difference::typo || is_prefixed) && !miss.is_habitual);
  });
  if (misses.empty()) return;

  const bool is_personal = semantics::names_person(holds);
  const bool census_applies = is_personal && has_census_names(words);
  const Rivals rivals = rivals_in(draft, column, words, rows, misses);
  const Vector<bool> has_a_miss = values_with(misses, words.size(), uses);
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (is_explained[code] || !has_a_miss[code]) return;
    for_each_long_word(value, [&](text::Token token) {
      const auto sources = misses_for(*words.find(text::lower_case(token.in(value))), misses);
      if (sources.empty()) return;
      const NearMiss& best = *std::ranges::max_element(sources, {}, &NearMiss::ratio);
      double ratio = 0;
      for (const NearMiss& source : sources) ratio += source.ratio;
      const double share = best.ratio / ratio;
      const std::string meant = in_its_case(token.in(value), best, words, uses);
      const std::string corrected =
          fmt::format("{}{}{}", value.substr(0, token.start), meant, value.substr(token.end));
      if (errors::differ_in_unit(value, corrected)) return;
      // No list is complete, so a word that could be said may be a rare one, a name, or cut short.
      // Brands leave out letters.
      const bool may_be_brand =
          ascii::is_upper(value[token.start]) && token.in(value).size() < meant.size();
      const std::string_view word = words.value(best.written);
      const bool may_be_name =
          is_personal && may_be_a_name(errors::compare(word, meant), word, census_applies);
      const bool is_no_word =
          best.is_habitual || (best.is_refuted && best.is_odd && !may_be_brand && !may_be_name);
      const Rivals::Verdict rivalry = is_no_word ? rivals.weigh(best) : Rivals::Verdict();
      if (!is_no_word) ratio *= prior::rare_word_is_misspelt;
      draft.propose(column, code,
                    {Fault::spelling, is_no_word ? Basis::invalid : Basis::guess, corrected,
                     fmt::format("the column has the word {} {} times{}", in_quotes(meant),
                                 rows[best.meant], doubt_from(rivalry))},
                    by_table(draft, column, code, ratio, std::min(share, rivalry.share)));
    });
  });
}

}  // namespace

void find_misspellings(Draft& draft, const Dependencies& dependencies, size_t column,
                       ColumnSearches& searches) {
  const profile::InferredType& inferred = draft.inferred(column);
  if (!has_words(inferred.kind) && inferred.fitting == inferred.present) return;
  const Vector<bool> is_explained =
      Misspellings(draft, dependencies, column).propose(searches.of_values);
  if (profile::is_text(inferred.kind) && draft.knowledge().dealt_by.empty())
    find_misspelt_words(draft, column, is_explained, searches.of_words);
}

}  // namespace rinse::repair
