#include "core/column/group_totals.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/column/hash.h"

namespace rinse {
namespace {

// Several may be filled at once, and a small hash table stays in the processor's cache.
size_t room_for_groups() { return std::min<size_t>(memory::limit() / 64, 4 << 20); }

}  // namespace

void GroupTotals::add(std::string_view key, uint64_t rows) {
  const Code code = keys_.add(key, rows);
  if (code < largest_.size()) {
    largest_[code] = std::max(largest_[code], rows);
    return;
  }
  largest_.push_back(rows);
  if (keys_.bytes() > room_for_groups()) spill();
}

void GroupTotals::spill() {
  if (!spilt_) spilt_.emplace(2 * room_for_groups());
  std::string payload;
  for (Code code = 0; code < keys_.size(); ++code) {
    payload.clear();
    spill::put(payload, Total{keys_.count(code), largest_[code]});
    spilt_->add({hash(keys_.value(code)), keys_.value(code), payload});
  }
  keys_ = {};
  largest_ = Vector<uint64_t>();
  check_interrupts();
}

void GroupTotals::drain(Visit visit) {
  InterruptTicker ticker;
  if (spilt_) {
    spill();
    std::string key;
    for (auto entry = spilt_->read(); entry; ticker.tick(8)) {
      key = entry->key;
      Total total;
      for (; entry && entry->key == key; ++entry) {
        std::string_view payload = entry->payload;
        const auto more = spill::take<Total>(payload);
        total = {total.rows + more.rows, std::max(total.largest, more.largest)};
      }
      visit(key, total);
    }
  }
  for (Code code = 0; code < keys_.size(); ++code, ticker.tick(8))
    visit(keys_.value(code), {keys_.count(code), largest_[code]});
  *this = {};
}

void GroupVotes::for_each(FunctionRef<void(GroupTotals::Total)> visit) {
  for (auto vote = votes_.read(); vote;) {
    GroupTotals::Total total;
    for (const uint64_t group = vote->group; vote && vote->group == group;) {
      uint64_t rows = 0;
      for (const Vote first = *vote; vote && *vote == first; ++vote) ++rows;
      total = {total.rows + rows, std::max(total.largest, rows)};
    }
    visit(total);
  }
}

uint64_t GroupVotes::exceptions() {
  uint64_t exceptions = 0;
  for_each([&](GroupTotals::Total total) { exceptions += total.rows - total.largest; });
  return exceptions;
}

}  // namespace rinse
