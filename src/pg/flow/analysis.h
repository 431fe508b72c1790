#pragma once

#include <set>

#include "core/flow/planner.h"
#include "pg/flow/server.h"

namespace rinse::pg::flows {

// Needs no table to exist.
void check_syntax(std::string_view marked);

// What some SELECTs depend on.
struct Analysis {
  // Those that they name. A view is not looked into: what it gives is hashed like any input.
  std::set<Oid> relations;
  std::set<Oid> functions;
  // Whether the result follows from the rows of `relations` and from `definitions`. Functions and
  // domains are followed to any depth, and what cannot be looked into is not immutable.
  bool immutable = true;
  std::string definitions;
  // It has a set-returning function in a select list.
  bool returns_sets = false;
  // How many of its levels aggregate or have windows. Like sets, not counted in subqueries of an
  // expression.
  int summaries = 0;
  std::vector<flow::CopiedColumn> copies;

  void add(std::string_view marked_select);
  std::map<std::string, flow::FunctionFacts> function_facts() const;

 private:
  struct Walk;
  void follow(const Walk& walk);
  void follow_stored(const Names& trees);
  void follow_function(Oid function);
  void follow_type(Oid type);

  std::set<Oid> seen_functions_;
  std::set<Oid> seen_types_;
};

}  // namespace rinse::pg::flows
