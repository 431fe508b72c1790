#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "core/index/box.h"

// The fuzzy index, which finds the texts that are within a few edits of a query, or nearest to it.
//
// It is a GiST (Hellerstein, Naughton and Pfeffer, "Generalized search trees for database systems",
// 1995): a balanced tree in which each key says something that is true of all values below it. Here
// that is their lengths, and which characters they have (box.h). One edit changes either only a
// little, so a key gives the fewest edits between the query and any value below it. A search skips
// the subtrees where that is too many, and compares the texts that remain (probe.h). tree.h places
// values so that those of a subtree are alike.
//
// The first byte of a key tells the layout, and 251 to 253 are free for later ones. Numbers are
// in the machine's byte order, like the pages around them.
//
//   0-250  a value of that many characters: signature, folded text
//   254    a longer value: its Box
//   255    a subtree: least and greatest rank, the Box around it all, then tighter Boxes
namespace rinse::index {

// PostgreSQL would compress a key of over 510 bytes.
constexpr size_t max_key_bytes = 500;

struct Ranks {
  uint64_t least;
  uint64_t greatest;
};

// Reads a key where it lies.
class Key {
 public:
  explicit Key(std::string_view bytes) : bytes_(bytes) {}

  static void write_value(std::string_view folded, std::string& bytes);
  static std::string of_subtree(Ranks ranks, std::span<const Box> boxes);
  static constexpr size_t max_boxes = 23;

  std::string_view bytes() const { return bytes_; }
  bool is_subtree() const { return tag() == subtree_tag; }
  bool has_text() const { return tag() <= max_text_length; }
  std::string_view text() const { return bytes_.substr(text_offset); }
  // Of a value that has its text.
  Outline outline() const { return {read<Signature>(1), tag()}; }

  Box hull() const {
    if (has_text()) return Box::around(outline());
    return read<Box>(is_subtree() ? hull_offset : 1);
  }

  // Of a subtree: each of its values lies in one of these.
  std::span<const Box> boxes() const {
    const std::string_view tail = bytes_.substr(hull_offset + sizeof(Box));
    return {reinterpret_cast<const Box*>(tail.data()), tail.size() / sizeof(Box)};
  }

  Ranks ranks() const {
    if (is_subtree()) return read<Ranks>(1);
    const Box box = hull();
    const uint64_t rank = rank_of({box.in_all, box.shortest});
    return {rank, rank};
  }

 private:
  static constexpr uint8_t max_text_length = 250;
  static constexpr uint8_t long_value_tag = 254;
  static constexpr uint8_t subtree_tag = 255;
  static constexpr size_t text_offset = 1 + sizeof(Signature);
  static constexpr size_t hull_offset = 1 + sizeof(Ranks);
  static_assert(hull_offset + (1 + max_boxes) * sizeof(Box) <= max_key_bytes);

  uint8_t tag() const { return bytes_[0]; }

  template <typename T>
  T read(size_t offset) const {
    T value;
    std::memcpy(&value, bytes_.data() + offset, sizeof value);
    return value;
  }

  std::string_view bytes_;
};

}  // namespace rinse::index
