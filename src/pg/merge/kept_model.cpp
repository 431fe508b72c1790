#include "pg/merge/kept_model.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/column/hash.h"
#include "pg/runtime/notice.h"
#include "pg/sql/query.h"
#include "pg/store/settings.h"
#include "pg/store/side_table.h"

namespace rinse::pg {
namespace {

// A model of fewer rows is hardly more than a guess, and yields once they have doubled.
constexpr uint64_t rows_to_trust = 100;
// Relearning is due when the rows have multiplied by so much, or so many verdicts have been added.
constexpr uint64_t growth_to_relearn = 3;
constexpr uint64_t verdicts_to_relearn = 10;

std::string as_set(std::vector<std::string> texts) {
  std::ranges::sort(texts);
  return '{' + joined(texts, ",", quote_text) + '}';
}

int64_t digest_of_arguments(const Matching& matching) {
  return static_cast<int64_t>(
      hash(fmt::format("{} {} {} {}", matching.columns ? as_set(*matching.columns) : "",
                       quote_text(matching.sources.column), as_set(matching.sources.distinct),
                       matching.model ? match::to_json(*matching.model) : "")));
}

}  // namespace

std::string table_settings_of(const Source& source) {
  const semantics::TableSetting table = store::table_setting(source);
  std::string text;
  if (table.rows_are) text += name_of(*table.rows_are);
  if (table.identified_by) text += as_set(*table.identified_by);
  return text;
}

std::string settings_of(const Source& source) {
  std::string text = table_settings_of(source);
  std::map<int, semantics::Setting> settings = store::column_settings(source);
  for (const SourceColumn& column : source.columns()) {
    semantics::Setting& setting = settings[column.number];
    setting.leave_alone = false;
    if (setting == semantics::Setting()) continue;
    const semantics::Conventions& written = setting.conventions;
    text +=
        fmt::format(" {} {} {} {} {} {} {}", quote_text(column.name),
                    setting.holds ? name_of(*setting.holds) : "", setting.reads_as,
                    static_cast<int>(written.date_order), static_cast<int>(written.decimal_mark),
                    written.first_year.value_or(0), as_set(written.missing));
  }
  return text;
}

KeptModel::KeptModel(const Source& holder, std::string purpose, const Source& source,
                     const Matching& matching)
    : holder_(holder),
      purpose_(std::move(purpose)),
      source_(source),
      matching_(matching),
      arguments_(digest_of_arguments(matching)),
      settings_(static_cast<int64_t>(hash(settings_of(source)))) {
  if (const auto table = store::find_side_table(holder, purpose_)) {
    store::require_same_owner(holder, purpose_, *table);
    if (!matching.relearn) read(*table);
  }
}

void KeptModel::read(const Source& table) {
  const auto stored =
      sql::query<std::string, int64_t, int64_t, std::vector<std::string>, uint64_t, uint64_t>(
          "SELECT model, arguments, settings, columns, row_count, verdicts FROM " +
              table.sql_name(),
          {}, sql::Sees::latest);
  if (stored.empty()) return;
  const auto& [json, arguments, settings, columns, rows, verdicts] = stored[0];
  kept_ = match::model_from_json(json);
  basis_ = {columns, rows, verdicts};
  const std::string why = arguments != arguments_ ? "it was learned with other arguments"
                          : settings != settings_ ? "set_table or set_column now says otherwise"
                                                  : why_unusable();
  if (why.empty()) {
    basis_.shares =
        sql::query<double>("SELECT unnest(shares) FROM " + table.sql_name(), {}, sql::Sees::latest);
    draw_.emplace(names_of(source_.columns()), *kept_);
    return;
  }
  kept_.reset();
  notice(fmt::format("the model in {} is learned anew, since {}", in_quotes(table.name()), why),
         "Rows that have not changed may now match otherwise.");
}

std::string KeptModel::why_unusable() const {
  for (const std::string& name : kept_->columns(0)) {
    if (source_.find_column(name) == nullptr)
      return fmt::format("{} no longer has {}", in_quotes(source_.name()), in_quotes(name));
  }
  if (basis_.rows >= rows_to_trust) return {};
  const uint64_t more = sql::execute(
      fmt::format("SELECT FROM {} OFFSET $1 LIMIT 1", source_.sql_name()), {2 * basis_.rows});
  return more == 0 ? "" : fmt::format("it has seen only {} rows", basis_.rows);
}

std::string KeptModel::why_out_of_date(const Basis& now) const {
  const std::optional<match::Model>& given = matching_.model;
  if (given && given->has_weights() && given->is_counted()) return {};
  if (now.rows >= growth_to_relearn * basis_.rows)
    return fmt::format("it was learned from {} rows, and there are now {}", basis_.rows, now.rows);
  if (std::string why = merge::why_drifted(*kept_, basis_.shares, now.shares); !why.empty())
    return why;
  if (given && given->has_weights()) return {};
  if (now.verdicts >= basis_.verdicts + verdicts_to_relearn) {
    return fmt::format("{} later verdicts bind their own pairs, but have not corrected it",
                       now.verdicts - basis_.verdicts);
  }
  if (matching_.columns || (given && !given->comparisons.empty())) return {};
  for (const std::string& name : now.columns) {
    if (std::ranges::count(basis_.columns, name) == 0)
      return fmt::format("it does not compare the new column {}", in_quotes(name));
  }
  return {};
}

MatchRequest KeptModel::request() const {
  return {.columns = kept_ ? std::nullopt : matching_.columns,
          .key = matching_.key,
          .model = kept_ ? kept_ : matching_.model,
          .sources = matching_.sources,
          .threshold = matching_.threshold};
}

void KeptModel::check(uint64_t rows, uint64_t verdicts) const {
  if (!kept_) return;
  const std::string why =
      why_out_of_date({names_of(source_.columns()), rows, verdicts, draw_->shares()});
  if (why.empty()) return;
  notice(fmt::format("the model kept for {} is out of date: {}", in_quotes(holder_.name()), why),
         "Call once with relearn => true. Rows that have not changed may then match otherwise.");
}

void KeptModel::observe(const Matches& matches) {
  if (kept_ || matches.rows() == 0 || matches.model().comparisons.empty()) return;
  match::Model model = matches.model();
  // A threshold holds for one call.
  model.threshold = matching_.model ? matching_.model->threshold : match::Model().threshold;
  // As later runs will read it.
  learned_ = match::model_from_json(match::to_json(model));
  basis_ = {names_of(source_.columns()), matches.rows(), matches.verdict_count()};
  draw_.emplace(basis_.columns, *learned_);
}

void KeptModel::save() const {
  if (kept_ || purpose_.empty()) return;
  std::optional<Source> table = store::find_side_table(holder_, purpose_);
  if (table) sql::execute("DELETE FROM " + table->sql_name(), {}, sql::Sees::latest);
  if (!learned_) return;
  if (!table) {
    table.emplace(store::create_beside(
        holder_, store::free_name_for(holder_, purpose_),
        R"(model pg_catalog.jsonb NOT NULL, arguments bigint NOT NULL, settings bigint NOT NULL,
           columns pg_catalog.text[] NOT NULL, row_count bigint NOT NULL, verdicts bigint NOT NULL,
           shares double precision[] NOT NULL,
           learned_at timestamp with time zone NOT NULL DEFAULT pg_catalog.now())",
        {}));
    store::record_side_table(holder_, purpose_, *table, store::Fate::goes_with_source);
    notice(fmt::format("the model for {} is kept in the new table {}", in_quotes(holder_.name()),
                       in_quotes(table->name())));
  }
  const merge::ValueShares shares = draw_->shares();
  sql::execute(
      fmt::format("INSERT INTO {} VALUES ($1::jsonb, $2, $3, $4, $5, $6, $7)", table->sql_name()),
      {match::to_json(*learned_), arguments_, settings_, basis_.columns, basis_.rows,
       basis_.verdicts, array(std::vector<Value>(shares.begin(), shares.end()), FLOAT8OID)});
}

}  // namespace rinse::pg
