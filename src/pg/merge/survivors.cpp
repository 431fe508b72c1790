#include "pg/merge/survivors.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text/utf8.h"
#include "pg/match/row_sizes.h"
#include "pg/merge/source_rows.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/context.h"
#include "pg/semantics/description.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"

extern "C" {
#include <parser/parse_coerce.h>
}

namespace rinse::pg {
namespace {

constexpr double most_sampled_rows = 40'000;
constexpr double most_sampled_cells = 500'000;
// A column that is nearly always NULL has about so many of its values in the sample all the same.
constexpr double least_sampled_values = 100;

struct Draw {
  uint64_t all_rows;
  double share;
  std::string condition;
};

Draw draw_of(const Source& source, const RowKey& key) {
  const std::vector<SourceColumn>& columns = source.columns();
  std::vector<double> counts;
  scan(fmt::format("SELECT count(*){} FROM {}",
                   joined(columns, "",
                          [](const auto& one) { return ", count(" + quote_name(one.name) + ')'; }),
                   source.sql_name()),
       [&](const Batch& batch) {
         for (size_t i = 0; i < batch.columns(); ++i)
           counts.push_back(std::stod(std::string(batch.column(i)[0])));
       });
  const double wanted = std::min(
      most_sampled_rows, most_sampled_cells / std::max(1.0, static_cast<double>(columns.size())));
  const auto rows = static_cast<uint64_t>(counts[0]);
  if (counts[0] <= wanted) return {rows, 1, "true"};
  const auto drawn_at = [&](double share) {
    return fmt::format("hashtextextended({}, 0) & 4294967295 < {:.0f}", key.text("t"),
                       share * 0x1p32);
  };
  Draw draw{rows, wanted / counts[0], drawn_at(wanted / counts[0])};
  for (size_t i = 0; i < columns.size(); ++i) {
    const double filled = counts[i + 1];
    if (filled == 0 || filled * draw.share >= least_sampled_values) continue;
    draw.condition += fmt::format(" OR num_nulls(t.{}) = 0 AND {}", quote_name(columns[i].name),
                                  drawn_at(least_sampled_values / filled));
  }
  return draw;
}

merge::Order order_of_type(const SourceColumn& declared, const Dictionary& values) {
  const ScratchContext scratch;
  Vector<Cell> cells;
  for (Code code = 0; code < values.size(); ++code) cells.push_back(values.value(code));
  merge::Order order(values.size());
  sql::execute(fmt::format(R"(SELECT place - 1, dense_rank() OVER (ORDER BY {})::float8
                              FROM unnest($1) WITH ORDINALITY v (value, place))",
                           sql::from_text("value", declared)),
               {sql::text_array(cells)}, {}, [&](std::span<const Value> fields) {
                 sql::read(fields[1], order[DatumGetInt64(fields[0].datum)]);
               });
  return order;
}

void append_cut(const Batch& batch, std::span<Column> sample) {
  constexpr size_t longest = merge::Usage::longest_compared + 1;
  std::vector<Cell> cells;
  for (size_t i = 0; i < sample.size(); ++i) {
    cells.assign(batch.column(i).begin(), batch.column(i).end());
    for (Cell& cell : cells) {
      if (cell.size() > longest) cell = utf8::prefix(cell, longest);
    }
    sample[i].append(cells);
  }
}

}  // namespace

LearnedHabits learn_habits(const Source& source, const RowKey& key) {
  const Draw draw = draw_of(source, key);
  std::vector<Column> sample;
  for (const SourceColumn& column : source.columns()) sample.emplace_back().name = column.name;
  const size_t held = memory::used();
  RowSizes sizes;
  // The figure is also enough for matching by all the columns, which comes next.
  const auto within_limit = [&](const auto& body) {
    try {
      return body();
    } catch (const memory::Exhausted&) {
      throw memory::Exhausted(
          "Merging these rows",
          std::max(held + sizes.bytes_to_fit(draw.all_rows), memory::limit() / 2 * 3),
          "work on fewer columns");
    }
  };
  scan(fmt::format("SELECT {} FROM {} t WHERE {}", exact_fields(source.columns()),
                   source.sql_name(), draw.condition),
       [&](const Batch& batch) {
         sizes.add(batch);
         within_limit([&] { append_cut(batch, sample); });
       });
  return within_limit([&] {
    semantics::TableInfo info = describe(source, sample);
    return LearnedHabits{merge::habits_of(sample, draw.share), std::move(info)};
  });
}

merge::Plan plan_for(const Source& source, const RowKey& key, merge::Plan plan,
                     std::span<const merge::Wish> wishes) {
  std::vector<SourceColumn> keys = source.primary_key();
  keys.insert(keys.end(), key.columns.begin(), key.columns.end());
  std::vector<Column> names;
  merge::Rule from_first{{}, merge::Keep::first};
  for (const SourceColumn& column : source.columns()) {
    if (std::ranges::count(keys, column.name, &SourceColumn::name) > 0)
      from_first.columns.push_back(names.size());
    names.emplace_back().name = column.name;
  }
  if (!from_first.columns.empty()) plan.impose(from_first);
  merge::impose(wishes, names, plan);
  return plan;
}

merge::Merger merger_for(const Source& source, const match::Table& table, const merge::Plan& plan,
                         const merge::Habits& habits) {
  return {table, plan, habits.columns, [&](size_t i) {
            const SourceColumn& declared = source.columns()[i];
            return call([&] { return TypeCategory(declared.type); }) == TYPCATEGORY_STRING
                       ? merge::order_of_text(table.columns[i], habits.columns[i].inferred)
                       : order_of_type(declared, table.columns[i].dictionary);
          }};
}

void join_rows(const Source& source, merge::ClusteredRows& rows,
               FunctionRef<void(uint32_t, merge::EntityId)> visit) {
  if (rows.join(visit)) return;
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} gave other rows when it was read again", in_quotes(source.name())),
              "Copy it to a table first.");
}

}  // namespace rinse::pg
