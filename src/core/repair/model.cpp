#include "core/repair/model.h"

// Each cell ends in a zero byte, which no text of PostgreSQL has, and starts with whether it is
// NULL.
namespace rinse::repair {

void pack(Cell cell, std::string& packed) {
  packed.append(is_null(cell) ? "n" : "v").append(cell).push_back('\0');
}

std::string packed(std::span<const Cell> cells) {
  std::string text;
  for (const Cell cell : cells) pack(cell, text);
  return text;
}

std::vector<Cell> unpacked(std::string_view packed) {
  std::vector<Cell> cells;
  for (size_t end = 0; (end = packed.find('\0')) != std::string_view::npos;) {
    cells.push_back(packed[0] == 'n' ? Cell() : packed.substr(1, end - 1));
    packed.remove_prefix(end + 1);
  }
  return cells;
}

Correction FindingStore::copy(Correction correction) {
  Finding& finding = correction.finding;
  for (Cell* text : {&correction.value, &correction.arguments, &finding.reason, &finding.against}) {
    *text = copy(*text);
  }
  if (finding.suggestion) finding.suggestion = copy(*finding.suggestion);
  finding.given = copy(finding.given);
  return correction;
}

}  // namespace rinse::repair
