#pragma once

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <string>
#include <vector>

#include "client/failure.h"
#include "client/files/read.h"

namespace rinse::test {

// All that the readers make of some bytes.
struct Reading : client::Sink {
  explicit Reading(std::string_view bytes, const client::FileOptions& options = {}) {
    const int file = memfd_create("file", 0);
    if (write(file, bytes.data(), bytes.size()) < 0) throw std::runtime_error("cannot write");
    const std::string path = fmt::format("/proc/self/fd/{}", file);
    try {
      client::read_files({&path, 1}, options, *this);
    } catch (const client::Failure& refusal) {
      failure = refusal.what();
    }
    close(file);
  }

  void begin_file(const std::string& /*name*/) override {}
  void add_column(const std::string& name) override { columns.push_back(name); }
  void add_row(const client::Row& row) override {
    rows.emplace_back(row.fields.begin(), row.fields.end());
    extras.emplace_back(row.extra);
    missing.push_back(row.missing);
  }
  void end_file(bool /*has_fixed_columns*/) override {}
  void say(client::Message message) override { messages.push_back(std::move(message)); }

  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> extras;
  std::vector<size_t> missing;
  std::vector<client::Message> messages;
  std::string failure;
};

}  // namespace rinse::test
