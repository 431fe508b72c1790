#include "core/repair/rivals.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/parse/name_words.h"
#include "core/repair/priors.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::repair {
namespace {

// A slip that strikes a key could have struck any other.
constexpr double chance_of_a_key = 1.0 / 26;

// Each text of which one slip makes the written one, with the relative chance of that slip. What
// was lost or overwritten is one of `keys`.
void for_each_origin(const std::u32string& written, std::u32string_view keys,
                     FunctionRef<void(const std::u32string&, double)> visit) {
  std::u32string text;
  for (size_t at = 0; at <= written.size(); ++at) {
    for (const char32_t key : keys) {
      if (at == 0 || written[at - 1] != key) visit((text = written).insert(at, 1, key), 1);
      if (at < written.size() && written[at] != key)
        visit((text = written).replace(at, 1, 1, key), chance_of_a_key);
    }
    if (at == written.size()) break;
    if (at > 0 && written[at - 1] == written[at]) continue;
    visit((text = written).erase(at, 1), chance_of_a_key);
    if (at == 0) continue;
    text = written;
    std::swap(text[at - 1], text[at]);
    visit(text, 1);
  }
}

}  // namespace

double Rivals::rows_by_census(std::string_view name) const {
  namespace word = parse::name_word;
  if (!semantics::names_person(holds_) || name.find(' ') != std::string_view::npos) return 0;
  const uint32_t traits = word::traits().find(parse::key_of(name));
  const int commonness =
      std::max(holds_ == semantics::Holds::family_name ? 0 : word::as_given(traits),
               holds_ == semantics::Holds::given_name ? 0 : word::as_family(traits));
  constexpr double share_of_the_rarest = 5e-6;
  return commonness == 0 ? 0 : std::ldexp(share_of_the_rarest, commonness - 1) * rows_in_table_;
}

// How many rows are to be expected with a text, if it is a rival.
double Rivals::rows_for(const NearMiss& miss, const std::string& text) const {
  const double expected = std::min(rows_by_census(text), 1.0);
  const std::optional<Code> code = texts_.find(text);
  if (!code) return expected;
  // Other slips are no rivals.
  const bool is_true =
      expected > 0 || (misses_for(*code, misses_).empty() &&
                       (semantics::names_person(holds_) || rows_[*code] >= prior::established));
  return is_true && *code != miss.written ? rows_[*code] : 0;
}

Rivals::Verdict Rivals::weigh(const NearMiss& miss) const {
  constexpr size_t longest = 64;
  const std::string_view meant = texts_.value(miss.meant);
  if (miss.difference < errors::Difference::typo || meant.size() > longest) return {};
  check_interrupts();
  // A name of one word may have lost any letter, and is sought in the case of the one that is
  // meant. Other texts with other letters are found by the search for sources.
  const bool is_name = semantics::names_person(holds_) && meant.find(' ') == std::string_view::npos;
  std::u32string written = utf8::decode(texts_.value(miss.written));
  if (is_name) std::ranges::transform(written, written.begin(), unicode::to_lower);
  const std::string own_text = is_name ? text::lower_case(meant) : std::string(meant);
  Verdict verdict;
  double own = chance_of_a_key;
  double others = 0;
  double best = 0;
  for_each_origin(written, is_name ? U"abcdefghijklmnopqrstuvwxyz" : U" ",
                  [&](const std::u32string& letters, double chance) {
                    std::string text = utf8::encode(letters);
                    if (text == own_text) {
                      own = chance;
                      return;
                    }
                    if (is_name) text = text::in_case_of(meant, text);
                    const double weight = chance * rows_for(miss, text);
                    others += weight;
                    if (weight > best) std::tie(best, verdict.rival) = std::pair(weight, text);
                  });
  own *= rows_[miss.meant];
  verdict.share = own / (own + others);
  return verdict;
}

}  // namespace rinse::repair
