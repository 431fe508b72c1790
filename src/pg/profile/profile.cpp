// What users ask of a summary, and of all the columns of a table.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/parse/plain.h"
#include "core/profile/distribution.h"
#include "core/text/utf8.h"
#include "pg/profile/examination.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/summary/summary.h"

namespace rinse::pg {
namespace {

using profile::Stats;
using profile::Summary;

std::string bar(uint64_t count, uint64_t largest) {
  constexpr double full = 30;
  const double length = count == 0 ? 0 : full * static_cast<double>(count) / largest;
  return std::string(static_cast<size_t>(std::ceil(length)), '#');
}

Value listing(Args args, Dictionary (*top_of)(const Summary&, size_t)) {
  const Summary summary = summary_from(args.bytes(0));
  const Dictionary top = top_of(summary, count_argument(args, 1, 0));
  Rows rows(args);
  for (Code code = 0; code < top.size(); ++code) {
    rows.add({top.value(code), top.count(code),
              share(top.count(code), summary.rows() - summary.nulls()),
              bar(top.count(code), top.count(0))});
  }
  return Rows::done();
}

// Rounded down, so that 1 means that every value fits.
Value fit_of(const profile::InferredType& inferred) {
  if (inferred.present == 0) return {};
  if (inferred.fitting < inferred.present && inferred.fit() > 0.9999) return share(9999, 10000);
  return share(inferred.fitting, inferred.present);
}

Value date_order_of(const Stats& stats) {
  if (stats.inferred.ambiguous_dates) return "ambiguous";
  if (stats.typed || stats.inferred.date_order == parse::DateOrder::unknown) return {};
  return name_of(stats.inferred.date_order);
}

Value decimal_mark_of(const Stats& stats) {
  if (stats.typed || stats.inferred.decimal_mark == parse::DecimalMark::unknown) return {};
  return stats.inferred.decimal_mark == parse::DecimalMark::point ? "." : ",";
}

Value error_share(double error) {
  return share(static_cast<uint64_t>(std::ceil(error * 1e4)), 10000);
}

// On one line, and of `width` characters at most.
std::optional<std::string> shown(std::optional<std::string_view> text,
                                 std::optional<uint64_t> width) {
  if (!text || !width) return std::optional<std::string>(text);
  std::string line(utf8::prefix(*text, *width));
  if (line.size() < text->size() && *width > 2) {
    line = std::string(utf8::prefix(*text, *width - 2)) + "..";
  }
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
  return line;
}

struct ColumnProfile {
  Stats stats;
  std::optional<std::string> top_value;
  std::optional<std::string> top_format;
};

ColumnProfile profile_of(const Summary& summary, const Stats& stats,
                         std::optional<uint64_t> width) {
  ColumnProfile result = {stats, {}, {}};
  const profile::Kind kind = result.stats.inferred.kind;
  // A number, a time or a UUID would be another value, or none, if it were cut.
  const bool typed = profile::is_ordered(kind) || kind == profile::Kind::uuid;
  const auto show = [&](std::optional<std::string_view> text) {
    const bool whole = typed && text && text->size() <= parse::Plain::max_bytes;
    return shown(text, whole ? std::nullopt : width);
  };
  const auto first = [&](const Dictionary& top) {
    return top.size() > 0 ? show(top.value(0)) : std::nullopt;
  };
  result.top_value = first(profile::top_values(summary, 1));
  result.top_format = first(profile::top_formats(summary, 1));
  if (!profile::is_ordered(kind)) {
    result.stats.min = show(result.stats.min);
    result.stats.max = show(result.stats.max);
  }
  return result;
}

// A summary has no name, neighbours or settings.
Stats stats_by_values(const Summary& summary) {
  return profile::stats_of(summary, semantics::reading_of(summary).inferred);
}

Selection selection_of(const Source& source, Args args) {
  return {source.columns(args.optional_texts(1)), args.optional_count(2)};
}

}  // namespace

RINSE_FUNCTION(stats) {
  const Summary summary = summary_from(args.bytes(0));
  const semantics::Reading reading = semantics::reading_of(summary);
  const Stats stats = profile::stats_of(summary, reading.inferred);
  const profile::InferredType& inferred = stats.inferred;
  const bool numbers = profile::is_number(inferred.kind);
  const auto only_if = [](bool known, Value value) { return known ? value : Value(); };
  const bool any = inferred.present > 0;
  const bool exact = summary.exact();
  return row(
      args,
      {summary.rows(),
       summary.nulls(),
       inferred.missing,
       stats.distinct,
       exact,
       name_of(inferred.kind),
       fit_of(inferred),
       short_name_of(reading.sql_type, summary),
       stats.min,
       stats.max,
       only_if(numbers, stats.mean()),
       only_if(numbers, stats.standard_deviation()),
       only_if(numbers, stats.tally.negatives),
       only_if(any, stats.text.min_length),
       only_if(any, stats.text.max_length),
       stats.is_unique,
       only_if(any, stats.text.total_length / static_cast<double>(stats.text.present)),
       !numbers && stats.mean() ? Value(profile::canonical(*stats.mean(), inferred.kind)) : Value(),
       date_order_of(stats),
       decimal_mark_of(stats),
       error_share(exact ? 0 : profile::DistinctCounter::error),
       exact ? 0 : std::max(summary.sketch().frequent.error(), summary.sketch().formats.error()),
       error_share(profile::rank_error(summary, stats))});
}

RINSE_FUNCTION(top_values) { return listing(args, profile::top_values); }

RINSE_FUNCTION(top_formats) { return listing(args, profile::top_formats); }

RINSE_FUNCTION(histogram) {
  const Summary summary = summary_from(args.bytes(0));
  const std::vector<profile::Bin> bins =
      profile::histogram(summary, stats_by_values(summary), count_argument(args, 1, 1, 10000));
  uint64_t total = 0;
  uint64_t largest = 0;
  for (const profile::Bin& bin : bins) {
    total += bin.count;
    largest = std::max(largest, bin.count);
  }
  Rows rows(args);
  for (const auto& [low, high, count] : bins) {
    rows.add({low, high, count, share(count, total), bar(count, largest)});
  }
  return Rows::done();
}

RINSE_FUNCTION(quantile) {
  const double q = share_argument(args, 1);
  const Summary summary = summary_from(args.bytes(0));
  return profile::quantile(summary, stats_by_values(summary), q);
}

RINSE_FUNCTION(summaries) {
  const Source source(args.oid(0));
  const Selection selection = selection_of(source, args);
  std::vector<Summary> summaries =
      summarize_columns(source, selection, max_bytes_argument(args, 3));
  const Oid type = summary_type();
  Rows rows(args);
  for (size_t i = 0; i < summaries.size(); ++i) {
    rows.add({selection.columns[i].name, stored(summaries[i], type)});
    summaries[i] = Summary();
  }
  return Rows::done();
}

RINSE_FUNCTION(profile) {
  const Source source(args.oid(0));
  const Selection selection = selection_of(source, args);
  const std::optional<uint64_t> width = args.optional_count(3);
  std::vector<Summary> summaries = summarize_columns(source, selection);
  const Examination examined(source, selection, summaries);
  const std::vector<semantics::Reading>& readings = examined.readings;
  std::vector<ColumnProfile> profiles(summaries.size());
  for_each_summary(summaries, "counting formats", [&](size_t i) {
    profiles[i] = profile_of(summaries[i], examined.stats[i], width);
  });

  Rows rows(args);
  for (size_t i = 0; i < summaries.size(); ++i) {
    const std::string& name = selection.columns[i].name;
    const auto& [stats, top_value, top_format] = profiles[i];
    if (stats.inferred.is_ambiguous() && !readings[i].doubts.empty()) {
      const semantics::Doubt& doubt = readings[i].doubts[0];
      notice(fmt::format("column {}: {}", in_quotes(name), doubt.message), doubt.hint);
    }
    rows.add({name, name_of(stats.inferred.kind), fit_of(stats.inferred), summaries[i].nulls(),
              stats.inferred.missing, stats.distinct, stats.min, stats.max, top_value, top_format,
              summaries[i].exact()});
  }
  return Rows::done();
}

}  // namespace rinse::pg
