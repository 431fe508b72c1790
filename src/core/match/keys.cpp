#include "core/match/keys.h"

#include <algorithm>

#include "core/base/ascii.h"
#include "core/base/spill.h"
#include "core/column/hash.h"
#include "core/match/words.h"

namespace rinse::match {
namespace {

uint64_t hash_of_end(Method method, std::string_view value, Cut cut) {
  if (method == Method::point) {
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

struct RecordValues {
  bool has(size_t field) const { return records.code(record, field) != null_code; }
  std::string_view value(size_t field) const { return records.value(record, field); }
  uint64_t hash(size_t field, Cut cut) const {
    return hash_of_cut(records.fields()[field], records.code(record, field), cut);
  }
  Method method(size_t field) const { return records.fields()[field].method(); }
  const Statistics& statistics(size_t field) const { return *records.fields()[field].statistics(); }

  const Records& records;
  Record record;
};

template <typename Values>
std::string order_by_fields(const Values& values, std::span<const size_t> fields) {
  std::string order;
  for (const size_t field : fields)
    order.append(values.has(field) ? values.value(field) : "\xFF").push_back('\1');
  return order;
}

// The starts of its values. Each block begins with another field, and so finds other neighbours.
template <typename Values>
std::string order_in_block(const Values& values, size_t fields, uint64_t key) {
  constexpr size_t most_fields = 6;
  constexpr size_t bytes = 24;
  std::string order;
  for (size_t i = 0; i < std::min(fields, most_fields); ++i)
    order.append(values.value(((key >> 32) + i) % fields).substr(0, bytes)).push_back('\1');
  return order;
}

std::optional<size_t> place_among(std::span<const Part> parts, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &Part::name);
  return found == parts.end() ? std::nullopt : std::optional<size_t>(found - parts.begin());
}

}  // namespace

uint64_t hash_of_cut(const Field& field, Code code, Cut cut) {
  return cut == Cut::whole ? field.hash_of(code)
                           : hash_of_end(field.method(), field.value(code), cut);
}

KeyRecipes::KeyRecipes(const Model& model,
                       FunctionRef<std::optional<size_t>(std::string_view)> find_field)
    : rare_word_(model.blocking.rare_word), largest_block_(model.blocking.largest_block) {
  const Blocking& blocking = model.blocking;
  const auto add_key = [&](const std::vector<Blocking::Term>& key, bool is_users) {
    Combination combination{{}, mixed(combinations_.size() + 1), is_users};
    for (const Blocking::Term& term : key) {
      // A key goes with a comparison that was deleted.
      const std::optional<size_t> field = find_field(term.part);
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
    if (const std::optional<size_t> field = find_field(name)) texts_.push_back(*field);
  }
}

template <typename Values>
void KeyRecipes::add_keys(size_t pass, const Values& values, std::vector<uint64_t>& keys) const {
  if (pass == combinations_.size()) {
    for (const size_t field : texts_)
      add_words(values.value(field), values.statistics(field), keys);
    return;
  }
  const Combination& combination = combinations_[pass];
  const auto emit = [&](uint64_t sum) {
    keys.push_back(mixed(sum ^ combination.seed) << 1 | (combination.is_users ? 1 : 0));
  };
  // A sum does not mind a given and a family name in each other's place. The user's keys do.
  uint64_t sum = 0;
  for (const Term& term : combination.terms) {
    if (!values.has(term.field)) return;
    if (combination.terms.size() == 1 && term.cut == Cut::whole &&
        has_alternatives(values.method(term.field)))
      return for_each_word(values.value(term.field),
                           [&](std::string_view one) { emit(hash(one)); });
    sum = (combination.is_users ? mixed(sum) : sum) + values.hash(term.field, term.cut);
  }
  emit(sum);
}

// Two texts that are alike share some of the rarest words of each. A word that nothing else has may
// be a typing error, so such words do not use up the choice.
void KeyRecipes::add_words(std::string_view words, const Statistics& counted,
                           std::vector<uint64_t>& keys) const {
  constexpr size_t most_unseen = 8;
  constexpr size_t most_seen = 6;
  constexpr size_t most_in_twos = 5;
  thread_local std::vector<std::pair<uint32_t, uint32_t>> stems;
  stems.clear();
  for_each_word(words, [&](std::string_view word) {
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

Keys::Keys(const Records& records, const Model& model)
    : KeyRecipes(model, [&](std::string_view name) { return records.find_field(name); }),
      records_(records) {}

void Keys::add(size_t pass, Record record, std::vector<uint64_t>& keys) const {
  add_keys(pass, RecordValues{records_, record}, keys);
}

std::vector<uint64_t> Keys::of(Record record) const {
  std::vector<uint64_t> keys;
  for (size_t pass = 0; pass < passes(); ++pass) add(pass, record, keys);
  return keys;
}

std::string Keys::order_in(uint64_t key, Record record) const {
  return order_in_block(RecordValues{records_, record}, records_.fields().size(), key);
}

std::string neighborhood_order(const Records& records, std::span<const size_t> fields,
                               Record record) {
  return order_by_fields(RecordValues{records, record}, fields);
}

struct RowKeys::Values {
  bool has(size_t field) const { return !value(field).empty(); }
  std::string_view value(size_t field) const { return row.values_[field]; }
  uint64_t hash(size_t field, Cut cut) const {
    return cut == Cut::whole ? row.hashes_[field] : hash_of_end(method(field), value(field), cut);
  }
  Method method(size_t field) const { return row.parts_[field].method; }
  const Statistics& statistics(size_t field) const { return *row.parts_[field].statistics; }

  const RowKeys& row;
};

RowKeys::RowKeys(const Model& model, size_t table, const Names& columns)
    : RowKeys(model, parts_of(model), table, columns) {}

RowKeys::RowKeys(const Model& model, std::vector<Part> parts, size_t table, const Names& columns)
    : KeyRecipes(model, [&](std::string_view name) { return place_among(parts, name); }),
      parts_(std::move(parts)),
      values_(parts_.size()),
      hashes_(parts_.size()) {
  for (size_t field = 0; field < parts_.size(); ++field) {
    Part& part = parts_[field];
    if (!part.statistics) part.statistics = std::make_shared<const Statistics>();
    const Input& input = part.input_of(table);
    for (const bool in_full_name : {false, true}) {
      Reader reader{field, {}, {part.method, input.conventions, in_full_name}};
      for (const std::string& name : in_full_name ? input.full_name : input.columns) {
        reader.columns.push_back(std::ranges::find(columns, name) - columns.begin());
        if (reader.columns.back() == columns.size()) refuse_unread_column(name);
      }
      if (!reader.columns.empty()) readers_.push_back(std::move(reader));
    }
  }
}

void RowKeys::read(std::span<const Cell> row) {
  std::ranges::fill(values_, std::string_view());
  for (auto& [field, columns, normalize] : readers_) {
    if (!values_[field].empty()) continue;
    Cell cell = row[columns[0]];
    if (columns.size() > 1) {
      joined_.clear();
      for (const size_t i : columns)
        join_value(joined_, separator_for(parts_[field].method), row[i]);
      cell = joined_;
    }
    if (is_null(cell)) continue;
    values_[field] = normalize(cell);
    hashes_[field] = hash(values_[field]);
  }
}

uint64_t RowKeys::hash_of_record() const {
  uint64_t sum = 0;
  for (size_t field = 0; field < values_.size(); ++field)
    sum += values_[field].empty() ? 0 : in_record(field, hashes_[field]);
  return sum;
}

std::span<const uint64_t> RowKeys::keys() {
  keys_.clear();
  for (size_t pass = 0; pass < passes(); ++pass) add_keys(pass, Values{*this}, keys_);
  return keys_;
}

std::string RowKeys::order_in(uint64_t key) const {
  return order_in_block(Values{*this}, values_.size(), key);
}

std::optional<std::string> RowKeys::order_by(const Blocking::Key& key) const {
  std::vector<size_t> fields;
  for (const std::string& name : key) fields.push_back(place_among(parts_, name).value());
  if (values_[fields[0]].empty()) return std::nullopt;
  return order_by_fields(Values{*this}, fields);
}

uint64_t RowKeys::digest_of(std::span<const Cell> row) const {
  uint64_t digest = 0;
  for (const Reader& reader : readers_) {
    for (const size_t i : reader.columns)
      digest = mixed(digest + (is_null(row[i]) ? 1 : hash(row[i])));
  }
  return digest;
}

void RowKeys::pack(std::span<const Cell> row, std::string& packed) {
  read(row);
  packed.clear();
  spill::put(packed, digest_of(row));
  spill::put(packed, hash_of_record());
  const std::span<const uint64_t> own = keys();
  packed.append(reinterpret_cast<const char*>(own.data()), own.size_bytes());
}

bool RowKeys::is_packed_from(std::span<const Cell> row, std::string_view packed) const {
  return packed.size() >= 2 * sizeof(uint64_t) && packed.size() % sizeof(uint64_t) == 0 &&
         spill::take<uint64_t>(packed) == digest_of(row);
}

Model model_for_keys(const Model& model, size_t table) {
  Model brief;
  brief.blocking = model.blocking;
  for (const Comparison& comparison : model.comparisons) {
    for (const Part& part : comparison.parts) {
      Part own{part.name, part.method, part.input_of(table)};
      if (std::ranges::count(model.blocking.words, part.name) > 0) {
        own.statistics = std::make_shared<const Statistics>(
            Statistics{.sampled = part.statistics->sampled, .stems = part.statistics->stems});
      }
      brief.comparisons.push_back({part.name, {std::move(own)}});
    }
  }
  return brief;
}

}  // namespace rinse::match
