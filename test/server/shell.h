#pragma once

#include <fmt/core.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "server/database.h"

namespace rinse::test {

// A database and a scratch folder, for tests that run programs.
class ShellTest : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / name).rdbuf();
    return text.str();
  }
  void write(const std::string& name, const std::string& text) const {
    std::ofstream(folder / name) << text;
  }

  // Runs a shell command in the folder, and returns its exit status.
  int shell(const std::string& command) {
    const int status = std::system(fmt::format("cd '{}' && export PGDATABASE={} && ({}) >out 2>err",
                                               folder.string(), database.name(), command)
                                       .c_str());
    out = read("out");
    err = read("err");
    return WEXITSTATUS(status);
  }

  Database database;
  Session session = database.connect();
  std::filesystem::path folder = std::filesystem::temp_directory_path() / database.name();
  std::string out;
  std::string err;
};

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

}  // namespace rinse::test
