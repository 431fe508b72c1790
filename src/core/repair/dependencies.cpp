#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/repair/links.h"
#include "core/repair/passes.h"

// Judges each cell by the rows that share a determinant with it.
namespace rinse::repair {
namespace {

using Standing = Link::Standing;

// What one link has against a cell.
struct Objection {
  const Link* link;
  const Poll* poll;
  Fault fault;
  Action action;
  double weight;
};

// By row: an exception that is older or newer than all the rows with its group's usual value.
// Errors fall at any time, so it is empty unless nearly all the exceptions are such.
Vector<bool> changes_over(const discover::Field& time, const Link& link, const Dictionary& values,
                          std::span<const Code> codes) {
  Vector<bool> changes(codes.size());
  uint64_t exceptions = 0;
  uint64_t changed = 0;
  InterruptTicker ticker;
  for (size_t group = 0; group < link.polls.size(); ++group) {
    const Poll& poll = link.polls[group];
    if (poll.dissenters == 0) continue;
    const auto rows = link.determinant->groups.group(group);
    double first = NAN;
    double last = NAN;
    for (const Row row : rows) {
      if (codes[row] != poll.usual) continue;
      first = std::fmin(first, time.at(row));
      last = std::fmax(last, time.at(row));
    }
    for (const Row row : rows) {
      ticker.tick(16);
      const Code code = codes[row];
      if (code == poll.usual || code == null_code || link.slip(values, code, poll)) continue;
      changes[row] = time.at(row) < first || time.at(row) > last;
      ++exceptions;
      changed += changes[row] ? 1 : 0;
    }
  }
  return share(changed, exceptions) >= 0.8 ? changes : Vector<bool>();
}

class Judge {
 public:
  Judge(Draft& draft, const discover::Fields& fields, const Links& links, size_t column)
      : draft_(draft),
        links_(links),
        column_(column),
        values_(draft[column].dictionary),
        codes_(links.codes[column]),
        may_differ_(draft.rows(), fields[column].is_quantity() && fields[column].is_measure) {
    for (const Link& link : links.to[column]) {
      for (size_t other = 0; other < fields.size() && link.is_firm(); ++other) {
        if (other == column || !is_on_calendar(fields[other])) continue;
        const Vector<bool> changes = changes_over(fields[other], link, values_, codes_);
        for (Row row = 0; row < changes.size(); ++row) {
          if (changes[row]) may_differ_[row] = true;
        }
      }
      std::vector<const Link*>& siblings = siblings_.emplace_back();
      for (size_t other = 0; other < draft.size(); ++other) {
        // Agreeing on what is nearly constant proves nothing.
        if (other == column || links.varieties[other] < 0.5) continue;
        for (const Link& sibling : links.to[other]) {
          if (sibling.determinant == link.determinant && sibling.is_firm()) {
            siblings.push_back(&sibling);
          }
        }
      }
    }
  }

  void judge(Row row) {
    objections_.clear();
    double support = 0;
    bool is_vouched_for = false;
    for (size_t i = 0; i < siblings_.size(); ++i) {
      const Link& link = links_.to[column_][i];
      const Poll* poll = link.poll_of(row);
      if (poll == nullptr) continue;
      if (codes_[row] == poll->usual) {
        support += weight_of(link, *poll, poll->votes - 1);
        is_vouched_for |= poll->votes >= (link.is_firm() ? 2U : 3U);
      } else if (link.explained[row] && codes_[row] != null_code) {
        is_vouched_for = true;
      } else if (const std::optional<Objection> objection =
                     object(link, *poll, row, siblings_[i])) {
        objections_.push_back(*objection);
      }
    }
    if (!objections_.empty() && decide(row, support)) return;
    if (is_vouched_for) draft_.confirm(column_, row);
  }

 private:
  static double weight_of(const Link& link, const Poll& poll, uint32_t votes) {
    const double trust = link.standing == Standing::stated ? 10 : link.is_firm() ? 1 : 0.3;
    return trust * votes / (poll.voters - poll.votes + votes + 0.5);
  }

  // Whether the dependent determines the determinant too, so that either could be the wrong one.
  bool is_mutual(const Link& link) const {
    const std::vector<Link>& back = links_.to[link.determinant->columns.front()];
    return std::any_of(back.begin(), back.end(), [&](const Link& other) {
      return other.is_firm() && other.determinant->columns == std::vector{column_};
    });
  }

