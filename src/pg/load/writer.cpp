#include "pg/load/writer.h"

#include <fmt/core.h>

#include "core/base/host.h"
#include "pg/rules/guard.h"
#include "pg/runtime/function.h"

extern "C" {
#include <access/htup_details.h>
}

namespace rinse::pg::load {
namespace {

Writer* inserting = nullptr;

// A trigger of the target may itself run a load.
class AsInserting {
 public:
  explicit AsInserting(Writer* writer) : outer_(std::exchange(inserting, writer)) {}
  ~AsInserting() { inserting = outer_; }

 private:
  Writer* outer_;
};

}  // namespace

void unpack(const Value& composite, TupleTableSlot& row) {
  call([&] {
    HeapTupleData tuple{};
    tuple.t_data = DatumGetHeapTupleHeader(composite.datum);
    tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
    heap_deform_tuple(&tuple, row.tts_tupleDescriptor, row.tts_values, row.tts_isnull);
  });
}

Value composite_copy(const TupleTableSlot& row, int index) {
  Value value = field(row, index);
  value.datum = PointerGetDatum(call([&] { return PG_DETOAST_DATUM_COPY(value.datum); }));
  return value;
}

Writer::Writer(const Table& target, Options options)
    : target_(target),
      options_(std::move(options)),
      constraints_(target),
      checker_(target, rules_to_apply()),
      guarded_(rules::is_guarded(target)),
      inserted_(options_.given),
      updated_(options_.given),
      row_(*new_null_row(target.shape())) {
  if (!guarded_) choose_defaults();
  // With nothing to change, a column is set to itself so that the row is checked.
  for (size_t i = 0; updated_.empty() && i < target.columns().size(); ++i) {
    if (!target.is_generated(target.columns()[i])) updated_ = {i};
  }
  std::vector<Oid> types = {INT4OID};
  for (const size_t column : inserted_) types.push_back(target.columns()[column].type);
  batch_.emplace(types);
  insert_.emplace(insert_sql(), Statement::Kind::plain, &*batch_);
  update_.emplace(update_sql());
}

std::vector<Rule> Writer::rules_to_apply() const {
  std::vector<Rule> all = constraints_.checks_as_rules();
  for (Rule& rule : rules_with_formats_of(target_)) {
    if (options_.strict) rule.on_fail = OnFail::divert;
    all.push_back(std::move(rule));
  }
  return all;
}

// A flagged row is logged whole, so that a correction can find it again.
void Writer::choose_defaults() {
  std::vector<bool> needed(target_.columns().size());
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
  size_t field = 0;
  const auto name = [&](size_t column) { return quote_name(target_.columns()[column].name); };
  const bool overriding = options_.keeps_identity || !defaults_.empty();
  return fmt::format(
      "INSERT INTO {} {} {} SELECT {} FROM rinse_batch WHERE rinse.admit(c0) {}",
      target_.sql_name(), inserted_.empty() ? "" : '(' + joined(inserted_, ", ", name) + ')',
      overriding ? "OVERRIDING SYSTEM VALUE" : "",
      joined(inserted_, ", ", [&](size_t /*column*/) { return fmt::format("c{}", ++field); }),
      options_.tells_places ? "RETURNING tableoid, ctid" : "");
}

std::string Writer::update_sql() const {
  size_t parameter = 2;
  return fmt::format(
      "UPDATE {} t SET {} WHERE tableoid OPERATOR(pg_catalog.=) $1 AND ctid OPERATOR(pg_catalog.=) "
      "$2 RETURNING tableoid, ctid, COALESCE(t.*)",
      target_.sql_name(), joined(updated_, ", ", [&](size_t column) {
        return fmt::format("{} = ${}", quote_name(target_.columns()[column].name), ++parameter);
      }));
}

void Writer::insert(Chunk& chunk, std::span<const size_t> rows) {
  for (size_t i = 0; i < defaults_.size(); ++i) {
    const size_t column = inserted_[options_.given.size() + i];
    for (const size_t row : rows) chunk.values(row)[column] = defaults_[i].evaluate(row_);
  }
  std::fill_n(row_.tts_isnull, target_.shape()->natts, true);
  const AsInserting current(this);
  write(chunk, rows, &Writer::try_insert, Outcome::inserted);
}

void Writer::update(Chunk& chunk, std::span<const size_t> rows) {
  write(chunk, rows, &Writer::try_update, Outcome::updated);
}

// A failed attempt is cut at the row where it stopped, or in half when the error came at the end
// of the statement. Attempts grow again only as they succeed, which keeps many bad rows linear.
void Writer::write(Chunk& chunk, std::span<const size_t> rows, Attempt attempt, Outcome success) {
  const auto keeps = [&](TupleTableSlot& row) { return judge(row); };
  const rules::Supervisor supervisor(target_.oid(), keeps);
  chunk_ = &chunk;
  written.clear();
  size_t size = rows.size();
  size_t stride = size;
  bool suspect_follows = false;
  while (!rows.empty()) {
    check_interrupts();
    part_ = rows.first(std::min(size, rows.size()));
    findings_.assign(part_.size(), {});
    offered_ = refused_ = 0;
    const size_t written_before = written.size();
    const std::optional<Failure> failure = try_in_subtransaction([&] { (this->*attempt)(); });
    if (failure) written.resize(written_before);

    if (failure && part_.size() > 1) {
      suspect_follows = offered_ > 1 && offered_ < part_.size();
      stride = offered_ < part_.size() ? 2 * offered_ + 1 : 1;
      size = suspect_follows ? offered_ - 1 : (offered_ < part_.size() ? 1 : part_.size() / 2);
      continue;
    }
    if (failure) {
      Record& record = chunk.record(part_[0]);
      record.reject(constraints_.reason_for(*failure));
      if (may_postpone && failure->code == ERRCODE_FOREIGN_KEY_VIOLATION &&
          constraints_.refer_to_own_table()) {
        record.outcome = Outcome::postponed;
      }
      size = std::exchange(stride, 1);
    } else {
      settle(success);
      size = std::exchange(suspect_follows, false) ? 1 : 2 * part_.size();
    }
    rows = rows.subspan(part_.size());
  }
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
  const uint64_t count = insert_->run({}, [&](TupleTableSlot& row) {
    written.push_back({0, Place::in(row, 0), {}});
  });
  require_written(count, part_.size());
}

bool Writer::admit(int32_t place_in_attempt) {
  Writer* self = inserting;
  if (self == nullptr) {
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, "only rinse.load may call rinse.admit");
  }
  if (std::cmp_not_equal(place_in_attempt, self->offered_) ||
      self->offered_ >= self->part_.size()) {
    throw Error(ERRCODE_FEATURE_NOT_SUPPORTED,
                fmt::format("cannot load {}, since a rewrite rule reads each new row again",
                            in_quotes(self->target_.name())),
                "Replace the rule made by CREATE RULE with a trigger.");
  }
  const size_t row = self->part_[self->offered_++];
  if (self->guarded_ || self->checker_.rules().empty()) return true;
  self->fill_row(row, self->inserted_);
  return self->judge(self->row_);
}

