#pragma once

#include <gtest/gtest.h>
#include <libpq-fe.h>

#include <memory>
#include <string>
#include <vector>

namespace rinse::test {

// A connection to the server that the PG* variables name. It speaks UTF-8.
class Session {
 public:
  explicit Session(const std::string& database);

  // The last statement's rows as "psql -At" prints them. Throws if a statement fails.
  std::string run(const std::string& sql);
  // The SQLSTATE with which the statements fail, or "" if they do not.
  std::string error_code(const std::string& sql);

  // For work that overlaps: send, do something else, then take what error_code() would give.
  void send(const std::string& sql);
  std::string wait();

  // Returns once the other session waits for a lock. Throws if it never does.
  void await_blocked(const Session& other);

  int backend_pid() const { return PQbackendPID(connection_.get()); }
  PGconn* connection() const { return connection_.get(); }
  const std::vector<std::string>& notices() const { return *notices_; }

 private:
  std::unique_ptr<std::vector<std::string>> notices_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
};

// A new database, dropped with this object.
class Database {
 public:
  struct Options {
    std::string encoding = "UTF8";
    bool with_extension = true;
  };

  Database() : Database(Options()) {}
  explicit Database(const Options& options);
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  const std::string& name() const { return name_; }
  Session connect() const { return Session(name_); }

  // Pipes pg_dump into psql; true when both succeed. `copy` is made without the extension.
  bool dump_into(const Database& copy, const std::string& role = "") const;

 private:
  std::string name_;
};

}  // namespace rinse::test
