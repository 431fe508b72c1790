#include "core/flow/checks.h"

#include <fmt/core.h>

#include "core/base/ascii.h"
#include "core/flow/conditions.h"

namespace rinse::flow {
namespace {

constexpr int duplicate_column = sqlstate::pack("42701");

void for_each_select(const Step& step, FunctionRef<void(const std::string&)> take) {
  const auto check = [&](Phrase expression) { take("SELECT " + sql_of(expression)); };
  for (const Branch& branch : step.branches) {
    check(branch.where);
    for (const Variable& variable : branch.variables) check(variable.value);
    for (const Check& test : branch.checks) {
      check(test.condition);
      check(test.reason);
    }
    for (const Tokens& item : branch.select) {
      const auto is_except = [&](size_t at) { return item[at].is("except"); };
      check(Phrase(item).first(find_outermost(item, is_except)));
    }
  }
  if (!step.query.empty()) take(fmt::format("SELECT FROM ({}) AS q", sql_of(step.query)));
  for (const Step& inner : step.body) for_each_select(inner, take);
}

// It would be a second column of that name.
void refuse_row_id(const Branch& branch) {
  for (const Tokens& item : branch.select) {
    const bool named =
        item.size() == 1 || item[item.size() - 2].is(".") || item[item.size() - 2].is("as");
    if (!named || !item.back().is_name() || item.back().value != "row_id") continue;
    throw ProgramError(item.back().offset, "a step makes its own column row_id",
                       "Give this one another name with AS.", duplicate_column);
  }
}

}  // namespace

void for_each_select(const Program& program, FunctionRef<void(const std::string&)> take) {
  for (const Step& step : program.steps) for_each_select(step, take);
  for (const Description& described : program.descriptions)
    take("SELECT " + sql_of(described.implies));
}

void check_clauses(const Step& step) {
  for (const Branch& branch : step.branches) {
    refuse_row_id(branch);
    for (const Input& input : branch.inputs) {
      if (input.repairs.empty() || step.kind == Kind::mapping) continue;
      throw ProgramError(input.repairs[0].offset, "only a MAPPING can make repairs",
                         "Put one before this step.");
    }
  }
  const Method& method = step.method;
  if (step.kind != Kind::clustering || !method.takes_rows()) return;
  if (!step.branches[0].where.empty() || (method.is("same") && method.arguments.empty())) {
    throw ProgramError(
        method.name[0].offset, "this method takes rows as they are, and what to compare",
        "Write FROM rows BY same(keys) or BY learned(columns), and filter in a MAPPING.");
  }
}

void check_shape(const Step& step, bool returns_sets, int summaries) {
  constexpr int grouping_error = sqlstate::pack("42803");
  if (returns_sets && step.kind != Kind::mapping && step.kind != Kind::query) {
    throw ProgramError(step.offset(),
                       "a function of this step returns a set, where one value is needed",
                       "Call it in a MAPPING before or after this step.");
  }
  // A counter is a window function of our own.
  for (const Branch& branch : step.branches) {
    for (const Variable& variable : branch.variables) summaries -= variable.counter.empty() ? 0 : 1;
  }
  if (step.kind <= Kind::clustering && summaries > 0) {
    throw ProgramError(step.offset(), "an aggregate or window function would see only one row here",
                       "Use it in a MERGING or a QUERY.", grouping_error);
  }
}

std::string hint_for(const Error& error) {
  // The low 12 bits are the class: here, of syntax errors and access rule violations.
  const bool is_of_program = (error.code() & 0xfff) == sqlstate::pack("42000");
  if (!error.hint().empty() || !is_of_program || error.code() == sqlstate::pack("42501"))
    return error.hint();
  if (error.code() == duplicate_column) {
    return "Rename one with AS. A MATCHING makes its own key and other_key, and a CLUSTERING its "
           "own cluster and input.";
  }
  return "An expression is SQL. It sees the step's input, its variables, earlier steps and the "
         "flow's search_path.";
}

bool may_name_the_present(Phrase text) {
  for (const Token& token : text) {
    if (token.kind != Token::Kind::string) continue;
    std::string word;
    for (const char c : token.value + ' ') {
      const char lower = ascii::to_lower(c);
      if (lower >= 'a' && lower <= 'z') {
        word += lower;
        continue;
      }
      if (is_one_of(word, {"now", "today", "tomorrow", "yesterday"})) return true;
      word.clear();
    }
  }
  return false;
}

void enforce_exception_limit(const Step& step, const StepState& done, std::string_view example) {
  constexpr int check_violation = sqlstate::pack("23514");
  if (!step.exception_limit) return;
  const auto [most, percent] = *step.exception_limit;
  const auto count = static_cast<double>(done.exceptions.value_or(0));
  if (count <= (percent ? most * static_cast<double>(done.rows_in) / 100 : most)) return;
  throw Error(
      check_violation,
      fmt::format("step {} has {} exceptions in {} rows, and allows {}{}", in_quotes(step.name),
                  count, done.rows_in, most, percent ? " percent" : ""),
      "Mend the rows, or raise MAX EXCEPTIONS to see them all.", std::string(example));
}

void require_arguments(const Program& program, std::string_view flow_name) {
  if (program.unset.empty()) return;
  const std::string name = in_quotes(program.unset[0].value);
  throw Error(sqlstate::invalid_parameter_value,
              fmt::format("flow {} needs parameter {}", in_quotes(flow_name), name),
              fmt::format("Pass parameters => '{{{}: ...}}'.", name));
}

}  // namespace rinse::flow
