#include "core/advise/non_records.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/ascii.h"
#include "core/base/sort.h"
#include "core/base/spill.h"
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

// The labels and the numbers of all rows of a table, in the order of their keys.
class Ledger {
 public:
  struct Figures {
    std::string column;
    const profile::InferredType* inferred;
    // Of the rows without a label.
    double sum = 0;
  };

  Ledger(std::string label_column, std::vector<Figures> figures)
      : label_column_(std::move(label_column)), figures_(std::move(figures)) {}

  void add(std::span<const Column> columns, const Column& keys) {
    const auto named = [&](const std::string& name) {
      return &*std::ranges::find(columns, name, &Column::name);
    };
    const Column& labels = *named(label_column_);
    Vector<bool> is_label;
    for_each_value(labels, [&](std::string_view value, uint64_t rows) {
      is_label.push_back(label_of(value) != Label::none);
      if (is_label.back()) labels_.add(value, rows);
    });
    std::vector<const Column*> numbers;
    for (const Figures& figures : figures_) numbers.push_back(named(figures.column));
    std::string line;
    InterruptTicker ticker;
    for (Row row = 0; row < keys.rows(); ++row, line.clear(), ticker.tick(16 * numbers.size())) {
      const bool has_label = labels.codes[row] != null_code && is_label[labels.codes[row]];
      spill::put(line, has_label ? *labels_.find(labels.cell(row)) : null_code);
      for (size_t i = 0; i < numbers.size(); ++i) {
        const Cell cell = numbers[i]->cell(row);
        const double x = is_null(cell) ? 0 : figures_[i].inferred->position(cell).value_or(0);
        figures_[i].sum += has_label ? 0 : x;
        spill::put(line, x);
      }
      lines_.add({match::start_of_key(keys.cell(row)), keys.cell(row), line});
    }
  }

  // Those that a row of totals may have.
  const Dictionary& labels() const { return labels_; }

  // By label: its rows that add up all the others in some column, or those since the last total.
  Vector<uint32_t> count_totals() {
    struct Block {
      double sum = 0;
      // The first must have two rows, since one row may be like the next by chance.
      int rows_wanted = 2;
    };
    std::vector<Block> blocks(figures_.size());
    Vector<uint32_t> totals(labels_.size());
    InterruptTicker ticker;
    for (auto line = lines_.read(); line; ++line, ticker.tick(16)) {
      std::string_view rest = line->payload;
      const auto label = spill::take<Code>(rest);
      bool is_total = false;
      for (size_t i = 0; i < blocks.size(); ++i) {
        const auto x = spill::take<double>(rest);
        Block& block = blocks[i];
        const bool adds_up =
            label != null_code && ((block.rows_wanted == 0 && is_sum(x, block.sum)) ||
                                   (lines_.size() > 2 && is_sum(x, figures_[i].sum)));
        block = adds_up ? Block{0, 1} : Block{block.sum + x, std::max(0, block.rows_wanted - 1)};
        is_total |= adds_up;
      }
      if (is_total) ++totals[label];
    }
    return totals;
  }

 private:
  std::string label_column_;
  std::vector<Figures> figures_;
  Dictionary labels_;
  Sorter<spill::Entry> lines_;
};

class Search {
 public:
  explicit Search(const Sheet& sheet) : sheet_(sheet), inferred_(sheet.columns.size()) {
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

  std::vector<NonRecords> run() {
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
  const profile::InferredType& inferred(size_t column) {
    if (!inferred_[column])
      inferred_[column] = profile::infer_type(sheet_.columns[column].dictionary);
    return *inferred_[column];
  }
  bool is_mostly_filled(size_t column) {
    return inferred(column).present * 10 >= (sheet_.rows() - 1) * 8;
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
      if (is_null(label) || !profile::is_ordered(inferred(column).kind)) continue;
      if (inferred(column).fits(label)) return false;
      if (count(column, row) > 1 || (inferred(column).is_missing(label) && !is_unit(label)))
        continue;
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
    const bool is_alien = profile::is_text(inferred(first).kind)
                              ? as_wordy <= margin && sheet_.rows() >= 20
                              : !inferred(first).fits(note);
    if (!is_alien) return false;
    found_.push_back({sheet_.columns[first].name,
                      {std::string(note)},
                      "it is a note",
                      "A note follows the last row."});
    return true;
  }

  // It has nothing but numbers, where the other rows have more.
  bool lacks_texts(size_t label, Row row) {
    bool has_gap = profile::is_ordered(inferred(label).kind);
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
    bool has_labels = false;
    for_each_value(column, [&](std::string_view value, uint64_t /*count*/) {
      has_labels = has_labels || label_of(value) != Label::none;
    });
    if (!has_labels) return;

    std::vector<Ledger::Figures> figures;
    for (const size_t other : contents_) {
      if (profile::is_number(inferred(other).kind))
        figures.push_back({sheet_.columns[other].name, &inferred(other)});
    }
    Ledger ledger(column.name, std::move(figures));
    const auto add = [&](std::span<const Column> columns, const Column& keys) {
      ledger.add(columns, keys);
    };
    sheet_.is_sample ? sheet_.for_each_part(add) : add(sheet_.columns, sheet_.keys);
    const Vector<uint32_t> totals = ledger.count_totals();
    std::vector<std::string> values;
    uint64_t rows = 0;
    for (Code code = 0; code < totals.size(); ++code, check_interrupts()) {
      const std::string_view value = ledger.labels().value(code);
      const uint64_t alike = ledger.labels().count(code);
      const std::optional<Code> own = column.dictionary.find(value);
      const bool is_lone = own && alike == 1 && label_of(value) == Label::total;
      // A value counts only if each of its rows is a total.
      if (totals[code] < alike &&
          !(is_lone &&
            lacks_texts(label, std::ranges::find(column.codes, *own) - column.codes.begin())))
        continue;
      values.emplace_back(value);
      rows += alike;
    }
    if (values.empty()) return;
    interruptible_sort(values);
    found_.push_back(
        {column.name, std::move(values), "it is a row of totals",
         rows == 1 ? "One row sums up the others." : fmt::format("{} rows sum up others.", rows)});
  }

  const Sheet& sheet_;
  std::vector<std::optional<profile::InferredType>> inferred_;
  std::vector<size_t> texts_;
  std::vector<size_t> contents_;
  // The rows by their keys, which is as the file had them.
  Vector<Row> in_order_;
  std::vector<NonRecords> found_;
};

}  // namespace

bool says_total(std::string_view value) {
  // Numbers need not be folded.
  const std::string_view start = parse::trimmed(value).substr(0, 1);
  if (start.empty() || ascii::is_digit(start[0])) return false;
  return label_of(value) == Label::total;
}

std::vector<NonRecords> find_non_records(const Sheet& sheet) { return Search(sheet).run(); }

}  // namespace rinse::advise
