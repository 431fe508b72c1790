#include "core/parse/internet.h"

#include <array>
#include <charconv>

#include "core/parse/plain.h"
#include "core/text/tidy.h"
#include "core/text/unicode.h"
#include "core/text/utf8.h"

namespace rinse::parse {
namespace {

constexpr size_t nowhere = std::string_view::npos;

// The limits of RFC 5321 and RFC 1035, and of common browsers.
constexpr size_t max_email = 254;
constexpr size_t max_mailbox = 64;
constexpr size_t max_domain = 253;
constexpr size_t max_label = 63;
constexpr size_t max_url = 65536;

bool is_hex(char c) { return ascii::is_digit(c) || static_cast<unsigned>((c | 0x20) - 'a') < 6; }

bool is_visible(char32_t c) {
  if (c < 0x80) return c > ' ' && c < 0x7F;
  return c != 0xFFFD && !unicode::in_categories(c, U_GC_C_MASK | U_GC_Z_MASK);
}

bool is_label(std::string_view label, bool underscores) {
  if (label.empty() || label.front() == '-' || label.back() == '-') return false;
  size_t length = 0;
  for (size_t at = 0; at < label.size(); ++length) {
    const char32_t c = utf8::next(label, at);
    const bool good = c < 0x80 ? ascii::is_alphanumeric(c) || c == '-' || (underscores && c == '_')
                               : unicode::in_categories(
                                     c, U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK | U_GC_SO_MASK);
    if (!good || c == 0xFFFD) return false;
  }
  return length <= max_label;
}

bool is_top_level(std::string_view label) {
  if (label.starts_with("xn--") || label.starts_with("XN--")) return is_label(label, false);
  for (const char c : label) {
    if (ascii::is_digit(c) || c == '-') return false;
  }
  return utf8::length(label) >= 2 && is_label(label, false);
}

// Only the labels below the registered name may have underscores, and only in a URL.
bool is_domain(std::string_view domain, bool underscores) {
  const size_t last_dot = domain.rfind('.');
  if (last_dot == nowhere || domain.size() > 4 * max_domain) return false;
  if (domain.size() > max_domain && utf8::length(domain) > max_domain) return false;
  for (size_t start = 0; start <= last_dot;) {
    const size_t end = domain.find('.', start);
    if (!is_label(domain.substr(start, end - start), underscores && end < last_dot)) return false;
    start = end + 1;
  }
  return is_top_level(domain.substr(last_dot + 1));
}

bool is_quoted_mailbox(std::string_view mailbox) {
  if (mailbox.size() < 3 || !take_prefix(mailbox, "\"") || !take_suffix(mailbox, "\""))
    return false;
  for (size_t at = 0; at < mailbox.size();) {
    char32_t c = utf8::next(mailbox, at);
    if (c == '"' || (c == '\\' && at == mailbox.size())) return false;
    if (c == '\\') c = utf8::next(mailbox, at);
    if (c != ' ' && !is_visible(c)) return false;
  }
  return true;
}

bool is_mailbox(std::string_view mailbox) {
  if (mailbox.size() > max_mailbox) return false;
  if (mailbox.starts_with('"')) return is_quoted_mailbox(mailbox);
  char32_t previous = '.';
  for (size_t at = 0; at < mailbox.size();) {
    const char32_t c = utf8::next(mailbox, at);
    if (c == '.' && previous == '.') return false;
    if (!ascii::is_alphanumeric(c) &&
        (!is_visible(c) || std::u32string_view(U"\"(),:;<>@[\\]").find(c) != nowhere)) {
      return false;
    }
    previous = c;
  }
  return previous != '.';
}

bool is_address_literal(std::string_view domain) {
  if (!take_prefix(domain, "[") || !take_suffix(domain, "]")) return false;
  return (take_prefix(domain, "IPv6:") ? check_ipv6(domain) : check_ipv4(domain)) == Reason::none;
}

// Most addresses are ASCII words with single marks between them, and end in letters. That is quick
// to see; any other address needs the full rules.
bool is_usual_email(std::string_view value) {
  enum : uint8_t { letter = 1, digit = 2, mark = 4, mailbox_mark = 8, other = 16 };
  static constexpr auto classes = [] {
    std::array<uint8_t, 256> table{};
    for (char32_t c = 0; c < table.size(); ++c) {
      table[c] = ascii::is_letter(c) ? letter : ascii::is_digit(c) ? digit : other;
    }
    table['.'] = table['-'] = mark;
    table['_'] = table['+'] = mark | mailbox_mark;
    return table;
  }();
  if (value.size() > max_label) return false;
  size_t at = value.size();
  const auto class_before = [&] { return classes[static_cast<unsigned char>(value[at - 1])]; };
  // Goes back over words to an @ or the start, and says whether they had none of these classes.
  const auto takes_words = [&](unsigned refused) {
    unsigned seen = 0;
    unsigned previous = mark;
    for (; at > 0 && value[at - 1] != '@'; --at) {
      seen |= class_before() & (refused | (previous & mark));
      previous = class_before();
    }
    return seen == 0 && (previous & mark) == 0;
  };
  while (at > 0 && class_before() == letter) --at;
  if (at == 0 || at + 2 > value.size() || value[--at] != '.') return false;
  if (!takes_words(other | mailbox_mark) || at == 0) return false;
  --at;
  return takes_words(other) && at == 0;
}

bool is_url_text(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    const char32_t c = utf8::next(text, at);
    if (!is_visible(c) || c == '<' || c == '>' || c == '"' || c == '\\') return false;
    if (c == '%' && !(at + 1 < text.size() && is_hex(text[at]) && is_hex(text[at + 1]))) {
      return false;
    }
  }
  return true;
}

bool is_host(std::string_view host) {
  if (take_prefix(host, "[")) return take_suffix(host, "]") && check_ipv6(host) == Reason::none;
  if (check_ipv4(host) == Reason::none) return true;
  take_suffix(host, ".");
  return is_domain(host, true) || ascii::equal_ignoring_case(host, "localhost");
}

bool is_scheme(std::string_view scheme) {
  for (const char c : scheme) {
    if (!ascii::is_alphanumeric(c) && c != '+' && c != '-' && c != '.') return false;
  }
  return scheme.size() > 1 && ascii::is_letter(scheme[0]);
}

}  // namespace

