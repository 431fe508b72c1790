#pragma once

#include <libpq-fe.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"

namespace rinse::client {

using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;
using Parameters = std::vector<std::string>;
using NullableParameters = std::vector<std::optional<std::string>>;

// What is empty is left to libpq: the PG* variables, and service and password files.
struct Server {
  // A name, a connection string or a URI.
  std::string database;
  std::string host;
  std::string port;
  std::string user;
  bool never_prompt = false;
};

// Speaks UTF-8. While it lives, Ctrl-C cancels the server's work and ends the program.
class Connection {
 public:
  explicit Connection(const Server& server);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  Result run(const std::string& sql, const Parameters& parameters = {});
  Result run_with_nulls(const std::string& sql, const NullableParameters& parameters);
  // The first field of the first row; empty for NULL or for no row.
  std::string value(const std::string& sql, const Parameters& parameters = {});
  // For a large result, in flat memory: `take` gets one row at a time, and last a result with none.
  void stream(const std::string& sql, FunctionRef<void(const PGresult&)> take);

  // After run("COPY ... FROM STDIN").
  void send_copy_data(std::string_view data);
  void end_copy();

  std::string quote_name(std::string_view name);

  // A new connection with the same settings and password. Ctrl-C does not reach it.
  std::unique_ptr<Connection> another() const;
  // Instead of to the terminal.
  void send_notices_to(std::function<void(const std::string&)> listener);
  // Whether the server is still there.
  bool answers();
  int server_process() const { return PQbackendPID(connection_.get()); }
  // Asks the server to stop the statement that runs. Any thread may call it.
  void cancel() const;

 private:
  explicit Connection(PGconn* opened);
  Result run_values(const std::string& sql, const std::vector<const char*>& values);
  Result checked(PGresult* raw);
  [[noreturn]] void fail() const;

  std::unique_ptr<PGconn, void (*)(PGconn*)> connection_;
  std::unique_ptr<PGcancel, void (*)(PGcancel*)> canceller_{nullptr, PQfreeCancel};
  std::function<void(const std::string&)> listener_;
};

}  // namespace rinse::client
