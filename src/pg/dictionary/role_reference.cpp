#include "pg/runtime/function.h"

extern "C" {
#include <miscadmin.h>
#include <utils/acl.h>
}

namespace rinse::pg {

RINSE_FUNCTION(role_reference_in) {
  const char* name = args.pointer<const char>(0);
  return oid(call([&] { return get_role_oid(name, true); }));
}

// No role has an empty name.
RINSE_FUNCTION(role_reference_out) {
  const Oid role = args.oid(0);
  const char* name = call([&] { return GetUserNameFromId(role, true); });
  return {CStringGetDatum(name != nullptr ? name : c_string("")), CSTRINGOID};
}

}  // namespace rinse::pg
