#include "pg/merge/removal.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/host.h"
#include "core/merge/recurrence.h"
#include "pg/runtime/boundary.h"
#include "pg/runtime/notice.h"
#include "pg/sql/query.h"
#include "pg/store/settings.h"

namespace rinse::pg {
namespace {

using match::Relation;

std::string some_of(std::span<const match::Row> rows, const Column& keys) {
  constexpr size_t most = 3;
  return fmt::format("rows {}{}",
                     joined(rows.first(std::min(most, rows.size())), ", ",
                            [&](match::Row row) { return in_quotes(keys.cell(row)); }),
                     rows.size() > most ? ", ..." : "");
}

}  // namespace

void Removal::Spared::add(std::string rows, std::string reason) {
  if (clusters++ > 0) return;
  example = std::move(rows);
  why = std::move(reason);
}

void Removal::Spared::tell(std::string_view what, std::string_view hint) const {
  if (clusters == 0) return;
  notice(fmt::format("{} are taken as {} and stay{}, since {}", example, what,
                     clusters > 1 ? fmt::format(" ({} such clusters in all)", clusters) : "", why),
         hint);
}

Removal::Removal(const Source& table, const Matching& matching, const match::Model& model,
                 const semantics::TableInfo& info, uint64_t repeats)
    : table_(table),
      is_defined_(matching.columns || matching.model),
      stated_(store::table_setting(table)),
      info_(info),
      model_(model),
      reading_(is_defined_ ? match::Reading() : model.reading),
      compared_(model.columns(0)),
      may_copies_be_meant_(repeats > 0 && may_copies_be_meant(repeats)),
      telltales_(telltales()),
      examples_(table.columns().size()) {}

// As two equal lines of an invoice may, whose number is not their own.
bool Removal::may_copies_be_meant(uint64_t repeats) const {
  if (reading_.relation != Relation::events && reading_.relation != Relation::open) return false;
  const auto repeats_in = [&](const std::string& column) {
    return sql::query_one<uint64_t>(
        fmt::format(R"(SELECT count({0}) - count(DISTINCT {0}::text COLLATE "C") FROM {1})",
                    quote_name(column), table_.sql_name()));
  };
  return !are_things() && model_.blocking.exact_keys.empty() &&
         !merge::identifies_rows(model_, repeats_in, repeats);
}

std::string Removal::stating(std::string_view rows_are) const {
  return fmt::format("rinse.set_table({}, rows_are => '{}')", quote_text(table_.sql_name()),
                     rows_are);
}

void Removal::refuse(const std::string& rows, const match::Reading& reading) const {
  // To call a table of events one of things would make duplicates of many more rows than these.
  const std::string settling =
      reading_.relation == Relation::events
          ? fmt::format("rinse.set_table({}, 'events', identified_by => ARRAY[{}])",
                        quote_text(table_.sql_name()), joined(compared_, ", ", quote_text))
          : stating("things");
  throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
              fmt::format("cannot tell whether the rows of {} that are alike are duplicates",
                          in_quotes(table_.name())),
              fmt::format("Look at them with rinse.dedupe. If they are, call {}, or give purge the "
                          "\"columns\" that duplicates share.",
                          settling),
              fmt::format("Nothing was deleted. For example, {} may be {}: {}.", rows,
                          reading.relation == Relation::events ? "events" : "different things",
                          reading.why));
}

bool Removal::are_things() const {
  return !are_events() && (stated_.rows_are == semantics::RowsAre::things || stated_.identified_by);
}

merge::Members Removal::judge(const merge::ClusterBatch& batch,
                              const merge::KeyedVerdicts& verdicts) {
  if (is_defined_) return batch.members;
  merge::Members members = judge_compared(batch, verdicts.among(batch.table));
  spare_events(batch.table, members);
  if (!is_stated()) note_differences(batch.table, members);
  some_go_unasked_ = some_go_unasked_ || std::ranges::count(fates_, Fate::goes) > 0;
  return members;
}

