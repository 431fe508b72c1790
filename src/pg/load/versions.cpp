#include "pg/load/versions.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "pg/rules/firing.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <access/tableam.h>
#include <access/transam.h>
#include <access/xlog.h>
#include <utils/rel.h>
#include <utils/snapmgr.h>
}

namespace rinse::pg::load {

// The table and its partitions all work out their RETURNING lists in one context.
Place place_of_returned_row(const Table& target) {
  const List* tables = rules::firing_executor().es_opened_result_relations;
  const auto* named = tables != NIL ? linitial_node(ResultRelInfo, tables) : nullptr;
  if (named != nullptr && RelationGetRelid(named->ri_RelationDesc) == target.oid() &&
      named->ri_projectReturning != nullptr) {
    const TupleTableSlot* row = named->ri_projectReturning->pi_exprContext->ecxt_scantuple;
    if (row != nullptr) return {row->tts_tableOid, row->tts_tid};
  }
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE, "only rinse.load may call rinse.admit");
}

bool follow_row(const Table& target, const Layout& layout, Place& place, Row& row) {
  bool lives = true;
  with_relation(place.relation, [&](Relation relation) {
    // A foreign server keeps its versions to itself.
    if (relation->rd_tableam == nullptr || !ItemPointerIsValid(&place.item)) return;
    TupleTableSlot* found = call([&] { return table_slot_create(relation, nullptr); });
    const auto fetch = [&] {
      return table_tuple_fetch_row_version(relation, &place.item, SnapshotSelf, found);
    };
    const bool has_changed = !call(fetch);
    lives = !has_changed || call([&] {
      TableScanDesc scan = table_beginscan_tid(relation, SnapshotSelf);
      table_tuple_get_latest_tid(scan, &place.item);
      table_endscan(scan);
      return fetch();
    });
    if (has_changed && lives) {
      call([&] { slot_getallattrs(found); });
      Row latest;
      for (const SourceColumn& column : target.columns()) {
        const int number = SPI_fnumber(found->tts_tupleDescriptor, c_string(column.name));
        latest.push_back(field(*found, number - 1));
      }
      row = layout.unpack(layout.pack(latest));
    }
    call([&] { ExecDropSingleTupleTableSlot(found); });
  });
  return lives;
}

std::vector<std::string> present_horizon() {
  std::vector<std::string> numbers = sql::query<std::string>(
      R"(SELECT least(pg_current_xact_id(), pg_snapshot_xmax(pg_current_snapshot()))::text
         UNION ALL SELECT pg_snapshot_xip(pg_current_snapshot())::text)");
  numbers.insert(numbers.begin(), std::to_string(GetSystemIdentifier()));
  return numbers;
}

bool is_behind_horizon(const Json& horizon, const Table& target, const Place& place) {
  std::vector<uint64_t> numbers;
  for (const Json& element : horizon.elements()) {
    const Cell text = element.text();
    std::from_chars(text.begin(), text.end(), numbers.emplace_back());
  }
  if (numbers.size() < 2 || numbers[0] != GetSystemIdentifier()) return false;
  const std::vector<uint64_t> writers = sql::query<uint64_t>(
      fmt::format("SELECT xmin::text::int8 FROM {} WHERE tableoid = $1 AND ctid = $2",
                  target.sql_name()),
      {place.relation_value(), place.item_value()});
  // A foreign row has none.
  if (writers.empty() || writers[0] == InvalidTransactionId) return false;
  // A row keeps only 32 bits of the number. Of those that end so, the latest is the safe guess.
  const uint64_t next = call([] { return ReadNextFullTransactionId().value; });
  const uint64_t writer = next - static_cast<TransactionId>(next - writers[0]);
  return writer < numbers[1] &&
         std::find(numbers.begin() + 2, numbers.end(), writer) == numbers.end();
}

}  // namespace rinse::pg::load
