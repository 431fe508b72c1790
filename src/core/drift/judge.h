#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/drift/finding.h"
#include "core/drift/summary.h"

// Whether a delivery is like the earlier ones of its feed.
//
// Each measure, such as the number of rows or the size of a column's numbers, is a short series
// with one point for each delivery. forecast.h gives the band for its next point. A delivery has a
// fixed chance of a false alarm, which is shared out among its columns (Bonferroni), so that a wide
// table raises no more of them than a narrow one.
namespace rinse::drift {

// Eight weeks of nights. Earlier deliveries are not looked at.
constexpr size_t remembered_deliveries = 56;

struct Delivery {
  int64_t run_id = 0;
  // In days since 1970.
  double received = 0;
  Summary summary;
  // One that was stopped is no history, unless it has been accepted.
  bool is_loaded = true;
  // It was an upsert, which does no harm when it is repeated.
  bool is_keyed = false;
  // The columns whose history starts anew here. "" is the delivery as a whole.
  std::vector<std::string> accepted = {};
};

// Every measure, also those that are as expected. `earlier` starts with the oldest.
std::vector<Finding> compare(std::span<const Delivery> earlier, const Delivery& now,
                             std::span<const Setting> settings = {});

// The news among those, the gravest first, and without what only follows from another.
std::vector<Finding> judge(std::span<const Delivery> earlier, const Delivery& now,
                           std::span<const Setting> settings = {});

}  // namespace rinse::drift
