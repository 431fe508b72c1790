#include "core/align/wholes.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <set>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "core/parse/missing.h"
#include "core/parse/name_words.h"
#include "core/semantics/name_likeness.h"
#include "core/text/fold.h"
#include "core/text/words.h"

namespace rinse::align {
namespace {

using semantics::ColumnInfo;
using semantics::Detail;
using semantics::Holds;
using PartSet = std::bitset<part_count>;

constexpr size_t values_tried = 2000;
// Of a column of names: the most words that may land in the part where the other table never has
// them, for each that lands where it does.
constexpr double most_misplaced = 0.2;
// The share of streets or family names in common that shows two wholes to be about one thing.
constexpr double telling_overlap = 0.1;

size_t bit(Part part) { return static_cast<size_t>(part); }

// Those with the lowest hashes, which two columns agree on.
std::vector<std::string_view> draw_values(const Column& column) {
  Vector<std::pair<uint64_t, std::string_view>> all;
  InterruptTicker ticker;
  const uint64_t limit = UINT64_MAX / (column.dictionary.size() / values_tried + 1);
  for (Code code = 0; code < column.dictionary.size(); ++code, ticker.tick(16)) {
    const std::string_view value = column.dictionary.value(code);
    if (hash(value) <= limit && !parse::is_missing(value)) all.emplace_back(hash(value), value);
  }
  interruptible_sort(all);
  std::vector<std::string_view> values;
  for (const auto& entry : all) values.push_back(entry.second);
  return values;
}

// The part that a column holds, or mainly holds.
std::optional<Part> main_part(const ColumnInfo& info) {
  if (info.detail == Detail::middle_name) return Part::middle_name;
  if (info.detail == Detail::house_number) return Part::house_number;
  switch (info.holds) {
    case Holds::given_name: return Part::given_name;
    case Holds::family_name:
    case Holds::full_name: return Part::family_name;
    case Holds::street:
    case Holds::address: return Part::street;
    case Holds::city: return Part::city;
    case Holds::region: return Part::region;
    case Holds::postal_code: return Part::postal_code;
    case Holds::country: return Part::country;
    default: return std::nullopt;
  }
}

// Only its name shows that a column has a piece of the family name beside it.
std::optional<Part> piece_of_family_name(const Field& field) {
  const semantics::ComparableName name(field.values->name);
  if (name.is_of_second_family_name()) return Part::second_family_name;
  return name.is_of_name_particle() ? std::optional(Part::particle) : std::nullopt;
}

// A column of a name or an address.
struct Member {
  size_t column;
  // The parts that most of its values have.
  PartSet usual = {};
  // Those that some have, and so how it would be split.
  Layout layout = {};

  bool is_compound() const { return usual.count() > 1; }
};

// How the column splits, if it is taken to be mainly this part.
Member member_as(const Field& field, Part part) {
  using enum Part;
  Member member{field.column};
  member.usual.set(bit(part));
  Layout all;
  if (part == family_name && field.info.holds != Holds::family_name)
    all = {title, given_name, family_name, suffix};
  if (part == street) all = {street, city, region, postal_code, country};
  if (part == city || part == postal_code) all = {city, region, postal_code, country};
  if (all.empty() || field.info.stated.leave_alone ||
      field.info.declared.type != semantics::Declared::Type::text)
    return member;

  const std::vector<std::string_view> values = draw_values(*field.values);
  std::map<Part, size_t> counts;
  for (const std::string_view value : values) {
    check_interrupts();
    const Pieces pieces = split(value, all);
    for (const Part one : all) counts[one] += pieces[one].empty() ? 0 : 1;
  }
  PartSet usual;
  for (const Part one : all) {
    usual[bit(one)] = counts[one] * 2 > values.size();
    if (counts[one] > 0 || one == all[is_of_name(part) ? 1 : 0]) member.layout.push_back(one);
  }
  if (usual.count() > 1) member.usual = usual;
  if (!member.is_compound()) member.layout = part == street ? Layout{street} : Layout();
  return member;
}

Member member_of(const Field& field, Part part) {
  Member member = member_as(field, part);
  // Where streets are the exception, "S Fork MN" is none.
  return part == Part::street && !member.usual[bit(part)] ? member_as(field, Part::city) : member;
}

// The columns of one name or one address.
struct Whole {
  bool is_name;
  std::vector<Member> members = {};
  // Its own table does not show it to be a name, but the other table's names may.
  bool is_tentative = false;

