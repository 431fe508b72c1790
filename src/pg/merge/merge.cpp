// Golden records. A later run compares digests with what the target holds, and writes only the
// rows that differ.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/sort.h"
#include "pg/merge/clustering.h"
#include "pg/merge/table_rows.h"
#include "pg/merge/target.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/sql/row_key.h"
#include "pg/store/side_table.h"
#include "pg/write/change_log.h"

namespace rinse::pg {
namespace {

using Action = RowWriter::Action;
using merge::EntityId;

// Builds an object as jsonb prints it, if the names come in jsonb's order.
class JsonObject {
 public:
  void add(std::string_view name, std::string_view value) {
    if (text_.empty()) {
      text_ = "{";
    } else {
      text_.back() = ',';
      text_ += ' ';
    }
    add_string(name);
    text_ += ": ";
    add_string(value);
    text_ += '}';
  }
  void clear() { text_.clear(); }
  // NULL while it is empty.
  Cell cell() const { return text_.empty() ? Cell() : text_; }

 private:
  void add_string(std::string_view value) {
    constexpr std::string_view special = "\"\\\b\f\n\r\t";
    text_ += '"';
    for (const char c : value) {
      if (static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\') {
        text_ += c;
      } else if (const size_t at = special.find(c); at != std::string_view::npos) {
        text_ += {'\\', "\"\\bfnrt"[at]};
      } else {
        text_ += fmt::format("\\u{:04x}", static_cast<int>(c));
      }
    }
    text_ += '"';
  }

  std::string text_;
};

// The three statements on one table.
struct Writers {
  Writers(const Source& table, const std::vector<SourceColumn>& columns)
      : insert(table, columns, Action::insert),
        update(table, columns, Action::update),
        remove(table, std::span(columns).first(1), Action::remove) {}

  void flush() {
    for (RowWriter* writer : {&remove, &update, &insert}) writer->flush();
  }

  RowWriter insert;
  RowWriter update;
  RowWriter remove;
};

// Brings <target>_members up to date.
class MemberTable {
 public:
  MemberTable(const MergeTarget& target, const Source& source, const match::Table& table)
      : table_(table),
        columns_(target.members.columns({{"key", "entity_id", "won", "lost"}})),
        writers_(target.members, columns_),
        former_(table.rows(), merge::no_entity),
        digests_(table.rows()),
        jsonb_order_(table.columns.size()) {
    std::iota(jsonb_order_.begin(), jsonb_order_.end(), 0);
    std::sort(jsonb_order_.begin(), jsonb_order_.end(), [&](size_t a, size_t b) {
      return match::key_before(table.columns[a].name, table.columns[b].name);
    });
    if (target.former_key.empty()) {
      read(target.members);
    } else {
      read_by_former_key(target, source);
    }
  }

  merge::Identities identify(const merge::Members& members, EntityId next_id) const {
    return merge::identify(members, former_, of_lost_rows_, next_id);
  }

  // A row that is alone has no reasons.
  void write(Cell id, std::span<const match::Row> rows, std::span<const merge::Survivor> survivors,
             std::span<const merge::Dissent> dissents) {
    for (const match::Row row : rows) {
      won_.clear();
      lost_.clear();
      for (size_t i = 0; i < jsonb_order_.size() && rows.size() > 1; ++i) {
        const size_t column = jsonb_order_[i];
        const Column& values = table_.columns[column];
        if (survivors[column].row == row) won_.add(values.name, survivors[column].why);
        if (std::binary_search(dissents.begin(), dissents.end(), merge::Dissent{row, column})) {
          lost_.add(values.name, values.cell(row));
        }
      }
      const std::array cells = {table_.keys.cell(row), id, won_.cell(), lost_.cell()};
      if (emptied_ || former_[row] == merge::no_entity) {
        writers_.insert.add(cells);
      } else if (digests_[row] != digest_of(cells)) {
        writers_.update.add(cells);
      }
    }
  }

  void finish() { writers_.flush(); }

