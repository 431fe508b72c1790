#include "core/flow/conditions.h"

#include <algorithm>

namespace rinse::flow {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool has(Phrase phrase, std::string_view keyword) {
  return std::any_of(phrase.begin(), phrase.end(), [&](const Token& t) { return t.is(keyword); });
}

std::optional<Comparison> as_comparison(Phrase phrase,
                                        std::initializer_list<std::string_view> signs) {
  phrase = unwrapped(phrase);
  const bool is_arithmetic = !is_one_of("=", signs);
  size_t place = 0;
  int found = 0;
  const size_t obstacle = find_outermost(phrase, [&](size_t at) {
    const Token& token = phrase[at];
    if (token.kind == Token::Kind::word) {
      return is_one_of(token.value, {"and", "or", "not", "is", "isnull", "notnull", "any", "all",
                                     "some", "between", "in", "like", "ilike", "operator"});
    }
    if (token.kind != Token::Kind::symbol) return false;
    if (!is_one_of(token.value, signs)) {
      return is_arithmetic && !is_one_of(token.value, {"(", "[", ".", "::"});
    }
    place = at;
    return ++found > 1;
  });
  if (obstacle < phrase.size() || place == 0 || place + 1 == phrase.size()) return {};
  return Comparison{unwrapped(phrase.first(place)), phrase[place].value,
                    unwrapped(phrase.subspan(place + 1))};
}

std::optional<Comparison> as_ordering(Phrase phrase) {
  return as_comparison(phrase, {"=", "<", "<=", ">", ">=", "<>", "!="});
}

std::optional<Comparison> as_difference(Phrase phrase) {
  const std::optional<Call> call = as_call(phrase);
  if (!call || call->name != "abs" || call->arguments.size() != 1) return {};
  return as_comparison(call->arguments[0], {"-"});
}

void for_each_bound(Phrase phrase, bool at_most, FunctionRef<void(Phrase, Phrase)> take) {
  const std::optional<Comparison> c = as_ordering(phrase);
  if (!c || c->sign == "<>" || c->sign == "!=") return;
  if (c->sign == "=" || (c->sign[0] == '<') == at_most) take(c->left, c->right);
  if (c->sign == "=" || (c->sign[0] == '>') == at_most) take(c->right, c->left);
}

Tokens argument(const Call& call, size_t place, std::string_view name) {
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Phrase given = call.arguments[i];
    const bool named = given.size() > 2 && (given[1].is("=>") || given[1].is(":="));
    if (named ? given[0].value == name : i == place) return copy_of(given.subspan(named ? 2 : 0));
  }
  return {};
}

bool is_ours(const Call& call) { return call.schema.empty() || call.schema == "rinse"; }

}  // namespace rinse::flow
