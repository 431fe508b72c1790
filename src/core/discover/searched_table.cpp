#include "core/discover/searched_table.h"

#include <array>

#include "core/column/group_totals.h"
#include "core/column/hash.h"
#include "core/discover/determines.h"

namespace rinse::discover {
namespace {

using Hashes = std::span<const uint64_t>;

uint64_t hash_of_cell(Cell cell, size_t column) {
  return hash(cell, 2 * column + (is_null(cell) ? 1 : 0));
}

// Each column has a seed of its own, so a sum will do.
uint64_t hash_of_group(Hashes row, std::span<const uint32_t> columns) {
  uint64_t sum = 0;
  for (const uint32_t column : columns) sum += row[column];
  return sum;
}

template <typename Plain>
std::span<char> room_in(std::span<Plain> items) {
  return {reinterpret_cast<char*>(items.data()), items.size_bytes()};
}

std::string_view bytes_in(Hashes row) {
  return {reinterpret_cast<const char*>(row.data()), row.size_bytes()};
}

// The rows in the file, and what has been learned of them.
class FiledRows {
 public:
  FiledRows(const spill::Tape& file, size_t columns) : file_(file), columns_(columns) {}

  uint64_t size() const { return file_.size() / sizeof(uint64_t) / columns_; }

  // The columns in which two rows differ that agree in `columns`, and differ in the dependent if
  // there is one. Null if no two rows do.
  const ColumnSet* refutation(std::span<const uint32_t> columns,
                              std::optional<uint32_t> dependent) {
    const ColumnSet set = set_of(columns);
    if (const ColumnSet* known = known_refutation(set, dependent)) return known;
    const auto settles_it = [&](const ColumnSet& verified) {
      return set.contains(verified) && known_refutation(verified, dependent) == nullptr;
    };
    if (std::ranges::any_of(verified_, settles_it)) return nullptr;
    if (compare_groups(columns, dependent)) verified_.push_back(set);
    return known_refutation(set, dependent);
  }

  // The fewest rows that must go for the columns to determine the dependent, or the row.
  uint64_t exceptions(std::span<const uint32_t> columns, std::optional<uint32_t> dependent) const {
    GroupVotes votes;
    all_of([&](uint64_t number, Hashes row) {
      votes.add(hash_of_group(row, columns), dependent ? row[*dependent] : number);
      return true;
    });
    return votes.exceptions();
  }

 private:
  struct Member {
    uint64_t group;
    uint64_t row;

    uint64_t number() const { return group; }
    auto operator<=>(const Member&) const = default;
  };

  ColumnSet set_of(std::span<const uint32_t> columns) const {
    ColumnSet set(columns_);
    for (const uint32_t column : columns) set.add(column);
    return set;
  }

  const ColumnSet* known_refutation(const ColumnSet& set, std::optional<uint32_t> dependent) const {
    const ColumnSet* least = nullptr;
    for (const ColumnSet& difference : differences_) {
      if (difference.shared_with(set) == 0 && (!dependent || difference.has(*dependent)) &&
          (least == nullptr || difference.size() < least->size())) {
        least = &difference;
      }
    }
    return least;
  }

  bool all_of(FunctionRef<bool(uint64_t number, Hashes)> test) const {
    const size_t at_once = spill::block_bytes / sizeof(uint64_t) / columns_ + 1;
    Vector<uint64_t> block;
    for (uint64_t first = 0; first < size(); first += at_once) {
      report_progress("verifying on all rows", first, size());
      block.resize(std::min<uint64_t>(at_once, size() - first) * columns_);
      file_.read(first * columns_ * sizeof(uint64_t), room_in(std::span(block)));
      for (size_t i = 0; i * columns_ < block.size(); ++i) {
        if (!test(first + i, Hashes(block).subspan(i * columns_, columns_))) return false;
      }
    }
    return true;
  }

