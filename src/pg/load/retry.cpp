#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/load/loader.h"
#include "pg/load/meanings.h"
#include "pg/load/undo_record.h"
#include "pg/load/worklist.h"
#include "pg/rules/shown_exceptions.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/store/review_log.h"
#include "pg/store/run.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <catalog/pg_class.h>
#include <utils/memutils.h>
}

namespace rinse::pg::load {
namespace {

class Retry {
 public:
  Retry(const Table& target, const Source& exceptions, int64_t run_id, bool keeps_undo_record)
      : target_(target),
        exceptions_(exceptions),
        run_id_(run_id),
        keeps_undo_record_(keeps_undo_record),
        worklist_(target, exceptions) {}

  // `ids` is a bigint[], or NULL for no choice.
  void run(bool all, const Value& ids) {
    worklist_.for_each(ids, [&](OpenException& exception) {
      if (all || !ids.null || is_edited(exception)) {
        offer(exception);
      } else {
        ++untouched;
      }
      report_progress("retrying exceptions", resolved + still_open + untouched);
    });
    finish_loaders();
  }

  uint64_t resolved = 0;
  uint64_t still_open = 0;
  uint64_t untouched = 0;
  // Those that the table had already.
  uint64_t unchanged = 0;
  // The rows that undo would take out again.
  uint64_t recorded = 0;

 private:
  // How the exceptions of one plan are written.
  struct Way {
    std::optional<Loader> loader;
    std::optional<UndoRecord> undo;
  };

  bool is_edited(const OpenException& exception) const {
    const Json tried = exception.tried();
    for (size_t i = 0; i < exception.values.size(); ++i) {
      if (!same_cell(exception.values[i], tried[target_.columns()[i].name].text())) return true;
    }
    return false;
  }

  void offer(OpenException& exception) {
    Loader& loader = loader_for(exception);
    for (size_t i = 0; i < exception.values.size(); ++i) {
      if (exception.details["dirty"].lists(target_.columns()[i].name)) {
        exception.values[i] = "false";
      }
    }
    Record& record = loader.add(exception.values, exception.id, basis_of(exception, loader.plan()));
    keep_failed_mappings(exception, record);
    keep_misshapen(exception, record);
    if (exception.superseded) record.reject(stale("a later exception is about the same row"));
    if (exception.stray_column) {
      record.reject({{},
                     "error",
                     "",
                     fmt::format("the table has no column {}: move its value to another column, or "
                                 "set it to NULL",
                                 in_quotes(*exception.stray_column))});
    }
  }

