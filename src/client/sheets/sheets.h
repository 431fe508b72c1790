#pragma once

// rinse review --out and --apply: what waits for a person as a spreadsheet, and their answers back.
//
//   questions   asks the server what waits, or how some of it stands now
//   writer      a line for each question, as .xlsx or CSV
//   reader      finds the lines again, however they were saved
//   judge       makes a decision of a line, or says why it cannot
//   decisions   hands them to the server
//   cells/      the meaning of single cells, without the server
//
// Of a line, only the reference, the answer and the new value count. The other cells are compared
// with the server's, to notice a person's edits, and never reach the table.

#include <cstdint>
#include <string>

#include "client/connection.h"
#include "client/failure.h"

namespace rinse::client::commands {

// A sheet has at most so many lines, which bounds the memory that applying it takes.
constexpr uint32_t max_questions = 100'000;

struct SheetOptions {
  std::string table;
  std::string out_path;
  // "exceptions", "repairs" or "pairs"; empty for all.
  std::string only;
  uint32_t pairs = 50;

  std::string apply_path;
  // Empty for Unicode.
  std::string encoding;
  bool dry_run = false;
};

ExitStatus write_sheet(Connection& connection, const SheetOptions& options, bool json);
ExitStatus apply_sheet(Connection& connection, const SheetOptions& options, bool json);

}  // namespace rinse::client::commands
