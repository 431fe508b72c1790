#pragma once

#include <libpq-fe.h>

#include <string_view>

// Results go to standard output, and everything else to standard error.
namespace rinse::client::terminal {

void say(std::string_view message);

// A line that the next one, or the next message, replaces. Shown only on a terminal.
void show_progress(std::string_view line);
void clear_progress();

void print_table(const PGresult& result);

}  // namespace rinse::client::terminal
