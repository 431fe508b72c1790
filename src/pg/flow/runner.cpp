#include "pg/flow/runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "core/base/host.h"
#include "core/flow/checks.h"
#include "core/flow/explain.h"
#include "pg/flow/builder.h"
#include "pg/flow/publish.h"
#include "pg/flow/run_log.h"
#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"

extern "C" {
#include <access/xlog.h>
#include <miscadmin.h>
}

namespace rinse::pg::flows {
namespace {

using flow::Step;

flow::Program parse(const Flow& flow, const flow::Arguments& arguments) {
  if (flow.program.empty()) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                fmt::format("flow {} has no program, or not the one that was defined",
                            in_quotes(flow.name)),
                "Call rinse.define_flow again. Its table rinse_program has been changed, or "
                "restored without its data.");
  }
  try {
    return flow::parse(flow.program, arguments, flow);
  } catch (const ProgramError& error) {
    throw error.located_in(flow.program);
  }
}

// Rolls `body` back if it fails, and gives the error with its hint.
std::optional<Error> failure_of(FunctionRef<void()> body) {
  std::optional<Error> ours;
  const std::optional<Failure> failure = try_in_subtransaction(
      [&] {
        try {
          body();
        } catch (const Error& error) {
          ours = error;
          throw;
        }
      },
      [](const ErrorData& /*any*/) { return true; });
  if (!failure || ours) return ours;
  return Error(failure->code, failure->message, {}, failure->detail);
}

// A subscriber stops for good at the first row of a table that it does not have.
bool may_be_replicated() {
  return XLogLogicalInfoActive() || sql::execute("SELECT FROM pg_publication LIMIT 1") > 0;
}

class Runner {
 public:
  Runner(Workspace& workspace, const RunOptions& options, const RunLog* log)
      : workspace_(workspace), flow_(workspace.flow), options_(options), log_(log) {}

  void run(const flow::Program& program) {
    workspace_.descriptions = program.descriptions;
    transaction([&] { flow_.as_owner([&] { set_up(); }); });
    for (const Step& step : program.steps) {
      if (step.kind == Kind::repeat) repeat(step);
      if (step.kind <= Kind::words) transaction([&] { attempt(step); });
    }
    transaction([&] {
      for (const Step& step : program.steps) {
        if (step.kind == Kind::load || step.kind == Kind::publish) attempt(step);
      }
      if (workspace_.dry) return;
      as_owner([&] {
        if (!workspace_.sample) flow_.drop_work_schema(flow_.resumed_schema());
        publish(workspace_);
      });
      const bool any_failed =
          std::ranges::count(workspace_.outcomes, "failed", &Outcome::status) > 0;
      log_->finish(any_failed ? "done in part" : "done");
    });
  }

 private:
  void as_owner(FunctionRef<void()> body) const { flow_.as_owner(body, workspace_.work.schema()); }

