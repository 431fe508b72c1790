#include "pg/sql/source.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/ascii.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/encoding.h"
#include "pg/sql/query.h"

extern "C" {
#include <access/relation.h>
#include <catalog/objectaddress.h>
#include <catalog/pg_inherits.h>
#include <miscadmin.h>
#include <storage/lmgr.h>
#include <utils/acl.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
#include <utils/rls.h>
}

namespace rinse::pg {

Source::Source(Oid relation) : oid_(relation) {
  Relation opened = call([&] { return try_relation_open(relation, AccessShareLock); });
  if (opened == nullptr) {
    throw Error(ERRCODE_UNDEFINED_TABLE,
                fmt::format("relation with OID {} does not exist", relation),
                "Name an existing table or view.");
  }
  const FormData_pg_class& catalog = *opened->rd_rel;
  owner_ = catalog.relowner;
  schema_oid_ = catalog.relnamespace;
  kind_ = catalog.relkind;
  has_children_ = catalog.relhassubclass;
  estimated_rows_ = static_cast<uint64_t>(std::max(catalog.reltuples, 0.0F));
  name_ = to_utf8(NameStr(catalog.relname));
  schema_ = to_utf8(call([&] { return get_namespace_name(catalog.relnamespace); }));
  for (int i = 0; i < opened->rd_att->natts; ++i) {
    const Form_pg_attribute column = TupleDescAttr(opened->rd_att, i);
    if (column->attisdropped) continue;
    columns_.push_back({std::string(to_utf8(NameStr(column->attname))), column->attnum,
                        column->atttypid, column->atttypmod});
  }
  call([&] { relation_close(opened, NoLock); });

  if (!is_local() && kind_ != RELKIND_MATVIEW && kind_ != RELKIND_VIEW &&
      kind_ != RELKIND_FOREIGN_TABLE) {
    throw Error(ERRCODE_WRONG_OBJECT_TYPE,
                fmt::format("{} is not a table or view", in_quotes(name_)),
                "Name a table, a view, a materialized view or a foreign table.");
  }
}

std::string Source::sql_name() const { return quote_name(schema_, name_); }

bool Source::is_local() const {
  return kind_ == RELKIND_RELATION || kind_ == RELKIND_PARTITIONED_TABLE;
}

const SourceColumn* Source::find_column(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, &SourceColumn::name);
  return found == columns_.end() ? nullptr : &*found;
}

const SourceColumn& Source::column(std::string_view name) const {
  std::string hint = "Give the name as psql's \\d shows it, without double quotes.";
  for (const SourceColumn& column : columns_) {
    if (column.name == name) return column;
    if (ascii::equal_ignoring_case(column.name, name)) {
      hint = fmt::format("Perhaps you meant {}; letter case counts.", in_quotes(column.name));
    }
  }
  throw Error(
      ERRCODE_UNDEFINED_COLUMN,
      fmt::format("column {} of relation {} does not exist", in_quotes(name), in_quotes(name_)),
      hint);
}

std::vector<SourceColumn> Source::columns(
    const std::optional<std::vector<std::string>>& names) const {
  if (!names) return columns_;
  std::vector<SourceColumn> chosen;
  for (const std::string& name : *names) {
    const auto same = [&](const SourceColumn& other) { return other.name == name; };
    if (std::none_of(chosen.begin(), chosen.end(), same)) chosen.push_back(column(name));
  }
  return chosen;
}

std::vector<SourceColumn> Source::primary_key() const {
  return columns(sql::query<std::string>(
      R"(SELECT a.attname
         FROM pg_constraint c, unnest(c.conkey) WITH ORDINALITY k (number, place), pg_attribute a
         WHERE c.conrelid = $1 AND c.contype = 'p' AND (a.attrelid, a.attnum) = ($1, k.number)
         ORDER BY k.place)",
      {pg::oid(oid_)}));
}

void Source::require_ownership() const {
  call([&] {
    if (!has_privs_of_role(GetUserId(), owner_)) {
      aclcheck_error(ACLCHECK_NOT_OWNER, get_relkind_objtype(kind_), get_rel_name(oid_));
    }
  });
}

bool Source::is_wholly_readable_by(Oid role) const {
  return call([&] {
    return compat::may_use_schema(schema_oid_, role) &&
           pg_class_aclcheck(oid_, role, ACL_SELECT) == ACLCHECK_OK &&
           check_enable_rls(oid_, role, true) != RLS_ENABLED;
  });
}

bool Source::is_wholly_readable() const { return is_wholly_readable_by(GetUserId()); }

std::vector<SourceColumn> Source::columns_granted_to(Oid role) const {
  std::vector<SourceColumn> granted = columns_;
  if (call([&] { return pg_class_aclcheck(oid_, role, ACL_SELECT); }) == ACLCHECK_OK)
    return granted;
  std::erase_if(granted, [&](const SourceColumn& column) {
    const auto number = static_cast<AttrNumber>(column.number);
    return call([&] { return pg_attribute_aclcheck(oid_, number, role, ACL_SELECT); }) !=
           ACLCHECK_OK;
  });
  return granted;
}

bool has_row_security(Oid table) {
  return call([&] { return check_enable_rls(table, InvalidOid, true); }) == RLS_ENABLED;
}

std::vector<Oid> tree_of(Oid table, int lock) {
  const List* tables = call([&] {
    if (lock != NoLock) LockRelationOid(table, lock);
    return find_all_inheritors(table, lock, nullptr);
  });
  std::vector<Oid> tree(list_length(tables));
  for (size_t i = 0; i < tree.size(); ++i) tree[i] = list_nth_oid(tables, static_cast<int>(i));
  return tree;
}

std::string column_list(std::span<const SourceColumn> columns, std::string_view alias) {
  return joined(columns, ", ", [&](const SourceColumn& column) {
    return fmt::format("{}{}{}", alias, alias.empty() ? "" : ".", quote_name(column.name));
  });
}

std::vector<std::string> names_of(std::span<const SourceColumn> columns) {
  std::vector<std::string> names;
  for (const SourceColumn& column : columns) names.push_back(column.name);
  return names;
}

}  // namespace rinse::pg
