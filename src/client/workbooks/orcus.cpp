#include <fmt/core.h>
#include <orcus/orcus_ods.hpp>
#include <orcus/orcus_xlsx.hpp>
#include <orcus/spreadsheet/factory.hpp>
#include <orcus/spreadsheet/styles.hpp>
#include <orcus/string_pool.hpp>

#include <charconv>
#include <cstdlib>
#include <map>

#include "client/failure.h"
#include "client/workbooks/book.h"
#include "client/workbooks/cell_text.h"
#include "core/base/ascii.h"

namespace rinse::client {
namespace {

namespace model = orcus::spreadsheet;
using model::col_t;
using model::row_t;

class TextTaker : public model::iface::import_shared_strings {
 public:
  explicit TextTaker(Book& book) : book_(book) {}

  size_t append(std::string_view text) override {
    if (text.starts_with(text_guard)) text.remove_prefix(1);
    book_.shared_texts.push_back(book_.type == Book::Type::xlsx ? unescaped_xlsx_text(text)
                                                                : std::string(text));
    return book_.shared_texts.size() - 1;
  }
  size_t add(std::string_view text) override { return append(text); }
  void append_segment(std::string_view text) override { segments_ += text; }
  size_t commit_segments() override { return append(std::exchange(segments_, {})); }

  void set_segment_font(size_t /*font*/) override {}
  void set_segment_bold(bool /*is_bold*/) override {}
  void set_segment_italic(bool /*is_italic*/) override {}
  void set_segment_font_name(std::string_view /*name*/) override {}
  void set_segment_font_size(double /*points*/) override {}
  void set_segment_font_color(uint8_t /*alpha*/, uint8_t /*red*/, uint8_t /*green*/,
                              uint8_t /*blue*/) override {}

 private:
  Book& book_;
  std::string segments_;
};

class CellTaker : public model::iface::import_sheet, model::iface::import_sheet_properties {
 public:
  CellTaker(Book& book, Sheet& sheet) : book_(book), sheet_(sheet) {}

  void set_value(row_t row, col_t column, double value) override {
    add({row, column, Cell::Kind::number, 0, value});
  }
  void set_string(row_t row, col_t column, model::string_id_t id) override {
    if (id >= first_own_text) return add({row, column, Cell::Kind::own_text, id - first_own_text});
    add({row, column, id == no_result_text ? Cell::Kind::no_result : Cell::Kind::shared_text, id});
  }
  void set_auto(row_t row, col_t column, std::string_view text) override {
    book_.own_texts.emplace_back(text);
    set_string(row, column, first_own_text + book_.own_texts.size() - 1);
  }
  void set_bool(row_t row, col_t column, bool value) override {
    set_auto(row, column, value ? "true" : "false");
  }
  // It follows the value.
  void set_format(row_t row, col_t column, size_t format) override {
    if (sheet_.cells.empty()) return;
    Cell& cell = sheet_.cells.back();
    if (cell.row == row && cell.column == column && cell.kind == Cell::Kind::number) {
      cell.index = format;
    }
  }
  void set_merge_cell_range(const model::range_t& range) override {
    sheet_.merges.push_back(
        {range.first.row, range.first.column, range.last.row, range.last.column});
  }
  model::iface::import_sheet_properties* get_sheet_properties() override { return this; }
  model::range_size_t get_sheet_size() const override {
    return {max_sheet_rows, max_sheet_columns};
  }

  // A mended package has none of these.
  void set_date_time(row_t /*row*/, col_t /*column*/, int /*year*/, int /*month*/, int /*day*/,
                     int /*hour*/, int /*minute*/, double /*second*/) override {}
  void set_format(row_t /*row*/, col_t /*column*/, row_t /*last_row*/, col_t /*last_column*/,
                  size_t /*format*/) override {}
  void fill_down_cells(row_t /*row*/, col_t /*column*/, row_t /*rows*/) override {}
  void set_column_width(col_t /*column*/, double /*width*/,
                        orcus::length_unit_t /*unit*/) override {}
  void set_column_hidden(col_t /*column*/, bool /*is_hidden*/) override {}
  void set_row_height(row_t /*row*/, double /*height*/, orcus::length_unit_t /*unit*/) override {}
  void set_row_hidden(row_t /*row*/, bool /*is_hidden*/) override {}

