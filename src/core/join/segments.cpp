#include "core/join/segments.h"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/host.h"
#include "core/text/utf8.h"

namespace rinse::join {
namespace {

uint64_t extend(uint64_t hash, char32_t c) {
  return (std::rotl(hash, 23) ^ c) * 0x9E3779B97F4A7C15;
}

// For each place, how well the characters up to it tell the texts of a group apart.
std::vector<double> information_up_to(const Texts& texts, const Texts::LengthGroup& group) {
  constexpr size_t max_sample = 128;
  const size_t sample = std::min(group.size(), max_sample);
  std::vector<size_t> read(sample);
  std::vector<double> information(group.length);
  double sum = 0;
  for (double& so_far : information) {
    std::array<uint8_t, 256> counts{};
    size_t equal_pairs = 0;
    for (size_t i = 0; i < sample; ++i) {
      const char32_t c = utf8::next(texts.key(group.first + i * group.size() / sample), read[i]);
      equal_pairs += 2 * counts[c % counts.size()]++ + 1;
    }
    so_far = sum +=
        std::log(static_cast<double>(sample * sample) / static_cast<double>(equal_pairs));
    check_interrupts();
  }
  return information;
}

// Where each segment ends. Segments of equal length would make one of "@example.org", which every
// text has, so they get equal shares of the information instead.
std::vector<size_t> segment_ends(const Texts& texts, const Texts::LengthGroup& group,
                                 size_t count) {
  const std::vector<double> information = information_up_to(texts, group);
  std::vector<size_t> ends;
  size_t end = 0;
  for (size_t i = 1; i < count; ++i) {
    const double wanted = information.back() * static_cast<double>(i) / static_cast<double>(count);
    ++end;
    while (end < group.length - (count - i) &&
           information[end - 1] + information[end] < 2 * wanted) {
      ++end;
    }
    ends.push_back(end);
  }
  ends.push_back(group.length);
  return ends;
}

}  // namespace

bool Segments::may_pay(const Texts::LengthGroup& group, size_t edits) {
  constexpr size_t signatures_per_lookup = 16;
  const size_t count = edits + 1;
  return edits < group.length && 2 * count <= group.length + 1 &&
         count * count * signatures_per_lookup <= group.size();
}

Segments::Segments(const Texts& texts, const Texts::LengthGroup& group, size_t edits)
    : length_(group.length), bucket_shift_(std::countl_zero(uint64_t{group.size()})) {
  InterruptTicker ticker;
  Vector<uint32_t> read(group.size());
  Vector<uint32_t> bucket(group.size());
  size_t start = 0;
  for (const size_t end : segment_ends(texts, group, edits + 1)) {
    Table table{start, end - start};
    table.buckets.resize(bucket_of(UINT64_MAX) + 2);
    for (size_t i = 0; i < group.size(); ++i, ticker.tick(table.length)) {
      uint64_t hash = 0;
      size_t at = read[i];
      for (size_t place = start; place < end; ++place) {
        hash = extend(hash, utf8::next(texts.key(group.first + i), at));
      }
      read[i] = at;
      bucket[i] = bucket_of(hash);
      ++table.buckets[bucket[i]];
    }
    std::partial_sum(table.buckets.begin(), table.buckets.end(), table.buckets.begin());
    table.ids.resize(group.size());
    table.signatures.resize(group.size());
    for (size_t i = group.size(); i-- > 0; ticker.tick()) {
      const uint32_t place = --table.buckets[bucket[i]];
      table.ids[place] = group.first + i;
      table.signatures[place] = texts.signatures()[group.first + i];
    }
    tables_.push_back(std::move(table));
    start = end;
  }
}

// Some segment i has no edit of its own and exactly i before it, which limits how far it can have
// moved from either end. A swap across a cut counts as the later segment's, so the earlier one is
// also sought with its last character one place further on.
void Segments::look_up(std::u32string_view probe, size_t edits, std::vector<List>& lists) const {
  const auto most = static_cast<ptrdiff_t>(edits);
  const ptrdiff_t growth = std::ssize(probe) - static_cast<ptrdiff_t>(length_);
  for (ptrdiff_t i = 0; i <= most; ++i) {
    const Table& table = tables_[i];
    const auto add = [&](uint64_t hash) {
      const uint32_t first = table.buckets[bucket_of(hash)];
      const uint32_t count = table.buckets[bucket_of(hash) + 1] - first;
      if (count > 0) lists.push_back({{&table.ids[first], count}, &table.signatures[first]});
    };
    const ptrdiff_t after = most - i;
    for (ptrdiff_t shift = std::max(-i, growth - after); shift <= std::min(i, growth + after);
         ++shift) {
      const ptrdiff_t start = static_cast<ptrdiff_t>(table.start) + shift;
      const size_t last = start + table.length - 1;
      if (start < 0 || last >= probe.size()) continue;
      uint64_t hash = 0;
      for (size_t at = start; at < last; ++at) hash = extend(hash, probe[at]);
      add(extend(hash, probe[last]));
      const bool edit_to_spare = std::abs(growth - shift) < after;
      if (edit_to_spare && last + 1 < probe.size()) add(extend(hash, probe[last + 1]));
    }
  }
}

}  // namespace rinse::join
