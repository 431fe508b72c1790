// Clustering a connected component whose rows do not fit in memory. They are put into a file of
// their own, from which the few that each step compares are read.
#include "core/match/spilled_records.h"

namespace rinse::match {

// Its records have numbers of their own, in the same order.
class SpilledRecords::LargeUnit final : public FiledRecords {
 public:
  // Takes the rows of one unit from what deal_rows() gave.
  LargeUnit(const SpilledRecords& owner, Sorter<spill::Entry>::Reader& row) : owner_(owner) {
    for (const uint64_t unit = row->prefix >> 32; row && row->prefix >> 32 == unit; ++row) {
      std::string_view cells = row->payload;
      origins_.push_back({static_cast<Record>(row->prefix), spill::take<Row>(cells)});
      if (!owner.model_.distinct_sources.empty())
        sources_.push_back(owner.distinct_source(0, cells));
      rows_.add(*row);
      ends_.push_back(rows_.size());
    }
    is_wanted_.resize(origins_.size());
  }

  // Takes the unit's links.
  void cluster(const Model& model, Spool<Link>::Reader& link, Sorter<Link>& members) {
    Spool<Link> own;
    for (const uint32_t unit = link->unit; link && link->unit == unit; ++link) {
      if (link->log_odds != Link::no_score) own.add({*find(link->pair), link->log_odds});
    }
    Vector<Decided> verdicts;
    for (const auto& [pair, same] : owner_.decided()) {
      if (const std::optional<Pair> found = find(pair)) verdicts.push_back({*found, same});
    }
    const auto scored = [&](FunctionRef<void(Pair, float)> visit) {
      for (auto one = own.read(); one; ++one) visit(one->pair, one->log_odds);
    };
    const Linkage linkage = link_records(*this, model, scored, verdicts, owner_.room_);
    piece_.reset();
    add_members(linkage, members);
  }

  Record size() const override { return static_cast<Record>(origins_.size()); }
  Code distinct_source(Record record) const override { return sources_[record]; }

  void want(Record record) override {
    if (is_wanted_[record]) return;
    is_wanted_[record] = true;
    wanted_.push_back(record);
    wanted_bytes_ += owner_.bytes_for_a_row() + ends_[record + 1] - ends_[record];
  }
  bool has_room_for_more() const override { return wanted_bytes_ <= owner_.room_; }

  void load() override {
    piece_.emplace();
    links_.clear();
    interruptible_sort(wanted_);
    Spool<spill::Entry> rows(owner_.room_ / 2);
    for (const Record record : wanted_) {
      spill::Cursor cursor(rows_, ends_[record], ends_[record + 1], spill::block_bytes);
      spill::Entry row;
      cursor.read(row);
      rows.add(row);
      links_.push_back({{origins_[record].record, origins_[record].record}});
      is_wanted_[record] = false;
    }
    wanted_.clear();
    wanted_bytes_ = 0;
    piece_->links = links_;
    owner_.load(rows, *piece_);
  }

  void compare(Pair pair, std::span<Agreement> agreements) const override {
    piece_->records->compare(piece_->local({origins_[pair.a].record, origins_[pair.b].record}),
                             agreements);
  }

 private:
  std::optional<Pair> find(Pair pair) const {
    const auto place_of = [&](Record record) {
      return static_cast<Record>(
          std::ranges::lower_bound(origins_, record, {}, &Piece::Origin::record) -
          origins_.begin());
    };
    const Record a = place_of(pair.a);
    if (a == size() || origins_[a].record != pair.a) return std::nullopt;
    return Pair{a, place_of(pair.b)};
  }

  void add_members(const Linkage& linkage, Sorter<Link>& members) const {
    // By group: the record with its first row, and another if there is one.
    Vector<Pair> ends;
    ends.reserve(size());
    for (Record group = 0; group < size(); ++group) ends.push_back({group, group});
    for (Record record = 0; record < size(); ++record) {
      Pair& own = ends[linkage.groups[record]];
      if (record == own.a) continue;
      own.b = record;
      if (origins_[own.b].row < origins_[own.a].row) std::swap(own.a, own.b);
    }
    for (Record record = 0; record < size(); ++record) {
      const auto [head, other] = ends[linkage.groups[record]];
      members.add({{origins_[record].record, origins_[record == head ? other : head].record},
                   linkage.probabilities[record],
                   origins_[head].record});
    }
  }

  const SpilledRecords& owner_;
  spill::Tape rows_{spill::block_bytes};
  // By record. Its row lies between two ends.
  Vector<uint64_t> ends_ = Vector<uint64_t>(1);
  Vector<Piece::Origin> origins_;
  Vector<Code> sources_;
  Vector<bool> is_wanted_;

  Vector<Record> wanted_;
  size_t wanted_bytes_ = 0;
  Vector<Link> links_;
  std::optional<Piece> piece_;
};

Spool<Link> SpilledRecords::cluster_large_units(const Model& model, Spool<Link>& links) const {
  const uint64_t most_links = 3 * room_ / (bytes_for_a_link + bytes_for_a_row());
  Spool<Link> small;
  Spool<Link> large;
  uint64_t largest = 0;
  Sorter<spill::Entry> dealt(room_);
  {
    Sorter<Need> needs(room_);
    for (auto link = links.read(), ahead = links.read(); link;) {
      uint64_t count = 0;
      for (; ahead && ahead->unit == link->unit; ++ahead) ++count;
      largest = std::max(largest, count);
      for (uint64_t i = 0; i < count; ++i, ++link) {
        (count > most_links ? large : small).add(*link);
        if (count <= most_links) continue;
        for (const Record record : {link->pair.a, link->pair.b}) needs.add({record, link->unit});
      }
    }
    deal_rows(needs, Copies::first, dealt);
  }
  links = std::move(small);

  Sorter<Link> members(room_);
  try {
    auto row = dealt.read();
    for (auto link = large.read(); link;) LargeUnit(*this, row).cluster(model, link, members);
  } catch (const memory::Exhausted&) {
    constexpr size_t bytes_for_a_record = 100;
    refuse_unit(largest, bytes_for_a_record * std::min<uint64_t>(largest, size_));
  }
  Spool<Link> sorted;
  for (auto member = members.read(); member; ++member) sorted.add(*member);
  return sorted;
}

}  // namespace rinse::match