 private:
  void add(const Cell& cell) {
    if (cell.row < 0 || cell.row >= max_sheet_rows || cell.column < 0 ||
        cell.column >= max_sheet_columns) {
      throw std::out_of_range("a cell lies outside its sheet");
    }
    sheet_.cells.push_back(cell);
  }

  Book& book_;
  Sheet& sheet_;
};

// Reads places such as B7 and B7:D9.
class PlaceReader : public model::iface::import_reference_resolver {
 public:
  model::src_address_t resolve_address(std::string_view place) override {
    model::src_address_t address{};
    size_t at = 0;
    for (; at < std::min<size_t>(place.size(), 3) && ascii::is_letter(place[at]); ++at) {
      address.column = 26 * address.column + ascii::to_upper(place[at]) - 'A' + 1;
    }
    std::from_chars(place.data() + at, place.data() + place.size(), address.row);
    if (address.column < 1 || address.row < 1) throw std::out_of_range("a cell has no valid place");
    return {0, address.row - 1, address.column - 1};
  }
  model::src_range_t resolve_range(std::string_view range) override {
    return {resolve_address(range), resolve_address(range.substr(range.find(':') + 1))};
  }
};

class BookTaker : public model::iface::import_factory {
 public:
  explicit BookTaker(Book& book) : book_(book), texts_(book), style_taker_(styles_, pool_) {
    for (Sheet& sheet : book.sheets) sheets_.emplace_back(book, sheet);
  }

  model::iface::import_shared_strings* get_shared_strings() override { return &texts_; }
  model::iface::import_styles* get_styles() override { return &style_taker_; }
  model::iface::import_reference_resolver* get_reference_resolver(
      model::formula_ref_context_t /*context*/) override {
    return &places_;
  }
  model::iface::import_sheet* append_sheet(model::sheet_t index,
                                           std::string_view /*name*/) override {
    return get_sheet(index);
  }
  model::iface::import_sheet* get_sheet(model::sheet_t index) override {
    return &sheets_.at(index);
  }
  // In a mended package, a sheet's name is its number.
  model::iface::import_sheet* get_sheet(std::string_view name) override {
    return get_sheet(std::stoi(std::string(name)) - 1);
  }

  void finalize() override {
    std::map<size_t, std::string> codes;
    for (size_t i = 0; i < styles_.get_number_format_count(); ++i) {
      const model::number_format_t& format = *styles_.get_number_format(i);
      codes.emplace(format.identifier, format.format_string);
    }
    for (size_t i = 0; i < styles_.get_cell_formats_count(); ++i) {
      const size_t id = styles_.get_cell_format(i)->number_format;
      // Excel allows no longer code.
      book_.formats.push_back({id, codes[id].substr(0, 255)});
    }
  }

 private:
  Book& book_;
  TextTaker texts_;
  std::deque<CellTaker> sheets_;
  PlaceReader places_;
  orcus::string_pool pool_;
  model::styles styles_;
  model::import_styles style_taker_;
};

}  // namespace

void read_with_orcus(std::string_view package, Book& book) {
  BookTaker taker(book);
  try {
    if (book.type == Book::Type::xlsx) return orcus::orcus_xlsx(&taker).read_stream(package);
    // Without its second thread, it uses freed memory for a text that has an ampersand.
    unsetenv("ORCUS_ODS_USE_THREADS");
    orcus::orcus_ods(&taker).read_stream(package);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Failure(fmt::format("the workbook is damaged: {}", error.what()),
                  "Open it in a spreadsheet program, and save it again.");
  }
}

}  // namespace rinse::client
