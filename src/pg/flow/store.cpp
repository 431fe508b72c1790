#include "pg/flow/store.h"

#include <fmt/core.h>

#include "pg/flow/corrections.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"

extern "C" {
#include <access/relation.h>
#include <access/xact.h>
#include <catalog/dependency.h>
#include <catalog/pg_namespace.h>
#include <miscadmin.h>
#include <rewrite/rewriteHandler.h>
#include <storage/lock.h>
#include <utils/acl.h>
#include <utils/inval.h>
#include <utils/lsyscache.h>
#include <utils/rel.h>
}

namespace rinse::pg::flows {
namespace {

constexpr std::string_view format_version = "1";
// With the prefix of a staging schema, it fits a name.
constexpr size_t longest_name = 48;

std::string role_name(Oid role) {
  return std::string(to_utf8(call([&] { return GetUserNameFromId(role, false); })));
}

// The constants of the view rinse_flow. They are read from its definition, so nothing runs.
std::map<std::string, std::string> definition_in(Oid schema, Oid owner) {
  std::map<std::string, std::string> constants;
  Relation view = call([&] {
    const Oid found = get_relname_relid("rinse_flow", schema);
    return found == InvalidOid ? nullptr : try_relation_open(found, AccessShareLock);
  });
  if (view == nullptr) return constants;
  if (view->rd_rel->relkind == RELKIND_VIEW && view->rd_rel->relowner == owner) {
    const List* targets = call([&] { return get_view_query(view); })->targetList;
    for (int i = 0; i < list_length(targets); ++i) {
      const auto* target = static_cast<TargetEntry*>(list_nth(targets, i));
      if (!IsA(target->expr, Const) || target->resname == nullptr) continue;
      const auto* value = reinterpret_cast<Const*>(target->expr);
      if (value->consttype != TEXTOID || value->constisnull) continue;
      constants[target->resname] = text_of(value->constvalue);
    }
  }
  call([&] { relation_close(view, AccessShareLock); });
  return constants;
}

std::string digest_of(std::string_view program) {
  return sql::query_one<std::string>("SELECT encode(sha256($1), 'hex')", {bytes(program)});
}

// Nothing else locks a part of a schema, and no other role can take this lock.
LOCKTAG lock_tag(Oid schema) {
  LOCKTAG tag;
  SET_LOCKTAG_OBJECT(tag, MyDatabaseId, NamespaceRelationId, schema, 1);
  return tag;
}

void drop_schema_if_empty(std::string_view schema) {
  if (drop_if_unused("DROP SCHEMA " + quote_name(schema))) return;
  notice(fmt::format("schema {} stays, since it holds objects that the flow did not make",
                     in_quotes(schema)));
}

}  // namespace

std::optional<Flow> Flow::in(Oid schema) {
  Flow flow;
  flow.schema = schema;
  flow.owner = owner_of_schema(schema);
  std::map<std::string, std::string> stored = definition_in(schema, flow.owner);
  if (stored["version"] != format_version) return {};
  flow.name = to_utf8(call([&] { return get_namespace_name(schema); }));
  flow.program_digest_ = stored["program_digest"];
  flow.search_path = stored["search_path"];
  flow.date_style = stored["date_style"];
  flow.time_zone = stored["time_zone"];
  flow.made_schema = stored["made_schema"] == "true";
  return flow;
}

// The digest comes from the catalog, which shows all that has been committed.
std::string Flow::read_program(Oid reader) const {
  return sql::as_role(reader, [&] {
    const bool may_read = sql::execute(R"(
      SELECT FROM pg_class WHERE relnamespace = $1 AND relname = 'rinse_program'
        AND has_schema_privilege($1, 'USAGE') AND has_table_privilege(oid, 'SELECT'))",
                                       {oid(schema)}) > 0;
    if (!may_read) return std::string();
    for (const std::string& text : sql::query<std::string>(
             "SELECT program FROM " + table("rinse_program"), {}, sql::Sees::latest_unnoted)) {
      if (digest_of(text) == program_digest_) return text;
    }
    return std::string();
  });
}

