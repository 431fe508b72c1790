#include <fmt/core.h>

#include "core/advise/advise.h"
#include "core/text/utf8.h"
#include "pg/flow/changes.h"
#include "pg/flow/plan_store.h"
#include "pg/flow/runner.h"
#include "pg/flow/verdicts.h"
#include "pg/repair/examined.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/sql/declared.h"
#include "pg/sql/expression.h"
#include "pg/store/format_review.h"
#include "pg/store/rule.h"
#include "pg/store/settings.h"

extern "C" {
#include <catalog/namespace.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/builtins.h>
#include <utils/fmgrprotos.h>
#include <utils/lsyscache.h>
#include <utils/varlena.h>
}

namespace rinse::pg::flows {
namespace {

std::string_view cut(std::string_view name, size_t bytes) {
  while (name.size() > bytes) name = utf8::prefix(name, utf8::length(name) - 1);
  return name;
}

std::string usual_target_of(const Source& source) {
  return std::string(cut(source.name(), 57)) + "_clean";
}

struct Target {
  // Without a name, it goes beside the source if the caller may create tables there.
  Target(const Source& source, std::optional<std::string_view> written) {
    const std::string usual = usual_target_of(source);
    const bool is_beside = sql::query_one<bool>(
        "SELECT relpersistence <> 't' AND has_schema_privilege(relnamespace, 'CREATE') FROM "
        "pg_class WHERE oid = $1",
        {oid(source.oid())});
    const Value given = written     ? Value(*written)
                        : is_beside ? Value(quote_name(source.schema(), usual))
                                    : Value(quote_name(usual));
    const RangeVar* parts = call([&] {
      return makeRangeVarFromNameList(textToQualifiedNameList(DatumGetTextPP(given.datum)));
    });
    const char* schema =
        call([&] { return get_namespace_name(RangeVarGetCreationNamespace(parts)); });
    name = to_utf8(parts->relname);
    sql_name = quote_name(to_utf8(schema), name);
  }

  std::string name;
  std::string sql_name;
};

advise::OwnRule::Kind kind_of(const Rule& rule) {
  using Own = advise::OwnRule::Kind;
  switch (rule.kind) {
    case RuleKind::unique: return Own::unique;
    case RuleKind::references: return Own::references;
    case RuleKind::determines: return Own::determines;
    default: return Own::check;
  }
}

// Those that keep rows out. A flow runs as its owner, so it must not take in code of a role that
// has fewer rights.
std::vector<advise::OwnRule> own_rules(const Source& source) {
  const Table table(source.oid());
  const bool is_trusted = call([&] { return has_privs_of_role(table.owner(), GetUserId()); });
  std::vector<advise::OwnRule> found;
  for (const Rule& rule : rules_of(table)) {
    if (rule.on_fail == OnFail::flag) continue;
    advise::OwnRule& own =
        found.emplace_back(advise::OwnRule{rule.name, kind_of(rule), definition_of(rule, table),
                                           complaint_of(rule, table), names_of(rule.columns)});
    if (rule.kind == RuleKind::references) {
      own.other_table = Source(rule.other_table).sql_name();
      own.other_columns = names_of(rule.other_columns);
      if (!Table(rule.other_table).is_wholly_readable())
        own.obstacle = "you may not read all that it refers to";
    } else if (rule.key != nullptr) {
      own.obstacle = "a flow knows UNIQUE only of plain columns";
    } else if (!rule.compares_rows() && !is_trusted && !is_self_contained(rule.test, table)) {
      own.obstacle = "it would run another role's code with your rights";
    }
  }
  return found;
}

// A cast to a domain runs its constraints, and the flow would run them with the caller's rights.
void vet_type(semantics::Setting& setting, const SourceColumn& column) {
  if (setting.reads_as.empty()) return;
  const auto found = sql::query<Oid>(
      R"(SELECT t.oid FROM pg_type t JOIN pg_type e ON e.oid = coalesce(nullif(t.typelem, 0), t.oid)
         WHERE t.oid = to_regtype($1)
           AND (e.typtype IN ('b', 'e') OR pg_has_role(e.typowner, current_user, 'USAGE')
                OR (SELECT rolsuper FROM pg_roles WHERE oid = e.typowner)))",
      {setting.reads_as});
  if (!found.empty()) {
    sql::with_catalog_path(
        [&] { setting.reads_as = to_utf8(call([&] { return format_type_be(found[0]); })); });
    return;
  }
  notice(fmt::format("column {} is not read as {}, which is gone or runs another role's code",
                     in_quotes(column.name), setting.reads_as),
         "Give rinse.set_column another type, or add the cast to the flow.");
  setting.reads_as.clear();
}

// Without the columns, which the examination reads.
advise::Sheet sheet_for(const Source& source, const Names& all_sources) {
  advise::Sheet sheet{source.name(), source.sql_name(), source.sql_name()};
  const std::vector<discover::Declared> declared = declarations_of(source, source.columns());
  const Names key = names_of(source.primary_key());
  std::map<int, format::Review> reviews = store::format_reviews(source);
  std::map<int, semantics::Setting> settings = store::column_settings(source);
  for (const SourceColumn& column : source.columns()) {
    vet_type(settings[column.number], column);
    const bool is_key = contains(key, column.name);
    const char* type = call([&] { return format_type_with_typemod(column.type, column.typmod); });
    sheet.facts.push_back({declared[sheet.facts.size()].type, std::string(to_utf8(type)), is_key,
                           std::move(reviews[column.number]), declared[sheet.facts.size()],
                           settings[column.number]});
  }
  sheet.rules = own_rules(source);
  sheet.stated = store::table_setting(source);
  if (!key.empty()) sheet.verdicts = stored_verdicts(source.sql_name(), key);
  sheet.verdicts.merge(ends_of_links(source.sql_name(), key, all_sources));
  return sheet;
}

class ExaminedRelation final : public advise::ExaminedSource {
 public:
  ExaminedRelation(Oid relation, const Examined::Options& options)
      : source(relation), examined_(source, options) {}

