#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "core/base/error.h"
#include "core/base/radix_sort.h"

// Sequences that may outgrow memory: a Spool keeps the order in which its items came, and a Sorter
// sorts them. Both stay in memory while they are small, and then go to a temporary file.
//
// An item is a plain struct or a spill::Entry. Only the backend's own thread may use them, and they
// must be gone before the transaction ends.
namespace rinse::memory {

// What allocate() throws at the limit. It may be caught, to do the work in smaller pieces.
class Exhausted : public Error {
 public:
  Exhausted();
  // For work that cannot be divided.
  Exhausted(std::string_view what, size_t bytes_needed, std::string_view way_out);
};

}  // namespace rinse::memory

namespace rinse::spill {

// It is deleted with this object.
class TemporaryFile {
 public:
  virtual ~TemporaryFile() = default;
  virtual void write(uint64_t offset, std::string_view bytes) = 0;
  virtual void read(uint64_t offset, std::span<char> bytes) = 0;
};

// The server's files take the place of the C library's.
void set_opener(std::unique_ptr<TemporaryFile> (*open)());

// The memory for one Sorter: a share of what is free.
size_t room();

// An item with texts. Those that are read last until the next one is.
struct Entry {
  uint64_t prefix = 0;
  std::string_view key = {};
  std::string_view payload = {};

  uint64_t number() const { return prefix; }
  bool operator<(const Entry& other) const {
    return std::tie(prefix, key) < std::tie(other.prefix, other.key);
  }
};

// Pack values into a payload, and take them from its front. A text that points nowhere stays so.
template <typename T>
void put(std::string& bytes, const T& value) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    size_t size = value.data() == nullptr ? 0 : value.size() + 1;
    for (; size >= 0x80; size >>= 7) bytes.push_back(static_cast<char>(size | 0x80));
    bytes.push_back(static_cast<char>(size));
    bytes.append(value);
  } else {
    static_assert(std::is_trivially_copyable_v<T>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
}

template <typename T>
T take(std::string_view& bytes) {
  T value{};
  size_t size = 0;
  if constexpr (std::is_same_v<T, std::string_view>) {
    for (int shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = take<uint8_t>(bytes);
      size |= static_cast<size_t>(byte & 0x7F) << shift;
    }
    if (size > 0) value = {bytes.data(), --size};
  } else {
    std::memcpy(&value, bytes.data(), size = sizeof value);
  }
  bytes.remove_prefix(size);
  return value;
}

// Bytes that are only appended. The last `room` of them, at most, are in memory.
class Tape {
 public:
  explicit Tape(size_t room) : room_(room) {}

  uint64_t size() const { return written_ + used_; }
  void append(std::string_view bytes) {
    if (bytes.size() >= tail_.size() - used_) return append_slowly(bytes);
    std::copy_n(bytes.data(), bytes.size(), tail_.data() + used_);
    used_ += bytes.size();
  }
  template <typename Item>
  void add(const Item& item) {
    static_assert(std::is_trivially_copyable_v<Item>);
    append({reinterpret_cast<const char*>(&item), sizeof item});
  }
  void add(const Entry& entry);
  void read(uint64_t offset, std::span<char> bytes) const;

 private:
  void append_slowly(std::string_view bytes);

  size_t room_;
  std::unique_ptr<TemporaryFile> file_;
  uint64_t written_ = 0;
  Vector<char> tail_;
  size_t used_ = 0;
};

// Reads a stretch of a tape.
class Cursor {
 public:
  Cursor(const Tape& tape, uint64_t first, uint64_t end, size_t room)
      : tape_(&tape), next_(first), end_(end), room_(room) {}

  bool at_end() const { return unread_.empty() && next_ == end_; }
  template <typename Item>
  void read(Item& item) {
    if (unread_.size() < sizeof item) refill(sizeof item);
    item = take<Item>(unread_);
    look_ahead(64);
  }
  void read(Entry& entry);

 private:
  void refill(size_t needed);
  // A merge reads from more places than the processor can follow by itself.
  void look_ahead(size_t bytes) const {
    memory::prefetch(unread_.data() + std::min(bytes, unread_.size()));
  }

  const Tape* tape_;
  uint64_t next_;
  uint64_t end_;
  size_t room_;
  Vector<char> buffer_;
  std::string_view unread_;
};

constexpr size_t block_bytes = 128 << 10;

}  // namespace rinse::spill

namespace rinse {

template <typename Item>
class Spool {
 public:
  // for (auto item = spool.read(); item; ++item) use(*item);
  class Reader {
   public:
    explicit Reader(spill::Cursor cursor) : cursor_(std::move(cursor)) { ++*this; }
    explicit operator bool() const { return has_item_; }
    const Item& operator*() const { return item_; }
    const Item* operator->() const { return &item_; }
    void operator++() {
      has_item_ = !cursor_.at_end();
      if (has_item_) cursor_.read(item_);
    }

   private:
    spill::Cursor cursor_;
    Item item_{};
    bool has_item_ = false;
  };

  explicit Spool(size_t room = spill::block_bytes) : tape_(room) {}

  void add(const Item& item) {
    tape_.add(item);
    ++size_;
  }
  uint64_t size() const { return size_; }
  uint64_t bytes() const { return tape_.size(); }
  Reader read() const { return Reader({tape_, 0, tape_.size(), spill::block_bytes}); }

