#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "client/files/stream.h"
#include "core/base/function_ref.h"

struct archive;

namespace rinse::client {

// A zip archive in a file that can be read more than once, by way of libarchive.
class Zip {
 public:
  struct Member {
    std::string name;
    // Unpacked, as the archive says.
    uint64_t size = 0;
  };

  explicit Zip(int descriptor);

  // Without the folders.
  const std::vector<Member>& members() const { return members_; }
  bool has(std::string_view name) const;
  // In the order of members(). A member that `take` does not read costs nothing.
  void for_each(FunctionRef<void(const Member&, Stream&)> take) const;

 private:
  int descriptor_;
  std::vector<Member> members_;
};

// Makes a zip archive in memory, without compression.
class ZipWriter {
 public:
  ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  void add(const std::string& name, std::string_view content);
  std::string finish();

 private:
  std::string bytes_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace rinse::client
