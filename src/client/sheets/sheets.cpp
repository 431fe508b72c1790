#include "client/sheets/sheets.h"

#include <fmt/core.h>

#include <filesystem>

#include "client/message_json.h"
#include "client/sheets/judge.h"
#include "client/sheets/layout.h"
#include "client/sheets/writer.h"
#include "client/terminal.h"
#include "core/base/ascii.h"
#include "core/base/sql_text.h"

namespace rinse::client::commands {
namespace {

using namespace sheets;

struct Work {
  Kind kind;
  // As in rinse.review_status.
  const char* name;
  const char* finder;
};
constexpr std::array<Work, 3> all_work = {
    {{Kind::exception, "exceptions", nullptr},
     {Kind::pair, "pairs", "SELECT rinse.find_pairs($1)"},
     {Kind::repair, "repairs", "SELECT rinse.find_repairs($1)"}}};

void print_json(Json summary) {
  summary["messages"] = to_json(terminal::said());
  fmt::print("{}\n", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
}

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
  return ascii::equal_ignoring_case(path.extension().string(), extension);
}

bool may_hold_answers(const std::string& path) {
  bool has_answers = false;
  try {
    read_lines(
        path, "", {}, [] {},
        [&](const Line& line) { has_answers = has_answers || line.is_answered(); });
  } catch (const Failure&) {
    return std::filesystem::file_size(path) > 0;
  }
  return has_answers;
}

Json status_of(Connection& connection, const std::string& table, const Work& work) {
  return objects_of(connection, "SELECT * FROM rinse.review_status($1, 1) WHERE work = $2",
                    {table, work.name})
      .at(0);
}

// Looks anew, since the table may have changed. Returns why there is no such work, if there is
// none.
std::string prepare(Connection& connection, const std::string& table, const Work& work,
                    bool can_write) {
  const Json status = status_of(connection, table, work);
  if (!status["why_not"].is_null()) return status["why_not"];
  if (work.finder == nullptr) return "";
  std::string why_not = "this server only reads, and they have not been looked for";
  if (can_write) {
    terminal::show_progress(fmt::format("Looking for {}", work.name));
    connection.run("SAVEPOINT finding");
    try {
      connection.run(work.finder, {table});
      return "";
    } catch (const Failure& failure) {
      // The table has no key, say, or nothing to compare rows by.
      if (failure.sqlstate != "55000" && !failure.sqlstate.starts_with("22")) throw;
      connection.run("ROLLBACK TO finding");
      why_not = failure.what();
    }
  }
  return status["found_at"].is_null() ? why_not : "";
}

class Export {
 public:
  Export(Connection& connection, const SheetOptions& options, Questions& questions, Writer& writer)
      : connection_(connection), options_(options), questions_(questions), writer_(writer) {}

  // Returns the number of lines.
  uint64_t add(const Work& work, bool can_write) {
    if (!options_.only.empty() && options_.only != work.name) return 0;
    const std::string why_not = prepare(connection_, questions_.table(), work, can_write);
    if (!why_not.empty() && !options_.only.empty()) throw Failure(why_not);
    if (!why_not.empty()) {
      terminal::say(fmt::format("the sheet has no {}: {}", work.name, why_not));
      return 0;
    }
    const uint64_t before = lines_;
    bool is_cut = false;
    const auto take = [&](const Question& question) {
      const bool has_enough = work.kind == Kind::pair && lines_ - before == options_.pairs;
      if (has_enough || lines_ == max_questions || bytes_ > max_bytes) {
        terminal::say(fmt::format("more {} wait; {}", work.name,
                                  has_enough
                                      ? "these are the most doubtful, and --pairs N lists more"
                                      : "the sheet is full, so apply it and write another"));
        is_cut = true;
        return false;
      }
      writer_.add(question);
      for (const std::string& cell : question.cells) bytes_ += cell.size() + bytes_of_markup;
      terminal::show_progress(fmt::format("Writing {}: {} lines", options_.out_path, ++lines_));
      return true;
    };
    questions_.list(work.kind, take);
    if (work.kind == Kind::exception && !is_cut) questions_.list(Kind::flow_exception, take);
    terminal::clear_progress();
    return lines_ - before;
  }

 private:
  // So that it stays well within what the reader of workbooks takes, whoever saves it.
  static constexpr uint64_t max_bytes = 200 << 20;
  static constexpr uint64_t bytes_of_markup = 60;

