#pragma once

#include <span>
#include <string_view>

#include "core/column/arena.h"
#include "core/index/box.h"
#include "core/join/condition.h"

namespace rinse::join {

// A value's place among some Texts.
using Id = uint32_t;

// Values in the form in which they are compared, ordered by length and then by their first bytes.
class Texts {
 public:
  // The texts of one length.
  struct LengthGroup {
    size_t length;
    Id first;
    Id end;

    size_t size() const { return end - first; }
  };

  // What the values point to must outlive this object.
  Texts(Vector<std::string_view> values, const Condition& condition);

  Id size() const { return static_cast<Id>(keys_.size()); }
  std::span<const LengthGroup> groups() const { return groups_; }

  // Where in the group the texts begin that start as this key does.
  Id place_of(std::string_view key, const LengthGroup& group) const;

  // Its place among the values as they were given.
  size_t origin(Id id) const { return origins_[id]; }
  std::string_view value(Id id) const { return values_[origins_[id]]; }
  // Folded, and for token_sort with its words in order.
  std::string_view key(Id id) const { return keys_[id]; }
  std::span<const std::string_view> keys() const { return keys_; }
  std::span<const index::Signature> signatures() const { return signatures_; }

 private:
  Vector<std::string_view> values_;
  Arena arena_;
  Vector<uint32_t> origins_;
  Vector<std::string_view> keys_;
  Vector<index::Signature> signatures_;
  Vector<LengthGroup> groups_;
};

}  // namespace rinse::join
