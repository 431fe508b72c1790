#include "pg/merge/target.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"
#include "pg/write/change_log.h"
#include "pg/write/ties.h"

extern "C" {
#include <catalog/namespace.h>
#include <utils/builtins.h>
#include <utils/lsyscache.h>
#include <utils/varlena.h>
}

namespace rinse::pg {
namespace {

using Columns = std::vector<SourceColumn>;
using Names = std::vector<std::string>;

bool has_all(const Source& table, const Names& names) {
  const Names present = names_of(table.columns());
  return std::all_of(names.begin(), names.end(), [&](const std::string& name) {
    return std::find(present.begin(), present.end(), name) != present.end();
  });
}

std::vector<sql::TextRow> ask_repository(std::string_view statement,
                                         const sql::Parameters& parameters) {
  std::vector<sql::TextRow> rows;
  sql::as_role(store::owner(), [&] { rows = sql::query_texts(statement, parameters); });
  return rows;
}

// An array of the target's record. Empty unless a merge made the table.
Names recorded(const Source& golden, std::string_view array) {
  Names names;
  for (const sql::TextRow& row : ask_repository(
           fmt::format("SELECT unnest({}) FROM rinse.merge_targets WHERE target = $1", array),
           {store::reference(golden.oid())})) {
    names.push_back(*row[0]);
  }
  return names;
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
  return store::side_table(golden, "members",
                           R"(key pg_catalog.text COLLATE "C" NOT NULL, entity_id bigint NOT NULL,
                                   won pg_catalog.jsonb, lost pg_catalog.jsonb)",
                           {});
}

// A domain may refuse NULL, which a column holds when it is new or the source has lost it.
SourceColumn without_domain(SourceColumn column) {
  column.type = call([&] { return getBaseTypeAndTypmod(column.type, &column.typmod); });
  return column;
}

std::string base_type(const SourceColumn& column) {
  const SourceColumn base = without_domain(column);
  return std::string(to_utf8(call([&] {
    return format_type_extended(base.type, base.typmod,
                                FORMAT_TYPE_TYPEMOD_GIVEN | FORMAT_TYPE_FORCE_QUALIFY);
  })));
}

// Types that print their values alike count as one.
Names types_of(const Columns& key) {
  Names types;
  for (const SourceColumn& column : key) {
    switch (without_domain(column).type) {
      case INT2OID:
      case INT4OID:
      case INT8OID: types.emplace_back("integer"); break;
      case TEXTOID:
      case VARCHAROID: types.emplace_back("text"); break;
      default: types.push_back(base_type(column));
    }
  }
  return types;
}

MergeTarget create(const Source& source, const Columns& key, const Place& place) {
  const char* schema = call([&] { return get_namespace_name(place.schema); });
  const std::string columns = list_of(source.columns().size(), [&](size_t i) {
    const SourceColumn& column = source.columns()[i];
    return fmt::format("{}::{}", quote_name(column.name), base_type(column));
  });
  sql::execute(fmt::format(
      "CREATE TABLE {}.{} AS SELECT 0::bigint entity_id, {} FROM {} WITH NO DATA",
      quote_name(to_utf8(schema)), quote_name(to_utf8(place.name)), columns, source.sql_name()));
  const Source golden(place.relation());
  return {golden, ensure_members(golden), key, {}, false, 1, true};
}

// Columns that the source has lost, or that a user has added, are left as they are.
Source with_columns_of(const Source& source, const Source& golden) {
  const std::vector<SourceColumn>& present = golden.columns();
  for (const SourceColumn& column : source.columns()) {
    const auto found = std::find_if(present.begin(), present.end(), [&](const SourceColumn& other) {
      return other.name == column.name;
    });
    const std::string name = quote_name(column.name);
    const SourceColumn base = without_domain(column);
    if (found == present.end()) {
      sql::execute(
          fmt::format("ALTER TABLE {} ADD {} {}", golden.sql_name(), name, base_type(column)));
    } else if (found->type != base.type || found->typmod != base.typmod) {
      sql::execute(fmt::format("ALTER TABLE {} ALTER {} TYPE {} USING NULL", golden.sql_name(),
                               name, base_type(column)));
    }
  }
  return Source(golden.oid());
}

// The source's columns that the members' keys came from. Values of others, even of the same name,
// would put rows in one another's entities.
Columns former_key(const Source& source, const Columns& key, const Source& golden) {
  const Names former = recorded(golden, "key");
  const std::vector<sql::TextRow> followed =
      ask_repository(R"(SELECT rinse.column_of(c) FROM rinse.merge_targets, unnest(key_columns) c
                        WHERE target = $1 AND rinse.relation_of(c)::oid = $2)",
                     {store::reference(golden.oid()), oid(source.oid())});
  // A source that was made anew has only its names to go by.
  Names present = followed.empty() ? former : Names();
  for (const sql::TextRow& row : followed) {
    if (row[0]) present.push_back(*row[0]);
  }
  if (present.size() == former.size() && has_all(source, present)) return source.columns(present);

