#include "pg/runtime/temporary_file.h"

#include "pg/runtime/boundary.h"
#include "pg/runtime/override.h"

extern "C" {
#include <commands/tablespace.h>
#include <miscadmin.h>
#include <storage/fd.h>
#include <utils/resowner.h>
#include <utils/wait_event.h>
}

namespace rinse::pg {
namespace {

class ServerFile final : public spill::TemporaryFile {
 public:
  ServerFile() {
    call([] { PrepareTempTablespaces(); });
    // The rollback of a subtransaction must not close it behind this object's back.
    const Override<ResourceOwner> owner(CurrentResourceOwner, TopTransactionResourceOwner);
    file_ = call([] { return OpenTemporaryFile(false); });
  }
  ServerFile(const ServerFile&) = delete;
  ServerFile& operator=(const ServerFile&) = delete;

  // Closing may write to the log, which would act on a cancel.
  ~ServerFile() override {
    // The server's macros for this use ++ on a volatile, which C++20 deprecates.
    InterruptHoldoffCount = InterruptHoldoffCount + 1;
    FileClose(file_);
    InterruptHoldoffCount = InterruptHoldoffCount - 1;
  }

  void write(uint64_t offset, std::string_view bytes) override {
    transfer("write to", bytes.size(), [&](size_t done, int size) {
      return FileWrite(file_, const_cast<char*>(&bytes[done]), size,
                       static_cast<off_t>(offset + done), WAIT_EVENT_BUFFILE_WRITE);
    });
  }
  void read(uint64_t offset, std::span<char> bytes) override {
    transfer("read from", bytes.size(), [&](size_t done, int size) {
      return FileRead(file_, &bytes[done], size, static_cast<off_t>(offset + done),
                      WAIT_EVENT_BUFFILE_READ);
    });
  }

 private:
  template <typename Step>
  void transfer(const char* verb, size_t bytes, const Step& step) {
    constexpr size_t most_at_once = 1 << 20;
    call([&] {
      for (size_t done = 0; done < bytes;) {
        const auto moved = step(done, static_cast<int>(std::min(bytes - done, most_at_once)));
        if (moved <= 0) {
          ereport(ERROR, errcode_for_file_access(),
                  errmsg("could not %s temporary file \"%s\": %m", verb, FilePathName(file_)));
        }
        done += moved;
      }
    });
  }

  File file_;
};

}  // namespace

std::unique_ptr<spill::TemporaryFile> open_temporary_file() {
  return std::make_unique<ServerFile>();
}

}  // namespace rinse::pg
