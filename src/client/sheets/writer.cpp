#include "client/sheets/writer.h"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>

#include "client/failure.h"
#include "client/files/stream.h"
#include "client/sheets/layout.h"

namespace rinse::client::sheets {
namespace {

class CsvWriter : public Writer {
 public:
  CsvWriter(OutputFile& file, std::span<const std::string> headings) : file_(file) {
    // Without it, Excel does not take the file for UTF-8.
    file.write(byte_order_mark);
    file.write_csv_row(headings);
  }

  void add(const Question& question) override { file_.write_csv_row(question.cells); }

 private:
  OutputFile& file_;
};

// Every cell has the format Text, in which a spreadsheet converts nothing and runs no formula.
class XlsxWriter : public Writer {
 public:
  XlsxWriter(OutputFile& file, std::span<const std::string> headings)
      : book_(new_book(file.partial_path()), lxw_workbook_free),
        sheet_(workbook_add_worksheet(book_.get(), name_of_sheet)),
        widths_(headings.size(), 6) {
    if (sheet_ == nullptr) check(LXW_ERROR_CREATING_TMPFILE);
    format_set_bg_color(to_fill_, 0xFFF9DB);
    format_set_border(to_fill_, LXW_BORDER_HAIR);
    format_set_bg_color(marked_, 0xFFE3E3);
    format_set_font_color(faint_, 0xADB5BD);
    lxw_format* bold = text_format();
    format_set_bold(bold);
    format_set_bottom(bold, LXW_BORDER_THIN);
    for (size_t place = 0; place < headings.size(); ++place) {
      write(place, headings[place], bold);
      // For the filter's button.
      widths_[place] += 3;
    }
    worksheet_freeze_panes(sheet_, 1, at_answer + 1);
  }

  void add(const Question& question) override {
    if (row_ > 0 && question.reference.kind != kind_) offer_answers();
    kind_ = question.reference.kind;
    ++row_;
    for (size_t place = 0; place < question.cells.size(); ++place) {
      lxw_format* format = plain_;
      if (place == at_reference) format = faint_;
      if (place == at_answer || place == at_new_value) format = to_fill_;
      if (std::count(question.marked.begin(), question.marked.end(), place - at_record) > 0)
        format = marked_;
      if (format != plain_ || !question.cells[place].empty())
        write(place, question.cells[place], format);
    }
  }

  void finish() override {
    if (row_ > 0) offer_answers();
    widths_[at_reference] = 2;
    widths_[at_new_value] = 20;
    for (size_t place = 0; place < widths_.size(); ++place) {
      const auto width = static_cast<double>(std::min<size_t>(widths_[place], 48) + 1);
      check(worksheet_set_column(sheet_, place, place, width, plain_));
    }
    check(worksheet_autofilter(sheet_, 0, 0, row_, widths_.size() - 1));
    check(workbook_close(book_.release()));
  }

 private:
  static lxw_workbook* new_book(const std::filesystem::path& path) {
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    lxw_workbook* book = workbook_new_opt(path.c_str(), &options);
    if (book == nullptr) throw std::bad_alloc();
    return book;
  }

  static void check(lxw_error error) {
    if (error == LXW_NO_ERROR) return;
    throw Failure(fmt::format("cannot write the workbook: {}", lxw_strerror(error)),
                  "Name a .csv file instead.");
  }

  lxw_format* text_format() {
    lxw_format* format = workbook_add_format(book_.get());
    format_set_num_format(format, "@");
    return format;
  }

  void write(size_t place, const std::string& text, lxw_format* format) {
    widths_[place] = std::max(widths_[place], text.size());
    // A reader would take _x000D_ for a control character.
    std::string escaped = text;
    for (size_t at = 0; (at = escaped.find("_x", at)) != std::string::npos; ++at) {
      if (at + 6 < escaped.size() && escaped[at + 6] == '_')
        at = escaped.insert(at + 1, "x005F_").find('_', at + 1);
    }
    // The library would take this for its own XML, and write it as it stands.
    if (escaped.starts_with("<r>") && escaped.ends_with("</r>")) escaped += ' ';
    check(worksheet_write_string(sheet_, row_, place, escaped.c_str(), format));
  }

  // A list to choose from, for the lines of one kind. Other words may be typed too.
  void offer_answers() {
    std::vector<const char*> answers = {"dismiss", "retry", "clear", nullptr};
    if (kind_ == Kind::flow_exception) answers = {"clear", nullptr};
    if (kind_ == Kind::repair) answers = {"yes", "no", "keep", "clear", nullptr};
    if (kind_ == Kind::pair) answers = {"same", "different", nullptr};
    lxw_data_validation list{};
    list.validate = LXW_VALIDATION_TYPE_LIST;
    list.value_list = const_cast<decltype(list.value_list)>(answers.data());
    list.show_error = LXW_VALIDATION_OFF;
    check(
        worksheet_data_validation_range(sheet_, first_of_kind_, at_answer, row_, at_answer, &list));
    first_of_kind_ = row_ + 1;
  }

  std::unique_ptr<lxw_workbook, void (*)(lxw_workbook*)> book_;
  lxw_worksheet* sheet_;
  lxw_format* plain_ = text_format();
  lxw_format* to_fill_ = text_format();
  lxw_format* marked_ = text_format();
  lxw_format* faint_ = text_format();
  std::vector<size_t> widths_;
  lxw_row_t row_ = 0;
  lxw_row_t first_of_kind_ = 1;
  Kind kind_ = Kind::exception;
};

}  // namespace

std::unique_ptr<Writer> csv_writer(OutputFile& file, std::span<const std::string> headings) {
  return std::make_unique<CsvWriter>(file, headings);
}

std::unique_ptr<Writer> xlsx_writer(OutputFile& file, std::span<const std::string> headings) {
  return std::make_unique<XlsxWriter>(file, headings);
}

}  // namespace rinse::client::sheets
