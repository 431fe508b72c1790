#include <gtest/gtest.h>
#include <regex.h>

#include <string>
#include <vector>

#include "core/parse/internet.h"

namespace rinse::parse {
namespace {

// Usual addresses take a short cut. This tries all short texts in each part of one.
TEST(Check, EmailsAgreeWithAPattern) {
  regex_t pattern;
  ASSERT_EQ(regcomp(&pattern, R"(^[-a1_+]+(\.[-a1_+]+)*@([a1]([-a1]*[a1])?\.)+aa+$)",
                    REG_EXTENDED | REG_NOSUB),
            0);
  std::vector<std::string> parts = {""};
  for (size_t i = 0; parts[i].size() < 4; ++i) {
    for (const char c : std::string_view("a1.-_+@ ")) parts.push_back(parts[i] + c);
  }
  for (const std::string& part : parts) {
    for (const std::string& value :
         {part + "@a.aa", "a@" + part + ".aa", "a@a" + part, part + "aa"}) {
      ASSERT_EQ(check_email(value) == Reason::none,
                regexec(&pattern, value.c_str(), 0, nullptr, 0) == 0)
          << value;
    }
  }
  regfree(&pattern);
}

}  // namespace
}  // namespace rinse::parse
