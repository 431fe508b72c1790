#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/merge/recurrence.h"
#include "core/profile/sketches.h"
#include "core/semantics/keys.h"

// Whether rows that match are duplicates, and which of their values survive.
//
// The matcher says which rows are about one thing, and whether they are its records or rather its
// events, variants or twins. A row that is merged away is worse than a duplicate that stays, so
// this asks for more: no sign at all of events, and columns that can tell namesakes apart.
namespace rinse::advise {
namespace {

using semantics::ColumnInfo;
using semantics::Holds;
using semantics::RowsAre;

constexpr double threshold = 0.9;

// The row's own id, which differs between duplicates. One that they have in common is evidence.
bool is_rows_own(const Column& column, const ColumnInfo& info) {
  const bool is_unique = column.dictionary.size() == profile::total_count(column.dictionary);
  const bool is_made_up_key = info.declared.is_key && (info.declared.type == Type::integer ||
                                                       info.declared.type == Type::label);
  return info.holds == Holds::row_id || is_made_up_key ||
         (info.holds <= Holds::code && info.is_named_so && is_unique);
}

// When and whence the row came, and notes.
bool is_about_the_record(const ColumnInfo& info) {
  return info.holds == Holds::audit_time || info.holds == Holds::source ||
         info.detail == semantics::Detail::note;
}

// Any short text may be taken for a title, so a thing's name must be called one.
bool names_subject(const ColumnInfo& info) {
  return names_person(info.holds) || (is_name(info.holds) && info.is_named_so);
}

bool tells_namesakes_apart(const ColumnInfo& info) {
  return info.holds == Holds::email || info.holds == Holds::phone || info.holds == Holds::street ||
         info.holds == Holds::address || info.holds == Holds::birth_date;
}

// Empty if there is none.
std::string sign_of_events(const Sheet& sheet, const semantics::TableInfo& table) {
  if (table.rows_are == RowsAre::events) return table.why;
  if (semantics::is_named_for_events(sheet.name)) return "the table's name says so";
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (semantics::is_sign_of_event(sheet.columns[i].name, table.columns[i]))
      return fmt::format("they have a column {}", shown(sheet.columns[i].name));
  }
  return {};
}

// Why so many rows that pass for records of one thing may be different things; empty if they are
// not.
std::string objection_to(uint64_t repeats, uint64_t rows, const semantics::TableInfo& table) {
  const auto names = std::ranges::count_if(table.columns, names_subject);
  if (names == 0) return "no column names a person or a thing";
  if (std::ranges::any_of(table.columns, tells_namesakes_apart)) return {};
  const auto has_say = [](const ColumnInfo& info) {
    return info.holds != Holds::row_id && !info.declared.is_key && !is_about_the_record(info);
  };
  if (std::ranges::count_if(table.columns, has_say) < names + 3)
    return "too few columns could tell namesakes apart";
  if (repeats * 5 >= rows) return {};
  return "they are few, and no address, phone or date of birth shows that they are the same";
}

// For rows that objection_to() has let pass as things. Empty if there is none.
std::string sign_of_recurrence(const flow::Duplicates& found, const Merging& merging,
                               const semantics::TableInfo& compared) {
  const std::optional<size_t> time =
      merge::time_of_recurrence(merging.compared, compared, found.model(), true,
                                {found.merged(), merging.rows, found.differing()});
  if (!time) return {};
  return fmt::format("they differ in {}, and so may be events that recur",
                     shown(merging.compared[*time]));
}

// Without the frequencies, which would swamp a program, and in lines.
std::string json_for_program(match::Model model) {
  constexpr size_t room = 72;
  for (match::Comparison& comparison : model.comparisons) {
    for (match::Part& part : comparison.parts) part.statistics = nullptr;
  }
  std::string lines;
  size_t line_start = 0;
  bool in_string = false;
  bool is_escaped = false;
  int depth = 0;
  for (const char c : to_json(model)) {
    lines += c;
    if (c == '"' && !is_escaped) in_string = !in_string;
    is_escaped = c == '\\' && !is_escaped;
    if (in_string) continue;
    depth += (c == '{' || c == '[' ? 1 : 0) - (c == '}' || c == ']' ? 1 : 0);
    const bool ends_part = depth <= 2 && lines.size() > 1 && lines[lines.size() - 2] == '}';
    if (c != ',' || (!ends_part && lines.size() - line_start < room)) continue;
    lines += "\n      ";
    line_start = lines.size();
  }
  return lines;
}

// The columns of a sheet that the matcher takes.
struct Compared {
  Compared(const Sheet& sheet, const semantics::TableInfo& table, bool takes_all) : info(table) {
    info.columns.clear();
    const std::string events = takes_all ? "" : sign_of_events(sheet, table);
    if (takes_all || !events.empty()) {
      info.rows_are = takes_all ? RowsAre::things : RowsAre::events;
      info.is_stated = takes_all;
      info.why = events;
    }
    for (size_t i = 0; i < table.columns.size(); ++i) {
      const ColumnInfo& one = table.columns[i];
      const Column& column = sheet.columns[i];
      // Unless the user has settled it, the matcher needs all that could show two rows to be two.
      const bool is_left_out = takes_all ? is_rows_own(column, one) || is_about_the_record(one)
                                         : sheet.facts[i].is_key && is_rows_own(column, one);
      if (is_left_out || column.dictionary.size() == 0 || is_of_import(column.name)) continue;
      places.push_back(i);
      names.push_back(column.name);
      info.columns.push_back(one);
    }
  }