merge::Members Removal::judge_compared(const merge::ClusterBatch& batch,
                                       std::span<const match::Verdict> verdicts) {
  const merge::Members& members = batch.members;
  const Column& keys = batch.table.keys;
  if (members.clusters() == keys.rows()) {
    fates_.assign(members.clusters(), Fate::stays);
    return members;
  }
  const match::Matcher matcher(batch.table, {.model = model_, .verdicts = verdicts});
  Vector<uint8_t> is_decided(keys.rows());
  for (const match::Verdict& verdict : verdicts) {
    if (verdict.same) is_decided[verdict.row] = is_decided[verdict.other_row] = 1;
  }
  fates_.clear();
  Vector<uint32_t> numbers(keys.rows());
  const auto are_decided = [&](std::span<const match::Row> rows) {
    return std::ranges::all_of(rows, [&](match::Row row) { return is_decided[row] != 0; });
  };
  const auto add = [&](std::span<const match::Row> rows, bool goes) {
    for (const match::Row row : rows) numbers[row] = fates_.size();
    fates_.push_back(!goes ? Fate::stays : are_decided(rows) ? Fate::goes_by_verdicts : Fate::goes);
  };
  InterruptTicker ticker;
  for (size_t cluster = 0; cluster < members.clusters(); ++cluster) {
    ticker.tick();
    const std::span<const match::Row> rows = members.of(cluster);
    match::Reading reading;
    if (rows.size() > 1) {
      const bool may_be_meant = may_copies_be_meant_ && !are_decided(rows);
      reading = may_be_meant ? reading_ : matcher.judge(rows);
    }
    // Twins are things too, so that word does not settle them.
    if (reading.relation == Relation::twins) {
      Vector<match::Row> firsts;
      for (const Vector<match::Row>& part : matcher.divide(rows)) {
        add(part, part.size() > 1);
        firsts.push_back(part[0]);
      }
      twins_.add(some_of(firsts, keys), reading.why);
    } else if (reading.relation == Relation::records || are_things()) {
      add(rows, rows.size() > 1);
    } else if (are_events()) {
      add(rows, false);
      events_.add(some_of(rows, keys), "set_table says so");
    } else {
      refuse(some_of(rows, keys), reading);
    }
  }
  return fates_.size() == members.clusters() ? members : merge::Members(numbers, keys);
}

// The columns in which any difference makes two events of two rows, if the user calls them events.
std::vector<size_t> Removal::telltales() const {
  const match::Names names = names_of(table_.columns());
  std::vector<size_t> columns;
  if (!are_events()) return columns;
  if (!stated_.identified_by) return merge::uncompared_times(names, info_, model_);
  for (size_t i = 0; i < names.size(); ++i) {
    if (std::ranges::count(*stated_.identified_by, names[i]) > 0) columns.push_back(i);
  }
  return columns;
}

void Removal::spare_events(const match::Table& table, const merge::Members& members) {
  InterruptTicker ticker;
  for (const size_t telltale : telltales_) {
    const Column* column = &table.columns[telltale];
    for (size_t cluster = 0; cluster < members.clusters(); ++cluster) {
      const std::span<const match::Row> rows = members.of(cluster);
      ticker.tick(rows.size());
      const auto differs = [&](match::Row row) {
        return column->codes[row] != column->codes[rows[0]];
      };
      if (fates_[cluster] != Fate::goes || std::ranges::none_of(rows, differs)) continue;
      events_.add(some_of(rows, table.keys), "they differ in " + in_quotes(column->name));
      fates_[cluster] = Fate::stays;
    }
  }
}

void Removal::note_differences(const match::Table& table, const merge::Members& members) {
  for (size_t cluster = 0; cluster < members.clusters(); ++cluster) {
    if (fates_[cluster] != Fate::goes) continue;
    const std::span<const match::Row> rows = members.of(cluster);
    differing_.add(table, rows);
    for (size_t i = 0; i < examples_.size(); ++i) {
      if (examples_[i].empty() && differing_.in(table.columns[i].name) > 0)
        examples_[i] = some_of(rows, table.keys);
    }
  }
}

void Removal::conclude(uint64_t rows, uint64_t clusters) const {
  const match::Names names = names_of(table_.columns());
  const bool seem_things = info_.rows_are == semantics::RowsAre::things;
  const std::optional<size_t> time = merge::time_of_recurrence(names, info_, model_, seem_things,
                                                               {rows - clusters, rows, differing_});
  if (!time) return;
  refuse(examples_[*time], {Relation::events, "they differ in " + in_quotes(names[*time])});
}

void Removal::tell(bool model_is_kept) const {
  twins_.tell("two things", "If they are one, say so with rinse.decide.");
  const char* identify =
      "To purge those that were entered twice, name what they share in "
      "rinse.set_table(..., identified_by => ...).";
  events_.tell("events", identify);
  if (reading_.relation == Relation::events || reading_.relation == Relation::variants) {
    if (!model_is_kept) return;
    notice(fmt::format("rows that are alike are taken as {}, since {}", name_of(reading_.relation),
                       reading_.why),
           identify);
  } else if (!is_stated() && some_go_unasked_) {
    notice(fmt::format("rows of {} that are alike are taken as records of one thing",
                       in_quotes(table_.name())),
           fmt::format("If they are its orders or payments, call rinse.undo and then {}.",
                       stating("events")));
  }
}

}  // namespace rinse::pg
