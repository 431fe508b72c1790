#include "pg/store/reviewer.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/compat.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/subtransaction.h"
#include "pg/sql/as_text.h"
#include "pg/store/review_log.h"

extern "C" {
#include <miscadmin.h>
#include <utils/lsyscache.h>
#include <utils/rls.h>
}

namespace rinse::pg::store {
namespace {

// The role that work is being done for, and the one that does it.
std::pair<Oid, Oid> delegation = {InvalidOid, InvalidOid};

std::vector<SourceColumn> columns_readable_by(const Source& source, Oid role) {
  if (!call([&] { return compat::may_use_schema(source.schema_oid(), role); })) return {};
  return source.columns_granted_to(role);
}

void without_telling(FunctionRef<void()> body) {
  try {
    sql::with_settings({{"client_min_messages", "error"}}, body);
  } catch (const ServerError& error) {
    ErrorData& data = *error.data;
    data.detail = data.hint = data.context = data.internalquery = nullptr;
    if (is_fault_of_data(data))
      data.message = call([] { return pstrdup("the table has refused the change"); });
    throw;
  } catch (const Error& error) {
    throw Error(error.code(), error.what(), error.hint());
  }
}

}  // namespace

bool has_review_grant(const Source& source) {
  const std::optional<Source> log = find_review_log(source);
  const SourceColumn* column = log ? log->find_column("decided_by") : nullptr;
  if (column == nullptr || log->owner() != source.owner()) return false;
  return call([&] {
    return pg_attribute_aclcheck(log->oid(), static_cast<AttrNumber>(column->number), GetUserId(),
                                 ACL_REFERENCES) == ACLCHECK_OK;
  });
}

Reviewer::Reviewer(const Source& source, Oid granted_on)
    : source_(source),
      granted_on_(granted_on),
      role_(GetUserId()),
      is_owner_(sql::has_rights_of(source.owner())),
      sees_all_rows_(!has_row_security(source.oid())),
      columns_(is_owner_ ? source.columns() : columns_readable_by(source, role_)) {}

Reviewer::Reviewer(const Source& source, const Source& granted_on)
    : Reviewer(source, granted_on.oid()) {
  if (is_owner_) return;
  if (granted_on.owner() != source.owner() || !has_review_grant(granted_on))
    source.require_ownership();
  if (!columns_.empty()) return;
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("permission denied to read {}", in_quotes(source.name())),
              "A reviewer also needs SELECT on the table, or on some of its columns.");
}

std::optional<Reviewer> Reviewer::delegate(const Source& source) {
  if (sql::has_rights_of(source.owner()) || !has_review_grant(source)) return std::nullopt;
  Reviewer reviewer(source, source.oid());
  if (reviewer.columns_.empty()) return std::nullopt;
  return reviewer;
}

std::string Reviewer::name() const {
  return std::string(to_utf8(call([&] { return GetUserNameFromId(role_, false); })));
}

bool Reviewer::may_read(std::string_view column) const {
  return std::ranges::find(columns_, column, &SourceColumn::name) != columns_.end();
}

const SourceColumn& Reviewer::require_column(std::string_view name) const {
  const SourceColumn& column = source_.column(name);
  if (may_read(name)) return column;
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("permission denied to read column {} of {}", in_quotes(name),
                          in_quotes(source_.name())),
              "Ask the table's owner for SELECT on it.");
}

void Reviewer::require_all_rows(std::string_view things) const {
  if (is_owner_ || sees_all_rows_) return;
  throw Error(
      ERRCODE_INSUFFICIENT_PRIVILEGE,
      fmt::format("row security on {} keeps you from its {}", in_quotes(source_.name()), things),
      "Leave them to a role that can read every row.");
}

void Reviewer::require_all(std::string_view things) const {
  require_all_rows(things);
  for (const SourceColumn& column : source_.columns()) require_column(column.name);
}

void Reviewer::refuse_to_delegate(std::string_view what) const {
  if (is_owner_) return;
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("only the owner of {} may give {}", in_quotes(source_.name()), what));
}

void Reviewer::as_owner(FunctionRef<void()> body) const {
  if (is_owner_) return body();
  on_behalf_of_caller(source_.owner(), source_.schema_oid(),
                      [&] { sees_all() ? body() : without_telling(body); });
}

void as_owner_for_delegate(const Source& source, FunctionRef<void()> body) {
  const std::optional<Reviewer> delegate = Reviewer::delegate(source);
  delegate && delegate->sees_all() ? delegate->as_owner(body) : body();
}

void on_behalf_of_caller(Oid owner, Oid schema, FunctionRef<void()> body) {
  const auto path = sql::query_one<std::string>(
      R"(SELECT concat_ws(', ', 'pg_catalog', string_agg(quote_ident(nspname), ', ' ORDER BY oid <> $1),
                          'rinse, pg_temp')
         FROM pg_namespace
         WHERE (oid = $1 OR nspname = 'public') AND NOT has_schema_privilege(oid, 'CREATE')
           AND NOT pg_has_role(nspowner, 'MEMBER'))",
      {oid(schema)});
  const Override<std::pair<Oid, Oid>> noted(delegation, {acting_role(), owner});
  sql::with_rights_of(owner, [&] { sql::with_settings({{"search_path", path}}, body); });
}

Oid acting_role() { return GetUserId() == delegation.second ? delegation.first : GetUserId(); }

ShownCells::ShownCells(std::span<const SourceColumn> columns, std::string_view alias)
    : names(fmt::format("ARRAY[{}]::text[]", joined(names_of(columns), ", ", quote_text))),
      cells(fmt::format("ARRAY[{}]::text[]", joined(columns, ", ", [&](const SourceColumn& column) {
                          return sql::as_text(alias, column);
                        }))) {}

std::string ShownCells::record() const { return fmt::format("jsonb_object({}, {})", names, cells); }

// It begins with a letter, so that no spreadsheet takes it for a number.
std::string ShownCells::version() const {
  return fmt::format("('f' || left(md5(({})::text), 15))", cells);
}

void refuse_stale(std::string_view what, std::string detail) {
  throw Error(ERRCODE_OBJECT_IN_USE, fmt::format("{} has changed in the meantime", what),
              "Nothing was saved. Look at it again.", std::move(detail));
}

}  // namespace rinse::pg::store
