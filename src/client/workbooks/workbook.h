#pragma once

// Reads a sheet of an .xlsx or .ods workbook, in memory.
//
//   mend           rewrites what liborcus would lose into what it reads
//   orcus          takes the cells from liborcus
//   cell_text      writes numbers and dates as PostgreSQL reads them
//   text_numbers   settles the numbers that the sheet holds as text
//   workbook       chooses the sheet, and makes records of its rows

#include "client/files/read.h"
#include "client/files/zip.h"

namespace rinse::client {

bool is_workbook(const Zip& zip);

void read_workbook(const Zip& zip, const FileOptions& options, Sink& sink);

}  // namespace rinse::client
