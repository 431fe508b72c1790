#include "pg/flow/state.h"

#include <fmt/core.h>

#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg::flows {
namespace {

// It goes into SQL, and a role that was granted all the schema's tables could have written it. It
// is also compared with other names, so it is quoted anew.
std::string table_name(const std::string& stored) {
  const flow::Tokens tokens = tokens_of(stored);
  if (tokens.size() == 3 && tokens[0].is_name() && tokens[1].is(".") && tokens[2].is_name())
    return quote_name(tokens[0].value, tokens[2].value);
  throw Error(ERRCODE_DATA_CORRUPTED,
              fmt::format("rinse_steps holds {}, which is not a table's name", in_quotes(stored)),
              "Empty that table, and run the flow again.");
}

std::vector<Edge> edges_in(const Value& inputs) {
  std::vector<Edge> edges;
  for (const auto& [input, is_step, via, key, origin, contents, numbering] :
       sql::query<std::string, bool, std::string, Names, int64_t, std::string,
                  std::optional<std::string>>(
           R"(SELECT * FROM jsonb_to_recordset($1)
                AS (input text, is_step boolean, via text, key text[], origin bigint, contents text, numbering text))",
           {inputs})) {
    edges.push_back({is_step ? input : table_name(input), is_step, via, key, origin, contents,
                     numbering.value_or("")});
  }
  return edges;
}

}  // namespace

void FlowState::create() const {
  side_table("rinse_tables",
             "schema_name text, name text NOT NULL, relation rinse.reference NOT NULL, "
             "columns name[]");
  execute(fmt::format(R"(CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON {}
                         FOR EACH ROW EXECUTE FUNCTION rinse.admit_references())",
                      table("rinse_tables")));
  side_table("rinse_steps", R"(
    step text PRIMARY KEY, place int NOT NULL, kind text NOT NULL, identity text NOT NULL,
    fingerprint text NOT NULL, rows_in bigint NOT NULL, rows_out bigint NOT NULL,
    exceptions bigint, inputs jsonb NOT NULL)");
}

std::string FlowState::side_table(std::string_view name, std::string_view definitions) const {
  if (has(name)) {
    if (source_named(table(name)).owner() == GetUserId()) return table(name);
    throw Error(
        ERRCODE_DUPLICATE_TABLE,
        fmt::format("the flow needs the table {}, which belongs to another role", table(name)),
        "Drop it, or give it to the flow's owner if the flow made it.");
  }
  // A publication of all tables would refuse changes to one without an identity.
  execute(fmt::format("CREATE {0} TABLE {1} ({2}); ALTER TABLE {1} REPLICA IDENTITY FULL",
                      logged_ ? "" : "UNLOGGED", table(name), definitions));
  const Source made = source_named(table(name));
  store::make_private(made);
  note_made(made);
  return table(name);
}

void FlowState::side_table_as(std::string_view name, std::string_view select) const {
  execute(fmt::format("CREATE {0} TABLE {1} AS {2}; ALTER TABLE {1} REPLICA IDENTITY FULL",
                      logged_ ? "" : "UNLOGGED", table(name), select));
  const Source made = source_named(table(name));
  store::make_private(made);
  note_made(made);
}

void FlowState::recover() const {
  execute(fmt::format(R"(
          INSERT INTO {0}
          SELECT nullif(nspname, $1), relname, format('%I.%I', nspname, relname)::rinse.reference
          FROM pg_description JOIN pg_class AS c ON (c.tableoid, c.oid, 0) = (classoid, objoid, objsubid)
            JOIN pg_namespace AS n ON n.oid = relnamespace
          WHERE description = $2 AND pg_get_userbyid(relowner) = current_user AND NOT EXISTS (TABLE {0}))",
                      table("rinse_tables")),
          {schema_, comment()});
}

