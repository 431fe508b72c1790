#include "core/index/key.h"

namespace rinse::index {
namespace {

template <typename T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

void Key::write_value(std::string_view folded, std::string& bytes) {
  const Outline outline = outline_of(folded);
  bytes.clear();
  if (outline.length <= max_text_length && text_offset + folded.size() <= max_key_bytes) {
    append(bytes, static_cast<uint8_t>(outline.length));
    append(bytes, outline.signature);
    bytes += folded;
  } else {
    append(bytes, long_value_tag);
    append(bytes, Box::around(outline));
  }
}

std::string Key::of_subtree(Ranks ranks, std::span<const Box> boxes) {
  std::string bytes;
  append(bytes, subtree_tag);
  append(bytes, ranks);
  append(bytes, hull_of(boxes));
  for (const Box& box : boxes) append(bytes, box);
  return bytes;
}

}  // namespace rinse::index
