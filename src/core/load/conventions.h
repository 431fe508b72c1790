#pragma once

#include <string>
#include <string_view>

#include "core/base/function_ref.h"
#include "core/semantics/reading.h"
#include "core/semantics/reading_forms.h"

// How a load reads a column, by the rules of core/semantics/reading.h. The target gives the type.
// Most values mean the same whatever the column's conventions, so a column is studied, in one more
// pass, only once a value turns up that depends on them.
namespace rinse::load {

struct Conventions {
  enum class Family { other, number, date };

  // For text that PostgreSQL has printed.
  static Conventions canonical(Family family);
  // Back from name().
  static Conventions named(Family family, std::string_view name);
  // All that retry needs: "dmy", "comma unit=€" and so on. Empty when nothing is known.
  std::string name() const;

  // Takes the owner's word where nothing is known yet.
  void obey(const semantics::Setting& setting);

  // Whether it is time to study the whole column. Call it for each value until it is `settled`.
  bool calls_for_study(std::string_view value);

  Family family = Family::other;
  bool settled = false;
  // The text is that of values which had a type, and not what somebody wrote.
  bool printed = false;
  // N/A and the like are faults, and not NULL.
  bool as_written = false;
  // Its values are arrays or ranges of dates.
  bool in_items = false;
  // It is `mixed` unless its order or mark has been stated.
  semantics::Reader reader = {.mixed = true, .spelling = semantics::Spelling::any};
  // A locale's, for a column whose values do not show theirs.
  semantics::Conventions fallback = {};
  // Values must read as this too.
  semantics::ReadsAs stated_type = semantics::ReadsAs::text;
  // Numbers without a unit, before the study.
  uint64_t bare_numbers = 0;
};

// Gathers what the values of a column show.
class Study {
 public:
  explicit Study(Conventions& conventions);

  // With the name of its file, if the rows came from several.
  void add(std::string_view value, Cell file = {});

  struct Context {
    std::string_view column_name;
    // Is called only if the values leave something open.
    FunctionRef<semantics::ColumnInfo()> describe;
    FunctionRef<int()> this_year;
    // Whether numbers without a unit have been converted already.
    bool has_read_bare_numbers = false;
  };
  // Returns what the caller should hear of. Throws if the values contradict a stated convention. So
  // it does if they leave one open, unless so few need it that they are better set aside as
  // outliers. And it does if one file would be read by the convention of another.
  std::vector<semantics::Doubt> settle(const Context& context);

 private:
  struct Forms {
    semantics::DateForms dates;
    semantics::NumberForms numbers;
  };

  void examine_pending();
  template <typename Convention, typename Member>
  void require_files_agree(Member Forms::*forms, Convention semantics::Conventions::*member,
                           const Context& context) const;
  template <typename Convention>
  Convention settled(const semantics::Ambiguity<Convention>& found,
                     Convention semantics::Conventions::*member, const Context& context,
                     std::vector<semantics::Doubt>& doubts) const;

  Conventions& conventions_;
  semantics::Conventions stated_;
  semantics::DateForms dates_;
  semantics::NumberForms numbers_;
  uint64_t values_ = 0;
  // Values recur, and are looked at once for all their rows.
  Dictionary pending_;
  // What each file shows by itself. The pending values are all of one.
  Dictionary files_;
  Vector<Forms> by_file_;
  Code pending_file_ = null_code;
};

}  // namespace rinse::load
