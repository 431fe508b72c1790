#include "pg/merge/source_rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/match/input.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"

extern "C" {
#include <utils/array.h>
#include <utils/typcache.h>
}

namespace rinse::pg {
namespace {

// The fields of a row's text, such as (7,"a ""b""",), of which the last is NULL.
void split_row_text(std::string_view text, FunctionRef<void(Cell)> visit) {
  std::string field;
  bool is_quoted = false;
  bool is_present = false;
  for (size_t at = 1; at < text.size(); ++at) {
    const char c = text[at];
    if (!is_quoted && (c == ',' || c == ')')) {
      visit(std::exchange(is_present, false) ? Cell(field) : Cell());
      field.clear();
      continue;
    }
    is_present = true;
    if (is_quoted && (c == '"' || c == '\\') && at + 1 < text.size() && text[at + 1] == c) {
      field += text[++at];
    } else if (c == '"') {
      is_quoted = !is_quoted;
    } else {
      field += c;
    }
  }
}

// Whether a key's text can be turned into a value to look up.
bool can_be_probed(const SourceColumn& column) {
  const Oid type = sql::without_domain(column).type;
  return call([&] { return lookup_type_cache(type, TYPECACHE_EQ_OPR)->eq_opr; }) != InvalidOid;
}

// It takes an array of texts for each of the key's columns.
std::string query_by_key(const Source& source, const RowKey& key,
                         std::span<const SourceColumn> columns) {
  std::string arrays;
  std::string condition;
  for (size_t i = 0; i < key.columns.size(); ++i) {
    const SourceColumn& column = key.columns[i];
    arrays += fmt::format("{0}pg_catalog.unnest(${1}) AS c{1}", i == 0 ? "" : ", ", i + 1);
    const std::string text = fmt::format("k.c{}", i + 1);
    condition += i == 0 ? "" : " AND ";
    condition += can_be_probed(column)
                     ? fmt::format("t.{} {} {}", quote_name(column.name),
                                   sql::equals(sql::without_domain(column).type),
                                   sql::from_text(text, column))
                     : fmt::format("{} OPERATOR(pg_catalog.=) {}", sql::as_text("t", column), text);
  }
  return fmt::format("SELECT {}{}{} FROM (SELECT {}) k JOIN {} t ON {}", exact_fields(columns),
                     columns.empty() ? "" : ", ", key.value("t"), arrays, source.sql_name(),
                     condition);
}

}  // namespace

// The reader would trim a bpchar that has no length to pad it again.
std::string exact_fields(std::span<const SourceColumn> columns) {
  return joined(columns, ", ", [](const SourceColumn& column) {
    const std::string name = "t." + quote_name(column.name);
    return sql::without_domain(column).type == BPCHAROID ? sql::as_exact_text(name, column) : name;
  });
}

void read_rows(const Source& source, const RowKey& key, merge::RowVisitor visit) {
  std::vector<Cell> cells(source.columns().size());
  scan(fmt::format("SELECT {}, {} FROM {} t", exact_fields(source.columns()), key.value("t"),
                   source.sql_name()),
       [&](const Batch& batch) {
         for (size_t row = 0; row < batch.rows(); ++row) {
           for (size_t i = 0; i < cells.size(); ++i) cells[i] = batch.column(i)[row];
           visit(batch.column(cells.size())[row], cells);
         }
       });
}

RowsByKey::RowsByKey(const Source& source, const RowKey& key, std::span<const SourceColumn> columns)
    : parts_(key.columns.size()), statement_(query_by_key(source, key, columns)) {}

void RowsByKey::read(std::span<const Cell> keys,
                     FunctionRef<void(size_t, std::span<const Cell>)> visit) {
  constexpr size_t at_once = 32'768;
  const Override<bool> null_elements(Array_nulls, true);
  for (size_t first = 0; first < keys.size(); first += at_once) {
    const ScratchContext scratch;
    Dictionary wanted;
    std::vector<Vector<Value>> parts(parts_);
    for (const Cell key : keys.subspan(first, std::min(at_once, keys.size() - first))) {
      if (parts_ == 1) {
        parts[0].emplace_back(key);
      } else {
        size_t part = 0;
        split_row_text(key, [&](Cell text) { parts[part++ % parts_].emplace_back(text); });
      }
      wanted.add(key);
    }
    sql::Parameters arrays;
    for (const Vector<Value>& part : parts) arrays.push_back(array(part, TEXTOID));
    std::vector<Cell> cells;
    statement_.read(arrays, [&](TupleTableSlot& row) {
      cells.resize(row.tts_tupleDescriptor->natts);
      while (outputs_.size() < cells.size())
        outputs_.emplace_back(field(row, static_cast<int>(outputs_.size())).type, context_);
      for (size_t i = 0; i < cells.size(); ++i)
        cells[i] = row.tts_isnull[i] ? Cell() : outputs_[i](row.tts_values[i]);
      // Equal values may be written in two ways, as 1.0 and 1.00 are.
      if (const std::optional<Code> place = wanted.find(cells.back()))
        visit(first + *place, std::span(cells).first(cells.size() - 1));
    });
  }
}

merge::KeyedVerdicts verdicts_on(const Source& source, const RowKey& key) {
  const store::StoredVerdicts stored = LentVerdicts::on(source);
  if (stored.verdicts.empty()) return {{}, {}};
  Dictionary named;
  for (const store::StoredVerdict& verdict : stored.verdicts) {
    named.add(verdict.key_a);
    named.add(verdict.key_b);
  }
  // Verdicts may name the rows by another key. A key that is not unique is refused elsewhere.
  Column keys;
  Column verdict_keys;
  scan(source, {.columns = {}, .key = key.value() + ", " + RowKey(source, stored.key).value()},
       [&](const Batch& batch) {
         for (size_t row = 0; row < batch.rows(); ++row) {
           const Cell own = batch.column(0)[row];
           const Cell other = batch.column(1)[row];
           if (is_null(own) || is_null(other) || !named.find(other) || keys.dictionary.find(own) ||
               verdict_keys.dictionary.find(other))
             continue;
           keys.append({&own, 1});
           verdict_keys.append({&other, 1});
         }
       });
  return {std::move(keys), locate_verdicts(stored, verdict_keys)};
}

}  // namespace rinse::pg