  PartSet parts() const {
    PartSet all;
    for (const Member& member : members) all |= member.usual;
    return all;
  }
  const Member* with(Part part) const {
    const auto found =
        std::ranges::find_if(members, [&](const Member& one) { return one.usual[bit(part)]; });
    return found == members.end() ? nullptr : &*found;
  }
};

// Looks for what a table seems to lack among its columns of plain text: the town of a street, and
// names that are foreign or written back to front.
void add_unrecognized(const Fields& fields, std::vector<Whole>& wholes) {
  const bool has_name = std::ranges::any_of(wholes, &Whole::is_name);
  for (const Field& field : fields) {
    const Holds holds = field.info.holds;
    if (main_part(field.info) || field.info.stated.holds) continue;
    if (!has_name && (holds == Holds::title || holds == Holds::text)) {
      Member member = member_as(field, Part::family_name);
      if (member.is_compound()) wholes.push_back({true, {std::move(member)}, true});
    }
    for (Whole& whole : wholes) {
      const Member* street = whole.with(Part::street);
      if (street == nullptr || street->column + 1 != field.column || whole.parts().count() > 1)
        continue;
      Member member = member_as(field, Part::city);
      if (member.usual[bit(Part::city)] && member.usual[bit(Part::region)] &&
          member.usual[bit(Part::postal_code)])
        whole.members.push_back(std::move(member));
    }
  }
}

// Each joins the nearest column of family names.
void add_pieces_of_family_names(const Fields& fields, std::vector<Whole>& wholes) {
  for (const Field& field : fields) {
    const std::optional<Part> part = piece_of_family_name(field);
    if (!part) continue;
    Whole* nearest = nullptr;
    size_t least = SIZE_MAX;
    for (Whole& whole : wholes) {
      const Member* family = whole.with(Part::family_name);
      if (family == nullptr || whole.with(*part) != nullptr) continue;
      const size_t distance =
          std::max(family->column, field.column) - std::min(family->column, field.column);
      if (distance == 0 || distance >= least) continue;
      nearest = &whole;
      least = distance;
    }
    if (nearest != nullptr) nearest->members.push_back({field.column, PartSet().set(bit(*part))});
  }
}

std::vector<Whole> wholes_of(const Fields& fields) {
  std::vector<Whole> wholes;
  std::map<int, size_t> by_group;
  for (const Field& field : fields) {
    const std::optional<Part> part = main_part(field.info);
    if (!part || field.values->dictionary.size() == 0 || piece_of_family_name(field)) continue;
    Member member = member_of(field, *part);
    // A full name that cannot be split is no family name.
    if (field.info.holds == Holds::full_name && !member.is_compound()) continue;
    const size_t place = field.info.group == 0
                             ? wholes.size()
                             : by_group.try_emplace(field.info.group, wholes.size()).first->second;
    if (place == wholes.size()) wholes.push_back({is_of_name(*part)});
    // A second line of the street, or a city beside an address that has it, stays as it is.
    if ((wholes[place].parts() & member.usual).none())
      wholes[place].members.push_back(std::move(member));
  }
  add_pieces_of_family_names(fields, wholes);
  add_unrecognized(fields, wholes);
  return wholes;
}

// A whole with the table that has it.
struct Placed {
  const Fields& fields;
  Whole& whole;

  const ColumnInfo& info() const { return fields[whole.members[0].column].info; }

