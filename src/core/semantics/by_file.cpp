#include "core/semantics/by_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/host.h"
#include "core/parse/plain.h"
#include "core/semantics/reading_forms.h"

namespace rinse::semantics {
namespace {

constexpr ptrdiff_t files_that_settle = 3;

// By the file's code. `Forms` is DateForms or NumberForms.
template <typename Forms, typename Convention>
Vector<FileVotes> votes_by_file(const Column& column, const Column& files, Convention taken) {
  enum Vote : uint8_t { none, in_favour, against, ambiguous };
  Vector<Vote> by_code;
  InterruptTicker ticker;
  for (Code code = 0; code < column.dictionary.size(); ++code, ticker.tick(64)) {
    Forms forms;
    std::string_view value = parse::trimmed(column.dictionary.value(code));
    // Without the unit of "1,250 kg".
    if (std::is_same_v<Forms, NumberForms> && !value.ends_with(')'))
      value = value.substr(0, value.find_last_of("0123456789") + 1);
    forms.add(value);
    const Ambiguity<Convention> found = forms.ambiguity();
    const Vote shown = found.shown == taken ? in_favour : against;
    by_code.push_back(found.ambiguous                      ? ambiguous
                      : found.shown == Convention::unknown ? none
                                                           : shown);
  }
  Vector<FileVotes> votes(files.dictionary.size());
  for (size_t row = 0; row < column.rows(); ++row, ticker.tick()) {
    const Code code = column.codes[row];
    if (code == null_code || files.codes[row] == null_code) continue;
    FileVotes& file = votes[files.codes[row]];
    file.in_favour += by_code[code] == in_favour ? 1 : 0;
    file.against += by_code[code] == against ? 1 : 0;
    if (by_code[code] == ambiguous) file.ambiguous = code;
  }
  return votes;
}

// Only a column of the same kind is heard: "3,4" may be a list.
template <typename Forms, typename Convention>
void hear_other_columns(std::span<const Column> table, const Column& files, bool of_dates,
                        Convention taken, Vector<FileVotes>& votes) {
  const Vector<FileVotes> own = votes;
  for (const Column& other : table) {
    const profile::Kind kind = profile::infer_type(other.dictionary).kind;
    if (!(of_dates ? profile::has_date(kind) : profile::is_number(kind))) continue;
    const Vector<FileVotes> more = votes_by_file<Forms>(other, files, taken);
    for (size_t i = 0; i < votes.size(); ++i) {
      if (!own[i].is_silent()) continue;
      votes[i].in_favour += more[i].in_favour;
      votes[i].against += more[i].against;
    }
  }
}

template <typename Forms, typename Convention>
std::optional<Doubt> judge_files(std::span<const Column> table, const Column& column,
                                 const Column& files, Convention taken, Convention said) {
  constexpr bool of_dates = std::is_same_v<Forms, DateForms>;
  Vector<FileVotes> votes = votes_by_file<Forms>(column, files, taken);
  const auto is_unsettled = [](const FileVotes& file) {
    return file.ambiguous != null_code && file.is_silent();
  };
  if (taken != Convention::unknown && said != taken && std::ranges::any_of(votes, is_unsettled))
    hear_other_columns<Forms>(table, files, of_dates, taken, votes);
  const Said word = said == taken                 ? Said::the_same
                    : said == Convention::unknown ? Said::nothing
                                                  : Said::another;
  const std::optional<Code> code = doubtful_file(votes, word);
  if (!code) return std::nullopt;
  const FileVotes& file = votes[*code];
  return Doubt{
      fmt::format("{} in the file {} {} {} than the other files have",
                  in_quotes(column.dictionary.value(file.ambiguous)),
                  in_quotes(files.dictionary.value(*code)),
                  file.is_silent() ? "may have another" : "stands among values of another",
                  of_dates ? "date order" : "decimal mark"),
      fmt::format("If all the files have the same, give {} to rinse.set_column. Otherwise clean "
                  "each by itself, or as a further source of rinse.suggest_flow.",
                  of_dates ? "date_order" : "decimal_mark")};
}

}  // namespace

std::optional<Code> doubtful_file(std::span<const FileVotes> votes, Said said) {
  const bool are_of_one_source =
      std::ranges::count_if(votes, &FileVotes::agrees) >= files_that_settle &&
      std::ranges::none_of(votes, &FileVotes::differs);
  const bool trusts_silence =
      said == Said::the_same || (said == Said::nothing && are_of_one_source);
  for (Code code = 0; code < votes.size(); ++code) {
    const FileVotes& file = votes[code];
    if (file.ambiguous != null_code && !file.agrees() && !(file.is_silent() && trusts_silence))
      return code;
  }
  return std::nullopt;
}

std::optional<Doubt> doubt_between_files(std::span<const Column> table, size_t column,
                                         profile::Kind kind, const Conventions& taken,
                                         const ReadingOptions& said) {
  const auto files = std::ranges::find(table, "rinse_file", &Column::name);
  if (files == table.end() || files->dictionary.size() < 2) return std::nullopt;
  if (profile::has_date(kind))
    return judge_files<DateForms>(table, table[column], *files, taken.date_order, said.date_order);
  return judge_files<NumberForms>(table, table[column], *files, taken.decimal_mark,
                                  said.decimal_mark);
}

}  // namespace rinse::semantics
