#include "pg/flow/tables.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/flow/bad_units.h"
#include "pg/runtime/notice.h"

namespace rinse::pg::flows {
namespace {

using flow::append;
using flow::Column;
using flow::Head;

std::vector<Column> own_columns(std::vector<Column> columns) {
  std::erase_if(columns, [&](const Column& column) {
    return column.name == "rinse_key" || column.name == "rinse_part" ||
           column.name == "rinse_place" || column.name == "row_id";
  });
  return columns;
}

// The same invalid parameter in every unit is the program's fault, as a misspelt date order is.
void refuse_wrong_argument(std::string_view bad, uint64_t units) {
  const std::vector<sql::TextRow> reason =
      query(fmt::format("SELECT rinse_reason FROM {} WHERE rinse_sqlstate = '22023' GROUP BY 1 "
                        "HAVING count(*) = {} AND count(*) > 1",
                        bad, units));
  if (reason.empty()) return;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE, *reason[0][0],
              "Every row raised this, so look at the arguments in the program.");
}

void check_same_type(const Column& first, const Column& later, size_t offset) {
  if (first.type == later.type) return;
  const auto attempt = [&] {
    query(fmt::format("SELECT NULL::{} UNION ALL SELECT NULL::{} LIMIT 0", first.type, later.type));
  };
  const auto mismatch = [](const ErrorData& error) {
    return error.sqlerrcode == ERRCODE_DATATYPE_MISMATCH ||
           error.sqlerrcode == ERRCODE_CANNOT_COERCE;
  };
  if (!try_in_subtransaction(attempt, mismatch)) return;
  throw flow::ProgramError(offset,
                           fmt::format("column {} is {} here, but {} in an earlier input",
                                       in_quotes(first.name), later.type, first.type),
                           "Cast one of them in a MAPPING, or give them different names.",
                           ERRCODE_DATATYPE_MISMATCH);
}

// The column would be dropped with the staging schema.
void refuse_staged_types(const flow::Step& step, const Shelf& work) {
  const std::vector<sql::TextRow> found =
      query(R"(
    SELECT attname FROM pg_attribute JOIN pg_type AS t ON t.oid = atttypid
    WHERE attrelid = $1::regclass AND typnamespace = $2 ORDER BY attnum)",
            {work.table(step.name), oid(find_schema(work.schema()))});
  if (found.empty()) return;
  throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
              fmt::format("column {} holds whole rows of another step", in_quotes(*found[0][0])),
              "Keep them as jsonb, with to_jsonb or jsonb_agg.");
}

}  // namespace

std::string StepTables::scoped(std::string_view select) const {
  return flow::with_aliases(step_, select,
                            [&](const std::string& name) { return workspace_.has_table(name); });
}

std::string StepTables::scratch(std::string_view purpose) {
  std::string table = fmt::format("rinse_{}{}", purpose, scratch_.size() + 1);
  scratch_.push_back(workspace_.work.table(table));
  return table;
}

void StepTables::create(const std::string& table, std::string_view select) {
  create_unscoped(table, scoped(select));
}

void StepTables::create_unscoped(const std::string& table, std::string_view select) {
  // A table that is published for the first time is moved, not copied.
  const bool lasts =
      !table.starts_with("rinse_") && (workspace_.durable || !workspace_.is_published(step_.name));
  const std::string statement =
      fmt::format("CREATE {}TABLE {} AS\n{}", lasts ? "" : "UNLOGGED ", table, select);
  if (workspace_.dry) outcome_.statements.push_back(flow::Unmarked(statement).sql());
  rows_created_ = execute(workspace_.dry ? statement + " WITH NO DATA" : statement);
}

std::vector<Column> StepTables::columns_of_select(std::string_view select) {
  const std::string table = scratch("shape");
  execute(fmt::format("CREATE UNLOGGED TABLE {} AS {} WITH NO DATA", table, scoped(select)));
  return columns_of(table);
}

