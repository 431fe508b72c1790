#pragma once

#include <httplib.h>

#include <cstdint>
#include <memory>

namespace rinse::client::page {

constexpr const char* loopback = "127.0.0.1";
constexpr size_t max_body_bytes = 1 << 20;

// A web server that takes one request a connection, bounded in size and in time.
std::unique_ptr<httplib::Server> make_listener();

// Returns the port, which the system chooses if it is given as 0.
int bind_to_loopback(httplib::Server& listener, uint16_t port);

}  // namespace rinse::client::page
