#include <fmt/core.h>

#include <map>
#include <tuple>

#include "core/dictionary/phrases.h"
#include "core/dictionary/speller.h"
#include "pg/dictionary/store.h"
#include "pg/runtime/arguments.h"
#include "pg/runtime/function.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"

extern "C" {
#include <access/xact.h>
#include <miscadmin.h>
#include <utils/snapmgr.h>
}

// Dictionaries are read through their views, with the caller's rights and snapshot.
namespace rinse::pg {
namespace {

// While this stays the same, so does what a query would see. PL/pgSQL keeps a function's cache
// for a whole transaction, so the cache cannot rely on being dropped with the statement.
auto viewpoint() {
  static const SnapshotData none{};
  const SnapshotData& snapshot = ActiveSnapshotSet() ? *GetActiveSnapshot() : none;
  return std::tuple(GetUserId(), GetCurrentSubTransactionId(), GetCurrentStatementStartTimestamp(),
                    snapshot.curcid, snapshot.xmax, snapshot.xcnt);
}

void add(dictionary::Phrases& phrases, Cell word, Cell replacement) {
  phrases.add(word, replacement);
}
void add(dictionary::Speller& speller, Cell word, Cell /*replacement*/) { speller.add(word); }

void scan_dictionary(std::string_view fields_and_view, std::string_view name,
                     BatchConsumer consume) {
  scan(fmt::format("SELECT {} WHERE dictionary OPERATOR(pg_catalog.=) {}", fields_and_view,
                   quote_text(name)),
       consume);
}

template <typename Words>
class Loaded {
 public:
  Words& named(std::string_view name) {
    auto found = copies_.find(name);
    if (found == copies_.end()) found = copies_.try_emplace(std::string(name)).first;
    Copy& copy = found->second;
    if (const auto now = viewpoint(); copy.checked != now) {
      refresh(name, copy);
      copy.checked = now;
    }
    return copy.words;
  }

 private:
  struct Copy {
    std::optional<decltype(viewpoint())> checked;
    std::string revision;
    Words words;
  };

  static void refresh(std::string_view name, Copy& copy) {
    std::string revision;
    scan_dictionary("revision FROM rinse.usable_dictionaries", name,
                    [&](const Batch& batch) { revision = batch.column(0)[0]; });
    if (revision.empty()) throw no_such_dictionary(name);
    if (revision == copy.revision) return;
    copy = {};
    scan_dictionary("word, replacement FROM rinse.usable_words", name, [&](const Batch& batch) {
      for (size_t row = 0; row < batch.rows(); ++row) {
        add(copy.words, batch.column(0)[row], batch.column(1)[row]);
      }
    });
    copy.revision = revision;
  }

  std::map<std::string, Copy, std::less<>> copies_;
};

}  // namespace

RINSE_FUNCTION(translate_words) {
  return args.cached<Loaded<dictionary::Phrases>>().named(args.text(1)).translate(args.text(0));
}

RINSE_FUNCTION(correct_spelling) {
  const size_t edits = count_argument(args, 2, 1, 2);
  auto& speller = args.cached<Loaded<dictionary::Speller>>().named(args.text(1));
  const std::string corrected = speller.correct(args.text(0), edits);
  // The capital of a letter may be missing from the database's encoding.
  return database_can_hold(corrected) ? Value(corrected) : Value(args.datum(0), TEXTOID);
}

}  // namespace rinse::pg
