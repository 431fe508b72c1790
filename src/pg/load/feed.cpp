#include "pg/load/feed.h"

#include <fmt/core.h>

#include <map>

#include "core/load/spelling.h"
#include "pg/drift/observer.h"
#include "pg/load/constraints.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/notice.h"
#include "pg/store/store.h"

extern "C" {
#include <catalog/pg_collation.h>
#include <catalog/pg_proc.h>
#include <funcapi.h>
#include <miscadmin.h>
#include <nodes/makefuncs.h>
#include <nodes/nodeFuncs.h>
#include <parser/parse_coerce.h>
#include <parser/parse_collate.h>
#include <parser/parse_expr.h>
#include <parser/parse_relation.h>
#include <utils/acl.h>
#include <utils/builtins.h>
#include <utils/fmgrprotos.h>
#include <utils/lsyscache.h>
#include <utils/memutils.h>
#include <utils/syscache.h>
}

namespace rinse::pg::load {
namespace {

using rinse::load::bare_name;

Expr* analysed(std::string_view text, const Table& source) {
  Node* raw = parse_expression(text);
  Node* tree = nullptr;
  with_relation(source.oid(), [&](Relation relation) {
    call([&] {
      ParseState* state = make_parsestate(nullptr);
      addNSItemToQuery(
          state,
          addRangeTableEntryForRelation(state, relation, AccessShareLock, nullptr, false, true),
          false, true, true);
      tree = transformExpr(state, raw, EXPR_KIND_ALTER_COL_TRANSFORM);
      if (exprType(tree) == UNKNOWNOID) {
        tree = coerce_to_specific_type(state, tree, TEXTOID, "mapping");
      }
      assign_expr_collations(state, tree);
      free_parsestate(state);
    });
  });
  return reinterpret_cast<Expr*>(tree);
}

// Makes each reader in a tree strict about values that are not missing, unless its call says
// whether it is to be. The walk may raise an error.
struct StrictReaders {
  static bool visit(Node* node, void* erased) {
    if (node == nullptr) return false;
    expression_tree_walker(node, compat::walker(visit), erased);
    if (IsA(node, FuncExpr)) static_cast<StrictReaders*>(erased)->change(*castNode(FuncExpr, node));
    return false;
  }

  // -1 unless it is one of the extension's, whose last argument is `strict`.
  int place_of_strict(Oid function) const {
    if (get_func_namespace(function) != schema) return -1;
    Oid* types = nullptr;
    char** names = nullptr;
    char* modes = nullptr;
    const int count = get_func_arg_info(SearchSysCacheCopy1(PROCOID, ObjectIdGetDatum(function)),
                                        &types, &names, &modes);
    return names != nullptr && strcmp(names[count - 1], "strict") == 0 ? count - 1 : -1;
  }

  void change(FuncExpr& reader) {
    const int last = place_of_strict(reader.funcid);
    if (last < 0) return;
    Node** value = nullptr;
    for (int i = 0; i < list_length(reader.args); ++i) {
      auto** argument = reinterpret_cast<Node**>(&lfirst(list_nth_cell(reader.args, i)));
      auto* named = IsA(*argument, NamedArgExpr) ? castNode(NamedArgExpr, *argument) : nullptr;
      const int place = named != nullptr ? named->argnumber : i;
      if (place == last) return;
      if (place == 0) value = named != nullptr ? reinterpret_cast<Node**>(&named->arg) : argument;
    }
    if (value != nullptr && exprType(*value) == TEXTOID) {
      *value = reinterpret_cast<Node*>(makeFuncExpr(
          null_if_missing, TEXTOID, lappend(lappend(NIL, *value), makeBoolConst(false, false)),
          DEFAULT_COLLATION_OID, DEFAULT_COLLATION_OID, COERCE_EXPLICIT_CALL));
    }
    auto* strict = makeNode(NamedArgExpr);
    strict->arg = reinterpret_cast<Expr*>(makeBoolConst(true, false));
    strict->name = pstrdup("strict");
    strict->argnumber = last;
    strict->location = -1;
    reader.args = lappend(reader.args, strict);
    has_changed = true;
  }

