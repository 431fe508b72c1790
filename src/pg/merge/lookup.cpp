// Which entities one record may be. The index names some, and their rows are then read from the
// source with the caller's rights, and scored.
#include <fmt/core.h>

#include <algorithm>

#include "core/merge/probe.h"
#include "pg/match/json_row.h"
#include "pg/merge/key_index.h"
#include "pg/merge/place_index.h"
#include "pg/merge/source_rows.h"
#include "pg/merge/statistics.h"
#include "pg/merge/target.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/subtransaction.h"
#include "pg/runtime/text_input.h"
#include "pg/semantics/description.h"
#include "pg/sql/as_text.h"
#include "pg/store/side_table.h"

extern "C" {
#include <access/xact.h>
#include <utils/memutils.h>
}

namespace rinse::pg {
namespace {

using merge::EntityId;
using SharedModel = std::shared_ptr<const match::Model>;

[[noreturn]] void refuse_unindexed(const Source& golden) {
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("{} has no index of keys", in_quotes(golden.name())),
              "Merge once more, which builds it.");
}

// Parsing takes longer than many lookups, and a guard makes a query for each row. So the last model
// is kept until the transaction ends.
struct LastLookedUp {
  static inline LastLookedUp* current = nullptr;
  ~LastLookedUp() { current = nullptr; }

  std::pair<Oid, int64_t> target_and_terms;
  SharedModel model;
};

SharedModel model_of(const Source& golden, int64_t terms) {
  LastLookedUp*& last = LastLookedUp::current;
  if (last == nullptr) last = make_in<LastLookedUp>(TopTransactionContext);
  if (last->model && last->target_and_terms == std::pair(golden.oid(), terms)) return last->model;
  const std::optional<Source> table = store::find_side_table(golden, "model");
  if (!table) refuse_unindexed(golden);
  std::string json;
  sql::as_role(table->owner(), [&] {
    stream("SELECT model FROM " + table->sql_name(),
           [&](TupleTableSlot& row) { sql::read(field(row, 0), json); });
  });
  if (json.empty()) refuse_unindexed(golden);
  last->model = std::make_shared<const match::Model>(match::model_from_json(json));
  last->target_and_terms = {golden.oid(), terms};
  return last->model;
}

// Those of the model that the source still has and the caller may read. The others do not count.
std::vector<SourceColumn> comparable_columns(const Source& source, const match::Model& model) {
  const match::Names compared = model.columns(0);
  std::vector<SourceColumn> columns = readable_columns(source);
  std::erase_if(columns, [&](const SourceColumn& column) {
    return std::ranges::count(compared, column.name) == 0;
  });
  return columns;
}

// The session prints and reads times by its own zone and styles, and rows are compared in fixed
// ones. So the record's are read as an INSERT would. What that refuses may still be a slip.
void print_as_rows_are(const SourceColumn& declared, Column& value) {
  const SourceColumn base = sql::without_domain(declared);
  const bool is_time = base.type == DATEOID || base.type == TIMESTAMPOID ||
                       base.type == TIMESTAMPTZOID || base.type == INTERVALOID;
  if (!is_time || is_null(value.cell(0)) || IsInParallelMode()) return;
  try_in_subtransaction([&] {
    const Datum read = TextInput(base.type, base.typmod)(value.cell(0));
    value.codes[0] = value.dictionary.add(TextOutput(base.type)(read));
  });
}

class Lookup {
 public:
  Lookup(const Source& golden, const Source& keys, const MergeStatistics& statistics,
         const MergedSource& merged)
      : model_(model_of(golden, statistics.terms)),
        columns_(comparable_columns(merged.source, *model_)),
        names_(names_of(columns_)),
        index_(keys, statistics.layout, members_of(golden)),
        rows_(merged.source, RowKey(merged.key), columns_),
        visible_(
            fmt::format("SELECT entity_id FROM {} WHERE entity_id OPERATOR(pg_catalog.=) ANY ($1)",
                        golden.sql_name())) {
    if (model_->blocking.sorted_neighborhood.empty()) return;
    const std::optional<Source> places = store::find_side_table(golden, "places");
    if (!places) refuse_unindexed(golden);
    places_.emplace(*places);
  }

