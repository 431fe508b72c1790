#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/advise/witnesses.h"
#include "core/base/sort.h"
#include "core/repair/detectors.h"

// Which of an examination's corrections the flow makes, and which it leaves for a person.
namespace rinse::advise {
namespace {

using flow::ListedRepair;
using repair::Action;
using repair::Fault;

bool is_same(Cell a, Cell b) { return a == b && is_null(a) == is_null(b); }

size_t bytes_in_program(const ListedRepair& repair) {
  constexpr size_t punctuation = 72;
  size_t bytes = punctuation + repair.column.size() + repair.reason.size();
  for (const flow::Text& text : {repair.value, repair.new_value})
    bytes += quote_text(flow::cell_of(text)).size();
  for (const flow::Text& text : repair.arguments)
    bytes += 2 + quote_text(flow::cell_of(text)).size();
  return bytes;
}

class RepairChoice {
 public:
  RepairChoice(Sheet& sheet, ExaminedSource& source, const Options& options, SourcePlan& plan)
      : sheet_(sheet),
        source_(source),
        examination_(source.examination()),
        options_(options),
        plan_(plan),
        chosen_(plan.mending.repairs),
        kinds_(sheet.columns.size()) {
    for (const Column& column : sheet.columns) names_.push_back(column.name);
  }

  void choose(size_t most_bytes) {
    take_corrections();
    for (size_t column = 0; column < names_.size(); ++column) {
      if (may_change(column)) add_words_of(column);
    }
    put_in_order();
    if (options_.repairs_table.empty()) shorten_to(most_bytes);
  }

  // Gives the sheet its rows, mended. Returns those that are no records.
  Vector<repair::Row> make(size_t most_bytes, OpenQuestions& questions) {
    Dictionary non_records;
    for (const repair::Row row : examination_.non_records())
      non_records.add(source_.keys().cell(row));
    if (sheet_.is_sample) {
      list_unmade(questions, non_records);
      source_.drop_examination();
      const repair::Model model = flow::model_of(chosen_, names_);
      Witnesses witnesses(sheet_, non_records);
      source_.for_each_part([&](std::vector<Column> columns, const Column& keys) {
        witnesses.add(mended(model, std::move(columns)), keys);
      });
    } else {
      sheet_.keys = copy_of(source_.keys());
      std::vector<Column> columns;
      for (size_t i = 0; i < names_.size(); ++i) {
        columns.push_back(copy_of(examination_.repairs().original(i)));
        columns.back().name = names_[i];
      }
      sheet_.columns = mended(flow::model_of(chosen_, names_), std::move(columns));
      list_unmade(questions, non_records);
      source_.drop_examination();
    }
    drop_idle(changed_);
    size_t bytes = 0;
    for (const ListedRepair& repair : chosen_) bytes += bytes_in_program(repair);
    plan_.mending.is_stored = !options_.repairs_table.empty() && bytes > most_bytes;

    Vector<repair::Row> rows;
    for (Code code = 0; code < non_records.size(); ++code) {
      if (const auto row = sheet_.keys.dictionary.find(non_records.value(code)))
        rows.push_back(*row);
    }
    return rows;
  }

 private:
  using Places = std::set<std::pair<uint32_t, std::string>>;

  bool is_too_bold(const repair::Finding& finding) const {
    return options_.form_only && finding.basis != repair::Basis::form && !finding.is_final;
  }

  bool may_change(size_t column) const {
    return !sheet_.facts[column].is_fixed() && !is_of_import(names_[column]);
  }

  // A reader takes numbers, dates and truths in any format, and guards their conventions.
  bool is_left_to_reader(size_t column, const repair::Finding& finding) {
    const Fault fault = finding.fault;
    if (finding.is_final ||
        (fault != Fault::format && fault != Fault::coding && fault != Fault::letter_case))
      return false;
    std::optional<profile::Kind>& kind = kinds_[column];
    if (!kind) kind = semantics::infer_type(examination_.repairs().columns()[column]).kind;
    return profile::is_ordered(*kind) || kind == profile::Kind::boolean;
  }

