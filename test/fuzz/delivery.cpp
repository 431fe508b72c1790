// A delivery's stored summary is either passed over or safe to judge by. The input gives places at
// which to damage one, and after a bar the values to summarise.
#include <algorithm>

#include "core/drift/judge.h"
#include "core/drift/sampler.h"
#include "harness.h"

using namespace rinse;

namespace {

drift::Summary summary_of(std::string_view values) {
  drift::Sampler sampler({"a"});
  for (const std::string& value : fields_of(values, ';')) {
    sampler.add(sampler.hash_of(0, value), [&](size_t /*column*/) { return Cell(value); });
  }
  return sampler.summary();
}

}  // namespace

void fuzz(std::string_view input) {
  input = input.substr(0, input.find('\0'));
  const std::string_view damage = input.substr(0, input.find('|'));
  const drift::Summary sound = summary_of(input.substr(std::min(damage.size() + 1, input.size())));
  std::string bytes = drift::to_bytes(sound);
  const std::optional<drift::Summary> copy = drift::from_bytes(bytes, true);
  require(copy && drift::to_bytes(*copy) == bytes, "a summary reads back");

  // Each three bytes are a place and what to put there.
  for (size_t at = 0; at + 2 < damage.size(); at += 3) {
    const size_t place =
        static_cast<uint8_t>(damage[at]) * 255 + static_cast<uint8_t>(damage[at + 1]);
    bytes[place % bytes.size()] = static_cast<char>(damage[at + 2] - 1);
  }
  const drift::Summary damaged = drift::from_bytes(bytes, true).value_or(sound);
  std::vector<drift::Delivery> history;
  for (int day = 1; day <= 9; ++day) {
    const drift::Delivery now{day, 20000.0 + day, day % 3 == 0 ? sound : damaged};
    drift::judge(history, now);
    history.push_back(now);
  }
}
