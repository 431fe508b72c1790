#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/function_ref.h"

namespace rinse::semantics {

// The lines of names.txt.
void for_each_name_entry(FunctionRef<void(std::string_view labels, std::string_view entry)> visit);

// Folded. CustomerID2 has three.
std::vector<std::string> split_words(std::string_view name);
std::string singular(std::string word);

// The name of a column or a table, with the habits of its author taken out: CustomerID,
// customers_id and cust_key have the same words.
struct Name {
  explicit Name(std::string_view name);

  // Folded and in the singular.
  std::vector<std::string> written;
  // The same, with the usual word for each synonym.
  std::vector<std::string> words;

  bool has(std::string_view word) const;
};

// 1 for equal words, less for an abbreviation or a slip, 0 for unrelated ones.
double word_likeness(std::string_view a, std::string_view b);

// Between 0 and 1.
double likeness(const Name& a, const Name& b);

std::string run_together(const std::vector<std::string>& words);

}  // namespace rinse::semantics
