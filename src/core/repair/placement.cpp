#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/parse/missing.h"
#include "core/parse/name_words.h"
#include "core/parse/plain.h"
#include "core/repair/detectors.h"

// Values that are in the wrong column, or share a cell with another.
namespace rinse::repair {
namespace {

using profile::Kind;

// What the values of a text column are like.
class Domain {
 public:
  Domain(const Draft& draft, size_t column)
      : values_(draft[column].dictionary),
        inferred_(draft.inferred(column)),
        is_closed_(novelty(values_) <= 1 - prior::most) {}

  // Few values are new.
  bool is_closed() const { return is_closed_; }

  uint64_t count(std::string_view value) const {
    const std::optional<Code> code = values_.find(value);
    return code ? values_.count(*code) : 0;
  }

  bool has_telling_kind() const {
    return !profile::is_text(inferred_.kind) && !profile::is_number(inferred_.kind) &&
           inferred_.kind != Kind::empty && inferred_.kind != Kind::code;
  }

  bool welcomes(std::string_view value) const {
    if (has_telling_kind()) return inferred_.fits(value);
    return is_closed_ && count(value) >= prior::established;
  }

  bool rejects(std::string_view value) const {
    return !profile::is_text(inferred_.kind) && !inferred_.fits(value);
  }

  bool admits(std::string_view value) const {
    return profile::is_text(inferred_.kind) ? !is_closed_ || count(value) > 0
                                            : inferred_.fits(value);
  }

  // Whether the value would be much more at home in the other column.
  bool yields(std::string_view value, const Domain& other) const {
    if (!other.welcomes(value)) return false;
    if (!profile::is_text(inferred_.kind)) return rejects(value);
    return is_closed_ && count(value) * 5 <= other.count(value);
  }

  // By code: whether the value is rare or unfit enough to have come from elsewhere.
  Vector<bool> foreign_values() const {
    Vector<bool> strange(values_.size());
    const bool is_text = profile::is_text(inferred_.kind);
    if (is_text ? !is_closed_ : inferred_.fitting == inferred_.present) return strange;
    InterruptTicker ticker;
    for (Code code = 0; code < values_.size(); ++code, ticker.tick(32)) {
      strange[code] = is_text ? values_.count(code) <= std::max<uint64_t>(1, inferred_.present / 50)
                              : rejects(values_.value(code));
    }
    return strange;
  }

 private:
  const Dictionary& values_;
  const profile::InferredType& inferred_;
  bool is_closed_;
};

// Proposes the two halves of a move. Either alone would lose a value.
void move(Draft& draft, Row row, std::pair<size_t, Cell> from, std::pair<size_t, Cell> to,
          std::string_view how, Basis basis, double odds) {
  const std::string reason =
      fmt::format(fmt::runtime(how), draft[from.first].name, draft[to.first].name);
  const bool can_move =
      draft.can_take(from.first, row, from.second) && draft.can_take(to.first, row, to.second);
  for (const auto& [half, other] : {std::pair(from, to.first), std::pair(to, from.first)}) {
    draft.propose_for_row(
        half.first, row,
        {Fault::misplaced, basis, half.second, reason, draft[other].name, {&other, 1}},
        Evidence::odds(odds), can_move ? Permission::by_default : Permission::withheld);
  }
}

struct Halves {
  std::string_view kept;
  std::string_view moved;
};

// Parts "Chicago, IL" where its end is a value of the other column.
std::optional<Halves> split_off(std::string_view value, const Domain& other) {
  constexpr std::string_view separators = " ,;/|-";
  size_t cut = value.size();
  for (int words = 0; words < 3 && cut > 0; ++words) {
    cut = value.find_last_of(separators, cut - 1);
    if (cut == std::string_view::npos) break;
    const std::string_view moved = value.substr(cut + 1);
    const size_t end = value.find_last_not_of(separators, cut);
    if (end != std::string_view::npos && other.count(moved) > 0) {
      return Halves{value.substr(0, end + 1), moved};
    }
  }
  return std::nullopt;
}

// A name may end in a word that happens to be a state. It is evidence only if that happens where
// the state is missing, and hardly anywhere else.
bool split_merged(Draft& draft, size_t from, size_t to, const Domain& domain,
                  std::span<const Row> gaps) {
  const Column& column = draft[from];
  Vector<Row> merged;
  InterruptTicker ticker;
  for (const Row row : gaps) {
    ticker.tick(16);
    if (split_off(column.cell(row), domain)) merged.push_back(row);
  }
  if (merged.empty() || merged.size() * 10 < gaps.size()) return false;
  uint64_t anywhere = 0;
  for (Code code = 0; code < column.dictionary.size(); ++code, ticker.tick(16)) {
    if (split_off(column.dictionary.value(code), domain)) anywhere += column.dictionary.count(code);
  }
  const double by_chance = share(anywhere - merged.size() + 1, draft.rows() - gaps.size() + 1);
  const double odds = share(merged.size(), gaps.size()) / by_chance;
  if (odds < 2 * prior::likely) return false;
  const auto leaves_known = [&](Row row) {
    ticker.tick(16);
    return column.dictionary.find(split_off(column.cell(row), domain)->kept).has_value();
  };
  // A place is often followed by a wider one, but "Air France" is no "Air" in France.
  const bool is_habit = semantics::is_place(draft.info(from).holds) ||
                        2 * std::ranges::count_if(merged, leaves_known) > std::ssize(merged);
  for (const Row row : merged) {
    const Halves parts = *split_off(column.cell(row), domain);
    const bool is_known = leaves_known(row);
    if (merged.size() < prior::established && !is_known) continue;
    move(draft, row, {from, parts.kept}, {to, parts.moved}, "the end of {} belongs in {}",
         is_known || is_habit ? Basis::form : Basis::guess, is_known ? odds * prior::likely : odds);
  }
  return true;
}

// Whether a value of one column could not pass for one of the other.
bool hold_different_things(const Draft& draft, size_t a, size_t b) {
  const semantics::Holds ours = draft.info(a).holds;
  const semantics::Holds theirs = draft.info(b).holds;
  return ours != theirs && !(semantics::is_name(ours) && semantics::is_name(theirs));
}

// Values that have changed places with another of their row, or with a NULL.
class Exchanges {
 public:
  explicit Exchanges(Draft& draft) : draft_(draft), columns_(draft.text_columns()) {
    domains_.reserve(columns_.size());
    for (const size_t column : columns_) domains_.emplace_back(draft, column);
  }

