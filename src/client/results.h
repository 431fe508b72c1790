#pragma once

#include <nlohmann/json.hpp>

#include "client/connection.h"

// What the subcommands share.
namespace rinse::client::commands {

using Json = nlohmann::ordered_json;

// An array with an object for each row.
Json to_json(const PGresult& result);
void print(const PGresult& result, bool json);

void require_extension(Connection& connection);

// Of rinse.run_flow_row.
constexpr std::string_view step_fields =
    "step, rows_in, rows_out, exceptions, round(seconds::numeric, 2) AS seconds, status";

}  // namespace rinse::client::commands
