#include "client/workbooks/workbook.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "client/failure.h"
#include "client/files/tabulator.h"
#include "client/workbooks/book.h"
#include "client/workbooks/cell_text.h"
#include "client/workbooks/text_numbers.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

bool is_xlsx(const Zip& zip) { return zip.has("xl/workbook.xml"); }

std::string sheet_names(const Book& book, FunctionRef<bool(const Sheet&)> test) {
  std::vector<std::string> names;
  for (const Sheet& sheet : book.sheets) {
    if (test(sheet)) names.push_back(fmt::format("\"{}\"", sheet.name));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

Sheet& named_sheet(Book& book, const std::string& name) {
  for (Sheet& sheet : book.sheets) {
    if (ascii::equal_ignoring_case(sheet.name, name)) return sheet;
  }
  for (size_t i = 0; i < book.sheets.size(); ++i) {
    if (name == std::to_string(i + 1)) return book.sheets[i];
  }
  throw Failure(fmt::format("the workbook has no sheet \"{}\"", name),
                fmt::format("It has: {}.", sheet_names(book, [](const Sheet&) { return true; })));
}

// The first that has values, and that is not hidden if there is such a one.
Sheet& first_sheet(Book& book, Sink& sink) {
  Sheet* chosen = nullptr;
  for (Sheet& sheet : book.sheets) {
    if (sheet.cells.empty()) continue;
    if (chosen == nullptr || (chosen->is_hidden && !sheet.is_hidden)) chosen = &sheet;
  }
  if (chosen == nullptr) throw EmptyFile("the workbook has no values");
  const std::string others = sheet_names(
      book, [&](const Sheet& sheet) { return &sheet != chosen && !sheet.cells.empty(); });
  if (!others.empty()) {
    sink.say({"sheet",
              fmt::format("the sheet \"{}\" is read, and not {}; --sheet names another",
                          chosen->name, others),
              "",
              {}});
  }
  return *chosen;
}

// The rows of a sheet as records of one width, from its first column that has a value.
class SheetRecords {
 public:
  SheetRecords(const Book& book, Sheet& sheet, const FileOptions& options)
      : book_(book),
        cells_(sheet.cells),
        meets_decimal_commas_(options.meets_decimal_commas),
        text_numbers_(options.decimal_mark) {
    for (const NumberFormat& format : book.formats) styles_.push_back(style_of(format));
    const auto by_place = [](const Cell& a, const Cell& b) {
      return std::pair(a.row, a.column) < std::pair(b.row, b.column);
    };
    if (!std::is_sorted(cells_.begin(), cells_.end(), by_place)) {
      std::stable_sort(sheet.cells.begin(), sheet.cells.end(), by_place);
    }
    for (const Cell& cell : cells_) {
      first_column_ = std::min(first_column_, cell.column);
      end_column_ = std::max(end_column_, cell.column + 1);
      note(cell);
    }
    if (end_column_ - first_column_ > static_cast<int32_t>(max_columns)) {
      throw Failure(fmt::format("the sheet has {} columns, and a table can take {} of them",
                                end_column_ - first_column_, max_columns),
                    "Look for a stray value far to the right.");
    }
    for (const CellRange& range : sheet.merges) {
      if (range.first_column >= first_column_ && range.last_column > range.first_column) {
        merges_[range.first_row].push_back(
            {static_cast<size_t>(range.first_column - first_column_),
             static_cast<size_t>(range.last_column - first_column_)});
      }
    }
  }

  // False after the last row that has a cell.
  bool next(Record& record) {
    if (at_ == cells_.size()) return false;
    const int32_t row = cells_[at_].row;
    record.clear();
    record.line = record.last_line = row + 1;
    record.is_of_sheet = true;
    if (merges_.contains(row)) record.merges = merges_[row];
    bool lacks_result = false;
    std::set<TextNumbers::Outcome> outcomes;
    for (; at_ < cells_.size() && cells_[at_].row == row; ++at_) {
      const Cell& cell = cells_[at_];
      const size_t place = cell.column - first_column_;
      if (place < record.size()) throw Failure("the workbook is damaged: it has a cell twice");
      while (record.size() < place) record.add("");
      std::string text = text_of(cell);
      if (cell.kind == Cell::Kind::number) {
        record.typed.push_back(place);
      } else {
        outcomes.insert(text_numbers_.settle(cell.column, text));
      }
      record.add(text);
      lacks_result = lacks_result || cell.kind == Cell::Kind::no_result;
    }
    while (record.size() < static_cast<size_t>(end_column_ - first_column_)) record.add("");
    if (lacks_result) without_results_.add(record.line);
    for (const TextNumbers::Outcome outcome : outcomes) settled_[outcome].add(record.line);
    return true;
  }

  // The names are those of the columns in turn. The records then begin anew.
  void fit_to_uses(const std::vector<std::string>& names, const FileOptions& options) {
    for (size_t i = 0; options.use_of && i < names.size(); ++i) {
      text_numbers_.note_use(first_column_ + static_cast<int>(i), options.use_of(names[i]));
    }
    at_ = 0;
    settled_.clear();
    without_results_ = {};
  }

  void report_to(Sink& sink) {
    using Outcome = TextNumbers::Outcome;
    report(sink, "no_result", without_results_,
           "a formula that was saved without its result, taken as NULL");
    report(sink, "text_number", settled_[Outcome::rewritten],
           "a text such as 1,250 or 1.250 among numbers, taken to have a decimal comma");
    report(sink, "text_number", settled_[Outcome::marked],
           "a text such as 1,250 among numbers, marked as having two readings; retype it, or "
           "state the decimal mark");
    report(sink, "text_number", settled_[Outcome::doubtful],
           "a text such as 1,250, which may be read as 1250 unless you state the decimal mark");
  }

 private:
  const NumberStyle& style_for(const Cell& cell) const {
    static const NumberStyle general;
    return cell.index < styles_.size() ? styles_[cell.index] : general;
  }

  void note(const Cell& cell) {
    if (cell.kind != Cell::Kind::number) {
      const std::string text = text_of(cell);
      meets_decimal_commas_ = meets_decimal_commas_ || has_decimal_comma(text);
      text_numbers_.note_text(cell.column, text);
    } else if (!style_for(cell).has_date && !style_for(cell).has_time) {
      text_numbers_.note_number(cell.column, cell.number);
    }
  }

  std::string text_of(const Cell& cell) const {
    if (cell.kind == Cell::Kind::no_result) return "";
    if (cell.kind == Cell::Kind::number) {
      const NumberStyle& style = style_for(cell);
      std::string text = number_text(cell.number, style, book_.counts_days_from_1904);
      if (cell.number != std::trunc(cell.number) && !style.has_date && !style.has_time) {
        text_numbers_.fit_typed(cell.column, meets_decimal_commas_, text);
      }
      return text;
    }
    const auto& texts = cell.kind == Cell::Kind::own_text ? book_.own_texts : book_.shared_texts;
    if (cell.index >= texts.size())
      throw Failure("the workbook is damaged: a cell's text is missing");
    return texts[cell.index];
  }

  const Book& book_;
  const std::deque<Cell>& cells_;
  bool meets_decimal_commas_;
  TextNumbers text_numbers_;
  std::map<TextNumbers::Outcome, LineCount> settled_;
  std::vector<NumberStyle> styles_;
  std::map<int32_t, std::vector<Record::Merge>> merges_;
  int32_t first_column_ = max_sheet_columns;
  int32_t end_column_ = 0;
  size_t at_ = 0;
  LineCount without_results_;
};

LineCount rows_with_tall_cells(const Sheet& sheet, uint64_t first_line) {
  std::vector<uint64_t> lines;
  for (const CellRange& range : sheet.merges) {
    const uint64_t line = range.first_row + 1;
    if (range.last_row > range.first_row && line >= first_line) lines.push_back(line);
  }
  std::sort(lines.begin(), lines.end());
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  LineCount rows;
  for (const uint64_t line : lines) rows.add(line);
  return rows;
}

void read_sheet(const Book& book, Sheet& sheet, const FileOptions& options, Sink& sink) {
  SheetRecords records(book, sheet, options);
  Record record;
  const auto next = [&] {
    while (records.next(record)) {
      if (record.used() > 0 && record.line >= options.header_line) return true;
    }
    return false;
  };
  std::vector<Record> sample;
  while (sample.size() < sample_rows && next()) sample.push_back(record);
  const Layout layout = find_layout(sample, options);

  Tabulator tabulator(layout, ',', sink);
  records.fit_to_uses(tabulator.names(), options);
  while (next()) {
    if (record.line >= layout.first_line) tabulator.take(record);
  }
  tabulator.finish();
  records.report_to(sink);
  report(sink, "merged", rows_with_tall_cells(sheet, layout.first_line + layout.header_rows),
         "a cell merged with those below it, which are NULL");
}

}  // namespace

bool is_workbook(const Zip& zip) {
  return is_xlsx(zip) || (zip.has("content.xml") && zip.has("META-INF/manifest.xml"));
}

void read_workbook(const Zip& zip, const FileOptions& options, Sink& sink) {
  Book book;
  book.type = is_xlsx(zip) ? Book::Type::xlsx : Book::Type::ods;
  const std::string package = mended_package(zip, book);
  if (book.sheets.empty()) {
    throw Failure("the file is an office document without sheets, which rinse does not read",
                  "Copy its table into a spreadsheet.");
  }
  read_with_orcus(package, book);
  Sheet& sheet = options.sheet.empty() ? first_sheet(book, sink) : named_sheet(book, options.sheet);
  read_sheet(book, sheet, options, sink);
}

}  // namespace rinse::client