  Oid schema;
  Oid null_if_missing;
  bool has_changed = false;
};

std::optional<Expression> with_strict_readers(std::string_view text, const Table& source) {
  StrictReaders readers{store::schema(),
                        sql::query_one<Oid>("SELECT 'rinse.null_if_missing'::regproc::oid")};
  Expr* tree = analysed(text, source);
  call([&] { StrictReaders::visit(reinterpret_cast<Node*>(tree), &readers); });
  return readers.has_changed ? std::optional(Expression(tree)) : std::nullopt;
}

void report(std::string_view what, const Table& table, const std::vector<bool>& used) {
  std::vector<SourceColumn> unused = table.columns();
  std::erase_if(unused, [&](const SourceColumn& column) { return used[table.index_of(column)]; });
  if (unused.empty()) return;
  notice(fmt::format("columns of {} {}: {}", in_quotes(table.name()), what, column_list(unused)));
}

}  // namespace

Feed::Feed(const Table& source, const Table& target, const Value& mapping)
    : source_(source),
      target_(target),
      shows_errors_(call([&] { return has_privs_of_role(target.owner(), GetUserId()); })),
      shows_inputs_(shows_errors_ ||
                    (source.is_local() && source.is_wholly_readable_by(target.owner()))) {
  std::vector<bool> mapped(target.columns().size());
  if (!mapping.null) {
    if (sql::query_one<std::string>("SELECT jsonb_typeof($1)", {mapping}) != "object") {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "mapping is not a JSON object",
                  R"(Write it as {"target column": "source column or expression"}.)");
    }
    for (const auto& [name, text] : sql::query<std::string, std::optional<std::string>>(
             "SELECT * FROM jsonb_each_text($1)", {mapping})) {
      const SourceColumn& column = target.column(name);
      mapped[target.index_of(column)] = true;
      if (text) map(column, *text);
    }
  }
  match_by_name(mapped);
  if (inputs_.empty()) {
    throw Error(ERRCODE_UNDEFINED_COLUMN,
                fmt::format("no column of {} matches one of {}", in_quotes(source.name()),
                            in_quotes(target.name())),
                R"(Pass mapping => '{"target column": "source column"}'.)");
  }
  std::sort(inputs_.begin(), inputs_.end(),
            [](const Input& a, const Input& b) { return a.column < b.column; });
  find_origins();
  report_left_out();
}

// A load that reads rinse_extra itself knows what to do with a misshapen row.
void Feed::find_origins() {
  const auto may_select = [&](const SourceColumn& column) {
    return sql::query_one<bool>("SELECT has_column_privilege($1, $2, 'SELECT')",
                                {oid(source_.oid()), column.name});
  };
  key_ = source_.primary_key();
  if (!shows_inputs_ || !std::ranges::all_of(key_, may_select)) key_.clear();
  for (const SourceColumn& column : key_) key_outputs_.emplace_back(column.type);
  const SourceColumn* file = source_.find_column("rinse_file");
  if (file != nullptr && file->type == TEXTOID && may_select(*file)) file_ = *file;
  const SourceColumn* extra = source_.find_column("rinse_extra");
  const auto reads_extra = [&](const Input& input) {
    return std::ranges::count(input.reads, extra->number, &SourceColumn::number) > 0;
  };
  if (extra != nullptr && extra->type == TEXTOID && std::ranges::none_of(inputs_, reads_extra)) {
    extra_ = *extra;
  }
}

