#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/parse/locale.h"
#include "pg/drift/watch.h"
#include "pg/load/converter.h"
#include "pg/runtime/function.h"

namespace rinse::pg::load {

// What becomes of the target's rows whose keys the source lacks.
enum class Missing : uint8_t { keep, remove };

// The arguments of rinse.load that follow the two tables.
struct Request {
  explicit Request(Args args);

  // The arguments come before the settings. A locale yields to what a column shows, and so its date
  // order also to what the column's owner says.
  void apply(Conventions& conventions, std::array<semantics::Setting, 2> settings) const;

  std::vector<std::string> upsert_on;
  Value mapping;
  int64_t max_rejects = INT64_MAX;
  parse::DateOrder date_order = parse::DateOrder::unknown;
  std::optional<parse::Locale> locale;
  bool keep_history;
  drift::OnDrift on_drift = drift::OnDrift::warn;
  Missing missing = Missing::keep;
  std::optional<std::string> newer_by;
  std::optional<double> max_deleted_share;
  double max_rejected_share = 1;
  // An interval.
  Value undo_for;
  bool keeps_undo_record;
  drift::Origin origin;
};

}  // namespace rinse::pg::load

template <>
struct rinse::Choices<rinse::pg::load::Missing> {
  static constexpr std::string_view argument = "missing";
  static constexpr std::array<std::string_view, 2> names = {"keep", "delete"};
};
