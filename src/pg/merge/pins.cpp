#include "pg/merge/pins.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/host.h"
#include "core/base/sort.h"
#include "core/column/hash.h"
#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/subtransaction.h"
#include "pg/runtime/text_input.h"
#include "pg/sql/as_text.h"
#include "pg/sql/statement.h"
#include "pg/store/reference.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

namespace rinse::pg {
namespace {

using merge::EntityId;

// The source's column says what a pin's column is called now. A source that was made anew cannot,
// and then the target's does.
std::map<std::string, std::string> present_names(const Source& golden, const Source& source) {
  std::map<std::string, std::string> names;
  for (const auto& [stored, present] : store::query<std::string, std::string>(
           R"(SELECT name, rinse.column_of(c)
              FROM rinse.pinned_columns, unnest(columns) WITH ORDINALITY u (c, place)
              WHERE target = $1 AND rinse.relation_of(c)::oid IN ($2, $3)
                AND rinse.column_of(c) IS NOT NULL ORDER BY place)",
           {store::reference(golden.oid()), oid(source.oid()), oid(golden.oid())})) {
    if (source.find_column(present) != nullptr) names.emplace(stored, present);
  }
  return names;
}

uint64_t digest_of_pin(std::string_view column, const std::optional<std::string>& value) {
  return hash(column, value ? hash(*value) : 0);
}

}  // namespace

std::optional<Source> find_pins(const Source& golden) {
  std::optional<Source> pins = store::find_side_table(golden, "pins");
  if (pins) store::require_same_owner(golden, "pins", *pins);
  return pins;
}

void anchor_pins(const Source& golden, const Source* source, const std::string& name) {
  std::vector<Value> columns;
  for (const Source* table : {source, &golden}) {
    const SourceColumn* column = table != nullptr ? table->find_column(name) : nullptr;
    if (column != nullptr) columns.push_back(store::reference(table->oid(), column->number));
  }
  const Value target = store::reference(golden.oid());
  store::execute("INSERT INTO rinse.pinned_columns VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                 {target, name, array(columns, target.type)});
}

Pins::Pins(const Source& golden, const Source& source, std::span<const merge::Event> events)
    : golden_(golden), source_(source), events_(events), table_(find_pins(golden)) {
  if (!table_) return;
  for (const merge::Event& event : events) {
    if (event.kind == merge::Event::Kind::split) split_off_.push_back(event.entity);
  }
  interruptible_sort(split_off_);
  std::map<std::string, std::string> names = present_names(golden, source);
  InterruptTicker ticker;
  const auto add = [&](std::span<const Value> fields) {
    ticker.tick();
    Pin& pin = pins_.emplace_back();
    sql::read(fields[0], pin.stored_entity);
    sql::read(fields[1], pin.stored_name);
    sql::read(fields[2], pin.value);
    sql::read(fields[3], pin.covered);
    pin.turn = pins_.size();
    pin.entity = pin.stored_entity;
    pin.name = names.emplace(pin.stored_name, pin.stored_name).first->second;
    if (const SourceColumn* column = source.find_column(pin.name))
      pin.column = column - source.columns().data();
  };
  sql::execute(fmt::format(R"(SELECT entity_id, column_name, value, merged_value FROM {}
                              ORDER BY pinned_at, 1, 2)",
                           table_->sql_name()),
               {}, sql::Sees::latest, add);
  require_fit();
  interruptible_sort(pins_, [](const Pin& a, const Pin& b) { return a.entity < b.entity; });
}

// The cast that stages a value would cut it short.
void Pins::require_fit() const {
  const Pin* tried = nullptr;
  const std::optional<Failure> failure = try_in_subtransaction([&] {
    ScratchContext scratch;
    for (const Pin& pin : pins_) {
      if (!pin.column || !pin.value) continue;
      check_interrupts();
      tried = &pin;
      const SourceColumn base = sql::without_domain(source_.columns()[*pin.column]);
      TextInput read(base.type, base.typmod);
      read(*pin.value);
      scratch.reset();
    }
  });
  if (!failure) return;
  throw Error(failure->code,
              fmt::format("column {} of {} can no longer hold {}, which is pinned for entity {}",
                          in_quotes(tried->name), in_quotes(golden_.name()),
                          in_quotes(tried->value.value_or("")), tried->entity),
              "Pin another value, or call rinse.unpin.", failure->message);
}

// A pin stays with its id, unless all the rows that have its value have left for a new entity.
void Pins::observe(const merge::ClusterBatch& batch, std::span<const EntityId> ids) {
  InterruptTicker ticker;
  for (size_t cluster = 0; cluster < ids.size(); ++cluster) {
    const EntityId id = ids[cluster];
    const bool is_new = std::ranges::binary_search(split_off_, id);
    for (const match::Row row : batch.members.of(cluster)) {
      ticker.tick();
      for (Pin& pin : pins_of(batch.former[row].entity)) {
        if (!pin.column || !pin.value) continue;
        const Cell cell = batch.table.columns[*pin.column].cell(row);
        if (is_null(cell) || cell != *pin.value) continue;
        pin.heir = is_new && (pin.heir == merge::no_entity || pin.heir == id) ? id : pin.entity;
      }
    }
  }
}