  void propose() {
    for (size_t from = 0; from < columns_.size(); ++from, check_interrupts()) find(from);
    interruptible_sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    for (size_t i = 0; i < found_.size(); ++i, check_interrupts()) {
      const auto [row, a, b] = found_[i];
      // Two moves in one row might share a cell.
      const bool is_alone = (i == 0 || found_[i - 1][0] != row) &&
                            (i + 1 == found_.size() || found_[i + 1][0] != row);
      propose(row, a, b, is_alone);
    }
  }

 private:
  Cell cell(size_t index, Row row) const { return draft_[columns_[index]].cell(row); }

  void find(uint32_t from) {
    const Column& column = draft_[columns_[from]];
    const Domain& own = domains_[from];
    const Vector<bool> strange = own.foreign_values();
    // By code, the columns where the value belongs; the first and the last stand for them all.
    Vector<std::pair<uint32_t, uint32_t>> homes(strange.size(), {UINT32_MAX, 0});
    InterruptTicker ticker;
    for (Code code = 0; code < strange.size(); ++code) {
      for (uint32_t to = 0; strange[code] && to < columns_.size(); ++to, ticker.tick(16)) {
        if (to != from && own.yields(column.dictionary.value(code), domains_[to])) {
          homes[code] = {std::min(homes[code].first, to), to};
        }
      }
    }
    for (Row row = 0; row < draft_.rows(); ++row, ticker.tick()) {
      const Code code = column.codes[row];
      if (code == null_code || homes[code].first == UINT32_MAX) continue;
      const Cell value = column.cell(row);
      for (const uint32_t to : {homes[code].first, homes[code].second}) {
        const Cell other = cell(to, row);
        const bool fits =
            is_null(other) ? own.rejects(value) && homes[code].first == homes[code].second
                           : other != value && own.admits(other) &&
                                 (domains_[to].rejects(other) || domains_[to].yields(other, own));
        if (fits) found_.push_back({row, std::min(from, to), std::max(from, to)});
      }
    }
  }

  // How many times as likely the value is in the other column as where it is.
  double misfit(Cell value, const Domain& own, const Domain& other) const {
    if (is_null(value)) return 1;
    if (own.rejects(value))
      return other.has_telling_kind() || other.welcomes(value) ? prior::plain / prior::exchange : 1;
    return static_cast<double>(other.count(value)) /
           (static_cast<double>(own.count(value)) - 1 + prior::value_of_another_column);
  }

  // An Austin may well live in Charlotte.
  bool is_persons_name(size_t index, Cell value) const {
    return !is_null(value) && semantics::names_person(draft_.info(columns_[index]).holds) &&
           (parse::is_given_name(value) || parse::is_family_name(value));
  }

  void propose(Row row, size_t a, size_t b, bool is_alone) {
    if (is_null(cell(a, row))) std::swap(a, b);
    const Cell ours = cell(a, row);
    const Cell theirs = cell(b, row);
    const double odds = prior::exchange * std::max(1.0, misfit(ours, domains_[a], domains_[b])) *
                        std::max(1.0, misfit(theirs, domains_[b], domains_[a]));
    const bool is_plain = domains_[a].rejects(ours) || domains_[b].rejects(theirs) ||
                          (hold_different_things(draft_, columns_[a], columns_[b]) &&
                           !is_persons_name(a, ours) && !is_persons_name(b, theirs));
    move(draft_, row, {columns_[a], theirs}, {columns_[b], ours},
         is_null(theirs) ? "the value of {} belongs in {}" : "{} and {} have changed places",
         is_plain && is_alone ? Basis::form : Basis::guess,
         is_plain ? odds : std::min(odds, prior::even));
  }

