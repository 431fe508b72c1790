// Takes the place of orcus.cpp where the library is missing, or has another interface.

#include "client/failure.h"
#include "client/workbooks/book.h"

namespace rinse::client {

void read_with_orcus(std::string_view /*package*/, Book& /*book*/) {
  throw Failure("the file is a workbook, and this rinse was built without liborcus 0.17",
                "Save the sheet as CSV.");
}

}  // namespace rinse::client
