// The grammar of a whole program: statements, parameters, loops and flows within flows.

#include "core/flow/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/host.h"
#include "core/flow/cursor.h"

namespace rinse::flow {
namespace {

constexpr std::string_view repeat_usage =
    "Write REPEAT [STARTING WITH step AS later_step] steps UNTIL STABLE MAX n;";

[[noreturn]] void refuse_size(size_t offset, std::string message, std::string hint) {
  throw ProgramError(offset, std::move(message), std::move(hint), sqlstate::program_limit_exceeded);
}

// Everything later counts on brackets being in pairs within a statement.
void check_brackets(Phrase statement) {
  std::vector<const Token*> open;
  const auto refuse = [](const Token& token, std::string_view fault) {
    throw ProgramError(token.offset, fmt::format("{} {}", in_quotes(token.text), fault),
                       "Each (, [ and CASE needs its ), ] or END before the semicolon.");
  };
  for (size_t at = 0; at < statement.size(); ++at) {
    const Token& token = statement[at];
    const int change = nesting(statement, at);
    if (change > 0) open.push_back(&token);
    if (open.size() > limits::brackets) {
      refuse_size(token.offset, fmt::format("brackets nest over {} deep", limits::brackets),
                  "Name parts of the expression with LET.");
    }
    if (change >= 0) continue;
    if (open.empty()) refuse(token, "closes nothing");
    if (!open.back()->is(token.is(")") ? "(" : token.is("]") ? "[" : "case")) break;
    open.pop_back();
  }
  if (!open.empty()) refuse(*open.back(), "is not closed");
}

void rename_all(std::vector<Step>& steps, const Renames& renames) {
  for (Step& step : steps) {
    redirect(step, renames);
    if (step.makes_table()) step.name = renames.at(step.name);
    rename_all(step.body, renames);
    std::map<std::string, Tokens> seeds;
    for (auto& [name, seed] : step.seeds) {
      const auto found = seed.size() == 1 ? renames.find(seed[0].value) : renames.end();
      const bool inner = found != renames.end() && !seed[0].from_argument;
      seeds[renames.at(name)] = inner ? Tokens{name_token(found->second, seed[0].offset)} : seed;
    }
    step.seeds = std::move(seeds);
  }
}

void for_each_step(const std::vector<Step>& steps, FunctionRef<void(const Step&)> visit) {
  for (const Step& step : steps) {
    if (step.kind != Kind::repeat) visit(step);
    for_each_step(step.body, visit);
  }
}

class Parser {
 public:
  Parser(Arguments arguments, const Library& library, Allowance& allowance, int depth)
      : arguments_(std::move(arguments)), library_(library), allowance_(allowance), depth_(depth) {}

  Program parse(Phrase tokens) {
    while (!tokens.empty()) {
      const auto end =
          std::find_if(tokens.begin(), tokens.end(), [](const Token& t) { return t.is(";"); });
      const Tokens statement = with_parameters({tokens.begin(), end});
      tokens = {end == tokens.end() ? end : end + 1, tokens.end()};
      check_interrupts();
      check_brackets(statement);
      if (statement.empty()) continue;
      parse_statement(statement);
      check_count(program_.descriptions.size(), limits::descriptions, "flow", "descriptions",
                  statement[0].offset);
    }
    if (repeat_) {
      throw ProgramError(repeat_->offset(), "REPEAT has no UNTIL STABLE",
                         std::string(repeat_usage));
    }
    for (const auto& [name, value] : arguments_) {
      if (parameters_.contains(name)) continue;
      throw Error(sqlstate::invalid_parameter_value,
                  fmt::format("the flow has no parameter {}", in_quotes(name)),
                  "Its program, in rinse.flows, declares each with PARAMETER.");
    }
    return std::move(program_);
  }

 private:
  Tokens with_parameters(Phrase statement) const {
    Tokens result;
    for (size_t at = 0; at < statement.size(); ++at) {
      const Token& token = statement[at];
      const bool named = token.is(":") && at + 1 < statement.size() &&
                         statement[at + 1].is_name() && !statement[at + 1].after_space;
      const auto found = named ? parameters_.find(statement[at + 1].value) : parameters_.end();
      allowance_.spend(found == parameters_.end() ? Phrase(&token, 1) : found->second,
                       token.offset);
      if (found == parameters_.end()) {
        result.push_back(token);
        continue;
      }
      for (Token part : found->second) {
        part.offset = token.offset;
        result.push_back(std::move(part));
      }
      ++at;
    }
    return result;
  }

