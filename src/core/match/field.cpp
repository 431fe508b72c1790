#include "core/match/field.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/ascii.h"
#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/match/words.h"
#include "core/parse/name_words.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

// Trigrams forgive typing errors, which matter less the more words there are to agree.
constexpr double longest_with_trigrams = 120;
constexpr double usual_text_bytes = 55;
constexpr double sharpest = 1.3;
// These bound the size of a model.
constexpr size_t most_values = 8'000;
constexpr size_t most_terms = 24'000;

bool is_text(Method method) { return method == Method::text || method == Method::address; }

// A bit for each character, and another for its second occurrence.
uint64_t letters_of(std::string_view value) {
  uint64_t letters = 0;
  for (size_t at = 0; at < value.size();) {
    const char32_t c = utf8::next(value, at);
    const uint64_t bit = uint64_t{1} << (ascii::is_digit(c) ? c - '0' + 22 : c % 32);
    letters |= (letters & bit) != 0 ? bit << 32 : bit;
  }
  return letters;
}

// The share of a value that no other record has. A table is only a sample of the values there
// are, so it is below one in `records`: far below for a long identifier or text.
double unseen_share(std::string_view value, Method method, double records) {
  constexpr double days_in_a_lifetime = 30'000;
  if (method == Method::date && value.size() <= 8) return 1 / days_in_a_lifetime;
  float bits = 0;
  for (const char c : value.substr(0, 40)) bits += ascii::is_digit(c) ? 3.3F : 1.5F;
  const double sample = std::max(records, 500.0);
  const bool is_name = method == Method::name || method == Method::given_name;
  const double least = is_name ? 1 / (8 * sample) : 1 / (sample * sample);
  return std::clamp<double>(std::exp2(-bits), least, 1 / std::max(records, 1.0));
}

double leading_number(std::string_view value) {
  double amount = NAN;
  std::from_chars(value.begin(), value.end(), amount, std::chars_format::general);
  return amount;
}

double day_of(std::string_view value) {
  int digits = 0;
  if (value.size() < 8 ||
      std::from_chars(value.begin(), value.begin() + 8, digits).ptr != value.begin() + 8) {
    return NAN;
  }
  const parse::Date date{digits / 10000, digits / 100 % 100, digits % 100};
  return date.year * 365.25 + date.month * 30.4 + date.day;
}

double house_number_in(std::string_view street) {
  const size_t first = std::min(street.find_first_of("0123456789"), street.size());
  uint32_t number = 0;
  return std::from_chars(street.begin() + first, street.end(), number).ec == std::errc()
             ? static_cast<double>(number)
             : NAN;
}

void count_stems(std::string_view words, uint32_t records, Frequencies& stems) {
  std::vector<uint32_t> own;
  for_each_word(words, [&](std::string_view word) { own.push_back(stem_of(word)); });
  std::ranges::sort(own);
  own.erase(std::unique(own.begin(), own.end()), own.end());
  for (const uint32_t stem : own) stems.add(stem, records);
}

}  // namespace

Vector<Code> Field::add(const Dictionary& column, Normalizer normalize) {
  Vector<Code> codes(column.size());
  constexpr Code batch = 1024;
  std::vector<Cell> cells;
  Arena arena;
  for (Code first = 0; first < column.size(); first += batch) {
    check_interrupts();
    cells.clear();
    arena.clear();
    for (Code code = first; code < std::min(column.size(), first + batch); ++code) {
      const std::string_view value = normalize(column.value(code));
      cells.push_back(value.empty() ? Cell() : arena.copy(value));
    }
    values_.add(cells, std::span(codes).subspan(first, cells.size()));
    while (hashes_.size() < size()) hashes_.push_back(hash(value(hashes_.size())));
  }
  return codes;
}

void Field::prepare(std::shared_ptr<const Statistics> statistics) {
  statistics_ = std::move(statistics);
  find_terms(statistics_->mean_bytes);
  find_facts();
}

void Field::prepare(const Counts& counts, bool with_stems) {
  Statistics found{.records = counts.records, .sampled = counts.sampled};
  InterruptTicker ticker;
  double bytes = 0;
  std::array<double, 3> seen{};
  for (Code code = 0; code < size(); ++code) {
    ticker.tick(value(code).size());
    uint32_t count = 0;
    for (const Vector<uint32_t>& of_table : counts.by_table) count += of_table[code];
    found.present += count;
    found.collision += count * (count - 1.0);
    if (count < seen.size()) ++seen[count];
    bytes += static_cast<double>(value(code).size());
    if (with_stems) count_stems(value(code), count, found.stems);
    if (has_alternatives(method_)) {
      for_each_word(value(code), [&](std::string_view one) { found.values.add(hash(one), count); });
    } else if (count > 1) {
      found.values.add(hashes_[code], count);
    }
  }
  found.collision /= std::max(found.present * (found.present - 1), 1.0);
  // Good and Turing's estimate, less what a duplicate or two would give.
  const double rare = 2 * seen[2] / std::max(seen[1] * found.present, 1.0);
  found.rare_share = std::clamp(rare - 2 / std::max(found.population(), 1.0), 0.0, 1.0);
  found.values.trim(counts.sampled < 1 ? 2 : 3, most_values);
  found.stems.trim(2, most_values);
  found.distinct = size();
  found.mean_bytes = std::round(bytes / std::max(found.distinct, 1.0));

  find_terms(found.mean_bytes);
  if (is_text(method_) || looks_within(method_) || method_ == Method::list)
    count_terms(counts, found);
  statistics_ = std::make_shared<const Statistics>(std::move(found));
  find_facts();
}