std::optional<Flow> Flow::visible_in(Oid schema) {
  std::optional<Flow> flow =
      sql::has_rights_of(owner_of_schema(schema)) ? in(schema) : std::nullopt;
  if (flow) flow->program = flow->read_program(flow->owner);
  return flow;
}

std::vector<Flow> Flow::all_visible() {
  std::vector<Flow> all;
  for (const Oid schema :
       sql::query<Oid>(R"(SELECT relnamespace FROM pg_class WHERE relname = 'rinse_flow'
                                             ORDER BY relnamespace::regnamespace::name)")) {
    if (std::optional<Flow> flow = visible_in(schema)) all.push_back(std::move(*flow));
  }
  return all;
}

Flow Flow::named(std::string_view name) {
  std::optional<Flow> flow = in(find_schema(name));
  if (!flow) {
    throw Error(ERRCODE_UNDEFINED_OBJECT, fmt::format("flow {} does not exist", in_quotes(name)),
                "rinse.flows lists your flows. A flow's schema and its view rinse_flow must have "
                "the same owner.");
  }
  if (!sql::has_rights_of(flow->owner)) {
    throw Error(
        ERRCODE_INSUFFICIENT_PRIVILEGE,
        fmt::format("permission denied for flow {}", in_quotes(name)),
        fmt::format("Only members of the role {} may use it.", in_quotes(role_name(flow->owner))));
  }
  flow->program = flow->read_program(flow->owner);
  return std::move(*flow);
}

void Flow::refuse_if_anothers(Oid table) {
  for (const auto& [name, schema] :
       sql::query<std::string, Oid>("SELECT nspname, oid FROM pg_namespace WHERE $2 || nspname = "
                                    "obj_description($1, 'pg_class')",
                                    {oid(table), FlowState("").comment()})) {
    if (in(schema)) named(name);
  }
}

Flow Flow::locked(std::string_view name, bool for_session) {
  const LOCKTAG tag = lock_tag(named(name).schema);
  call([&] {
    LockAcquire(&tag, ExclusiveLock, for_session, false);
    AcceptInvalidationMessages();
  });
  Flow flow = named(name);
  // A transaction whose snapshot is older than the last run fails here.
  flow.as_owner([&] {
    execute(fmt::format("UPDATE {} SET name = name WHERE name = 'rinse_tables'",
                        flow.table("rinse_tables")));
  });
  return flow;
}

void Flow::unlock_session() const {
  const LOCKTAG tag = lock_tag(schema);
  call([&] { LockRelease(&tag, ExclusiveLock, true); });
}

Flow Flow::store(std::string_view name, std::string_view program) {
  if (name.empty() || name.size() > longest_name || name.starts_with("rinse") ||
      name.starts_with("pg_")) {
    throw Error(
        ERRCODE_INVALID_NAME, fmt::format("a flow cannot be named {}", in_quotes(name)),
        fmt::format("Use 1 to {} bytes, and do not start with rinse or pg_.", longest_name));
  }
  if (program.empty()) {
    throw Error(ERRCODE_SYNTAX_ERROR, "the program is empty",
                "Start with CREATE MAPPING name FROM table SELECT ...;");
  }
  const Oid schema = find_schema(name);
  const bool is_new = !in(schema);
  Flow flow = is_new ? Flow() : locked(name);
  if (is_new) {
    flow.name = name;
    flow.owner = GetUserId();
    flow.made_schema = schema == InvalidOid;
    if (!flow.has_schema(name)) execute("CREATE SCHEMA " + quote_name(name));
  }
  const auto settings = sql::query_one<Names>(R"(
    SELECT ARRAY[array_to_string(ARRAY(SELECT quote_ident(s) FROM unnest(current_schemas(false)) AS s
                                       WHERE NOT starts_with(s, 'pg_')), ', '),
                 current_setting('DateStyle'), current_setting('TimeZone')])");
  sql::as_role(flow.owner, [&] {
    execute(
        fmt::format("CREATE {}VIEW {} AS SELECT '{}'::text AS version, {}::text AS program_digest, "
                    "{}::text AS search_path, {}::text AS date_style, {}::text AS time_zone, "
                    "'{}'::text AS made_schema",
                    is_new ? "" : "OR REPLACE ", flow.table("rinse_flow"), format_version,
                    quote_text(digest_of(program)), quote_text(settings[0]),
                    quote_text(settings[1]), quote_text(settings[2]), flow.made_schema));
    const FlowState state(flow.name);
    if (is_new) state.create();
    state.recover();
    const std::string holder =
        state.side_table("rinse_program", "program text NOT NULL, explanations text[]");
    execute("DELETE FROM " + holder);
    execute(fmt::format("INSERT INTO {} VALUES ($1)", holder), {program});
    if (is_new) ensure_corrections(flow);
  });
  return named(name);
}

