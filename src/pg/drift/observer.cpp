#include "pg/drift/observer.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/sql/statement.h"

extern "C" {
#include <utils/memutils.h>
}

namespace rinse::pg::drift {
namespace {

std::vector<SourceColumn> without_bookkeeping(std::vector<SourceColumn> columns) {
  std::erase_if(columns, is_from_import);
  return columns;
}

}  // namespace

bool is_from_import(const SourceColumn& column) {
  return column.name == "row_id" || column.name == "rinse_file" || column.name == "rinse_extra";
}

Observer::Observer(const Table& source, std::vector<SourceColumn> measured)
    : source_(source),
      measured_(without_bookkeeping(std::move(measured))),
      sampler_(names_of(measured_)) {
  for (const SourceColumn& column : measured_) {
    const FormData_pg_attribute& attribute = source.attribute(column);
    fields_.push_back(
        {column.number - 1, attribute.attlen, attribute.attbyval, TextOutput(column.type)});
  }
}

void Observer::add(const TupleTableSlot& row) {
  uint64_t sum = 0;
  size_t column = 0;
  for (const Field& field : fields_) {
    if (!row.tts_isnull[field.index]) {
      const Datum& datum = row.tts_values[field.index];
      std::string_view stored;
      if (field.length == -1) {
        stored = bytes_of(datum);
      } else if (field.is_by_value) {
        stored = {reinterpret_cast<const char*>(&datum), sizeof(Datum)};
      } else {
        stored = {DatumGetPointer(datum), static_cast<size_t>(field.length)};
      }
      sum += sampler_.hash_of(column, stored);
    }
    ++column;
  }
  sampler_.add(sum, [&](size_t i) {
    Field& field = fields_[i];
    return row.tts_isnull[field.index] ? Cell() : field.output(row.tts_values[field.index]);
  });
}

void Observer::scan() {
  TupleTableSlot& row = *new_null_row(source_.shape());
  MemoryContext scratch = new_context();
  const std::string phase = "summarising " + in_quotes(source_.name());
  uint64_t rows = 0;
  stream(fmt::format("SELECT {} FROM {}", column_list(measured_), source_.sql_name()),
         [&](TupleTableSlot& fields) {
           MemoryContextReset(scratch);
           const InContext for_row(scratch);
           for (size_t i = 0; i < fields_.size(); ++i)
             set_field(row, fields_[i].index, field(fields, static_cast<int>(i)));
           add(row);
           if (++rows % 4096 == 0) report_progress(phase, rows, source_.estimated_rows());
         });
}

rinse::drift::Summary Observer::summary() const {
  rinse::drift::Summary summary = sampler_.summary();
  for (const SourceColumn& column : without_bookkeeping(source_.columns())) {
    if (std::ranges::count(measured_, column.number, &SourceColumn::number) == 0)
      summary.columns.emplace_back().name = column.name;
  }
  return summary;
}

}  // namespace rinse::pg::drift
