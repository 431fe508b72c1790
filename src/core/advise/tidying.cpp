#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/advise/strays.h"
#include "core/parse/missing.h"
#include "core/parse/plain.h"
#include "core/repair/detectors.h"
#include "core/text/mojibake.h"
#include "core/text/tidy.h"

// The first step: what can be mended in a value by itself, and rows that are no records.
namespace rinse::advise {
namespace {

bool has_lines(std::string_view value) {
  return value.find('\n', value.find_first_not_of(" \r\n")) < value.find_last_not_of(" \r\n");
}

// The stand-ins that repair does not clear.
std::set<std::string> answers_in(const Column& column) {
  std::set<std::string> answers;
  for_each_value(column, [&](std::string_view value, uint64_t /*count*/) {
    if (!parse::is_missing(value)) return;
    std::string tidy = text::tidy(value);
    if (repair::may_be_an_answer(tidy)) answers.insert(std::move(tidy));
  });
  if (!answers.empty() && !profile::is_text(semantics::looks_of(column).kind)) {
    answers.clear();
  }
  for (const std::string_view sign : repair::signs_in(column.dictionary)) answers.emplace(sign);
  return answers;
}

class Tidying {
 public:
  Tidying(Sheet& sheet, Script& script) : sheet_(sheet), script_(script), aside_(sheet.rows()) {}

  void write() {
    const std::string replacements = replace();
    check_extra_fields();
    for (const Strays& strays : find_strays(sheet_)) check_strays(strays);
    for (size_t column = 0; column < sheet_.columns.size(); ++column) check_formats(column);
    drop_rows(sheet_, aside_);
    const semantics::TableInfo table = describe(sheet_);
    for (size_t i = 0; i < sheet_.columns.size(); ++i) {
      if (!sheet_.facts[i].is_fixed()) tidy(i, table.columns[i]);
    }
    if (replacements.empty() && step_.clauses.empty() && step_.select.size() == 1) return;
    if (!replacements.empty()) step_.why += " The replacements that you stored come first.";
    script_.write("MAPPING", step_, sheet_, sheet_.input + replacements);
  }

 private:
  // A column's new value, and the reasons.
  struct Change {
    std::string sql;
    std::vector<std::string> why = {};
  };

  std::string replace() {
    std::vector<std::string> names;
    for (size_t i = 0; i < sheet_.columns.size(); ++i) {
      const format::Review& review = sheet_.facts[i].review;
      if (review.replacements.empty() || sheet_.facts[i].is_fixed()) continue;
      names.push_back(script_.name(sheet_.columns[i].name));
      rewrite(sheet_.columns[i], [&](std::string_view value) -> std::optional<std::string> {
        const Cell result = review.replacement(value).value_or(value);
        return is_null(result) ? std::nullopt : std::optional<std::string>(result);
      });
    }
    if (names.empty()) return {};
    return fmt::format(" WITH REPLACEMENTS ({}){}", joined(names),
                       sheet_.input == sheet_.source ? "" : " OF " + sheet_.source);
  }

  // Returns the rows that have such a value.
  Evidence set_aside(const Column& column, FunctionRef<bool(std::string_view)> is_bad) {
    Evidence found;
    Vector<bool> bad;
    for_each_value(column, [&](std::string_view value, uint64_t count) {
      bad.push_back(is_bad(value));
      if (bad.back()) found.add(value, count);
    });
    for (size_t row = 0; row < column.rows(); ++row) {
      if (column.codes[row] != null_code && bad[column.codes[row]]) aside_[row] = true;
    }
    return found;
  }

  void check(std::string_view condition, std::string_view reason, std::string why) {
    step_.clauses.push_back(
        {fmt::format("CHECK {} ELSE {}", condition, script_.text(reason)), std::move(why)});
  }

  void check_extra_fields() {
    const std::optional<size_t> extra = find_column(sheet_, extra_column);
    if (!extra) return;
    const Evidence found = set_aside(sheet_.columns[*extra], [](std::string_view) { return true; });
    check(fmt::format("{} IS NULL", extra_column), "the row has more fields than the header",
          fmt::format("Values may be in the wrong columns in {}.", counted(found.rows, "row")));
    step_.select[0].sql = fmt::format("* EXCEPT ({})", extra_column);
    drop_column(sheet_, *extra);
  }

  void check_formats(size_t i) {
    const Column& column = sheet_.columns[i];
    const format::Review& review = sheet_.facts[i].review;
    std::vector<std::string> tests;
    for (const auto& [style, marks] : review.marks) {
      std::vector<std::string> formats;
      for (const auto& [format, status] : marks.formats) {
        if (status == format::Status::violates) formats.push_back(script_.text(format));
      }
      if (formats.empty()) continue;
      tests.push_back(fmt::format("rinse.format_of({}{}, '{}') NOT IN ({})",
                                  script_.name(column.name), sheet_.is_text(i) ? "" : "::text",
                                  name_of(style), joined(formats)));
    }
    if (tests.empty()) return;
    const Evidence found =
        set_aside(column, [&](std::string_view value) { return review.violates(value); });
    check(joined(tests, " AND "), column.name + " has a format that is marked as violating",
          fmt::format("You marked these formats. They are in {}.", counted(found.rows, "row")));
  }

