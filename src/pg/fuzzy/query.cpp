#include "pg/fuzzy/query.h"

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

Probe probe_for_text(Datum text) {
  return index::EditProbe(text::fold(text_of(text)), std::nullopt);
}

Probe probe_for_query(Datum query) {
  const std::optional<Datum> text = field(query, text_field);
  const std::optional<Datum> edits = field(query, edits_field);
  const std::optional<Datum> at_least = field(query, at_least_field);
  const std::optional<Datum> measure = field(query, measure_field);
  if (text && edits && DatumGetInt32(*edits) >= 0 && !at_least && !measure) {
    return index::EditProbe(text::fold(text_of(*text)), DatumGetInt32(*edits));
  }
  const double share = at_least ? DatumGetFloat8(*at_least) : -1;
  if (text && !edits && share >= 0 && share <= 1 && measure) {
    return index::SimilarityProbe(text::fold(text_of(*text)), share,
                                  choose<similarity::Measure>(text_of(*measure)));
  }
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              "a fuzzy query needs a text, and either 0 or more edits, or a measure and a "
              "similarity from 0 to 1",
              "Make it with rinse.near() or rinse.resembling().");
}

index::NearestProbe nearest_probe(Datum text) {
  return index::NearestProbe(text::fold(text_of(text)));
}

}  // namespace rinse::pg::fuzzy