void Feed::map(const SourceColumn& column, const std::string& text) {
  if (target_.attribute(column).attgenerated != 0) {
    throw Error(
        ERRCODE_GENERATED_ALWAYS,
        fmt::format("column {} is generated always, and cannot be loaded", in_quotes(column.name)),
        "Take it out of the mapping.");
  }
  const size_t index = target_.index_of(column);
  if (const SourceColumn* named = source_.find_column(text)) {
    inputs_.push_back({index, {*named}, std::nullopt, TextOutput(named->type)});
    return;
  }
  try {
    Expr* tree = analysed(text, source_);
    const Oid type = call([&] { return exprType(reinterpret_cast<Node*>(tree)); });
    inputs_.push_back({index, columns_in(tree, source_), Expression(tree), TextOutput(type),
                       with_strict_readers(text, source_)});
  } catch (const ServerError& error) {
    error.data->context = c_string(fmt::format("the mapping of column {}", in_quotes(column.name)));
    throw;
  }
}

void Feed::match_by_name(const std::vector<bool>& mapped) {
  // A column with an exact namesake is spoken for.
  std::multimap<std::string, const SourceColumn*> loose;
  for (const SourceColumn& column : source_.columns()) {
    if (target_.find_column(column.name) == nullptr) loose.emplace(bare_name(column.name), &column);
  }
  for (const SourceColumn& column : target_.columns()) {
    if (mapped[target_.index_of(column)] || target_.attribute(column).attgenerated != 0) continue;
    if (source_.find_column(column.name) != nullptr) {
      map(column, column.name);
      continue;
    }
    const auto [first, last] = loose.equal_range(bare_name(column.name));
    if (first == last) continue;
    if (std::next(first) != last) {
      throw Error(ERRCODE_AMBIGUOUS_COLUMN,
                  fmt::format("both {} and {} match column {}", in_quotes(first->second->name),
                              in_quotes(std::next(first)->second->name), in_quotes(column.name)),
                  "Choose one in mapping.");
    }
    map(column, first->second->name);
  }
}

void Feed::report_left_out() const {
  std::vector<bool> read(source_.columns().size());
  std::vector<bool> fed(target_.columns().size());
  for (const Input& input : inputs_) {
    fed[input.column] = true;
    for (const SourceColumn& column : input.reads) read[source_.index_of(column)] = true;
  }
  for (const SourceColumn& column : source_.columns()) {
    if (drift::is_from_import(column)) read[source_.index_of(column)] = true;
  }
  report("left out", source_, read);
  report("left to their defaults", target_, fed);
}

std::vector<SourceColumn> Feed::shown_columns() const {
  std::vector<bool> shown(source_.columns().size());
  for (const Input& input : inputs_) {
    if (input.expression && !shows_inputs_) continue;
    for (const SourceColumn& column : input.reads) shown[source_.index_of(column)] = true;
  }
  std::vector<SourceColumn> columns = source_.columns();
  std::erase_if(columns,
                [&](const SourceColumn& column) { return !shown[source_.index_of(column)]; });
  return columns;
}

// An instant is printed in UTC, but its date is that of the session's clock, as in a cast.
Cell Feed::printed(Input& input, Datum datum) const {
  if (input.output.base_type() != TIMESTAMPTZOID ||
      call([&] { return getBaseType(target_.columns()[input.column].type); }) != DATEOID) {
    return input.output(datum);
  }
  const Datum local = call([&] { return DirectFunctionCall1(timestamptz_timestamp, datum); });
  return TextOutput(TIMESTAMPOID)(local);
}

