#include <fmt/core.h>

#include <algorithm>

#include "core/advise/advise.h"
#include "core/advise/script.h"
#include "core/column/hash.h"

// A plan as a program in the flow language, with the evidence in its comments.
namespace rinse::advise {
namespace {

// The first line of a program vouches for the rest.
std::string heading_of(std::string_view body) {
  return fmt::format("-- Written by rinse.suggest_flow (seal 1:{:08x}). Edit it freely.\n",
                     static_cast<uint32_t>(hash(body)));
}

std::string literal(const flow::Text& text) { return text ? quote_text(*text) : "NULL"; }

Names literals(const Names& texts) {
  Names quoted;
  for (const std::string& text : texts) quoted.push_back(quote_text(text));
  return quoted;
}

Names identifiers(const Names& columns, const Script& script, std::string_view alias = {}) {
  Names quoted;
  for (const std::string& column : columns)
    quoted.push_back(fmt::format("{}{}{}", alias, alias.empty() ? "" : ".", script.name(column)));
  return quoted;
}

std::string as_text(const NamedColumn& column, const Script& script) {
  return script.name(column.name) + (column.is_text ? "" : "::text");
}

std::string call_of_reader(const semantics::Reading& reading, const std::string& value,
                           const Script& script) {
  const semantics::Reader& reader = reading.reader;
  const auto& [order, mark, first_year, missing] = reader.conventions;
  const std::string_view type = name_of(reading.type);
  std::vector<std::string> arguments = {
      value, fmt::format("NULL::{}", reading.type == semantics::ReadsAs::timestamptz
                                         ? "timestamptz"
                                         : type.substr(0, type.find(' ')))};
  if (order != parse::DateOrder::unknown) {
    arguments.push_back(fmt::format("date_order => '{}'", name_of(order)));
  }
  if (mark != parse::DecimalMark::unknown) {
    arguments.push_back(fmt::format("decimal_mark => '{}'", semantics::sign_of(mark)));
  }
  if (first_year) arguments.push_back(fmt::format("first_year => {}", *first_year));
  if (reader.unit && !reader.unit->empty()) {
    arguments.push_back("unit => " + script.text(*reader.unit));
  }
  if (reader.mixed) arguments.emplace_back("mixed => true");
  if (reader.spelling == semantics::Spelling::any) arguments.emplace_back("codes => true");
  return fmt::format("rinse.read_as({})", joined(arguments));
}

std::string row_of(const flow::ListedRepair& repair) {
  const std::string arguments =
      repair.arguments.empty() ? "NULL"
                               : "ARRAY[" + rinse::joined(repair.arguments, ", ", literal) + ']';
  return fmt::format("({}, {}, '{}', {}, {}, {}, '{}', '{}', {})", repair.stage,
                     quote_text(repair.column), repair.method_name(), literal(repair.value),
                     literal(repair.new_value), arguments, name_of(repair.basis),
                     name_of(repair.kind), quote_text(repair.reason));
}

std::string told(const Mending::Cells& cells) {
  return fmt::format("{}{} {}", counted(cells.count, "cell"), cells.count == 1 ? ":" : ", such as",
                     cells.example);
}

// The steps of one source.
class SourcePrinter {
 public:
  SourcePrinter(const SourcePlan& plan, Script& script)
      : plan_(plan), script_(script), input_(plan.source) {}

  void print() {
    if (plan_.copy) print_copy(*plan_.copy);
    if (plan_.tidies()) print_tidying();
    if (plan_.mending.left_for_review > 0) {
      script_.say(fmt::format("No repair is sure for {}: see rinse.suggest_repairs({}).",
                              counted(plan_.mending.left_for_review, "suspect cell"),
                              quote_text(plan_.source)));
    }
    for (const Doubt& doubt : plan_.doubts) script_.doubt(plan_.name, doubt);
    // Rules come after the repairs, which may satisfy them, and before the types, which they do
    // not expect.
    print_rules("checked", "Set aside the rows that still break your rules.", plan_.checks);
    print_rules(
        "compared",
        "Set aside the rows that break your rules on several rows. Of equals, the first stays.",
        plan_.comparisons);
    for (const Typing& typing : plan_.types) explain(typing);
    print_confirmation();
    if (plan_.converts()) print_types();
  }

