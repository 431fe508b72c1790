#pragma once

#include <unicode/uchar.h>

#include "core/base/ascii.h"

// Character classes for every script, with ASCII answered before ICU is asked.
namespace rinse::unicode {

inline bool in_categories(char32_t c, uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

inline bool is_letter(char32_t c) {
  return c < 0x80 ? ascii::is_letter(c) : in_categories(c, U_GC_L_MASK);
}
inline bool is_upper(char32_t c) {
  return c < 0x80 ? ascii::is_upper(c) : in_categories(c, U_GC_LU_MASK | U_GC_LT_MASK);
}
inline bool is_digit(char32_t c) {
  return c < 0x80 ? ascii::is_digit(c) : in_categories(c, U_GC_ND_MASK);
}
inline bool is_mark(char32_t c) { return c >= 0x300 && in_categories(c, U_GC_M_MASK); }
inline bool is_word_part(char32_t c) { return is_letter(c) || is_digit(c) || is_mark(c); }
inline bool is_space(char32_t c) {
  return c < 0x80 ? ascii::is_space(c) : u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

inline char32_t to_lower(char32_t c) { return u_tolower(static_cast<UChar32>(c)); }
inline char32_t to_upper(char32_t c) { return u_toupper(static_cast<UChar32>(c)); }

}  // namespace rinse::unicode
