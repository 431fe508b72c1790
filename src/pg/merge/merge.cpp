// Golden records.
//
// A merge keeps all that it has learned of the whole table: the model, and the habits by which
// survivors are chosen. While those and the arguments stay the same, a cluster's record depends on
// the rows around it alone, and a later run resolves only what the changes can reach. Otherwise it
// resolves all rows, and builds the index of keys anew.
#include <fmt/core.h>

#include "core/column/hash.h"
#include "pg/match/arguments.h"
#include "pg/merge/kept_model.h"
#include "pg/merge/key_index.h"
#include "pg/merge/source_rows.h"
#include "pg/merge/statistics.h"
#include "pg/merge/survivors.h"
#include "pg/merge/writer.h"
#include "pg/runtime/rows.h"
#include "pg/sql/as_text.h"
#include "pg/store/run.h"

namespace rinse::pg {
namespace {

// Raise it when a release gives a row other keys, or a cluster another record.
constexpr int edition_of_merging = 1;

std::vector<merge::Wish> wishes_argument(Args args, int index) {
  if (args.is_null(index)) return {};
  const Value json(args.datum(index), JSONBOID);
  if (sql::query_one<std::string>("SELECT jsonb_typeof($1)", {json}) != "object") {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE, "keep must be an object of columns and survivors",
        R"json(Write it as {"name": "longest", "street, city": "latest(updated_at)"}.)json");
  }
  std::vector<merge::Wish> wishes;
  for (const auto& [columns, rule] : sql::query<std::string, std::string>(
           "SELECT key, coalesce(value, 'null') FROM jsonb_each_text($1)", {json})) {
    wishes.push_back({columns, rule});
  }
  return wishes;
}

class Merge {
 public:
  Merge(const Source& source, const MergeTarget& target, const Matching& matching,
        std::span<const merge::Wish> wishes)
      : source_(source),
        target_(target),
        key_(target.key),
        matching_(matching),
        wishes_(wishes),
        model_(target.golden, "model", source, matching),
        last_(MergeStatistics::read(target.golden)),
        now_(last_),
        verdicts_(verdicts_on(source, key_)) {}

  MergeCounts run(int64_t run_id) {
    require_known_members(target_, source_);
    require_last_verdicts();
    if (model_.is_in_use()) habits_ = kept_habits();
    Resolution resolution(source_);
    const auto see = [&](int64_t digest, std::span<const Cell> cells) {
      model_.see(digest, cells);
    };
    std::optional<uint64_t> rows;
    if (can_follow_changes()) {
      rows = resolve_changes(
          source_, target_,
          {complete_model(), verdicts_, last_.layout, last_.members, most_rows_for_habits()}, see,
          resolution);
    }
    if (!rows) rows = resolve_all(resolution);
    const MergeTerms terms{model_.model(), verdicts_, *habits_,
                           plan_for(source_, key_, habits_->plan, wishes_)};
    merge::NewEntries entries;
    const MergeCounts counts =
        write_records(source_, target_, terms, resolution, run_id, entries, see);
    model_.check(*rows, verdicts_.size());
    model_.save();
    now_.members = *rows;
    now_.verdicts = verdicts_.size();
    index(resolution, entries);
    return counts;
  }

 private:
  // Verdicts go with their table. Without them, what a person has kept apart would be fused.
  void require_last_verdicts() const {
    if (last_.verdicts == 0 || verdicts_.size() > 0 || matching_.relearn) return;
    const std::optional<Source> last_source = last_source_of(target_.golden);
    if (last_source && last_source->oid() == source_.oid()) return;
    throw Error(
        ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
        fmt::format("{} has been made anew, without the verdicts that {} was merged by",
                    in_quotes(source_.name()), in_quotes(target_.golden.name())),
        "Decide those pairs again, or pass relearn => true to merge without them. A table that is "
        "reloaded after TRUNCATE keeps its verdicts.");
  }

  int64_t digest_of_columns() const {
    const std::string columns = joined(source_.columns(), ",", [](const SourceColumn& column) {
      return quote_name(column.name) + sql::base_type(column);
    });
    return static_cast<int64_t>(hash(columns + settings_of(source_), edition_of_merging));
  }

  int64_t digest_of_terms() const {
    std::string terms = column_list(key_.columns) + column_list(source_.primary_key());
    if (model_.model() != nullptr) terms += match::to_json(complete_model());
    for (const merge::Wish& wish : wishes_)
      terms += quote_text(wish.columns) + quote_text(wish.rule);
    uint64_t digest = hash(terms, now_.columns);
    for (const std::string& text : now_.habits) digest = hash(text, digest);
    return static_cast<int64_t>(digest | 1);
  }

  // With this call's threshold.
  match::Model complete_model() const {
    match::Model model = *model_.model();
    model.threshold = matching_.threshold.value_or(model.threshold);
    return model;
  }

