#include "pg/dictionary/store.h"

#include <fmt/core.h>

#include "core/column/dictionary.h"
#include "core/dictionary/phrases.h"
#include "core/text/tidy.h"
#include "pg/runtime/rows.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/store/run.h"
#include "pg/store/store.h"

extern "C" {
#include <miscadmin.h>
}

namespace rinse::pg {
namespace {

constexpr size_t max_name_bytes = 200;

// What a query gives, with each word once.
class NewWords {
 public:
  explicit NewWords(std::string_view query) {
    scan(
        query,
        [&](const Batch& batch) {
          if (batch.columns() != 1 && batch.columns() != 2) {
            throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                        fmt::format("the query gives {} columns", batch.columns()),
                        "Select a word, or a word and its replacement.");
          }
          for (size_t row = 0; row < batch.rows(); ++row) {
            add(batch.column(0)[row], batch.columns() == 2 ? batch.column(1)[row] : Cell());
          }
        },
        sql::Author::user);
  }

  Code size() const { return keys_.size(); }

  // Keys, words and replacements, as three arrays.
  sql::Parameters arrays(Code start, Code end) const {
    std::vector<Value> keys;
    std::vector<Value> words;
    std::vector<Value> replacements;
    for (Code code = start; code < end; ++code) {
      keys.push_back(bytes(keys_.value(code)));
      words.emplace_back(entries_[code].word);
      replacements.emplace_back(entries_[code].replacement);
    }
    return {array(keys, BYTEAOID), array(words, TEXTOID), array(replacements, TEXTOID)};
  }

 private:
  struct Entry {
    Cell word;
    Cell replacement;
  };

  void add(Cell written, Cell replacement) {
    const std::string word = text::tidy(written);
    const std::string key = dictionary::key_of(word);
    if (key.empty()) return;
    const Code code = keys_.add(key);
    entries_.resize(keys_.size());
    Entry& entry = entries_[code];
    if (!is_null(replacement) && !is_null(entry.replacement) && replacement != entry.replacement) {
      throw Error(ERRCODE_CARDINALITY_VIOLATION,
                  fmt::format("{} has two replacements, {} and {}", in_quotes(word),
                              in_quotes(entry.replacement), in_quotes(replacement)),
                  "Keep one. Words that differ only in case, accents or dots are the same word.");
    }
    // Of two spellings the same one must win in any order of rows; this prefers lower case.
    if (word > entry.word) entry.word = texts_.copy(word);
    if (is_null(entry.replacement) && !is_null(replacement))
      entry.replacement = texts_.copy(replacement);
  }

  Dictionary keys_;
  Vector<Entry> entries_;
  Arena texts_;
};

// Locks a dictionary that the caller may change: its owner may, and the database's.
void lock(std::string_view name, bool create) {
  if (name.empty() || name.size() > max_name_bytes) {
    throw Error(ERRCODE_INVALID_NAME, in_quotes(name) + " cannot name a dictionary",
                fmt::format("A name has 1 to {} bytes.", max_name_bytes));
  }
  const sql::Parameters parameters = {name, oid(GetUserId())};
  if (create) {
    store::execute(
        "INSERT INTO rinse.dictionary_store (dictionary, owner) VALUES ($1, $2) ON CONFLICT DO "
        "NOTHING",
        parameters);
  }
  const auto found = sql::as_role(store::owner(), [&] {
    return sql::query<std::optional<std::string>, bool>(
        R"(SELECT r.rolname,
                  (pg_has_role($2, 'pg_database_owner', 'USAGE') OR pg_has_role($2, r.oid, 'USAGE')) IS TRUE
           FROM rinse.dictionary_store d LEFT JOIN pg_roles r ON r.oid = d.owner::oid
           WHERE dictionary = $1 FOR UPDATE OF d)",
        parameters);
  });
  if (found.empty()) throw no_such_dictionary(name);
  if (const auto& [owner, is_entitled] = found[0]; !is_entitled) {
    throw Error(ERRCODE_INSUFFICIENT_PRIVILEGE,
                fmt::format("dictionary {} belongs to {}", in_quotes(name),
                            owner ? "role " + in_quotes(*owner) : "a role that is gone"),
                owner ? "Ask its owner, or use another name."
                      : "Ask the database's owner to drop it, or use another name.");
  }
}

