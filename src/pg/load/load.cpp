#include <fmt/core.h>

#include <array>

#include "core/base/host.h"
#include "pg/load/feed.h"
#include "pg/load/loader.h"
#include "pg/load/meanings.h"
#include "pg/load/mirror.h"
#include "pg/load/preview.h"
#include "pg/load/request.h"
#include "pg/load/versions.h"
#include "pg/rules/flags.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/store/format_review.h"
#include "pg/store/run.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <storage/lmgr.h>
#include <utils/acl.h>
}

namespace rinse::pg::load {
namespace {

class Load {
 public:
  Load(const Table& source, const Table& target, const Request& request, Feed& feed, int64_t run_id)
      : source_(source),
        target_(target),
        request_(request),
        feed_(feed),
        meanings_(&source, target),
        // A key makes a row the same record whichever table it comes from, and however it ended.
        repeats_of_(request.upsert_on.empty() ? source.sql_name() : ""),
        // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
        log_(target, run_id,
             request.upsert_on.empty() ? ExceptionLog::Repeats::open
                                       : ExceptionLog::Repeats::unresolved,
             target.columns(request.upsert_on)),
        // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
        closer_(target, log_.table(), run_id),
        loader_(target, plan(run_id)) {
    const Writer::Options& writing = loader_.plan().writing;
    if (writing.records_inserts) {
      undo_.emplace(target, run_id,
                    UndoRecord::Columns{writing.key, writing.given, loader_.known_columns()});
    }
    if (request.missing == Missing::remove) {
      mirror.emplace(target, writing.key, writing.given, request.max_deleted_share);
    }
  }

  void run(drift::Watch& watch) {
    if (is_keyed_append()) closer_.note_awaited(delivery_);
    feed_.scan({}, [&](const Image& cells, const Reasons& failures) {
      watch.see(feed_.source_row());
      const Feed::Origin& origin = feed_.origin();
      Record& record = loader_.add(cells, origin.id, {}, origin.label);
      for (const Reason& failure : failures) record.reject(failure);
      ++rows_read;
    });
    loader_.finish();
    require_few_rejected();
    log_.restate_conventions(convention_names());
    close_exceptions();
    if (undo_ && count(Outcome::rejected) + flagged + closer_.closed() > 0)
      undo_->note_exceptions();
  }

  uint64_t count(Outcome outcome) const { return counts_[static_cast<size_t>(outcome)]; }

  uint64_t rows_read = 0;
  uint64_t flagged = 0;
  uint64_t outdated = 0;
  std::optional<Mirror> mirror;

 private:
  bool is_keyed_append() const { return request_.upsert_on.empty() && !delivery_.key.empty(); }

  void close_exceptions() {
    if (is_keyed_append()) closer_.resolve_arrived(delivery_);
    // Under a policy, the same key may be another role's row.
    if (request_.upsert_on.empty() || loader_.security().applies() || !closer_.has_work()) return;
    closer_.close_replaced(delivery_,
                           [&](const Place& place) { return loader_.has_loaded(place); });
    if (mirror) closer_.resolve_vanished(delivery_);
    rules::close_outdated_flags(closer_, target_, log_.table(), delivery_.key);
  }

  void require_few_rejected() const {
    const uint64_t rejected = count(Outcome::rejected);
    if (rejected == 0 || static_cast<double>(rejected) / static_cast<double>(rows_read) <=
                             request_.max_rejected_share) {
      return;
    }
    throw Error(ERRCODE_DATA_EXCEPTION,
                fmt::format("{} of {} rows were rejected, and max_rejected_share is {}", rejected,
                            rows_read, request_.max_rejected_share),
                "Nothing was loaded or logged. To see the exceptions, load without "
                "max_rejected_share.",
                fmt::format("The first was rejected for: {}.", first_complaint_));
  }