  const match::Names& names() const { return names_; }

  // The best first.
  std::vector<merge::Probe::Answer> answer(JsonRow& record) {
    for (size_t i = 0; i < columns_.size(); ++i) print_as_rows_are(columns_[i], record.columns[i]);
    merge::Probe probe(*model_, record.table());
    index_.entities_in(probe.keys(), [&](uint64_t key, EntityId id) { probe.add_entry(key, id); });
    if (places_) add_neighbours(probe);
    Arena texts;
    Vector<Cell> keys;
    Vector<EntityId> entities;
    index_.members_of(probe.entities(), [&](EntityId entity, Cell key) {
      keys.push_back(texts.copy(key));
      entities.push_back(entity);
    });
    rows_.read(keys, [&](size_t i, auto cells) { probe.add_row(entities[i], keys[i], cells); });
    std::vector<merge::Probe::Answer> answers = probe.answers();
    if (answers.empty()) return answers;

    entities.clear();
    for (const merge::Probe::Answer& one : answers) entities.push_back(one.entity);
    std::vector<EntityId> shown;
    visible_.read({int8_array(entities)},
                  [&](TupleTableSlot& row) { sql::read(field(row, 0), shown.emplace_back()); });
    std::erase_if(answers,
                  [&](const auto& one) { return std::ranges::count(shown, one.entity) == 0; });
    return answers;
  }

 private:
  void add_neighbours(merge::Probe& probe) {
    merge::for_each_place(
        probe.record(), *model_, [&](match::Row /*row*/, size_t pass, std::string_view place) {
          places_->entities_near(pass, place, model_->blocking.sorted_neighborhood[pass].window,
                                 [&](EntityId entity) { probe.add_neighbour(entity); });
        });
  }

  SharedModel model_;
  std::vector<SourceColumn> columns_;
  match::Names names_;
  KeyIndex index_;
  std::optional<PlaceIndex> places_;
  RowsByKey rows_;
  PreparedStream visible_;
};

// For one place in a query.
struct OpenLookup {
  Oid target = InvalidOid;
  // Nothing for a target without rows.
  std::optional<Lookup> lookup;

  void open(const Source& golden) {
    target = InvalidOid;
    lookup.reset();
    // Rights are checked whatever the record is, so that an error tells nothing of the rows.
    const MergedSource merged = merged_source_of(golden);
    stream(fmt::format("SELECT g.entity_id, {} FROM {} g, {} t LIMIT 0",
                       column_list(merged.key, "t"), golden.sql_name(), merged.source.sql_name()),
           [](TupleTableSlot& /*row*/) {});
    require_readable_keys(golden, merged);
    const auto statistics = MergeStatistics::read(golden, MergeStatistics::Part::without_habits);
    const std::optional<Source> keys = store::find_side_table(golden, "keys");
    if (!keys || statistics.terms == 0) refuse_unindexed(golden);
    if (statistics.built + statistics.added > 0) lookup.emplace(golden, *keys, statistics, merged);
    target = golden.oid();
  }
};

}  // namespace

RINSE_FUNCTION(lookup) {
  const int32_t top = args.int4(2);
  if (top < 1) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                fmt::format("top is {}, but must be at least 1", top));
  }
  auto& open = args.cached<OpenLookup>();
  if (open.target != args.oid(0) || open.target == InvalidOid) {
    const InContext lasting(args.info()->flinfo->fn_mcxt);
    open.open(Source(args.oid(0)));
  }
  JsonRow record(args, 1, open.lookup ? open.lookup->names() : match::Names());
  std::vector<merge::Probe::Answer> answers;
  if (open.lookup) answers = open.lookup->answer(record);
  answers.resize(std::min<size_t>(answers.size(), top));
  Rows rows(args);
  for (const merge::Probe::Answer& one : answers) rows.add({one.entity, one.probability, one.key});
  return Rows::done();
}

}  // namespace rinse::pg
