#include "core/flow/job.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/host.h"
#include "core/flow/cursor.h"

namespace rinse::flow {
namespace {

constexpr int undefined_column = sqlstate::pack("42703");

// Fields travel under numbered names, so that only the user's alias has the real ones.
std::string fields_of(const Relation& relation, char side) {
  std::string fields;
  for (size_t i = 0; i < relation.columns.size(); ++i) {
    fields += fmt::format(", rinse_{0}.{1} AS rinse_{0}{2}", side,
                          quote_name(relation.columns[i].name), i + 1);
  }
  return fields;
}

std::string scope_of(const Relation& relation, char side, std::string_view alias) {
  std::string names;
  for (size_t i = 0; i < relation.columns.size(); ++i) {
    append(names,
           fmt::format("rinse_{}{} AS {}", side, i + 1, quote_name(relation.columns[i].name)));
  }
  return fmt::format("\n  CROSS JOIN LATERAL (SELECT {}) AS {}", names, quote_name(alias));
}

// A failed CHECK raises its reason. NULL passes, as it does in a table's CHECK.
std::string raising(const Check& check, FunctionRef<std::string(Phrase)> sql) {
  const std::string usual = quote_text("fails CHECK " + text_of(check.condition));
  return fmt::format(
      "CASE WHEN NOT ({}) THEN rinse.fail({}) IS NULL ELSE true END", sql(check.condition),
      check.reason.empty() ? usual
                           : fmt::format("coalesce(({})::text, {})", sql(check.reason), usual));
}

// AND would leave the order to the planner.
std::string in_order(const std::vector<std::string>& tests) {
  if (tests.size() == 1) return tests[0];
  std::string sql = "CASE";
  for (const std::string& test : tests)
    sql += fmt::format(" WHEN ({}) IS NOT TRUE THEN false", test);
  return sql + " ELSE true END";
}

// Lays out tests in their order, and computes each variable once, just before its first use.
class Body {
 public:
  explicit Body(const std::vector<Variable>& variables)
      : variables_(variables), computed_(variables.size()) {}

  void test(Phrase condition) {
    need(condition, variables_.size());
    tests_.push_back(sql_of(condition));
  }

  void check(const Check& check) {
    need(check.condition, variables_.size());
    need(check.reason, variables_.size());
    tests_.push_back(raising(check, &sql_of));
  }

  std::string select(std::string_view list) {
    for (size_t i = 0; i < variables_.size(); ++i) compute(i);
    const std::string where = take_tests();
    return fmt::format("SELECT {}{}{}{}", list, from_.empty() ? "" : "\n    FROM ", from_, where);
  }

 private:
  void need(Phrase expression, size_t visible) {
    check_interrupts();
    for (size_t at = 0; at < expression.size(); ++at) {
      if (!is_bare_name(expression, at)) continue;
      const std::string& name = expression[at].value;
      for (size_t i = 0; i < visible; ++i) {
        if (variables_[i].name.value == name || variables_[i].counter == name) compute(i);
      }
    }
  }

  void compute(size_t index) {
    if (computed_[index]) return;
    computed_[index] = true;
    const Variable& variable = variables_[index];
    need(variable.value, index);
    // A variable hides the column of its name, so those that mean the column must come first.
    for (size_t i = 0; i < index; ++i) {
      const Phrase earlier = variables_[i].value;
      for (size_t at = 0; at < earlier.size(); ++at) {
        if (is_bare_name(earlier, at) && earlier[at].value == variable.name.value) compute(i);
      }
    }
    // OFFSET 0 keeps the planner from copying the expression to each use, and rinse_ok chains each
    // variable to the one before.
    const std::string where = take_tests();
    const std::string link = fmt::format("rinse_ok{}", ++links_);
    std::string select =
        fmt::format("SELECT {} AS {}, true AS {}{} OFFSET 0", sql_of(variable.value),
                    quote_name(variable.name.value), link, where);
    if (!variable.counter.empty()) {
      select = fmt::format("SELECT *, row_number() OVER () AS {} FROM ({}) AS rinse_each",
                           quote_name(variable.counter), select);
    }
    append(from_, fmt::format("({}) AS rinse_let{}", select, links_),
           "\n      CROSS JOIN LATERAL ");
    tests_ = {link};
  }

  std::string take_tests() {
    return tests_.empty() ? "" : " WHERE " + in_order(std::exchange(tests_, {}));
  }

  const std::vector<Variable>& variables_;
  std::vector<bool> computed_;
  std::vector<std::string> tests_;
  std::string from_;
  int links_ = 0;
};

// Empty unless the item ends in AS and a name.
std::string_view label_of(Phrase item) {
  return item.size() > 2 && item[item.size() - 2].is("as") ? item.back().value : std::string_view();
}

struct Star {
  const Relation& relation;
  std::string_view alias;
};

class SelectList {
 public:
  SelectList(const std::vector<Tokens>& items, std::vector<Star> inputs)
      : items_(items), inputs_(std::move(inputs)), placed_(items.size()) {}

