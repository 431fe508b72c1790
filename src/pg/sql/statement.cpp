#include "pg/sql/statement.h"

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/rows.h"
#include "pg/sql/prepared_stream.h"

extern "C" {
#include <miscadmin.h>
#include <tcop/dest.h>
#include <utils/guc.h>
#include <utils/memutils.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg {
namespace {

struct Forwarder : DestReceiver {
  explicit Forwarder(RowConsumer consumer)
      : DestReceiver{on_row, [](DestReceiver*, int, TupleDesc) {}, on_end, on_end, DestNone},
        consume(consumer) {}

  static bool on_row(TupleTableSlot* row, DestReceiver* self) {
    slot_getallattrs(row);
    enter([&] { static_cast<Forwarder*>(self)->consume(*row); });
    return true;
  }
  static void on_end(DestReceiver* /*self*/) {}

  RowConsumer consume;
};

SPIPlanPtr lasting_plan(std::string_view statement, Statement::Kind kind,
                        const sql::Parameters& parameters) {
  std::vector<Oid> types;
  for (const Value& parameter : parameters) types.push_back(parameter.type);
  const char* text = c_string(statement);
  return call([&] {
    SPIPlanPtr plan = SPI_prepare_cursor(
        text, static_cast<int>(types.size()), types.data(),
        kind == Statement::Kind::replanned ? CURSOR_OPT_CUSTOM_PLAN : CURSOR_OPT_GENERIC_PLAN);
    SPI_keepplan(plan);
    return plan;
  });
}

}  // namespace

MemoryContext new_context() {
  return call([] {
    return AllocSetContextCreate(CurrentMemoryContext, "pg_rinse rows", ALLOCSET_DEFAULT_SIZES);
  });
}

TupleTableSlot* new_slot(TupleDesc shape) {
  return call(
      [&] { return MakeSingleTupleTableSlot(CreateTupleDescCopyConstr(shape), &TTSOpsVirtual); });
}

TupleTableSlot* new_null_row(TupleDesc shape) { return ExecStoreAllNullTuple(new_slot(shape)); }

Value field(const TupleTableSlot& row, int index) {
  Value value(row.tts_values[index], TupleDescAttr(row.tts_tupleDescriptor, index)->atttypid);
  value.null = row.tts_isnull[index];
  return value;
}

TupleDesc shape_of(std::span<const Oid> types) {
  return call([&] {
    TupleDesc shape = CreateTemplateTupleDesc(static_cast<int>(types.size()));
    for (int i = 0; i < shape->natts; ++i) {
      TupleDescInitEntry(shape, static_cast<AttrNumber>(i + 1), psprintf("c%d", i), types[i], -1,
                         0);
    }
    return shape;
  });
}

RowBuffer::RowBuffer(std::span<const Oid> types, Storage storage)
    : storage_(storage),
      context_(new_context()),
      shape_(shape_of(types)),
      datums_(static_cast<Datum*>(allocate(types.size() * sizeof(Datum)))),
      nulls_(static_cast<bool*>(allocate(types.size()))) {
  clear();
}

void RowBuffer::add(std::span<const Value> fields) {
  for (size_t i = 0; i < fields.size(); ++i) {
    datums_[i] = fields[i].datum;
    nulls_[i] = fields[i].null;
  }
  call([&] { tuplestore_putvalues(store_, shape_, datums_, nulls_); });
  ++size_;
}

// A new store, since each scan leaves a read pointer in the old one.
void RowBuffer::clear() {
  const bool spills = storage_ == Storage::spills;
  if (spills && store_ != nullptr) call([&] { tuplestore_end(store_); });
  MemoryContextReset(context_);
  const InContext own(context_);
  store_ =
      call([&] { return tuplestore_begin_heap(false, false, spills ? work_mem : MAX_KILOBYTES); });
  size_ = 0;
}

void RowBuffer::offer() const {
  call([&] {
    auto* relation =
        static_cast<EphemeralNamedRelation>(palloc(sizeof(EphemeralNamedRelationData)));
    *relation = {{pstrdup("rinse_batch"), InvalidOid, shape_, ENR_NAMED_TUPLESTORE,
                  static_cast<double>(size_)},
                 store_};
    SPI_register_relation(relation);
  });
}

Statement::~Statement() {
  if (plan_ != nullptr) SPI_freeplan(plan_);
}

void Statement::prepare(const sql::Parameters& parameters) {
  plan_ = lasting_plan(text_, kind_, parameters);
}

void Statement::execute(const sql::Parameters& parameters) const {
  std::vector<Datum> datums;
  std::string nulls;
  for (const Value& parameter : parameters) {
    datums.push_back(parameter.datum);
    nulls.push_back(parameter.null ? 'n' : ' ');
  }
  const bool dirty = kind_ == Kind::dirty_lookup;
  const Override<bool> bitmaps(enable_bitmapscan, enable_bitmapscan && !dirty);
  call([&] {
    SnapshotData in_progress{};
    InitDirtySnapshot(in_progress);
    Snapshot snapshot = dirty ? &in_progress : InvalidSnapshot;
    if (kind_ == Kind::latest_lookup) snapshot = GetLatestSnapshot();
    SPI_execute_snapshot(plan_, datums.data(), nulls.data(), snapshot, InvalidSnapshot, false,
                         sql::fires_triggers(), 0);
    // A dirty snapshot changes its xmin, by which a snapshot taken meanwhile has been sorted.
    if (dirty) InvalidateCatalogSnapshot();
  });
}

uint64_t Statement::run(const sql::Parameters& parameters, RowConsumer consume) {
  MemoryContext caller = CurrentMemoryContext;
  uint64_t processed = 0;
  sql::connected([&] {
    if (batch_ != nullptr) batch_->offer();
    if (plan_ == nullptr) prepare(parameters);
    {
      const bool looks_up = kind_ != Kind::plain && kind_ != Kind::replanned;
      const Override<bool> whole_scans(enable_seqscan, enable_seqscan && !looks_up);
      execute(parameters);
    }
    processed = SPI_processed;
    const SPITupleTable* result = SPI_tuptable;
    if (result == nullptr || result->numvals == 0) return;
    TupleTableSlot* row = new_slot(result->tupdesc);
    const InContext callers(caller);
    for (HeapTuple tuple : std::span(result->vals, result->numvals)) {
      heap_deform_tuple(tuple, result->tupdesc, row->tts_values, row->tts_isnull);
      consume(*row);
    }
  });
  return processed;
}

uint64_t Statement::run(const sql::Parameters& parameters) {
  return run(parameters, [](TupleTableSlot& /*row*/) {});
}

void stream(std::string_view query, RowConsumer consume, const RowBuffer* batch) {
  sql::connected([&] {
    if (batch != nullptr) batch->offer();
    SPIPlanPtr plan = sql::prepare(query, {}, 0);
    Forwarder forwarder(consume);
    SPIExecuteOptions options{};
    options.read_only = true;
    options.dest = &forwarder;
    call([&] { SPI_execute_plan_extended(plan, &options); });
  });
}

Value rows_of_query(Args args, std::string_view query) {
  MemoryContext lasting = CurrentMemoryContext;
  Rows rows(args);
  if (query.empty()) return Rows::done();
  const InContext outside(lasting);
  std::vector<Value> fields;
  stream(query, [&](TupleTableSlot& row) {
    fields.clear();
    for (int i = 0; i < row.tts_tupleDescriptor->natts; ++i) fields.push_back(field(row, i));
    rows.add(fields);
  });
  return Rows::done();
}

PreparedStream::~PreparedStream() {
  if (plan_ != nullptr) SPI_freeplan(plan_);
}

void PreparedStream::read(const sql::Parameters& parameters, RowConsumer consume) {
  sql::connected([&] {
    if (plan_ == nullptr) plan_ = lasting_plan(text_, Statement::Kind::lookup, parameters);
    MemoryContext scratch = new_context();
    const auto consume_in_scratch = [&](TupleTableSlot& row) {
      MemoryContextReset(scratch);
      const InContext own(scratch);
      consume(row);
    };
    Forwarder forwarder(consume_in_scratch);
    SPIExecuteOptions options{};
    options.read_only = true;
    options.dest = &forwarder;
    options.params = call([&] { return makeParamList(static_cast<int>(parameters.size())); });
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Value& value = parameters[i];
      options.params->params[i] = {value.datum, value.null, PARAM_FLAG_CONST, value.type};
    }
    const Override<bool> whole_scans(enable_seqscan, false);
    call([&] { SPI_execute_plan_extended(plan_, &options); });
  });
}

}  // namespace rinse::pg
