#include "server/server.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace rinse::test {
namespace {

template <typename Condition>
void poll(const std::string& what, const Condition& holds) {
  for (int round = 0; !holds(); ++round) {
    if (round == 6000) throw std::runtime_error("waited in vain for " + what);
    usleep(10'000);
  }
}

// The copy that finds the extension; see scripts/cluster.sh.
std::string server_program() {
  return Session("postgres").run("SELECT setting FROM pg_config WHERE name = 'BINDIR'") +
         "/postgres";
}

// The server refuses to run as root.
std::string setpriv() {
  return geteuid() == 0 ? "setpriv --reuid=postgres --regid=postgres --init-groups" : "setpriv";
}

}  // namespace

Server::Server() {
  make_folder();
  initialize("data");
  start();
}

Server::Server(StandbyOf source) {
  make_folder();
  as_server_user(fmt::format(
      "pg_basebackup --host={} --pgdata=data --write-recovery-conf --checkpoint=fast --no-sync",
      source.primary.folder()));
  start();
}

Server::~Server() {
  if (postmaster_ != 0) {
    kill(postmaster_, SIGQUIT);
    waitpid(postmaster_, nullptr, 0);
  }
  EXPECT_EQ(std::system(("rm -rf " + folder_).c_str()), 0);
}

void Server::make_folder() {
  folder_ = "/tmp/pg_rinse.XXXXXX";
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  if (geteuid() == 0) shell("chown postgres: " + folder_);
}

void Server::initialize(const std::string& data) const {
  as_server_user(fmt::format(
      "initdb --pgdata={} --username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync",
      data));
}

void Server::as_server_user(const std::string& command) const {
  shell(fmt::format("cd {}; {} {}", folder_, setpriv(), command));
}

std::string Server::shell(const std::string& commands) const {
  const std::string script =
      fmt::format("set -e; exec 2>&1; export PGHOST={}\n{}", folder_, commands);
  FILE* pipe = popen(script.c_str(), "r");
  std::string output;
  for (int byte = 0; (byte = fgetc(pipe)) != EOF;) output += static_cast<char>(byte);
  if (pclose(pipe) != 0) throw std::runtime_error(commands + '\n' + output);
  return output;
}

std::string Server::log() const { return contents_of(folder_ + "/log"); }

Session Server::connect(const std::string& database, const std::string& role) const {
  return Session(fmt::format("{} host={} user={}", database, folder_, role));
}

void Server::start() {
  std::string command = fmt::format(
      R"(cd {0}; exec {1} --pdeathsig=QUIT {2} -D data -k {0} -c listen_addresses= -c fsync=off \
           -c shared_buffers=32MB >>log 2>&1)",
      folder_, setpriv(), server_program());
  std::string name = "sh";
  std::string option = "-c";
  const std::array<char*, 4> arguments = {name.data(), option.data(), command.data(), nullptr};
  if (posix_spawnp(&postmaster_, "sh", nullptr, nullptr, arguments.data(), environ) != 0) {
    throw std::runtime_error("cannot run " + command);
  }
  poll("the server to start", [&] {
    if (waitpid(postmaster_, nullptr, WNOHANG) != 0) {
      postmaster_ = 0;
      throw std::runtime_error(log());
    }
    return PQping(("host=" + folder_).c_str()) == PQPING_OK;
  });
}

void Server::stop() {
  kill(postmaster_, SIGINT);
  waitpid(postmaster_, nullptr, 0);
  postmaster_ = 0;
}

void Server::crash(const Session& victim) const {
  // A commit writes out the log so far, so that there is unfinished work in it to replay.
  connect().run("CREATE TABLE before_crash (); DROP TABLE before_crash");
  const size_t seen = log().size();
  kill(victim.backend_pid(), SIGKILL);
  poll("the recovery",
       [&] { return log().find("ready to accept connections", seen) != std::string::npos; });
}

void Server::upgrade() {
  stop();
  initialize("next");
  // pg_upgrade starts the servers through pg_ctl, which must be told of the copy.
  shell(fmt::format(R"(cd {}; programs=$($PG_CONFIG --bindir)
                       mkdir bin; ln -s "$programs"/* bin; rm bin/pg_ctl
                       printf '#!/bin/sh\nexec %s/pg_ctl "$@" -p {}\n' "$programs" >bin/pg_ctl
                       chmod 755 bin bin/pg_ctl)",
                    folder_, server_program()));
  as_server_user(fmt::format(
      R"(pg_upgrade --old-bindir={0}/bin --new-bindir={0}/bin --old-datadir=data --new-datadir=next \
           --socketdir={0} --username=postgres --old-options='-c fsync=off' {1})",
      folder_, PQserverVersion(Session("postgres").connection()) >= 150000 ? "--no-sync" : ""));
  shell(fmt::format("cd {}; rm -r data; mv next data", folder_));
  start();
}

std::string contents_of(const std::string& path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void wait_until(Session& session, const std::string& query) {
  poll(query, [&] { return session.run(query) == "t"; });
}

Gate::Gate(Session keeper) : keeper_(std::move(keeper)) {
  keeper_.run(
      R"(CREATE OR REPLACE FUNCTION public.pause() RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
                   PERFORM pg_advisory_xact_lock_shared(1);
                   RETURN true;
                 END $$)");
}

void Gate::wait_for_arrival() {
  wait_until(keeper_,
             "SELECT count(*) > 0 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted");
}

}  // namespace rinse::test