  void parse_statement(Phrase statement) {
    Cursor cursor(statement,
                  "A statement starts with CREATE, PARAMETER, DESCRIBE FUNCTION, REPEAT, "
                  "ADD TO DICTIONARY, KEEP, LOAD or PUBLISH.");
    if (cursor.accept("repeat")) open_repeat(cursor);
    if (cursor.accept("parameter")) {
      parse_parameter(cursor);
    } else if (cursor.accept("describe function")) {
      parse_description(cursor);
    } else if (repeat_ && cursor.accept("until")) {
      close_repeat(cursor);
    } else if (cursor.accept("create flow")) {
      splice_flow(cursor);
    } else if (cursor.accept("keep")) {
      parse_views(cursor);
    } else {
      add(parse_step(cursor));
    }
  }

  void parse_parameter(Cursor& cursor) {
    cursor.set_usage("Write PARAMETER name type [DEFAULT value]; a type may be TABLE.");
    const Token& name = cursor.name("the parameter's name");
    if (parameters_.contains(name.value)) {
      throw ProgramError(name.offset,
                         fmt::format("parameter {} is declared twice", in_quotes(name.value)),
                         "Remove one.");
    }
    const bool is_table = cursor.accept("table");
    const Tokens type = is_table ? Tokens() : cursor.expression("a type", "default");
    Tokens value = cursor.accept("default") ? cursor.expression("a value") : Tokens();
    cursor.expect_end();
    if (arguments_.contains(name.value)) value = arguments_.at(name.value);
    if (value.empty()) {
      program_.unset.push_back(name);
      program_.is_template |= is_table;
      value = {is_table ? name : symbol("NULL", name.offset)};
    }
    if (is_table) {
      parameters_[name.value] = table_argument(name, value);
      return;
    }
    const std::string cast = fmt::format("CAST({} AS {})", sql_of(value), sql_of(type));
    parameters_[name.value] = {
        {Token::Kind::constant, cast, value.size() == 1 ? value[0].value : ""}};
  }

  Tokens table_argument(const Token& parameter, Tokens value) const {
    if (value.size() == 1 && value[0].kind == Token::Kind::string) {
      value = library_.tokens_of(value[0].value);
    }
    const bool qualified = value.size() == 3 && value[1].is(".");
    if (!(value.size() == 1 || qualified) || !value[0].is_name() || !value.back().is_name()) {
      throw ProgramError(parameter.offset,
                         fmt::format("parameter {} must name a table, not {}",
                                     in_quotes(parameter.value), in_quotes(text_of(value))),
                         "Write table or schema.table.", sqlstate::invalid_parameter_value);
    }
    value[0].after_space = true;
    for (Token& token : value) token.from_argument = true;
    return value;
  }

  void parse_description(Cursor& cursor) {
    cursor.set_usage("Write DESCRIBE FUNCTION name(x, y) [<= k] [COST n] [IMPLIES condition];");
    Description& described = program_.descriptions.emplace_back();
    described.text = copy_of(cursor.statement());
    described.name = cursor.qualified_name("a function").back().value;
    described.arguments = cursor.names("an argument's name");
    for (const char* comparison : {"<=", ">="}) {
      if (!described.comparison.empty() || !cursor.accept(comparison)) continue;
      described.comparison = comparison;
      described.bound = cursor.name("a name for the bound").value;
    }
    if (cursor.accept("cost")) described.cost = cursor.number("a number");
    if (cursor.accept("implies")) described.implies = cursor.expression("a condition");
    if (!described.cost && described.implies.empty()) cursor.expected("COST or IMPLIES");
    cursor.expect_end();
  }

