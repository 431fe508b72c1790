#include "core/match/design.h"

#include <algorithm>

#include "core/align/alignment.h"
#include "core/base/sql_text.h"
#include "core/match/words.h"
#include "core/semantics/describe.h"

namespace rinse::match {
namespace {

using semantics::Detail;
using semantics::Holds;
using Columns = std::vector<const Contents*>;

bool lists(const Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

Names names_of(const Columns& columns) {
  Names names;
  for (const Contents* one : columns) names.push_back(one->column->name);
  return names;
}

std::string label_of(const Names& columns) {
  return joined(columns, ", ", [](const std::string& name) { return name; });
}

semantics::TableInfo describe_columns(const Table& table) {
  std::vector<semantics::ColumnEvidence> evidence;
  for (const Column& column : table.columns) {
    evidence.push_back({column.name, &column.dictionary, column.rows()});
    if (!column.info) continue;
    evidence.back().declared = column.info->declared;
    evidence.back().stated = column.info->stated;
  }
  return semantics::describe(evidence);
}

// How well a column would serve as what each row's thing is called; 0 if not at all.
double fitness_as_title(const Contents& one) {
  const Holds holds = one.info->holds;
  const Method method = one.method();
  const bool is_called = holds == Holds::title || holds == Holds::organization;
  if ((method != Method::text && method != Method::name && !(is_called && one.only_numbers < 1)) ||
      holds == Holds::list || holds == Holds::given_name || holds == Holds::family_name ||
      one.info->detail == Detail::note || (semantics::is_place(holds) && one.variety < 0.8)) {
    return 0;
  }
  const double distinct = one.column->dictionary.size();
  if (!(is_called && one.info->identifies) && one.variety < 0.2 && distinct < 100) return 0;
  // Prose describes a thing rather than names it.
  return one.present * std::sqrt(std::sqrt(one.variety)) * (is_called ? 2 : 1) *
         (is_called && one.info->is_named_so ? 1.5 : 1) * (one.words > 30 ? 0.5 : 1);
}

// Sr. and Jr. in a column of their own. Numerals alone may be anything.
bool holds_generations(const Contents* one) {
  const Dictionary& values = one->column->dictionary;
  constexpr size_t most_suffixes = 30;
  std::string word;
  for (Code code = 0; code < values.size() && values.size() <= most_suffixes; ++code) {
    to_words(values.value(code), word);
    if (word == "jr" || word == "jnr") return true;
  }
  return false;
}

// The columns with the name of a row's person.
struct Person {
  const Contents* given = nullptr;
  const Contents* family = nullptr;
  const Contents* full = nullptr;

  explicit Person(const Columns& columns) {
    for (const Contents* one : columns) {
      const Holds holds = one->info->holds;
      if (!semantics::names_person(holds) || one->info->detail == Detail::middle_name) continue;
      const Contents*& part = holds == Holds::given_name    ? given
                              : holds == Holds::family_name ? family
                                                            : full;
      if (part == nullptr || one->present > 2 * part->present) part = one;
    }
    // Beside a name in parts, it is somebody else's.
    if (full != nullptr && family != nullptr && given != nullptr &&
        full->share_beside(*family) > 0.5)
      full = nullptr;
  }
  const Contents* main() const {
    return full != nullptr ? full : family != nullptr ? family : given;
  }
  bool is_whole() const { return full != nullptr || (given != nullptr && family != nullptr); }
  Input input(const Contents* part) const {
    Input input = part != nullptr ? part->input(Method::name) : Input();
    if (full != nullptr) input.full_name = {full->column->name};
    return input;
  }
};

// How much each part of an address counts.
double share_in_address(const semantics::ColumnInfo& info) {
  switch (info.holds) {
    case Holds::street:
    case Holds::address: return info.detail == Detail::house_number ? 2 : 3;
    case Holds::region: return 0.4;
    case Holds::country: return 0.2;
    default: return 1.5;
  }
}

Role role_of(const Contents& one, bool of_people) {
  if (one.method() == Method::point) return Role::place;
  switch (one.info->holds) {
    case Holds::birth_date: return of_people ? Role::birth : Role::detail;
    case Holds::identifier:
    case Holds::row_id: return Role::identifier;
    case Holds::url: return Role::contact;
    case Holds::event_time:
      return !of_people && one.info->detail == Detail::year ? Role::year : Role::detail;
    default: return Role::detail;
  }
}

}  // namespace

// Takes columns from those that are left, and makes comparisons of them.
class Design::Draft {
 public:
  Draft(const Design& design, const Names& left_out) : design_(design) {
    const Options& options = design.options_;
    for (const Contents& one : design.columns()) {
      const std::string& name = one.column->name;
      const bool is_wanted =
          options.columns_chosen || lists(options.identified_by, name) || is_mapped_by_user(name);
      // Two tables may share a key, unless it merely counts.
      const bool may_be_shared = links() && one.info->holds == Holds::row_id && one.words > 1;
      if ((is_wanted || may_be_shared || !one.is_bookkeeping()) && !lists(left_out, name) &&
          design.comparison_of(name)) {
        left_.push_back(&one);
      }
    }
  }

