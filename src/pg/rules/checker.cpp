#include "pg/rules/checker.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/format/review.h"
#include "pg/runtime/boundary.h"
#include "pg/write/bad_rows.h"

extern "C" {
#include <miscadmin.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
}

namespace rinse::pg::rules {
namespace {

constexpr Place nowhere{};

// NULL, which passes, for a row that the rule does not bind.
Expr* within_bounds(const Rule& rule, Expr* tree) {
  if (rule.bounds == nullptr) return tree;
  return call([&] {
    auto* value = reinterpret_cast<Node*>(tree);
    CaseWhen* inside = makeNode(CaseWhen);
    inside->expr = rule.bounds;
    inside->result = tree;
    CaseExpr* choice = makeNode(CaseExpr);
    choice->casetype = exprType(value);
    choice->casecollid = exprCollation(value);
    choice->args = lappend(NIL, inside);
    choice->defresult = &makeNullConst(choice->casetype, -1, choice->casecollid)->xpr;
    return &choice->xpr;
  });
}

Expr* column_expression(const Table& table, const SourceColumn& column) {
  const FormData_pg_attribute& attribute = table.attribute(column);
  return reinterpret_cast<Expr*>(call([&] {
    return makeVar(1, attribute.attnum, column.type, column.typmod, attribute.attcollation, 0);
  }));
}

}  // namespace

Checker::Checker(const Table& table, std::vector<Rule> rules)
    : table_(table), rules_(std::move(rules)), complaints_(rules_.size()) {
  if (rules_.empty()) return;
  sql::as_role(table.owner(), [&] {
    for (size_t rule = 0; rule < rules_.size(); ++rule) prepare(rule);
    List* tests = NIL;
    for (const Test& test : safe_) {
      const Rule& rule = rules_[test.rule];
      if (rule.test == nullptr) return;
      Expr* tree = within_bounds(rule, with_generated_expanded(rule.test, table_));
      tests = call([&] { return lappend(tests, tree); });
    }
    if (safe_.size() > 1) all_safe_.emplace(call([&] { return make_ands_explicit(tests); }));
  });
}

void Checker::prepare(size_t index) {
  const Rule& rule = rules_[index];
  Test test{index, {}, nullptr, nullptr};
  const auto add = [&](Expr* tree) {
    Expr* expanded = with_generated_expanded(tree, table_);
    if (rule.kind != RuleKind::constraint) require_owners_code(expanded, table_, rule.name);
    is_plain_ &= test.expressions.emplace_back(within_bounds(rule, expanded)).is_plain();
  };
  if (rule.test != nullptr) {
    add(rule.test);
  } else if (rule.marks) {
    add(column_expression(table_, rule.columns[0]));
    test.output = std::make_unique<TextOutput>(rule.columns[0].type);
  } else if (rule.key != nullptr) {
    std::ranges::for_each(rule.terms(), add);
    add(rule.where());
    test.comparison = std::make_unique<Comparison>(table_, rule);
  } else {
    for (const SourceColumn& column : columns_read_by(rule, table_)) {
      add(column_expression(table_, column));
    }
    test.comparison = std::make_unique<Comparison>(table_, rule);
  }
  uses_session_ |= test.comparison || test.expressions[0].may_use_session();
  const bool risky = std::any_of(test.expressions.begin(), test.expressions.end(),
                                 [](const Expression& one) { return one.may_fail(); });
  (risky ? risky_ : safe_).push_back(std::move(test));
}

void Checker::apply(const Test& test, TupleTableSlot& row, const Place* replaced,
                    Findings& findings) const {
  if (test.comparison) {
    const std::optional<sql::Parameters> values = compared(test, row, replaced);
    if (values && test.comparison->fails(*values)) findings.push_back({test.rule});
    return;
  }
  const Value result = test.expressions[0].evaluate(row);
  if (result.null) return;
  if (!test.output) {
    if (is_false(result)) findings.push_back({test.rule});
  } else if (const auto format = rules_[test.rule].marks->violation((*test.output)(result.datum))) {
    findings.push_back({test.rule, violation_of(*format)});
  }
}

std::optional<sql::Parameters> Checker::compared(const Test& test, TupleTableSlot& row,
                                                 const Place* replaced) const {
  const Place& place = replaced != nullptr ? *replaced : nowhere;
  sql::Parameters values = {place.relation_value(), place.item_value()};
  const Rule& rule = rules_[test.rule];
  std::span<const Expression> terms = test.expressions;
  if (rule.key != nullptr) {
    const Value binds = terms.back().evaluate(row);
    if (binds.null || is_false(binds)) return std::nullopt;
    terms = terms.first(terms.size() - 1);
  }
  const size_t own = rule.kind == RuleKind::references ? rule.columns.size() : terms.size();
  for (size_t i = 0; i < terms.size(); ++i) {
    values.push_back(terms[i].evaluate(row));
    if (values.back().null && i < own && !rule.nulls_are_equal) return std::nullopt;
  }
  return values;
}

const Checker::Test& Checker::test_of(size_t rule) const {
  const auto safe = std::ranges::find(safe_, rule, &Test::rule);
  return safe != safe_.end() ? *safe : *std::ranges::find(risky_, rule, &Test::rule);
}

bool Checker::all_conflicts(size_t rule, TupleTableSlot& row, const Place* replaced,
                            FunctionRef<bool(const Place&)> test) {
  const Test& own = test_of(rule);
  return sql::as_role(table_.owner(), [&] {
    return own.comparison->all_conflicts(compared(own, row, replaced).value(), test);
  });
}

bool Checker::is_broken(size_t rule, TupleTableSlot& row) {
  Comparison::release_claims(table_.oid());
  const Test& own = test_of(rule);
  return sql::as_role(table_.owner(), [&] {
    return own.comparison->is_broken(compared(own, row, nullptr).value());
  });
}

Findings Checker::check(TupleTableSlot& row, const Place* replaced) {
  Comparison::release_claims(table_.oid());
  Findings findings;
  const auto apply_all = [&] {
    if (!all_safe_ || is_false(all_safe_->evaluate(row))) {
      for (const Test& test : safe_) apply(test, row, replaced, findings);
    }
    if (risky_.empty()) return;
    for_each_guarded(
        risky_.size(), [&](size_t i) { apply(risky_[i], row, replaced, findings); },
        [&](size_t i, const std::string& error) {
          findings.push_back({risky_[i].rule, error});
        });
    std::sort(findings.begin(), findings.end(),
              [](const Finding& a, const Finding& b) { return a.rule < b.rule; });
  };
  as_owner(apply_all);
  return findings;
}

bool Checker::fails_alone(TupleTableSlot& row) {
  Findings findings;
  const auto apply_one = [&](const Test& test) {
    if (!test.comparison) apply(test, row, nullptr, findings);
  };
  bool raises = false;
  as_owner([&] {
    std::ranges::for_each(safe_, apply_one);
    raises =
        !risky_.empty() && try_in_subtransaction([&] { std::ranges::for_each(risky_, apply_one); });
  });
  return raises || !findings.empty();
}

void Checker::as_owner(FunctionRef<void()> body) const {
  uses_session_ ? sql::as_role(table_.owner(), body) : sql::with_rights_of(table_.owner(), body);
}

void Checker::restart() {
  if (is_plain_) return;
  const auto restart_one = [](Expression& expression) {
    if (!expression.is_plain()) expression.restart();
  };
  as_owner([&] {
    if (all_safe_) restart_one(*all_safe_);
    for (std::vector<Test>* tests : {&safe_, &risky_}) {
      for (Test& test : *tests) std::ranges::for_each(test.expressions, restart_one);
    }
  });
}

const Rule& Checker::harshest(const Findings& findings) const {
  const Rule* worst = &rules_[findings.front().rule];
  for (const Finding& finding : findings) {
    if (rules_[finding.rule].on_fail > worst->on_fail) worst = &rules_[finding.rule];
  }
  return *worst;
}

OnFail Checker::consequence(const Findings& findings) const { return harshest(findings).on_fail; }

Reason reason_from(const Rule& rule, const Table& table, const std::string& error,
                   std::string& complaint) {
  if (complaint.empty() && error.empty()) complaint = complaint_of(rule, table);
  Reason reason{{}, "rule", rule.name, error.empty() ? complaint : error};
  if (rule.kind == RuleKind::format) reason.kind = "format";
  if (rule.kind == RuleKind::constraint) reason.kind = "check";
  for (const SourceColumn& column : rule.columns) reason.columns.push_back(column.name);
  return reason;
}

Reasons Checker::reasons_for(const Findings& findings) {
  Reasons reasons;
  for (const Finding& finding : findings) {
    reasons.push_back(
        reason_from(rules_[finding.rule], table_, finding.error, complaints_[finding.rule]));
  }
  return reasons;
}

void Checker::refuse(const Findings& findings, std::string hint) const {
  const Rule& rule = harshest(findings);
  throw Error(ERRCODE_CHECK_VIOLATION,
              fmt::format("new row for {} violates rule {}", in_quotes(table_.name()),
                          in_quotes(rule.name)),
              std::move(hint), fmt::format("The rule is {}.", definition_of(rule, table_)));
}

}  // namespace rinse::pg::rules
