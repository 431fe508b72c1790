#include "core/repair/repairs.h"

#include <algorithm>
#include <map>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/repair/rewrite.h"

namespace rinse::repair {

// The corrections of one stage for one column, made ready for its rows.
class Repairs::Lookup {
 public:
  Lookup(Repairs& repairs, size_t column) : repairs_(repairs), column_(repairs.columns_[column]) {}

  void add(const Correction& correction) {
    if (correction.method > Method::value) return add_rewrite(correction);
    const std::optional<Code> code =
        is_null(correction.value) ? null_code : column_.dictionary.find(correction.value);
    if (!code) return;
    const std::span<const size_t> given = correction.finding.given;
    const Note note = repairs_.note(correction.finding);
    if (given.empty()) return keep_better(entry(*code).note, note);

    Context& context = contexts_[{given.begin(), given.end()}];
    entry(*code).has_context = true;
    key_ = correction.arguments;
    pack(correction.value, key_);
    const Code key = context.keys.add(key_);
    context.notes.resize(context.keys.size(), no_note);
    keep_better(context.notes[key], note);
  }

  bool is_empty() const { return entries_.empty(); }

  // What is listed comes before what is computed.
  Note find(Row row) {
    const Entry& own = entry(column_.codes[row]);
    Note found = own.note;
    if (own.has_context) find_in_contexts(row, found);
    return found == no_note ? own.rewritten : found;
  }

 private:
  struct Entry {
    Note note = no_note;
    Note rewritten = no_note;
    bool has_context = false;
  };
  struct Context {
    Dictionary keys;
    Vector<Note> notes;
  };

  // NULL has the last.
  Entry& entry(Code code) {
    if (entries_.empty()) entries_.resize(column_.dictionary.size() + 1);
    return entries_[std::min(code, column_.dictionary.size())];
  }

  void keep_better(Note& kept, Note other) const {
    if (kept == no_note || outranks(repairs_.findings_[other], repairs_.findings_[kept]))
      kept = other;
  }

  void add_rewrite(const Correction& correction) {
    const Rewrite rewrite = rewrite_of(correction);
    const Dictionary& values = column_.dictionary;
    // By code: NULL for a value that stays.
    Vector<Cell> results(values.size());
    std::vector<Arena> texts(parallel::threads());
    parallel::for_each_batch(values.size(), 4096, [&](Code first, Code end, size_t thread) {
      InterruptTicker ticker;
      for (Code code = first; code < end; ++code) {
        const std::string_view value = values.value(code);
        ticker.tick(16 + value.size());
        const std::optional<std::string> result = rewrite(value);
        if (result && *result != value) results[code] = texts[thread].copy(*result);
      }
    });
    InterruptTicker ticker;
    for (Code code = 0; code < values.size(); ++code, ticker.tick(4)) {
      if (is_null(results[code])) continue;
      Finding finding = correction.finding;
      finding.suggestion = repairs_.store_.copy(results[code]);
      entry(code).rewritten = repairs_.note(finding);
    }
  }

  void find_in_contexts(Row row, Note& found) {
    for (const auto& [columns, context] : contexts_) {
      key_.clear();
      for (const size_t given : columns) pack(repairs_.columns_[given].cell(row), key_);
      pack(column_.cell(row), key_);
      if (const std::optional<Code> key = context.keys.find(key_))
        keep_better(found, context.notes[*key]);
    }
  }

