#pragma once

#include <httplib.h>

#include <string>

#include "client/results.h"
#include "client/review/guards.h"
#include "client/review/jobs.h"

namespace rinse::client::page {

struct Site {
  std::string table;
  Token token;
  Jobs jobs;
};

// Runs an action, and gives its `rows` and `notices` as JSON.
std::string perform(Site& site, const std::string& action, const commands::Json& arguments,
                    const std::string& job);

//   GET  /FILE                a file of the page
//   POST /action/NAME?job=ID  performs an action; the body has its arguments
//   POST /progress?job=ID     how far that job has come
//   POST /cancel?job=ID       asks it to stop
void add_routes(httplib::Server& listener, Site& site);

}  // namespace rinse::client::page
