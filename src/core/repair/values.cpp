#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/ascii.h"
#include "core/base/error.h"
#include "core/base/host.h"
#include "core/errors/difference.h"
#include "core/parse/boolean.h"
#include "core/parse/check.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/parse/standardize.h"
#include "core/profile/sketches.h"
#include "core/repair/detectors.h"
#include "core/repair/vocabulary.h"
#include "core/semantics/reading.h"
#include "core/text/utf8.h"
#include "core/text/words.h"

// The faults that a value shows by itself, given what kind of column it is in.
namespace rinse::repair {
namespace {

using profile::Kind;

std::optional<std::string> as_boolean(std::string_view value) {
  const auto truth = parse::read_boolean(value);
  if (!truth) return std::nullopt;
  return *truth ? "true" : "false";
}

template <parse::Standard standard>
std::optional<std::string> as(std::string_view value) {
  return parse::standardize(value, standard);
}

std::string why_illegal(const profile::InferredType& inferred, std::string_view value) {
  std::optional<parse::Check> check;
  if (profile::is_number(inferred.kind)) {
    check = parse::Check::number;
  } else if (inferred.kind != Kind::zip && inferred.kind != Kind::phone &&
             inferred.kind != Kind::code) {
    check = choose<parse::Check>(name_of(inferred.kind));
  }
  const std::string clause =
      check ? parse::why_not(value, *check, {{inferred.date_order}, inferred.decimal_mark}) : "";
  return fmt::format("the column holds {} values{}{}", name_of(inferred.kind),
                     clause.empty() ? "" : ", but ", clause);
}

// "None" does among counts, though programs write it for a NULL.
bool may_mean_zero(std::string_view value) {
  using parse::operator""_key;
  return parse::is_word_for_zero(value) || parse::key_of(value) == "none"_key;
}

bool is_digits(std::string_view value) {
  return !value.empty() && std::ranges::all_of(value, ascii::is_digit);
}

// One character, or punctuation alone.
bool is_sign(std::string_view value) {
  return !value.empty() &&
         (utf8::prefix(value, 1) == value ||
          (ascii::only(value) && std::ranges::none_of(value, ascii::is_alphanumeric)));
}

// As a column of operators, delimiters or characters does.
bool holds_signs(const Dictionary& values) {
  uint64_t signs = 0;
  uint64_t symbols = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick()) {
    const std::string_view value = values.value(code);
    if (!is_sign(value)) continue;
    ++signs;
    if (ascii::only(value) && !ascii::is_alphanumeric(value[0]) &&
        parse::missing(value) == parse::Missing::no)
      ++symbols;
  }
  return symbols >= prior::established && signs * 2 > values.size();
}

// One word with at most three letters, such as "Co", "mW" or "Cm7".
bool is_symbol(std::string_view value) {
  return value.find(' ') == std::string_view::npos && ascii::only(value) &&
         std::ranges::count_if(value, ascii::is_letter) <= 3;
}

// Whether the usual symbols are not all in capitals, all in small letters, or all capitalised.
bool has_cased_symbols(const Dictionary& values, std::span<const Code> usual) {
  std::set<std::pair<bool, bool>> styles;
  for (const Code code : usual) {
    const std::string_view value = values.value(code);
    if (!is_symbol(value) || std::ranges::count_if(value, ascii::is_letter) < 2) continue;
    if (has_inner_capital(value)) return true;
    styles.emplace(std::ranges::any_of(value, ascii::is_upper),
                   std::ranges::any_of(value, ascii::is_lower));
  }
  return styles.size() > 1;
}

// Whether most of the usual values have capitals inside and no spaces, as "HH:mm" and "userId" do.
bool has_cased_notation(const Dictionary& values, std::span<const Code> usual) {
  const auto is_notation = [&](Code code) {
    const std::string_view value = values.value(code);
    return value.find(' ') == std::string_view::npos && has_inner_capital(value) &&
           !(ascii::is_upper(value[0]) && ascii::is_lower(value[1]));
  };
  return std::ranges::count_if(usual, is_notation) * 2 > std::ssize(usual);
}

// Whether one letter is often set against itself in the other case, as in the genotype "Aa".
bool contrasts_cases(const Dictionary& values) {
  for (char capital = 'A'; capital <= 'Z'; ++capital) {
    const auto code = values.find(std::string{capital, ascii::to_lower(capital)});
    if (code && values.count(*code) >= prior::established) return true;
  }
  return false;
}

// How a value is written, as far as a marker for "missing" can be written like its column: as a
// code of one or two characters, or as a word in small letters, in capitals or capitalised.
enum class Manner : uint8_t { other, code, small, capitals, capitalised };

Manner manner_of(std::string_view value) {
  if (value.empty() || value.find_first_of(" ?") != std::string_view::npos) return Manner::other;
  if (!std::ranges::all_of(value, ascii::is_letter))
    return value.size() <= 2 ? Manner::code : Manner::other;
  return value.size() == 1                 ? Manner::code
         : !ascii::is_upper(value.front()) ? Manner::small
         : ascii::is_upper(value.back())   ? Manner::capitals
                                           : Manner::capitalised;
}

// Whether nothing sets a marker apart from the other values of a text column: it is written as they
// are, and is as common as they are. So "null" is among the names of types, or in a list of words.
bool blends_in(const Draft& draft, size_t column, Code code) {
  constexpr Code shortest_list = 30;
  const Dictionary& values = draft[column].dictionary;
  const Manner manner = manner_of(values.value(code));
  // Yes and no, or the states, are all known, and it is none of them.
  if (manner == Manner::other || !profile::is_text(draft.inferred(column).kind) ||
      coding_of(draft, column) != nullptr)
    return false;
  uint64_t rows_alike = 0;
  uint64_t rarest = UINT64_MAX;
  Code members = 0;
  draft.for_each_value(column, [&](Code other, std::string_view value) {
    if (manner_of(value) != manner) return;
    rows_alike += values.count(other);
    if (other == code || values.count(other) < prior::established) return;
    rarest = std::min(rarest, values.count(other));
    ++members;
  });
  if (share(rows_alike, draft.filled(column)) < prior::nearly_all) return false;
  const double new_rows = novelty(values);
  if (values.count(code) == 1 && manner != Manner::code)
    return values.size() >= shortest_list && new_rows >= prior::nearly_all;
  // In a longer vocabulary, anything is as common as the rarest.
  return new_rows <= 1 - prior::nearly_all && members >= prior::established &&
         members < shortest_list && 2 * values.count(code) >= rarest;
}

// A program that writes a marker writes it in all columns, and there it stands out.
bool may_be_a_member(const Draft& draft, size_t column, Code code) {
  if (!blends_in(draft, column, code)) return false;
  for (size_t other = 0; other < draft.size(); ++other) {
    const auto there = draft[other].dictionary.find(draft[column].dictionary.value(code));
    if (other != column && there && !blends_in(draft, other, *there)) return false;
  }
  return true;
}

// "kW" and "kg" are not Kuwait and Kyrgyzstan.
bool is_unit_symbol(std::string_view value) {
  return is_symbol(value) && std::ranges::any_of(value, ascii::is_lower) &&
         (has_inner_capital(value) || parse::find_unit(value) != nullptr);
}

}  // namespace

