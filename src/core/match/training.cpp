#include "core/match/training.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"

namespace rinse::match {
namespace {

constexpr double anchors_in_a_table = 6'000;
constexpr size_t most_candidates = 80'000;
constexpr size_t most_agreements = 1'200'000;
constexpr size_t drawn_pairs = 10'000;

// Each anchor with those that follow it. They are in the order of a hash, so these pairs are as
// good as random, and most stay the same when rows are added.
Vector<Pair> draw_pairs(const Records& records, const Anchors& anchors) {
  std::array<Vector<Record>, 2> sides;
  for (Record record = 0; record < records.size(); ++record) {
    if (anchors.has(records, record)) sides[record < records.split() ? 0 : 1].push_back(record);
  }
  const Vector<Record>& others = sides[records.two_tables() ? 1 : 0];
  Vector<Pair> pairs;
  if (sides[0].empty() || others.empty()) return pairs;
  const size_t each = std::min(drawn_pairs / sides[0].size() + 1,
                               records.two_tables() ? others.size() : (others.size() - 1) / 2);
  const auto hash_of = [&](Record record) { return records.hash_of(record); };
  for (const Record record : sides[0]) {
    const size_t next =
        std::ranges::upper_bound(others, hash_of(record), {}, hash_of) - others.begin();
    for (size_t i = 0; i < each; ++i) {
      const Record other = others[(next + i) % others.size()];
      if (other != record) pairs.push_back(Pair::of(record, other));
    }
  }
  return pairs;
}

}  // namespace

Anchors::Anchors(Tables tables) {
  for (size_t i = 0; i < tables.size(); ++i)
    shares_[i] = anchors_in_a_table /
                 std::max(static_cast<double>(tables[i].population()), anchors_in_a_table);
}

bool Anchors::has(size_t table, uint64_t hash, double thinning) const {
  return static_cast<double>(mixed(hash) >> 11) * 0x1p-53 * thinning < shares_[table];
}

bool TrainingPairs::are_too_many(size_t candidates, size_t width) {
  return candidates > most_candidates || candidates * width > most_agreements;
}

TrainingPairs::TrainingPairs(const Records& records, std::span<const Pair> candidates,
                             const Anchors& anchors, std::array<double, 2> sizes, double thinning)
    : width(records.width()),
      sizes(sizes),
      possible_pairs(std::max(
          records.two_tables() ? sizes[0] * sizes[1] : sizes[0] * (sizes[0] - 1) / 2, 1.0)) {
  const size_t side = anchored_side(records.two_tables(), sizes);
  const auto is_taken = [&](Pair pair) {
    if (records.two_tables()) return anchors.has(records, side == 0 ? pair.a : pair.b, thinning);
    return anchors.has(records, pair.a, thinning) || anchors.has(records, pair.b, thinning);
  };
  std::ranges::copy_if(candidates, std::back_inserter(pairs), is_taken);
  while (are_too_many(pairs.size(), width)) {
    check_interrupts();
    thinning *= thinning_step;
    std::erase_if(pairs, std::not_fn(is_taken));
  }
  const double share = anchors.share(side) / thinning;
  weights.resize(size(),
                 static_cast<float>(1 / (records.two_tables() ? share : share * (2 - share))));
  const double rest =
      possible_pairs - (pairs.empty() ? 0 : weights[0] * static_cast<double>(size()));
  for (Record record = 0; record < records.size() && !records.two_tables(); ++record) {
    if (records.rows(record).size() > 1 && is_taken({record, record}))
      pairs.push_back({record, record});
  }
  weights.resize(size(), static_cast<float>(1 / share));

  first_drawn = size();
  for (const Pair pair : rest > 0 ? draw_pairs(records, anchors) : Vector<Pair>()) {
    if (!std::binary_search(candidates.begin(), candidates.end(), pair)) pairs.push_back(pair);
  }
  weights.resize(
      size(), static_cast<float>(rest / std::max(static_cast<double>(size() - first_drawn), 1.0)));

  cells.resize(size() * width);
  parallel::for_each_batch(size(), 256, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t i = first; i < end; ++i) {
      check_interrupts();
      records.look_ahead(std::span(pairs).subspan(i));
      records.compare(pairs[i], std::span(cells).subspan(i * width, width));
    }
  });
}

}  // namespace rinse::match
