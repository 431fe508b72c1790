#pragma once

#include <cstdint>
#include <string_view>

namespace rinse {

// One value of one row, as UTF-8 text. NULL is the view that points nowhere.
using Cell = std::string_view;
constexpr bool is_null(Cell cell) { return cell.data() == nullptr; }

// A value's number in its column's dictionary.
using Code = uint32_t;
constexpr Code null_code = UINT32_MAX;

}  // namespace rinse