  void parse_views(Cursor& cursor) {
    cursor.set_usage("Write KEEP step, ... AS VIEWS;");
    do {
      const Token& name = cursor.name("an earlier step");
      const auto step = std::ranges::find(program_.steps, name.value, &Step::name);
      if (step == program_.steps.end() || !step->has_exceptions() || step->kind == Kind::matching) {
        throw ProgramError(name.offset, fmt::format("{} cannot be a view", in_quotes(name.value)),
                           "Name an earlier MAPPING, CLUSTERING or MERGING outside a REPEAT.");
      }
      step->as_view = true;
    } while (cursor.accept(","));
    cursor.expect("as views");
    cursor.expect_end();
  }

  void open_repeat(Cursor& cursor) {
    cursor.set_usage(repeat_usage);
    Step repeat;
    repeat.kind = Kind::repeat;
    repeat.text = {cursor.statement()[0]};
    refuse_in_repeat(repeat);
    if (cursor.accept("starting with")) {
      do {
        const Tokens seed = {cursor.name("an earlier step")};
        cursor.expect("as");
        repeat.seeds[cursor.name("a step of the loop").value] = seed;
      } while (cursor.accept(","));
    }
    if (cursor.done() || cursor.sees("until")) cursor.expected("a step");
    repeat_ = std::move(repeat);
  }

  void close_repeat(Cursor& cursor) {
    cursor.set_usage(repeat_usage);
    cursor.expect("stable");
    cursor.expect("max");
    repeat_->most_rounds = cursor.count("a number of rounds", limits::rounds);
    cursor.expect_end();
    for (const auto& [name, seed] : repeat_->seeds) {
      const auto named = [&wanted = name](const Step& step) { return step.name == wanted; };
      if (std::any_of(repeat_->body.begin(), repeat_->body.end(), named)) continue;
      throw ProgramError(seed[0].offset, fmt::format("the loop has no step {}", in_quotes(name)),
                         std::string(repeat_usage));
    }
    program_.steps.push_back(std::move(*repeat_));
    repeat_.reset();
  }

  void refuse_in_repeat(const Step& step) const {
    if (!repeat_ || step.kind <= Kind::words) return;
    throw ProgramError(step.offset(), "this statement cannot be inside a REPEAT",
                       "Put it after UNTIL STABLE.");
  }

  // The other flow's last table takes the name, and the rest get it as a prefix.
  void splice_flow(Cursor& cursor) {
    cursor.set_usage("Write CREATE FLOW name AS other_flow(parameter => value, ...);");
    const Token& name = cursor.name("the step's name");
    cursor.expect("as");
    const Token& flow = cursor.name("a flow");
    Arguments arguments;
    for (const Phrase argument : split(cursor.sees("(") ? cursor.group() : Phrase(), ",")) {
      if (argument.size() < 3 || !argument[1].is("=>")) {
        throw ProgramError(argument.empty() ? flow.offset : argument[0].offset,
                           "an argument of a flow needs a name", "Write parameter => value.");
      }
      arguments[argument[0].value] = copy_of(argument.subspan(2));
    }
    cursor.expect_end();

    Program inner = parse_inner(flow, std::move(arguments));
    Renames renames;
    std::string last;
    for_each_step(inner.steps, [&](const Step& step) {
      if (step.makes_table()) renames[last = step.name] = name.value + '_' + step.name;
    });
    renames[last] = name.value;
    rename_all(inner.steps, renames);
    for (Step& step : inner.steps) add(std::move(step));
    program_.descriptions.insert(program_.descriptions.end(), inner.descriptions.begin(),
                                 inner.descriptions.end());
  }

  Program parse_inner(const Token& flow, Arguments arguments) const {
    if (depth_ == limits::flows_within_flows) {
      refuse_size(flow.offset, fmt::format("flows nest over {} deep", limits::flows_within_flows),
                  "A flow cannot be a step of itself.");
    }
    try {
      Tokens tokens = library_.tokens_of(library_.program_of(flow));
      for (Token& token : tokens) token.offset = flow.offset;
      Program inner = Parser(std::move(arguments), library_, allowance_, depth_ + 1).parse(tokens);
      if (inner.unset.empty()) return inner;
      throw Error(sqlstate::invalid_parameter_value,
                  fmt::format("flow {} needs parameter {}", in_quotes(flow.value),
                              in_quotes(inner.unset[0].value)),
                  "Give it as parameter => value.");
    } catch (const Error& error) {
      throw ProgramError(flow.offset, error);
    }
  }