void Pins::follow() {
  if (pins_.empty()) return;
  Vector<std::pair<EntityId, EntityId>> ended;
  for (const merge::Event& event : events_) {
    if (event.kind != merge::Event::Kind::split) ended.emplace_back(event.entity, event.other);
  }
  interruptible_sort(ended);
  for (Pin& pin : pins_) {
    if (pin.heir != merge::no_entity) pin.entity = pin.heir;
    const auto end = std::ranges::lower_bound(ended, std::pair(pin.entity, merge::no_entity));
    if (end != ended.end() && end->first == pin.entity) pin.entity = end->second;
  }

  // Of two pins that meet in a cell, the later one is the owner's last word.
  const auto in_order = [](const Pin& a, const Pin& b) {
    return std::tie(a.entity, a.name, a.turn) < std::tie(b.entity, b.name, b.turn);
  };
  interruptible_sort(pins_, in_order);
  for (size_t i = 0; i + 1 < pins_.size(); ++i) {
    if (pins_[i].entity == pins_[i + 1].entity && pins_[i].name == pins_[i + 1].name)
      pins_[i].entity = merge::no_entity;
  }
  interruptible_sort(pins_, in_order);
}

std::span<Pins::Pin> Pins::pins_of(EntityId entity) {
  return {std::ranges::lower_bound(pins_, entity, {}, &Pin::entity),
          std::ranges::upper_bound(pins_, entity, {}, &Pin::entity)};
}

uint64_t Pins::cover(EntityId entity, std::span<Cell> cells) {
  uint64_t digest = 0;
  for (Pin& pin : pins_of(entity)) {
    pin.has_record = true;
    const Cell value = pin.value ? Cell(*pin.value) : Cell();
    const Cell cell = pin.column ? std::exchange(cells[*pin.column], value) : Cell();
    pin.covered = is_null(cell) ? std::nullopt : std::optional(std::string(cell));
    digest += digest_of_pin(pin.name, pin.value);
  }
  return digest;
}

// An entity whose members someone has deleted ends without an event.
void Pins::end_those_without_record(const std::optional<Vector<EntityId>>& scope) {
  for (Pin& pin : pins_) {
    if (!pin.has_record && (!scope || std::ranges::binary_search(*scope, pin.entity)))
      pin.entity = merge::no_entity;
  }
}

void Pins::save(const std::optional<Vector<EntityId>>& scope) {
  if (!table_) return;
  end_those_without_record(scope);
  RowBuffer rows(std::array<Oid, 5>{INT8OID, TEXTOID, INT8OID, TEXTOID, TEXTOID});
  std::set<std::string> names;
  uint64_t ended = 0;
  uint64_t moved = 0;
  for (const Pin& pin : pins_) {
    check_interrupts();
    rows.add({{pin.stored_entity, pin.stored_name, pin.entity, pin.name, pin.covered}});
    if (pin.entity == merge::no_entity) {
      ++ended;
      continue;
    }
    names.insert(pin.name);
    moved += pin.entity != pin.stored_entity ? 1 : 0;
  }
  const std::string table = table_->sql_name();
  const sql::Options with_rows(&rows, sql::Sees::latest);
  if (ended > 0) {
    const Source saved = own_values_of(golden_);
    sql::execute(fmt::format(R"(WITH ended AS (DELETE FROM {} USING rinse_batch
                                               WHERE entity_id = c0 AND column_name = c1 AND c2 = $1
                                               RETURNING entity_id, column_name, value)
                                INSERT INTO {} TABLE ended)",
                             table, saved.sql_name()),
                 {merge::no_entity}, with_rows);
    notice(
        fmt::format("{} of the pins in {} have lost their entity or met a later pin, and are "
                    "saved in {}",
                    ended, in_quotes(golden_.name()), in_quotes(saved.name())));
  }
  sql::execute(fmt::format(R"(UPDATE {} SET (entity_id, column_name, merged_value) = (c2, c3, c4)
                              FROM rinse_batch WHERE entity_id = c0 AND column_name = c1
                                AND (c0, c1, merged_value) IS DISTINCT FROM (c2, c3, c4))",
                           table),
               {}, with_rows);
  if (moved > 0) {
    notice(fmt::format("{} of the pins in {} have followed their rows to another entity", moved,
                       in_quotes(golden_.name())));
  }
  store::delete_from("rinse.pinned_columns", "target = $1", {store::reference(golden_.oid())});
  for (const std::string& name : names) anchor_pins(golden_, &source_, name);
}

PinnedCells::PinnedCells(const Source& golden, std::optional<EntityId> only) {
  const std::optional<Source> pins = find_pins(golden);
  if (!pins) return;
  const std::string query =
      fmt::format("SELECT entity_id, column_name, value FROM {} {}", pins->sql_name(),
                  only ? fmt::format("WHERE entity_id = {}", *only) : "");
  sql::as_role(pins->owner(), [&] {
    sql::execute(query, {}, {}, [&](std::span<const Value> fields) {
      Pin& pin = pins_.emplace_back();
      std::optional<std::string> value;
      sql::read(fields[0], pin.entity);
      sql::read(fields[1], pin.column);
      sql::read(fields[2], value);
      pin.digest = digest_of_pin(pin.column, value);
    });
  });
  interruptible_sort(pins_, [](const Pin& a, const Pin& b) { return a.entity < b.entity; });
}

std::span<const PinnedCells::Pin> PinnedCells::pins_of(EntityId entity) const {
  return {std::ranges::lower_bound(pins_, entity, {}, &Pin::entity),
          std::ranges::upper_bound(pins_, entity, {}, &Pin::entity)};
}

bool PinnedCells::has(EntityId entity, std::string_view column) const {
  return std::ranges::count(pins_of(entity), column, &Pin::column) > 0;
}

uint64_t PinnedCells::digest(EntityId entity) const {
  uint64_t sum = 0;
  for (const Pin& pin : pins_of(entity)) sum += pin.digest;
  return sum;
}

}  // namespace rinse::pg
