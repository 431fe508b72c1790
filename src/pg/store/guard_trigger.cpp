#include "pg/store/guard_trigger.h"

#include "pg/runtime/encoding.h"
#include "pg/store/rule.h"

extern "C" {
#include <catalog/pg_trigger.h>
#include <commands/trigger.h>
#include <utils/rel.h>
}

namespace rinse::pg {

const Trigger* guard_trigger(Relation relation) {
  const TriggerDesc* all = relation->trigdesc;
  for (int i = all != nullptr ? all->numtriggers - 1 : -1; i >= 0; --i) {
    if (is_ours(all->triggers[i].tgfoid, "apply_rules")) return &all->triggers[i];
  }
  return nullptr;
}

bool can_change_rows(const Trigger& trigger) {
  const int type = trigger.tgtype;
  if (!TRIGGER_FOR_ROW(type) || !TRIGGER_FOR_BEFORE(type)) return false;
  if (!TRIGGER_FOR_INSERT(type) && !TRIGGER_FOR_UPDATE(type)) return false;
  const bool replica = SessionReplicationRole == SESSION_REPLICATION_ROLE_REPLICA;
  return trigger.tgenabled == TRIGGER_FIRES_ALWAYS ||
         trigger.tgenabled == (replica ? TRIGGER_FIRES_ON_REPLICA : TRIGGER_FIRES_ON_ORIGIN);
}

std::optional<Guard> guard_of(const Table& table) {
  std::optional<Guard> guard;
  with_relation(table.oid(), [&](Relation relation) {
    const Trigger* trigger = guard_trigger(relation);
    if (trigger == nullptr) return;
    guard = {std::string(to_utf8(trigger->tgname)), can_change_rows(*trigger), trigger->tgisclone,
             trigger->tgenabled != TRIGGER_DISABLED};
  });
  return guard;
}

bool is_guarded(const Table& table, bool or_by_parent) {
  const std::optional<Guard> guard = guard_of(table);
  return guard && guard->fires && (or_by_parent || !guard->inherited);
}

bool has_guard(const Table& table) {
  const std::optional<Guard> guard = guard_of(table);
  return guard && guard->enabled;
}

}  // namespace rinse::pg
