#include "pg/rules/shown_exceptions.h"

#include <fmt/core.h>

#include "pg/store/side_table.h"
#include "pg/write/closing.h"

namespace rinse::pg::rules {
namespace {

std::vector<SourceColumn> shown_columns(const store::Reviewer& reviewer, const Source& exceptions) {
  std::vector<SourceColumn> columns;
  for (const SourceColumn& column : reviewer.columns()) {
    if (const SourceColumn* own = exceptions.find_column(column.name)) columns.push_back(*own);
  }
  return columns;
}

}  // namespace

ShownExceptions::ShownExceptions(const store::Reviewer& reviewer, const Source& exceptions)
    : reviewer_(reviewer),
      table_(exceptions),
      columns_(shown_columns(reviewer, exceptions)),
      cells_(columns_, "e") {
  reviewer.require_all_rows("exceptions");
  store::require_same_owner(reviewer.source(), "exceptions", exceptions);
}

std::string ShownExceptions::is_shown() const {
  if (reviewer_.sees_all_columns()) return "true";
  return fmt::format(R"((SELECT every(r.value->>'kind' = 'stale'
                                      OR r.value->'columns' <> '[]' AND r.value->'columns' <@ to_jsonb({}))
                         FROM jsonb_array_elements(e.rinse_details->'reasons') r))",
                     cells_.names);
}

Value ShownExceptions::open_among(const Value& ids, bool all) const {
  const std::string wanted = !ids.null ? "rinse_id = ANY ($1)"
                             : all     ? "true"
                                       : exception_sql::is_edited(reviewer_.source(), table_);
  return sql::as_role(table_.owner(), [&] {
    return sql::query_one<Value>(
        fmt::format("SELECT ARRAY(SELECT rinse_id FROM {} e WHERE {} AND {})", table_.sql_name(),
                    is_open(), wanted),
        {ids});
  });
}

void ShownExceptions::lock(int64_t id, std::optional<std::string_view> version) const {
  const auto found = sql::as_role(table_.owner(), [&] {
    return sql::query<std::string>(
        fmt::format("SELECT {} FROM {} e WHERE rinse_id = $1 AND {} FOR UPDATE", cells_.version(),
                    table_.sql_name(), is_open()),
        {id});
  });
  const std::string what = fmt::format("exception {}", id);
  if (found.empty()) store::refuse_stale(what, "It is not open.");
  if (version && *version != found[0]) store::refuse_stale(what);
}

bool is_shown_exceptions(const Source& target) {
  const std::optional<store::Reviewer> delegate = store::Reviewer::delegate(target);
  return delegate && delegate->sees_all_rows();
}

}  // namespace rinse::pg::rules
