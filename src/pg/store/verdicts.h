#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pg/sql/source.h"

// People's word on which rows of a table are the same thing. Keys may be values of the table, such
// as e-mail addresses, so verdicts lie in a side table.
namespace rinse::pg::store {

struct StoredVerdict {
  std::string key_a;
  std::string key_b;
  bool same;
};

struct StoredVerdicts {
  // All verdicts on a table use one key: this column, or else the composite primary key.
  std::optional<std::string> key;
  std::vector<StoredVerdict> verdicts;
};

// A verdict of "same" lapses when one of its rows has lost most of the values that it had.
enum class Lapsed { left_out, included };
StoredVerdicts read_verdicts(const Source& source, Lapsed lapsed = Lapsed::left_out);

// Makes others who would change the table's verdicts wait until this transaction ends.
void lock_verdicts(const Source& source);

// These check no rights. `key_number` is 0 for a composite primary key.
void store_verdict(const Source& source, int key_number, const StoredVerdict& verdict);
// Notes what the verdict's rows hold now.
void mark_verdict(const Source& source, const std::optional<std::string>& key,
                  const StoredVerdict& verdict);
void delete_verdict(const Source& source, const StoredVerdict& verdict);

// The same for verdicts on a link, which lie beside its first table. Key b is of the other table.
struct LinkVerdicts : StoredVerdicts {
  std::optional<std::string> other_key;
};
LinkVerdicts read_verdicts(const Source& source, const Source& other);
void store_verdict(const Source& source, int key_number, const Source& other, int other_key_number,
                   const StoredVerdict& verdict);
void delete_verdict(const Source& source, const Source& other, const StoredVerdict& verdict);

}  // namespace rinse::pg::store