 private:
  // Takes a key and its entity. Gives the key's row, if the source still has it.
  std::optional<Code> note_member(std::span<const Cell> cells) {
    const EntityId id = std::stoll(std::string(cells[1]));
    const std::optional<Code> row =
        is_null(cells[0]) ? std::nullopt : table_.keys.dictionary.find(cells[0]);
    if (row) {
      former_[*row] = id;
    } else {
      of_lost_rows_.push_back(id);
    }
    return row;
  }

  void read(const Source& members) {
    Column lost_keys;
    for_each_row(select_from(members, columns_), [&](std::span<const Cell> cells) {
      if (const std::optional<Code> row = note_member(cells)) {
        digests_[*row] = digest_of(cells);
      } else {
        lost_keys.append(cells.first(1));
      }
    });
    for (size_t i = 0; i < lost_keys.rows(); ++i) writers_.remove.add({{lost_keys.cell(i)}});
  }

  // Old and new keys may collide, so all the members are written anew.
  void read_by_former_key(const MergeTarget& target, const Source& source) {
    for_each_row(fmt::format(R"(SELECT s.key, m.entity_id FROM {} m
                                  LEFT JOIN (SELECT {} AS key, {} AS former FROM {} t) s ON s.former = m.key)",
                             target.members.sql_name(), RowKey(target.key).text("t"),
                             RowKey(target.former_key).text("t"), source.sql_name()),
                 [&](std::span<const Cell> cells) { note_member(cells); });
    sql::execute("DELETE FROM " + target.members.sql_name());
    emptied_ = true;
  }

  match::Table table_;
  std::vector<SourceColumn> columns_;
  Writers writers_;
  bool emptied_ = false;
  Vector<EntityId> former_;
  Vector<uint64_t> digests_;
  Vector<EntityId> of_lost_rows_;
  std::vector<size_t> jsonb_order_;
  JsonObject won_;
  JsonObject lost_;
};

// Brings the golden records up to date.
class GoldenTable {
 public:
  GoldenTable(const Source& golden, const match::Table& table)
      : table_(table),
        columns_(columns_of(golden, table)),
        writers_(golden, columns_),
        cells_(columns_.size()) {
    for_each_row(select_from(golden, columns_), [&](std::span<const Cell> cells) {
      records_.push_back({std::stoll(std::string(cells[0])), digest_of(cells), false});
    });
    interruptible_sort(records_, [](const Record& a, const Record& b) { return a.id < b.id; });
  }

  // Returns whether the record was there as it should be.
  bool write(EntityId id, Cell id_text, std::span<const merge::Survivor> survivors) {
    cells_[0] = id_text;
    for (size_t i = 0; i < survivors.size(); ++i)
      cells_[i + 1] = table_.columns[i].cell(survivors[i].row);
    const auto record = std::partition_point(records_.begin(), records_.end(),
                                             [&](const Record& other) { return other.id < id; });
    if (record == records_.end() || record->id != id) {
      writers_.insert.add(cells_);
      return false;
    }
    record->lives = true;
    if (record->digest == digest_of(cells_)) return true;
    writers_.update.add(cells_);
    return false;
  }

  void finish() {
    for (const Record& record : records_) {
      if (!record.lives) writers_.remove.add({{Cell(std::to_string(record.id))}});
    }
    writers_.flush();
  }

 private:
  struct Record {
    EntityId id;
    uint64_t digest;
    bool lives;
  };

  static std::vector<SourceColumn> columns_of(const Source& golden, const match::Table& table) {
    std::vector<SourceColumn> columns = {golden.column("entity_id")};
    for (const Column& column : table.columns) columns.push_back(golden.column(column.name));
    return columns;
  }

  match::Table table_;
  std::vector<SourceColumn> columns_;
  Writers writers_;
  Vector<Record> records_;
  std::vector<Cell> cells_;
};

std::vector<merge::Wish> wishes_argument(Args args, int index) {
  if (args.is_null(index)) return {};
  const Value json(args.datum(index), JSONBOID);
  if (sql::query_texts("SELECT pg_catalog.jsonb_typeof($1)", {json})[0][0] != "object") {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE, "keep must be an object of columns and survivors",
        R"json(Write it as {"name": "longest", "street, city": "latest(updated_at)"}.)json");
  }
  std::vector<merge::Wish> wishes;
  for (const sql::TextRow& row :
       sql::query_texts("SELECT * FROM pg_catalog.jsonb_each_text($1)", {json})) {
    wishes.push_back({*row[0], row[1].value_or("null")});
  }
  return wishes;
}

