#include "client/message_json.h"

#include <nlohmann/json.hpp>

#include "client/terminal.h"

namespace rinse::client {

nlohmann::ordered_json to_json(const LineCount& lines) {
  return {{"count", lines.count}, {"first_lines", lines.first_lines}};
}

nlohmann::ordered_json to_json(std::span<const Message> messages) {
  nlohmann::ordered_json list = nlohmann::ordered_json::array();
  for (const Message& message : messages) {
    list.push_back({{"kind", message.kind}, {"text", message.text}, {"file", message.file}});
    list.back().update(to_json(message.lines));
  }
  return list;
}

std::string json_of_failure(const Failure& failure) {
  const nlohmann::ordered_json json = {
      {"error", failure.what()}, {"hint", failure.hint}, {"messages", to_json(terminal::said())}};
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace rinse::client