  void check_strays(const Strays& strays) {
    const Column& column = sheet_.columns[strays.column];
    set_aside(column, [&](std::string_view value) {
      return std::binary_search(strays.values.begin(), strays.values.end(), value);
    });
    std::vector<std::string> texts;
    texts.reserve(strays.values.size());
    for (const std::string& value : strays.values) texts.push_back(script_.text(value));
    const std::string test =
        texts.size() == 1 ? "<> " + texts[0] : fmt::format("NOT IN ({})", wrapped(texts, 6));
    check(fmt::format("{} {}", script_.name(column.name), test), strays.reason, strays.evidence);
  }

  void tidy(size_t i, const semantics::ColumnInfo& info) {
    Column& column = sheet_.columns[i];
    const std::string name = script_.name(column.name);
    Change change{name};
    if (sheet_.is_text(i)) mend(column, semantics::is_padded(column.dictionary, info), change);
    clear(column, semantics::stand_ins_of(info), sheet_.is_text(i), change);
    if (change.sql != name)
      step_.select.push_back({change.sql + " AS " + name, joined(change.why, "; ")});
  }

  // The column's own words for a missing value, of which some may come only in a later delivery.
  void clear(Column& column, const std::vector<std::string>& words, bool is_text, Change& change) {
    if (words.empty()) return;
    Evidence found;
    rewrite(column, [&](std::string_view value) -> std::optional<std::string> {
      if (!profile::is_listed(value, words)) return std::string(value);
      found.add(value, column.dictionary.count(*column.dictionary.find(value)));
      return std::nullopt;
    });
    std::vector<std::string> texts;
    texts.reserve(words.size());
    for (const std::string& word : words) texts.push_back(script_.text(word));
    change.sql = fmt::format("CASE WHEN btrim({0}{1}) NOT IN ({2}) THEN {0} END", change.sql,
                             is_text ? "" : "::text", wrapped(texts, 6));
    if (found) change.why.push_back(found.told("missing value"));
  }

  // The spaces inside a padded value stay.
  void mend(Column& column, bool is_padded, Change& change) {
    const auto respaced = [&](std::string_view value) {
      return is_padded ? std::string(value) : text::tidy(value);
    };
    Evidence garbled;
    Evidence spaced;
    Evidence stand_ins;
    bool keeps_lines = false;
    const std::set<std::string> answers = answers_in(column);
    const auto is_stand_in = [&](std::string_view value) {
      return parse::is_missing(value) && !answers.contains(text::tidy(value));
    };
    for_each_value(column, [&](std::string_view value, uint64_t count) {
      if (is_stand_in(value)) return stand_ins.add(value, count);
      if (text::is_tidy_ascii(value)) return;
      const std::string decoded = text::fix_encoding(value);
      const std::string tidy = respaced(decoded);
      if (decoded != value) garbled.add(value, count);
      if (tidy != decoded && !has_lines(value)) spaced.add(value, count);
      if (is_stand_in(tidy)) stand_ins.add(value, count);
      keeps_lines |= has_lines(value);
    });

    std::string& sql = change.sql;
    std::vector<std::string>& why = change.why;
    const auto apply = [&](const Evidence& found, std::string_view function, const char* noun) {
      if (!found) return;
      sql = fmt::format("rinse.{}({})", function, sql);
      why.push_back(found.told(noun));
    };
    apply(garbled, "fix_encoding", "garbled value");
    const std::string untidied = sql;
    apply(spaced, "tidy", "badly spaced value");
    if (spaced && keeps_lines) {
      sql = fmt::format(R"(CASE WHEN btrim({}, E' \r\n') LIKE E'%\n%'{}THEN {} ELSE {} END)",
                        script_.name(column.name), "\n      ", untidied, sql);
      why.back() += "; texts of several lines keep their layout";
    }
    const std::string tidied = sql;
    apply(stand_ins, "null_if_missing", "stand-in");
    if (stand_ins && !answers.empty()) {
      std::vector<std::string> texts;
      texts.reserve(answers.size());
      for (const std::string& answer : answers) texts.push_back(script_.text(answer));
      sql = fmt::format("CASE WHEN {0} IN ({1}) THEN {0}\n      ELSE {2} END", tidied,
                        wrapped(texts, 6), sql);
      why.back() += fmt::format("; {} may be an answer", shown(*answers.begin()));
    }
    if (why.empty()) return;
    rewrite(column, [&](std::string_view value) -> std::optional<std::string> {
      std::string result = garbled ? text::fix_encoding(value) : std::string(value);
      if (spaced && !has_lines(value)) result = text::tidy(result);
      return stand_ins && is_stand_in(result) ? std::nullopt : std::optional(result);
    });
  }

  Sheet& sheet_;
  Script& script_;
  Vector<bool> aside_;
  Step step_{"tidied", "Tidy the values, and turn stand-ins into NULL.", {}, {{"*"}}};
};

}  // namespace

void write_tidying(Sheet& sheet, Script& script) { Tidying(sheet, script).write(); }

}  // namespace rinse::advise
