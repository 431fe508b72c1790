#include "core/drift/summary.h"

#include <cmath>

#include "core/base/error.h"
#include "core/profile/bytes.h"

namespace rinse::drift {
namespace {

constexpr uint64_t layout_version = 1;
constexpr uint64_t most_items = 2000;

// The numbers of a column in their stored order, each with the interval that it lies in.
template <typename Column, typename Visit>
void for_each_number(Column& column, const Visit& visit) {
  for (auto* share : {&column.filled, &column.commonest, &column.numbers, &column.dates,
                      &column.negative, &column.zero}) {
    visit(*share, 0, 1);
  }
  visit(column.count, 0, 1e19);
  visit(column.largest, -1e3, 1e3);
  for (auto* moments : {&column.length, &column.size}) {
    visit(moments->count, 0, 1e19);
    visit(moments->mean, -1e3, 1e3);
    visit(moments->deviation, 0, 1e3);
    visit(moments->kurtosis, 0, 1e19);
  }
  for (auto& share : column.order_votes) visit(share, 0, 1);
  for (auto& days : column.days) {
    for (auto* day : {&days.middle, &days.late, &days.latest}) visit(*day, -1e6, 3e6);
  }
}

double read_real(profile::ByteReader& in, double low, double high) {
  const double number = in.real();
  profile::require_intact(number >= low && number <= high, "a number is out of range");
  return number;
}

ColumnSummary read_column(profile::ByteReader& in) {
  ColumnSummary column;
  column.name = in.text();
  column.is_measured = in.count(1) == 1;
  if (!column.is_measured) return column;
  for_each_number(
      column, [&](double& number, double low, double high) { number = read_real(in, low, high); });
  for (Tally* tally : {&column.values, &column.formats, &column.units}) {
    for (uint64_t left = in.count(most_items); left > 0; --left) {
      const std::string label(in.text());
      (*tally)[label] = read_real(in, 0, 1);
    }
  }
  return column;
}

}  // namespace

std::string to_bytes(const Summary& summary) {
  profile::ByteWriter out;
  out.count(layout_version);
  out.count(summary.rows);
  out.word(summary.digest);
  out.real(summary.sampled);
  out.real(summary.repeats);
  out.count(summary.first_hashes.size());
  for (const uint64_t hash : summary.first_hashes) out.word(hash);
  out.count(summary.columns.size());
  for (const ColumnSummary& column : summary.columns) {
    out.text(column.name);
    out.count(column.is_measured ? 1 : 0);
    if (!column.is_measured) continue;
    for_each_number(column, [&](double number, double, double) { out.real(number); });
    for (const Tally* tally : {&column.values, &column.formats, &column.units}) {
      out.count(tally->size());
      for (const auto& [label, share] : *tally) {
        out.text(label);
        out.real(share);
      }
    }
  }
  return std::string(out.written());
}

std::optional<Summary> from_bytes(std::string_view bytes, bool any_encoding) {
  try {
    profile::ByteReader in(bytes, any_encoding);
    if (in.count() != layout_version) return std::nullopt;
    Summary summary;
    summary.rows = in.count();
    summary.digest = in.word();
    summary.sampled = read_real(in, summary.rows > 0 ? 0.5 : 0, 1e19);
    summary.repeats = read_real(in, 0, 1);
    summary.first_hashes.resize(in.count(most_items));
    for (uint64_t& hash : summary.first_hashes) hash = in.word();
    summary.columns.resize(in.count(most_items));
    for (ColumnSummary& column : summary.columns) column = read_column(in);
    return in.at_end() ? std::optional(std::move(summary)) : std::nullopt;
  } catch (const Error& error) {
    if (error.code() != sqlstate::invalid_binary_representation) throw;
    return std::nullopt;
  }
}

}  // namespace rinse::drift
