#include "core/match/design.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/discover/column_pairs.h"
#include "core/match/words.h"
#include "core/parse/address_words.h"
#include "core/parse/name.h"
#include "core/parse/name_words.h"
#include "core/profile/looks.h"
#include "core/semantics/names.h"
#include "core/semantics/reading.h"
#include "core/text/utf8.h"

namespace rinse::match {
namespace {

bool has_any(const semantics::Name& name, std::initializer_list<std::string_view> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view word) { return name.has(word); });
}

// What a column holds, judged from a sample of its distinct values.
class Contents {
 public:
  explicit Contents(const Column& column) : column_(column), name_(column.name) {
    constexpr uint64_t wanted = 1000;
    const Dictionary& all = column.dictionary;
    const uint64_t step = all.size() / wanted + 1;
    Dictionary sample;
    InterruptTicker ticker;
    for (Code code = 0; code < all.size(); ++code) {
      ticker.tick(all.value(code).size());
      if (hash(all.value(code)) % step == 0)
        sample.add(utf8::prefix(all.value(code), 500), all.count(code));
    }
    looks_ = profile::looks_of(sample, semantics::expected_kind(semantics::info_of(column)));
    for (Code code = 0; code < sample.size(); ++code) {
      if (!looks_.is_missing(sample.value(code))) add(sample.value(code));
    }
  }

  const semantics::Name& name() const { return name_; }
  bool empty() const { return values_ == 0; }
  bool has_model_codes() const { return with_model_codes_ > 0.05 * values_; }
  bool has_numbers() const { return with_numbers_ > 0.01 * values_; }
  bool holds_full_names() const { return full_names_ > 0.5 * values_; }

  Method method() const {
    if (profile::has_date(looks_.kind) || compact_dates_ > 0.8 * values_) return Method::date;
    if (looks_.kind == profile::Kind::decimal) return Method::number;
    if (looks_.kind == profile::Kind::phone ||
        (has_any(name_, {"phone", "mobile", "fax"}) && has_numbers()))
      return Method::phone;
    if (looks_.kind == profile::Kind::boolean) return Method::exact;
    if (!profile::is_text(looks_.kind) || with_at_sign_ > 0.5 * values_) return Method::code;
    if (only_numbers_ > 0.7 * values_ && words_ < 2.5 * values_) return Method::code;
    const bool short_values = words_ < 2 * values_;
    if (short_values && name_.has("given")) return Method::given_name;
    if (words_ < 1.3 * values_ || (short_values && name_.has("family"))) return Method::name;
    return name_.has("address") || streets_ > 0.5 * values_ ? Method::address : Method::text;
  }

  // Whether it describes the row and not the thing: a serial number, or when the row was written.
  bool is_bookkeeping(bool two_tables) const {
    if (profile::has_date(looks_.kind)) {
      return has_any(
          name_, {"created", "updated", "modified", "inserted", "loaded", "imported", "changed"});
    }
    if (column_.dictionary.size() != column_.rows() || column_.rows() < 2) return false;
    if (looks_.kind == profile::Kind::integer &&
        highest_ - lowest_ < 2.0 * static_cast<double>(column_.rows()))
      return true;
    // No two rows share it, so it could only speak against them. Two tables may share a key.
    return !two_tables &&
           (looks_.kind == profile::Kind::uuid || has_any(name_, {"id", "ref", "reference"}));
  }

