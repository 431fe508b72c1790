#include <fmt/core.h>

#include <memory>

#include "core/base/host.h"
#include "pg/load/loader.h"
#include "pg/load/original.h"
#include "pg/runtime/rows.h"
#include "pg/store/run.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <miscadmin.h>
#include <utils/memutils.h>
}

namespace rinse::pg::load {
namespace {

struct OpenException {
  int64_t id;
  // Of the last load that met the row.
  int64_t run_id;
  Json original;
  Json details;
  Image values;

  // The values that failed.
  Json tried() const { return details["tried"].exists() ? details["tried"] : original; }
};

// The exception table, read a page at a time and updated with the caller's rights.
class Worklist {
 public:
  Worklist(const Table& target, const Source& table)
      : target_(target),
        next_page_(fmt::format(R"(SELECT rinse_id, coalesce(rinse_run_id, 0), rinse_original,
                                         rinse_details{} FROM {}
                                  WHERE rinse_status = 'open' AND rinse_id > $1
                                  ORDER BY rinse_id LIMIT 256 FOR UPDATE)",
                               joined(target.columns(), "",
                                      [](const SourceColumn& column) {
                                        return ", " + quote_name(column.name);
                                      }),
                               table.sql_name()),
                   Statement::Kind::lookup),
        outcomes_(outcome_types(target)),
        save_(save_sql(target, table), Statement::Kind::lookup, &outcomes_) {}

  // In the current memory context; empty at the end.
  std::vector<OpenException> next_page() {
    std::vector<OpenException> page;
    sql::as_role(GetUserId(), [&] {
      next_page_.run({last_id_}, [&](TupleTableSlot& row) {
        last_id_ = DatumGetInt64(row.tts_values[0]);
        page.push_back({last_id_,
                        DatumGetInt64(row.tts_values[1]),
                        Json(field(row, 2)),
                        Json(field(row, 3)),
                        {}});
        for (int i = 4; i < row.tts_tupleDescriptor->natts; ++i) {
          page.back().values.push_back(
              row.tts_isnull[i] ? Cell() : text_of(Value(text_of(row.tts_values[i])).datum));
        }
      });
    });
    return page;
  }

  // A row that went in but is flagged stays open, as a copy of what is now in the table.
  void note(Chunk& chunk, size_t row, const std::vector<SourceColumn>& key,
            const std::vector<SourceColumn>& given) {
    const Record& record = chunk.record(row);
    const Image cells = chunk.image(row);
    const bool flagged = record.outcome != Outcome::rejected && !record.reasons.empty();
    const Image& values = flagged                   ? record.flagged
                          : record.original.empty() ? cells
                                                    : record.original;
    JsonWriter patch;
    patch.object([&] {
      if (record.reasons.empty()) {
        if (key.empty()) return;
        write_converted(patch.key("key"), key, chunk.values(row));
        write_converted(patch.key("met"), given, chunk.values(row));
        return;
      }
      write_reasons(patch, record.reasons);
      write_image(patch.key("tried"), target_, values);
      if (flagged) write_image(patch.member("origin", "flag").key("stored"), target_, values);
    });
    std::vector<Value> fields = {
        record.id, record.reasons.empty() ? Value() : Value(comment_on(record.reasons)),
        patch.value(), flagged};
    for (const Cell cell : values) fields.emplace_back(flagged ? cell : Cell());
    outcomes_.add(fields);
  }

  void save() {
    if (outcomes_.size() > 0) sql::as_role(GetUserId(), [&] { save_.run(); });
    outcomes_.clear();
  }

 private:
  // For a later load to look for the row, and to see whether it has changed.
  void write_converted(JsonWriter& json, const std::vector<SourceColumn>& columns,
                       std::span<const Value> values) const {
    json.object([&] {
      for (const SourceColumn& column : columns) {
        const size_t i = target_.index_of(column);
        json.member(column.name,
                    values[i].null ? Cell() : TextOutput(column.type)(values[i].datum));
      }
    });
  }

  static std::vector<Oid> outcome_types(const Table& target) {
    std::vector<Oid> types = {INT8OID, TEXTOID, JSONBOID, BOOLOID};
    types.resize(types.size() + target.columns().size(), TEXTOID);
    return types;
  }

