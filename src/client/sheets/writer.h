#pragma once

#include <memory>
#include <span>
#include <string>

#include "client/output_file.h"
#include "client/sheets/questions.h"

namespace rinse::client::sheets {

class Writer {
 public:
  virtual ~Writer() = default;

  virtual void add(const Question& question) = 0;
  // Before the file's own finish().
  virtual void finish() {}
};

// Both write the headings at once, and work in flat memory.
std::unique_ptr<Writer> csv_writer(OutputFile& file, std::span<const std::string> headings);
std::unique_ptr<Writer> xlsx_writer(OutputFile& file, std::span<const std::string> headings);

}  // namespace rinse::client::sheets