  uint64_t rows() const override { return examined_.rows(); }
  const repair::Examination& examination() const override { return examined_.examination(); }
  const Column& keys() const override { return examined_.keys(); }
  repair::Model model() const override { return examined_.model(); }
  void for_each_suspect(FunctionRef<void(const Suspect&)> visit) const override {
    examined_.for_each_suspect([&](const repair::SuspectCell& cell) {
      visit({cell.place, cell.key, cell.column, cell.value, cell.finding, cell.is_in_non_record});
    });
  }
  void for_each_part(PartVisitor visit) const override { examined_.for_each_part(visit); }
  void drop_examination() override { examined_.drop_sample(); }
  void within_limit(FunctionRef<void()> body) const { examined_.within_limit(body); }

  const Source source;

 private:
  Examined examined_;
};

// The arguments that suggest_flow and clean share. form_only and reported_by come last in both.
struct PlanRequest {
  PlanRequest(Args args, int date_order, const Target& target)
      : options{target.sql_name, this_year()} {
    constexpr int form_only = 6;
    if (!args.is_null(date_order)) options.date_order = args.choice<parse::DateOrder>(date_order);
    if (!args.is_null(date_order + 1))
      options.decimal_mark = parse::decimal_mark_named(args.text(date_order + 1));
    if (!args.is_null(date_order + 2)) options.merge = args.boolean(date_order + 2);
    options.form_only = !args.is_null(form_only) && args.boolean(form_only);
    reported_by = args.optional_text(form_only + 1);
  }

  advise::Plan plan(const std::vector<Oid>& sources) const {
    advise::Planner planner(options, sources.size());
    Names names;
    for (const Oid relation : sources) names.push_back(Source(relation).sql_name());
    std::optional<ExaminedRelation> examined;
    for (const Oid relation : sources) {
      Examined::Options wishes{.is_for_copy = true};
      if (reported_by &&
          (relation == sources[0] || Source(relation).find_column(*reported_by) != nullptr))
        wishes.reported_by = reported_by;
      examined.emplace(relation, wishes);
      examined->within_limit([&] { planner.add(sheet_for(examined->source, names), *examined); });
    }
    advise::Plan planned;
    examined->within_limit([&] { planned = std::move(planner).finish(); });
    return planned;
  }

