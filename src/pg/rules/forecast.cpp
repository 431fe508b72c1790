#include "pg/rules/forecast.h"

#include <algorithm>

#include "core/base/sort.h"
#include "pg/runtime/context.h"

extern "C" {
#include <miscadmin.h>
#include <utils/datum.h>
}

namespace rinse::pg::rules {
namespace {

// By name, since the row may have a partition's layout. That of another table may lack the
// column.
Value cell_of(TupleTableSlot& row, const SourceColumn& column) {
  const char* name = c_string(column.name);
  call([&] { slot_getallattrs(&row); });
  const int number = SPI_fnumber(row.tts_tupleDescriptor, name);
  const Value cell = number > 0 ? field(row, number - 1) : Value();
  return cell.type == column.type ? cell : null_of(column.type);
}

}  // namespace

bool Forecast::may_mend(const Firing& firing, const Finding& finding) const {
  const Rule& rule = checker_.rules()[finding.rule];
  if (!rule.compares_rows() || !finding.error.empty()) return false;
  return rule.kind == RuleKind::references ? rule.other_table == table_.oid()
                                           : firing.may_change_stored_rows();
}

Vector<Place> Forecast::changing_rows(const Firing& firing, const Rule& rule) const {
  const std::vector<SourceColumn> columns = inputs_of(rule, table_);
  Vector<Place> places;
  firing.look_ahead_at_changes([&](TupleTableSlot* former, TupleTableSlot* coming) {
    const auto stays = [&](const SourceColumn& column) {
      const Value was = cell_of(*former, column);
      const Value is = cell_of(*coming, column);
      const FormData_pg_attribute& type = table_.attribute(column);
      if (was.null || is.null) return was.null == is.null;
      return call([&] { return datum_image_eq(was.datum, is.datum, type.attbyval, type.attlen); });
    };
    if (former == nullptr || (coming != nullptr && std::ranges::all_of(columns, stays))) return;
    places.push_back({former->tts_tableOid, former->tts_tid});
  });
  interruptible_sort(places, std::less());
  return places;
}

// All or none, since a parent that is set aside would let down its children, and they theirs.
bool Forecast::brings_all_parents(const Firing& firing, size_t rule) const {
  const Rule& tie = checker_.rules()[rule];
  TupleTableSlot& row = *new_null_row(table_.shape());
  const auto hash = [&](const std::vector<SourceColumn>& columns) {
    std::vector<Value> values;
    for (const SourceColumn& column : columns) values.push_back(field(row, column.number - 1));
    return hash_of(table_, tie.other_columns, values);
  };
  Vector<uint32_t> wanted;
  Vector<uint32_t> brought;
  firing.look_ahead([&](TupleTableSlot* former, TupleTableSlot* coming) {
    if (coming == nullptr) return;
    for (const SourceColumn& column : table_.columns()) {
      set_field(row, column.number - 1, cell_of(*coming, column));
    }
    const Place place = former != nullptr ? Place{former->tts_tableOid, former->tts_tid} : Place{};
    Findings findings = checker_.check(row, &place);
    if (std::erase_if(findings, [&](const Finding& one) { return one.rule == rule; }) > 0) {
      wanted.push_back(hash(tie.columns));
    }
    if (findings.empty() || checker_.consequence(findings) == OnFail::flag) {
      brought.push_back(hash(tie.other_columns));
    }
  });
  interruptible_sort(brought, std::less());
  return !wanted.empty() && std::ranges::all_of(wanted, [&](uint32_t key) {
    return std::ranges::binary_search(brought, key);
  });
}

Findings Forecast::check(const Firing& firing, TupleTableSlot& row, const Place* replaced) {
  Findings findings = checker_.check(row, replaced);
  Findings left;
  std::vector<Outlook*> trusted;
  for (const Finding& finding : findings) {
    const Rule& rule = checker_.rules()[finding.rule];
    if (!may_mend(firing, finding)) {
      left.push_back(finding);
      continue;
    }
    const auto [entry, is_new] = outlooks_.try_emplace(finding.rule);
    Outlook& outlook = entry->second;
    const bool refers = rule.kind == RuleKind::references;
    if (is_new) {
      if (refers) outlook.brings_all_parents = brings_all_parents(firing, finding.rule);
      if (!refers) outlook.changing = changing_rows(firing, rule);
      // Checking other rows has given up this one's claims.
      return check(firing, row, replaced);
    }
    const auto changes = [&](const Place& conflict) {
      return std::binary_search(outlook.changing.begin(), outlook.changing.end(), conflict);
    };
    if (refers ? outlook.brings_all_parents
               : !outlook.changing.empty() &&
                     checker_.all_conflicts(finding.rule, row, replaced, changes)) {
      trusted.push_back(&outlook);
    } else {
      left.push_back(finding);
    }
  }
  if (!left.empty() && checker_.consequence(left) != OnFail::flag) return left;
  for (Outlook* outlook : trusted) {
    const InContext lasting(statement_);
    call([&] {
      if (outlook->trusted == nullptr)
        outlook->trusted = tuplestore_begin_heap(false, false, work_mem);
      tuplestore_puttupleslot(outlook->trusted, &row);
    });
  }
  return left;
}

void Forecast::verify(FunctionRef<void(TupleTableSlot&, const Findings&)> failed) {
  for (const auto& [rule, outlook] : outlooks_) {
    Tuplestorestate* rows = outlook.trusted;
    if (rows == nullptr) continue;
    TupleTableSlot* row =
        call([&] { return MakeSingleTupleTableSlot(table_.shape(), &TTSOpsMinimalTuple); });
    while (call([&] { return tuplestore_gettupleslot(rows, true, false, row); })) {
      const ScratchContext scratch;
      if (checker_.is_broken(rule, *row)) failed(*row, {{rule}});
    }
    call([&] { tuplestore_end(rows); });
  }
}

}  // namespace rinse::pg::rules