 private:
  void map(Step step, std::string_view options = {}) {
    step.name += plan_.suffix;
    input_ = script_.write("MAPPING", step, input_ + std::string(options));
  }

  void print_copy(const std::vector<Renamed>& columns) {
    Names items;
    bool renames = false;
    for (const auto& [name, new_name] : columns) {
      items.push_back(script_.name(name) +
                      (name == new_name ? "" : " AS " + script_.name(new_name)));
      renames |= name != new_name;
    }
    script_.say(renames ? "Flows keep some names of columns to themselves, so this copy has others."
                        : plan_.source + " has no primary key, so this copy numbers its rows.");
    input_ = "numbered" + plan_.suffix;
    script_.write({fmt::format("CREATE QUERY {} AS SELECT {} FROM {};", input_,
                               renames ? joined(items) : "*", plan_.source)});
  }

  // Returns the name of their table.
  std::string print_repairs() {
    const Mending& mending = plan_.mending;
    if (mending.is_stored) {
      const std::string& table = script_.options.repairs_table;
      script_.say(
          fmt::format("The {} repairs are too many to list here, so they are in the table {}.",
                      mending.repairs.size(), table));
      for (const auto& [subject, cells] : mending.cells) {
        script_.comment(
            fmt::format("{}, {}: {}", subject.first, name_of(subject.second), told(cells)), 2);
      }
      return table;
    }
    std::vector<Line> lines;
    auto untold = mending.cells;
    for (const flow::ListedRepair& repair : mending.repairs) {
      lines.push_back({row_of(repair)});
      if (!repair.method) continue;
      if (const auto cells = untold.extract({repair.column, repair.kind}))
        lines.back().why = told(cells.mapped());
    }
    script_.say("Every run makes these repairs and no others. To stop one, delete its line.");
    script_.write({fmt::format("CREATE QUERY repairs{} AS SELECT * FROM (VALUES", plan_.suffix)});
    script_.write_list(lines, 2, "");
    script_.write({fmt::format(") AS repair ({});", flow::repair_columns)});
    return "repairs" + plan_.suffix;
  }

  static Line check(std::string_view condition, std::string_view reason, std::string why = {}) {
    return {fmt::format("CHECK {} ELSE {}", condition, quote_text(reason)), std::move(why)};
  }

  std::string test_for(const NonRecords& non_records) const {
    Names tests;
    if (!non_records.column.empty()) {
      const Names values = literals(non_records.values);
      tests.push_back(
          script_.name(non_records.column) +
          (values.size() == 1 ? " <> " + values[0] : " NOT IN (" + wrapped(values, 6) + ')'));
    }
    if (!non_records.blank.empty())
      tests.push_back(
          fmt::format("NOT ROW({}) IS NULL", wrapped(identifiers(non_records.blank, script_), 6)));
    return joined(tests, "\n    OR ");
  }

  void print_tidying() {
    const bool repairs = !plan_.mending.repairs.empty();
    Step step{"tidied", {}, {}, {{"*"}}};
    if (plan_.misshapen) {
      step.clauses.push_back(check(fmt::format("{} IS NULL", extra_column),
                                   "the row has more fields than the header",
                                   fmt::format("Values may be in the wrong columns in {}.",
                                               counted(*plan_.misshapen, "row"))));
      step.select[0].sql = fmt::format("* EXCEPT ({})", extra_column);
    }
    for (const NonRecords& non_records : plan_.non_records)
      step.clauses.push_back(
          check(test_for(non_records), non_records.reason, non_records.evidence));
    for (const BadFormats& bad : plan_.bad_formats) {
      Names tests;
      for (const auto& [style, formats] : bad.formats) {
        tests.push_back(fmt::format("rinse.format_of({}, '{}') NOT IN ({})",
                                    as_text(bad.column, script_), name_of(style),
                                    joined(literals(formats))));
      }
      step.clauses.push_back(check(
          joined(tests, " AND "), bad.column.name + " has a format that is marked as violating",
          fmt::format("You marked these formats. They are in {}.", counted(bad.rows, "row"))));
    }
    if (step.clauses.empty()) {
      step.why = repairs ? "Make the repairs." : "Nothing needs tidying.";
    } else {
      step.why = repairs ? "Make the repairs, and set some rows aside." : "Set some rows aside.";
    }
    map(step, repairs ? " WITH REPAIRS " + print_repairs() : "");
  }

