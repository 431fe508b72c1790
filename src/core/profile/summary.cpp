#include "core/profile/summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/column/hash.h"
#include "core/format/format.h"

// A stored summary is: the version byte, the type's name, the bound, the rows, the NULLs, whether
// it is a sketch, the dictionary or the sketch, and a hash of all that.
namespace rinse::profile {
namespace {

constexpr uint8_t version = 1;

// What a dictionary spends on a value beside its bytes, on average.
constexpr size_t bytes_per_value = 64;

// What a spill of long values takes at most, beside their dictionary.
constexpr size_t room_to_spill = 16 << 20;

size_t sample_size(size_t max_bytes) { return std::clamp<size_t>(max_bytes / 512, 512, 16384); }
size_t counters(size_t max_bytes) { return sample_size(max_bytes) / 8; }

// Each spill reworks the sketch, which must not happen for every few values.
size_t spill_size(size_t max_bytes) { return std::clamp<size_t>(max_bytes / 2, 64 << 10, 8 << 20); }

std::string common_type(const std::string& a, const std::string& b) {
  if (a == b) return a;
  if (is_number(kind_of_type(a)) && is_number(kind_of_type(b))) {
    const bool whole = kind_of_type(a) == Kind::integer && kind_of_type(b) == Kind::integer;
    return whole ? "bigint" : "numeric";
  }
  throw Error(sqlstate::pack("42804"),
              fmt::format("cannot merge a summary of type {} with one of type {}", a, b),
              "Cast the values to one type before rinse.summarize.");
}

// Values of one length mostly share their format, so each run of those is visited once.
template <typename Visit>
void for_each_format(const Dictionary& values, const Visit& visit) {
  struct Run {
    std::string format;
    uint64_t count = 0;
  };
  // The longer ones share the last.
  std::array<Run, 64> runs;
  std::string buffer;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    const std::string_view value = values.value(code);
    ticker.tick(1 + value.size() / 64);
    if (buffer.size() < value.size()) buffer.resize(value.size());
    const std::string_view format(buffer.data(), format::write_exact(value, buffer.data()));
    Run& run = runs[std::min(format.size(), runs.size() - 1)];
    if (format != run.format) {
      if (run.count > 0) visit(run.format, std::exchange(run.count, 0));
      run.format = format;
    }
    run.count += values.count(code);
  }
  for (const Run& run : runs) {
    if (run.count > 0) visit(run.format, run.count);
  }
}

// Free text has as many formats as values, and there is no room for all of both.
void add_formats(FrequentValues& frequent, const Dictionary& values, size_t max_bytes) {
  Dictionary formats;
  for_each_format(values, [&](std::string_view format, uint64_t count) {
    formats.add(format, count);
    if (formats.bytes() < spill_size(max_bytes) / 2) return;
    frequent.add(std::exchange(formats, {}), counters(max_bytes));
  });
  frequent.add(formats, counters(max_bytes));
}

}  // namespace

Kind kind_of_type(std::string_view type) {
  if (type == "smallint" || type == "integer" || type == "bigint") return Kind::integer;
  if (type == "numeric" || type == "real" || type == "double precision") return Kind::decimal;
  if (type == "boolean") return Kind::boolean;
  if (type == "date") return Kind::date;
  if (type == "time without time zone") return Kind::time;
  if (type == "timestamp without time zone" || type == "timestamp with time zone") {
    return Kind::timestamp;
  }
  if (type == "uuid") return Kind::uuid;
  const bool by_content = type == "text" || type == "json" || type == "jsonb" || type == "money";
  return by_content ? Kind::text : Kind::category;
}

InferredType as_declared(Kind declared) {
  return {.kind = declared,
          .date_order = parse::DateOrder::ymd,
          .decimal_mark = parse::DecimalMark::point};
}

Dictionary formats_of(const Dictionary& values, uint64_t part, uint64_t parts) {
  Dictionary formats;
  for_each_format(values, [&](std::string_view format, uint64_t count) {
    if (parts == 1 || hash(format, 1) % parts == part) formats.add(format, count);
  });
  return formats;
}

