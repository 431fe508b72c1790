#include "core/parse/citation.h"
#include "harness.h"

void fuzz(std::string_view input) {
  const rinse::parse::Citation citation = rinse::parse::parse_citation(input);
  require(citation.fault.empty() || (citation.authors + citation.title + citation.venue).empty(),
          "a refused citation has no parts");
}
