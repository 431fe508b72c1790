#include "core/suggest/roles.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/profile/sketches.h"

namespace rinse::suggest {
namespace {

using profile::Kind;
using semantics::Name;

bool names_an_event(const Name& name) {
  return has_any(
      name, {"order",     "invoice",     "transaction", "payment",     "sale",       "purchase",
             "visit",     "event",       "log",         "booking",     "shipment",   "delivery",
             "reading",   "measurement", "trip",        "flight",      "claim",      "ticket",
             "call",      "session",     "message",     "reservation", "donation",   "appointment",
             "admission", "encounter",   "receipt",     "transfer",    "inspection", "incident"});
}

bool is_label(const Sheet& sheet, size_t i, const Name& name) {
  const Column& column = sheet.columns[i];
  const Facts& facts = sheet.facts[i];
  if (facts.is_key && (facts.type == Type::integer || facts.sql_type == "uuid")) return true;
  const bool is_id = has_any(name, {"id", "index", "row", "ref", "reference", "record"}) ||
                     (name.has("number") && has_any(name, {"customer", "member", "account"})) ||
                     name.words == std::vector<std::string>{"number"};
  // Ids of several sources may collide, but one that has duplicates in common is evidence.
  const bool is_unique = column.dictionary.size() == profile::total_count(column.dictionary);
  return is_id && (is_unique || facts.is_key || (name.words.size() == 1 && sheet.source.empty()));
}

Role role_of(const Sheet& sheet, size_t i) {
  const Column& column = sheet.columns[i];
  const Type type = sheet.facts[i].type;
  if (type == Type::other || type == Type::row) return Role::bookkeeping;
  const Name name(column.name);
  const Kind kind = profile::looks_of(column.dictionary, column.name).kind;
  const bool is_moment = profile::has_date(kind);
  // "last_order" is of a customer. The word list knows "last" and "first" as parts of names.
  const bool is_summary =
      has_any(name, {"family", "given", "latest", "count"}) && name.words.size() > 1;
  if (names_an_event(name) && !is_summary && (is_moment || has_any(name, {"id", "number"}))) {
    return Role::event;
  }
  if (is_label(sheet, i, name)) return Role::label;
  if (is_moment && name.has("birth")) return Role::contact;
  if (is_moment &&
      (is_summary ||
       has_any(name, {"created", "updated", "modified", "changed", "added", "joined", "since",
                      "signup", "signed", "imported", "registered", "registration", "loaded"}))) {
    return Role::bookkeeping;
  }
  if (is_moment && name.words.size() == 1 && has_any(name, {"date", "time", "timestamp", "when"})) {
    return Role::event;
  }
  if (profile::is_number(kind) && has_any(name, {"amount", "quantity", "total", "paid"})) {
    return Role::event;
  }
  if (kind == Kind::empty || has_any(name, {"source", "comment"})) return Role::bookkeeping;
  if (kind == Kind::email || kind == Kind::phone ||
      has_any(name, {"email", "phone", "mobile", "address", "birth"})) {
    return Role::contact;
  }
  if (!profile::is_text(kind)) return Role::other;
  const bool is_name = has_any(name, {"name", "given", "family", "middle", "title", "company"});
  return is_name || holds_full_names(column) ? Role::name : Role::other;
}

}  // namespace

std::vector<Role> roles_of(const Sheet& sheet) {
  std::vector<Role> roles;
  roles.reserve(sheet.columns.size());
  for (size_t i = 0; i < sheet.columns.size(); ++i) roles.push_back(role_of(sheet, i));
  return roles;
}

std::string objection_to_matching(const Sheet& sheet, const std::vector<Role>& roles) {
  const auto count = [&](Role role) { return std::count(roles.begin(), roles.end(), role); };
  const auto event = std::find(roles.begin(), roles.end(), Role::event);
  if (event != roles.end()) {
    return fmt::format("column {} shows that they are events, of which two may be alike",
                       shown(sheet.columns[event - roles.begin()].name));
  }
  if (names_an_event(Name(sheet.name))) {
    return "the table's name says that they are events, of which two may be alike";
  }
  if (count(Role::name) == 0) return "no column names a person or a thing";
  if (count(Role::contact) == 0 && count(Role::other) < 3) {
    return "too few columns could tell namesakes apart";
  }
  return {};
}

}  // namespace rinse::suggest
