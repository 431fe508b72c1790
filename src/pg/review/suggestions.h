#pragma once

#include "core/base/choice.h"
#include "pg/review/findings.h"

namespace rinse::pg::review {

// A group has a column of each name, which counts its cells.
enum class CellStatus { open, accepted, rejected, applied };

// A kept suggestion.
struct Suggestion {
  std::string id;
  int64_t group_id;
  std::string key;
  std::string column;
  std::optional<std::string> value;
  std::optional<std::string> suggestion;
  bool has_suggestion;
  double confidence;
  std::string reason;
  std::string kind;
  std::string basis;
  std::optional<std::string> against;
  // The row's other columns that it rests on, and their values as a text[].
  std::vector<std::string> given_columns;
  std::string given_values;
  // Other cells have the same value, and rest on the same.
  bool has_twins;
  // The suggestion is a person's own value.
  bool is_own;
  std::string status;
  std::optional<std::string> decided_by;
  // As text.
  std::optional<std::string> decided_at;
  std::optional<Findings::Row> row = {};

  // Whether the cell, or one that the suggestion rests on, has changed. The suggestion may then be
  // wrong: the fault may have been in that other cell.
  bool is_stale(const Reviewer& reviewer) const;
};

// The tables <source>_suggestions, with a row `c` for each cell, and <source>_suggestion_groups,
// with a row `g` for each change and the counts of its cells.
class Suggestions {
 public:
  // The findings must outlive this.
  explicit Suggestions(const Findings& findings);
  // Examines the table, and keeps what it finds. Returns the number of cells.
  static uint64_t find(const Findings& findings);

  const Findings& findings() const { return findings_; }
  const std::string& cells() const { return cells_; }
  const std::string& groups() const { return groups_; }

  // SQL that is true of the groups that the reviewer may see.
  std::string is_shown() const;
  // SQL for a reason, in words that the reviewer may see.
  std::string reason(std::string_view alias) const;

  // Hands over those that meet a condition and come after this id, a batch at a time and with their
  // rows, until `visit` returns false. The parameters are $2 and so on.
  void for_each_batch(std::string_view condition, const sql::Parameters& parameters,
                      std::string after, uint64_t size,
                      FunctionRef<bool(std::vector<Suggestion>&)> visit) const;

  // Updates the audience's cells that meet a condition, and their groups' counts.
  uint64_t update(std::string_view assignments, std::string_view condition,
                  const sql::Parameters& parameters) const;

 private:
  const Findings& findings_;
  std::string cells_;
  std::string groups_;
};

}  // namespace rinse::pg::review

template <>
struct rinse::Choices<rinse::pg::review::CellStatus> {
  static constexpr std::string_view argument = "status";
  static constexpr std::array<std::string_view, 4> names = {"open", "accepted", "rejected",
                                                            "applied"};
};
