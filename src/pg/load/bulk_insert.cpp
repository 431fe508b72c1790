#include "pg/load/bulk_insert.h"

#include <algorithm>

#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"

extern "C" {
#include <access/heapam.h>
#include <access/table.h>
#include <access/tableam.h>
#include <access/xact.h>
#include <miscadmin.h>
}

namespace rinse::pg::load {
namespace {

// An error leaves its relations, slots and buffer to the rollback.
class BulkInsert {
 public:
  explicit BulkInsert(const Table& target) : target_(target) {
    call([&] {
      relation_ = table_open(target.oid(), RowExclusiveLock);
      executor_ = CreateExecutorState();
      result_ = makeNode(ResultRelInfo);
      InitResultRelInfo(result_, relation_, 0, nullptr, 0);
      ExecOpenIndices(result_, false);
      command_ = GetCurrentCommandId(true);
    });
  }

  bool is_full() const { return count_ == most_rows; }

  void add(std::span<const Value> row) {
    if (slots_[count_] == nullptr) {
      slots_[count_] = call([&] {
        return MakeSingleTupleTableSlot(target_.shape(), table_slot_callbacks(relation_));
      });
      // Dropped columns stay so.
      std::fill_n(slots_[count_]->tts_isnull, target_.shape()->natts, true);
    }
    TupleTableSlot& slot = *slots_[count_++];
    for (size_t i = 0; i < row.size(); ++i)
      set_field(slot, target_.columns()[i].number - 1, row[i]);
    ExecStoreVirtualTuple(&slot);
  }

  void flush(FunctionRef<void(const Place&)> stored) {
    const std::span<TupleTableSlot*> rows(slots_, count_);
    if (rows.empty()) return;
    call([&] {
      CHECK_FOR_INTERRUPTS();
      for (size_t i = 0; target_.shape()->constr != nullptr && i < count_; ++i) {
        ExecConstraints(result_, slots_[i], executor_);
      }
      table_multi_insert(relation_, slots_, static_cast<int>(count_), command_, 0, nullptr);
      for (size_t i = 0; result_->ri_NumIndices > 0 && i < count_; ++i) {
        compat::insert_index_entries(result_, slots_[i], executor_);
      }
      ResetPerTupleExprContext(executor_);
    });
    for (TupleTableSlot* row : rows) {
      stored({target_.oid(), row->tts_tid});
      ExecClearTuple(row);
    }
    count_ = 0;
  }

  void finish() {
    call([&] {
      table_finish_bulk_insert(relation_, 0);
      ExecCloseIndices(result_);
      ExecResetTupleTable(executor_->es_tupleTable, false);
      FreeExecutorState(executor_);
      table_close(relation_, NoLock);
      CommandCounterIncrement();
    });
  }

 private:
  static constexpr size_t most_rows = 256;

  const Table& target_;
  Relation relation_ = nullptr;
  EState* executor_ = nullptr;
  ResultRelInfo* result_ = nullptr;
  CommandId command_ = InvalidCommandId;
  TupleTableSlot* slots_[most_rows] = {};
  size_t count_ = 0;
};

}  // namespace

void bulk_insert(const Table& target, FunctionRef<std::span<const Value>()> next,
                 FunctionRef<void(const Place&)> stored) {
  BulkInsert insert(target);
  for (std::span<const Value> row = next(); !row.empty(); row = next()) {
    insert.add(row);
    if (insert.is_full()) insert.flush(stored);
  }
  insert.flush(stored);
  insert.finish();
}

}  // namespace rinse::pg::load