  Draft& draft_;
  std::vector<size_t> columns_;
  std::vector<Domain> domains_;
  // A row, and two places in columns_.
  Vector<std::array<uint32_t, 3>> found_;
};

// A word that is common in `home`, and rare in a column that shares hardly any with it.
void find_foreign_in(Draft& draft, size_t column, size_t home) {
  const Dictionary& ours = draft[column].dictionary;
  const Dictionary& theirs = draft[home].dictionary;
  Vector<Code> foreign_words;
  uint64_t shared_rows = 0;
  draft.for_each_value(home, [&](Code code, std::string_view value) {
    const std::optional<Code> own = ours.find(value);
    if (!own || parse::missing(value) != parse::Missing::no) return;
    shared_rows += ours.count(*own);
    if (ours.count(*own) * 10 <= theirs.count(code) && value.size() > 3)
      foreign_words.push_back(*own);
  });
  if (share(shared_rows, draft.filled(column)) > 0.05) return;
  // A place may be named after another, and what is no place or person after anything.
  const semantics::Holds holds = draft.info(column).holds;
  const bool may_share =
      semantics::is_place(holds)
          ? semantics::is_place(draft.info(home).holds) &&
                draft.info(home).holds != semantics::Holds::country
          : !semantics::names_person(holds) && !semantics::is_place(draft.info(home).holds);
  for (const Code code : foreign_words) {
    draft.propose(column, code,
                  {Fault::misplaced,
                   Basis::guess,
                   {},
                   fmt::format("{} rows have it in {}",
                               theirs.count(*theirs.find(ours.value(code))), draft[home].name),
                   draft[home].name},
                  Evidence::odds(may_share ? prior::unlikely : prior::likely));
  }
}

}  // namespace

void find_exchanged_values(Draft& draft) { Exchanges(draft).propose(); }

void find_merged_values(Draft& draft, size_t column) {
  if (draft.filled(column) == draft.rows() || draft.filled(column) * 2 < draft.rows()) return;
  Vector<Row> gaps;
  for (Row row = 0; row < draft.rows(); ++row) {
    if (draft[column].codes[row] == null_code) gaps.push_back(row);
  }
  const Domain domain(draft, column);
  if (!domain.is_closed()) return;
  for (const size_t from : draft.text_columns()) {
    if (from == column || !profile::is_text(draft.inferred(from).kind)) continue;
    // One column at most gives up its end, since a gap can take only one.
    if (split_merged(draft, from, column, domain, gaps)) return;
  }
}

void find_foreign_values(Draft& draft) {
  const auto has_words = [&](size_t column) {
    const semantics::Holds holds = draft.info(column).holds;
    return profile::is_text(draft.inferred(column).kind) && holds != semantics::Holds::text &&
           holds != semantics::Holds::list;
  };
  for (const size_t home : draft.text_columns()) {
    if (!has_words(home) || !Domain(draft, home).is_closed()) continue;
    for (const size_t column : draft.text_columns()) {
      check_interrupts();
      if (has_words(column) && hold_different_things(draft, column, home))
        find_foreign_in(draft, column, home);
    }
  }
}

void find_several_values(Draft& draft, size_t column) {
  const Domain domain(draft, column);
  const profile::InferredType& inferred = draft.inferred(column);
  if (draft.info(column).holds == semantics::Holds::list) return;
  if (!domain.has_telling_kind() && !(domain.is_closed() && profile::is_text(inferred.kind)))
    return;
  const Dictionary& values = draft[column].dictionary;
  const auto is_list = [&](Code code) {
    const std::string_view value = values.value(code);
    if (value.find_first_of(";,|/") == std::string_view::npos) return false;
    if (domain.has_telling_kind() && inferred.fits(value)) return false;
    return std::ranges::any_of(std::array{";", ",", "|", "/"}, [&](const char* separator) {
      size_t pieces = 0;
      bool all_welcome = true;
      parse::for_each_piece(value, separator, [&](std::string_view piece) {
        piece = parse::trimmed(piece);
        ++pieces;
        all_welcome = all_welcome && domain.welcomes(piece) &&
                      (domain.has_telling_kind() || domain.count(piece) > values.count(code));
      });
      return pieces > 1 && all_welcome;
    });
  };
  // Where many values have such marks, the column is meant to hold lists.
  uint64_t marked = 0;
  for (Code code = 0; code < values.size() && !domain.has_telling_kind(); ++code) {
    if (values.value(code).find_first_of(";,|") != std::string_view::npos)
      marked += values.count(code);
  }
  if (marked > inferred.present / 5) return;
  draft.for_each_value(column, [&](Code code, std::string_view /*value*/) {
    if (!is_list(code)) return;
    // Among categories, a pair of them may be one more.
    draft.propose(
        column, code,
        {Fault::several_values, Basis::guess, {}, "each of its parts is a value of the column"},
        Evidence::odds(domain.has_telling_kind() || values.count(code) == 1 ? prior::likely
                                                                            : prior::even));
  });
}

}  // namespace rinse::repair
