#pragma once

// Marks a function whose time goes into counting bits. The baseline x86-64 has no instruction for
// that, so the function is compiled both with and without it, and the loader chooses. It must be
// noexcept: before version 13, GCC assumes so.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define RINSE_COUNTS_BITS [[gnu::flatten, gnu::target_clones("popcnt", "default")]]
#else
#define RINSE_COUNTS_BITS
#endif
