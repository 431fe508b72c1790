#include "client/review/jobs.h"

#include "client/failure.h"

namespace rinse::client::page {
namespace {

constexpr size_t max_jobs = 8;
constexpr size_t max_idle = 3;
constexpr size_t max_notices = 50;

}  // namespace

Jobs::Outcome Jobs::run(const std::string& name, const std::string& sql,
                        const NullableParameters& parameters) {
  const auto job = admit(name);
  Outcome outcome;
  try {
    const std::shared_ptr<Connection> connection = live_connection();
    connection->send_notices_to([this, job](const std::string& notice) {
      const std::lock_guard lock(mutex_);
      if (job->notices.size() == max_notices) job->notices.erase(job->notices.begin());
      job->notices.push_back(notice);
    });
    {
      const std::lock_guard lock(mutex_);
      job->connection = connection;
      job->process = connection->server_process();
    }
    outcome.value = PQgetvalue(connection->run_with_nulls(sql, parameters).get(), 0, 0);
  } catch (...) {
    dismiss(job);
    throw;
  }
  outcome.notices = dismiss(job);
  return outcome;
}

std::list<Jobs::Job>::iterator Jobs::admit(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (is_closed_) throw Failure("rinse review is stopping", "", "57P01");
  if (running_.size() == max_jobs) {
    throw Failure("too much is running at once", "Wait for some of it to end.", "53000");
  }
  return running_.insert(running_.end(), Job{name});
}

// One that was lost while idle shows here, when nothing is at stake yet.
std::shared_ptr<Connection> Jobs::live_connection() {
  for (;;) {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) break;
    std::shared_ptr<Connection> connection = std::move(idle_.back());
    idle_.pop_back();
    lock.unlock();
    if (connection->answers()) return connection;
  }
  std::shared_ptr<Connection> connection = first_.another();
  // No statement of the page runs long enough for compiling it to pay.
  connection->run("SET jit = off");
  return connection;
}

std::vector<std::string> Jobs::dismiss(std::list<Job>::iterator job) {
  const std::lock_guard lock(mutex_);
  if (job->connection) {
    job->connection->send_notices_to([](const std::string& /*notice*/) {});
    // A request to cancel may still be on its way, and would hit the next job.
    if (!job->is_cancelled && idle_.size() < max_idle) idle_.push_back(job->connection);
  }
  std::vector<std::string> notices = std::move(job->notices);
  running_.erase(job);
  ended_.notify_all();
  return notices;
}

int Jobs::process_of(const std::string& name) {
  const std::lock_guard lock(mutex_);
  for (const Job& job : running_) {
    if (job.name == name) return job.process;
  }
  return 0;
}

void Jobs::cancel_if(FunctionRef<bool(const Job&)> is_meant) {
  std::vector<std::shared_ptr<Connection>> connections;
  std::unique_lock lock(mutex_);
  for (Job& job : running_) {
    if (!job.connection || !is_meant(job)) continue;
    job.is_cancelled = true;
    connections.push_back(job.connection);
  }
  lock.unlock();
  for (const auto& connection : connections) connection->cancel();
}

void Jobs::cancel(const std::string& name) {
  cancel_if([&](const Job& job) { return job.name == name; });
}

void Jobs::close() {
  std::unique_lock lock(mutex_);
  is_closed_ = true;
  while (!running_.empty()) {
    lock.unlock();
    cancel_if([](const Job& /*job*/) { return true; });
    lock.lock();
    ended_.wait_for(lock, std::chrono::milliseconds(200), [&] { return running_.empty(); });
  }
}

}  // namespace rinse::client::page
