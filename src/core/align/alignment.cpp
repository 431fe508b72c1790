#include "core/align/alignment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/align/grain.h"
#include "core/align/wholes.h"
#include "core/base/host.h"
#include "core/discover/column_pairs.h"
#include "core/parse/boolean.h"
#include "core/profile/sketches.h"
#include "core/semantics/describe.h"
#include "core/semantics/keys.h"
#include "core/semantics/name_likeness.h"
#include "core/semantics/reading_forms.h"
#include "core/text/utf8.h"

namespace rinse::align {
namespace {

using Difference = discover::ColumnPair::Difference;

constexpr double confidence_of_parts = 0.9;
constexpr double confidence_by_rows = 0.95;
// Of the names of two columns, for them to speak of one thing.
constexpr double like_names = 0.8;
// Agreement in the anchors that proves two fields to be one, and that refutes it.
constexpr double proving_agreement = 0.8;
constexpr double refuting_agreement = 0.1;

Fields fields_of(std::span<const Column> columns) {
  const std::vector<semantics::ColumnInfo> infos = semantics::infos_of(columns);
  Fields fields;
  for (size_t i = 0; i < columns.size(); ++i) fields.push_back({i, &columns[i], infos[i]});
  return fields;
}

// Digits, truth values and single letters say little by themselves.
bool is_opaque(const Column& column) {
  for (Code code = 0; code < column.dictionary.size(); ++code) {
    const std::string_view value = column.dictionary.value(code);
    if (value.find_first_not_of("-0123456789") != std::string_view::npos && value != "t" &&
        value != "f" && value != "true" && value != "false")
      return false;
  }
  return true;
}

bool holds_truths(const Column& column) {
  if (column.dictionary.size() > 8) return false;
  for (Code code = 0; code < column.dictionary.size(); ++code) {
    if (!parse::read_boolean(column.dictionary.value(code))) return false;
  }
  return column.dictionary.size() > 0;
}

// The one that was taken off its values, or that they have, or that its name has. Else empty.
std::string unit_or_currency(const Field& field, std::span<const std::string> taken_off) {
  if (field.part) return {};
  std::string unit = field.column < taken_off.size() ? taken_off[field.column] : "";
  const Dictionary& values = field.values->dictionary;
  semantics::NumberForms forms;
  for (Code code = 0; code < std::min<size_t>(values.size(), 200); ++code)
    forms.add(values.value(code), values.count(code));
  if (unit.empty()) unit = forms.usual_unit();
  if (unit.empty() && forms.bare)
    unit = semantics::ComparableName(field.values->name).unit_or_currency();
  return std::string(semantics::usual_name_of(unit));
}

bool holds_genders(const Column& column) {
  for (Code code = 0; code < column.dictionary.size(); ++code) {
    if (!parse::standardize(column.dictionary.value(code), parse::Standard::gender)) return false;
  }
  return true;
}

std::string told(const Recoding& recoding) {
  std::string list;
  size_t count = 0;
  for (const auto& [code, meaning] : recoding.codes) {
    if (++count > 3) return list + ", ...";
    list += fmt::format("{}{} is {}", count > 1 ? ", " : "", utf8::prefix(code, 12),
                        utf8::prefix(meaning, 12));
  }
  return list;
}

// Whether one table has a row for each value, and the other several for the same values.
bool has_several_for_each(const Field& one, const Field& several) {
  const Dictionary& once = one.values->dictionary;
  const Dictionary& often = several.values->dictionary;
  const bool is_key =
      one.info.holds <= semantics::Holds::code || one.info.holds == semantics::Holds::email;
  if (!is_key || once.size() < 10 || once.size() != one.values->rows() ||
      profile::total_count(often) < 3 * uint64_t{often.size()})
    return false;
  size_t shared = 0;
  InterruptTicker ticker;
  for (Code code = 0; code < often.size(); ++code, ticker.tick(16))
    shared += once.find(often.value(code)) ? 1 : 0;
  return shared * 2 > std::max(often.size(), once.size());
}

class Aligner {
 public:
  Aligner(std::span<const Column> columns, std::span<const Column> other_columns)
      : ours_(fields_of(columns)), theirs_(fields_of(other_columns)) {}

  Alignment run(const Options& options) {
    for (const FieldPair pair : split_wholes(ours_, theirs_)) add_parts(pair);
    pair_by_columns(options.min_confidence);
    pair_namesakes();
    observe(options.decided);
    pair_by_rows();
    for (Draft& draft : drafts_) {
      settle(draft);
      check_meanings(draft, options);
    }
    pair_sole_times();

    std::vector<Correspondence> pairs(drafts_.begin(), drafts_.end());
    std::ranges::sort(pairs, {}, &Correspondence::field);
    return {std::move(ours_), std::move(theirs_), std::move(pairs)};
  }

