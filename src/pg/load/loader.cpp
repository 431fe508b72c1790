#include "pg/load/loader.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/store/format_review.h"

extern "C" {
#include <utils/memutils.h>
}

namespace rinse::pg::load {

namespace {

enum class Order : uint8_t { forward, backward };

void replay(const RowBuffer& rows, Order order, RowConsumer consume) {
  const auto in_scratch = [&](TupleTableSlot& row) {
    const ScratchContext for_row;
    consume(row);
  };
  stream(order == Order::forward ? "TABLE rinse_batch"
                                 : "TABLE rinse_batch ORDER BY row_number() OVER () DESC",
         in_scratch, &rows);
}

}  // namespace

Loader::Loader(const Table& target, Plan plan)
    : target_(target),
      plan_(std::move(plan)),
      layout_(target),
      security_(target),
      sequences_(target, plan_.writing.given),
      target_reviews_(store::format_reviews(target)),
      writer_(target, plan_.writing),
      chunk_(target.columns().size()) {
  for (const size_t column : plan_.writing.given) {
    converters_.emplace_back(target.columns()[column], plan_.conventions[column]);
  }
  if (!plan_.writing.key.empty()) {
    upsert_.emplace(target, plan_.writing, writer_, security_, plan_.newer_by);
  }
  if (plan_.overwrites) overwrite_.emplace(target, plan_.writing.given, writer_);
  writer_.patience =
      upsert_ || overwrite_ ? Writer::Patience::for_group : Writer::Patience::for_parents;
  writer_.awaits_room = plan_.make_room != nullptr;
}

Record& Loader::add(std::span<const Cell> cells, int64_t id, const Value& basis, Cell label) {
  if (chunk_.full()) flush();
  Record& record = chunk_.add(cells);
  record.id = id;
  record.label = chunk_.keep(label);
  if (!basis.null) {
    const InContext for_chunk(scratch_);
    record.basis = bytes(bytes_of(basis.datum), JSONBOID);
  }
  return record;
}

void Loader::flush() {
  if (chunk_.size() == 0) return;
  {
    const InContext for_chunk(scratch_);
    for (size_t i = 0; i < converters_.size(); ++i) {
      const size_t column = plan_.writing.given[i];
      if (const auto found = plan_.source_reviews.find(column);
          found != plan_.source_reviews.end()) {
        review(column, found->second, true);
      }
      // The writer judges the target's formats, with its rules.
      if (const auto found = target_reviews_.find(target_.columns()[column].number);
          found != target_reviews_.end()) {
        review(column, found->second, false);
      }
      study(column);
      convert(column, converters_[i]);
    }

    if (upsert_) {
      upsert_->write(chunk_);
    } else if (overwrite_) {
      overwrite_->write(chunk_);
    } else {
      writer_.insert(chunk_, chunk_.pending());
    }
    if (group_) note_written();
    if (!group_ || !group_->is_trial) conclude();
  }
  chunk_.clear();
  MemoryContextReset(scratch_);
}

void Loader::conclude() {
  sequences_.pass(chunk_);
  if (upsert_) upsert_->note_rows_met(chunk_);
  if (upsert_ && plan_.history_run) upsert_->keep_history(chunk_, *plan_.history_run);
  for (size_t row = 0; row < chunk_.size(); ++row) {
    if (chunk_.record(row).outcome == Outcome::postponed) postpone(row);
  }
  plan_.on_chunk(chunk_);
}

void Loader::review(size_t column, const format::Review& review, bool judges) {
  for (size_t row = 0; row < chunk_.size(); ++row) {
    Record& record = chunk_.record(row);
    Cell& cell = chunk_.cells(row)[column];
    if (is_null(cell)) continue;
    if (const std::optional<Cell> replacement = review.replacement(cell)) {
      if (record.original.empty()) record.original = chunk_.image(row);
      cell = *replacement;
    }
    if (!judges || is_null(cell)) continue;
    if (const std::optional<std::string> format = review.violation(cell)) {
      record.reject({{target_.columns()[column].name}, "format", "", violation_of(*format)});
    }
  }
}

void Loader::study(size_t column) {
  Conventions& conventions = plan_.conventions[column];
  if (conventions.family == Conventions::Family::other) return;
  for (size_t row = 0; !conventions.settled && row < chunk_.size(); ++row) {
    const Cell cell = chunk_.cells(row)[column];
    if (!is_null(cell) && conventions.calls_for_study(cell)) plan_.study(column, conventions);
  }
}

void Loader::convert(size_t column, Converter& converter) {
  const SourceColumn& target_column = target_.columns()[column];
  const bool required =
      target_.attribute(target_column).attnotnull && writer_.constraints().can_be_foreseen();
  const auto reject = [&](size_t row, std::string kind, std::string text) {
    chunk_.values(row)[column] = {};
    // A cell whose mapping or format is at fault has its reason already.
    Record& record = chunk_.record(row);
    if (is_named(target_column, record.reasons)) return;
    record.reject({{target_column.name}, std::move(kind), "", std::move(text)});
  };
  for_each_guarded(
      chunk_.size(),
      [&](size_t row) {
        Value& value = chunk_.values(row)[column];
        if (Converter::Complaint complaint = converter.convert(chunk_.cells(row)[column], value)) {
          reject(row, "type", std::move(*complaint));
        } else if (value.null && required) {
          reject(row, "not_null", "a value is required");
        }
      },
      [&](size_t row, const std::string& error) { reject(row, "type", error); });
  check_interrupts();
}

RowBuffer& Loader::postponed() {
  if (postponed_) return *postponed_;
  std::vector<Oid> types = {INT8OID, JSONBOID, TEXTOID};
  types.resize(types.size() + target_.columns().size(), TEXTOID);
  const InContext lasting(home_);
  return postponed_.emplace(types, RowBuffer::Storage::spills);
}

void Loader::postpone(size_t row) {
  const Record& record = chunk_.record(row);
  std::vector<Value> fields = {record.id, record.basis, record.label};
  for (const Cell cell : record.original.empty() ? chunk_.image(row) : record.original) {
    fields.emplace_back(cell);
  }
  postponed().add(fields);
}

void Loader::add_again(TupleTableSlot& row, int64_t id) {
  Image cells;
  for (int i = 3; i < row.tts_tupleDescriptor->natts; ++i) {
    cells.push_back(row.tts_isnull[i] ? Cell() : text_of(row.tts_values[i]));
  }
  add(cells, id, field(row, 1), row.tts_isnull[2] ? Cell() : text_of(row.tts_values[2]));
}

void Loader::finish() {
  flush();
  settle_postponed();
  if (!std::exchange(writer_.awaits_room, false)) return;
  plan_.make_room();
  writer_.patience = Writer::Patience::for_group;
  settle_postponed();
}

void Loader::settle_postponed() {
  if (postponed_ && writer_.patience == Writer::Patience::for_group) write_as_group();
  writer_.patience = Writer::Patience::for_parents;
  // The first of two conflicting rows is to win. Backwards, a chain of parents that came late takes
  // one pass.
  for (auto order = Order::forward; postponed_;) {
    RowBuffer rows = *std::exchange(postponed_, std::nullopt);
    replay(rows, order,
           [&](TupleTableSlot& row) { add_again(row, DatumGetInt64(row.tts_values[0])); });
    flush();
    const bool stalled = postponed_ && postponed_->size() == rows.size();
    if (stalled) writer_.patience = Writer::Patience::none;
    order = stalled ? Order::forward : Order::backward;
    rows.clear();
    if (stalled && writer_.awaits_room) return;
  }
}

// Leaving out the rows that fail may make others fail, so the trial is repeated, but not for ever.
void Loader::write_as_group() {
  constexpr int most_trials = 8;
  RowBuffer rows = *std::exchange(postponed_, std::nullopt);
  Vector<bool> left_out(rows.size());
  writer_.patience = Writer::Patience::in_group;
  bool holds = false;
  for (int trial = 0; !holds && trial < most_trials; ++trial) {
    const PlaceSet claimed = upsert_ ? upsert_->claimed : PlaceSet();
    Vector<int64_t> failures;
    rolled_back([&] { failures = failures_of_group(rows, left_out, true); });
    if (upsert_) upsert_->claimed = claimed;
    for (const int64_t place : failures) left_out[place] = true;
    holds = failures.empty();
  }
  if (holds && !failures_of_group(rows, left_out, false).empty()) {
    throw Error(ERRCODE_T_R_SERIALIZATION_FAILURE,
                fmt::format("{} changed while rows that depend on each other were written",
                            in_quotes(target_.name())),
                "Run the transaction again.");
  }
  size_t place = 0;
  std::vector<Value> fields;
  replay(rows, Order::forward, [&](TupleTableSlot& row) {
    if (holds && !left_out[place++]) return;
    fields.clear();
    for (int i = 0; i < row.tts_tupleDescriptor->natts; ++i) fields.push_back(field(row, i));
    postponed().add(fields);
  });
  rows.clear();
}

// In a trial, a record's id is its place among the rows.
Vector<int64_t> Loader::failures_of_group(const RowBuffer& rows, const Vector<bool>& left_out,
                                          bool is_trial) {
  const Oid row_type = target_.shape()->tdtypeid;
  group_ = Group{RowBuffer({{INT8OID, OIDOID, TIDOID, row_type, row_type, OIDOID}},
                           RowBuffer::Storage::spills),
                 is_trial};
  int64_t place = -1;
  replay(rows, Order::forward, [&](TupleTableSlot& row) {
    if (!left_out[++place]) add_again(row, is_trial ? place : DatumGetInt64(row.tts_values[0]));
  });
  flush();

  Vector<int64_t> failures;
  writer_.result_check().start_group();
  // Backwards, so that the later of two conflicting rows is the one to fail.
  replay(group_->written, Order::backward, [&](TupleTableSlot& row) {
    Match match;
    match.place = Place::in(row, 1);
    match.old_place.relation = DatumGetObjectId(row.tts_values[5]);
    match.new_row = layout_.unpack(field(row, 3));
    if (!row.tts_isnull[4]) match.old_row = layout_.unpack(field(row, 4));
    if (!writer_.result_check().holds(match)) failures.push_back(DatumGetInt64(row.tts_values[0]));
  });
  std::exchange(group_, std::nullopt)->written.clear();
  return failures;
}

void Loader::note_written() {
  for (size_t row = 0; row < chunk_.size(); ++row) {
    const Record& record = chunk_.record(row);
    if (record.outcome != Outcome::inserted && record.outcome != Outcome::updated) continue;
    const Match& match = chunk_.match(row);
    const Value fields[] = {record.id,
                            match.place.relation_value(),
                            match.place.item_value(),
                            layout_.pack(match.new_row),
                            match.old_row.empty() ? Value() : layout_.pack(match.old_row),
                            match.old_place.relation_value()};
    group_->written.add(fields);
  }
}

}  // namespace rinse::pg::load
