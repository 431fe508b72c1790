#include "core/text/fold.h"
#include "core/text/utf8.h"
#include "pg/fuzzy/query.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"

namespace rinse::pg::fuzzy {
namespace {

// The first two arguments, in buffers that serve all the rows of a scan.
struct Folded {
  std::string a;
  std::string b;
};

const Folded& folded(Args args) {
  auto& buffers = args.cached<Folded>();
  text::fold(args.text(0), buffers.a);
  text::fold(args.text(1), buffers.b);
  return buffers;
}

struct QueryScan {
  Latest<Probe, probe_for_query> probe;
  std::string value;
};

}  // namespace

RINSE_FUNCTION(fuzzy_equal) {
  const auto& [a, b] = folded(args);
  const size_t edits = index::usual_edits(std::min(utf8::length(a), utf8::length(b)));
  return similarity::osa(a, b, edits) <= edits;
}

RINSE_FUNCTION(fuzzy_distance) {
  const auto& [a, b] = folded(args);
  return static_cast<double>(similarity::osa(a, b));
}

RINSE_FUNCTION(within) {
  const size_t edits = count_argument(args, 2, 0);
  const auto& [a, b] = folded(args);
  return similarity::osa(a, b, edits) <= edits;
}

RINSE_FUNCTION(alike) {
  const double at_least = share_argument(args, 2);
  const auto& [a, b] = folded(args);
  return similarity::score(args.choice<similarity::Measure>(3), a, b, at_least) >= at_least;
}

RINSE_FUNCTION(near) {
  count_argument(args, 1, 0);
  return row(args, {args.text(0), args.int4(1)});
}

RINSE_FUNCTION(resembling) {
  return row(args, {args.text(0), std::nullopt, share_argument(args, 1),
                    name_of(args.choice<similarity::Measure>(2))});
}

RINSE_FUNCTION(fuzzy_satisfies) {
  auto& scan = args.cached<QueryScan>();
  text::fold(args.text(0), scan.value);
  return std::visit([&](auto& probe) { return probe.matches(scan.value); },
                    scan.probe.of(args.datum(1)));
}

}  // namespace rinse::pg::fuzzy
