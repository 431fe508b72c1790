// The search holds a lock on the parent page, so the leaf cannot be deleted, nor a split of it be
// completed. What is inserted after we have looked is too late for the search's snapshot.

#include "pg/fuzzy/leaf.h"

#include <vector>

#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <access/itup.h>
#include <access/xact.h>
#include <storage/bufmgr.h>
#include <utils/rel.h>
}

namespace rinse::pg::fuzzy {
namespace {

IndexTuple tuple_at(Page page, OffsetNumber offset) {
  return reinterpret_cast<IndexTuple>(PageGetItem(page, PageGetItemId(page, offset)));
}

// Waits neither for the disk nor for a writer, who may be waiting for the parent.
Buffer try_to_lock(Relation index, BlockNumber block) {
  if (PrefetchBuffer(index, MAIN_FORKNUM, block).recent_buffer == InvalidBuffer) {
    return InvalidBuffer;
  }
  const Buffer buffer = ReadBuffer(index, block);
  if (ConditionalLockBuffer(buffer)) return buffer;
  ReleaseBuffer(buffer);
  return InvalidBuffer;
}

std::vector<index::Key> values_on(Page leaf, TupleDesc shape) {
  std::vector<index::Key> values;
  const OffsetNumber last = PageGetMaxOffsetNumber(leaf);
  values.reserve(last);
  for (OffsetNumber offset = FirstOffsetNumber; offset <= last; ++offset) {
    bool is_null = false;
    const Datum key = index_getattr(tuple_at(leaf, offset), 1, shape, &is_null);
    if (!is_null) values.emplace_back(bytes_of(key));
  }
  return values;
}

}  // namespace

void peek_below(const GISTENTRY& entry, FunctionRef<void(std::span<const index::Key>)> look) {
  // We are not told which column the key is for. A serializable search must visit every leaf into
  // which a nearer value could be inserted, to leave its predicate lock there.
  if (IndexRelationGetNumberOfKeyAttributes(entry.rel) > 1 || IsolationIsSerializable()) return;
  const BlockNumber block = ItemPointerGetBlockNumber(&tuple_at(entry.page, entry.offset)->t_tid);
  const Buffer buffer = call([&] { return try_to_lock(entry.rel, block); });
  if (buffer == InvalidBuffer) return;
  Page page = BufferGetPage(buffer);
  prefetch(page, BLCKSZ);
  // Until a split is completed, some of the values are on another page.
  if (GistPageIsLeaf(page) && !GistPageIsDeleted(page) && !GistFollowRight(page)) {
    look(values_on(page, RelationGetDescr(entry.rel)));
  }
  call([&] { UnlockReleaseBuffer(buffer); });
}

}  // namespace rinse::pg::fuzzy
