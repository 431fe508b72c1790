#include "pg/flow/shelf.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/store/reference.h"

namespace rinse::pg::flows {
namespace {

// It goes into SQL, and a role that was granted all the schema's tables could have written it.
std::string table_name(const std::string& stored) {
  const flow::Tokens tokens = tokens_of(stored);
  if (tokens.size() == 3 && tokens[0].is_name() && tokens[1].is(".") && tokens[2].is_name())
    return flow::text_of(tokens);
  throw Error(ERRCODE_DATA_CORRUPTED,
              fmt::format("rinse_steps holds {}, which is not a table's name", in_quotes(stored)),
              "Empty that table, and run the flow again.");
}

}  // namespace

Names StepState::inputs() const {
  Names all;
  for (const Edge& edge : edges) {
    if (std::find(all.begin(), all.end(), edge.input) == all.end()) all.push_back(edge.input);
  }
  return all;
}

Names StepState::tables() const {
  if (kind > flow::Kind::query) return {};
  if (exceptions) return {name, flow::exceptions_of(name)};
  return {name};
}

bool StepState::clusters_pairs() const {
  return std::any_of(edges.begin(), edges.end(),
                     [](const Edge& edge) { return edge.via == "pairs"; });
}

std::vector<Edge> StepState::edges_into(std::string_view table) const {
  if (table == name) return edges;
  for (const Edge& edge : edges) {
    if (edge.via == "pairs") return {{edge.input, true, "row_id", {"row_id"}}};
  }
  return edges;
}

bool Shelf::exists() const { return find_relation(table("rinse_tables")) != InvalidOid; }

void Shelf::create() const {
  execute(fmt::format(R"(
    CREATE TABLE {0} (schema_name text, name text NOT NULL, relation rinse.reference NOT NULL,
                      columns name[]);
    CREATE TABLE {1} (
      step text PRIMARY KEY, place int NOT NULL, kind text NOT NULL, identity text NOT NULL,
      fingerprint text NOT NULL, rows_in bigint NOT NULL, rows_out bigint NOT NULL,
      exceptions bigint, inputs jsonb NOT NULL);
    ALTER TABLE {0} REPLICA IDENTITY FULL;
    CREATE TRIGGER admit_references BEFORE INSERT OR UPDATE ON {0}
      FOR EACH ROW EXECUTE FUNCTION rinse.admit_references())",
                      table("rinse_tables"), table("rinse_steps")));
  note_made("rinse_tables");
  note_made("rinse_steps");
}

std::string Shelf::comment() const { return "Made by the pg_rinse flow in schema " + schema_; }

void Shelf::recover() const {
  query(fmt::format(R"(
          INSERT INTO {0}
          SELECT nullif(nspname, $1), relname, format('%I.%I', nspname, relname)::rinse.reference
          FROM pg_description JOIN pg_class AS c ON (c.tableoid, c.oid, 0) = (classoid, objoid, objsubid)
            JOIN pg_namespace AS n ON n.oid = relnamespace
          WHERE description = $2 AND pg_get_userbyid(relowner) = current_user AND NOT EXISTS (TABLE {0}))",
                    table("rinse_tables")),
        {schema_, comment()});
}

std::vector<StepState> Shelf::steps() const {
  std::vector<StepState> steps;
  for (const sql::TextRow& row : query(fmt::format(R"(
         SELECT step, kind, identity, fingerprint, rows_in, rows_out, exceptions,
                input->>'input', input->>'is_step', input->>'via', input->>'origin', key, key_place,
                input->>'contents'
         FROM {}
           LEFT JOIN jsonb_array_elements(inputs) WITH ORDINALITY AS i (input, input_place) ON true
           LEFT JOIN jsonb_array_elements_text(input->'key') WITH ORDINALITY AS k (key, key_place) ON true
         ORDER BY place, step, input_place, key_place)",
                                                   table("rinse_steps")))) {
    if (steps.empty() || steps.back().name != *row[0]) {
      steps.push_back({*row[0], choose<flow::Kind>(*row[1]), *row[2], *row[3], std::stoull(*row[4]),
                       std::stoull(*row[5])});
      if (row[6]) steps.back().exceptions = std::stoull(*row[6]);
      if (steps.back().kind == flow::Kind::publish) steps.back().identity = table_name(*row[2]);
    }
    if (!row[7]) continue;
    std::vector<Edge>& edges = steps.back().edges;
    if (row[12].value_or("1") == "1") {
      const bool is_step = row[8] == "true";
      edges.push_back({is_step ? *row[7] : table_name(*row[7]),
                       is_step,
                       row[9].value(),
                       {},
                       std::stoll(row[10].value()),
                       row[13].value_or("")});
    }
    if (row[11]) edges.back().key.push_back(*row[11]);
  }
  return steps;
}

