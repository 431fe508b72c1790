#include "pg/repair/lexicon.h"

#include <filesystem>
#include <fstream>

#include "core/base/host.h"
#include "pg/runtime/boundary.h"
#include "pg/sql/query.h"

extern "C" {
#include <utils/guc.h>
}

namespace rinse::pg {
namespace {

// A list has a word on each line, in UTF-8. Debian's links, such as "words", lead to one of them.
errors::WordList read_word_lists() {
  namespace files = std::filesystem;
  errors::WordList words;
  InterruptTicker ticker;
  std::error_code absent;
  const char* folder = call([] { return GetConfigOption("rinse.word_lists", false, false); });
  for (const files::directory_entry& list : files::directory_iterator(folder, absent)) {
    if (!list.is_regular_file(absent) || list.is_symlink(absent)) continue;
    std::ifstream file(list.path());
    for (std::string word; std::getline(file, word); ticker.tick(16)) {
      if (word.ends_with('\r')) word.pop_back();
      if (word.find('\'') == std::string::npos) words.add(word);
    }
  }
  return words;
}

}  // namespace

void InstalledWords::find_lists() {
  if (listed_) return;
  listed_ = read_word_lists();
  // Those of other templates have an answer for any word, or for hardly any.
  dictionaries_ = sql::query<Oid>(
      R"(SELECT d.oid FROM pg_ts_dict d JOIN pg_ts_template t ON t.oid = dicttemplate
         WHERE tmpllexize = 'dispell_lexize'::regproc AND has_schema_privilege(dictnamespace, 'USAGE')
           AND NOT pg_is_other_temp_schema(dictnamespace))");
}

// Only the backend's thread can ask a dictionary for text search.
bool InstalledWords::open_to_threads() {
  find_lists();
  listed_->sort();
  return dictionaries_.empty();
}

bool InstalledWords::knows(std::string_view word) {
  find_lists();
  return listed_->has(word) || std::ranges::any_of(dictionaries_, [&](Oid dictionary) {
           return sql::query_one<bool>("SELECT ts_lexize($1::regdictionary, $2) IS NOT NULL",
                                       {oid(dictionary), word});
         });
}

}  // namespace rinse::pg
