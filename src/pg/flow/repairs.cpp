#include "pg/flow/repairs.h"

#include <fmt/core.h>

#include "core/repair/repairs.h"
#include "pg/runtime/context.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/statement.h"

namespace rinse::pg::flows {
namespace {

// Gathers rows, applies a model to them, and keeps those that change. A row comes as its key, a
// hash of the rest, and the model's columns, of which the first few may change.
class Mender {
 public:
  Mender(const repair::Model& model, size_t columns, size_t changeable)
      : model_(model),
        width_(leading + columns),
        changeable_(changeable),
        changed_(std::vector<Oid>(leading + changeable, TEXTOID), RowBuffer::Storage::spills),
        pending_(width_) {}

  void add(const Batch& batch) {
    for (size_t i = 0; i < width_; ++i) {
      pending_[i].append(batch.column(i));
      for (const Cell cell : batch.column(i)) bytes_ += sizeof(Cell) + cell.size();
    }
    if (bytes_ >= bytes_at_once) mend();
  }

  RowBuffer& finish() {
    mend();
    return changed_;
  }

 private:
  static constexpr size_t leading = 2;
  // Setting up for some rows takes as long as the model is.
  static constexpr size_t bytes_at_once = 4 << 20;

  void mend() {
    std::vector<Column> columns = std::exchange(pending_, std::vector<Column>(width_));
    bytes_ = 0;
    const Column keys = std::move(columns[0]);
    const Column hashes = std::move(columns[1]);
    columns.erase(columns.begin(), columns.begin() + leading);
    const repair::Repairs repairs(std::move(columns), model_);
    Vector<bool> is_changed(keys.rows());
    for (size_t i = 0; i < changeable_; ++i)
      repairs.for_each_suspect(i,
                               [&](const repair::Suspect& cell) { is_changed[cell.row] = true; });
    ScratchContext scratch;
    for (size_t row = 0; row < keys.rows(); ++row) {
      if (!is_changed[row]) continue;
      std::vector<Value> fields = {keys.cell(row), hashes.cell(row)};
      for (size_t i = 0; i < changeable_; ++i) fields.emplace_back(repairs.columns()[i].cell(row));
      changed_.add(fields);
      scratch.reset();
    }
  }

  const repair::Model& model_;
  size_t width_;
  size_t changeable_;
  RowBuffer changed_;
  std::vector<Column> pending_;
  size_t bytes_ = 0;
};

}  // namespace

// An argument comes after a letter that tells whether it is NULL.
std::string select_repairs(std::string_view table) {
  return fmt::format(
      R"(SELECT stage::int, column_name::text, method::text, value::text, new_value::text,
                ARRAY(SELECT coalesce('v' || one, 'n') FROM unnest(arguments::text[]) AS one),
                basis::text, kind::text, coalesce(reason::text, '')
         FROM {})",
      table);
}

Vector<flow::ListedRepair> read_repairs(std::string_view table) {
  Vector<flow::ListedRepair> repairs;
  for (const auto& [stage, column, method, value, new_value, arguments, basis, kind, reason] :
       query<uint32_t, std::string, std::string, flow::Text, flow::Text, Names, std::string,
             std::string, std::string>(select_repairs(table))) {
    flow::ListedRepair& row = repairs.emplace_back(flow::ListedRepair{stage,
                                                                      column,
                                                                      {},
                                                                      value,
                                                                      new_value,
                                                                      {},
                                                                      choose<repair::Basis>(basis),
                                                                      choose<repair::Fault>(kind),
                                                                      reason});
    if (method != row.method_name()) row.method = choose<repair::Method>(method);
    for (const std::string& argument : arguments)
      row.arguments.push_back(argument[0] == 'n' ? flow::Text() : argument.substr(1));
  }
  return repairs;
}

flow::Relation with_repairs(const Bound& input, std::string_view repairs, StepTables& tables) {
  const Vector<flow::ListedRepair> listed = read_repairs(repairs);
  if (listed.empty()) return input.relation;
  const Source source(input.oid);
  Names read;
  const auto add = [&](const std::string& name) {
    if (!contains(read, name) && source.find_column(name) != nullptr) read.push_back(name);
  };
  for (const flow::ListedRepair& one : listed) add(one.column);
  const size_t changeable = read.size();
  for (const flow::ListedRepair& one : listed) std::ranges::for_each(one.columns(), add);
  const repair::Model model = flow::model_of(listed, read);

  // A source's row may change before the step reads it again, and then is not the row repaired.
  const std::string cells =
      joined(read, ", ", [](const std::string& name) { return "t." + quote_name(name); });
  const std::string hash = input.is_steady ? "0" : fmt::format("rinse.row_hash(ROW({}))", cells);
  Mender mender(model, read.size(), changeable);
  sql::with_fresh_snapshot([&] {
    scan(
        fmt::format("SELECT rinse_key, {}, {} FROM {} AS t", hash, cells, input.relation.rows),
        [&](const Batch& batch) { mender.add(batch); }, sql::Author::user);
  });
  const std::string mended = tables.keep(mender.finish(), "mended");

  flow::Relation relation = input.relation;
  std::string list = "t.rinse_key";
  for (flow::Column& column : relation.columns) {
    const std::string name = quote_name(column.name);
    const size_t place = std::ranges::find(read, column.name) - read.begin();
    if (place >= changeable) {
      list += ", t." + name;
      continue;
    }
    // A domain might refuse the repair.
    column.type = type_of(sql::without_domain(source.column(column.name)));
    list += fmt::format(", CASE WHEN m.c0 IS NULL THEN t.{0} ELSE m.c{1}::{2} END AS {0}", name,
                        place + 2, column.type);
  }
  // Written as a difference, the hash is no key of the join, and only matched rows compute it.
  relation.rows = fmt::format(
      "(SELECT {} FROM {} AS t LEFT JOIN {} AS m ON t.rinse_key = m.c0{} AND m.c1::bigint # {} = "
      "0)",
      list, input.relation.rows, mended, input.integer_key ? "::bigint" : " COLLATE \"C\"", hash);
  return relation;
}

}  // namespace rinse::pg::flows