 private:
  void add(std::string_view value) {
    ++values_;
    to_words(value, text_);
    size_t words = 0;
    size_t numbers = 0;
    bool model_code = false;
    bool street = false;
    for_each_word(text_, [&](std::string_view word) {
      ++words;
      numbers += is_number(word) ? 1 : 0;
      model_code = model_code || is_model_code(word);
      street = street || (parse::address_word::traits().find(parse::key_of(word)) &
                          parse::address_word::street_type) != 0;
    });
    words_ += static_cast<double>(words);
    with_numbers_ += numbers > 0 ? 1 : 0;
    only_numbers_ += numbers == words ? 1 : 0;
    with_model_codes_ += model_code ? 1 : 0;
    streets_ += street ? 1 : 0;
    with_at_sign_ += words < 8 && value.find('@') != std::string_view::npos ? 1 : 0;
    compact_dates_ += value.size() == 8 && parse::read_date(value) ? 1 : 0;
    if (numbers == 0 && words >= 2 && words <= 5) {
      const parse::Name person = parse::parse_name(value);
      full_names_ += !person.family.empty() && parse::is_given_name(person.given) ? 1 : 0;
    }
    if (const std::optional<double> position = looks_.position(value)) {
      lowest_ = std::min(lowest_, *position);
      highest_ = std::max(highest_, *position);
    }
  }

  const Column& column_;
  semantics::Name name_;
  profile::Looks looks_;
  std::string text_;
  double values_ = 0;
  double words_ = 0;
  double with_numbers_ = 0;
  double only_numbers_ = 0;
  double with_model_codes_ = 0;
  double with_at_sign_ = 0;
  double compact_dates_ = 0;
  double streets_ = 0;
  double full_names_ = 0;
  double lowest_ = HUGE_VAL;
  double highest_ = -HUGE_VAL;
};

// Gathers the comparisons of a table's columns, in their order.
class Designer {
 public:
  explicit Designer(bool chosen) : chosen_(chosen) {}

  void add(const Column& column, const std::vector<std::string>& other_columns,
           bool chosen = false) {
    const Contents contents(column);
    if (contents.empty() ||
        (!chosen_ && !chosen && contents.is_bookkeeping(!other_columns.empty())))
      return;
    const auto compare = [&](std::string_view part, Method method) {
      comparisons_.push_back({.name = std::string(part) + column.name,
                              .columns = {column.name},
                              .other_columns = other_columns,
                              .method = method});
    };
    const Method method = contents.method();
    if (method == Method::text && contents.holds_full_names()) {
      compare("given name in ", Method::given_part);
      compare("family name in ", Method::family_part);

      return;
    }
    compare("", method);
    // Numbers tell things apart in what names them. In any other text they only repeat it.
    const bool names_it =
        method == Method::text && (title_.empty() || has_any(contents.name(), {"title", "name"}));
    if (names_it && !title_.empty() && !has_any(semantics::Name(title_), {"title", "name"})) {
      std::erase_if(comparisons_, [&](const Comparison& one) {
        return looks_within(one.method) && one.columns[0] == title_;
      });
    }
    if (names_it) title_ = column.name;
    if (names_it && contents.has_model_codes()) compare("codes in ", Method::codes_within);
    if ((names_it || method == Method::address) && contents.has_numbers())
      compare("numbers in ", Method::numbers_within);
  }

  std::vector<Comparison> finish() {
    for (size_t i = 0; i < comparisons_.size(); ++i) {
      if (comparisons_[i].method == Method::given_part) comparisons_[i].swaps_with = i + 1;
      for (size_t j = 0; j < comparisons_.size(); ++j) {
        if (comparisons_[i].method == Method::given_name &&
            comparisons_[j].method == Method::name &&
            semantics::Name(comparisons_[j].name).has("family") && !comparisons_[i].swaps_with) {
          comparisons_[i].swaps_with = j;
        }
      }
    }
    return std::move(comparisons_);
  }

 private:
  bool chosen_;
  std::string title_;
  std::vector<Comparison> comparisons_;
};

// The text that best says what a row is.
std::optional<size_t> find_title(std::span<const Comparison> comparisons,
                                 std::span<const Field> fields, bool of_people) {
  double most_present = 0;
  for (const Field& field : fields) most_present = std::max(most_present, field.present());
  std::optional<size_t> title;
  int best = of_people ? 4 : 0;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    const Method method = comparisons[i].method;
    if (method != Method::text && (method != Method::name || of_people)) continue;
    if (fields[i].present() < most_present / 2) continue;
    const bool named_so = has_any(semantics::Name(comparisons[i].columns[0]), {"name", "title"});
    const bool varied = fields[i].collision_rate() < (of_people ? 0.002 : 0.05);
    const int fitness = (named_so ? 2 : 0) + (varied ? 3 : 0);
    if (fitness > best) {
      title = i;
      best = fitness;
    }
  }
  return title;
}

