#include "client/files/read.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>
#include <sys/stat.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <set>

#include "client/failure.h"
#include "client/files/delimited.h"
#include "client/files/formats.h"
#include "client/files/json.h"
#include "client/files/zip.h"
#include "client/workbooks/workbook.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

// Such as a workbook, in gzip, in a zip archive.
constexpr int max_nesting = 3;
// Tables pack to a tenth, or at best to a hundredth, of their size.
constexpr uint64_t max_unpacking_ratio = 250;
constexpr uint64_t always_unpacked_bytes = 32 << 20;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

[[noreturn]] void refuse_call(std::string_view what) {
  throw Failure(fmt::format("cannot {}: {}", what, std::strerror(errno)));
}

File spooled(Stream& bytes) {
  File file(std::tmpfile(), std::fclose);
  if (!file) refuse_call("make a temporary file");
  bytes.drain([&](std::string_view chunk) {
    if (std::fwrite(chunk.data(), 1, chunk.size(), file.get()) < chunk.size() ||
        std::fflush(file.get()) != 0) {
      refuse_call("write a temporary file");
    }
  });
  return file;
}

std::string lower_extension(const std::string& name) {
  std::string extension = std::filesystem::path(name).extension();
  std::transform(extension.begin(), extension.end(), extension.begin(), ascii::to_lower);
  return extension;
}

bool is_named_as_json(const std::string& name) {
  const std::string extension = lower_extension(name);
  if (extension == ".gz") return is_named_as_json(name.substr(0, name.size() - extension.size()));
  return extension == ".json" || extension == ".jsonl" || extension == ".ndjson";
}

bool is_named_as_table(const std::string& name) {
  const std::set<std::string> others = {".csv",  ".tsv", ".tab", ".psv", ".xlsx",
                                        ".xlsm", ".ods", ".gz",  ".zip"};
  return is_named_as_json(name) || others.contains(lower_extension(name));
}

// What macOS, Windows and Excel leave in a folder.
bool is_litter(const std::string& name) {
  const std::string file = std::filesystem::path(name).filename();
  return name.starts_with("__MACOSX/") || file.starts_with('.') || file.starts_with("~$") ||
         file == "Thumbs.db" || file == "desktop.ini";
}

std::string listed(std::span<const std::string> names) {
  constexpr size_t max_names = 10;
  return fmt::format("{}{}", fmt::join(names.first(std::min(names.size(), max_names)), ", "),
                     names.size() > max_names ? ", ..." : "");
}

// Reads one path, through whatever it is packed in. It passes on what the readers give, with the
// name of the file at hand.
class PathReader : public Sink {
 public:
  PathReader(const FileOptions& options, Sink& sink, bool is_one_of_several)
      : options_(options), sink_(sink), shows_name_(is_one_of_several) {}

  void read_path(const std::string& path, XXH3_state_t& digest) {
    const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
    FILE* file = path == "-" ? stdin : opened.get();
    if (file == nullptr) refuse_call(fmt::format("open \"{}\"", path));
    struct stat status {};
    const bool is_regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    Stream bytes([&](std::string& buffer) {
      return append_chunk(buffer, [&](char* chunk, size_t room) {
        const size_t got = std::fread(chunk, 1, room, file);
        if (std::ferror(file) != 0) refuse_call(fmt::format("read \"{}\"", path));
        XXH3_128bits_update(&digest, chunk, got);
        packed_bytes_ += got;
        if (is_regular && got > 0) {
          sink_.show_share_read(static_cast<double>(packed_bytes_) /
                                static_cast<double>(status.st_size));
        }
        return got;
      });
    });
    name_ = path;
    try {
      read(bytes, 0, is_regular ? opened.get() : nullptr);
    } catch (const Failure& failure) {
      if (!shows_name_) throw;
      throw Failure(name_ + ": " + failure.what(), failure.hint, failure.sqlstate);
    }
  }

  // Whether some file was not empty.
  bool has_read() const { return has_read_; }

  ColumnNames& names() override { return sink_.names(); }
  void begin_file(const std::string& name) override {
    names().begin_file();
    sink_.begin_file(name);
  }
  void add_column(const std::string& name) override { sink_.add_column(name); }
  void add_row(const Row& row) override { sink_.add_row(row); }
  void end_file(bool has_fixed_columns) override { sink_.end_file(has_fixed_columns); }
  void say(Message message) override {
    message.file = name_;
    if (shows_name_) message.text = name_ + ": " + message.text;
    sink_.say(std::move(message));
  }

 private:
  // `whole_file` has the same bytes, if they lie in a file.
  void read(Stream& bytes, int nesting, FILE* whole_file = nullptr) {
    const std::string_view head = bytes.peek(512);
    const bool is_gzip = head.starts_with("\x1F\x8B");
    if (!is_gzip && !head.starts_with("PK\3\4") && !head.starts_with("PK\5\6")) {
      refuse_other_bytes(head);
      return read_text(bytes);
    }
    if (nesting == max_nesting) {
      throw Failure(fmt::format("archives are nested more than {} deep", max_nesting),
                    "Unpack the file first.");
    }
    if (is_gzip) {
      Stream inner = gunzipped(bytes);
      return read_unpacked(inner, nesting + 1);
    }
    // A zip archive has its list of members at its end.
    const File copy = whole_file != nullptr ? File(nullptr, std::fclose) : spooled(bytes);
    bytes.drain([](std::string_view /*chunk*/) {});
    read_zip(Zip(fileno(copy ? copy.get() : whole_file)), nesting + 1);
  }

