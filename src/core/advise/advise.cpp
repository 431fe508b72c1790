#include "core/advise/advise.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/column/hash.h"

namespace rinse::advise {
namespace {

// The first line of a program vouches for the rest.
std::string heading_of(std::string_view body) {
  return fmt::format("-- Written by rinse.suggest_flow (seal 1:{:08x}). Edit it freely.\n",
                     static_cast<uint32_t>(hash(body)));
}

bool is_reserved(std::string_view name) {
  const Words names = {"row_id", "ctid", "xmin", "xmax", "cmin", "cmax", "tableoid"};
  return (name.starts_with("rinse_") && name != extra_column) ||
         std::find(names.begin(), names.end(), name) != names.end();
}

// A flow reads a table by its key, and has some names of columns to itself.
void write_copy(Sheet& sheet, Script& script) {
  const auto keys = std::count_if(sheet.facts.begin(), sheet.facts.end(),
                                  [](const Facts& facts) { return facts.is_key; });
  const std::optional<size_t> row_id = find_column(sheet, "row_id");
  if (row_id && keys == 1 && sheet.facts[*row_id].is_key &&
      sheet.facts[*row_id].type == Type::integer) {
    drop_column(sheet, *row_id);
  }
  std::vector<std::string> items;
  bool renames = false;
  for (Column& column : sheet.columns) {
    items.push_back(script.name(column.name));
    if (!is_reserved(column.name)) continue;
    column.name = unused_name(sheet, "source_" + column.name);
    items.back() += " AS " + script.name(column.name);
    renames = true;
  }
  if (keys > 0 && !renames) return;
  script.say(
      renames ? "Flows keep some names of columns to themselves, so this copy has others."
              : fmt::format("{} has no primary key, so this copy numbers its rows.", sheet.source));
  sheet.input = "numbered" + sheet.suffix;
  script.write({fmt::format("CREATE QUERY {} AS SELECT {} FROM {};", sheet.input,
                            renames ? joined(items) : "*", sheet.source)});
}

// Rules come after the repairs, which may satisfy them, and before the types, which they do not
// expect. Only the server can tell which rows fail, so the sheet keeps them all.
void write_checks(Sheet& sheet, Script& script) {
  Step step{"checked", "Set aside the rows that still break your rules.", {}, {{"*"}}};
  for (const OwnRule& rule : sheet.rules) {
    const auto is_there = [&](const std::string& name) {
      return find_column(sheet, name).has_value();
    };
    if (rule.obstacle.empty() && std::ranges::all_of(rule.columns, is_there)) {
      step.clauses.push_back(
          {fmt::format("CHECK ({})\n    ELSE {}", rule.condition,
                       script.text(fmt::format("rule {}: {}", rule.name, rule.complaint)))});
      continue;
    }
    script.doubt(
        sheet,
        fmt::format("rule {} is not applied, since {}", shown(rule.name),
                    rule.obstacle.empty() ? "the flow lacks a column of it" : rule.obstacle),
        "rinse.violations lists the rows that break it. To set them aside, end the flow with a "
        "LOAD into a table that has the rule.");
  }
  if (!step.clauses.empty()) script.write("MAPPING", step, sheet);
}

}  // namespace

Suggestion suggest_flow(std::vector<Sheet> sources, const Options& options) {
  Script script(options);
  std::vector<std::string> sizes;
  for (const Sheet& sheet : sources) {
    sizes.push_back(fmt::format("{} ({})", sheet.source, counted(sheet.rows(), "row")));
  }
  script.say(fmt::format(
      "Cleans {}. Each row ends in {}, or with a reason in a step's table of exceptions.",
      joined(sizes, " and "), options.target));

  for (size_t i = 0; i < sources.size(); ++i) {
    Sheet& sheet = sources[i];
    if (sources.size() > 1) sheet.suffix = fmt::format("_{}", i + 1);
    write_copy(sheet, script);
    write_tidying(sheet, script);
    write_repairs(sheet, script);
    write_checks(sheet, script);
    write_types(sheet, script);
    ensure_step(sheet, script);
  }
  Sheet sheet =
      sources.size() > 1 ? write_union(std::move(sources), script) : std::move(sources[0]);
  write_parts(sheet, script, write_merging(sheet, script));
  script.say({});
  script.write({fmt::format("PUBLISH {} AS {};", sheet.input, options.target)});

  Suggestion suggestion = script.finish();
  suggestion.program.erase(0, 1);
  suggestion.program.insert(0, heading_of(suggestion.program));
  return suggestion;
}

bool is_unedited(std::string_view program) {
  const size_t body = program.find('\n') + 1;
  return program.substr(0, body) == heading_of(program.substr(body));
}

}  // namespace rinse::advise