  const bool vouched_for =
      !has_all(golden, former) && (former == names_of(key) || has_all(golden, names_of(key)));
  if (vouched_for) return key;
  const std::string list = list_of(former.size(), [&](size_t i) { return quote_name(former[i]); });
  const bool replaced = former == names_of(key);
  throw Error(ERRCODE_UNDEFINED_COLUMN,
              fmt::format("{} knows its members by ({}), which {} {}", in_quotes(golden.name()),
                          list, in_quotes(source.name()),
                          replaced ? "has dropped and added anew" : "no longer has"),
              fmt::format("If {}. Otherwise merge once while the source has both keys, or drop the "
                          "target and get new entity ids.",
                          replaced ? "the values are the same, drop that column of the target too"
                                   : "the key was renamed, rename it in the target too"));
}

[[noreturn]] void refuse_foreign(int code, const Source& table, std::string hint) {
  throw Error(code, fmt::format("{} was not made by rinse.merge", in_quotes(table.name())),
              std::move(hint));
}

}  // namespace

MergeTarget open_target(const Source& source, const Columns& key, std::string_view name) {
  for (const SourceColumn& column : source.columns()) {
    if (column.name != "entity_id") continue;
    throw Error(ERRCODE_DUPLICATE_COLUMN,
                fmt::format("{} has a column \"entity_id\", a name that the target needs",
                            in_quotes(source.name())),
                "Merge a view that gives the column another name.");
  }
  const Place place = place_of(name);
  if (!OidIsValid(place.relation())) return create(source, key, place);

  const Source golden(place.relation());
  const auto read_record = [&] {
    // A source that has been dropped or renamed leaves the target free.
    return ask_repository(
        R"(SELECT next_entity_id, source_name, source_name <> $2 AND EXISTS (
                    SELECT FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                    WHERE format('%I.%I', nspname, relname) = source_name)
           FROM rinse.merge_targets WHERE target = $1)",
        {store::reference(golden.oid()), source.sql_name()});
  };
  if (read_record().empty()) {
    refuse_foreign(ERRCODE_DUPLICATE_TABLE, golden,
                   "Name a new table as the target, or drop this one.");
  }
  lock_for_change(golden);
  const sql::TextRow record = read_record().at(0);
  if (record[2] == "true") {
    throw Error(
        ERRCODE_DUPLICATE_TABLE,
        fmt::format("{} holds the golden records of {}", in_quotes(golden.name()), *record[1]),
        "Name a new table as the target, or drop this one.");
  }
  const Columns former = former_key(source, key, golden);
  return {with_columns_of(source, golden),
          members_of(golden),
          key,
          names_of(former) == names_of(key) ? Columns() : former,
          types_of(former) != recorded(golden, "key_types"),
          std::stoll(*record[0]),
          false};
}

