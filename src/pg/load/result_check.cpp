#include "pg/load/result_check.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/write/children.h"

namespace rinse::pg::load {

bool compares_own_rows(const Rule& rule, const Table& table) {
  return rule.compares_rows() &&
         (rule.kind != RuleKind::references || rule.other_table == table.oid());
}

ResultCheck::ResultCheck(const Table& target, rules::Checker& checker)
    : target_(target), checker_(checker), layout_(target) {}

// A foreign key that takes no action sees to its own children.
const std::vector<Tie>& ResultCheck::ties() {
  if (ties_) return *ties_;
  ties_ = ties_to(target_);
  std::erase_if(*ties_, [&](const Tie& tie) {
    const bool acts = tie.on_update != Tie::Action::none ||
                      (tie.on_delete != Tie::Action::none && tie.loses_moved_rows());
    // An inheriting table may be referred to by a column of its own.
    return !(tie.is_rule || acts) || !tie.is_enforced ||
           std::ranges::any_of(tie.referenced, [&](const SourceColumn& column) {
             return target_.find_column(column.name) == nullptr;
           });
  });
  return *ties_;
}

void ResultCheck::keep_children(const Match& update, Ties which, FunctionRef<bool()> write) {
  if (ties().empty()) return static_cast<void>(write());
  MemoryContext callers = CurrentMemoryContext;
  const ScratchContext scratch;
  OrphanCheck check;
  check.run([&] {
    if (const InContext lasting(callers); !write()) return;
    for (const Tie& tie : ties()) {
      if (which == (tie.is_rule ? Ties::foreign_keys : Ties::rules) ||
          !tie.covers(update.old_place.relation)) {
        continue;
      }
      const bool is_lost =
          update.place.relation != update.old_place.relation && tie.loses_moved_rows();
      bool has_changed = false;
      std::vector<Value> key;
      for (const SourceColumn& column : tie.referenced) {
        const size_t i = target_.index_of(target_.column(column.name));
        key.push_back(update.old_row[i]);
        has_changed |= !layout_.same(update.old_row, update.new_row, i);
      }
      if (is_lost || has_changed) check.has_left(tie, std::move(key), !is_lost);
    }
  });
}

void ResultCheck::start_group() {
  agreed_.clear();
  failed_ = {};
}

bool ResultCheck::holds(const Match& written) {
  const auto check_children = [&] { keep_children(written, Ties::rules, [] { return true; }); };
  if (keeps_rules(written) && (written.old_row.empty() || !try_in_subtransaction(check_children))) {
    return true;
  }
  failed_.add(written.place);
  return false;
}

bool ResultCheck::keeps_rules(const Match& written) {
  TupleTableSlot& row = layout_.slot_of(written.new_row);
  const auto has_failed = [&](const Place& conflict) { return failed_.has(conflict); };
  for (const rules::Finding& finding : checker_.check(row, &written.place)) {
    const Rule& rule = checker_.rules()[finding.rule];
    if (!compares_own_rows(rule, target_)) continue;
    if (rule.kind != RuleKind::unique || !finding.error.empty() ||
        !checker_.all_conflicts(finding.rule, row, &written.place, has_failed)) {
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
