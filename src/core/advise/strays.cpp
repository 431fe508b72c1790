#include "core/advise/strays.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/ascii.h"
#include "core/base/sort.h"
#include "core/match/table.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/parse/quantity.h"
#include "core/text/fold.h"

namespace rinse::advise {
namespace {

using match::Row;

enum class Label : uint8_t { none, mentions_total, total };

Label label_of(std::string_view value) {
  if (value.size() < 3 || value.size() > 40) return Label::none;
  std::string folded = text::fold(value);
  folded.erase(folded.find_last_not_of(": *") + 1);
  const auto is_word = [](std::string_view text) {
    const Words words = {"total",       "totals",        "subtotal",      "sub-total",
                         "sous-total",  "grand total",   "sum",           "summe",
                         "gesamtsumme", "zwischensumme", "gesamt",        "totale",
                         "totaal",      "totalt",        "total general", "合計"};
    return std::find(words.begin(), words.end(), text) != words.end();
  };
  const std::string_view all = folded;
  if (is_word(all)) return Label::total;
  const bool mentions =
      is_word(all.substr(0, all.find(' '))) || is_word(all.substr(all.rfind(' ') + 1));
  return mentions ? Label::mentions_total : Label::none;
}

bool is_absent(Cell cell) { return is_null(cell) || parse::is_missing(cell); }

bool is_unit(std::string_view text) {
  if (text.size() > 2 && (text[0] == '(' || text[0] == '[')) text = text.substr(1, text.size() - 2);
  return text == "%" || parse::find_unit(text) != nullptr;
}

bool is_sum(double number, double sum) { return number != 0 && std::abs(sum / number - 1) < 1e-4; }

class Search {
 public:
  explicit Search(const Sheet& sheet) : sheet_(sheet), looks_(sheet.columns.size()) {
    for (size_t i = 0; i < sheet.columns.size(); ++i) {
      if (sheet.is_text(i)) texts_.push_back(i);
      if (!sheet.facts[i].is_key) contents_.push_back(i);
    }
    in_order_.resize(sheet.rows());
    std::iota(in_order_.begin(), in_order_.end(), 0);
    const auto before = [&](Row a, Row b) {
      return match::key_before(sheet.keys.cell(a), sheet.keys.cell(b));
    };
    if (!std::is_sorted(in_order_.begin(), in_order_.end(), before)) {
      interruptible_sort(in_order_, before);
    }
  }

  std::vector<Strays> run() {
    if (sheet_.rows() < 2 || texts_.empty()) return {};
    find_headers();
    const size_t edge = std::min(margin, sheet_.rows());
    for (size_t i = 0; i < edge; ++i) {
      if (!take_heading(in_order_[i])) break;
    }
    for (const size_t column : texts_) find_totals(column);
    for (size_t i = 1; i <= edge; ++i) {
      if (!take_note(in_order_[sheet_.rows() - i])) break;
    }
    return std::move(found_);
  }

 private:
  Cell cell(size_t column, Row row) const { return sheet_.columns[column].cell(row); }
  uint64_t count(size_t column, Row row) const {
    return sheet_.columns[column].dictionary.count(sheet_.columns[column].codes[row]);
  }
  const profile::Looks& looks(size_t column) {
    if (!looks_[column]) looks_[column] = profile::looks_of(sheet_.columns[column].dictionary);
    return *looks_[column];
  }
  bool is_mostly_filled(size_t column) {
    return looks(column).present * 10 >= (sheet_.rows() - 1) * 8;
  }
  // 0 for what is no number.
  double number(size_t column, Row row) {
    if (is_null(cell(column, row)) || !profile::is_number(looks(column).kind)) return 0;
    return looks(column).position(cell(column, row)).value_or(0);
  }

  // Files that were joined end to end.
  void find_headers() {
    const auto is_header = [&](Row row) {
      const auto names = std::count_if(contents_.begin(), contents_.end(), [&](size_t column) {
        return parse::trimmed(cell(column, row)) == sheet_.columns[column].name;
      });
      return names >= 2 && static_cast<size_t>(names) * 2 > contents_.size();
    };
    for (const size_t i : texts_) {
      const Column& column = sheet_.columns[i];
      const std::optional<Code> code = column.dictionary.find(column.name);
      const auto is_record = [&](Row row) { return column.codes[row] == code && !is_header(row); };
      check_interrupts();
      if (!code || std::any_of(in_order_.begin(), in_order_.end(), is_record)) continue;
      found_.push_back({column.name,
                        {column.name},
                        "it repeats the header",
                        fmt::format("The header comes again in {}.",
                                    counted(column.dictionary.count(*code), "row"))});
      return;
    }
  }

  // It has words, such as units, wherever the rows below have numbers and dates.
  bool take_heading(Row row) {
    const auto is_figure = [&](size_t column) {
      return !cell(column, row).empty() && ascii::is_digit(cell(column, row)[0]);
    };
    if (std::any_of(contents_.begin(), contents_.end(), is_figure)) return false;
    std::vector<size_t> labelled;
    std::vector<std::string> labels;
    for (const size_t column : contents_) {
      const Cell label = cell(column, row);
      if (is_null(label) || !profile::is_ordered(looks(column).kind)) continue;
      if (looks(column).fits(label)) return false;
      if (count(column, row) > 1 || (looks(column).is_missing(label) && !is_unit(label))) continue;
      labelled.push_back(column);
      labels.push_back(fmt::format("{} for {}", shown(label), sheet_.columns[column].name));
    }
    if (labelled.empty() || (labelled.size() == 1 && !is_unit(cell(labelled[0], row)))) {
      return false;
    }
    found_.push_back({sheet_.columns[labelled[0]].name,
                      {std::string(cell(labelled[0], row))},
                      "it describes the columns",
                      fmt::format("A row below the header says {}.", joined(labels))});
    return true;
  }