  void take_corrections() {
    InterruptTicker ticker;
    const repair::Model model = source_.model();
    // With room for the owner's words, so that a long list is not copied.
    chosen_.reserve(model.corrections().size() + 1024);
    for (const repair::Correction& correction : model.corrections()) {
      ticker.tick(32);
      const repair::Finding& finding = correction.finding;
      last_stage_ = correction.stage + 1;
      if (!may_change(correction.column)) continue;
      if (finding.action == Action::keep ||
          (!is_too_bold(finding) && !is_left_to_reader(correction.column, finding))) {
        chosen_.push_back(flow::listed(correction, names_));
      }
    }
  }

  // The owner's words also hold for values that only a later delivery has.
  void add_words_of(size_t column) {
    const auto add = [&](uint32_t stage, const std::string& value, const flow::Text& new_value,
                         Fault kind, const char* reason) {
      const auto basis = kind == Fault::stand_in ? repair::Basis::form : repair::Basis::invalid;
      chosen_.push_back({stage,
                         names_[column],
                         repair::Method::value,
                         value,
                         new_value,
                         {},
                         basis,
                         kind,
                         reason});
    };
    for (const auto& [value, replacement] : sheet_.facts[column].review.replacements)
      add(0, value, replacement, Fault::replacement, "your replacements say so");
    const Column& examined = examination_.repairs().columns()[column];
    const std::vector<std::string_view> signs = repair::signs_in(examined.dictionary);
    for (const std::string& word : semantics::stand_ins_of(*examined.info)) {
      if (!examined.info->stated.conventions.missing.empty()) {
        add(0, word, {}, Fault::stand_in, "set_column says that it stands for a missing value");
      } else if (std::ranges::count(signs, word) == 0) {
        add(last_stage_ + 1, word, {}, Fault::stand_in,
            "the columns beside it write it for a missing value");
      }
    }
  }

  // Of two repairs for the same cells, the one that came first stays.
  void put_in_order() {
    const auto cells_of = [](const ListedRepair& one) {
      return std::tie(one.column, one.stage, one.value, one.arguments);
    };
    Vector<uint32_t> order(chosen_.size());
    for (uint32_t i = 0; i < order.size(); ++i) order[i] = i;
    interruptible_sort(order, [&](uint32_t a, uint32_t b) {
      return std::pair(cells_of(chosen_[a]), a) < std::pair(cells_of(chosen_[b]), b);
    });
    // In place, cycle by cycle.
    for (uint32_t start = 0; start < order.size(); ++start) {
      uint32_t at = start;
      for (; order[at] != start; at = std::exchange(order[at], at))
        std::swap(chosen_[at], chosen_[order[at]]);
      order[at] = at;
    }
    const auto repeats = [&](const ListedRepair& a, const ListedRepair& b) {
      return a.stage == 0 && cells_of(a) == cells_of(b);
    };
    chosen_.erase(std::unique(chosen_.begin(), chosen_.end(), repeats), chosen_.end());
  }

  // A stage goes as a whole, since it may take two of its repairs to move one value.
  void shorten_to(size_t most_bytes) {
    const auto may_go = [](const ListedRepair& one) {
      return one.stage > 0 && one.method == repair::Method::value;
    };
    std::map<uint32_t, size_t> bytes_by_stage;
    size_t bytes = 0;
    for (const ListedRepair& one : chosen_) {
      if (!may_go(one)) continue;
      const size_t more = bytes_in_program(one);
      bytes_by_stage[one.stage] += more;
      bytes += more;
    }
    size_t dropped = 0;
    while (bytes > most_bytes) {
      const auto largest =
          std::ranges::max_element(bytes_by_stage, {}, [](const auto& one) { return one.second; });
      dropped += std::erase_if(chosen_, [&](const ListedRepair& one) {
        return may_go(one) && one.stage == largest->first;
      });
      bytes -= std::exchange(largest->second, 0);
    }
    if (dropped == 0) return;
    plan_.doubts.push_back(
        {fmt::format("{} are left out, since a program cannot list so many",
                     counted(dropped, "repair")),
         "rinse.clean keeps them in a table, and rinse.repair makes them in the source."});
  }

