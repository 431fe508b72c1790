#include "core/repair/draft.h"

#include <algorithm>

#include "core/base/host.h"
#include "core/base/parallel.h"
#include "core/base/sort.h"
#include "core/profile/sketches.h"
#include "core/repair/rewrite.h"
#include "core/semantics/keys.h"
#include "core/semantics/reading.h"

namespace rinse::repair {
namespace {

Knowledge completed(Knowledge knowledge, std::span<Column> columns) {
  knowledge.columns.resize(columns.size());
  if (!knowledge.description)
    knowledge.description = semantics::describe(columns, knowledge.table_name);
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i].info =
        std::make_shared<const semantics::ColumnInfo>(knowledge.description->columns[i]);
  }
  return knowledge;
}

// The proposals are in the order of their columns.
void withhold_from_secrets(const Draft& draft, std::span<Proposal> proposals) {
  std::optional<size_t> column;
  bool is_secret = false;
  for (Proposal& proposal : proposals) {
    if (column != proposal.correction.column) {
      column = proposal.correction.column;
      is_secret = semantics::is_named_for_secrets(draft[*column].name);
    }
    if (is_secret && proposal.permission == Permission::by_default)
      proposal.permission = Permission::withheld;
  }
}

// Rows that are alike in all that a correction names get one outcome: the most careful of theirs.
void drop_repeated(Vector<Proposal>& proposals) {
  const auto subject = [](const Proposal& proposal) {
    const Correction& it = proposal.correction;
    return std::tuple(it.method, is_null(it.value), it.value, it.arguments, it.finding.fault,
                      it.finding.suggestion.has_value());
  };
  const auto boldness = [](const Proposal& proposal) {
    const Finding& it = proposal.correction.finding;
    return std::tuple(it.action != Action::keep, proposal.permission != Permission::withheld,
                      proposal.evidence.weight, proposal.evidence.share, it.reason, it.suggestion);
  };
  const auto given = [](const Proposal& proposal) { return proposal.correction.finding.given; };
  interruptible_sort(proposals, [&](const Proposal& a, const Proposal& b) {
    if (const auto order = subject(a) <=> subject(b); order != 0) return order < 0;
    if (given(a).data() != given(b).data())
      return std::ranges::lexicographical_compare(given(a), given(b));
    return boldness(a) < boldness(b);
  });
  const auto repeats = [&](const Proposal& a, const Proposal& b) {
    return subject(a) == subject(b) && given(a).data() == given(b).data();
  };
  proposals.erase(std::unique(proposals.begin(), proposals.end(), repeats), proposals.end());
}

}  // namespace

Draft::Draft(std::vector<Column> columns, Knowledge knowledge)
    : knowledge_(completed(std::move(knowledge), columns)),
      repairs_(std::move(columns)),
      states_(repairs_.columns().size()) {
  for (const Column& column : repairs_.columns())
    filled_.push_back(profile::total_count(column.dictionary));
}

std::optional<size_t> Draft::find_column(std::string_view name) const {
  for (size_t column = 0; column < size(); ++column) {
    if ((*this)[column].name == name) return column;
  }
  return std::nullopt;
}

bool Draft::is_text(size_t column) const {
  return info(column).declared.type == semantics::Declared::Type::text;
}

bool Draft::is_examined(size_t column) const {
  const ColumnFacts& facts = knowledge_.columns[column];
  return !facts.is_key && !facts.is_only_evidence && !info(column).stated.leave_alone;
}

std::vector<size_t> Draft::text_columns() const {
  std::vector<size_t> columns;
  for (size_t column = 0; column < size(); ++column) {
    if (is_text(column) && is_examined(column)) columns.push_back(column);
  }
  return columns;
}

bool Draft::has_equality(size_t column) const {
  using enum semantics::Declared::Type;
  const auto type = info(column).declared.type;
  const bool may_have_twins = type == numeric || type == real || type == double_precision;
  return may_have_twins ? field(column).has_equality : type < other;
}

bool Draft::is_measure(size_t column) const {
  const semantics::ColumnInfo& known = info(column);
  if (!semantics::is_quantity(known.holds) && !semantics::is_time(known.holds)) return false;
  const bool is_whole = known.declared.type == semantics::Declared::Type::integer ||
                        inferred(column).kind == profile::Kind::integer;
  return !is_whole || known.is_known_to_measure();
}

uint64_t Draft::rows_in_table(size_t column, Code code) const {
  const Vector<uint32_t>& as_read = knowledge_.columns[column].rows_in_table;
  const Column& now = (*this)[column];
  const Column& original = repairs_.original(column);
  if (as_read.empty()) return now.dictionary.count(code);
  if (&now == &original) return as_read[code];
  // A value gains the rows of those that became it, here and so presumably in the other parts.
  Vector<uint32_t>& rows = states_[column].rows_in_table;
  if (rows.empty()) {
    rows.resize(now.dictionary.size());
    for (Row row = 0; row < now.rows(); ++row) {
      const Code before = original.codes[row];
      if (now.codes[row] == null_code) continue;
      rows[now.codes[row]] +=
          before == null_code ? 1 : as_read[before] / original.dictionary.count(before);
    }
    for (Code before = 0; before < as_read.size(); ++before) {
      if (const auto same = now.dictionary.find(original.dictionary.value(before)))
        rows[*same] += as_read[before] % original.dictionary.count(before);
    }
  }
  return rows[code];
}