  // A lone name may be a record, so a note must be unlike the other values of its column.
  bool take_note(Row row) {
    const size_t first = texts_.front();
    const Cell note = cell(first, row);
    const auto spaces = [](std::string_view text) { return std::ranges::count(text, ' '); };
    const auto is_filled = [&](size_t column) { return !is_null(cell(column, row)); };
    if (spaces(note) == 0 || std::count_if(contents_.begin(), contents_.end(), is_filled) != 1 ||
        count(first, row) > 1 || contents_.size() < 3 || label_of(note) == Label::total) {
      return false;
    }
    uint64_t as_wordy = 0;
    for_each_value(sheet_.columns[first], [&](std::string_view value, uint64_t rows) {
      as_wordy += spaces(value) >= spaces(note) ? rows : 0;
    });
    const bool is_alien = profile::is_text(looks(first).kind)
                              ? as_wordy <= margin && sheet_.rows() >= 20
                              : !looks(first).fits(note);
    if (!is_alien) return false;
    found_.push_back({sheet_.columns[first].name,
                      {std::string(note)},
                      "it is a note",
                      "A note follows the last row."});
    return true;
  }

  // It has nothing but numbers, where the other rows have more.
  bool lacks_texts(size_t label, Row row) {
    bool has_gap = profile::is_ordered(looks(label).kind);
    for (const size_t column : contents_) {
      if (column == label) continue;
      if (is_absent(cell(column, row))) {
        has_gap |= is_mostly_filled(column);
      } else if (!parse::read_number(cell(column, row))) {
        return false;
      }
    }
    return has_gap;
  }

  // Total is also a firm, and so is Total Wine. So the row must add up all the others, or those
  // since the last total; or be the only one so named, and lack the texts that the others have.
  void find_totals(size_t label) {
    const Column& column = sheet_.columns[label];
    Vector<Label> labels;
    for_each_value(column, [&](std::string_view value, uint64_t /*count*/) {
      labels.push_back(label_of(value));
    });
    const auto label_at = [&](Row row) {
      return column.codes[row] == null_code ? Label::none : labels[column.codes[row]];
    };
    if (std::ranges::all_of(labels, [](Label found) { return found == Label::none; })) return;

    Vector<bool> is_total(sheet_.rows());
    for (const size_t other : contents_) {
      if (profile::is_number(looks(other).kind)) mark_sums(other, label_at, is_total);
    }
    // A value counts only if each of its rows is a total.
    Vector<uint32_t> totals(labels.size());
    for (const Row row : in_order_) {
      const bool is_lone = label_at(row) == Label::total && count(label, row) == 1;
      if (is_total[row] || (is_lone && lacks_texts(label, row))) ++totals[column.codes[row]];
    }
    std::vector<std::string> values;
    uint64_t rows = 0;
    for (Code code = 0; code < totals.size(); ++code) {
      if (totals[code] != column.dictionary.count(code)) continue;
      values.emplace_back(column.dictionary.value(code));
      rows += totals[code];
    }
    if (values.empty()) return;
    interruptible_sort(values);
    found_.push_back(
        {column.name, std::move(values), "it is a row of totals",
         rows == 1 ? "One row sums up the others." : fmt::format("{} rows sum up others.", rows)});
  }

  void mark_sums(size_t column, FunctionRef<Label(Row)> label_at, Vector<bool>& is_total) {
    InterruptTicker ticker;
    double all = 0;
    for (const Row row : in_order_) {
      ticker.tick(16);
      if (label_at(row) == Label::none) all += number(column, row);
    }
    double block = 0;
    // The first block must have two rows, since one row may be like the next by chance.
    int rows_wanted = 2;
    for (const Row row : in_order_) {
      ticker.tick(16);
      const double x = number(column, row);
      const bool ends_block = label_at(row) != Label::none && rows_wanted <= 0 && is_sum(x, block);
      if (ends_block || (label_at(row) != Label::none && sheet_.rows() > 2 && is_sum(x, all))) {
        is_total[row] = true;
        block = 0;
        rows_wanted = 1;
      } else {
        block += x;
        rows_wanted = std::max(0, rows_wanted - 1);
      }
    }
  }

  const Sheet& sheet_;
  std::vector<std::optional<profile::Looks>> looks_;
  std::vector<size_t> texts_;
  std::vector<size_t> contents_;
  // The rows by their keys, which is as the file had them.
  Vector<Row> in_order_;
  std::vector<Strays> found_;
};

}  // namespace

bool says_total(std::string_view value) {
  // Numbers need not be folded.
  const std::string_view start = parse::trimmed(value).substr(0, 1);
  if (start.empty() || ascii::is_digit(start[0])) return false;
  return label_of(value) == Label::total;
}

std::vector<Strays> find_strays(const Sheet& sheet) { return Search(sheet).run(); }

}  // namespace rinse::advise
