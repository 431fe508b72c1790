#pragma once

#include <httplib.h>

#include <optional>
#include <string>
#include <string_view>

namespace rinse::client::page {

// The secret in the page's address: 128 bits from the system's generator.
class Token {
 public:
  Token();

  const std::string& text() const { return text_; }
  // Takes as long however much of it is right.
  bool matches(std::string_view offered) const;

 private:
  std::string text_;
};

struct Refusal {
  int status;
  const char* message;
};

// Judges a request by its headers, before its body is read. A GET can fetch only the page's own
// files, which hold no data. All else is a POST from that page, with the token.
std::optional<Refusal> refusal_of(const httplib::Request& request, const Token& token);

// For every response.
httplib::Headers safety_headers();

}  // namespace rinse::client::page
