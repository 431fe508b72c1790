#include "pg/repair/examined.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/semantics/reference_names.h"
#include "pg/repair/decisions.h"
#include "pg/repair/lexicon.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"
#include "pg/semantics/description.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/store/format_review.h"
#include "pg/store/reference.h"
#include "pg/store/rule.h"
#include "pg/store/settings.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"
#include "pg/write/ties.h"

extern "C" {
#include <catalog/pg_class.h>
#include <storage/lockdefs.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg {
namespace {

using repair::Knowledge;

// Beyond this, matching would take far longer than all the rest.
constexpr size_t max_matched_rows = 50'000;

size_t place_of(const Source& source, const SourceColumn& column) {
  const std::vector<SourceColumn>& all = source.columns();
  const auto is_it = [&](const SourceColumn& other) { return other.number == column.number; };
  return std::find_if(all.begin(), all.end(), is_it) - all.begin();
}

// The columns that are computed, that other rows refer to, or that a foreign key or a unique or
// exclusion index binds, in any partition. An index depends on those in its expressions.
std::vector<std::string> fixed_columns(const Source& source) {
  std::vector<Value> tree;
  for (const Oid table : tree_of(source.oid(), AccessShareLock)) tree.push_back(oid(table));
  std::vector<std::string> names = sql::query<std::string>(
      R"(SELECT DISTINCT attname FROM pg_attribute
         WHERE attrelid = ANY ($1) AND attnum > 0 AND NOT attisdropped
           AND (attgenerated <> '' OR attidentity <> '' OR (attrelid, attnum) IN (
             SELECT conrelid, unnest(conkey) FROM pg_constraint
             WHERE conrelid = ANY ($1) AND contype = 'f'
             UNION
             SELECT indrelid, unnest(indkey::int2[] || ARRAY(
                      SELECT refobjsubid::int2 FROM pg_depend
                      WHERE (classid, objid, refobjid) = ('pg_class'::regclass, indexrelid, indrelid)))
             FROM pg_index WHERE indrelid = ANY ($1) AND (indisunique OR indisexclusion))))",
      {array(tree, OIDOID)});
  for (const Tie& tie : ties_to(source)) {
    for (const SourceColumn& column : tie.referenced) names.push_back(column.name);
  }
  return names;
}

std::vector<repair::ColumnFacts> facts_of(const Source& source,
                                          std::optional<std::string_view> key) {
  std::vector<repair::ColumnFacts> facts;
  std::map<int, format::Review> reviews = store::format_reviews(source);
  for (const SourceColumn& column : source.columns())
    facts.push_back({.review = std::move(reviews[column.number])});
  for (const SourceColumn& column : key ? std::vector{source.column(*key)} : source.primary_key()) {
    facts[place_of(source, column)].is_key = true;
  }
  for (const std::string& name : fixed_columns(source)) {
    if (const SourceColumn* column = source.find_column(name))
      facts[place_of(source, *column)].is_fixed = true;
  }
  return facts;
}

void add_description(const Source& source, std::span<Column> columns, Knowledge& knowledge) {
  semantics::TableInfo& table = knowledge.description.emplace(describe(source, columns));
  for (size_t i = 0; i < columns.size(); ++i) {
    // The padding of char(n) is no fault.
    if (call([&] { return getBaseType(source.columns()[i].type); }) == BPCHAROID) {
      table.columns[i].declared.type = semantics::Declared::Type::label;
    }
  }
  const std::optional<std::vector<std::string>> names = store::table_setting(source).identified_by;
  if (!names || names->empty()) return;
  knowledge.identified_by.emplace();
  for (const std::string& name : *names)
    knowledge.identified_by->push_back(place_of(source, source.column(name)));
}

// The column's own replacements come first.
void add_dictionary(const Source& source, const SourceColumn& column, std::string_view dictionary,
                    format::Review& review) {
  const std::string query = fmt::format(
      R"(SELECT v, rinse.correct_spelling(rinse.translate_words(v, {0}), {0})
         FROM (SELECT DISTINCT {1}::pg_catalog.text COLLATE pg_catalog."C" FROM {2}) d (v)
         WHERE v IS NOT NULL)",
      quote_text(dictionary), quote_name(column.name), source.sql_name());
  scan(query, [&](const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      const Cell value = batch.column(0)[row];
      const Cell corrected = batch.column(1)[row];
      if (value != corrected) review.replacements.emplace(value, corrected);
    }
  });
}

// The query gives their keys. With unique keys, a key's code is its row.
void add_failing_rows(const std::string& query, const Column& keys, repair::BrokenRule& rule) {
  scan(query, [&](const Batch& batch) {
    for (const Cell failing : batch.column(0)) {
      if (const auto row = keys.dictionary.find(failing)) rule.rows.push_back(*row);
    }
  });
}