bool StepTables::sift(const std::string& table, const flow::Job& job, Head head,
                      FunctionRef<void(const std::string&)> take_exceptions) {
  const auto all_at_once = [&] { create(table, flow::statement_of(job, head)); };
  if (workspace_.dry) all_at_once();
  if (workspace_.dry || !try_in_subtransaction(all_at_once, is_fault_of_data)) return false;

  const bool grouped = !job.group_by.empty();
  const std::string units = scratch("units");
  create(units,
         fmt::format("SELECT {} AS rinse_unit, * FROM ({}) AS rinse_units",
                     grouped ? "dense_rank() OVER (ORDER BY rinse_key)" : "row_number() OVER ()",
                     job.units));
  execute(fmt::format("CREATE INDEX ON {} (rinse_unit)", units));
  const std::string bad = scratch("bad");
  execute(fmt::format(
      "CREATE UNLOGGED TABLE {} (rinse_unit bigint, rinse_sqlstate text, rinse_reason text)", bad));
  // OFFSET 0 keeps the planner from trying a user's expression on the units that are left out.
  const std::string range = fmt::format(
      "(SELECT * FROM {} WHERE rinse_unit BETWEEN $1 AND $2 ORDER BY rinse_unit OFFSET 0)", units);
  const uint64_t count = flows::number("SELECT max(rinse_unit) FROM " + units);
  find_bad_units(scoped(flow::statement_of(job, Head::unit, range)), static_cast<int64_t>(count),
                 job.many, bad);
  refuse_wrong_argument(bad, count);
  execute("ANALYZE " + bad);

  take_exceptions(fmt::format(
      "SELECT rinse_key::text, rinse_part, rinse_reason AS reason, rinse_sqlstate AS sqlstate, {} "
      "AS record "
      "FROM (SELECT * FROM {} JOIN {} USING (rinse_unit)) AS rinse_units{}{}",
      job.record, units, bad, job.scope, grouped ? " GROUP BY rinse_key, 2, 3, 4" : ""));
  create(table, flow::statement_of(job, head,
                                   fmt::format("(SELECT * FROM {} AS u WHERE NOT EXISTS (SELECT "
                                               "FROM {} WHERE rinse_unit = u.rinse_unit) OFFSET 0)",
                                               units, bad)));
  return true;
}

void StepTables::run(const std::string& table, const flow::Job& job, Head head,
                     const Origin& origin, bool as_second) {
  std::string exceptions;
  const auto keep = [&](const std::string& select) {
    create(exceptions = scratch("exceptions"), select);
  };
  if (!sift(table, job, head, keep)) return;
  if (!step_.exception_handler.empty() && head != Head::key) call_handler(table, head, exceptions);

  const std::string select = fmt::format(
      "SELECT {}::bigint AS rinse_origin, {}::text AS input, {} AS rinse_key, {} AS rinse_part, "
      "reason, "
      "sqlstate, record FROM {}",
      literal(std::to_string(origin.code.value_or(0))), literal(origin.input),
      as_second ? "rinse_part" : "rinse_key", as_second ? "rinse_key" : "rinse_part", exceptions);
  failed_are_numbered_ = origin.code.has_value();
  execute(failed_.empty()
              ? fmt::format("CREATE UNLOGGED TABLE {} AS {}", failed_ = scratch("failed"), select)
              : fmt::format("INSERT INTO {} {}", failed_, select));
}

void StepTables::call_handler(const std::string& table, Head head, const std::string& exceptions) {
  const flow::Job job =
      flow::handler_job(step_.exception_handler, exceptions, table, own_columns(columns_of(table)),
                        step_.kind == flow::Kind::matching);
  const uint64_t rows_before = rows_created_;
  const std::string handled = scratch("handled");
  sift(handled, job, head, [&](const std::string& select) {
    execute(fmt::format(
        R"(UPDATE {} AS e SET reason = e.reason || '; then the handler raised: ' || again.reason
                           FROM ({}) AS again WHERE (again.rinse_key, again.rinse_part) = (e.rinse_key, e.rinse_part))",
        exceptions, select));
  });
  rows_created_ = rows_before + execute(fmt::format("INSERT INTO {} TABLE {}", table, handled));
  execute(fmt::format("DELETE FROM {} AS e USING {} AS h WHERE {}", exceptions, handled,
                      head == Head::row_id
                          ? "h.row_id::text = e.rinse_key"
                          : "(h.rinse_key, h.rinse_part) = (e.rinse_key, e.rinse_part)"));
}

