#include <algorithm>
#include <map>

#include "core/base/host.h"
#include "core/discover/suggestions.h"
#include "core/parse/missing.h"
#include "core/profile/sketches.h"
#include "core/profile/summary.h"
#include "core/text/utf8.h"

// The rules about one column. Of those that say what its values are like, only the strictest is
// kept: a domain, else a format, else a length.
namespace rinse::discover {
namespace {

using Axis = Field::Axis;
using profile::Kind;

constexpr uint64_t min_values = 8;
// A format or a length that this share of the rows has is the column's own.
constexpr double dominant_share = 0.95;
// Numbers that all have so many digits are codes. Shorter ones will outgrow their length.
constexpr size_t least_fixed_digits = 5;

bool has_stand_ins(const Field& field) {
  if (!field.stand_ins.empty()) return true;
  if (field.inferred.missing == 0) return false;
  for (Code code = 0; code < field.distinct(); ++code) {
    if (parse::is_missing(field.column.dictionary.value(code))) return true;
  }
  return false;
}

void suggest_not_null(Suggestions& out) {
  std::vector<size_t> full;
  for (size_t column = 0; column < out.fields.size(); ++column) {
    const Field& field = out.fields[column];
    if (field.declared.type == Declared::Type::row) continue;
    const bool stand_ins = has_stand_ins(field);
    if (stand_ins || field.filled < out.fields.rows()) {
      out.offer({RuleKind::not_null, {column}, NotNull{stand_ins}, 0.5});
    } else if (!field.declared.not_null) {
      full.push_back(column);
    }
  }
  // A line for each would bury the other rules.
  if (full.size() > 3 && !out.asks_for(RuleKind::not_null)) {
    out.offer({RuleKind::not_null, full, NotNull{}, 0.5});
  } else {
    for (const size_t column : full) out.offer({RuleKind::not_null, {column}, NotNull{}, 0.45});
  }
}

bool suggest_domain(Suggestions& out, size_t column) {
  const Field& field = out.fields[column];
  const bool numbers = field.axis == Axis::number;
  if (!field.is_text() && field.declared.type != Declared::Type::integer) return false;
  // A list of ids, prices or dates will grow.
  if (field.is_measure || (numbers && field.is_identifier)) return false;
  const std::vector<Code> codes = usual_values(field);
  if (codes.empty() || (numbers && codes.size() > 4)) return false;
  if (codes.size() == 1) {
    const std::string_view value = field.column.dictionary.value(codes[0]);
    if (numbers || field.filled < 30 || parse::missing(value) != parse::Missing::no) return false;
  }
  if (field.filled < 5 * codes.size()) return false;
  return out.offer({RuleKind::domain, {column}, OneOf{codes}, codes.size() == 1 ? 0.35 : 0.7});
}

// The formats that most values have, if a few do and they say more than a length would.
std::vector<std::string> usual_formats(const Dictionary& formats, uint64_t rows) {
  constexpr size_t most = 4;
  const Vector<Code> commonest = profile::commonest(formats, most + 1);
  std::vector<std::string> usual;
  uint64_t rarest = 0;
  for (const Code code : commonest) {
    const std::string_view format = formats.value(code);
    if (formats.count(code) < std::max<uint64_t>(3, rows / 20)) {
      // Where further formats are not much rarer, the list has no natural end.
      if (rarest < 10 || rarest < 5 * formats.count(code)) return {};
      break;
    }
    const bool is_code = format.find('9') != std::string_view::npos ||
                         (usual.empty() && formats.count(code) >= dominant_share * rows);
    if (usual.size() == most || !is_code || format.size() > 40) return {};
    usual.emplace_back(format);
    rarest = formats.count(code);
  }
  return usual;
}

// Where the usual formats differ only in the length of a number, as do, any length
// will do.
HasFormat generalized(const std::vector<std::string>& exact) {
  std::vector<std::string> compact;
  for (const std::string& format : exact) {
    const std::string shape = format::of(format, format::Style::compact);
    if (std::count(compact.begin(), compact.end(), shape) == 0) compact.push_back(shape);
  }
  if (compact.size() == exact.size()) return {format::Style::exact, exact};
  return {format::Style::compact, compact};
}

bool suggest_format(Suggestions& out, size_t column) {
  const Field& field = out.fields[column];
  if (!field.is_text() || !out.wants(RuleKind::format)) return false;
  const Kind kind = field.inferred.kind;
  Rule readable{RuleKind::format, {column}, Readable{}, 0.55};
  if (kind == Kind::email || kind == Kind::url || kind == Kind::uuid) return out.offer(readable);
  if (field.axis != Axis::none && !field.is_identifier) {
    if (field.axis == Axis::number) readable.worth = 0.35;
    return out.offer(readable);
  }

  const std::vector<std::string> formats =
      usual_formats(profile::formats_of(field.column.dictionary), field.filled);
  const bool numbers = field.axis == Axis::number;
  const bool is_fixed = formats.size() == 1 && formats[0].size() >= least_fixed_digits;
  if (field.distinct() > 1 && !formats.empty() && (!numbers || is_fixed) &&
      out.offer({RuleKind::format, {column}, generalized(formats), 0.65})) {
    return true;
  }
  if (!numbers || !out.confirm(readable)) return false;
  // That ids are numbers is news only where some are not.
  if (out.is_news(readable)) out.rules.push_back(readable);
  return true;
}

void suggest_length(Suggestions& out, size_t column) {
  const Field& field = out.fields[column];
  if (!field.is_text() || field.distinct() < 2 || !out.wants(RuleKind::length)) return;
  std::map<size_t, uint64_t> rows;
  for (Code code = 0; code < field.distinct(); ++code) {
    const Dictionary& values = field.column.dictionary;
    rows[utf8::length(values.value(code))] += values.count(code);
  }
  Vector<Counted> lengths;
  for (const auto& [length, count] : rows) {
    if (count >= dominant_share * field.filled && length > 0 && field.distinct() >= 5 &&
        (field.axis != Axis::number || length >= least_fixed_digits)) {
      out.offer({RuleKind::length, {column}, Length{length, length}, 0.5});
      return;
    }
    lengths.push_back({static_cast<double>(length), count});
  }
  // That no name has yet been longer is an accident.
  if (!out.asks_for(RuleKind::length) || field.axis != Axis::none) return;
  if (const std::optional<Between> range = usual_range(lengths, Axis::number, 0)) {
    const Length length{1, static_cast<size_t>(range->high)};
    out.offer({RuleKind::length, {column}, length, 0.2});
  }
}

void suggest_range(Suggestions& out, size_t column) {
  const Field& field = out.fields[column];
  if (field.axis == Axis::none || field.axis == Axis::time_of_day || field.is_identifier ||
      !out.wants(RuleKind::range)) {
    return;
  }
  Vector<Counted> values;
  for (Code code = 0; code < field.distinct(); ++code) {
    values.push_back({field.positions[code], field.column.dictionary.count(code)});
  }
  const std::optional<Between> range = usual_range(std::move(values), field.axis, field.decimals);
  if (!range) return;
  Rule rule{RuleKind::range, {column}, *range, 0.5};
  if (!out.confirm(rule)) return;
  if (field.axis == Axis::number || out.is_news(rule)) {
    out.rules.push_back(rule);
  }
}

}  // namespace

void suggest_column_rules(Suggestions& out) {
  suggest_not_null(out);
  for (size_t column = 0; column < out.fields.size(); ++column) {
    check_interrupts();
    if (out.fields[column].filled < min_values || suggest_domain(out, column)) continue;
    if (!suggest_format(out, column)) suggest_length(out, column);
    suggest_range(out, column);
  }
}

}  // namespace rinse::discover