  // Compares each row with the first of its group, and keeps each pair that differs in a column in
  // which none did before. Says whether it came to the end without refuting the dependent.
  bool compare_groups(std::span<const uint32_t> columns, std::optional<uint32_t> dependent) {
    std::optional<ColumnSet> refuted;
    const auto agree = [&](Hashes a, Hashes b) {
      bool is_news = !refuted;
      if (!refuted) refuted.emplace(columns_);
      for (size_t i = 0; i < columns_; ++i) is_news = is_news || (a[i] != b[i] && !refuted->has(i));
      if (!is_news) return true;
      ColumnSet& difference = differences_.emplace_back(columns_);
      for (size_t i = 0; i < columns_; ++i) {
        if (a[i] == b[i]) continue;
        difference.add(i);
        refuted->add(i);
      }
      return dependent && !difference.has(*dependent);
    };
    // The first groups stay in memory, so that most refutations come early.
    const size_t most_groups = spill::room() / (columns_ + 8) / sizeof(uint64_t);
    Dictionary groups;
    Vector<uint64_t> firsts;
    Sorter<Member> others;
    const auto place = [&](uint64_t number, Hashes row) {
      const uint64_t group = hash_of_group(row, columns);
      if (const std::optional<Code> code = groups.find(bytes_in({&group, 1})))
        return agree(row, Hashes(firsts).subspan(*code * columns_, columns_));
      if (groups.size() < most_groups) {
        groups.add(bytes_in({&group, 1}));
        firsts.insert(firsts.end(), row.begin(), row.end());
      } else {
        others.add({group, number});
      }
      return true;
    };
    return all_of(place) && all_agree(others, agree);
  }

  bool all_agree(Sorter<Member>& members, FunctionRef<bool(Hashes, Hashes)> agree) const {
    std::vector<uint64_t> first(columns_);
    std::vector<uint64_t> other(columns_);
    const auto read = [&](uint64_t row, std::span<uint64_t> into) {
      file_.read(row * into.size_bytes(), room_in(into));
    };
    for (auto member = members.read(); member;) {
      const Member leader = *member;
      ++member;
      if (member && member->group == leader.group) read(leader.row, first);
      for (; member && member->group == leader.group; ++member, check_interrupts()) {
        read(member->row, other);
        if (!agree(first, other)) return false;
      }
    }
    return true;
  }

  const spill::Tape& file_;
  size_t columns_;
  // Of pairs of rows.
  Vector<ColumnSet> differences_;
  // The sets of columns of whose groups `differences_` tells all.
  Vector<ColumnSet> verified_;
};

class DeterminesInFile final : public Property {
 public:
  DeterminesInFile(FiledRows& rows, const CodedRows& first_rows, std::optional<uint32_t> dependent,
                   const Limits& limits)
      : rows_(rows),
        columns_(first_rows.columns()),
        dependent_(dependent),
        limits_(limits),
        allowed_(limits.allowed_among(rows.size())),
        in_first_rows_(first_rows, dependent, allowed_) {
    // Any of them may vary in later rows.
    for (uint32_t column = 0; column < columns_; ++column) {
      if (column != dependent) candidates_.push_back(column);
    }
    std::ranges::stable_sort(candidates_, {}, [&](uint32_t one) { return first_rows.values(one); });
  }

  std::span<const uint32_t> candidates() const { return candidates_; }
  uint64_t exceptions() const { return exceptions_; }

  bool holds(std::span<const uint32_t> columns, std::vector<ColumnSet>& needs) override {
    if (!in_first_rows_.holds(columns, needs)) return false;
    if (allowed_ > 0) {
      exceptions_ = rows_.exceptions(columns, dependent_);
      if (exceptions_ > allowed_) needs.push_back(columns_that_would_do(columns));
      return exceptions_ <= allowed_;
    }
    const ColumnSet* difference = rows_.refutation(columns, dependent_);
    if (difference == nullptr) return true;
    needs.push_back(*difference);
    if (dependent_) needs.back().remove(*dependent_);
    return false;
  }

