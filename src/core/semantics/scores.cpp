#include "core/semantics/scores.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/semantics/settings.h"

namespace rinse::semantics {
namespace {

// The scale of all scores. A name adds up to 4.5, and usually 3.5: enough to lift what is possible
// over what is usual, and not over what is plain.
constexpr double unlikely = -0.8;
constexpr double possible = 0.5;
constexpr double usual = 2;
constexpr double likely = 3;
constexpr double plain = 6;

// The shares of its values at which a trait begins to speak for a meaning, and makes it plain. Word
// lists know few of the world's towns, but all of its countries.
struct Ramp {
  Trait trait;
  double from;
  double to;
};
constexpr Ramp ramps[] = {{Trait::given, 0.1, 0.6},        {Trait::family, 0.15, 0.7},
                          {Trait::full_name, 0.15, 0.7},   {Trait::city, 0.08, 0.55},
                          {Trait::organization, 0.1, 0.6}, {Trait::region, 0.3, 0.9},
                          {Trait::country, 0.3, 0.9},      {Trait::street, 0.15, 0.8},
                          {Trait::postal, 0.05, 0.6},      {Trait::checked, 0.5, 0.9}};

double strength_of(Trait trait, double share) {
  const Ramp* listed = std::ranges::find(ramps, trait, &Ramp::trait);
  const Ramp ramp = listed != std::end(ramps) ? *listed : Ramp{trait, 0.2, 0.7};
  return std::clamp((share - ramp.from) / (ramp.to - ramp.from), 0.0, 1.0);
}

bool span_lives(const KindCounts& counts) {
  return counts.high - counts.low >= 20 && counts.low >= 1700 && counts.median <= 2005;
}

}  // namespace

Scores::Scores(const KindCounts& counts, const Declared& declared) : counts_(counts) {
  const auto most_are = [&](Trait trait) { return counts.share(trait) >= 0.75; };
  if (counts.present == 0) {
    for (Meaning& meaning : meanings_) meaning = {0, "it has no values"};
    at(Holds::text).score = possible;
    at(Holds::row_id).score = unlikely;
  } else if (most_are(Trait::boolean) &&
             (most_are(Trait::number) ? counts.distinct == 2 : counts.distinct <= 8)) {
    allow(Holds::category, likely + 1, "its values say yes or no");
    if (most_are(Trait::number)) allow(Holds::measure, 1.5, "its values are 0 and 1");
    allow(Holds::code, possible);
  } else if (most_are(Trait::date)) {
    score_dates();
  } else if (most_are(Trait::time)) {
    score_times();
  } else if (most_are(Trait::number)) {
    score_numbers();
  } else {
    score_codes();
    score_words();
  }
  // One number in ten has a right check digit by chance.
  allow_by_share(Holds::identifier, Trait::checked, "have a check digit or a known form",
                 counts.variety > 0.25 && counts.distinct >= 3 ? 0.8 : 0);
  if (counts.has_lists) allow(Holds::list, plain + 0.3, "separators part its values into items");
  score_declaration(declared);
}

void Scores::allow(Holds holds, double score, std::string why, Detail detail) {
  if (score > at(holds).score) at(holds) = {score, std::move(why), detail};
}

void Scores::allow_by_share(Holds holds, Trait trait, std::string_view what, double trust) {
  const double share = counts_.share(trait);
  const double strength = strength_of(trait, share) * trust;
  if (strength == 0) return;
  allow(holds, possible + (plain - possible) * strength,
        fmt::format("{:.0f}% of its values {}", 100 * share, what));
}

void Scores::score_dates() {
  const bool have_times = counts_.share(Trait::with_time) > 0.5;
  const char* why = have_times ? "it has dates with times" : "it has dates";
  allow(Holds::event_time, usual + 1, why);
  allow(Holds::audit_time, have_times ? usual : 1, why);
  const bool are_spread = span_lives(counts_);
  allow(Holds::birth_date,
        have_times   ? unlikely
        : are_spread ? usual + 0.3
                     : possible,
        are_spread ? "its dates spread over decades" : why);
  allow(Holds::code, counts_.share(Trait::code) > 0.5 ? possible : unlikely);
  if (counts_.share(Trait::digits) > 0.5) allow(Holds::identifier, possible);
}

void Scores::score_times() {
  const bool shows_clock = counts_.share(Trait::clock) > 0.15;
  allow(Holds::event_time, shows_clock ? likely + 1 : -2, "it has times of day");
  allow(Holds::audit_time, unlikely, "it has times of day");
  allow(Holds::measure, shows_clock ? 1 : likely, "its times show no clock, so they are durations",
        Detail::duration);
}

void Scores::score_numbers() {
  const bool are_whole = counts_.share_of_numbers(Trait::whole) >= 0.97;
  const bool are_padded = counts_.share(Trait::zero_led) > 0.02;
  allow(Holds::measure, are_padded ? unlikely : are_whole ? usual + 0.4 : likely, "it has numbers");
  allow(Holds::amount, are_padded ? unlikely : are_whole ? possible : 1.2, "it has numbers");
  // Small measures are often rounded to two places too; a spreadsheet drops a last zero.
  const double two_places = counts_.share_of_numbers(Trait::two_places);
  if (counts_.share(Trait::cents) > 0.15 || (two_places > 0.97 && counts_.high >= 10) ||
      (two_places > 0.6 && counts_.high > 180)) {
    allow(Holds::amount, likely + 0.5, "it has cents");
  }
  allow_by_share(Holds::amount, Trait::currency, "have a currency");
  allow(Holds::code, possible, "it has numbers");
  allow(Holds::list, unlikely - 1);
  const double farthest = std::max(-counts_.low, counts_.high);
  const double of_degrees = counts_.share(Trait::fine) > 0.5 ? 1.5
                            : are_whole                      ? unlikely
                                                             : possible;
  if (farthest <= 90) allow(Holds::latitude, of_degrees, "its numbers lie within 90 degrees");
  if (farthest <= 180) allow(Holds::longitude, of_degrees, "its numbers lie within 180 degrees");
  allow_by_share(Holds::postal_code, Trait::postal, "are written as postal codes");
  if (are_whole && counts_.low >= 0) score_whole_numbers();
}

void Scores::score_whole_numbers() {
  const KindCounts& counts = counts_;
  const bool are_years = counts.share_of_numbers(Trait::year) >= 0.9;
  const bool are_unique = counts.distinct == counts.present;
  const double range = counts.high - counts.low;
  const bool are_dense = range < 1.5 * static_cast<double>(counts.distinct);
  if (counts.variety > 0.9 && counts.present * 10 > counts.rows * 9) {
    const bool count_rows = are_unique && are_dense && counts.present > 2 && !are_years;
    allow(Holds::row_id,
          count_rows   ? 5
          : are_unique ? 1
                       : unlikely,
          count_rows ? "it numbers the rows" : "nearly each row has its own number");
  }
  // Counts and sums come in all lengths, and sums are often round.
  const size_t width = counts.of_usual_length >= 0.9 && counts.share(Trait::digits) > 0.8 &&
                               (counts.share(Trait::round) < 0.4 || counts.usual_length >= 9)
                           ? counts.usual_length
                           : 0;
  const bool are_padded = counts.share(Trait::zero_led) > 0.02;
  const bool look_like_labels = are_padded || (width >= 5 && counts.distinct > 1);
  const std::string why = are_padded   ? "some have a leading zero"
                          : width >= 5 ? fmt::format("its numbers all have {} digits", width)
                                       : "it has whole numbers";
  const double as_label = look_like_labels ? likely : 1;
  const bool are_own =
      counts.variety > (counts.median >= 1e4 ? 0.8 : 0.95) || (counts.variety > 0.25 && width >= 6);
  allow(Holds::identifier, are_own ? as_label + 0.2 : as_label - 1.5, why);
  allow(Holds::code, are_own ? as_label - 0.7 : as_label, why);
  // Measures thin out towards one end, and the keys of another table do not.
  if (!are_own && counts.distinct >= 120 && range < 2 * static_cast<double>(counts.distinct) &&
      counts.low >= 1 && counts.low < range / 10 &&
      std::abs(counts.median - counts.low - range / 2) < range / 5) {
    allow(Holds::code, likely, "its numbers are spread evenly, as keys are");
  }
  if (counts.high < 1e9 && counts.median >= 1000) {
    allow(Holds::postal_code, width == 5 || width == 4 ? std::min(as_label, usual) : possible, why);
  }
  if (counts.share(Trait::phone_digits) > 0.8) {
    allow(Holds::phone, width >= 9 && width <= 12 ? usual + 0.5 : possible, why);
  }
  if (counts.distinct <= 30) {
    const bool are_two = counts.distinct == 2 && counts.present >= 20 && counts.high < 10;
    allow(Holds::category, are_two ? usual + 0.7 : 0, "a few numbers recur");
  }
  if (counts.recur()) allow(Holds::source, 0, "a few numbers recur");
  if (counts.high < 1e5) allow(Holds::street, 0, "it has small numbers", Detail::house_number);
  score_numbers_as_times(width > 0);
}

void Scores::score_numbers_as_times(bool of_one_width) {
  const KindCounts& counts = counts_;
  const double years = counts.share_of_numbers(Trait::year);
  if (years > 0.3) {
    const char* why = "its numbers are years";
    allow(Holds::event_time, years >= 0.9 ? likely + 0.5 : possible, why, Detail::year);
    allow(Holds::birth_date, years >= 0.9 && span_lives(counts) ? usual : possible, why,
          Detail::year);
  } else if (counts.high <= 53) {
    allow(Holds::event_time, 0, "its numbers may be parts of dates", Detail::date_part);
    allow(Holds::birth_date, -0.3, "its numbers may be parts of dates", Detail::date_part);
  } else if ((counts.low >= 1e4 && counts.high < 6e4) ||
             (counts.low >= 1e8 && counts.high < 4e12)) {
    for (const Holds holds : {Holds::event_time, Holds::audit_time, Holds::birth_date}) {
      allow(holds, counts.low < 6e4 || of_one_width ? 1 : unlikely,
            "its numbers may count days or seconds", Detail::serial_date);
    }
  }
}

void Scores::score_codes() {
  const KindCounts& counts = counts_;
  allow_by_share(Holds::email, Trait::email, "are e-mail addresses", 1.2);
  allow_by_share(Holds::url, Trait::url, "are web addresses", 1.2);
  allow_by_share(Holds::phone, Trait::phone, "are written as phone numbers");
  allow_by_share(Holds::measure, Trait::with_unit, "have a unit", 0.8);
  allow_by_share(Holds::amount, Trait::currency, "have a currency");
  if (counts.share(Trait::email) > 0) allow(Holds::email, 1);
  if (counts.mean_words < 1.5) allow(Holds::url, unlikely);
  if (counts.share(Trait::phone_digits) > 0.5)
    allow(Holds::phone, usual + 0.5, "it has 7 digits or more");
  if (counts.share(Trait::with_digit) > 0.5 && counts.mean_words < 2.5 &&
      counts.usual_length <= 10) {
    allow(Holds::postal_code, possible, "its values are short, with digits");
    allow_by_share(Holds::postal_code, Trait::postal, "are written as postal codes");
    allow(Holds::street, 0, "its values are short, with digits", Detail::house_number);
  }
  // Dirty numbers or dates, such as "5+" and "c. 1890".
  if (counts.share(Trait::with_digit) > 0.5 && counts.mean_words < 4) {
    const double readable =
        counts.share(Trait::number) + counts.share(Trait::date) + counts.share(Trait::time);
    for (const Holds holds :
         {Holds::measure, Holds::amount, Holds::event_time, Holds::audit_time, Holds::birth_date}) {
      allow(holds, possible + 2 * readable, "its values have digits");
    }
    allow_by_share(Holds::event_time, Trait::date, "are dates", 0.7);
    allow_by_share(Holds::event_time, Trait::clock, "are times of day", 0.7);
  }

  const double coded = std::min(1.0, counts.share(Trait::code) + counts.share(Trait::capitals));
  const bool are_words = (counts.share(Trait::with_digit) < 0.5 || counts.of_usual_length < 0.9) &&
                         counts.distinct <= 12 && counts.recur();
  const double as_label = coded < 0.7 ? (counts.mean_words < 2 ? 0 : -2)
                          : are_words ? 1.5
                                      : likely + 0.4;
  const char* why = coded < 0.7 ? "its values are short" : "its values are written as codes";
  const bool are_own = counts.variety > 0.8 || (counts.variety > 0.25 && counts.usual_length >= 7);
  allow(Holds::identifier, as_label - (are_own ? 0 : 1.3), why);
  allow(Holds::code, as_label - (are_own ? 1 : 0), why);
  if (counts.distinct == counts.present && counts.present == counts.rows) {
    const bool are_uuids = counts.share(Trait::uuid) > 0.9;
    allow(Holds::row_id, are_uuids ? 5 : as_label - 1.5,
          are_uuids ? "each row has its own UUID" : why);
  }
}

void Scores::score_words() {
  const KindCounts& counts = counts_;
  const bool are_few = counts.recur();
  // Whatever they are called, these are neither free text nor names of things.
  const bool are_choices = are_few && counts.distinct <= 30 && counts.variety < 0.2;
  allow(Holds::text, are_choices ? unlikely : 1.5, "it has text of no known kind");
  allow_by_share(Holds::text, Trait::prose, "are long texts",
                 are_few && counts.distinct <= 12 ? 0.3 : 0.8);
  allow(Holds::list, unlikely);
  allow(Holds::category,
        are_few                ? likely
        : counts.variety < 0.3 ? usual
        : counts.variety < 1   ? 0.8
                               : 0,
        are_few ? "a few values recur" : "its values recur");
  if (counts.variety <= 0.5) allow(Holds::source, possible + 0.3, "a few values recur");
  allow_by_share(Holds::source, Trait::source, "name systems", 0.6);
  if (counts.share(Trait::currency_code) > 0.8) {
    allow(Holds::category, plain, "it has currency codes", Detail::currency);
  }
  if (counts.share(Trait::email) + counts.share(Trait::url) + counts.share(Trait::phone_digits) >
      0.5)
    return;
  // 12 kg is no company.
  if (counts.share(Trait::with_unit) >= 0.75) return;

  const bool are_codes = counts.share(Trait::code) > 0.7 ||
                         counts.share(Trait::wordy) + counts.share(Trait::prose) < 0.5;
  const bool vary =
      !are_few && (counts.variety >= 0.3 ||
                   (counts.distinct > 300 && counts.variety >= 0.1 && counts.mean_words >= 3));
  allow(Holds::title,
        are_codes     ? possible
        : vary        ? usual + 0.3
        : are_choices ? unlikely
                      : 1,
        vary ? "its short texts vary" : "it has words");
  allow(Holds::organization, possible, "it has words");
  // Such words turn up in long titles and among a few categories too.
  const bool may_be_chance =
      (are_few || counts.mean_words > 7) && counts.share(Trait::organization) < 0.6;
  allow_by_share(Holds::organization, Trait::organization, "have a word such as Inc or University",
                 may_be_chance ? 0.35 : 0.9);
  if (counts.mean_words < 12) {
    allow(Holds::street,
          counts.share(Trait::with_digit) > 0.5 || !are_few || counts.distinct >= 15 ? possible
                                                                                     : unlikely,
          "it has words");
    if (counts.mean_words >= 4) allow(Holds::address, possible - 0.2, "it has words");
    allow_by_share(Holds::street, Trait::street, "name a street",
                   counts.share(Trait::numbered_street) > 0.3 && counts.distinct >= 10 ? 1
                   : are_choices                                                       ? 0.4
                                                                                       : 0.8);
    allow_by_share(Holds::address, Trait::address, "have a street and a town or a postal code",
                   1.25);
  }
  if (counts.share(Trait::with_digit) <= 0.5 && counts.mean_words <= 6) score_proper_names();
}

void Scores::score_proper_names() {
  const KindCounts& counts = counts_;
  // A few words, such as colours or short codes, are names of people or places by chance.
  const auto trust_from = [&](double values) {
    return std::min(1.0, static_cast<double>(counts.distinct) /
                             std::min(values, 0.7 * static_cast<double>(counts.present)));
  };
  const bool are_short = counts.share(Trait::short_code) > 0.8;
  for (const Holds holds : {Holds::given_name, Holds::family_name, Holds::city, Holds::region}) {
    allow(holds, counts.share(Trait::short_words) > 0.6 ? possible : unlikely,
          "it has a few words in each row");
  }
  allow(Holds::full_name, counts.mean_words >= 1.6 ? possible : unlikely,
        "it has a few words in each row");
  allow(Holds::country, 0, "it has a few words in each row");
  allow_by_share(Holds::given_name, Trait::given, "are known given names", trust_from(15));
  // Counties, streets and makes are named after people, so it takes given names nearby to be sure.
  allow_by_share(Holds::family_name, Trait::family, "are known family names",
                 (counts.recur() ? 0.4 : 0.6) * trust_from(25));
  allow_by_share(Holds::full_name, Trait::full_name, "are people's names", 0.9 * trust_from(10));
  allow_by_share(Holds::city, Trait::city, "are known towns", 0.95 * std::max(0.6, trust_from(4)));
  const double trust = are_short ? std::max(0.35, trust_from(12)) : 1;
  allow_by_share(Holds::region, Trait::region, "are known states or provinces", trust);
  allow_by_share(Holds::country, Trait::country, "are countries", 0.99 * trust);
}

void Scores::score_declaration(const Declared& declared) {
  using Type = Declared::Type;
  const bool is_moment = declared.type >= Type::date && declared.type <= Type::timestamptz;
  for (size_t i = 0; i < holds_count; ++i) {
    if (!can_hold(declared, static_cast<Holds>(i))) meanings_[i] = {};
  }
  // The server's own dates may lie beyond any reader's years.
  if (is_moment && counts_.present > 0)
    allow(Holds::event_time, usual, "its type is " + declared.sql_type);
  // So may its numbers be NaN or infinite.
  if (declared.type >= Type::numeric && declared.type < Type::date && counts_.present > 0)
    allow(Holds::measure, 1, "its type is " + declared.sql_type);
  if (counts_.present == 0 && declared.type != Type::text) {
    const Holds ordinary = is_moment || declared.type == Type::time ? Holds::event_time
                           : declared.type == Type::label           ? Holds::category
                           : declared.type < Type::date             ? Holds::measure
                                                                    : Holds::text;
    allow(ordinary, possible + 0.1, "it has no values, and its type is " + declared.sql_type);
  }
  const std::string by_type = "its type is " + declared.sql_type;
  if (declared.sql_type.ends_with("[]")) allow(Holds::list, 2 * plain, by_type);
  if (declared.sql_type == "money") allow(Holds::amount, 2 * plain, by_type);
  if (declared.sql_type == "interval") allow(Holds::measure, 2 * plain, by_type, Detail::duration);
  if (declared.type == Type::label && declared.sql_type != "uuid")
    allow(Holds::category, likely + 0.8, by_type);
  if (declared.type == Type::time) allow(Holds::event_time, plain, by_type);
  if (declared.is_automatic && is_moment) {
    support(Holds::audit_time, 2.5, "its default is the clock");
  } else if (declared.is_automatic) {
    allow(Holds::row_id, 2 * plain, "the database makes up its values");
  } else if (declared.refers && !declared.is_key) {
    at(Holds::row_id) = {};
    allow(Holds::code, 5, "it refers to another table");
  } else if (declared.is_key || declared.unique) {
    const char* why = declared.is_key ? "it is the primary key" : "it is declared unique";
    if (declared.is_key && declared.type == Type::integer) support(Holds::row_id, 2.5, why);
    support(Holds::identifier, declared.is_key ? 2 : 1, why);
  }
}

void Scores::weigh(const NameEvidence& name) {
  for (size_t i = 0; i < holds_count; ++i) {
    Meaning& meaning = meanings_[i];
    double vote = name.votes[i];
    // A year is not called a month, nor a street a house number.
    const auto is_of_numbers = [](Detail detail) {
      return detail == Detail::year || detail == Detail::date_part ||
             detail == Detail::house_number;
    };
    if (is_of_numbers(meaning.detail) && meaning.detail != Detail::year &&
        name.details[i] != meaning.detail) {
      vote = std::min(vote, 1.0);
    }
    meaning.score += vote;
    meaning.from_name = vote;
    if (vote >= 2 && meaning.detail == Detail::none) meaning.detail = name.details[i];
  }
}

void Scores::support(Holds holds, double weight, std::string_view why, Detail detail) {
  Meaning& meaning = at(holds);
  meaning.score += weight;
  meaning.why += fmt::format("{}{}", meaning.why.empty() ? "" : "; ", why);
  if (detail != Detail::none) meaning.detail = detail;
}

Holds Scores::best() const {
  return static_cast<Holds>(std::ranges::max_element(meanings_, {}, &Meaning::score) -
                            meanings_.begin());
}

// The column may also hold something that no score speaks for.
void Scores::conclude(ColumnInfo& info) const {
  info.holds = best();
  const Meaning& winner = at(info.holds);
  // Set so that, on public tables, an answer is right at least as often as its confidence says.
  constexpr double sharpness = 1.35;
  const auto against = [&](double score) { return std::exp(sharpness * (score - winner.score)); };
  double odds = against(usual - 0.5);
  for (const Meaning& meaning : meanings_) odds += against(meaning.score);
  const auto values = static_cast<double>(counts_.present);
  info.confidence = std::min(0.99, 1 / odds * (values + 2) / (values + 3));
  info.detail = winner.detail;
  info.is_named_so = winner.from_name >= 2;
  info.why = winner.why;
  if (winner.from_name >= 1)
    info.why += info.why.empty() ? "its name suggests it" : "; its name suggests it";
}

}  // namespace rinse::semantics