// So that a slip in `keep` is found before the matching, not after it.
void check(std::span<const merge::Wish> wishes, const Source& source) {
  std::vector<Column> names;
  for (const SourceColumn& column : source.columns()) names.emplace_back().name = column.name;
  merge::Plan plan;
  merge::impose(wishes, names, plan);
}

void record(const Source& golden, int64_t run_id, std::span<const merge::Event> events) {
  if (events.empty()) return;
  const Source table = store::side_table(
      golden, "events",
      "run_id bigint NOT NULL, entity_id bigint NOT NULL, event pg_catalog.text NOT NULL, "
      "other_entity_id bigint",
      {});
  RowWriter writer(table, table.columns({{"run_id", "entity_id", "event", "other_entity_id"}}),
                   Action::insert);
  for (const merge::Event& event : events) {
    const std::string other = std::to_string(event.other);
    writer.add({{Cell(std::to_string(run_id)), Cell(std::to_string(event.entity)),
                 name_of(event.kind), event.other == merge::no_entity ? Cell() : other}});
  }
  writer.flush();
}

struct Outcome {
  merge::Identities identities;
  uint64_t unchanged = 0;

  uint64_t count(merge::Event::Kind kind) const {
    return std::count_if(identities.events.begin(), identities.events.end(),
                         [&](const merge::Event& event) { return event.kind == kind; });
  }
};

Outcome write(const Source& source, const Clustering& clustering, const merge::Plan& plan,
              const MergeTarget& target) {
  require_known_members(target, source);
  merge::Merger merger = clustering.merger(plan);
  const merge::Members& clusters = clustering.members();
  MemberTable members(target, source, clustering.table());
  GoldenTable golden(target.golden, clustering.table());
  Outcome outcome{members.identify(clusters, target.next_id)};
  follow_fusions(target.golden, outcome.identities.events);
  for (size_t cluster = 0; cluster < clusters.clusters(); ++cluster) {
    if (cluster % 1024 == 0)
      report_progress("writing golden records", cluster, clusters.clusters());
    const EntityId id = outcome.identities.ids[cluster];
    const std::string id_text = std::to_string(id);
    const std::span<const merge::Survivor> survivors = merger.merge(clusters.of(cluster));
    if (golden.write(id, id_text, survivors)) ++outcome.unchanged;
    members.write(id_text, clusters.of(cluster), survivors, merger.dissents());
  }
  golden.finish();
  members.finish();
  return outcome;
}

}  // namespace

RINSE_FUNCTION(merge) {
  const Source source(args.oid(0));
  const std::vector<SourceColumn> key = RowKey::lasting(source, args.optional_text(4)).columns;
  const std::vector<merge::Wish> wishes = wishes_argument(args, 2);
  check(wishes, source);
  const MergeTarget target = open_target(source, key, args.text(1));
  const store::Run run("merge", target.golden);

  Outcome outcome;
  sql::with_fresh_snapshot([&] {
    const Clustering clustering(source, args, {.columns = 3, .key = 4, .threshold = 5, .model = 6});
    merge::Plan plan = clustering.plan();
    merge::impose(wishes, clustering.table().columns, plan);
    outcome = write(source, clustering, plan, target);
  });
  record(target.golden, run.id(), outcome.identities.events);
  finish_target(target, source, outcome.identities.next_id);

  const uint64_t created = outcome.identities.created;
  const uint64_t fused = outcome.count(merge::Event::Kind::fused);
  const uint64_t split = outcome.count(merge::Event::Kind::split);
  const uint64_t removed = outcome.count(merge::Event::Kind::removed);
  const uint64_t changed = outcome.identities.ids.size() - created - split - outcome.unchanged;
  run.finish({{"created", created},
              {"changed", changed},
              {"fused", fused},
              {"split", split},
              {"unchanged", outcome.unchanged},
              {"removed", removed}});
  return row(args, {created, changed, fused, split, outcome.unchanged, removed, run.id()});
}

}  // namespace rinse::pg
