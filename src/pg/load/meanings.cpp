#include "pg/load/meanings.h"

#include "core/semantics/reading_values.h"
#include "pg/runtime/function.h"
#include "pg/semantics/description.h"
#include "pg/store/settings.h"
#include "pg/summary/summary.h"

namespace rinse::pg::load {
namespace {

const semantics::Setting& setting_in(const std::map<int, semantics::Setting>& settings,
                                     int number) {
  static const semantics::Setting none;
  const auto found = settings.find(number);
  return found != settings.end() ? found->second : none;
}

}  // namespace

Meanings::Meanings(const Table* source, const Table& target)
    : source_(source), target_(target), target_settings_(store::column_settings(target)) {
  if (source != nullptr) source_settings_ = store::column_settings(*source);
}

const semantics::Setting& Meanings::of_source(const Feed::Input& input) const {
  return setting_in(source_settings_, input.expression ? 0 : input.reads[0].number);
}

const semantics::Setting& Meanings::of_target(size_t column) const {
  return setting_in(target_settings_, target_.columns()[column].number);
}

semantics::ColumnInfo Meanings::describe(const Feed::Input& input) {
  const semantics::ColumnInfo& wanted = describe_target(input.column);
  if (input.expression) return wanted;
  if (source_infos_.empty()) describe_source();
  semantics::ColumnInfo info = source_infos_[input.reads[0].number];
  const bool says_more = wanted.stated.holds || wanted.holds == semantics::Holds::birth_date;
  if (says_more && !info.stated.holds) info.holds = wanted.holds;
  return info;
}

const semantics::ColumnInfo& Meanings::describe_target(size_t column) {
  if (target_infos_.empty()) {
    std::vector<Column> empty;
    for (const SourceColumn& one : target_.columns()) empty.push_back({one.name, {}, {}});
    target_infos_ = pg::describe(target_, empty).columns;
  }
  return target_infos_[column];
}

void Meanings::describe_source() {
  constexpr uint64_t most_rows = 5000;
  constexpr uint64_t most_cells = 200'000;
  const std::vector<SourceColumn> readable = readable_columns(*source_);
  const uint64_t rows = std::min<uint64_t>(most_rows, most_cells / (readable.size() + 1));
  std::vector<profile::Summary> summaries = summarize_here(*source_, {readable, rows});
  semantics::TableInfo table = pg::describe(*source_, readable, summaries);
  for (size_t i = 0; i < readable.size(); ++i) {
    source_infos_[readable[i].number] = std::move(table.columns[i]);
  }
}

RINSE_FUNCTION(stated_decimal_mark) {
  const Table table(args.oid(0));
  table.require_right(ACL_SELECT | ACL_INSERT);
  const SourceColumn* column = table.find_column(args.text(1));
  if (column == nullptr) return {};
  const std::map<int, semantics::Setting> settings = store::column_settings(table);
  const parse::DecimalMark mark = setting_in(settings, column->number).conventions.decimal_mark;
  return mark == parse::DecimalMark::unknown ? Value() : Value(semantics::sign_of(mark));
}

}  // namespace rinse::pg::load
