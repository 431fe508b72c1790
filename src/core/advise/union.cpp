#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/advise/stages.h"
#include "core/discover/column_pairs.h"
#include "core/parse/standardize.h"
#include "core/semantics/keys.h"

// Putting several sources in one table, column by column.
namespace rinse::advise {
namespace {

using Difference = discover::ColumnPair::Difference;

// How one column of the union is filled.
struct Slot {
  struct Part {
    std::string column;
    std::string sql_type;
    std::string why;
  };

  // By source.
  std::vector<std::optional<Part>> parts;
  std::optional<parse::Standard> coding = {};
};

bool is_coded_as(const Column& column, parse::Standard standard) {
  uint64_t known = 0;
  uint64_t all = 0;
  for_each_value(column, [&](std::string_view value, uint64_t count) {
    all += count;
    known += parse::standardize(value, standard) ? count : 0;
  });
  return all > 0 && known * 10 >= all * 9;
}

std::optional<parse::Standard> shared_coding(const Column& a, const Column& b) {
  using enum parse::Standard;
  bool are_alike = true;
  for_each_value(b, [&](std::string_view value, uint64_t /*count*/) {
    are_alike &= a.dictionary.find(value).has_value();
  });
  if (are_alike || std::max(a.dictionary.size(), b.dictionary.size()) > 1000) return std::nullopt;
  for (const parse::Standard standard : {gender, us_state, country}) {
    if (is_coded_as(a, standard) && is_coded_as(b, standard)) return standard;
  }
  return std::nullopt;
}

void widen(Facts& facts, const Facts& other) {
  facts.is_key &= other.is_key;
  if (facts.sql_type == other.sql_type) return;
  const auto is_exact = [](Type type) { return type == Type::integer || type == Type::numeric; };
  if (facts.type == Type::integer && other.type == Type::integer) {
    facts.sql_type = "bigint";
  } else if (is_exact(facts.type) && is_exact(other.type)) {
    facts.type = Type::numeric;
    facts.sql_type = "numeric";
  } else {
    facts.type = Type::text;
    facts.sql_type = "text";
  }
}

// Adds the cells of `more`, after NULLs up to the row `start`.
void extend(Column& column, size_t start, const Column& more) {
  column.codes.resize(start, null_code);
  Vector<Cell> cells(more.rows());
  for (size_t row = 0; row < cells.size(); ++row) cells[row] = more.cell(row);
  column.append(cells);
}

class Union {
 public:
  Union(size_t sources, Script& script) : sources_(sources), script_(script) {}

  void add(const Sheet& sheet) {
    const size_t source = inputs_.size();
    std::vector<std::optional<size_t>> places(sheet.columns.size());
    std::vector<std::string> whys(sheet.columns.size());
    for (const discover::ColumnPair& pair : pairs_with(sheet)) {
      if (!reconcile(pair, sheet)) continue;
      places[pair.other_column] = pair.column;
      const bool is_renamed =
          all_.columns[pair.column].name != sheet.columns[pair.other_column].name;
      if (is_renamed) whys[pair.other_column] = pair.why;
    }
    for (size_t i = 0; i < sheet.columns.size(); ++i) {
      const Column& column = sheet.columns[i];
      if (!places[i]) {
        places[i] = all_.columns.size();
        all_.columns.push_back({unused_name(all_, column.name), {}, {}});
        all_.facts.push_back(sheet.facts[i]);
        slots_.emplace_back().parts.resize(sources_);
        if (source > 0) whys[i] = "no earlier column holds the same";
      }
      widen(all_.facts[*places[i]], sheet.facts[i]);
      slots_[*places[i]].parts[source] = {column.name, sheet.facts[i].sql_type, whys[i]};
      extend(all_.columns[*places[i]], all_.rows(), column);
    }
    InterruptTicker ticker;
    for (size_t row = 0; row < sheet.rows(); ++row, ticker.tick(16)) {
      const std::string key = fmt::format("{} {}", source, sheet.keys.cell(row));
      all_.keys.codes.push_back(all_.keys.dictionary.add(key));
      origins_.codes.push_back(origins_.dictionary.add(sheet.source));
    }
    for (Column& column : all_.columns) column.codes.resize(all_.rows(), null_code);
    // Rows are things only if every source's owner says so.
    if (source == 0 || sheet.stated.rows_are == semantics::RowsAre::events) {
      all_.stated.rows_are = sheet.stated.rows_are;
    } else if (!sheet.stated.rows_are && all_.stated.rows_are == semantics::RowsAre::things) {
      all_.stated.rows_are.reset();
    }
    inputs_.emplace_back(sheet.input, sheet.source);
    all_.name += (source > 0 ? " and " : "") + sheet.name;
  }

