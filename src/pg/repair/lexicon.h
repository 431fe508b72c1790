#pragma once

#include <optional>

#include "core/errors/words.h"
#include "pg/runtime/postgres.h"

namespace rinse::pg {

// The words of the lists in the folder rinse.word_lists, and of the database's Ispell and Hunspell
// dictionaries for text search. They are looked for when the first word is asked about.
class InstalledWords final : public errors::Lexicon {
 public:
  bool knows(std::string_view word) override;
  bool open_to_threads() override;

 private:
  void find_lists();

  std::optional<errors::WordList> listed_;
  std::vector<Oid> dictionaries_;
};

}  // namespace rinse::pg
