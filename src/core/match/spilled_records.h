#pragma once

#include <deque>

#include "core/match/linkage.h"
#include "core/match/spilled_table.h"
#include "core/match/training.h"

namespace rinse::match {

// Two records with their score. Those of one unit are loaded together.
struct Link {
  // Of a link that only brings its records into a piece.
  static constexpr float no_score = -HUGE_VALF;

  Pair pair;
  float log_odds = no_score;
  uint32_t unit = 0;

  uint64_t number() const { return uint64_t{unit} << 32 | pair.a; }
  bool operator<(const Link& other) const {
    return std::pair(unit, pair.number()) < std::pair(other.unit, other.pair.number());
  }
};

// Some links with the rows of their records, in memory. Its rows and records have numbers of their
// own; the records keep their order.
struct Piece {
  // Where a row is from.
  struct Origin {
    Record record;
    Row row;
  };

  // The same records in the numbers of `records`.
  Pair local(Pair pair) const;

  std::span<const Link> links;
  std::deque<LoadedRows> loaded;
  std::vector<Table> tables;
  // By table and row.
  std::array<Vector<Origin>, 2> origins;
  // Those whose rows are both here.
  std::vector<Verdict> verdicts;
  std::unique_ptr<Records> records;
};

// What Records and find_candidates() give, with the same numbers, in temporary files.
class SpilledRecords {
 public:
  // Which of a record's rows a piece needs. With `first`, they come without their keys.
  enum class Copies { first, first_and_last, all };
  struct Anchor {
    Record record;
    uint64_t hash;
  };

  // The tables must outlive it. `room` is the memory for each sort.
  SpilledRecords(std::span<SpilledTable* const> tables, Model model,
                 std::span<const Verdict> verdicts, const Anchors& anchors, size_t room);

  Record size() const { return size_; }
  bool two_tables() const { return tables_.size() == 2; }
  size_t table_of(Record record) const { return record < split_ ? 0 : 1; }
  std::span<const Anchor> anchors() const { return anchors_; }
  // In the order of the verdicts.
  std::span<const Decided> decided() const { return decided_; }
  // Reads the whole file.
  Pair pair_of(Row row, Row other_row) const;
  // In the order of the records, and then of the keys.
  void for_each_row(FunctionRef<void(Piece::Origin, Cell key)> visit) const;

  // Sorted, each once. In one table, a record with several rows is also paired with itself.
  const Spool<Pair>& candidates() const { return candidates_; }
  uint64_t crowded_records() const { return crowded_records_; }

  // Loads the links in their order, as many units at a time as fit. Throws memory::Exhausted if one
  // unit does not.
  void for_each_piece(const Spool<Link>& links, Copies copies,
                      FunctionRef<void(Piece&)> visit) const;

  // For one table: takes the units that are too large for a piece out of `links`, and clusters
  // them. Gives a link from each of their records to the one with its cluster's first row, and from
  // that one to another member, if any. The unit is the cluster, and the score the record's
  // probability.
  Spool<Link> cluster_large_units(const Model& model, Spool<Link>& links) const;

 private:
  // A record in the block of a key.
  struct Keyed {
    uint32_t high;
    uint32_t low;
    Record record;

    uint64_t number() const { return uint64_t{high} << 32 | low; }
    bool operator<(const Keyed& other) const {
      return std::pair(number(), record) < std::pair(other.number(), other.record);
    }
  };
  // A record that some job needs: a piece, or a crowded block.
  struct Need {
    uint64_t record;
    uint64_t job;

    uint64_t number() const { return record; }
    bool operator<(const Need& other) const {
      return std::tie(record, job) < std::tie(other.record, other.job);
    }
  };
  class LargeUnit;

  // For the arrays of whoever works on a piece.
  static constexpr size_t bytes_for_a_link = 96;

  size_t bytes_for_a_row() const;
  bool has_verdict(size_t table, Row row) const;
  // As Records gives it, for a row with these cells.
  Code distinct_source(size_t table, std::string_view cells) const;
  void sort_rows(size_t table, Sorter<spill::Entry>& sorted) const;
  void number_records(size_t table, const Anchors& anchors, Sorter<Keyed>& keyed,
                      Sorter<Pair>& pairs);
  void pair_blocks(Sorter<Keyed>& keyed, Sorter<Need>& crowded, Sorter<Pair>& pairs) const;
  void pair_neighbours(Sorter<Need>& crowded, Sorter<Pair>& pairs);

  [[noreturn]] static void refuse_unit(uint64_t links, uint64_t bytes);
  Vector<size_t> plan_pieces(const Spool<Link>& links, Sorter<Need>& needs) const;
  void deal_rows(Sorter<Need>& needs, Copies copies, Sorter<spill::Entry>& dealt) const;
  void load(const Spool<spill::Entry>& rows, Piece& piece) const;
  void visit_in_parts(std::span<const Link> links, const Spool<spill::Entry>& rows,
                      FunctionRef<void(Piece&)> visit) const;

  std::vector<SpilledTable*> tables_;
  // It may have no weights yet.
  Model model_;
  size_t room_;
  std::vector<Verdict> verdicts_;
  // By table: the rows that have a verdict, sorted.
  std::array<Vector<Piece::Origin>, 2> with_verdicts_;
  std::vector<Decided> decided_;
  Record size_ = 0;
  Record split_ = 0;
  Vector<Anchor> anchors_;
  // An entry's prefix is its record and then its row.
  Spool<spill::Entry> rows_;
  Spool<Pair> candidates_;
  uint64_t crowded_records_ = 0;
};

}  // namespace rinse::match
