#include "client/files/records.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "client/failure.h"
#include "client/files/lines.h"

namespace rinse::client {

using Outcome = Splitter::Outcome;

RecordReader::RecordReader(LineSource source, const Dialect& dialect, uint64_t first_line,
                           size_t width)
    : source_(std::move(source)),
      dialect_(dialect),
      width_(width),
      is_width_given_(width > 0),
      splitter_(dialect),
      trial_(dialect),
      next_number_(first_line) {}

bool RecordReader::take_line() {
  if (waiting_.empty()) {
    line_ = source_();
    number_ = next_number_++;
    bytes_read_ += line_.size();
  } else {
    taken_ = std::move(waiting_.front().text);
    line_ = taken_;
    number_ = waiting_.front().number;
    waiting_.pop_front();
  }
  return !line_.empty();
}

// Boyer and Moore's vote for the majority.
void RecordReader::learn_width(size_t fields) {
  if (is_width_given_ || fields < 2) return;
  if (votes_for_width_ == 0) width_ = fields;
  votes_for_width_ = fields == width_ ? votes_for_width_ + 1 : votes_for_width_ - 1;
}

void RecordReader::put_back(HeldLines lines) {
  for (const HeldLine& line : lines) bytes_put_back_ += line.text.size();
  // Otherwise a file in which each line opens a quote could take quadratic time.
  if (bytes_put_back_ > 8 * bytes_read_ + (4 << 20)) {
    throw Failure(fmt::format("line {} is one of many that open a quote that does not close",
                              lines.front().number - 1),
                  "If quotes are ordinary text in this file, give --quote none.");
  }
  waiting_.insert(waiting_.begin(), std::move_iterator(lines.begin()),
                  std::move_iterator(lines.end()));
}

// The parts of a line between its breaks outside quotes.
std::vector<std::string_view> RecordReader::cut_at_breaks(std::string_view line) const {
  std::vector<std::string_view> parts;
  const size_t body = body_of(line).size();
  size_t start = 0;
  bool in_quotes = false;
  for (size_t i = 0; i < body; ++i) {
    if (line[i] == dialect_.quote) in_quotes = !in_quotes;
    if (in_quotes || !is_line_break(line[i]) || is_line_break(line[i + 1])) continue;
    parts.push_back(line.substr(start, i + 1 - start));
    start = i + 1;
  }
  parts.push_back(line.substr(start));
  return parts;
}

// In a file that was put together from others, CR ends some lines and LF the rest.
bool RecordReader::split_if_several_rows(std::span<const std::string_view> parts) {
  const auto fields_of = [&](std::string_view part) {
    trial_.read_alone(part, width_);
    return trial_.record().size();
  };
  const size_t width = is_width_given_ ? width_ : std::max<size_t>(fields_of(parts.front()), 2);
  HeldLines lines;
  size_t whole = 0;
  for (const std::string_view part : parts) {
    if (body_of(part).empty()) continue;
    whole += fields_of(part) == width ? 1 : 0;
    lines.push_back({std::string(part), number_});
  }
  if (lines.size() > 1 && whole < 2) return false;
  put_back(std::move(lines));
  return true;
}

bool RecordReader::is_whole_row(std::string_view line) {
  if (static_cast<size_t>(std::count(line.begin(), line.end(), dialect_.delimiter)) + 1 < width_) {
    return false;
  }
  trial_.read_alone(line, width_);
  return trial_.record().size() == width_;
}

bool RecordReader::are_whole_rows(std::string_view first, const HeldLines& later) {
  constexpr int clear_lead = 4;
  if (width_ < 2) return false;
  // The first line and the last are the telling ones, since each has other fields besides.
  const bool has_whole_ends = is_whole_row(later.back().text) && is_whole_row(first);
  if (!has_whole_ends && later.size() < clear_lead) return false;
  int lead = 0;
  for (const HeldLine& line : later) {
    if (!body_of(line.text).empty()) lead += is_whole_row(line.text) ? 1 : -1;
  }
  return has_whole_ends ? lead >= 0 : lead >= clear_lead && is_whole_row(first);
}

// Of a record that is right by the standard, as two ditto marks and all between them are.
bool RecordReader::has_swallowed_rows(std::string_view first, const HeldLines& later) {
  if (!are_whole_rows(first, later)) return false;
  Record& record = splitter_.record();
  const char delimiter = dialect_.delimiter;
  // Prose has a space after a comma.
  size_t like_delimiters = 0;
  bool has_lone_quote = false;
  for (size_t i = 0; i < record.size(); ++i) {
    const std::string_view field = record[i];
    if (field.find_first_of("\r\n") == std::string_view::npos) continue;
    for (size_t at = 0; at < field.size(); ++at) {
      like_delimiters += field[at] == delimiter && field.substr(at + 1, 1) != " " ? 1 : 0;
    }
    has_lone_quote = has_lone_quote || field.front() == delimiter || field.back() == delimiter;
  }
  const bool is_plain = record.size() != width_ || has_lone_quote || like_delimiters >= 3;
  record.marks.may_hide_rows = is_plain || like_delimiters > 0 || later.size() >= 3;
  return is_plain && !dialect_.trusts_quotes;
}

// False, with the further lines put back, if the quote that `first` leaves open is a stray one.
bool RecordReader::read_to_closing_quote(const HeldLine& first) {
  // So many rows need no closing quote to give themselves away, which keeps memory flat.
  constexpr size_t enough_lines = 200;
  HeldLines later;
  size_t bytes = 0;
  Outcome outcome = Outcome::in_quotes;
  while (outcome == Outcome::in_quotes && bytes <= max_record_bytes && take_line()) {
    later.push_back({std::string(line_), number_});
    bytes += line_.size() + sizeof(HeldLine);
    outcome = splitter_.go_on(line_);
    if (outcome == Outcome::in_quotes && later.size() == enough_lines && !dialect_.trusts_quotes &&
        are_whole_rows(first.text, later)) {
      break;
    }
  }
  if (outcome == Outcome::ended && !has_swallowed_rows(first.text, later)) return true;
  put_back(std::move(later));
  return false;
}

const Record* RecordReader::next() {
  bool has_stray_break = false;
  if (!take_line()) return nullptr;
  if (has_inner_break(line_)) {
    const std::vector<std::string_view> parts = cut_at_breaks(line_);
    if (parts.size() > 1 && split_if_several_rows(parts)) return next();
    has_stray_break = parts.size() > 1;
  }

  Record& record = splitter_.record();
  const uint64_t number = number_;
  uint64_t last_number = number;
  if (const Outcome outcome = splitter_.start(line_); outcome != Outcome::ended) {
    const HeldLine first = {std::string(line_), number};
    if (outcome == Outcome::in_quotes && read_to_closing_quote(first)) {
      last_number = number_;
    } else {
      splitter_.read_alone(first.text, width_);
      record.marks.is_cut = outcome == Outcome::in_quotes && !is_line_break(first.text.back());
    }
  }
  record.line = number;
  record.last_line = last_number;
  record.marks.has_stray_break = has_stray_break;
  learn_width(record.size());
  return &record;
}

}  // namespace rinse::client
