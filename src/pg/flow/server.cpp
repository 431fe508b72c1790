#include "pg/flow/server.h"

#include <fmt/core.h>

#include <cstring>

#include "core/base/host.h"
#include "core/flow/checks.h"
#include "pg/runtime/context.h"
#include "pg/runtime/encoding.h"
#include "pg/sql/row_key.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/pg_class_d.h>
#include <catalog/pg_namespace.h>
#include <mb/pg_wchar.h>
#include <parser/scanner.h>
#include <utils/builtins.h>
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

bool is_collatable(const SourceColumn& column) {
  return call([&] { return type_is_collatable(column.type); });
}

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

flow::Token::Kind kind_of(int code, std::string_view text) {
  using Kind = flow::Token::Kind;
  if (code == ident) return text[0] == '"' ? Kind::quoted_word : Kind::word;
  if (code > last_before_keywords) return Kind::word;
  if (code == string_constant) return Kind::string;
  const bool constant =
      (code >= unicode_ident && code <= last_constant) || code == integer_constant;
  return constant ? Kind::constant : Kind::symbol;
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
    throw ProgramError(byte_at(text, error.data->cursorpos),
                       message.substr(0, message.find(" at or near")),
                       "Quotes and comments are written as in SQL.", error.data->sqlerrcode);
  }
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
    throw ProgramError(*origin, error_of(data));
  }
}

uint64_t execute(std::string_view marked, const sql::Parameters& parameters) {
  uint64_t rows = 0;
  pointing_into(marked, [&](const std::string& text) {
    rows = sql::execute(text, parameters, sql::Author::user);
  });
  return rows;
}

void locating_errors(std::string_view program, size_t offset, FunctionRef<void()> body) {
  const auto located = [&](size_t at, const Error& error) {
    return ProgramError(at, {error.code(), error.what(), flow::hint_for(error), error.detail()})
        .located_in(program);
  };
  try {
    body();
  } catch (const ProgramError& error) {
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
    if (!is_fault_of_data(data) || data.sqlerrcode == ERRCODE_INVALID_PARAMETER_VALUE) throw;
    std::string hint = field(data.hint);
    flow::append(hint, advice, " ");
    throw Error(data.sqlerrcode, field(data.message), hint, field(data.detail));
  }
}

bool drop_if_unused(std::string_view statement) {
  return !try_in_subtransaction([&] { execute(statement); },
                                [](const ErrorData& error) {
                                  return error.sqlerrcode == ERRCODE_DEPENDENT_OBJECTS_STILL_EXIST;
                                });
}

Oid find_relation(std::string_view sql_name) {
  return sql::query_one<std::optional<Oid>>("SELECT to_regclass($1)", {sql_name})
      .value_or(InvalidOid);
}

Oid find_schema(std::string_view name) {
  const char* text = c_string(name);
  return call([&] { return get_namespace_oid(text, true); });
}

Oid owner_of_schema(Oid schema) {
  return call([&] {
    return GetSysCacheOid1(NAMESPACEOID, Anum_pg_namespace_nspowner, ObjectIdGetDatum(schema));
  });
}

bool is_view(const Source& relation) { return relation.kind() == RELKIND_VIEW; }

std::string type_of(const SourceColumn& column) {
  return field(call([&] { return format_type_with_typemod(column.type, -1); }));
}

std::vector<flow::Column> columns_of(std::span<const SourceColumn> columns) {
  std::vector<flow::Column> described;
  for (const SourceColumn& column : columns)
    described.push_back({column.name, type_of(column), is_collatable(column)});
  return described;
}

std::string key_of(const Source& source, const Names& key, std::string_view alias) {
  const RowKey parts(source.columns(key));
  if (key.size() == 1 && is_integer(parts.columns[0])) return parts.value(alias) + "::bigint";
  // The cast drops the padding of a char(n), which is no part of its value.
  if (key.size() == 1 && is_collatable(parts.columns[0]))
    return fmt::format("({}::text COLLATE \"C\")", parts.value(alias));
  return '(' + parts.text(alias) + ')';
}

}  // namespace rinse::pg::flows
