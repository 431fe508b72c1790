#include "pg/flow/bad_units.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <executor/spi.h>
#include <tcop/dest.h>
}

namespace rinse::pg::flows {
namespace {

constexpr int passed_code = sqlstate::pack("RN001");

// Rows come in order, so the last one before an error tells how far the units are good.
class Prober : DestReceiver {
 public:
  explicit Prober(std::string_view probe)
      : DestReceiver{on_row, on_start, on_end, on_end, DestNone} {
    const char* text = c_string(flow::Unmarked(probe).sql());
    call([&] {
      Oid types[] = {INT8OID, INT8OID};
      plan_ = SPI_prepare_cursor(text, 2, types, CURSOR_OPT_GENERIC_PLAN);
      range_ = makeParamList(2);
    });
  }

  // The last unit that gave a row.
  int64_t reached() const { return reached_; }

  void run(int64_t first, int64_t last) {
    range_->params[0] = {Int64GetDatum(first), false, PARAM_FLAG_CONST, INT8OID};
    range_->params[1] = {Int64GetDatum(last), false, PARAM_FLAG_CONST, INT8OID};
    SPIExecuteOptions options{};
    options.params = range_;
    options.dest = this;
    call([&] { SPI_execute_plan_extended(plan_, &options); });
  }

  std::optional<Failure> failure_in(int64_t first, int64_t last) {
    reached_ = 0;
    std::optional<Failure> failure = try_in_subtransaction(
        [&] {
          run(first, last);
          throw Error(passed_code, "passed");
        },
        [](const ErrorData& error) {
          return error.sqlerrcode == passed_code || is_fault_of_data(error);
        });
    return failure->code == passed_code ? std::nullopt : failure;
  }

 private:
  static void on_start(DestReceiver* /*self*/, int /*operation*/, TupleDesc /*shape*/) {}
  static void on_end(DestReceiver* /*self*/) {}
  static bool on_row(TupleTableSlot* slot, DestReceiver* self) {
    bool null = false;
    static_cast<Prober*>(self)->reached_ = DatumGetInt64(slot_getattr(slot, 1, &null));
    return true;
  }

  SPIPlanPtr plan_ = nullptr;
  ParamListInfo range_ = nullptr;
  int64_t reached_ = 0;
};

class Findings {
 public:
  explicit Findings(std::string_view table) : table_(table) {}

  void add(int64_t unit, const Failure& failure) {
    units_.push_back(std::to_string(unit));
    codes_.emplace_back(unpack_sql_state(failure.code));
    reasons_.push_back(failure.message);
    bytes_ += 100 + failure.message.size();
    if (bytes_ > 1 << 20) flush();
  }

  void flush() {
    const ScratchContext scratch;
    query(fmt::format("INSERT INTO {} SELECT * FROM unnest($1::bigint[], $2, $3)", table_),
          {units_, codes_, reasons_});
    units_ = codes_ = reasons_ = {};
    bytes_ = 0;
  }

 private:
  std::string_view table_;
  Names units_;
  Names codes_;
  Names reasons_;
  size_t bytes_ = 0;
};

void search(Prober& prober, int64_t units, bool many, Findings& findings) {
  constexpr int64_t usual_width = 512;
  constexpr int64_t widest = 1 << 16;
  int64_t width = usual_width;
  int64_t last_bad = -1;
  for (int64_t at = 1; at <= units;) {
    report_progress("setting bad rows aside", at, units);
    const std::optional<Failure> failure = prober.failure_in(at, at + width - 1);
    if (!failure) {
      at += width;
      width = std::min(4 * width, widest);
    } else if (width == 1) {
      findings.add(at, *failure);
      width = last_bad == at - 1 ? 1 : usual_width;
      last_bad = at++;
    } else {
      at = std::max(at, prober.reached() + (many ? 0 : 1));
      width = 1;
    }
  }
  findings.flush();
}

}  // namespace

void find_bad_units(std::string_view probe, int64_t units, bool many, std::string_view table) {
  // Either would hold rows back.
  sql::with_settings({{"enable_bitmapscan", "off"}, {"enable_hashagg", "off"}}, [&] {
    sql::connected([&] {
      Prober prober(probe);
      // An error without any unit is the statement's own.
      prober.run(1, 0);
      Findings findings(table);
      search(prober, units, many, findings);
    });
  });
}

}  // namespace rinse::pg::flows
