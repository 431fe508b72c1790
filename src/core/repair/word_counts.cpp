#include "core/repair/word_counts.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/repair/spelling_search.h"

namespace rinse::repair {

Vector<uint32_t> WordCounts::rows_of(const Dictionary& words) const {
  Vector<uint32_t> rows(words.size());
  InterruptTicker ticker;
  for (Code code = 0; code < words.size(); ++code, ticker.tick(16)) {
    const uint32_t hash = hash_of_word(words.value(code));
    const auto found = std::ranges::lower_bound(counts_, std::pair(hash, 0U));
    const bool is_known = found != counts_.end() && found->first == hash;
    rows[code] = std::max<uint64_t>(words.count(code), is_known ? found->second : 0);
  }
  return rows;
}

}  // namespace rinse::repair
