#include "core/merge/key_buckets.h"

#include <algorithm>
#include <bit>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/match/keys.h"

namespace rinse::merge {
namespace {

constexpr int entity_bits = 40;
constexpr uint64_t entries_in_a_bucket = 128;
// The server would compress a row of more.
constexpr size_t entries_in_a_piece = 240;

// Its lowest bit is that of the key, which tells how large the block may be.
uint64_t mark_in(int64_t entry) { return static_cast<uint64_t>(entry) >> entity_bits; }
EntityId entity_in(int64_t entry) { return entry & ((EntityId{1} << entity_bits) - 1); }

}  // namespace

void for_each_key(const match::Table& table, const match::Model& model,
                  FunctionRef<void(Row, uint64_t)> visit) {
  const match::Records records({{table}}, model, {}, match::Records::Use::keys);
  const match::Keys keys(records, model);
  std::vector<uint64_t> own;
  InterruptTicker ticker;
  for (match::Record record = 0; record < records.size(); ++record) {
    own.clear();
    for (size_t pass = 0; pass < keys.passes(); ++pass) keys.add(pass, record, own);
    if (own.empty()) own.push_back(match::mixed(records.hash_of(record)) << 1);
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    for (const Row row : records.rows(record)) {
      ticker.tick(own.size());
      for (const uint64_t key : own) visit(row, key);
    }
  }
}

bool may_be_crowded(const match::Model& model, uint64_t key, size_t rows) {
  return match::Keys::is_crowded(key, model.blocking.largest_block, false, rows, rows);
}

KeyLayout KeyLayout::for_entries(uint64_t count) {
  return {std::min(static_cast<int>(std::bit_width(count / entries_in_a_bucket)), most_bits)};
}

int64_t KeyLayout::entry_of(uint64_t key, EntityId entity) const {
  const uint64_t mark = (key << bits >> (entity_bits + 1) << 1) | (key & 1);
  return static_cast<int64_t>(mark << entity_bits) | entity_in(entity);
}

void KeyLayout::find(int32_t bucket, std::span<const int64_t> entries,
                     std::span<const uint64_t> keys, EntryVisitor visit) const {
  const auto bucket_of_key = [&](uint64_t key) { return bucket_of(key); };
  const std::span<const uint64_t> own(std::ranges::lower_bound(keys, bucket, {}, bucket_of_key),
                                      std::ranges::upper_bound(keys, bucket, {}, bucket_of_key));
  for (const uint64_t key : own) {
    const uint64_t mark = mark_in(entry_of(key, no_entity));
    for (const int64_t entry : entries) {
      if (mark_in(entry) == mark) visit(key, entity_in(entry));
    }
  }
}

void for_each_in_crowd(const match::Model& model, std::span<int64_t> entries,
                       std::span<const EntityId> of, FunctionRef<void(EntityId)> visit) {
  interruptible_sort(entries);
  while (!entries.empty()) {
    const uint64_t mark = mark_in(entries[0]);
    const auto end =
        std::ranges::find_if(entries, [&](int64_t one) { return mark_in(one) != mark; });
    const std::span<const int64_t> block(entries.begin(), end);
    entries = entries.subspan(block.size());
    const auto is_sought = [&](int64_t one) {
      return std::ranges::binary_search(of, entity_in(one));
    };
    if (!may_be_crowded(model, mark, block.size()) || std::ranges::none_of(block, is_sought))
      continue;
    for (const int64_t entry : block) visit(entity_in(entry));
  }
}

void NewEntries::add(const match::Table& table, const match::Model& model,
                     std::span<const EntityId> entities) {
  for_each_key(table, model, [&](Row row, uint64_t key) {
    if (entities[row] != no_entity) entries_.add({key, entities[row]});
  });
}

void NewEntries::for_each_piece(KeyLayout layout, const match::Model& model,
                                std::span<const uint64_t> crowded, PieceVisitor visit) {
  std::vector<int64_t> piece;
  uint64_t last_key = 0;
  size_t block = 0;
  uint64_t done = 0;
  for (auto entry = entries_.read(); entry; done += piece.size()) {
    report_progress("indexing keys", done, size());
    const int32_t bucket = layout.bucket_of(entry->key);
    bool has_crowd = false;
    piece.clear();
    for (; entry && layout.bucket_of(entry->key) == bucket && piece.size() < entries_in_a_piece;
         ++entry) {
      block = std::exchange(last_key, entry->key) == entry->key ? block + 1 : 1;
      has_crowd = has_crowd || may_be_crowded(model, last_key, block) ||
                  std::ranges::binary_search(crowded, last_key);
      piece.push_back(layout.entry_of(entry->key, entry->entity));
    }
    visit(bucket, piece, has_crowd);
  }
}

}  // namespace rinse::merge
