#pragma once

// The sheet's columns. Those of the table follow its own.

#include <array>
#include <string>
#include <string_view>

namespace rinse::client::sheets {

enum Place : size_t {
  at_reference,
  at_question,
  at_answer,
  at_new_value,
  at_key,
  at_column,
  at_value,
  at_suggestion,
  at_why,
  at_record,
};

constexpr std::array<std::string_view, at_record> own_headings = {
    "rinse_ref", "question", "answer", "new value", "key", "column", "value", "suggestion", "why"};

constexpr const char* name_of_sheet = "Review";

// What is left of a heading whatever is done to its case, its spaces and its encoding.
std::string loose_heading(std::string_view heading);
// Its name, unless that could be taken for one of the sheet's own.
std::string heading_of_column(const std::string& name);

}  // namespace rinse::client::sheets