// Where an expression fails, the cell shows what it read, for the user to correct.
Cell Feed::cell_of(Input& input, TupleTableSlot& row, Reasons& failures) const {
  if (!input.expression) {
    const int at = input.reads[0].number - 1;
    return row.tts_isnull[at] ? Cell() : printed(input, row.tts_values[at]);
  }
  Value value;
  const auto compute = [&] {
    value = input.expression->evaluate(row);
    if (value.null && input.strictly) input.strictly->evaluate(row);
  };
  Cell shown;
  if (!input.expression->may_fail()) {
    compute();
  } else if (const std::optional<Failure> failure = try_in_subtransaction(compute)) {
    failures.push_back({{target_.columns()[input.column].name},
                        "mapping",
                        "",
                        shows_errors_ ? failure->message
                                      : fmt::format("the expression failed with SQLSTATE {}",
                                                    unpack_sql_state(failure->code))});
    if (shows_inputs_) {
      shown = text_of(Value(source_.text_of(source_.image_of(row), input.reads)).datum);
    }
  }
  return value.null ? shown : printed(input, value.datum);
}

std::vector<SourceColumn> Feed::columns_for(std::span<Input* const> inputs) const {
  std::vector<bool> read(source_.columns().size());
  for (const Input* input : inputs) {
    for (const SourceColumn& column : input->reads) read[source_.index_of(column)] = true;
  }
  for (const SourceColumn& column : key_) read[source_.index_of(column)] = true;
  if (file_) read[source_.index_of(*file_)] = true;
  if (extra_) read[source_.index_of(*extra_)] = true;
  std::vector<SourceColumn> columns = source_.columns();
  std::erase_if(columns,
                [&](const SourceColumn& column) { return !read[source_.index_of(column)]; });
  return columns;
}

void Feed::note_origin(TupleTableSlot& row, Reasons& failures) {
  const auto datum_of = [&](const SourceColumn& column) {
    return row.tts_values[column.number - 1];
  };
  if (key_.size() == 1 && (key_[0].type == INT8OID || key_[0].type == INT4OID)) {
    const Datum key = datum_of(key_[0]);
    origin_.id = key_[0].type == INT8OID ? DatumGetInt64(key) : DatumGetInt32(key);
  } else if (key_.empty()) {
    ++origin_.id;
  } else {
    Image parts;
    for (size_t i = 0; i < key_.size(); ++i) {
      const bool null = row.tts_isnull[key_[i].number - 1];
      parts.push_back(null ? Cell() : key_outputs_[i](datum_of(key_[i])));
    }
    origin_.label = label_ = text_of_cells(parts);
  }
  origin_.extra = {};
  if (!extra_ || row.tts_isnull[extra_->number - 1]) return;
  origin_.extra = text_of(datum_of(*extra_));
  failures.push_back({{},
                      "shape",
                      "",
                      fmt::format("its line does not fit the header{}{}", shows_inputs_ ? ": " : "",
                                  shows_inputs_ ? origin_.extra : "")});
}

void Feed::scan(std::optional<size_t> only, Consumer consume) {
  std::vector<Input*> chosen;
  for (Input& input : inputs_) {
    if (!only || input.column == *only) chosen.push_back(&input);
  }
  const std::vector<SourceColumn> columns = columns_for(chosen);

  TupleTableSlot& row = *new_null_row(source_.shape());
  if (!only) source_row_ = &row;
  MemoryContext scratch = new_context();
  Image cells(target_.columns().size());
  Reasons failures;
  stream(fmt::format("SELECT {} FROM {}", column_list(columns), source_.sql_name()),
         [&](TupleTableSlot& fields) {
           MemoryContextReset(scratch);
           const InContext for_row(scratch);
           for (size_t i = 0; i < columns.size(); ++i) {
             row.tts_values[columns[i].number - 1] = fields.tts_values[i];
             row.tts_isnull[columns[i].number - 1] = fields.tts_isnull[i];
           }
           failures.clear();
           if (only && extra_ && !row.tts_isnull[extra_->number - 1]) return;
           if (file_) {
             const int at = file_->number - 1;
             origin_.file = row.tts_isnull[at] ? Cell() : text_of(row.tts_values[at]);
           }
           if (!only) note_origin(row, failures);
           for (Input* input : chosen) cells[input->column] = cell_of(*input, row, failures);
           consume(cells, failures);
         });
}

}  // namespace rinse::pg::load
