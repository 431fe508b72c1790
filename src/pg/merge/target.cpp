#include "pg/merge/target.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/constraints.h"
#include "pg/repository/change_log.h"
#include "pg/repository/reference.h"
#include "pg/repository/repository.h"
#include "pg/repository/side_table.h"
#include "pg/runtime/as_text.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <catalog/namespace.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/varlena.h>
}

namespace rinse::pg {
namespace {

using sql::list_of;

std::vector<sql::Row> ask_repository(std::string_view statement,
                                     const sql::Parameters& parameters) {
  std::vector<sql::Row> rows;
  repository::as_owner([&] { rows = sql::query(statement, parameters); });
  return rows;
}

// Where CREATE TABLE would put a name.
struct Place {
  Oid schema;
  const char* name;

  Oid relation() const {
    return call([&] { return get_relname_relid(name, schema); });
  }
};

Place place_of(std::string_view name) {
  const Datum written = Value(name).datum;
  return call([&] {
    const RangeVar* parts =
        makeRangeVarFromNameList(textToQualifiedNameList(DatumGetTextPP(written)));
    return Place{RangeVarGetCreationNamespace(parts), parts->relname};
  });
}

Source ensure_members(const Source& golden) {
  return repository::side_table(
      golden, "members",
      R"(key pg_catalog.text COLLATE "C" NOT NULL, entity_id bigint NOT NULL,
                                   won pg_catalog.jsonb, lost pg_catalog.jsonb)",
      {});
}

MergeTarget create(const Source& source, const Place& place) {
  const char* schema = call([&] { return get_namespace_name(place.schema); });
  sql::execute(
      fmt::format("CREATE TABLE {}.{} AS SELECT 0::bigint entity_id, {} FROM {} WITH NO DATA",
                  sql::quote_name(to_utf8(schema)), sql::quote_name(to_utf8(place.name)),
                  column_list(source.columns()), source.sql_name()));
  const Source golden(place.relation());
  return {golden, ensure_members(golden), 1, true};
}

std::string declared_type(const SourceColumn& column) {
  return std::string(
      to_utf8(call([&] { return format_type_with_typemod(column.type, column.typmod); })));
}

// Columns that the source has lost, or that a user has added, are left as they are.
Source with_columns_of(const Source& source, const Source& golden) {
  const std::vector<SourceColumn>& present = golden.columns();
  for (const SourceColumn& column : source.columns()) {
    const auto found = std::find_if(present.begin(), present.end(), [&](const SourceColumn& other) {
      return other.name == column.name;
    });
    const std::string name = sql::quote_name(column.name);
    if (found == present.end()) {
      sql::execute(
          fmt::format("ALTER TABLE {} ADD {} {}", golden.sql_name(), name, declared_type(column)));
    } else if (found->type != column.type || found->typmod != column.typmod) {
      sql::execute(fmt::format("ALTER TABLE {} ALTER {} TYPE {} USING NULL", golden.sql_name(),
                               name, declared_type(column)));
    }
  }
  return Source(golden.oid());
}

[[noreturn]] void refuse_foreign(int code, const Source& table, std::string hint) {
  throw Error(code, fmt::format("{} was not made by rinse.merge", in_quotes(table.name())),
              std::move(hint));
}

}  // namespace

MergeTarget open_target(const Source& source, std::string_view name) {
  for (const SourceColumn& column : source.columns()) {
    if (column.name != "entity_id") continue;
    throw Error(ERRCODE_DUPLICATE_COLUMN,
                fmt::format("{} has a column \"entity_id\", a name that the target needs",
                            in_quotes(source.name())),
                "Merge a view that gives the column another name.");
  }
  const Place place = place_of(name);
  if (!OidIsValid(place.relation())) return create(source, place);

  const Source golden(place.relation());
  const auto read_record = [&] {
    // A source that has been dropped or renamed leaves the target free.
    return ask_repository(
        R"(SELECT next_entity_id, source_name, source_name <> $2 AND EXISTS (
                    SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                    WHERE format('%I.%I', nspname, relname) = source_name)
           FROM rinse.merge_targets WHERE target = $1)",
        {repository::reference(golden.oid()), source.sql_name()});
  };
  if (read_record().empty()) {
    refuse_foreign(ERRCODE_DUPLICATE_TABLE, golden,
                   "Name a new table as the target, or drop this one.");
  }
  repository::lock_for_change(golden);
  const sql::Row record = read_record().at(0);
  if (record[2] == "true") {
    throw Error(
        ERRCODE_DUPLICATE_TABLE,
        fmt::format("{} holds the golden records of {}", in_quotes(golden.name()), *record[1]),
        "Name a new table as the target, or drop this one.");
  }
  return {with_columns_of(source, golden), members_of(golden), std::stoll(*record[0]), false};
}

