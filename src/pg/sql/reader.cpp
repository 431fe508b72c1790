#include "pg/sql/reader.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/sql/parallel_scan.h"
#include "pg/sql/receiver.h"

extern "C" {
#include <access/xact.h>
}

namespace rinse::pg {
namespace {

struct InParallelMode {
  InParallelMode() { EnterParallelMode(); }
  InParallelMode(const InParallelMode&) = delete;
  InParallelMode& operator=(const InParallelMode&) = delete;
  ~InParallelMode() { ExitParallelMode(); }
};

SPIExecuteOptions sending_to(DestReceiver& receiver) {
  SPIExecuteOptions options{};
  options.read_only = true;
  options.must_return_tuples = true;
  options.dest = &receiver;
  return options;
}

uint64_t count_rows(const Source& source) {
  uint64_t count = 0;
  scan("SELECT pg_catalog.count(*) FROM " + source.sql_name(),
       [&](const Batch& batch) { count = std::stoull(std::string(batch.column(0)[0])); });
  return count;
}

template <typename Gathered>
void scan_source(const Source& source, const Selection& selection,
                 FunctionRef<void(const Gathered&)> consume) {
  std::string fields = column_list(selection.columns);
  if (!selection.key.empty()) fields += (fields.empty() ? "" : ", ") + selection.key;
  const std::string query = fmt::format("SELECT {} FROM {}", fields, source.sql_name());
  const std::string phase = "reading rows of " + in_quotes(source.name());
  const uint64_t rows = selection.sample ? count_rows(source) : source.estimated_rows();
  std::optional<Sampler> sampler;
  if (selection.sample) sampler.emplace(*selection.sample, rows);

  const auto hand_over = [&](const Gathered& gathered, uint64_t rows_seen) {
    // Even without workers, so that what a consumer may do does not depend on the table's size.
    const InParallelMode restricted;
    consume(gathered);
    report_progress(phase, rows_seen, rows);
  };
  sql::connected([&] {
    Receiver<Gathered> receiver(hand_over, sampler ? &*sampler : nullptr);
    SPIPlanPtr plan = sql::prepare(query, {}, CURSOR_OPT_PARALLEL_OK);
    // Workers would print all the rows that a sample leaves out.
    if (sampler || !scan_in_workers(plan, [&](const RowGroup& read) { receiver.add(read); })) {
      const SPIExecuteOptions options = sending_to(receiver);
      call([&] { SPI_execute_plan_extended(plan, &options); });
    }
    receiver.flush();
  });
}

}  // namespace

void scan(std::string_view query, BatchConsumer consume, sql::Author author) {
  const auto hand_over = [&](const Batch& batch, uint64_t rows_seen) {
    consume(batch);
    report_progress("reading rows", rows_seen);
  };
  sql::connected([&] {
    Receiver<Batch> receiver(hand_over);
    const SPIExecuteOptions options = sending_to(receiver);
    if (author == sql::Author::user) {
      call([&, text = c_string(query)] { SPI_execute_extended(text, &options); });
    } else {
      SPIPlanPtr plan = sql::prepare(query, {}, CURSOR_OPT_PARALLEL_OK);
      call([&] { SPI_execute_plan_extended(plan, &options); });
    }
    receiver.flush();
  });
}

void scan(const Source& source, const Selection& selection, BatchConsumer consume) {
  scan_source(source, selection, consume);
}

void scan_groups(const Source& source, const Selection& selection,
                 FunctionRef<void(const RowGroup&)> consume) {
  scan_source(source, selection, consume);
}

std::vector<Column> read_columns(const Source& source, const Selection& selection) {
  std::vector<Column> columns(selection.columns.size() + (selection.key.empty() ? 0 : 1));
  for (size_t i = 0; i < selection.columns.size(); ++i) columns[i].name = selection.columns[i].name;
  scan_groups(source, selection, [&](const RowGroup& rows) {
    rows.for_each_column([&](size_t i, std::span<const Cell> cells) { columns[i].append(cells); });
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
