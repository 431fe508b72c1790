#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/arguments.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/text_output.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/sql/source.h"
#include "pg/store/run.h"

extern "C" {
#include <access/htup_details.h>
#include <utils/lsyscache.h>
#include <utils/typcache.h>
}

namespace rinse::pg {
namespace {

// How to take apart rows of one type.
struct Unpivoting {
  struct Field {
    std::string name;
    int index;
    TextOutput output;
  };

  void prepare(Args args, HeapTupleHeader row) {
    const std::pair row_type(HeapTupleHeaderGetTypeId(row), HeapTupleHeaderGetTypMod(row));
    if (row_type == type) return;
    const InContext lasting(args.info()->flinfo->fn_mcxt);
    shape = call([&] { return lookup_rowtype_tupdesc_copy(row_type.first, row_type.second); });
    fields.clear();
    for (int i = 0; i < shape->natts; ++i) {
      const Form_pg_attribute field = TupleDescAttr(shape, i);
      if (field->attisdropped) continue;
      fields.push_back(
          {std::string(to_utf8(NameStr(field->attname))), i, TextOutput(field->atttypid)});
    }
    type = row_type;
  }

  Field& field(const std::string& name) {
    const auto found = std::ranges::find(fields, name, &Field::name);
    if (found != fields.end()) return *found;
    throw Error(ERRCODE_UNDEFINED_COLUMN, "the row has no column " + in_quotes(name),
                "Give names as they are stored, without quotes.");
  }

  std::pair<Oid, int32_t> type = {InvalidOid, -1};
  TupleDesc shape = nullptr;
  std::vector<Field> fields;
};

// The SQL of one pivot.
class Pivot {
 public:
  Pivot(const Source& source, std::string_view key, std::string_view name, std::string_view value)
      : from_(source.sql_name()),
        key_name_(source.column(key).name),
        key_(quote_name(key_name_)),
        name_(as_text(source.column(name).name)),
        value_text_(as_text(source.column(value).name)),
        // array_agg cannot hand back an array, so one comes as text.
        value_(call([type = source.column(value).type] { return get_base_element_type(type); }) !=
                       InvalidOid
                   ? value_text_
                   : quote_name(value)) {}

  std::vector<std::string> column_names() const {
    constexpr size_t max_columns = MaxHeapAttributeNumber - 1;
    std::vector<std::string> names;
    for (const sql::TextRow& found : sql::query_texts(
             fmt::format("SELECT DISTINCT {} FROM {} LIMIT {}", name_, from_, max_columns + 1))) {
      const std::string name = found[0].value_or("");
      if (name.empty() || name == key_name_ || to_server(name).size() >= NAMEDATALEN) {
        throw Error(
            ERRCODE_INVALID_NAME,
            fmt::format("{} cannot name a column", found[0] ? in_quotes(name) : "NULL"),
            "A name has 1 to 63 bytes, and is not the key's. Pivot a view that renames it.");
      }
      names.push_back(name);
    }
    if (names.size() > max_columns) {
      throw Error(ERRCODE_TOO_MANY_COLUMNS,
                  fmt::format("name_column has more than {} distinct values", max_columns),
                  "Pivot a view that keeps fewer of them.");
    }
    std::sort(names.begin(), names.end());
    return names;
  }

  void refuse_conflicts() const {
    const auto conflicts = sql::query_texts(fmt::format(
        R"(SELECT {0}, {1}, pg_catalog.min({2}), pg_catalog.max({2}) FROM {3} GROUP BY 1, 2
           HAVING pg_catalog.min({2}) OPERATOR(pg_catalog.<>) pg_catalog.max({2})
           ORDER BY 1, 2 LIMIT 1)",
        key_, name_, value_text_, from_));
    if (conflicts.empty()) return;
    const sql::TextRow& first = conflicts[0];
    throw Error(
        ERRCODE_CARDINALITY_VIOLATION,
        fmt::format("key {} has both {} and {} for {}", in_quotes(first[0].value_or("NULL")),
                    in_quotes(*first[2]), in_quotes(*first[3]), in_quotes(*first[1])),
        "Pivot a view that aggregates the values, or chooses one.");
  }

