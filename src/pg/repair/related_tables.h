#pragma once

#include "core/repair/knowledge.h"
#include "pg/sql/source.h"

namespace rinse::pg {

// Among Source::columns().
size_t place_of(const Source& source, const SourceColumn& column);

// The readable tables that a source's foreign keys refer to, or that are in the same schema and
// named as a column is. A small one is read whole. Of a large one, each part of the source gets an
// excerpt: the rows that it may refer to.
class RelatedTables {
 public:
  explicit RelatedTables(const Source& source);

  const std::vector<Oid>& all() const { return all_; }
  std::vector<repair::OtherTable> read_small() const;
  // Replaces the excerpts among `tables` by those for these rows of the source.
  void renew_excerpts(std::span<const Column> rows, std::vector<repair::OtherTable>& tables) const;

 private:
  // A column of a large table, and the source's columns that may refer to it.
  struct ReferencedKey {
    Oid table;
    SourceColumn key;
    std::vector<size_t> from;
  };

  void add_referenced_keys(const Source& other, std::span<const size_t> named_for_it);
  std::vector<repair::OtherTable::Reference> declared_to(const Source& other) const;
  std::string condition_for(const ReferencedKey& referenced,
                            std::span<const std::string_view> values) const;
  std::optional<repair::OtherTable> excerpt(const ReferencedKey& referenced,
                                            std::span<const Column> rows) const;

  const Source& source_;
  std::vector<Oid> all_;
  std::vector<Oid> small_;
  std::vector<ReferencedKey> referenced_keys_;
};

}  // namespace rinse::pg