void require_known_members(const MergeTarget& target, const Source& source) {
  if (target.former_key.empty() && !target.key_is_retyped) return;
  const Columns& key = target.former_key.empty() ? target.key : target.former_key;
  const std::string members = target.members.sql_name();
  const std::vector<sql::TextRow> unclear = sql::query_texts(fmt::format(
      R"(SELECT m.key, count(s.key) FROM {} m LEFT JOIN (SELECT {} AS key FROM {} t) s ON s.key = m.key
         GROUP BY 1 HAVING count(s.key) > 1 OR count(s.key) = 0 AND {} ORDER BY 1 LIMIT 1)",
      members, RowKey(key).text("t"), source.sql_name(), target.key_is_retyped));
  if (unclear.empty()) return;
  const std::string value = in_quotes(*unclear[0][0]);
  if (unclear[0][1] != "0") {
    throw Error(ERRCODE_CARDINALITY_VIOLATION,
                fmt::format("{} knows its members by ({}), but {} rows of {} now have {} there",
                            in_quotes(target.golden.name()), column_list(key), *unclear[0][1],
                            in_quotes(source.name()), value),
                "Merge once by the new key without the rows that repeat a former key, and then "
                "add them.");
  }
  const std::string rewrite =
      key.size() == 1 ? fmt::format("with UPDATE {} SET key = rinse.stable_text(key::{})", members,
                                    base_type(key[0]))
                      : fmt::format("rinse.stable_text(ROW({})) does", column_list(key));
  throw Error(ERRCODE_DATATYPE_MISMATCH,
              fmt::format("the key ({}) of {} has changed its type, and member {} is not found",
                          column_list(key), in_quotes(source.name()), value),
              fmt::format("Write the keys in {} as the source now has them, as {}, and delete the "
                          "members whose rows are gone.",
                          in_quotes(target.members.name()), rewrite));
}

void finish_target(const MergeTarget& target, const Source& source, merge::EntityId next_id) {
  if (target.is_new) {
    sql::execute(
        fmt::format("ALTER TABLE {} ADD PRIMARY KEY (entity_id)", target.golden.sql_name()));
    sql::execute(fmt::format("ALTER TABLE {} ADD PRIMARY KEY (key)", target.members.sql_name()));
    sql::execute(fmt::format("CREATE INDEX ON {} (entity_id)", target.members.sql_name()));
  }
  std::vector<Value> key_columns;
  key_columns.reserve(target.key.size());
  for (const SourceColumn& column : target.key) {
    key_columns.push_back(store::reference(source.oid(), column.number));
  }
  const Value golden = store::reference(target.golden.oid());
  // Always written, so that a merge on an older snapshot fails to serialize.
  ask_repository(R"(INSERT INTO rinse.merge_targets VALUES ($1, $2, $3, $4, $5, $6, $7)
                    ON CONFLICT (target) DO UPDATE
                      SET (source_name, key, key_columns, key_types, columns, next_entity_id)
                        = ($2, $3, $4, $5, $6, $7))",
                 {golden, source.sql_name(), names_of(target.key), array(key_columns, golden.type),
                  types_of(target.key), names_of(source.columns()), next_id});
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
  for (const Tie& key : ties_to(golden)) {
    if (key.is_rule || key.referenced.size() != 1 || key.referenced[0].name != "entity_id")
      continue;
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
  Names names = recorded(golden, "columns");
  if (names.empty())
    refuse_foreign(ERRCODE_WRONG_OBJECT_TYPE, golden, "Name the target of a merge.");
  return names;
}

Source members_of(const Source& golden) {
  if (const std::optional<Source> members = store::find_side_table(golden, "members"))
    return *members;
  throw Error(
      ERRCODE_UNDEFINED_TABLE,
      fmt::format("the table of the members of {} has been dropped", in_quotes(golden.name())),
      "Drop the golden records too, and merge again. The entities will get new ids.");
}

}  // namespace rinse::pg
