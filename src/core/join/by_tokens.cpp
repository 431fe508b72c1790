#include "core/join/by_tokens.h"

#include <cmath>
#include <numeric>

#include "core/base/sort.h"
#include "core/similarity/tokens.h"

namespace rinse::join {
namespace {

using similarity::Measure;
using similarity::Overlap;
using Term = Vocabulary::Term;
using Terms = std::span<const Term>;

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

// The sums of a text's squared weights: from one of its terms on, and in all.
struct Mass {
  float rest;
  float whole;
};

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
      for_prefix(
          terms, [&] { return condition.at_least; },
          [&](Term term, Mass /*mass*/) { ++lists_[term.rank]; });
    }
    std::partial_sum(lists_.begin(), lists_.end(), lists_.begin());
    postings_.resize(lists_.back());
    terms_.resize(starts_.back());
    masses_.resize(others.size());
    for (Id id = others.size(); id-- > 0; check_interrupts()) {
      const std::vector<Term> terms = vocabulary.terms_of(others.key(id));
      std::ranges::copy(terms, &terms_[starts_[id]]);
      masses_[id] = dot_product(terms, terms);
      for_prefix(
          terms, [&] { return condition.at_least; },
          [&](Term term, Mass mass) {
            postings_[--lists_[term.rank]] = {id, mass};
          });
    }
  }

  void find(Search& search) const override {
    const std::vector<Term> terms = vocabulary_.terms_of(probes_.key(search.probe()));
    const double own_mass = dot_product(terms, terms);
    InterruptTicker ticker;
    const auto search_list = [&](Term term, Mass mass) {
      for (size_t at = lists_[term.rank]; at < lists_[term.rank + 1]; ++at, ticker.tick()) {
        const auto [other, other_mass] = postings_[at];
        if (other >= search.end()) break;
        if (best_score(mass, other_mass) < search.least_merit() || !search.visit(other)) continue;
        const Terms other_terms(&terms_[starts_[other]], starts_[other + 1] - starts_[other]);
        search.offer(other, score({dot_product(terms, other_terms), own_mass, masses_[other]}));
        ticker.tick(terms.size() + other_terms.size());
      }
    };
    for_prefix(
        terms, [&] { return search.least_merit(); }, search_list);
    // Those that share no token.
    for (Id other = 0; other < search.end() && search.least_merit() <= 0; ++other, ticker.tick()) {
      if (search.visit(other)) search.offer(other, 0);
    }
  }

 private:
  struct Posting {
    Id id;
    Mass mass;
  };

  double score(Overlap overlap) const {
    if (measure_ == Measure::jaccard) return overlap.jaccard();
    return measure_ == Measure::dice ? overlap.dice() : overlap.cosine();
  }

  // If the terms where the two rests begin are the first that the texts share.
  double best_score(Mass a, Mass b) const {
    constexpr double rounding = 1e-5;
    const bool weighted = measure_ == Measure::cosine || measure_ == Measure::tfidf;
    const double shared =
        weighted ? std::sqrt(static_cast<double>(a.rest) * b.rest) : std::min(a.rest, b.rest);
    return score({shared, a.whole, b.whole}) + rounding;
  }

  // Visits terms until the rest would not be enough, even for a text made of just those.
  template <typename Least, typename Visit>
  void for_prefix(Terms terms, const Least& least_score, const Visit& visit) const {
    const double whole = dot_product(terms, terms);
    double rest = whole;
    for (const Term term : terms) {
      const Mass mass{static_cast<float>(rest), static_cast<float>(whole)};
      if (best_score(mass, {mass.rest, mass.rest}) < least_score()) return;
      visit(term, mass);
      rest -= product(term, term);
    }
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
         condition.measure == Measure::cosine || condition.measure == Measure::tfidf;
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
