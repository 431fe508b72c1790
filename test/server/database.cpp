#include "server/database.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

namespace rinse::test {
namespace {

using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

std::string sqlstate_of(const PGresult* result) {
  if (PQresultStatus(result) != PGRES_FATAL_ERROR) return "";
  const char* code = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  return code != nullptr ? code : "connection lost";
}

}  // namespace

Session::Session(const std::string& database)
    : notices_(std::make_unique<std::vector<std::string>>()),
      connection_(PQconnectdb(("client_encoding=UTF8 dbname=" + database).c_str()), PQfinish) {
  if (PQstatus(connection()) != CONNECTION_OK) {
    throw std::runtime_error(PQerrorMessage(connection()));
  }
  PQsetNoticeReceiver(
      connection(),
      [](void* notices, const PGresult* notice) {
        static_cast<std::vector<std::string>*>(notices)->emplace_back(
            PQresultErrorField(notice, PG_DIAG_MESSAGE_PRIMARY));
      },
      notices_.get());
}

std::string Session::run(const std::string& sql) {
  const Result result(PQexec(connection(), sql.c_str()), PQclear);
  if (!sqlstate_of(result.get()).empty()) {
    throw std::runtime_error(PQerrorMessage(connection()) + sql.substr(0, 1000));
  }
  std::string text;
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    if (row > 0) text += '\n';
    for (int column = 0; column < PQnfields(result.get()); ++column) {
      if (column > 0) text += '|';
      text += PQgetvalue(result.get(), row, column);
    }
  }
  return text;
}

std::string Session::error_code(const std::string& sql) {
  send(sql);
  return wait();
}

void Session::send(const std::string& sql) {
  if (PQsendQuery(connection(), sql.c_str()) == 0) {
    throw std::runtime_error(PQerrorMessage(connection()));
  }
}

void Session::await_blocked(const Session& other) {
  const std::string blockers = fmt::format("SELECT pg_blocking_pids({})", other.backend_pid());
  for (int tries = 0; run(blockers) == "{}"; ++tries) {
    if (tries == 6000) throw std::runtime_error("the session never waited for a lock");
    usleep(5000);
  }
}

std::string Session::wait() {
  std::string code;
  while (const Result result{PQgetResult(connection()), PQclear}) {
    if (code.empty()) code = sqlstate_of(result.get());
  }
  return code;
}

Database::Database(const Options& options) {
  static int made = 0;
  name_ = fmt::format("rinse_test_{}_{}", getpid(), ++made);
  Session("postgres")
      .run(fmt::format("CREATE DATABASE {} TEMPLATE template0 ENCODING '{}' LOCALE 'C'", name_,
                       options.encoding));
  if (options.with_extension) connect().run("CREATE EXTENSION pg_rinse");
}

Database::~Database() {
  try {
    Session("postgres").run(fmt::format("DROP DATABASE {} WITH (FORCE)", name_));
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

bool Database::dump_into(const Database& copy, const std::string& role) const {
  const std::string user = role.empty() ? "" : "-U " + role;
  const std::string command = fmt::format(
      "bash -o pipefail -c 'pg_dump {0} {1} | psql -Xq -v ON_ERROR_STOP=1 -o /dev/null {0} {2}'",
      user, name_, copy.name_);
  return std::system(command.c_str()) == 0;
}

}  // namespace rinse::test
