#include <fmt/core.h>

#include <algorithm>

#include "core/align/alignment.h"
#include "core/discover/foreign_keys.h"
#include "pg/discover/compound_references.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/notice.h"
#include "pg/runtime/rows.h"
#include "pg/semantics/description.h"
#include "pg/sql/reader.h"

extern "C" {
#include <utils/array.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

using Family = discover::KeyColumn::Family;

// Each once, in the order given.
std::vector<Oid> relations_in(Args args, int index) {
  const Datum datum = args.datum(index);
  Datum* elements = nullptr;
  bool* nulls = nullptr;
  int count = 0;
  call([&] {
    deconstruct_array(DatumGetArrayTypeP(datum), REGCLASSOID, sizeof(Oid), true, TYPALIGN_INT,
                      &elements, &nulls, &count);
  });
  std::vector<Oid> relations;
  for (int i = 0; i < count; ++i) {
    if (nulls[i]) {
      throw Error(ERRCODE_NULL_VALUE_NOT_ALLOWED,
                  "argument " + args.name(index) + " must not contain NULL",
                  "Name a table in each element.");
    }
    const Oid relation = DatumGetObjectId(elements[i]);
    if (std::count(relations.begin(), relations.end(), relation) == 0)
      relations.push_back(relation);
  }
  return relations;
}

// Nothing for a type that keys do not have.
std::optional<Family> family_of(Oid declared) {
  const Oid type = call([&] { return getBaseType(declared); });
  switch (type) {
    case INT2OID:
    case INT4OID:
    case INT8OID:
    case OIDOID:
    case NUMERICOID:
    case FLOAT8OID: return Family::number;
    case DATEOID: return Family::date;
    case UUIDOID: return Family::uuid;
    case BOOLOID:
    case FLOAT4OID:
    case JSONOID:
    case JSONBOID:
    case XMLOID: return std::nullopt;
    default: break;
  }
  if (call([&] { return type_is_array(type); })) return std::nullopt;
  return Family::text;
}

discover::KeyTable read_key_table(const Source& source, const std::shared_ptr<spill::Tape>& tape) {
  std::vector<SourceColumn> chosen = source.columns();
  std::erase_if(chosen, [](const SourceColumn& column) { return !family_of(column.type); });
  discover::KeyTable table{source.name(), 0, {}};
  for (const SourceColumn& column : chosen)
    table.columns.emplace_back(column.name, *family_of(column.type), Dictionary());
  {
    discover::KeyColumnReader reader(chosen.size());
    scan(source, {chosen}, [&](const Batch& batch) {
      table.rows += batch.rows();
      for (size_t i = 0; i < chosen.size(); ++i) reader.add(i, batch.column(i));
    });
    reader.finish(table.columns, tape);
  }
  const Description described = read_and_describe(source);
  for (size_t i = 0; i < described.columns.size(); ++i) {
    const auto column =
        std::ranges::find(table.columns, described.columns[i].name, &discover::KeyColumn::name);
    if (column != table.columns.end()) column->take(described.table.columns[i]);
  }
  return table;
}

// The rows that were asked for, or else a sample of them.
std::vector<Column> read_what_fits(const Source& source, std::optional<uint64_t> sample,
                                   size_t most_bytes) {
  // In a dictionary that has just grown, if every value is new.
  constexpr size_t bytes_for_a_cell = 64;
  const size_t most_used = memory::used() + most_bytes;
  std::vector<Column> columns;
  for (const SourceColumn& column : source.columns()) columns.emplace_back().name = column.name;
  uint64_t rows = 0;
  uint64_t bytes = 0;
  scan(source, {source.columns(), sample}, [&](const Batch& batch) {
    if (memory::used() > most_used && rows > 0) columns.clear();
    rows += batch.rows();
    for (size_t i = 0; i < batch.columns(); ++i) {
      for (const Cell cell : batch.column(i)) bytes += bytes_for_a_cell + 2 * cell.size();
      if (!columns.empty()) columns[i].append(batch.column(i));
    }
  });
  if (columns.size() == source.columns().size()) return columns;
  const uint64_t drawn = std::min(most_bytes / (bytes / rows) + 1, rows);
  notice(fmt::format("comparing a sample of the rows of {}, since not all fit in memory",
                     in_quotes(source.name())),
         "For more of them, raise rinse.memory_limit.");
  return read_columns(source, {source.columns(), drawn});
}

}  // namespace

RINSE_FUNCTION(discover_foreign_keys) {
  const std::vector<Oid> relations = relations_in(args, 0);
  const double min_confidence = share_argument(args, 1);
  std::vector<discover::KeyTable> tables;
  tables.reserve(relations.size());
  const auto tape = std::make_shared<spill::Tape>(spill::room() / 2);
  for (const Oid relation : relations) tables.push_back(read_key_table(Source(relation), tape));

  std::vector<FoundReference> found;
  for (const discover::ForeignKey& key : discover::find_foreign_keys(tables, min_confidence)) {
    found.push_back({relations[key.table],
                     {tables[key.table].columns[key.column].name},
                     relations[key.referenced_table],
                     {tables[key.referenced_table].columns[key.referenced_column].name},
                     key.confidence,
                     key.orphans});
  }
  std::ranges::move(find_compound_references(relations, tables, min_confidence),
                    std::back_inserter(found));

  Rows rows(args);
  for (const FoundReference& key : found) {
    rows.add({regclass(key.table), joined(key.columns, ", ", std::identity()),
              regclass(key.referenced_table), joined(key.referenced_columns, ", ", std::identity()),
              key.confidence, key.orphans, key.columns, key.referenced_columns});
  }
  return Rows::done();
}

RINSE_FUNCTION(match_columns) {
  const double min_confidence = share_argument(args, 2);
  // Aligning takes a few times the memory of the columns.
  const size_t most_bytes = memory::available() / 6;
  const auto read = [&](int index) {
    const Source source(args.oid(index));
    std::vector<Column> columns = read_what_fits(source, args.optional_count(3), most_bytes);
    describe(source, columns);
    return columns;
  };
  const std::vector<Column> ours = read(0);
  const std::vector<Column> theirs = read(1);

  const align::Alignment alignment = align::align(ours, theirs, {min_confidence});

  Rows rows(args);
  for (const align::Correspondence& pair : alignment.pairs) {
    if (pair.confidence < min_confidence) continue;
    rows.add({ours[alignment.fields[pair.field].column].name,
              theirs[alignment.other_fields[pair.other_field].column].name, pair.confidence,
              pair.why});
  }
  return Rows::done();
}

RINSE_FUNCTION(part_of) {
  const auto part = args.choice<align::Part>(1);
  align::Layout layout;
  for (const std::string& name : args.texts(2)) layout.push_back(choose<align::Part>(name));
  align::check_layout(layout, part);
  const std::string piece = align::split(args.text(0), layout)[part];
  return piece.empty() ? Value() : Value(piece);
}

}  // namespace rinse::pg
