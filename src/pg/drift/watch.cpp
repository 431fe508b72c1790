#include "pg/drift/watch.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"

namespace rinse::pg::drift {
namespace {

// A table that has had a few deliveries, or a few rows at a time, may be no feed at all.
bool is_feed(std::span<const Delivery> history) {
  constexpr int fewest_deliveries = 3;
  constexpr uint64_t fewest_rows = 20;
  return std::ranges::count_if(history, [](const Delivery& delivery) {
           return delivery.summary.rows >= fewest_rows;
         }) >= fewest_deliveries;
}

// A line for each of the first reasons to stop. Empty if there is none.
std::string reasons_in(std::span<const Finding> findings) {
  constexpr size_t most_lines = 5;
  std::vector<std::string> lines;
  for (const Finding& finding : findings) {
    if (finding.severity != rinse::drift::Severity::stop) continue;
    lines.push_back(fmt::format("{}{}: expected {}, got {}.",
                                finding.column.empty() ? "" : in_quotes(finding.column) + ": ",
                                finding.why, finding.expected, finding.got));
  }
  if (const size_t count = lines.size(); count > most_lines) {
    lines.resize(most_lines);
    lines.push_back(fmt::format("rinse.drift shows {} more.", count - most_lines));
  }
  return joined(lines, "\n", std::identity());
}

std::string drift_message(const Source& target) {
  return fmt::format("the delivery is unlike the earlier ones of {}", in_quotes(target.name()));
}

}  // namespace

Watch::Watch(const Table& source, const Table& target, std::vector<SourceColumn> measured,
             OnDrift action)
    : target_(target),
      action_(action),
      obstacle_(Ledger::prepare(target)),
      ledger_(target),
      observer_(source, std::move(measured)) {
  if (action != OnDrift::stop) return;
  if (obstacle_) throw Error(*obstacle_);
  observer_.scan();
  judge();
  if (const std::string reasons = reasons_in(findings_); !reasons.empty()) {
    throw Error(ERRCODE_DATA_EXCEPTION, drift_message(target),
                "Nothing was loaded. If it is right, load it with on_drift => 'warn'.", reasons);
  }
}

void Watch::judge() {
  history_ = ledger_.history();
  delivery_.received = days_now();
  delivery_.summary = observer_.summary();
  findings_ = rinse::drift::judge(history_, delivery_, ledger_.settings());
}

void Watch::finish(int64_t run_id, bool is_upsert, const Origin& origin, const Counts& counts) {
  // A load that asks for no more than a warning does not fail for the sake of one.
  if (obstacle_) {
    if (action_ == OnDrift::warn)
      notice(fmt::format("the delivery is not recorded: {}", obstacle_->what()), obstacle_->hint());
    return;
  }
  if (action_ != OnDrift::stop) judge();
  delivery_.run_id = run_id;
  delivery_.is_keyed = is_upsert;
  ledger_.add(delivery_, origin, counts, findings_);
  if (history_.size() == rinse::drift::remembered_deliveries)
    ledger_.forget_before(history_[0].run_id);

  const std::string reasons = reasons_in(findings_);
  if (action_ != OnDrift::warn || reasons.empty()) return;
  if (!is_feed(history_) && ledger_.settings().empty()) return;
  warn(drift_message(target_), reasons,
       "It was loaded. rinse.undo takes it back, and rinse.accept_drift makes it the new normal.");
}

}  // namespace rinse::pg::drift