  // Returns the digest of its rows.
  uint64_t add(Sheet& part, const flow::Verdicts& verdicts, flow::ComparedRows& rows) const {
    std::vector<Column> lent;
    for (const size_t place : places) lent.push_back(std::move(part.columns[place]));
    rows.add({lent, part.keys});
    const uint64_t digest = flow::digest_of({lent, part.keys}, verdicts);
    for (size_t i = 0; i < places.size(); ++i) part.columns[places[i]] = std::move(lent[i]);
    return digest;
  }

  semantics::TableInfo info;
  std::vector<size_t> places;
  Names names;
};

void fit_matcher(const Sheet& sheet, AllRows all_rows, const semantics::TableInfo& info,
                 Merging& merging) {
  const Compared compared(sheet, info, merging.takes_all);
  if (compared.names.empty()) return;
  flow::ComparedRows rows(compared.names, &compared.info, sheet.verdicts);
  uint64_t digest = 0;
  all_rows([&](Sheet& part) { digest += compared.add(part, sheet.verdicts, rows); });
  merging.rows = rows.rows();
  merging.compared = compared.names;
  match::Options options{.threshold = threshold, .columns_chosen = merging.takes_all};
  const Names identity = sheet.stated.identified_by.value_or(Names());
  if (std::ranges::all_of(
          identity, [&](const std::string& name) { return flow::contains(compared.names, name); }))
    options.identified_by = identity;

  flow::Duplicates& found = merging.duplicates.found;
  found = flow::Duplicates(rows, options, merging.takes_all);
  if (!merging.takes_all && found.merged() > 0 && options.identified_by.empty() &&
      found.model().reading.relation == match::Relation::records) {
    std::string why = objection_to(found.merged(), merging.rows, info);
    if (why.empty()) why = sign_of_recurrence(found, merging, compared.info);
    if (!why.empty()) {
      options.model = found.model();
      options.model->reading = {match::Relation::open, std::move(why)};
      found = flow::Duplicates(rows, options);
    }
  }
  if (found.model().comparisons.empty()) {
    merging.compared.clear();
    return;
  }
  merging.model = json_for_program(found.model());
  merging.duplicates.digest = digest + flow::digest_of(sheet.verdicts, merging.model);
}

void list_kept(const flow::Duplicates& found, Plan& plan) {
  std::map<std::string, uint64_t> counts;
  found.for_each([&](const flow::Repeat& repeat) {
    if (repeat.doubt == nullptr) return;
    const auto& [relation, why] = *repeat.doubt;
    const std::string reason =
        relation == match::Relation::open
            ? why
            : fmt::format("they are taken as {} ({})", name_of(relation), why);
    ++counts[reason];
    plan.questions.add(
        {repeat.key,
         {},
         {},
         repeat.first,
         repeat.probability,
         "duplicate",
         fmt::format("it is much like row {}, but both stay, since {}", repeat.first, reason)});
  });
  for (const auto& [reason, count] : counts) {
    plan.doubts.push_back(
        {fmt::format("{} {} much like another, but not merged, since {}", counted(count, "row"),
                     count == 1 ? "is" : "are", reason),
         "rinse.clean_review lists them. If they are duplicates, pass merge => true, or settle "
         "single pairs with rinse.decide."});
  }
}

std::vector<Survivor> plan_survivors(Sheet& sheet, const semantics::TableInfo& table) {
  using merge::Keep;
  for (size_t i = 0; i < table.columns.size(); ++i)
    sheet.columns[i].info = std::make_shared<const ColumnInfo>(table.columns[i]);
  std::vector<Survivor> survivors;
  int groups = 0;
  for (merge::Rule& rule : merge::default_plan(sheet.columns).rules) {
    std::erase_if(rule.columns, [&](size_t i) {
      const ColumnInfo& info = table.columns[i];
      const bool is_first = is_rows_own(sheet.columns[i], info) || info.holds == Holds::source ||
                            sheet.facts[i].type >= Type::other || sheet.facts[i].is_fixed() ||
                            is_of_import(sheet.columns[i].name);
      if (is_first) survivors.push_back({{i}, Keep::first});
      return is_first;
    });
    if (rule.columns.empty()) continue;
    Survivor& survivor = survivors.emplace_back(Survivor{rule.columns, Keep::best});
    // Text would be ordered by its spelling.
    const bool is_extreme = rule.keep == Keep::min || rule.keep == Keep::max;
    if (rule.by && !sheet.is_text(*rule.by)) {
      survivor = {rule.columns, Keep::latest, rule.by};
    } else if (is_extreme && !sheet.is_text(rule.columns[0])) {
      survivor.keep = rule.keep;
    } else if (sheet.facts[rule.columns[0]].sql_type != "text") {
      survivor.keep = Keep::most_common;
    }
    if (rule.columns.size() > 1)
      survivor.variable = unused_name(sheet, fmt::format("whole{}", ++groups));
  }
  return survivors;
}

}  // namespace

