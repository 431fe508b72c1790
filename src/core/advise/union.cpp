#include <fmt/core.h>

#include <algorithm>

#include "core/advise/stages.h"
#include "core/align/alignment.h"
#include "core/semantics/keys.h"

// Putting several sources in one table. Each is aligned with all those before it.
namespace rinse::advise {
namespace {

// How one source fills a column of the union.
struct Filling {
  std::string sql;
  std::string sql_type;
  std::string why = {};
};

// A column of the union, or of a source that is about to join it.
struct Slot {
  Column values;
  Facts facts;
  // By source.
  std::vector<std::optional<Filling>> fillings;

  // Puts each source's SQL inside more, whose result has the type that `facts` has by now.
  void wrap(FunctionRef<std::string(const Filling&)> sql, const std::string& why) {
    for (std::optional<Filling>& filling : fillings) {
      if (filling) *filling = {sql(*filling), facts.sql_type, why.empty() ? filling->why : why};
    }
  }
  void retype(Type type, std::string sql_type) {
    facts.type = type;
    facts.sql_type = std::move(sql_type);
    facts.stated.reads_as.clear();
  }
  bool is_number() const {
    return facts.type >= Type::integer && facts.type <= Type::double_precision;
  }
};

std::string cast_to(const Filling& filling, const std::string& sql_type) {
  if (filling.sql_type == sql_type) return filling.sql;
  const bool is_compound = filling.sql.find(' ') != std::string::npos;
  return fmt::format("{}{}{}::{}", is_compound ? "(" : "", filling.sql, is_compound ? ")" : "",
                     sql_type);
}

void widen(Facts& facts, const Facts& other) {
  facts.is_key &= other.is_key;
  if (facts.unit.empty()) facts.unit = other.unit;
  if (facts.sql_type == other.sql_type) return;
  const auto are_within = [&](Type first, Type last) {
    return std::min(facts.type, other.type) >= first && std::max(facts.type, other.type) <= last;
  };
  if (are_within(Type::integer, Type::integer)) {
    facts.sql_type = "bigint";
  } else if (are_within(Type::integer, Type::double_precision)) {
    facts.type = Type::numeric;
    facts.sql_type = "numeric";
  } else if (are_within(Type::date, Type::timestamp)) {
    facts.type = Type::timestamp;
    facts.sql_type = "timestamp";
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

void describe_columns(Sheet& sheet) {
  const semantics::TableInfo table = describe(sheet);
  for (size_t i = 0; i < table.columns.size(); ++i)
    sheet.columns[i].info = std::make_shared<const semantics::ColumnInfo>(table.columns[i]);
}

Names units_of(const Sheet& sheet) {
  Names units;
  for (const Facts& facts : sheet.facts) units.push_back(facts.unit);
  return units;
}

using Fillings = std::vector<std::vector<std::optional<Filling>>>;

// A slot for each field. It takes the sheet's columns.
std::vector<Slot> slots_of(const align::Fields& fields, Sheet& sheet, const Fillings& fillings) {
  std::vector<Slot> slots;
  for (const align::Field& field : fields) {
    Column& values = field.part ? *field.pieces : sheet.columns[field.column];
    Slot& slot =
        slots.emplace_back(Slot{std::move(values), field.part ? Facts() : sheet.facts[field.column],
                                fillings[field.column]});
    if (!field.part) continue;
    const std::string parts =
        rinse::joined(field.layout, ",", [](align::Part part) { return name_of(part); });
    slot.wrap(
        [&](const Filling& whole) {
          return fmt::format("rinse.part_of({}, '{}', '{{{}}}')", cast_to(whole, "text"),
                             name_of(*field.part), parts);
        },
        {});
  }
  return slots;
}

void standardize(Slot& slot, parse::Standard standard) {
  slot.wrap(
      [&](const Filling& filling) {
        if (filling.sql.starts_with("coalesce(rinse.standardize(")) return filling.sql;
        return fmt::format("coalesce(rinse.standardize({0}, '{1}'), {0})", cast_to(filling, "text"),
                           name_of(standard));
      },
      {});
  rewrite(slot.values, [&](std::string_view value) -> std::optional<std::string> {
    return parse::standardize(value, standard).value_or(std::string(value));
  });
}

// A code that the matching rows did not show stays as it is.
void recode(Slot& slot, const align::Recoding& recoding, const Facts& target,
            const std::string& why) {
  std::string cases;
  for (const auto& [code, meaning] : recoding.codes)
    cases += fmt::format(" WHEN {} THEN {}", quote_text(code), quote_text(meaning));
  const std::string old_type = slot.facts.sql_type;
  slot.retype(Type::text, "text");
  slot.wrap(
      [&](const Filling& filling) {
        return fmt::format("CASE {}{} ELSE {} END", cast_to(filling, old_type), cases,
                           cast_to(filling, "text"));
      },
      why);
  if (recoding.is_complete) slot.retype(target.type, target.sql_type);
  rewrite(slot.values, [&](std::string_view value) -> std::optional<std::string> {
    const auto entry = recoding.codes.find(std::string(value));
    return entry == recoding.codes.end() ? std::string(value) : entry->second;
  });
}

void rescale(Slot& slot, const align::Scaling& scaling, const std::string& why) {
  slot.retype(Type::numeric, "numeric");
  slot.facts.unit.clear();
  slot.wrap(
      [&](const Filling& filling) {
        std::string sql = fmt::format("{} * {:.12g}", cast_to(filling, "numeric"), scaling.factor);
        if (scaling.offset != 0) sql += fmt::format(" + {:.12g}", scaling.offset);
        return scaling.decimals ? fmt::format("round({}, {})", sql, *scaling.decimals) : sql;
      },
      why);
  rewrite(slot.values, [&](std::string_view value) -> std::optional<std::string> {
    return scaling.apply(value);
  });
}

// Brings the two to one coding or unit, and says whether they may then share a column.
bool convert(const align::Correspondence& pair, Slot& ours, Slot& theirs) {
  if (const auto* standard = std::get_if<parse::Standard>(&pair.conversion)) {
    for (const Slot* slot : {&ours, &theirs}) {
      if (slot->facts.stated.leave_alone || slot->facts.type != Type::text) return false;
    }
    standardize(ours, *standard);
    standardize(theirs, *standard);
  } else if (const auto* recoding = std::get_if<align::Recoding>(&pair.conversion)) {
    Slot& slot = pair.recodes_first ? ours : theirs;
    if (slot.facts.stated.leave_alone || slot.facts.type >= Type::other) return false;
    recode(slot, *recoding, (pair.recodes_first ? theirs : ours).facts, pair.why);
  } else if (const auto* scaling = std::get_if<align::Scaling>(&pair.conversion)) {
    if (theirs.facts.stated.leave_alone || !theirs.is_number()) return false;
    rescale(theirs, *scaling, pair.why);
  }
  return !pair.stay_apart;
}

// Each source's own numbers for its rows. A merged row keeps them all, and can be traced by them.
bool are_own_ids(const align::Field& ours, const align::Field& theirs) {
  const auto is_id = [](const semantics::ColumnInfo& info) {
    return info.holds == semantics::Holds::row_id ||
           (info.declared.is_key && info.declared.type == Type::integer);
  };
  return is_id(ours.info) && is_id(theirs.info);
}

class Union {
 public:
  Union(size_t sources, Script& script) : sources_(sources), script_(script) {}

  void add(Sheet& sheet) {
    const size_t source = inputs_.size();
    Fillings fillings;
    for (size_t i = 0; i < sheet.columns.size(); ++i) {
      fillings.emplace_back(sources_)[source] =
          Filling{script_.name(sheet.columns[i].name), sheet.facts[i].sql_type};
    }
    std::map<std::string, std::string> keys;
    for (const auto& [pair, same] : sheet.verdicts) {
      for (const std::string& key : {pair.first, pair.second}) {
        if (!flow::is_token(key)) keys[key] = key_in_union(source, key);
      }
    }
    all_.verdicts.merge(flow::with_keys(sheet.verdicts, keys));
    if (source == 0) {
      all_.columns = std::move(sheet.columns);
      all_.facts = sheet.facts;
      fillings_ = std::move(fillings);
    } else {
      join(sheet, fillings);
    }
    InterruptTicker ticker;
    for (size_t row = 0; row < sheet.rows(); ++row, ticker.tick(16)) {
      all_.keys.codes.push_back(
          all_.keys.dictionary.add(key_in_union(source, sheet.keys.cell(row))));
      origins_.codes.push_back(origins_.dictionary.add(sheet.source));
    }
    for (Column& column : all_.columns) {
      column.codes.resize(all_.rows(), null_code);
      column.info = nullptr;
    }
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
      for (size_t i = 0; i < fillings_.size(); ++i) {
        const std::optional<Filling>& filling = fillings_[i][source];
        if (!filling) continue;
        const std::string sql = cast_to(*filling, all_.facts[i].sql_type);
        const std::string name = script_.name(all_.columns[i].name);
        items.push_back({sql == name ? sql : fmt::format("{} AS {}", sql, name), filling->why});
      }
      items.push_back({fmt::format("{}::text AS {}", script_.text(inputs_[source].second),
                                   script_.name(origins_.name))});
      script_.write({"SELECT"}, 2);
      script_.write_list(items, 4, source + 1 == sources_ ? ";" : "");
    }
    all_.columns.push_back(std::move(origins_));
    all_.facts.emplace_back();
    all_.input = "together";
    all_.verdicts = flow::with_ends_joined(all_.verdicts);
    return std::move(all_);
  }

 private:
  static std::string key_in_union(size_t source, std::string_view key) {
    return fmt::format("{} {}", source, key);
  }

  // The rows of the next source that somebody has decided to be the same as earlier ones.
  std::vector<align::Anchor> decided_with(const Sheet& sheet) const {
    const std::string prefix = key_in_union(inputs_.size(), "");
    std::vector<align::Anchor> anchors;
    for (const auto& [pair, same] : flow::with_ends_joined(all_.verdicts)) {
      auto [ours, theirs] = pair;
      if (ours.starts_with(prefix)) std::swap(ours, theirs);
      if (!same || !theirs.starts_with(prefix)) continue;
      // Keys are unique, so a key's code is its row.
      const std::optional<Code> row = all_.keys.dictionary.find(ours);
      const std::optional<Code> other_row =
          sheet.keys.dictionary.find(theirs.substr(prefix.size()));
      if (row && other_row) anchors.push_back({*row, *other_row, true});
    }
    return anchors;
  }

  void join(Sheet& sheet, const Fillings& fillings) {
    const size_t source = inputs_.size();
    describe_columns(all_);
    describe_columns(sheet);
    const std::vector<align::Anchor> decided = decided_with(sheet);
    const align::Alignment alignment =
        align::align(all_.columns, sheet.columns,
                     {.decided = decided, .units = units_of(all_), .other_units = units_of(sheet)});
    std::vector<Slot> ours = slots_of(alignment.fields, all_, fillings_);
    std::vector<Slot> theirs = slots_of(alignment.other_fields, sheet, fillings);
    std::vector<bool> is_placed(theirs.size());
    for (const align::Correspondence& pair : alignment.pairs) {
      const align::Field& field = alignment.fields[pair.field];
      const align::Field& other_field = alignment.other_fields[pair.other_field];
      Slot& slot = ours[pair.field];
      Slot& other = theirs[pair.other_field];
      const bool is_renamed = slot.values.name != other.values.name;
      if (is_renamed && are_own_ids(field, other_field)) continue;
      if (!reconcile(pair, slot, other, sheet)) continue;
      is_placed[pair.other_field] = true;
      // A part takes the name of the column that the other source has for it.
      if (field.part && !other_field.part) slot.values.name = other.values.name;
      slot.fillings[source] = other.fillings[source];
      if (is_renamed && !field.part && !other_field.part) slot.fillings[source]->why = pair.why;
      widen(slot.facts, other.facts);
      extend(slot.values, all_.rows(), other.values);
      other.values = {};
    }

    all_.columns.clear();
    all_.facts.clear();
    fillings_.clear();
    for (Slot& slot : ours) keep(std::move(slot));
    for (size_t i = 0; i < theirs.size(); ++i) {
      if (is_placed[i]) continue;
      Vector<Code>& codes = theirs[i].values.codes;
      codes.insert(codes.begin(), all_.rows(), null_code);
      theirs[i].fillings[source]->why = "no earlier column holds the same";
      keep(std::move(theirs[i]));
    }
  }

  // Says whether the two can share a column.
  bool reconcile(const align::Correspondence& pair, Slot& ours, Slot& theirs, const Sheet& sheet) {
    const std::string name = shown(theirs.values.name);
    const std::string earlier = shown(ours.values.name);
    const bool can_share = convert(pair, ours, theirs);
    if (pair.differ_in_grain) {
      script_.doubt(sheet,
                    fmt::format("column {} {} the earlier {} ({})", name,
                                can_share ? "joins" : "is kept apart from", earlier, pair.why),
                    "Before you count or add up rows of both, bring the finer source to the grain "
                    "of the other.");
    } else if (!can_share) {
      script_.doubt(
          sheet,
          fmt::format("column {} is kept apart from the earlier {} ({})", name, earlier, pair.why),
          "If they hold the same, convert it in the step \"together\" and give it the other's "
          "name.");
    } else if (std::holds_alternative<align::Recoding>(pair.conversion) ||
               std::holds_alternative<align::Scaling>(pair.conversion)) {
      script_.doubt(sheet,
                    fmt::format("column {} joins the earlier {} ({})", name, earlier, pair.why),
                    "Check the conversion in the step \"together\".");
    }
    return can_share;
  }

  void keep(Slot slot) {
    slot.values.name = unused_name(all_, slot.values.name);
    all_.columns.push_back(std::move(slot.values));
    all_.facts.push_back(std::move(slot.facts));
    fillings_.push_back(std::move(slot.fillings));
  }

  size_t sources_;
  Script& script_;
  Sheet all_;
  // By column and source.
  Fillings fillings_;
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
