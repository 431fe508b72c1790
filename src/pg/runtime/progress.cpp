// Each backend has twenty numbers in shared memory, for the progress of VACUUM and its kin. While
// none of those runs, they carry ours.
#include "pg/runtime/progress.h"

#include <array>
#include <cstring>
#include <numeric>

#include "pg/runtime/compat.h"
#include "pg/runtime/rows.h"

extern "C" {
#include <access/xact.h>
#include <catalog/pg_authid_d.h>
#include <miscadmin.h>
#include <utils/backend_progress.h>
}

namespace rinse::pg {
namespace {

struct Progress {
  // The figures of an earlier statement do not count.
  TimestampTz statement_start;
  int64 done;
  int64 total;
  std::array<char, 128> phase;
};
constexpr int progress_slots = sizeof(Progress) / sizeof(int64);
static_assert(progress_slots <= PGSTAT_NUM_PROGRESS_PARAM);

}  // namespace

void publish_progress(std::string_view phase, uint64_t done, uint64_t total) {
  if (MyBEEntry == nullptr || MyBEEntry->st_progress_command != PROGRESS_COMMAND_INVALID) return;
  Progress progress{GetCurrentStatementStartTimestamp(),
                    static_cast<int64>(done),
                    static_cast<int64>(done <= total ? total : 0),
                    {}};
  size_t length = std::min(phase.size(), progress.phase.size() - 1);
  while (length < phase.size() && (phase[length] & 0xC0) == 0x80) --length;
  phase.copy(progress.phase.data(), length);

  std::array<int, progress_slots> slots{};
  std::iota(slots.begin(), slots.end(), 0);
  std::array<int64, progress_slots> numbers{};
  std::memcpy(numbers.data(), &progress, sizeof(progress));
  pgstat_progress_update_multi_param(progress_slots, slots.data(), numbers.data());
}

RINSE_FUNCTION(progress) {
  const int backends = call([] { return pgstat_fetch_stat_numbackends(); });
  Rows rows(args);
  for (int i = 1; i <= backends; ++i) {
    const PgBackendStatus& backend = call([&] { return compat::backend_status(i); })->backendStatus;
    Progress progress{};
    std::memcpy(&progress, backend.st_progress_param, sizeof(progress));
    if (backend.st_state != STATE_RUNNING ||
        backend.st_progress_command != PROGRESS_COMMAND_INVALID ||
        backend.st_activity_start_timestamp != progress.statement_start ||
        backend.st_databaseid != MyDatabaseId || !call([&] {
          return has_privs_of_role(GetUserId(), backend.st_userid) ||
                 has_privs_of_role(GetUserId(), ROLE_PG_READ_ALL_STATS);
        })) {
      continue;
    }
    progress.phase.back() = '\0';
    rows.add({int32_t{backend.st_procpid}, progress.phase.data(), int64_t{progress.done},
              progress.total > 0 ? Value(int64_t{progress.total}) : Value()});
  }
  return Rows::done();
}

}  // namespace rinse::pg