  std::string query(const std::vector<std::string>& names) const {
    std::string fields = key_;
    for (const std::string& name : names) {
      fields += fmt::format(
          ", (pg_catalog.array_agg({0}) FILTER (WHERE {1} OPERATOR(pg_catalog.=) {2} AND {3} IS "
          "NOT NULL))[1] AS {4}",
          value_, name_, quote_text(name), value_text_, quote_name(name));
    }
    return fmt::format("SELECT {} FROM {} GROUP BY 1", fields, from_);
  }

 private:
  static std::string as_text(std::string_view column) {
    return fmt::format(R"(({}::pg_catalog.text COLLATE pg_catalog."C"))", quote_name(column));
  }

  std::string from_;
  std::string key_name_;
  std::string key_;
  std::string name_;
  std::string value_text_;
  std::string value_;
};

Oid table_named(const std::string& name) {
  return sql::query_one<Oid>("SELECT coalesce(to_regclass($1)::oid, 0)", {name});
}

// A target that is already there may hold someone's work, so it is only compared.
uint64_t count_if_unchanged(const Source& target, const std::string& query,
                            const std::vector<std::string>& names) {
  const auto& columns = target.columns();
  if (!columns.empty() && std::equal(columns.begin() + 1, columns.end(), names.begin(), names.end(),
                                     [](const SourceColumn& column, const std::string& name) {
                                       return column.name == name;
                                     })) {
    const sql::TextRow counts = sql::query_texts(fmt::format(
        R"(WITH new AS (SELECT ROW(p.*)::pg_catalog.text COLLATE pg_catalog."C" FROM ({}) AS p),
                old AS (SELECT ROW(t.*)::pg_catalog.text COLLATE pg_catalog."C" FROM {} AS t)
           SELECT pg_catalog.count(*),
                  EXISTS ((TABLE new EXCEPT ALL TABLE old) UNION ALL (TABLE old EXCEPT ALL TABLE new))
           FROM old)",
        query, target.sql_name()))[0];
    if (counts[1] == "false") return std::stoull(*counts[0]);
  }
  throw Error(ERRCODE_DUPLICATE_TABLE,
              fmt::format("table {} already exists, with other contents", in_quotes(target.name())),
              "Drop it, or give another target.");
}

}  // namespace

RINSE_FUNCTION(unpivot) {
  if (call([type = args.type(0)] { return !type_is_rowtype(type); })) {
    throw Error(ERRCODE_DATATYPE_MISMATCH, "the first argument of unpivot must be a row",
                "Give a table's alias: FROM sales s, rinse.unpivot(s).");
  }
  if (args.is_null(0)) {
    const Rows none(args);
    return Rows::done();
  }
  HeapTupleData tuple{};
  tuple.t_data = call([datum = args.datum(0)] { return DatumGetHeapTupleHeader(datum); });
  tuple.t_len = HeapTupleHeaderGetDatumLength(tuple.t_data);
  auto& unpivoting = args.cached<Unpivoting>();
  unpivoting.prepare(args, tuple.t_data);
  const int count = unpivoting.shape->natts;
  std::vector<Datum> datums(count);
  auto* nulls = static_cast<bool*>(allocate(count + 1));
  call([&] { heap_deform_tuple(&tuple, unpivoting.shape, datums.data(), nulls); });
  const auto columns = args.optional_texts(1);

  Rows rows(args);
  const auto add = [&](Unpivoting::Field& field) {
    rows.add({field.name, nulls[field.index] ? Value() : field.output(datums[field.index])});
  };
  if (columns) {
    for (const std::string& name : *columns) add(unpivoting.field(name));
  } else {
    std::ranges::for_each(unpivoting.fields, add);
  }
  return Rows::done();
}

RINSE_FUNCTION(pivot) {
  const Source source(args.oid(0));
  const std::string target = sql::table_name_argument(args, 1);
  const Pivot pivot(source, args.text(2), args.text(3), args.text(4));
  const std::vector<std::string> names = pivot.column_names();
  pivot.refuse_conflicts();
  const std::string query = pivot.query(names);
  const Oid existing = table_named(target);
  const uint64_t count = existing != InvalidOid
                             ? count_if_unchanged(Source(existing), query, names)
                             : sql::execute(fmt::format("CREATE TABLE {} AS {}", target, query));
  const store::Run run("pivot", Source(table_named(target)));
  run.finish({{"row_count", count}, {"column_count", names.size()}});
  return row(args, {count, uint64_t{names.size()}, run.id()});
}

}  // namespace rinse::pg
