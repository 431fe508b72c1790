#include "pg/load/writer.h"

#include <fmt/core.h>

#include "pg/load/bulk_insert.h"
#include "pg/load/preview.h"
#include "pg/load/versions.h"
#include "pg/rules/guard.h"
#include "pg/runtime/function.h"

extern "C" {
#include <miscadmin.h>
#include <optimizer/optimizer.h>
}

namespace rinse::pg::load {
namespace {

// A trigger of the target may itself run a load.
Writer* inserting = nullptr;

}  // namespace

Writer::Writer(const Table& target, Options options)
    : target_(target),
      options_(std::move(options)),
      layout_(target),
      constraints_(target),
      checker_(target, rules_to_apply()),
      result_check_(target, checker_),
      guarded_(is_guarded(target)),
      foresees_rows_(constraints_.stores_as_given() && can_foresee_defaults()),
      inserted_(options_.given) {
  if (!guarded_ || foresees_rows_) choose_defaults();
  previews_ = !guarded_ && constraints_.has_triggers_on_insert() && !checker_.rules().empty();
  // A flagged row is to be logged as the triggers have left it.
  const bool flags = constraints_.has_triggers_on_insert() &&
                     std::ranges::count(checker_.rules(), OnFail::flag, &Rule::on_fail) > 0;
  const bool records =
      options_.records_inserts && !foresees_rows_ && !constraints_.has_rewrite_rules();
  returns_rows_ = !options_.key.empty() || ((flags || records) && target.is_wholly_readable());
  // A rule that reads the table must see each row before the next.
  inserts_in_bulk_ = foresees_rows_ && constraints_.allow_bulk_insert(inserted_) &&
                     std::ranges::all_of(checker_.rules(), [&](const Rule& rule) {
                       return rule.marks || (rule.test && is_self_contained(rule.test, target));
                     });
  const auto is_settable = [&](size_t i) { return !target.is_generated(target.columns()[i]); };
  std::ranges::copy_if(options_.given, std::back_inserter(updated_), is_settable);
  // With nothing to change, a column is set to itself so that the row is checked.
  for (size_t i = 0; updated_.empty() && i < target.columns().size(); ++i) {
    if (is_settable(i)) updated_ = {i};
  }
  std::vector<Oid> types = {INT4OID};
  for (const size_t column : inserted_) types.push_back(target.columns()[column].type);
  batch_.emplace(types);
}

std::vector<Rule> Writer::rules_to_apply() const {
  std::vector<Rule> all = constraints_.checks_as_rules();
  for (Rule& rule : rules_with_formats_of(target_)) {
    if (options_.strict) rule.on_fail = OnFail::divert;
    all.push_back(std::move(rule));
  }
  return all;
}

std::vector<size_t> Writer::known_columns() const {
  std::vector<size_t> known;
  for (size_t i = 0; i < target_.columns().size(); ++i) {
    if (target_.attribute(target_.columns()[i]).attgenerated == 0 &&
        (foresees_rows_ || returns_rows_ || std::ranges::count(inserted_, i) > 0)) {
      known.push_back(i);
    }
  }
  return known;
}

// A volatile one may depend on the rows that have been inserted before its own.
bool Writer::can_foresee_defaults() const {
  return std::ranges::none_of(target_.columns(), [&](const SourceColumn& column) {
    if (std::ranges::binary_search(options_.given, target_.index_of(column))) return false;
    auto* formula = reinterpret_cast<Node*>(target_.default_of(column));
    return call([&] { return contain_volatile_functions_not_nextval(formula); });
  });
}

// A flagged row is logged whole, so that a correction can find it again.
void Writer::choose_defaults() {
  std::vector<bool> needed(target_.columns().size());
  for (size_t i = 0; foresees_rows_ && i < needed.size(); ++i) {
    needed[i] = target_.attribute(target_.columns()[i]).attgenerated == 0;
  }
  for (const Rule& rule : checker_.rules()) {
    const bool whole = rule.on_fail == OnFail::flag;
    for (const SourceColumn& column : whole ? target_.columns() : inputs_of(rule, target_)) {
      needed[target_.index_of(column)] = target_.attribute(column).attgenerated == 0;
    }
  }
  for (const size_t column : options_.given) needed[column] = false;
  for (size_t i = 0; i < needed.size(); ++i) {
    Expr* formula = needed[i] ? target_.default_of(target_.columns()[i]) : nullptr;
    if (formula == nullptr) continue;
    inserted_.push_back(i);
    defaults_.emplace_back(formula);
  }
}

std::string Writer::insert_sql() const {
  const auto name = [&](size_t column) { return quote_name(target_.columns()[column].name); };
  return fmt::format(
      "INSERT INTO {} AS t {} OVERRIDING SYSTEM VALUE SELECT {} FROM rinse_batch "
      "WHERE rinse.admit(c0) {} {}{}",
      target_.sql_name(), inserted_.empty() ? "" : '(' + joined(inserted_, ", ", name) + ')',
      list_of(inserted_.size(), [](size_t i) { return fmt::format("c{}", i + 1); }),
      arbiter_ != nullptr ? arbiter_->clause : "",
      returns_rows_ || arbiter_ != nullptr || constraints_.have_afterthoughts()
          ? "RETURNING rinse.admit(-1)"
          : "",
      returns_rows_ ? ", t.tableoid, t.ctid, COALESCE(t.*)" : "");
}

// The place finds the row. Its partition key spares the planner all the other partitions.
std::string Writer::update_sql() const {
  size_t parameter = 2;
  const std::string assignments = joined(updated_, ", ", [&](size_t column) {
    return fmt::format("{} = ${}", quote_name(target_.columns()[column].name), ++parameter);
  });
  const std::string pruning = joined(partition_key_, "", [&](const SourceColumn& column) {
    return fmt::format(" AND ({0} {1} ${2} OR {0} IS NULL AND ${2} IS NULL)",
                       quote_name(column.name), sql::equals(column.type), ++parameter);
  });
  return fmt::format(
      "UPDATE {} t SET {} WHERE tableoid OPERATOR(pg_catalog.=) $1 AND ctid OPERATOR(pg_catalog.=) "
      "$2{} RETURNING tableoid, ctid, COALESCE(t.*)",
      target_.sql_name(), assignments, pruning);
}

void Writer::insert(Chunk& chunk, std::span<const size_t> rows) {
  for (size_t i = 0; i < defaults_.size(); ++i) {
    const size_t column = inserted_[options_.given.size() + i];
    for (const size_t row : rows) {
      chunk.values(row)[column] = defaults_[i].evaluate(layout_.slot_of({}));
    }
  }
  if (previews_) preview(target_, inserted_, chunk, rows);
  const Override<Writer*> current(inserting, this);
  write(chunk, rows, Outcome::inserted);
}

void Writer::update(Chunk& chunk, std::span<const size_t> rows) {
  if (!rows.empty() && !update_) {
    partition_key_ = constraints_.partition_key();
    update_.emplace(update_sql(),
                    partition_key_.empty() ? Statement::Kind::plain : Statement::Kind::replanned);
  }
  write(chunk, rows, Outcome::updated);
}

void Writer::write(Chunk& chunk, std::span<const size_t> rows, Outcome success) {
  const auto keeps = [&](TupleTableSlot& row) { return judge(row); };
  const rules::Supervisor supervisor(target_.oid(), keeps);
  chunk_ = &chunk;
  rows_ = rows;
  success_ = success;
  sift(rows.size());
}

void Writer::attempt(size_t first, size_t count) {
  part_ = rows_.subspan(first, count);
  trials_.assign(count, {});
  offered_ = refused_ = 0;
  if (success_ == Outcome::updated) return try_update();
  inserts_in_bulk_ ? try_bulk_insert() : try_insert();
}

size_t Writer::passed() const {
  return offered_ == part_.size() ? offered_ : std::max<size_t>(offered_, 1) - 1;
}

void Writer::try_bulk_insert() {
  inserts_in_bulk_ = false;
  const auto next_row = [&]() -> std::span<const Value> {
    while (offered_ < part_.size()) {
      if (!admits_next()) continue;
      trials_[offered_ - 1].stored = true;
      return chunk_->values(part_[offered_ - 1]);
    }
    return {};
  };
  size_t next = 0;
  bulk_insert(target_, next_row, [&](const Place& place) {
    if (!returns_rows_) return;
    while (!trials_[next].stored) ++next;
    const std::span<const Value> values = chunk_->values(part_[next]);
    Match& match = chunk_->match(part_[next++]);
    match.place = place;
    match.new_row.assign(values.begin(), values.end());
  });
  inserts_in_bulk_ = true;
}

void Writer::try_insert() {
  batch_->clear();
  std::vector<Value> fields(1 + inserted_.size());
  for (size_t i = 0; i < part_.size(); ++i) {
    const std::span<const Value> values = chunk_->values(part_[i]);
    fields[0] = static_cast<int32_t>(i);
    for (size_t at = 0; at < inserted_.size(); ++at) fields[1 + at] = values[inserted_[at]];
    batch_->add(fields);
  }
  for (Screen& screen : screens_) {
    screen.lacking.run({}, [&](TupleTableSlot& row) {
      trials_[DatumGetInt32(row.tts_values[0])].lacks_parent = &screen.reason;
    });
  }
  if (!inserts_.contains(arbiter_)) {
    inserts_.try_emplace(arbiter_, insert_sql(), Statement::Kind::plain, &*batch_);
  }
  size_t next = 0;
  const uint64_t count = inserts_.at(arbiter_).run({}, [&](TupleTableSlot& result) {
    if (!returns_rows_) return;
    while (!trials_[next].stored) ++next;
    Match& match = chunk_->match(part_[next]);
    match.place = Place::in(result, 1);
    match.new_row = layout_.unpack(field(result, 3));
    offered_ = ++next;
    if (!constraints_.can_be_foreseen() && !constraints_.have_afterthoughts())
      verify(part_[next - 1]);
  });
  if (constraints_.have_afterthoughts()) follow_inserted();
  offered_ = part_.size();
  if (arbiter_ == nullptr) return require_written(count);
  constexpr size_t long_run = 1024;
  if (count >= long_run && count + refused_ == offered_) arbiter_ = nullptr;
}

bool Writer::admit(int32_t place_in_attempt) {
  Writer* self = inserting;
  if (self == nullptr) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, "only rinse.load may call rinse.admit");
  }
  if (place_in_attempt < 0 && self->offered_ > 0) {
    Trial& trial = self->trials_[self->offered_ - 1];
    if (self->constraints_.have_afterthoughts()) trial.place = place_of_returned_row(self->target_);
    return trial.stored = true;
  }
  if (std::cmp_not_equal(place_in_attempt, self->offered_) ||
      self->offered_ >= self->part_.size()) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
                fmt::format("cannot load {}, since a rewrite rule reads each new row again",
                            in_quotes(self->target_.name())),
                "Replace the rule made by CREATE RULE with a trigger.");
  }
  return self->admits_next();
}