Reason check_domain(std::string_view value) {
  take_suffix(value, ".");
  return is_domain(value, false) ? Reason::none : Reason::bad_domain;
}

Reason check_email(std::string_view value) {
  if (is_usual_email(value)) return Reason::none;
  if (value.size() > max_email) return Reason::too_long;
  const size_t at = value.rfind('@');
  if (at == nowhere) return Reason::no_at_sign;
  if (!is_mailbox(value.substr(0, at))) return Reason::bad_mailbox;
  const std::string_view domain = value.substr(at + 1);
  return is_domain(domain, false) || is_address_literal(domain) ? Reason::none : Reason::bad_domain;
}

Reason check_url(std::string_view value) {
  if (value.size() > max_url) return Reason::too_long;
  const size_t scheme_end = value.find("://");
  if (scheme_end == nowhere || !is_scheme(value.substr(0, scheme_end))) return Reason::no_scheme;
  if (!is_url_text(value)) return Reason::bad_character;
  std::string_view host = value.substr(scheme_end + 3);
  if (host.starts_with('/') && ascii::equal_ignoring_case(value.substr(0, scheme_end), "file")) {
    return Reason::none;
  }
  host = host.substr(0, host.find_first_of("/?#"));
  if (const size_t user_end = host.find('@'); user_end != nowhere) {
    if (user_end == 0) return Reason::bad_layout;
    host.remove_prefix(user_end + 1);
  }
  if (const size_t colon = host.rfind(':'); colon != nowhere && !host.ends_with(']')) {
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(host.begin() + colon + 1, host.end(), port);
    if (error != std::errc() || end != host.end()) return Reason::bad_port;
    host = host.substr(0, colon);
  }
  return is_host(host) ? Reason::none : Reason::bad_domain;
}

// A leading zero is refused, since some programs read that part as octal.
Reason check_ipv4(std::string_view value) {
  for (int part = 0; part < 4; ++part) {
    if (part > 0 && !take_prefix(value, ".")) return Reason::bad_layout;
    uint8_t byte = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), byte);
    if (error != std::errc() || (value[0] == '0' && end - value.begin() > 1)) {
      return Reason::bad_layout;
    }
    value.remove_prefix(end - value.begin());
  }
  return value.empty() ? Reason::none : Reason::bad_layout;
}

Reason check_ipv6(std::string_view value) {
  if (const size_t zone = value.find('%'); zone != nowhere) {
    if (!is_label(value.substr(zone + 1, max_label + 1), true)) return Reason::bad_layout;
    value = value.substr(0, zone);
  }
  int groups = 0;
  bool elided = take_prefix(value, "::");
  for (; !value.empty() && groups < 8; ++groups) {
    if (check_ipv4(value) == Reason::none) {
      value = {};
      ++groups;
      continue;
    }
    size_t digits = 0;
    while (digits < std::min<size_t>(value.size(), 4) && is_hex(value[digits])) ++digits;
    value.remove_prefix(digits);
    if (digits == 0) return Reason::bad_layout;
    if (!elided && take_prefix(value, "::")) {
      elided = true;
    } else if (!value.empty() && (!take_prefix(value, ":") || value.empty())) {
      return Reason::bad_layout;
    }
  }
  return value.empty() && (elided ? groups < 8 : groups == 8) ? Reason::none : Reason::bad_layout;
}

Reading<std::string> read_email(std::string_view value) {
  if (value.size() > 4 * max_email) return Reason::too_long;
  const std::string tidy = text::tidy(value);
  std::string_view address = tidy;
  while (take_suffix(address, ";") || take_suffix(address, ",") || take_suffix(address, ".")) {
  }
  if (const size_t open = address.rfind('<'); open != nowhere && address.ends_with('>')) {
    // A list of several people is not one address.
    if (address.find('>') < open) return Reason::bad_layout;
    address = trimmed(address.substr(open + 1, address.size() - open - 2));
  } else if (const size_t comment = address.rfind(" (");
             comment != nowhere && address.ends_with(')')) {
    address = address.substr(0, comment);
  } else if (address.size() > 2 && address.front() == address.back() &&
             (address[0] == '"' || address[0] == '\'')) {
    address = address.substr(1, address.size() - 2);
  }
  if (ascii::equal_ignoring_case(address.substr(0, 7), "mailto:")) {
    address = address.substr(7, address.find('?') - 7);
  }
  if (const Reason reason = check_email(address); reason != Reason::none) return reason;
  if (address.ends_with(']')) return std::string(address);
  size_t at = address.rfind('@');
  std::string result(address.substr(0, at));
  while (at < address.size()) utf8::append(result, unicode::to_lower(utf8::next(address, at)));
  return result;
}

}  // namespace rinse::parse
