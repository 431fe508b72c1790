#include "client/output_folder.h"

#include <fmt/core.h>

#include <fstream>

#include "client/failure.h"
#include "client/terminal.h"

namespace rinse::client {
namespace {

constexpr const char* checksums_file = ".rinse-checksums";

// FNV-1a.
uint64_t checksum_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  uint64_t sum = 0xcbf29ce484222325;
  for (std::istreambuf_iterator<char> at(file), end; at != end; ++at) {
    sum = (sum ^ static_cast<unsigned char>(*at)) * 0x100000001b3;
  }
  return sum;
}

}  // namespace

OutputFolder::OutputFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::ifstream file(path_ / checksums_file);
  std::string name;
  for (uint64_t sum = 0; file >> std::hex >> sum >> name;) checksums_[name] = sum;
}

bool OutputFolder::is_edited(const std::string& name) const {
  const auto known = checksums_.find(name);
  return known != checksums_.end() && std::filesystem::exists(path_ / name) &&
         checksum_of(path_ / name) != known->second;
}

void OutputFolder::require_unedited(const std::string& name) const {
  if (!is_edited(name)) return;
  throw Failure(
      fmt::format("\"{}\" has been edited, and would be overwritten", (path_ / name).string()),
      "Rename or delete it, or name another folder with --out.");
}

void OutputFolder::write(const std::string& name, FunctionRef<void(OutputFile&)> fill) {
  std::filesystem::create_directories(path_);
  OutputFile file(path_ / name);
  fill(file);
  require_unedited(name);
  if (!checksums_.contains(name) && std::filesystem::exists(path_ / name)) set_aside(path_ / name);
  file.finish();

  checksums_[name] = checksum_of(path_ / name);
  OutputFile list(path_ / checksums_file);
  for (const auto& [written, sum] : checksums_)
    list.write(fmt::format("{:016x} {}\n", sum, written));
  list.finish();
}

void OutputFolder::write_text(const std::string& name, const std::string& text) {
  write(name, [&](OutputFile& file) { file.write(text); });
}

}  // namespace rinse::client