bool may_be_an_answer(std::string_view value) {
  return utf8::length(value) > 4 && value.find_first_of("/#(<[\\0123456789") == std::string::npos &&
         std::any_of(value.begin(), value.end(), [](char c) { return c != '-' && c != '?'; });
}

std::vector<std::string_view> signs_in(const Dictionary& values) {
  std::vector<std::string_view> signs;
  if (holds_signs(values)) {
    for (Code code = 0; code < values.size(); ++code) {
      const std::string_view value = values.value(code);
      if (is_sign(value) && parse::missing(value) != parse::Missing::no) signs.push_back(value);
    }
    return signs;
  }
  const bool has_plus = values.find("+").has_value();
  if (has_plus && values.find("-")) signs.emplace_back("-");
  if (!values.find("/")) return signs;
  uint64_t paths = 0;
  for (Code code = 0; code < values.size(); ++code) {
    paths += values.value(code).starts_with('/') ? 1 : 0;
  }
  if (has_plus || (paths > 1 && paths * 2 > values.size())) signs.emplace_back("/");
  return signs;
}

bool has_cased_codes(const Dictionary& values) {
  uint64_t cased = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(8)) {
    const std::string_view value = values.value(code);
    const auto small = std::ranges::find_if(value, ascii::is_lower);
    if (value.starts_with('/') || (value.size() >= 6 && value.find(' ') == std::string_view::npos &&
                                   std::any_of(small, value.end(), ascii::is_upper) &&
                                   std::ranges::any_of(value, ascii::is_digit))) {
      ++cased;
    }
  }
  return cased * 2 > values.size();
}