  // A row's subject is a person, or a thing with a title. A table may have rows of both sorts.
  void add_subject(const Names& joined) {
    const Contents* title = nullptr;
    const Person person(left_);
    double best = 0;
    for (const Contents* one : left_) {
      const double fitness = one == person.full ? 0 : fitness_as_title(*one);
      if (fitness > best) std::tie(title, best) = std::pair(one, fitness);
    }
    const Contents* main = person.main();
    const bool share_rows = title != nullptr && main != nullptr &&
                            title->share_beside(*main) > 0.2 && main->share_beside(*title) > 0.2;
    of_people_ = main != nullptr && (!share_rows || is_subject(person, *title));
    if (of_people_) add_person(person);
    if (of_people_ && share_rows) title = nullptr;

    const Columns texts =
        take([&](const Contents& one) { return lists(joined, one.column->name); });
    if (title != nullptr && lists(joined, title->column->name))
      return add_title(texts, Method::text);
    if (!texts.empty()) add(design_.part_of(names_of(texts), Method::text), Role::detail);
    if (title == nullptr) return;
    std::erase(left_, title);
    add_title({title}, title->words < 1.3 ? Method::name : Method::text);
  }

  void add_contacts() {
    for (const Method method : {Method::phone, Method::email}) {
      const Columns columns = take([&](const Contents& one) { return one.method() == method; });
      if (!columns.empty())
        add(design_.part_of(names_of(columns), method),
            method == Method::email ? Role::email : Role::contact);
    }
  }

  void add_places() {
    for (size_t i = 0; i < left_.size();) {
      const semantics::ColumnInfo& info = *left_[i]->info;
      if (info.whole == semantics::Whole::point && add_point(info.group)) continue;
      const bool has_street = info.holds == Holds::street || info.holds == Holds::address;
      if (!has_street && info.whole != semantics::Whole::address) {
        ++i;
        continue;
      }
      // Streets of no group belong to the first address.
      const auto first = std::ranges::find_if(
          left_, [](const Contents* one) { return one->info->whole == semantics::Whole::address; });
      const int group = first == left_.end() ? 0 : (*first)->info->group;
      add_address(take([&](const Contents& one) {
        return one.info->group == 0
                   ? one.info->holds == Holds::street || one.info->holds == Holds::address
                   : one.info->group == group || one.info == &info;
      }));
    }
  }

  std::vector<Comparison> finish() {
    for (const Contents* one : left_)
      comparisons_.push_back(*design_.comparison_of(one->column->name, role_of(*one, of_people_)));
    const auto place = [&](const Comparison& comparison) {
      return &design_.contents_of(comparison.columns()[0]);
    };
    std::ranges::stable_sort(comparisons_, {}, place);
    const auto given = std::ranges::find(comparisons_, Role::given, &Comparison::role);
    const auto family = std::ranges::find(comparisons_, Role::family, &Comparison::role);
    if (given != comparisons_.end() && family != comparisons_.end())
      given->swaps_with = family - comparisons_.begin();
    return std::move(comparisons_);
  }