 private:
  struct Draft : Correspondence {
    Difference difference = Difference::none;
    // It rests on no more than the look of the values.
    bool is_loose = false;
  };

  // The fields of the first table or the second that are in no pair, or only in a loose one.
  std::vector<size_t> free_fields(bool of_first, bool or_loose = false) const {
    std::vector<bool> is_taken((of_first ? ours_ : theirs_).size());
    for (const Draft& draft : drafts_)
      is_taken[of_first ? draft.field : draft.other_field] = !(or_loose && draft.is_loose);
    std::vector<size_t> free;
    for (size_t i = 0; i < is_taken.size(); ++i) {
      if (!is_taken[i]) free.push_back(i);
    }
    return free;
  }

  bool are_named_alike(FieldPair pair) const {
    const semantics::ComparableName a(ours_[pair.field].values->name);
    const semantics::ComparableName b(theirs_[pair.other_field].values->name);
    return std::max(a.likeness(b), a.likeness_but_for_units(b)) >= like_names;
  }

  void add_parts(FieldPair pair) {
    const std::optional<Part> part =
        ours_[pair.field].part ? ours_[pair.field].part : theirs_[pair.other_field].part;
    std::string why = part ? fmt::format("both have the {}", name_of(*part))
                           : "the same part of a name or an address";
    std::ranges::replace(why, '_', ' ');
    drafts_.push_back({{pair, confidence_of_parts, std::move(why)}});
  }

  void pair_by_columns(double min_confidence) {
    const std::vector<size_t> ours = free_fields(true);
    const std::vector<size_t> theirs = free_fields(false);
    const auto columns_of = [](const Fields& fields, const std::vector<size_t>& places) {
      std::vector<const Column*> columns;
      columns.reserve(places.size());
      for (const size_t i : places) columns.push_back(fields[i].values);
      return columns;
    };
    for (const discover::ColumnPair& found : discover::pair_columns(
             columns_of(ours_, ours), columns_of(theirs_, theirs), min_confidence)) {
      const FieldPair pair{ours[found.column], theirs[found.other_column]};
      drafts_.push_back(
          {{pair, found.confidence, found.why}, found.difference, !are_named_alike(pair)});
    }
  }

  // Columns that are named alike but have no value in common may be in two codings.
  void pair_namesakes() {
    std::map<std::string, size_t> by_name;
    for (const size_t i : free_fields(true))
      by_name.emplace(semantics::name_key(ours_[i].values->name), i);
    for (const size_t j : free_fields(false)) {
      if (const auto like = by_name.extract(semantics::name_key(theirs_[j].values->name))) {
        drafts_.push_back(
            {{{like.mapped(), j}, 0, "like names; the values look different"}, Difference::coding});
      }
    }
  }

  void observe(std::span<const Anchor> decided) {
    std::vector<FieldPair> comparable;
    for (const Draft& draft : drafts_) {
      if (draft.difference <= Difference::format) comparable.push_back(draft);
    }
    anchors_ = find_anchors(ours_, theirs_, comparable);
    anchors_.insert(anchors_.end(), decided.begin(), decided.end());
    for (const Field& field : ours_) our_values_.emplace_back(field, anchors_, true);
    for (const Field& field : theirs_) their_values_.emplace_back(field, anchors_, false);
  }

  // How well the anchors alone show two fields to be one: 0 for not at all. A power of ten does
  // not, since a tip may be a tenth of the bill.
  double proof_of(FieldPair pair) const {
    const Observed& a = our_values_[pair.field];
    const Observed& b = their_values_[pair.other_field];
    if (const double equal = agreement(a, b).value_or(0); equal >= proving_agreement)
      return 2 + equal;
    if (const auto scaling = learn_scaling(b, a); scaling && !scaling->units.empty()) return 2;
    return learn_coding(b, a) ? 1 : 0;
  }

