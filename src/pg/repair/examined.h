#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/repair/table_examination.h"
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

// A relation of any size that has been read and examined, with all that the server knows of it. Its
// columns are numbered as in Source::columns(). It may own temporary files, so keep it on the
// stack.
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
    bool lists_problems = false;
  };

  // The source must outlive this. Raises an error unless a named key identifies each row.
  Examined(const Source& source, const Options& options);

  uint64_t rows() const { return table_.rows(); }
  bool is_whole() const { return table_.is_whole(); }
  // Of all the rows if is_whole(), or else of an even sample.
  const repair::Examination& examination() const { return examined_->sample(); }
  const Column& keys() const { return examined_->keys_of_sample(); }

  // For all the rows: see TableExamination.
  repair::Model model() const { return examined_->model(); }
  void for_each_suspect(FunctionRef<void(const repair::SuspectCell&)> visit) const {
    examined_->for_each_suspect(visit);
  }
  // The rows as they were read, unless is_whole().
  void for_each_part(FunctionRef<void(std::vector<Column> columns, Column keys)> visit) const;

  // Frees what examination() gives. A table that is whole then has no suspects or model either.
  void drop_sample() { examined_->drop_sample(); }
  // The gravest first. It takes `lists_problems`, and is the last thing to ask.
  std::vector<ListedProblem> problems();

  // Says what the work needs if it passes rinse.memory_limit.
  void within_limit(FunctionRef<void()> body) const;

 private:
  void read(const Options& options);
  void examine(const Options& options);

  const Source& source_;
  // The caller goes on to seek duplicates.
  bool precedes_matching_;
  Parts table_;
  std::optional<repair::TableExamination> examined_;
};

}  // namespace rinse::pg
