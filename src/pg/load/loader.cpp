#include "pg/load/loader.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/store/format_review.h"

extern "C" {
#include <executor/executor.h>
#include <miscadmin.h>
#include <utils/memutils.h>
}

namespace rinse::pg::load {

Loader::Loader(const Table& target, Plan plan)
    : target_(target),
      plan_(std::move(plan)),
      target_reviews_(store::format_reviews(target)),
      writer_(target, plan_.writing),
      chunk_(target.columns().size()) {
  for (const size_t column : plan_.writing.given) {
    converters_.emplace_back(target.columns()[column], plan_.conventions[column]);
  }
  if (!plan_.upsert.key.empty())
    upsert_.emplace(target, plan_.writing.given, plan_.upsert, writer_);
  writer_.may_postpone = !plan_.overwrites;
}

Record& Loader::add(std::span<const Cell> cells) {
  if (chunk_.full()) flush();
  return chunk_.add(cells);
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
    } else if (plan_.overwrites) {
      writer_.update(chunk_, chunk_.pending());
    } else {
      writer_.insert(chunk_, chunk_.pending());
    }

    for (size_t row = 0; row < chunk_.size(); ++row) {
      if (chunk_.record(row).outcome == Outcome::postponed) {
        postpone(row);
      } else {
        plan_.on_row(chunk_, row);
      }
    }
    plan_.on_chunk();
  }
  chunk_.clear();
  MemoryContextReset(scratch_);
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
    const Reason reason{{target_column.name}, std::move(kind), "", std::move(text)};
    const auto same_column = [&](const Reason& one) { return one.columns == reason.columns; };
    if (std::none_of(record.reasons.begin(), record.reasons.end(), same_column)) {
      record.reject(reason);
    }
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

void Loader::postpone(size_t row) {
  const Record& record = chunk_.record(row);
  if (postponed_ == nullptr) {
    const InContext lasting(home_);
    std::vector<Oid> types(1 + target_.columns().size(), TEXTOID);
    types[0] = INT8OID;
    if (postponed_shape_ == nullptr) postponed_shape_ = shape_of(types);
    postponed_ = call([] { return tuplestore_begin_heap(true, false, work_mem); });
  }
  TupleTableSlot& stored = *new_null_row(postponed_shape_);
  set_field(stored, 0, record.id);
  int at = 0;
  for (const Cell cell : record.original.empty() ? chunk_.image(row) : record.original) {
    set_field(stored, ++at, cell);
  }
  call([&] { tuplestore_puttupleslot(postponed_, &stored); });
}

// Backwards: a row waits because its parent came later.
void Loader::replay(Tuplestorestate* rows) {
  TupleTableSlot* stored = call([&] {
    tuplestore_skiptuples(rows, tuplestore_tuple_count(rows) + 1, true);
    return MakeSingleTupleTableSlot(postponed_shape_, &TTSOpsMinimalTuple);
  });
  Image cells(target_.columns().size());
  ScratchContext for_row;
  while (call([&] { return tuplestore_gettupleslot(rows, false, false, stored); })) {
    call([&] { slot_getallattrs(stored); });
    for (size_t i = 0; i < cells.size(); ++i) {
      cells[i] = stored->tts_isnull[i + 1] ? Cell() : text_of(stored->tts_values[i + 1]);
    }
    add(cells).id = DatumGetInt64(stored->tts_values[0]);
    ExecClearTuple(stored);
    for_row.reset();
  }
  call([&] { tuplestore_end(rows); });
  flush();
}

void Loader::finish() {
  flush();
  while (postponed_ != nullptr) {
    const int64_t waiting = tuplestore_tuple_count(postponed_);
    replay(std::exchange(postponed_, nullptr));
    if (postponed_ != nullptr && tuplestore_tuple_count(postponed_) == waiting) {
      writer_.may_postpone = false;
    }
  }
}

}  // namespace rinse::pg::load