  // Notes the stages and columns in which something changes, and counts the cells.
  std::vector<Column> mended(const repair::Model& model, std::vector<Column> columns) {
    repair::Repairs made(std::move(columns));
    for (std::span<const repair::Correction> rest = model.corrections(); !rest.empty();) {
      size_t size = 1;
      while (size < rest.size() && rest[size].stage == rest[0].stage) ++size;
      for (const size_t column : made.apply(rest.first(size)))
        changed_.emplace(rest[0].stage, names_[column]);
      rest = rest.subspan(size);
    }
    for (size_t column = 0; column < names_.size(); ++column) count_cells(column, made);
    return std::move(made).release();
  }

  // The program has only what the data calls for, and the owner's word. Its stages have no gaps.
  void drop_idle(const Places& changed) {
    std::set<std::string> columns;
    std::map<uint32_t, uint32_t> stages = {{0, 0}};
    for (const auto& [stage, column] : changed) {
      columns.insert(column);
      stages.emplace(stage, stages.size());
    }
    std::erase_if(chosen_, [&](const ListedRepair& one) {
      if (one.stage > 0) return !changed.contains({one.stage, one.column});
      return !one.method && !columns.contains(one.column);
    });
    for (ListedRepair& one : chosen_) one.stage = stages.at(one.stage);
  }

  void count_cells(size_t column, const repair::Repairs& made) {
    struct Cells {
      uint64_t count = 0;
      // The least, whatever the order of the rows.
      std::pair<Cell, Cell> example;
    };
    std::map<Fault, Cells> kinds;
    made.for_each_suspect(column, [&](const repair::Suspect& cell) {
      Cells& cells = kinds[cell.finding.fault];
      const std::pair change(cell.value, *cell.finding.suggestion);
      if (cells.count++ == 0 || change < cells.example) cells.example = change;
    });
    for (const auto& [kind, cells] : kinds) {
      Mending::Cells& all = plan_.mending.cells[{names_[column], kind}];
      if (all.count == 0)
        all.example = shown(cells.example.first) + " to " + shown(cells.example.second);
      all.count += cells.count;
    }
  }

  // Each cell that the examination suspects is either mended or left for a person.
  void list_unmade(OpenQuestions& questions, Dictionary& non_records) {
    constexpr size_t most_non_records = 2000;
    source_.for_each_suspect([&](const ExaminedSource::Suspect& cell) {
      if (cell.is_in_non_record && non_records.size() < most_non_records) non_records.add(cell.key);
      const repair::Finding& finding = cell.finding;
      const bool is_made =
          sheet_.is_sample
              ? finding.action == Action::replace && !is_too_bold(finding)
              : finding.suggestion &&
                    is_same(*finding.suggestion, sheet_.columns[cell.column].cell(cell.place));
      if (!may_change(cell.column) || is_made || is_left_to_reader(cell.column, finding)) return;
      questions.add({cell.key, examination_.repairs().original(cell.column).name, cell.value,
                     finding.suggestion.value_or(Cell()), finding.confidence,
                     name_of(finding.fault), finding.reason});
    });
  }

  Sheet& sheet_;
  ExaminedSource& source_;
  // Until make() drops it.
  const repair::Examination& examination_;
  const Options& options_;
  SourcePlan& plan_;
  Vector<ListedRepair>& chosen_;
  Names names_;
  std::vector<std::optional<profile::Kind>> kinds_;
  uint32_t last_stage_ = 0;
  Places changed_;
};

}  // namespace

Vector<repair::Row> plan_repairs(Sheet& sheet, ExaminedSource& source, const Options& options,
                                 size_t most_bytes, SourcePlan& plan, OpenQuestions& questions) {
  RepairChoice choice(sheet, source, options, plan);
  choice.choose(most_bytes);
  return choice.make(most_bytes, questions);
}

}  // namespace rinse::advise