bool Writer::admits_next() {
  const size_t row = part_[offered_++];
  if (guarded_ || (checker_.rules().empty() && screens_.empty())) return true;
  return judge(layout_.slot_of(previews_ ? chunk_->match(row).previewed : chunk_->values(row)));
}

void Writer::try_update() {
  uint64_t count = 0;
  for (const size_t row : part_) {
    ++offered_;
    Match& match = chunk_->match(row);
    Row& wanted = match.new_row = match.old_row;
    for (const size_t column : options_.given) wanted[column] = chunk_->values(row)[column];
    if (!guarded_ && !judge(layout_.slot_of(wanted))) continue;
    sql::Parameters parameters = {match.old_place.relation_value(), match.old_place.item_value()};
    for (const size_t column : updated_) parameters.push_back(wanted[column]);
    for (const SourceColumn& column : partition_key_) {
      parameters.push_back(match.old_row[target_.index_of(column)]);
    }
    uint64_t written = 0;
    const auto ties =
        patience == Patience::in_group ? ResultCheck::Ties::foreign_keys : ResultCheck::Ties::all;
    result_check_.keep_children(match, ties, [&] {
      written = update_->run(parameters, [&](TupleTableSlot& result) {
        match.place = Place::in(result, 0);
        match.new_row = layout_.unpack(field(result, 2));
      });
      return written > 0;
    });
    require_written(count += written);
    if (written == 0) continue;
    if (constraints_.have_afterthoughts()) follow(match);
    verify(row);
    if (!guarded_ && !constraints_.can_be_foreseen()) judge_again(match);
  }
}

