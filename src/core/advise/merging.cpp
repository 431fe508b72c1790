#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/match/matcher.h"
#include "core/merge/plan.h"
#include "core/profile/sketches.h"
#include "core/semantics/keys.h"
#include "core/similarity/measure.h"
#include "core/similarity/tokens.h"
#include "core/text/fold.h"
#include "core/text/utf8.h"

// Whether rows that match are duplicates, and the steps that merge them.
namespace rinse::advise {
namespace {

using match::Row;

// A wrong merge hides a record, which is worse than a duplicate that stays.
constexpr double threshold = 0.9;

using semantics::Holds;
using Infos = std::vector<semantics::ColumnInfo>;

// The row's own id, which differs between duplicates. One that they have in common is evidence.
bool is_rows_own(const Column& column, const semantics::ColumnInfo& info) {
  const bool is_unique = column.dictionary.size() == profile::total_count(column.dictionary);
  const bool is_made_up_key = info.declared.is_key && (info.declared.type == Type::integer ||
                                                       info.declared.type == Type::label);
  return info.holds == Holds::row_id || is_made_up_key ||
         (info.holds <= Holds::code && info.is_named_so && is_unique);
}

// When and whence the row came, notes, and values that cannot be compared.
bool is_about_the_record(const Column& column, const semantics::ColumnInfo& info) {
  return info.holds == Holds::audit_time || info.holds == Holds::source ||
         info.detail == semantics::Detail::note || info.declared.type >= Type::other ||
         column.dictionary.size() == 0;
}

// Any short text may be taken for a title, so a thing's name must be called one.
bool names_subject(const semantics::ColumnInfo& info) {
  return names_person(info.holds) || (is_name(info.holds) && info.is_named_so);
}

bool tells_namesakes_apart(const semantics::ColumnInfo& info) {
  return info.holds == Holds::email || info.holds == Holds::phone || info.holds == Holds::street ||
         info.holds == Holds::address || info.holds == Holds::birth_date;
}

// Why no two rows should be taken for one, whatever they hold; empty if they may be.
std::string objection_to_matching(const Sheet& sheet, const semantics::TableInfo& table,
                                  const std::vector<size_t>& compared) {
  if (table.rows_are == semantics::RowsAre::events) {
    return fmt::format("they are events, of which two may be alike ({})", table.why);
  }
  if (semantics::is_named_for_events(sheet.name)) {
    return "the table's name says that they are events, of which two may be alike";
  }
  for (size_t i = 0; i < table.columns.size(); ++i) {
    if (semantics::is_sign_of_event(sheet.columns[i].name, table.columns[i])) {
      return fmt::format("column {} shows that they are events, of which two may be alike",
                         shown(sheet.columns[i].name));
    }
  }
  size_t names = 0;
  size_t contacts = 0;
  for (const size_t i : compared) {
    names += names_subject(table.columns[i]) ? 1 : 0;
    contacts += tells_namesakes_apart(table.columns[i]) ? 1 : 0;
  }
  if (names == 0) return "no column names a person or a thing";
  return contacts == 0 && compared.size() < names + 3 ? "too few columns could tell namesakes apart"
                                                      : "";
}

// Each row that would be merged away, with the row of its cluster that has the first key.
using Pairs = Vector<std::pair<Row, Row>>;

Pairs find_duplicates(Sheet& sheet, const std::vector<size_t>& compared) {
  std::vector<Column> columns;
  columns.reserve(compared.size());
  for (const size_t i : compared) columns.push_back(std::move(sheet.columns[i]));
  const Vector<uint32_t> clusters =
      match::Matcher({columns, sheet.keys}, {.threshold = threshold, .columns_chosen = true})
          .clusters()
          .numbers;
  for (size_t i = 0; i < compared.size(); ++i) sheet.columns[compared[i]] = std::move(columns[i]);

  constexpr Row none = UINT32_MAX;
  Vector<Row> firsts(clusters.size() + 1, none);
  for (Row row = 0; row < clusters.size(); ++row) {
    Row& first = firsts[clusters[row]];
    if (first == none || match::key_before(sheet.keys.cell(row), sheet.keys.cell(first))) {
      first = row;
    }
  }
  Pairs pairs;
  for (Row row = 0; row < clusters.size(); ++row) {
    if (firsts[clusters[row]] != row) pairs.emplace_back(row, firsts[clusters[row]]);
  }
  return pairs;
}

// Of their first characters, without punctuation and in any order of words.
double likeness(Cell a, Cell b) {
  if (a == b) return 1;
  const std::string x = text::fold(utf8::prefix(a, 100));
  const std::string y = text::fold(utf8::prefix(b, 100));
  constexpr auto edits = similarity::Measure::edits;
  return std::max(similarity::score(edits, x, y),
                  similarity::score(edits, similarity::fingerprint(x), similarity::fingerprint(y)));
}

// Duplicates differ here and there. Rows that nearly always differ in one column are several
// facts about one thing: a hospital's scores, a maker's products.
bool parts_the_pairs(const Column& column, const Pairs& pairs, double least_likeness) {
  const bool is_text = profile::is_text(profile::looks_of(column.dictionary).kind);
  uint64_t tested = 0;
  uint64_t different = 0;
  InterruptTicker ticker;
  for (const auto& [row, first] : pairs) {
    ticker.tick(64);
    const Cell a = column.cell(row);
    const Cell b = column.cell(first);
    if (is_null(a) || is_null(b)) continue;
    ++tested;
    const double least = a.find(' ') == Cell::npos ? 0.85 : least_likeness;
    different += a == b || (is_text && likeness(a, b) > least) ? 0 : 1;
  }
  return different * 3 > tested * 2 && tested * 2 >= pairs.size();
}

// A model that was learned from a few rows may match on next to nothing.
bool have_little_in_common(const Sheet& sheet, const std::vector<size_t>& compared,
                           const Pairs& pairs) {
  uint64_t weak = 0;
  InterruptTicker ticker;
  for (const auto& [row, first] : pairs) {
    int lead = 0;
    for (const size_t i : compared) {
      ticker.tick(64);
      const Cell a = sheet.columns[i].cell(row);
      const Cell b = sheet.columns[i].cell(first);
      if (is_null(a) || is_null(b)) continue;
      // Any two dates are fairly alike as text.
      lead += likeness(a, b) > (sheet.is_text(i) ? 0.7 : 0.85) ? 1 : -1;
    }
    weak += lead < 0 ? 1 : 0;
  }
  return weak * 4 > pairs.size();
}

std::string objection_to_merging(const Sheet& sheet, const Infos& infos,
                                 const std::vector<size_t>& compared, const Pairs& pairs) {
  for (const size_t i : compared) {
    const Column& column = sheet.columns[i];
    // A person goes by many names, but two firms at one address are two.
    const bool names_things = is_name(infos[i].holds) && !names_person(infos[i].holds);
    if (!names_person(infos[i].holds) && !tells_namesakes_apart(infos[i]) &&
        parts_the_pairs(column, pairs, names_things ? 0.75 : 0.6)) {
      return fmt::format("they mostly differ in {}", shown(column.name));
    }
  }
  if (have_little_in_common(sheet, compared, pairs)) return "many agree in few of their columns";
  const bool has_contact = std::ranges::any_of(infos, tells_namesakes_apart);
  if (!has_contact && pairs.size() * 5 < sheet.rows()) {
    return "they are few, and no address, phone or date of birth shows that they are the same";
  }
  return {};
}

class Survivors {
 public:
  Survivors(const Sheet& sheet, const Infos& infos, const Script& script)
      : sheet_(sheet), infos_(infos), script_(script) {}

