#include "core/flow/statements.h"

#include <fmt/core.h>

#include "core/flow/planner.h"

namespace rinse::flow {
namespace {

std::string compared_key(size_t index) { return fmt::format("k{}", index + 1); }

std::string each_after(const std::vector<Column>& columns, std::string_view prefix) {
  return joined(columns, "", [&](const Column& column) {
    return std::string(prefix) + quote_name(column.name);
  });
}

// Common table expressions that give `rows` their row_id, as rinse_numbered, and keep the new ones
// in the table `ids`.
std::string numbering(std::string_view rows, std::string_view ids) {
  // Shorter keys first puts numbers in their order.
  return fmt::format(R"(WITH rinse_numbered AS MATERIALIZED (
  SELECT i.row_id IS NULL AS rinse_new, r.*,
         coalesce(i.row_id, (SELECT coalesce(max(row_id), 0) FROM {0})
           + count(*) FILTER (WHERE i.row_id IS NULL) OVER (
               ORDER BY rinse_place, octet_length(rinse_key), rinse_key COLLATE "C",
                        octet_length(rinse_part), rinse_part COLLATE "C" ROWS UNBOUNDED PRECEDING)) AS row_id
  FROM ({1}) AS r
    LEFT JOIN {0} AS i ON (i.origin, i.key, i.part) = (rinse_origin, rinse_key, rinse_part)),
rinse_kept AS (
  INSERT INTO {0} SELECT row_id, rinse_origin, rinse_key, rinse_part FROM rinse_numbered WHERE rinse_new)
)",
                     ids, rows);
}

}  // namespace

Overlay::Overlay(const std::vector<Column>& columns) : columns_(columns) {
  for (const Column& column : columns) values_.push_back("t." + quote_name(column.name));
}

void Overlay::add(std::string_view column_name, std::string_view changes,
                  std::string_view found_by) {
  for (size_t i = 0; i < columns_.size(); ++i) {
    if (columns_[i].name != column_name) continue;
    const std::string alias = fmt::format("change{}", ++count_);
    joins_ += fmt::format(" LEFT JOIN ({}) AS {} (old, new) ON {}.old = {}::text", changes, alias,
                          alias, found_by);
    values_[i] = fmt::format("CASE WHEN {0}.old IS NULL THEN {1} ELSE {0}.new::{2} END", alias,
                             values_[i], columns_[i].type);
  }
}

std::string Overlay::rows(std::string_view key, std::string_view table,
                          std::optional<uint64_t> sample) const {
  std::string list;
  for (size_t i = 0; i < columns_.size(); ++i) {
    list += ", " + values_[i];
    if (values_[i].starts_with("CASE")) list += " AS " + quote_name(columns_[i].name);
  }
  return fmt::format(
      "(SELECT {} AS rinse_key{} FROM {} AS t{}{})", key, list, table, joins_,
      sample ? fmt::format(" ORDER BY hashtextextended({}::text, 0), 1 LIMIT {}", key, *sample)
             : "");
}

Relation stub_of(const Relation& relation, bool integer_key) {
  std::string list = integer_key ? "NULL::bigint AS rinse_key" : "NULL::text AS rinse_key";
  for (const Column& column : relation.columns) {
    list += fmt::format(", NULL::{} AS {}", column.type, quote_name(column.name));
  }
  return {"(SELECT " + list + ')', relation.columns, relation.key};
}

std::vector<Column> own_columns(std::vector<Column> columns) {
  std::erase_if(columns, [&](const Column& column) {
    return column.name == "rinse_key" || column.name == "rinse_part" ||
           column.name == "rinse_place" || column.name == "row_id";
  });
  return columns;
}

std::string BadUnits::numbered() const {
  return fmt::format(
      "SELECT {} AS rinse_unit, * FROM ({}) AS rinse_units",
      job.group_by.empty() ? "row_number() OVER ()" : "dense_rank() OVER (ORDER BY rinse_key)",
      job.units);
}