void add_rules(const Source& source, std::optional<std::string_view> key, const Column& keys,
               Knowledge& knowledge) {
  if (source.kind() != RELKIND_RELATION && source.kind() != RELKIND_PARTITIONED_TABLE) return;
  const Table table(source.oid());
  for (const Rule& rule : rules_of(table)) {
    std::vector<size_t> columns;
    for (const SourceColumn& column :
         rule.compares_rows() ? rule.columns : columns_read_by(rule, table)) {
      columns.push_back(place_of(source, column));
    }
    if (rule.kind == RuleKind::determines) {
      knowledge.dependencies.push_back({{columns.begin(), columns.end() - 1}, columns.back()});
      continue;
    }
    const bool is_unique = rule.kind == RuleKind::unique;
    for (const size_t column : columns) knowledge.columns[column].is_fixed |= is_unique;
    repair::BrokenRule broken{rule.name, columns, columns.size() == 1 && !is_unique};
    const std::string query =
        fmt::format("SELECT key FROM rinse.violations({}::pg_catalog.regclass, {}, {})",
                    source.oid(), quote_text(rule.name), key ? quote_text(*key) : "NULL");
    add_failing_rows(query, keys, broken);
    knowledge.broken_rules.push_back(std::move(broken));
  }
}

// The examination follows references of one column. A foreign key of several that was never
// validated is checked as a rule is. Rows with a NULL in it refer to nothing.
void add_wide_foreign_keys(const Source& source, Oid parent, std::optional<std::string_view> key,
                           const Column& keys, Knowledge& knowledge) {
  const auto foreign_keys = sql::query<std::string, std::string, std::string, Oid>(
      R"(SELECT conname, string_agg(format('t.%I IS NOT NULL', own.attname), ' AND '),
                string_agg(format('p.%I OPERATOR(%s.%s) t.%I%s', other.attname,
                                  oprnamespace::regnamespace, oprname, own.attname,
                                  ' COLLATE ' || nullif(other.attcollation, 0)::regcollation), ' AND '),
                c.oid
         FROM pg_constraint c, unnest(conkey, confkey, conpfeqop) k (own, other, equals),
           pg_attribute own, pg_attribute other, pg_operator o
         WHERE conrelid = $1 AND confrelid = $2 AND cardinality(conkey) > 1 AND NOT convalidated
           AND (own.attrelid, own.attnum) = ($1, k.own)
           AND (other.attrelid, other.attnum) = ($2, k.other) AND o.oid = k.equals
         GROUP BY c.oid, conname ORDER BY conname)",
      {oid(source.oid()), oid(parent)});
  for (const auto& [name, is_filled, matches, constraint] : foreign_keys) {
    repair::BrokenRule broken{name, {}};
    for (const std::string& column : sql::query<std::string>(
             R"(SELECT attname FROM pg_constraint c, pg_attribute
                WHERE c.oid = $1 AND attrelid = conrelid AND attnum = ANY (conkey) ORDER BY attnum)",
             {oid(constraint)})) {
      broken.columns.push_back(place_of(source, source.column(column)));
    }
    add_failing_rows(
        fmt::format("SELECT {} FROM {} t WHERE {} AND NOT EXISTS (SELECT FROM {} p WHERE {})",
                    RowKey(source, key).value("t"), source.sql_name(), is_filled,
                    Source(parent).sql_name(), matches),
        keys, broken);
    knowledge.broken_rules.push_back(std::move(broken));
  }
}

// Otherwise a repair would make bad sources look good, and the next would follow them. Only the
// owner may read the log.
void add_earlier_repairs(const Source& source, std::span<const Column> columns, const Column& keys,
                         Knowledge& knowledge) {
  const auto is_source = [](const Column& column) {
    return column.info->holds == semantics::Holds::source;
  };
  if ((!knowledge.reported_by && std::none_of(columns.begin(), columns.end(), is_source)) ||
      !sql::has_rights_of(source.owner()) || !store::find_side_table(source, "changes")) {
    return;
  }
  const std::vector<int64_t> runs = store::query<int64_t>(
      R"(SELECT DISTINCT run_id FROM rinse.change_steps JOIN rinse.run_store USING (run_id)
         WHERE source = $1 AND verb = 'repair')",
      {store::reference(source.oid())});
  const auto note = [&](const Batch& batch) {
    for (size_t i = 0; i < batch.rows(); ++i) {
      const std::optional<Code> row = keys.dictionary.find(batch.column(0)[i]);
      if (!row || is_null(batch.column(1)[i])) continue;
      const size_t column = place_of(source, source.column(batch.column(1)[i]));
      Vector<bool>& repaired = knowledge.columns[column].repaired;
      repaired.resize(keys.rows());
      if (columns[column].cell(*row) == batch.column(2)[i]) repaired[*row] = true;
    }
  };
  for (const int64_t run : runs) {
    scan(fmt::format("SELECT key, column_name, new_value FROM rinse.changes({})", run), note);
  }
}

