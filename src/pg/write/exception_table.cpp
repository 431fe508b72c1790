#include "pg/write/exception_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"
#include "pg/sql/ddl.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

extern "C" {
#include <access/htup_details.h>
#include <catalog/pg_class.h>
#include <commands/defrem.h>
#include <storage/lmgr.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

struct FixedColumn {
  std::string_view name;
  Oid type;
  std::string_view definition;
};

constexpr FixedColumn exception_columns[] = {
    {"rinse_id", INT8OID, "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY"},
    {"rinse_comment", TEXTOID, "pg_catalog.text"},
    {"rinse_status", TEXTOID, "pg_catalog.text NOT NULL DEFAULT 'open'"},
    {"rinse_at", TIMESTAMPTZOID, "timestamp with time zone NOT NULL DEFAULT pg_catalog.now()"},
    {"rinse_original", JSONBOID, "pg_catalog.jsonb"},
    {"rinse_details", JSONBOID, "pg_catalog.jsonb"},
    {"rinse_run_id", INT8OID, "bigint"},
    {"rinse_digest", UUIDOID, "pg_catalog.uuid"},
};

constexpr FixedColumn history_columns[] = {
    {"run_id", INT8OID, "bigint NOT NULL"},
    {"changed_at", TIMESTAMPTZOID, "timestamp with time zone NOT NULL DEFAULT pg_catalog.now()"},
    {"key", TEXTOID, "pg_catalog.text"},
    {"column_name", TEXTOID, "pg_catalog.text NOT NULL"},
    {"old_value", TEXTOID, "pg_catalog.text"},
    {"new_value", TEXTOID, "pg_catalog.text"},
};

std::span<const FixedColumn> columns_of(SideTableKind which) {
  if (which == SideTableKind::exceptions) return exception_columns;
  return history_columns;
}

bool has_shape(const Source& table, SideTableKind which) {
  const std::span<const FixedColumn> wanted = columns_of(which);
  return std::all_of(wanted.begin(), wanted.end(), [&](const FixedColumn& column) {
    const SourceColumn* found = table.find_column(column.name);
    return found != nullptr && found->type == column.type;
  });
}

// Such a table is left behind when its target is dropped, to be made anew. A temporary
// target goes without a word, and stays in the repository.
bool is_adoptable(const Table& target, Oid candidate, SideTableKind which) {
  if (call([&] { return get_rel_relkind(candidate); }) != RELKIND_RELATION) return false;
  const Source table(candidate);
  return table.owner() == target.owner() && has_shape(table, which) &&
         store::query<Oid>(R"(SELECT c.oid FROM rinse.side_tables JOIN pg_class c
                                ON c.oid = rinse.relation_of(source) WHERE side = $1)",
                           {store::reference(candidate)})
             .empty();
}

void record(const Table& target, SideTableKind which, const Source& side) {
  record_side_table(target, purpose_of(which), side, store::Fate::outlives_source);
}

Source create(const Table& target, SideTableKind which, std::string_view name) {
  std::string columns;
  std::string_view index;
  if (which == SideTableKind::exceptions) {
    for (const SourceColumn& column : target.columns()) {
      columns += quote_name(column.name) + " pg_catalog.text, ";
    }
    index = "(rinse_digest, rinse_run_id) WHERE rinse_digest IS NOT NULL";
  }
  columns += joined(columns_of(which), ", ", [](const FixedColumn& column) {
    return fmt::format("{} {}", column.name, column.definition);
  });
  return store::create_beside(target, name, columns, index);
}

Source adopt_or_create(const Table& target, SideTableKind which) {
  const Oid schema = target.schema_oid();
  const char* stem = c_string(target.name());
  const Oid namesake = call(
      [&] { return get_relname_relid(makeObjectName(stem, nullptr, purpose_of(which)), schema); });
  if (is_adoptable(target, namesake, which)) return Source(namesake);
  const std::string name = store::free_name_for(target, purpose_of(which));
  if (name != target.name() + '_' + purpose_of(which)) {
    notice(fmt::format("the {} of {} will be kept in {}", purpose_of(which),
                       in_quotes(target.name()), in_quotes(name)));
  }
  return create(target, which, name);
}

void require_fit(const Table& target, const Source& side, SideTableKind which) {
  store::require_same_owner(target, purpose_of(which), side);
  if (!has_shape(side, which)) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("{} lacks a column that pg_rinse needs", in_quotes(side.name())),
                "Restore the column, or drop the table to have a new one made.");
  }
}