  std::string program_of(const advise::Plan& planned) const {
    advise::Suggestion suggestion = advise::print(planned, options);
    for (const advise::Doubt& doubt : suggestion.doubts) notice(doubt.message, doubt.hint);
    return std::move(suggestion.program);
  }

  advise::Options options;
  std::optional<std::string_view> reported_by;
};

void tell_of_changes(const Source& source, const advise::Plan& plan) {
  const advise::Mending& mending = plan.sources[0].mending;
  uint64_t cells = 0;
  for (const auto& [subject, changed] : mending.cells) cells += changed.count;
  const uint64_t rows = plan.merging ? plan.merging->duplicates.found.merged() : 0;
  if (cells + rows + mending.left_for_review == 0) return;
  notice(fmt::format("{}: cells to mend: {}; rows to merge: {}; cells left for review: {}",
                     source.name(), cells, rows, mending.left_for_review),
         "rinse.clean_changes and rinse.clean_review list them.");
}

struct Publication {
  Flow flow;
  // InvalidOid when somebody has dropped it.
  Oid table;
  std::string table_name;
  // Its PUBLISH.
  std::string step;
};

// As of each flow's last run.
std::vector<Publication> publications_from(const Source& source) {
  std::vector<Publication> found;
  for (const Flow& flow : Flow::all_visible()) {
    const Graph graph(flow, flow.name);
    if (!graph.edge_from(source.sql_name())) continue;
    flow.as_owner([&] {
      for (const StepState& step : graph.steps) {
        if (step.kind == Kind::publish)
          found.push_back({flow, find_relation(step.identity), step.identity, step.name});
      }
    });
  }
  return found;
}

// The flow that made the target from the source. Any other table of that name is in the way.
std::optional<Flow> earlier_flow(const Source& source, const Target& target) {
  for (const Publication& publication : publications_from(source)) {
    if (publication.table_name == target.sql_name) return publication.flow;
  }
  if (find_relation(target.sql_name) == InvalidOid) return std::nullopt;
  Flow::refuse_if_anothers(find_relation(target.sql_name));
  throw Error(ERRCODE_DUPLICATE_TABLE,
              fmt::format("{} already exists, and no flow of yours made it from {}",
                          target.sql_name, source.sql_name()),
              "Name another table in \"target\", or drop that one.");
}

// For the calls whose second argument is a target that may be left out.
Publication publication_of(const Source& source, Args args) {
  std::vector<Publication> found = publications_from(source);
  if (!args.is_null(1)) {
    std::erase_if(found, [&](const Publication& one) { return one.table != args.oid(1); });
  } else if (found.size() > 1) {
    const std::string usual = Target(source, {}).sql_name;
    const auto is_usual = [&](const Publication& one) { return one.table_name == usual; };
    if (const auto at = std::ranges::find_if(found, is_usual); at != found.end()) return *at;
    throw Error(ERRCODE_AMBIGUOUS_PARAMETER,
                fmt::format("several tables are made from {}", source.sql_name()),
                "Name one in \"target\". rinse.cleaned lists them.");
  }
  if (!found.empty()) return found[0];
  Flow::refuse_if_anothers(args.is_null(1)
                               ? find_relation(quote_name(source.schema(), usual_target_of(source)))
                               : args.oid(1));
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("no flow of yours has made {} from {}",
                          args.is_null(1) ? "a table" : "that table", source.sql_name()),
              "Call rinse.clean first.");
}

