#include "pg/flow/tables.h"

#include <fmt/core.h>

#include "core/flow/checks.h"
#include "pg/flow/bad_units.h"
#include "pg/flow/corrections.h"
#include "pg/flow/patch.h"
#include "pg/sql/statement.h"
#include "pg/store/side_table.h"

namespace rinse::pg::flows {
namespace {

using flow::Column;
using flow::Head;

// The same invalid parameter in every unit is the program's fault, as a misspelt date order is.
void refuse_wrong_argument(std::string_view bad, uint64_t units) {
  const Names reason = query<std::string>(
      fmt::format("SELECT rinse_reason FROM {} WHERE rinse_sqlstate = '22023' GROUP BY 1 "
                  "HAVING count(*) = {} AND count(*) > 1",
                  bad, units));
  if (reason.empty()) return;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE, reason[0],
              "Every row raised this, so look at the arguments in the program.");
}

void check_same_type(const Column& first, const Column& later, size_t offset) {
  const auto attempt = [&] {
    execute(
        fmt::format("SELECT NULL::{} UNION ALL SELECT NULL::{} LIMIT 0", first.type, later.type));
  };
  const auto mismatch = [](const ErrorData& error) {
    return error.sqlerrcode == ERRCODE_DATATYPE_MISMATCH ||
           error.sqlerrcode == ERRCODE_CANNOT_COERCE;
  };
  if (!try_in_subtransaction(attempt, mismatch)) return;
  throw ProgramError(offset,
                     fmt::format("column {} is {} here, but {} in an earlier input",
                                 in_quotes(first.name), later.type, first.type),
                     "Cast one of them in a MAPPING, or give them different names.",
                     ERRCODE_DATATYPE_MISMATCH);
}

// The column would be dropped with the staging schema.
void refuse_staged_types(const flow::Step& step, const FlowState& work) {
  const Names found = query<std::string>(R"(
    SELECT attname FROM pg_attribute JOIN pg_type AS t ON t.oid = atttypid
    WHERE attrelid = $1::regclass AND typnamespace = $2 ORDER BY attnum)",
                                         {work.table(step.name), oid(find_schema(work.schema()))});
  if (found.empty()) return;
  throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
              fmt::format("column {} holds whole rows of another step", in_quotes(found[0])),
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

void StepTables::start_patch() {
  patch_ = {workspace_.lasting("changed"), workspace_.lasting("patch")};
}

void StepTables::end_patch(std::string_view keys, std::string members) {
  patch_->size = execute(fmt::format(
      "CREATE UNLOGGED TABLE {} AS SELECT DISTINCT row_id FROM ({}) AS k", patch_->keys, keys));
  patched_members_ = std::move(members);
}

void StepTables::create(const std::string& table, std::string_view select) {
  create_unscoped(table, scoped(select));
}

void StepTables::create_unscoped(const std::string& table, std::string_view select) {
  // A table that is published for the first time is moved, and need not be written again if logged.
  const bool moves = !workspace_.is_published(step_.name) && outcome_.view.empty();
  const bool lasts =
      workspace_.work.is_logged() && !patch_ && table == name() && (workspace_.durable || moves);
  const std::string statement =
      fmt::format("CREATE {}TABLE {} AS\n{}", lasts ? "" : "UNLOGGED ", table, select);
  if (workspace_.dry) outcome_.statements.push_back(flow::Unmarked(statement).sql());
  rows_created_ = execute(workspace_.dry ? statement + " WITH NO DATA" : statement);
}

std::string StepTables::keep(RowBuffer& rows, std::string_view purpose) {
  std::string table = workspace_.work.table(scratch(purpose));
  sql::execute(fmt::format("CREATE UNLOGGED TABLE {} AS TABLE rinse_batch", table), {}, &rows);
  rows.clear();
  execute("ANALYZE " + table);
  return table;
}

Source StepTables::shape_of(std::string_view select) {
  const std::string table = scratch("shape");
  execute(fmt::format("CREATE UNLOGGED TABLE {} AS {} WITH NO DATA", table, scoped(select)));
  return source_named(table);
}

std::string StepTables::sift(const std::string& table, const flow::Job& job, Head head) {
  const auto all_at_once = [&] { create(table, flow::statement_of(job, head)); };
  if (workspace_.dry) all_at_once();
  if (workspace_.dry || !try_in_subtransaction(all_at_once)) return {};

  const flow::BadUnits search{job, scratch("units"), workspace_.work.table(scratch("bad"))};
  create(search.units, search.numbered());
  execute(fmt::format(R"(CREATE INDEX ON {} (rinse_unit);
                         CREATE UNLOGGED TABLE {} (rinse_unit bigint, rinse_sqlstate text, rinse_reason text))",
                      search.units, search.bad));
  const auto count = query<uint64_t>("SELECT coalesce(max(rinse_unit), 0) FROM " + search.units)[0];
  find_bad_units(scoped(search.probe()), count, job.many, search.bad);
  if (!patch_) refuse_wrong_argument(search.bad, count);
  execute("ANALYZE " + search.bad);

