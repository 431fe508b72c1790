// The grammar of one step.

#include <fmt/core.h>

#include <algorithm>

#include "core/flow/cursor.h"

namespace rinse::flow {
namespace {

constexpr std::array<std::string_view, 8> usages = {
    "Write CREATE MAPPING name FROM input [LET ...] [WHERE ...] [CHECK ...] [SELECT ...];",
    "Write CREATE MATCHING name FROM input a, input b [BY ...] [LET ...] [WHERE ...] [SELECT ...];",
    "Write CREATE CLUSTERING name FROM pairs [WHERE ...] BY transitive_closure;",
    "Write CREATE MERGING name FROM clusters [LET ...] [WHERE ...] [CHECK ...] SELECT ...;",
    "Write CREATE QUERY name [KEY (columns)] AS SELECT ...;",
    "Write ADD TO DICTIONARY name SELECT ...;",
    "Write LOAD step INTO table {IN FULL | UPSERT ON (columns)} [WITH (option => value, ...)];",
    "Write PUBLISH step AS table;"};

std::string_view usage_of(Kind kind) { return usages[static_cast<size_t>(kind)]; }

Input parse_input(Cursor& cursor) {
  Input input;
  input.relation = cursor.qualified_name("a step or a table");
  input.alias = input.relation.back().value;
  const bool sees_option = cursor.sees("key (") || cursor.sees("with") || cursor.sees("let") ||
                           cursor.sees("into") || cursor.sees_clause();
  if (cursor.accept("as") || (!cursor.done() && cursor.rest()[0].is_name() && !sees_option)) {
    input.alias = cursor.name("an alias").value;
  }
  if (cursor.accept("key")) input.key = cursor.names("a column");
  if (!cursor.sees("with repairs") && cursor.accept("with")) {
    cursor.expect("replacements");
    input.with_replacements = true;
    if (cursor.sees("(")) input.replaced_columns = cursor.names("a column");
    if (cursor.accept("of")) input.replacements_of = cursor.qualified_name("a table");
  }
  if (cursor.accept("with repairs")) input.repairs = cursor.qualified_name("a step or a table");
  return input;
}

Method parse_method(Cursor& cursor) {
  Method method;
  method.name = cursor.qualified_name("a method");
  if (!cursor.sees("(")) return method;
  for (const Phrase argument : split(cursor.group(), ",")) {
    if (argument.empty()) {
      throw ProgramError(method.name[0].offset, "an argument is missing",
                         "Remove the extra comma.");
    }
    const bool named = argument.size() > 2 && argument[1].is("=>");
    (named ? method.options : method.arguments).push_back(copy_of(argument));
  }
  return method;
}

void add_variable(Cursor& cursor, Branch& branch, bool for_each) {
  Variable variable{cursor.name("a variable"), {}, for_each, {}};
  if (for_each && cursor.accept(",")) variable.counter = cursor.name("a counter").value;
  cursor.expect(for_each ? "in" : "=");
  variable.value = cursor.expression("an expression");
  for (const Variable& other : branch.variables) {
    if (other.name.value != variable.name.value) continue;
    throw ProgramError(variable.name.offset,
                       fmt::format("variable {} is set twice", in_quotes(other.name.value)),
                       "Give the second one another name.");
  }
  check_count(branch.variables.size() + 1, limits::variables, "step", "variables",
              variable.name.offset);
  branch.variables.push_back(std::move(variable));
}

// False when no clause of this kind of step comes next.
bool parse_clause(Cursor& cursor, Step& step, Branch& branch) {
  const bool computes = step.kind != Kind::clustering;
  const bool has_method = step.kind == Kind::matching || step.kind == Kind::clustering;
  if (computes && cursor.accept("let")) {
    do {
      add_variable(cursor, branch, false);
    } while (cursor.accept(","));
  } else if (step.kind == Kind::mapping && cursor.accept("for")) {
    add_variable(cursor, branch, true);
  } else if (branch.where.empty() && cursor.accept("where")) {
    branch.where = cursor.expression("a condition");
  } else if (computes && cursor.accept("check")) {
    Check& check = branch.checks.emplace_back(Check{cursor.expression("a condition", "else"), {}});
    if (cursor.accept("else")) check.reason = cursor.expression("a reason");
  } else if (has_method && step.method.name.empty() && cursor.accept("by")) {
    step.method = parse_method(cursor);
  } else if (computes && branch.select.empty() && cursor.accept("select")) {
    if (cursor.sees("distinct")) cursor.expected("a column (DISTINCT belongs in a QUERY)");
    do {
      branch.select.push_back(cursor.expression("a column"));
    } while (cursor.accept(","));
  } else {
    return false;
  }
  return true;
}

void parse_branch(Cursor& cursor, Step& step) {
  Branch& branch = step.branches.emplace_back();
  cursor.expect("from");
  branch.inputs.push_back(parse_input(cursor));
  if (step.kind == Kind::matching) {
    if (cursor.accept(",")) {
      branch.inputs.push_back(parse_input(cursor));
    } else {
      branch.inputs.push_back(branch.inputs[0]);
      branch.inputs[0].alias = "a";
      branch.inputs[1].alias = "b";
    }
    if (branch.inputs[0].alias == branch.inputs[1].alias) {
      throw ProgramError(branch.inputs[1].relation[0].offset, "the two inputs have the same name",
                         "Give each an alias, as in FROM people a, people b.");
    }
  }
  while (parse_clause(cursor, step, branch)) {
  }
  const auto at_most = [&](size_t most, std::string_view things, size_t count) {
    check_count(count, most, "step", things, step.offset());
  };
  at_most(limits::inputs, "inputs", step.branches.size());
  at_most(limits::conditions, "conditions", count_conditions(branch.where) + branch.checks.size());
  at_most(limits::columns, "columns", std::max(branch.select.size(), step.method.arguments.size()));
}

void parse_ending(Cursor& cursor, Step& step) {
  while (!cursor.done()) {
    if (step.has_exceptions() && step.kind != Kind::clustering && cursor.accept("on exception")) {
      cursor.expect("call");
      step.exception_handler = cursor.qualified_name("a function");
    } else if ((step.has_exceptions() || step.kind == Kind::load) &&
               cursor.accept("max exceptions")) {
      step.exception_limit = ExceptionLimit{cursor.number("a number"), cursor.accept("percent")};
    } else if (cursor.accept("on failure")) {
      cursor.set_usage("Write ON FAILURE [RETRY n] [CALL function] [CONTINUE].");
      OnFailure& then = step.on_failure;
      if (cursor.accept("retry")) then.retries = cursor.count("a number", limits::retries);
      if (cursor.accept("call")) then.call = cursor.qualified_name("a function");
      then.go_on = cursor.accept("continue") || then.go_on;
      if (then.retries == 0 && then.call.empty() && !then.go_on) {
        cursor.expected("RETRY, CALL or CONTINUE");
      }
    } else {
      cursor.expect_end();
    }
  }
}

void parse_create(Cursor& cursor, Step& step) {
  step.name = cursor.name("the step's name").value;
  if (step.kind == Kind::query) {
    if (cursor.accept("key")) step.key = cursor.names("a column");
    cursor.expect("as");
    step.query = cursor.query();
    return;
  }
  do {
    parse_branch(cursor, step);
  } while (step.kind == Kind::mapping && cursor.accept("union"));

  const Branch& branch = step.branches[0];
  if (step.kind == Kind::clustering && step.method.name.empty()) cursor.expected("BY");
  if (step.kind == Kind::merging && branch.select.empty()) cursor.expected("SELECT");
  if (step.kind == Kind::matching && branch.where.empty() && step.method.name.empty()) {
    cursor.expected("WHERE or BY");
  }
}

// The other arguments of rinse.load follow from the statement.
void parse_load_options(Cursor& cursor, Step& step) {
  const Names known = {"missing",     "newer_by", "max_deleted_share", "max_rejected_share",
                       "max_rejects", "on_drift", "date_order",        "locale",
                       "keep_history"};
  const size_t offset = cursor.offset();
  for (const Phrase option : split(cursor.group(), ",")) {
    if (option.size() < 3 || !option[1].is("=>") || !contains(known, option[0].value)) {
      throw ProgramError(option.empty() ? offset : option[0].offset, "this is no option of a LOAD",
                         fmt::format("Write option => value, with one of: {}.",
                                     joined(known, ", ", std::identity())));
    }
    step.method.options.push_back(copy_of(option));
  }
}

void parse_delivery(Cursor& cursor, Step& step) {
  Input& input = step.branches.emplace_back().inputs.emplace_back();
  input.relation = {cursor.name("a step")};
  cursor.expect(step.kind == Kind::load ? "into" : "as");
  step.target = cursor.qualified_name("a table");
  if (step.kind != Kind::load) return;
  if (cursor.accept("upsert on")) {
    step.key = cursor.names("a column");
  } else if (cursor.accept("in full")) {
    step.may_empty = cursor.accept("even if empty");
  } else {
    cursor.expected("IN FULL or UPSERT ON");
  }
  if (cursor.accept("with")) parse_load_options(cursor, step);
}

Kind parse_kind(Cursor& cursor) {
  if (cursor.accept("add to dictionary")) return Kind::words;
  if (cursor.accept("load")) return Kind::load;
  if (cursor.accept("publish")) return Kind::publish;
  if (!cursor.accept("create")) cursor.expected("a statement");
  for (const Kind kind :
       {Kind::mapping, Kind::matching, Kind::clustering, Kind::merging, Kind::query}) {
    if (cursor.accept(name_of(kind))) return kind;
  }
  cursor.expected("MAPPING, MATCHING, CLUSTERING, MERGING, QUERY or FLOW");
}

}  // namespace

Step parse_step(Cursor& cursor) {
  Step step;
  step.text = copy_of(cursor.rest());
  step.kind = parse_kind(cursor);
  cursor.set_usage(usage_of(step.kind));
  if (step.makes_table()) {
    parse_create(cursor, step);
  } else if (step.kind == Kind::words) {
    step.target = {cursor.name("a dictionary")};
    step.query = cursor.query();
  } else {
    parse_delivery(cursor, step);
  }
  if (!step.makes_table()) {
    step.name = fmt::format("{} {}", name_of(step.kind), text_of(step.target));
  }
  parse_ending(cursor, step);
  return step;
}

}  // namespace rinse::flow
