#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>

#include "client/failure.h"
#include "client/message.h"

namespace rinse::client {

nlohmann::ordered_json to_json(const LineCount& lines);
nlohmann::ordered_json to_json(std::span<const Message> messages);

// With all that has been said before it.
std::string json_of_failure(const Failure& failure);

}  // namespace rinse::client
