#include "pg/write/bad_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/host.h"
#include "pg/runtime/context.h"
#include "pg/sql/query.h"
#include "pg/sql/table.h"

extern "C" {
#include <catalog/pg_trigger.h>
#include <commands/trigger.h>
#include <executor/executor.h>
#include <utils/fmgroids.h>
}

namespace rinse::pg {
namespace {

// The server does not tell what SET CONSTRAINTS has said. So this queues a dummy with the same
// OID for a statement on any table, and sees whether that fires at once. Its function only fails.
bool is_deferred(Oid trigger, bool initially, Oid any_table) {
  Trigger dummy{};
  dummy.tgoid = trigger;
  dummy.tgfoid = F_SUPPRESS_REDUNDANT_UPDATES_TRIGGER;
  dummy.tgtype = TRIGGER_TYPE_INSERT;
  dummy.tgenabled = TRIGGER_FIRES_ALWAYS;
  dummy.tgdeferrable = true;
  dummy.tginitdeferred = initially;
  TriggerDesc triggers{};
  triggers.triggers = &dummy;
  triggers.numtriggers = 1;
  triggers.trig_insert_after_statement = true;
  FmgrInfo function{};
  const auto queue = [&](Relation relation) {
    call([&] {
      EState* state = CreateExecutorState();
      auto* result = makeNode(ResultRelInfo);
      InitResultRelInfo(result, relation, 0, nullptr, 0);
      result->ri_TrigDesc = &triggers;
      result->ri_TrigFunctions = &function;
      state->es_opened_result_relations = list_make1(result);
      AfterTriggerBeginQuery();
      ExecASInsertTriggers(state, result, nullptr);
      AfterTriggerEndQuery(state);
    });
  };
  const ScratchContext scratch;
  // A security-restricted operation refuses to put a trigger off.
  const std::optional<Failure> failure = try_in_subtransaction(
      [&] { rolled_back([&] { with_relation(any_table, queue); }); },
      [](const ErrorData& error) {
        return error.sqlerrcode == ERRCODE_E_R_I_E_TRIGGER_PROTOCOL_VIOLATED ||
               error.sqlerrcode == ERRCODE_INSUFFICIENT_PRIVILEGE;
      });
  return !failure || failure->code == ERRCODE_INSUFFICIENT_PRIVILEGE;
}

void set_constraints(const std::set<std::string>& names, std::string_view mode) {
  if (names.empty()) return;
  sql::execute(fmt::format("SET CONSTRAINTS {} {}", joined(names, ", ", std::identity()), mode));
}

}  // namespace

// A failed attempt is cut at the row where it stopped, or else in half. Attempts grow again only as
// they succeed, which keeps many bad rows linear.
void Sieve::sift(size_t count) {
  size_t size = count;
  // The size to go on with after a bad row: about twice the distance from the one before.
  size_t stride = count;
  bool suspect_follows = false;
  for (size_t first = 0; first < count;) {
    check_interrupts();
    const size_t tried = std::min(size, count - first);
    const std::optional<Failure> failure = try_in_subtransaction([&] { attempt(first, tried); });
    if (failure && tried > 1) {
      const size_t good = passed();
      suspect_follows = good > 0 && good < tried;
      stride = good < tried ? 2 * good + 3 : 1;
      size = good < tried ? std::max<size_t>(good, 1) : tried / 2;
      continue;
    }
    if (failure) {
      refuse(first, *failure);
      size = std::exchange(stride, 1);
    } else {
      accept(first, tried);
      size = std::exchange(suspect_follows, false) ? 1 : 2 * tried;
    }
    first += tried;
  }
}

void for_each_guarded(size_t count, FunctionRef<void(size_t)> step,
                      FunctionRef<void(size_t, const std::string&)> failed) {
  for (size_t next = 0; next < count; ++next) {
    const std::optional<Failure> failure = try_in_subtransaction([&] {
      for (; next < count; ++next) step(next);
    });
    if (failure) failed(next, failure->message);
  }
}

// SET CONSTRAINTS goes by a name in a schema, which the constraints of other tables may share. It
// cannot defer a name that one of them has which is not deferrable; only ALL passes over that one.
// Where namesakes were in different states, all end up deferred, and are checked at the commit.
void with_immediate_constraints(std::span<const Oid> tables, FunctionRef<void()> body) {
  std::vector<Value> relations;
  for (const Oid table : tables) relations.push_back(regclass(table));
  const auto triggers = sql::query<Oid, bool, std::string, bool, bool>(
      R"(WITH tree AS (SELECT relid FROM unnest($1) t, pg_partition_tree(t) UNION SELECT unnest($1))
         SELECT g.oid, tginitdeferred, format('%s.%I', connamespace::regnamespace, conname),
                tgrelid IN (TABLE tree),
                EXISTS (SELECT FROM pg_constraint WHERE NOT condeferrable
                          AND (conname, connamespace) = (c.conname, c.connamespace))
         FROM pg_trigger g JOIN pg_constraint c ON c.oid = tgconstraint
         WHERE EXISTS (SELECT FROM pg_trigger WHERE tgdeferrable AND tgrelid IN (TABLE tree))
           AND tgdeferrable AND has_schema_privilege(connamespace, 'USAGE')
           AND NOT pg_is_other_temp_schema(connamespace))",
      {array(relations, REGCLASSOID)});
  std::set<std::string> immediate;
  std::set<std::string> deferred;
  std::set<std::string> ours;
  bool needs_all = false;
  for (const auto& [trigger, initially_deferred, name, is_ours, has_fixed_namesake] : triggers) {
    const bool waits = is_deferred(trigger, initially_deferred, tables[0]);
    (waits ? deferred : immediate).insert(name);
    if (waits && is_ours) ours.insert(name);
    needs_all |= waits && is_ours && has_fixed_namesake;
  }
  std::erase_if(immediate, [&](const std::string& name) { return deferred.contains(name); });
  // Earlier statements may have broken one for now, as with children that await these parents.
  for (const std::string& name : ours) {
    try_in_subtransaction([&] { set_constraints({name}, "IMMEDIATE"); });
  }
  body();
  set_constraints(needs_all ? std::set<std::string>{"ALL"} : ours, "DEFERRED");
  if (needs_all) set_constraints(immediate, "IMMEDIATE");
}

}  // namespace rinse::pg