  // A named item takes the place of a starred column of that name.
  std::string sql() {
    std::vector<std::optional<std::string>> stars(items_.size());
    for (size_t i = 0; i < items_.size(); ++i) stars[i] = expand(items_[i]);
    std::string list;
    for (size_t i = 0; i < items_.size(); ++i) {
      const std::string item = stars[i] ? *stars[i] : placed_[i] ? "" : sql_of(items_[i]);
      if (!item.empty()) append(list, item);
    }
    return list;
  }

 private:
  std::optional<std::string> expand(Phrase item) {
    check_interrupts();
    const bool qualified = item.size() > 2 && item[1].is(".") && item[2].is("*");
    std::vector<Star> starred;
    for (const Star& input : inputs_) {
      if (qualified ? item[0].value == input.alias : item[0].is("*")) starred.push_back(input);
    }
    if (starred.empty()) return {};
    Cursor cursor(item, "Write * or * EXCEPT (columns).");
    if (qualified) cursor.name("an alias");
    cursor.expect(qualified ? ". *" : "*");
    const Names except = cursor.accept("except") ? cursor.names("a column") : Names();
    if (!cursor.done()) cursor.expected("a comma");
    for (const std::string& name : except) {
      const auto has_it = [&](const Star& input) { return input.relation.find(name) != nullptr; };
      if (std::any_of(starred.begin(), starred.end(), has_it)) continue;
      throw ProgramError(item[0].offset, fmt::format("column {} does not exist", in_quotes(name)),
                         "EXCEPT takes columns of the input.", undefined_column);
    }
    std::string list;
    for (const Star& input : starred) add_columns(input, except, list);
    return list;
  }

  void add_columns(const Star& input, const Names& except, std::string& list) {
    for (const Column& column : input.relation.columns) {
      if (std::find(except.begin(), except.end(), column.name) != except.end()) continue;
      std::string item = quote_name(input.alias) + '.' + quote_name(column.name);
      if (column.name == "row_id") {
        if (input.relation.key == Names{"row_id"}) continue;
        item += " AS source_row_id";
      }
      for (size_t i = 0; i < items_.size(); ++i) {
        if (placed_[i] || label_of(items_[i]) != column.name) continue;
        item = sql_of(items_[i]);
        placed_[i] = true;
        break;
      }
      append(list, item);
    }
  }

