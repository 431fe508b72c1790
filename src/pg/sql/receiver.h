#pragma once

#include <optional>
#include <random>
#include <vector>

#include "core/column/row_group.h"
#include "pg/runtime/context.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/statement.h"

extern "C" {
#include <tcop/dest.h>
#include <utils/memutils.h>
}

// The reader's end of the executor, in the backend and in its parallel workers.
namespace rinse::pg {

// Takes exactly `wanted` of `total` rows, each as likely as any other (Knuth's Algorithm S).
class Sampler {
 public:
  Sampler(uint64_t wanted, uint64_t total) : wanted_(wanted), left_(total) {}

  bool takes_next() {
    const bool taken = wanted_ > 0 && (left_ <= wanted_ || random_() % left_ < wanted_);
    left_ -= left_ > 0 ? 1 : 0;
    wanted_ -= taken ? 1 : 0;
    return taken;
  }

 private:
  uint64_t wanted_;
  uint64_t left_;
  std::mt19937_64 random_;
};

// Gathers the executor's rows into a Batch or a RowGroup as they are made, with no tuple store
// between. It lasts no longer than the memory context in which it is made.
template <typename Gathered>
class Receiver : public DestReceiver {
 public:
  using Consumer = FunctionRef<void(const Gathered&, uint64_t rows_seen)>;

  explicit Receiver(Consumer consume, Sampler* sampler = nullptr)
      : DestReceiver{on_row, on_start, on_end, on_end, DestNone},
        consume_(consume),
        sampler_(sampler) {}

  // For rows that a worker has read.
  void add(const RowGroup& rows) {
    if (!gathered_) gathered_.emplace(rows.columns());
    rows.pour_into(*gathered_, [&] {
      rows_seen_ += gathered_->rows();
      flush();
    });
  }

  // Hands over what is left.
  void flush() {
    if (!gathered_ || gathered_->rows() == 0) return;
    {
      const InContext scratch(scratch_);
      consume_(*gathered_, rows_seen_);
    }
    MemoryContextReset(scratch_);
    gathered_->clear();
  }

 private:
  static void on_start(DestReceiver* self, int /*operation*/, TupleDesc shape) {
    enter([&] { static_cast<Receiver*>(self)->start(shape); });
  }
  static bool on_row(TupleTableSlot* slot, DestReceiver* self) {
    auto* receiver = static_cast<Receiver*>(self);
    ++receiver->rows_seen_;
    if (receiver->sampler_ != nullptr && !receiver->sampler_->takes_next()) return true;
    slot_getallattrs(slot);
    enter([&] { receiver->add(*slot); });
    return true;
  }
  static void on_end(DestReceiver* /*self*/) {}

  void start(TupleDesc shape) {
    if (gathered_) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "the query has more than one statement",
                  "Give one SELECT.");
    }
    gathered_.emplace(shape->natts);
    for (int i = 0; i < shape->natts; ++i) {
      outputs_.emplace_back(TupleDescAttr(shape, i)->atttypid);
    }
  }

  void add(const TupleTableSlot& slot) {
    {
      const InContext scratch(scratch_);
      size_t i = 0;
      for (TextOutput& output : outputs_) {
        gathered_->set(i, slot.tts_isnull[i] ? Cell() : print(output, slot.tts_values[i]));
        ++i;
      }
    }
    if (!scratch_->isReset) MemoryContextReset(scratch_);
    gathered_->end_row();
    if (gathered_->full()) flush();
  }

  Cell print(TextOutput& output, Datum datum) const {
    return output.base_type() == TEXTOID && is_utf8_ ? bytes_of(datum) : output(datum);
  }

  Consumer consume_;
  Sampler* sampler_;
  uint64_t rows_seen_ = 0;
  std::optional<Gathered> gathered_;
  std::vector<TextOutput> outputs_;
  MemoryContext scratch_ = new_context();
  bool is_utf8_ = database_is_utf8();
};

}  // namespace rinse::pg