  // `judged` selects row_id and whether the row offends. The offenders are found once, and held as
  // ranges so that each row is looked up by bisection.
  static std::string unless_among(std::string_view judged) {
    return fmt::format(
        "NOT row_id <@ (\n      SELECT range_agg(int8range(row_id, row_id + 1)) FROM (\n"
        "        {}\n      ) AS judged (row_id, offends) WHERE offends)",
        judged);
  }

  std::string condition_of(const OwnRule& rule) const {
    const Names columns = identifiers(rule.columns, script_);
    const std::string whole_rows =
        fmt::format("{} WHERE num_nulls({}) = 0", input_, joined(columns));
    switch (rule.kind) {
      case OwnRule::Kind::check: break;
      case OwnRule::Kind::unique:
        return unless_among(
            fmt::format("SELECT row_id, row_number() OVER (PARTITION BY {} ORDER BY row_id) > 1\n  "
                        "      FROM {}",
                        joined(columns), whole_rows));
      case OwnRule::Kind::determines:
        return unless_among(fmt::format(
            "SELECT row_id, {0} <> first_value({0}) OVER (PARTITION BY {1} ORDER BY rinse_rows "
            "DESC, row_id)\n"
            "        FROM (SELECT row_id, {2}, count(*) OVER (PARTITION BY {2}) AS rinse_rows\n"
            "              FROM {3}) AS counted",
            columns.back(), joined({columns.begin(), columns.end() - 1}), joined(columns),
            whole_rows));
      case OwnRule::Kind::references:
        return fmt::format(
            "num_nulls({}) > 0 OR EXISTS (\n      SELECT FROM {} AS parent WHERE ({}) = ({}))",
            joined(columns), rule.other_table,
            joined(identifiers(rule.other_columns, script_, "parent")),
            joined(identifiers(rule.columns, script_, input_)));
    }
    return rule.condition;
  }

  void print_rules(std::string name, std::string why, const std::vector<OwnRule>& rules) {
    Step step{std::move(name), std::move(why), {}, {{"*"}}};
    for (const OwnRule& rule : rules) {
      step.clauses.push_back(
          {fmt::format("CHECK ({})\n    ELSE {}", condition_of(rule),
                       quote_text(fmt::format("rule {}: {}", rule.name, rule.complaint)))});
    }
    if (!rules.empty()) map(step);
  }

  void explain(const Typing& typing) {
    const semantics::Reading& reading = typing.reading;
    const std::string subject =
        fmt::format("{} {}", shown(typing.column.name),
                    reading.converts ? "has a type, but" : "stays text, since");
    for (const Doubt& doubt : reading.doubts)
      script_.doubt(plan_.name, {fmt::format("column {} {}", subject, doubt.message), doubt.hint});
    if (!reading.converts && !reading.remarks.empty())
      script_.say(fmt::format("Column {} {}.", subject, reading.remarks[0]));
  }

  // A value such as 04/05 cannot show by itself that a delivery has changed its order.
  void print_confirmation() {
    std::vector<Line> items;
    for (const auto& [column, reading, misfits] : plan_.types) {
      if (reading.to_confirm.empty()) continue;
      items.push_back(
          {fmt::format("rinse.confirm_convention({}, '{}') AS {}", as_text(column, script_),
                       reading.to_confirm, script_.name(column.name))});
    }
    if (items.empty()) return;
    script_.say("Stop if a delivery plainly has another date order or decimal mark.");
    script_.write({fmt::format("CREATE QUERY confirmed{} AS SELECT", plan_.suffix)});
    script_.write_list(items, 4, "");
    script_.write({fmt::format("FROM {};", input_)}, 2);
  }

