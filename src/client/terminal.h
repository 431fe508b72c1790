#pragma once

#include <libpq-fe.h>

#include <span>
#include <string_view>

#include "client/message.h"

// Results go to standard output, and everything else to standard error.
namespace rinse::client::terminal {

void say(std::string_view message);
void say(const Message& message);
// All of them so far, for --json.
std::span<const Message> said();

// A line that the next one, or the next message, replaces. Shown only on a terminal.
void show_progress(std::string_view line);
void clear_progress();

void print_table(const PGresult& result);

}  // namespace rinse::client::terminal
