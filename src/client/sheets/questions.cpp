#include "client/sheets/questions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "client/sheets/layout.h"
#include "core/base/sql_text.h"

namespace rinse::client::sheets {
namespace {

// A cell of Excel takes 32,767 characters.
constexpr size_t max_cell_bytes = 32'000;
constexpr const char* shown_null = "(empty)";

std::string text_in(const Json& object, const std::string& name, const char* for_null = "") {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return for_null;
  return found->is_string() ? found->get<std::string>() : found->dump();
}

bool has(const Json& list, const std::string& name) {
  return std::find(list.begin(), list.end(), name) != list.end();
}

std::string as_list(const std::vector<std::string>& items, std::string_view separator) {
  return joined(items, separator, [](const std::string& item) { return item; });
}

// Cuts what a spreadsheet would, and notes what the line shows.
Question sealed(Question question) {
  for (size_t place = at_key; place < question.cells.size(); ++place) {
    std::string& cell = question.cells[place];
    if (cell.size() > max_cell_bytes) {
      size_t end = max_cell_bytes;
      while ((cell[end] & 0xC0) == 0x80) --end;
      cell.replace(end, std::string::npos, " (cut)");
    }
    if (place != at_why) question.reference.cells = checksum(cell, question.reference.cells);
  }
  question.cells[at_reference] = text_of(question.reference);
  return question;
}

// An exception has a line for each column that its reasons name, or else one for no column.
std::vector<std::string> failing_columns(const Json& exception) {
  std::vector<std::string> columns;
  for (const Json& reason : exception["reasons"]) {
    for (const Json& name : reason.value("columns", Json::array())) {
      const std::string column = name;
      if (exception["record"].contains(column) &&
          !std::count(columns.begin(), columns.end(), column))
        columns.push_back(column);
    }
  }
  if (columns.empty()) columns.emplace_back();
  return columns;
}

// A step's reason names no column, but quotes the value.
std::vector<std::string> quoted_columns(const Json& exception) {
  std::vector<std::string> columns;
  const std::string reason = text_in(exception, "reason");
  for (const Json& name : exception["columns"]) {
    const std::string column = name;
    const std::string value = '"' + text_in(exception["record"], column, shown_null) + '"';
    if (column != "row_id" && reason.find(value) != std::string::npos) columns.push_back(column);
  }
  if (columns.empty()) columns.emplace_back();
  return columns;
}

// Both arguments are SQL: which tables of exceptions, and which page of each.
std::string query_of_flows(std::string_view condition, std::string_view page) {
  return fmt::format(
      R"(SELECT e.row_id || ' ' || s.identity AS id, s.step, e.*
         FROM (SELECT * FROM rinse.flow_steps_of($1),
                 pg_identify_object('pg_class'::regclass, exceptions_table, 0)
               WHERE exceptions > 0 AND exceptions_table IS NOT NULL AND {} OFFSET 0) AS s,
           rinse.flow_exceptions($1, s.exceptions_table, {}) AS e)",
      condition, page);
}

std::string query_of_all(Kind kind) {
  if (kind == Kind::flow_exception)
    return query_of_flows("true", "n => NULL") + " WHERE e.corrected = '{}'";
  if (kind == Kind::exception) return "SELECT * FROM rinse.open_exceptions($1, n => NULL)";
  if (kind == Kind::pair) return "SELECT * FROM rinse.open_pairs($1, n => NULL)";
  // Equal changes stand together, so that one answer can be filled down.
  return R"(SELECT c.* FROM rinse.repair_cells($1, n => NULL) AS c
            JOIN rinse.repair_groups($1, n => NULL) WITH ORDINALITY AS g USING (group_id)
            WHERE c.status = 'open'
            ORDER BY g.basis = 'form', g.column_name, g.ordinality, c.value, length(c.key), c.key)";
}

}  // namespace

std::vector<Json> objects_of(Connection& connection, const std::string& query,
                             const Parameters& parameters) {
  const Result result =
      connection.run(fmt::format("SELECT to_json(q) FROM ({}) AS q", query), parameters);
  std::vector<Json> objects;
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    objects.push_back(Json::parse(PQgetvalue(result.get(), row, 0)));
  }
  return objects;
}

std::string reasons_of(const Json& exception, const std::string& column) {
  std::vector<std::string> texts;
  for (const Json& reason : exception["reasons"]) {
    const Json columns = reason.value("columns", Json::array());
    if (column.empty() || columns.empty() || has(columns, column))
      texts.push_back(text_in(reason, "reason"));
  }
  return as_list(texts, "; ");
}

Questions::Questions(Connection& connection, const std::string& table)
    : connection_(connection), table_(connection.value("SELECT $1::regclass", {table})) {
  table_checksum_ = checksum(connection.value(
      "SELECT (pg_identify_object('pg_class'::regclass, $1::regclass, 0)).identity", {table_}));
  for (const Json& column :
       objects_of(connection, "SELECT * FROM rinse.review_columns($1)", {table_})) {
    columns_.push_back(column["column_name"]);
    types_[columns_.back()] = column["type"];
    if (column["is_key"] == true) key_columns_.push_back(columns_.back());
  }
}