  static std::string save_sql(const Table& target, const Source& table) {
    int field = 3;
    return fmt::format(
        R"(UPDATE {} e SET rinse_status = CASE WHEN b.c1 IS NULL THEN 'resolved' ELSE 'open' END,
             rinse_comment = coalesce(b.c1, e.rinse_comment),
             rinse_details = coalesce(e.rinse_details, '{{}}') || b.c2{}
           FROM rinse_batch b
           WHERE e.rinse_id = b.c0 AND e.rinse_id = ANY (ARRAY(SELECT c0 FROM rinse_batch)))",
        table.sql_name(), joined(target.columns(), "", [&](const SourceColumn& column) {
          return fmt::format(", {0} = CASE WHEN b.c3 THEN b.c{1} ELSE e.{0} END",
                             quote_name(column.name), ++field);
        }));
  }

  const Table& target_;
  int64_t last_id_ = INT64_MIN;
  Statement next_page_;
  RowBuffer outcomes_;
  Statement save_;
};

class Retry {
 public:
  Retry(const Table& target, const Source& exceptions, int64_t run_id)
      : target_(target), run_id_(run_id), worklist_(target, exceptions), finder_(target) {}

  void run(bool all) {
    ScratchContext for_page;
    for (std::vector<OpenException> page; !(page = worklist_.next_page()).empty();
         for_page.reset()) {
      for (OpenException& exception : page) {
        if (all || is_edited(exception)) {
          offer(exception);
        } else {
          ++untouched;
        }
      }
      report_progress("retrying exceptions", resolved + still_open + untouched);
    }
    finish_loaders();
  }

  uint64_t resolved = 0;
  uint64_t still_open = 0;
  uint64_t untouched = 0;

 private:
  bool is_edited(const OpenException& exception) const {
    const Json tried = exception.tried();
    for (size_t i = 0; i < exception.values.size(); ++i) {
      if (!same_cell(exception.values[i], tried[target_.columns()[i].name].text())) return true;
    }
    return false;
  }

  void offer(OpenException& exception) {
    const Json stored = exception.details["stored"];
    Loader& loader = loader_for(exception);
    for (size_t i = 0; i < exception.values.size(); ++i) {
      if (exception.details["dirty"].lists(target_.columns()[i].name))
        exception.values[i] = "false";
    }
    Record& record = loader.add(exception.values);
    record.id = exception.id;
    keep_failed_mappings(exception, record);
    if (!stored.exists()) {
      if (exception.run_id < last_load_) remember_row_met(exception);
      return;
    }

    // One at a time, since the next exception may be about the same row.
    finder_.find(stored, record);
    if (record.old_row.null) {
      record.reject(
          {{}, "gone", "", "the row that this would overwrite is no longer in the table"});
    }
    loader.flush();
  }

  void remember_row_met(const OpenException& exception) {
    if (!exception.details["met"].exists()) return;
    RowMet& met = rows_met_[exception.id];
    for (size_t i = 0; i < target_.columns().size(); ++i) {
      const Json cell = exception.details["met"][target_.columns()[i].name];
      if (!cell.exists()) continue;
      met[i] = is_null(cell.text()) ? std::nullopt : std::optional<std::string>(cell.text());
    }
  }

  bool is_newer(const Record& record, const Image& stored) const {
    const auto found = rows_met_.find(record.id);
    if (found == rows_met_.end()) return false;
    return found->second.empty() || std::ranges::any_of(found->second, [&](const auto& cell) {
             return !same_cell(stored[cell.first], cell.second ? Cell(*cell.second) : Cell());
           });
  }

  // Such a cell holds the expression's input, and must not pass for its result.
  void keep_failed_mappings(const OpenException& exception, Record& record) const {
    for (const Json& reason : exception.details["reasons"].elements()) {
      if (reason["kind"].text() != "mapping") continue;
      for (size_t i = 0; i < exception.values.size(); ++i) {
        const std::string& name = target_.columns()[i].name;
        if (reason["columns"].lists(name) &&
            same_cell(exception.values[i], exception.tried()[name].text())) {
          record.reject({{name}, "mapping", "", std::string(reason["reason"].text())});
        }
      }
    }
  }

