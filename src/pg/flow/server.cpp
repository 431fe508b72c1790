#include "pg/flow/server.h"

#include <fmt/core.h>

#include <cstring>

#include "core/base/host.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"

extern "C" {
#include <access/htup_details.h>
#include <catalog/namespace.h>
#include <catalog/pg_namespace.h>
#include <catalog/pg_proc.h>
#include <mb/pg_wchar.h>
#include <nodes/nodeFuncs.h>
#include <parser/analyze.h>
#include <parser/parser.h>
#include <parser/scanner.h>
#include <utils/builtins.h>
#include <utils/guc.h>
#include <utils/lsyscache.h>
#include <utils/syscache.h>
}

namespace rinse::pg::flows {
namespace {

// The grammar's header is private, but scanner.h promises these numbers.
enum LexerToken {
  ident = 258,
  unicode_ident,
  float_constant,
  string_constant,
  last_constant = 264,
  op,
  integer_constant,
  parameter,
  last_before_keywords = 274
};

std::string field(const char* text) { return text != nullptr ? std::string(to_utf8(text)) : ""; }

Error error_of(const ErrorData& error) {
  return {error.sqlerrcode, field(error.message), field(error.hint), field(error.detail)};
}

// PostgreSQL counts characters from 1.
size_t byte_at(std::string_view text, int position) {
  if (GetDatabaseEncoding() == PG_SQL_ASCII) return position - 1;
  size_t byte = 0;
  for (; byte < text.size(); ++byte) {
    if ((text[byte] & 0xC0) != 0x80 && --position == 0) break;
  }
  return byte;
}

void pointing_into(std::string_view marked, FunctionRef<void(const std::string&)> run) {
  const flow::Unmarked statement(marked);
  try {
    run(statement.sql());
  } catch (const ServerError& error) {
    const ErrorData& data = *error.data;
    const int position =
        field(data.internalquery) == statement.sql() ? data.internalpos : data.cursorpos;
    const auto origin =
        position > 0 ? statement.origin(byte_at(statement.sql(), position)) : std::nullopt;
    if (!origin) throw;
    throw flow::ProgramError(*origin, error_of(data));
  }
}

flow::Token::Kind kind_of(int code, std::string_view text) {
  using Kind = flow::Token::Kind;
  if (code == ident) return text[0] == '"' ? Kind::quoted_word : Kind::word;
  if (code > last_before_keywords) return Kind::word;
  if (code == string_constant) return Kind::string;
  const bool constant =
      (code >= unicode_ident && code <= last_constant) || code == integer_constant;
  return constant ? Kind::constant : Kind::symbol;
}

// Runs inside PostgreSQL's tree walker, so it holds nothing that has a destructor.
struct QueryWalk {
  List* relations = NIL;
  List* functions = NIL;
  bool immutable = true;
  bool returns_sets = false;
  int summaries = 0;

  static bool note_function(Oid function, void* context) {
    auto* walk = static_cast<QueryWalk*>(context);
    walk->functions = lappend_oid(walk->functions, function);
    return false;
  }

