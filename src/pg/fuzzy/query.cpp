#include "pg/fuzzy/query.h"

#include <fmt/core.h>

#include "core/text/fold.h"
#include "pg/runtime/boundary.h"

extern "C" {
#include <executor/executor.h>
}

namespace rinse::pg::fuzzy {
namespace {

enum Field : AttrNumber { text_field = 1, edits_field, at_least_field, measure_field };

std::optional<Datum> field(Datum query, Field number) {
  bool null = false;
  const Datum value =
      call([&] { return GetAttributeByNum(DatumGetHeapTupleHeader(query), number, &null); });
  return null ? std::nullopt : std::optional(value);
}

}  // namespace

size_t checked_edits(int32_t edits) {
  if (edits >= 0) return edits;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("the number of edits must not be negative, but is {}", edits),
              "Use 0 for equal values, and 1 or 2 for typing errors.");
}

double checked_similarity(double at_least) {
  if (at_least >= 0 && at_least <= 1) return at_least;
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("at_least must be between 0 and 1, but is {}", at_least),
              "Give a share, such as 0.9, not a percentage.");
}

Probe probe_for_text(Datum text) {
  return index::EditProbe(text::fold(text_of(text)), std::nullopt);
}

Probe probe_for_query(Datum query) {
  const std::optional<Datum> text = field(query, text_field);
  const std::optional<Datum> edits = field(query, edits_field);
  const std::optional<Datum> at_least = field(query, at_least_field);
  const std::optional<Datum> measure = field(query, measure_field);
  if (text && edits && !at_least && !measure) {
    return index::EditProbe(text::fold(text_of(*text)), checked_edits(DatumGetInt32(*edits)));
  }
  if (text && !edits && at_least && measure) {
    return index::SimilarityProbe(text::fold(text_of(*text)),
                                  checked_similarity(DatumGetFloat8(*at_least)),
                                  choose<similarity::Measure>(text_of(*measure)));
  }
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              "a fuzzy query needs a text, and either edits or a similarity with its measure",
              "Make it with rinse.near() or rinse.resembling().");
}

index::NearestProbe nearest_probe(Datum text) {
  return index::NearestProbe(text::fold(text_of(text)));
}

}  // namespace rinse::pg::fuzzy
