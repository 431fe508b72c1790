#pragma once

#include <set>
#include <span>

#include "core/column/arena.h"
#include "core/repair/finding.h"

// What an examination has learned, as plain rows that can be stored in a table and applied to any
// rows with the same columns.
namespace rinse::repair {

// Which cells of its column a correction is for.
enum class Method : uint8_t {
  // Those with its value, in rows whose `given` columns have its arguments.
  value,
  // The others compute a suggestion from any value: see rewrite.h.
  encoding,
  entities,
  escapes,
  spacing,
  unit,
  ungroup,
  date,
  digits,
};

// Some cells as one text, which is equal for equal cells.
void pack(Cell cell, std::string& packed);
std::string packed(std::span<const Cell> cells);
// The cells point into the text.
std::vector<Cell> unpacked(std::string_view packed);

struct Correction {
  // A stage sees the values as the earlier ones have left them.
  uint32_t stage = 0;
  uint32_t column;
  Method method = Method::value;
  Cell value = {};
  // Packed.
  std::string_view arguments = {};
  Finding finding;
};

// Equal for corrections that are for the same cells of one stage.
std::string subject_of(const Correction& correction);

// For temporary files. What is taken points into the bytes, and into `given`.
void put_finding(std::string& bytes, const Finding& finding);
Finding take_finding(std::string_view& bytes, std::vector<size_t>& given);
void put_correction(std::string& bytes, const Correction& correction);
Correction take_correction(std::string_view bytes, std::vector<size_t>& given);

// Owns what findings point to.
class FindingStore {
 public:
  Cell copy(Cell cell) { return is_null(cell) ? cell : texts_.copy(cell); }
  std::span<const size_t> copy(std::span<const size_t> columns) {
    if (columns.empty()) return {};
    return *column_lists_.emplace(columns.begin(), columns.end()).first;
  }
  Correction copy(Correction correction);

 private:
  Arena texts_;
  std::set<std::vector<size_t>> column_lists_;
};

class Model {
 public:
  // Copies it. Add the stages in their order.
  void add(const Correction& correction) { corrections_.push_back(store_.copy(correction)); }
  std::span<const Correction> corrections() const { return corrections_; }

 private:
  Vector<Correction> corrections_;
  FindingStore store_;
};

}  // namespace rinse::repair

template <>
struct rinse::Choices<rinse::repair::Method> {
  static constexpr std::string_view argument = "method";
  static constexpr auto names = std::to_array<std::string_view>(
      {"value", "encoding", "entities", "escapes", "spacing", "unit", "ungroup", "date", "digits"});
};
