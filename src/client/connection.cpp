#include "client/connection.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

#include "client/failure.h"
#include "client/terminal.h"

namespace rinse::client {
namespace {

std::atomic<PGcancel*> cancel_handle = nullptr;

void send_cancel(PGcancel* handle) {
  std::array<char, 256> ignored{};
  if (handle != nullptr) PQcancel(handle, ignored.data(), ignored.size());
}

// PQcancel is safe in a signal handler. The server rolls back when the connection closes.
void cancel_and_exit(int signal) {
  send_cancel(cancel_handle);
  _exit(128 + signal);
}

PGconn* connect(const Server& server, const char* password) {
  // As in psql, a connection string in `dbname` overrides what comes before it.
  const std::array<const char*, 8> keys = {
      "host", "port", "user", "password", "fallback_application_name", "dbname", "client_encoding",
      nullptr};
  const std::array<const char*, 8> values = {server.host.c_str(),
                                             server.port.c_str(),
                                             server.user.c_str(),
                                             password,
                                             "rinse",
                                             server.database.c_str(),
                                             "UTF8",
                                             nullptr};
  return PQconnectdbParams(keys.data(), values.data(), 1);
}

std::string field(const PGresult* result, int code) {
  const char* text = PQresultErrorField(result, code);
  return text != nullptr ? text : "";
}

void show_notice(void* /*unused*/, const PGresult* notice) {
  const std::string hint = field(notice, PG_DIAG_MESSAGE_HINT);
  terminal::say(field(notice, PG_DIAG_MESSAGE_PRIMARY) + (hint.empty() ? "" : "\nhint: " + hint));
}

}  // namespace

Connection::Connection(const Server& server) : connection_(connect(server, ""), PQfinish) {
  if (PQstatus(connection_.get()) != CONNECTION_OK && !server.never_prompt &&
      PQconnectionNeedsPassword(connection_.get()) != 0 && isatty(STDERR_FILENO) != 0) {
    connection_.reset(connect(server, getpass("Password: ")));
  }
  if (PQstatus(connection_.get()) != CONNECTION_OK) fail();
  PQsetNoticeReceiver(connection_.get(), show_notice, nullptr);
  canceller_.reset(PQgetCancel(connection_.get()));
  cancel_handle = canceller_.get();
  std::signal(SIGINT, cancel_and_exit);
  std::signal(SIGTERM, cancel_and_exit);
}

Connection::Connection(PGconn* opened) : connection_(opened, PQfinish) {
  if (PQstatus(opened) != CONNECTION_OK) fail();
  canceller_.reset(PQgetCancel(opened));
}

Connection::~Connection() {
  if (cancel_handle == canceller_.get()) cancel_handle = nullptr;
}

std::unique_ptr<Connection> Connection::another() const {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfo(connection_.get()), PQconninfoFree);
  if (!options) throw std::bad_alloc();
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const PQconninfoOption* option = options.get();; ++option) {
    keys.push_back(option->keyword);
    values.push_back(option->val);
    if (option->keyword == nullptr) break;
  }
  return std::unique_ptr<Connection>(
      new Connection(PQconnectdbParams(keys.data(), values.data(), 0)));
}

void Connection::send_notices_to(std::function<void(const std::string&)> listener) {
  listener_ = std::move(listener);
  const auto pass_on = [](void* self, const PGresult* notice) {
    static_cast<Connection*>(self)->listener_(field(notice, PG_DIAG_MESSAGE_PRIMARY));
  };
  PQsetNoticeReceiver(connection_.get(), pass_on, this);
}

bool Connection::answers() {
  const Result result(PQexec(connection_.get(), ""), PQclear);
  return PQresultStatus(result.get()) == PGRES_EMPTY_QUERY;
}

void Connection::cancel() const { send_cancel(canceller_.get()); }

void Connection::fail() const {
  std::string message = PQerrorMessage(connection_.get());
  message.erase(message.find_last_not_of('\n') + 1);
  throw Failure(message);
}

Result Connection::checked(PGresult* raw) {
  Result result(raw, PQclear);
  if (PQresultStatus(raw) != PGRES_FATAL_ERROR) return result;
  const std::string sqlstate = field(raw, PG_DIAG_SQLSTATE);
  if (sqlstate.empty()) fail();
  const std::string detail = field(raw, PG_DIAG_MESSAGE_DETAIL);
  throw Failure(field(raw, PG_DIAG_MESSAGE_PRIMARY) + (detail.empty() ? "" : "\n" + detail),
                field(raw, PG_DIAG_MESSAGE_HINT), sqlstate);
}

Result Connection::run(const std::string& sql, const Parameters& parameters) {
  std::vector<const char*> values;
  for (const std::string& parameter : parameters) values.push_back(parameter.c_str());
  return run_values(sql, values);
}

Result Connection::run_with_nulls(const std::string& sql, const NullableParameters& parameters) {
  std::vector<const char*> values;
  for (const auto& parameter : parameters)
    values.push_back(parameter ? parameter->c_str() : nullptr);
  return run_values(sql, values);
}

Result Connection::run_values(const std::string& sql, const std::vector<const char*>& values) {
  return checked(PQexecParams(connection_.get(), sql.c_str(), static_cast<int>(values.size()),
                              nullptr, values.data(), nullptr, nullptr, 0));
}

std::string Connection::value(const std::string& sql, const Parameters& parameters) {
  const Result result = run(sql, parameters);
  return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
}

void Connection::stream(const std::string& sql, FunctionRef<void(const PGresult&)> take) {
  if (PQsendQuery(connection_.get(), sql.c_str()) == 0) fail();
  PQsetSingleRowMode(connection_.get());
  while (PGresult* row = PQgetResult(connection_.get())) take(*checked(row));
}

void Connection::send_copy_data(std::string_view data) {
  if (PQputCopyData(connection_.get(), data.data(), static_cast<int>(data.size())) != 1) {
    checked(PQgetResult(connection_.get()));
    fail();
  }
}

void Connection::end_copy() {
  PQputCopyEnd(connection_.get(), nullptr);
  while (PGresult* result = PQgetResult(connection_.get())) checked(result);
}

std::string Connection::quote_name(std::string_view name) {
  const std::unique_ptr<char, void (*)(void*)> quoted(
      PQescapeIdentifier(connection_.get(), name.data(), name.size()), PQfreemem);
  if (!quoted) fail();
  return quoted.get();
}

}  // namespace rinse::client
