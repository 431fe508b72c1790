// Golden records. A later run compares digests with what the target holds, and writes only the
// rows that differ.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/sort.h"
#include "core/column/hash.h"
#include "pg/merge/clustering.h"
#include "pg/merge/target.h"
#include "pg/repository/change_log.h"
#include "pg/repository/side_table.h"
#include "pg/runtime/reader.h"
#include "pg/runtime/rows.h"

namespace rinse::pg {
namespace {

using Action = RowWriter::Action;
using merge::EntityId;

uint64_t digest_of(std::span<const Cell> cells) {
  uint64_t digest = 0;
  for (const Cell cell : cells) digest = hash(cell, digest + (is_null(cell) ? 1 : 0));
  return digest;
}

// Visits each row's cells.
void for_each_row(const Source& table, const std::vector<SourceColumn>& columns,
                  FunctionRef<void(std::span<const Cell>)> visit) {
  std::vector<Cell> cells(columns.size());
  scan(table, {columns}, [&](const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
      visit(cells);
    }
  });
}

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
  MemberTable(const Source& members, const match::Table& table)
      : table_(table),
        columns_(members.columns({{"key", "entity_id", "won", "lost"}})),
        writers_(members, columns_),
        former_(table.rows(), merge::no_entity),
        digests_(table.rows()),
        jsonb_order_(table.columns.size()) {
    std::iota(jsonb_order_.begin(), jsonb_order_.end(), 0);
    std::sort(jsonb_order_.begin(), jsonb_order_.end(), [&](size_t a, size_t b) {
      return match::key_before(table.columns[a].name, table.columns[b].name);
    });
    Column lost_keys;
    for_each_row(members, columns_, [&](std::span<const Cell> cells) {
      const EntityId id = std::stoll(std::string(cells[1]));
      if (const std::optional<Code> row = table.keys.dictionary.find(cells[0])) {
        former_[*row] = id;
        digests_[*row] = digest_of(cells);
      } else {
        lost_keys.append(cells.first(1));
        of_lost_rows_.push_back(id);
      }
    });
    for (size_t i = 0; i < lost_keys.rows(); ++i) writers_.remove.add({{lost_keys.cell(i)}});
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
      if (former_[row] == merge::no_entity) {
        writers_.insert.add(cells);
      } else if (digests_[row] != digest_of(cells)) {
        writers_.update.add(cells);
      }
    }
  }

  void finish() { writers_.flush(); }

 private:
  match::Table table_;
  std::vector<SourceColumn> columns_;
  Writers writers_;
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
    for_each_row(golden, columns_, [&](std::span<const Cell> cells) {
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
  if (sql::query("SELECT pg_catalog.jsonb_typeof($1)", {json})[0][0] != "object") {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE, "keep must be an object of columns and survivors",
        R"json(Write it as {"name": "longest", "street, city": "latest(updated_at)"}.)json");
  }
  std::vector<merge::Wish> wishes;
  for (const sql::Row& row : sql::query("SELECT * FROM pg_catalog.jsonb_each_text($1)", {json})) {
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
  const Source table = repository::side_table(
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

Outcome write(const Clustering& clustering, const merge::Plan& plan, const MergeTarget& target) {
  merge::Merger merger = clustering.merger(plan);
  const merge::Members& clusters = clustering.members();
  MemberTable members(target.members, clustering.table());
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
  repository::require_real_key(source, args.optional_text(4));
  const std::vector<merge::Wish> wishes = wishes_argument(args, 2);
  check(wishes, source);
  const MergeTarget target = open_target(source, args.text(1));
  const repository::Run run("merge", target.golden);

  Outcome outcome;
  sql::with_fresh_snapshot([&] {
    const Clustering clustering(source, args, {.columns = 3, .key = 4, .threshold = 5, .model = 6});
    merge::Plan plan = clustering.plan();
    merge::impose(wishes, clustering.table().columns, plan);
    outcome = write(clustering, plan, target);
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
