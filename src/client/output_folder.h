#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "client/output_file.h"
#include "core/base/function_ref.h"

namespace rinse::client {

// A folder that is written again and again, and in which no edit is lost. It keeps a checksum of
// each file that it has written, in .rinse-checksums.
class OutputFolder {
 public:
  explicit OutputFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  // Whether the file was written here, and has changed since.
  bool is_edited(const std::string& name) const;
  // Throws a Failure if it is.
  void require_unedited(const std::string& name) const;

  // Refuses to replace an edited file. One of unknown origin is first given another name.
  void write(const std::string& name, FunctionRef<void(OutputFile&)> fill);
  void write_text(const std::string& name, const std::string& text);

 private:
  std::filesystem::path path_;
  std::map<std::string, uint64_t> checksums_;
};

}  // namespace rinse::client
