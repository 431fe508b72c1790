#include "core/text/words.h"

#include "core/base/host.h"
#include "core/dictionary/phrases.h"
#include "pg/runtime/function.h"

extern "C" {
#include <catalog/namespace.h>
#include <nodes/makefuncs.h>
#include <tsearch/ts_public.h>
#include <utils/memutils.h>
}

namespace rinse::pg {
namespace {

// In lower case. The server has a text search dictionary for each language that it can stem.
char* known_language(std::string_view language) {
  const std::string lower = text::lower_case(language);
  char* name = c_string(lower + "_stem");
  if (call([&] {
        return get_ts_dict_oid(
            lappend(lappend(NIL, makeString(pstrdup("pg_catalog"))), makeString(name)), true);
      }) == InvalidOid) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "unknown language " + in_quotes(language),
                "Give its name in English, such as german. In psql, \\dFd *_stem lists them.");
  }
  return c_string(lower);
}

// The server's Snowball stemmer, without the stop words that its dictionaries would drop.
class Stemmer {
 public:
  void set_language(std::string_view language, MemoryContext context) {
    if (state_ != 0 && language == language_) return;
    char* name = known_language(language);
    if (memory_ == nullptr) {
      memory_ = call(
          [&] { return AllocSetContextCreate(context, "pg_rinse stemmer", ALLOCSET_SMALL_SIZES); });
    }
    state_ = 0;
    MemoryContextReset(memory_);
    const InContext lasting(memory_);
    call([&] {
      lexize_ = snowball("dsnowball_lexize");
      DefElem* option =
          makeDefElem(pstrdup("language"), reinterpret_cast<Node*>(makeString(name)), -1);
      state_ =
          DirectFunctionCall1(snowball("dsnowball_init"), PointerGetDatum(lappend(NIL, option)));
    });
    language_ = language;
  }

  std::string_view stem(std::string_view word) const {
    constexpr size_t max_bytes = 200;
    if (word.size() > max_bytes || !database_can_hold(word)) return word;
    const std::string_view bytes = to_server(word);
    const auto* lexemes = reinterpret_cast<const TSLexeme*>(call([&] {
      return DatumGetPointer(DirectFunctionCall4(lexize_, state_, PointerGetDatum(bytes.data()),
                                                 Int32GetDatum(bytes.size()), 0));
    }));
    return lexemes->lexeme != nullptr ? to_utf8(lexemes->lexeme) : word;
  }

 private:
  static PGFunction snowball(const char* name) {
    return reinterpret_cast<PGFunction>(
        load_external_function("$libdir/dict_snowball", name, true, nullptr));
  }

  std::string language_;
  MemoryContext memory_ = nullptr;
  PGFunction lexize_ = nullptr;
  Datum state_ = 0;
};

// The last list of words, which is nearly always a constant.
struct ListedWords {
  std::string array;
  dictionary::Phrases phrases;
};

}  // namespace

RINSE_FUNCTION(stem) {
  auto& stemmer = args.cached<Stemmer>();
  stemmer.set_language(args.text(1), args.info()->flinfo->fn_mcxt);
  const std::string lower = text::lower_case(args.text(0));
  const std::string_view value = lower;
  std::string result;
  size_t copied = 0;
  {
    ScratchContext scratch;
    for (size_t at = 0; const auto token = text::next_token(value, at); check_interrupts()) {
      at = token->end;
      if (!token->is_word) continue;
      result.append(value.substr(copied, token->start - copied))
          .append(stemmer.stem(token->in(value)));
      copied = at;
      scratch.reset();
    }
  }
  result += value.substr(copied);
  return database_can_hold(result) ? Value(result) : Value(args.datum(0), TEXTOID);
}

RINSE_FUNCTION(stop_words) {
  const char* language = known_language(args.text(0));
  StopList list{};
  call([&] { readstoplist(language, &list, nullptr); });
  std::vector<std::string> words;
  for (int i = 0; i < list.len; ++i) words.emplace_back(to_utf8(list.stop[i]));
  return words;
}

RINSE_FUNCTION(drop_words) {
  auto& listed = args.cached<ListedWords>();
  if (const std::string_view array = args.bytes(1); array != listed.array) {
    listed = {};
    for (const std::string& word : args.texts(1)) listed.phrases.add(word);
    listed.array = array;
  }
  return listed.phrases.drop(args.text(0), args.choice<dictionary::Place>(2));
}

}  // namespace rinse::pg
