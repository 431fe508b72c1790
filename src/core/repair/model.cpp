#include "core/repair/model.h"

#include "core/base/spill.h"

namespace rinse::repair {
namespace {

struct FixedFields {
  Fault fault;
  Basis basis;
  Action action;
  bool is_final;
  bool has_suggestion;
  uint16_t given;
  double suspicion;
  double confidence;
};

}  // namespace

// Each cell ends in a zero byte, which no text of PostgreSQL has, and starts with whether it is
// NULL.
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

std::string subject_of(const Correction& correction) {
  std::string subject;
  spill::put(subject, correction.column);
  spill::put(subject, correction.value);
  spill::put(subject, correction.finding.given.size());
  for (const size_t column : correction.finding.given) spill::put(subject, column);
  return subject.append(correction.arguments);
}

void put_finding(std::string& bytes, const Finding& finding) {
  spill::put(bytes, FixedFields{finding.fault, finding.basis, finding.action, finding.is_final,
                                finding.suggestion.has_value(),
                                static_cast<uint16_t>(finding.given.size()), finding.suspicion,
                                finding.confidence});
  for (const Cell text : {finding.suggestion.value_or(Cell()), finding.reason, finding.against})
    spill::put(bytes, text);
  for (const size_t column : finding.given) spill::put(bytes, static_cast<uint16_t>(column));
}

Finding take_finding(std::string_view& bytes, std::vector<size_t>& given) {
  const auto fields = spill::take<FixedFields>(bytes);
  const auto suggestion = spill::take<Cell>(bytes);
  const auto reason = spill::take<Cell>(bytes);
  const auto against = spill::take<Cell>(bytes);
  given.resize(fields.given);
  for (size_t& column : given) column = spill::take<uint16_t>(bytes);
  return {fields.fault,
          fields.basis,
          fields.has_suggestion ? std::optional(suggestion) : std::nullopt,
          reason,
          against,
          given,
          fields.suspicion,
          fields.confidence,
          fields.action,
          fields.is_final};
}

void put_correction(std::string& bytes, const Correction& correction) {
  spill::put(bytes, correction.stage);
  spill::put(bytes, correction.column);
  spill::put(bytes, correction.method);
  for (const Cell text : {correction.value, correction.arguments}) spill::put(bytes, text);
  put_finding(bytes, correction.finding);
}

Correction take_correction(std::string_view bytes, std::vector<size_t>& given) {
  // The elements of a braced list are evaluated in their order.
  return {spill::take<uint32_t>(bytes), spill::take<uint32_t>(bytes), spill::take<Method>(bytes),
          spill::take<Cell>(bytes),     spill::take<Cell>(bytes),     take_finding(bytes, given)};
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
