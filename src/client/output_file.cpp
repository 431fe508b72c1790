#include "client/output_file.h"

#include <csv.h>
#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "client/failure.h"
#include "client/terminal.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

// Such as -12, +1.5, -1,5 or -2e-07.
bool is_signed_number(std::string_view text) {
  if (text.size() < 2 || (text[0] != '-' && text[0] != '+')) return false;
  for (size_t i = 1; i < text.size(); ++i) {
    const char c = ascii::to_lower(text[i]);
    const bool in_exponent = (c == 'e' && ascii::is_digit(text[i - 1])) ||
                             ((c == '-' || c == '+') && ascii::to_lower(text[i - 1]) == 'e');
    if (!ascii::is_digit(c) && c != '.' && c != ',' && !in_exponent) return false;
  }
  return ascii::is_digit(text.back());
}

bool would_run_as_formula(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string_view::npos && std::strchr("=+-@", text[start]) != nullptr &&
         !is_signed_number(text.substr(start));
}

}  // namespace

OutputFile::OutputFile(std::filesystem::path path)
    : path_(std::move(path)),
      partial_path_(path_.string() + ".partial"),
      file_(std::fopen(partial_path_.c_str(), "wb")) {
  if (file_ == nullptr) fail();
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::remove(partial_path_.c_str());
}

void OutputFile::fail() const {
  throw Failure(fmt::format("cannot write \"{}\": {}", path_.string(), std::strerror(errno)));
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) < text.size()) fail();
}

void OutputFile::write_field(std::string_view text, bool guard_formulas) {
  if (guard_formulas && would_run_as_formula(text)) {
    write_field("'" + std::string(text), false);
  } else if (!text.empty() && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
    write(text);
  } else if (csv_fwrite(file_, text.data(), text.size()) != 0) {
    fail();
  }
}

uint64_t OutputFile::write_csv(Connection& connection, const std::string& query,
                               bool guard_formulas) {
  uint64_t rows = 0;
  connection.stream(query, [&](const PGresult& result) {
    const int columns = PQnfields(&result);
    for (int column = 0; column < columns && rows == 0; ++column) {
      write_field(PQfname(&result, column), guard_formulas);
      write(column + 1 < columns ? "," : "\n");
    }
    if (PQntuples(&result) == 0) return;
    for (int column = 0; column < columns; ++column) {
      if (PQgetisnull(&result, 0, column) == 0)
        write_field(PQgetvalue(&result, 0, column), guard_formulas);
      write(column + 1 < columns ? "," : "\n");
    }
    if (++rows % 4096 == 0)
      terminal::show_progress(fmt::format("Writing {}: {} rows", path_.string(), rows));
  });
  terminal::clear_progress();
  return rows;
}

void OutputFile::write_csv_row(std::span<const std::string> fields) {
  for (size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].empty()) write_field(fields[i], true);
    write(i + 1 < fields.size() ? "," : "\n");
  }
}

void OutputFile::finish() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0 ||
      std::rename(partial_path_.c_str(), path_.c_str()) != 0) {
    fail();
  }
}

void set_aside(const std::filesystem::path& file) {
  std::filesystem::path other = file;
  for (int number = 1; std::filesystem::exists(other); ++number) {
    other.replace_filename(
        fmt::format("{}.old{}{}", file.stem().string(), number, file.extension().string()));
  }
  std::filesystem::rename(file, other);
  terminal::say(fmt::format("\"{}\" may hold your edits, so it is kept as \"{}\"", file.string(),
                            other.filename().string()));
}

void write_text(const std::filesystem::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.finish();
}

}  // namespace rinse::client