// The readable tables that a foreign key refers to, or that are in the same schema and named as a
// column is. Under row security, hidden rows would pass for missing ones.
std::vector<Oid> related_tables(const Source& source) {
  const auto candidates = sql::query<Oid, std::string, bool>(
      R"(SELECT oid, relname, declared
         FROM pg_class c,
           LATERAL (SELECT c.oid IN (SELECT confrelid FROM pg_constraint WHERE conrelid = $1)) f (declared)
         WHERE relkind IN ('r', 'p') AND NOT relispartition AND oid <> $1
           AND (declared OR relnamespace = $2)
           AND has_schema_privilege(relnamespace, 'USAGE') AND has_table_privilege(oid, 'SELECT')
           AND NOT row_security_active(oid) AND (relpersistence <> 'u' OR NOT pg_is_in_recovery())
         ORDER BY relname, relnamespace)",
      {oid(source.oid()), oid(call([&] { return get_rel_namespace(source.oid()); }))});
  const std::vector<semantics::ColumnName> columns =
      semantics::read_column_names(names_of(source.columns()));
  std::vector<std::string> names;
  for (const auto& [table, name, is_declared] : candidates) names.push_back(name);
  const std::vector<semantics::TableName> tables = semantics::read_table_names(names);

  std::vector<Oid> related;
  for (size_t i = 0; i < candidates.size(); ++i) {
    const auto names_it = [&](const semantics::ColumnName& column) {
      return !column.anonymous &&
             mentions(column.subject, tables[i].subject) >= (column.key ? 0.8 : 1);
    };
    const auto& [table, name, is_declared] = candidates[i];
    if (is_declared || std::ranges::any_of(columns, names_it)) related.push_back(table);
  }
  return related;
}

uint64_t bytes_on_disk(const Source& table) {
  return sql::query_one<uint64_t>(
      "SELECT coalesce(sum(pg_table_size(relid)), pg_table_size($1)) FROM pg_partition_tree($1)",
      {regclass(table.oid())});
}

void add_related_tables(const Source& source, std::optional<std::string_view> key,
                        const Column& keys, Knowledge& knowledge) {
  for (const Oid relation : related_tables(source)) {
    add_wide_foreign_keys(source, relation, key, keys, knowledge);
    const Source other(relation);
    if (bytes_on_disk(other) > memory::available() / 8) {
      notice(fmt::format("references to {} are not checked, since it is large",
                         in_quotes(other.name())),
             "Raise rinse.memory_limit, or add a REFERENCES rule with rinse.add_rule.");
      continue;
    }
    repair::OtherTable table{other.name(), read_columns(other, {other.columns()})};
    const std::vector<SourceColumn> key = other.primary_key();
    if (key.size() == 1) table.primary_key = place_of(other, key.front());
    for (const auto& [column, referenced, is_validated] :
         sql::query<std::string, std::string, bool>(
             R"(SELECT own.attname, other.attname, convalidated
                FROM pg_constraint, pg_attribute own, pg_attribute other
                WHERE conrelid = $1 AND confrelid = $2 AND cardinality(conkey) = 1
                  AND (own.attrelid, own.attnum) = ($1, conkey[1])
                  AND (other.attrelid, other.attnum) = ($2, confkey[1]) ORDER BY conname)",
             {oid(source.oid()), oid(relation)})) {
      table.declared.push_back({place_of(source, source.column(column)),
                                place_of(other, other.column(referenced)), is_validated});
    }
    knowledge.other_tables.push_back(std::move(table));
  }
}

void forget_constraints(Knowledge& knowledge) {
  for (repair::ColumnFacts& facts : knowledge.columns) facts.is_fixed = false;
  for (semantics::ColumnInfo& info : knowledge.description->columns)
    info.declared.not_null = info.declared.unique = false;
}

}  // namespace

Examined::Examined(const Source& source, const Options& options) : source_(source) {
  InstalledWords words;
  Knowledge knowledge{
      .table_name = source.name(), .columns = facts_of(source, options.key), .lexicon = &words};
  if (options.reported_by)
    knowledge.reported_by = place_of(source, source.column(*options.reported_by));
  std::vector<Column> columns = read_columns(
      source, {.columns = source.columns(), .key = RowKey(source, options.key).value()});
  keys_ = std::move(columns.back());
  columns.pop_back();
  if (keys_.dictionary.size() != keys_.rows()) {
    throw Error(ERRCODE_CARDINALITY_VIOLATION,
                fmt::format("the key of {} has NULLs or repeated values", in_quotes(source.name())),
                "Name a column that identifies each row in \"key\".");
  }
  for (const SourceColumn& column : options.dictionary_columns) {
    add_dictionary(source, column, *options.dictionary,
                   knowledge.columns[place_of(source, column)].review);
  }
  add_description(source, columns, knowledge);
  if (options.obeys_decisions) knowledge.decisions = read_decisions(source);
  add_rules(source, options.key, keys_, knowledge);
  add_earlier_repairs(source, columns, keys_, knowledge);
  add_related_tables(source, options.key, keys_, knowledge);
  if (options.is_for_copy) forget_constraints(knowledge);
  examination_.emplace(std::move(columns), std::move(knowledge));
}

std::vector<repair::Problem> Examined::problems() const {
  if (keys_.rows() <= max_matched_rows) return examination_->problems(&keys_);
  notice(fmt::format("only exact duplicates are looked for in more than {} rows", max_matched_rows),
         "rinse.dedupe finds the others.");
  return examination_->problems();
}

}  // namespace rinse::pg
