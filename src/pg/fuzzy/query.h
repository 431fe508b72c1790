#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "core/index/probe.h"
#include "pg/runtime/encoding.h"

// The right side of a fuzzy operator, from its Datum to a probe.
namespace rinse::pg::fuzzy {

using Probe = std::variant<index::EditProbe, index::SimilarityProbe>;

Probe probe_for_text(Datum text);
// From a rinse.fuzzy_query.
Probe probe_for_query(Datum query);
index::NearestProbe nearest_probe(Datum text);

// Keeps what `prepare` makes of a Datum for as long as the same contents keep coming. A rescan
// may put other contents at the same address.
template <typename Prepared, Prepared (*prepare)(Datum)>
class Latest {
 public:
  Prepared& of(Datum datum) {
    const std::string_view bytes = bytes_of(datum);
    if (!prepared_ || bytes != bytes_) [[unlikely]] {
      prepared_.reset();
      bytes_ = bytes;
      prepared_.emplace(prepare(datum));
    }
    return *prepared_;
  }

 private:
  std::string bytes_;
  std::optional<Prepared> prepared_;
};

}  // namespace rinse::pg::fuzzy
