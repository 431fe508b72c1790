#include "core/match/frequencies.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/base/sort.h"
#include "core/match/words.h"

namespace rinse::match {

void Frequencies::trim(uint32_t least, size_t most) {
  Vector<uint32_t> listed;
  for (const auto& [hash, count] : counts_) {
    if (count >= least) listed.push_back(count);
  }
  // Equal counts go or stay together, so that the order of the rows has no say.
  if (listed.size() > most) {
    const auto first_dropped = listed.begin() + static_cast<ptrdiff_t>(most);
    std::nth_element(listed.begin(), first_dropped, listed.end(), std::greater());
    least = *first_dropped + 1;
    unlisted_ = least / 2;
  }
  decltype(counts_) kept;
  kept.reserve(std::min(listed.size(), most));
  for (const auto& entry : counts_) {
    if (entry.second >= least) kept.insert(entry);
  }
  counts_ = std::move(kept);
}

std::string Frequencies::to_text() const {
  Vector<std::pair<uint32_t, uint32_t>> order;
  for (const auto& [hash, count] : counts_) order.emplace_back(count, hash);
  interruptible_sort(order, std::greater());
  std::string text = std::to_string(unlisted_);
  for (size_t i = 0; i < order.size(); ++i) {
    if (i == 0 || order[i].first != order[i - 1].first) text += fmt::format(" {}:", order[i].first);
    text += fmt::format("{:08x}", order[i].second);
  }
  return text;
}

std::optional<Frequencies> Frequencies::from_text(std::string_view text) {
  constexpr size_t digits = 8;
  bool sound = !text.empty();
  const auto number = [&](std::string_view written, int base) {
    uint32_t value = 0;
    const auto [end, error] = std::from_chars(written.begin(), written.end(), value, base);
    sound = sound && error == std::errc() && end == written.end();
    return value;
  };
  Frequencies read;
  InterruptTicker ticker;
  for_each_word(text, [&](std::string_view group) {
    const size_t colon = std::min(group.find(':'), group.size());
    const uint32_t count = number(group.substr(0, colon), 10);
    sound = sound && count > 0;
    if (colon == group.size()) read.unlisted_ = count;
    for (size_t at = colon + 1; sound && at < group.size(); at += digits, ticker.tick())
      read.counts_[number(group.substr(at, digits), 16)] = count;
  });
  return sound ? std::optional(std::move(read)) : std::nullopt;
}

}  // namespace rinse::match