  Connection& connection_;
  const SheetOptions& options_;
  Questions& questions_;
  Writer& writer_;
  uint64_t lines_ = 0;
  uint64_t bytes_ = 0;
};

struct Naming {
  Outcome outcome;
  const char* name;
  const char* words;
};
constexpr std::array<Naming, 6> namings = {{
    {Outcome::applied, "applied", "applied"},
    {Outcome::already, "already_applied", "applied before"},
    {Outcome::unclear, "unclear", "unclear"},
    {Outcome::changed, "changed", "changed meanwhile"},
    {Outcome::refused, "refused", "refused"},
    {Outcome::ignored_edit, "ignored_edits", "edit ignored"},
}};

const Naming& naming_of(Outcome outcome) { return namings.at(static_cast<size_t>(outcome)); }

void print_report(const Judge& judge, const SheetOptions& options) {
  for (const auto& [row, problem] : judge.report.problems()) {
    terminal::say(fmt::format("row {}{}: {}: {}", row,
                              problem.label.empty() ? "" : " (" + problem.label + ")",
                              naming_of(problem.outcome).words, problem.text));
  }
  std::string counts;
  for (const Naming& naming : namings) {
    const uint64_t count = judge.report.count(naming.outcome);
    if (count > 0 || naming.outcome == Outcome::applied)
      counts += fmt::format("{} {}, ", count, naming.words);
  }
  fmt::print("Lines: {}{} without an answer.\n", counts, judge.unanswered());
  constexpr std::array deeds = {"corrected",         "dismissed",   "retried",
                                "suggestions taken", "values kept", "pairs the same",
                                "pairs different"};
  if (!judge.report.actions().empty()) {
    fmt::print("Decided: {}.\n", joined(judge.report.actions(), ", ", [&](const auto& entry) {
                 return fmt::format("{} {}", deeds.at(static_cast<size_t>(entry.first)),
                                    entry.second);
               }));
  }
  if (options.dry_run) {
    fmt::print("That was a dry run, and nothing has been changed.\n");
  } else if (judge.report.has_corrected_a_flow()) {
    fmt::print("A flow uses its corrections when it next runs.\n");
  }
}

Json json_of_report(const Judge& judge, const SheetOptions& options) {
  Json summary = {{"dry_run", options.dry_run}, {"unanswered", judge.unanswered()}};
  for (const Naming& naming : namings) summary[naming.name] = judge.report.count(naming.outcome);
  summary["problems"] = Json::array();
  for (const auto& [row, problem] : judge.report.problems()) {
    summary["problems"].push_back({{"row", row},
                                   {"kind", naming_of(problem.outcome).name},
                                   {"about", problem.label},
                                   {"text", problem.text}});
  }
  return summary;
}

}  // namespace

ExitStatus write_sheet(Connection& connection, const SheetOptions& options, bool json) {
  const std::string& path = options.out_path;
  if (path == "-" || has_extension(path, ".ods") || has_extension(path, ".xls")) {
    throw Failure(fmt::format("cannot write a sheet as \"{}\"", path),
                  "Name a .xlsx or a .csv file. It may come back as .ods too.");
  }
  require_extension(connection);
  OutputFile file(path);
  connection.run("BEGIN");
  connection.run("SET LOCAL jit = off");
  const bool can_write = connection.value("SHOW transaction_read_only") == "off";
  if (can_write) connection.run("SELECT rinse.start_review($1)", {options.table});
  Questions questions(connection, options.table);
  std::vector<std::string> headings(own_headings.begin(), own_headings.end());
  for (const std::string& column : questions.columns())
    headings.push_back(heading_of_column(column));
  const auto writer =
      has_extension(path, ".xlsx") ? xlsx_writer(file, headings) : csv_writer(file, headings);
  Export lines(connection, options, questions, *writer);
  Json summary = {{"table", questions.table()}, {"file", path}};
  for (const Work& work : all_work) summary[work.name] = lines.add(work, can_write);
  writer->finish();
  connection.run("COMMIT");
  if (std::filesystem::is_regular_file(path) && may_hold_answers(path)) set_aside(path);
  file.finish();

  if (json) {
    print_json(summary);
  } else if (summary["exceptions"] == 0 && summary["pairs"] == 0 && summary["repairs"] == 0) {
    fmt::print("Found nothing to ask, so {} has only its headings.\n", path);
  } else {
    fmt::print(R"(Wrote {}. Lines for exceptions: {}, for pairs: {}, for repairs: {}.
Fill in "answer" or "new value" where you can, and bring it back with --apply.
)",
               path, summary["exceptions"].dump(), summary["pairs"].dump(),
               summary["repairs"].dump());
  }
  return success;
}

ExitStatus apply_sheet(Connection& connection, const SheetOptions& options, bool json) {
  require_extension(connection);
  connection.run("BEGIN");
  connection.run("SET LOCAL jit = off");
  connection.run("SELECT rinse.start_review($1)", {options.table});
  Questions questions(connection, options.table);
  std::unique_ptr<Judge> judge;
  read_lines(
      options.apply_path, options.encoding, questions.columns(),
      [&] { judge = std::make_unique<Judge>(questions); },
      [&](Line line) { judge->take(std::move(line)); });
  make_decisions(connection, questions.table(), judge->finish(), judge->report);
  connection.run(options.dry_run ? "ROLLBACK" : "COMMIT");
  if (json) {
    print_json(json_of_report(*judge, options));
  } else {
    print_report(*judge, options);
  }
  return judge->report.problems().empty() ? success : bad_data;
}

}  // namespace rinse::client::commands
