#include <fmt/core.h>

#include <array>

#include "core/base/host.h"
#include "core/parse/locale.h"
#include "pg/load/feed.h"
#include "pg/load/loader.h"
#include "pg/runtime/rows.h"
#include "pg/store/format_review.h"
#include "pg/store/run.h"
#include "pg/write/exception_table.h"

extern "C" {
#include <miscadmin.h>
#include <utils/acl.h>
}

namespace rinse::pg::load {
namespace {

struct Request {
  explicit Request(Args args) : keep_history(args.boolean(7)) {
    upsert_on = args.optional_texts(2).value_or(std::vector<std::string>());
    if (!args.is_null(3)) mapping = Value(args.datum(3), JSONBOID);
    if (!args.is_null(4)) max_rejects = args.int8(4);
    if (!args.is_null(6)) date_order = locale.emplace(args.text(6)).date_order();
    if (!args.is_null(5)) date_order = args.choice<parse::DateOrder>(5);
    if (max_rejects < 0) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, fmt::format("max_rejects is {}", max_rejects),
                  "Give 0 or more, or NULL for no limit.");
    }
  }

  Conventions conventions_for(Conventions::Family family) const {
    Conventions conventions{.family = family, .order = date_order};
    if (locale) {
      conventions.mark = locale->numbers().mark;
      conventions.words = &locale->words();
    }
    conventions.settled = !conventions.name().empty();
    return conventions;
  }

  std::vector<std::string> upsert_on;
  Value mapping;
  int64_t max_rejects = INT64_MAX;
  parse::DateOrder date_order = parse::DateOrder::unknown;
  std::optional<parse::Locale> locale;
  bool keep_history;
};

class Load {
 public:
  Load(const Table& source, const Table& target, const Request& request, int64_t run_id)
      : source_(source),
        target_(target),
        request_(request),
        feed_(source, target, request.mapping),
        // A key makes a row the same record whichever table it comes from, and however it ended.
        repeats_of_(request.upsert_on.empty() ? source.sql_name() : ""),
        // NOLINTNEXTLINE(bugprone-throw-keyword-missing)
        log_(target, run_id,
             request.upsert_on.empty() ? ExceptionLog::Repeats::open
                                       : ExceptionLog::Repeats::unresolved,
             target.columns(request.upsert_on)),
        loader_(target, plan(run_id)) {}

  void run() {
    feed_.scan({}, [&](const Image& cells, const Reasons& failures) {
      Record& record = loader_.add(cells);
      for (const Reason& failure : failures) record.reject(failure);
      ++rows_read;
    });
    loader_.finish();
    log_.restate_conventions(convention_names());
  }

  uint64_t count(Outcome outcome) const { return counts_[static_cast<size_t>(outcome)]; }

  uint64_t rows_read = 0;
  uint64_t flagged = 0;

 private:
  Loader::Plan plan(int64_t run_id) {
    const size_t width = target_.columns().size();
    Loader::Plan plan{.writing = {.given = {}, .tells_places = !request_.upsert_on.empty()},
                      .conventions = std::vector<Conventions>(width)};
    log_.provenance.given.resize(width);
    log_.provenance.upsert_on = request_.upsert_on;
    log_.provenance.keep_history = request_.keep_history;
    std::map<int, format::Review> reviews = store::format_reviews(source_);
    for (const Feed::Input& input : feed_.inputs()) {
      plan.writing.given.push_back(input.column);
      log_.provenance.given[input.column] = true;
      const auto family = family_of(target_.columns()[input.column].type);
      const bool typed = family_of(input.output.base_type()) != Conventions::Family::other;
      plan.conventions[input.column] =
          typed ? Conventions::canonical(family) : request_.conventions_for(family);
      if (!input.expression && reviews.contains(input.reads[0].number)) {
        plan.source_reviews[input.column] = reviews[input.reads[0].number];
      }
    }
    plan.upsert = {upsert_key(), request_.keep_history, run_id};
    plan.study = [this](size_t column, Conventions& conventions) { study(column, conventions); };
    plan.on_row = [this](Chunk& chunk, size_t row) { take(chunk, row); };
    plan.on_chunk = [this] { end_chunk(); };
    return plan;
  }

