#include "core/match/records.h"

#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"
#include "core/base/radix_sort.h"

namespace rinse::match {
namespace {

size_t bytes_in(const Table& table, const Input& input) {
  size_t bytes = 0;
  for (const Names* names : {&input.columns, &input.full_name}) {
    for (const std::string& name : *names) bytes += table.column(name).dictionary.bytes();
  }
  return bytes;
}

// The code in a field of each row of a table.
void read_rows(const Table& table, const Input& input, Field& field, std::span<Code> by_row) {
  for (const bool in_full_name : {false, true}) {
    const Names& names = in_full_name ? input.full_name : input.columns;
    if (names.empty()) continue;
    Column joined;
    const Column& column = column_of(table, names, separator_for(field.method()), joined);
    const Vector<Code> codes =
        field.add(column.dictionary, {field.method(), input.conventions, in_full_name});
    for (size_t row = 0; row < by_row.size(); ++row) {
      if (by_row[row] == null_code && column.codes[row] != null_code)
        by_row[row] = codes[column.codes[row]];
    }
  }
}

}  // namespace

const Column& column_of(const Table& table, const Names& names, char separator, Column& joined) {
  if (names.size() == 1) return table.column(names[0]);
  std::vector<const Column*> parts;
  for (const std::string& name : names) parts.push_back(&table.column(name));
  InterruptTicker ticker;
  std::string text;
  for (size_t row = 0; row < table.rows(); ++row) {
    text.clear();
    for (const Column* part : parts) join_value(text, separator, part->cell(row));
    ticker.tick(1 + text.size());
    joined.codes.push_back(joined.dictionary.add(text));
  }
  return joined;
}

std::vector<Part> parts_of(const Model& model) {
  std::vector<Part> parts;
  for (const Comparison& comparison : model.comparisons)
    parts.insert(parts.end(), comparison.parts.begin(), comparison.parts.end());
  for (const std::string& name : model.key_columns()) {
    parts.push_back({name, Method::exact, {{name}}});
    parts.back().statistics = std::make_shared<const Statistics>();
  }
  return parts;
}

Records::Records(Tables tables, const Model& model, std::span<const Verdict> verdicts, Use use)
    : two_tables_(tables.size() == 2), offset_(two_tables_ ? tables[0].rows() : 0) {
  const std::vector<Part> parts = parts_of(model);
  std::vector<bool> are_titles;
  for (const Comparison& comparison : model.comparisons) {
    const size_t first = are_titles.size();
    plans_.push_back({first, first + comparison.parts.size(), comparison.swaps_with});
    are_titles.resize(plans_.back().end, comparison.role == Role::title);
  }
  are_titles.resize(parts.size());
  for (const Part& part : parts) {
    names_.push_back(part.name);
    fields_.emplace_back(part.method, model.links || part.input.columns.size() > 1);
    portions_.push_back({static_cast<float>(part.share), part.is_area});
  }

  const size_t rows = offset_ + tables.back().rows();
  Vector<uint64_t> hashes(rows);
  const Vector<Code> cells = encode(tables, parts, hashes);
  for (size_t i = 0; i < tables.size() && !model.distinct_sources.empty(); ++i)
    find_sources(tables[i], model);
  Vector<bool> alone(rows);
  for (Row row = 0; row < sources_.size(); ++row) alone[row] = sources_[row] != null_code;
  for (const Verdict& verdict : verdicts)
    alone[verdict.row] = alone[offset_ + verdict.other_row] = true;

  codes_.reserve(cells.size());
  rows_.reserve(rows);
  hashes_.reserve(rows);
  starts_.reserve(rows + 1);
  record_of_.resize(rows);
  collapse(tables[0], 0, cells, hashes, alone);
  split_ = size();
  if (two_tables_) collapse(tables[1], offset_, cells, hashes, alone);
  starts_.push_back(rows);

  if (use == Use::keys) {
    for (size_t i = 0; i < parts.size(); ++i) fields_[i].prepare_for_keys(parts[i].statistics);
    return;
  }
  uint64_t population = 0;
  for (const Table& table : tables) population += table.population();
  const double sampled =
      rows == 0 ? 1 : static_cast<double>(rows) / static_cast<double>(population);
  const auto values_in = [&](size_t i) -> size_t { return fields_[i].size(); };
  parallel::for_each_by_size(parts.size(), values_in, [&](size_t i) {
    prepare_field(i, parts[i], are_titles[i] || parts.size() == 1, sampled);
  });
}

// Gives the codes row by row, and a hash of each row's values.
Vector<Code> Records::encode(Tables tables, std::span<const Part> parts, Vector<uint64_t>& hashes) {
  const size_t width = parts.size();
  std::vector<Vector<Code>> by_row(width);
  const auto bytes_of = [&](size_t i) { return bytes_in(tables[0], parts[i].input_of(0)); };
  std::atomic<size_t> begun = 0;
  parallel::for_each_by_size(width, bytes_of, [&](size_t i) {
    report_progress("preparing columns", begun++, width);
    by_row[i].resize(hashes.size(), null_code);
    for (size_t side = 0; side < tables.size(); ++side) {
      read_rows(tables[side], parts[i].input_of(side), fields_[i],
                std::span(by_row[i]).subspan(side * offset_, tables[side].rows()));
    }
  });

  Vector<Code> cells;
  cells.reserve(hashes.size() * width);
  for (size_t i = 0; i < width; ++i, check_interrupts()) cells.resize(cells.size() + hashes.size());
  parallel::for_each_batch(hashes.size(), 1024, [&](size_t first, size_t end, size_t /*thread*/) {
    for (size_t i = 0; i < width; ++i) {
      for (size_t row = first; row < end; ++row) {
        const Code code = cells[row * width + i] = by_row[i][row];
        if (code != null_code) hashes[row] += in_record(i, fields_[i].hash_of(code));
      }
    }
  });
  return cells;
}

void Records::find_sources(const Table& table, const Model& model) {
  const Column& column = table.column(model.source_column);
  Vector<Code> places(column.dictionary.size(), null_code);
  for (Code place = 0; place < model.distinct_sources.size(); ++place) {
    if (const auto code = column.dictionary.find(model.distinct_sources[place]))
      places[*code] = place;
  }
  for (const Code code : column.codes) sources_.push_back(code == null_code ? code : places[code]);
}

void Records::collapse(const Table& table, Row first_row, const Vector<Code>& cells,
                       const Vector<uint64_t>& hashes, const Vector<bool>& alone) {
  const size_t width = fields_.size();
  Vector<std::pair<uint64_t, Row>> order(table.rows());
  for (Row row = 0; row < order.size(); ++row) order[row] = {hashes[first_row + row], row};
  // A third of the bits nearly always settle the order.
  const auto top_bits = [](const auto& entry) { return entry.first >> 42; };
  radix_sort(order, top_bits, [&](const auto& a, const auto& b) {
    if (a.first != b.first) return a.first < b.first;
    const bool a_alone = alone[first_row + a.second];
    if (a_alone != alone[first_row + b.second]) return a_alone;
    return key_before(table.keys.cell(a.second), table.keys.cell(b.second));
  });

  InterruptTicker ticker;
  bool open = false;
  for (size_t at = 0; at < order.size(); ++at) {
    ticker.tick();
    memory::prefetch(cells.data() +
                     (first_row + order[std::min(at + 8, order.size() - 1)].second) * width);
    const Row row = first_row + order[at].second;
    const auto own = std::span(cells).subspan(row * width, width);
    if (!open ||
        !std::equal(own.begin(), own.end(), codes_.end() - static_cast<ptrdiff_t>(width))) {
      starts_.push_back(rows_.size());
      hashes_.push_back(order[at].first);
      codes_.insert(codes_.end(), own.begin(), own.end());
    }
    open = !alone[row];
    record_of_[row] = starts_.size() - 1;
    rows_.push_back(row);
  }
}

void Records::prepare_field(size_t field, const Part& part, bool with_stems, double sampled) {
  if (part.statistics) return fields_[field].prepare(part.statistics);
  Field::Counts counts{std::vector(two_tables_ ? 2 : 1, Vector<uint32_t>(fields_[field].size())),
                       1.0 * size(), sampled};
  for (Record record = 0; record < size(); ++record) {
    if (code(record, field) != null_code)
      ++counts.by_table[record < split_ ? 0 : 1][code(record, field)];
  }
  fields_[field].prepare(counts, with_stems);
}

std::optional<size_t> Records::find_field(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  return found == names_.end() ? std::nullopt : std::optional<size_t>(found - names_.begin());
}

std::vector<size_t> Records::fields_of(const Blocking::Key& key) const {
  std::vector<size_t> fields;
  for (const std::string& name : key) fields.push_back(find_field(name).value());
  return fields;
}

bool Records::equal_on(Pair pair, std::span<const size_t> fields) const {
  return std::all_of(fields.begin(), fields.end(), [&](size_t i) {
    return code(pair.a, i) != null_code && code(pair.a, i) == code(pair.b, i);
  });
}

void Records::look_ahead(std::span<const Pair> pairs) const {
  if (pairs.size() <= 6) return;
  const auto for_unequal_values = [&](Pair pair, const auto& prefetch) {
    for (size_t i = 0; i < fields_.size(); ++i) {
      const Code a = code(pair.a, i);
      const Code b = code(pair.b, i);
      if (a == b || a == null_code || b == null_code) continue;
      prefetch(fields_[i], a);
      prefetch(fields_[i], b);
    }
  };
  for (const Record record : {pairs[6].a, pairs[6].b}) {
    memory::prefetch(codes(record).data());
    memory::prefetch(codes(record).data() + fields_.size());
  }
  for_unequal_values(pairs[2], [](const Field& field, Code code) { field.prefetch_place(code); });
  for_unequal_values(pairs[1],
                     [](const Field& field, Code code) { field.prefetch_contents(code); });
}

// If two fields disagree, but agree crosswise, that is how they are taken.
void Records::try_swapped(size_t i, size_t j, Pair pair, Agreement& first,
                          Agreement& second) const {
  if (first.reaches(grade::similar) || second.reaches(grade::similar)) return;
  const Agreement one = fields_[i].compare_across(code(pair.a, i), fields_[j], code(pair.b, j));
  const Agreement other = fields_[i].compare_across(code(pair.b, i), fields_[j], code(pair.a, j));
  if (!one.reaches(grade::similar) && !other.reaches(grade::similar)) return;
  // Either field could take either result. The better one goes to the second, whichever row is a.
  const auto merit = [](Agreement x) {
    return std::pair(x.present() ? x.similarity + 1 : 0, x.rarity);
  };
  std::tie(first, second) =
      merit(one) < merit(other) ? std::pair(one, other) : std::pair(other, one);
}

// The similarity of two addresses is the mean of their parts'. Town, postal code and region say
// much the same, so only the rarest of those adds to the rarity.
Agreement Records::compare_parts(const Plan& plan, Pair pair) const {
  float agreeing = 0;
  float compared = 0;
  int rarity = 0;
  int of_area = 0;
  bool all_equal = true;
  bool is_next_door = false;
  const auto compare_field = [&](size_t i) {
    return fields_[i].compare(code(pair.a, i), code(pair.b, i));
  };
  Agreement next = compare_field(plan.first);
  for (size_t i = plan.first; i < plan.end; ++i) {
    Agreement part = next;
    if (i + 1 < plan.end) {
      next = compare_field(i + 1);
      if (fields_[i].method() == Method::address && fields_[i + 1].method() != Method::code)
        try_swapped(i, i + 1, pair, part, next);
    }
    if (!part.present()) continue;
    compared += portions_[i].share;
    all_equal = all_equal && part.similarity == grade::equal;
    is_next_door = is_next_door || fields_[i].is_next_door(code(pair.a, i), code(pair.b, i));
    if (part.similarity < grade::equal / 2) continue;
    agreeing += portions_[i].share * static_cast<float>(part.similarity);
    if (portions_[i].is_area) {
      of_area = std::max<int>(of_area, part.rarity);
    } else {
      rarity += part.rarity;
    }
  }
  if (compared == 0) return {};
  // The town does not make up for another house.
  const float most = is_next_door ? grade::similar : grade::reworded;
  const auto mean = static_cast<uint8_t>(std::min(agreeing / compared, most));
  return {all_equal ? grade::equal : mean, static_cast<uint8_t>(std::min(rarity + of_area, 255))};
}

void Records::compare(Pair pair, std::span<Agreement> agreements) const {
  const std::span<const Code> a = codes(pair.a);
  const std::span<const Code> b = codes(pair.b);
  for (size_t i = 0; i < plans_.size(); ++i) {
    const size_t field = plans_[i].first;
    agreements[i] = plans_[i].end == field + 1 ? fields_[field].compare(a[field], b[field])
                                               : compare_parts(plans_[i], pair);
  }
  for (size_t i = 0; i < plans_.size(); ++i) {
    const std::optional<size_t> j = plans_[i].swaps_with;
    if (!j) continue;
    const size_t other = plans_[*j].first;
    const size_t own = plans_[i].first;
    if (fields_[own].are_two_generations(a[own], b[own]) ||
        fields_[other].are_two_generations(a[other], b[other])) {
      // Sr. and Jr. part the whole names, in whichever column they stand.
      agreements[i] = agreements[*j] = {0, 0};
    } else {
      try_swapped(plans_[i].first, other, pair, agreements[i], agreements[*j]);
    }
  }
}

}  // namespace rinse::match
