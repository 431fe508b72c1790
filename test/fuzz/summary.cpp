// A stored summary is either refused or safe to use. Random bytes would not get past its first
// fields, so the input gives values to summarise, and then places at which to damage the result.
#include "core/profile/summary.h"

#include "core/base/error.h"
#include "core/column/hash.h"
#include "core/parse/plain.h"
#include "core/profile/distribution.h"
#include "core/semantics/reading.h"
#include "harness.h"

using namespace rinse;
using profile::Summary;

namespace {

constexpr size_t damage_bytes = 9;

std::string stored(Summary& summary) {
  summary.settle();
  profile::ByteWriter out;
  summary.write(out);
  return std::string(out.written());
}

// Each three bytes are a place and what to put there. Places lie mostly near the end, since a
// sketch starts with thousands of registers that are all alike. The checksum is made to fit.
std::string damaged(std::string bytes, std::string_view damage) {
  bytes.resize(bytes.size() - sizeof(uint64_t));
  for (size_t at = 0; at < damage.size(); at += 3) {
    const size_t place = size_t{static_cast<uint8_t>(damage[at])} << (damage[at + 1] & 7);
    if (damage[at + 2] != ' ') bytes[bytes.size() - 1 - place % bytes.size()] = damage[at + 2];
  }
  profile::ByteWriter out;
  out.raw(bytes);
  out.word(hash(bytes));
  return std::string(out.written());
}

void examine(const Summary& summary) {
  const profile::Stats stats = profile::stats_of(summary);
  profile::stats_of(summary, semantics::reading_of(summary).inferred);
  profile::top_values(summary, 3);
  profile::top_formats(summary, 3);
  profile::histogram(summary, stats, 7);
  profile::quantile(summary, stats, 0.5);
  profile::rank_error(summary, stats);
}

}  // namespace

void fuzz(std::string_view input) {
  if (input.size() <= damage_bytes) return;
  constexpr std::array types = {"text", "numeric", "date", "interval", "inet"};
  const auto choice = static_cast<uint8_t>(input[0]);
  Summary summary(types[choice / 2 % types.size()],
                  choice % 2 == 0 ? 0 : Summary::default_max_bytes);
  const std::string_view values = input.substr(1 + damage_bytes);
  parse::for_each_piece(values.substr(0, values.find('\0')), ";",
                        [&](std::string_view value) { summary.add(value); });
  const std::string bytes = stored(summary);
  Summary copy = Summary::read(bytes, true);
  require(stored(copy) == bytes, "a summary reads back");
  examine(copy);
  try {
    Summary other = Summary::read(damaged(bytes, input.substr(1, damage_bytes)), true);
    examine(other);
    other.merge(copy);
    other.settle();
    examine(other);
  } catch (const Error& error) {
    require(error.code() != sqlstate::internal_error, "a refusal is a proper error");
  }
}
