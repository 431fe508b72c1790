#include "pg/load/worklist.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/write/exception_table.h"

namespace rinse::pg::load {

Worklist::Worklist(const Table& target, const Source& table)
    : target_(target), layout_(target), table_(table), extra_columns_(table.columns()) {
  std::erase_if(extra_columns_, [&](const SourceColumn& column) {
    return column.type != TEXTOID || is_exception_column(column.name) ||
           target.find_column(column.name) != nullptr;
  });
}

// SQL for the ids of some exceptions, and of those that may be about the same rows. It uses the
// indexes of rinse.start_review.
std::string Worklist::with_conflicts(const std::string& chosen) const {
  const std::string table = table_.sql_name();
  std::string ids = fmt::format("SELECT rinse_id FROM {} WHERE {}", table, chosen);
  const auto add = [&](std::string_view hash, std::string_view condition) {
    ids += fmt::format(R"( UNION SELECT rinse_id FROM {0} WHERE {2}
                             AND {1} = ANY (ARRAY(SELECT {1} FROM {0} WHERE {3})))",
                       table, hash, condition, chosen);
  };
  for (const auto& [is_update, key] : sql::query<bool, std::optional<std::string>>(fmt::format(
           R"(SELECT DISTINCT rinse_details @> '{{"origin": "update"}}' IS TRUE,
                     rinse_details->'upsert_on'->>0 FROM {} WHERE {})",
           table, chosen))) {
    if (is_update)
      add("jsonb_hash(rinse_details->'stored')", "rinse_details->>'origin' = 'update'");
    if (key && table_.find_column(*key) != nullptr)
      add(fmt::format("hashtext({})", quote_name(*key)), "true");
  }
  return ids;
}

// An exception's `subject` is its row and columns. A guard's is as old as its id. A load's is as
// old as the last load that met it, within which the first row of a key counts.
std::string Worklist::order_sql(const Value& ids) const {
  std::string chosen = "true";
  std::string considered = "true";
  if (!ids.null) {
    chosen = fmt::format("rinse_id = ANY ('{{{}}}'::int8[])",
                         sql::query_one<std::string>("SELECT array_to_string($1, ',')", {ids}));
    considered = fmt::format("rinse_id = ANY (ARRAY({}))", with_conflicts(chosen));
  }
  return fmt::format(
      R"(SELECT id, subject IS NOT NULL AND rank() OVER (PARTITION BY subject ORDER BY age DESC, run DESC) > 1,
                is_open
         FROM (SELECT *, CASE WHEN run > 0 THEN max(id) OVER (PARTITION BY run > 0 ORDER BY run)
                              ELSE id END AS age
               FROM (SELECT rinse_id, coalesce(rinse_run_id, 0), rinse_status = 'open' AND {},
                       rinse_details ?| '{{stored, upsert_on}}',
                       CASE WHEN rinse_details->>'origin' = 'update' AND {} THEN md5(jsonb_build_array(
                              rinse_details->'stored',
                              ARRAY(SELECT o.key FROM jsonb_each(rinse_original) o
                                    WHERE o.value <> rinse_details->'stored'->o.key))::text)
                            WHEN rinse_details->>'origin' = 'load' THEN (
                              SELECT md5(jsonb_build_array(
                                jsonb_agg(k.cell), ARRAY(SELECT jsonb_object_keys(rinse_original)))::text)
                              FROM jsonb_array_elements_text(rinse_details->'upsert_on') n (name),
                                LATERAL (SELECT to_jsonb(e.*)->>n.name) k (cell)
                              HAVING every(k.cell IS NOT NULL)) END
                     FROM {} e WHERE rinse_status <> 'dismissed' AND {})
                 e (id, run, is_open, overwrites, subject)) e
         ORDER BY overwrites, CASE WHEN overwrites THEN (-age, -run) END, id)",
      chosen, !target_.primary_key().empty(), table_.sql_name(), considered);
}

void Worklist::for_each(const Value& ids, FunctionRef<void(OpenException&)> visit) {
  std::vector<SourceColumn> columns = target_.columns();
  columns.insert(columns.end(), extra_columns_.begin(), extra_columns_.end());
  Statement fetch(
      fmt::format(R"(SELECT rinse_id, coalesce(rinse_run_id, 0), rinse_original, rinse_details,
                            coalesce(rinse_details OPERATOR(pg_catalog.->) 'stored',
                                     rinse_details OPERATOR(pg_catalog.->) 'met'){}{}
                     FROM {} WHERE rinse_id OPERATOR(pg_catalog.=) $1
                               AND rinse_status OPERATOR(pg_catalog.=) 'open' FOR UPDATE)",
                  columns.empty() ? "" : ", ", column_list(columns), table_.sql_name()),
      Statement::Kind::lookup);
  sql::with_fresh_snapshot([&] {
    stream(order_sql(ids), [&](TupleTableSlot& next) {
      if (!DatumGetBool(next.tts_values[2])) return;
      const ScratchContext for_exception;
      fetch.run({field(next, 0)}, [&](TupleTableSlot& row) {
        OpenException exception = exception_in(row);
        exception.superseded = DatumGetBool(next.tts_values[1]);
        visit(exception);
      });
    });
  });
}

