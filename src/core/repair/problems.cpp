#include "core/repair/problems.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/errors/difference.h"
#include "core/repair/priors.h"
#include "core/repair/scorer.h"
#include "core/text/utf8.h"

namespace rinse::repair {
namespace {

struct Wording {
  std::string_view plain;
  // Where the cells are at odds with one thing, which is named.
  std::string_view against;
  // How much harm such a fault does.
  double gravity;
};

Wording wording_of(Fault fault) {
  switch (fault) {
    case Fault::missing: return {"missing, but implied", "missing, implied by {}", 2};
    case Fault::stand_in: return {"stand-ins for NULL", "", 2};
    case Fault::spacing: return {"stray spaces", "", 1};
    case Fault::encoding: return {"broken encoding", "", 2};
    case Fault::letter_case: return {"mixed case or accents", "", 1};
    case Fault::spelling: return {"misspellings", "", 2};
    case Fault::abbreviation: return {"short and long forms", "", 1.5};
    case Fault::word_order: return {"transposed words", "", 1.5};
    case Fault::coding: return {"mixed codings", "", 2};
    case Fault::unit: return {"units in numbers", "", 2};
    case Fault::format: return {"mixed formats", "", 1.5};
    case Fault::illegal: return {"illegal values", "", 3};
    case Fault::outlier: return {"outliers", "", 1.5};
    case Fault::several_values: return {"several values in one", "", 2};
    case Fault::misplaced: return {"in the wrong column", "mixed up with {}", 3};
    case Fault::dependency: return {"at odds with like rows", "at odds with {}", 3};
    case Fault::conflict: return {"sources disagree", "", 3};
    case Fault::formula: return {"stale derived values", "does not follow from {}", 3};
    case Fault::order: return {"out of order", "earlier than {}", 3};
    case Fault::orphan: return {"orphans", "not in {}", 3};
    case Fault::reference: return {"contradicts its reference", "contradicts {}", 2};
    case Fault::rule: return {"breaks your rules", "breaks rule {}", 4};
    case Fault::replacement: return {"awaits your replacements", "", 2};
    case Fault::artefact: return {"escapes or junk in values", "", 2};
    case Fault::stray_character: return {"stray characters", "", 2};
    case Fault::null: return {"", "", 0.7};
    case Fault::near_duplicate: return {"", "", 2};
    default: return {"", "", 4};
  }
}

double rank_of(const Problem& problem) {
  const double certainty = problem.action == Action::replace || !problem.is_about_cells() ? 1 : 0.7;
  return wording_of(problem.fault).gravity * certainty *
         std::log(2 + static_cast<double>(problem.count));
}

}  // namespace

// The findings of one kind in one column.
class CellProblems::Tally {
 public:
  void add(const SuspectCell& suspect) {
    const Finding& finding = suspect.finding;
    // The example is the surest, and then the shortest.
    const auto merit = [](const Finding& found, Cell value) {
      return std::tuple(!found.suggestion, -found.confidence, value.size(), value, found.suggestion,
                        is_null(value));
    };
    suspicion_ = std::max(suspicion_, finding.suspicion);
    // Ways of writing recur, and typos seldom do.
    if (finding.basis == Basis::form || !suspect.is_established) {
      needs_no_support_ |=
          finding.suspicion >= (finding.basis == Basis::guess ? Scorer::sure : likely_wrong);
    }
    if (finding.fault == Fault::dependency && finding.suggestion && !has_slip_) {
      has_slip_ = errors::compare(suspect.value, *finding.suggestion).difference <=
                  errors::Difference::typo;
    }
    if (count_++ == 0) against_ = finding.against;
    if (against_ != finding.against) against_.clear();
    if (!example_ || merit(finding, suspect.value) < merit(*example_, value_)) {
      texts_ = {};
      const Correction copy =
          texts_.copy({.column = 0, .value = suspect.value, .finding = finding});
      example_ = copy.finding;
      value_ = copy.value;
    }
  }

  // Whether it shows that wrong values get into the column, and not only untidy ones.
  bool proves_errors() const {
    const Fault fault = example_->fault;
    const bool is_untidy = fault == Fault::spacing || fault == Fault::letter_case ||
                           fault == Fault::stand_in || fault == Fault::artefact;
    return example_->action == Action::replace && !is_untidy;
  }