  void check_unpacking(uint64_t further_bytes) const {
    const uint64_t limit = std::max(always_unpacked_bytes, max_unpacking_ratio * packed_bytes_);
    if (further_bytes <= limit && unpacked_bytes_ <= limit - further_bytes) return;
    throw Failure(
        fmt::format("the file unpacks to more than {} times its size", max_unpacking_ratio),
        "If that is right, unpack it first.");
  }

  void read_unpacked(Stream& inner, int nesting) {
    Stream counted([&](std::string& buffer) {
      const std::string_view chunk = inner.peek(1);
      check_unpacking(chunk.size());
      unpacked_bytes_ += chunk.size();
      buffer += chunk;
      inner.skip(chunk.size());
      return !chunk.empty();
    });
    read(counted, nesting);
  }

  void read_text(Stream& bytes) {
    Stream text = decoded(bytes, options_.encoding);
    const std::string_view head = text.peek(4096);
    if (!options_.delimiter) refuse_other_text(head);
    const bool is_empty = head.find_first_not_of(" \t\r\n") == std::string_view::npos;
    const bool is_json =
        !options_.delimiter && !is_empty && (starts_as_json(head) || is_named_as_json(name_));
    read_file(!is_json, [&] {
      is_json ? read_json(text, options_, *this) : read_delimited(text, options_, *this);
    });
  }

  void read_file(bool has_fixed_columns, FunctionRef<void()> read_rows) {
    begin_file(name_);
    try {
      read_rows();
      has_read_ = true;
    } catch (const EmptyFile& empty) {
      if (!shows_name_) throw;
      say({"empty_file", fmt::format("{}, and is left out", empty.what()), "", {}});
    }
    end_file(has_fixed_columns);
  }

  bool matches_member_option(const std::string& name) const {
    const char* pattern = options_.member.c_str();
    return name == pattern || fnmatch(pattern, name.c_str(), 0) == 0 ||
           fnmatch(pattern, std::filesystem::path(name).filename().c_str(), 0) == 0;
  }

  // Those that --member names; or else those named as tables are; or else all.
  std::set<std::string> chosen_members(const Zip& zip) {
    const bool by_option =
        !options_.member.empty() && !std::exchange(has_used_member_option_, true);
    std::vector<std::string> chosen;
    std::vector<std::string> others;
    for (const Zip::Member& member : zip.members()) {
      if (is_litter(member.name)) continue;
      const bool fits =
          by_option ? matches_member_option(member.name) : is_named_as_table(member.name);
      (fits ? chosen : others).push_back(member.name);
    }
    if (chosen.empty() && by_option) {
      throw Failure(fmt::format("the archive has no member \"{}\"", options_.member),
                    fmt::format("It has: {}.", listed(others)));
    }
    if (chosen.empty()) std::swap(chosen, others);
    if (chosen.empty()) throw Failure("the archive has no files");
    if (!others.empty() && !by_option) {
      say({"member",
           fmt::format("left out, unless --member names them: {}", listed(others)),
           "",
           {}});
    }
    return {chosen.begin(), chosen.end()};
  }

  void read_zip(const Zip& zip, int nesting) {
    refuse_other_zip(zip);
    if (is_workbook(zip)) return read_file(true, [&] { read_workbook(zip, options_, *this); });
    const std::set<std::string> chosen = chosen_members(zip);
    uint64_t declared = 0;
    for (const Zip::Member& member : zip.members()) {
      if (!chosen.contains(member.name)) continue;
      check_unpacking(member.size);
      check_unpacking(declared += member.size);
    }
    const std::string archive = name_;
    shows_name_ = true;
    zip.for_each([&](const Zip::Member& member, Stream& bytes) {
      if (!chosen.contains(member.name)) return;
      name_ = archive == "-" ? member.name : archive + "/" + member.name;
      read_unpacked(bytes, nesting);
    });
  }

  const FileOptions& options_;
  Sink& sink_;
  std::string name_;
  bool shows_name_;
  bool has_read_ = false;
  bool has_used_member_option_ = false;
  uint64_t packed_bytes_ = 0;
  uint64_t unpacked_bytes_ = 0;
};

}  // namespace

void report(Sink& sink, const char* kind, const LineCount& rows, std::string_view what) {
  if (rows.count == 0) return;
  const bool one = rows.count == 1;
  sink.say({kind,
            fmt::format("{} {} {} ({} {}{})", rows.count, one ? "row has" : "rows have", what,
                        one ? "line" : "lines", fmt::join(rows.first_lines, ", "),
                        rows.count > rows.first_lines.size() ? ", ..." : ""),
            "", rows});
}

std::string read_files(std::span<const std::string> paths, const FileOptions& options, Sink& sink) {
  XXH3_state_t digest{};
  XXH3_128bits_reset(&digest);
  bool has_read = false;
  for (const std::string& path : paths) {
    PathReader reader(options, sink, paths.size() > 1);
    reader.read_path(path, digest);
    has_read = has_read || reader.has_read();
  }
  if (!has_read) throw Failure("no file has any rows", "One needs a header line at least.");
  const XXH128_hash_t hash = XXH3_128bits_digest(&digest);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace rinse::client
