#include "client/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

namespace rinse::client::terminal {
namespace {

bool progress_shown = false;
std::vector<Message> messages_said;

// Values from a file must not drive the terminal.
std::string harmless(std::string_view text, bool keep_lines) {
  std::string shown(text);
  for (char& c : shown) {
    if (static_cast<unsigned char>(c) < ' ' && !(keep_lines && c == '\n')) c = ' ';
  }
  return shown;
}

size_t width_of(const std::string& text) {
  const int encoding = pg_char_to_encoding("UTF8");
  size_t width = 0;
  for (const char* at = text.c_str(); *at != '\0'; at += PQmblenBounded(at, encoding)) {
    width += std::max(PQdsplen(at, encoding), 0);
  }
  return width;
}

}  // namespace

void say(std::string_view message) { say(Message{"note", std::string(message), "", {}}); }

void say(const Message& message) {
  clear_progress();
  fmt::print(stderr, "rinse: {}\n", harmless(message.text, true));
  messages_said.push_back(message);
}

std::span<const Message> said() { return messages_said; }

void show_progress(std::string_view line) {
  using Clock = std::chrono::steady_clock;
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  static Clock::time_point last = Clock::now();
  if (!on_terminal || Clock::now() - last < std::chrono::milliseconds(200)) return;
  last = Clock::now();
  fmt::print(stderr, "\r\x1B[K{}", harmless(line, false));
  progress_shown = true;
}

void clear_progress() {
  if (progress_shown) fmt::print(stderr, "\r\x1B[K");
  progress_shown = false;
}

void print_table(const PGresult& result) {
  clear_progress();
  std::vector<std::string> lines(PQntuples(&result) + 1);
  for (int column = 0; column < PQnfields(&result); ++column) {
    std::vector<std::string> cells = {PQfname(&result, column)};
    for (int row = 0; row < PQntuples(&result); ++row) {
      cells.push_back(harmless(PQgetvalue(&result, row, column), false));
    }
    size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, width_of(cell));
    for (size_t i = 0; i < cells.size(); ++i) {
      lines[i] += cells[i] + std::string(width - width_of(cells[i]) + 2, ' ');
    }
  }
  for (const std::string& line : lines) {
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace rinse::client::terminal