void plan_merging(Sheet& sheet, AllRows all_rows, const semantics::TableInfo& table,
                  const Options& options, Plan& plan) {
  std::optional<bool> wish = options.merge;
  if (!wish && options.form_only) wish = false;
  if (!wish && sheet.stated.rows_are == RowsAre::things) wish = true;
  if (wish == false || sheet.rows() < 2) return;
  if (!wish && sheet.stated.rows_are == RowsAre::events) {
    plan.why_unmerged = "set_table says that they are events";
    return;
  }
  const std::optional<size_t> clash = find_column(sheet, "cluster");
  Merging merging{.takes_all = wish.has_value()};
  if (clash) {
    merging.renamed = {"cluster", unused_name(sheet, "source_cluster")};
    sheet.columns[*clash].name = merging.renamed->new_name;
  }
  fit_matcher(sheet, all_rows, table, merging);
  const flow::Duplicates& found = merging.duplicates.found;
  list_kept(found, plan);
  if (merging.compared.empty() || (found.merged() == 0 && !merging.takes_all)) {
    if (found.kept() == 0) plan.why_unmerged = "none repeats another";
    if (clash) sheet.columns[*clash].name = "cluster";
    return;
  }
  for (size_t i = 0; i < sheet.columns.size(); ++i)
    merging.columns.push_back(named_column(sheet, i));
  merging.survivors = plan_survivors(sheet, table);
  plan.merging = std::move(merging);
}

}  // namespace rinse::advise
