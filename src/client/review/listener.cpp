#include "client/review/listener.h"

#include <fmt/core.h>
#include <poll.h>

#include <array>
#include <chrono>

#include "client/failure.h"

namespace rinse::client::page {
namespace {

// Version 0.11 of cpp-httplib bounds neither the headers of a request nor its whole time, so there
// it reads through a stream of ours. Later versions have other classes to derive from.
#ifdef RINSE_HTTPLIB_0_11

class BoundedStream final : public httplib::Stream {
 public:
  BoundedStream(socket_t socket, const std::atomic<socket_t>& listening)
      : socket_(socket), listening_(listening) {}

  bool is_readable() const override { return !unread_.empty() || wait_for(POLLIN, read_until_); }
  bool is_writable() const override { return wait_for(POLLOUT, Clock::now() + patience); }

  ssize_t read(char* into, size_t size) override {
    if (unread_.empty()) {
      if (bytes_left_ == 0 || !is_readable()) return -1;
      const ssize_t got = recv(socket_, buffer_.data(), std::min(buffer_.size(), bytes_left_), 0);
      if (got <= 0) return got;
      bytes_left_ -= got;
      unread_ = {buffer_.data(), static_cast<size_t>(got)};
    }
    const size_t copied = unread_.copy(into, size);
    unread_.remove_prefix(copied);
    return static_cast<ssize_t>(copied);
  }

  ssize_t write(const char* from, size_t size) override {
    return is_writable() ? send(socket_, from, size, MSG_NOSIGNAL) : -1;
  }

  // Closing a socket with unread input resets it, and the peer would lose the refusal.
  void finish() {
    shutdown(socket_, SHUT_WR);
    std::array<char, 4096> ignored{};
    while (read(ignored.data(), ignored.size()) > 0) continue;
  }

  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::seconds patience{10};

  // Gives up when the server stops, since a browser keeps spare connections open.
  bool wait_for(short event, Clock::time_point until) const {
    pollfd watched{socket_, event, 0};
    while (Clock::now() < until) {
      if (poll(&watched, 1, 100) > 0) return true;
      if (listening_ == INVALID_SOCKET) break;
    }
    return false;
  }

  socket_t socket_;
  const std::atomic<socket_t>& listening_;
  const Clock::time_point read_until_ = Clock::now() + patience;
  size_t bytes_left_ = 2 * max_body_bytes;
  std::array<char, 4096> buffer_{};
  std::string_view unread_;
};

class Listener final : public httplib::Server {
  bool process_and_close_socket(socket_t socket) override {
    BoundedStream stream(socket, svr_sock_);
    bool is_closed = false;
    const bool is_answered =
        process_request(stream, true, is_closed, [](httplib::Request& request) {
          // Answers go whole and as they are: Brotli would take longer than the query.
          request.ranges.clear();
          request.headers.erase("Accept-Encoding");
        });
    stream.finish();
    close(socket);
    return is_answered;
  }
};

#else
using Listener = httplib::Server;
#endif

}  // namespace

std::unique_ptr<httplib::Server> make_listener() {
  auto listener = std::make_unique<Listener>();
  listener->new_task_queue = [] { return new httplib::ThreadPool(24); };
  listener->set_keep_alive_max_count(1);
  listener->set_payload_max_length(max_body_bytes);
  listener->set_tcp_nodelay(true);
  // The default, SO_REUSEPORT, would let a second program share the port.
  listener->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  return listener;
}

int bind_to_loopback(httplib::Server& listener, uint16_t port) {
  if (port != 0 && listener.bind_to_port(loopback, port)) return port;
  if (const int any = port == 0 ? listener.bind_to_any_port(loopback) : -1; any > 0) return any;
  throw Failure(fmt::format("cannot listen on port {} of {}", port, loopback),
                "It may be in use. Give --listen another, or leave it out.");
}

}  // namespace rinse::client::page
