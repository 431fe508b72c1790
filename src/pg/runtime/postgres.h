#pragma once

// Include this before any other PostgreSQL header, and those inside extern "C".
extern "C" {
#include <postgres.h>
}

// PostgreSQL redirects these names with macros, which would also rewrite std::snprintf and the
// like in the C++ headers that follow.
#undef dgettext
#undef dngettext
#undef fprintf
#undef gettext
#undef ngettext
#undef printf
#undef snprintf
#undef sprintf
#undef strerror
#undef strerror_r
#undef vfprintf
#undef vprintf
#undef vsnprintf
#undef vsprintf

extern "C" {
#include <catalog/pg_type_d.h>
#include <fmgr.h>
#if __has_include(<varatt.h>)
#include <varatt.h>
#endif
}
