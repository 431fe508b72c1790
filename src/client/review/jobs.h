#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "client/connection.h"

namespace rinse::client::page {

// Runs the page's statements side by side, each on a connection of its own and as a transaction of
// its own. The page names a job, so that it can ask about it or cancel it while it waits.
class Jobs {
 public:
  struct Outcome {
    std::string value;
    std::vector<std::string> notices;
  };

  // Connects as `first` did, whenever it has no connection free.
  explicit Jobs(const Connection& first) : first_(first) {}

  Outcome run(const std::string& name, const std::string& sql,
              const NullableParameters& parameters);
  // The server's process that runs the job, or 0.
  int process_of(const std::string& name);
  // Has no effect on a statement that is yet to start; ask again until the job ends.
  void cancel(const std::string& name);
  // Cancels all, waits for them, and takes no more.
  void close();

 private:
  struct Job {
    std::string name;
    std::shared_ptr<Connection> connection = nullptr;
    int process = 0;
    std::vector<std::string> notices = {};
    bool is_cancelled = false;
  };

  std::list<Job>::iterator admit(const std::string& name);
  std::shared_ptr<Connection> live_connection();
  std::vector<std::string> dismiss(std::list<Job>::iterator job);
  void cancel_if(FunctionRef<bool(const Job&)> is_meant);

  const Connection& first_;
  std::mutex mutex_;
  std::condition_variable ended_;
  std::list<Job> running_;
  std::vector<std::shared_ptr<Connection>> idle_;
  bool is_closed_ = false;
};

}  // namespace rinse::client::page