 private:
  spill::Tape tape_;
  uint64_t size_ = 0;
};

// A merge sort: what fits in `room` is sorted and written as a run, and the runs are merged as they
// are read. An item has operator<, and a number() that rises with it. Equal items come in any
// order.
template <typename Item>
class Sorter {
  using Run = typename Spool<Item>::Reader;

 public:
  // A tournament among the runs' next items. Each match keeps its loser, so a new item plays only
  // the matches on its way to the top.
  class Reader {
   public:
    explicit Reader(Vector<Run> runs) : runs_(std::move(runs)), losers_(runs_.size()) {
      if (!runs_.empty()) winner_ = play(1).run;
    }
    explicit operator bool() const { return !runs_.empty() && runs_[winner_]; }
    const Item& operator*() const { return *runs_[winner_]; }
    const Item* operator->() const { return &**this; }
    void operator++() {
      ++runs_[winner_];
      Player player = next_of(winner_);
      for (size_t match = (winner_ + runs_.size()) / 2; match > 0; match /= 2) {
        // Who wins cannot be predicted, so this takes no branch.
        const std::array<Player, 2> both = {player, losers_[match]};
        const size_t won = beats(both[1], both[0]) ? 1 : 0;
        losers_[match] = both[1 - won];
        player = both[won];
      }
      winner_ = player.run;
    }

   private:
    struct Player {
      uint64_t number;
      size_t run;
    };

    Player next_of(size_t run) const {
      return {runs_[run] ? runs_[run]->number() : UINT64_MAX, run};
    }
    bool beats(Player a, Player b) const {
      if (a.number != b.number) [[likely]]
        return a.number < b.number;
      return runs_[a.run] && (!runs_[b.run] || *runs_[a.run] < *runs_[b.run]);
    }
    Player play(size_t match) {
      if (match >= runs_.size()) return next_of(match - runs_.size());
      Player winner = play(2 * match);
      losers_[match] = play(2 * match + 1);
      if (beats(losers_[match], winner)) std::swap(winner, losers_[match]);
      return winner;
    }

    Vector<Run> runs_;
    Vector<Player> losers_;
    size_t winner_ = 0;
  };

  explicit Sorter(size_t room = spill::room()) : room_(room), tape_(tail_room()) {}

  void add(Item item) {
    size_t text = 0;
    if constexpr (has_texts) text = item.key.size() + item.payload.size();
    // Sorting takes a copy of the items.
    if (2 * sizeof item * (items_.size() + 1) + texts_.size() + text > room_) write_run();
    if constexpr (has_texts) {
      make_room_for(text);
      for (std::string_view* part : {&item.key, &item.payload}) {
        const char* copy = texts_.data() + texts_.size();
        texts_.insert(texts_.end(), part->begin(), part->end());
        *part = {copy, part->size()};
      }
    }
    items_.push_back(item);
    ++size_;
  }
  uint64_t size() const { return size_; }

  // Gives back the memory for adding. read() does that too.
  void finish() {
    write_run();
    items_ = Vector<Item>();
    texts_ = Vector<char>();
    const size_t at_once = std::max<size_t>(room_ / least_block, 4);
    while (ends_.size() > at_once) {
      spill::Tape merged(tail_room());
      Vector<uint64_t> ends;
      for (size_t first = 0; first < ends_.size(); first += at_once) {
        for (Reader item = merge(first, std::min(first + at_once, ends_.size())); item; ++item)
          merged.add(*item);
        ends.push_back(merged.size());
      }
      tape_ = std::move(merged);
      ends_ = std::move(ends);
    }
  }
  Reader read() {
    finish();
    return merge(0, ends_.size());
  }

 private:
  static constexpr bool has_texts = std::is_same_v<Item, spill::Entry>;
  static constexpr size_t least_block = 16 << 10;

  size_t tail_room() const { return std::min(room_, spill::block_bytes); }

  void make_room_for(size_t text) {
    if (texts_.size() + text <= texts_.capacity()) return;
    Vector<char> larger;
    larger.reserve(std::max(texts_.size() + text, std::min(4 * texts_.size(), room_)));
    larger.insert(larger.end(), texts_.begin(), texts_.end());
    for (Item& item : items_) {
      for (std::string_view* part : {&item.key, &item.payload})
        *part = {larger.data() + (part->data() - texts_.data()), part->size()};
    }
    texts_.swap(larger);
  }

  void write_run() {
    if (items_.empty()) return;
    uint64_t least = UINT64_MAX;
    uint64_t most = 0;
    for (const Item& item : items_) {
      least = std::min(least, item.number());
      most = std::max(most, item.number());
    }
    // The highest bits in which numbers differ nearly settle the order.
    const int shift = std::max(static_cast<int>(std::bit_width(most - least)) - 22, 0);
    const auto top_bits = [&](const Item& item) { return (item.number() - least) >> shift; };
    radix_sort(items_, top_bits, std::less<>());
    for (const Item& item : items_) tape_.add(item);
    ends_.push_back(tape_.size());
    items_.clear();
    texts_.clear();
  }

  Reader merge(size_t first, size_t end) const {
    const size_t each = std::min(room_ / std::max<size_t>(end - first, 1), spill::block_bytes);
    Vector<Run> runs;
    for (size_t i = first; i < end; ++i)
      runs.emplace_back(spill::Cursor(tape_, i == 0 ? 0 : ends_[i - 1], ends_[i], each));
    return Reader(std::move(runs));
  }

  size_t room_;
  uint64_t size_ = 0;
  Vector<Item> items_;
  Vector<char> texts_;
  spill::Tape tape_;
  // Of each run.
  Vector<uint64_t> ends_;
};

}  // namespace rinse
