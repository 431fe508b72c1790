#include "pg/flow/bad_units.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/sql/statement.h"
#include "pg/write/bad_rows.h"

extern "C" {
#include <tcop/dest.h>
}

namespace rinse::pg::flows {
namespace {

// Rows come in order, so the last one before an error tells how far the units are good.
class Prober final : DestReceiver, public Sieve {
 public:
  Prober(std::string_view probe, uint64_t units, bool many, RowBuffer& found)
      : DestReceiver{on_row, on_start, on_end, on_end, DestNone},
        units_(units),
        many_(many),
        found_(found) {
    const char* text = c_string(flow::Unmarked(probe).sql());
    call([&] {
      Oid types[] = {INT8OID, INT8OID};
      plan_ = SPI_prepare_cursor(text, 2, types, CURSOR_OPT_GENERIC_PLAN);
      range_ = makeParamList(2);
    });
    // An error without any unit is the statement's own.
    run(1, 0);
  }

 private:
  void run(uint64_t first, uint64_t last) {
    range_->params[0] = {UInt64GetDatum(first), false, PARAM_FLAG_CONST, INT8OID};
    range_->params[1] = {UInt64GetDatum(last), false, PARAM_FLAG_CONST, INT8OID};
    SPIExecuteOptions options{};
    options.params = range_;
    options.dest = this;
    call([&] { SPI_execute_plan_extended(plan_, &options); });
  }

  void attempt(size_t first, size_t count) override {
    report_progress("setting bad rows aside", first, units_);
    first_ = first;
    if (first + count > good_) rolled_back([&] { run(first + 1, first + count); });
  }
  size_t passed() const override { return std::max(good_, first_) - first_; }
  void refuse(size_t row, const Failure& failure) override {
    const ScratchContext scratch;
    found_.add({{uint64_t{row + 1}, unpack_sql_state(failure.code), failure.message}});
  }

  static void on_start(DestReceiver* /*self*/, int /*operation*/, TupleDesc /*shape*/) {}
  static void on_end(DestReceiver* /*self*/) {}
  static bool on_row(TupleTableSlot* slot, DestReceiver* receiver) {
    auto* self = static_cast<Prober*>(receiver);
    bool null = false;
    self->good_ = DatumGetUInt64(slot_getattr(slot, 1, &null)) - (self->many_ ? 1 : 0);
    return true;
  }

  uint64_t units_;
  bool many_;
  RowBuffer& found_;
  SPIPlanPtr plan_ = nullptr;
  ParamListInfo range_ = nullptr;
  size_t first_ = 0;
  // The units up to this one need not be tried again.
  size_t good_ = 0;
};

}  // namespace

void find_bad_units(std::string_view probe, uint64_t units, bool many, std::string_view table) {
  RowBuffer found({{INT8OID, TEXTOID, TEXTOID}}, RowBuffer::Storage::spills);
  // Either would hold rows back.
  sql::with_settings({{"enable_bitmapscan", "off"}, {"enable_hashagg", "off"}}, [&] {
    sql::connected([&] { Prober(probe, units, many, found).sift(units); });
  });
  sql::execute(fmt::format("INSERT INTO {} TABLE rinse_batch", table), {}, &found);
  found.clear();
}

}  // namespace rinse::pg::flows