double novelty(const Dictionary& values) {
  uint64_t rows = 0;
  uint64_t alone = 0;
  for (Code code = 0; code < values.size(); ++code) {
    rows += values.count(code);
    alone += values.count(code) == 1 ? 1 : 0;
  }
  return share(alone, rows);
}

Coding coding_of(const Draft& draft, size_t column) {
  constexpr Code max_spellings = 2000;
  const Dictionary& values = draft[column].dictionary;
  if (values.size() > max_spellings || profile::is_ordered(draft.inferred(column).kind))
    return nullptr;
  using enum parse::Standard;
  for (const Coding coding : {as_boolean, as<gender>, as<us_state>, as<country>}) {
    const uint64_t allowed = draft.filled(column) / 10;
    uint64_t unknown = 0;
    for (Code code = 0; code < values.size() && unknown <= allowed; ++code) {
      const std::string_view value = values.value(code);
      if (coding(value) ? coding == as<country> && is_unit_symbol(value)
                        : !parse::is_missing(value))
        unknown += values.count(code);
    }
    if (unknown <= allowed) return coding;
  }
  return nullptr;
}

void apply_replacements(Draft& draft, size_t column) {
  const format::Review& review = draft.knowledge().columns[column].review;
  const std::vector<std::string>& missing = draft.info(column).stated.conventions.missing;
  if (review.replacements.empty() && missing.empty()) return;
  draft.for_each_value(column, [&](Code /*code*/, std::string_view value) {
    const auto obey = [&](const Finding& finding) {
      draft.obey({.column = static_cast<uint32_t>(column), .value = value, .finding = finding});
    };
    const std::optional<Cell> replacement = review.replacement(value);
    if (replacement && draft.is_text(column)) {
      obey({Fault::replacement, Basis::invalid, replacement,
            "your replacements or your dictionary say so"});
    } else if (profile::is_listed(value, missing)) {
      obey({Fault::stand_in, Basis::form, Cell(),
            "set_column says that it stands for a missing value"});
    }
  });
}

void find_stand_ins(Draft& draft, size_t column) {
  const profile::InferredType& inferred = draft.inferred(column);
  // What the columns beside it use, such as NA.
  const std::vector<std::string> nearby = semantics::stand_ins_of(draft.info(column));
  if (inferred.missing == 0 && nearby.empty()) return;
  const std::vector<std::string_view> signs = signs_in(draft[column].dictionary);
  const bool has_answers = profile::is_text(inferred.kind) || inferred.kind == Kind::empty ||
                           inferred.kind == Kind::boolean;
  std::string members;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (inferred.is_missing(value) && may_be_a_member(draft, column, code)) pack(value, members);
  });
  members = draft.agree(column, Conventions::Topic::members, members);
  const std::vector<Cell> meant = unpacked(members);
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    const bool is_marker = inferred.is_missing(value);
    if ((!is_marker && !profile::is_listed(value, nearby)) || std::ranges::count(signs, value) > 0)
      return;
    if (inferred.kind == Kind::empty && may_mean_zero(value)) return;
    const bool may_be_meant = may_mean_zero(value) || std::ranges::count(meant, value) > 0;
    if (!is_marker || may_be_meant || (has_answers && may_be_an_answer(parse::trimmed(value)))) {
      draft.propose(column, code,
                    {Fault::stand_in, Basis::guess, Cell(), "it may stand for a missing value"},
                    Evidence::odds(may_be_meant ? prior::even : prior::likely));
    } else {
      draft.propose(column, code,
                    {Fault::stand_in, Basis::form, Cell(), "it stands for a missing value"},
                    Evidence::certain());
    }
  });
}

