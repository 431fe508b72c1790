#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "core/discover/rule.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

namespace rinse::discover {
namespace {

using Axis = Field::Axis;
using Type = Declared::Type;

constexpr ptrdiff_t failing_values_shown = 3;

template <typename Items, typename Write>
std::string joined(const Items& items, std::string_view separator, const Write& write) {
  std::string text;
  for (const auto& item : items) text.append(text.empty() ? "" : separator).append(write(item));
  return text;
}

// What the readers call the field's kind.
std::string_view reader_kind(const Field& field) {
  return field.axis == Axis::number ? "number" : name_of(field.inferred.kind);
}

// The arguments that tell a reader what the column as a whole shows.
std::string reader_options(const Field& field) {
  if (field.axis == Axis::number) {
    return field.inferred.decimal_mark == parse::DecimalMark::comma ? ", locale => 'de'" : "";
  }
  const parse::DateOrder order = field.inferred.date_order;
  if (!profile::has_date(field.inferred.kind)) return "";
  std::string options;
  if (order != parse::DateOrder::unknown)
    options = fmt::format(", date_order => '{}'", name_of(order));
  if (field.inferred.first_year != parse::DateOptions().first_year) {
    options += fmt::format(", first_year => {}", field.inferred.first_year);
  }
  return options;
}

class Writer {
 public:
  Writer(const Rule& rule, const Fields& fields, const Quoting& quote)
      : columns_(rule.columns), fields_(fields), field_(fields[columns_.front()]), quote_(quote) {}

  std::string name(size_t column) const { return quote_.name(fields_[column].column.name); }

  std::string literal(size_t column, Code code) const {
    const std::string_view value = fields_[column].column.dictionary.value(code);
    return fields_[column].declared.type == Type::integer ? std::string(value) : quote_.text(value);
  }

  std::string operator()(const NotNull& test) const {
    if (test.nor_missing && !field_.is_text()) return present() + " IS NOT NULL";
    if (test.nor_missing) return fmt::format("rinse.null_if_missing({}) IS NOT NULL", present());
    return joined(columns_, " AND ", [&](size_t column) { return name(column) + " IS NOT NULL"; });
  }
  std::string operator()(const IsNull& /*test*/) const { return subject() + " IS NULL"; }
  std::string operator()(const Unique& /*test*/) const {
    return fmt::format("UNIQUE ({})", names(columns_));
  }
  std::string operator()(const OneOf& test) const {
    const std::string values =
        joined(test.codes, ", ", [&](Code code) { return literal(columns_.front(), code); });
    return subject() + (test.codes.size() == 1 ? " = " + values : " IN (" + values + ")");
  }
  std::string operator()(const Between& test) const {
    const std::string value = position(columns_.front());
    if (std::isinf(test.high)) return value + " >= " + bound(test.low);
    return fmt::format("{} BETWEEN {} AND {}", value, bound(test.low), bound(test.high));
  }
  std::string operator()(const Length& test) const {
    const std::string length = fmt::format("char_length({})", present());
    if (test.low == test.high) return fmt::format("{} = {}", length, test.high);
    return fmt::format("{} BETWEEN {} AND {}", length, test.low, test.high);
  }
  std::string operator()(const HasFormat& test) const {
    const std::string formats = joined(test.formats, ", ", quote_.text);
    if (test.style == format::Style::exact)
      return fmt::format("rinse.has_format({}, {})", present(), formats);
    return fmt::format("rinse.format_of({}, 'compact') IN ({})", present(), formats);
  }
  std::string operator()(const Readable& /*test*/) const {
    return fmt::format("rinse.why_not({}, '{}'{}) IS NULL", present(), reader_kind(field_),
                       reader_options(field_));
  }
  std::string operator()(const Determined& /*test*/) const {
    return fmt::format("({}) DETERMINES {}", names(columns_.first(columns_.size() - 1)),
                       name(columns_.back()));
  }
  std::string operator()(const Ordered& /*test*/) const {
    return position(columns_[0]) + " >= " + position(columns_[1]);
  }

  std::string operator()(const Formula& test) const {
    // By Formula::Shape.
    constexpr std::array patterns = {"{0}",
                                     "{0} * {3}",
                                     "{0} + {1}",
                                     "{0} * {1}",
                                     "{0} + {1} + {2}",
                                     "{0} + {1} - {2}",
                                     "{0} * {1} + {2}",
                                     "{0} * {1} - {2}",
                                     "{0} * {1} * (1 - {2})"};
    std::array<std::string, 4> terms;
    for (size_t i = 0; i < columns_.size(); ++i) {
      terms[i] = position(columns_[i]);
      if (fields_[columns_[i]].declared.type == Type::real) terms[i] += "::float8";
    }
    // Arithmetic on two integers could overflow, and raise an error.
    const auto is_integer = [&](size_t i) {
      return i >= columns_.size() || fields_[columns_[i]].declared.type == Type::integer;
    };
    if (test.shape != Formula::Shape::copy && is_integer(1) && is_integer(2))
      terms[1] += "::numeric";
    const std::string computed = fmt::format(fmt::runtime(patterns[static_cast<int>(test.shape)]),
                                             terms[1], terms[2], terms[3], test.factor);
    if (test.tolerance == 0) return terms[0] + " = " + computed;
    return fmt::format("abs({} - ({})) <= {}", terms[0], computed, test.tolerance);
  }

  std::string operator()(const Sequence& test) const {
    std::string number = position(columns_.front());
    if (field_.axis != Axis::number) {
      const std::string pattern = quote_.text('^' + test.prefix + "([0-9]{1,15})$");
      number = fmt::format("substring({} FROM {})::bigint", subject(), pattern);
    }
    std::string text = fmt::format("{} >= {}", number, test.first);
    if (test.step == 1) return text;
    return text + fmt::format(" AND {} % {} = {}", number, test.step, test.first % test.step);
  }

