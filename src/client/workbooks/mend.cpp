// Version 0.17 of liborcus loses values without a word, so it is given a copy of the workbook that
// says the same in the forms that it does read. Each filter lists what it makes up for. They also
// leave out all that holds no value, such as charts and fonts.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>

#include "client/failure.h"
#include "client/workbooks/book.h"
#include "client/workbooks/cell_text.h"
#include "client/workbooks/xml_filter.h"

namespace rinse::client {
namespace {

constexpr const char* xlsx_namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr const char* link_namespace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

// Of an attribute that counts something, and means 1 when it is absent.
int32_t count_in(std::string_view text) {
  int32_t count = 1;
  std::from_chars(text.data(), text.data() + text.size(), count);
  return std::clamp(count, 1, max_sheet_rows);
}

// For a path from the package's root, which openpyxl writes, and the names of Strict Open XML.
class LinksFilter : public XmlFilter {
 public:
  explicit LinksFilter(const std::string& part)
      : folder_(std::filesystem::path("/" + part).parent_path().parent_path()),
        is_root_(part == "_rels/.rels") {}

 private:
  bool start(const XmlElement& element) override {
    if (depth() == 1) {
      open("Relationships",
           {{"xmlns", "http://schemas.openxmlformats.org/package/2006/relationships"}});
      return true;
    }
    const std::string_view type = element["Type"].substr(element["Type"].rfind('/') + 1);
    const std::string target =
        (folder_ / element["Target"]).lexically_normal().lexically_relative(folder_);
    const bool is_needed = is_root_ ? type == "officeDocument"
                                    : is_one_of(type, {"worksheet", "sharedStrings", "styles"});
    if (is_needed && !target.starts_with("..")) {
      write_empty("Relationship", {{"Id", element["Id"]},
                                   {"Type", fmt::format("{}/{}", link_namespace, type)},
                                   {"Target", target}});
    }
    return false;
  }
  void end(std::string_view /*name*/) override { close("Relationships"); }
  void text(std::string_view /*characters*/) override {}

  std::filesystem::path folder_;
  bool is_root_;
};

// For strings inside cells, errors, ISO dates and the results of formulas, which it drops; an empty
// string, which it takes for the one before; Japanese reading aids, which it takes for the text;
// and dates from 1904 and hidden sheets, of which it says nothing.
class XlsxFilter : public XmlFilter {
 public:
  explicit XlsxFilter(Book& book) : book_(book) {}

 private:
  bool start(const XmlElement& element) override {
    const std::string_view name = element.name;
    if (depth() == 1) {
      if (!is_one_of(name, {"workbook", "worksheet", "sst", "styleSheet"})) return false;
      open(name, {{"xmlns", xlsx_namespace}, {"xmlns:r", link_namespace}});
      return true;
    }
    if (value_depth_ > 0) {
      has_formula_ = has_formula_ || name == "f";
      in_text_ = name == "v" || name == "t";
      return in_text_ || name == "is" || name == "r";
    }
    if (name == "c" || name == "si") return start_value(element);
    if (is_one_of(name, {"row", "sheetData", "mergeCells", "sheets", "numFmts", "cellXfs"})) {
      open(name, {{"r", element["r"]}});
      return true;
    }
    copy_setting(element);
    return false;
  }

  bool start_value(const XmlElement& element) {
    value_depth_ = depth();
    place_ = element["r"];
    style_ = element["s"];
    type_ = element["t"];
    value_.clear();
    has_formula_ = false;
    return true;
  }

  void copy_setting(const XmlElement& element) {
    const std::string_view name = element.name;
    if (name == "mergeCell") {
      write_empty(name, {{"ref", element["ref"]}});
    } else if (name == "numFmt" || name == "xf") {
      write_empty(name, {{"numFmtId", element["numFmtId"]}, {"formatCode", element["formatCode"]}});
    } else if (name == "workbookPr") {
      book_.counts_days_from_1904 = is_one_of(element["date1904"], {"1", "true"});
    } else if (name == "sheet") {
      Sheet& sheet = book_.sheets.emplace_back();
      sheet.name = element["name"];
      sheet.is_hidden = is_one_of(element["state"], {"hidden", "veryHidden"});
      const std::string number = std::to_string(book_.sheets.size());
      write_empty(name, {{"name", number}, {"sheetId", number}, {"r:id", element["id"]}});
    }
  }