void find_mixed_codings(Draft& draft, size_t column) {
  const Coding coding = coding_of(draft, column);
  if (coding == nullptr) return;
  const Dictionary& values = draft[column].dictionary;
  std::map<std::string, Code> usual;
  Vector<Code> codes = values.codes_by_count();
  std::ranges::sort(codes,
                    [&](Code a, Code b) { return draft.is_commoner_in_table(column, a, b); });
  for (const Code code : codes) {
    const std::string_view value = values.value(code);
    const std::optional<std::string> meaning = coding(value);
    const Code other = meaning ? usual.emplace(*meaning, code).first->second : code;
    if (other == code) continue;
    const std::string_view usual_value = values.value(other);
    const bool is_case =
        errors::compare(value, usual_value).difference <= errors::Difference::accent;
    // "Scotland" has the code of the United Kingdom, but says more.
    const bool may_say_more = coding == as<parse::Standard::country> && value.size() > 3 &&
                              ascii::to_lower(value[0]) != ascii::to_lower(usual_value[0]);
    if (may_say_more && usual_value.size() > 3) continue;
    draft.propose(column, code,
                  {is_case ? Fault::letter_case : Fault::coding,
                   may_say_more ? Basis::guess : Basis::form, usual_value,
                   fmt::format("it means the same, and {} of the rows write it so",
                               draft.rows_in_table(column, other))},
                  may_say_more ? Evidence::odds(prior::likely) : Evidence::certain());
  }
}

void find_mixed_case(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  if (values.size() == draft.filled(column) || !profile::is_text(draft.inferred(column).kind) ||
      has_cased_codes(values)) {
    return;
  }
  // Only a value that repeats can be the usual one.
  Dictionary keys;
  Vector<Code> usual;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (draft.rows_in_table(column, code) < 2 || value.size() > errors::max_compared_bytes) return;
    const Code key = keys.add(text::lower_case(value));
    if (key == usual.size()) usual.push_back(code);
    if (draft.is_commoner_in_table(column, code, usual[key])) usual[key] = code;
  });
  const bool case_tells = has_cased_symbols(values, usual) || contrasts_cases(values);
  const bool is_notation = has_cased_notation(values, usual);
  const bool is_personal = semantics::names_person(draft.info(column).holds);
  const auto is_mixed = [](std::string_view name) {
    return ascii::is_upper(name[0]) && std::ranges::any_of(name, ascii::is_lower);
  };
  uint64_t mixed_rows = 0;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (!value.empty() && is_mixed(value)) mixed_rows += values.count(code);
  });
  const bool names_are_mixed = is_personal && 2 * mixed_rows > draft.filled(column);
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    const std::optional<Code> key = keys.find(text::lower_case(value));
    if (!key || usual[*key] == code || utf8::length(value) < 2) return;
    const std::string_view other = values.value(usual[*key]);
    // Spaces that are still there are meant.
    if (std::ranges::count(value, ' ') != std::ranges::count(other, ' ') ||
        errors::compare(value, other).difference != errors::Difference::letter_case)
      return;
    // A name that is written as most names are is right, however often it stands in capitals.
    if (names_are_mixed && is_mixed(value) && std::ranges::none_of(other, ascii::is_lower)) return;
    // "MW" is not "mW", the genotype "Aa" is not "AA", and Ms Macdonald is no MacDonald.
    const bool is_alternative = value.size() == 2 &&
                                values.count(code) * 2 > values.count(usual[*key]) &&
                                value[0] == other[0];
    const bool may_be_meant = is_notation || (is_symbol(value) && (case_tells || is_alternative)) ||
                              (is_personal && is_mixed(value) && is_mixed(other));
    draft.propose(column, code,
                  {Fault::letter_case, may_be_meant ? Basis::guess : Basis::form, other,
                   fmt::format("{} rows have {}", draft.rows_in_table(column, usual[*key]),
                               in_quotes(other))},
                  may_be_meant ? Evidence::odds(prior::even) : Evidence::certain());
  });
}

