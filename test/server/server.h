#pragma once

#include <sys/types.h>

#include <string>

#include "server/database.h"

namespace rinse::test {

// A server of the test's own, for what would disturb the shared one. It has the same program and
// extension, a private socket and no TCP port, and it ends with this object or this process.
class Server {
 public:
  // A new cluster.
  Server();
  // A hot standby.
  struct StandbyOf {
    const Server& primary;
  };
  explicit Server(StandbyOf source);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  // Holds the socket, the log and the folder "data".
  const std::string& folder() const { return folder_; }
  std::string log() const;
  Session connect(const std::string& database = "postgres",
                  const std::string& role = "postgres") const;

  // Runs shell commands with PGHOST set, and returns their output. Throws if one fails.
  std::string shell(const std::string& commands) const;

  void start();
  void stop();
  // Kills a backend. The server drops its memory and replays its log; this waits for that.
  void crash(const Session& victim) const;
  // Replaces the cluster with what pg_upgrade makes of it.
  void upgrade();

 private:
  void make_folder();
  void initialize(const std::string& data) const;
  void as_server_user(const std::string& command) const;

  std::string folder_;
  pid_t postmaster_ = 0;
};

// Tests run in the root of the source tree.
std::string contents_of(const std::string& path);

// Polls until the query gives true. Throws after a minute.
void wait_until(Session& session, const std::string& query);

// Holds up whoever calls the SQL function pause(), from close() until open().
class Gate {
 public:
  // Creates the function in the session's database.
  explicit Gate(Session keeper);

  void close() { keeper_.run("SELECT pg_advisory_lock(1)"); }
  void open() { keeper_.run("SELECT pg_advisory_unlock(1)"); }
  void wait_for_arrival();

 private:
  Session keeper_;
};

}  // namespace rinse::test