bool Draft::is_commoner_in_table(size_t column, Code a, Code b) const {
  const Dictionary& values = (*this)[column].dictionary;
  return std::pair(rows_in_table(column, b), values.value(a)) <
         std::pair(rows_in_table(column, a), values.value(b));
}

std::string Draft::agree(size_t column, Conventions::Topic topic, std::string_view own) const {
  return knowledge_.is_of_part() ? knowledge_.conventions->agree({stage_, column, topic}, own)
                                 : std::string(own);
}

bool Draft::in_any_part(size_t column, Conventions::Topic topic, bool here) const {
  return knowledge_.is_of_part()
             ? knowledge_.conventions->in_any_part({stage_, column, topic}, here)
             : here;
}

const profile::InferredType& Draft::inferred(size_t column) const {
  const std::lock_guard lock(states_[column].inferred_mutex);
  std::optional<profile::InferredType>& inferred = states_[column].inferred;
  if (inferred) return *inferred;
  if (!is_text(column)) return inferred.emplace(profile::InferredType{.kind = profile::Kind::text});
  inferred = semantics::infer_type((*this)[column]);
  const semantics::Setting& stated = info(column).stated;
  if (stated.conventions.date_order != parse::DateOrder::unknown) {
    inferred->date_order = stated.conventions.date_order;
    inferred->ambiguous_dates = false;
  }
  if (stated.conventions.decimal_mark != parse::DecimalMark::unknown)
    inferred->decimal_mark = stated.conventions.decimal_mark;
  if (profile::is_ordered(inferred->kind) && semantics::is_no_number(stated)) {
    inferred->kind = profile::Kind::text;
    inferred->fitting = inferred->present;
  }
  return *inferred;
}

const discover::Field& Draft::field(size_t column) const {
  std::optional<discover::Field>& field = states_[column].field;
  return field ? *field : field.emplace((*this)[column], info(column));
}

std::span<const Row> Draft::sample() const {
  const std::lock_guard lock(sample_mutex_);
  if (sample_.empty()) sample_ = discover::draw_sample(repairs_.columns());
  return sample_;
}

Vector<Code> Draft::credible_codes(size_t column) const {
  Vector<Code> codes = (*this)[column].codes;
  for (Row row = 0; row < codes.size(); ++row) {
    const Finding* found = repairs_.finding(column, row);
    if (found != nullptr && found->action == Action::review &&
        (found->basis == Basis::invalid || found->fault == Fault::stand_in)) {
      codes[row] = null_code;
    }
  }
  return codes;
}

void Draft::for_each_value(size_t column, FunctionRef<void(Code, std::string_view)> visit) const {
  const Dictionary& values = (*this)[column].dictionary;
  InterruptTicker ticker;
  for (Code code = 0; code < values.size(); ++code) {
    ticker.tick(16 + values.value(code).size());
    visit(code, values.value(code));
  }
}

void Draft::for_each_column(const std::vector<size_t>& columns,
                            FunctionRef<void(size_t)> work) const {
  constexpr size_t worth_a_thread = 256 << 10;
  const auto bytes_of = [&](size_t i) {
    return (*this)[columns[i]].dictionary.bytes() + sizeof(Code) * rows();
  };
  size_t most = 0;
  for (size_t i = 0; i < columns.size(); ++i) most = std::max(most, bytes_of(i));
  // A detector may need a few times the memory that its column has.
  if (most >= worth_a_thread && 4 * most * parallel::threads() <= memory::available()) {
    parallel::for_each_by_size(columns.size(), bytes_of, [&](size_t i) { work(columns[i]); });
    return;
  }
  for (const size_t column : columns) {
    check_interrupts();
    work(column);
  }
}

void Draft::propose(size_t column, Code code, const Finding& finding, Evidence evidence) {
  const std::string_view value = (*this)[column].dictionary.value(code);
  if (states_[column].vouched_values.find(value)) return;
  add({{stage_, static_cast<uint32_t>(column), Method::value, value, {}, finding}, evidence});
}

void Draft::propose_for_row(size_t column, Row row, const Finding& finding, Evidence evidence,
                            Permission permission) {
  const Vector<bool>& vouched = states_[column].is_vouched_for;
  if (!vouched.empty() && vouched[row] && permission != Permission::granted &&
      finding.fault != Fault::rule)
    return;
  add({{stage_, static_cast<uint32_t>(column), Method::value, (*this)[column].cell(row),
        given_values(row, finding), finding},
       evidence,
       permission});
}

