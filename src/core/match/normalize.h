#pragma once

#include <string>

#include "core/column/dictionary.h"
#include "core/match/model.h"
#include "core/parse/date.h"
#include "core/parse/number.h"

namespace rinse::match {

// Brings the values of one column into the form in which a method compares them.
class Normalizer {
 public:
  Normalizer(Method method, const Dictionary& values);

  // Empty for a value that is no evidence. It lasts until the next call.
  std::string_view operator()(std::string_view value);

 private:
  void keep_codes();
  void abbreviate_address();
  void read_date(std::string_view value);
  void read_number(std::string_view value);
  void read_name(std::string_view value);

  Method method_;
  parse::DateOrder date_order_ = parse::DateOrder::unknown;
  parse::DecimalMark decimal_mark_ = parse::DecimalMark::unknown;
  std::string result_;
};

}  // namespace rinse::match
