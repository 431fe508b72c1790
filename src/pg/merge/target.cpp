#include "pg/merge/target.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/merge/key_index.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"
#include "pg/sql/table.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"
#include "pg/write/change_log.h"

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
using sql::base_type;
using sql::without_domain;

bool has_all(const Source& table, const Names& names) {
  return std::ranges::all_of(names,
                             [&](const auto& name) { return table.find_column(name) != nullptr; });
}

// An array of the target's record. Empty unless a merge made the table.
Names recorded(const Source& golden, std::string_view array) {
  return store::query<std::string>(
      fmt::format("SELECT unnest({}) FROM rinse.merge_targets WHERE target = $1", array),
      {store::reference(golden.oid())});
}

// Where CREATE TABLE would put a name.
struct NewName {
  Oid schema;
  const char* name;

  Oid relation() const {
    return call([&] { return get_relname_relid(name, schema); });
  }
};

NewName place_of(std::string_view name) {
  const Datum written = Value(name).datum;
  return call([&] {
    const RangeVar* parts =
        makeRangeVarFromNameList(textToQualifiedNameList(DatumGetTextPP(written)));
    return NewName{RangeVarGetCreationNamespace(parts), parts->relname};
  });
}

Source ensure_members(const Source& golden) {
  return store::side_table(golden, "members",
                           R"(key pg_catalog.text COLLATE "C" NOT NULL, entity_id bigint NOT NULL,
                                   won pg_catalog.jsonb, lost pg_catalog.jsonb,
                                   row_digest bigint, record_digest bigint)",
                           {});
}

// Release 0.1.0 made the table without them.
Source with_digests(const Source& members) {
  if (has_all(members, {"row_digest", "record_digest"})) return members;
  sql::execute(fmt::format(
      "ALTER TABLE {} ADD IF NOT EXISTS row_digest bigint, ADD IF NOT EXISTS record_digest bigint",
      members.sql_name()));
  return Source(members.oid());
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

// Takes back what default privileges have given to roles that cannot read all of the source.
void restrict_to_readers_of(const Source& source, const Source& golden) {
  for (const std::string& role : sql::query<std::string>(
           R"(SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
              FROM pg_class g, aclexplode(g.relacl), pg_class s
              WHERE g.oid = $1 AND s.oid = $2 AND grantee <> g.relowner
                AND (NOT has_table_privilege(grantee, s.oid, 'SELECT')
                     OR NOT has_schema_privilege(grantee, s.relnamespace, 'USAGE') OR s.relrowsecurity
                     OR array_to_string(s.reloptions, ',') ~ 'security_invoker') ORDER BY 1)",
           {oid(golden.oid()), oid(source.oid())})) {
    sql::execute(fmt::format("REVOKE ALL ON {} FROM {}", golden.sql_name(), role));
    notice(fmt::format("{} has no right on {}, since it may not read all of {}", role,
                       in_quotes(golden.name()), in_quotes(source.name())),
           "To share the golden records all the same, use GRANT.");
  }
}

// A column gets the base type of a domain, which may refuse the NULL that a column holds when it is
// new or the source has lost it.
MergeTarget create(const Source& source, const Columns& key, const NewName& place) {
  const char* schema = call([&] { return get_namespace_name(place.schema); });
  const std::string columns = list_of(source.columns().size(), [&](size_t i) {
    const SourceColumn& column = source.columns()[i];
    return fmt::format("{}::{}", quote_name(column.name), base_type(column));
  });
  sql::execute(fmt::format(
      "CREATE TABLE {}.{} AS SELECT 0::bigint entity_id, {} FROM {} WITH NO DATA",
      quote_name(to_utf8(schema)), quote_name(to_utf8(place.name)), columns, source.sql_name()));
  const Source golden(place.relation());
  restrict_to_readers_of(source, golden);
  const Source members = ensure_members(golden);
  // Now rather than some night, when a subscriber would be without it.
  events_of(golden);
  return {golden, members, keys_of(golden), key, {}, {}, false, 1, true};
}

bool is_generated(const Source& table, const SourceColumn& column) {
  return call([&] { return get_attgenerated(table.oid(), column.number); }) != 0;
}

// Copies the values of those of the columns that the last merge did not write, in these entities
// or, given NULL, in all.
void save(const Source& golden, Columns columns, const Value& entities) {
  const Names merged = recorded(golden, "columns");
  std::erase_if(columns, [&](const SourceColumn& column) {
    return column.name == "entity_id" || std::ranges::count(merged, column.name) > 0 ||
           is_generated(golden, column);
  });
  if (columns.empty()) return;
  const std::string values = fmt::format(
      R"(SELECT g.entity_id, c.* FROM {} g, LATERAL (VALUES {}) c (name, value)
         WHERE c.value IS NOT NULL AND ($1::int8[] IS NULL OR g.entity_id = ANY ($1::int8[])))",
      golden.sql_name(), joined(columns, ", ", [](const SourceColumn& column) {
        return fmt::format("({}, {})", quote_text(column.name),
                           sql::as_exact_text("g." + quote_name(column.name), column));
      }));
  if (sql::execute(values + " LIMIT 1", {entities}) == 0) return;
  const Source saved = own_values_of(golden);
  const uint64_t count =
      sql::execute(fmt::format("INSERT INTO {} {}", saved.sql_name(), values), {entities});
  notice(fmt::format("{} of your own values in {} are replaced or deleted, and saved in {}", count,
                     in_quotes(golden.name()), in_quotes(saved.name())));
}