 private:
  // As Determines does it, unless trying all the small sets takes fewer passes.
  ColumnSet columns_that_would_do(std::span<const uint32_t> columns) const {
    ColumnSet refused(columns_);
    std::vector<uint32_t> grown(columns.begin(), columns.end());
    for (const uint32_t column : candidates_) {
      if (std::ranges::count(columns, column) > 0) continue;
      grown.push_back(column);
      if (limits_.max_size > 1 && rows_.exceptions(grown, dependent_) > allowed_) continue;
      refused.add(column);
      grown.pop_back();
    }
    return refused;
  }

  FiledRows& rows_;
  size_t columns_;
  std::optional<uint32_t> dependent_;
  const Limits& limits_;
  uint64_t allowed_;
  Determines in_first_rows_;
  std::vector<uint32_t> candidates_;
  uint64_t exceptions_ = 0;
};

Vector<Determinant> search_file(const spill::Tape& file, std::span<const Column> columns,
                                std::span<const std::optional<uint32_t>> dependents,
                                const Limits& limits) {
  FiledRows rows(file, columns.size());
  const CodedRows first_rows(columns);
  Vector<Determinant> found;
  for (const std::optional<uint32_t> dependent : dependents) {
    DeterminesInFile property(rows, first_rows, dependent, limits);
    const auto keep = [&](std::span<const uint32_t> set) {
      found.push_back({{set.begin(), set.end()}, dependent.value_or(0), property.exceptions()});
      std::ranges::sort(found.back().columns);
    };
    find_minimal_sets(property, property.candidates(), columns.size(), limits.max_size, keep);
  }
  sort_smallest_first(found);
  return found;
}

}  // namespace

// The search takes a few times the codes again, and a growing dictionary twice its size.
SearchedTable::SearchedTable(size_t columns) : room_(memory::available() / 5), columns_(columns) {}

void SearchedTable::add(const Batch& batch) {
  rows_ += batch.rows();
  if (file_) {
    std::vector<uint64_t> hashes(columns_.size());
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_of_cell(batch.column(i)[row], i);
      file_->append(bytes_in(hashes));
    }
    return;
  }
  size_t bytes = 0;
  for (size_t i = 0; i < columns_.size(); ++i) {
    columns_[i].append(batch.column(i));
    bytes += columns_[i].dictionary.bytes() + rows_ * sizeof(Code);
  }
  if (bytes > room_ || rows_ > INT32_MAX) move_to_file();
}

void SearchedTable::move_to_file() {
  // Enough to refute most sets, and quickly.
  constexpr uint64_t most_kept = 50'000;
  file_.emplace(spill::block_bytes);
  std::vector<uint64_t> hashes(columns_.size());
  for (size_t row = 0; row < rows_; ++row) {
    for (size_t i = 0; i < hashes.size(); ++i) hashes[i] = hash_of_cell(columns_[i].cell(row), i);
    file_->append(bytes_in(hashes));
  }
  for (Column& column : columns_) {
    check_interrupts();
    Column first;
    for (size_t row = 0; row < std::min(rows_, most_kept); ++row) {
      const Cell cell = column.cell(row);
      first.codes.push_back(is_null(cell) ? null_code : first.dictionary.add(cell));
    }
    column = std::move(first);
  }
}

Vector<Determinant> SearchedTable::keys(const Limits& limits) const {
  if (!file_) return find_keys(columns_, limits);
  return search_file(*file_, columns_, std::array{std::optional<uint32_t>()}, limits);
}

Vector<Determinant> SearchedTable::dependencies(const Limits& limits) const {
  if (!file_) return find_dependencies(columns_, limits);
  std::vector<std::optional<uint32_t>> dependents;
  for (uint32_t column = 0; column < columns_.size(); ++column) dependents.emplace_back(column);
  return search_file(*file_, columns_, dependents, limits);
}

}  // namespace rinse::discover
