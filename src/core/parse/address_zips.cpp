#include "core/parse/address_zips.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/parse/address_words.h"
#include "core/parse/word_list.h"
#include "core/similarity/edits.h"
#include "core/text/tidy.h"

namespace rinse::parse {
namespace {

// Far above any real code, and low enough that a look-up stays quick.
constexpr size_t max_cities_of_zip = 200;

}  // namespace

void ZipCities::add(std::string_view zip, std::string_view city) {
  const std::optional<int> number = five_digit_zip(zip);
  const std::string name = text::tidy(city);
  if (!number || name.empty()) return;
  Vector<Code>& codes = by_zip_[*number];
  const Code code = cities_.add(name);
  if (std::find(codes.begin(), codes.end(), code) != codes.end()) return;
  if (codes.size() == max_cities_of_zip) {
    throw Error(sqlstate::program_limit_exceeded,
                fmt::format("ZIP code {:05} has more than {} cities", *number, max_cities_of_zip),
                "Check that the columns zip and city hold ZIP codes and their cities.");
  }
  codes.push_back(code);
}

std::string ZipCities::complete(Address& address) const {
  if (address.is_foreign) return "it is an address outside the United States";
  std::string problem = address_problem(address);
  const std::optional<int> zip = five_digit_zip(address.zip);
  if (!problem.empty() || !zip) return problem;
  const Vector<Code>& codes = by_zip_[*zip];
  if (codes.empty()) return fmt::format("ZIP code {:05} is not in the table", *zip);

  const std::string written = standard_city(address.city);
  // One slip in a short name, two in a long one. A missing city is equally near to all.
  size_t least = written.size() > 7 ? 2 : 1;
  std::string_view nearest;
  std::string nearest_form;
  bool is_tied = false;
  for (const Code code : codes) {
    const std::string_view city = cities_.value(code);
    const std::string form = standard_city(city);
    const size_t edits = written.empty() ? 1 : similarity::osa(written, form, least);
    if (edits > least) continue;
    if (edits < least || nearest.empty()) {
      least = edits;
      nearest = city;
      nearest_form = form;
      is_tied = false;
    }
    is_tied |= form != nearest_form;
    nearest = std::min(nearest, city);
  }
  if (nearest.empty()) {
    return fmt::format("{} is not a city of ZIP code {:05}", in_quotes(address.city), *zip);
  }
  if (address.state.empty()) address.state = state_of_zip(*zip);
  if (is_tied) return fmt::format("several cities of ZIP code {:05} fit", *zip);
  if (least > 0) address.city = nearest;
  return {};
}

}  // namespace rinse::parse
