#include "pg/repair/related_tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/sort.h"
#include "core/base/sql_text.h"
#include "core/column/parts.h"
#include "core/parse/plain.h"
#include "core/semantics/reference_names.h"
#include "pg/runtime/boundary.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/sql/table.h"

extern "C" {
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

using repair::OtherTable;

bool is_named_for(const semantics::ColumnName& column, const semantics::TableName& table) {
  return !column.anonymous && mentions(column.subject, table.subject) >= (column.key ? 0.8 : 1);
}

bool is_larger_than_a_part(Oid table) {
  return sql::query_one<uint64_t>(
             "SELECT coalesce(sum(pg_table_size(relid)), pg_table_size($1)) FROM "
             "pg_partition_tree($1)",
             {regclass(table)}) > PartSize().bytes;
}

// Also as a repair may leave them, or as an export through floats had them.
Dictionary values_to_seek(std::span<const Column> rows, std::span<const size_t> columns) {
  Dictionary sought;
  InterruptTicker ticker;
  for (const size_t column : columns) {
    const Dictionary& values = rows[column].dictionary;
    for (Code code = 0; code < values.size(); ++code, ticker.tick(16)) {
      std::string_view bare = parse::trimmed(values.value(code));
      sought.add(values.value(code));
      sought.add(bare);
      if (parse::take_suffix(bare, ".0")) sought.add(bare);
    }
  }
  return sought;
}

std::vector<Column> rows_where(const Source& table, std::span<const SourceColumn> wanted,
                               std::string_view condition, size_t most) {
  std::vector<Column> columns;
  std::string list;
  for (const SourceColumn& column : wanted) {
    list += (columns.empty() ? "t." : ", t.") + quote_name(column.name);
    columns.emplace_back().name = column.name;
  }
  scan(fmt::format("SELECT {} FROM {} AS t WHERE {} LIMIT {}", list, table.sql_name(), condition,
                   most),
       [&](const Batch& batch) {
         for (size_t i = 0; i < columns.size(); ++i) columns[i].append(batch.column(i));
       });
  return columns;
}

// Whether one of `ours` has most of its values.
bool may_be_copied(const Column& theirs, std::span<const Column> ours) {
  return std::ranges::any_of(ours, [&](const Column& own) {
    check_interrupts();
    size_t shared = 0;
    for (Code code = 0; code < theirs.dictionary.size(); ++code)
      shared += own.dictionary.find(theirs.dictionary.value(code)) ? 1 : 0;
    return 2 * shared > theirs.dictionary.size();
  });
}

}  // namespace

size_t place_of(const Source& source, const SourceColumn& column) {
  const std::vector<SourceColumn>& all = source.columns();
  return std::ranges::find(all, column.number, &SourceColumn::number) - all.begin();
}

// Under row security, hidden rows would pass for missing ones.
RelatedTables::RelatedTables(const Source& source) : source_(source) {
  const auto candidates = sql::query<Oid, std::string, bool>(
      R"(SELECT oid, relname, declared
         FROM pg_class c,
           LATERAL (SELECT c.oid IN (SELECT confrelid FROM pg_constraint WHERE conrelid = $1)) f (declared)
         WHERE relkind IN ('r', 'p') AND NOT relispartition AND oid <> $1
           AND (declared OR relnamespace = $2)
           AND (relpersistence <> 'u' OR NOT pg_is_in_recovery())
         ORDER BY relname, relnamespace)",
      {oid(source.oid()), oid(source.schema_oid())});
  const std::vector<semantics::ColumnName> columns =
      semantics::read_column_names(names_of(source.columns()));
  std::vector<std::string> names;
  for (const auto& [table, name, is_declared] : candidates) names.push_back(name);
  const std::vector<semantics::TableName> tables = semantics::read_table_names(names);

  for (size_t i = 0; i < candidates.size(); ++i) {
    std::vector<size_t> named_for_it;
    for (size_t column = 0; column < columns.size(); ++column) {
      if (is_named_for(columns[column], tables[i])) named_for_it.push_back(column);
    }
    const auto& [table, name, is_declared] = candidates[i];
    if ((!is_declared && named_for_it.empty()) || !Table(table).is_wholly_readable()) continue;
    all_.push_back(table);
    if (is_larger_than_a_part(table)) {
      add_referenced_keys(Source(table), named_for_it);
    } else {
      small_.push_back(table);
    }
  }
}