  static bool visit(Node* node, void* context) {
    auto* walk = static_cast<QueryWalk*>(context);
    const auto next = compat::walker(visit);
    if (node == nullptr) return false;
    if (IsA(node, RangeTblEntry)) {
      const auto* entry = castNode(RangeTblEntry, node);
      if (entry->rtekind == RTE_RELATION)
        walk->relations = lappend_oid(walk->relations, entry->relid);
      if (entry->tablesample != nullptr) walk->immutable = false;
      return false;
    }
    if (IsA(node, CommonTableExpr) && castNode(CommonTableExpr, node)->cterefcount == 0)
      return false;
    if (IsA(node, Query)) {
      auto* query = castNode(Query, node);
      walk->returns_sets |= query->hasTargetSRFs;
      walk->summaries += query->hasAggs || query->hasWindowFuncs ? 1 : 0;
      return query_tree_walker(query, next, context, QTW_EXAMINE_RTES_BEFORE);
    }
    if (IsA(node, SubLink)) {
      const QueryWalk outside = *walk;
      expression_tree_walker(node, next, context);
      walk->returns_sets = outside.returns_sets;
      walk->summaries = outside.summaries;
      return false;
    }
    if (IsA(node, SQLValueFunction)) walk->immutable = false;
    check_functions_in_node(node, note_function, context);
    return expression_tree_walker(node, next, context);
  }
};

std::string hint_for(const Error& error) {
  if (!error.hint().empty() || error.code() == ERRCODE_INSUFFICIENT_PRIVILEGE ||
      ERRCODE_TO_CATEGORY(error.code()) != ERRCODE_SYNTAX_ERROR_OR_ACCESS_RULE_VIOLATION) {
    return error.hint();
  }
  if (error.code() == ERRCODE_DUPLICATE_COLUMN) {
    return "Rename one with AS. A MATCHING makes its own key and other_key, and a CLUSTERING its "
           "own cluster and input.";
  }
  return "An expression is SQL. It sees the step's input, its variables, earlier steps and the "
         "flow's search_path.";
}

}  // namespace

flow::Tokens tokens_of(std::string_view text) {
  const ScratchContext scratch;
  const char* source = c_string(text);
  flow::Tokens tokens;
  core_yy_extra_type state;
  core_yyscan_t scanner =
      call([&] { return scanner_init(source, &state, &ScanKeywords, ScanKeywordTokens); });
  state.standard_conforming_strings = true;
  size_t server_end = 0;
  size_t end = 0;
  try {
    while (true) {
      core_YYSTYPE value;
      int start = 0;
      const int code = call([&] { return core_yylex(&value, &start, scanner); });
      if (code == 0) return tokens;
      check_interrupts();
      const size_t gap = to_utf8({source + server_end, start - server_end}).size();
      // The scanner leaves a NUL after the token.
      const size_t length = std::strlen(state.scanbuf + start);
      flow::Token& token = tokens.emplace_back();
      token.text = to_utf8({source + start, length});
      token.kind = kind_of(code, token.text);
      token.value = code == ident || code == string_constant ? field(value.str)
                    : code > last_before_keywords            ? value.keyword
                                                             : token.text;
      token.offset = end + gap;
      token.after_space = gap > 0;
      server_end = start + length;
      end = token.offset + token.text.size();
    }
  } catch (const ServerError& error) {
    if (error.data->cursorpos == 0) throw;
    const std::string message = field(error.data->message);
    throw flow::ProgramError(byte_at(text, error.data->cursorpos),
                             message.substr(0, message.find(" at or near")),
                             "Quotes and comments are written as in SQL.", error.data->sqlerrcode);
  }
}

uint64_t execute(std::string_view marked) {
  uint64_t rows = 0;
  pointing_into(marked,
                [&](const std::string& text) { rows = sql::execute(text, {}, sql::Author::user); });
  return rows;
}

std::vector<sql::TextRow> query(std::string_view marked, sql::Parameters parameters) {
  for (Value& parameter : parameters) {
    if (parameter.type == UNKNOWNOID) parameter.type = TEXTOID;
  }
  std::vector<sql::TextRow> rows;
  pointing_into(marked, [&](const std::string& text) {
    rows = sql::query_texts(text, parameters, sql::Author::user);
  });
  return rows;
}

uint64_t number(std::string_view marked, sql::Parameters parameters) {
  return std::stoull(query(marked, std::move(parameters))[0][0].value_or("0"));
}

void check_syntax(std::string_view marked) {
  pointing_into(marked, [](const std::string& text) {
    const char* source = c_string(text);
    call([&] { raw_parser(source, RAW_PARSE_DEFAULT); });
  });
}

void Analysis::add(std::string_view marked_select) {
  const ScratchContext scratch;
  QueryWalk walk;
  Query* select = nullptr;
  pointing_into(marked_select, [&](const std::string& text) {
    const char* source = c_string(text);
    call([&] {
      ParseState* state = make_parsestate(nullptr);
      state->p_sourcetext = source;
      RawStmt* statement = linitial_node(RawStmt, raw_parser(source, RAW_PARSE_DEFAULT));
      select = transformTopLevelStmt(state, statement);
      QueryWalk::visit(reinterpret_cast<Node*>(select), &walk);
    });
  });
  for (int i = 0; i < list_length(select->targetList); ++i) {
    const auto* column = static_cast<TargetEntry*>(list_nth(select->targetList, i));
    if (column->resorigcol <= 0) continue;
    const char* original =
        call([&] { return get_attname(column->resorigtbl, column->resorigcol, false); });
    copies.push_back({field(column->resname), column->resorigtbl, field(original)});
  }
  immutable &= walk.immutable;
  returns_sets |= walk.returns_sets;
  summaries += walk.summaries;
  for (int i = 0; i < list_length(walk.relations); ++i)
    relations.insert(list_nth_oid(walk.relations, i));
  const Oid ours = find_schema("rinse");
  for (int i = 0; i < list_length(walk.functions); ++i) {
    const Oid function = list_nth_oid(walk.functions, i);
    functions.insert(function);
    // fail() is VOLATILE only so that the planner does not call it early.
    immutable &= call([&] {
      return func_volatile(function) == PROVOLATILE_IMMUTABLE ||
             (get_func_namespace(function) == ours &&
              std::strcmp(get_func_name(function), "fail") == 0);
    });
  }
}

std::map<std::string, flow::FunctionFacts> Analysis::function_facts() const {
  std::map<std::string, flow::FunctionFacts> facts;
  for (const Oid function : functions) {
    const sql::TextRow row = query(
        "SELECT proname, procost, provolatile FROM pg_proc WHERE oid = $1", {oid(function)})[0];
    flow::FunctionFacts& known = facts[*row[0]];
    known.cost = std::max(known.cost, std::stod(*row[1]));
    known.is_volatile |= *row[2] == "v";
  }
  return facts;
}

void locating_errors(std::string_view program, size_t offset, FunctionRef<void()> body) {
  const auto located = [&](size_t at, const Error& error) {
    return flow::ProgramError(at, {error.code(), error.what(), hint_for(error), error.detail()})
        .located_in(program);
  };
  try {
    body();
  } catch (const flow::ProgramError& error) {
    throw located(error.offset(), error);
  } catch (const Error& error) {
    throw located(offset, error);
  } catch (const ServerError& error) {
    throw located(offset, error_of(*error.data));
  }
}

void advising(std::string_view advice, FunctionRef<void()> body) {
  try {
    body();
  } catch (const ServerError& error) {
    const ErrorData& data = *error.data;
    if (!is_fault_of_data(data)) throw;
    std::string hint = field(data.hint);
    flow::append(hint, advice, " ");
    throw Error(data.sqlerrcode, field(data.message), hint, field(data.detail));
  }
}

Oid find_relation(std::string_view sql_name) {
  return std::stoul(
      query("SELECT pg_catalog.to_regclass($1)::pg_catalog.oid", {sql_name})[0][0].value_or("0"));
}

Oid find_schema(std::string_view name) {
  const char* text = c_string(name);
  return call([&] { return get_namespace_oid(text, true); });
}

Oid owner_of_schema(Oid schema) {
  return call([&] {
    HeapTuple tuple = SearchSysCache1(NAMESPACEOID, ObjectIdGetDatum(schema));
    if (tuple == nullptr) return InvalidOid;
    const Oid owner = reinterpret_cast<Form_pg_namespace>(GETSTRUCT(tuple))->nspowner;
    ReleaseSysCache(tuple);
    return owner;
  });
}

std::vector<flow::Column> columns_of(Oid relation) {
  std::vector<flow::Column> columns;
  const Source source(relation);
  for (const SourceColumn& column : source.columns()) {
    columns.push_back({column.name,
                       field(call([&] { return format_type_with_typemod(column.type, -1); })),
                       call([&] { return type_is_collatable(column.type); })});
  }
  return columns;
}

bool is_integer(const flow::Column& column) {
  return column.type == "bigint" || column.type == "integer" || column.type == "smallint";
}

}  // namespace rinse::pg::flows