  // Folded, from a draw of the values.
  std::set<std::string> pieces(Part part) const {
    std::set<std::string> found;
    const Member* member = whole.with(part);
    if (member == nullptr) return found;
    for (const std::string_view value : draw_values(*fields[member->column].values)) {
      check_interrupts();
      found.insert(text::fold(member->is_compound() ? split(value, member->layout)[part]
                                                    : std::string(value)));
    }
    found.erase("");
    return found;
  }
};

std::vector<std::string> words_in(std::string_view folded) {
  std::vector<std::string> words;
  for (auto token = text::next_token(folded, 0); token;
       token = text::next_token(folded, token->end)) {
    if (token->is_word && token->end > token->start + 1) words.emplace_back(token->in(folded));
  }
  return words;
}

double overlap_of(const Placed& a, const Placed& b) {
  const Part part = a.whole.is_name ? Part::family_name : Part::street;
  const std::set<std::string> ours = a.pieces(part);
  const std::set<std::string> theirs = b.pieces(part);
  const auto shared =
      std::ranges::count_if(ours, [&](const std::string& one) { return theirs.contains(one); });
  return static_cast<double>(shared) /
         static_cast<double>(std::max<size_t>(std::min(ours.size(), theirs.size()), 1));
}

// Whether it is the name or address of what the rows stand for, and not of somebody beside that.
bool is_of_subject(const Placed& one, const std::vector<Whole>& all) {
  const auto names_thing = [](const Field& field) {
    return field.info.is_named_so &&
           (field.info.holds == Holds::organization || field.info.holds == Holds::title);
  };
  return std::ranges::count(all, one.whole.is_name, &Whole::is_name) == 1 &&
         (!one.whole.is_name || std::ranges::none_of(one.fields, names_thing));
}

// Finds the order of the words in a column of full names, from where the other table has them.
// Says whether the column can be trusted to split. With `needs_proof`, the other table must have
// many of its given names and of its family names.
bool settle_order(Member& member, const Column& column, const Placed& other, bool needs_proof) {
  using enum Part;
  std::map<std::string, PartSet> places;
  for (const Part part : {given_name, middle_name, family_name, second_family_name}) {
    for (const std::string& piece : other.pieces(part)) {
      for (const std::string& word : words_in(piece))
        places[word].set(bit(part >= family_name ? family_name : given_name));
    }
  }
  std::vector<Layout> layouts = {member.layout, member.layout, {family_name, given_name}};
  layouts[1].insert(std::ranges::find(layouts[1], family_name), family_name);
  const std::vector<std::string_view> values = draw_values(column);
  std::optional<double> best;
  bool is_trusted = false;
  for (const Layout& layout : layouts) {
    std::map<Part, double> hits;
    double wrong = 0;
    size_t known = 0;
    for (const std::string_view value : values) {
      check_interrupts();
      const Pieces pieces = split(value, layout);
      const std::vector<std::string> givens = words_in(text::fold(pieces[given_name]));
      const bool has_comma = value.find(',') != std::string_view::npos;
      known += has_comma || (!givens.empty() && parse::is_given_name(givens[0])) ? 1 : 0;
      for (const Part part : {given_name, family_name}) {
        for (const std::string& word : words_in(text::fold(pieces[part]))) {
          const auto place = places.find(word);
          if (place != places.end()) (place->second[bit(part)] ? hits[part] : wrong) += 1;
        }
      }
    }
    const double right = hits[given_name] + hits[family_name];
    // Another order than the parser's needs more than a word or two in its favour.
    const double lead = right - wrong - (best ? 2 + 0.05 * static_cast<double>(values.size()) : 0);
    if (best && lead <= *best) continue;
    const double support = needs_proof ? std::min(hits[given_name], hits[family_name]) : right;
    const bool is_attested = support * 5 >= static_cast<double>(values.size()) && support >= 3;
    is_trusted = wrong <= most_misplaced * right + 1 &&
                 (is_attested || (!needs_proof && known * 2 > values.size()));
    best = right - wrong;
    member.layout = layout;
  }
  return is_trusted;
}

// The members of `own` that must be split to meet `other`, with their layouts settled. Nothing if
// that would be a guess.
std::optional<std::vector<Member>> splits_for(const Placed& own, const Placed& other) {
  std::vector<Member> splits;
  for (Member member : own.whole.members) {
    const auto is_lacking = [&](Part part) {
      return other.whole.with(part) != nullptr && own.whole.with(part) == nullptr;
    };
    const bool takes_number =
        !member.layout.empty() && member.usual[bit(Part::street)] && is_lacking(Part::house_number);
    const bool is_cut_elsewhere = std::ranges::any_of(other.whole.members, [&](const Member& one) {
      return (one.usual & member.usual).any() && one.usual != member.usual;
    });
    const ColumnInfo& info = own.fields[member.column].info;
    Layout of_family;
    for (const Part part : {Part::particle, Part::second_family_name}) {
      if (member.usual[bit(Part::family_name)] && is_lacking(part) && !info.stated.leave_alone)
        of_family.push_back(part);
    }
    const bool splits_whole = takes_number || (member.is_compound() && is_cut_elsewhere);
    if (!splits_whole && (of_family.empty() || member.is_compound())) continue;
    if (takes_number) member.layout.insert(member.layout.begin(), Part::house_number);
    if (!splits_whole) {
      member.layout = {Part::family_name};
    } else if (own.whole.is_name) {
      if (!settle_order(member, *own.fields[member.column].values, other, own.whole.is_tentative))
        return std::nullopt;
      if (is_lacking(Part::middle_name))
        member.layout.insert(std::ranges::find(member.layout, Part::given_name) + 1,
                             Part::middle_name);
    }
    member.layout.insert(member.layout.end(), of_family.begin(), of_family.end());
    splits.push_back(std::move(member));
  }
  return splits;
}

void add_parts(const Field& whole, const Layout& layout, Fields& fields) {
  constexpr std::array<Holds, part_count> holds = {
      Holds::category,    Holds::given_name,  Holds::given_name, Holds::category,
      Holds::family_name, Holds::family_name, Holds::category,   Holds::street,
      Holds::street,      Holds::city,        Holds::region,     Holds::postal_code,
      Holds::country};
  const size_t first = fields.size();
  for (const Part part : std::set<Part>(layout.begin(), layout.end())) {
    const auto pieces = std::make_shared<Column>();
    pieces->name = holds[bit(part)] == whole.info.holds && part != Part::house_number &&
                           part != Part::second_family_name
                       ? whole.values->name
                       : std::string(name_of(part));
    ColumnInfo info;
    info.holds = holds[bit(part)];
    pieces->info = std::make_shared<const ColumnInfo>(info);
    fields.push_back({whole.column, pieces.get(), info, part, layout, pieces});
  }
  const Dictionary& values = whole.values->dictionary;
  const size_t width = fields.size() - first;
  Vector<Code> codes;
  for (Code code = 0; code < values.size(); ++code) {
    check_interrupts();
    const Pieces pieces = split(values.value(code), layout);
    for (const Field& field : std::span(fields).subspan(first)) {
      const std::string& piece = pieces[*field.part];
      codes.push_back(piece.empty() ? null_code
                                    : field.pieces->dictionary.add(piece, values.count(code)));
    }
  }
  for (size_t i = 0; i < width; ++i, check_interrupts()) {
    for (const Code code : whole.values->codes)
      fields[first + i].pieces->codes.push_back(code == null_code ? code : codes[code * width + i]);
  }
}

// One table's share of the outcome.
struct Cuts {
  std::map<size_t, Layout> layouts;
  // Of each pair of wholes that is split.
  std::vector<const Whole*> wholes;