  // The anchors overrule what only looked alike.
  void pair_by_rows() {
    if (anchors_.empty()) return;
    std::vector<std::tuple<double, size_t, size_t>> ranking;
    const std::vector<size_t> theirs = free_fields(false, true);
    for (const size_t i : free_fields(true, true)) {
      for (const size_t j : theirs) {
        check_interrupts();
        if (const double proof = proof_of({i, j}); proof > 0) ranking.emplace_back(-proof, i, j);
      }
    }
    std::ranges::sort(ranking);
    for (const auto& entry : ranking) {
      const FieldPair pair{std::get<1>(entry), std::get<2>(entry)};
      const auto meets = [&](const Draft& draft) {
        return draft.field == pair.field || draft.other_field == pair.other_field;
      };
      const auto holds_on = [&](Draft& draft) {
        if (draft.field == pair.field && draft.other_field == pair.other_field)
          draft.is_loose = false;
        return meets(draft) && !draft.is_loose;
      };
      if (std::any_of(drafts_.begin(), drafts_.end(), holds_on)) continue;
      std::erase_if(drafts_, meets);
      drafts_.push_back({{pair, confidence_by_rows, "equal in the rows that match"}});
    }
    std::erase_if(drafts_, [&](const Draft& draft) {
      const Observed& a = our_values_[draft.field];
      const Observed& b = their_values_[draft.other_field];
      const bool is_exact = is_quantity(a.field->info.holds) || is_time(a.field->info.holds);
      return draft.is_loose && is_exact && draft.difference == Difference::none &&
             agreement(a, b).value_or(1) < refuting_agreement &&
             grain_of(*a.field) == grain_of(*b.field) && !differ_by_rounding(a, b);
    });
  }

  static bool differ_by_rounding(const Observed& a, const Observed& b) {
    size_t near = 0;
    size_t both = 0;
    for (size_t i = 0; i < a.values.size(); ++i) {
      const std::optional<double> x = a.values[i].number;
      const std::optional<double> y = b.values[i].number;
      both += x && y ? 1 : 0;
      near += x && y && std::abs(*x - *y) <= 0.02 * std::abs(*x) ? 1 : 0;
    }
    return near * 2 > both;
  }

  void settle(Draft& draft) const {
    const Observed& a = our_values_[draft.field];
    const Observed& b = their_values_[draft.other_field];
    if (settle_grain(draft)) return;
    if (const auto standard = shared_standard(*a.field->values, *b.field->values)) {
      draft.conversion = *standard;
      draft.confidence = std::max(draft.confidence, 0.5);
    } else if (agreement(a, b).value_or(0) >= proving_agreement) {
      if (draft.difference <= Difference::format) return;
      draft.why = "equal in the rows that match";
      draft.confidence = std::max(draft.confidence, confidence_by_rows);
    } else if (!settle_scaling(draft) && !settle_coding(draft)) {
      // Two lists of cities need have none in common.
      const semantics::Holds holds = a.field->info.holds;
      const bool are_of_one_kind =
          holds == b.field->info.holds && (is_name(holds) || is_place(holds)) &&
          (mean_length(*a.field->values) <= 3) == (mean_length(*b.field->values) <= 3);
      draft.stay_apart = draft.difference > Difference::format && !are_of_one_kind;
    }
  }

  // Values that look alike may still mean different things. Only the rows that match prove
  // otherwise.
  void check_meanings(Draft& draft, const Options& options) const {
    if (draft.stay_apart || std::holds_alternative<Scaling>(draft.conversion) ||
        std::holds_alternative<Recoding>(draft.conversion))
      return;
    const Field& a = ours_[draft.field];
    const Field& b = theirs_[draft.other_field];
    const auto keep_apart = [&](std::string why) {
      draft.why = std::move(why);
      draft.conversion = {};
      draft.stay_apart = true;
    };
    const std::string unit = unit_or_currency(a, options.units);
    const std::string other_unit = unit_or_currency(b, options.other_units);
    if (!unit.empty() && !other_unit.empty() && unit != other_unit)
      return keep_apart(fmt::format("units differ: {} against {}", unit, other_unit));
    const double equal =
        agreement(our_values_[draft.field], their_values_[draft.other_field]).value_or(0);
    if (equal >= proving_agreement || a.part || b.part) return;
    if (semantics::ComparableName(a.values->name)
            .contrasts_with(semantics::ComparableName(b.values->name)))
      return keep_apart("the values look alike, but the names tell them apart");
    // Any two columns of yes and no look alike, and so do many of numbers.
    const auto says_little = [](const Field& field) {
      return field.info.holds == semantics::Holds::measure ||
             field.info.holds == semantics::Holds::amount || holds_truths(*field.values);
    };
    if (draft.is_loose && equal < 0.5 && says_little(a) && says_little(b))
      keep_apart("the values look alike, but neither names nor rows show them to be the same");
  }

  bool settle_scaling(Draft& draft) const {
    const auto scaling = learn_scaling(their_values_[draft.other_field], our_values_[draft.field]);
    if (!scaling) return false;
    draft.why =
        fmt::format("in the rows that match, the other is {:.4g} times this", 1 / scaling->factor);
    if (!scaling->units.empty())
      draft.why = "units differ: the rows that match convert the other from " + scaling->units;
    draft.confidence = std::max(draft.confidence, confidence_by_rows);
    draft.stay_apart = !scaling->is_of_units || draft.is_loose;
    if (!draft.stay_apart) draft.conversion = *scaling;
    return true;
  }

