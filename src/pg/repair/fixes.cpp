#include <fmt/core.h>

#include <algorithm>

#include "core/repair/problems.h"
#include "pg/repair/examined.h"
#include "pg/repair/near_duplicates.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"
#include "pg/sql/row_key.h"

extern "C" {
#include <catalog/pg_class.h>
}

// The SQL that fixes a problem or, where that takes a person, lists it.
namespace rinse::pg {
namespace {

using repair::Action;
using repair::Fault;
using repair::Problem;

class Fixes {
 public:
  Fixes(const Source& source, const repair::TableExamination& examination)
      : source_(source),
        examination_(examination),
        // As short as the caller's search_path allows.
        table_(sql::query_one<std::string>("SELECT $1", {regclass(source.oid())})) {
    if (source.kind() != RELKIND_RELATION && source.kind() != RELKIND_PARTITIONED_TABLE) return;
    if (!source.primary_key().empty()) {
      key_argument_ = "";
    } else if (const std::optional<size_t> key = examination.natural_key()) {
      key_argument_ = ", " + quote_text(source.columns()[*key].name);
    }
  }

  // Nothing unless a key is all that stands in the way of a repair.
  std::optional<std::string> add_key() const {
    if (key_argument_ || source_.kind() != RELKIND_RELATION || RowKey(source_).value() != "ctid") {
      return std::nullopt;
    }
    std::string name = "row_id";
    while (source_.find_column(name) != nullptr) name += '_';
    return fmt::format("ALTER TABLE {} ADD {} bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
                       table_, name);
  }

  std::string of(const Problem& problem) const {
    switch (problem.fault) {
      case Fault::null:
        return fmt::format("SELECT * FROM {} WHERE {} IS NULL", table_, names(problem));
      case Fault::repeated_key:
      case Fault::contradiction:
        return fmt::format(
            "SELECT * FROM {0} WHERE ({1}) IN (SELECT {1} FROM {0} GROUP BY {1} HAVING count(*) > "
            "1) "
            "ORDER BY {1}",
            table_, names(problem));
      case Fault::no_record: return non_records(problem);
      case Fault::duplicate: return duplicates(problem);
      case Fault::near_duplicate:
        return fmt::format("SELECT * FROM rinse.match_pairs({})", quote_text(table_));
      default: return of_cells(problem);
    }
  }

 private:
  std::string of_cells(const Problem& problem) const {
    const bool repairs = problem.action == Action::replace && key_argument_;
    return fmt::format(
        "SELECT * FROM rinse.{}({}{}, columns => {}, kinds => '{{{}}}')",
        repairs ? "repair" : "suggest_repairs", quote_text(table_), key_argument_.value_or(""),
        array_of(source_.columns()[problem.columns[0]].name), name_of(problem.fault));
  }

  // By their values in the problem's column, where they have one; or else by being nearly empty.
  std::string non_records(const Problem& problem) const {
    const auto [values, has_others] = problem.columns.empty()
                                          ? repair::RowFaults::JunkValues{{}, true}
                                          : examination_.row_faults().junk_in(problem.columns[0]);
    std::vector<std::string> tests;
    if (!values.empty())
      tests.push_back(fmt::format("{} IN ({})", names(problem), joined(values, ", ", quote_text)));
    if (has_others)
      tests.emplace_back("(SELECT count(value) FROM jsonb_each_text(to_jsonb(t.*))) <= 2");
    return fmt::format("SELECT * FROM {} t WHERE {}", table_,
                       joined(tests, " OR ", std::identity()));
  }

  // Rows are compared as jsonb, which any type can be, less the columns that number them.
  std::string duplicates(const Problem& problem) const {
    std::string row = "to_jsonb(t.*)";
    for (size_t column = 0; column < source_.columns().size(); ++column) {
      if (std::count(problem.columns.begin(), problem.columns.end(), column) == 0) {
        row += " - " + quote_text(source_.columns()[column].name);
      }
    }
    return fmt::format("SELECT count(*), {} FROM {} t GROUP BY 2 HAVING count(*) > 1", row, table_);
  }

  std::string names(const Problem& problem) const {
    return list_of(problem.columns.size(), [&](size_t i) {
      return quote_name(source_.columns()[problem.columns[i]].name);
    });
  }

  static std::string array_of(const std::string& name) {
    return quote_text(sql::query_one<std::string>("SELECT $1", {std::vector{name}}));
  }

  const Source& source_;
  const repair::TableExamination& examination_;
  std::string table_;
  // What rinse.repair needs after the table's name. Nothing when it cannot be used.
  std::optional<std::string> key_argument_;
};

}  // namespace

std::vector<ListedProblem> Examined::problems() {
  std::vector<Problem> problems = examined_->problems();
  drop_sample();
  if (const auto likely = find_near_duplicates(source_, examined_->row_faults()))
    problems.push_back(*likely);
  repair::put_gravest_first(problems);

  const Fixes fixes(source_, *examined_);
  std::vector<ListedProblem> listed;
  const auto is_replaceable = [](const Problem& problem) {
    return problem.action == Action::replace;
  };
  const std::optional<std::string> add_key = fixes.add_key();
  if (add_key && std::any_of(problems.begin(), problems.end(), is_replaceable)) {
    listed.push_back({std::nullopt, "no key, which repair needs", rows(), std::nullopt, *add_key});
  }
  for (const Problem& problem : problems) {
    std::optional<std::string> columns;
    if (problem.fault < Fault::duplicate || problem.fault == Fault::null) {
      columns = list_of(problem.columns.size(),
                        [&](size_t i) { return source_.columns()[problem.columns[i]].name; });
    }
    listed.push_back(
        {columns, problem.description, problem.count, problem.example, fixes.of(problem)});
  }
  return listed;
}

}  // namespace rinse::pg