  std::string exceptions = scratch("exceptions");
  create(exceptions, search.exceptions());
  create(table, search.without_them(head));
  return exceptions;
}

void StepTables::run(const std::string& table, const flow::Job& job, Head head,
                     const Origin& origin, bool as_second) {
  const std::string exceptions = sift(table, job, head);
  if (exceptions.empty()) return;
  if (!step_.exception_handler.empty() && head != Head::key) call_handler(table, head, exceptions);

  const std::string select = flow::with_origin(exceptions, origin, as_second);
  failed_are_numbered_ = origin.code.has_value();
  execute(failed_.empty()
              ? fmt::format("CREATE UNLOGGED TABLE {} AS {}", failed_ = scratch("failed"), select)
              : fmt::format("INSERT INTO {} {}", failed_, select));
}

void StepTables::call_handler(const std::string& table, Head head, const std::string& exceptions) {
  const flow::Job job =
      flow::handler_job(step_.exception_handler, exceptions, table,
                        flow::own_columns(columns_of(table)), step_.kind == Kind::matching);
  const uint64_t rows_before = rows_created_;
  const std::string handled = scratch("handled");
  if (const std::string again = sift(handled, job, head); !again.empty()) {
    execute(fmt::format(
        R"(UPDATE {} AS e SET reason = e.reason || '; then the handler raised: ' || again.reason
           FROM {} AS again WHERE (again.rinse_key, again.rinse_part) = (e.rinse_key, e.rinse_part))",
        exceptions, again));
  }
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

// A dry run has its own, so as not to wait for a real one.
std::string StepTables::ids() const {
  return workspace_.dry ? quote_name(flow::ids_of(step_.name))
                        : workspace_.flow.table(flow::ids_of(step_.name));
}

void StepTables::number(const std::string& table, const std::vector<flow::Part>& parts) {
  const char* definitions = R"(row_id bigint NOT NULL, origin bigint NOT NULL,
                               key text COLLATE "C" NOT NULL, part text COLLATE "C" NOT NULL)";
  if (workspace_.dry) {
    execute(fmt::format("CREATE TABLE {} ({})", ids(), definitions));
  } else {
    FlowState(workspace_.flow.name).side_table(flow::ids_of(step_.name), definitions);
  }
  create_unscoped(table, flow::numbered_union(parts, ids(), &check_same_type));
}

void StepTables::make_exceptions() {
  const std::string table = quote_name(flow::exceptions_of(step_.name));
  execute(
      fmt::format("CREATE {} TABLE {} (row_id bigint, reason text, sqlstate text, input text, key "
                  "text, record jsonb)",
                  workspace_.work.is_logged() ? "" : "UNLOGGED", table));
  store::make_private(source_named(table));
  uint64_t count = 0;
  if (!failed_.empty())
    count = execute(flow::insert_exceptions(table, failed_, failed_are_numbered_ ? ids() : ""));
  if (patch_) {
    count += execute(fmt::format(
        R"(INSERT INTO {} SELECT row_id, reason, sqlstate, input, key, record FROM {} AS e
           WHERE NOT EXISTS (SELECT FROM {} AS k WHERE k.row_id = e.row_id))",
        table, workspace_.destination.table(flow::exceptions_of(step_.name)), patch_->keys));
  }
  outcome_.exceptions = count;
  if (count == 0) return;
  const auto [key, reason] = query<std::string, std::string>(
      fmt::format("SELECT key, reason FROM {} ORDER BY row_id LIMIT 1", table))[0];
  flow::enforce_exception_limit(
      step_, outcome_, fmt::format("The first, for key {}, is: {}.", in_quotes(key), reason));
}

void StepTables::finish() {
  if (!patch_) refuse_staged_types(step_, workspace_.work);
  outcome_.rows_out = rows_created_;
  if (step_.has_exceptions()) make_exceptions();
  if (!workspace_.dry)
    apply_corrections(workspace_, outcome_, patch_ ? &*patch_ : nullptr, patched_members_);
  if (patch_) {
    stage_patched_view(workspace_, step_.name, *patch_);
    outcome_.rows_out = workspace_.contents_of_step(step_.name).rows;
  }
  if (!scratch_.empty()) execute("DROP TABLE " + joined(scratch_, ", ", std::identity()));
}

}  // namespace rinse::pg::flows