std::string StepTables::without_failed(const std::string& rows) const {
  if (failed_.empty()) return rows;
  return fmt::format(
      "(SELECT * FROM {} AS r WHERE NOT EXISTS (SELECT FROM {} AS f WHERE f.rinse_key = "
      "r.rinse_key::text))",
      rows, failed_);
}

void StepTables::keep_one_order(const std::string& pairs) const {
  const auto drop_mirrored = [](std::string_view from, std::string_view in, std::string_view when) {
    execute(
        fmt::format("DELETE FROM {} AS p USING {} AS q "
                    "WHERE (p.rinse_key, p.rinse_part) = (q.rinse_part, q.rinse_key) AND {}",
                    from, in, when));
  };
  drop_mirrored(pairs, pairs, "p.key > p.other_key");
  if (failed_.empty()) return;
  drop_mirrored(failed_, failed_,
                "(length(p.rinse_key), p.rinse_key) > (length(q.rinse_key), q.rinse_key)");
  drop_mirrored(failed_, pairs, "true");
}

std::string StepTables::ids() const {
  return workspace_.dry ? identifier("rinse_ids_" + step_.name)
                        : workspace_.flow.ids_of(step_.name);
}

// Common table expressions that give `rows` their row_id, as rinse_numbered, and keep the new ones.
std::string StepTables::numbering(std::string_view rows) const {
  // Shorter keys first puts numbers in their order.
  return fmt::format(R"(WITH rinse_numbered AS MATERIALIZED (
  SELECT i.row_id IS NULL AS rinse_new, r.*,
         coalesce(i.row_id, (SELECT coalesce(max(row_id), 0) FROM {0})
           + count(*) FILTER (WHERE i.row_id IS NULL) OVER (
               ORDER BY rinse_place, octet_length(rinse_key), rinse_key COLLATE "C",
                        octet_length(rinse_part), rinse_part COLLATE "C" ROWS UNBOUNDED PRECEDING)) AS row_id
  FROM ({1}) AS r
    LEFT JOIN {0} AS i ON (i.origin, i.key, i.part) = (rinse_origin, rinse_key, rinse_part)),
rinse_kept AS (
  INSERT INTO {0} SELECT row_id, rinse_origin, rinse_key, rinse_part FROM rinse_numbered WHERE rinse_new)
)",
                     ids(), rows);
}

void StepTables::number(const std::string& table, const std::vector<Part>& parts) {
  if (workspace_.dry || find_relation(ids()) == InvalidOid) {
    execute(fmt::format(R"(CREATE TABLE {} (row_id bigint NOT NULL, origin bigint NOT NULL,
                             key text COLLATE "C" NOT NULL, part text COLLATE "C" NOT NULL))",
                        ids()));
    if (!workspace_.dry) Shelf(workspace_.flow.name).note_made("rinse_ids_" + step_.name);
  }
  flow::Relation all;
  std::string names = "row_id";
  for (const Part& part : parts) {
    for (const Column& column : own_columns(part.columns)) {
      if (const Column* known = all.find(column.name)) {
        check_same_type(*known, column, part.offset);
      } else {
        all.columns.push_back(column);
        append(names, identifier(column.name));
      }
    }
  }
  std::string rows;
  for (size_t i = 0; i < parts.size(); ++i) {
    const flow::Relation shape{{}, parts[i].columns, {}};
    std::string list;
    for (const Column& column : all.columns) {
      list += fmt::format(", {}{}",
                          shape.find(column.name) != nullptr ? "" : "NULL::" + column.type + " AS ",
                          identifier(column.name));
    }
    append(rows,
           fmt::format("SELECT {}rinse_place, '{}'::bigint AS rinse_origin, rinse_key, "
                       "rinse_part{} FROM {} AS r",
                       shape.find("rinse_place") != nullptr ? "" : std::to_string(i) + " AS ",
                       parts[i].origin, list, parts[i].from),
           "\n    UNION ALL ");
  }
  create_unscoped(table, fmt::format("{}SELECT {} FROM rinse_numbered", numbering(rows), names));
}

