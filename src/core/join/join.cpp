#include "core/join/join.h"

#include <atomic>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/join/by_characters.h"
#include "core/join/by_tokens.h"

namespace rinse::join {
namespace {

struct Partition {
  Partition(const Partitions& partitions, size_t number, const Condition& condition)
      : packed(partitions.load(number)), texts(unpack(packed), condition) {}

  Packed packed;
  Texts texts;
};

// One of a value's best pairs so far, which outlives the partition that it came from.
struct Kept {
  double merit;
  std::basic_string<char, std::char_traits<char>, memory::Allocator<char>> other;

  bool operator<(const Kept& kept) const {
    return merit != kept.merit ? merit > kept.merit : other < kept.other;
  }
};

// Compares each partition of the values with each of the others.
class Join {
 public:
  Join(const Partitions& values, const Partitions& others, const Condition& condition,
       PairConsumer consume)
      : values_(values), others_(others), condition_(condition), consume_(consume) {}

  void run() {
    if (compares_tokens(condition_)) learn_vocabulary();
    for (size_t i = 0; i < values_.size(); ++i) {
      const Partition probes(values_, i, condition_);
      if (condition_.top && others_.size() > 1) best_.resize(probes.texts.size());
      for (size_t j = 0; j < (is_one_way() ? i + 1 : others_.size()); ++j, ++steps_done_) {
        if (is_self_join() && i == j) {
          compare(probes.texts, probes.texts);
        } else {
          compare(probes.texts, Partition(others_, j, condition_).texts);
        }
      }
      for (Id probe = 0; probe < best_.size(); ++probe) {
        for (const Kept& kept : best_[probe])
          give(probes.texts.value(probe), kept.other, kept.merit);
      }
      best_.clear();
    }
  }

 private:
  bool is_self_join() const { return &values_ == &others_; }
  // Whether finding a pair from one of its sides is enough.
  bool is_one_way() const { return is_self_join() && !condition_.top; }

  void learn_vocabulary() {
    vocabulary_.emplace(*condition_.measure);
    const auto learn = [&](const Partitions& partitions) {
      for (size_t i = 0; i < partitions.size(); ++i) {
        vocabulary_->add(Partition(partitions, i, condition_).texts);
      }
    };
    learn(values_);
    if (!is_self_join()) learn(others_);
    vocabulary_->rank_tokens();
  }

  // In rounds: the threads search until one holds enough matches, and the caller passes them on.
  void compare(const Texts& probes, const Texts& others) {
    const std::unique_ptr<Finder> finder =
        vocabulary_ ? find_by_tokens(probes, others, condition_, *vocabulary_)
                    : find_by_characters(probes, others, condition_);
    constexpr size_t probes_per_thread = 64;
    const size_t threads = std::min(parallel::threads(), probes.size() / probes_per_thread + 1);
    const size_t enough =
        std::clamp<size_t>(memory::available() / (16 * threads * sizeof(Match)), 1, 1 << 16);
    std::vector<Search> searches(threads, Search(others, condition_.top));
    std::atomic<Id> next = 0;
    while (next < probes.size()) {
      std::atomic<bool> full = false;
      parallel::for_each(threads, [&](size_t task, size_t /*thread*/) {
        Search& search = searches[task];
        for (Id probe = 0; !full && (probe = next++) < probes.size(); check_interrupts()) {
          start(search, probe, others, &probes == &others);
          finder->find(search);
          if (search.matches().size() >= enough) full = true;
          if (probe % 16 == 0) report(probe, probes.size());
        }
      });
      for (Search& search : searches) {
        for (const Match& match : search.matches()) take(match, probes, others);
        search.forget_matches();
      }
    }
  }

  void start(Search& search, Id probe, const Texts& others, bool among_them) const {
    const bool has_its_top = !best_.empty() && best_[probe].size() == condition_.top;
    search.start(probe, has_its_top ? best_[probe].front().merit : condition_.least_merit(),
                 among_them && is_one_way() ? probe : others.size(),
                 among_them ? std::optional(probe) : std::nullopt);
  }

  void report(uint64_t probes_done, uint64_t probes) const {
    const uint64_t steps =
        is_one_way() ? values_.size() * (values_.size() + 1) / 2 : values_.size() * others_.size();
    report_progress("comparing values", steps_done_ * probes + probes_done, steps * probes);
  }

  void take(const Match& match, const Texts& probes, const Texts& others) {
    check_interrupts();
    const std::string_view other = others.value(match.other);
    if (best_.empty()) return give(probes.value(match.probe), other, match.merit);
    Vector<Kept>& best = best_[match.probe];
    best.push_back({match.merit, {other.begin(), other.end()}});
    std::push_heap(best.begin(), best.end());
    if (best.size() <= *condition_.top) return;
    std::pop_heap(best.begin(), best.end());
    best.pop_back();
  }

  void give(std::string_view value, std::string_view other, double merit) const {
    if (is_one_way() && other < value) std::swap(value, other);
    consume_(value, other, std::abs(merit));
  }

  const Partitions& values_;
  const Partitions& others_;
  const Condition& condition_;
  PairConsumer consume_;
  std::optional<Vocabulary> vocabulary_;
  // For a top among several partitions: by probe, a heap with the worst pair first.
  Vector<Vector<Kept>> best_;
  uint64_t steps_done_ = 0;
};

}  // namespace

Footprint footprint_of(const Condition& condition) {
  // Texts and their order; then each thread's matches, when a probe matches nearly everything.
  Footprint footprint{128 + 2 * sizeof(Match) * parallel::threads(), 4};
  constexpr size_t per_segment = 20;
  constexpr size_t per_term = 32;
  if (compares_tokens(condition)) {
    footprint.per_byte += per_term;
  } else if (condition.measure || condition.edits > 8) {
    footprint.per_byte += per_segment / 2;
  } else {
    footprint.per_value += per_segment * (condition.edits.value_or(2) + 1);
  }
  if (condition.top) {
    // Beyond this, a `top` is taken to be a cap that few values reach.
    const size_t kept = std::min<size_t>(*condition.top, 64);
    footprint.per_value += 2 * (kept + 1) * sizeof(Kept);
    footprint.per_byte += kept;
  }
  return footprint;
}

void join(const Partitions& values, const Partitions& others, const Condition& condition,
          PairConsumer consume) {
  Join(values, others, condition, consume).run();
}

void join_itself(const Partitions& values, const Condition& condition, PairConsumer consume) {
  Join(values, values, condition, consume).run();
}

}  // namespace rinse::join