  void add(const Whole& whole, const std::vector<Member>& splits) {
    wholes.push_back(&whole);
    for (const Member& member : splits) layouts[member.column] = member.layout;
  }
  void apply(Fields& fields) const {
    Fields result;
    for (const Field& field : fields) {
      if (layouts.contains(field.column)) {
        add_parts(field, layouts.at(field.column), result);
      } else {
        result.push_back(field);
      }
    }
    fields = std::move(result);
  }
  // A column that has only this part comes before a stray piece of another.
  std::optional<size_t> find(const Fields& fields, size_t whole, Part part) const {
    std::optional<size_t> found;
    for (const Member& member : wholes[whole]->members) {
      for (size_t i = 0; i < fields.size(); ++i) {
        if (fields[i].column != member.column || (fields[i].part && fields[i].part != part))
          continue;
        if (member.usual[bit(part)]) return fields[i].part || !member.is_compound() ? i : found;
        if (fields[i].part) found = i;
      }
    }
    return found;
  }
};

// How well two wholes go together. Nothing if they may be about different things.
std::optional<double> affinity_of(const Placed& a, const Placed& b, bool are_of_subjects) {
  const size_t shared = (a.whole.parts() & b.whole.parts()).count();
  if (shared == 0 || (a.whole.is_tentative && b.whole.is_tentative)) return std::nullopt;
  if (a.whole.is_tentative || b.whole.is_tentative) {
    const auto splits = a.whole.is_tentative ? splits_for(a, b) : splits_for(b, a);
    return splits && !splits->empty() ? std::optional(0.0) : std::nullopt;
  }
  const bool are_named_alike = a.info().qualifier == b.info().qualifier;
  const double overlap = overlap_of(a, b);
  if (!are_named_alike && !(are_of_subjects && shared > 1) && overlap < telling_overlap)
    return std::nullopt;
  const bool are_cut_alike = a.whole.members.size() == b.whole.members.size();
  return overlap + (are_named_alike ? 1 : 0) + (are_cut_alike ? 0.1 : 0);
}

}  // namespace

std::vector<FieldPair> split_wholes(Fields& ours, Fields& theirs) {
  std::vector<Whole> our_wholes = wholes_of(ours);
  std::vector<Whole> their_wholes = wholes_of(theirs);
  std::vector<std::tuple<double, size_t, size_t>> ranking;
  for (size_t i = 0; i < our_wholes.size(); ++i) {
    for (size_t j = 0; j < their_wholes.size(); ++j) {
      const Placed a{ours, our_wholes[i]};
      const Placed b{theirs, their_wholes[j]};
      const bool are_of_subjects = is_of_subject(a, our_wholes) && is_of_subject(b, their_wholes);
      if (const auto affinity = affinity_of(a, b, are_of_subjects))
        ranking.emplace_back(-*affinity, i, j);
    }
  }
  std::ranges::sort(ranking);

  Cuts our_cuts;
  Cuts their_cuts;
  std::vector<bool> ours_taken(our_wholes.size());
  std::vector<bool> theirs_taken(their_wholes.size());
  for (const auto& [rank, i, j] : ranking) {
    if (ours_taken[i] || theirs_taken[j]) continue;
    ours_taken[i] = theirs_taken[j] = true;
    const Placed a{ours, our_wholes[i]};
    const Placed b{theirs, their_wholes[j]};
    const auto our_splits = splits_for(a, b);
    const auto their_splits = splits_for(b, a);
    if (!our_splits || !their_splits || (our_splits->empty() && their_splits->empty())) continue;
    our_cuts.add(a.whole, *our_splits);
    their_cuts.add(b.whole, *their_splits);
  }
  our_cuts.apply(ours);
  their_cuts.apply(theirs);

  std::vector<FieldPair> pairs;
  for (size_t whole = 0; whole < our_cuts.wholes.size(); ++whole) {
    for (size_t part = 0; part < part_count; ++part) {
      const auto field = our_cuts.find(ours, whole, static_cast<Part>(part));
      const auto other_field = their_cuts.find(theirs, whole, static_cast<Part>(part));
      if (field && other_field) pairs.push_back({*field, *other_field});
    }
  }
  return pairs;
}

}  // namespace rinse::align