  const std::vector<Tokens>& items_;
  std::vector<Star> inputs_;
  std::vector<bool> placed_;
};

std::string body_of(const Branch& branch, const std::vector<Phrase>& tests, std::string_view list) {
  Body body(branch.variables);
  for (const Phrase test : tests) body.test(test);
  for (const Check& check : branch.checks) body.check(check);
  return body.select(list);
}

}  // namespace

const Column* Relation::find(std::string_view name) const {
  const auto found = std::find_if(columns.begin(), columns.end(),
                                  [&](const Column& column) { return column.name == name; });
  return found == columns.end() ? nullptr : &*found;
}

std::string statement_of(const Job& job, Head head, std::string_view units) {
  constexpr std::array<std::string_view, 4> heads = {"rinse_key::bigint AS row_id",
                                                     "rinse_key::text", "rinse_key", "rinse_unit"};
  std::string list(heads[static_cast<size_t>(head)]);
  std::string body = job.body;
  if (head == Head::origin && job.many) {
    body = fmt::format("SELECT row_number() OVER ()::text AS rinse_part, * FROM ({}) AS rinse_many",
                       body);
  } else if (head == Head::origin) {
    list += ", rinse_part";
  }
  std::string sql =
      fmt::format("SELECT {}, {}\nFROM {} AS rinse_units{}", list, job.columns, units, job.scope);
  if (!body.empty()) sql += fmt::format("\n  CROSS JOIN LATERAL ({}) AS rinse_out", body);
  if (!job.group_by.empty()) {
    sql += fmt::format("\nGROUP BY {}, {}", head == Head::unit ? "rinse_unit" : "rinse_key",
                       job.group_by);
  }
  if (!job.having.empty()) sql += "\nHAVING " + job.having;
  return head == Head::unit ? sql + "\nORDER BY 1" : sql;
}

Job mapping_job(const Branch& branch, const Relation& input) {
  const std::string& alias = branch.inputs[0].alias;
  const std::vector<Tokens> star = {{symbol("*", 0)}};
  const std::string list =
      SelectList(branch.select.empty() ? star : branch.select, {{input, alias}}).sql();
  return {.units = fmt::format("SELECT rinse_key, ''::text AS rinse_part{} FROM {} AS rinse_a",
                               fields_of(input, 'a'), input.rows),
          .scope = scope_of(input, 'a', alias),
          .body = body_of(branch, conjuncts(branch.where), list),
          .columns = "rinse_out.*",
          .record = fmt::format("to_jsonb({}.*)", quote_name(alias)),
          .many = std::any_of(branch.variables.begin(), branch.variables.end(),
                              [](const Variable& variable) { return variable.for_each; })};
}

Job merging_job(const Branch& branch, const Relation& clusters) {
  // An aggregate cannot be in a lateral subquery. PostgreSQL computes equal ones once.
  Allowance allowance;
  const auto sql = [&](Phrase phrase) {
    return sql_of(written_out(phrase, branch.variables, allowance));
  };
  std::string list;
  for (const Tokens& item : branch.select) {
    const bool is_name = item.size() == 1 && item[0].is_name();
    append(list, is_name ? sql(item) + " AS " + quote_name(item[0].value) : sql(item));
  }
  std::vector<std::string> tests;
  for (const Phrase test : conjuncts(branch.where)) tests.push_back(sql(test));
  for (const Check& check : branch.checks) tests.push_back(raising(check, sql));
  const std::string& alias = branch.inputs[0].alias;
  return {.units = fmt::format(
              "SELECT cluster AS rinse_key, ''::text AS rinse_part{} FROM {} AS rinse_a",
              fields_of(clusters, 'a'), clusters.rows),
          .scope = scope_of(clusters, 'a', alias),
          .body = {},
          .columns = list,
          .record = fmt::format("jsonb_agg({0}.* ORDER BY {0}.{1})", quote_name(alias),
                                quote_name(clusters.key[0])),
          .group_by = quote_name(alias) + ".cluster",
          .having = tests.empty() ? "" : in_order(tests)};
}

Job matching_job(const Branch& branch, const Pairs& pairs, const std::vector<Tokens>& tests) {
  const std::string& a = branch.inputs[0].alias;
  const std::string& b = branch.inputs[1].alias;
  std::string list = SelectList(branch.select, {{pairs.a, a}, {pairs.b, b}}).sql();
  if (branch.select.empty()) {
    if (pairs.scored) list = "probability";
    for (const Variable& variable : branch.variables) append(list, quote_name(variable.name.value));
  }
  const std::string from =
      pairs.candidates.empty()
          ? fmt::format("{} AS rinse_a JOIN {} AS rinse_b ON {}", pairs.a.rows, pairs.b.rows,
                        pairs.pairing)
          : fmt::format(
                "({0}) AS rinse_pairs\n    JOIN {1} AS rinse_a ON rinse_a.rinse_key{3} = "
                "rinse_pairs.a"
                "\n    JOIN {2} AS rinse_b ON rinse_b.rinse_key{3} = rinse_pairs.b",
                pairs.candidates, pairs.a.rows, pairs.b.rows, pairs.scored ? "::text" : "");
  return {.units = fmt::format("SELECT rinse_a.rinse_key, rinse_b.rinse_key::text AS rinse_part, "
                               "rinse_b.rinse_key AS rinse_other{}{}{}\n  FROM {}",
                               pairs.scored ? ", rinse_pairs.probability" : "",
                               fields_of(pairs.a, 'a'), fields_of(pairs.b, 'b'), from),
          .scope = scope_of(pairs.a, 'a', a) + scope_of(pairs.b, 'b', b),
          .body = body_of(branch, {tests.begin(), tests.end()}, list),
          .columns = "rinse_key AS key, rinse_other AS other_key, rinse_out.*",
          .record = fmt::format("jsonb_build_object({}, {}.*, {}, {}.*)", quote_text(a),
                                quote_name(a), quote_text(b), quote_name(b))};
}

Job handler_job(Phrase function, std::string_view exceptions, std::string_view shape,
                const std::vector<Column>& columns, bool of_pairs) {
  std::string list;
  for (const Column& column : columns) append(list, "rinse_row." + quote_name(column.name));
  return {
      .units = fmt::format("SELECT rinse_key, rinse_part, record, reason FROM {} AS e", exceptions),
      .scope = {},
      .body = fmt::format(
          "SELECT {} FROM (SELECT {}(record, reason)::jsonb OFFSET 0) AS handled (rinse_answer), "
          "jsonb_populate_record(NULL::{}, rinse_answer{}) AS rinse_row WHERE rinse_answer IS NOT "
          "NULL",
          list, sql_of(function), shape,
          of_pairs ? " || jsonb_build_object('key', rinse_key, 'other_key', rinse_part)" : ""),
      .columns = "rinse_out.*",
      .record = "record"};
}

Tokens written_out(Phrase expression, const std::vector<Variable>& variables,
                   Allowance& allowance) {
  Tokens result = copy_of(expression);
  // From the last, so that a variable's own name in its value still means the column.
  for (size_t left = variables.size(); left > 0; --left) {
    const Variable& variable = variables[left - 1];
    check_interrupts();
    result = substituted(result, allowance, [&](const std::string& name) {
      return name == variable.name.value ? &variable.value : nullptr;
    });
  }
  return result;
}

std::string with_aliases(const Step& step, std::string_view select,
                         FunctionRef<bool(const std::string&)> exists) {
  std::string list;
  for (const auto& [known_as, name] : step.aliases) {
    if (!exists(name)) continue;
    append(list, fmt::format("{} AS NOT MATERIALIZED (TABLE {})", quote_name(known_as),
                             quote_name(name)));
  }
  if (list.empty()) return std::string(select);
  return fmt::format("WITH {}\nSELECT * FROM ({}) AS rinse_step", list, select);
}

}  // namespace rinse::flow