  bool settle_coding(Draft& draft) const {
    const Observed* from = &their_values_[draft.other_field];
    const Observed* to = &our_values_[draft.field];
    draft.recodes_first = (is_opaque(*to->field->values) && !is_opaque(*from->field->values)) ||
                          from->field->info.stated.leave_alone;
    if (draft.recodes_first) std::swap(from, to);
    const Column& codes = *from->field->values;
    const Column& meanings = *to->field->values;
    const std::optional<Recoding> recoding = learn_coding(
        *from, *to, is_opaque(codes) && !is_opaque(meanings) && are_named_alike(draft));
    if (!recoding) return false;
    // Where a value is in both with two meanings, it may as well have changed, as a grade does.
    bool is_ambiguous = false;
    bool changes = false;
    // As "Reno NV" does than "Reno".
    bool says_more = false;
    for (Code code = 0; code < codes.dictionary.size(); ++code) {
      const std::string value(codes.dictionary.value(code));
      const auto entry = recoding->codes.find(value);
      const bool is_changed = entry != recoding->codes.end() && entry->second != value;
      changes |= is_changed;
      is_ambiguous |= is_changed && meanings.dictionary.find(value);
      says_more |=
          is_changed && entry->second.size() > 3 && value.find(entry->second) != std::string::npos;
    }
    if (!changes) return false;
    // A plan and its price go together too, but are two facts.
    const bool is_one_fact =
        !is_quantity(from->field->info.holds) || !from->field->info.is_named_so;
    const bool is_sure = is_one_fact && !is_ambiguous && !says_more &&
                         (are_named_alike(draft) || (is_opaque(codes) && holds_genders(meanings)));
    draft.why = fmt::format("{}: in the rows that match, {}",
                            is_sure ? "codings differ" : "codings may differ", told(*recoding));
    draft.confidence = is_sure ? std::max(draft.confidence, confidence_by_rows) : 0.5;
    draft.stay_apart = !is_sure;
    if (is_sure) draft.conversion = *recoding;
    return true;
  }

  // Says whether that is all there is to say.
  bool settle_grain(Draft& draft) const {
    const Field& a = ours_[draft.field];
    const Field& b = theirs_[draft.other_field];
    const bool is_ours_finer = has_several_for_each(b, a);
    if (is_ours_finer || has_several_for_each(a, b)) {
      draft.why += fmt::format("; grain differs: {} has several rows for each",
                               is_ours_finer ? "this" : "the other");
      draft.differ_in_grain = true;
      return true;
    }
    const std::optional<Grain> ours = grain_of(a);
    const std::optional<Grain> theirs = grain_of(b);
    if (!ours || !theirs || ours == theirs) return false;
    draft.why = fmt::format("grain differs: {} against {}", name_of(*ours), name_of(*theirs));
    draft.confidence = std::max(draft.confidence, 0.5);
    draft.differ_in_grain = true;
    // A day is no less true among times, but the first of a month would pass for a day.
    draft.stay_apart = std::max(*ours, *theirs) > Grain::day;
    return true;
  }

  // A column of days and one of months have neither their name nor their values in common.
  void pair_sole_times() {
    const auto sole_time = [&](bool of_first) -> std::optional<size_t> {
      std::vector<size_t> times = free_fields(of_first);
      std::erase_if(times, [&](size_t i) {
        const Field& field = (of_first ? ours_ : theirs_)[i];
        return field.info.holds == semantics::Holds::birth_date ||
               field.info.holds == semantics::Holds::audit_time || !grain_of(field);
      });
      return times.size() == 1 ? std::optional(times[0]) : std::nullopt;
    };
    const std::optional<size_t> ours = sole_time(true);
    const std::optional<size_t> theirs = sole_time(false);
    if (!ours || !theirs) return;
    Draft draft{{{*ours, *theirs}}};
    if (settle_grain(draft) && draft.stay_apart) drafts_.push_back(std::move(draft));
  }

  Fields ours_;
  Fields theirs_;
  std::vector<Draft> drafts_;
  std::vector<Anchor> anchors_;
  // By field.
  std::vector<Observed> our_values_;
  std::vector<Observed> their_values_;
};

}  // namespace

Alignment align(std::span<const Column> columns, std::span<const Column> other_columns,
                const Options& options) {
  return Aligner(columns, other_columns).run(options);
}

}  // namespace rinse::align
