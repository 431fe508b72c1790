#include "pg/load/result_check.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/write/children.h"

namespace rinse::pg::load {

namespace {

// A foreign key sees to its own children, but not to those that a cascade leaves behind.
bool is_left_to_server(const Tie& tie) {
  if (tie.is_rule || tie.on_update == Tie::Action::destroys) return false;
  return tie.on_update == Tie::Action::none ||
         std::ranges::none_of(ties_to(tie.child),
                              [&](const Tie& next) { return next.refers_to_any(tie.columns); });
}

}  // namespace

bool compares_own_rows(const Rule& rule, const Table& table) {
  return rule.compares_rows() &&
         (rule.kind != RuleKind::references || rule.other_table == table.oid());
}

ResultCheck::ResultCheck(const Table& target, rules::Checker& checker)
    : target_(target), checker_(checker), layout_(target) {}

void ResultCheck::require_no_orphans(const Match& update) {
  if (!referenced_) {
    referenced_.emplace();
    for (const Tie& tie : ties_to(target_)) {
      if (is_left_to_server(tie)) continue;
      for (const SourceColumn& column : tie.referenced) {
        referenced_->push_back(target_.column(column.name));
      }
    }
  }
  std::vector<SourceColumn> changed = *referenced_;
  std::erase_if(changed, [&](const SourceColumn& column) {
    return layout_.same(update.old_row, update.new_row, target_.index_of(column));
  });
  if (changed.empty()) return;
  const ScratchContext scratch;
  OrphanCheck check;
  check.will_update(target_,
                    {"(SELECT ($1).*, $2 AS tableoid) t",
                     {layout_.pack(update.old_row), update.old_place.relation_value(),
                      layout_.pack(update.new_row)}},
                    changed, [&](size_t i) { return "($3)." + quote_name(changed[i].name); });
  check.run([] {});
}

void ResultCheck::start_group() {
  agreed_.clear();
  failed_ = {};
}

bool ResultCheck::holds(const Match& written) {
  if (keeps_rules(written) &&
      (written.old_row.empty() || !try_in_subtransaction([&] { require_no_orphans(written); }))) {
    return true;
  }
  failed_.add(written.place);
  return false;
}

bool ResultCheck::keeps_rules(const Match& written) {
  TupleTableSlot& row = layout_.slot_of(written.new_row);
  const auto has_failed = [&](const Place& rival) { return failed_.has(rival); };
  for (const rules::Finding& finding : checker_.check(row, &written.place)) {
    const Rule& rule = checker_.rules()[finding.rule];
    if (!compares_own_rows(rule, target_)) continue;
    if (rule.kind != RuleKind::unique || !finding.error.empty() ||
        !checker_.all_rivals(finding.rule, row, &written.place, has_failed)) {
      return false;
    }
  }
  for (size_t rule = 0; rule < checker_.rules().size(); ++rule) {
    if (checker_.rules()[rule].kind == RuleKind::determines && !agrees_with_all(rule, written))
      return false;
  }
  return true;
}

// A new row may side with any other, which would pass half of a group that was renamed.
bool ResultCheck::agrees_with_all(size_t index, const Match& written) {
  const Rule& rule = checker_.rules()[index];
  const Image image = layout_.image_of(written.new_row);
  std::string values = fmt::format("{} {}", index, written.place.relation);
  for (const SourceColumn& column : rule.columns) {
    if (is_null(image[target_.index_of(column)])) return true;
    values += quote_text(image[target_.index_of(column)]);
  }
  constexpr size_t most_remembered = 4096;
  if (agreed_.size() == most_remembered) agreed_.clear();
  const auto [known, is_new] = agreed_.try_emplace(values, true);
  if (!is_new) return known->second;
  TupleTableSlot& row = layout_.slot_of(written.new_row);
  if (rule.bounds != nullptr) {
    const Value binds = Expression(rule.bounds).evaluate(row);
    if (binds.null || is_false(binds)) return true;
  }
  return known->second = !checker_.is_broken(index, row);
}

}  // namespace rinse::pg::load
