#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/parse/plain.h"
#include "core/repair/passes.h"

// Values that are in the wrong column, or share a cell with another.
namespace rinse::repair {
namespace {

using profile::Kind;

// What the values of a text column are like.
class Domain {
 public:
  Domain(const Draft& draft, size_t column)
      : values_(draft[column].dictionary), looks_(draft.traits(column).looks) {
    uint64_t alone = 0;
    for (Code code = 0; code < values_.size(); ++code) alone += values_.count(code) == 1 ? 1 : 0;
    is_closed_ = share(alone, draft.filled(column)) <= 0.2;
  }

  // Few values are new.
  bool is_closed() const { return is_closed_; }

  uint64_t count(std::string_view value) const {
    const std::optional<Code> code = values_.find(value);
    return code ? values_.count(*code) : 0;
  }

  bool has_telling_kind() const {
    return !profile::is_text(looks_.kind) && !profile::is_number(looks_.kind) &&
           looks_.kind != Kind::empty && looks_.kind != Kind::code;
  }

  bool welcomes(std::string_view value) const {
    if (has_telling_kind()) return looks_.fits(value);
    return is_closed_ && count(value) >= 3;
  }

  bool rejects(std::string_view value) const {
    return !profile::is_text(looks_.kind) && !looks_.fits(value);
  }

  bool admits(std::string_view value) const {
    return profile::is_text(looks_.kind) ? !is_closed_ || count(value) > 0 : looks_.fits(value);
  }

  // Whether the value would be much more at home in the other column.
  bool yields(std::string_view value, const Domain& other) const {
    if (!other.welcomes(value)) return false;
    if (!profile::is_text(looks_.kind)) return rejects(value);
    return is_closed_ && count(value) * 5 <= other.count(value);
  }

  // By code: whether the value is rare or unfit enough to have come from elsewhere.
  Vector<bool> strangers() const {
    Vector<bool> strange(values_.size());
    const bool is_text = profile::is_text(looks_.kind);
    if (is_text ? !is_closed_ : looks_.fitting == looks_.present) return strange;
    InterruptTicker ticker;
    for (Code code = 0; code < values_.size(); ++code, ticker.tick(32)) {
      strange[code] = is_text ? values_.count(code) <= std::max<uint64_t>(1, looks_.present / 50)
                              : rejects(values_.value(code));
    }
    return strange;
  }