  void print_types() {
    Step step{"typed",
              fmt::format("Give the columns their types. A row that does not read goes to "
                          "typed{}_exceptions.",
                          plan_.suffix),
              {},
              {{"*"}}};
    for (const auto& [column, reading, misfits] : plan_.types) {
      if (!reading.converts) continue;
      std::string sql = as_text(column, script_);
      if (reading.type != semantics::ReadsAs::text) sql = call_of_reader(reading, sql, script_);
      if (reading.sql_type != name_of(reading.type)) sql += "::" + reading.sql_type;
      Names why = reading.remarks;
      if (misfits) why.push_back("sets aside " + misfits.told("row"));
      step.select.push_back({sql + " AS " + script_.name(column.name), joined(why, "; ")});
    }
    map(step);
  }

  const SourcePlan& plan_;
  Script& script_;
  // What the next step reads.
  std::string input_;
};

class MergingPrinter {
 public:
  MergingPrinter(const Merging& plan, Script& script) : plan_(plan), script_(script) {}

  // Returns the name of its last step.
  std::string print(std::string input) {
    if (const std::optional<Renamed>& renamed = plan_.renamed) {
      const std::vector<Line> select = {{"* EXCEPT (cluster)"},
                                        {"cluster AS " + renamed->new_name}};
      input =
          script_.write("MAPPING", {"members", "A CLUSTERING needs this name.", {}, select}, input);
    }
    const bool has_model = !plan_.model.empty();
    script_.say(fmt::format(
        "Of {}, {} repeat another. {}. {}", counted(plan_.rows, "row"),
        plan_.duplicates.found.merged(),
        has_model ? "Every run matches by this model, whose weights are in bits"
                  : "Those were a sample, so every run learns its model from all rows",
        plan_.takes_all ? "You have said that rows which match are duplicates."
                        : "Rows that match but may be two things, as twins are, stay apart."));
    script_.write({"CREATE CLUSTERING groups FROM " + input});
    // For learned, a model alone says which columns are compared.
    std::string arguments;
    if (!plan_.takes_all || !has_model)
      arguments = wrapped(identifiers(plan_.compared, script_), 4);
    if (has_model) flow::append(arguments, "model => " + quote_text(plan_.model), ",\n    ");
    if (!has_model && plan_.takes_all) arguments += ", threshold => 0.9";
    script_.write(
        {fmt::format("BY {}({});", plan_.takes_all ? "learned" : "duplicates", arguments)}, 2);

    step_.select.resize(plan_.columns.size());
    for (const Survivor& survivor : plan_.survivors) {
      if (survivor.columns.size() > 1) {
        keep_together(survivor);
      } else {
        step_.select[survivor.columns[0]].sql = aggregate(survivor, name(survivor.columns[0]));
      }
    }
    for (size_t i = 0; i < step_.select.size(); ++i) step_.select[i].sql += " AS " + name(i);
    return script_.write("MERGING", step_, "groups");
  }

 private:
  std::string name(size_t column) const { return script_.name(plan_.columns[column].name); }

  std::string aggregate(const Survivor& survivor, std::string_view value) const {
    using enum merge::Keep;
    switch (survivor.keep) {
      case first: return fmt::format("rinse.preferred({}, row_id)", value);
      case latest: return fmt::format("rinse.latest({}, {})", value, name(*survivor.by));
      case min:
      case max: return fmt::format("{}({})", name_of(survivor.keep), value);
      default: return fmt::format("rinse.{}({})", name_of(survivor.keep), value);
    }
  }

