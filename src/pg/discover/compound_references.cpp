#include "pg/discover/compound_references.h"

#include <fmt/core.h>

#include "pg/semantics/compound_key.h"
#include "pg/sql/as_text.h"

namespace rinse::pg {
namespace {

// As a key of one column, it may have a few repeats. Empty if the table has none.
std::vector<size_t> compound_key_in(const Source& source, const discover::KeyTable& table) {
  std::vector<semantics::KeyPart> parts;
  for (const discover::KeyColumn& column : table.columns) {
    if (!column.may_be_key_part || column.values.rows() < table.rows) continue;
    parts.push_back({static_cast<size_t>(&source.column(column.name) - source.columns().data()),
                     column.values.size()});
  }
  std::vector<size_t> key = compound_key_of(source, std::move(parts), table.rows, 0.02);
  for (size_t& part : key) {
    part =
        std::ranges::find(table.columns, source.columns()[part].name, &discover::KeyColumn::name) -
        table.columns.begin();
    if (part == table.columns.size()) return {};
  }
  return key;
}

std::vector<std::string> names_at(const discover::KeyTable& table,
                                  std::span<const size_t> columns) {
  std::vector<std::string> names;
  for (const size_t column : columns) names.push_back(table.columns[column].name);
  return names;
}

// The values as one array of texts, in which 7.0 is 7. A row with a NULL refers to nothing.
std::string combinations_in(Oid relation, const std::vector<std::string>& names) {
  const Source source(relation);
  const std::string values = joined(names, ", ", [&](const std::string& name) {
    return fmt::format(R"(regexp_replace({} COLLATE "C", '^(-?[0-9]+)[.]0*$', E'\\1'))",
                       sql::as_text("t", source.column(name)));
  });
  return fmt::format("(SELECT ARRAY[{}] AS parts FROM {} t WHERE num_nulls({}) = 0)", values,
                     source.sql_name(), column_list(source.columns(names), "t"));
}

// The orphans, and all rows that refer to something.
std::tuple<uint64_t, uint64_t> compare_rows(const FoundReference& reference) {
  const sql::BulkJoins bulk;
  return sql::query_one<uint64_t, uint64_t>(fmt::format(
      R"(SELECT count(*) - count(parent.parts), count(*)
         FROM {} child LEFT JOIN (SELECT DISTINCT parts FROM {} p) parent USING (parts))",
      combinations_in(reference.table, reference.columns),
      combinations_in(reference.referenced_table, reference.referenced_columns)));
}

bool is_mirror_of(const FoundReference& a, const FoundReference& b) {
  return a.table == b.referenced_table && b.table == a.referenced_table &&
         std::ranges::is_permutation(a.columns, b.referenced_columns);
}

}  // namespace

std::vector<FoundReference> find_compound_references(std::span<const Oid> relations,
                                                     const std::vector<discover::KeyTable>& tables,
                                                     double min_confidence) {
  std::vector<FoundReference> found;
  for (size_t parent = 0; parent < tables.size() && tables.size() > 1; ++parent) {
    const discover::CompoundKey key{parent,
                                    compound_key_in(Source(relations[parent]), tables[parent])};
    if (key.columns.empty()) continue;
    for (const discover::CompoundReference& proposal : discover::propose_references(tables, key)) {
      FoundReference reference{relations[proposal.table],
                               names_at(tables[proposal.table], proposal.columns),
                               relations[parent],
                               names_at(tables[parent], key.columns),
                               0,
                               0};
      const auto [orphans, rows] = compare_rows(reference);
      reference.orphans = orphans;
      reference.confidence = proposal.confidence(orphans, rows);
      if (reference.confidence > 0 && reference.confidence >= min_confidence)
        found.push_back(reference);
    }
  }
  // Of two readings of the same columns, or of two tables that refer to each other, the likelier.
  std::ranges::stable_sort(found, std::greater(), &FoundReference::confidence);
  std::vector<FoundReference> kept;
  for (const FoundReference& reference : found) {
    const auto competes = [&](const FoundReference& other) {
      return is_mirror_of(reference, other) ||
             (reference.table == other.table &&
              std::ranges::is_permutation(reference.columns, other.columns));
    };
    if (std::ranges::none_of(kept, competes)) kept.push_back(reference);
  }
  return kept;
}

}  // namespace rinse::pg