// The target's columns that the source has too, or those that it lacks.
Columns columns_of(const Source& golden, const Source& source, bool shared) {
  Columns columns = golden.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return (source.find_column(column.name) != nullptr) != shared;
  });
  return columns;
}

// To drop them would break the views on the target, and leave the values with its subscribers.
Names lost_columns(const Source& source, const Source& golden) {
  Names lost = recorded(golden, "columns");
  std::erase_if(lost, [&](const std::string& name) {
    const SourceColumn* column = golden.find_column(name);
    return source.find_column(name) != nullptr || column == nullptr ||
           is_generated(golden, *column);
  });
  for (const std::string& name : lost) {
    notice(fmt::format("{} no longer has {}, so that column of {} is emptied",
                       in_quotes(source.name()), in_quotes(name), in_quotes(golden.name())),
           "Drop it there too, once nothing reads it.");
  }
  return lost;
}

// No column is taken away.
Source with_columns_of(const Source& source, const Source& golden) {
  save(golden, columns_of(golden, source, true), Value(Cell()));
  for (const SourceColumn& column : source.columns()) {
    const SourceColumn* found = golden.find_column(column.name);
    const SourceColumn base = without_domain(column);
    if (found != nullptr && found->type == base.type && found->typmod == base.typmod) continue;
    const Oid collation = Table(source.oid()).attribute(column).attcollation;
    if (found != nullptr) {
      sql::retype(golden, column.name, base_type(column), collation);
    } else {
      sql::execute(fmt::format("ALTER TABLE {} ADD {} {}{}", golden.sql_name(),
                               quote_name(column.name), base_type(column),
                               collate_clause(collation)));
    }
  }
  return Source(golden.oid());
}

