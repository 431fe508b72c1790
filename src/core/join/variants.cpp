#include "core/join/variants.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/column/hash.h"
#include "core/errors/difference.h"
#include "core/errors/words.h"
#include "core/join/by_characters.h"
#include "core/text/fold.h"

// A form is a folded text, counted over all its spellings. Only forms with the same numbers can be
// variants, so a sort brings those together, the commonest first, and each such run is searched by
// itself. A run that outgrows memory is taken in blocks, each after the leaders of the blocks
// before.
namespace rinse::join {
namespace {

// As a key of a sort: the commonest first, and then by bytes.
void put_rank(std::string& key, uint64_t count, std::string_view value) {
  for (int shift = 56; shift >= 0; shift -= 8) key.push_back(static_cast<char>(~count >> shift));
  key.append(value).push_back('\0');
}

struct Spelling {
  uint64_t count;
  std::string_view value;
};

void put_spelling(std::string& bytes, Spelling spelling) {
  spill::put(bytes, spelling.count);
  spill::put(bytes, spelling.value);
}

Spelling take_spelling(std::string_view& bytes) {
  return {spill::take<uint64_t>(bytes), spill::take<std::string_view>(bytes)};
}

struct Form {
  explicit Form(std::string_view bytes)
      : folded(take_spelling(bytes)), commonest(take_spelling(bytes)), spellings(bytes) {}

  Spelling folded;
  Spelling commonest;
  // All of them, packed.
  std::string_view spellings;
};

// Some forms with the same numbers, from the commonest spelling down.
class Block {
 public:
  explicit Block(const VariantRule& rule) : rule_(rule), condition_{.edits = rule.edits} {}

  void add(std::string_view form) {
    // With its share of the index.
    bytes_ += 256 + 3 * form.size();
    forms_.push_back({bytes_of_forms_.copy(form)});
  }
  size_t bytes() const { return bytes_; }

  // Visits each form with its leader.
  void settle(const Spool<spill::Entry>& earlier_leaders,
              FunctionRef<void(std::string_view form, std::string_view leader)> visit) {
    if (forms_.size() > 1 || earlier_leaders.size() > 0) search(earlier_leaders);
    for (const Member& member : forms_)
      visit(member.form, member.leader.empty() ? member.form : member.leader);
  }

 private:
  struct Member {
    std::string_view form;
    std::string_view leader = {};
    double merit = -HUGE_VAL;
  };

  Texts texts_of(std::span<const Member> members) const {
    Vector<std::string_view> spellings;
    for (const Member& member : members) spellings.push_back(Form(member.form).commonest.value);
    return {std::move(spellings), condition_};
  }

  void search(const Spool<spill::Entry>& earlier_leaders) {
    const Texts texts = texts_of(forms_);
    for (auto earlier = earlier_leaders.read(); earlier;) {
      Arena bytes;
      Vector<Member> leaders;
      for (; earlier && bytes.bytes() <= bytes_ / 32; ++earlier)
        leaders.push_back({bytes.copy(earlier->payload)});
      gather(leaders, texts_of(leaders), texts);
    }
    gather(forms_, texts, texts);
  }

  // Each that has no leader by its turn takes the later forms that are nearer to it than to theirs.
  void gather(std::span<const Member> probes, const Texts& probe_texts, const Texts& texts) {
    const bool are_own = &probe_texts == &texts;
    const std::unique_ptr<Finder> finder = find_by_characters(probe_texts, texts, condition_);
    Vector<Id> ids(probes.size());
    for (Id id = 0; id < probe_texts.size(); ++id) ids[probe_texts.origin(id)] = id;
    Search search(texts, std::nullopt);
    for (size_t place = 0; place < probes.size(); ++place, check_interrupts()) {
      if (!probes[place].leader.empty()) continue;
      search.forget_matches();
      search.start(ids[place], condition_.least_merit(), texts.size(),
                   are_own ? std::optional(ids[place]) : std::nullopt);
      finder->find(search);
      const Spelling leader = Form(probes[place].form).folded;
      if (search.matches().empty() || errors::words_in(leader.value).empty()) continue;
      std::string_view kept = are_own ? probes[place].form : "";
      for (const Match& match : search.matches()) {
        Member& other = forms_[texts.origin(match.other)];
        if ((are_own && texts.origin(match.other) < place) || match.merit <= other.merit ||
            !may_lead(leader, Form(other.form).folded))
          continue;
        if (kept.empty()) kept = bytes_of_forms_.copy(probes[place].form);
        other = {other.form, kept, match.merit};
      }
    }
  }

