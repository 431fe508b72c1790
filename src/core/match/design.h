#pragma once

#include <deque>

#include "core/match/contents.h"
#include "core/match/options.h"

namespace rinse::align {
struct Alignment;
}

namespace rinse::match {

// Chooses the comparisons from what the columns hold. The tables and options must outlive it.
class Design {
 public:
  Design(Tables tables, const Options& options);

  const semantics::TableInfo& info() const { return *infos_[0]; }
  const std::vector<Contents>& columns() const { return contents_[0]; }

  const Contents& contents_of(const std::string& column, size_t table = 0) const;

  // Without weights. The columns in `joined` are read as one text.
  std::vector<Comparison> comparisons(const Names& left_out = {}, const Names& joined = {}) const;
  // Of one column by itself. Nothing for one that is empty, or that the second table lacks.
  std::optional<Comparison> comparison_of(const std::string& column,
                                          Role role = Role::detail) const;
  // Gives the user's comparisons what they leave open: methods, conventions and roles.
  void complete(std::vector<Comparison>& comparisons) const;

 private:
  class Draft;

  void pair_addresses(const align::Alignment& alignment);
  void pair_columns();
  Part part_of(const Names& columns, Method method) const;

  Tables tables_;
  const Options& options_;
  std::deque<semantics::TableInfo> own_infos_;
  std::vector<const semantics::TableInfo*> infos_;
  std::vector<std::vector<Contents>> contents_;
  // The user's come first.
  std::vector<ColumnMapping> mapping_;
};

}  // namespace rinse::match
