#pragma once

#include <cstdint>
#include <string_view>

// How a long loop stays cancellable and tells its progress, without knowing who runs it.
namespace rinse {

// Whoever runs the current thread: the backend, or the team of a parallel loop.
class Host {
 public:
  // Throws when the work should stop.
  virtual void check_interrupts() = 0;
  // Called often; the host decides how seldom to speak. `total` is 0 when it is unknown.
  virtual void report(std::string_view phase, uint64_t done, uint64_t total) = 0;

  // Sets the host of this thread, which may be none, and returns the former one.
  static Host* install(Host* host);

 protected:
  ~Host() = default;
};

// A few nanoseconds. Call it at least every few milliseconds of work.
void check_interrupts();

// Also checks for interrupts. It reads the clock, so call it for a batch, not for a value.
void report_progress(std::string_view phase, uint64_t done, uint64_t total = 0);

// For loops whose steps are too cheap to check one by one.
class InterruptTicker {
 public:
  void tick(uint64_t steps = 1) {
    steps_ += steps;
    if (steps_ >= steps_between_checks) [[unlikely]] {
      steps_ = 0;
      check_interrupts();
    }
  }

 private:
  static constexpr uint64_t steps_between_checks = 1 << 14;
  uint64_t steps_ = 0;
};

}  // namespace rinse