  uint64_t most_rows_for_habits() const { return 2 * last_.rows; }

  // They last until there are more rows than that, or an empty column is no longer so.
  std::optional<merge::Habits> kept_habits() const {
    if (last_.columns != digest_of_columns()) return std::nullopt;
    std::optional<merge::Habits> habits =
        merge::habits_from(last_.habits, source_.columns().size());
    if (!habits) return habits;
    std::string filled;
    for (size_t i = 0; i < habits->columns.size(); ++i) {
      if (habits->columns[i].is_empty)
        filled += fmt::format(" OR num_nulls({}) = 0", quote_name(source_.columns()[i].name));
    }
    if (filled.empty()) return habits;
    stream(fmt::format("SELECT FROM {} WHERE false{} LIMIT 1", source_.sql_name(), filled),
           [&](TupleTableSlot& /*row*/) { habits.reset(); });
    return habits;
  }

  bool can_follow_changes() const {
    // Stale entries pile up, and new ones scatter the buckets.
    constexpr uint64_t few_entries = 10'000;
    return habits_ && target_.former_key.empty() && !target_.key_is_retyped &&
           model_.model()->blocking.sorted_neighborhood.empty() &&
           last_.added <= last_.built / 2 + few_entries && last_.terms == digest_of_terms() &&
           is_whole(target_.keys, last_.layout, last_.built + last_.added);
  }

  // Returns the number of rows.
  uint64_t resolve_all(Resolution& resolution) {
    // First, since its refusal names the memory for both steps.
    const bool had_habits = habits_.has_value();
    if (!had_habits) habits_ = learn_habits(source_, key_).habits;
    uint64_t rows = 0;
    {
      Matches matches(source_, model_.request());
      model_.observe(matches);
      rows = matches.rows();
      matches.for_each_member(
          [&](const match::Member& row) { resolution.rows.add_cluster(row.key, row.cluster); });
    }
    if (!had_habits || rows > most_rows_for_habits()) {
      if (had_habits) habits_ = learn_habits(source_, key_).habits;
      now_ = {merge::to_texts(*habits_), digest_of_columns(), rows};
    }
    now_.terms = digest_of_terms();
    read_all(source_, target_, resolution);
    return rows;
  }

  void index(const Resolution& resolution, merge::NewEntries& entries) {
    const uint64_t held = resolution.scope ? now_.built + now_.added : 0;
    if (resolution.scope) {
      if (entries.size() == 0 && now_.members == last_.members && now_.verdicts == last_.verdicts)
        return;
      now_.added += entries.size();
    } else {
      sql::execute("DELETE FROM " + target_.keys.sql_name());
      now_.layout = merge::KeyLayout::for_entries(entries.size());
      now_.built = entries.size();
      now_.added = 0;
    }
    if (entries.size() > 0)
      write_entries(target_.keys, now_.layout, held, *model_.model(), entries,
                    resolution.crowded_keys);
    now_.write(target_.golden);
  }

  const Source& source_;
  const MergeTarget& target_;
  RowKey key_;
  const Matching& matching_;
  std::span<const merge::Wish> wishes_;
  KeptModel model_;
  MergeStatistics last_;
  MergeStatistics now_;
  merge::KeyedVerdicts verdicts_;
  std::optional<merge::Habits> habits_;
};

}  // namespace

RINSE_FUNCTION(merge) {
  const Source source(args.oid(0));
  const RowKey key = RowKey::lasting(source, args.optional_text(4));
  const std::vector<merge::Wish> wishes = wishes_argument(args, 2);
  // So that a slip in `keep` is found before the matching, not after it.
  plan_for(source, key, {}, wishes);
  const Matching matching{.columns = args.optional_texts(3),
                          .key = std::optional<std::string>(args.optional_text(4)),
                          .threshold = threshold_argument(args, 5),
                          .model = model_argument(args, 6),
                          .sources = sources_argument(args, 7, source),
                          .relearn = !args.is_null(9) && args.boolean(9)};
  const MergeTarget target = open_target(source, key.columns, args.text(1));
  const store::Run run("merge", target.golden);

  MergeCounts counts{};
  sql::with_fresh_snapshot([&] { counts = Merge(source, target, matching, wishes).run(run.id()); });
  finish_target(target, source, counts.next_id);
  run.finish({{"created", counts.created},
              {"changed", counts.changed},
              {"fused", counts.fused},
              {"split", counts.split},
              {"unchanged", counts.unchanged},
              {"removed", counts.removed},
              {"resolved", counts.resolved}});
  return row(args, {counts.created, counts.changed, counts.fused, counts.split, counts.unchanged,
                    counts.removed, run.id()});
}

}  // namespace rinse::pg
