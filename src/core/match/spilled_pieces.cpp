// Bringing the rows of linked records together, without reading a file out of order. The links are
// cut into pieces. One pass over the rows deals each to the pieces that need it, and a sort puts
// each piece's rows next to each other.
#include <fmt/core.h>

#include <map>

#include "core/match/spilled_records.h"

namespace rinse::match {
namespace {

Vector<Record> records_of(std::span<const Link> links) {
  Vector<Record> records;
  records.reserve(2 * links.size());
  for (const Link& link : links) records.insert(records.end(), {link.pair.a, link.pair.b});
  radix_sort(records, [](Record record) { return record; });
  records.erase(std::unique(records.begin(), records.end()), records.end());
  return records;
}

// A place near the middle where a unit starts, or 0 if there is only one unit.
size_t middle_of(std::span<const Link> links) {
  const uint32_t unit = links[links.size() / 2].unit;
  size_t first = links.size() / 2;
  size_t end = first;
  while (first > 0 && links[first - 1].unit == unit) --first;
  while (end < links.size() && links[end].unit == unit) ++end;
  return first > 0 ? first : end % links.size();
}

}  // namespace

void SpilledRecords::refuse_unit(uint64_t links, uint64_t bytes) {
  throw memory::Exhausted(fmt::format("A group of rows that {} likely pairs connect", links),
                          std::max(2 * bytes, memory::limit() + memory::limit() / 2),
                          "compare columns that tell more rows apart");
}

Pair Piece::local(Pair pair) const {
  const auto find = [&](size_t table, Record record) {
    const auto first = std::ranges::lower_bound(origins[table], record, {}, &Origin::record);
    return records->record_of(table, first - origins[table].begin());
  };
  return {find(0, pair.a), find(tables.size() - 1, pair.b)};
}

// Gives the number of links in each piece.
Vector<size_t> SpilledRecords::plan_pieces(const Spool<Link>& links, Sorter<Need>& needs) const {
  // A larger piece would only miss the processor's cache more often.
  constexpr size_t most_links = 50'000;
  const size_t wanted = std::clamp<size_t>(2 * room_ / bytes_for_a_row(), 1, most_links);
  Vector<size_t> sizes;
  Vector<Link> own;
  for (auto link = links.read(); link;) {
    const uint64_t most = std::max(wanted, memory::available() / bytes_for_a_link);
    uint64_t count = 0;
    own.clear();
    for (; link && (count < wanted || link->unit == own.back().unit); ++link, ++count) {
      if (count < 2 * most) own.push_back(*link);
    }
    if (count > own.size())
      refuse_unit(count,
                  count * bytes_for_a_link + std::min<uint64_t>(count, size_) * bytes_for_a_row());
    for (const Record record : records_of(own)) needs.add({record, sizes.size()});
    sizes.push_back(own.size());
  }
  return sizes;
}

// An entry's prefix is its piece and then its record. Its payload is its row and then its cells.
void SpilledRecords::deal_rows(Sorter<Need>& needs, Copies copies,
                               Sorter<spill::Entry>& dealt) const {
  Vector<uint64_t> pieces;
  std::string key;
  std::string payload;
  auto row = rows_.read();
  for (auto need = needs.read(); need;) {
    const uint64_t record = need->record;
    for (pieces.clear(); need && need->record == record; ++need) {
      if (pieces.empty() || pieces.back() != need->job) pieces.push_back(need->job);
    }
    while (row && row->prefix >> 32 < record) ++row;
    for (bool is_first = true, is_last = !row; !is_last; is_first = false) {
      key = copies == Copies::first ? "" : row->key;
      payload.clear();
      spill::put(payload, static_cast<Row>(row->prefix));
      payload.append(row->payload);
      ++row;
      is_last = !row || row->prefix >> 32 != record;
      if (!is_first && copies != Copies::all && !(is_last && copies == Copies::first_and_last))
        continue;
      for (const uint64_t piece : pieces) dealt.add({piece << 32 | record, key, payload});
    }
  }
}

void SpilledRecords::load(const Spool<spill::Entry>& rows, Piece& piece) const {
  for (const SpilledTable* table : tables_) piece.loaded.emplace_back(*table);
  // By table: the rows with verdicts, and their numbers in the piece.
  std::array<std::map<Row, Row>, 2> places;
  const Vector<Record> wanted = records_of(piece.links);
  auto next = wanted.begin();
  for (auto entry = rows.read(); entry; ++entry) {
    const auto record = static_cast<Record>(entry->prefix);
    while (next != wanted.end() && *next < record) ++next;
    if (next == wanted.end() || *next != record) continue;
    std::string_view cells = entry->payload;
    const auto row = spill::take<Row>(cells);
    const size_t table = table_of(record);
    if (has_verdict(table, row)) places[table][row] = piece.origins[table].size();
    piece.origins[table].push_back({record, row});
    piece.loaded[table].add(entry->key, cells);
  }
  for (LoadedRows& loaded : piece.loaded) piece.tables.push_back(loaded.table());

  const std::map<Row, Row>& other_places = places[tables_.size() - 1];
  for (const auto& [row, other_row, same] : verdicts_) {
    if (places[0].contains(row) && other_places.contains(other_row))
      piece.verdicts.push_back({places[0].at(row), other_places.at(other_row), same});
  }
  // A row with a verdict is a record of its own, also where the other row is not in the piece.
  std::vector<Verdict> alone = piece.verdicts;
  for (const auto& [row, place] : places[0]) {
    if (!two_tables()) alone.push_back({place, place, true});
  }
  piece.records = std::make_unique<Records>(piece.tables, model_, alone);
}

// The size of a piece was only a guess. One that does not fit is halved.
void SpilledRecords::visit_in_parts(std::span<const Link> links, const Spool<spill::Entry>& rows,
                                    FunctionRef<void(Piece&)> visit) const {
  const size_t middle = middle_of(links);
  std::optional<Piece> piece(std::in_place);
  piece->links = links;
  try {
    load(rows, *piece);
    // The visitor may also fill a sort with its results.
    const size_t to_work = bytes_for_a_link * links.size() + (middle > 0 ? 2 * room_ : 0);
    if (memory::available() < to_work) piece.reset();
  } catch (const memory::Exhausted&) {
    piece.reset();
  }
  if (!piece && middle == 0)
    refuse_unit(links.size(), links.size() * bytes_for_a_link + rows.size() * bytes_for_a_row());
  if (piece) return visit(*piece);
  visit_in_parts(links.first(middle), rows, visit);
  visit_in_parts(links.subspan(middle), rows, visit);
}

void SpilledRecords::for_each_piece(const Spool<Link>& links, Copies copies,
                                    FunctionRef<void(Piece&)> visit) const {
  Sorter<spill::Entry> dealt(room_);
  Vector<size_t> sizes;
  {
    Sorter<Need> needs(room_);
    sizes = plan_pieces(links, needs);
    deal_rows(needs, copies, dealt);
  }
  auto link = links.read();
  auto row = dealt.read();
  for (size_t piece = 0; piece < sizes.size(); ++piece) {
    report_progress("comparing rows", piece, sizes.size());
    Vector<Link> own;
    own.reserve(sizes[piece]);
    for (; own.size() < sizes[piece]; ++link) own.push_back(*link);
    Spool<spill::Entry> rows(room_ / 2);
    for (; row && row->prefix >> 32 == piece; ++row) rows.add(*row);
    visit_in_parts(own, rows, visit);
  }
}

}  // namespace rinse::match
