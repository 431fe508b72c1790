#include "core/match/spilled_matcher.h"

#include <tsl/robin_map.h>

#include "core/column/hash.h"
#include "core/match/components.h"
#include "core/match/fit.h"
#include "core/match/review.h"
#include "core/match/spilled_rivals.h"

namespace rinse::match {
namespace {

void load_sample(SpilledTable& table, LoadedRows& loaded) {
  Sample sample(table.rows());
  for (auto row = table.read(); row; ++row) {
    uint64_t of_row = 0;
    for (std::string_view cells = row->payload; !cells.empty();) {
      const Cell cell = spill::take<Cell>(cells);
      of_row = Sample::with_cell(of_row, is_null(cell) ? Sample::null_hash : hash(cell));
    }
    if (sample.takes(of_row)) loaded.add(row->key, row->payload);
  }
}

size_t bytes_to_fit_all(std::span<SpilledTable* const> tables) {
  size_t bytes = 0;
  for (const SpilledTable* table : tables)
    bytes += bytes_to_fit(table->rows(), table->columns().size(), table->mean_bytes());
  return bytes;
}

// For links that may be loaded in any pieces.
Spool<Link> in_units_of_one(const Spool<Link>& links, bool with_copies) {
  Spool<Link> numbered;
  for (auto link = links.read(); link; ++link) {
    if (with_copies || link->pair.a != link->pair.b)
      numbered.add({link->pair, link->log_odds, static_cast<uint32_t>(numbered.size())});
  }
  return numbered;
}

// Links too weak to join anything would connect nearly all records. They only say how sure it is
// that a record is alone, so each record keeps its best one, as a link with itself.
Spool<Link> without_weak_links(const Spool<Link>& links, double least, size_t room) {
  Spool<Link> kept;
  Sorter<Link> weak(room);
  for (auto link = links.read(); link; ++link) {
    if (link->log_odds >= least) {
      kept.add(*link);
    } else {
      for (const Record record : {link->pair.a, link->pair.b})
        weak.add({{record, record}, link->log_odds});
    }
  }
  for (auto link = weak.read(); link;) {
    Link best = *link;
    for (; link && link->pair == best.pair; ++link)
      best.log_odds = std::max(best.log_odds, link->log_odds);
    kept.add(best);
  }
  return kept;
}

// Where the rows of a record belong.
struct Placing {
  // For rows that are equal and yet stay apart.
  static constexpr Row each_alone = UINT32_MAX;

  Record record;
  // The cluster's first row.
  Row head;
  float probability;