  Sheet write() {
    origins_.name = unused_name(all_, "source");
    script_.say(fmt::format(
        "Put the sources together. Each row gets a row_id of its own, so ids that collide stay "
        "apart, and {} says whose they are.",
        shown(origins_.name)));
    for (size_t source = 0; source < sources_; ++source) {
      script_.write({fmt::format("{} FROM {}", source == 0 ? "CREATE MAPPING together" : "UNION",
                                 inputs_[source].first)});
      std::vector<Line> items;
      for (size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].parts[source]) items.push_back(line_for(i, *slots_[i].parts[source]));
      }
      items.push_back({fmt::format("{}::text AS {}", script_.text(inputs_[source].second),
                                   script_.name(origins_.name))});
      script_.write({"SELECT"}, 2);
      script_.write_list(items, 4, source + 1 == sources_ ? ";" : "");
    }
    for (size_t i = 0; i < slots_.size(); ++i) {
      if (!slots_[i].coding) continue;
      rewrite(all_.columns[i], [&](std::string_view value) -> std::optional<std::string> {
        return parse::standardize(value, *slots_[i].coding).value_or(std::string(value));
      });
    }
    all_.columns.push_back(std::move(origins_));
    all_.facts.emplace_back();
    all_.input = "together";
    return std::move(all_);
  }

 private:
  // Columns that are named alike but have no value in common may be in two codings.
  std::vector<discover::ColumnPair> pairs_with(const Sheet& sheet) const {
    std::vector<discover::ColumnPair> pairs = discover::pair_columns(all_.columns, sheet.columns);
    std::map<std::string, size_t> unpaired;
    for (size_t i = 0; i < all_.columns.size(); ++i) {
      const auto has_it = [&](const discover::ColumnPair& pair) { return pair.column == i; };
      if (std::none_of(pairs.begin(), pairs.end(), has_it)) {
        unpaired.emplace(semantics::name_key(all_.columns[i].name), i);
      }
    }
    for (size_t i = 0; i < sheet.columns.size(); ++i) {
      const auto has_it = [&](const discover::ColumnPair& pair) { return pair.other_column == i; };
      if (std::any_of(pairs.begin(), pairs.end(), has_it)) continue;
      if (const auto like = unpaired.extract(semantics::name_key(sheet.columns[i].name))) {
        pairs.push_back({like.mapped(), i, 0, Difference::coding, "like names, in two codings"});
      }
    }
    return pairs;
  }

  // Says whether the two can share a column.
  bool reconcile(const discover::ColumnPair& pair, const Sheet& sheet) {
    const Column& ours = all_.columns[pair.column];
    const Column& theirs = sheet.columns[pair.other_column];
    const bool may_change = !all_.facts[pair.column].stated.leave_alone &&
                            !sheet.facts[pair.other_column].stated.leave_alone;
    if (may_change && all_.is_text(pair.column) && sheet.is_text(pair.other_column)) {
      std::optional<parse::Standard>& coding = slots_[pair.column].coding;
      if (!coding) coding = shared_coding(ours, theirs);
      if (coding && is_coded_as(theirs, *coding)) return true;
    }
    if (pair.difference != Difference::unit && pair.difference != Difference::coding) return true;
    script_.doubt(
        sheet,
        fmt::format("column {} is kept apart from the earlier {}, which seems to be in another {}",
                    shown(theirs.name), shown(ours.name),
                    pair.difference == Difference::unit ? "unit" : "coding"),
        "In the step \"together\", convert it and give it the other's name.");
    return false;
  }

  Line line_for(size_t i, const Slot::Part& part) const {
    std::string sql = script_.name(part.column);
    if (part.sql_type != all_.facts[i].sql_type) sql += "::" + all_.facts[i].sql_type;
    if (const auto coding = slots_[i].coding) {
      sql = fmt::format("coalesce(rinse.standardize({0}, '{1}'), {0})", sql, name_of(*coding));
    }
    const std::string name = script_.name(all_.columns[i].name);
    return {sql == name ? sql : sql + " AS " + name, part.why};
  }

  size_t sources_;
  Script& script_;
  Sheet all_;
  std::vector<Slot> slots_;
  Column origins_;
  // The last step of each source, and its name.
  std::vector<std::pair<std::string, std::string>> inputs_;
};

}  // namespace

Sheet write_union(std::vector<Sheet> sheets, Script& script) {
  Union all(sheets.size(), script);
  for (Sheet& sheet : sheets) {
    all.add(sheet);
    sheet = {};
  }
  return all.write();
}

}  // namespace rinse::advise
