#include "pg/runtime/notice.h"

#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

namespace rinse::pg {

void warn(std::string_view message, std::string_view detail, std::string_view hint) {
  const char* server_message = c_string(message);
  const char* server_detail = c_string(detail);
  const char* server_hint = c_string(hint);
  call([&] {
    ereport(WARNING, errmsg_internal("%s", server_message), errdetail_internal("%s", server_detail),
            errhint("%s", server_hint));
  });
}

void notice(std::string_view message, std::string_view hint) {
  const ScratchContext scratch;
  const char* server_message = c_string(message);
  const char* server_hint = c_string(hint);
  call([&] {
    ereport(NOTICE, errmsg_internal("%s", server_message),
            hint.empty() ? 0 : errhint("%s", server_hint));
  });
}

}  // namespace rinse::pg