void Writer::require_written(uint64_t count) const {
  if (count + refused_ != offered_) {
    throw Error(ERRCODE_DATA_EXCEPTION, "a trigger or a policy of the table skipped the row");
  }
}

// RETURNING shows a row as it was before the AFTER triggers.
void Writer::follow(Match& match) const {
  if (!follow_row(target_, layout_, match.place, match.new_row)) {
    throw Error(ERRCODE_DATA_EXCEPTION, "a trigger of the table removed the row again");
  }
}

void Writer::follow_inserted() {
  for (size_t i = 0; i < part_.size(); ++i) {
    if (!trials_[i].stored) continue;
    offered_ = i + 1;
    Match& match = chunk_->match(part_[i]);
    match.place = trials_[i].place;
    if (!returns_rows_) match.new_row.clear();
    follow(match);
    if (returns_rows_) verify(part_[i]);
  }
}

// Triggers may tidy a value. They may not hold a change back, or hide the row from the next load.
void Writer::verify(size_t row) const {
  const Match& match = chunk_->match(row);
  for (const size_t column : options_.given) {
    if (layout_.same(match.new_row, chunk_->values(row), column) ||
        layout_.same(match.new_row, match.previewed, column)) {
      continue;
    }
    const std::string& name = target_.columns()[column].name;
    if (layout_.same(match.new_row, match.old_row, column)) {
      throw Error(ERRCODE_DATA_EXCEPTION, "the table keeps the old value of " + in_quotes(name));
    }
    if (std::ranges::count(options_.key, name, &SourceColumn::name) > 0) {
      throw Error(ERRCODE_DATA_EXCEPTION,
                  fmt::format("a trigger changes {} in a way that upsert_on cannot foresee",
                              in_quotes(name)));
    }
  }
}