// Codes that went through a number: some are shorter than the rest, and others of the full length
// show that one may start with a zero.
void find_lost_zeros(Draft& draft, size_t column) {
  const Dictionary& values = draft[column].dictionary;
  const semantics::Holds holds = draft.info(column).holds;
  std::map<size_t, uint64_t> rows_by_length;
  size_t padded_length = 0;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (!is_digits(value)) return;
    rows_by_length[value.size()] += values.count(code);
    if (value[0] == '0' && value.size() > 1) padded_length = std::max(padded_length, value.size());
  });
  if (rows_by_length.empty()) return;
  const size_t length = rows_by_length.rbegin()->first;
  // "7" beside "07" and "12" is as likely the right one.
  if (length <= 2) return;
  const bool is_postal = holds == semantics::Holds::postal_code;
  if (rows_by_length[length] * 2 < draft.filled(column) || (padded_length != length && !is_postal))
    return;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (!is_digits(value) || value.size() + 2 < length || value.size() == length || value[0] == '0')
      return;
    draft.propose(
        column, code,
        {Fault::illegal, Basis::guess, std::string(length - value.size(), '0').append(value),
         "it may have lost a leading zero"},
        Evidence::odds(prior::likely));
  });
}

void find_illegal_values(Draft& draft, size_t column) {
  const format::Review& review = draft.knowledge().columns[column].review;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (const auto format = review.marks.empty() ? std::nullopt : review.violation(value)) {
      draft.propose(column, code,
                    {Fault::illegal,
                     Basis::invalid,
                     {},
                     fmt::format("the format {} is marked as violating", *format)},
                    Evidence::certain());
    }
  });

  const profile::InferredType& inferred = draft.inferred(column);
  if (profile::is_text(inferred.kind) || inferred.fitting == inferred.present) return;
  // Other countries have other postcodes, and other makers other part numbers.
  const bool has_strict_kind = inferred.kind != Kind::zip && inferred.kind != Kind::code &&
                               inferred.kind != Kind::phone && inferred.kind != Kind::boolean &&
                               !profile::is_number(inferred.kind);
  if (!has_strict_kind && inferred.fit() < prior::most) return;
  const Dictionary& values = draft[column].dictionary;
  draft.for_each_value(column, [&](Code code, std::string_view value) {
    if (inferred.fits(value) || inferred.is_missing(value) ||
        (!review.marks.empty() && review.violates(value)))
      return;
    // "Maybe" beside yes and no, or "5+" beside 1 to 4.
    if (!has_strict_kind && values.count(code) > std::max<uint64_t>(2, inferred.present / 20))
      return;
    // Digits that start with a zero are a code, and the rest of the column may be too.
    if (inferred.kind == Kind::integer && is_digits(value)) return;
    // A third answer that recurs is meant, and a code of digits may have other kinds.
    double odds = inferred.fit() / (1 - inferred.fit());
    if (inferred.kind == Kind::boolean) odds /= static_cast<double>(values.count(code));
    if (!has_strict_kind && draft.info(column).holds <= semantics::Holds::code)
      odds /= prior::likely;
    draft.propose(column, code, {Fault::illegal, Basis::invalid, {}, why_illegal(inferred, value)},
                  Evidence::odds(std::min(odds, prior::plain)));
  });
}

// A phone number or a postal code from abroad is not held to the ways of the usual country.
void vouch_by_country(Draft& draft, size_t column) {
  const std::optional<size_t> place = draft.find_column(draft.info(column).country_column);
  if (!place || draft.filled(*place) == 0) return;
  const Column& countries = draft[*place];
  const auto code_of = [&](Code code) {
    return parse::standardize(countries.dictionary.value(code), parse::Standard::country);
  };
  const auto home = code_of(profile::commonest(countries.dictionary, 1).front());
  Vector<bool> is_abroad;
  draft.for_each_value(*place, [&](Code code, std::string_view /*value*/) {
    is_abroad.push_back(code_of(code) && code_of(code) != home);
  });
  const int fewest_digits = draft.info(column).holds == semantics::Holds::phone ? 6 : 1;
  InterruptTicker ticker;
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick(8)) {
    if (countries.codes[row] != null_code && is_abroad[countries.codes[row]] &&
        std::ranges::count_if(draft[column].cell(row), ascii::is_digit) >= fewest_digits) {
      draft.vouch_for(column, row);
    }
  }
}

}  // namespace rinse::repair
