// The support functions of fuzzy_ops. Keys are stored as bytea; core/index gives them meaning.

#include "core/base/memory.h"
#include "core/index/counting.h"
#include "core/index/tree.h"
#include "core/text/fold.h"
#include "pg/fuzzy/leaf.h"
#include "pg/fuzzy/query.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/function.h"

extern "C" {
#include <access/gist.h>
#include <utils/sortsupport.h>
}

namespace rinse::pg::fuzzy {
namespace {

using index::Key;

constexpr uint16 text_strategy = 1;

Key key_of(Datum datum) { return Key(bytes_of(datum)); }
Key key_at(Args args, int index) { return key_of(args.pointer<GISTENTRY>(index)->key); }

// A search tests all the keys of a page in turn, and would wait for memory at each. They lie from
// the page's end downwards, so each test starts to load the key that is this many bytes on.
constexpr size_t lead = 1024;

void prefetch_ahead_of(const GISTENTRY& entry) {
  memory::prefetch(reinterpret_cast<const char*>(entry.key - lead));
}

inline Key searched_key(Args args) {
  const GISTENTRY* entry = args.pointer<GISTENTRY>(0);
  const Key key = key_of(entry->key);
  if (entry->offset == FirstOffsetNumber) [[unlikely]] {
    // The pointers to the keys are at the start.
    prefetch(entry->page, key.is_subtree() ? BLCKSZ - lead : lead);
    prefetch(entry->page + BLCKSZ - lead, lead);
  }
  prefetch_ahead_of(*entry);
  return key;
}

std::vector<Key> keys_of(const GistEntryVector& entries, int first) {
  std::vector<Key> keys;
  keys.reserve(entries.n);
  for (int i = first; i < entries.n; ++i) keys.push_back(key_of(entries.vector[i].key));
  return keys;
}

OffsetNumber* offsets_of(std::span<const size_t> positions) {
  // The server may append one more.
  auto* offsets =
      static_cast<OffsetNumber*>(allocate((positions.size() + 1) * sizeof(OffsetNumber)));
  for (size_t i = 0; i < positions.size(); ++i) offsets[i] = positions[i] + FirstOffsetNumber;
  return offsets;
}

// The sort calls these with no guard around them; a key is never toasted, so they cannot throw.
Datum rank_of(Datum key, SortSupport /*sort*/) { return key_of(key).ranks().least; }

int compare_keys(Datum a, Datum b, SortSupport sort) {
  return compat::unsigned_comparator()(rank_of(a, sort), rank_of(b, sort), sort);
}

// The probe for one condition of a scan. A rescan may bring another query, but it reaches the
// leaves through a subtree's key, so in a tree with such keys the leaves need not look.
template <typename Prepared, Prepared (*prepare)(Datum)>
class ScanProbe {
 public:
  Prepared& of(Datum query, Key key) {
    has_subtrees_ = has_subtrees_ || key.is_subtree();
    if (key.is_subtree() || !has_subtrees_) current_ = &latest_.of(query);
    return *current_;
  }