void Field::find_terms(double mean_bytes) {
  const bool trigrams = is_text(method_) && mean_bytes <= longest_with_trigrams;
  using Terms = TermVectors::Terms;
  if (looks_within(method_)) vectors_ = TermVectors(values_, Terms::words_in_order);
  if (is_text(method_) || method_ == Method::list)
    vectors_ = TermVectors(values_, trigrams ? Terms::words_and_trigrams : Terms::words);
}

// A word that one of two tables is fond of is its own way of writing, however small that table is.
void Field::count_terms(const Counts& counts, Statistics& statistics) const {
  InterruptTicker ticker;
  const auto count_in = [&](const Vector<uint32_t>* table, Frequencies& terms) {
    double values = 0;
    for (Code code = 0; code < size(); ++code) {
      if (table != nullptr && (*table)[code] == 0) continue;
      ++values;
      ticker.tick(vectors_.of(code).size());
      for (const TermVectors::Term term : vectors_.of(code))
        terms.add(TermVectors::feature_in(term));
    }
    return values;
  };
  count_in(nullptr, statistics.terms);
  statistics.terms.trim(2, SIZE_MAX);
  for (size_t table = 0; counts.by_table.size() > 1 && table < counts.by_table.size(); ++table) {
    Frequencies own;
    const double scale = size() / std::max(count_in(&counts.by_table[table], own), 1.0);
    own.for_each([&](uint32_t term, uint32_t count) {
      const double more = (count - 2.0) * scale - statistics.terms.count(term);
      if (more > 0) statistics.terms.add(term, static_cast<uint32_t>(more));
    });
  }
  statistics.terms.trim(2, most_terms);
}

double Field::share_of(std::string_view value, uint64_t hash) const {
  const Statistics& counted = *statistics_;
  // The two records that are being compared say nothing about how common their value is.
  const double others = counted.values.count(hash) - 1 - counted.sampled;
  return std::max(others / std::max(counted.present, 1.0),
                  counted.rare_share * (1 - counted.sampled)) +
         unseen_share(value, method_, counted.population());
}

bool Field::recurs(std::string_view value) const { return statistics_->values.lists(hash(value)); }

uint32_t Field::texts_with(std::string_view word) const {
  const uint32_t feature =
      TermVectors::feature_in(static_cast<uint32_t>(hash(word)) << TermVectors::weight_bits);
  return statistics_->terms.lists(feature) ? statistics_->terms.count(feature) : 0;
}

uint8_t Field::rarity_of(std::string_view value, uint64_t hash) const {
  const float bits = -std::log2(static_cast<float>(share_of(value, hash)));
  return static_cast<uint8_t>(std::clamp(bits * Agreement::steps_per_bit + 0.5F, 0.0F, 255.0F));
}

void Field::find_facts() {
  // In a short name every word counts. A long text is mostly stock phrases, so rare words count
  // more.
  const double sharpness =
      looks_within(method_) ? sharpest
                            : std::clamp(statistics_->mean_bytes / usual_text_bytes, 0.6, sharpest);
  vectors_.weigh(statistics_->terms, statistics_->distinct, sharpness);
  InterruptTicker ticker;
  const bool is_given = method_ == Method::given_name;
  facts_.resize(size());
  for (Code code = 0; code < size(); ++code) {
    const std::string_view text = value(code);
    ticker.tick(text.size());
    const size_t space = text.rfind(' ');
    const bool several = space != std::string_view::npos;
    Facts& facts = facts_[code];
    facts = {letters_of(text),
             static_cast<uint32_t>(utf8::length(text)),
             rarity_of(text, hashes_[code]),
             0,
             is_given && !parse::formal_names(text).empty(),
             several};
    if (several && (is_given || method_ == Method::name))
      facts.generation = static_cast<uint8_t>(generation_of(text.substr(space + 1)));
    if (several && has_alternatives(method_)) {
      for_each_word(text, [&](std::string_view one) {
        facts.rarity = std::min(facts.rarity, rarity_of(one, hash(one)));
      });
    }
    if (method_ == Method::date) amounts_.push_back(day_of(text));
    if (method_ == Method::address) amounts_.push_back(house_number_in(text));
    if (method_ == Method::number || method_ == Method::point)
      amounts_.push_back(leading_number(text));
    if (method_ == Method::point) amounts_.push_back(leading_number(text.substr(space + 1)));
  }
}

}  // namespace rinse::match
