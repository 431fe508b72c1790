#include "pg/load/preview.h"

extern "C" {
#include <commands/trigger.h>
#include <executor/executor.h>
#include <optimizer/optimizer.h>
}

namespace rinse::pg::load {
namespace {

void fire_triggers(const Table& target, Relation relation, Chunk& chunk,
                   std::span<const size_t> rows) {
  EState* state = call([] { return CreateExecutorState(); });
  ResultRelInfo* result = call([&] {
    auto* made = makeNode(ResultRelInfo);
    InitResultRelInfo(made, relation, 0, nullptr, 0);
    return made;
  });
  // This is a copy of the table's.
  const TriggerDesc* triggers = result->ri_TrigDesc;
  if (triggers == nullptr) return;
  for (Trigger& trigger : std::span(triggers->triggers, triggers->numtriggers)) {
    if (is_ours(trigger.tgfoid, "apply_rules")) trigger.tgenabled = TRIGGER_DISABLED;
  }
  const Layout layout(target);
  const auto fire = [&](size_t i) {
    Row& row = chunk.match(rows[i]).previewed;
    TupleTableSlot* slot = new_slot(target.shape());
    const bool kept = call([&, &from = layout.slot_of(row)] {
      return ExecBRInsertTriggers(state, result, ExecCopySlot(slot, &from));
    });
    if (kept)
      row = layout.unpack({call([&] { return ExecFetchSlotHeapTupleDatum(slot); }), RECORDOID});
    call([&] { ExecDropSingleTupleTableSlot(slot); });
  };
  for_each_guarded(rows.size(), fire, [](size_t /*row*/, const std::string& /*error*/) {});
}

}  // namespace

void preview(const Table& target, std::span<const size_t> given, Chunk& chunk,
             std::span<const size_t> rows) {
  if (rows.empty()) return;
  Row row(target.columns().size());
  for (size_t i = 0; i < row.size(); ++i) {
    const SourceColumn& column = target.columns()[i];
    if (target.is_generated(column) || std::ranges::count(given, i) > 0) continue;
    Expr* formula = target.default_of(column);
    if (formula == nullptr ||
        call([&] { return contain_volatile_functions(reinterpret_cast<Node*>(formula)); })) {
      continue;
    }
    row[i] = Expression(formula).evaluate(*new_null_row(target.shape()));
  }
  for (const size_t one : rows) {
    for (const size_t column : given) row[column] = chunk.values(one)[column];
    chunk.match(one).previewed = row;
  }
  with_relation(target.oid(), [&](Relation relation) {
    rolled_back([&] { fire_triggers(target, relation, chunk, rows); });
  });
}

}  // namespace rinse::pg::load