 private:
  bool links() const { return design_.tables_.size() == 2; }
  bool is_mapped_by_user(const std::string& name) const {
    return std::ranges::count(design_.options_.mapping, name, &ColumnMapping::column) > 0;
  }

  template <typename Test>
  Columns take(const Test& test) {
    Columns taken;
    std::erase_if(left_, [&](const Contents* one) {
      if (test(*one)) taken.push_back(one);
      return test(*one);
    });
    return taken;
  }

  void add(Part part, Role role) { comparisons_.push_back({part.name, {std::move(part)}, role}); }

  // Or is it the author of the title, or the contact at the firm?
  static bool is_subject(const Person& person, const Contents& title) {
    if (!person.is_whole()) return false;
    if (person.full == nullptr) return true;
    const double lead = person.full->column < title.column ? 0.5 : 1.2;
    return person.full->present * person.full->variety >= lead * title.present * title.variety;
  }

  void add_person(const Person& person) {
    std::optional<Person> other;
    if (links() && !is_mapped_by_user(person.main()->column->name)) {
      Columns all;
      for (const Contents& one : design_.contents_[1]) all.push_back(&one);
      if (Person(all).is_whole()) other.emplace(all);
    }
    const auto generations = std::ranges::find_if(left_, holds_generations);
    const Contents* suffix = links() || generations == left_.end() || !person.is_whole() ||
                                     *generations == person.given || *generations == person.family
                                 ? nullptr
                                 : *generations;
    for (const Role role : {Role::given, Role::family}) {
      const bool is_given = role == Role::given;
      const Contents* own = is_given ? person.given : person.family;
      if (own == nullptr && person.full == nullptr) continue;
      const std::string& column = (own != nullptr ? own : person.full)->column->name;
      Part part = design_.part_of({column}, is_given ? Method::given_name : Method::name);
      part.input = person.input(own);
      if (is_given && suffix != nullptr)
        (own != nullptr ? part.input.columns : part.input.full_name)
            .push_back(suffix->column->name);
      if (own == nullptr) part.name = (is_given ? "given name in " : "family name in ") + column;
      if (own == nullptr && part.other) std::swap(part.other->columns, part.other->full_name);
      if (other) part.other = other->input(is_given ? other->given : other->family);
      add(std::move(part), role);
    }
    for (const Contents* one : {person.given, person.family, person.full, suffix})
      std::erase(left_, one);
  }

  // Numbers tell things apart in what names them. In any other text they only repeat it.
  void add_title(const Columns& columns, Method method) {
    const auto add_part = [&](const char* what, Method how, Role role) {
      Part part = design_.part_of(names_of(columns), how);
      part.name.insert(0, what);
      add(std::move(part), role);
    };
    const auto some_exceed = [&](double Contents::*share, double least) {
      return std::ranges::any_of(columns, [&](const Contents* one) { return one->*share > least; });
    };
    add_part("", method, Role::title);
    // In several columns they are years and positions as well.
    if (columns.size() > 1) return;
    if (some_exceed(&Contents::with_model_codes, 0.05))
      add_part("codes in ", Method::codes_within, Role::title_codes);
    if (some_exceed(&Contents::with_numbers, 0.01))
      add_part("numbers in ", Method::numbers_within, Role::title_numbers);
  }

  bool add_point(int group) {
    const auto degrees = [&](Holds holds) {
      return std::ranges::find_if(left_, [&](const Contents* one) {
        return one->info->group == group && one->info->holds == holds;
      });
    };
    if (degrees(Holds::latitude) == left_.end() || degrees(Holds::longitude) == left_.end())
      return false;
    const Columns both = {*degrees(Holds::latitude), *degrees(Holds::longitude)};
    add(design_.part_of(names_of(both), Method::point), Role::place);
    for (const Contents* one : both) std::erase(left_, one);
    return true;
  }