void Draft::propose_rewrite(size_t column, Method method, std::initializer_list<Cell> arguments,
                            Fault fault, std::string_view reason) {
  add({{stage_,
        static_cast<uint32_t>(column),
        method,
        {},
        packed(arguments),
        {fault, Basis::form, {}, reason}},
       Evidence::certain()});
  if (states_[column].vouched_values.size() == 0) return;
  const Rewrite rewrite = rewrite_of(states_[column].proposals.back().correction);
  for_each_value(column, [&](Code code, std::string_view value) {
    if (!states_[column].vouched_values.find(value)) return;
    if (rewrite(value).value_or(std::string(value)) != value) spare(column, code);
  });
}

void Draft::spare(size_t column, Code code) {
  const Finding finding{.fault = Fault::format,
                        .basis = Basis::form,
                        .suggestion = {},
                        .reason = {},
                        .action = Action::keep};
  add({{stage_,
        static_cast<uint32_t>(column),
        Method::value,
        (*this)[column].dictionary.value(code),
        {},
        finding},
       Evidence::certain()});
}

void Draft::obey(const Correction& correction) {
  Proposal proposal{correction, Evidence::certain(), Permission::granted};
  proposal.correction.stage = stage_;
  proposal.correction.finding.is_final = true;
  add(proposal);
}

bool Draft::can_take(size_t column, std::optional<Cell> value) const {
  const semantics::Declared& declared = info(column).declared;
  return !knowledge_.columns[column].is_fixed &&
         !(value && is_null(*value) ? declared.not_null : declared.unique);
}

bool Draft::can_take(size_t column, Row row, Cell value) const {
  const Finding* earlier = repairs_.finding(column, row);
  const Vector<bool>& vouched = states_[column].is_vouched_for;
  return is_examined(column) && can_take(column, value) &&
         (earlier == nullptr || !earlier->is_final) && (vouched.empty() || !vouched[row]);
}

void Draft::vouch_for(size_t column, Row row) {
  State& state = states_[column];
  if (state.is_vouched_for.empty()) state.is_vouched_for.resize(rows());
  state.is_vouched_for[row] = true;
  if (const Cell value = (*this)[column].cell(row); !is_null(value))
    state.vouched_values.add(value);
}

std::string Draft::given_values(Row row, const Finding& finding) const {
  std::string values;
  for (const size_t column : finding.given) pack((*this)[column].cell(row), values);
  return values;
}

void Draft::add(Proposal proposal) {
  Correction& correction = proposal.correction;
  if (!is_examined(correction.column)) return;
  if (!can_take(correction.column, correction.finding.suggestion))
    proposal.permission = Permission::withheld;
  State& state = states_[correction.column];
  correction = state.proposed_texts.copy(correction);
  state.proposals.push_back(proposal);
}

// In the order of their columns.
Vector<Proposal> Draft::take_proposals() {
  Vector<Proposal> all;
  for (State& state : states_) {
    Vector<Proposal> own = std::exchange(state.proposals, {});
    drop_repeated(own);
    if (all.empty()) {
      all = std::move(own);
    } else {
      all.insert(all.end(), own.begin(), own.end());
    }
  }
  return all;
}

bool Draft::settle(Keep keep) {
  // Stages have the same numbers in all parts of a table.
  ++stage_;
  Vector<Proposal> proposals = take_proposals();
  if (proposals.empty()) return false;
  withhold_from_secrets(*this, proposals);
  scorer_.judge(proposals, filled_);
  const auto replaces = [](const Proposal& proposal) {
    return proposal.correction.method == Method::value &&
           proposal.correction.finding.action == Action::replace;
  };
  const bool has_replacements = std::ranges::any_of(proposals, replaces);
  const bool drops_others = keep == Keep::only_replacements_if_any && has_replacements;
  Vector<Correction> stage;
  InterruptTicker ticker;
  for (const Proposal& proposal : proposals) {
    ticker.tick(32);
    const Finding& finding = proposal.correction.finding;
    if (replaces(proposal)) {
      scorer_.count_mended(proposal.correction);
      if (finding.fault == Fault::spelling && !finding.is_final) {
        typo_model.learn(errors::compare(proposal.correction.value, *finding.suggestion));
      }
    } else if (drops_others || finding.suspicion < Scorer::worth_a_look) {
      continue;
    }
    model_.add(proposal.correction);
    stage.push_back(model_.corrections().back());
  }
  proposals = Vector<Proposal>();
  for (State& state : states_) state.proposed_texts = {};
  for (const size_t column : repairs_.apply(stage)) {
    filled_[column] = profile::total_count((*this)[column].dictionary);
    states_[column].inferred.reset();
    states_[column].rows_in_table.clear();
    states_[column].field.reset();
  }
  return has_replacements;
}

}  // namespace rinse::repair
