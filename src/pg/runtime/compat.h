#pragma once

// All that differs between PostgreSQL 14 to 18. These are PostgreSQL calls, and may raise.

#include "pg/runtime/postgres.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/pg_namespace_d.h>
#include <utils/acl.h>
#include <utils/sortsupport.h>
}

namespace rinse::pg::compat {

// A callback as expression_tree_walker() and its kin take it.
inline auto walker(bool (*visit)(Node*, void*)) {
#if PG_VERSION_NUM >= 160000
  return visit;
#else
  return reinterpret_cast<bool (*)()>(reinterpret_cast<void (*)()>(visit));
#endif
}

// Compares abbreviated keys as unsigned numbers. The sort has a faster path for the server's own.
inline auto unsigned_comparator() {
#if PG_VERSION_NUM >= 150000
  return ssup_datum_unsigned_cmp;
#else
  return +[](Datum a, Datum b, SortSupport /*sort*/) -> int { return a < b ? -1 : a > b; };
#endif
}

// The present search_path, as a cached plan records it.
inline auto search_path_in(MemoryContext context) {
#if PG_VERSION_NUM >= 170000
  return GetSearchPathMatcher(context);
#else
  return GetOverrideSearchPath(context);
#endif
}

inline bool may_use_schema(Oid schema, Oid role) {
#if PG_VERSION_NUM >= 160000
  return object_aclcheck(NamespaceRelationId, schema, role, ACL_USAGE) == ACLCHECK_OK;
#else
  return pg_namespace_aclcheck(schema, role, ACL_USAGE) == ACLCHECK_OK;
#endif
}

}  // namespace rinse::pg::compat
