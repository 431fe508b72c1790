#include "pg/review/findings.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/sql/as_text.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"

extern "C" {
#include <catalog/pg_class_d.h>
#include <storage/lmgr.h>
}

namespace rinse::pg::review {
namespace {

const char* name_of_work(Work work) { return work == Work::repairs ? "repairs" : "pairs"; }

// Suggestions say which columns they rest on, and so can be sorted out afterwards.
std::string audience_of(const Reviewer& reviewer, Work work) {
  const bool shares = work == Work::repairs ? reviewer.sees_all_rows() : reviewer.sees_all();
  return shares ? "" : reviewer.name();
}

[[noreturn]] void refuse_unfound(const Source& source, Work work) {
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("the {} of {} have not been looked for", name_of_work(work),
                          in_quotes(source.name())),
              fmt::format("Call rinse.find_{} first.", name_of_work(work)));
}

}  // namespace

Findings::Findings(const Reviewer& reviewer, Work work, std::optional<std::string> key_name)
    : reviewer_(reviewer),
      work_(work),
      audience_(audience_of(reviewer, work)),
      key_name_(std::move(key_name)),
      key_(RowKey::lasting(reviewer.source(), key_name_)) {
  for (const SourceColumn& column : key_.columns) reviewer.require_column(column.name);
}

std::optional<Findings> Findings::last(const Reviewer& reviewer, Work work) {
  const Source& source = reviewer.source();
  const std::optional<Source> table = store::find_side_table(source, "findings");
  if (!table) return std::nullopt;
  store::require_same_owner(source, "findings", *table);
  // They end with the column that their keys are from.
  const auto kept = sql::as_role(table->owner(), [&] {
    return sql::query<std::optional<std::string>, int64_t, Value, uint64_t>(
        fmt::format(R"(SELECT rinse.column_of(keyed_by), run_id, found_at, count FROM {}
                       WHERE (work, audience) = ($1, $2)
                         AND (keyed_by = $3 OR rinse.column_of(keyed_by) IS NOT NULL))",
                    table->sql_name()),
        {name_of_work(work), audience_of(reviewer, work), store::reference(source.oid())});
  });
  if (kept.empty()) return std::nullopt;
  Findings findings(reviewer, work, std::get<0>(kept[0]));
  std::tie(std::ignore, findings.run_id_, findings.found_at_, findings.count_) = kept[0];
  return findings;
}

Findings Findings::required(const Reviewer& reviewer, Work work) {
  if (std::optional<Findings> found = last(reviewer, work)) return std::move(*found);
  refuse_unfound(reviewer.source(), work);
}

void Findings::save(const store::Run& run, uint64_t count,
                    const std::optional<std::string>& model) const {
  store::ensure_review_log(source());
  const Source table = store::indexed_side_table(
      source(), "findings",
      R"(work text NOT NULL, audience text NOT NULL, keyed_by rinse.reference NOT NULL,
         run_id bigint NOT NULL, found_at timestamptz NOT NULL, count bigint NOT NULL, model text)",
      {});
  execute(fmt::format(R"(WITH former AS (DELETE FROM {0} WHERE (work, audience) = ($1, $2))
                         INSERT INTO {0} VALUES ($1, $2, $3, $4, now(), $5, $6))",
                      table.sql_name()),
          {name_of_work(work_), audience_,
           store::reference(source().oid(), key_name_ ? key_.columns[0].number : 0), run.id(),
           count, nullable_text(model)});
}

std::string Findings::model() const {
  return query<std::string>(fmt::format("SELECT model FROM {} WHERE work = $1 AND {}",
                                        side_table("findings").sql_name(), is_ours()),
                            {name_of_work(work_)})
      .at(0);
}

Source Findings::side_table(std::string_view purpose) const {
  const std::optional<Source> table = store::find_side_table(source(), purpose);
  if (!table) refuse_unfound(source(), work_);
  store::require_same_owner(source(), purpose, *table);
  return *table;
}

uint64_t Findings::execute(std::string_view statement, const sql::Parameters& parameters,
                           sql::Options options) const {
  return sql::as_role(source().owner(),
                      [&] { return sql::execute(statement, parameters, options); });
}

const std::optional<std::string>& Findings::Row::cell(const Reviewer& reviewer,
                                                      std::string_view column) const {
  const std::vector<SourceColumn>& columns = reviewer.columns();
  return cells.at(std::ranges::find(columns, column, &SourceColumn::name) - columns.begin());
}

std::string Findings::has_key(std::string_view text) const {
  const std::vector<SourceColumn>& parts = key_.columns;
  const auto has_part = [&](size_t i) {
    return fmt::format(
        "t.{} {} rinse.try_cast({}, NULL::{})", quote_name(parts[i].name),
        sql::equals(parts[i].type),
        parts.size() == 1 ? std::string(text) : fmt::format("rinse.key_part({}, {})", text, i + 1),
        sql::base_type(parts[i]));
  };
  return list_of(parts.size(), has_part, " AND ");
}

std::vector<std::optional<Findings::Row>> Findings::rows(
    const std::vector<std::string>& keys) const {
  std::vector<std::optional<Row>> found(keys.size());
  if (keys.empty()) return found;
  const store::ShownCells shown(reviewer_.columns(), "t");
  const ScratchContext scratch;
  const auto keep = [&](std::span<const Value> fields) {
    Row& row = found[DatumGetInt64(fields[0].datum) - 1].emplace();
    sql::read(fields[1], row.record);
    sql::read(fields[2], row.version);
    for (const Cell cell : texts_of(fields[3].datum))
      row.cells.push_back(is_null(cell) ? std::nullopt : std::optional<std::string>(cell));
  };
  sql::execute(fmt::format(R"(SELECT k.place, r.* FROM unnest($1) WITH ORDINALITY k (key, place),
                                LATERAL (SELECT {}, {}, {} FROM {} t WHERE {} LIMIT 1) r)",
                           shown.record(), shown.version(), shown.cells, source().sql_name(),
                           has_key("k.key")),
               {keys}, {}, keep);
  return found;
}

// An object lock holds up neither writers nor VACUUM.
void lock_findings(const Source& source, Work work) {
  const uint16 part = static_cast<uint16>(work) + 1;
  call([&] { LockDatabaseObject(RelationRelationId, source.oid(), part, ExclusiveLock); });
}

// A key of several columns is printed as a record is: in brackets, and a field in double quotes if
// need be, within which a double quote or a backslash is doubled.
RINSE_FUNCTION(key_part) {
  const std::string_view key = args.text(0);
  if (!key.starts_with('(') || !key.ends_with(')')) return {};
  std::string part;
  int place = 1;
  bool is_quoted = false;
  for (size_t i = 1; i + 1 < key.size(); ++i) {
    const bool is_doubled = is_quoted && (key[i] == '"' || key[i] == '\\') && key[i + 1] == key[i];
    if (is_doubled) ++i;
    if (key[i] == '"' && !is_doubled) {
      is_quoted = !is_quoted;
    } else if (key[i] == ',' && !is_quoted) {
      ++place;
    } else if (place == args.int4(1)) {
      part += key[i];
    }
  }
  return place < args.int4(1) ? Value() : Value(part);
}

}  // namespace rinse::pg::review
