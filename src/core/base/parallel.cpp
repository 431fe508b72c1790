#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <exception>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>
#include <vector>

#include "core/base/host.h"

namespace rinse::parallel {
namespace {

using Work = FunctionRef<void(size_t, size_t)>;

class Team;

size_t thread_count = 1;
std::atomic<Team*> running = nullptr;

// Threads inherit their creator's mask, and the backend's handlers must run on its own thread.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &former_, nullptr); }

 private:
  sigset_t former_{};
};

class Team final : public Host {
 public:
  Team(size_t tasks, Work work) : tasks_(tasks), work_(work) { running = this; }
  ~Team() {
    stop_and_join();
    running = nullptr;
  }

  void run(size_t size) {
    start_workers(size - 1);
    take_tasks(0);
    std::unique_lock lock(mutex_);
    while (!finished_.wait_for(lock, std::chrono::milliseconds(10),
                               [&] { return workers_done_ == workers_.size(); })) {
      lock.unlock();
      rinse::check_interrupts();
      lock.lock();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  void stop_and_join() {
    stopped_ = true;
    for (std::thread& worker : workers_) {
      if (worker.joinable()) worker.join();
    }
  }

  void check_interrupts() override {
    if (stopped_) throw Stopped();
  }
  void report(std::string_view /*phase*/, uint64_t /*done*/, uint64_t /*total*/) override {}

 private:
  struct Stopped : std::exception {};

  void start_workers(size_t count) {
    const SignalsBlocked blocked;
    try {
      while (workers_.size() < count)
        workers_.emplace_back(&Team::serve, this, workers_.size() + 1);
    } catch (const std::system_error&) {
      // The system has no thread to spare; the result is the same with fewer.
    }
  }

  void take_tasks(size_t thread) {
    for (size_t task = next_++; task < tasks_ && !stopped_; task = next_++) {
      rinse::check_interrupts();
      work_(task, thread);
    }
  }

  void serve(size_t thread) {
    Host::install(this);
    std::exception_ptr failure;
    try {
      take_tasks(thread);
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (failure && !stopped_.exchange(true)) failure_ = failure;
    ++workers_done_;
    finished_.notify_one();
  }

  size_t tasks_;
  Work work_;
  std::atomic<size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable finished_;
  size_t workers_done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void set_threads(size_t count) { thread_count = count; }
size_t threads() { return thread_count; }

void for_each(size_t tasks, Work work) {
  const size_t size = std::min(tasks, thread_count);
  if (size > 1 && running == nullptr) {
    Team(tasks, work).run(size);
    return;
  }
  for (size_t task = 0; task < tasks; ++task) {
    check_interrupts();
    work(task, 0);
  }
}

void for_each_by_size(size_t tasks, FunctionRef<size_t(size_t)> size_of,
                      FunctionRef<void(size_t)> work) {
  std::vector<size_t> order(tasks);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), size_of);
  for_each(tasks, [&](size_t turn, size_t /*thread*/) { work(order[turn]); });
}

void for_each_batch(size_t steps, size_t batch, FunctionRef<void(size_t, size_t, size_t)> work) {
  for_each((steps + batch - 1) / batch, [&](size_t task, size_t thread) {
    work(task * batch, std::min(steps, (task + 1) * batch), thread);
  });
}

void abandon() {
  if (Team* team = running) team->stop_and_join();
}

}  // namespace rinse::parallel