  Loader::Plan plan(int64_t run_id) {
    const size_t width = target_.columns().size();
    Loader::Plan plan{.writing = {.given = {}}, .conventions = std::vector<Conventions>(width)};
    log_.provenance.given.resize(width);
    log_.provenance.upsert_on = request_.upsert_on;
    log_.provenance.keep_history = request_.keep_history;
    log_.provenance.source = source_.name();
    if (!request_.upsert_on.empty()) log_.provenance.horizon = present_horizon();
    std::map<int, format::Review> reviews = store::format_reviews(source_);
    for (const Feed::Input& input : feed_.inputs()) {
      plan.writing.given.push_back(input.column);
      log_.provenance.given[input.column] = true;
      plan.conventions[input.column] = conventions_of(input);
      if (!input.expression && reviews.contains(input.reads[0].number)) {
        plan.source_reviews[input.column] = reviews[input.reads[0].number];
      }
    }
    plan.writing.key = target_.columns(request_.upsert_on);
    delivery_ = {plan.writing.key.empty() ? loaded_primary_key() : plan.writing.key,
                 log_.provenance.given};
    plan.writing.records_inserts = request_.keeps_undo_record;
    if (request_.keep_history) plan.history_run = run_id;
    if (request_.newer_by) {
      plan.newer_by = target_.index_of(target_.column(*request_.newer_by));
      log_.provenance.newer_by = {*request_.newer_by};
      delivery_.newer_by = target_.column(*request_.newer_by);
    }
    if (request_.missing == Missing::remove) {
      plan.make_room = [this] {
        mirror->delete_missing(rows_read, count(Outcome::inserted), undo_ ? &*undo_ : nullptr);
      };
    }
    plan.study = [this](size_t column, Conventions& conventions) { study(column, conventions); };
    plan.on_chunk = [this](Chunk& chunk) { take(chunk); };
    return plan;
  }

  std::vector<SourceColumn> loaded_primary_key() const {
    const std::vector<SourceColumn> key = target_.primary_key();
    const auto is_given = [&](const SourceColumn& column) {
      return log_.provenance.given[target_.index_of(column)];
    };
    return std::ranges::all_of(key, is_given) ? key : std::vector<SourceColumn>();
  }

  Conventions conventions_of(const Feed::Input& input) const {
    const Oid type = target_.columns()[input.column].type;
    const Oid from = input.output.base_type();
    const bool printed = family_of(type) == Conventions::Family::other
                             ? !is_textual(from)
                             : family_of(from) != Conventions::Family::other;
    Conventions conventions =
        printed ? Conventions::canonical(family_of(type)) : Conventions{.family = family_of(type)};
    conventions.in_items = item_type_of(type) != InvalidOid;
    request_.apply(conventions, {meanings_.of_source(input), meanings_.of_target(input.column)});
    return conventions;
  }

  void study(size_t column, Conventions& conventions) {
    rinse::load::Study study(conventions);
    feed_.scan(column, [&](const Image& cells, const Reasons& /*failures*/) {
      study.add(cells[column], feed_.origin().file);
    });
    const Feed::Input& input = *std::ranges::find(feed_.inputs(), column, &Feed::Input::column);
    for (const semantics::Doubt& doubt :
         study.settle({target_.columns()[column].name, [&] { return meanings_.describe(input); },
                       [] { return this_year(); }, bare_numbers_[column] > 0})) {
      notice(doubt.message, doubt.hint);
    }
  }

  std::vector<std::string> convention_names() const {
    std::vector<std::string> names;
    for (const Conventions& one : loader_.plan().conventions) names.emplace_back(one.name());
    return names;
  }

  void take(Chunk& chunk) {
    for (size_t i = 0; i < bare_numbers_.size(); ++i)
      bare_numbers_[i] = loader_.plan().conventions[i].bare_numbers;
    if (mirror) mirror->note_keys(chunk);
    if (undo_) undo_->note_written(chunk);
    if (loader_.security().applies()) apply_policies(chunk);
    for (size_t row = 0; row < chunk.size(); ++row) {
      const Record& record = chunk.record(row);
      if (record.outcome == Outcome::postponed) continue;
      ++counts_[static_cast<size_t>(record.outcome)];
      if (record.is_outdated) ++outdated;
      if (record.reasons.empty()) continue;
      if (log_.provenance.conventions.empty()) log_.provenance.conventions = convention_names();
      if (record.outcome == Outcome::rejected) {
        set_aside(chunk, row);
      } else if (record.outcome != Outcome::unchanged) {
        ++flagged;
        log({"flag", record.flagged, record.reasons, &record.flagged, nullptr, stored_rows},
            record);
      }
    }
    log_.flush();
    report_progress("loading " + in_quotes(target_.name()), rows_read, source_.estimated_rows());
  }