void Sketch::add(const Dictionary& values, std::string_view type, size_t max_bytes) {
  const Kind declared = kind_of_type(type);
  const bool by_content = declared == Kind::text;
  distinct.add(values);
  frequent.add(values, counters(max_bytes));
  add_formats(formats, values, max_bytes);
  sample.add(values, sample_size(max_bytes));
  text.add(values, TypeOrder(type), by_content);
  const auto tally = [&](std::initializer_list<Scale> scales) {
    for (const Scale scale : scales) {
      tallies[scale.way].add(values, scale, by_content);
    }
  };
  if (!by_content) {
    if (is_ordered(declared)) tally({scale_of(as_declared(declared))});
    return;
  }

  KindTally more;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code, ticker.tick(8)) {
    more.add(values.value(code), values.count(code));
  }
  kinds.merge(more);
  if (more.fitting(Kind::decimal) + more.fitting(Kind::code) > 0) {
    gather(decimal_marks, values);
    tally({Scale::number, Scale::number_with_point, Scale::number_with_comma});
  }
  if (more.fitting(Kind::timestamp) > 0) {
    gather(date_orders, values);
    tally({Scale::moment_dmy, Scale::moment_mdy, Scale::moment_ymd});
  }
  if (more.fitting(Kind::time) > 0) tally({Scale::time_of_day});
}

void Sketch::merge(const Sketch& other, std::string_view type, size_t max_bytes) {
  distinct.merge(other.distinct);
  frequent.merge(other.frequent, counters(max_bytes));
  formats.merge(other.formats, counters(max_bytes));
  sample.merge(other.sample, sample_size(max_bytes));
  text.merge(other.text, TypeOrder(type));
  kinds.merge(other.kinds);
  for (size_t i = 0; i < date_orders.votes.size(); ++i) {
    date_orders.votes[i] += other.date_orders.votes[i];
  }
  date_orders.ambiguous += other.date_orders.ambiguous;
  decimal_marks.point += other.decimal_marks.point;
  decimal_marks.comma += other.decimal_marks.comma;
  for (size_t i = 0; i < scale_count; ++i)
    tallies[i].merge(other.tallies[i], static_cast<Scale::Way>(i));
}

void Sketch::write(ByteWriter& out) const {
  distinct.write(out);
  frequent.write(out);
  formats.write(out);
  sample.write(out);
  text.write(out);
  kinds.write(out);
  for (const uint64_t votes : date_orders.votes) out.count(votes);
  out.count(date_orders.ambiguous);
  out.count(decimal_marks.point);
  out.count(decimal_marks.comma);
  for (const Tally& tally : tallies) tally.write(out);
}

void Sketch::read(ByteReader& in, uint64_t rows) {
  distinct.read(in);
  frequent.read(in, rows);
  formats.read(in, rows);
  sample.read(in, rows);
  text.read(in, rows);
  kinds.read(in, rows);
  for (uint64_t& votes : date_orders.votes) votes = in.count(rows);
  date_orders.ambiguous = in.count(rows);
  decimal_marks.point = in.count(rows);
  decimal_marks.comma = in.count(rows);
  for (Tally& tally : tallies) tally.read(in, rows);
}

void Summary::account_for_values_from(Code first) {
  for (Code code = first; code < values_.size(); ++code) {
    bytes_ += bytes_per_value + values_.value(code).size();
  }
  if (bytes_ > (sketch_ ? spill_size(max_bytes_) : max_bytes_)) spill();
}

void Summary::spill() {
  // Threads take turns where there may be room for only one.
  static std::mutex mutex;
  std::unique_lock turn(mutex, std::defer_lock);
  if (memory::available() < 2 * room_to_spill * parallel::threads()) turn.lock();
  if (!sketch_) sketch_ = std::make_unique<Sketch>();
  sketch_->add(values_, type_, max_bytes_);
  values_ = Dictionary();
  bytes_ = 0;
}

void Summary::settle() {
  if (sketch_ && values_.size() > 0) spill();
}

void Summary::add(Cell cell) {
  ++rows_;
  if (is_null(cell)) {
    ++nulls_;
    return;
  }
  const Code known = values_.size();
  if (values_.add(cell) == known) account_for_values_from(known);
}

