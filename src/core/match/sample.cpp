#include "core/match/sample.h"

#include <algorithm>
#include <random>

#include "core/base/host.h"
#include "core/base/parallel.h"

namespace rinse::match {
namespace {

constexpr size_t most_candidates = 50'000;
constexpr size_t drawn_pairs = 10'000;
// A verdict is surer than a guess, and is asked for where guesses are weakest.
constexpr float verdict_weight = 3;

bool holds_words(Method method) {
  return method == Method::name || method == Method::given_name || method == Method::text ||
         method == Method::address || method == Method::phone;
}

}  // namespace

Sample::Sample(const Records& records, std::span<const Pair> candidates,
               std::span<const Comparison> comparisons, std::span<const Verdict> verdicts)
    : width(comparisons.size()) {
  const auto add = [&](Pair pair, double weight, Label label = Label::unknown) {
    pairs.push_back(pair);
    weights.push_back(static_cast<float>(weight));
    labels.push_back(label);
  };
  for (const Verdict& verdict : verdicts) {
    add(Pair::of(records.record_of(verdict.row), records.record_of(verdict.other_row)),
        verdict_weight, verdict.same ? Label::same : Label::different);
  }

  // Whole records are taken, so that a pair's rivals come with it. Their order is that of a hash.
  const size_t step = candidates.size() / most_candidates + 1;
  for (const Pair pair : candidates) {
    if (pair.b % step == 0) add(pair, static_cast<double>(step));
  }
  for (Record record = 0; record < records.size() && !records.two_tables(); record += step) {
    if (records.rows(record).size() > 1) add({record, record}, static_cast<double>(step));
  }

  first_drawn = size();
  const double rest = records.possible_pairs() - static_cast<double>(candidates.size());
  std::mt19937_64 random;
  const Record first_of_b = records.two_tables() ? records.split() : 0;
  for (size_t tries = 0; rest > 0 && tries < drawn_pairs; ++tries) {
    const Record a = random() % records.split();
    const Record b = first_of_b + random() % (records.size() - first_of_b);
    const Pair pair = Pair::of(a, b);
    if (a != b && !std::binary_search(candidates.begin(), candidates.end(), pair)) add(pair, 0);
  }
  for (size_t i = first_drawn; i < size(); ++i) {
    weights[i] = static_cast<float>(rest / static_cast<double>(size() - first_drawn));
  }

  cells.resize(size() * width);
  parallel::for_each_batch(size(), 256, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t i = first; i < end; ++i) {
      records.look_ahead(std::span(pairs).subspan(i));
      records.compare(pairs[i], comparisons, std::span(cells).subspan(i * width, width));
    }
  });
}

void find_swaps(const Records& records, std::span<const Pair> candidates,
                std::span<Comparison> comparisons) {
  const size_t step = candidates.size() / most_candidates + 1;
  const auto crosswise = [&](size_t i, size_t j) {
    const auto same = [&](Record a, Record b) {
      const Code x = records.code(a, i);
      const Code y = records.code(b, j);
      return x != null_code && y != null_code &&
             records.fields()[i].value(x) == records.fields()[j].value(y);
    };
    size_t count = 0;
    for (size_t at = 0; at < candidates.size(); at += step) {
      const auto [a, b] = candidates[at];
      count += records.code(a, i) != records.code(b, i) && same(a, b) && same(b, a) ? 1 : 0;
    }
    return count;
  };

  std::vector<bool> taken(comparisons.size());
  for (size_t i = 0; i < comparisons.size(); ++i) {
    if (comparisons[i].swaps_with) taken[i] = taken[*comparisons[i].swaps_with] = true;
  }
  // Values slip into a column nearby.
  constexpr size_t reach = 3;
  for (size_t i = 0; i < comparisons.size(); ++i) {
    for (size_t j = i + 1; j < std::min(comparisons.size(), i + 1 + reach); ++j) {
      check_interrupts();
      if (taken[i] || taken[j] || !holds_words(comparisons[i].method) ||
          !holds_words(comparisons[j].method) || crosswise(i, j) < 3) {
        continue;
      }
      comparisons[i].swaps_with = j;
      taken[i] = taken[j] = true;
    }
  }
}

}  // namespace rinse::match
