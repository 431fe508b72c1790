#include "pg/sql/session.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <access/xact.h>
#include <commands/trigger.h>
#include <executor/executor.h>
#include <executor/spi.h>
#include <jit/jit.h>
#include <miscadmin.h>
#include <utils/acl.h>
#include <utils/guc.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg::sql {
namespace {

// What a trigger runs is at a greater depth than the statement that fired it.
int connection_depth = 0;
std::pair<int, SubTransactionId> postponing = {0, InvalidSubTransactionId};

}  // namespace

void connected(FunctionRef<void()> body) {
  const Override<int> deeper(connection_depth, connection_depth + 1);
  const Override<bool> interpreted(jit_enabled, false);
  call([] { SPI_connect(); });
  body();
  call([] { SPI_finish(); });
}

void with_settings(std::initializer_list<Setting> settings, FunctionRef<void()> body) {
  const int level = NewGUCNestLevel();
  for (const Setting& setting : settings) {
    call([&, value = c_string(setting.value)] {
      set_config_option(setting.name, value, PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0,
                        false);
    });
  }
  body();
  call([&] { AtEOXact_GUC(false, level); });
}

void with_catalog_path(FunctionRef<void()> body) {
  with_settings({{"search_path", "pg_catalog, pg_temp"}}, body);
}

void with_portable_text(FunctionRef<void()> body) {
  with_settings({{"DateStyle", "ISO"},
                 {"IntervalStyle", "postgres"},
                 {"extra_float_digits", "1"},
                 {"standard_conforming_strings", "on"}},
                [&] { with_catalog_path(body); });
}

void with_rights_of(Oid role, FunctionRef<void()> body) {
  Oid caller = InvalidOid;
  int restrictions = 0;
  GetUserIdAndSecContext(&caller, &restrictions);
  SetUserIdAndSecContext(
      role, restrictions | SECURITY_LOCAL_USERID_CHANGE | SECURITY_RESTRICTED_OPERATION);
  body();
  SetUserIdAndSecContext(caller, restrictions);
}

void past_row_security(Oid owner, FunctionRef<void()> body) {
  as_role(owner, [&] {
    int restrictions = 0;
    GetUserIdAndSecContext(&owner, &restrictions);
    SetUserIdAndSecContext(owner, restrictions | SECURITY_NOFORCE_RLS);
    body();
  });
}

bool has_rights_of(Oid role) {
  return call([&] { return has_privs_of_role(GetUserId(), role); });
}

void with_fresh_snapshot(FunctionRef<void()> body) {
  call([] {
    CommandCounterIncrement();
    PushActiveSnapshot(GetTransactionSnapshot());
  });
  body();
  call([] { PopActiveSnapshot(); });
}

// The server runs the statements of a cascade in the same way.
void as_one_statement(FunctionRef<void()> body) {
  call([] { AfterTriggerBeginQuery(); });
  {
    const Override<decltype(postponing)> here(postponing,
                                              {connection_depth + 1, GetCurrentSubTransactionId()});
    body();
  }
  with_fresh_snapshot([] {
    call([] {
      EState* state = CreateExecutorState();
      AfterTriggerEndQuery(state);
      ExecResetTupleTable(state->es_tupleTable, false);
      ExecCloseResultRelations(state);
      FreeExecutorState(state);
    });
  });
}

bool fires_triggers() {
  return postponing != std::pair(connection_depth, GetCurrentSubTransactionId());
}

}  // namespace rinse::pg::sql