void Flow::drop(bool cascade) const {
  as_owner([&] {
    drop_work_schema(staging_schema());
    drop_work_schema(resumed_schema());
    const FlowState sample(sample_schema());
    if (owner_of_schema(find_schema(sample.schema())) == owner && sample.exists() &&
        !in(find_schema(sample.schema()))) {
      sample.drop(cascade);
      drop_schema_if_empty(sample.schema());
    }
    FlowState(name).drop(cascade);
    execute(fmt::format("DROP VIEW {}{}", table("rinse_flow"), cascade ? " CASCADE" : ""));
    if (made_schema) drop_schema_if_empty(name);
  });
}

void Flow::as_owner(FunctionRef<void()> body, std::string_view first_schema) const {
  std::string path = first_schema.empty() ? "" : quote_name(first_schema);
  if (!search_path.empty()) flow::append(path, search_path);
  flow::append(path, "rinse, pg_temp");
  sql::as_role(owner, [&] {
    sql::with_settings({{"search_path", path},
                        {"DateStyle", date_style},
                        {"TimeZone", time_zone},
                        {"IntervalStyle", "postgres"},
                        {"bytea_output", "hex"},
                        {"extra_float_digits", "1"},
                        {"standard_conforming_strings", "on"},
                        // Compiling a step's many small expressions costs more than it saves.
                        {"jit", "off"}},
                       [&] { sql::with_fresh_snapshot(body); });
  });
}

bool Flow::has_schema(std::string_view schema_name) const {
  const Oid found = find_schema(schema_name);
  if (found == InvalidOid || owner_of_schema(found) == owner) return found != InvalidOid;
  throw Error(ERRCODE_DUPLICATE_SCHEMA,
              fmt::format("flow {} needs the schema {}, which belongs to {}", in_quotes(name),
                          in_quotes(schema_name), in_quotes(role_name(owner_of_schema(found)))),
              "Give the flow another name.");
}

void Flow::drop_work_schema(std::string_view schema_name) const {
  const ObjectAddress address = {NamespaceRelationId, find_schema(schema_name), 0};
  if (owner_of_schema(address.objectId) != owner) return;
  call([&] {
    performDeletion(&address, DROP_CASCADE, PERFORM_DELETION_QUIETLY);
    CommandCounterIncrement();
  });
}

// Its owner may change it at any time, and so must be able to act as this flow's owner anyway.
std::string Flow::program_of(const flow::Token& flow_name) const {
  const std::optional<Flow> other = in(find_schema(flow_name.value));
  if (!other) return named(flow_name.value).program;
  if (!call([&] { return has_privs_of_role(other->owner, owner); })) {
    throw Error(
        ERRCODE_INSUFFICIENT_PRIVILEGE,
        fmt::format("flow {} belongs to {}, whose SQL must not run as {}", in_quotes(other->name),
                    in_quotes(role_name(other->owner)), in_quotes(role_name(owner))),
        "Define a copy of it as your own.");
  }
  std::string text = other->read_program(owner);
  if (!text.empty()) return text;
  throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
              fmt::format("{} cannot read the program of flow {}", in_quotes(role_name(owner)),
                          in_quotes(other->name)),
              "Grant it USAGE on that flow's schema, and SELECT on its table rinse_program.");
}

}  // namespace rinse::pg::flows
