#pragma once

#include <tsl/robin_map.h>

#include <optional>
#include <string>
#include <string_view>

#include "core/base/memory.h"

namespace rinse::match {

// How often the commonest values or words occur, by their hashes.
class Frequencies {
 public:
  void add(uint32_t hash, uint32_t count = 1) { counts_[hash] += count; }
  // Forgets those that occur fewer than `least` times, and all but about the `most` commonest.
  void trim(uint32_t least, size_t most);

  // For one that is not listed: 1, or more if the list was cut short.
  uint32_t count(uint32_t hash) const {
    const auto found = counts_.find(hash);
    return found == counts_.end() ? unlisted_ : found->second;
  }
  bool lists(uint32_t hash) const { return counts_.contains(hash); }
  template <typename Visit>
  void for_each(const Visit& visit) const {
    for (const auto& [hash, count] : counts_) visit(hash, count);
  }

  // As "1 7:5f3a09c1e0b27d44 3:0a1b2c3d": the count of those not listed, then each count with its
  // hashes. Reading gives nothing for a text of another form.
  std::string to_text() const;
  static std::optional<Frequencies> from_text(std::string_view text);

 private:
  tsl::robin_map<uint32_t, uint32_t, std::hash<uint32_t>, std::equal_to<>,
                 memory::Allocator<std::pair<uint32_t, uint32_t>>>
      counts_;
  uint32_t unlisted_ = 1;
};

// What a model remembers of the values of one field, so that it can weigh two rows alone.
struct Statistics {
  // The records that were counted, their share of all there were, and how many had a value.
  double records = 0;
  double sampled = 1;
  double present = 0;
  // The chance that two records are equal here, and the share of a value that was seen once.
  double collision = 0;
  double rare_share = 0;
  // By record.
  Frequencies values = {};
  // For texts: words and perhaps trigrams by distinct value, and the starts of words by record.
  double distinct = 0;
  double mean_bytes = 0;
  Frequencies terms = {};
  Frequencies stems = {};

  double population() const { return records / sampled; }
};

}  // namespace rinse::match
