#include "core/join/by_tokens.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/base/sort.h"
#include "core/index/counting.h"
#include "core/similarity/tokens.h"

namespace rinse::join {
namespace {

using similarity::Measure;
using similarity::Overlap;
using Term = Vocabulary::Term;
using Terms = std::span<const Term>;

bool is_cosine(Measure measure) { return measure == Measure::cosine || measure == Measure::tfidf; }

double product(Term a, Term b) { return static_cast<double>(a.weight) * b.weight; }

double dot_product(Terms a, Terms b) {
  double sum = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint32_t rank = a[i].rank;
    const uint32_t other_rank = b[j].rank;
    if (rank == other_rank) sum += product(a[i], b[j]);
    i += rank <= other_rank ? 1 : 0;
    j += other_rank <= rank ? 1 : 0;
  }
  return sum;
}

// A text from one of its terms on. A mass is a sum of squared weights.
struct Rest {
  // A bit for each of these terms, by its rank.
  uint64_t bits;
  float mass;
  float whole_mass;
};

struct Posting {
  Rest rest;
  Id id;
};

// Keeps a bound above the true figure, which floats round.
constexpr float slack = 1.0001F;

// The first posting that may reach `least`, if the two rests begin with the first token that the
// texts share. Each bit that only one of them has stands for a term of at least `least_mass`.
RINSE_COUNTS_BITS const Posting* next_candidate(const Posting* posting, const Posting* end,
                                                Rest own, Measure measure, float least,
                                                float least_mass) noexcept {
  const auto sharable = [&](Rest a, Rest b) {
    return a.mass * slack - least_mass * static_cast<float>(std::popcount(a.bits & ~b.bits));
  };
  // Jaccard and Dice rise and fall together.
  const float dice = measure == Measure::jaccard ? 2 * least / (1 + least) : least;
  for (; posting != end; ++posting) {
    const Rest other = posting->rest;
    const float a = sharable(own, other);
    const float b = sharable(other, own);
    if (is_cosine(measure) ? a * b >= least * least * own.whole_mass * other.whole_mass
                           : 2 * std::min(a, b) >= dice * (own.whole_mass + other.whole_mass)) {
      break;
    }
  }
  return posting;
}

class TokenFinder final : public Finder {
 public:
  TokenFinder(const Texts& probes, const Texts& others, const Condition& condition,
              const Vocabulary& vocabulary)
      : probes_(probes), measure_(*condition.measure), vocabulary_(vocabulary) {
    // The first pass only counts, so that the second needs no room to grow into.
    lists_.resize(vocabulary.size() + 1);
    starts_.resize(others.size() + 1);
    for (Id id = 0; id < others.size(); ++id, check_interrupts()) {
      const std::vector<Term> terms = vocabulary.terms_of(others.key(id));
      starts_[id + 1] = starts_[id] + terms.size();
      for (const Term term : Terms(terms).first(prefix_of(terms, condition.at_least).size())) {
        ++lists_[term.rank];
      }
    }
    std::partial_sum(lists_.begin(), lists_.end(), lists_.begin());
    postings_.resize(lists_.back());
    terms_.resize(starts_.back());
    masses_.resize(others.size());
    for (Id id = others.size(); id-- > 0; check_interrupts()) {
      const std::vector<Term> terms = vocabulary.terms_of(others.key(id));
      std::ranges::copy(terms, &terms_[starts_[id]]);
      masses_[id] = dot_product(terms, terms);
      const std::vector<Rest> prefix = prefix_of(terms, condition.at_least);
      for (size_t i = 0; i < prefix.size(); ++i)
        postings_[--lists_[terms[i].rank]] = {prefix[i], id};
    }
  }

  void find(Search& search) const override {
    const std::vector<Term> terms = vocabulary_.terms_of(probes_.key(search.probe()));
    const double own_mass = dot_product(terms, terms);
    const std::vector<Rest> prefix = prefix_of(terms, search.least_merit());
    for (size_t i = 0; i < prefix.size() && may_reach(prefix[i], search.least_merit()); ++i) {
      const Posting* posting = postings_.data() + lists_[terms[i].rank];
      const Posting* end = std::ranges::lower_bound(
          posting, postings_.data() + lists_[terms[i].rank + 1], search.end(), {}, &Posting::id);
      for (;; ++posting) {
        check_interrupts();
        posting =
            next_candidate(posting, end, prefix[i], measure_,
                           static_cast<float>(search.least_merit()), vocabulary_.least_mass());
        if (posting == end) break;
        const Id other = posting->id;
        if (!search.visit(other)) continue;
        const Terms other_terms(&terms_[starts_[other]], starts_[other + 1] - starts_[other]);
        search.offer(other, score({dot_product(terms, other_terms), own_mass, masses_[other]}));
      }
    }
    // Those that share no token.
    for (Id other = 0; other < search.end() && search.least_merit() <= 0; ++other) {
      if (search.visit(other)) search.offer(other, 0);
    }
  }

