// Which pairs to ask about. A model that is wrong is often sure of itself, so the pairs near the
// threshold are only one kind of doubt. The others are the matches that contradict each other in
// some comparison, and the pairs that only one comparison keeps apart.
#include "core/match/review.h"

#include <set>

#include "core/match/matcher.h"

namespace rinse::match {
namespace {

// In bits from the threshold.
constexpr double doubtful_lead = 3;
constexpr double within_reach = 10;
constexpr double turns_near_threshold = 4;

}  // namespace

Doubts::Doubts(const Model& model, size_t room)
    : model_(model),
      scorer_(model),
      room_(room),
      agreements_(model.comparisons.size()),
      waiting_(room) {}

std::optional<Doubts::Kind> Doubts::kind_of(double lead) const {
  if (std::abs(lead) < doubtful_lead) return near_threshold;
  std::optional<size_t> worst;
  double loss = 0;
  double in_favour = scorer_.prior(0);
  for (size_t i = 0; i < agreements_.size(); ++i) {
    if (!agreements_[i].present()) continue;
    const double weight = scorer_.weight(i, agreements_[i]);
    in_favour += std::max(weight, 0.0);
    const double own_loss = model_.comparisons[i].levels.back().weight - weight;
    const bool differs =
        agreements_[i].similarity < comparator_of(model_.comparisons[i].method()).slip_from;
    if (differs && own_loss > loss) std::tie(worst, loss) = std::pair(i, own_loss);
  }
  if (lead > 0) return Kind{true, worst.value_or(SIZE_MAX)};
  if (worst && (lead > -within_reach || in_favour > threshold_in_bits(model_)))
    return Kind{false, *worst};
  return std::nullopt;
}

void Doubts::add(const Records& records, Pair pair, Question question) {
  check_interrupts();
  ++pairs_;
  if (question.log_odds >= Scorer::certain) return;
  records.compare(pair, agreements_);
  const double lead = question.log_odds - threshold_in_bits(model_);
  const std::optional<Kind> kind = kind_of(lead);
  if (!kind) return;
  Queue& queue =
      queues_.try_emplace(*kind, Queue{static_cast<uint32_t>(queues_.size())}).first->second;
  ++queue.size;
  // Within a kind, those nearer the threshold tend to come first.
  const auto chance =
      static_cast<double>(mixed(records.hash_of(pair.a) + records.hash_of(pair.b)) >> 44);
  waiting_.add(
      {static_cast<uint64_t>(chance * std::pow(1 + std::abs(lead), 2)), question, queue.number});
}

Vector<Doubts::Question> Doubts::choose(size_t count) {
  std::vector<std::pair<Kind, Queue>> queues(queues_.size());
  for (const auto& entry : queues_) queues[entry.second.number] = entry;
  // The kinds take turns, and a larger one has more of them.
  Sorter<Waiting> order(room_);
  for (auto next = waiting_.read(); next; ++next) {
    auto& [kind, queue] = queues[next->queue];
    const double turns = std::log2(2.0 + static_cast<double>(queue.size)) *
                         (kind == near_threshold ? turns_near_threshold : 1);
    // Matches that differ in nothing come last, unless some column was left out.
    const double wait =
        kind == Kind{true, SIZE_MAX} && model_.unrelated.empty() ? static_cast<double>(pairs_) : 0;
    const double turn = wait + (static_cast<double>(queue.taken++) + 0.5) / turns;
    // Positive numbers are in the order of their bits.
    order.add({std::bit_cast<uint64_t>(turn), next->question, next->queue});
  }

  // A second question about one row would mostly repeat the first.
  std::set<Record, std::less<>, memory::Allocator<Record>> asked;
  Vector<Question> chosen;
  for (auto next = order.read(); next && chosen.size() < count; ++next) {
    const auto [a, b] = next->question.pair;
    if (asked.contains(a) || asked.contains(b)) continue;
    asked.insert({a, b});
    chosen.push_back(next->question);
  }
  return chosen;
}

}  // namespace rinse::match