  std::optional<Objection> object(const Link& link, const Poll& poll, Row row,
                                  std::span<const Link* const> siblings) {
    Objection objection{&link, &poll, Fault::dependency, Action::review,
                        weight_of(link, poll, poll.votes)};
    const auto sure_if = [&](Fault fault, bool is_sure) {
      objection.fault = fault;
      objection.action = is_sure ? Action::replace : Action::review;
      return objection;
    };
    const Code code = draft_[column_].codes[row];
    const bool has_majority = poll.votes > poll.runner_up;
    const auto slip = code == null_code ? std::nullopt : link.slip(values_, code, poll);
    if (slip) {
      const bool is_rare = values_.count(poll.usual) >= 4 * values_.count(code);
      if (link.is_firm() && (has_majority || is_rare || poll.voters <= 2)) {
        return sure_if(*slip, has_majority || is_rare);
      }
      if (values_.count(code) <= 2 && poll.votes >= 3 && poll.votes > 2 * poll.dissenters &&
          !profile::is_ordered(draft_.traits(column_).looks.kind)) {
        return sure_if(*slip, true);
      }
    }
    if (link.standing == Standing::stated) {
      return sure_if(code == null_code ? Fault::missing : Fault::dependency, has_majority);
    }
    if (link.standing == Standing::loose || link.is_divided(poll)) return std::nullopt;

    // Does the row belong to its group at all?
    int agreeing = 0;
    int differing = 0;
    for (const Link* sibling : siblings) {
      const Poll* other = sibling->poll_of(row);
      const Code own = links_.codes[sibling->dependent][row];
      if (other == nullptr || own == null_code || other->voters < 2) continue;
      ++(own == other->usual ? agreeing : differing);
    }
    if (differing > agreeing) {
      if (agreeing == 0 && codes_[row] != null_code && poll.votes >= 3)
        doubt_determinant(link, row);
      return std::nullopt;
    }

    const bool is_clear =
        link.is_firm() && poll.votes + (agreeing > 0 ? 1 : 0) > 2 * poll.runner_up;
    if (codes_[row] == null_code) {
      const bool is_known = (is_clear && has_majority) || (poll.runner_up == 0 && poll.votes >= 2);
      if (code != null_code) return sure_if(Fault::illegal, is_known);
      // Where most of a group has no value, having none is the usual thing.
      const size_t size = link.determinant->groups.group(link.determinant->group_of[row]).size();
      if (size > 2 * size_t{poll.voters} || !(link.is_firm() || is_known)) return std::nullopt;
      return sure_if(Fault::missing, is_known && !link.explained[row]);
    }
    if (!has_majority || (!link.is_firm() && poll.votes < 5)) return std::nullopt;
    const bool is_anchored = agreeing > differing || (differing == 0 && !is_mutual(link));
    return sure_if(Fault::dependency,
                   is_clear && is_anchored && !link.has_faction(poll) && !may_differ_[row]);
  }

  void doubt_determinant(const Link& link, Row row) {
    if (link.determinant->columns.size() > 1 || !link.is_firm()) return;
    draft_.mark(link.determinant->columns.front(), row,
                {Fault::dependency, Action::review, 0.6, std::nullopt,
                 fmt::format("the other rows with this {} differ in {} and more",
                             link.determinant->name, draft_[column_].name),
                 draft_[column_].name});
  }

  // Says whether the cell is suspect.
  bool decide(Row row, double support) {
    const auto backing = [&](const Objection& objection) {
      double weight = 0;
      for (const Objection& other : objections_) {
        if (other.poll->usual == objection.poll->usual) weight += other.weight;
      }
      return weight;
    };
    const Objection& best = *std::max_element(
        objections_.begin(), objections_.end(), [&](const Objection& a, const Objection& b) {
          return std::tuple(backing(a), a.action == Action::replace, a.weight) <
                 std::tuple(backing(b), b.action == Action::replace, b.weight);
        });
    const double weight = backing(best);
    if (weight <= 1.5 * support) return false;
    double against = support;
    for (const Objection& other : objections_) against += other.weight;
    against -= weight;

    const Poll& poll = *best.poll;
    const std::string& determinant = best.link->determinant->name;
    const Action action = weight > 2 * against ? best.action : Action::review;
    const double agreement = (poll.votes + 1.0) / (poll.votes + 1.0 + 0.25 * (poll.runner_up + 1));
    const double confidence = agreement * (1 - 0.5 * against / (weight + against));
    const std::string_view usual = values_.value(poll.usual);
    draft_.mark(
        column_, row,
        {best.fault, action, action == Action::replace ? confidence : 0.7 * confidence, usual,
         fmt::format("{} of {} rows with this {} have {}", poll.votes, poll.voters, determinant,
                     in_quotes(usual)),
         determinant});
    return true;
  }

  Draft& draft_;
  const Links& links_;
  size_t column_;
  const Dictionary& values_;
  const Vector<Code>& codes_;
  // By row: it may differ from like rows and be right, as a price may, or what changes with time.
  Vector<bool> may_differ_;
  // For each link, the firm ones from its determinant to other columns.
  std::vector<std::vector<const Link*>> siblings_;
  std::vector<Objection> objections_;
};

}  // namespace

double variety(const Dictionary& values) {
  uint64_t rows = 0;
  uint64_t equal_pairs = 0;
  for (Code code = 0; code < values.size(); ++code) {
    rows += values.count(code);
    equal_pairs += values.count(code) * (values.count(code) - 1);
  }
  return 1 - share(equal_pairs, rows * (rows - 1));
}

void follow_dependencies(Draft& draft, const std::vector<bool>& settled) {
  const discover::Fields& fields = draft.survey();
  const Links links(draft, settled);

  InterruptTicker ticker;
  for (size_t column = 0; column < draft.size(); ++column) {
    if (links.to[column].empty()) continue;
    report_progress("following dependencies, by column", column, draft.size());
    Judge judge(draft, fields, links, column);
    for (Row row = 0; row < draft.rows(); ++row, ticker.tick(16)) judge.judge(row);
  }
}

}  // namespace rinse::repair