void Writer::try_update() {
  uint64_t count = 0;
  for (const size_t row : part_) {
    ++offered_;
    const Record& record = chunk_->record(row);
    unpack(record.old_row, row_);
    fill_row(row, options_.given);
    if (!guarded_ && !judge(row_)) continue;
    sql::Parameters parameters = {record.place.relation_value(), record.place.item_value()};
    for (const size_t column : updated_) {
      parameters.push_back(field(row_, target_.columns()[column].number - 1));
    }
    count += update_->run(parameters, [&](TupleTableSlot& result) {
      written.push_back({row, Place::in(result, 0), composite_copy(result, 2)});
    });
    require_written(count, offered_);
  }
}

void Writer::require_written(uint64_t count, size_t offered) const {
  if (count + refused_ != offered) {
    throw Error(ERRCODE_DATA_EXCEPTION, "a trigger or a policy of the table skipped the row");
  }
}

void Writer::fill_row(size_t row, std::span<const size_t> columns) {
  for (const size_t column : columns) {
    set_field(row_, target_.columns()[column].number - 1, chunk_->values(row)[column]);
  }
}

bool Writer::judge(TupleTableSlot& row) {
  if (offered_ == 0) return true;
  Record& record = chunk_->record(part_[offered_ - 1]);
  rules::Findings& findings = findings_[offered_ - 1];
  findings = checker_.check(row, record.old_row.null ? nullptr : &record.place);
  if (findings.empty()) return true;
  if (checker_.consequence(findings) != OnFail::flag || (may_postpone && awaits_parent(findings))) {
    ++refused_;
    return false;
  }
  record.flagged = target_.image_of(row);
  for (Cell& cell : record.flagged) cell = chunk_->keep(cell);
  return true;
}

bool Writer::awaits_parent(const rules::Findings& findings) const {
  return std::any_of(findings.begin(), findings.end(), [&](const rules::Finding& finding) {
    return checker_.rules()[finding.rule].other_table == target_.oid();
  });
}

void Writer::settle(Outcome success) {
  for (size_t i = 0; i < part_.size(); ++i) {
    Record& record = chunk_->record(part_[i]);
    const rules::Findings& findings = findings_[i];
    record.outcome = success;
    if (findings.empty()) continue;
    if (may_postpone && awaits_parent(findings)) {
      record.outcome = Outcome::postponed;
      continue;
    }
    const OnFail consequence = checker_.consequence(findings);
    if (consequence == OnFail::reject) checker_.refuse(findings);
    if (consequence == OnFail::divert) record.outcome = Outcome::rejected;
    record.reasons = checker_.reasons_for(findings);
  }
}

RINSE_FUNCTION(admit) { return Writer::admit(args.int4(0)); }

}  // namespace rinse::pg::load