  void log(Exception exception, const Record& record) {
    const std::string id = std::to_string(record.id);
    exception.source_row = is_null(record.label) ? id : record.label;
    log_.add(exception);
  }

  void set_aside(Chunk& chunk, size_t row) {
    const Record& record = chunk.record(row);
    if (first_complaint_.empty()) first_complaint_ = complaint_about(record);
    if (std::cmp_greater(count(Outcome::rejected), request_.max_rejects)) give_up(record);
    const Image cells = chunk.image(row);
    Exception exception{"load",
                        cells,
                        record.reasons,
                        nullptr,
                        record.original.empty() ? nullptr : &record.original,
                        repeats_of_};
    const std::vector<SourceColumn>& key = delivery_.key;
    if (key.empty()) return log(exception, record);

    const bool upserts = !request_.upsert_on.empty();
    Row key_alone(cells.size());
    for (size_t i = 0; i < (upserts ? chunk.match(row).key.size() : key.size()); ++i) {
      const size_t column = target_.index_of(key[i]);
      key_alone[column] = upserts ? chunk.match(row).key[i] : chunk.values(row)[column];
    }
    const Image sought = layout_.image_of(key_alone);
    exception.sought = &sought;
    if (!upserts) return log(exception, record);

    const Row& old_row = chunk.match(row).old_row;
    Image met = old_row.empty() ? Image() : layout_.image_of(old_row);
    for (size_t i = 0; i < met.size(); ++i) {
      if (!log_.provenance.given[i]) met[i] = {};
    }
    exception.met = &met;
    if (const std::optional<size_t> column = loader_.plan().newer_by) {
      Row alone(cells.size());
      alone[*column] = chunk.values(row)[*column];
      exception.as_of = layout_.image_of(alone)[*column];
    }
    log(exception, record);
  }

  // The policies get the benefit of the doubt only where they read a value that did not convert.
  void apply_policies(Chunk& chunk) const {
    const RowSecurity& security = loader_.security();
    const std::vector<size_t>& given = loader_.plan().writing.given;
    std::vector<size_t> rows;
    for (size_t row = 0; row < chunk.size(); ++row) {
      if (chunk.record(row).outcome == Outcome::rejected) rows.push_back(row);
    }
    preview(target_, given, chunk, rows);
    for (const size_t row : rows) {
      const Match& match = chunk.match(row);
      const bool updates = !match.old_row.empty();
      Row wanted = updates ? match.old_row : match.previewed;
      const Image shown = layout_.image_of(match.previewed);
      bool in_doubt = false;
      for (size_t i = 0; i < wanted.size(); ++i) {
        if (!security.reads(target_.columns()[i])) continue;
        if (log_.provenance.given[i]) {
          wanted[i] = match.previewed[i];
          in_doubt |= wanted[i].null && is_named(target_.columns()[i], chunk.record(row).reasons);
        } else if (!updates) {
          // A default such as current_user would be another in the owner's retry.
          chunk.cells(row)[i] = shown[i];
        }
      }
      const auto test = updates ? RowSecurity::Test::updated_row : RowSecurity::Test::inserted_row;
      if (!security.allows(test, layout_.pack(wanted)).value_or(in_doubt)) security.refuse();
    }
  }

  // A rule's error may hold what only the owner can read.
  static std::string complaint_about(const Record& record) {
    Reasons reasons = record.reasons;
    for (Reason& reason : reasons) {
      if (reason.kind == "rule") reason.text = "fails";
    }
    return comment_on(reasons);
  }