  uint64_t number() const { return record; }
  // A piece that has a record only beside others of its cluster does not know how sure it is.
  bool operator<(const Placing& other) const {
    return std::tie(record, other.probability) < std::tie(other.record, probability);
  }
};

void add_placings(const Piece& piece, const Clusters& clusters, Sorter<Placing>& placings) {
  const std::span<const Piece::Origin> origins = piece.origins[0];
  Vector<Row> heads(origins.size() + 1, UINT32_MAX);
  for (Row row = 0; row < origins.size(); ++row)
    heads[clusters.numbers[row]] = std::min(heads[clusters.numbers[row]], origins[row].row);
  for (Row row = 0, end = 0; row < origins.size(); row = end) {
    while (end < origins.size() && origins[end].record == origins[row].record) ++end;
    const bool stay_apart = clusters.numbers[row] != clusters.numbers[end - 1];
    placings.add({origins[row].record,
                  stay_apart ? Placing::each_alone : heads[clusters.numbers[row]],
                  clusters.probabilities[row]});
  }
}

// For the links of SpilledRecords::cluster_large_units().
Linkage linkage_of(const Piece& piece) {
  const Record size = piece.records->size();
  Linkage linkage{Vector<uint32_t>(size), Vector<float>(size)};
  Groups groups(size);
  for (const Link& link : piece.links) {
    const Pair pair = piece.local(link.pair);
    groups.join(groups.find(pair.a), groups.find(pair.b));
    linkage.probabilities[pair.a] = link.log_odds;
  }
  for (Record record = 0; record < size; ++record) linkage.groups[record] = groups.find(record);
  return linkage;
}

}  // namespace

size_t bytes_to_fit(uint64_t rows, size_t columns, size_t mean_bytes) {
  return (8 << 20) + std::min(rows, most_rows_to_fit) * (60 * (1 + columns) + 12 * mean_bytes);
}

void refuse_fitting(size_t bytes) {
  throw memory::Exhausted("Matching these rows",
                          std::max(bytes, memory::limit() + memory::limit() / 2),
                          "compare fewer columns");
}

// It tries with fewer rows than a sample has, so as to refuse nothing that would fit.
void require_room_to_fit(SpilledTable& table, const Options& options) {
  constexpr uint64_t tried_rows = 30'000;
  const size_t needed = memory::used() + bytes_to_fit_all({{&table}});
  if (needed <= memory::limit() || (options.model && needs_no_fitting(*options.model))) return;
  try {
    LoadedRows loaded(table);
    uint64_t number = 0;
    for (auto row = table.read(); row; ++row) {
      if (number++ % (table.rows() / tried_rows + 1) == 0) loaded.add(row->key, row->payload);
    }
    Table some = loaded.table();
    some.drawn_from = 0;
    const Fitting fitting({&some, 1}, options);
  } catch (const memory::Exhausted&) {
    refuse_fitting(needed);
  }
}

SpilledMatcher::SpilledMatcher(std::vector<SpilledTable*> tables, const Options& options,
                               size_t room)
    : tables_(std::move(tables)), room_(room) {
  const size_t held = memory::used();
  try {
    fit(options);
  } catch (const memory::Exhausted&) {
    refuse_fitting(held + bytes_to_fit_all(tables_));
  }
  if (records_->two_tables() && model_.cardinality == Cardinality::automatic)
    model_.cardinality = infer_cardinality(score_candidates(0), room_);
  add_notices(options, records_->crowded_records(),
              records_->size() > 1 && tables_[0]->columns().size() > 1);
}

void SpilledMatcher::fit(const Options& options) {
  std::deque<LoadedRows> loaded;
  std::vector<Table> samples;
  for (SpilledTable* table : tables_) {
    loaded.emplace_back(*table);
    if (!options.model || !needs_no_fitting(*options.model)) load_sample(*table, loaded.back());
    samples.push_back(loaded.back().table());
  }
  Fitting fitting(samples, options);
  for (int edition = -1;;) {
    model_ = fitting.model();
    if (std::exchange(edition, fitting.edition()) != edition) {
      fitting.take_records();
      records_.reset();
      records_ = std::make_unique<SpilledRecords>(tables_, model_, options.verdicts,
                                                  fitting.anchors(), room_);
    }
    if (fitting.is_complete()) break;
    learn(fitting);
  }
}

// The anchors' candidates are thinned as TrainingPairs would thin them, but before they are loaded.
void SpilledMatcher::learn(Fitting& fitting) const {
  const bool two_tables = records_->two_tables();
  Spool<Link> needed;
  tsl::robin_map<Record, uint64_t> hashes;
  for (const auto& [record, hash] : records_->anchors()) {
    hashes[record] = hash;
    needed.add({{record, record}});
  }
  for (const Decided& decided : records_->decided()) needed.add({decided.pair});
  const size_t side = TrainingPairs::anchored_side(two_tables, fitting.sizes());
  const auto is_taken = [&](Pair pair, double thinning) {
    return std::ranges::any_of(std::array{pair.a, pair.b}, [&](Record record) {
      const auto found = hashes.find(record);
      return found != hashes.end() && records_->table_of(record) == side &&
             fitting.anchors().has(side, found->second, thinning);
    });
  };
  Spool<Pair> near;
  for (auto pair = records_->candidates().read(); pair; ++pair) {
    if (pair->a != pair->b && is_taken(*pair, 1)) near.add(*pair);
  }
  double thinning = 1;
  for (;; thinning *= TrainingPairs::thinning_step) {
    size_t taken = 0;
    for (auto pair = near.read(); pair; ++pair) taken += is_taken(*pair, thinning) ? 1 : 0;
    if (!TrainingPairs::are_too_many(taken, model_.comparisons.size())) break;
  }
  // A pair of anchors must be known as a candidate, or it might be drawn as one of the rest.
  Vector<Pair> candidates;
  for (auto pair = near.read(); pair; ++pair) {
    if (!is_taken(*pair, thinning) && !(hashes.contains(pair->a) && hashes.contains(pair->b)))
      continue;
    candidates.push_back(*pair);
    needed.add({*pair});
  }
  // Without any anchor, it learns from a piece that has no pairs.
  if (needed.size() == 0) needed.add({});
  records_->for_each_piece(needed, Copies::first_and_last, [&](Piece& piece) {
    for (Pair& pair : candidates) pair = piece.local(pair);
    fitting.learn(piece.tables, *piece.records, candidates, piece.verdicts, thinning);
  });
}

Spool<Link> SpilledMatcher::score_candidates(double least) const {
  Vector<Pair> vouched;
  for (const Decided& decided : records_->decided()) {
    if (decided.same) vouched.push_back(decided.pair);
  }
  interruptible_sort(vouched);
  vouched.erase(std::unique(vouched.begin(), vouched.end()), vouched.end());
  Spool<Link> scored;
  for (const Pair pair : vouched) scored.add({pair, Scorer::certain});

  const Settled settled(records_->decided());
  Spool<Link> open;
  for (auto pair = records_->candidates().read(); pair; ++pair) {
    const std::optional<bool> same = settled.same(*pair);
    if (pair->a == pair->b) {
      scored.add({*pair});
    } else if (!same) {
      open.add({*pair, 0, static_cast<uint32_t>(open.size())});
    } else if (*same && !std::binary_search(vouched.begin(), vouched.end(), *pair)) {
      scored.add({*pair, Scorer::certain});
    }
  }
  records_->for_each_piece(open, Copies::first, [&](Piece& piece) {
    Vector<Pair> pairs;
    for (const Link& link : piece.links) pairs.push_back(piece.local(link.pair));
    const Vector<float> log_odds = PairScorer(*piece.records, model_).log_odds(pairs, least);
    for (size_t i = 0; i < pairs.size(); ++i) {
      if (log_odds[i] >= least) scored.add({piece.links[i].pair, log_odds[i]});
    }
  });
  return scored;
}

Spool<Link> SpilledMatcher::score_links() const {
  if (!model_.prior) return score_candidates(threshold_in_bits(model_));
  return weigh_rivals(model_, score_candidates(-Scorer::limit), room_);
}

Spool<Link> SpilledMatcher::components(std::optional<Pair> asked_about) const {
  Spool<Link> links;
  if (records_->two_tables()) {
    const Spool<Link> all = score_links();
    const double threshold = threshold_in_bits(model_);
    for (auto link = all.read(); link; ++link) {
      if (link->log_odds >= threshold || link->pair == asked_about) links.add(*link);
    }
  } else {
    links = without_weak_links(score_candidates(least_in_a_cluster(model_)), least_to_join(model_),
                               room_);
  }
  for (const Decided& decided : records_->decided()) links.add({decided.pair});
  if (asked_about) links.add({*asked_about});
  return by_component(links, room_);
}

Matcher SpilledMatcher::matcher_of(Piece& piece) const {
  Vector<Link> links;
  for (const Link& link : piece.links) {
    if (link.log_odds != Link::no_score) links.push_back({piece.local(link.pair), link.log_odds});
  }
  interruptible_sort(links);
  Scores scores;
  for (const Link& link : links) {
    scores.pairs.push_back(link.pair);
    scores.log_odds.push_back(link.log_odds);
  }
  return {piece.tables, model_, piece.verdicts, std::move(piece.records), std::move(scores)};
}

void SpilledMatcher::for_each_clustered(
    Copies copies, FunctionRef<void(const Piece&, const Matcher&)> visit) const {
  Spool<Link> links = components();
  Spool<Link> members = records_->cluster_large_units(model_, links);
  records_->for_each_piece(links, copies, [&](Piece& piece) { visit(piece, matcher_of(piece)); });
  if (copies != Copies::all) members = in_units_of_one(members, true);
  records_->for_each_piece(members, copies, [&](Piece& piece) {
    auto linkage = std::make_shared<const Linkage>(linkage_of(piece));
    visit(piece, Matcher(piece.tables, model_, piece.verdicts, std::move(piece.records), {},
                         std::move(linkage)));
  });
}

void SpilledMatcher::for_each_member(FunctionRef<void(const Member&)> visit) const {
  // By their cluster's first row.
  Sorter<spill::Entry> members(room_);
  {
    Sorter<Placing> placings(room_);
    for_each_clustered(Copies::first_and_last, [&](const Piece& piece, const Matcher& matcher) {
      add_placings(piece, matcher.clusters(), placings);
    });
    auto next = placings.read();
    records_->for_each_row([&](Piece::Origin origin, Cell key) {
      while (next && next->record < origin.record) ++next;
      const Placing placing = next && next->record == origin.record
                                  ? *next
                                  : Placing{origin.record, Placing::each_alone, 1};
      const uint64_t head = placing.head == Placing::each_alone ? origin.row : placing.head;
      members.add({head << 32 | origin.row,
                   key,
                   {reinterpret_cast<const char*>(&placing.probability), sizeof(float)}});
    });
  }
  uint32_t cluster = 0;
  for (auto member = members.read(); member; ++member) {
    const auto row = static_cast<Row>(member->prefix);
    std::string_view payload = member->payload;
    cluster += member->prefix >> 32 == row ? 1 : 0;
    visit({row, member->key, cluster, spill::take<float>(payload)});
  }
}

void SpilledMatcher::for_each_part(PartVisitor visit) const {
  for_each_clustered(Copies::all, [&](const Piece& piece, const Matcher& matcher) {
    visit(piece.tables[0], matcher, piece.verdicts);
  });
}

void SpilledMatcher::for_each_match(FunctionRef<void(const Match&)> visit) const {
  const bool two_tables = records_->two_tables();
  Spool<Link> links = two_tables ? components() : score_candidates(threshold_in_bits(model_));
  // Only where a row has one partner does a pair depend on others.
  if (!two_tables || model_.cardinality == Cardinality::many_to_many)
    links = in_units_of_one(links, true);
  records_->for_each_piece(links, Copies::all, [&](Piece& piece) {
    // A record may be in several pieces. Its rows match each other in the one that has its own
    // pair.
    Vector<Record> with_copies;
    for (const Link& link : piece.links) {
      if (link.pair.a == link.pair.b) with_copies.push_back(link.pair.a);
    }
    matcher_of(piece).for_each_match([&](Match match) {
      const Piece::Origin one = piece.origins[0][match.row];
      const Piece::Origin other = piece.origins[two_tables ? 1 : 0][match.other_row];
      if (one.record == other.record && !std::ranges::binary_search(with_copies, one.record))
        return;
      match.row = one.row;
      match.other_row = other.row;
      visit(match);
    });
  });
}

void SpilledMatcher::for_each_doubt(size_t count, DoubtVisitor visit) const {
  Doubts doubts(model_, room_);
  const Spool<Link> links = in_units_of_one(
      records_->two_tables() ? score_links() : score_candidates(-Scorer::limit), false);
  records_->for_each_piece(links, Copies::first, [&](Piece& piece) {
    for (const Link& link : piece.links)
      doubts.add(*piece.records, piece.local(link.pair), {link.pair, link.log_odds});
  });
  Spool<Link> chosen;
  for (const Doubts::Question& question : doubts.choose(count))
    chosen.add({question.pair, question.log_odds, static_cast<uint32_t>(chosen.size())});
  records_->for_each_piece(chosen, Copies::first_and_last, [&](Piece& piece) {
    for (const Link& link : piece.links)
      visit(piece.tables,
            rows_of(piece.tables, *piece.records, piece.local(link.pair), link.log_odds));
  });
}

std::vector<Contribution> SpilledMatcher::explain(Row row, Row other_row) const {
  const Pair pair = records_->pair_of(row, other_row);
  const Spool<Link> all = components(pair);
  auto asked = all.read();
  while (asked->pair != pair) ++asked;
  Spool<Link> around;
  for (auto link = all.read(); link; ++link) {
    if (link->unit == asked->unit) around.add(*link);
  }
  std::vector<Contribution> lines;
  records_->for_each_piece(around, Copies::all, [&](Piece& piece) {
    const auto place_of = [&](size_t table, Row wanted) {
      const auto& origins = piece.origins[table];
      return static_cast<Row>(std::ranges::find(origins, wanted, &Piece::Origin::row) -
                              origins.begin());
    };
    lines = matcher_of(piece).explain(place_of(0, row), place_of(tables_.size() - 1, other_row));
  });
  return lines;
}

}  // namespace rinse::match