  Repairs& repairs_;
  const Column& column_;
  // By code; empty while no correction applies.
  Vector<Entry> entries_;
  // By their given columns.
  std::map<std::vector<size_t>, Context> contexts_;
  std::string key_;
};

bool outranks(const Finding& a, const Finding& b) {
  const auto merit = [](const Finding& finding) {
    return std::tuple(finding.action == Action::keep, finding.action == Action::replace,
                      finding.suggestion.has_value(), finding.confidence, finding.reason,
                      finding.suggestion);
  };
  return merit(a) > merit(b);
}

Repairs::Repairs(std::vector<Column> columns)
    : columns_(std::move(columns)), states_(columns_.size()) {}

Repairs::Repairs(std::vector<Column> columns, const Model& model) : Repairs(std::move(columns)) {
  for (std::span<const Correction> rest = model.corrections(); !rest.empty();) {
    size_t size = 1;
    while (size < rest.size() && rest[size].stage == rest[0].stage) ++size;
    apply(rest.first(size));
    rest = rest.subspan(size);
  }
}

std::vector<size_t> Repairs::apply(std::span<const Correction> stage) {
  InterruptTicker ticker;
  std::map<size_t, Vector<const Correction*>> by_column;
  for (const Correction& correction : stage) by_column[correction.column].push_back(&correction);
  std::map<size_t, Vector<Row>> replaced;
  for (const auto& [column, corrections] : by_column) {
    Lookup lookup(*this, column);
    for (const Correction* correction : corrections) {
      ticker.tick(32);
      lookup.add(*correction);
    }
    for (Row row = 0; !lookup.is_empty() && row < rows(); ++row, ticker.tick(4)) {
      const Note found = lookup.find(row);
      if (found != no_note && mark(column, row, found)) replaced[column].push_back(row);
    }
  }
  std::vector<size_t> changed;
  for (const auto& [column, cells] : replaced) {
    replace(column, cells);
    changed.push_back(column);
  }
  return changed;
}

Repairs::Note Repairs::note(const Finding& finding) {
  findings_.push_back(finding);
  return static_cast<Note>(findings_.size() - 1);
}

// A replacement overrides what was found before. A review overrides only a review, and only when it
// has the first suggestion.
bool Repairs::mark(size_t column, Row row, Note found) {
  Finding later = findings_[found];
  if (later.action == Action::keep && !later.is_final) return false;
  Vector<Note>& notes = states_[column].notes;
  if (notes.empty()) notes.assign(rows(), no_note);
  if (const Finding* earlier = finding(column, row)) {
    const bool adds_nothing =
        later.action == Action::review && (earlier->suggestion || !later.suggestion);
    if (earlier->is_final || adds_nothing) return false;
    // A second change is no safer than the first, and rests on all that it did.
    if (earlier->action == Action::replace &&
        (earlier->basis > later.basis || earlier->confidence < later.confidence ||
         !earlier->given.empty())) {
      later.basis = std::max(later.basis, earlier->basis);
      later.confidence = std::min(later.confidence, earlier->confidence);
      std::vector<size_t> given(later.given.begin(), later.given.end());
      given.insert(given.end(), earlier->given.begin(), earlier->given.end());
      later.given = store_.copy(given);
      found = note(later);
    } else if (earlier->action == Action::review && earlier->suspicion > later.suspicion) {
      later.suspicion = earlier->suspicion;
      found = note(later);
    }
  }
  notes[row] = found;
  return later.action == Action::replace;
}

// The dictionary is made anew, so that it has exactly the column's values and counts.
void Repairs::replace(size_t column, std::span<const Row> rows) {
  State& state = states_[column];
  Column& before = columns_[column];
  Column after{before.name, {}, before.codes, before.info};
  InterruptTicker ticker;
  Vector<uint32_t> leaving(before.dictionary.size());
  for (const Row row : rows) {
    const Code code = std::exchange(after.codes[row], null_code);
    if (code != null_code) ++leaving[code];
  }
  Vector<Code> renumbered(before.dictionary.size());
  for (Code code = 0; code < renumbered.size(); ++code, ticker.tick(8)) {
    const uint64_t staying = before.dictionary.count(code) - leaving[code];
    if (staying > 0)
      renumbered[code] = after.dictionary.add(before.dictionary.value(code), staying);
  }
  for (Code& code : after.codes) {
    if (code != null_code) code = renumbered[code];
  }
  for (const Row row : rows) {
    ticker.tick(8);
    const Cell value = findings_[state.notes[row]].suggestion.value();
    if (!is_null(value)) after.codes[row] = after.dictionary.add(value);
  }
  if (!state.original) state.original = std::move(before);
  before = std::move(after);
}

const Column& Repairs::original(size_t column) const {
  const std::optional<Column>& first = states_[column].original;
  return first ? *first : columns_[column];
}

const Finding* Repairs::finding(size_t column, Row row) const {
  const Vector<Note>& notes = states_[column].notes;
  return notes.empty() || notes[row] == no_note ? nullptr : &findings_[notes[row]];
}

void Repairs::for_each_suspect(size_t column, FunctionRef<void(const Suspect&)> visit) const {
  InterruptTicker ticker;
  for (Row row = 0; row < states_[column].notes.size(); ++row, ticker.tick()) {
    const Finding* found = finding(column, row);
    if (found != nullptr && found->action != Action::keep && !is_undone(column, row))
      visit({row, column, original(column).cell(row), *found});
  }
}

bool Repairs::is_undone(size_t column, Row row) const {
  const Finding& found = *finding(column, row);
  const Cell value = original(column).cell(row);
  return found.action != Action::keep && found.suggestion == value &&
         is_null(*found.suggestion) == is_null(value);
}

}  // namespace rinse::repair
