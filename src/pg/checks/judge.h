#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/choice.h"
#include "pg/sql/table.h"

namespace rinse::pg::checks {

enum class Status { pass, warn, fail, error, skipped };

// What became of one check, of one rule, or of the open exceptions.
struct Result {
  std::string_view kind;
  std::string name;
  Status status;
  std::optional<std::string> got;
  // Of rules and exceptions.
  std::optional<uint64_t> failed = {};
  uint64_t of_rows = 0;
  std::optional<std::string> example = {};
};

struct Judgement {
  std::vector<Result> results;
  // Those in the table, and those of them that fail any rule.
  uint64_t rows = 0;
  uint64_t failing = 0;
  // And still open.
  uint64_t set_aside = 0;
  bool has_too_many_bad_rows = false;
};

// Bad rows fail together: when more than `max_share` of all rows are set aside or fail a rule.
// Fewer only warn. A check's answer may tell of any row, so it is for those who can read them all.
Judgement judge(const Table& target, double max_share);

}  // namespace rinse::pg::checks

template <>
struct rinse::Choices<rinse::pg::checks::Status> {
  static constexpr std::string_view argument = "status";
  static constexpr std::array<std::string_view, 5> names = {"pass", "warn", "fail", "error",
                                                            "skipped"};
};
