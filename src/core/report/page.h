#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rinse::report {

// A user's text, made safe for an element or a quoted attribute, and cut if it is very long.
std::string escaped(std::string_view text, size_t max_characters = 600);

// With thousands separators.
std::string grouped(uint64_t number);

struct Grid {
  enum class Style { text, number, code };
  struct Heading {
    std::string title;
    Style style = Style::text;
  };

  std::vector<Heading> headings;
  std::vector<std::vector<std::optional<std::string>>> rows;
};

// One HTML page that needs no other file. Only markup() takes anything but plain text.
class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  void heading(int level, std::string_view text);
  void note(std::string_view text);
  // On a narrow screen each row becomes a block of labelled lines.
  void grid(const Grid& grid, std::string_view if_empty);
  void markup(std::string_view html) { html_ += html; }

  std::string finish() &&;

 private:
  std::string html_;
};

}  // namespace rinse::report