 private:
  std::string subject() const { return name(columns_.front()); }

  std::string names(std::span<const size_t> columns) const {
    return joined(columns, ", ", [&](size_t column) { return name(column); });
  }

  // The column, with NULL for its owner's stand-ins.
  std::string present(size_t column) const {
    std::string text = name(column);
    for (const Code code : fields_[column].stand_ins) {
      text = fmt::format("nullif({}, {})", text, literal(column, code));
    }
    return text;
  }
  std::string present() const { return present(columns_.front()); }

  // SQL for Field::at().
  std::string position(size_t column) const {
    const Field& field = fields_[column];
    if (!field.is_text()) return present(column);
    return fmt::format("rinse.read_{}({}{})", reader_kind(field), present(column),
                       reader_options(field));
  }

  // Bounds on dates fall on midnights.
  std::string bound(double value) const {
    if (field_.axis == Axis::number) return fmt::format("{}", value);
    const auto days = static_cast<int>(std::lround(value / parse::microseconds_per_day));
    return quote_.text(parse::Date::from_days(days).to_string() +
                       (field_.axis == Axis::instant ? " 00:00+00" : ""));
  }

  std::span<const size_t> columns_;
  const Fields& fields_;
  const Field& field_;
  const Quoting& quote_;
};

// Lower-case words with underscores between, so that the name needs no quotes.
std::string slug(std::string_view text) {
  std::string words;
  for (const char c : text::fold(utf8::prefix(text, 100))) {
    if (ascii::is_alphanumeric(c)) {
      words += c;
    } else if (!words.empty() && words.back() != '_') {
      words += '_';
    }
  }
  words.resize(std::min<size_t>(words.size(), 24));
  if (words.ends_with('_')) words.pop_back();
  return words.empty() ? "value" : words;
}

std::string describe_gaps(const Sequence& sequence) {
  const std::string run = fmt::format("{} to {}", sequence.first, sequence.last);
  if (sequence.gaps == 0) return run + " without gaps";
  const auto& shown = sequence.first_gaps;
  const std::string gaps = joined(shown, ", ", [](const auto& gap) {
    return gap.first == gap.second ? std::to_string(gap.first)
                                   : fmt::format("{}-{}", gap.first, gap.second);
  });
  return fmt::format("{} with {} missing in {} gap{}: {}{}", run, sequence.missing, sequence.gaps,
                     sequence.gaps == 1 ? "" : "s", gaps,
                     shown.size() < sequence.gaps ? ", ..." : "");
}

}  // namespace

std::string definition(const Rule& rule, const Fields& fields, const Quoting& quote) {
  const Writer writer(rule, fields, quote);
  std::string test = std::visit(writer, rule.test);
  if (!rule.when) return test;
  return fmt::format("{} <> {} OR {}", writer.name(rule.when->column),
                     writer.literal(rule.when->column, rule.when->code), test);
}

std::string suggested_name(const Rule& rule, const Fields& fields) {
  const auto name = [&](size_t column) { return slug(fields[column].column.name); };
  const std::string first = name(rule.columns.front());
  const std::string last = name(rule.columns.back());
  const bool several = rule.columns.size() > 1;
  switch (rule.kind) {
    case RuleKind::not_null: return several ? "required_columns" : first + "_not_null";
    case RuleKind::unique: return (several ? first + '_' + last : first) + "_unique";
    case RuleKind::dependency: return last + "_by_" + first;
    case RuleKind::order:
      return first + (fields[rule.columns[0]].axis == Axis::number ? "_at_least_" : "_after_") +
             last;
    case RuleKind::if_then:
      return first + "_if_" +
             slug(fields[rule.when->column].column.dictionary.value(rule.when->code));
    default: return fmt::format("{}_{}", first, name_of(rule.kind));
  }
}

std::string detail(const Rule& rule, const Fields& fields) {
  if (const auto* sequence = std::get_if<Sequence>(&rule.test)) return describe_gaps(*sequence);
  if (rule.failed == 0 || rule.columns.size() > 1) return "";
  Rule checked = rule;
  Dictionary failing;
  for (const Row row : check(checked, fields)) {
    const Cell cell = fields[rule.columns.front()].column.cell(row);
    if (!is_null(cell)) failing.add(utf8::prefix(cell, FailingValues::most_characters));
  }
  FailingValues commonest;
  for (Code code = 0; code < failing.size(); ++code)
    commonest.add(failing.value(code), failing.count(code));
  return commonest.in_words();
}

void FailingValues::add(std::string_view value, uint64_t rows) {
  const auto is_ahead = [&](const auto& other) {
    return other.first > rows || (other.first == rows && other.second < value);
  };
  const auto place = std::ranges::partition_point(commonest_, is_ahead);
  if (place - commonest_.begin() > failing_values_shown) return;
  commonest_.emplace(place, rows, value);
  if (std::ssize(commonest_) > failing_values_shown + 1) commonest_.pop_back();
}

std::string FailingValues::in_words() const {
  const auto shown =
      std::span(commonest_).first(std::min(failing_values_shown, std::ssize(commonest_)));
  const std::string values = joined(shown, ", ", [&](const auto& one) {
    const std::string_view start = utf8::prefix(one.second, 24);
    return fmt::format("\"{}{}\"", start, start.size() < one.second.size() ? "..." : "");
  });
  return commonest_.size() > shown.size() ? values + ", ..." : values;
}

}  // namespace rinse::discover