// The source's columns that the members' keys came from. Values of others, even of the same name,
// would put rows in one another's entities.
Columns former_key(const Source& source, const Columns& key, const Source& golden) {
  const Names former = recorded(golden, "key");
  const auto followed = store::query<std::optional<std::string>>(
      R"(SELECT rinse.column_of(c) FROM rinse.merge_targets, unnest(key_columns) c
                        WHERE target = $1 AND rinse.relation_of(c)::oid = $2)",
      {store::reference(golden.oid()), oid(source.oid())});
  // A source that was made anew has only its names to go by.
  Names present = followed.empty() ? former : Names();
  for (const auto& name : followed) {
    if (name) present.push_back(*name);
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
  const NewName place = place_of(name);
  if (!OidIsValid(place.relation())) return create(source, key, place);

  const Source golden(place.relation());
  const auto read_record = [&] {
    // A source that has been dropped or renamed leaves the target free.
    return store::query<merge::EntityId, std::string, bool>(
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
  const auto [next_id, source_name, is_anothers] = read_record().at(0);
  if (is_anothers) {
    throw Error(
        ERRCODE_DUPLICATE_TABLE,
        fmt::format("{} holds the golden records of {}", in_quotes(golden.name()), source_name),
        "Name a new table as the target, or drop this one.");
  }
  const Columns former = former_key(source, key, golden);
  return {with_columns_of(source, golden),
          with_digests(members_of(golden)),
          keys_of(golden),
          key,
          lost_columns(source, golden),
          names_of(former) == names_of(key) ? Columns() : former,
          types_of(former) != recorded(golden, "key_types"),
          next_id,
          false};
}

void require_known_members(const MergeTarget& target, const Source& source) {
  if (target.former_key.empty() && !target.key_is_retyped) return;
  const Columns& key = target.former_key.empty() ? target.key : target.former_key;
  const std::string members = target.members.sql_name();
  const auto unclear = sql::query<std::string, uint64_t>(fmt::format(
      R"(SELECT m.key, count(s.key) FROM {} m LEFT JOIN (SELECT {} AS key FROM {} t) s ON s.key = m.key
         GROUP BY 1 HAVING count(s.key) > 1 OR count(s.key) = 0 AND {} ORDER BY 1 LIMIT 1)",
      members, RowKey(key).text("t"), source.sql_name(), target.key_is_retyped));
  if (unclear.empty()) return;
  const auto& [member, rows] = unclear[0];
  const std::string value = in_quotes(member);
  if (rows > 0) {
    throw Error(ERRCODE_CARDINALITY_VIOLATION,
                fmt::format("{} knows its members by ({}), but {} rows of {} now have {} there",
                            in_quotes(target.golden.name()), column_list(key), rows,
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

void save_own_values(const MergeTarget& target, const Source& source,
                     std::span<const merge::Event> events) {
  Vector<Value> ended;
  for (const merge::Event& event : events) {
    if (event.kind != merge::Event::Kind::split) ended.emplace_back(event.entity);
  }
  if (ended.empty()) return;
  save(target.golden, columns_of(target.golden, source, false), array(ended, INT8OID));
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
  store::execute(R"(INSERT INTO rinse.merge_targets VALUES ($1, $2, $3, $4, $5, $6, $7)
                    ON CONFLICT (target) DO UPDATE
                      SET (source_name, key, key_columns, key_types, columns, next_entity_id)
                        = ($2, $3, $4, $5, $6, $7))",
                 {golden, source.sql_name(), names_of(target.key), array(key_columns, golden.type),
                  types_of(target.key), names_of(source.columns()), next_id});
}

std::vector<std::string> merged_columns(const Source& golden) {
  Names names = recorded(golden, "columns");
  if (names.empty())
    refuse_foreign(ERRCODE_WRONG_OBJECT_TYPE, golden, "Name the target of a merge.");
  return names;
}

Source events_of(const Source& golden) {
  return store::side_table(golden, "events",
                           R"(run_id bigint NOT NULL, entity_id bigint NOT NULL,
                              event pg_catalog.text NOT NULL, other_entity_id bigint)",
                           {});
}

Source own_values_of(const Source& golden) {
  return store::side_table(
      golden, "own_values",
      R"(entity_id bigint NOT NULL, column_name pg_catalog.text NOT NULL, value pg_catalog.text,
         saved_at timestamp with time zone NOT NULL DEFAULT pg_catalog.now())",
      {});
}

std::optional<Source> last_source_of(const Source& golden) {
  const std::vector<Oid> found = store::query<Oid>(
      R"(SELECT c.oid FROM rinse.merge_targets, pg_class c
         WHERE target = $1 AND c.oid = rinse.relation_of(key_columns[1]))",
      {store::reference(golden.oid())});
  return found.empty() ? std::nullopt : std::optional(Source(found[0]));
}

MergedSource merged_source_of(const Source& golden) {
  merged_columns(golden);
  std::optional<Source> source = last_source_of(golden);
  const std::string name = recorded(golden, "ARRAY[source_name]").at(0);
  if (!source) {
    for (const Oid found :
         sql::query<Oid>("SELECT r FROM to_regclass($1) r WHERE r IS NOT NULL", {name}))
      source.emplace(found);
  }
  const Columns key = source ? former_key(*source, {}, golden) : Columns();
  if (!key.empty()) return {*source, key};
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} was merged from {}, which is gone or has lost its key",
                          in_quotes(golden.name()), name),
              "Merge again.");
}

store::Reviewer reviewer_of_target(const Source& golden) {
  const std::optional<Source> source = last_source_of(golden);
  const bool is_by_source =
      source && source->owner() == golden.owner() &&
      (sql::has_rights_of(golden.owner()) || store::has_review_grant(*source));
  store::Reviewer reviewer(golden, is_by_source ? *source : golden);
  reviewer.require_all_rows("golden records");
  if (is_by_source) store::Reviewer(*source).require_all_rows("golden records");
  return reviewer;
}

bool is_delegate_for_target(const Source& golden) {
  if (sql::has_rights_of(golden.owner())) return false;
  const std::optional<Source> source = last_source_of(golden);
  return store::has_review_grant(golden) || (source && store::has_review_grant(*source));
}

store::ShownCells shown_cells_of_target(const store::Reviewer& reviewer) {
  const Names merged = merged_columns(reviewer.source());
  Columns columns = reviewer.columns();
  std::erase_if(columns, [&](const SourceColumn& column) {
    return std::ranges::count(merged, column.name) == 0;
  });
  return {columns, "g"};
}

void require_readable_keys(const Source& golden, const MergedSource& merged) {
  const Names types = types_of(merged.key);
  const Names former = recorded(golden, "key_types");
  const auto reads = [](const std::string& type, const std::string& was) {
    return type == was || type == "text";
  };
  if (std::ranges::equal(types, former, reads)) return;
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("the key ({}) of {} has changed its type since {} was merged",
                          column_list(merged.key), in_quotes(merged.source.name()),
                          in_quotes(golden.name())),
              "Merge again.");
}

std::string array_literal(std::span<const merge::EntityId> ids) {
  return "'{" + joined(ids, ",", [](merge::EntityId id) { return std::to_string(id); }) +
         "}'::int8[]";
}

void refuse_entity(const Source& golden, merge::EntityId id) {
  throw Error(ERRCODE_NO_DATA_FOUND,
              fmt::format("{} has no entity {}", in_quotes(golden.name()), id),
              "If it has been fused or removed, the target's table of events says so.");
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
