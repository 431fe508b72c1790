#include "core/merge/ballot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/ascii.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/errors/difference.h"
#include "core/parse/name_words.h"
#include "core/text/fold.h"
#include "core/text/tidy.h"
#include "core/text/utf8.h"

namespace rinse::merge {
namespace {

// Only so many of a cluster's commonest values are compared in pairs.
constexpr size_t most_compared = 12;

std::string digits_of(std::string_view value) {
  std::string digits;
  std::copy_if(value.begin(), value.end(), std::back_inserter(digits), ascii::is_digit);
  return digits;
}

bool is_nickname(std::string_view word, std::string_view formal) {
  const auto names = parse::formal_names(word);
  return std::any_of(names.begin(), names.end(), [&](std::string_view name) {
    return ascii::equal_ignoring_case(name, formal);
  });
}

enum class Shortening : uint8_t {
  none,
  // "j. smith" for "john smith": surely the same, and surely worse.
  initials,
  // Words are left out or cut short. It may also be the longer value that is wrong.
  other,
};

Shortening shortening(std::string_view brief, std::string_view full) {
  if (brief.size() >= full.size() || full.size() > Usage::longest_compared) return Shortening::none;
  bool has_initial = false;
  bool only_initials = true;
  size_t at = 0;
  size_t full_at = 0;
  while (const std::optional<std::string_view> word = next_word(brief, at)) {
    for (;;) {
      const std::optional<std::string_view> other = next_word(full, full_at);
      if (!other) return Shortening::none;
      if (*other == *word) break;
      const bool cut = other->starts_with(*word) && !ascii::is_digit(word->back());
      const bool initial = cut && word->size() == 1;
      has_initial |= initial;
      only_initials &= initial;
      if (cut || is_nickname(*word, *other)) break;
    }
  }
  if (full_at == 0) return Shortening::none;
  return has_initial && only_initials && !next_word(full, full_at) ? Shortening::initials
                                                                   : Shortening::other;
}

}  // namespace

std::string Ballot::normal_form(std::string_view value) const {
  if (inferred_.kind == profile::Kind::phone && inferred_.fits(value)) return digits_of(value);
  // A double cannot tell longer numbers apart, nor $5 from €5.
  const bool exact =
      !profile::is_number(inferred_.kind) || (value.size() <= 15 && !inferred_.ambiguous_numbers);
  if (profile::is_ordered(inferred_.kind) && exact) {
    if (const std::optional<double> at = inferred_.position(value)) return fmt::format("{}", *at);
  }
  return text::fold(value);
}

// Tells "weston street" from "weston sgreet" where the table has neither elsewhere.
double Ballot::usualness_of_words(std::string_view normal) const {
  double sum = 0;
  int words = 0;
  for (size_t at = 0; const auto word = next_word(normal, at); ++words) {
    const uint32_t count = usage_.words.count(hash(*word));
    if (count >= Usage::least_usual_word && word->size() > 1) sum += std::log(count);
  }
  return words == 0 ? 0 : sum / words;
}

void Ballot::find_spellings() {
  const auto code_of = [&](uint32_t member) { return column_->codes[members_[member]]; };
  by_code_.resize(members_.size());
  std::iota(by_code_.begin(), by_code_.end(), 0);
  interruptible_sort(by_code_, [&](uint32_t a, uint32_t b) { return code_of(a) < code_of(b); });
  spellings_.clear();
  for (uint32_t i = 0; i < by_code_.size(); ++i) {
    const Code code = code_of(by_code_[i]);
    if (spellings_.empty() || spellings_.back().code != code)
      spellings_.push_back({{}, code, i, 0});
    ++spellings_.back().rows;
  }
  std::erase_if(spellings_, [&](const Spelling& spelling) {
    return spelling.code == null_code ||
           inferred_.is_missing(column_->dictionary.value(spelling.code));
  });
  if (spellings_.size() < 2) return;
  for (Spelling& spelling : spellings_) {
    check_interrupts();
    spelling.normal = normal_form(column_->dictionary.value(spelling.code));
  }
  interruptible_sort(spellings_,
                     [](const Spelling& a, const Spelling& b) { return a.normal < b.normal; });
}

void Ballot::count(std::span<const match::Row> members) {
  members_ = members;
  find_spellings();
  candidates_.clear();
  choices_.assign(members.size(), null_code);
  copies_.resize(members.size());
  for (Spelling& spelling : spellings_) {
    if (candidates_.empty() || candidates_.back().normal != spelling.normal) {
      candidates_.push_back({std::move(spelling.normal)});
    }
    Candidate& candidate = candidates_.back();
    candidate.rows += spelling.rows;
    candidate.merits[Candidate::votes] = candidate.rows;
    candidate.merits[Candidate::usualness] +=
        usage_.rows_elsewhere(column_->dictionary.value(spelling.code), spelling.rows);
    if (spellings_.size() == 1 || inferred_.fits(column_->dictionary.value(spelling.code))) {
      candidate.merits[Candidate::valid] = 1;
    }
    for (const uint32_t member : std::span(by_code_).subspan(spelling.start, spelling.rows)) {
      choices_[member] = candidates_.size() - 1;
      copies_[member] = spelling.rows;
    }
  }
  if (candidates_.size() > 1) compare_candidates();
}

void Ballot::compare_candidates() {
  Vector<Candidate*> leaders;
  for (Candidate& candidate : candidates_) leaders.push_back(&candidate);
  interruptible_sort(leaders, [](const Candidate* a, const Candidate* b) {
    return a->rows != b->rows ? a->rows > b->rows : a < b;
  });
  leaders.resize(std::min(leaders.size(), most_compared));
  for (Candidate* a : leaders) {
    for (const Candidate* b : leaders) {
      if (a == b) continue;
      if (const size_t slips = errors::typos_between(a->normal, b->normal)) {
        a->merits[Candidate::closeness] +=
            static_cast<double>(b->rows) / static_cast<double>(slips);
      }
      if (!profile::is_text(inferred_.kind)) continue;
      const Shortening shortened = shortening(b->normal, a->normal);
      if (shortened == Shortening::initials) a->merits[Candidate::votes] += b->rows;
      if (shortened != Shortening::none) ++a->merits[Candidate::fullness];
    }
  }
  // That the rest of the table has a value tells a spelling from its slip, and nothing else.
  for (Candidate& candidate : candidates_) {
    double& usualness = candidate.merits[Candidate::usualness];
    if (candidate.merits[Candidate::closeness] == 0) {
      usualness = 0;
    } else {
      usualness = std::log1p(usualness);
      if (inferred_.kind == profile::Kind::text) usualness += usualness_of_words(candidate.normal);
    }
  }
}

std::array<uint32_t, 4> Ballot::neatness(size_t member) const {
  const Cell value = column_->cell(members_[member]);
  const auto has = [&](auto test) { return std::any_of(value.begin(), value.end(), test); };
  const bool upper = has(ascii::is_upper);
  const bool usual_case = profile::is_text(inferred_.kind)
                              ? upper && has(ascii::is_lower)
                              : inferred_.kind == profile::Kind::email && !upper;
  const bool tidy = text::is_tidy_ascii(value) || text::tidy(value) == value;
  const bool accented = has([](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  return {tidy, usual_case, accented, copies_[member]};
}

bool Ballot::is_implied(const Candidate& a, const Candidate& b) const {
  return &a == &b ||
         (profile::is_text(inferred_.kind) && shortening(a.normal, b.normal) != Shortening::none);
}

bool Ballot::are_compatible(const Candidate& a, const Candidate& b) const {
  return is_implied(a, b) || is_implied(b, a) ||
         (errors::typos_between(a.normal, b.normal) > 0 &&
          digits_of(a.normal) == digits_of(b.normal));
}

Cell best_of(const Column& cluster) {
  Vector<match::Row> members(cluster.rows());
  std::iota(members.begin(), members.end(), 0);
  const Usage usage = usage_of(cluster);
  Ballot ballot(cluster, usage);
  ballot.count(members);
  // With no table to show the usual spelling, the lists of names stand in for it.
  const auto merit = [&](match::Row member) {
    const Candidate& candidate = *ballot.candidate_of(member);
    int known_words = 0;
    size_t at = 0;
    while (const auto word = next_word(candidate.normal, at)) {
      known_words += parse::is_given_name(*word) || parse::is_family_name(*word) ? 1 : 0;
    }
    return std::tuple(candidate.merits,
                      candidate.merits[Candidate::closeness] > 0 ? known_words : 0,
                      ballot.neatness(member));
  };
  std::optional<match::Row> best;
  for (const match::Row member : members) {
    check_interrupts();
    const bool repeats = member > 0 && cluster.codes[member] == cluster.codes[member - 1];
    if (repeats || ballot.candidate_of(member) == nullptr) continue;
    if (!best || merit(member) > merit(*best)) best = member;
  }
  return cluster.cell(best.value_or(0));
}

}  // namespace rinse::merge
