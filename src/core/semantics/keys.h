#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/semantics/info.h"

// What tells a table's rows apart.
namespace rinse::semantics {

// The best key among the columns that could be one. A line number comes late, since it repeats in
// every delivery.
std::optional<size_t> likeliest_key(std::span<const std::string> names,
                                    std::span<const ColumnInfo> infos,
                                    const std::vector<bool>& can_be_key);

// Equal for two names that say the same, as surname and LastName do.
std::string name_key(std::string_view name);

// Whether the column is one that only an event has, such as an amount paid or a bare date. One is
// enough to leave alike rows unmerged, even where the others describe a thing.
bool is_sign_of_event(std::string_view name, const ColumnInfo& info);
bool is_named_for_events(std::string_view table_name);

// Every character of a password is meant, and only the name can tell that a column holds them.
bool is_named_for_secrets(std::string_view name);
// Whether the name gives this unit of parse::read_quantity, as "term_days" and "age" do.
bool is_named_for_unit(std::string_view name, std::string_view unit);

}  // namespace rinse::semantics