  void set_up() {
    const FlowState& destination = workspace_.destination;
    if (!flow_.has_schema(destination.schema()))
      execute("CREATE SCHEMA " + quote_name(destination.schema()));
    if (workspace_.sample && Flow::visible_in(find_schema(destination.schema()))) {
      throw Error(
          ERRCODE_DUPLICATE_SCHEMA,
          fmt::format("the sample's schema {} is another flow", in_quotes(destination.schema())),
          "Rename one of the two schemas.");
    }
    if (!destination.exists()) destination.create();
    destination.recover();
    workspace_.published = destination.steps();
    workspace_.published_tables = destination.made();

    const std::string work = quote_name(workspace_.work.schema());
    if (flow_.has_schema(workspace_.work.schema())) {
      flow_.drop_work_schema(flow_.resumed_schema());
      execute(
          fmt::format("ALTER SCHEMA {} RENAME TO {}", work, quote_name(flow_.resumed_schema())));
      if (workspace_.durable && !workspace_.rerun)
        resumable_ = FlowState(flow_.resumed_schema()).steps();
    }
    execute("CREATE SCHEMA " + work);
    // Whatever ALTER DEFAULT PRIVILEGES says, nobody else is to see what is not yet published.
    for (const std::string& grantee : sql::query<std::string>(
             R"(SELECT DISTINCT coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC')
                FROM pg_namespace, aclexplode(nspacl) WHERE nspname = $1 AND grantee <> nspowner)",
             {workspace_.work.schema()})) {
      execute(fmt::format("REVOKE ALL ON SCHEMA {} FROM {}", work, grantee));
    }
    if (workspace_.durable) workspace_.work.create();
  }

  // In a procedure, commits `body`, or else the record of its failure.
  void transaction(FunctionRef<void()> body) {
    if (options_.commit == nullptr) {
      body();
      return;
    }
    std::optional<Error> error;
    // After a commit there is no snapshot.
    sql::with_fresh_snapshot([&] {
      error = failure_of(body);
      if (!error) return;
      if (current_ != nullptr) {
        current_outcome_.status = "failed";
        log_->add(current_outcome_, error->what());
        call_failure_handler(*current_, *error);
      }
      log_->finish("failed", error->what());
    });
    options_.commit();
    if (error) throw Error(*error);
  }

  void call_failure_handler(const Step& step, const Error& error) const {
    if (step.on_failure.call.empty()) return;
    const std::optional<Error> second = failure_of([&] {
      as_owner([&] {
        execute(fmt::format("SELECT {}($1, $2, $3)", sql_of(step.on_failure.call)),
                {flow_.name, step.name, error.what()});
      });
    });
    if (second)
      notice(fmt::format("the failure handler of step {} failed too: {}", in_quotes(step.name),
                         second->what()));
  }

  // Runs a step under its ON FAILURE.
  void attempt(const Step& step, std::optional<FunctionRef<void(Outcome&)>> instead = {}) {
    const ScratchContext scratch;
    report_progress(fmt::format("running flow {}, steps", in_quotes(flow_.name)),
                    workspace_.outcomes.size());
    current_ = &step;
    Outcome& outcome = current_outcome_;
    const auto started = std::chrono::steady_clock::now();
    const auto once = [&] {
      outcome = {{step.name, step.kind}, "done"};
      as_owner([&] {
        locating_errors(flow_.program, step.offset(),
                        [&] { instead ? (*instead)(outcome) : perform(step, outcome); });
      });
    };
    const flow::OnFailure& then = step.on_failure;
    std::optional<Error> error;
    if (workspace_.dry || (then.retries == 0 && then.call.empty() && !then.go_on)) {
      once();
    } else {
      for (int tries = 0; tries == 0 || (error && tries <= then.retries); ++tries) {
        const Workspace::Knowledge known = workspace_.knowledge();
        error = failure_of(once);
        if (error) workspace_.forget_all_but(known);
        if (error && error->code() == ERRCODE_QUERY_CANCELED) throw Error(*error);
      }
    }
    outcome.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    if (error) survive(step, *error, outcome);
    workspace_.outcomes.push_back(outcome);
    if (log_ != nullptr) log_->add(outcome, error ? error->what() : "");
    current_ = nullptr;
  }

  // Goes on with the step's last published rows, if it may and there are any.
  void survive(const Step& step, const Error& error, Outcome& outcome) const {
    const StepState* before = workspace_.published_state_of(step.name);
    const bool goes_on =
        step.on_failure.go_on && (!step.makes_table() || (before != nullptr && is_whole(*before)));
    if (goes_on || options_.commit == nullptr) call_failure_handler(step, error);
    if (!goes_on) throw Error(error);
    notice(fmt::format("step {} failed, and the flow goes on: {}", in_quotes(step.name),
                       error.what()));
    outcome.status = "failed";
    outcome.staged = false;
    outcome.rows_changed.reset();
    outcome.view.clear();
    if (!step.makes_table()) return;
    static_cast<StepState&>(outcome) = *before;
    as_owner([&] { stage_published_views(*before); });
  }

  bool is_whole(const StepState& step) const {
    return std::ranges::all_of(
        step.tables(), [&](const std::string& table) { return workspace_.is_published(table); });
  }

  void stage_published_views(const StepState& step) const {
    for (const std::string& table : step.tables()) {
      const Source published = source_named(workspace_.destination.table(table));
      execute(fmt::format("CREATE VIEW {} AS SELECT {} FROM {}", quote_name(table),
                          column_list(workspace_.destination.columns_made(published)),
                          published.sql_name()));
    }
  }

  void perform(const Step& step, Outcome& outcome) {
    if (workspace_.dry && !step.on_failure.call.empty()) {
      Analysis().add(fmt::format("SELECT {}(NULL::text, NULL::text, NULL::text)",
                                 sql_of(step.on_failure.call)));
    }
    if (step.makes_table()) {
      make_table(step, outcome);
    } else if (workspace_.sample) {
      outcome.status = "left out";
    } else if (step.kind == Kind::words) {
      add_words(step, outcome);
    } else {
      (step.kind == Kind::load ? load : publish_copy)(workspace_, step, outcome);
    }
  }

  void make_table(const Step& step, Outcome& outcome) {
    require_own_table(workspace_, workspace_.destination.table(step.name));
    if (step.has_exceptions())
      require_own_table(workspace_, workspace_.destination.table(flow::exceptions_of(step.name)));
    Builder builder(workspace_, step, outcome);
    const StepState* before = workspace_.published_state_of(step.name);
    const bool may_reuse = !workspace_.dry && !workspace_.rerun && builder.is_immutable() &&
                           before != nullptr &&
                           before->fingerprint.has_recipe_of(outcome.fingerprint);
    if (may_reuse && before->fingerprint.inputs == outcome.fingerprint.inputs &&
        workspace_.is_intact(*before)) {
      take_over(*before, "skipped", outcome);
      stage_published_views(outcome);
      for (const std::string& table : outcome.tables())
        workspace_.note_contents(table, *workspace_.published_contents(table));
      return;
    }
    outcome.staged = true;
    if (!resume(outcome)) {
      if (!may_reuse || !builder.build_patch(*before)) builder.build();
      for (const std::string& table : outcome.tables())
        outcome.fingerprint.rows.push_back(workspace_.contents_of_step(table).hash);
      const bool may_be_reused = builder.is_immutable() || workspace_.durable;
      if (!workspace_.dry && (!may_be_reused || builder.sources_have_changed()))
        outcome.fingerprint.recipe.clear();
    }
    // A patch is quicker to make again than to carry over.
    if (workspace_.durable && !outcome.rows_changed)
      workspace_.work.save(outcome, workspace_.outcomes.size());
    if (workspace_.dry) outcome.rows_out = before != nullptr ? before->rows_out : outcome.rows_in;
  }

  static void take_over(const StepState& earlier, const char* status, Outcome& outcome) {
    outcome.status = status;
    outcome.fingerprint = earlier.fingerprint;
    outcome.rows_out = earlier.rows_out;
    outcome.exceptions = earlier.exceptions;
  }

  // Takes the tables of a failed run, if that had the same inputs and they are as it left them.
  bool resume(Outcome& outcome) const {
    const StepState* earlier = flow::maker_of(resumable_, outcome.name);
    if (earlier == nullptr || !earlier->fingerprint.has_recipe_of(outcome.fingerprint) ||
        earlier->fingerprint.inputs != outcome.fingerprint.inputs) {
      return false;
    }
    Names hashes;
    for (const std::string& name : earlier->tables()) {
      const std::string table = quote_name(flow_.resumed_schema(), name);
      hashes.push_back(contents_of(table, columns_of(table)).hash);
    }
    if (hashes != earlier->fingerprint.rows) return false;
    take_over(*earlier, "resumed", outcome);
    for (const std::string& table : outcome.tables()) {
      execute(fmt::format("ALTER TABLE {} SET SCHEMA {}", quote_name(flow_.resumed_schema(), table),
                          quote_name(workspace_.work.schema())));
    }
    return true;
  }

  void add_words(const Step& step, Outcome& outcome) const {
    StepTables tables(workspace_, step, outcome);
    Analysis analysis;
    const std::string select = fmt::format("SELECT * FROM ({}) AS q", sql_of(step.query));
    analysis.add(tables.scoped(select));
    for (const Oid relation : analysis.relations)
      outcome.edges.push_back(workspace_.edge_to(relation));
    const std::string words = tables.scratch("words");
    advising(query_advice, [&] { tables.create(words, select); });
    execute("SELECT rinse.add_words($1, $2)", {step.target[0].value, "TABLE " + words});
    outcome.identity = step.target[0].value;
    outcome.rows_in = outcome.rows_out = count_rows(words);
    execute("DROP TABLE " + workspace_.work.table(words));
  }

  // What a table holds apart from its numbering.
  std::string essence_of(const std::string& table) {
    std::vector<SourceColumn> columns = source_named(quote_name(table)).columns();
    std::erase_if(columns, [](const SourceColumn& column) { return column.name == "row_id"; });
    return workspace_
        .contents(fmt::format("(SELECT {} FROM {})", column_list(columns), quote_name(table)))
        .hash;
  }

  // Each round keeps its tables, so that rows can be traced through all of them.
  void repeat(const Step& loop) {
    std::string before;
    int round = 0;
    for (bool stable = false; !stable;) {
      for (const Step& step : flow::round_of(loop, ++round)) transaction([&] { attempt(step); });
      std::string after;
      as_owner([&] {
        for (const Step& step : loop.body) {
          const bool counts =
              step.makes_table() && (loop.seeds.empty() || loop.seeds.contains(step.name));
          if (counts) after += essence_of(flow::name_in_round(step.name, round)) + ' ';
        }
      });
      // The second round is the first to read the loop's own columns.
      stable = (round > 1 && after == before) || round == loop.most_rounds;
      if (stable && after != before && !workspace_.dry) {
        notice(fmt::format("a REPEAT of flow {} was not yet stable after {} rounds",
                           in_quotes(flow_.name), round),
               "The flow goes on with the last round. Raise MAX to let it settle.");
      }
      before = after;
    }
    for (const Step& step : loop.body) {
      if (step.makes_table())
        transaction([&] { copy_last_round(step, flow::name_in_round(step.name, round)); });
    }
  }

  void copy_last_round(const Step& step, const std::string& last) {
    const auto copy = [&](Outcome& outcome) {
      require_own_table(workspace_, workspace_.destination.table(step.name));
      const Outcome& from = *workspace_.outcome_of(last);
      Step plain;
      plain.name = step.name;
      outcome.identity = from.identity;
      outcome.members = from.members;
      outcome.rows_in = from.rows_out;
      outcome.edges = {flow::edge_to_step(last)};
      outcome.staged = true;
      StepTables tables(workspace_, plain, outcome);
      tables.create(tables.name(), "TABLE " + quote_name(last));
      tables.finish();
    };
    attempt(step, copy);
  }

  Workspace& workspace_;
  const Flow& flow_;
  const RunOptions& options_;
  const RunLog* log_;
  // What a failed run had finished.
  std::vector<StepState> resumable_;
  const Step* current_ = nullptr;
  Outcome current_outcome_;
};

}  // namespace