 private:
  const Dictionary& values_;
  const profile::Looks& looks_;
  bool is_closed_;
};

void move(Draft& draft, Row row, std::pair<size_t, Cell> from, std::pair<size_t, Cell> to,
          std::string_view how) {
  // Half a move would lose a value.
  const std::string reason =
      fmt::format(fmt::runtime(how), draft[from.first].name, draft[to.first].name);
  const auto can_take = [&](std::pair<size_t, Cell> cell) {
    const ColumnFacts& facts = draft.knowledge().columns[cell.first];
    const Finding* earlier = draft.finding(cell.first, row);
    return !facts.is_fixed && !facts.declared.unique &&
           !(is_null(cell.second) && facts.declared.not_null) &&
           (earlier == nullptr ||
            (earlier->fault != Fault::misplaced && earlier->fault != Fault::replacement));
  };
  const Action action = can_take(from) && can_take(to) ? Action::replace : Action::review;
  draft.mark(from.first, row,
             {Fault::misplaced, action, 0.9, from.second, reason, draft[to.first].name});
  draft.mark(to.first, row,
             {Fault::misplaced, action, 0.9, to.second, reason, draft[from.first].name});
}

struct Parts {
  std::string_view kept;
  std::string_view moved;
};

// Parts "Chicago, IL" where its end is a value of the other column.
std::optional<Parts> split_off(std::string_view value, const Domain& other) {
  constexpr std::string_view separators = " ,;/|-";
  size_t cut = value.size();
  for (int words = 0; words < 3 && cut > 0; ++words) {
    cut = value.find_last_of(separators, cut - 1);
    if (cut == std::string_view::npos) break;
    const std::string_view moved = value.substr(cut + 1);
    const size_t end = value.find_last_not_of(separators, cut);
    if (end != std::string_view::npos && other.count(moved) > 0) {
      return Parts{value.substr(0, end + 1), moved};
    }
  }
  return std::nullopt;
}

// A name may end in a word that happens to be a state. It is evidence only if that happens where
// the state is missing, and hardly anywhere else.
void split_merged(Draft& draft, size_t from, size_t to, const Domain& domain,
                  std::span<const Row> gaps) {
  const Column& column = draft[from];
  Vector<Row> merged;
  InterruptTicker ticker;
  for (const Row row : gaps) {
    ticker.tick(16);
    if (split_off(column.cell(row), domain)) merged.push_back(row);
  }
  if (merged.empty() || merged.size() * 10 < gaps.size()) return;
  uint64_t anywhere = 0;
  for (Code code = 0; code < column.dictionary.size(); ++code, ticker.tick(16)) {
    if (split_off(column.dictionary.value(code), domain)) anywhere += column.dictionary.count(code);
  }
  const double by_chance = share(anywhere - merged.size() + 1, draft.rows() - gaps.size() + 1);
  if (share(merged.size(), gaps.size()) < 10 * by_chance) return;
  for (const Row row : merged) {
    const Parts parts = *split_off(column.cell(row), domain);
    if (merged.size() < 3 && !column.dictionary.find(parts.kept)) continue;
    move(draft, row, {from, parts.kept}, {to, parts.moved}, "the end of {} belongs in {}");
  }
}

void move_strangers(Draft& draft, std::span<const size_t> columns, std::span<const Domain> domains,
                    size_t from) {
  const Column& column = draft[columns[from]];
  const Vector<bool> strange = domains[from].strangers();
  // By code, the columns where the value belongs; the first and the last stand for them all.
  Vector<std::pair<uint32_t, uint32_t>> homes(strange.size(), {UINT32_MAX, 0});
  InterruptTicker ticker;
  for (Code code = 0; code < strange.size(); ++code) {
    for (uint32_t to = 0; strange[code] && to < columns.size(); ++to, ticker.tick(16)) {
      if (to != from && domains[from].yields(column.dictionary.value(code), domains[to])) {
        homes[code] = {std::min(homes[code].first, to), to};
      }
    }
  }
  for (Row row = 0; row < draft.rows(); ++row, ticker.tick()) {
    const Code code = column.codes[row];
    if (code == null_code || homes[code].first == UINT32_MAX) continue;
    const Finding* earlier = draft.finding(columns[from], row);
    if (earlier != nullptr && earlier->fault == Fault::misplaced) continue;
    const Cell value = column.cell(row);
    for (const uint32_t to : {homes[code].first, homes[code].second}) {
      const Cell other = draft[columns[to]].cell(row);
      const bool is_shifted =
          is_null(other) && domains[from].rejects(value) && homes[code].first == homes[code].second;
      const bool is_swapped =
          !is_null(other) && other != value && domains[from].admits(other) &&
          (domains[to].rejects(other) || domains[to].yields(other, domains[from]));
      if (!is_shifted && !is_swapped) continue;
      move(draft, row, {columns[from], other}, {columns[to], value},
           is_swapped ? "{} and {} have changed places" : "the value of {} belongs in {}");
      break;
    }
  }
}

}  // namespace

void move_misplaced_values(Draft& draft) {
  const std::vector<size_t> columns = draft.text_columns();
  std::vector<Domain> domains;
  domains.reserve(columns.size());
  for (const size_t column : columns) domains.emplace_back(draft, column);

  for (size_t to = 0; to < columns.size(); ++to) {
    report_progress("looking for misplaced values, by column", to, columns.size());
    move_strangers(draft, columns, domains, to);
    if (!domains[to].is_closed() || draft.filled(columns[to]) * 2 < draft.rows()) continue;
    Vector<Row> gaps;
    for (Row row = 0; row < draft.rows(); ++row) {
      if (draft[columns[to]].codes[row] == null_code) gaps.push_back(row);
    }
    for (const size_t from : columns) {
      if (from != columns[to] && profile::is_text(draft.traits(from).looks.kind)) {
        split_merged(draft, from, columns[to], domains[to], gaps);
      }
    }
  }
}

void find_several_values(Draft& draft, size_t column) {
  const Domain domain(draft, column);
  const profile::Looks& looks = draft.traits(column).looks;
  if (!domain.has_telling_kind() && !(domain.is_closed() && profile::is_text(looks.kind))) return;
  const Dictionary& values = draft[column].dictionary;
  const auto is_list = [&](Code code) {
    const std::string_view value = values.value(code);
    if (value.find_first_of(";,|/") == std::string_view::npos) return false;
    if (domain.has_telling_kind() && looks.fits(value)) return false;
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
  if (marked > looks.present / 5) return;
  draft.mark_values(
      column, [&](Code code, std::string_view /*value*/) -> std::optional<Draft::Note> {
        if (!is_list(code)) return std::nullopt;
        return draft.note(column, {Fault::several_values, Action::review, 0.8, std::nullopt,
                                   "each of its parts is a value of the column"});
      });
}

}  // namespace rinse::repair
