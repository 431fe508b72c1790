#pragma once

#include <map>
#include <tuple>

#include "core/base/memory.h"
#include "pg/sql/table.h"

namespace rinse::pg::load {

// Some of a table's rows, as a sparse bitmap.
class PlaceSet {
 public:
  // Returns whether it is new.
  bool add(const Place& place) {
    const bool is_new = !has(place);
    words_[word_of(place)] |= bit_of(place);
    return is_new;
  }
  bool has(const Place& place) const {
    const auto found = words_.find(word_of(place));
    return found != words_.end() && (found->second & bit_of(place)) != 0;
  }

 private:
  using Word = std::tuple<Oid, BlockNumber, int>;
  static Word word_of(const Place& place) {
    return {place.relation, ItemPointerGetBlockNumberNoCheck(&place.item),
            place.item.ip_posid / 64};
  }
  static uint64_t bit_of(const Place& place) { return uint64_t{1} << (place.item.ip_posid % 64); }

  std::map<Word, uint64_t, std::less<>, memory::Allocator<std::pair<const Word, uint64_t>>> words_;
};

}  // namespace rinse::pg::load