// OFFSET 0 keeps the planner from trying a user's expression on the units that are left out.
std::string BadUnits::probe() const {
  return statement_of(
      job, Head::unit,
      fmt::format(
          "(SELECT * FROM {} WHERE rinse_unit BETWEEN $1 AND $2 ORDER BY rinse_unit OFFSET 0)",
          units));
}

std::string BadUnits::exceptions() const {
  return fmt::format(
      R"(SELECT rinse_key::text, rinse_part, rinse_reason AS reason, rinse_sqlstate AS sqlstate, {} AS record
         FROM (SELECT * FROM {} JOIN {} USING (rinse_unit)) AS rinse_units{}{})",
      job.record, units, bad, job.scope,
      job.group_by.empty() ? "" : " GROUP BY rinse_key, 2, 3, 4");
}

std::string BadUnits::without_them(Head head) const {
  return statement_of(job, head,
                      fmt::format(R"((SELECT * FROM {} AS u
                                      WHERE NOT EXISTS (SELECT FROM {} WHERE rinse_unit = u.rinse_unit) OFFSET 0))",
                                  units, bad));
}

std::string with_origin(std::string_view exceptions, const Origin& origin, bool as_second) {
  return fmt::format(
      "SELECT '{}'::bigint AS rinse_origin, {}::text AS input, {} AS rinse_key, {} AS rinse_part, "
      "reason, sqlstate, record FROM {}",
      origin.code.value_or(0), quote_text(origin.input), as_second ? "rinse_part" : "rinse_key",
      as_second ? "rinse_key" : "rinse_part", exceptions);
}

std::string insert_exceptions(std::string_view table, const std::string& failed,
                              std::string_view ids) {
  return fmt::format(
      R"({}INSERT INTO {} SELECT {}, reason, sqlstate, input,
           concat_ws(' ', nullif(rinse_key, ''), nullif(rinse_part, '')), record FROM {} ORDER BY 1)",
      ids.empty() ? "" : numbering("SELECT *, 0 AS rinse_place FROM " + failed, ids), table,
      ids.empty() ? "rinse_key::bigint" : "row_id", ids.empty() ? failed : "rinse_numbered");
}

std::string drop_mirrored(std::string_view pairs, std::string_view failed) {
  const auto drop = [](std::string_view from, std::string_view in, std::string_view when) {
    return fmt::format(
        "DELETE FROM {} AS p USING {} AS q "
        "WHERE (p.rinse_key, p.rinse_part) = (q.rinse_part, q.rinse_key) AND {};",
        from, in, when);
  };
  std::string passed = drop(pairs, pairs, "p.key > p.other_key");
  if (failed.empty()) return passed;
  return passed +
         drop(failed, failed,
              "(length(p.rinse_key), p.rinse_key) > (length(q.rinse_key), q.rinse_key)") +
         drop(failed, pairs, "true");
}

std::string numbered_union(const std::vector<Part>& parts, std::string_view ids,
                           FunctionRef<void(const Column&, const Column&, size_t)> check_types) {
  Relation all;
  for (const Part& part : parts) {
    for (const Column& column : own_columns(part.columns)) {
      const Column* known = all.find(column.name);
      if (known == nullptr) {
        all.columns.push_back(column);
      } else if (known->type != column.type) {
        check_types(*known, column, part.offset);
      }
    }
  }
  std::string rows;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Relation shape{{}, parts[i].columns, {}};
    std::string list;
    for (const Column& column : all.columns) {
      list += fmt::format(", {}{}",
                          shape.find(column.name) != nullptr ? "" : "NULL::" + column.type + " AS ",
                          quote_name(column.name));
    }
    append(rows,
           fmt::format("SELECT {}rinse_place, '{}'::bigint AS rinse_origin, rinse_key, "
                       "rinse_part{} FROM {} AS r",
                       shape.find("rinse_place") != nullptr ? "" : std::to_string(i) + " AS ",
                       parts[i].origin, list, parts[i].from),
           "\n    UNION ALL ");
  }
  return fmt::format("{}SELECT row_id{} FROM rinse_numbered", numbering(rows, ids),
                     each_after(all.columns, ", "));
}

std::string kept_as(const std::string& column) {
  return column == "row_id" ? "source_row_id" : column;
}

