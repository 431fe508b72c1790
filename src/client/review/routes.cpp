#include "client/review/routes.h"

#include <fmt/core.h>

#include "client/failure.h"
#include "client/review/actions.h"
#include "client/review/embedded.h"

namespace rinse::client::page {
namespace {

using commands::Json;
using Handled = httplib::Server::HandlerResponse;

constexpr const char* json_type = "application/json";

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void refuse(httplib::Response& response, int status, const Failure& failure) {
  response.status = status;
  response.set_content(
      json_text({{"message", failure.what()}, {"hint", failure.hint}, {"code", failure.sqlstate}}),
      json_type);
}

const char* media_type(std::string_view path) {
  if (path.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (path.ends_with(".css")) return "text/css; charset=utf-8";
  if (path.ends_with(".svg")) return "image/svg+xml";
  return "text/html; charset=utf-8";
}

void send_file(const httplib::Request& request, httplib::Response& response) {
  const std::string path = "page" + (request.path == "/" ? "/index.html" : request.path);
  const std::optional<std::string_view> text = embedded(path);
  if (!text) return refuse(response, 404, Failure("There is no such page."));
  response.set_content(text->data(), text->size(), media_type(path));
}

// An object of scalars and lists. What is deeper or longer than any action needs is never built.
Json arguments_of(const httplib::Request& request) {
  bool is_too_much = false;
  int parts = 0;
  const auto keep = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    is_too_much |= depth > 2 || ++parts > 10'000;
    return !is_too_much;
  };
  const Json arguments = Json::parse(request.body, keep, false);
  return is_too_much ? Json() : arguments;
}

std::string answer(Site& site, const httplib::Request& request, const Json& arguments) {
  constexpr std::string_view actions = "/action/";
  const std::string job = request.get_param_value("job");
  if (request.path == "/cancel") {
    site.jobs.cancel(job);
    return "{}";
  }
  if (request.path == "/progress") {
    return perform(site, "progress", {{"process", site.jobs.process_of(job)}}, "");
  }
  const bool is_action = request.path.starts_with(actions);
  return perform(site, is_action ? request.path.substr(actions.size()) : "", arguments, job);
}

void send_answer(Site& site, const httplib::Request& request, httplib::Response& response) {
  const Json arguments = arguments_of(request);
  if (!arguments.is_object()) {
    return refuse(response, 400, Failure("The request must be a JSON object of values and lists."));
  }
  try {
    response.set_content(answer(site, request, arguments), json_type);
  } catch (const Failure& failure) {
    // Only a failure of the connection has no SQLSTATE.
    refuse(response, failure.sqlstate.empty() ? 503 : 409, failure);
  }
}

}  // namespace

std::string perform(Site& site, const std::string& action, const Json& arguments,
                    const std::string& job) {
  const Statement statement = statement_of(action, site.table, arguments);
  const Jobs::Outcome outcome = site.jobs.run(job, statement.sql, statement.parameters);
  return fmt::format(R"({{"rows": {}, "notices": {}}})", outcome.value, json_text(outcome.notices));
}

void add_routes(httplib::Server& listener, Site& site) {
  listener.set_default_headers(safety_headers());
  listener.set_pre_routing_handler(
      [&site](const httplib::Request& request, httplib::Response& response) {
        if (const std::optional<Refusal> refusal = refusal_of(request, site.token)) {
          refuse(response, refusal->status, Failure(refusal->message));
        } else if (request.method == "POST") {
          return Handled::Unhandled;
        } else {
          send_file(request, response);
        }
        return Handled::Handled;
      });
  listener.Post("/.{0,80}", [&site](const httplib::Request& request, httplib::Response& response) {
    send_answer(site, request, response);
  });
  listener.set_exception_handler([](const httplib::Request& /*request*/,
                                    httplib::Response& response,
                                    const std::exception_ptr& /*error*/) {
    refuse(response, 500, Failure("rinse review has failed to answer."));
  });
}

}  // namespace rinse::client::page
