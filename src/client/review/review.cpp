#include "client/review/review.h"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <thread>

#include "client/results.h"
#include "client/review/listener.h"
#include "client/review/routes.h"

namespace rinse::client::commands {
namespace {

// With its schema, so that it means the same table whatever is created meanwhile.
std::string full_name(Connection& connection, const std::string& table) {
  return connection.value(
      "SELECT format('%s.%I', relnamespace::regnamespace, relname) FROM pg_class "
      "WHERE oid = $1::regclass",
      {table});
}

void announce(const std::string& table, int port, const std::string& token, bool json) {
  // A browser sends what follows the # to no server, and puts it in no Referer.
  const std::string url = fmt::format("http://{}:{}/#token={}", page::loopback, port, token);
  if (json) {
    fmt::print("{}\n", Json{{"table", table}, {"url", url}}.dump());
  } else {
    fmt::print(
        "To review {}, open this address in a browser:\n\n  {}\n\n"
        "Whoever has it can decide in your name. Press Ctrl-C to stop.\n",
        table, url);
  }
  std::fflush(stdout);
}

}  // namespace

ExitStatus review(Connection& connection, const ReviewOptions& options, bool json) {
  require_extension(connection);
  page::Site site{full_name(connection, options.table), page::Token(), page::Jobs(connection)};
  // A role that may not review the table learns it here, and not from a broken page.
  page::perform(site, "start", Json::object(), "");

  // Threads inherit this, so the signals wait for sigwait.
  sigset_t stops;
  sigemptyset(&stops);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&stops, signal);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);

  const std::unique_ptr<httplib::Server> listener = page::make_listener();
  page::add_routes(*listener, site);
  const int port = page::bind_to_loopback(*listener, options.port);
  std::atomic<bool> has_failed = false;
  std::thread serving([&] {
    has_failed = !listener->listen_after_bind();
    if (has_failed) kill(getpid(), SIGTERM);
  });
  // Until it runs, it cannot be stopped.
  while (!listener->is_running() && !has_failed) std::this_thread::yield();
  announce(site.table, port, site.token.text(), json);

  int signal = 0;
  sigwait(&stops, &signal);
  // Should the database not answer, a second Ctrl-C ends the program at once.
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);
  listener->stop();
  site.jobs.close();
  serving.join();
  if (has_failed) throw Failure("the page's server can accept no more connections");
  return success;
}

}  // namespace rinse::client::commands
