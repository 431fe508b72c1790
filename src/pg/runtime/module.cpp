// Loading the library: its settings, and the backend as the core's host.

#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "core/base/host.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/sql_text.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/progress.h"
#include "pg/runtime/temporary_file.h"

extern "C" {
#include <access/xact.h>
#include <common/keywords.h>
#include <miscadmin.h>
#include <storage/ipc.h>
#include <utils/guc.h>
#include <utils/timestamp.h>
}

namespace rinse::pg {
namespace {

int memory_limit_kb = 1024 * 1024;
int thread_count = 2;
int progress_interval_ms = 5000;
char* word_list_folder = nullptr;

class Backend final : public Host {
 public:
  void check_interrupts() override {
    if (INTERRUPTS_PENDING_CONDITION()) [[unlikely]] {
      stop_threads_at_exit();
      call([] { ProcessInterrupts(); });
    }
  }

  void report(std::string_view phase, uint64_t done, uint64_t total) override {
    publish_progress(phase, done, total);
    if (progress_interval_ms == 0) return;
    const TimestampTz now = GetCurrentTimestamp();
    const TimestampTz since = std::max(last_report_, GetCurrentStatementStartTimestamp());
    if (!TimestampDifferenceExceeds(since, now, progress_interval_ms)) return;
    last_report_ = now;
    stop_threads_at_exit();
    notice(total > 0 && done <= total ? fmt::format("{}: {}%", phase, 100 * done / total)
                                      : fmt::format("{}: {} so far", phase, done));
  }

 private:
  // A FATAL error exits without unwinding. This cannot be registered at load time, since a
  // preloading postmaster's callbacks are forgotten by its children.
  void stop_threads_at_exit() {
    if (exit_registered_) return;
    call([] { on_proc_exit([](int /*code*/, Datum /*unused*/) { parallel::abandon(); }, 0); });
    exit_registered_ = true;
  }

  TimestampTz last_report_ = 0;
  bool exit_registered_ = false;
};

Backend backend;

bool is_reserved(const char* word) {
  const int keyword = ScanKeywordLookup(word, &ScanKeywords);
  return keyword >= 0 && ScanKeywordCategories[keyword] != UNRESERVED_KEYWORD;
}

void define_settings() {
  DefineCustomIntVariable(
      "rinse.memory_limit", "Memory that pg_rinse may use in one backend.", nullptr,
      &memory_limit_kb, memory_limit_kb, 4096, MAX_KILOBYTES, PGC_USERSET, GUC_UNIT_KB, nullptr,
      [](int kb, void* /*extra*/) { memory::set_limit(static_cast<size_t>(kb) * 1024); }, nullptr);
  DefineCustomIntVariable(
      "rinse.threads", "Threads that one call of pg_rinse may use.", nullptr, &thread_count,
      thread_count, 1, 64, PGC_USERSET, 0, nullptr,
      [](int count, void* /*extra*/) { parallel::set_threads(count); }, nullptr);
  DefineCustomIntVariable("rinse.progress_interval",
                          "Time between the notices of a long call's progress.",
                          "0 turns them off.", &progress_interval_ms, progress_interval_ms, 0,
                          INT_MAX, PGC_USERSET, GUC_UNIT_MS, nullptr, nullptr, nullptr);
  DefineCustomStringVariable(
      "rinse.word_lists", "The folder of the word lists that tell a word from a misspelling.",
      nullptr, &word_list_folder, "/usr/share/dict", PGC_SUSET, 0, nullptr, nullptr, nullptr);
  EmitWarningsOnPlaceholders("rinse");
}

}  // namespace
}  // namespace rinse::pg

#pragma GCC visibility push(default)
extern "C" {

PG_MODULE_MAGIC;

void _PG_init() {
  rinse::pg::define_settings();
  rinse::set_reserved_words(rinse::pg::is_reserved);
  rinse::spill::set_opener(rinse::pg::open_temporary_file);
  rinse::Host::install(&rinse::pg::backend);
}
}
#pragma GCC visibility pop