std::string new_flow_name(const Target& target) {
  const bool is_reserved = target.name.starts_with("rinse") || target.name.starts_with("pg_");
  const std::string stem = fmt::format("{}{}_flow", is_reserved ? "my_" : "", cut(target.name, 34));
  std::string name = stem;
  for (int number = 2; find_schema(name) != InvalidOid; ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

}  // namespace

RINSE_FUNCTION(suggest_flow) {
  std::vector<Oid> sources = {args.oid(0)};
  if (!args.is_null(1)) {
    const Value others(args.datum(1), REGCLASSARRAYOID);
    for (const auto& other : sql::query<std::optional<Oid>>("SELECT unnest($1)", {others})) {
      if (!other) throw Error(ERRCODE_NULL_VALUE_NOT_ALLOWED, "\"others\" must not hold a NULL");
      sources.push_back(*other);
    }
  }
  const Target target(Source(sources[0]), args.optional_text(2));
  const PlanRequest request(args, 3, target);
  return request.program_of(request.plan(sources));
}

RINSE_FUNCTION(clean) {
  const Source source(args.oid(0));
  const Target target(source, args.optional_text(1));
  PlanRequest request(args, 2, target);
  const bool replaces = args.boolean(5);
  std::optional<Flow> flow = earlier_flow(source, target);
  if (flow) flow = Flow::locked(flow->name);
  const std::string name = flow ? flow->name : new_flow_name(target);
  request.options.repairs_table = repairs_table_of(name);
  advise::Plan plan = request.plan({source.oid()});

  if (flow && !replaces && !advise::is_unedited(flow->program)) {
    notice(fmt::format("flow {} has been edited, so it is run as it stands", in_quotes(name)),
           "To write it anew and lose the edits, pass replace => true.");
  } else {
    const std::string program = request.program_of(plan);
    tell_of_changes(source, plan);
    // The program is checked against that table, which needs the flow's schema.
    const advise::Mending& mending = plan.sources[0].mending;
    if (flow || mending.is_stored)
      store_repairs(flow ? *flow : Flow::store(name, program), mending);
    if (!flow || program != flow->program) define(name, program);
  }
  flow = Flow::locked(name);
  store_questions(*flow, plan.questions);
  const flow::KnownDuplicates known =
      plan.merging ? std::move(plan.merging->duplicates) : flow::KnownDuplicates();
  plan = {};
  return step_results(args, run(*flow, {.known_duplicates = &known}));
}

RINSE_FUNCTION(clean_changes) {
  const Source source(args.oid(0));
  const Publication publication = publication_of(source, args);
  const Graph graph(publication.flow, publication.flow.name);
  const Changes changes(graph, *flow::maker_of(graph.steps, publication.step), source.sql_name());
  Rows rows(args);
  graph.flow.as_owner([&] {
    if (!changes.can_be_told()) {
      throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                  fmt::format("{} has changed since flow {} read it", in_quotes(source.name()),
                              in_quotes(graph.flow.name)),
                  "Run the flow again first; on a busy table, in one REPEATABLE READ transaction "
                  "with this call.");
    }
    changes.for_each([&](const Change& change) {
      rows.add({change.key, change.column, change.old_value, change.new_value, change.basis,
                change.reason, change.kind});
    });
  });
  return Rows::done();
}

RINSE_FUNCTION(clean_review) {
  const Flow flow = publication_of(Source(args.oid(0)), args).flow;
  Rows rows(args);
  for_each_question(flow, [&](const advise::OpenQuestion& one) {
    rows.add(
        {one.key, one.column, one.value, one.suggestion, one.confidence, one.reason, one.kind});
  });
  return Rows::done();
}

RINSE_FUNCTION(cleaned) {
  const std::vector<Publication> found = publications_from(Source(args.oid(0)));
  Rows rows(args);
  for (const Publication& publication : found) {
    if (publication.table != InvalidOid)
      rows.add({publication.flow.name, regclass(publication.table)});
  }
  return Rows::done();
}

RINSE_FUNCTION(whole) {
  const Datum value = args.datum(0);
  const Datum rounded = call([&] { return DirectFunctionCall1(numeric_int8, value); });
  const bool is_whole = call([&] {
    return DatumGetBool(
        DirectFunctionCall2(numeric_eq, value, DirectFunctionCall1(int8_numeric, rounded)));
  });
  if (is_whole) return DatumGetInt64(rounded);
  const char* text = call([&] { return DatumGetCString(DirectFunctionCall1(numeric_out, value)); });
  throw Error(ERRCODE_DATA_EXCEPTION, fmt::format("{} is not a whole number", text),
              "Correct the value, or leave out rinse.whole to get a numeric.");
}

}  // namespace rinse::pg::flows
