#include "core/flow/duplicates.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/match/spilled_matcher.h"

namespace rinse::flow {
namespace {

using match::Row;

// The rows that have a match, cluster by cluster and then by key.
Vector<Row> clustered_rows(const match::Clusters& clusters, const rinse::Column& keys) {
  Vector<uint32_t> sizes(keys.rows() + 1);
  for (const uint32_t number : clusters.numbers) ++sizes[number];
  Vector<Row> rows;
  for (Row row = 0; row < keys.rows(); ++row) {
    if (sizes[clusters.numbers[row]] > 1) rows.push_back(row);
  }
  interruptible_sort(rows, [&](Row a, Row b) {
    if (clusters.numbers[a] != clusters.numbers[b])
      return clusters.numbers[a] < clusters.numbers[b];
    return match::key_before(keys.cell(a), keys.cell(b));
  });
  return rows;
}

uint64_t hash_of_values(const match::Table& table, Row row) {
  uint64_t values = 0;
  for (const rinse::Column& column : table.columns) {
    const Cell cell = column.cell(row);
    values = is_null(cell) ? hash({}, ~values) : hash(cell, values);
  }
  return values;
}

bool are_copies(const match::Table& table, std::span<const Row> rows) {
  return std::ranges::all_of(table.columns, [&](const rinse::Column& column) {
    const auto is_equal = [&](Row row) { return column.codes[row] == column.codes[rows[0]]; };
    return std::ranges::all_of(rows, is_equal);
  });
}

}  // namespace

ComparedRows::ComparedRows(Names columns, const semantics::TableInfo* info,
                           const Verdicts& verdicts)
    : table_(std::move(columns)), verdicts_(verdicts) {
  table_.info = info;
}

void ComparedRows::locate_verdicts() {
  Dictionary keys;
  for (const auto& [pair, same] : verdicts_) {
    keys.add(pair.first);
    keys.add(pair.second);
  }
  const Vector<std::optional<Row>> rows = table_.find(keys);
  located_.clear();
  for (const auto& [pair, same] : verdicts_) {
    const std::optional<Row> a = rows[*keys.find(pair.first)];
    const std::optional<Row> b = rows[*keys.find(pair.second)];
    if (a && b) located_.push_back({*a, *b, same});
  }
}

// That is quicker, and gives the same result.
bool ComparedRows::match_in_memory(const match::Options& options) {
  const uint64_t guess = rows() * (50 * (1 + table_.columns().size()) + 6 * table_.mean_bytes());
  if (guess > memory::available()) return false;
  try {
    loaded_.emplace(table_);
    for (auto row = table_.read(); row; ++row) loaded_->add(row->key, row->payload);
    auto matcher = std::make_unique<match::Matcher>(loaded_->table(), options);
    if (2 * matcher->bytes_to_work() <= memory::available()) findings_ = std::move(matcher);
  } catch (const memory::Exhausted&) {
    findings_.reset();
  }
  if (!findings_) loaded_.reset();
  return findings_ != nullptr;
}

const match::Findings& ComparedRows::match(match::Options options) {
  findings_.reset();
  loaded_.reset();
  locate_verdicts();
  options.verdicts = located_;
  if (!match_in_memory(options))
    findings_ = std::make_unique<match::SpilledMatcher>(std::vector{&table_}, options);
  return *findings_;
}

uint64_t ComparedRows::repeats_in(const std::string& column) {
  const size_t place = std::ranges::find(table_.columns(), column) - table_.columns().begin();
  Sorter<spill::Entry> values;
  table_.for_each_batch([&](const Batch& batch) {
    for (const Cell cell : batch.column(place)) {
      if (!is_null(cell)) values.add({hash(cell)});
    }
  });
  uint64_t repeats = 0;
  std::optional<uint64_t> last;
  InterruptTicker ticker;
  for (auto value = values.read(); value; ++value, ticker.tick())
    repeats += std::exchange(last, value->prefix) == value->prefix ? 1 : 0;
  return repeats;
}

Duplicates::Duplicates(ComparedRows& rows, const match::Options& options, bool takes_all) {
  const match::Findings& findings = rows.match(options);
  model_ = findings.model();
  findings.for_each_part([&](const match::Table& table, const match::Matcher& matcher,
                             std::span<const match::Verdict> verdicts) {
    add_part(table, matcher, verdicts, takes_all);
  });
  const auto repeats_in = [&](const std::string& column) { return rows.repeats_in(column); };
  copies_are_repeats_ = copies_ > 0 && model_.reading.relation != match::Relation::records &&
                        merge::identifies_rows(model_, repeats_in, copies_);
  for_each([&](const Repeat& repeat) { merged_ += repeat.doubt == nullptr ? 1 : 0; });
}

uint32_t Duplicates::place_of(const match::Reading& reading) {
  const size_t place =
      std::ranges::find_if(readings_,
                           [&](const match::Reading& known) {
                             return known.relation == reading.relation && known.why == reading.why;
                           }) -
      readings_.begin();
  if (place == readings_.size()) readings_.push_back(reading);
  return place;
}

void Duplicates::add_part(const match::Table& table, const match::Matcher& matcher,
                          std::span<const match::Verdict> verdicts, bool takes_all) {
  const match::Clusters clusters = matcher.clusters();
  Vector<bool> is_vouched_for(table.rows());
  for (const match::Verdict& verdict : verdicts) {
    if (verdict.same) is_vouched_for[verdict.row] = is_vouched_for[verdict.other_row] = true;
  }
  const Vector<Row> rows = clustered_rows(clusters, table.keys);
  InterruptTicker ticker;
  for (std::span<const Row> rest = rows; !rest.empty();) {
    size_t size = 1;
    while (size < rest.size() && clusters.numbers[rest[size]] == clusters.numbers[rest[0]]) ++size;
    ticker.tick(64 * size);
    const std::span<const Row> members = rest.first(size);
    rest = rest.subspan(size);
    const auto judged = [&] {
      const match::Reading reading = takes_all ? match::Reading() : matcher.judge(members);
      return place_of(reading.relation == match::Relation::records ? match::Reading() : reading);
    };
    // Where like rows are events or variants, the least difference may be the one that matters.
    const bool may_be_records =
        takes_all || model_.reading.relation == match::Relation::records ||
        std::ranges::all_of(members, [&](Row row) { return is_vouched_for[row]; });
    const bool are_equal = are_copies(table, members);
    copies_ += are_equal ? size - 1 : 0;
    const uint32_t usual = may_be_records ? judged() : place_of(model_.reading);
    if (readings_[usual].relation == match::Relation::twins) {
      add_divided(table, matcher.divide(members), clusters, usual);
      continue;
    }
    add_cluster(table, members, clusters, {usual, are_equal && !may_be_records ? judged() : usual});
  }
}

// Each part is merged, and is listed beside the first.
void Duplicates::add_divided(const match::Table& table, std::span<const Vector<Row>> parts,
                             const match::Clusters& clusters, uint32_t doubt) {
  const uint32_t records = place_of({});
  for (const Vector<Row>& part : parts) {
    check_interrupts();
    if (part.size() > 1) add_cluster(table, part, clusters, {records, records});
    if (part[0] != parts[0][0]) add_repeat(table, part[0], parts[0][0], clusters, {doubt, doubt});
  }
}

void Duplicates::add_repeat(const match::Table& table, Row row, Row first,
                            const match::Clusters& clusters, Readings readings) {
  std::string payload;
  spill::put(payload, table.keys.cell(first));
  spill::put(payload, clusters.probabilities[row]);
  spill::put(payload, readings);
  repeats_.add({0, table.keys.cell(row), payload});
}

void Duplicates::add_cluster(const match::Table& table, std::span<const Row> members,
                             const match::Clusters& clusters, Readings readings) {
  const uint64_t cluster = members_.size();
  for (const Row row : members) members_.add({hash_of_values(table, row), cluster, readings});
  for (const Row row : members.subspan(1)) add_repeat(table, row, members[0], clusters, readings);
  if (readings_[readings.usual].relation == match::Relation::records)
    differing_.add(table, members);
}

void Duplicates::for_each(FunctionRef<void(const Repeat&)> visit) const {
  InterruptTicker ticker;
  for (auto entry = repeats_.read(); entry; ++entry, ticker.tick(16)) {
    std::string_view payload = entry->payload;
    const auto first = spill::take<Cell>(payload);
    const auto probability = spill::take<float>(payload);
    visit({entry->key, first, probability, doubt_of(spill::take<Readings>(payload))});
  }
}

const match::Reading* Duplicates::doubt_of(Readings readings) const {
  const match::Reading& reading =
      readings_[copies_are_repeats_ ? readings.of_copies : readings.usual];
  return reading.relation == match::Relation::records ? nullptr : &reading;
}

void KeysByValues::add(const match::Table& some_rows) {
  InterruptTicker ticker;
  for (Row row = 0; row < some_rows.rows(); ++row, ticker.tick(16 * some_rows.columns.size()))
    keys_.add({hash_of_values(some_rows, row), {}, some_rows.keys.cell(row)});
}

bool Duplicates::label(KeysByValues& rows, FunctionRef<void(Cell, uint64_t)> visit) const {
  auto row = rows.read();
  Sorter<Member> merged;
  InterruptTicker ticker;
  for (auto member = members_.read(); member; ++member, ticker.tick(16)) {
    if (doubt_of(member->readings) == nullptr) merged.add(*member);
  }
  for (auto member = merged.read(); member;) {
    const Member first = *member;
    for (; row && row->prefix < first.values; ++row) ticker.tick(16);
    const auto has_row = [&] { return row && row->prefix == first.values; };
    for (; member && member->values == first.values; ++member, ++row, ticker.tick(16)) {
      if (member->cluster != first.cluster || !has_row()) return false;
      visit(row->payload, first.cluster);
    }
    if (has_row()) return false;
  }
  return true;
}

uint64_t digest_of(const match::Table& some_rows, const Verdicts& verdicts) {
  uint64_t digest = 0;
  InterruptTicker ticker;
  for (Row row = 0; row < some_rows.rows(); ++row, ticker.tick(16 * some_rows.columns.size())) {
    const uint64_t values = hash_of_values(some_rows, row);
    digest += verdicts.empty() ? values : hash(some_rows.keys.cell(row), values);
  }
  return digest;
}

uint64_t digest_of(const Verdicts& verdicts, std::string_view model) {
  uint64_t digest = hash(model);
  for (const auto& [pair, same] : verdicts)
    digest += hash(pair.first, hash(pair.second, same ? 1 : 2));
  return digest;
}

}  // namespace rinse::flow