  // What an upsert met says nothing of the row with a corrected key, which it may overwrite only if
  // that is older than the load. Once another load has come, even an unchanged row is newer, and so
  // the exception can only insert. Nor may a key that a delegate has given lead to a row of its
  // choice.
  Value basis_of(const OpenException& exception, const Loader::Plan& plan) const {
    const auto is_corrected = [&](const SourceColumn& column) {
      const Cell value = exception.values[target_.index_of(column)];
      return !same_cell(value, exception.original[column.name].text()) &&
             !same_cell(value, exception.details["met"][column.name].text());
    };
    if (std::ranges::none_of(plan.writing.key, is_corrected)) return exception.basis;
    const bool only_inserts =
        exception.run_id < last_load_ || exception.details["only_inserts"].exists();
    std::vector<Cell> horizon;
    for (const Json& number : exception.details["horizon"].elements())
      horizon.push_back(number.text());
    if (only_inserts || horizon.empty()) return parsed("{}", JSONBOID);
    return JsonWriter().texts(horizon).value();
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

  // Its values may be in the wrong columns, and fit them all the same.
  void keep_misshapen(const OpenException& exception, Record& record) const {
    for (const Json& reason : exception.details["reasons"].elements()) {
      if (reason["kind"].text() != "shape" || is_edited(exception)) continue;
      record.reject({{}, "shape", "", std::string(reason["reason"].text())});
    }
  }

  // Those of its load. The target's settings fill in what that left open.
  Conventions conventions_for(size_t column, std::string_view recorded, bool is_printed) {
    Conventions conventions =
        Conventions::named(family_of(target_.columns()[column].type), recorded);
    semantics::Conventions& own = conventions.reader.conventions;
    if (is_printed) own.decimal_mark = parse::DecimalMark::point;
    conventions.obey(meanings_.of_target(column));
    conventions.printed |= is_printed;
    if (conventions.family == Conventions::Family::date &&
        (!own.first_year || meanings_.of_target(column).conventions.first_year)) {
      own.first_year = semantics::first_year_of(meanings_.describe_target(column), this_year_);
    }
    return conventions;
  }

  // An overwrite sets only the columns that differ from the row as it was, so that it does not
  // undo what others have changed since. An insert leaves the defaults that its load left.
  Loader::Plan plan_for(const OpenException& exception) {
    const Json& details = exception.details;
    const Json stored = details["stored"];
    Loader::Plan plan{.writing = {.given = {}}, .conventions = {}, .overwrites = stored.exists()};
    plan.writing.records_inserts = keeps_undo_record_;
    plan.writing.strict = plan.overwrites && details["origin"].text() != "update";
    for (size_t i = 0; i < exception.values.size(); ++i) {
      const SourceColumn& column = target_.columns()[i];
      const Cell value = exception.values[i];
      const bool given =
          plan.overwrites
              ? !same_cell(value, stored[column.name].text()) || details["dirty"].lists(column.name)
              : exception.original[column.name].exists() || !is_null(value);
      if (given && target_.attribute(column).attgenerated == 0) plan.writing.given.push_back(i);
      plan.conventions.push_back(
          conventions_for(i, details["conventions"][column.name].text(),
                          plan.overwrites || details["origin"].text() != "load"));
      if (!plan.overwrites && details["upsert_on"].lists(column.name)) {
        plan.writing.key.push_back(column);
      }
      if (given && details["newer_by"].lists(column.name)) plan.newer_by = i;
    }
    if (plan.writing.key.size() < details["upsert_on"].elements().size()) plan.writing.key.clear();
    if (details["history"].text() != "off") plan.history_run = run_id_;
    return plan;
  }

  // Exceptions with equal plans share a loader. Only one holds rows, so that they keep their order.
  Loader& loader_for(const OpenException& exception) {
    Loader::Plan plan = plan_for(exception);
    std::string likeness = fmt::format(
        "{} {} {} {} {}", plan.overwrites, plan.writing.strict, plan.history_run.has_value(),
        plan.newer_by.value_or(SIZE_MAX), column_list(plan.writing.key));
    for (const size_t column : plan.writing.given) {
      likeness += fmt::format(" {}{}", column, plan.conventions[column].name());
    }
    constexpr size_t most_ways = 32;
    if (ways_.size() == most_ways && !ways_.contains(likeness)) finish_loaders();
    Way& way = ways_[likeness];
    if (current_ != nullptr && (!way.loader || current_ != &*way.loader)) current_->flush();
    if (!way.loader) {
      plan.on_chunk = [this, &way](Chunk& chunk) { take(chunk, way); };
      const InContext lasting(for_loaders_);
      way.loader.emplace(target_, std::move(plan));
      if (keeps_undo_record_)
        way.undo.emplace(target_, run_id_, undo_columns(*way.loader), turns_++);
    }
    return *(current_ = &*way.loader);
  }

  // Without a primary key, an overwritten row is found again by all its values.
  UndoRecord::Columns undo_columns(const Loader& loader) const {
    const Loader::Plan& plan = loader.plan();
    std::vector<SourceColumn> key = plan.overwrites ? target_.primary_key() : plan.writing.key;
    if (plan.overwrites && key.empty()) key = target_.columns();
    return {std::move(key), plan.writing.given, loader.known_columns()};
  }

  void take(Chunk& chunk, Way& way) {
    for (size_t row = 0; row < chunk.size(); ++row) {
      Record& record = chunk.record(row);
      if (record.is_outdated) record.reject(stale("the table's row with this key is newer"));
      if (record.outcome != Outcome::postponed) ++(record.reasons.empty() ? resolved : still_open);
      if (record.outcome == Outcome::unchanged) ++unchanged;
    }
    const Writer::Options& writing = way.loader->plan().writing;
    const auto save = [&] { worklist_.save(chunk, writing.key, writing.given); };
    if (!way.undo) return save();
    way.undo->note_written(chunk);
    recorded += way.undo->note_retried(chunk, exceptions_, save);
  }

  void finish_loaders() {
    if (current_ != nullptr) std::exchange(current_, nullptr)->flush();
    for (auto& [likeness, way] : ways_) way.loader->finish();
    ways_.clear();
    MemoryContextReset(for_loaders_);
  }

  const Table& target_;
  const Source& exceptions_;
  int64_t run_id_;
  bool keeps_undo_record_;
  Worklist worklist_;
  Meanings meanings_{nullptr, target_};
  int this_year_ = this_year();
  int64_t last_load_ = last_load_into(target_, run_id_);
  MemoryContext for_loaders_ = new_context();
  std::map<std::string, Way> ways_;
  int32_t turns_ = 0;
  Loader* current_ = nullptr;
};

Value retry_exceptions(Args args, const Table& target, const Value& ids) {
  if (target.kind() != RELKIND_FOREIGN_TABLE) target.require_local();
  target.require_right(ACL_INSERT | ACL_UPDATE);
  const Source exceptions = ensure_side_table(target, SideTableKind::exceptions);
  ensure_indexes(target, rules_of(target));
  take_turn(target);
  // Under review a retry is a decision, which can be taken back.
  const bool keeps_undo_record =
      store::find_review_log(target) && UndoRecord::prepare_log(target, "retry");

  const store::Run run("retry", target);
  Retry retry(target, exceptions, run.id(), keeps_undo_record);
  with_immediate_constraints({{target.oid()}}, [&] { retry.run(args.boolean(1), ids); });
  if (retry.recorded > 0) {
    store::log_decision(target, run,
                        {.action = "retry", .table = target.oid(), .count = retry.recorded});
  }
  const uint64_t retried = retry.resolved + retry.still_open;
  run.finish({{"retried", retried},
              {"resolved", retry.resolved},
              {"still_open", retry.still_open},
              {"unchanged", retry.unchanged}});
  return row(args, {retried, retry.resolved, retry.still_open, retry.untouched, run.id()});
}

}  // namespace

RINSE_FUNCTION(retry) {
  const Table target(args.oid(0));
  Value ids = args.is_null(2) ? null_of(INT8ARRAYOID) : Value(args.datum(2), INT8ARRAYOID);
  const std::optional<Source> exceptions = find_side_table(target, SideTableKind::exceptions);
  if (!exceptions || !rules::is_shown_exceptions(target))
    return retry_exceptions(args, target, ids);

  const store::Reviewer reviewer(target);
  const rules::ShownExceptions shown(reviewer, *exceptions);
  if (!reviewer.sees_all()) ids = shown.open_among(ids, args.boolean(1));
  Value result;
  reviewer.as_owner([&] { result = retry_exceptions(args, target, ids); });
  return result;
}

}  // namespace rinse::pg::load
