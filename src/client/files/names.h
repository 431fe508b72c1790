#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::client {

// The columns that an import adds to a file's own.
constexpr const char* key_column = "row_id";
constexpr const char* file_column = "rinse_file";
constexpr const char* extra_column = "rinse_extra";

// Gives the headings of all the files of one table names that PostgreSQL takes as they are: none
// blank, repeated, overlong or ours. A heading that an earlier file had gets the same name again,
// even in other letter case.
class ColumnNames {
 public:
  void begin_file();
  // For further columns of the file at hand.
  std::vector<std::string> add(std::span<const std::string> header);

 private:
  struct Known {
    std::string heading;
    std::string name;
    bool is_in_file = true;
  };

  // Both give nothing if they cannot.
  std::string reuse(const std::string& heading, bool exactly);
  std::string claim(const std::string& heading, const std::string& suffix);

  // By the heading's loose spelling.
  std::multimap<std::string, Known> known_;
  std::set<std::string> used_ = {"tableoid", "xmin",     "cmin",      "xmax",      "cmax",
                                 "ctid",     key_column, file_column, extra_column};
  size_t columns_in_file_ = 0;
};

}  // namespace rinse::client
