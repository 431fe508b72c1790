#include "client/sheets/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "client/files/read.h"
#include "client/files/stream.h"
#include "client/sheets/cells/answer.h"
#include "client/sheets/cells/reference.h"
#include "client/sheets/layout.h"
#include "client/sheets/sheets.h"
#include "client/terminal.h"

namespace rinse::client::sheets {
namespace {

// Finds the headings itself, since a sort may have moved them down among the lines.
class LineSink : public Sink {
 public:
  LineSink(const std::vector<std::string>& columns, bool has_unknown_encoding,
           FunctionRef<void(Line)> take)
      : headings_(own_headings.begin(), own_headings.end()),
        has_unknown_encoding_(has_unknown_encoding),
        take_(take) {
    for (const std::string& column : columns) headings_.push_back(heading_of_column(column));
  }

  void begin_file(const std::string& /*name*/) override {}
  void add_column(const std::string& /*name*/) override {}

  void add_row(const Row& row) override {
    if (row.record == nullptr) return;
    Record record = *row.record;
    record.line -= breaks_in_cells_;
    breaks_in_cells_ += row.record->last_line - row.record->line;
    if (is_headings(record)) {
      find_places(record);
      for (const Record& above : std::exchange(above_headings_, {})) give(above);
    } else if (!places_.empty()) {
      give(record);
    } else if (has_reference(record) && above_headings_.size() < commands::max_questions) {
      above_headings_.push_back(std::move(record));
    }
  }

  void end_file(bool /*has_fixed_columns*/) override {}

  void say(Message message) override {
    has_other_sheets_ = has_other_sheets_ || message.kind == "sheet";
    // The others do no harm here.
    for (const char* kind : {"cut", "hidden_rows", "no_result"}) {
      if (message.kind == kind) terminal::say(message);
    }
  }

  bool has_headings() const { return !places_.empty(); }
  bool has_other_sheets() const { return has_other_sheets_; }

 private:
  static bool has_cell(const Record& record, FunctionRef<bool(std::string_view)> test) {
    for (size_t i = 0; i < record.size(); ++i) {
      if (test(trimmed(record[i]))) return true;
    }
    return false;
  }

  static bool has_reference(const Record& record) {
    return has_cell(record, [](std::string_view cell) { return reference_from(cell).has_value(); });
  }

  static bool is_headings(const Record& record) {
    const auto is_first = [](std::string_view cell) {
      return cell.size() < 24 && loose_heading(cell) == loose_heading(own_headings[at_reference]);
    };
    return has_cell(record, is_first) && !has_reference(record);
  }

  void find_places(const Record& record) {
    places_.assign(headings_.size(), std::nullopt);
    for (size_t place = 0; place < headings_.size(); ++place) {
      const bool is_own = place < at_record;
      std::vector<size_t> found;
      for (size_t i = 0; i < record.size(); ++i) {
        if (is_own ? loose_heading(record[i]) == loose_heading(headings_[place])
                   : trimmed(record[i]) == headings_[place]) {
          found.push_back(i);
        }
      }
      if (found.size() == 1) places_[place] = found[0];
      if (found.size() > 1 &&
          (place == at_reference || place == at_answer || place == at_new_value)) {
        throw Failure(
            fmt::format("the sheet has {} columns \"{}\"", found.size(), headings_[place]),
            "Rename or delete all but the one that counts.");
      }
    }
    // Either may have been renamed, and then its answers would be lost.
    for (const size_t place : {at_answer, at_new_value}) {
      if (places_[place]) continue;
      throw Failure(fmt::format("the sheet has no column \"{}\"", headings_[place]),
                    "Give it that heading again, or add an empty one.");
    }
  }

  void give(const Record& record) {
    Line line{record.line, {}, CellType::unknown, has_unknown_encoding_};
    for (const std::optional<size_t>& field : places_) {
      line.cells.push_back(field ? std::optional<std::string>(record[*field]) : std::nullopt);
    }
    if (record.is_of_sheet) {
      const bool is_typed =
          std::count(record.typed.begin(), record.typed.end(), places_[at_new_value]) > 0;
      line.new_value_type = is_typed ? CellType::number : CellType::text;
    }
    take_(std::move(line));
  }

  std::vector<std::string> headings_;
  bool has_unknown_encoding_;
  FunctionRef<void(Line)> take_;
  // The field of each Place; empty until the headings have come.
  std::vector<std::optional<size_t>> places_;
  std::vector<Record> above_headings_;
  uint64_t breaks_in_cells_ = 0;
  bool has_other_sheets_ = false;
};

std::string first_bytes(const std::string& path) {
  std::string bytes(2, '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), 2);
  return bytes;
}

}  // namespace

bool Line::is_answered() const {
  return word_of((*this)[at_answer]) != Word::none || !trimmed((*this)[at_new_value]).empty();
}

void read_lines(const std::string& path, const std::string& encoding,
                const std::vector<std::string>& columns, FunctionRef<void()> start,
                FunctionRef<void(Line)> take) {
  if (path == "-" || std::filesystem::is_fifo(path))
    throw Failure("the sheet must be a file, since it may be read twice");
  FileOptions options;
  options.header_line = 0;
  options.meets_decimal_commas = true;
  options.decimal_mark = '.';
  const std::string mark = first_bytes(path);
  if (mark == "\xFF\xFE" || mark == "\xFE\xFF") options.encoding = "UTF-16";
  if (!encoding.empty()) options.encoding = encoding;

  bool has_other_sheets = false;
  const auto read = [&](bool has_unknown_encoding) {
    start();
    LineSink sink(columns, has_unknown_encoding, take);
    read_files({&path, 1}, options, sink);
    has_other_sheets = sink.has_other_sheets();
    return sink.has_headings();
  };
  try {
    if (read(false)) return;
  } catch (const WrongEncoding&) {
    if (!encoding.empty()) throw;
    // References and answers are ASCII, and this encoding takes any bytes.
    options.encoding = "LATIN1";
    if (read(true)) return;
  }
  // Another sheet of the workbook may have been put first.
  options.sheet = name_of_sheet;
  if (has_other_sheets && read(false)) return;
  throw Failure(fmt::format("\"{}\" has no column {}, which says what each line is about", path,
                            own_headings[at_reference]),
                "Answer in a sheet from rinse review TABLE --out FILE, and keep its first column.");
}

}  // namespace rinse::client::sheets
