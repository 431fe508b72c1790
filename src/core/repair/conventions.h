#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <utility>

namespace rinse::repair {

// What all the parts of a large table must decide alike about a column. Threads may ask about
// different columns at once.
class Conventions {
 public:
  enum class Topic : uint8_t {
    markup,
    members,
    date_layout,
    both_date_orders,
    digits,
    unit,
    several_units
  };
  struct Subject {
    uint32_t stage;
    size_t column;
    Topic topic;

    auto operator<=>(const Subject&) const = default;
  };

  // The choice of the first part that made one.
  const std::string& agree(Subject subject, std::string_view own) {
    const std::lock_guard lock(mutex_);
    return choices_.try_emplace(subject, own).first->second;
  }

  // For what one value in the whole table is enough to show.
  bool in_any_part(Subject subject, bool here) {
    const std::lock_guard lock(mutex_);
    bool& known = shown_.try_emplace(subject, here).first->second;
    is_overturned_ |= here && !known;
    return known |= here;
  }

  // Whether, since the last call, a part has shown what an earlier one was told is not so.
  bool were_overturned() { return std::exchange(is_overturned_, false); }

 private:
  std::mutex mutex_;
  std::map<Subject, std::string> choices_;
  std::map<Subject, bool> shown_;
  bool is_overturned_ = false;
};

}  // namespace rinse::repair