  void keep_together(const Survivor& survivor) {
    Names names;
    Names texts;
    for (const size_t i : survivor.columns) {
      const NamedColumn& column = plan_.columns[i];
      names.push_back(name(i));
      texts.push_back(as_text(column, script_));
      step_.select[i].sql = fmt::format("{}[{}]{}", survivor.variable, names.size(),
                                        column.is_text ? "" : "::" + column.sql_type);
    }
    const std::string array = fmt::format("ARRAY[{}]", wrapped(texts, 6));
    const std::string gaps = fmt::format("num_nulls({})", wrapped(names, 6));
    const std::string in_one_case = fmt::format("({0} IN (upper({0}), lower({0})))::int", texts[0]);
    step_.clauses.push_back(
        survivor.by
            ? Line{fmt::format("LET {} = {}\n    FILTER (WHERE {} < {})", survivor.variable,
                               aggregate(survivor, array), gaps, names.size()),
                   "These belong together, so all come from the latest row that has any."}
            : Line{fmt::format("LET {} = rinse.preferred({},\n    ARRAY[{},\n      {}, row_id])",
                               survivor.variable, array, gaps, in_one_case),
                   "These belong together, so all come from one row: the fullest, then one in "
                   "mixed case, then the first."});
  }

  const Merging& plan_;
  Script& script_;
  Step step_{
      "merged",
      "One row for each cluster, with the ids of its first member. The table \"groups\" keeps "
      "every member as it was."};
};

std::string print_splits(const std::vector<Split>& splits, const std::string& input,
                         Script& script) {
  Step step{"split", "Add the parts of names and addresses.", {}, {{"*"}}};
  for (const Split& split : splits) {
    const std::string parsed = script.name(split.variable);
    step.clauses.push_back(
        {fmt::format("LET {} = rinse.{}({})", parsed, split.parser, script.name(split.column)),
         std::string(split.why)});
    for (const auto& [part, column] : split.parts)
      step.select.push_back({fmt::format("({}).{} AS {}", parsed, part, script.name(column))});
  }
  return script.write("MAPPING", step, input);
}

// Those that read only another step. Any that cannot be a view stays a table.
void print_views(const Plan& plan, Script& script) {
  Names steps;
  for (const SourcePlan& source : plan.sources) {
    if (source.copy && source.tidies() && source.mending.repairs.empty())
      steps.push_back("tidied" + source.suffix);
    if (!source.checks.empty()) steps.push_back("checked" + source.suffix);
    if (source.converts()) steps.push_back("typed" + source.suffix);
  }
  if (plan.merging && plan.merging->renamed) steps.emplace_back("members");
  if (plan.merging) steps.insert(steps.end(), {"groups", "merged"});
  if (!plan.splits.empty()) steps.emplace_back("split");
  if (steps.empty()) return;
  script.say("These steps take no room on disk, and compute their rows when they are read.");
  script.write({fmt::format("KEEP {} AS VIEWS;", joined(steps))});
}

}  // namespace

Suggestion print(const Plan& plan, const Options& options) {
  Script script(options);
  Names sizes;
  for (const SourcePlan& source : plan.sources)
    sizes.push_back(fmt::format("{} ({})", source.source, counted(source.rows, "row")));
  script.say(fmt::format(
      "Cleans {}. Each row ends in {}, or with a reason in a step's table of exceptions.",
      joined(sizes, " and "), options.target));
  for (const SourcePlan& source : plan.sources) SourcePrinter(source, script).print();
  script.append(plan.together);

  std::string input = plan.input;
  if (!plan.why_unmerged.empty())
    script.say(fmt::format("No rows are merged: {}.", plan.why_unmerged));
  for (const Doubt& doubt : plan.doubts) script.doubt(plan.name, doubt);
  if (plan.merging) input = MergingPrinter(*plan.merging, script).print(input);
  if (!plan.splits.empty()) input = print_splits(plan.splits, input, script);
  if (plan.keeps_views) print_views(plan, script);
  script.say({});
  script.write({fmt::format("PUBLISH {} AS {};", input, options.target)});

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
