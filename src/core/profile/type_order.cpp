#include "core/profile/type_order.h"

#include <arpa/inet.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>
#include <string>
#include <tuple>

#include "core/parse/plain.h"

namespace rinse::profile {
namespace {

// The microseconds in "-1 years +2 mons 3 days -04:05:06.5". The server counts a month as 30 days.
long double length_of_interval(std::string_view text) {
  constexpr long double second = 1e6;
  constexpr long double day = 86400 * second;
  constexpr long double endless = std::numeric_limits<long double>::infinity();
  if (text.ends_with("infinity")) return text.starts_with('-') ? -endless : endless;
  const auto take_number = [&] {
    uint64_t number = 0;
    text.remove_prefix(std::from_chars(text.begin(), text.end(), number).ptr - text.begin());
    return static_cast<long double>(number);
  };
  long double total = 0;
  do {
    const bool negative = parse::take_prefix(text, "-");
    parse::take_prefix(text, "+");
    long double part = take_number();
    if (parse::take_prefix(text, ":")) {
      part = (60 * part + take_number()) * 60 * second;
      if (parse::take_prefix(text, ":")) part += take_number() * second;
      long double weight = parse::take_prefix(text, ".") ? second : 0;
      for (const char digit : text) part += (digit - '0') * (weight /= 10);
      text = {};
    } else {
      parse::take_prefix(text, " ");
      part *= day * (text.starts_with("year") ? 360 : text.starts_with("mon") ? 30 : 1);
      text.remove_prefix(std::min(text.find(' '), text.size()));
    }
    total += negative ? -part : part;
  } while (parse::take_prefix(text, " "));
  return total;
}

// IPv4 comes first; then the network decides, then the length of its mask, then the host.
auto place_of_address(std::string_view text) {
  const bool ipv6 = text.find(':') != std::string_view::npos;
  const size_t slash = text.find('/');
  std::array<uint8_t, 16> address{};
  inet_pton(ipv6 ? AF_INET6 : AF_INET, std::string(text.substr(0, slash)).c_str(), address.data());
  uint8_t bits = ipv6 ? 128 : 32;
  if (slash != std::string_view::npos) std::from_chars(text.begin() + slash + 1, text.end(), bits);
  auto network = address;
  for (int i = 0; i < std::ssize(network); ++i) {
    network[i] &= 0xFF00 >> std::clamp(bits - 8 * i, 0, 8);
  }
  return std::tuple(ipv6, network, bits, address);
}

// The text settles between equals such as "1 day" and "24:00:00", so the rows' order does not.
template <auto key>
bool precedes_by(std::string_view a, std::string_view b) {
  return std::pair(key(a), a) < std::pair(key(b), b);
}

}  // namespace

TypeOrder::TypeOrder(std::string_view type) {
  if (type == "interval") precedes_ = precedes_by<length_of_interval>;
  if (type == "inet" || type == "cidr") precedes_ = precedes_by<place_of_address>;
}

}  // namespace rinse::profile