OpenException Worklist::exception_in(TupleTableSlot& row) const {
  OpenException exception{DatumGetInt64(row.tts_values[0]),
                          DatumGetInt64(row.tts_values[1]),
                          Json(field(row, 2)),
                          Json(field(row, 3)),
                          field(row, 4),
                          {},
                          false,
                          {}};
  int at = 5;
  for (; exception.values.size() < target_.columns().size(); ++at) {
    exception.values.push_back(row.tts_isnull[at] ? Cell() : text_of(row.tts_values[at]));
  }
  for (const Json& name : exception.details["omitted"].elements()) {
    const SourceColumn* column = target_.find_column(name.text());
    if (column == nullptr) continue;
    Cell& cell = exception.values[target_.index_of(*column)];
    if (is_null(cell)) cell = exception.tried()[column->name].text();
  }
  for (const SourceColumn& column : extra_columns_) {
    if (!row.tts_isnull[at++] && exception.original[column.name].exists()) {
      exception.stray_column = column.name;
    }
  }
  return exception;
}

// The id, the comment unless it is resolved, what to add to the details, and whether it is flagged.
// A flagged row went in but stays open, with the values that are now in the table, which follow.
std::vector<Value> Worklist::outcome_of(Chunk& chunk, size_t row,
                                        const std::vector<SourceColumn>& key,
                                        std::span<const size_t> given) const {
  const Record& record = chunk.record(row);
  const bool flagged = record.outcome != Outcome::rejected && !record.reasons.empty();
  Image cells = flagged ? record.flagged : Image(target_.columns().size());
  const std::vector<std::string> omitted = omit_excess(target_, cells, record.reasons);
  JsonWriter patch;
  patch.object([&] {
    if (flagged) {
      write_reasons(patch.member("origin", "flag").key("omitted").texts(omitted), record.reasons);
      write_image(patch.key("tried"), target_, record.flagged);
      write_image(patch.key("stored"), target_, record.flagged);
    } else if (!record.reasons.empty()) {
      write_reasons(patch, record.reasons);
      write_image(patch.key("tried"), target_,
                  record.original.empty() ? chunk.image(row) : record.original);
    } else if (!key.empty()) {
      // For a later load to look for the row, and to see whether it has changed.
      const Image stored = layout_.image_of(chunk.match(row).new_row);
      const auto write = [&](size_t i) { patch.member(target_.columns()[i].name, stored[i]); };
      patch.key("key").object([&] {
        for (const SourceColumn& column : key) write(target_.index_of(column));
      });
      patch.key("met").object([&] { std::ranges::for_each(given, write); });
    }
  });
  std::vector<Value> fields = {record.id,
                               record.reasons.empty() ? Value() : Value(comment_on(record.reasons)),
                               patch.value(), flagged};
  fields.insert(fields.end(), cells.begin(), cells.end());
  return fields;
}

void Worklist::save(Chunk& chunk, const std::vector<SourceColumn>& key,
                    std::span<const size_t> given) const {
  std::vector<Oid> types = {INT8OID, TEXTOID, JSONBOID, BOOLOID};
  std::string assignments;
  for (const SourceColumn& column : target_.columns()) {
    assignments += fmt::format(", {0} = CASE WHEN b.c3 THEN b.c{1} ELSE e.{0} END",
                               quote_name(column.name), types.size());
    types.push_back(TEXTOID);
  }
  RowBuffer outcomes(types);
  for (size_t row = 0; row < chunk.size(); ++row) {
    if (chunk.record(row).outcome == Outcome::postponed) continue;
    outcomes.add(outcome_of(chunk, row, key, given));
  }
  sql::execute(
      fmt::format(
          R"(UPDATE {} e SET rinse_status = CASE WHEN b.c1 IS NULL THEN 'resolved' ELSE 'open' END,
               rinse_comment = coalesce(b.c1, e.rinse_comment),
               rinse_details = coalesce(e.rinse_details, '{{}}') || b.c2{}
             FROM rinse_batch b
             WHERE e.rinse_id = b.c0 AND e.rinse_id = ANY (ARRAY(SELECT c0 FROM rinse_batch)))",
          table_.sql_name(), assignments),
      {}, &outcomes);
}

}  // namespace rinse::pg::load