// Without a key, a row is known by its values, and equal rows by their order.
std::string keyed_query(std::string_view select, const std::vector<Column>& columns,
                        std::string_view key) {
  std::string list;
  for (const Column& column : columns) {
    list += fmt::format(", q.{} AS {}", quote_name(column.name), quote_name(kept_as(column.name)));
  }
  return fmt::format(
      "SELECT rinse_key::text, {} AS rinse_part, rinse_place{}\n"
      "FROM (SELECT {} AS rinse_key, row_number() OVER () AS rinse_place, * FROM ({}) AS q) AS q",
      key.empty() ? "row_number() OVER (PARTITION BY rinse_key ORDER BY rinse_place)::text"
                  : "''::text",
      list, key.empty() ? "rinse.row_digest(q.*)" : key, select);
}

Branch scored_pairs(const Step& clustering, const Relation& pairs) {
  const Method& method = clustering.method;
  const size_t offset = method.name[0].offset;
  Tokens score = {symbol("1", offset)};
  for (const char* usual : {"score", "similarity", "probability"}) {
    if (pairs.find(usual) != nullptr) score = {name_token(usual, offset)};
  }
  if (!method.is("by_source") && !method.arguments.empty()) score = method.arguments[0];
  Branch branch = clustering.branches[0];
  branch.select = {{name_token("key", offset)},
                   {name_token("other_key", offset)},
                   labelled(cast(score, "float8"), "score")};
  return branch;
}

std::string pairs_by_row_id(std::string_view pairs, std::string_view ids, int64_t origin,
                            int64_t other_origin) {
  return fmt::format(R"(SELECT x.row_id AS key, y.row_id AS other_key, score FROM ({0}) AS p
  JOIN {1} AS x ON (x.origin, x.key) = ({2}, p.key::text)
  JOIN {1} AS y ON (y.origin, y.key) = ({3}, p.other_key::text))",
                     pairs, ids, origin, other_origin);
}

std::string pairs_with_sources(std::string_view pairs, std::string_view members,
                               std::string_view source) {
  return fmt::format(R"(WITH sources AS (SELECT row_id, {} AS source FROM {} AS m)
SELECT p.*, x.source, y.source AS other_source FROM ({}) AS p
  JOIN sources AS x ON x.row_id = p.key JOIN sources AS y ON y.row_id = p.other_key)",
                     source, members, pairs);
}

Branch compared_keys(const Step& clustering, const Relation& input) {
  Branch branch = clustering.branches[0];
  branch.select = learned_columns(clustering.method, input);
  for (size_t i = 0; clustering.method.is("same") && i < branch.select.size(); ++i) {
    branch.select[i] = labelled(branch.select[i], compared_key(i));
  }
  return branch;
}

std::string labels_by_keys(const Method& method, std::string_view table) {
  if (!method.is("same")) {
    return fmt::format("SELECT key, cluster FROM rinse.dedupe({}, key => 'rinse_key'{})",
                       quote_text(table), options_of(method));
  }
  return fmt::format(
      "SELECT rinse_key AS key, min(rinse_key) OVER (PARTITION BY {0}) AS cluster FROM {1} "
      "WHERE num_nulls({0}) = 0",
      list_of(method.arguments.size(), compared_key), table);
}

// A cluster is known by its first member, so that later rows do not renumber it.
std::string clustered(const Relation& members, std::string_view labels) {
  return fmt::format(R"(SELECT row_id, coalesce(c.cluster, row_id) AS cluster{}
FROM {} AS m
  LEFT JOIN (SELECT key::bigint AS row_id, min(key::bigint) OVER (PARTITION BY cluster) AS cluster
             FROM ({}) AS labels) AS c USING (row_id))",
                     each_after(own_columns(members.columns), ", m."), members.rows, labels);
}

Branch arguments_of(const Method& method, const Input& input) {
  Branch branch;
  branch.inputs = {input};
  branch.select = method.arguments;
  for (const Tokens& option : method.options)
    branch.select.emplace_back(option.begin() + 2, option.end());
  return branch;
}

}  // namespace rinse::flow
