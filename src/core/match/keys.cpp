#include "core/match/keys.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/column/hash.h"
#include "core/match/words.h"

namespace rinse::match {

uint64_t hash_of_cut(const Field& field, Code code, Cut cut) {
  if (cut == Cut::whole) return field.hash_of(code);
  const std::string_view value = field.value(code);
  if (field.method() == Method::point) {
    // Its cell in a grid of about a kilometre, or in one that is shifted by half of that.
    const Point point = read_point(value).value_or(Point());
    const auto cell = [&](double degrees) {
      return static_cast<uint64_t>(100 * (degrees + 180) + (cut == Cut::end ? 0.5 : 0));
    };
    return mixed(cell(point.north) << 32 | cell(point.east));
  }
  // Digits say less than letters, and the start of a date is its year.
  const size_t bytes = std::min<size_t>(value.size(), ascii::is_digit(value[0]) ? 4 : 3);
  return hash(value.substr(cut == Cut::start ? 0 : value.size() - bytes, bytes));
}

Keys::Keys(const Records& records, const Model& model)
    : records_(records),
      rare_word_(model.blocking.rare_word),
      largest_block_(model.blocking.largest_block) {
  const Blocking& blocking = model.blocking;
  const auto add_key = [&](const std::vector<Blocking::Term>& key, bool is_users) {
    Combination combination{{}, mixed(combinations_.size() + 1), is_users};
    for (const Blocking::Term& term : key) {
      // A key goes with a comparison that was deleted.
      const std::optional<size_t> field = records.find_field(term.part);
      if (!field) return;
      combination.terms.push_back({*field, term.cut});
    }
    combinations_.push_back(std::move(combination));
  };
  for (const auto* keys : {&blocking.exact_keys, &blocking.blocking_keys}) {
    for (const Blocking::Key& key : *keys) {
      std::vector<Blocking::Term> terms;
      for (const std::string& name : key) terms.push_back({name, Cut::whole});
      add_key(terms, true);
    }
  }
  if (!blocking.learned) return;
  for (const std::vector<Blocking::Term>& key : blocking.keys) add_key(key, false);
  for (const std::string& name : blocking.words) {
    if (const std::optional<size_t> field = records.find_field(name)) texts_.push_back(*field);
  }
}

void Keys::add(size_t pass, Record record, std::vector<uint64_t>& keys) const {
  if (pass == combinations_.size()) {
    for (const size_t field : texts_) add_words(field, record, keys);
    return;
  }
  const Combination& combination = combinations_[pass];
  const auto emit = [&](uint64_t sum) {
    keys.push_back(mixed(sum ^ combination.seed) << 1 | (combination.is_users ? 1 : 0));
  };
  // A sum does not mind a given and a family name in each other's place. The user's keys do.
  uint64_t sum = 0;
  for (const Term& term : combination.terms) {
    const Field& field = records_.fields()[term.field];
    const Code code = records_.code(record, term.field);
    if (code == null_code) return;
    if (combination.terms.size() == 1 && term.cut == Cut::whole && has_alternatives(field.method()))
      return for_each_word(field.value(code), [&](std::string_view one) { emit(hash(one)); });
    sum = (combination.is_users ? mixed(sum) : sum) + hash_of_cut(field, code, term.cut);
  }
  emit(sum);
}

// Two texts that are alike share some of the rarest words of each. A word that nothing else has may
// be a typing error, so such words do not use up the choice.
void Keys::add_words(size_t field, Record record, std::vector<uint64_t>& keys) const {
  constexpr size_t most_unseen = 8;
  constexpr size_t most_seen = 6;
  constexpr size_t most_in_twos = 5;
  const Statistics& counted = *records_.fields()[field].statistics();
  thread_local std::vector<std::pair<uint32_t, uint32_t>> stems;
  stems.clear();
  for_each_word(records_.value(record, field), [&](std::string_view word) {
    stems.emplace_back(counted.stems.count(stem_of(word)), stem_of(word));
  });
  std::ranges::sort(stems);
  stems.erase(std::unique(stems.begin(), stems.end()), stems.end());
  const auto unseen = std::ranges::count(stems, 1U, &std::pair<uint32_t, uint32_t>::first);
  if (static_cast<size_t>(unseen) > most_unseen)
    stems.erase(stems.begin() + most_unseen, stems.begin() + unseen);
  stems.resize(std::min(stems.size(), std::min<size_t>(unseen, most_unseen) + most_seen));

  const auto is_rare = [&](const auto& stem) { return stem.first <= rare_word_ * counted.sampled; };
  const auto rare = static_cast<size_t>(std::ranges::count_if(stems, is_rare));
  for (size_t i = 0; i < rare; ++i) keys.push_back(mixed(stems[i].second) << 1);
  if (stems.size() == rare + 1) keys.push_back(mixed(stems[rare].second) << 1);
  for (size_t i = rare; i < std::min(stems.size(), rare + most_in_twos); ++i) {
    for (size_t j = rare; j < i; ++j)
      keys.push_back(mixed(mixed(stems[i].second) + mixed(stems[j].second)) << 1);
  }
}

std::vector<uint64_t> Keys::of(Record record) const {
  std::vector<uint64_t> keys;
  for (size_t pass = 0; pass < passes(); ++pass) add(pass, record, keys);
  return keys;
}

std::string neighborhood_order(const Records& records, std::span<const size_t> fields,
                               Record record) {
  std::string order;
  for (const size_t field : fields) {
    const std::string_view value = records.value(record, field);
    order.append(value.empty() ? "\xFF" : value).push_back('\1');
  }
  return order;
}

// The starts of its values. Each block begins with another field, and so finds other neighbours.
std::string Keys::order_in(uint64_t key, Record record) const {
  constexpr size_t most_fields = 6;
  constexpr size_t bytes = 24;
  const size_t fields = records_.fields().size();
  std::string order;
  for (size_t i = 0; i < std::min(fields, most_fields); ++i) {
    order.append(records_.value(record, ((key >> 32) + i) % fields).substr(0, bytes))
        .push_back('\1');
  }
  return order;
}

}  // namespace rinse::match