void Shelf::save(const StepState& step, size_t place) const {
  std::string inputs;
  for (const Edge& edge : step.edges) {
    std::string key;
    for (const std::string& column : edge.key) flow::append(key, literal(column));
    flow::append(inputs, fmt::format("jsonb_build_object('input', {}, 'is_step', {}, 'via', {}, "
                                     "'key', ARRAY[{}]::text[], 'origin', {}, 'contents', {})",
                                     literal(edge.input), edge.is_step, literal(edge.via), key,
                                     edge.origin, literal(edge.contents)));
  }
  query(fmt::format("DELETE FROM {} WHERE step = $1", table("rinse_steps")), {step.name});
  query(fmt::format("INSERT INTO {} VALUES ($1, $2, $3, $4, $5, $6, $7, $8::bigint, "
                    "to_jsonb(ARRAY[{}]::jsonb[]))",
                    table("rinse_steps"), inputs),
        {step.name, uint64_t{place}, name_of(step.kind), step.identity, step.fingerprint,
         step.rows_in, step.rows_out, step.exceptions ? Value(*step.exceptions) : Value()});
}

void Shelf::forget_steps_but(const Names& kept) const {
  query(fmt::format("DELETE FROM {} WHERE step <> ALL ($1)", table("rinse_steps")), {kept});
}

Names Shelf::made() const {
  Names names;
  for (const sql::TextRow& row : query(fmt::format(R"(
         SELECT nspname, relname
         FROM {} AS t
           JOIN pg_class AS c ON c.oid = rinse.relation_of(t.relation) AND c.relname = t.name
           JOIN pg_namespace AS n ON n.oid = c.relnamespace AND nspname = coalesce(schema_name, $1)
         ORDER BY 1, 2)",
                                                   table("rinse_tables")),
                                       {schema_})) {
    names.push_back(qualified(*row[0], *row[1]));
  }
  return names;
}

void Shelf::note_made(std::string_view name, std::optional<std::string_view> elsewhere) const {
  const std::string made = qualified(elsewhere.value_or(schema_), name);
  execute(fmt::format("COMMENT ON TABLE {} IS {}", made, literal(comment())));
  query(fmt::format(R"(
          WITH stale AS (DELETE FROM {0} WHERE schema_name IS NOT DISTINCT FROM $1::text AND name = $2)
          INSERT INTO {0} VALUES ($1::text, $2, $3))",
                    table("rinse_tables")),
        {elsewhere, name, store::reference(find_relation(made))});
  note_columns(made, made);
}

void Shelf::note_columns(const std::string& made, const std::string& like) const {
  Names names;
  for (const flow::Column& column : columns_of(like)) names.push_back(column.name);
  // The table's trigger lets no UPDATE change a row.
  query(fmt::format(R"(
          WITH former AS (
            DELETE FROM {0}
            WHERE rinse.relation_of(relation) = $1::regclass AND columns IS DISTINCT FROM $2::name[]
            RETURNING schema_name, name, relation)
          INSERT INTO {0} SELECT *, $2 FROM former)",
                    table("rinse_tables")),
        {made, names});
}

Names Shelf::columns_made(const std::string& made) const {
  Names names;
  for (const sql::TextRow& row : query(fmt::format(R"(
         SELECT attname FROM {}, unnest(columns) WITH ORDINALITY AS c (attname, place)
           JOIN pg_attribute USING (attname)
         WHERE rinse.relation_of(relation) = $1::regclass AND attrelid = $1::regclass ORDER BY place)",
                                                   table("rinse_tables")),
                                       {made})) {
    names.push_back(*row[0]);
  }
  return names;
}

void Shelf::drop(bool cascade) const {
  recover();
  std::string list;
  for (const std::string& name : made()) flow::append(list, name);
  execute(fmt::format("DROP TABLE {}{}", list, cascade ? " CASCADE" : ""));
}

std::string source_identity(const Source& source, const Names& key) {
  // A temporary table's schema has another name in each session.
  std::string identity = source.schema().starts_with("pg_temp") ? source.name() : source.sql_name();
  for (const std::string& column : key) identity += ' ' + quote_name(column);
  return identity;
}

std::string key_sql(const Names& key, const std::vector<flow::Column>& columns,
                    std::string_view alias) {
  const flow::Relation relation{{}, columns, key};
  std::string list;
  for (const std::string& name : key)
    flow::append(list, fmt::format("{}.{}", alias, identifier(name)));
  const flow::Column* only = key.size() == 1 ? relation.find(key[0]) : nullptr;
  if (only != nullptr && is_integer(*only)) return list + "::bigint";
  // A cast would print a date by the flow's settings, which a new definition may change.
  if (only != nullptr && only->collatable) return fmt::format("({}::text COLLATE \"C\")", list);
  return fmt::format("(rinse.stable_text({}({})) COLLATE \"C\")", key.size() > 1 ? "ROW" : "",
                     list);
}

}  // namespace rinse::pg::flows