 private:
  Latest<Prepared, prepare> latest_;
  Prepared* current_ = nullptr;
  bool has_subtrees_ = false;
};

// Each condition of a scan has one of its own, and keeps its strategy.
struct Search {
  // Any value, until a subtree's key has brought the query.
  index::Reach reach;
  ScanProbe<Probe, probe_for_text> for_text;
  ScanProbe<Probe, probe_for_query> for_query;
};

// Nearly all the keys that a search meets are short values that fail this test, so that its few
// instructions are most of what we add to the server's loop.
RINSE_COUNTS_BITS bool is_out_of_reach(FunctionCallInfo call_info) noexcept {
  const auto* search = static_cast<const Search*>(call_info->flinfo->fn_extra);
  const auto& entry = *reinterpret_cast<GISTENTRY*>(DatumGetPointer(call_info->args[0].value));
  const char* stored = DatumGetPointer(entry.key);
  if (search == nullptr || entry.offset == FirstOffsetNumber || !VARATT_IS_SHORT(stored)) {
    return false;
  }
  prefetch_ahead_of(entry);
  const Key key({VARDATA_SHORT(stored), VARSIZE_SHORT(stored) - VARHDRSZ_SHORT});
  return key.has_text() && !search->reach.includes(key.outline());
}

[[gnu::noinline]] bool is_consistent(Args args) {
  const Key key = searched_key(args);
  auto& search = args.cached<Search>();
  const Probe& probe = DatumGetUInt16(args.datum(2)) == text_strategy
                           ? search.for_text.of(args.datum(1), key)
                           : search.for_query.of(args.datum(1), key);
  const index::Answer answer = std::visit([&](auto& one) { return one.test(key); }, probe);
  *args.pointer<bool>(4) = answer == index::Answer::perhaps;
  bool may_match = answer != index::Answer::no;
  if (!key.is_subtree()) return may_match;
  const auto* by_edits = std::get_if<index::EditProbe>(&probe);
  search.reach = by_edits != nullptr ? by_edits->reach() : index::Reach();
  // Most leaves within reach hold no match, and a look costs less than a call for each value.
  if (may_match && by_edits != nullptr) {
    peek_below(*args.pointer<GISTENTRY>(0),
               [&](std::span<const Key> values) { may_match = by_edits->may_match_any(values); });
  }
  return may_match;
}

struct Buffers {
  std::string folded;
  std::string key;
};

}  // namespace

RINSE_FUNCTION(fuzzy_compress) {
  const GISTENTRY* entry = args.pointer<GISTENTRY>(0);
  if (!entry->leafkey) return pointer(entry);
  auto& buffers = args.cached<Buffers>();
  text::fold(text_of(entry->key), buffers.folded);
  Key::write_value(buffers.folded, buffers.key);
  auto* stored = static_cast<GISTENTRY*>(allocate(sizeof(GISTENTRY)));
  *stored = {bytes(buffers.key).datum, entry->rel, entry->page, entry->offset, false};
  return pointer(stored);
}

RINSE_FUNCTION(fuzzy_consistent) { return !is_out_of_reach(args.info()) && is_consistent(args); }

RINSE_FUNCTION(fuzzy_key_distance) {
  const Key key = searched_key(args);
  auto& probe = args.cached<ScanProbe<index::NearestProbe, nearest_probe>>().of(args.datum(1), key);
  index::NearestProbe::Distance distance = probe.measure(key);
  *args.pointer<bool>(4) = !distance.exact;
  if (!key.is_subtree()) return static_cast<double>(distance.edits);
  // The server queues every value of a leaf that it opens, which costs far more than a look.
  if (probe.is_worth_a_look(distance)) {
    peek_below(*args.pointer<GISTENTRY>(0),
               [&](std::span<const Key> values) { distance = probe.measure_leaf(values); });
  }
  // A leaf that is known to have a value at a distance goes before those that only may have one.
  return static_cast<double>(distance.edits) - (distance.exact ? 0.5 : 0);
}

RINSE_FUNCTION(fuzzy_union) {
  const std::string key = index::unite(keys_of(*args.pointer<GistEntryVector>(0), 0));
  *args.pointer<int>(1) = static_cast<int>(VARHDRSZ + key.size());
  return bytes(key);
}

RINSE_FUNCTION(fuzzy_penalty) {
  auto* penalty = args.pointer<float>(2);
  *penalty = index::penalty(key_at(args, 0), key_at(args, 1));
  return pointer(penalty);
}

RINSE_FUNCTION(fuzzy_picksplit) {
  const index::Split split =
      index::split(keys_of(*args.pointer<GistEntryVector>(0), FirstOffsetNumber));
  const auto left = std::span(split.order).first(split.left_count);
  const auto right = std::span(split.order).subspan(split.left_count);
  auto* result = args.pointer<GIST_SPLITVEC>(1);
  result->spl_left = offsets_of(left);
  result->spl_nleft = static_cast<int>(left.size());
  result->spl_ldatum = bytes(split.left_key).datum;
  result->spl_right = offsets_of(right);
  result->spl_nright = static_cast<int>(right.size());
  result->spl_rdatum = bytes(split.right_key).datum;
  return pointer(result);
}

RINSE_FUNCTION(fuzzy_same) {
  auto* same = args.pointer<bool>(2);
  *same = args.bytes(0) == args.bytes(1);
  return pointer(same);
}

RINSE_FUNCTION(fuzzy_sortsupport) {
  auto* sort = args.pointer<SortSupportData>(0);
  sort->comparator = compare_keys;
  if (sort->abbreviate) {
    sort->comparator = compat::unsigned_comparator();
    sort->abbrev_converter = rank_of;
    sort->abbrev_abort = [](int /*count*/, SortSupport /*sort*/) { return false; };
    sort->abbrev_full_comparator = compare_keys;
  }
  return Value(0, VOIDOID);
}

}  // namespace rinse::pg::fuzzy
