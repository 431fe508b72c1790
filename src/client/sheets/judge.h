#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "client/sheets/decisions.h"
#include "client/sheets/reader.h"

namespace rinse::client::sheets {

// Makes decisions of a sheet's lines. It keeps only those that are answered.
class Judge {
 public:
  explicit Judge(Questions& questions) : questions_(questions) {}

  void take(Line line);
  // Those that remain to be made. All other answers are in the report.
  std::vector<Decision> finish();

  uint64_t unanswered() const { return unanswered_; }
  Report report;

 private:
  struct Subject {
    Decision decision;
    // What its lines come to without the server; `applied` if that is still to be seen.
    Outcome outcome = Outcome::applied;
    std::string why;
    bool has_cross = false;
  };

  void judge_waiting();
  void judge(const Line& line, const Reference& reference, const std::optional<Question>& now);
  Decision decision_of(const Line& line, const Reference& reference, const Question* now);
  Value new_value(const Line& line, const std::string& column, const Question* open);
  std::string column_of(const Line& line, const Reference& reference, const Question* now) const;
  std::optional<size_t> edited_place(const Line& line, const Question& question) const;
  void join(Subject next, Subject& subject);

  Questions& questions_;
  std::vector<Line> waiting_;
  std::vector<Reference> references_;
  std::map<std::tuple<Kind, std::string, std::string>, Subject> subjects_;
  uint64_t lines_ = 0;
  uint64_t answered_ = 0;
  uint64_t unanswered_ = 0;
  bool has_ticks_ = false;
};

}  // namespace rinse::client::sheets
