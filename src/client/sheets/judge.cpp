#include "client/sheets/judge.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/sheets/cells/answer.h"
#include "client/sheets/layout.h"
#include "client/sheets/sheets.h"
#include "client/terminal.h"
#include "core/base/ascii.h"

namespace rinse::client::sheets {
namespace {

// Ends the reading of one line.
struct Unclear {
  std::string why;
};

std::string in_quotes(std::string_view text) {
  size_t end = std::min<size_t>(text.size(), 40);
  while (end < text.size() && (text[end] & 0xC0) == 0x80) --end;
  return fmt::format("\"{}{}\"", text.substr(0, end), end < text.size() ? "..." : "");
}

std::string label_of(const Line& line) {
  const std::string_view key = trimmed(line[at_key]);
  const std::string_view column = trimmed(line[at_column]);
  return fmt::format("{}{}{}{}", key.empty() ? "" : "key ", key,
                     key.empty() || column.empty() ? "" : ", ", column);
}

bool agrees(Word word) { return word == Word::yes || word == Word::tick || word == Word::cross; }

Action action_of(const Line& line, Kind kind, bool has_suggestion) {
  const Word word = word_of(line[at_answer]);
  const std::string answer = in_quotes(trimmed(line[at_answer]));
  const bool has_value = !trimmed(line[at_new_value]).empty();
  if (kind == Kind::pair) {
    if (has_value) throw Unclear{"a pair takes no new value"};
    if (agrees(word) || word == Word::same) return Action::same;
    if (word == Word::no || word == Word::different) return Action::different;
    throw Unclear{answer + " is not same or different"};
  }
  if (has_value) {
    // "No" is to the suggestion, and the new value is the better one. "Yes" could be to either.
    const bool fits = word == Word::none || (has_suggestion ? word == Word::no : agrees(word)) ||
                      (kind == Kind::exception && word == Word::retry);
    if (fits) return Action::correct;
    throw Unclear{fmt::format("it has both the answer {} and a new value; delete one", answer)};
  }
  if (word == Word::clear) return Action::correct;
  if (kind == Kind::exception && word == Word::dismiss) return Action::dismiss;
  if (kind == Kind::exception && word == Word::retry) return Action::retry;
  if (kind == Kind::flow_exception)
    throw Unclear{R"(a flow takes only a "new value" or the answer "clear", not )" + answer};
  if (has_suggestion && agrees(word)) return Action::accept;
  if (kind == Kind::repair && (word == Word::keep || (has_suggestion && word == Word::no)))
    return Action::reject;
  const char* choices = has_suggestion ? "yes, no" : "keep";
  throw Unclear{fmt::format("{} is not {} or clear; a value goes under \"new value\"", answer,
                            kind == Kind::exception ? "dismiss, retry" : choices)};
}

Value value_in(const Json& record, const std::string& column) {
  const Json value = record.value(column, Json());
  return value.is_null() ? Value() : Value(value.get<std::string>());
}

// Whether the server has this decision already.
bool is_made(const Decision& decision, const Question& now) {
  if (decision.reference.kind == Kind::flow_exception) {
    const auto& [column, value] = *decision.cells.begin();
    return now.reference.version == decision.reference.version &&
           value == value_in(now.corrected.contains(column) ? now.corrected : now.record, column);
  }
  if (decision.action == Action::dismiss) return now.status == "dismissed";
  if (decision.action == Action::reject) return now.status == "rejected";
  if (now.status != "resolved" && now.status != "applied") return false;
  if (decision.action == Action::accept) return now.reference.version == decision.reference.version;
  return std::all_of(decision.cells.begin(), decision.cells.end(), [&](const auto& cell) {
    return cell.second ==
           (now.status == "applied" ? now.suggestion : value_in(now.record, cell.first));
  });
}

// Empty if the decision may still be made.
std::string change_since(const Decision& decision, const std::optional<Question>& now) {
  // A pair that has left the list can be decided yet, and the server knows by its version.
  if (decision.reference.kind == Kind::pair) return "";
  if (!now) return "it is no longer in question";
  if (now->status == "stale") return "the cell has been changed";
  const bool is_unedited = now->reference.version == decision.reference.version;
  if (now->status == "accepted" && decision.action == Action::accept && is_unedited) return "";
  // Only the server knows whether 12.5 is the 12.50 that it has written.
  if (now->status == "applied" && decision.action == Action::correct) return "";
  if (now->status == "applied") return "it has been set to " + in_quotes(now->cells[at_suggestion]);
  if (now->status != "open") return "it has been " + now->status;
  for (const auto& [column, value] : decision.cells) {
    if (is_unedited && now->corrected.contains(column))
      return "it has been corrected to " + in_quotes(value_in(now->corrected, column).value_or(""));
  }
  return is_unedited ? "" : "the row has been edited";
}

}  // namespace

void Judge::take(Line line) {
  const std::optional<Reference> reference = reference_from(trimmed(line[at_reference]));
  if (line.is_answered() && ++answered_ > 2 * uint64_t{commands::max_questions}) {
    throw Failure(fmt::format("the sheet has over {} answers", answered_ - 1),
                  "Apply it in parts.");
  }
  if (!reference) {
    if (!line.is_answered()) return;
    return report.add(Outcome::unclear, line.row, label_of(line),
                      "its rinse_ref is missing or altered, so nothing says what it is about");
  }
  if (reference->table != questions_.table_checksum()) {
    throw Failure(fmt::format("row {} of the sheet is about another table than {}", line.row,
                              questions_.table()),
                  "Name the table that it was written for, as it was called then.");
  }
  waiting_.push_back(std::move(line));
  references_.push_back(*reference);
  if (++lines_ % 200 == 0) judge_waiting();
}

void Judge::judge_waiting() {
  const std::vector<std::optional<Question>> now = questions_.look_up(references_);
  for (size_t i = 0; i < waiting_.size(); ++i) judge(waiting_[i], references_[i], now[i]);
  waiting_.clear();
  references_.clear();
  terminal::show_progress(fmt::format("Reading: {} lines", lines_));
}

// The first cell that a person has changed, of those that are not theirs to fill.
std::optional<size_t> Judge::edited_place(const Line& line, const Question& question) const {
  for (size_t place = at_key; place < line.cells.size(); ++place) {
    const bool is_free = place == at_why || (place == at_column && !question.record.is_null());
    if (!is_free && line.cells[place] && !may_be_damage(question.cells[place], line[place]))
      return place;
  }
  return std::nullopt;
}

// A copy of an exception's line may name another of its columns.
std::string Judge::column_of(const Line& line, const Reference& reference,
                             const Question* now) const {
  if (reference.kind == Kind::repair) return now != nullptr ? now->cells[at_column] : "";
  const std::string_view named = trimmed(line[at_column]);
  std::vector<std::string> columns = questions_.columns();
  if (reference.kind == Kind::flow_exception) {
    columns.clear();
    for (const auto& cell : now->record.items()) columns.push_back(cell.key());
  }
  if (std::count(columns.begin(), columns.end(), named) > 0) return std::string(named);
  if (!reference.part.empty() && (named.empty() || may_be_damage(reference.part, named)))
    return reference.part;
  const auto is_named = [&](const std::string& column) {
    return ascii::equal_ignoring_case(column, named);
  };
  if (std::count_if(columns.begin(), columns.end(), is_named) == 1)
    return *std::find_if(columns.begin(), columns.end(), is_named);
  if (named.empty()) throw Unclear{"write the name of the column to change under \"column\""};
  throw Unclear{fmt::format("the table has no column {}", in_quotes(named))};
}

Value Judge::new_value(const Line& line, const std::string& column, const Question* open) {
  if (trimmed(line[at_new_value]).empty()) return std::nullopt;
  const NewValue value = new_value_of(line[at_new_value]);
  if (line.has_unknown_encoding && !ascii::only(value.text)) {
    throw Unclear{
        "the file is not Unicode, so the new value's letters are in doubt; save it as "
        ".xlsx or CSV UTF-8, or name its encoding, as in --encoding WINDOWS-1252"};
  }
  if (value.is_quoted || open == nullptr) return value.text;
  ColumnStyle style =
      line.new_value_type == CellType::text ? ColumnStyle() : questions_.style_of(column);
  style.note(open->record.is_null() ? open->cells[at_value]
                                    : value_in(open->record, column).value_or(""));
  style.note(open->suggestion.value_or(""));
  const std::string_view doubt = doubt_about(value.text, line.new_value_type, style);
  if (doubt.empty()) return value.text;
  throw Unclear{fmt::format("the new value {} {}; type it again between double quotes",
                            in_quotes(value.text), doubt)};
}

Decision Judge::decision_of(const Line& line, const Reference& reference, const Question* now) {
  Decision decision{Action::correct, reference, {}, {line.row}, label_of(line)};
  // Such a line will be reported as gone, whatever its answer.
  const bool is_of_flow = reference.kind == Kind::flow_exception;
  if (now == nullptr && (reference.kind == Kind::repair || is_of_flow)) return decision;
  decision.action = action_of(line, reference.kind, reference.has_suggestion());
  if (decision.action != Action::correct) return decision;
  const std::string column = column_of(line, reference, now);
  const bool is_open = now != nullptr && now->status == "open";
  decision.cells[column] = new_value(line, column, is_open ? now : nullptr);
  if (is_of_flow) decision.former = value_in(now->record, column);
  if (reference.kind == Kind::repair && decision.cells[column] == now->cells[at_value]) {
    decision.action = Action::reject;
    decision.cells.clear();
  }
  return decision;
}

void Judge::judge(const Line& line, const Reference& reference,
                  const std::optional<Question>& now) {
  // Only while the server's cells are those that were written does a difference show an edit.
  const bool is_as_written =
      now && now->status == "open" && now->reference.cells == reference.cells;
  const std::optional<size_t> edited = is_as_written ? edited_place(line, *now) : std::nullopt;
  const auto about_edit = [&] {
    return fmt::format("{} has been changed to {}, but only \"answer\" and \"new value\" are read",
                       in_quotes(now->cells[*edited]), in_quotes(line[*edited]));
  };
  const bool is_to_the_point =
      edited && (*edited < at_record ||
                 (reference.kind != Kind::pair &&
                  std::count(now->marked.begin(), now->marked.end(), *edited - at_record) > 0));
  if (edited && !(is_to_the_point && line.is_answered()))
    report.add(Outcome::ignored_edit, line.row, label_of(line), about_edit());
  if (!line.is_answered()) {
    ++unanswered_;
    return;
  }

  Subject next;
  next.has_cross = word_of(line[at_answer]) == Word::cross;
  has_ticks_ = has_ticks_ || word_of(line[at_answer]) == Word::tick;
  try {
    // The answer may be to the edit, or to another line whose cells a sort has brought here.
    if (is_to_the_point) throw Unclear{about_edit()};
    next.decision = decision_of(line, reference, now ? &*now : nullptr);
    next.why = change_since(next.decision, now);
    if (!next.why.empty()) next.outcome = Outcome::changed;
    if (now && is_made(next.decision, *now)) next.outcome = Outcome::already;
  } catch (const Unclear& unclear) {
    report.add(Outcome::unclear, line.row, label_of(line), unclear.why);
    next.outcome = Outcome::unclear;
    next.why = fmt::format("it waits for row {}, which is about the same thing", line.row);
  }
  // A flow's cells are corrected one by one.
  std::string part = reference.kind == Kind::pair ? reference.part : "";
  if (reference.kind == Kind::flow_exception && !next.decision.cells.empty())
    part = next.decision.cells.begin()->first;
  const auto [entry, is_new] = subjects_.try_emplace({reference.kind, reference.id, part}, next);
  if (!is_new) join(std::move(next), entry->second);
}

void Judge::join(Subject next, Subject& subject) {
  Decision& decision = subject.decision;
  const Action action = next.decision.action;
  const bool adds_up = action == decision.action || std::minmax(action, decision.action) ==
                                                        std::minmax(Action::correct, Action::retry);
  bool conflicts = !adds_up;
  for (const auto& [column, value] : next.decision.cells) {
    conflicts = decision.cells.try_emplace(column, value).first->second != value || conflicts;
  }
  if (next.outcome > subject.outcome && subject.outcome != Outcome::unclear) {
    subject.outcome = next.outcome;
    subject.why = next.why;
  }
  if (next.outcome == Outcome::unclear) return;
  if (conflicts && subject.outcome != Outcome::unclear) {
    subject.outcome = Outcome::unclear;
    subject.why = fmt::format("rows {} and {} give different answers about the same thing",
                              decision.rows[0], next.decision.rows[0]);
  }
  if (action == Action::correct) decision.action = action;
  decision.rows.push_back(next.decision.rows[0]);
  subject.has_cross = subject.has_cross || next.has_cross;
}

std::vector<Decision> Judge::finish() {
  judge_waiting();
  std::vector<Decision> decisions;
  for (auto& [name, subject] : subjects_) {
    if (subject.outcome != Outcome::applied) {
      report.add(subject.outcome, subject.decision, subject.why);
    } else if (subject.has_cross && has_ticks_) {
      report.add(Outcome::unclear, subject.decision, "beside ticks, \"x\" may mean yes or no");
    } else {
      decisions.push_back(std::move(subject.decision));
    }
  }
  subjects_.clear();
  std::sort(decisions.begin(), decisions.end(),
            [](const Decision& a, const Decision& b) { return a.rows[0] < b.rows[0]; });
  return decisions;
}

}  // namespace rinse::client::sheets
