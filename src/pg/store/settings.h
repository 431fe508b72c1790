#pragma once

#include <map>

#include "core/semantics/info.h"
#include "pg/sql/source.h"

// The owner's word on a table and its columns. These check no rights.
namespace rinse::pg::store {

// By column number; most tables have none.
std::map<int, semantics::Setting> column_settings(const Source& source);
semantics::TableSetting table_setting(const Source& source);
// An object of the arguments of rinse.set_column that give the column's setting.
std::string setting_as_json(const Source& source, const SourceColumn& column);

// Call lock_for_review() first.
void store_setting(const Source& source, const SourceColumn& column,
                   const semantics::Setting& setting);
void store_setting(const Source& source, const semantics::TableSetting& setting);

}  // namespace rinse::pg::store
