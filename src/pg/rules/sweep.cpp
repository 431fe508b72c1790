#include <fmt/core.h>

#include "pg/rules/audit.h"
#include "pg/rules/flags.h"
#include "pg/rules/guard.h"
#include "pg/runtime/rows.h"
#include "pg/sql/row_key.h"
#include "pg/store/run.h"
#include "pg/write/closing.h"

namespace rinse::pg::rules {
namespace {

const SourceColumn& dirty_column_of(const Table& table, std::string_view name) {
  const SourceColumn& column = table.column(name);
  if (column.type == BOOLOID) return column;
  throw Error(
      ERRCODE_DATATYPE_MISMATCH,
      fmt::format("column {} of {} is not boolean", in_quotes(name), in_quotes(table.name())),
      fmt::format("Make a dirty bit with ALTER TABLE {} ADD dirty boolean.", table.sql_name()));
}

bool has_triggers_that_change_rows(const Table& table) {
  std::vector<Value> tree;
  for (const Oid member : tree_of(table.oid(), NoLock)) tree.push_back(oid(member));
  return sql::execute(R"(SELECT FROM pg_trigger WHERE tgrelid = ANY ($1)
                           AND tgtype & 19 = 19 AND tgfoid <> 'rinse.apply_rules'::regproc)",
                      {array(tree, OIDOID)}) > 0;
}

class Sweep {
 public:
  Sweep(const Table& table, std::optional<std::string_view> dirty_column, int64_t run_id)
      : table_(table),
        run_id_(run_id),
        audit_(table, rules_with_formats_of(table)),
        // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
        log_(table, run_id, ExceptionLog::Repeats::unresolved) {
    if (!dirty_column) return;
    dirty_ = &dirty_column_of(table, *dirty_column);
    log_.provenance.dirty_column = {dirty_->name};
    set_bits_.emplace(fmt::format(R"(UPDATE {0} t SET {1} = b.c2 FROM rinse_batch b
                                     WHERE t.tableoid OPERATOR(pg_catalog.=) b.c0
                                       AND t.ctid OPERATOR(pg_catalog.=) b.c1
                                     RETURNING (t.{1} OPERATOR(pg_catalog.=) b.c2) IS TRUE)",
                                  table.sql_name(), quote_name(dirty_->name)),
                      Statement::Kind::lookup, &bits_);
  }

  // Setting a bit may fire a trigger that stamps the row, which must be logged as it then is.
  void run() {
    if (dirty_ != nullptr && has_triggers_that_change_rows(table_)) scan(false);
    scan(true);
    if (has_row_security(table_.oid())) return;
    ExceptionCloser closer(table_, log_.table(), run_id_);
    if (!closer.has_work()) return;
    close_outdated_flags(closer, table_, log_.table());
    closer.resolve_unswept();
  }

  uint64_t rows_read = 0;
  uint64_t failed = 0;
  uint64_t logged = 0;

 private:
  static constexpr uint64_t rows_at_once = 4096;
  static constexpr size_t bytes_at_once = 4 << 20;

  void scan(bool logs) {
    rows_read = 0;
    sql::with_fresh_snapshot([&] {
      audit_.run(Audit::Reading::whole_rows, RowKey(table_).value(), [&](const Audit::Row& row) {
        ++rows_read;
        if (dirty_ != nullptr) mark(row);
        if (logs && !row.findings.empty()) log(row);
        if (rows_read % rows_at_once == 0 || pending_bytes_ > bytes_at_once) flush();
      });
      flush();
    });
  }

  void mark(const Audit::Row& row) {
    const bool dirty = !row.findings.empty();
    const Value bit = field(row.values, dirty_->number - 1);
    if (!bit.null && DatumGetBool(bit.datum) == dirty) return;
    const Value fields[] = {row.place.relation_value(), row.place.item_value(), dirty};
    bits_.add(fields);
  }

  void log(const Audit::Row& row) {
    ++failed;
    Image image = table_.image_of(row.values);
    if (dirty_ != nullptr) image[table_.index_of(*dirty_)] = "true";
    for (const Cell cell : image) pending_bytes_ += cell.size();
    Reasons reasons;
    for (const Finding& finding : row.findings) reasons.push_back(audit_.reason_for(finding));
    log_.add({"sweep", image, reasons, &image, nullptr, stored_rows});
  }

  void flush() {
    logged = log_.flush();
    pending_bytes_ = 0;
    if (bits_.size() == 0) return;
    const auto keep_all = [](TupleTableSlot& /*row*/) { return true; };
    // The guard may be that of a parent, or those of the children.
    const Supervisor unguarded(InvalidOid, keep_all);
    size_t set = 0;
    set_bits_->run({},
                   [&](TupleTableSlot& row) { set += DatumGetBool(row.tts_values[0]) ? 1 : 0; });
    if (set < bits_.size()) {
      throw Error(ERRCODE_TRIGGERED_DATA_CHANGE_VIOLATION,
                  fmt::format("a trigger or policy of {} held back a change to {}",
                              in_quotes(table_.name()), in_quotes(dirty_->name)),
                  "Disable it, or sweep without a dirty bit.");
    }
    bits_.clear();
  }

  static constexpr Oid bit_types[] = {OIDOID, TIDOID, BOOLOID};

  const Table& table_;
  int64_t run_id_;
  Audit audit_;
  ExceptionLog log_;
  const SourceColumn* dirty_ = nullptr;
  RowBuffer bits_{bit_types};
  std::optional<Statement> set_bits_;
  size_t pending_bytes_ = 0;
};

}  // namespace

RINSE_FUNCTION(sweep) {
  const Table table(args.oid(0));
  table.require_ownership();
  table.require_local();
  // Rows must stay where they were read, and two sweeps must not log one row twice.
  sql::execute(fmt::format("LOCK {} IN SHARE ROW EXCLUSIVE MODE", table.sql_name()));
  const store::Run run("sweep", table);
  Sweep sweep(table, args.optional_text(1), run.id());
  sweep.run();
  run.finish({{"rows_read", sweep.rows_read}, {"failed", sweep.failed}, {"logged", sweep.logged}});
  return row(args, {sweep.rows_read, sweep.failed, sweep.logged, run.id()});
}

}  // namespace rinse::pg::rules