  // Its items are in the order of the columns.
  Step step() {
    step_.select.resize(sheet_.columns.size());
    for (merge::Rule rule : merge::default_plan(sheet_.columns).rules) {
      // Text would be ordered by its spelling.
      if (rule.by && sheet_.is_text(*rule.by)) rule.by.reset();
      std::erase_if(rule.columns, [&](size_t i) {
        const Type type = sheet_.facts[i].type;
        const bool is_first = is_rows_own(sheet_.columns[i], infos_[i]) || type == Type::other ||
                              type == Type::row || infos_[i].holds == Holds::source;
        if (is_first) step_.select[i].sql = fmt::format("rinse.preferred({}, row_id)", name(i));
        return is_first;
      });
      if (rule.columns.size() > 1) {
        keep_together(rule);
      } else if (!rule.columns.empty()) {
        step_.select[rule.columns[0]].sql = survivor(rule, name(rule.columns[0]));
      }
    }
    for (size_t i = 0; i < step_.select.size(); ++i) step_.select[i].sql += " AS " + name(i);
    return step_;
  }

 private:
  std::string name(size_t column) const { return script_.name(sheet_.columns[column].name); }

  std::string survivor(const merge::Rule& rule, std::string_view value) const {
    if (rule.by) return fmt::format("rinse.latest({}, {})", value, name(*rule.by));
    const bool is_extreme = rule.keep == merge::Keep::min || rule.keep == merge::Keep::max;
    if (is_extreme && !sheet_.is_text(rule.columns[0])) {
      return fmt::format("{}({})", name_of(rule.keep), value);
    }
    const bool is_text = sheet_.facts[rule.columns[0]].sql_type == "text";
    return fmt::format("rinse.{}({})", is_text ? "best" : "most_common", value);
  }