void finish_target(const MergeTarget& target, const Source& source, merge::EntityId next_id) {
  if (target.is_new) {
    sql::execute(
        fmt::format("ALTER TABLE {} ADD PRIMARY KEY (entity_id)", target.golden.sql_name()));
    sql::execute(fmt::format("ALTER TABLE {} ADD PRIMARY KEY (key)", target.members.sql_name()));
    sql::execute(fmt::format("CREATE INDEX ON {} (entity_id)", target.members.sql_name()));
  }
  std::vector<std::string> names;
  for (const SourceColumn& column : source.columns()) names.push_back(column.name);
  // Always written, so that a merge on an older snapshot fails to serialize.
  ask_repository(R"(INSERT INTO rinse.merge_targets VALUES ($1, $2, $3, $4)
                    ON CONFLICT (target) DO UPDATE SET source_name = $2, columns = $3, next_entity_id = $4)",
                 {repository::reference(target.golden.oid()), source.sql_name(), names, next_id});
}

void follow_fusions(const Source& golden, std::span<const merge::Event> events) {
  Vector<Value> ended;
  Vector<Value> joined;
  for (const merge::Event& event : events) {
    if (event.kind != merge::Event::Kind::fused) continue;
    ended.emplace_back(event.entity);
    joined.emplace_back(event.other);
  }
  if (ended.empty()) return;
  for (const ForeignKey& key : foreign_keys_to(golden)) {
    if (key.referenced.size() != 1 || key.referenced[0].name != "entity_id") continue;
    const uint64_t rows = sql::execute(
        fmt::format(R"(UPDATE {} c SET {} = f.joined
                       FROM (SELECT pg_catalog.unnest($1), pg_catalog.unnest($2)) f (entity_id, joined)
                       WHERE {})",
                    key.child.sql_name(), column_list(key.columns), key.joins("f", "c")),
        {array(ended, INT8OID), array(joined, INT8OID)});
    if (rows == 0) continue;
    notice(fmt::format("{} of the rows of {} now refer to the entities that theirs were fused with",
                       rows, in_quotes(key.child.name())));
  }
}

std::vector<std::string> merged_columns(const Source& golden) {
  std::vector<std::string> names;
  for (const sql::Row& row :
       ask_repository("SELECT unnest(columns) FROM rinse.merge_targets WHERE target = $1",
                      {repository::reference(golden.oid())})) {
    names.push_back(*row[0]);
  }
  if (names.empty())
    refuse_foreign(ERRCODE_WRONG_OBJECT_TYPE, golden, "Name the target of a merge.");
  return names;
}

Source members_of(const Source& golden) {
  if (const std::optional<Source> members = repository::find_side_table(golden, "members"))
    return *members;
  throw Error(
      ERRCODE_UNDEFINED_TABLE,
      fmt::format("the table of the members of {} has been dropped", in_quotes(golden.name())),
      "Drop the golden records too, and merge again. The entities will get new ids.");
}

RowWriter::RowWriter(const Source& table, std::span<const SourceColumn> columns, Action action)
    : columns_(columns.size()) {
  const std::string rows = fmt::format("(SELECT {}) r", list_of(columns.size(), [](size_t i) {
                                         return fmt::format("pg_catalog.unnest(${}) c{}", i + 1, i);
                                       }));
  const auto value = [&](size_t i) { return sql::from_text(fmt::format("r.c{}", i), columns[i]); };
  const std::string same_key = fmt::format("t.{} = {}", sql::quote_name(columns[0].name), value(0));
  switch (action) {
    case Action::insert:
      statement_ = fmt::format("INSERT INTO {} ({}) SELECT {} FROM {}", table.sql_name(),
                               column_list(columns), list_of(columns.size(), value), rows);
      break;
    case Action::update:
      statement_ = fmt::format("UPDATE {} t SET ({}) = ROW({}) FROM {} WHERE {}", table.sql_name(),
                               column_list(columns.subspan(1)),
                               list_of(columns.size() - 1, [&](size_t i) { return value(i + 1); }),
                               rows, same_key);
      break;
    case Action::remove:
      statement_ =
          fmt::format("DELETE FROM {} t USING {} WHERE {}", table.sql_name(), rows, same_key);
      break;
  }
}

void RowWriter::add(std::span<const Cell> cells) {
  constexpr size_t batch_bytes = 4 << 20;
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].push_back(is_null(cells[i]) ? cells[i] : texts_.copy(cells[i]));
    bytes_ += sizeof(Cell) + cells[i].size();
  }
  if (bytes_ >= batch_bytes) flush();
}

void RowWriter::flush() {
  if (columns_[0].empty()) return;
  const ScratchContext scratch;
  sql::Parameters arrays;
  for (Vector<Cell>& cells : columns_) {
    arrays.push_back(sql::text_array(cells));
    cells.clear();
  }
  sql::execute(statement_, arrays);
  texts_.clear();
  bytes_ = 0;
}

}  // namespace rinse::pg
