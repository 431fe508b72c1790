#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/join/texts.h"

namespace rinse::join {

// The texts of one group, each cut at the same places into one segment more than there may be
// edits. A text within those edits holds one of the segments unharmed, near its place. This is
// the Pass-Join of Li, Deng, Wang and Feng, extended to swaps.
class Segments {
 public:
  // Texts that may hold a segment, in ascending order.
  struct List {
    std::span<const Id> ids;
    const index::Signature* signatures;
  };

  // Whether looking up segments can be quicker than going through the group.
  static bool may_pay(const Texts::LengthGroup& group, size_t edits);

  Segments() = default;
  Segments(const Texts& texts, const Texts::LengthGroup& group, size_t edits);

  bool serves(size_t edits) const { return edits < tables_.size(); }

  // Appends lists that between them hold every text within `edits` of the probe.
  void look_up(std::u32string_view probe, size_t edits, std::vector<List>& lists) const;

 private:
  // One segment's texts, grouped by its hash. Collisions only add candidates.
  struct Table {
    size_t start;
    size_t length;
    Vector<uint32_t> buckets = {};
    Vector<Id> ids = {};
    Vector<index::Signature> signatures = {};
  };

  size_t bucket_of(uint64_t hash) const { return hash >> bucket_shift_; }

  size_t length_ = 0;
  int bucket_shift_ = 0;
  std::vector<Table> tables_;
};

}  // namespace rinse::join
