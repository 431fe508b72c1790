#include "client/files/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>

#include "client/failure.h"

namespace rinse::client {
namespace {

constexpr size_t max_members = 10'000;

[[noreturn]] void refuse_zip(archive* zip) {
  const char* cause = archive_error_string(zip);
  std::string text = cause != nullptr ? cause : "it is cut short";
  text.erase(text.find_last_not_of('\n') + 1);
  throw Failure("cannot read the zip archive or workbook: " + text,
                "Fetch it again, or unpack it with another program.");
}

// libarchive gives names in the locale's encoding, and none that the locale cannot hold.
int next_header_in_utf8(archive* zip, archive_entry** entry) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  const int status = archive_read_next_header(zip, entry);
  uselocale(before);
  return status;
}

}  // namespace

Zip::Zip(int descriptor) : descriptor_(descriptor) {
  for_each([&](const Member& member, Stream& /*bytes*/) {
    members_.push_back(member);
    if (members_.size() <= max_members) return;
    throw Failure(fmt::format("the archive has more than {} members", max_members),
                  "Unpack it, and name the files.");
  });
}

bool Zip::has(std::string_view name) const {
  return std::any_of(members_.begin(), members_.end(),
                     [&](const Member& member) { return member.name == name; });
}

void Zip::for_each(FunctionRef<void(const Member&, Stream&)> take) const {
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
  archive* zip = owner.get();
  archive_read_support_format_zip_seekable(zip);
  lseek(descriptor_, 0, SEEK_SET);
  if (archive_read_open_fd(zip, descriptor_, Stream::chunk_bytes) != ARCHIVE_OK) {
    throw Failure("the zip archive or workbook is cut short, or damaged", "Fetch it again.");
  }
  archive_entry* entry = nullptr;
  for (int status = 0; (status = next_header_in_utf8(zip, &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) refuse_zip(zip);
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* name = archive_entry_pathname(entry);
    const Member member = {name != nullptr ? name : "?",
                           static_cast<uint64_t>(archive_entry_size(entry))};
    Stream bytes([&](std::string& buffer) {
      if (archive_entry_is_encrypted(entry) != 0) {
        throw Failure("the zip archive has a password", "Unpack it first.");
      }
      return append_chunk(buffer, [&](char* chunk, size_t room) -> size_t {
        const la_ssize_t got = archive_read_data(zip, chunk, room);
        if (got < 0) refuse_zip(zip);
        return got;
      });
    });
    take(member, bytes);
  }
}

ZipWriter::ZipWriter() : archive_(archive_write_new(), archive_write_free) {
  const auto append = [](archive* /*zip*/, void* to, const void* data, size_t size) -> la_ssize_t {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive* zip = archive_.get();
  archive_write_set_format_zip(zip);
  archive_write_zip_set_compression_store(zip);
  archive_write_set_bytes_per_block(zip, 0);
  if (archive_write_open(zip, &bytes_, nullptr, append, nullptr) != ARCHIVE_OK) refuse_zip(zip);
}

void ZipWriter::add(const std::string& name, std::string_view content) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  archive_entry_set_pathname(entry.get(), name.c_str());
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
  if (archive_write_header(archive_.get(), entry.get()) < ARCHIVE_WARN ||
      archive_write_data(archive_.get(), content.data(), content.size()) < 0) {
    refuse_zip(archive_.get());
  }
}

std::string ZipWriter::finish() {
  if (archive_write_close(archive_.get()) != ARCHIVE_OK) refuse_zip(archive_.get());
  return std::move(bytes_);
}

}  // namespace rinse::client
