// Keeps checks working when a column that they read is renamed.
//
// A check's query was printed by the server, so each column in it is written alias.name, and each
// table schema.name, followed by its alias if it has one. That is enough to find the column without
// analysing the query, which would run its owner's code. What this misses, such as a name in
// JOIN ... USING, leaves the check with the status error.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/ascii.h"
#include "pg/checks/check.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/rows.h"
#include "pg/sql/ddl.h"
#include "pg/sql/query.h"
#include "pg/store/rule.h"
#include "pg/store/side_table.h"
#include "pg/store/store.h"

extern "C" {
#include <catalog/namespace.h>
#include <catalog/pg_class.h>
#include <commands/event_trigger.h>
#include <storage/lockdefs.h>
#include <utils/lsyscache.h>
}

namespace rinse::pg::checks {
namespace {

// A name, a string, or one other character.
struct Piece {
  std::string text;
  // As the server reads it. Empty unless it is a name.
  std::string name;
};
using Pieces = std::vector<Piece>;

bool is_of_word(char c) { return ascii::is_alphanumeric(c) || c == '_' || (c & 0x80) != 0; }

Piece first_piece_of(std::string_view sql) {
  std::string name;
  size_t end = 0;
  if (const char quote = sql[0]; quote == '"' || quote == '\'') {
    for (end = 1; end < sql.size(); name += sql[end++]) {
      if (sql[end] == quote && (++end == sql.size() || sql[end] != quote)) break;
    }
    return {std::string(sql.substr(0, end)), quote == '"' ? name : ""};
  }
  while (end < sql.size() && is_of_word(sql[end])) name += ascii::to_lower(sql[end++]);
  return {std::string(sql.substr(0, std::max<size_t>(end, 1))), name};
}

Pieces pieces_of(std::string_view sql) {
  Pieces pieces;
  for (; !sql.empty(); sql.remove_prefix(pieces.back().text.size())) {
    pieces.push_back(first_piece_of(sql));
  }
  return pieces;
}

std::string put_together(const Pieces& pieces) {
  return joined(pieces, "", [](const Piece& piece) { return piece.text; });
}

// The server prints keywords in upper case, and quotes a name that has any.
bool is_printed_name(const Piece& piece) {
  return !piece.name.empty() && (piece.text[0] == '"' || piece.text == piece.name);
}

std::set<std::string> aliases_of(const Source& table, const Pieces& query) {
  std::set<std::string> aliases;
  for (size_t i = 0; i + 2 < query.size(); ++i) {
    if (query[i].name != table.schema() || query[i + 1].text != "." ||
        query[i + 2].name != table.name()) {
      continue;
    }
    const bool has_alias =
        i + 4 < query.size() && query[i + 3].text == " " && is_printed_name(query[i + 4]);
    aliases.insert(query[i + (has_alias ? 4 : 2)].name);
  }
  return aliases;
}

struct Renaming {
  // A table and all that inherit from it.
  std::vector<Source> tables;
  std::string former;
  std::string present;

  // Returns whether the check reads the column.
  bool apply_to(Check& check, Oid target) const {
    Pieces query = pieces_of(check.query);
    std::set<std::string> aliases;
    for (const Source& table : tables) {
      aliases.merge(aliases_of(table, query));
      if (table.oid() == target) aliases.insert("t");
    }
    bool reads = false;
    for (size_t i = 2; i < query.size(); ++i) {
      if (query[i].name != former || query[i - 1].text != "." ||
          !aliases.contains(query[i - 2].name)) {
        continue;
      }
      query[i] = {quote_name(present), present};
      reads = true;
    }
    check.query = put_together(query);
    if (!reads) return false;

    // The definition is only shown. Where a name stands for several things, a note must do.
    constexpr std::string_view note = "\n-- Renamed since: ";
    const auto is_former = [&](const Piece& piece) { return piece.name == former; };
    if (std::ranges::any_of(query, is_former) || check.definition.find(note) != std::string::npos) {
      check.definition += fmt::format("{}{}.{} to {}", note, quote_name(tables[0].name()),
                                      quote_name(former), quote_name(present));
    } else {
      Pieces definition = pieces_of(check.definition);
      std::ranges::replace_if(definition, is_former, Piece{quote_name(present), present});
      check.definition = put_together(definition);
    }
    return true;
  }
};

// Spares a lock on each of the others.
std::vector<Oid> targets_that_may_read(const std::string& column) {
  return store::query<Oid>(
      R"(SELECT DISTINCT t.oid FROM rinse.side_tables
           JOIN pg_class t ON t.oid = rinse.relation_of(source)
           JOIN pg_constraint c ON conrelid = rinse.relation_of(side)
         WHERE purpose = 'checks' AND CASE WHEN NOT pg_is_other_temp_schema(connamespace) THEN
           strpos(translate(pg_get_constraintdef(c.oid), $2, ''), translate($1, $2, '')) > 0 END)",
      {column, "'\"\\"});
}

}  // namespace

RINSE_FUNCTION(follow_in_checks) {
  if (!CALLED_AS_EVENT_TRIGGER(args.info())) {
    throw Error(ERRCODE_E_R_I_E_EVENT_TRIGGER_PROTOCOL_VIOLATED,
                "follow_in_checks is an event trigger");
  }
  Node* command = reinterpret_cast<EventTriggerData*>(args.info()->context)->parsetree;
  if (!IsA(command, RenameStmt) || !is_ours(args.info()->flinfo->fn_oid, "follow_in_checks"))
    return Rows::done();
  const RenameStmt& statement = *castNode(RenameStmt, command);
  if (statement.renameType != OBJECT_COLUMN) return Rows::done();
  const Oid named = call([&] { return RangeVarGetRelid(statement.relation, NoLock, true); });
  const char kind = call([&] { return get_rel_relkind(named); });
  // ALTER TABLE also takes an index, or with IF EXISTS nothing at all.
  if (named == InvalidOid || kind == RELKIND_INDEX || kind == RELKIND_PARTITIONED_INDEX ||
      kind == RELKIND_COMPOSITE_TYPE) {
    return Rows::done();
  }

  Renaming renaming{
      {}, std::string(to_utf8(statement.subname)), std::string(to_utf8(statement.newname))};
  for (const Oid table : tree_of(named, NoLock)) renaming.tables.emplace_back(table);
  for (const Oid checked : targets_that_may_read(renaming.former)) {
    const Source target(checked);
    for (Check& check : checks_of(target)) {
      if (!renaming.apply_to(check, checked)) continue;
      const Source results = find_results_table(target).value();
      sql::alter(results, [&] { store_check(results, check); });
    }
  }
  return Rows::done();
}

}  // namespace rinse::pg::checks
