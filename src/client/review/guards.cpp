#include "client/review/guards.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "client/failure.h"
#include "client/review/listener.h"

namespace rinse::client::page {
namespace {

// Empty unless the request has it exactly once.
std::string sole_header(const httplib::Request& request, const char* name) {
  return request.get_header_value_count(name) == 1 ? request.get_header_value(name) : "";
}

// Another site can point its own name at 127.0.0.1, but cannot hide that name. Any port will do,
// since the near end of a tunnel has its own.
bool is_loopback(std::string_view host) {
  const size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == loopback || host == "localhost" || host == "[::1]";
}

}  // namespace

Token::Token() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Failure("cannot get random numbers");
  for (const unsigned char byte : bytes) text_ += fmt::format("{:02x}", byte);
}

bool Token::matches(std::string_view offered) const {
  if (offered.size() != text_.size()) return false;
  volatile int difference = 0;
  for (size_t i = 0; i < text_.size(); ++i) difference = difference | (text_[i] ^ offered[i]);
  return difference == 0;
}

std::optional<Refusal> refusal_of(const httplib::Request& request, const Token& token) {
  const std::string host = sole_header(request, "Host");
  if (!is_loopback(host)) return Refusal{403, "This page answers only as localhost or 127.0.0.1."};
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  if (request.method != "POST") return Refusal{405, "Only GET and POST are answered."};
  if (sole_header(request, "Origin") != "http://" + host) {
    return Refusal{403, "The request does not come from the review page."};
  }
  constexpr std::string_view scheme = "Bearer ";
  const std::string offered = sole_header(request, "Authorization");
  if (!offered.starts_with(scheme) || !token.matches(offered.substr(scheme.size()))) {
    return Refusal{401, "Open the whole address that rinse review printed when it last started."};
  }
  if (sole_header(request, "Content-Type") != "application/json" ||
      request.has_header("Content-Encoding")) {
    return Refusal{415, "The request must be plain JSON."};
  }
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding")) {
    return Refusal{411, "The request must state its length."};
  }
  if (request.get_header_value<uint64_t>("Content-Length") > max_body_bytes) {
    return Refusal{413, "That is too much text to send at once. The limit is 1 MB."};
  }
  return std::nullopt;
}

httplib::Headers safety_headers() {
  // With trusted types and no policy to make them, the browser itself forbids innerHTML.
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'; trusted-types 'none'"},
          {"Referrer-Policy", "no-referrer"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cross-Origin-Opener-Policy", "same-origin"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

}  // namespace rinse::client::page
