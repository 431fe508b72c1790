#include "core/base/spill.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace rinse::spill {
namespace {

// For the core without a server.
class PlainFile final : public TemporaryFile {
 public:
  PlainFile() { require(file_ != nullptr); }

  void write(uint64_t offset, std::string_view bytes) override {
    require(pwrite(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset)) ==
            std::ssize(bytes));
  }
  void read(uint64_t offset, std::span<char> bytes) override {
    require(pread(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset)) ==
            std::ssize(bytes));
  }

 private:
  static void require(bool succeeded) {
    if (!succeeded) throw std::system_error(errno, std::generic_category(), "temporary file");
  }

  std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
};

std::unique_ptr<TemporaryFile> (*open_file)() = []() -> std::unique_ptr<TemporaryFile> {
  return std::make_unique<PlainFile>();
};

struct Header {
  uint64_t prefix;
  uint32_t key_size;
  uint32_t payload_size;
};

}  // namespace

void set_opener(std::unique_ptr<TemporaryFile> (*open)()) { open_file = open; }

size_t room() { return std::clamp<size_t>(memory::available() / 8, 32 << 10, 64 << 20); }

void Tape::add(const Entry& entry) {
  if (entry.key.size() + entry.payload.size() > UINT32_MAX)
    throw Error(sqlstate::program_limit_exceeded, "a row is larger than 4 GB",
                "Use fewer columns.");
  add(Header{entry.prefix, static_cast<uint32_t>(entry.key.size()),
             static_cast<uint32_t>(entry.payload.size())});
  append(entry.key);
  append(entry.payload);
}

void Tape::append_slowly(std::string_view bytes) {
  while (!bytes.empty()) {
    if (used_ == room_) {
      check_interrupts();
      if (!file_) file_ = open_file();
      file_->write(written_, {tail_.data(), used_});
      written_ += used_;
      used_ = 0;
    } else if (used_ == tail_.size()) {
      const size_t size = std::min(std::max<size_t>(4 * used_, 1024), room_);
      tail_.reserve(size);
      tail_.resize(size);
    }
    const size_t copied = bytes.copy(tail_.data() + used_, tail_.size() - used_);
    used_ += copied;
    bytes.remove_prefix(copied);
  }
}

void Tape::read(uint64_t offset, std::span<char> bytes) const {
  const size_t filed = offset < written_ ? std::min<uint64_t>(written_ - offset, bytes.size()) : 0;
  if (filed > 0) file_->read(offset, bytes.first(filed));
  if (filed < bytes.size())
    std::copy_n(&tail_[offset + filed - written_], bytes.size() - filed, &bytes[filed]);
}

void Cursor::read(Entry& entry) {
  Header header{};
  read(header);
  const size_t size = size_t{header.key_size} + header.payload_size;
  if (unread_.size() < size) refill(size);
  entry = {header.prefix, unread_.substr(0, header.key_size),
           unread_.substr(header.key_size, header.payload_size)};
  unread_.remove_prefix(size);
  for (size_t ahead = 0; ahead <= std::min<size_t>(size, 256); ahead += 64) look_ahead(ahead);
}

void Cursor::refill(size_t needed) {
  check_interrupts();
  const size_t kept = unread_.size();
  const size_t more = std::min<uint64_t>(std::max(needed, room_) - kept, end_ - next_);
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  if (buffer_.size() < kept + more) buffer_.resize(kept + more);
  tape_->read(next_, std::span(buffer_).subspan(kept, more));
  next_ += more;
  unread_ = {buffer_.data(), kept + more};
}

}  // namespace rinse::spill