Source with_columns_of(const Table& target, const Source& exceptions) {
  std::vector<SourceColumn> lacking;
  for (const SourceColumn& column : target.columns()) {
    const SourceColumn* found = exceptions.find_column(column.name);
    if (found == nullptr) {
      lacking.push_back(column);
    } else if (found->type != TEXTOID) {
      throw Error(ERRCODE_DATATYPE_MISMATCH,
                  fmt::format("column {} of {} is not of type text", in_quotes(column.name),
                              in_quotes(exceptions.name())),
                  "Change its type back: it must be able to hold any value.");
    }
  }
  if (lacking.empty()) return exceptions;
  sql::alter(target, [&] {
    sql::execute(fmt::format("ALTER TABLE {} {}", exceptions.sql_name(),
                             joined(lacking, ", ", [](const SourceColumn& column) {
                               return fmt::format("ADD IF NOT EXISTS {} pg_catalog.text",
                                                  quote_name(column.name));
                             })));
  });
  return Source(exceptions.oid());
}

}  // namespace

const char* purpose_of(SideTableKind which) {
  return which == SideTableKind::exceptions ? "exceptions" : "history";
}

bool is_exception_column(std::string_view name) {
  return std::any_of(std::begin(exception_columns), std::end(exception_columns),
                     [&](const FixedColumn& column) { return column.name == name; });
}

void require_room_for_exceptions(const Table& target) {
  constexpr size_t most = MaxHeapAttributeNumber - std::size(exception_columns);
  if (target.columns().size() > most) {
    throw Error(ERRCODE_TOO_MANY_COLUMNS,
                fmt::format("{} has {} columns, but an exception table has room for {}",
                            in_quotes(target.name()), target.columns().size(), most),
                "Split the table, or check it with rinse.validate.");
  }
  for (const FixedColumn& column : exception_columns) {
    if (target.find_column(column.name) == nullptr) continue;
    throw Error(ERRCODE_DUPLICATE_COLUMN,
                fmt::format("{} has a column {}, a name that its exception table needs",
                            in_quotes(target.name()), in_quotes(column.name)),
                "Rename the column.");
  }
}

std::optional<Source> find_side_table(const Source& target, SideTableKind which) {
  return store::find_side_table(target, purpose_of(which));
}

Source ensure_side_table(const Table& target, SideTableKind which) {
  if (which == SideTableKind::exceptions) require_room_for_exceptions(target);
  std::optional<Source> side = find_side_table(target, which);
  if (!side) {
    target.lock_for_additions();
    side = find_side_table(target, which);
  }
  if (!side) {
    side.emplace(adopt_or_create(target, which));
    record(target, which, *side);
  }
  require_fit(target, *side, which);
  return which == SideTableKind::exceptions ? with_columns_of(target, *side) : *side;
}

void name_exception_table(const Table& target, std::string_view name) {
  require_room_for_exceptions(target);
  target.lock_for_additions();
  const Oid schema = target.schema_oid();
  const char* server_name = c_string(name);
  Oid table = call([&] { return get_relname_relid(server_name, schema); });
  if (name.empty() || std::strlen(server_name) >= NAMEDATALEN) {
    throw Error(ERRCODE_INVALID_NAME, fmt::format("{} cannot name a table", in_quotes(name)),
                fmt::format("Give a name of 1 to {} bytes.", NAMEDATALEN - 1));
  }
  const std::optional<Source> present = find_side_table(target, SideTableKind::exceptions);
  if (present && present->oid() == table) return;
  if (table == InvalidOid) {
    table = create(target, SideTableKind::exceptions, name).oid();
  } else if (!is_adoptable(target, table, SideTableKind::exceptions)) {
    throw Error(ERRCODE_DUPLICATE_TABLE,
                fmt::format("{} exists, and is not a spare exception table of the same owner",
                            in_quotes(name)),
                "Give a new name.");
  }
  record(target, SideTableKind::exceptions, Source(table));
  if (present) {
    notice(fmt::format("earlier exceptions stay in {}, where retry will not look",
                       in_quotes(present->name())));
  }
}

// The table comes first, as it does for a sweep. The turn is the lock on the register's row, which
// is written so that an older snapshot notices.
void take_turn(const Table& target) {
  call([&] { LockRelationOid(target.oid(), RowExclusiveLock); });
  store::execute(R"(INSERT INTO rinse.side_tables AS known VALUES ($1, 'exceptions', $2, false)
                    ON CONFLICT (source, purpose) DO UPDATE SET side = known.side)",
                 {store::reference(target.oid()),
                  store::reference(ensure_side_table(target, SideTableKind::exceptions).oid())});
}

}  // namespace rinse::pg
