// Each step looks at the links of one record at a time. So the links are sorted by one table's
// records and then by the other's, in turn.
#include "core/match/spilled_rivals.h"

#include "core/match/rivals.h"

namespace rinse::match {
namespace {

// A link as its record `pair.a` sees it.
struct Claim {
  Pair pair;
  float alone;
  float log_odds;
  // What that record, and what the other one, has found out about it.
  double ours = 1;
  double theirs = 1;

  uint64_t number() const { return pair.number(); }
  bool operator<(const Claim& other) const { return pair < other.pair; }
};

class Sides {
 public:
  Sides(const Spool<Link>& links, size_t room) : room_(room), claims_(room) {
    for (auto link = links.read(); link; ++link)
      claims_.add({link->pair, link->log_odds, std::min<float>(link->log_odds, Scorer::limit)});
  }

  void for_each_record(FunctionRef<void(std::span<Claim>)> visit) {
    Vector<Claim> own;
    for (auto claim = claims_.read(); claim;) {
      const Record record = claim->pair.a;
      for (own.clear(); claim && claim->pair.a == record; ++claim) own.push_back(*claim);
      visit(own);
    }
  }
  // The same, but keeps the changes, and then goes over to the other table's records.
  void change_and_turn(FunctionRef<void(std::span<Claim>)> change) {
    Sorter<Claim> turned(room_);
    for_each_record([&](std::span<Claim> own) {
      change(own);
      for (const Claim& one : own)
        turned.add({{one.pair.b, one.pair.a}, one.alone, one.log_odds, one.theirs, one.ours});
    });
    claims_ = std::move(turned);
  }

 private:
  size_t room_;
  Sorter<Claim> claims_;
};

BestChoices best_of(std::span<const Claim> own) {
  BestChoices best;
  for (const Claim& claim : own) best.add(std::min<float>(claim.alone, Scorer::limit));
  return best;
}

struct Crowd {
  float bits;

  uint64_t number() const { return static_cast<uint64_t>((bits + 2 * Scorer::limit) * 0x1p20); }
  bool operator<(Crowd other) const { return bits < other.bits; }
};

std::optional<CrowdAllowance> allowance_for(Sides& sides, float strength, size_t room) {
  Sorter<Crowd> crowds(room);
  sides.for_each_record([&](std::span<Claim> own) {
    if (const std::optional<float> bits = best_of(own).crowd()) crowds.add({*bits});
  });
  if (crowds.size() == 0) return std::nullopt;
  auto median = crowds.read();
  for (uint64_t i = 0; i < crowds.size() / 2; ++i) ++median;
  CrowdAllowance allowance(strength, median->bits, crowds.size());
  for (auto crowd = crowds.read(); crowd; ++crowd) allowance.count(crowd->bits);
  return allowance;
}

void share_out(std::span<Claim> own) {
  const auto strength = [](const Claim& claim) {
    return std::exp2(static_cast<double>(claim.log_odds)) * claim.theirs;
  };
  Claims claims;
  for (const Claim& claim : own) claims.add(strength(claim));
  for (Claim& claim : own) claim.ours = claims.room_for(strength(claim));
}

}  // namespace

Spool<Link> weigh_rivals(const Model& model, const Spool<Link>& links, size_t room) {
  const Rivalry rivalry(model);
  Sides sides(links, room);
  for (size_t side = 0; side < 2 && rivalry.crowd_strength > 0; ++side) {
    const std::optional<CrowdAllowance> allowance =
        rivalry.has_one_partner[side] ? allowance_for(sides, rivalry.crowd_strength, room)
                                      : std::nullopt;
    sides.change_and_turn([&](std::span<Claim> own) {
      if (!allowance) return;
      const float bits = allowance->bits_for(best_of(own));
      for (Claim& claim : own) claim.log_odds += bits;
    });
  }
  for (int step = 0; step < 2 * rivalry.rounds; ++step) {
    report_progress("weighing rivals", step, 2 * static_cast<uint64_t>(rivalry.rounds));
    sides.change_and_turn([&](std::span<Claim> own) {
      if (rivalry.has_one_partner[step % 2]) share_out(own);
    });
  }
  Spool<Link> weighed;
  sides.for_each_record([&](std::span<Claim> own) {
    for (const Claim& claim : own) {
      const auto loss = static_cast<float>(std::log2(claim.ours) + std::log2(claim.theirs));
      weighed.add(
          {claim.pair, claim.alone >= Scorer::certain ? claim.alone : claim.log_odds + loss});
    }
  });
  return weighed;
}

Cardinality infer_cardinality(const Spool<Link>& links, size_t room) {
  Sides sides(links, room);
  for (int side = 0; side < 2; ++side) {
    sides.change_and_turn([](std::span<Claim> own) {
      const float best = std::ranges::max(own, {}, &Claim::alone).alone;
      for (Claim& claim : own) claim.ours = best;
    });
  }
  std::array<Partners, 2> partners;
  for (Partners& of_side : partners) {
    sides.change_and_turn([&](std::span<Claim> own) {
      of_side.add_record(std::ranges::count_if(own, [](const Claim& claim) {
        return Partners::counts(claim.alone,
                                static_cast<float>(std::max(claim.ours, claim.theirs)));
      }));
    });
  }
  return cardinality_from(partners[0], partners[1]);
}

}  // namespace rinse::match
