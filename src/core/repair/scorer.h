#pragma once

#include <cmath>
#include <map>
#include <span>

#include "core/repair/model.h"

// The one place that decides. A detector says how many times as likely a cell is to look as it does
// if it is wrong as if it is right. The scorer multiplies that by how often the column has that
// fault, which gives the odds that the cell is wrong. It learns those rates from the proposals
// themselves, by expectation-maximisation, so a dirty column is trusted less than a clean one.
namespace rinse::repair {

struct Evidence {
  enum class Kind : uint8_t {
    likelihood_ratio,
    // The detector knows how common the fault is, or no rate would tell.
    odds,
  };

  Kind kind;
  double weight;
  // If the value is wrong, the chance that the suggestion is right.
  double share = 1;
  // For a ratio that rests on a whole table, in one of its parts: how many times as many rows the
  // table has, and the share of the value's rows that are here.
  double scale = 1;
  double presence = 1;

  static Evidence ratio(double ratio, double share = 1) {
    return {Kind::likelihood_ratio, ratio, share};
  }
  static Evidence odds(double odds, double share = 1) { return {Kind::odds, odds, share}; }
  static Evidence chance(double chance, double share = 1) {
    return odds(chance < 1 ? chance / (1 - chance) : HUGE_VAL, share);
  }
  // For a change that keeps the meaning by the way it is made.
  static Evidence certain() { return odds(HUGE_VAL); }
};

enum class Permission : uint8_t {
  // As the rule for automatic changes says.
  by_default,
  // A rule or an argument says to make it, even if it is a guess.
  granted,
  // The cell cannot take it.
  withheld,
};

struct Proposal {
  Correction correction;
  Evidence evidence;
  Permission permission = Permission::by_default;
};

class Scorer {
 public:
  // A change of form, or of an invalid value, is made from this confidence on.
  static constexpr double sure = 0.99;
  // A cell that is less suspect than this is not worth a person's time.
  static constexpr double worth_a_look = 0.2;

  // Sets each finding's suspicion, confidence and action. `cells` is by column.
  void judge(std::span<Proposal> proposals, std::span<const uint64_t> cells) const;
  // For a replacement that is made, since later proposals no longer show that error.
  void count_mended(const Correction& correction);

 private:
  using Subject = std::pair<uint32_t, Fault>;

  std::map<Subject, double> mended_;
  std::map<Fault, double> mended_in_table_;
};

}  // namespace rinse::repair