  // A line of the list is to be true, so one of its cells must very likely be wrong. But a line
  // that says only that a value is missing, that sources disagree or that a rule is broken is true
  // whichever cell is to blame. Sound tables too have a few exceptions to their dependencies, and
  // names that are nearly alike, so such guesses need more: errors in the column, or certainty.
  bool is_credible(bool column_has_errors) const {
    constexpr double worth_telling = 0.25;
    if (example_->action == Action::replace) return true;
    const bool is_outvoted = example_->suggestion.has_value();
    switch (example_->fault) {
      case Fault::rule: return suspicion_ >= worth_telling;
      case Fault::dependency:
        if (!column_has_errors && !has_slip_ && count_ < prior::established)
          return suspicion_ >= Scorer::sure;
        [[fallthrough]];
      case Fault::missing:
      case Fault::conflict: return suspicion_ >= (is_outvoted ? worth_telling : likely_wrong);
      case Fault::spelling:
        return column_has_errors ? suspicion_ >= likely_wrong : needs_no_support_;
      default: return suspicion_ >= likely_wrong;
    }
  }

  Problem problem(size_t column) const {
    const Wording wording = wording_of(example_->fault);
    std::string description(wording.plain);
    if (!against_.empty() && !wording.against.empty()) {
      description = fmt::format(fmt::runtime(wording.against), against_);
    }
    return {example_->fault, example_->action, {column}, count_, description, example()};
  }

 private:
  static constexpr double likely_wrong = 0.8;

  // Long values are shown from a little before where they part.
  std::string example() const {
    if (!example_->suggestion) return shown(value_, 30);
    constexpr size_t width = 16;
    Cell before = value_;
    Cell after = *example_->suggestion;
    const auto same = static_cast<size_t>(
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
        before.begin());
    if (same + 4 <= width || std::max(before.size(), after.size()) <= width) {
      return shown(before, width) + " -> " + shown(after, width);
    }
    // From the start of the word, unless that too would hide the change.
    size_t start = before.rfind(' ', same - 1) + 1;
    if (same - start + 8 > width) start = same - 4;
    while (start > 0 && (before[start] & 0xC0) == 0x80) --start;
    const auto rest = [&](Cell text) {
      return shown(fmt::format("...{}", text.substr(start)), width);
    };
    return rest(before) + " -> " + rest(after);
  }

  uint64_t count_ = 0;
  double suspicion_ = 0;
  bool needs_no_support_ = false;
  // A value is written nearly as the one that its like rows have.
  bool has_slip_ = false;
  std::string against_;
  FindingStore texts_;
  std::optional<Finding> example_;
  Cell value_;
};

std::string shown(Cell value, size_t max_characters) {
  if (is_null(value)) return "NULL";
  const bool is_cut = utf8::prefix(value, max_characters).size() < value.size();
  std::string text = "\"";
  for (const char c : utf8::prefix(value, is_cut ? max_characters - 3 : max_characters)) {
    if (static_cast<unsigned char>(c) >= ' ' && c != '\x7F') {
      text += c;
    } else {
      text += c == '\n'   ? "\\n"
              : c == '\t' ? "\\t"
              : c == '\r' ? "\\r"
                          : fmt::format("\\x{:02X}", +c);
    }
  }
  return text + (is_cut ? "...\"" : "\"");
}

struct CellProblems::Tallies {
  std::map<size_t, std::map<std::pair<Fault, Action>, Tally>> by_column;
};

CellProblems::CellProblems() : tallies_(std::make_unique<Tallies>()) {}
CellProblems::~CellProblems() = default;

void CellProblems::add(const SuspectCell& cell) {
  if (cell.is_in_non_record) return;
  tallies_->by_column[cell.column][{cell.finding.fault, cell.finding.action}].add(cell);
}

std::vector<Problem> CellProblems::list() const {
  std::vector<Problem> problems;
  for (const auto& [column, tallies] : tallies_->by_column) {
    const bool has_errors = std::ranges::any_of(
        tallies, [](const auto& entry) { return entry.second.proves_errors(); });
    for (const auto& entry : tallies) {
      if (entry.second.is_credible(has_errors)) problems.push_back(entry.second.problem(column));
    }
  }
  return problems;
}

void put_gravest_first(std::vector<Problem>& problems) {
  std::ranges::stable_sort(problems, std::greater(), rank_of);
}

}  // namespace rinse::repair
