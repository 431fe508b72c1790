#include "client/files/tabulator.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/failure.h"
#include "client/files/names.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

bool looks_like_total(const Record& record) {
  size_t first = 0;
  while (first < record.size() && is_blank(record[first])) ++first;
  std::string_view label = record[first];
  if (label.ends_with(':')) label.remove_suffix(1);
  for (const std::string_view word : {"total", "totals", "grand total", "sum"}) {
    if (ascii::equal_ignoring_case(label, word)) return true;
  }
  return false;
}

}  // namespace

Tabulator::Tabulator(const Layout& layout, char delimiter, Sink& sink)
    : layout_(layout), delimiter_(delimiter), sink_(sink), header_rows_left_(layout.header_rows) {
  for (const Message& message : layout.messages) sink.say(message);
  const std::vector<std::string>& header = layout.header;
  // A spreadsheet may pad each line to its last column.
  const size_t named = header.rend() - std::find_if_not(header.rbegin(), header.rend(), is_blank);
  names_ = sink.names().add(std::span(header).first(std::min(header.size(), max_columns)));
  add_columns(named);
}

// A last column without a name is made only when a row has a value for it.
void Tabulator::add_columns(size_t width) {
  if (width > max_columns) {
    throw Failure(
        fmt::format("the file has {} columns, and a table can take {} of them", width, max_columns),
        "Split the file, or name the right separator with --delimiter.");
  }
  while (fields_.size() < width) {
    sink_.add_column(names_[fields_.size()]);
    fields_.emplace_back();
  }
}

void Tabulator::note_strays(const Record& record) {
  if (record.marks.is_cut) {
    cut_.add(record.line);
  } else if (record.marks.has_stray_quotes) {
    stray_quotes_.add(record.line);
  }
  if (record.marks.has_stray_break) stray_breaks_.add(record.line);
  if (record.marks.may_hide_rows) hidden_rows_.add(record.line);
}

// False for the header, an empty row or a comment.
bool Tabulator::accepts(const Record& record) {
  const size_t width = layout_.header.size();
  if (record.used() == 0) {
    if (header_rows_left_ > 0) return false;
    if (record.size() > 1) {
      empty_rows_.add(record.line);
    } else if (width == 1 && record.marks.has_quotes) {
      return true;
    } else if (width == 1) {
      empty_lines_.add(record.line);
    }
    return false;
  }
  if (header_rows_left_ > 0) {
    --header_rows_left_;
    header_text_ = record.text();
    return false;
  }
  const bool is_comment = layout_.has_comments && record.size() != width &&
                          !record.marks.has_quotes && record[0].starts_with("# ");
  if (is_comment) comments_.add(record.line);
  return !is_comment;
}

void Tabulator::find_extra(const Record& record) {
  const size_t width = layout_.header.size();
  const size_t used = record.used();
  extra_.clear();
  for (size_t i = width; i < used; ++i) {
    if (i > width) extra_ += delimiter_;
    extra_ += record[i];
  }
  // A delimiter inside a value shifts the rest, and an empty last field must not hide that.
  if (used <= width && record.size() > layout_.usual_size) extra_ = delimiter_;
  if (!extra_.empty()) too_long_.add(record.line);
  if (extra_.empty() && record.marks.is_cut) extra_ = "(the file ends inside quotes)";
}

void Tabulator::add_row(const Record& record) {
  const size_t width = layout_.header.size();
  add_columns(std::min(record.used(), width));
  for (size_t i = 0; i < fields_.size(); ++i) {
    fields_[i] = record[i];
    while (layout_.spaced && fields_[i].starts_with(' ')) fields_[i].remove_prefix(1);
  }
  find_extra(record);
  const bool is_short = record.size() < width &&
                        (layout_.header_rows == 0 ? record.size() < fields_.size()
                                                  : !is_blank(layout_.header[record.size()]));
  if (is_short) too_short_.add(record.line);
  if (width > 1 && record.text() == header_text_) repeated_headers_.add(record.line);
  total_line_ = looks_like_total(record) ? record.line : 0;
  sink_.add_row(
      {fields_, extra_, is_short && !layout_.is_ragged ? width - record.size() : 0, &record});
}

void Tabulator::take(const Record& record) {
  note_strays(record);
  if (!accepts(record)) return;
  // In a file of one column, an empty line is how COPY writes a NULL.
  if (empty_lines_.count > 0) {
    std::fill(fields_.begin(), fields_.end(), std::string_view());
    for (uint64_t i = 0; i < empty_lines_.count; ++i) sink_.add_row({fields_, {}, 0});
    empty_lines_ = {};
  }
  add_row(record);
}

void Tabulator::finish() {
  report(sink_, "too_long", too_long_,
         fmt::format("more fields than the header, kept in the column {}", extra_column));
  report(sink_, "too_short", too_short_, "fewer fields than the header, filled with NULL");
  report(sink_, "stray_quote", stray_quotes_, "a stray quote");
  report(sink_, "cut", cut_, "a quote that the file's end cuts short, kept as text");
  report(sink_, "stray_break", stray_breaks_,
         "a stray carriage return or line feed, kept in its field");
  report(sink_, "hidden_rows", hidden_rows_,
         "a quoted field whose lines look like rows, kept as one value");
  report(sink_, "repeated_header", repeated_headers_, "the header's names again, kept as values");
  report(sink_, "comment", comments_, "only a comment, left out");
  report(sink_, "empty_row", empty_rows_, "only empty fields, left out");
  report(sink_, "empty_row", empty_lines_, "no value and no row after it, left out");
  if (total_line_ != 0) {
    sink_.say({"total",
               fmt::format("line {} looks like a total, and is kept as a row", total_line_),
               "",
               {1, {total_line_}}});
  }
}

}  // namespace rinse::client