  [[noreturn]] void give_up(const Record& record) const {
    throw Error(
        ERRCODE_DATA_EXCEPTION,
        fmt::format("more rows were rejected than max_rejects, which is {}", request_.max_rejects),
        "Nothing was loaded or logged. To keep the exceptions, load without max_rejects "
        "and then call rinse.assert_clean.",
        fmt::format("The last was rejected for: {}.", complaint_about(record)));
  }

  const Table& source_;
  const Table& target_;
  const Request& request_;
  Layout layout_{target_};
  Feed& feed_;
  Meanings meanings_;
  // By column: how many numbers without a unit came before the present chunk.
  std::vector<uint64_t> bare_numbers_ = std::vector<uint64_t>(target_.columns().size());
  std::string repeats_of_;
  ExceptionLog log_;
  ExceptionCloser closer_;
  ExceptionCloser::Delivery delivery_;
  Loader loader_;
  std::optional<UndoRecord> undo_;
  std::string first_complaint_;
  std::array<uint64_t, static_cast<size_t>(Outcome::postponed)> counts_{};
};

void require_fed(const Table& target, const SourceColumn& column, const Feed& feed,
                 std::string_view argument) {
  if (std::ranges::count(feed.inputs(), target.index_of(column), &Feed::Input::column) > 0) return;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("{} names column {}, which the source does not feed", argument,
                          in_quotes(column.name)),
              target.attribute(column).attgenerated != 0 ? "Choose a column that is not generated."
                                                         : "Give it a source in mapping.");
}

void prepare_key(const Table& target, const std::vector<SourceColumn>& key, const Feed& feed) {
  for (const SourceColumn& column : key) require_fed(target, column, feed, "upsert_on");
  if (key.empty() || target.has_index_on(key)) return;
  if (!sql::has_rights_of(target.owner())) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, "upsert_on needs an index",
                fmt::format("Have the owner run CREATE INDEX ON {} ({}).", target.sql_name(),
                            column_list(key)));
  }
  target.ensure_index(key, "upsert_on");
}

}  // namespace

RINSE_FUNCTION(load) {
  const Table source(args.oid(0));
  const Table target(args.oid(1));
  Request request(args);
  target.require_local();
  target.require_right(ACL_INSERT);
  ensure_side_table(target, SideTableKind::exceptions);
  // An index waits for all writers, so it comes before this call is one of them.
  ensure_indexes(target, rules_of(target));
  Feed feed(source, target, request.mapping);
  prepare_key(target, target.columns(request.upsert_on), feed);
  if (request.newer_by) require_fed(target, target.column(*request.newer_by), feed, "newer_by");
  if (request.keeps_undo_record) {
    request.keeps_undo_record = UndoRecord::prepare(target, request.undo_for);
  }
  drift::Watch watch(source, target, feed.shown_columns(), request.on_drift);
  call([&] { LockRelationOid(target.oid(), RowExclusiveLock); });
  if (!request.upsert_on.empty()) take_turn(target);

  const store::Run run("load", target);
  Load load(source, target, request, feed, run.id());
  with_immediate_constraints({{target.oid()}}, [&] { load.run(watch); });
  const uint64_t inserted = load.count(Outcome::inserted);
  const uint64_t updated = load.count(Outcome::updated);
  const uint64_t unchanged = load.count(Outcome::unchanged);
  const uint64_t rejected = load.count(Outcome::rejected);
  const uint64_t deleted = load.mirror ? load.mirror->deleted : 0;
  watch.finish(run.id(), !request.upsert_on.empty(), request.origin,
               {inserted, updated, deleted, rejected});
  run.finish({{"rows_read", load.rows_read},
              {"inserted", inserted},
              {"updated", updated},
              {"unchanged", unchanged},
              {"rejected", rejected},
              {"flagged", load.flagged}});
  if (load.mirror) run.finish({{"deleted", deleted}, {"rows_before", load.mirror->rows_before}});
  if (request.newer_by) run.finish({{"outdated", load.outdated}});
  return row(args, {load.rows_read, inserted, updated, unchanged, rejected, load.flagged, run.id(),
                    deleted, load.outdated});
}

}  // namespace rinse::pg::load