  void text(std::string_view characters) override {
    if (in_text_) value_ += characters;
  }

  void end(std::string_view name) override {
    in_text_ = false;
    if (value_depth_ == 0) return close(name);
    if (depth() > value_depth_) return;
    value_depth_ = 0;
    if (name == "c") return write_cell();
    output() += "<si><t>";
    write_text(text_guard + value_);
    output() += "</t></si>";
  }

  void write_cell() {
    if (value_.empty()) {
      const bool lacks_result = has_formula_ && type_ != "str";
      type_ = lacks_result ? "s" : "";
      value_ = lacks_result ? std::to_string(no_result_text) : "";
    } else if (!is_one_of(type_, {"", "n", "s", "b"})) {
      book_.own_texts.push_back(type_ == "d" ? iso_text(value_) : unescaped_xlsx_text(value_));
      type_ = "s";
      value_ = std::to_string(first_own_text + book_.own_texts.size() - 1);
    }
    // A cell without a place follows the one before it, even if that is empty.
    open("c", {{"r", place_}, {"s", type_ == "s" ? "" : style_}, {"t", type_}});
    if (!value_.empty()) {
      open("v");
      write_text(value_);
      close("v");
    }
    close("c");
  }

  Book& book_;
  // Of the cell or the string at hand, or 0.
  int value_depth_ = 0;
  std::string place_, style_, type_, value_;
  bool has_formula_ = false;
  bool in_text_ = false;
};

// For amounts of money, percentages, times, truth values, the results of formulas, repeated rows,
// runs of spaces and all but a cell's last line, which it drops; the cells under a merged one,
// after which it shifts the row; and comments, which it takes for the text.
class OdsFilter : public XmlFilter {
 public:
  explicit OdsFilter(Book& book) : book_(book) {}

 private:
  bool start(const XmlElement& element) override {
    const std::string_view name = element.name;
    if (cell_depth_ > 0) return start_in_cell(element);
    if (depth() == 1) {
      open("o:document-content", {{"xmlns:o", "urn:oasis:names:tc:opendocument:xmlns:office:1.0"},
                                  {"xmlns:t", "urn:oasis:names:tc:opendocument:xmlns:table:1.0"},
                                  {"xmlns:x", "urn:oasis:names:tc:opendocument:xmlns:text:1.0"}});
      output() += "<o:body><o:spreadsheet>";
    } else if (name == "table" && !in_table_) {
      in_table_ = true;
      book_.sheets.emplace_back().name = element["name"];
      open("t:table");
      row_ = 0;
    } else if (name == "table-row" && in_table_ && !row_start_) {
      row_start_ = output().size();
      open("t:table-row");
      rows_ = count_in(element["number-rows-repeated"]);
      column_ = columns_written_ = 0;
    } else if (is_one_of(name, {"table-cell", "covered-table-cell"}) && row_start_) {
      start_cell(element);
    } else {
      return is_one_of(
          name, {"body", "spreadsheet", "table-rows", "table-row-group", "table-header-rows"});
    }
    return true;
  }

  void start_cell(const XmlElement& element) {
    cell_depth_ = depth();
    columns_ = count_in(element["number-columns-repeated"]);
    shown_.clear();
    paragraphs_ = 0;
    is_covered_ = element.name != "table-cell";
    const std::string_view type = element["value-type"];
    number_ = is_one_of(type, {"float", "currency", "percentage"}) ? element["value"] : "";
    typed_text_ = type == "date"      ? iso_text(element["date-value"])
                  : type == "time"    ? duration_text(element["time-value"])
                  : type == "boolean" ? std::string(element["boolean-value"])
                                      : std::string(element["string-value"]);
    const int32_t rows = count_in(element["number-rows-spanned"]);
    const int32_t columns = count_in(element["number-columns-spanned"]);
    if (rows > 1 || columns > 1) {
      book_.sheets.back().merges.push_back({row_, column_, row_ + rows - 1, column_ + columns - 1});
    }
  }

  bool start_in_cell(const XmlElement& element) {
    const std::string_view name = element.name;
    if (depth() == cell_depth_ + 1) {
      if (name == "p" && paragraphs_++ > 0) shown_ += '\n';
      in_paragraph_ = name == "p";
      return in_paragraph_;
    }
    if (name == "s") shown_.append(count_in(element["c"]), ' ');
    if (name == "tab") shown_ += '\t';
    if (name == "line-break") shown_ += '\n';
    if (shown_.size() > max_workbook_bytes) refuse_large_workbook();
    return name != "annotation";
  }