rules::Findings Writer::findings_on(TupleTableSlot& row, const Place* replaced) {
  rules::Findings findings = checker_.check(row, replaced);
  if (patience == Patience::in_group) {
    std::erase_if(findings, [&](const rules::Finding& finding) {
      return compares_own_rows(checker_.rules()[finding.rule], target_);
    });
  }
  return findings;
}

// Without a guard, what the triggers make of an update shows only once it is written.
void Writer::judge_again(const Match& update) {
  rules::Findings& findings = trials_[offered_ - 1].findings;
  findings = findings_on(layout_.slot_of(update.new_row), &update.place);
  if (!findings.empty() &&
      (checker_.consequence(findings) != OnFail::flag || awaits_others(findings))) {
    trials_[offered_ - 1].spoiled = true;
    checker_.refuse(findings);
  }
}

bool Writer::judge(TupleTableSlot& row) {
  if (offered_ == 0) return true;
  const size_t current = part_[offered_ - 1];
  rules::Findings& findings = trials_[offered_ - 1].findings;
  findings =
      findings_on(row, success_ == Outcome::updated ? &chunk_->match(current).old_place : nullptr);
  const bool lacks_parent = trials_[offered_ - 1].lacks_parent != nullptr;
  if (findings.empty() && !lacks_parent) return true;
  if (lacks_parent || checker_.consequence(findings) != OnFail::flag || awaits_others(findings)) {
    ++refused_;
    return false;
  }
  note_flagged(chunk_->record(current), target_.image_of(row));
  return true;
}