  bool may_lead(Spelling leader, Spelling other) const {
    return static_cast<double>(other.count) <=
               std::ceil(rule_.max_ratio * static_cast<double>(leader.count)) &&
           (!rule_.by_differing_words ||
            errors::differing_words_are_near(leader.value, other.value));
  }

  const VariantRule& rule_;
  Condition condition_;
  size_t bytes_ = 0;
  Arena bytes_of_forms_;
  Vector<Member> forms_;
};

// By their numbers, and then by their commonest spellings.
Sorter<spill::Entry> forms_of(GroupTotals& values) {
  Sorter<spill::Entry> by_form;
  std::string key;
  std::string payload;
  values.drain([&](std::string_view value, GroupTotals::Total total) {
    text::fold(value, key);
    const uint64_t form = hash(key);
    key.push_back('\0');
    put_rank(key, total.rows, value);
    payload.clear();
    put_spelling(payload, {total.rows, value});
    by_form.add({form, key, payload});
  });
  Sorter<spill::Entry> forms;
  std::string spellings;
  for (auto entry = by_form.read(); entry; spellings.clear()) {
    const std::string start(entry->key.substr(0, entry->key.find('\0') + 1));
    Spelling folded{0, std::string_view(start).substr(0, start.size() - 1)};
    for (; entry && entry->key.starts_with(start); ++entry) {
      std::string_view bytes = entry->payload;
      folded.count += take_spelling(bytes).count;
      spellings.append(entry->payload);
    }
    std::string_view first = spellings;
    const Spelling commonest = take_spelling(first);
    key = errors::numbers_in(folded.value);
    const uint64_t numbers = hash(key);
    key.push_back('\0');
    put_rank(key, commonest.count, commonest.value);
    payload.clear();
    put_spelling(payload, folded);
    put_spelling(payload, commonest);
    forms.add({numbers, key, payload.append(spellings)});
  }
  return forms;
}

void add_variants(const Form& form, const Spelling& usual, Sorter<spill::Entry>& variants) {
  for (std::string_view rest = form.spellings; !rest.empty();) {
    const Spelling variant = take_spelling(rest);
    if (variant.value == usual.value) continue;
    std::string key;
    std::string payload;
    for (const Spelling& spelling : {usual, variant}) {
      put_rank(key, spelling.count, spelling.value);
      put_spelling(payload, spelling);
    }
    variants.add({~usual.count, key, payload});
  }
}

}  // namespace

void for_each_variant(GroupTotals& values, const VariantRule& rule,
                      FunctionRef<void(const Variant&)> visit) {
  Sorter<spill::Entry> forms = forms_of(values);
  Sorter<spill::Entry> variants;
  const size_t most_bytes = memory::available() / 3;
  uint64_t done = 0;
  for (auto form = forms.read(); form;) {
    report_progress("comparing values", done, forms.size());
    const std::string numbers(form->key.substr(0, form->key.find('\0') + 1));
    const auto is_in_run = [&] { return form && form->key.starts_with(numbers); };
    Spool<spill::Entry> leaders;
    while (is_in_run()) {
      Block block(rule);
      for (; is_in_run() && block.bytes() <= most_bytes; ++form, ++done) block.add(form->payload);
      block.settle(leaders, [&](std::string_view member, std::string_view leader) {
        add_variants(Form(member), Form(leader).commonest, variants);
        if (member == leader && is_in_run()) leaders.add({0, {}, member});
      });
    }
  }
  for (auto entry = variants.read(); entry; ++entry) {
    std::string_view bytes = entry->payload;
    const Spelling usual = take_spelling(bytes);
    const Spelling variant = take_spelling(bytes);
    visit({variant.value, variant.count, usual.value, usual.count});
  }
}

}  // namespace rinse::join