  void text(std::string_view characters) override {
    if (in_paragraph_) shown_ += characters;
  }

  void end(std::string_view name) override {
    if (cell_depth_ > 0) {
      in_paragraph_ = depth() > cell_depth_ + 1;
      if (depth() == cell_depth_) end_cell();
    } else if (depth() == 1) {
      output() += "</o:spreadsheet></o:body></o:document-content>";
    } else if (name == "table") {
      in_table_ = false;
      close("t:table");
    } else if (name == "table-row") {
      end_row();
    }
  }

  void end_cell() {
    cell_depth_ = 0;
    // A format such as 00000 is all that keeps the zeros of a postal code.
    if (!number_.empty() && shown_.starts_with('0')) {
      std::string digits = shown_;
      std::erase_if(digits, [](char c) { return c == ' ' || c == '-' || c == '.' || c == '/'; });
      if (digits.erase(0, digits.find_first_not_of('0')) == number_) number_.clear();
    }
    const std::string& value = typed_text_.empty() ? shown_ : typed_text_;
    const int32_t first = column_;
    column_ = std::min(column_ + columns_, max_sheet_columns + 1);
    if (is_covered_ || (number_.empty() && value.empty())) return;
    if (column_ > max_sheet_columns || row_ + rows_ > max_sheet_rows) {
      throw Failure("the workbook is damaged: a cell lies outside its sheet");
    }
    if (first > columns_written_) {
      write_empty("t:table-cell",
                  {{"t:number-columns-repeated", std::to_string(first - columns_written_)}});
    }
    for (columns_written_ = first; columns_written_ < column_; ++columns_written_) {
      if (output().size() > max_workbook_bytes) refuse_large_workbook();
      open("t:table-cell",
           {{"o:value-type", number_.empty() ? "string" : "float"}, {"o:value", number_}});
      if (number_.empty()) {
        open("x:p");
        write_text(text_guard + value);
        close("x:p");
      }
      close("t:table-cell");
    }
  }

  void end_row() {
    close("t:table-row");
    const size_t start = *std::exchange(row_start_, std::nullopt);
    const size_t size = output().size() - start;
    const int32_t rows = std::min(rows_, max_sheet_rows - row_);
    row_ += rows;
    if (columns_written_ == 0) {
      output().resize(start);
      write_empty("t:table-row", {{"t:number-rows-repeated", std::to_string(rows)}});
      return;
    }
    if (start + size * rows > max_workbook_bytes) refuse_large_workbook();
    for (int32_t copy = 1; copy < rows; ++copy) output().append(output(), start, size);
  }

  Book& book_;
  bool in_table_ = false;
  // Of the row at hand in the output.
  std::optional<size_t> row_start_;
  int32_t row_ = 0, rows_ = 0;
  int32_t column_ = 0, columns_ = 0, columns_written_ = 0;

  // Of the cell at hand, or 0.
  int cell_depth_ = 0;
  std::string number_, typed_text_, shown_;
  int paragraphs_ = 0;
  bool in_paragraph_ = false;
  bool is_covered_ = false;
};

bool may_hold_values(const Zip::Member& part, Book::Type type) {
  if (type == Book::Type::ods) return part.name == "content.xml";
  return part.name.ends_with(".rels") ||
         (part.name.starts_with("xl/") && part.name.ends_with(".xml") &&
          !part.name.starts_with("xl/pivot"));
}

}  // namespace

std::string mended_package(const Zip& zip, Book& book) {
  uint64_t declared = 0;
  for (const Zip::Member& part : zip.members()) {
    if (may_hold_values(part, book.type)) declared += std::min(part.size, max_workbook_bytes + 1);
  }
  if (declared > max_workbook_bytes) refuse_large_workbook();

  ZipWriter package;
  zip.for_each([&](const Zip::Member& part, Stream& xml) {
    if (!may_hold_values(part, book.type)) return;
    const std::string mended = book.type == Book::Type::ods ? OdsFilter(book).run(xml, part.name)
                               : part.name.ends_with(".rels")
                                   ? LinksFilter(part.name).run(xml, part.name)
                                   : XlsxFilter(book).run(xml, part.name);
    if (!mended.empty()) package.add(part.name, mended);
  });
  return package.finish();
}

}  // namespace rinse::client