RunResult run(const Flow& flow, const RunOptions& options) {
  const flow::Program program = parse(flow, options.arguments);
  flow::require_arguments(program, flow.name);
  Workspace workspace(
      flow,
      options.sample ? FlowState("rinse_trying_" + flow.name, false)
                     : FlowState(flow.staging_schema(), !may_be_replicated()),
      options.sample ? FlowState(flow.sample_schema(), false) : FlowState(flow.name));
  workspace.sample = options.sample;
  workspace.known_duplicates = options.known_duplicates;
  workspace.rerun = options.rerun;
  workspace.durable = options.commit != nullptr;
  const RunLog log(flow, workspace.destination.schema());
  Runner(workspace, options, &log).run(program);
  return {log.id(), std::move(workspace.outcomes)};
}

Value step_results(Args args, const RunResult& result) {
  Rows rows(args);
  for (const Outcome& step : result.outcomes) {
    rows.add({step.name, step.rows_in, step.rows_out, step.exceptions.value_or(0),
              std::round(step.seconds * 1000) / 1000, step.status, result.run_id});
  }
  return Rows::done();
}

Names explain(const Flow& flow, const flow::Arguments& arguments) {
  flow::Program program = parse(flow, arguments);
  locating_errors(flow.program, 0, [&] { flow::for_each_select(program, &check_syntax); });
  if (program.is_template) return {};
  Workspace workspace(flow, FlowState(fmt::format("rinse_checking_{}", MyProcPid)),
                      FlowState(flow.name));
  workspace.dry = true;
  const RunOptions options;
  rolled_back([&] { Runner(workspace, options, nullptr).run(program); });
  return flow::explanations_of(workspace.outcomes);
}

void define(std::string_view name, std::string_view program) {
  const Flow flow = Flow::store(name, program);
  const Names explanations = explain(flow, {});
  flow.as_owner([&] {
    execute(fmt::format("UPDATE {} SET explanations = $1", flow.table("rinse_program")),
            {explanations});
  });
}

}  // namespace rinse::pg::flows