 private:
  double score(Overlap overlap) const {
    if (is_cosine(measure_)) return overlap.cosine();
    return measure_ == Measure::dice ? overlap.dice() : overlap.jaccard();
  }

  // Against its best partner, which is a text of just the terms in the rest.
  bool may_reach(Rest rest, double least) const {
    return score({rest.mass, rest.whole_mass, rest.mass}) * slack >= least;
  }

  // The rest from each term on, for as long as sharing just that could be enough.
  std::vector<Rest> prefix_of(Terms terms, double least) const {
    const auto whole_mass = static_cast<float>(dot_product(terms, terms));
    std::vector<Rest> rests(terms.size());
    uint64_t bits = 0;
    double mass = 0;
    for (size_t i = terms.size(); i-- > 0;) {
      bits |= uint64_t{1} << terms[i].rank % 64;
      mass += product(terms[i], terms[i]);
      rests[i] = {bits, static_cast<float>(mass), whole_mass};
    }
    while (!rests.empty() && !may_reach(rests.back(), least)) rests.pop_back();
    return rests;
  }

  const Texts& probes_;
  Measure measure_;
  const Vocabulary& vocabulary_;
  // By text: where its terms start, and its whole mass.
  Vector<size_t> starts_;
  Vector<double> masses_;
  Vector<Term> terms_;
  // By rank: where the texts start that have the token in their prefix.
  Vector<size_t> lists_;
  Vector<Posting> postings_;
};

}  // namespace

bool compares_tokens(const Condition& condition) {
  return condition.measure == Measure::jaccard || condition.measure == Measure::dice ||
         (condition.measure && is_cosine(*condition.measure));
}

Vocabulary::Vocabulary(Measure measure)
    : measure_(measure),
      q_(measure == Measure::tfidf ? similarity::by_words : similarity::usual_q) {}

void Vocabulary::add(const Texts& texts) {
  texts_ += texts.size();
  for (const std::string_view key : texts.keys()) {
    for (const auto& one : similarity::count_tokens(key, q_)) tokens_.add(one.token);
    check_interrupts();
  }
}

void Vocabulary::rank_tokens() {
  ranks_.resize(tokens_.size());
  uint32_t rank = tokens_.size();
  for (const Code token : tokens_.codes_by_count()) ranks_[token] = --rank;
}

double Vocabulary::weight_of(size_t count, Code token) const {
  if (measure_ == Measure::cosine) return static_cast<double>(count);
  if (measure_ != Measure::tfidf) return 1;
  // WHIRL's weight, but with 1 added so that a word in every value still counts for something.
  const double rarity = static_cast<double>(texts_) / static_cast<double>(tokens_.count(token));
  return (1 + std::log(count)) * std::log(1 + rarity);
}

float Vocabulary::least_mass() const {
  return measure_ == Measure::tfidf ? static_cast<float>(std::log(2) * std::log(2)) : 1;
}

std::vector<Term> Vocabulary::terms_of(std::string_view key) const {
  // Sorting numbers is much quicker than count_tokens(), which sorts texts.
  std::vector<std::pair<uint32_t, Code>> ranked;
  for (const std::string_view token : similarity::tokens_of(key, q_)) {
    const Code code = *tokens_.find(token);
    ranked.emplace_back(ranks_[code], code);
  }
  interruptible_sort(ranked);
  std::vector<Term> terms;
  terms.reserve(ranked.size());
  for (size_t first = 0, end = 0; first < ranked.size(); first = end) {
    while (end < ranked.size() && ranked[end] == ranked[first]) ++end;
    const auto [rank, code] = ranked[first];
    terms.push_back({rank, static_cast<float>(weight_of(end - first, code))});
  }
  return terms;
}

std::unique_ptr<Finder> find_by_tokens(const Texts& probes, const Texts& others,
                                       const Condition& condition, const Vocabulary& vocabulary) {
  return std::make_unique<TokenFinder>(probes, others, condition, vocabulary);
}

}  // namespace rinse::join