// The search for a table's flow reads those of other flows, whose runs it must not disturb.
std::vector<StepState> FlowState::steps() const {
  std::vector<StepState> steps;
  for (const auto& [name, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs] :
       sql::query<std::string, std::string, std::string, std::string, uint64_t, uint64_t,
                  std::optional<uint64_t>, Value>(
           fmt::format(
               R"(SELECT step, kind, identity, fingerprint, rows_in, rows_out, exceptions, inputs
                          FROM {} ORDER BY place, step)",
               table("rinse_steps")),
           {}, sql::Sees::latest_unnoted)) {
    steps.push_back({name, choose<Kind>(kind), kind == "publish" ? table_name(identity) : identity,
                     flow::Fingerprint::from_text(fingerprint), rows_in, rows_out, exceptions,
                     edges_in(inputs)});
  }
  return steps;
}

void FlowState::save(const StepState& step, size_t place) const {
  execute(fmt::format("DELETE FROM {} WHERE step = $1", table("rinse_steps")), {step.name});
  execute(
      fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6, $7, $8, {})",
                  table("rinse_steps"), flow::json_of(step.edges)),
      {step.name, uint64_t{place}, name_of(step.kind), step.identity, step.fingerprint.to_text(),
       step.rows_in, step.rows_out, step.exceptions ? Value(*step.exceptions) : null_of(INT8OID)});
}

void FlowState::forget_steps_but(const Names& kept) const {
  execute(fmt::format("DELETE FROM {} WHERE step <> ALL ($1)", table("rinse_steps")), {kept});
}

Names FlowState::made() const {
  Names names;
  for (const auto& [schema, name] :
       query<std::string, std::string>(fmt::format(R"(
         SELECT nspname, relname
         FROM {} AS t
           JOIN pg_class AS c ON c.oid = rinse.relation_of(t.relation) AND c.relname = t.name
           JOIN pg_namespace AS n ON n.oid = c.relnamespace AND nspname = coalesce(schema_name, $1)
         ORDER BY 1, 2)",
                                                   table("rinse_tables")),
                                       {schema_})) {
    names.push_back(quote_name(schema, name));
  }
  return names;
}

void FlowState::note_made(const Source& made) const {
  execute(fmt::format("COMMENT ON {} {} IS {}", is_view(made) ? "VIEW" : "TABLE", made.sql_name(),
                      quote_text(comment())));
  execute(fmt::format(R"(
          WITH stale AS (DELETE FROM {0} WHERE coalesce(schema_name, $1) = $2 AND name = $3)
          INSERT INTO {0} VALUES (nullif($2, $1), $3, $4, $5))",
                      table("rinse_tables")),
          {schema_, made.schema(), made.name(), store::reference(made.oid()),
           names_of(made.columns())});
}

void FlowState::note_columns(const Source& made, const Source& like) const {
  // The table's trigger lets no UPDATE change a row.
  execute(fmt::format(R"(
          WITH former AS (
            DELETE FROM {0}
            WHERE rinse.relation_of(relation) = $1 AND columns IS DISTINCT FROM $2::name[]
            RETURNING schema_name, name, relation)
          INSERT INTO {0} SELECT *, $2 FROM former)",
                      table("rinse_tables")),
          {regclass(made.oid()), names_of(like.columns())});
}

std::vector<SourceColumn> FlowState::columns_made(const Source& made) const {
  Names names = query<std::string>(
      fmt::format("SELECT unnest(columns) FROM {} WHERE rinse.relation_of(relation) = $1",
                  table("rinse_tables")),
      {regclass(made.oid())});
  std::erase_if(names, [&](const std::string& name) { return made.find_column(name) == nullptr; });
  return made.columns(names);
}

void FlowState::drop(bool cascade) const {
  recover();
  std::string views;
  std::string tables;
  for (const std::string& name : made())
    flow::append(is_view(source_named(name)) ? views : tables, name);
  if (!views.empty()) execute(fmt::format("DROP VIEW {}{}", views, cascade ? " CASCADE" : ""));
  execute(fmt::format("DROP TABLE {}{}", tables, cascade ? " CASCADE" : ""));
}

}  // namespace rinse::pg::flows
