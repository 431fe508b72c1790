#include "pg/merge/clustering.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "pg/runtime/boundary.h"
#include "pg/semantics/description.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"

extern "C" {
#include <parser/parse_coerce.h>
}

namespace rinse::pg {

Clustering::Clustering(const Source& source, const Matching& matching, KeptModel& model,
                       std::optional<Inspector> inspect)
    : source_(source), key_(matching.key) {
  // The matcher's memory is given back before the other columns are read.
  {
    const MatchInput input = model.input();
    match::Options options = input.options();
    options.threshold = matching.threshold;
    const Column& keys = input.table().keys;
    {
      const match::Matcher matcher(input.table(), options);
      tell(matcher);
      model.observe(input, matcher);
      members_.emplace(matcher.clusters().numbers, keys);
      if (inspect) (*inspect)(input, matcher, *members_);
    }
    InterruptTicker ticker;
    for (size_t row = 0; row < keys.rows(); ++row) {
      ticker.tick();
      keys_.codes.push_back(keys_.dictionary.add(keys.cell(row)));
    }
  }
  read_columns(RowKey(source, key_).value());
}

// A second scan need not bring the rows in the same order.
void Clustering::read_columns(const std::string& key_sql) {
  for (const SourceColumn& column : source_.columns()) {
    columns_.emplace_back().name = column.name;
    columns_.back().codes.resize(keys_.rows(), null_code);
  }
  const auto refuse = [&] {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("{} gave other rows when it was read again", in_quotes(source_.name())),
                "Copy it to a table first.");
  };
  size_t rows_read = 0;
  std::vector<match::Row> rows;
  std::vector<Code> codes;
  // The reader would trim a bpchar that has no length to pad it again.
  const std::string fields = joined(source_.columns(), ", ", [](const SourceColumn& column) {
    const std::string name = quote_name(column.name);
    return sql::without_domain(column).type == BPCHAROID ? sql::as_exact_text(name, column) : name;
  });
  scan(fmt::format("SELECT {}, {} FROM {}", fields, key_sql, source_.sql_name()),
       [&](const Batch& batch) {
         rows.clear();
         for (const Cell key : batch.column(columns_.size())) {
           const bool in_turn = rows_read < keys_.rows() && keys_.cell(rows_read) == key;
           const std::optional<Code> row = in_turn ? rows_read : keys_.dictionary.find(key);
           if (!row) refuse();
           rows.push_back(*row);
           ++rows_read;
         }
         codes.resize(rows.size());
         for (size_t i = 0; i < columns_.size(); ++i) {
           columns_[i].dictionary.add(batch.column(i), codes);
           for (size_t at = 0; at < rows.size(); ++at) columns_[i].codes[rows[at]] = codes[at];
         }
       });
  if (rows_read != keys_.rows()) refuse();
  info_ = describe(source_, columns_);
}

merge::Plan Clustering::plan() const {
  merge::Plan plan = merge::default_plan(columns_);
  const std::vector<SourceColumn> primary = source_.primary_key();
  merge::Rule keys{{}, merge::Keep::first};
  for (size_t i = 0; i < columns_.size(); ++i) {
    const auto same = [&](const SourceColumn& column) { return column.name == columns_[i].name; };
    if (key_ == columns_[i].name || std::any_of(primary.begin(), primary.end(), same)) {
      keys.columns.push_back(i);
    }
  }
  if (!keys.columns.empty()) plan.impose(keys);
  return plan;
}

merge::Order Clustering::order_of(size_t column) const {
  const SourceColumn& declared = source_.columns()[column];
  if (call([&] { return TypeCategory(declared.type); }) == TYPCATEGORY_STRING) {
    return merge::order_of_text(columns_[column]);
  }
  const Dictionary& values = columns_[column].dictionary;
  merge::Order order(values.size());
  scan(fmt::format(R"(SELECT {0}, pg_catalog.dense_rank() OVER (ORDER BY {0})
                      FROM {1} WHERE pg_catalog.num_nulls({0}) = 0)",
                   quote_name(declared.name), source_.sql_name()),
       [&](const Batch& batch) {
         for (size_t row = 0; row < batch.rows(); ++row) {
           if (const std::optional<Code> code = values.find(batch.column(0)[row])) {
             order[*code] = std::stod(std::string(batch.column(1)[row]));
           }
         }
       });
  return order;
}

merge::Merger Clustering::merger(const merge::Plan& plan) const {
  return {table(), plan, [&](size_t column) { return order_of(column); }};
}

}  // namespace rinse::pg
