#include "core/join/variants.h"

#include <algorithm>
#include <cmath>

#include "core/base/host.h"
#include "core/errors/difference.h"
#include "core/errors/words.h"
#include "core/join/by_characters.h"
#include "core/text/fold.h"

namespace rinse::join {
namespace {

// By form, the form that leads its group. The forms are numbered from the commonest spelling down.
Vector<Code> leaders_of(const Dictionary& forms, Vector<std::string_view> spellings,
                        const VariantRule& rule) {
  const Condition condition{.edits = rule.edits};
  const Texts texts(std::move(spellings), condition);
  const std::unique_ptr<Finder> finder = find_by_characters(texts, texts, condition);
  Vector<Id> ids(forms.size());
  for (Id id = 0; id < texts.size(); ++id) ids[texts.origin(id)] = id;

  Vector<Code> leaders(forms.size(), null_code);
  Vector<double> merits(forms.size(), -HUGE_VAL);
  Search search(texts, std::nullopt);
  for (Code form = 0; form < forms.size(); ++form, check_interrupts()) {
    if (form % 256 == 0) report_progress("comparing values", form, forms.size());
    if (leaders[form] != null_code) continue;
    leaders[form] = form;
    if (errors::words_in(forms.value(form)).empty()) continue;
    search.forget_matches();
    search.start(ids[form], condition.least_merit(), texts.size(), ids[form]);
    finder->find(search);
    const std::string numbers = errors::numbers_in(forms.value(form));
    const double max_count = std::ceil(rule.max_ratio * static_cast<double>(forms.count(form)));
    for (const Match& match : search.matches()) {
      const size_t other = texts.origin(match.other);
      if (other > form && match.merit > merits[other] &&
          static_cast<double>(forms.count(other)) <= max_count &&
          errors::numbers_in(forms.value(other)) == numbers &&
          (!rule.by_differing_words ||
           errors::differing_words_are_near(forms.value(form), forms.value(other)))) {
        leaders[other] = form;
        merits[other] = match.merit;
      }
    }
  }
  return leaders;
}

}  // namespace

Vector<Code> usual_spellings(const Dictionary& values, const VariantRule& rule) {
  // A form is a folded text, counted over all its spellings.
  Dictionary forms;
  Vector<Code> form_of(values.size());
  Vector<Code> commonest;
  Vector<std::string_view> spellings;
  std::string folded;
  for (const Code code : values.codes_by_count()) {
    text::fold(values.value(code), folded);
    form_of[code] = forms.add(folded, values.count(code));
    if (form_of[code] == commonest.size()) {
      commonest.push_back(code);
      spellings.push_back(values.value(code));
    }
    check_interrupts();
  }
  const Vector<Code> leaders = leaders_of(forms, std::move(spellings), rule);
  Vector<Code> usual(values.size());
  for (Code code = 0; code < values.size(); ++code) usual[code] = commonest[leaders[form_of[code]]];
  return usual;
}

}  // namespace rinse::join
