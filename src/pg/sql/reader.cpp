#include "pg/sql/reader.h"

#include <fmt/core.h>

#include <random>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/runtime/text_output.h"

extern "C" {
#include <executor/spi.h>
#include <tcop/dest.h>
#include <utils/memutils.h>
}

namespace rinse::pg {
namespace {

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

// Gathers the executor's rows into batches as they are made, with no tuple store between.
class Receiver : DestReceiver {
 public:
  Receiver(BatchConsumer consume, std::string phase, uint64_t expected_rows,
           std::optional<Sampler> sampler = {})
      : DestReceiver{on_row, on_start, on_end, on_end, DestNone},
        consume_(consume),
        phase_(std::move(phase)),
        expected_rows_(expected_rows),
        sampler_(sampler) {}

  void run(std::string_view query, sql::Author author = sql::Author::extension) {
    sql::connected([&] {
      const ScratchContext scratch;
      scratch_ = CurrentMemoryContext;
      const InContext lasting(scratch_->parent);
      SPIExecuteOptions options{};
      options.read_only = true;
      options.must_return_tuples = true;
      options.dest = this;
      if (author == sql::Author::user) {
        call([&, text = c_string(query)] { SPI_execute_extended(text, &options); });
      } else {
        SPIPlanPtr plan = sql::prepare(query, {}, CURSOR_OPT_PARALLEL_OK);
        call([&] { SPI_execute_plan_extended(plan, &options); });
      }
      if (batch_ && batch_->rows() > 0) flush();
    });
  }

 private:
  static void on_start(DestReceiver* self, int /*operation*/, TupleDesc shape) {
    enter([&] { static_cast<Receiver*>(self)->start(shape); });
  }
  static bool on_row(TupleTableSlot* slot, DestReceiver* self) {
    auto* receiver = static_cast<Receiver*>(self);
    ++receiver->rows_seen_;
    if (receiver->sampler_ && !receiver->sampler_->takes_next()) return true;
    slot_getallattrs(slot);
    enter([&] { receiver->add(*slot); });
    return true;
  }
  static void on_end(DestReceiver* /*self*/) {}

  void start(TupleDesc shape) {
    if (batch_) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "the query has more than one statement",
                  "Give one SELECT.");
    }
    batch_.emplace(shape->natts);
    for (int i = 0; i < shape->natts; ++i) {
      outputs_.emplace_back(TupleDescAttr(shape, i)->atttypid);
    }
  }

  void add(const TupleTableSlot& slot) {
    {
      const InContext scratch(scratch_);
      for (size_t i = 0; i < outputs_.size(); ++i) {
        batch_->set(i, slot.tts_isnull[i] ? Cell() : outputs_[i](slot.tts_values[i]));
      }
    }
    batch_->end_row();
    if (batch_->full()) flush();
  }

  void flush() {
    MemoryContextReset(scratch_);
    const InContext scratch(scratch_);
    consume_(*batch_);
    batch_->clear();
    report_progress(phase_, rows_seen_, expected_rows_);
  }

  BatchConsumer consume_;
  std::string phase_;
  uint64_t expected_rows_;
  uint64_t rows_seen_ = 0;
  std::optional<Sampler> sampler_;
  std::optional<Batch> batch_;
  std::vector<TextOutput> outputs_;
  MemoryContext scratch_ = nullptr;
};

uint64_t count_rows(const Source& source) {
  uint64_t count = 0;
  scan("SELECT pg_catalog.count(*) FROM " + source.sql_name(),
       [&](const Batch& batch) { count = std::stoull(std::string(batch.column(0)[0])); });
  return count;
}

}  // namespace

void scan(std::string_view query, BatchConsumer consume, sql::Author author) {
  Receiver(consume, "reading rows", 0).run(query, author);
}

void scan(const Source& source, const Selection& selection, BatchConsumer consume) {
  std::string fields = column_list(selection.columns);
  if (!selection.key.empty()) fields += (fields.empty() ? "" : ", ") + selection.key;
  uint64_t rows = source.estimated_rows();
  std::optional<Sampler> sampler;
  if (selection.sample) {
    rows = count_rows(source);
    sampler.emplace(*selection.sample, rows);
  }
  Receiver(consume, "reading rows of " + in_quotes(source.name()), rows, sampler)
      .run(fmt::format("SELECT {} FROM {}", fields, source.sql_name()));
}

std::vector<Column> read_columns(const Source& source, const Selection& selection) {
  std::vector<Column> columns(selection.columns.size() + (selection.key.empty() ? 0 : 1));
  for (size_t i = 0; i < selection.columns.size(); ++i) columns[i].name = selection.columns[i].name;
  scan(source, selection, [&](const Batch& batch) {
    for (size_t i = 0; i < columns.size(); ++i) columns[i].append(batch.column(i));
  });
  return columns;
}

Dictionary read_distinct(const Source& source, std::string_view column_name) {
  Dictionary values;
  std::vector<Code> codes;
  scan(source, {{source.column(column_name)}}, [&](const Batch& batch) {
    codes.resize(batch.rows());
    values.add(batch.column(0), codes);
  });
  return values;
}

}  // namespace rinse::pg
