#include "core/load/key_rule.h"

#include <utility>

#include "core/base/ascii.h"
#include "core/base/error.h"

namespace rinse::load {
namespace {

class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  bool at_end() {
    while (!rest_.empty() && ascii::is_space(rest_.front())) rest_.remove_prefix(1);
    return rest_.empty();
  }

  bool take(char symbol) {
    if (at_end() || rest_.front() != symbol) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool take_keyword(std::string_view keyword) {
    Cursor ahead = *this;
    if (ahead.take_word() != keyword) return false;
    *this = ahead;
    return true;
  }

  // Appends names with `separator` between them.
  bool take_names(char separator, std::vector<std::string>& names) {
    do {
      names.push_back(take('"') ? take_quoted() : take_word());
      if (names.back().empty()) return false;
    } while (take(separator));
    return true;
  }

  // The brackets may be left out.
  bool take_columns(std::vector<std::string>& names) {
    const bool bracketed = take('(');
    return take_names(',', names) && (!bracketed || take(')'));
  }

  // What stands between a bracket and its partner, or nothing.
  std::string take_bracketed() {
    if (!take('(')) return {};
    int depth = 1;
    char quote = 0;
    for (size_t i = 0; i < rest_.size(); ++i) {
      const char c = rest_[i];
      if (quote != 0) {
        if (c == quote) quote = 0;
      } else if (c == '\'' || c == '"') {
        quote = c;
      } else if ((depth += static_cast<int>(c == '(') - static_cast<int>(c == ')')) == 0) {
        const std::string inside(rest_.substr(0, i));
        rest_.remove_prefix(i + 1);
        return inside;
      }
    }
    return {};
  }

  std::string take_rest() { return at_end() ? "" : std::string(std::exchange(rest_, {})); }

 private:
  std::string take_word() {
    std::string word;
    if (at_end()) return word;
    for (const char c : rest_) {
      if (!ascii::is_alphanumeric(c) && c != '_' && c != '$' && (c & 0x80) == 0) break;
      word += ascii::to_lower(c);
    }
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string take_quoted() {
    std::string name;
    for (size_t end = rest_.find('"'); end != std::string_view::npos; end = rest_.find('"')) {
      name += rest_.substr(0, end);
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with('"')) return name;
      name += '"';
      rest_.remove_prefix(1);
    }
    return {};
  }

  std::string_view rest_;
};

// A constraint has NULLS NOT DISTINCT before the list, and an index after it.
bool take_unique(Cursor& cursor, KeyRule& rule) {
  const auto take_nulls = [&] {
    if (!cursor.take_keyword("nulls")) return true;
    rule.nulls_are_equal = cursor.take_keyword("not");
    return cursor.take_keyword("distinct");
  };
  if (Cursor plain = cursor; plain.take_columns(rule.columns) && plain.at_end()) {
    cursor = plain;
    return true;
  }
  rule.columns.clear();
  if (!take_nulls()) return false;
  rule.terms = cursor.take_bracketed();
  if (rule.terms.empty() || !take_nulls()) return false;
  rule.where = cursor.take_keyword("where") ? cursor.take_rest() : "true";
  return !rule.where.empty();
}

}  // namespace

std::optional<KeyRule> parse_key_rule(std::string_view definition) {
  Cursor cursor(definition);
  KeyRule rule;
  const auto keyword = [&](std::string_view word) {
    rule.keyword = word;
    return cursor.take_keyword(word);
  };

  const bool unique = keyword("unique");
  bool complete = unique ? take_unique(cursor, rule) : cursor.take_columns(rule.columns);
  if (!unique && !complete) return std::nullopt;
  if (!unique && keyword("references")) {
    complete = cursor.take_names('.', rule.other_table) &&
               (cursor.at_end() || cursor.take_columns(rule.other_columns));
  } else if (!unique && keyword("determines")) {
    const size_t determinant = rule.columns.size();
    complete = cursor.take_columns(rule.columns) && rule.columns.size() == determinant + 1;
  } else if (!unique) {
    return std::nullopt;
  }
  if (complete && cursor.at_end()) return rule;
  throw Error(sqlstate::pack("42601"), "cannot read the rule " + in_quotes(definition),
              "Write UNIQUE [NULLS NOT DISTINCT] (a, b) [WHERE c], (a) REFERENCES t (b) or "
              "(a, b) DETERMINES c.");
}

}  // namespace rinse::load