  // An overwrite sets only the columns that differ from the row as it was, so that it does not
  // undo what others have changed since. An insert leaves the defaults that its load left.
  Loader::Plan plan_for(const OpenException& exception) const {
    const Json& details = exception.details;
    const Json stored = details["stored"];
    Loader::Plan plan{.writing = {.given = {}, .keeps_identity = true}, .conventions = {}};
    plan.overwrites = stored.exists();
    plan.writing.strict = plan.overwrites && details["origin"].text() != "update";
    plan.upsert.run_id = run_id_;
    for (size_t i = 0; i < exception.values.size(); ++i) {
      const SourceColumn& column = target_.columns()[i];
      const Cell value = exception.values[i];
      const bool given =
          plan.overwrites
              ? !same_cell(value, stored[column.name].text()) || details["dirty"].lists(column.name)
              : exception.original[column.name].exists() || !is_null(value);
      if (given && target_.attribute(column).attgenerated == 0) plan.writing.given.push_back(i);
      Conventions& conventions = plan.conventions.emplace_back(
          Conventions::named(family_of(column.type), details["conventions"][column.name].text()));
      if (plan.overwrites || details["origin"].text() != "load") {
        conventions.mark = parse::DecimalMark::point;
      }
      if (!plan.overwrites && details["upsert_on"].lists(column.name)) {
        plan.upsert.key.push_back(column);
      }
    }
    if (plan.upsert.key.size() < details["upsert_on"].elements().size()) plan.upsert.key.clear();
    plan.upsert.keep_history = details["history"].text() != "off";
    plan.writing.tells_places = !plan.upsert.key.empty();
    return plan;
  }

  Loader& loader_for(const OpenException& exception) {
    Loader::Plan plan = plan_for(exception);
    std::string likeness = fmt::format("{} {} {} {}", plan.overwrites, plan.writing.strict,
                                       plan.upsert.keep_history, column_list(plan.upsert.key));
    for (const size_t column : plan.writing.given) {
      likeness += fmt::format(" {}{}", column, plan.conventions[column].name());
    }
    if (const auto found = loaders_.find(likeness); found != loaders_.end()) return *found->second;

    constexpr size_t most_loaders = 32;
    if (loaders_.size() == most_loaders) finish_loaders();
    plan.upsert.is_newer = std::bind_front(&Retry::is_newer, this);
    std::vector<SourceColumn> given;
    for (const size_t i : plan.writing.given) given.push_back(target_.columns()[i]);
    plan.on_row = [this, key = plan.upsert.key, given](Chunk& chunk, size_t row) {
      ++(chunk.record(row).reasons.empty() ? resolved : still_open);
      worklist_.note(chunk, row, key, given);
      rows_met_.erase(chunk.record(row).id);
    };
    plan.on_chunk = [this] { worklist_.save(); };
    const InContext lasting(for_loaders_);
    return *(loaders_[likeness] = std::make_unique<Loader>(target_, std::move(plan)));
  }

  void finish_loaders() {
    for (const auto& [likeness, loader] : loaders_) loader->finish();
    loaders_.clear();
    MemoryContextReset(for_loaders_);
  }

  const Table& target_;
  int64_t run_id_;
  Worklist worklist_;
  OriginalFinder finder_;
  int64_t last_load_ = last_load_into(target_, run_id_);
  // For exceptions under way that a later load has not met: what the table had for their keys when
  // they were set aside, by the column's place. Empty if it had no such row.
  using RowMet = std::map<size_t, std::optional<std::string>>;
  std::map<int64_t, RowMet> rows_met_;
  MemoryContext for_loaders_ = new_context();
  std::map<std::string, std::unique_ptr<Loader>> loaders_;
};

}  // namespace

RINSE_FUNCTION(retry) {
  const Table target(args.oid(0));
  target.require_local();
  target.require_right(ACL_INSERT | ACL_UPDATE);
  const Source exceptions = ensure_side_table(target, SideTableKind::exceptions);
  take_turn(target);
  ensure_indexes(target, rules_of(target));

  const store::Run run("retry", target);
  Retry retry(target, exceptions, run.id());
  with_immediate_constraints({{target.oid()}}, [&] { retry.run(args.boolean(1)); });
  const uint64_t retried = retry.resolved + retry.still_open;
  run.finish(
      {{"retried", retried}, {"resolved", retry.resolved}, {"still_open", retry.still_open}});
  return row(args, {retried, retry.resolved, retry.still_open, retry.untouched, run.id()});
}

}  // namespace rinse::pg::load