  void add(Step step) {
    refuse_in_repeat(step);
    if (step.kind != Kind::repeat) claim_name(step);
    for (Step& inner : step.body) claim_name(inner);
    (repeat_ ? repeat_->body : program_.steps).push_back(std::move(step));
  }

  void claim_name(Step& step) {
    const auto refuse = [&](std::string_view fault, std::string hint) {
      throw ProgramError(step.text[std::min<size_t>(2, step.text.size() - 1)].offset,
                         fmt::format("the name {} {}", in_quotes(step.name), fault),
                         std::move(hint));
    };
    check_count(names_.size() + 1, limits::steps, "flow", "steps", step.offset());
    if (step.kind == Kind::words || step.kind == Kind::load) {
      const std::string plain = step.name;
      for (int n = 2; names_.contains(step.name); ++n) step.name = fmt::format("{} ({})", plain, n);
    }
    if (!names_.insert(step.name).second) refuse("is used twice", "Give each step its own name.");
    if (!step.makes_table()) return;
    if (step.name.size() > limits::name_bytes) {
      refuse(fmt::format("is over {} bytes long", limits::name_bytes), "Shorten it.");
    }
    const std::string_view stem =
        std::string_view(step.name).substr(0, step.name.find_last_not_of("0123456789") + 1);
    if (step.name.starts_with("rinse_") || step.name.starts_with("pg_") ||
        step.name.ends_with("_exceptions") || (stem != step.name && stem.ends_with("_round"))) {
      refuse("is reserved", "Choose one that is not like pg_*, rinse_*, *_exceptions or *_round1.");
    }
  }

  Arguments arguments_;
  const Library& library_;
  Allowance& allowance_;
  int depth_;
  Arguments parameters_;
  Program program_;
  std::set<std::string> names_;
  std::optional<Step> repeat_;
};

}  // namespace

Program parse(std::string_view text, const Arguments& arguments, const Library& library) {
  if (text.size() > limits::program_bytes) {
    refuse_size(0, "the program is over 1 MB", "Move long lists of values into tables.");
  }
  Allowance allowance;
  Program program = Parser(arguments, library, allowance, 0).parse(library.tokens_of(text));
  if (program.steps.empty()) {
    throw ProgramError(0, "the program has no step",
                       "Start with CREATE MAPPING name FROM table SELECT ...;");
  }
  return program;
}

void redirect(Step& step, const Renames& renames) {
  Renames all = renames;
  for (const auto& [from, to] : renames) all[exceptions_of(from)] = exceptions_of(to);
  const auto rename = [&](Tokens& table) {
    if (table.size() != 1 || table[0].from_argument || !all.contains(table[0].value)) return;
    table = {name_token(all.at(table[0].value), table[0].offset)};
  };
  for (Branch& branch : step.branches) {
    for (Input& input : branch.inputs) {
      rename(input.relation);
      rename(input.repairs);
    }
  }
  for (auto& [known_as, name] : step.aliases) {
    if (all.contains(name)) name = all.at(name);
  }
  for (const Token& token : step.text) {
    if (token.is_name() && !token.from_argument && all.contains(token.value)) {
      step.aliases.emplace(token.value, all.at(token.value));
    }
  }
}

std::string name_in_round(std::string_view step, int round) {
  return fmt::format("{}_round{}", step, round);
}

std::vector<Step> round_of(const Step& repeat, int round) {
  Renames renames;
  for (const auto& [name, seed] : repeat.seeds) {
    renames[name] = round == 1 ? seed[0].value : name_in_round(name, round - 1);
  }
  std::vector<Step> steps = repeat.body;
  for (Step& step : steps) {
    // Arguments of an inner flow may name steps of the loop too.
    for (Branch& branch : step.branches) {
      for (Input& input : branch.inputs) input.relation[0].from_argument = false;
    }
    for (Token& token : step.text) token.from_argument = false;
    redirect(step, renames);
    const std::string name = name_in_round(step.name, round);
    renames[step.name] = name;
    step.name = name;
  }
  return steps;
}

}  // namespace rinse::flow
