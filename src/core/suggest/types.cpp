#include <fmt/core.h>

#include <algorithm>

#include "core/suggest/conversion.h"

// Which columns get a type, at the price of the rows that do not read as it.
namespace rinse::suggest {
namespace {

constexpr size_t max_stand_ins = 8;

struct Candidate {
  size_t column;
  profile::Looks looks;
  Conversion conversion;
  // Words such as "NA", which are missing only among numbers or dates.
  std::vector<std::string> stand_ins = {};
  Evidence misfits = {};
  // By code.
  Vector<bool> is_misfit = {};
};

void try_out(Candidate& candidate, const Column& column) {
  std::vector<std::string_view> missing;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    candidate.is_misfit.push_back(false);
    if (candidate.conversion.read(value)) return;
    if (candidate.looks.is_missing(value) && missing.size() <= max_stand_ins) {
      missing.push_back(value);
    } else {
      candidate.misfits.add(value, count);
      candidate.is_misfit.back() = true;
    }
  });
  std::sort(missing.begin(), missing.end());
  candidate.stand_ins.assign(missing.begin(), missing.end());
}

// A value that recurs, such as "5+" or "pending", is no slip. Of a few rows, one may be.
bool are_slips(const Candidate& candidate, size_t rows) {
  const Evidence& misfits = candidate.misfits;
  if (misfits.example_rows > std::max<uint64_t>(2, rows / 200)) return false;
  return misfits.rows <= std::max<uint64_t>(rows / 20, std::min<uint64_t>(rows / 5, 2)) &&
         misfits.rows * 4 <= candidate.looks.present;
}

// The rows that do not read, other than those that are `aside` already.
Vector<size_t> further_misfits(const Candidate& candidate, const Column& column,
                               const Vector<bool>& aside) {
  Vector<size_t> rows;
  InterruptTicker ticker;
  for (size_t row = 0; row < column.rows(); ++row, ticker.tick()) {
    const Code code = column.codes[row];
    if (code != null_code && candidate.is_misfit[code] && !aside[row]) rows.push_back(row);
  }
  return rows;
}

// The columns with the fewest misfits come first, while all together cost few rows. Returns those.
Vector<bool> choose_within_budget(std::vector<Candidate>& candidates, const Sheet& sheet) {
  std::vector<Candidate*> cheapest_first;
  for (Candidate& candidate : candidates) {
    if (candidate.misfits) cheapest_first.push_back(&candidate);
  }
  std::stable_sort(cheapest_first.begin(), cheapest_first.end(),
                   [](const auto* a, const auto* b) { return a->misfits.rows < b->misfits.rows; });
  const size_t rows = sheet.rows();
  uint64_t budget = std::max<uint64_t>(rows / 10, std::min<uint64_t>(rows / 4, 4));
  Vector<bool> aside(rows);
  for (Candidate* candidate : cheapest_first) {
    const Vector<size_t> cost =
        further_misfits(*candidate, sheet.columns[candidate->column], aside);
    if (are_slips(*candidate, rows) && cost.size() <= budget) {
      budget -= cost.size();
      for (const size_t row : cost) aside[row] = true;
      continue;
    }
    const Doubt doubt{
        fmt::format("the type {} would set aside {}", candidate->conversion.sql_type,
                    candidate->misfits.told("row")),
        "Give such values a replacement with rinse.set_replacement, or correct them."};
    candidate->conversion = {.doubts = {doubt}};
  }
  return aside;
}

Line line_for(const Candidate& candidate, const Column& column, const Script& script) {
  const Conversion& conversion = candidate.conversion;
  const std::string name = script.name(column.name);
  std::string value = name;
  for (const std::string& stand_in : candidate.stand_ins) {
    value = fmt::format("nullif({}, {})", value, script.text(stand_in));
  }
  std::vector<std::string> why = conversion.remarks;
  if (candidate.misfits) why.push_back("sets aside " + candidate.misfits.told("row"));
  return {fmt::format("{}{}{} AS {}", conversion.opening, value, conversion.closing, name),
          joined(why, "; ")};
}

void convert(const Candidate& candidate, Sheet& sheet) {
  rewrite(sheet.columns[candidate.column], candidate.conversion.read);
  sheet.facts[candidate.column].type = candidate.conversion.type;
  sheet.facts[candidate.column].sql_type = candidate.conversion.sql_type;
}

void explain(const Conversion& conversion, const std::string& column, const Sheet& sheet,
             Script& script) {
  const std::string subject = fmt::format(
      "{} {}", shown(column), conversion.read ? "has a type, but" : "stays text, since");
  for (const Doubt& doubt : conversion.doubts) {
    script.doubt(sheet, fmt::format("column {} {}", subject, doubt.message), doubt.hint);
  }
  if (!conversion.read && !conversion.remarks.empty()) {
    script.say(fmt::format("Column {} {}.", subject, conversion.remarks[0]));
  }
}

}  // namespace

void write_types(Sheet& sheet, Script& script) {
  std::vector<Candidate> candidates;
  for (size_t i = 0; i < sheet.columns.size(); ++i) {
    if (!sheet.is_text(i) || sheet.facts[i].is_key) continue;
    const Column& column = sheet.columns[i];
    const profile::Looks looks = profile::looks_of(column.dictionary, column.name);
    Candidate& candidate =
        candidates.emplace_back(Candidate{i, looks, conversion_of(column, looks, script.options)});
    if (candidate.conversion.read) try_out(candidate, column);
  }
  const Vector<bool> aside = choose_within_budget(candidates, sheet);

  Step step{"typed",
            fmt::format("Give the columns their types. A row that does not read goes to "
                        "typed{}_exceptions.",
                        sheet.suffix),
            {},
            {{"*"}}};
  for (const Candidate& candidate : candidates) {
    const Column& column = sheet.columns[candidate.column];
    explain(candidate.conversion, column.name, sheet, script);
    if (!candidate.conversion.read) continue;
    step.select.push_back(line_for(candidate, column, script));
    convert(candidate, sheet);
  }
  drop_rows(sheet, aside);
  if (step.select.size() > 1) script.write("MAPPING", step, sheet);
}

}  // namespace rinse::suggest
