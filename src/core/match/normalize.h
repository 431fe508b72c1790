#pragma once

#include <optional>
#include <string>

#include "core/match/model.h"

namespace rinse::match {

// Brings values into the form in which a method compares them.
class Normalizer {
 public:
  // With `in_full_name`, a value is a person's full name, of which the method takes its part.
  Normalizer(Method method, const semantics::Conventions& conventions, bool in_full_name = false)
      : method_(method), conventions_(conventions), in_full_name_(in_full_name) {}

  // Empty for a value that is no evidence. It lasts until the next call.
  std::string_view operator()(std::string_view value);

 private:
  void keep_codes();
  void abbreviate_address();
  void read_items(std::string_view value);
  void read_date(std::string_view value);
  void read_number(std::string_view value);
  void read_name(std::string_view value);

  Method method_;
  const semantics::Conventions& conventions_;
  bool in_full_name_;
  std::string result_;
  std::string scratch_;
};

// What parts the values of several columns when they are joined for a method.
char separator_for(Method method);
// Appends a value to those of the columns before it, unless it is missing.
void join_value(std::string& joined, char separator, std::string_view value);

// Degrees north and east, from two numbers in any punctuation.
struct Point {
  double north;
  double east;
};
std::optional<Point> read_point(std::string_view value);

}  // namespace rinse::match
