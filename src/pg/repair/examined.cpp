#include "pg/repair/examined.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/column/group_totals.h"
#include "core/match/spilled_matcher.h"
#include "pg/repair/decisions.h"
#include "pg/repair/lexicon.h"
#include "pg/repair/related_tables.h"
#include "pg/repair/row_marks.h"
#include "pg/runtime/boundary.h"
#include "pg/semantics/description.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/sql/table.h"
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

void add_description(const Source& source, Parts& rows, Knowledge& knowledge) {
  const size_t columns = source.columns().size();
  semantics::TableInfo& table = knowledge.description.emplace(
      rows.is_whole() ? describe(source, std::span(rows.whole()).first(columns))
                      : read_and_describe(source).table);
  for (size_t i = 0; i < columns; ++i) {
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

void add_rules(const Source& source, std::optional<std::string_view> key, RowMarks& marks,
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
    marks.add_failing_rows(knowledge.broken_rules.size(), query);
    knowledge.broken_rules.push_back(std::move(broken));
  }
}

// The examination follows references of one column. A foreign key of several that was never
// validated is checked as a rule is. Rows with a NULL in it refer to nothing.
void add_wide_foreign_keys(const Source& source, Oid parent, std::optional<std::string_view> key,
                           RowMarks& marks, Knowledge& knowledge) {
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
    marks.add_failing_rows(
        knowledge.broken_rules.size(),
        fmt::format("SELECT {} FROM {} t WHERE {} AND NOT EXISTS (SELECT FROM {} p WHERE {})",
                    RowKey(source, key).value("t"), source.sql_name(), is_filled,
                    Source(parent).sql_name(), matches));
    knowledge.broken_rules.push_back(std::move(broken));
  }
}

// Otherwise a repair would make bad sources look good, and the next would follow them. Only the
// owner may read the log.
void add_earlier_repairs(const Source& source, RowMarks& marks, const Knowledge& knowledge) {
  const auto is_source = [](const semantics::ColumnInfo& column) {
    return column.holds == semantics::Holds::source;
  };
  if ((!knowledge.reported_by && std::ranges::none_of(knowledge.description->columns, is_source)) ||
      !sql::has_rights_of(source.owner()) || !store::find_side_table(source, "changes")) {
    return;
  }
  const std::vector<int64_t> runs = store::query<int64_t>(
      R"(SELECT DISTINCT run_id FROM rinse.change_steps JOIN rinse.run_store USING (run_id)
         WHERE source = $1 AND verb = 'repair')",
      {store::reference(source.oid())});
  const auto note = [&](const Batch& batch) {
    for (size_t i = 0; i < batch.rows(); ++i) {
      if (is_null(batch.column(0)[i]) || is_null(batch.column(1)[i])) continue;
      marks.add_repaired_cell(batch.column(0)[i],
                              place_of(source, source.column(batch.column(1)[i])),
                              batch.column(2)[i]);
    }
  };
  for (const int64_t run : runs) {
    scan(fmt::format("SELECT key, column_name, new_value FROM rinse.changes({})", run), note);
  }
}

void forget_constraints(Knowledge& knowledge) {
  for (repair::ColumnFacts& facts : knowledge.columns) facts.is_fixed = false;
  for (semantics::ColumnInfo& info : knowledge.description->columns)
    info.declared.not_null = info.declared.unique = false;
}

bool has_unique_keys(Parts& table) {
  if (table.is_whole()) return table.whole().back().dictionary.size() == table.rows();
  GroupTotals keys;
  uint64_t distinct = 0;
  table.for_each_row([&](uint64_t /*hash*/, std::span<const Cell> row) {
    if (!is_null(row.back())) keys.add(row.back());
  });
  keys.drain([&](std::string_view /*key*/, GroupTotals::Total /*total*/) { ++distinct; });
  return distinct == table.rows();
}

Parts parts_for(const Source& source, std::optional<std::string_view> key) {
  std::vector<std::string> names = names_of(source.columns());
  names.emplace_back();
  return {names, {.ends_in_key = true, .are_distinct = RowKey(source, key).is_lasting()}};
}

}  // namespace

Examined::Examined(const Source& source, const Options& options)
    : source_(source),
      precedes_matching_(options.is_for_copy || options.lists_problems),
      table_(parts_for(source, options.key)) {
  read(options);
  within_limit([&] { examine(options); });
}

void Examined::within_limit(FunctionRef<void()> body) const {
  try {
    body();
  } catch (const memory::Exhausted& error) {
    if (!error.detail().empty()) throw;
    // The findings and the groups of rows take about three times as much as the rows do.
    const size_t part = table_.bytes_of_a_part();
    size_t work = 3 * part;
    if (precedes_matching_)
      work = std::max(work,
                      match::bytes_to_fit(rows(), source_.columns().size(), table_.mean_bytes()));
    throw memory::Exhausted(fmt::format("Examining {}", in_quotes(source_.name())),
                            std::max(part + work, memory::limit() / 2 * 3),
                            "examine a view of fewer columns");
  }
}

void Examined::read(const Options& options) {
  scan(source_, {.columns = source_.columns(), .key = RowKey(source_, options.key).value()},
       [&](const Batch& batch) { within_limit([&] { table_.add(batch); }); });
  within_limit([&] { table_.finish(); });
  const bool is_enforced = !options.key && !source_.has_children();
  if (is_enforced || has_unique_keys(table_)) return;
  throw Error(ERRCODE_CARDINALITY_VIOLATION,
              fmt::format("the key of {} has NULLs or repeated values", in_quotes(source_.name())),
              "Name a column that identifies each row in \"key\".");
}

void Examined::examine(const Options& options) {
  InstalledWords words;
  Knowledge knowledge{
      .table_name = source_.name(), .columns = facts_of(source_, options.key), .lexicon = &words};
  if (options.reported_by)
    knowledge.reported_by = place_of(source_, source_.column(*options.reported_by));
  for (const SourceColumn& column : options.dictionary_columns) {
    add_dictionary(source_, column, *options.dictionary,
                   knowledge.columns[place_of(source_, column)].review);
  }
  add_description(source_, table_, knowledge);
  if (options.obeys_decisions) knowledge.decisions = read_decisions(source_);
  RowMarks marks;
  add_rules(source_, options.key, marks, knowledge);
  add_earlier_repairs(source_, marks, knowledge);
  const RelatedTables related(source_);
  for (const Oid parent : related.all())
    add_wide_foreign_keys(source_, parent, options.key, marks, knowledge);
  knowledge.other_tables = related.read_small();
  if (options.is_for_copy) forget_constraints(knowledge);
  const auto mark = [&](std::span<const Column> columns, const Column& keys, Knowledge& known) {
    marks.mark(columns, keys, known);
    related.renew_excerpts(columns, known.other_tables);
  };
  examined_.emplace(table_, std::move(knowledge),
                    repair::TableExamination::Options{options.lists_problems, mark});
}

void Examined::for_each_part(FunctionRef<void(std::vector<Column>, Column)> visit) const {
  table_.deal().for_each([&](size_t /*number*/, Part part) {
    Column keys = std::move(part.columns.back());
    part.columns.pop_back();
    visit(std::move(part.columns), std::move(keys));
  });
}

}  // namespace rinse::pg