  static std::string in_one_case(std::string_view text) {
    return fmt::format("({0} IN (upper({0}), lower({0})))::int", text);
  }

  void keep_together(const merge::Rule& rule) {
    const std::string whole = unused_name(sheet_, fmt::format("whole{}", step_.clauses.size() + 1));
    std::vector<std::string> names;
    std::vector<std::string> texts;
    for (const size_t i : rule.columns) {
      const bool is_text = sheet_.is_text(i);
      names.push_back(name(i));
      texts.push_back(name(i) + (is_text ? "" : "::text"));
      step_.select[i].sql = fmt::format("{}[{}]{}", whole, names.size(),
                                        is_text ? "" : "::" + sheet_.facts[i].sql_type);
    }
    const std::string array = fmt::format("ARRAY[{}]", wrapped(texts, 6));
    const std::string gaps = fmt::format("num_nulls({})", wrapped(names, 6));
    step_.clauses.push_back(
        rule.by
            ? Line{fmt::format("LET {} = {}\n    FILTER (WHERE {} < {})", whole,
                               survivor(rule, array), gaps, names.size()),
                   "These belong together, so all come from the latest row that has any."}
            : Line{fmt::format("LET {} = rinse.preferred({},\n    ARRAY[{},\n      {}, row_id])",
                               whole, array, gaps, in_one_case(texts[0])),
                   "These belong together, so all come from one row: the fullest, then one in "
                   "mixed case, then the first."});
  }

  const Sheet& sheet_;
  const Infos& infos_;
  const Script& script_;
  Step step_{
      "merged",
      "One row for each cluster, with the ids of its first member. The table \"groups\" keeps "
      "every member as it was."};
};

void write_merging_steps(Sheet& sheet, Script& script, const Infos& infos,
                         const std::vector<size_t>& compared, size_t duplicates) {
  if (const std::optional<size_t> clash = find_column(sheet, "cluster")) {
    sheet.columns[*clash].name = unused_name(sheet, "source_cluster");
    const std::vector<Line> select = {{"* EXCEPT (cluster)"},
                                      {"cluster AS " + sheet.columns[*clash].name}};
    script.write("MAPPING", {"members", "A CLUSTERING needs this name.", {}, select}, sheet);
  }
  std::vector<std::string> names;
  names.reserve(compared.size());
  for (const size_t i : compared) names.push_back(script.name(sheet.columns[i].name));
  script.say(fmt::format("Of {}, {} seem to repeat another. The weights are learned in each run.",
                         counted(sheet.rows(), "row"), duplicates));
  script.write({"CREATE CLUSTERING groups FROM " + sheet.input});
  names.push_back(fmt::format("threshold => {}", threshold));
  script.write({fmt::format("BY learned({});", wrapped(names, 13))}, 2);
  script.write("MERGING", Survivors(sheet, infos, script).step(), sheet, "groups");
}

}  // namespace

bool write_merging(Sheet& sheet, Script& script) {
  std::optional<bool> wish = script.options.merge;
  if (!wish && sheet.stated.rows_are == semantics::RowsAre::things) wish = true;
  if (wish == false || sheet.rows() < 2) return false;
  const semantics::TableInfo table = describe(sheet);
  const Infos& infos = table.columns;
  std::vector<size_t> compared;
  for (size_t i = 0; i < infos.size(); ++i) {
    const Column& column = sheet.columns[i];
    if (!is_rows_own(column, infos[i]) && !is_about_the_record(column, infos[i]))
      compared.push_back(i);
  }
  const std::string objection = objection_to_matching(sheet, table, compared);
  if (compared.empty() || (!wish && !objection.empty())) {
    script.say(fmt::format("No rows are merged: {}.", objection));
    return false;
  }
  const Pairs pairs = find_duplicates(sheet, compared);
  if (!wish && pairs.empty()) {
    script.say("No rows are merged: none repeats another.");
    return false;
  }
  if (const std::string why = wish ? "" : objection_to_merging(sheet, infos, compared, pairs);
      !why.empty()) {
    script.doubt(
        sheet,
        fmt::format("{} much like another, but nothing is merged, since {}",
                    counted(pairs.size(), "row") + (pairs.size() == 1 ? " is" : " are"), why),
        "rinse.dedupe lists them. If they are duplicates, pass merge => true.");
    return false;
  }
  write_merging_steps(sheet, script, infos, compared, pairs.size());
  return true;
}

}  // namespace rinse::advise