Question Questions::begin(Kind kind, std::string id, std::string part, std::string version) const {
  Question question;
  question.reference = {kind,          table_checksum_, 0,
                        std::move(id), std::move(part), std::move(version)};
  question.cells.resize(at_record + columns_.size());
  return question;
}

void Questions::show_record(const Json& record, Question& question) const {
  for (size_t i = 0; i < columns_.size(); ++i) {
    question.cells[at_record + i] = text_in(record, columns_[i]);
    if (columns_[i] == question.cells[at_column]) question.marked.push_back(i);
  }
}

Question Questions::of_exception(const Json& exception, const std::string& column) const {
  Question question = begin(Kind::exception, text_in(exception, "exception_id"), column,
                            text_in(exception, "version"));
  question.status = text_in(exception, "status", "open");
  question.record = exception["record"];
  question.cells[at_question] = column.empty()
                                    ? "Bad row: name a column and a new value, or dismiss"
                                    : "Bad row: give a new value, or dismiss";
  question.cells[at_key] = joined(
      key_columns_, ", ", [&](const std::string& key) { return text_in(question.record, key); });
  question.cells[at_column] = column;
  question.cells[at_value] = text_in(question.record, column);
  question.cells[at_why] = reasons_of(exception, column);
  show_record(question.record, question);
  return sealed(std::move(question));
}

Question Questions::of_flow_exception(const Json& exception, const std::string& column) const {
  const Json& record = exception["record"];
  Question question =
      begin(Kind::flow_exception, exception["id"], column,
            fmt::format("{:x}", checksum(record.dump(), checksum(text_in(exception, "key")))));
  question.record = record;
  question.corrected = exception["corrected"];
  question.cells[at_question] = column.empty()
                                    ? "Set aside by a flow: name a column and a new value"
                                    : "Set aside by a flow: give a new value";
  question.cells[at_key] = text_in(exception, "key");
  question.cells[at_column] = column;
  question.cells[at_value] = text_in(record, column);
  question.cells[at_why] =
      fmt::format("{} (step {})", text_in(exception, "reason"), text_in(exception, "step"));
  show_record(record, question);
  return sealed(std::move(question));
}

Question Questions::of_repair(const Json& repair) const {
  const bool has_suggestion = repair["has_suggestion"];
  Question question =
      begin(Kind::repair, repair["suggestion_id"], "",
            has_suggestion ? fmt::format("{:x}", checksum(repair["suggestion"].dump())) : "");
  question.status = repair["status"];
  if (!repair["suggestion"].is_null()) question.suggestion = repair["suggestion"];
  question.cells[at_question] =
      has_suggestion ? "Take the suggestion? yes or no" : "Looks wrong: give a new value, or keep";
  question.cells[at_key] = text_in(repair, "key");
  question.cells[at_column] = text_in(repair, "column_name");
  question.cells[at_value] = text_in(repair, "value");
  if (has_suggestion) question.cells[at_suggestion] = question.suggestion.value_or(shown_null);
  question.cells[at_why] = text_in(repair, "reason");
  show_record(repair["record"], question);
  return sealed(std::move(question));
}

// One line holds both rows, so that no sorting can part them.
Question Questions::of_pair(const Json& pair) const {
  Question question = begin(Kind::pair, pair["key_a"], pair["key_b"], text_in(pair, "version"));
  question.cells[at_question] = "Two rows: same or different?";
  question.cells[at_key] = question.reference.id + " | " + question.reference.part;
  std::vector<std::string> differing;
  for (size_t i = 0; i < columns_.size(); ++i) {
    const auto side = [&](const char* record) {
      return text_in(pair[record], columns_[i], shown_null);
    };
    if (side("record_a") == side("record_b")) {
      question.cells[at_record + i] = text_in(pair["record_a"], columns_[i]);
      continue;
    }
    question.cells[at_record + i] = side("record_a") + " | " + side("record_b");
    if (std::count(key_columns_.begin(), key_columns_.end(), columns_[i]) > 0) continue;
    question.marked.push_back(i);
    differing.push_back(columns_[i]);
  }
  question.cells[at_why] = fmt::format(
      "{:.0f}% likely the same; {}", 100 * pair["probability"].get<double>(),
      differing.empty() ? "only their keys differ" : "they differ in " + as_list(differing, ", "));
  return sealed(std::move(question));
}

std::vector<Question> Questions::lines_of(Kind kind, const Json& item) const {
  if (kind == Kind::pair) return {of_pair(item)};
  if (kind == Kind::repair) return {of_repair(item)};
  const bool is_of_flow = kind == Kind::flow_exception;
  std::vector<Question> lines;
  for (const std::string& column : is_of_flow ? quoted_columns(item) : failing_columns(item))
    lines.push_back(is_of_flow ? of_flow_exception(item, column) : of_exception(item, column));
  return lines;
}