void StepTables::make_exceptions() {
  const std::string table = identifier(flow::exceptions_of(step_.name));
  execute(
      fmt::format("CREATE TABLE {} (row_id bigint, reason text, sqlstate text, input text, key "
                  "text, record jsonb)",
                  table));
  outcome_.exceptions = 0;
  if (failed_.empty()) return;
  const std::string rows = "SELECT *, 0 AS rinse_place FROM " + failed_;
  outcome_.exceptions = execute(fmt::format(
      R"({}INSERT INTO {} SELECT {}, reason, sqlstate, input,
           concat_ws(' ', nullif(rinse_key, ''), nullif(rinse_part, '')), record FROM {} ORDER BY 1)",
      failed_are_numbered_ ? numbering(rows) : "", table,
      failed_are_numbered_ ? "row_id" : "rinse_key::bigint",
      failed_are_numbered_ ? "rinse_numbered" : failed_));
  if (outcome_.exceptions == 0) return;
  const sql::TextRow first =
      query(fmt::format("SELECT key, reason FROM {} ORDER BY row_id LIMIT 1", table))[0];
  enforce_exception_limit(
      step_, outcome_,
      fmt::format("The first, for key {}, is: {}.", in_quotes(*first[0]), *first[1]));
}

void StepTables::apply_corrections(std::string_view clusters) const {
  const std::string corrections = workspace_.flow.table("rinse_corrections");
  const flow::Relation shape{{}, own_columns(columns_of(name())), {}};
  uint64_t unused = 0;
  for (const sql::TextRow& row :
       query(fmt::format("SELECT column_name, count(*) FROM {} WHERE step = $1 GROUP BY 1",
                         corrections),
             {step_.name})) {
    unused += std::stoull(*row[1]);
    const Column* column = shape.find(*row[0]);
    if (column == nullptr) continue;
    // That of a merged row is tied to one of its members. If two meet, the later one holds.
    unused -= execute(fmt::format(
        R"(UPDATE {0} AS t SET {1} = c.value::{2}
           FROM (SELECT DISTINCT ON (1) {3} AS row_id, c.value
                 FROM (SELECT key::bigint, value, corrected_at FROM {4}
                       WHERE (step, identity, column_name) = ({5}, {6}, {7}) OFFSET 0) AS c {8}
                 ORDER BY 1, c.corrected_at DESC) AS c
           WHERE t.row_id = c.row_id)",
        name(), identifier(column->name), column->type, clusters.empty() ? "c.key" : "m.cluster",
        corrections, literal(step_.name), literal(outcome_.identity), literal(column->name),
        clusters.empty() ? ""
                         : fmt::format("JOIN {} AS m ON m.row_id = c.key", identifier(clusters))));
  }
  if (unused == 0 || workspace_.sample) return;
  notice(fmt::format("{} of the corrections to step {} found no row or column to change", unused,
                     in_quotes(step_.name)),
         fmt::format("They are kept in {}.", corrections));
}

void StepTables::finish(std::string_view clusters) {
  refuse_staged_types(step_, workspace_.work);
  outcome_.rows_out = rows_created_;
  if (step_.has_exceptions()) make_exceptions();
  if (!workspace_.dry) apply_corrections(clusters);
  std::string list;
  for (const std::string& table : scratch_) append(list, table);
  if (!list.empty()) execute("DROP TABLE " + list);
}

void enforce_exception_limit(const flow::Step& step, const Outcome& outcome,
                             std::string_view example) {
  if (!step.exception_limit) return;
  const auto [most, percent] = *step.exception_limit;
  const auto count = static_cast<double>(outcome.exceptions.value_or(0));
  if (count <= (percent ? most * static_cast<double>(outcome.rows_in) / 100 : most)) return;
  throw Error(
      ERRCODE_CHECK_VIOLATION,
      fmt::format("step {} has {} exceptions in {} rows, and allows {}{}", in_quotes(step.name),
                  count, outcome.rows_in, most, percent ? " percent" : ""),
      "Mend the rows, or raise MAX EXCEPTIONS to see them all.", std::string(example));
}

}  // namespace rinse::pg::flows
