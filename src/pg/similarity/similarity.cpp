#include "core/similarity/distances.h"
#include "core/similarity/measure.h"
#include "core/similarity/phonetic.h"
#include "core/similarity/tokens.h"
#include "core/text/utf8.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/folded.h"

namespace rinse::pg {
namespace {

using similarity::Measure;

// The third argument is a bound or a q.
template <typename Result>
Result compare(Args args, Result (*measure)(std::string_view, std::string_view, size_t)) {
  return measure(args.text(0), args.text(1), count_argument(args, 2, 0));
}

Value distance(Args args, size_t (*measure)(std::string_view, std::string_view, size_t)) {
  return static_cast<int32_t>(compare(args, measure));
}

Value score(Args args, Measure measure) {
  return similarity::score(measure, args.text(0), args.text(1));
}

Value cut_to_max_length(Args args, std::string_view key) {
  return key.substr(0, count_argument(args, 1, 1));
}

}  // namespace

RINSE_FUNCTION(similarity) { return score(args, args.choice<Measure>(2)); }

RINSE_FUNCTION(levenshtein) { return distance(args, similarity::levenshtein); }
RINSE_FUNCTION(osa) { return distance(args, similarity::osa); }
RINSE_FUNCTION(damerau_levenshtein) { return distance(args, similarity::damerau_levenshtein); }
RINSE_FUNCTION(hamming) { return distance(args, similarity::hamming); }
RINSE_FUNCTION(lcs_distance) { return distance(args, similarity::lcs_distance); }
RINSE_FUNCTION(keyboard_distance) { return compare(args, similarity::keyboard_distance); }
RINSE_FUNCTION(wildcard_distance) { return distance(args, similarity::wildcard_distance); }

RINSE_FUNCTION(lcs_length) {
  const std::string_view a = args.text(0);
  const std::string_view b = args.text(1);
  const size_t in_common = utf8::length(a) + utf8::length(b) - similarity::lcs_distance(a, b);
  return static_cast<int32_t>(in_common / 2);
}

RINSE_FUNCTION(jaro) { return score(args, Measure::jaro); }
RINSE_FUNCTION(jaro_winkler) { return score(args, Measure::jaro_winkler); }
RINSE_FUNCTION(abbreviation) { return score(args, Measure::abbreviation); }
RINSE_FUNCTION(token_sort) { return score(args, Measure::token_sort); }
RINSE_FUNCTION(token_set) { return score(args, Measure::token_set); }
RINSE_FUNCTION(monge_elkan) { return score(args, Measure::monge_elkan); }
RINSE_FUNCTION(character_frequency) { return score(args, Measure::character_frequency); }

RINSE_FUNCTION(jaccard) { return compare(args, similarity::jaccard); }
RINSE_FUNCTION(dice) { return compare(args, similarity::dice); }
RINSE_FUNCTION(cosine) { return compare(args, similarity::cosine); }

RINSE_FUNCTION(soundex) { return similarity::soundex(args.text(0)); }
RINSE_FUNCTION(cologne) { return similarity::cologne(args.text(0)); }
RINSE_FUNCTION(nysiis) { return cut_to_max_length(args, similarity::nysiis(args.text(0))); }
RINSE_FUNCTION(metaphone) { return cut_to_max_length(args, similarity::metaphone(args.text(0))); }

RINSE_FUNCTION(double_metaphone) {
  return cut_to_max_length(args, similarity::double_metaphone(args.text(0)).primary);
}

RINSE_FUNCTION(double_metaphone_alt) {
  return cut_to_max_length(args, similarity::double_metaphone(args.text(0)).alternate);
}

RINSE_FUNCTION(fingerprint) { return similarity::fingerprint(fold_for_database(args.text(0))); }

RINSE_FUNCTION(qgram_fingerprint) {
  return similarity::fingerprint(fold_for_database(args.text(0)), count_argument(args, 1, 1));
}

}  // namespace rinse::pg