// Those referred to and some more: they can only be read by the page.
std::vector<Json> Questions::flow_exceptions(std::span<const Reference> references) {
  std::map<std::string, std::set<int64_t>> wanted;
  for (const Reference& reference : references) {
    if (reference.kind != Kind::flow_exception) continue;
    wanted[reference.id.substr(reference.id.find(' ') + 1)].insert(
        std::strtoll(reference.id.c_str(), nullptr, 10));
  }
  const std::string query = query_of_flows("identity = $2", "after => $3::bigint - 1, n => 50");
  std::vector<Json> found;
  for (const auto& [table, ids] : wanted) {
    for (auto next = ids.begin(); next != ids.end();) {
      const std::vector<Json> page =
          objects_of(connection_, query, {table_, table, std::to_string(*next)});
      if (page.empty()) break;
      next = ids.upper_bound(page.back()["row_id"].get<int64_t>());
      found.insert(found.end(), page.begin(), page.end());
    }
  }
  return found;
}

void Questions::list(Kind kind, FunctionRef<bool(const Question&)> take) {
  connection_.run(fmt::format("DECLARE waiting CURSOR FOR SELECT to_json(q) FROM ({}) AS q",
                              query_of_all(kind)),
                  {table_});
  for (bool goes_on = true; goes_on;) {
    const Result page = connection_.run("FETCH 200 FROM waiting");
    goes_on = PQntuples(page.get()) > 0;
    for (int row = 0; goes_on && row < PQntuples(page.get()); ++row) {
      const Json item = Json::parse(PQgetvalue(page.get(), row, 0));
      for (const Question& line : lines_of(kind, item)) goes_on = goes_on && take(line);
    }
  }
  connection_.run("CLOSE waiting");
}

std::vector<std::optional<Question>> Questions::look_up(std::span<const Reference> references) {
  std::map<Kind, Json> ids;
  for (const Reference& reference : references) ids[reference.kind].push_back(reference.id);
  std::map<std::tuple<Kind, std::string, std::string>, Json> items;
  const auto fetch = [&](Kind kind, const char* id, std::string_view query) {
    if (!ids.contains(kind)) return;
    const std::string sql =
        fmt::format(fmt::runtime(query), "ARRAY(SELECT DISTINCT json_array_elements_text($2))");
    for (const Json& item : objects_of(connection_, sql, {table_, ids[kind].dump()})) {
      items[{kind, text_in(item, id), text_in(item, "key_b")}] = item;
    }
  };
  fetch(Kind::exception, "exception_id",
        "SELECT * FROM rinse.open_exceptions($1, n => NULL, exception_ids => {}::bigint[])");
  fetch(Kind::repair, "suggestion_id",
        "SELECT * FROM rinse.repair_cells($1, n => NULL, suggestion_ids => {})");
  fetch(Kind::pair, "key_a",
        "SELECT * FROM rinse.open_pairs($1, n => NULL) WHERE key_a = ANY ({})");
  for (const Json& item : flow_exceptions(references))
    items[{Kind::flow_exception, text_in(item, "id"), ""}] = item;

  std::vector<std::optional<Question>> questions;
  for (const Reference& reference : references) {
    const Kind kind = reference.kind;
    const auto item = items.find({kind, reference.id, kind == Kind::pair ? reference.part : ""});
    if (item == items.end()) {
      questions.emplace_back();
    } else if (kind == Kind::exception) {
      questions.emplace_back(of_exception(item->second, reference.part));
    } else if (kind == Kind::flow_exception) {
      questions.emplace_back(of_flow_exception(item->second, reference.part));
    } else {
      questions.emplace_back(kind == Kind::pair ? of_pair(item->second) : of_repair(item->second));
    }
  }
  return questions;
}

const ColumnStyle& Questions::style_of(const std::string& column) {
  const auto [entry, is_new] = style_.try_emplace(column);
  ColumnStyle& style = entry->second;
  // A flow's step may have columns of its own.
  if (!is_new || !types_.contains(column)) return style;
  constexpr std::array converting = {"smallint",         "integer", "bigint", "numeric", "real",
                                     "double precision", "money",   "date",   "time",    "boolean"};
  style.is_text = std::none_of(converting.begin(), converting.end(),
                               [&](const char* type) { return types_[column].starts_with(type); });
  if (!style.is_text) return style;
  // One value for each way of writing a figure.
  const std::string query = fmt::format(
      R"(SELECT min(v) AS v FROM (SELECT {}::text COLLATE "C" AS v FROM {}) AS t
         WHERE v ~ '^([-+0-9.,/]{{1,24}}%?|TRUE|FALSE)$'
         GROUP BY length(v), left(v, 1) = '0', right(v, 1) = '0', regexp_replace(v, '[0-9]+', '9', 'g')
         LIMIT 1000)",
      connection_.quote_name(column), table_);
  for (const Json& row : objects_of(connection_, query, {})) style.note(text_in(row, "v"));
  return style;
}

}  // namespace rinse::client::sheets