bool Writer::awaits_others(const rules::Findings& findings) const {
  return std::ranges::any_of(findings, [&](const rules::Finding& finding) {
    const Rule& rule = checker_.rules()[finding.rule];
    return patience == Patience::for_group || awaits_room
               ? compares_own_rows(rule, target_)
               : patience == Patience::for_parents && rule.other_table == target_.oid();
  });
}

void Writer::note_flagged(Record& record, const Image& image) {
  record.flagged = image;
  for (Cell& cell : record.flagged) cell = chunk_->keep(cell);
}

void Writer::accept(size_t /*first*/, size_t count) {
  const bool updating = success_ == Outcome::updated;
  for (size_t i = 0; i < count; ++i) {
    Record& record = chunk_->record(part_[i]);
    const rules::Findings& findings = trials_[i].findings;
    record.outcome = success_;
    if (!findings.empty() && awaits_others(findings)) {
      record.outcome = Outcome::postponed;
    } else if (!findings.empty() && checker_.consequence(findings) != OnFail::flag) {
      if (checker_.consequence(findings) == OnFail::reject) checker_.refuse(findings);
      record.outcome = Outcome::rejected;
      record.reasons = checker_.reasons_for(findings);
    } else if (trials_[i].lacks_parent != nullptr) {
      record.reject(*trials_[i].lacks_parent);
    } else if (!updating && arbiter_ != nullptr && !trials_[i].stored) {
      record.reject(arbiter_->reason);
      if (awaits_room) record.outcome = Outcome::postponed;
    } else if (!findings.empty()) {
      record.reasons = checker_.reasons_for(findings);
      if (updating || returns_rows_) {
        note_flagged(record, layout_.image_of(chunk_->match(part_[i]).new_row));
      }
    }
  }
}

// Since it was looked up, by a cascade or a trigger that an earlier row has set off.
bool Writer::has_moved(const Place& place) const {
  return sql::execute(
             fmt::format("SELECT FROM {} WHERE tableoid = $1 AND ctid = $2", target_.sql_name()),
             {place.relation_value(), place.item_value()}) == 0;
}

void Writer::refuse(size_t row, const Failure& failure) {
  if (trials_[0].spoiled) return accept(row, 1);
  Record& record = chunk_->record(rows_[row]);
  record.reject(constraints_.reason_for(failure));
  if (success_ == Outcome::inserted) {
    if (const Constraints::Arbiter* found = constraints_.arbiter_for(failure)) arbiter_ = found;
    if (auto query = constraints_.screen_for(failure, inserted_)) {
      screens_.emplace_back(record.reasons.back(), *query, *batch_);
    }
  }
  if (success_ == Outcome::updated && patience != Patience::none &&
      failure.code == ERRCODE_DATA_EXCEPTION && has_moved(chunk_->match(rows_[row]).old_place)) {
    record.outcome = Outcome::postponed;
  }
  if (awaits_room &&
      (failure.code == ERRCODE_UNIQUE_VIOLATION || failure.code == ERRCODE_EXCLUSION_VIOLATION)) {
    record.outcome = Outcome::postponed;
  }
  // That a rule's children would be orphans comes without a constraint's name.
  if (failure.code == ERRCODE_FOREIGN_KEY_VIOLATION &&
      (failure.constraint.empty()
           ? patience == Patience::for_group
           : patience != Patience::none && constraints_.refer_to_own_table())) {
    record.outcome = Outcome::postponed;
  }
}

RINSE_FUNCTION(admit) { return Writer::admit(args.int4(0)); }

}  // namespace rinse::pg::load
