#include "core/base/host.h"

#include <utility>

namespace rinse {
namespace {

thread_local Host* current = nullptr;

}  // namespace

Host* Host::install(Host* host) { return std::exchange(current, host); }

void check_interrupts() {
  if (current != nullptr) current->check_interrupts();
}

void report_progress(std::string_view phase, uint64_t done, uint64_t total) {
  if (current == nullptr) return;
  current->check_interrupts();
  current->report(phase, done, total);
}

}  // namespace rinse