  void add_address(const Columns& columns) {
    Comparison address{label_of(names_of(columns)), {}, Role::place};
    for (Columns rest = columns; !rest.empty();) {
      // Those that the second table has in one column are read as one text.
      const Contents* one = rest[0];
      const Part alone = design_.part_of({one->column->name}, one->method());
      const Contents* main = one;
      Names names;
      std::erase_if(rest, [&](const Contents* next) {
        const std::optional<Input> other =
            design_.part_of({next->column->name}, next->method()).other;
        const bool joins =
            next == one || (alone.other && other && lists(alone.other->columns, other->columns[0]));
        if (joins) names.push_back(next->column->name);
        if (joins && share_in_address(*next->info) > share_in_address(*main->info)) main = next;
        return joins;
      });
      one = main;
      Part& part = address.parts.emplace_back(design_.part_of(names, one->method()));
      part.share = share_in_address(*one->info);
      part.is_area = one->info->holds != Holds::street && one->info->holds != Holds::address;
    }
    comparisons_.push_back(std::move(address));
  }

  const Design& design_;
  Columns left_;
  bool of_people_ = false;
  std::vector<Comparison> comparisons_;
};

Design::Design(Tables tables, const Options& options) : tables_(tables), options_(options) {
  for (const Table& table : tables) {
    const semantics::TableInfo& info = *infos_.emplace_back(
        table.info != nullptr ? table.info : &own_infos_.emplace_back(describe_columns(table)));
    std::vector<Contents>& contents = contents_.emplace_back();
    for (size_t i = 0; i < table.columns.size(); ++i)
      contents.emplace_back(table.columns[i], info.columns[i]);
  }
  if (tables.size() == 2) pair_columns();
}

const Contents& Design::contents_of(const std::string& column, size_t table) const {
  return contents_[table][&tables_[table].column(column) - tables_[table].columns.data()];
}

// Where the tables cut an address in different places, each column gets all those of the second
// table that have a part of it.
void Design::pair_addresses(const align::Alignment& alignment) {
  const size_t users = mapping_.size();
  for (const align::Correspondence& pair : alignment.pairs) {
    const align::Field& field = alignment.fields[pair.field];
    const align::Field& other = alignment.other_fields[pair.other_field];
    if ((!field.part && !other.part) || !semantics::is_place(field.info.holds)) continue;
    const std::string& name = tables_[0].columns[field.column].name;
    const std::string& other_name = tables_[1].columns[other.column].name;
    const auto clashes = [&](const ColumnMapping& one) {
      return one.column == name || lists(one.other_columns, other_name);
    };
    if (std::ranges::any_of(std::span(mapping_).first(users), clashes)) continue;
    if (mapping_.size() == users || mapping_.back().column != name) mapping_.push_back({name, {}});
    if (!lists(mapping_.back().other_columns, other_name))
      mapping_.back().other_columns.push_back(other_name);
  }
}

// The columns that the user's mapping does not name are paired by their names and values.
void Design::pair_columns() {
  const std::span<const Column> ours = tables_[0].columns;
  const std::span<const Column> theirs = tables_[1].columns;
  mapping_.assign(options_.mapping.begin(), options_.mapping.end());
  const auto offer = [&](const Column& column, const Column& other) {
    const auto clashes = [&](const ColumnMapping& pair) {
      return pair.column == column.name || lists(pair.other_columns, other.name);
    };
    if (std::ranges::none_of(mapping_, clashes)) mapping_.push_back({column.name, {other.name}});
  };
  const auto is_in_theirs = [&](const Column& column) {
    return tables_[1].find(column.name) != nullptr;
  };
  std::optional<align::Alignment> alignment;
  if (ours.size() != theirs.size() || !std::ranges::all_of(ours, is_in_theirs)) {
    alignment = align::align(ours, theirs);
    pair_addresses(*alignment);
  }
  // A column that turns out to say nothing gets no weight, so the name alone is reason enough.
  const bool no_choice = ours.size() == 1 && theirs.size() == 1;
  for (const Column& column : ours) {
    for (const Column& other : theirs) {
      if (no_choice || column.name == other.name) offer(column, other);
    }
  }
  if (!alignment) return;
  for (const align::Correspondence& pair : alignment->pairs) {
    const align::Field& field = alignment->fields[pair.field];
    const align::Field& other = alignment->other_fields[pair.other_field];
    if (!field.part && !other.part && pair.confidence > 0 && !pair.differ_in_grain)
      offer(*field.values, *other.values);
  }

  // A person's name may be whole in one table and in parts in the other.
  const auto is_person = [](const Contents& one) {
    return semantics::names_person(one.info->holds);
  };
  const auto full = std::ranges::find(contents_[1], Holds::full_name,
                                      [](const Contents& one) { return one.info->holds; });
  const auto some =
      full != contents_[1].end() ? full : std::ranges::find_if(contents_[1], is_person);
  for (const Contents& one : contents_[0]) {
    const bool is_paired =
        std::ranges::count(mapping_, one.column->name, &ColumnMapping::column) > 0;
    if (some != contents_[1].end() && is_person(one) && !is_paired && one.info->identifies &&
        one.info->detail == Detail::none &&
        (one.info->holds == Holds::full_name) != (some == full)) {
      mapping_.push_back({one.column->name, {some->column->name}});
    }
  }
}

Part Design::part_of(const Names& columns, Method method) const {
  const auto input_of = [&](const Names& names, size_t table) {
    Input input = contents_of(names[0], table).input(method);
    input.columns = names;
    return input;
  };
  Names others;
  for (const std::string& name : columns) {
    const auto pair = std::ranges::find(mapping_, name, &ColumnMapping::column);
    if (pair == mapping_.end()) continue;
    for (const std::string& other : pair->other_columns) {
      if (!lists(others, other)) others.push_back(other);
    }
  }
  Part part{label_of(columns), method, input_of(columns, 0)};
  if (!others.empty()) part.other = input_of(others, 1);
  return part;
}

std::optional<Comparison> Design::comparison_of(const std::string& column, Role role) const {
  const Contents& contents = contents_of(column);
  if (contents.present == 0 || column == options_.source_column) return std::nullopt;
  Part part = part_of({column}, contents.method());
  if (tables_.size() == 2 && !part.other) return std::nullopt;
  return Comparison{column, {std::move(part)}, role};
}

std::vector<Comparison> Design::comparisons(const Names& left_out, const Names& joined) const {
  Draft draft(*this, left_out);
  draft.add_subject(joined);
  draft.add_contacts();
  draft.add_places();
  return draft.finish();
}

void Design::complete(std::vector<Comparison>& comparisons) const {
  const std::vector<Comparison> designed = this->comparisons();
  for (Comparison& comparison : comparisons) {
    for (Part& part : comparison.parts) {
      if (part.statistics) continue;
      if (part.method == Method::automatic)
        part.method = contents_of(part.input.all_columns()[0]).method();
      if (tables_.size() == 2 && !part.other) part.other = part.input;
      for (size_t table = 0; table < tables_.size(); ++table) {
        Input& input = table == 0 ? part.input : *part.other;
        if (input.conventions == semantics::Conventions())
          input.conventions =
              contents_of(input.all_columns()[0], table).input(part.method).conventions;
      }
    }
    const auto is_like = [&](const Comparison& other) {
      const auto sort_of = [](Method method) {
        return looks_within(method) || method == Method::given_name ? method : Method::automatic;
      };
      return lists(other.columns(), comparison.columns()[0]) &&
             sort_of(other.method()) == sort_of(comparison.method());
    };
    const auto like = std::ranges::find_if(designed, is_like);
    if (comparison.role == Role::detail && like != designed.end()) comparison.role = like->role;
  }
}

}  // namespace rinse::match