bool is_personal(const Comparison& comparison, const Field& field) {
  const semantics::Name name(comparison.columns[0]);
  if (comparison.method == Method::date) return name.has("birth");
  const bool nearly_unique =
      field.collision_rate() * field.present() < 5 && field.mean_length() >= 6;
  return comparison.method == Method::code && nearly_unique && !name.has("zip");
}

}  // namespace

Method method_for(const Column& column) { return Contents(column).method(); }

std::vector<Role> roles_of(std::span<const Comparison> comparisons, std::span<const Field> fields) {
  const auto is_given = [](const Comparison& one) {
    return one.method == Method::given_name || one.method == Method::given_part;
  };
  const bool of_people = std::any_of(comparisons.begin(), comparisons.end(), is_given);
  const std::optional<size_t> title = find_title(comparisons, fields, of_people);
  const auto role_of = [&](size_t i) {
    const Comparison& comparison = comparisons[i];
    if (i == title) return Role::title;
    if (is_given(comparison)) return Role::given;
    if (of_people && is_personal(comparison, fields[i])) return Role::personal;
    if (!title) return Role::other;
    if (looks_within(comparison.method) && comparison.columns == comparisons[*title].columns) {
      return comparison.method == Method::codes_within ? Role::title_codes : Role::title_numbers;
    }
    if (comparison.method != Method::code) return Role::detail;
    if (semantics::Name(comparison.columns[0]).has("year")) return Role::year;
    const bool telling =
        fields[i].present() > 0.9 * fields[*title].present() && fields[i].collision_rate() < 0.1;
    return telling ? Role::reference : Role::detail;
  };
  std::vector<Role> roles;
  for (size_t i = 0; i < comparisons.size(); ++i) roles.push_back(role_of(i));
  return roles;
}

std::vector<Comparison> design(const Table& table, bool chosen) {
  Designer designer(chosen);
  for (const Column& column : table.columns) designer.add(column, {});
  return designer.finish();
}

std::vector<Comparison> design(const Table& table, const Table& other,
                               std::span<const ColumnMapping> mapping, bool chosen) {
  std::vector<ColumnMapping> pairs(mapping.begin(), mapping.end());
  const auto offer = [&](const Column& column, const Column& other_column) {
    const auto clashes = [&](const ColumnMapping& pair) {
      return pair.column == column.name ||
             std::count(pair.other_columns.begin(), pair.other_columns.end(), other_column.name) >
                 0;
    };
    if (std::none_of(pairs.begin(), pairs.end(), clashes))
      pairs.push_back({column.name, {other_column.name}});
  };
  // A column that turns out to say nothing gets no weight, so the name alone is reason enough.
  const bool no_choice = table.columns.size() == 1 && other.columns.size() == 1;
  for (const Column& column : table.columns) {
    for (const Column& other_column : other.columns) {
      if (no_choice || column.name == other_column.name) offer(column, other_column);
    }
  }
  if (pairs.size() < std::min(table.columns.size(), other.columns.size())) {
    for (const discover::ColumnPair& pair : discover::pair_columns(table.columns, other.columns)) {
      offer(table.columns[pair.column], other.columns[pair.other_column]);
    }
  }

  Designer designer(chosen);
  for (const Column& column : table.columns) {
    for (size_t i = 0; i < pairs.size(); ++i) {
      if (pairs[i].column == column.name)
        designer.add(column, pairs[i].other_columns, i < mapping.size());
    }
  }
  return designer.finish();
}

}  // namespace rinse::match
