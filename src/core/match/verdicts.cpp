#include "core/match/verdicts.h"

#include <map>

#include "core/base/host.h"

namespace rinse::match {
namespace {

// The rows that are decided to be the same as one row, and by which verdicts.
class Kin {
 public:
  Kin(std::span<const Verdict> verdicts, Row origin) : verdicts_(verdicts) {
    std::multimap<Row, size_t> about;
    for (size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i].same) about.insert({{verdicts[i].row, i}, {verdicts[i].other_row, i}});
    }
    reached_by_[origin] = none;
    std::vector<Row> queue = {origin};
    for (size_t at = 0; at < queue.size(); ++at) {
      check_interrupts();
      for (auto [link, end] = about.equal_range(queue[at]); link != end; ++link) {
        const Row row = across(link->second, queue[at]);
        if (reached_by_.emplace(row, link->second).second) queue.push_back(row);
      }
    }
  }

  bool has(Row row) const { return reached_by_.contains(row); }
  void add_path(Row row, std::vector<size_t>& path) const {
    for (; reached_by_.at(row) != none; row = across(path.back(), row))
      path.push_back(reached_by_.at(row));
  }

 private:
  static constexpr size_t none = SIZE_MAX;

  Row across(size_t verdict, Row row) const {
    return verdicts_[verdict].row == row ? verdicts_[verdict].other_row : verdicts_[verdict].row;
  }

  std::span<const Verdict> verdicts_;
  std::map<Row, size_t> reached_by_;
};

}  // namespace

std::vector<size_t> contradiction(std::span<const Verdict> earlier, const Verdict& verdict) {
  std::vector<size_t> path;
  const Kin first(earlier, verdict.row);
  if (!verdict.same) {
    if (first.has(verdict.other_row)) first.add_path(verdict.other_row, path);
    return path;
  }
  const Kin second(earlier, verdict.other_row);
  for (size_t i = 0; i < earlier.size(); ++i) {
    auto [a, b, same] = earlier[i];
    if (first.has(b)) std::swap(a, b);
    if (same || !first.has(a) || !second.has(b)) continue;
    first.add_path(a, path);
    path.push_back(i);
    second.add_path(b, path);
    break;
  }
  return path;
}

}  // namespace rinse::match