void Summary::add(std::span<const Cell> cells) {
  const Code known = values_.size();
  std::vector<Code> codes(cells.size());
  values_.add(cells, codes);
  rows_ += cells.size();
  nulls_ += std::count(codes.begin(), codes.end(), null_code);
  account_for_values_from(known);
}

void Summary::lower_bound_to(size_t max_bytes) {
  max_bytes_ = std::min(max_bytes_, max_bytes);
  account_for_values_from(values_.size());
}

void Summary::merge(const Summary& other) {
  if (other.rows_ == 0) return;
  if (other.rows_ > max_count - rows_) {
    throw Error(sqlstate::program_limit_exceeded,
                fmt::format("a summary cannot count more than {} rows", max_count),
                "Merge fewer summaries.");
  }
  type_ = rows_ == 0 ? other.type_ : common_type(type_, other.type_);
  if (rows_ == 0) max_bytes_ = other.max_bytes_;
  lower_bound_to(other.max_bytes_);
  rows_ += other.rows_;
  nulls_ += other.nulls_;
  if (other.sketch_) {
    if (!sketch_) spill();
    sketch_->merge(*other.sketch_, type_, max_bytes_);
  }
  InterruptTicker ticker;
  for (Code code = 0; code < other.values_.size(); ++code, ticker.tick()) {
    const Code known = values_.size();
    values_.add(other.values_.value(code), other.values_.count(code));
    account_for_values_from(known);
  }
}

void Summary::write(ByteWriter& out) const {
  out.count(version);
  out.text(type_);
  out.count(std::min<uint64_t>(max_bytes_, max_count));
  out.count(rows_);
  out.count(nulls_);
  out.count(sketch_ ? 1 : 0);
  if (sketch_) {
    sketch_->write(out);
  } else {
    out.dictionary(values_);
  }
  out.word(hash(out.written()));
}

Summary Summary::read(std::string_view stored, bool any_bytes) {
  require_intact(stored.size() > sizeof(uint64_t), "It ends too soon.");
  const std::string_view contents = stored.substr(0, stored.size() - sizeof(uint64_t));
  require_intact(ByteReader(stored.substr(contents.size()), any_bytes).word() == hash(contents),
                 "Its checksum is wrong.");
  ByteReader in(contents, any_bytes);
  if (const uint64_t found = in.count(); found != version) {
    throw Error(
        sqlstate::pack("0A000"),
        fmt::format("the summary has version {}, and this release reads {}", found, version),
        "Use the release of pg_rinse that made it.");
  }
  Summary summary{std::string(in.text())};
  summary.max_bytes_ = in.count();
  summary.rows_ = in.count();
  summary.nulls_ = in.count(summary.rows_);
  const uint64_t values = summary.rows_ - summary.nulls_;
  if (in.count(1) == 1) {
    require_intact(values > 0, "It has a sketch of no values.");
    summary.sketch_ = std::make_unique<Sketch>();
    summary.sketch_->read(in, values);
  } else {
    summary.values_ = in.dictionary(values);
    require_intact(total_count(summary.values_) == values, "Its counts do not add up.");
    summary.account_for_values_from(0);
  }
  require_intact(in.at_end(), "It goes on past its end.");
  return summary;
}

void add_rows(std::span<Summary> summaries, const RowGroup& rows, size_t budget) {
  rows.for_each_column([&](size_t i, std::span<const Cell> cells) { summaries[i].add(cells); });
  std::vector<size_t> needs;
  needs.reserve(summaries.size());
  for (const Summary& summary : summaries) needs.push_back(summary.bytes_needed());
  std::sort(needs.begin(), needs.end());
  const size_t most_for_one = budget - std::min(budget / 2, room_to_spill);
  for (size_t i = 0; i < needs.size(); budget -= needs[i++]) {
    const size_t share = std::min(budget / (needs.size() - i), most_for_one);
    if (needs[i] <= share) continue;
    for (Summary& summary : summaries) summary.lower_bound_to(share);
    return;
  }
}

}  // namespace rinse::profile