void RelatedTables::add_referenced_keys(const Source& other, std::span<const size_t> named_for_it) {
  const std::vector<OtherTable::Reference> declared = declared_to(other);
  const std::vector<SourceColumn> primary = other.primary_key();
  const std::vector<semantics::ColumnName> names =
      semantics::read_column_names(names_of(other.columns()));
  const semantics::TableName table = semantics::read_table_names(std::array{other.name()})[0];
  for (size_t place = 0; place < names.size(); ++place) {
    ReferencedKey referenced{other.oid(), other.columns()[place], {}};
    const bool is_key = (primary.size() == 1 && primary[0].number == referenced.key.number) ||
                        (names[place].key && names[place].anonymous) ||
                        is_named_for(names[place], table);
    for (const size_t column : named_for_it) {
      if (is_key && std::ranges::count(declared, column, &OtherTable::Reference::column) == 0)
        referenced.from.push_back(column);
    }
    for (const OtherTable::Reference& reference : declared) {
      if (reference.referenced_column == place) referenced.from.push_back(reference.column);
    }
    if (!referenced.from.empty()) referenced_keys_.push_back(std::move(referenced));
  }
}

std::vector<OtherTable::Reference> RelatedTables::declared_to(const Source& other) const {
  std::vector<OtherTable::Reference> declared;
  for (const auto& [column, referenced, is_validated] : sql::query<std::string, std::string, bool>(
           R"(SELECT own.attname, other.attname, convalidated
              FROM pg_constraint, pg_attribute own, pg_attribute other
              WHERE conrelid = $1 AND confrelid = $2 AND cardinality(conkey) = 1
                AND (own.attrelid, own.attnum) = ($1, conkey[1])
                AND (other.attrelid, other.attnum) = ($2, confkey[1]) ORDER BY conname)",
           {oid(source_.oid()), oid(other.oid())})) {
    declared.push_back({place_of(source_, source_.column(column)),
                        place_of(other, other.column(referenced)), is_validated});
  }
  return declared;
}

std::vector<OtherTable> RelatedTables::read_small() const {
  std::vector<OtherTable> tables;
  for (const Oid relation : small_) {
    const Source other(relation);
    OtherTable& table =
        tables.emplace_back(OtherTable{other.name(), read_columns(other, {other.columns()})});
    const std::vector<SourceColumn> key = other.primary_key();
    if (key.size() == 1) table.primary_key = place_of(other, key.front());
    table.declared = declared_to(other);
  }
  return tables;
}

// Where the types allow, it is one that the key's index can serve.
std::string RelatedTables::condition_for(const ReferencedKey& referenced,
                                         std::span<const std::string_view> values) const {
  const auto type_for = [](Oid type) -> std::string_view {
    if (type == INT2OID || type == INT4OID || type == INT8OID) return "bigint";
    return type == UUIDOID ? "uuid" : "text";
  };
  std::string_view type = type_for(referenced.key.type);
  for (const size_t column : referenced.from) {
    if (type_for(source_.columns()[column].type) != type) type = "text";
  }
  std::string list;
  for (const std::string_view value : values) {
    list += list.empty() ? "\"" : ",\"";
    for (const char c : value) list.append(c == '"' || c == '\\' ? 1 : 0, '\\').push_back(c);
    list += '"';
  }
  return fmt::format("t.{}{} = ANY ({}::{}[])", quote_name(referenced.key.name),
                     type == "text" ? "::text" : "", quote_text('{' + list + '}'), type);
}

// Nothing if its column turns out to be no key.
std::optional<OtherTable> RelatedTables::excerpt(const ReferencedKey& referenced,
                                                 std::span<const Column> rows) const {
  constexpr size_t values_to_try = 500;
  const Source other(referenced.table);
  const Dictionary sought = values_to_seek(rows, referenced.from);
  Vector<std::string_view> values;
  for (Code code = 0; code < sought.size(); ++code) values.push_back(sought.value(code));
  interruptible_sort(values);
  const auto read = [&](std::span<const SourceColumn> columns, size_t count) {
    return rows_where(other, columns, condition_for(referenced, std::span(values).first(count)),
                      2 * count);
  };

  // A few rows show which columns are worth their memory.
  const size_t few = std::min(values_to_try, values.size());
  std::vector<SourceColumn> wanted = {referenced.key};
  for (const Column& column : read(other.columns(), few)) {
    if (column.rows() == 2 * few) return std::nullopt;
    if (column.name != referenced.key.name && may_be_copied(column, rows))
      wanted.push_back(other.column(column.name));
  }
  OtherTable table{
      .name = other.name(), .columns = read(wanted, values.size()), .excerpt_for = referenced.from};
  if (table.columns[0].rows() == 2 * values.size()) return std::nullopt;
  if (names_of(other.primary_key()) == std::vector{referenced.key.name}) table.primary_key = 0;
  for (const OtherTable::Reference& declared : declared_to(other)) {
    if (declared.referenced_column == place_of(other, referenced.key))
      table.declared.push_back({declared.column, 0, declared.is_validated});
  }
  return table;
}

void RelatedTables::renew_excerpts(std::span<const Column> rows,
                                   std::vector<OtherTable>& tables) const {
  std::erase_if(tables, [](const OtherTable& table) { return !table.excerpt_for.empty(); });
  for (const ReferencedKey& referenced : referenced_keys_) {
    if (std::optional<OtherTable> table = excerpt(referenced, rows))
      tables.push_back(std::move(*table));
  }
}

}  // namespace rinse::pg