  std::vector<SourceColumn> upsert_key() const {
    std::vector<SourceColumn> key = target_.columns(request_.upsert_on);
    for (const SourceColumn& column : key) {
      if (log_.provenance.given[target_.index_of(column)]) continue;
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  fmt::format("upsert_on names column {}, which the source does not feed",
                              in_quotes(column.name)),
                  target_.is_generated(column) ? "Choose a column that is not generated always."
                                               : "Give it a source in mapping.");
    }
    if (key.empty() || target_.has_index_on(key)) return key;
    if (!sql::has_rights_of(target_.owner())) {
      throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, "upsert_on needs an index",
                  fmt::format("Have the owner run CREATE INDEX ON {} ({}).", target_.sql_name(),
                              column_list(key)));
    }
    target_.ensure_index(key, "upsert_on");
    return key;
  }

  void study(size_t column, Conventions& conventions) {
    rinse::load::Study study(conventions.family);
    feed_.scan(column,
               [&](const Image& cells, const Reasons& /*failures*/) { study.add(cells[column]); });
    study.settle(conventions, target_.columns()[column].name);
  }

  std::vector<std::string> convention_names() const {
    std::vector<std::string> names;
    for (const Conventions& one : loader_.conventions()) names.emplace_back(one.name());
    return names;
  }

  void take(Chunk& chunk, size_t row) {
    const Record& record = chunk.record(row);
    ++counts_[static_cast<size_t>(record.outcome)];
    if (record.reasons.empty()) return;
    if (log_.provenance.conventions.empty()) log_.provenance.conventions = convention_names();
    if (record.outcome == Outcome::rejected) {
      log_.add({"load", chunk.image(row), record.reasons, nullptr,
                record.original.empty() ? nullptr : &record.original, repeats_of_,
                request_.upsert_on.empty() ? nullptr : &record.met});
      if (std::cmp_greater(count(Outcome::rejected), request_.max_rejects)) give_up(record);
    } else if (record.outcome != Outcome::unchanged) {
      ++flagged;
      log_.add({"flag", record.flagged, record.reasons, &record.flagged, nullptr, stored_rows});
    }
  }

  // A rule's error may hold what only the owner can read.
  [[noreturn]] void give_up(const Record& record) const {
    Reasons reasons = record.reasons;
    for (Reason& reason : reasons) {
      if (reason.kind == "rule") reason.text = "fails";
    }
    throw Error(
        ERRCODE_DATA_EXCEPTION,
        fmt::format("more rows were rejected than max_rejects, which is {}", request_.max_rejects),
        "Nothing was loaded or logged. To keep the exceptions, load without max_rejects "
        "and then call rinse.assert_clean.",
        fmt::format("The last was rejected for: {}.", comment_on(reasons)));
  }

  void end_chunk() {
    log_.flush();
    report_progress("loading " + in_quotes(target_.name()), rows_read, source_.estimated_rows());
  }

  const Table& source_;
  const Table& target_;
  const Request& request_;
  Feed feed_;
  std::string repeats_of_;
  ExceptionLog log_;
  Loader loader_;
  std::array<uint64_t, static_cast<size_t>(Outcome::postponed)> counts_{};
};

}  // namespace

RINSE_FUNCTION(load) {
  const Table source(args.oid(0));
  const Table target(args.oid(1));
  const Request request(args);
  target.require_local();
  target.require_right(ACL_INSERT);
  ensure_side_table(target, SideTableKind::exceptions);
  if (!request.upsert_on.empty()) take_turn(target);
  ensure_indexes(target, rules_of(target));

  const store::Run run("load", target);
  Load load(source, target, request, run.id());
  with_immediate_constraints({{target.oid()}}, [&] { load.run(); });
  const uint64_t inserted = load.count(Outcome::inserted);
  const uint64_t updated = load.count(Outcome::updated);
  const uint64_t unchanged = load.count(Outcome::unchanged);
  const uint64_t rejected = load.count(Outcome::rejected);
  run.finish({{"rows_read", load.rows_read},
              {"inserted", inserted},
              {"updated", updated},
              {"unchanged", unchanged},
              {"rejected", rejected},
              {"flagged", load.flagged}});
  return row(args,
             {load.rows_read, inserted, updated, unchanged, rejected, load.flagged, run.id()});
}

}  // namespace rinse::pg::load