struct Counts {
  uint64_t added = 0;
  uint64_t changed = 0;
  uint64_t removed = 0;
};

store::Run start_run(std::string_view verb) {
  return {verb, Source(sql::query_one<Oid>("SELECT 'rinse.dictionary_word_store'::regclass"))};
}

Value finish(Args args, const store::Run& run, Counts counts) {
  if (counts.added + counts.changed + counts.removed > 0) {
    store::execute("UPDATE rinse.dictionary_store SET revision = DEFAULT WHERE dictionary = $1",
                   {args.text(0)});
  }
  run.finish({{"added", counts.added}, {"changed", counts.changed}, {"removed", counts.removed}});
  return row(args, {counts.added, counts.changed, counts.removed, run.id()});
}

}  // namespace

Error no_such_dictionary(std::string_view name) {
  return {ERRCODE_UNDEFINED_OBJECT,
          fmt::format("dictionary {} does not exist, or is not shared with you", in_quotes(name)),
          "rinse.usable_dictionaries lists those that you may use, and rinse.add_words makes one."};
}

RINSE_FUNCTION(add_words) {
  constexpr Code words_at_once = 20'000;
  const store::Run run = start_run("add_words");
  const NewWords words(args.text(1));
  lock(args.text(0), true);
  Counts counts;
  for (Code start = 0; start < words.size(); start += words_at_once) {
    const ScratchContext scratch;
    sql::Parameters parameters = words.arrays(start, std::min(words.size(), start + words_at_once));
    parameters.emplace_back(args.text(0));
    // A word that comes again without a replacement keeps the one it has. Only a row that was
    // updated carries a lock in xmax.
    sql::as_role(store::owner(), [&] {
      const auto [added, changed] = sql::query_one<uint64_t, uint64_t>(R"(
          WITH written AS (
            INSERT INTO rinse.dictionary_word_store AS stored (dictionary, key, word, replacement)
            SELECT $4, * FROM unnest($1, $2, $3)
            ON CONFLICT (dictionary, key) DO UPDATE
            SET word = excluded.word, replacement = coalesce(excluded.replacement, stored.replacement)
            WHERE excluded.word <> stored.word
               OR coalesce(excluded.replacement, stored.replacement) IS DISTINCT FROM stored.replacement
            RETURNING xmax = 0 AS is_new)
          SELECT count(*) FILTER (WHERE is_new), count(*) FILTER (WHERE NOT is_new) FROM written)",
                                                                       parameters);
      counts.added += added;
      counts.changed += changed;
    });
  }
  return finish(args, run, counts);
}

RINSE_FUNCTION(remove_words) {
  const store::Run run = start_run("remove_words");
  lock(args.text(0), false);
  std::vector<Value> keys;
  for (const std::string& word : args.texts(1))
    keys.push_back(bytes(dictionary::key_of(text::tidy(word))));
  const uint64_t removed = store::execute(
      "DELETE FROM rinse.dictionary_word_store WHERE dictionary = $1 AND key = ANY ($2)",
      {args.text(0), array(keys, BYTEAOID)});
  return finish(args, run, {.removed = removed});
}

RINSE_FUNCTION(drop_dictionary) {
  const store::Run run = start_run("drop_dictionary");
  lock(args.text(0), false);
  store::execute("DELETE FROM rinse.dictionary_store WHERE dictionary = $1", {args.text(0)});
  const uint64_t removed = store::execute(
      "DELETE FROM rinse.dictionary_word_store WHERE dictionary = $1", {args.text(0)});
  return finish(args, run, {.removed = removed});
}

RINSE_FUNCTION(share_dictionary) {
  lock(args.text(0), false);
  store::execute("UPDATE rinse.dictionary_store SET shared = $2 WHERE dictionary = $1",
                 {args.text(0), args.boolean(1)});
  return {0, VOIDOID};
}

}  // namespace rinse::pg
