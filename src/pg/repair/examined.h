#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/repair/examination.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// A row of rinse.problems.
struct ListedProblem {
  // Nothing for a fault of whole rows.
  std::optional<std::string> column_name;
  std::string description;
  uint64_t count;
  std::optional<std::string> example;
  std::string fix;
};

// A relation that has been read and examined, with all that the server knows of it. Its columns
// are numbered as in Source::columns().
class Examined {
 public:
  struct Options {
    std::optional<std::string_view> key = {};
    std::optional<std::string_view> reported_by = {};
    // Words and spellings for the columns of `dictionary_columns`.
    std::optional<std::string_view> dictionary = {};
    std::vector<SourceColumn> dictionary_columns = {};
    bool obeys_decisions = true;
    // The repairs go into a copy, which has none of the source's constraints.
    bool is_for_copy = false;
  };

  // The source must outlive this. Raises an error unless a named key identifies each row.
  Examined(const Source& source, const Options& options);

  const repair::Examination& examination() const { return *examination_; }
  const repair::Repairs& repairs() const { return examination_->repairs(); }
  const Column& keys() const { return keys_; }
  Cell key_of(repair::Row row) const { return keys_.cell(row); }

  // Also looks for duplicates, so ask once.
  std::vector<repair::Problem> problems() const;
  // The same as a user reads them.
  std::vector<ListedProblem> list(std::span<const repair::Problem> problems) const;

 private:
  const Source& source_;
  Column keys_;
  std::optional<repair::Examination> examination_;
};

}  // namespace rinse::pg
