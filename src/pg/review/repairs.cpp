// Deciding on kept suggestions, and making those that are accepted.
//
// A decision is stored twice: with its cell, and among the decisions that rinse.repair obeys. Those
// are about values. One that is meant for a single row also rests on that row's key.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/host.h"
#include "pg/repair/decisions.h"
#include "pg/repair/replacements.h"
#include "pg/review/suggestions.h"
#include "pg/runtime/rows.h"
#include "pg/runtime/text_input.h"
#include "pg/sql/as_text.h"
#include "pg/sql/reader.h"
#include "pg/sql/statement.h"
#include "pg/store/side_table.h"

namespace rinse::pg::review {
namespace {

using repair::Action;

Cell cell_of(const std::optional<std::string>& text) { return text ? Cell(*text) : Cell(); }

size_t place_in(const Source& source, std::string_view column) {
  return &source.column(column) - source.columns().data();
}

const char* status_after(Action action) {
  return action == Action::replace ? "accepted" : action == Action::keep ? "rejected" : "open";
}

std::string name_of_cell(const Suggestion& cell) {
  return fmt::format("{} of row {}", in_quotes(cell.column), in_quotes(cell.key));
}

// `place` differs from cell to cell.
void add_decision(Decisions& decisions, const Findings& findings, const Suggestion& cell,
                  uint64_t place, bool is_for_row) {
  const Source& source = findings.source();
  const ScratchContext scratch;
  std::vector<size_t> given;
  for (const std::string& name : cell.given_columns) given.push_back(place_in(source, name));
  std::string values = repair::packed(texts_of(parsed(cell.given_values, TEXTARRAYOID).datum));
  if (is_for_row) {
    for (const SourceColumn& column : findings.key().columns) {
      given.push_back(place_in(source, column.name));
      repair::pack(cell_of(cell.row->cell(findings.reviewer(), column.name)), values);
    }
  }
  const repair::Finding finding{
      choose<repair::Fault>(cell.kind),
      choose<repair::Basis>(cell.basis),
      cell.has_suggestion ? std::optional(cell_of(cell.suggestion)) : std::nullopt,
      cell.reason,
      cell_of(cell.against),
      given};
  decisions.add({place, cell.key, place_in(source, cell.column), cell_of(cell.value), finding,
                 values, false, false});
}

// One call of decide_repairs.
class Choice {
 public:
  Choice(const Suggestions& kept, const store::Run& run, Action action)
      : kept_(kept),
        findings_(kept.findings()),
        run_(run),
        action_(action),
        decisions_(findings_.source(), action) {}

  void of_group(int64_t group_id) {
    const auto found =
        findings_.query<bool>(fmt::format("SELECT true FROM {} g WHERE group_id = $1 AND {}",
                                          kept_.groups(), kept_.is_shown()),
                              {group_id});
    if (found.empty()) store::refuse_stale("the list of suggestions");
    decide(action_ == Action::review ? "c.group_id = $2 AND c.status <> 'applied'"
                                     : "c.group_id = $2 AND c.status = 'open'",
           {group_id}, false);
  }

  void of_cells(const std::vector<std::string>& ids) {
    decide("c.suggestion_id = ANY ($2)", {ids}, true);
    if (seen_ < std::set(ids.begin(), ids.end()).size())
      store::refuse_stale("the list of suggestions");
  }

  void of_own_value(const std::string& id, std::optional<std::string> value) {
    own_value_.emplace(std::move(value));
    of_cells({id});
    own_value_.reset();
  }

  // Half a move would lose a value, so the cell at its other end shares its fate.
  void finish() {
    if (!moved_keys_.empty()) {
      decide(R"(g.kind = 'misplaced' AND c.status <> 'applied'
                AND (c.key, rinse.column_of(g.source_column)) IN (SELECT unnest($2), unnest($3)))",
             {std::exchange(moved_keys_, {}), std::exchange(moved_to_, {})}, true);
    }
    decisions_.store();
    if (cells == 0) return;
    const Source& source = findings_.source();
    logged_.table = source.oid();
    logged_.count = cells;
    logged_.details = sql::query_one<Value>(
        "SELECT $1 || jsonb_build_object('former', ARRAY(SELECT unnest($2)::jsonb))",
        {decisions_.details(), former_});
    store::log_decision(source, run_, logged_);
  }

  uint64_t cells = 0;
  uint64_t stale = 0;

 private:
  void decide(std::string_view condition, const sql::Parameters& parameters, bool are_named) {
    kept_.for_each_batch(condition, parameters, "", batch_size, [&](std::vector<Suggestion>& batch) {
      const ScratchContext scratch;
      std::vector<std::string> ids;
      for (Suggestion& cell : batch) {
        ++seen_;
        if (own_value_ ? takes_own_value(cell) : admits(cell, are_named))
          ids.push_back(add(cell, are_named));
      }
      for (
          std::string& state : findings_.query<std::string>(
              fmt::format(
                  R"(SELECT jsonb_build_object('id', suggestion_id, 'status', status, 'by', decided_by,
                                                        'at', decided_at, 'run', decided_in, 'own', own_value::text)
                              FROM {} c WHERE suggestion_id = ANY ($1) AND {} AND status <> 'open')",
                  kept_.cells(), findings_.is_ours()),
              {ids})) {
        former_.push_back(std::move(state));
      }
      kept_.update(
          "status = $2, decided_by = $3, decided_at = $4, decided_in = $5, own_value = $6",
          "suggestion_id = ANY ($1)",
          {ids, status_after(action_), findings_.reviewer().name(), decisions_.time(), run_.id(),
           own_value_ ? sql::text_array({{cell_of(*own_value_)}}) : null_of(TEXTARRAYOID)});
      report_progress("deciding on suggestions", cells);
      return true;
    });
  }

  bool admits(const Suggestion& cell, bool is_named) {
    if (cell.status == status_after(action_)) return false;
    if (cell.status == "applied" && action_ == Action::replace) return false;
    const std::string what = name_of_cell(cell);
    if (cell.status == "applied" || cell.is_stale(findings_.reviewer())) {
      if (is_named) store::refuse_stale(what);
      ++stale;
      return false;
    }
    if (action_ != Action::replace || cell.has_suggestion) return true;
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "there is no suggestion to accept for " + what,
                "Reject it if the value is right, or else correct the table.");
  }

  bool takes_own_value(Suggestion& cell) {
    const SourceColumn& column = findings_.source().column(cell.column);
    if (std::ranges::count(findings_.key().columns, column.name, &SourceColumn::name) > 0) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                  fmt::format("the key {} cannot be corrected here", in_quotes(column.name)),
                  "It is how the review knows the row.");
    }
    // This refuses what the column's type, length or domain cannot hold.
    if (*own_value_)
      findings_.reviewer().as_owner([&] { TextInput(column.type, column.typmod)(**own_value_); });
    *own_value_ = sql::query_one<std::optional<std::string>>(
        fmt::format("SELECT rinse.stable_text({})", sql::from_text("$1", column)),
        {nullable_text(*own_value_)});
    if (cell.is_own && cell.suggestion == *own_value_) return false;
    if (cell.status == "applied" || cell.is_stale(findings_.reviewer()))
      store::refuse_stale(name_of_cell(cell));
    if (cell.value == *own_value_) {
      throw Error(ERRCODE_INVALID_PARAMETER_VALUE, name_of_cell(cell) + " has this value already",
                  "Reject the suggestion to say that it is right.");
    }
    cell.suggestion = *own_value_;
    cell.has_suggestion = cell.is_own = true;
    return true;
  }

  std::string add(const Suggestion& cell, bool is_named) {
    // What is decided about a value would reach rows that the reviewer cannot see.
    const bool must_name_row = cell.is_own || !findings_.reviewer().sees_all_rows();
    const bool is_for_row = must_name_row || (is_named && cell.has_twins);
    add_decision(decisions_, findings_, cell, places_++, is_for_row);
    if (action_ == Action::review && cell.has_twins && !must_name_row)
      add_decision(decisions_, findings_, cell, places_++, !is_for_row);
    if (cell.kind == "misplaced" && cell.against && !own_value_) {
      moved_keys_.push_back(cell.key);
      moved_to_.push_back(*cell.against);
    }
    if (cells++ == 0) {
      logged_ = {own_value_                   ? "correct_repair"
                 : action_ == Action::review  ? "reopen_repairs"
                 : action_ == Action::replace ? "accept_repairs"
                                              : "reject_repairs",
                 InvalidOid,
                 findings_.source().column(cell.column).number,
                 {cell.key},
                 cell.value,
                 cell.suggestion};
    }
    return cell.id;
  }

  const Suggestions& kept_;
  const Findings& findings_;
  const store::Run& run_;
  Action action_;
  Decisions decisions_;
  // With the first cell as its example.
  store::LoggedDecision logged_;
  // What had been decided of these cells, each as JSON.
  std::vector<std::string> former_;
  std::vector<std::string> moved_keys_;
  std::vector<std::string> moved_to_;
  std::optional<std::optional<std::string>> own_value_;
  uint64_t seen_ = 0;
  uint64_t places_ = 0;
};

// A SELECT of each accepted cell: the number of its row, its key, column, value and suggestion, and
// whether it is `stale` or else `overruled`. Of two changes that each rest on the other's old
// value, only the later is made. Nor is one that rinse.reject_repairs has been called for since.
std::string accepted_cells(const Suggestions& kept,
                           const std::optional<std::vector<std::string>>& ids) {
  const Findings& findings = kept.findings();
  const Source& source = findings.source();
  const std::optional<Source> decisions = find_decisions(source);
  const store::ShownCells now(source.columns(), "t");
  const std::string is_chosen =
      !ids
          ? "true"
          : fmt::format(
                R"((c.suggestion_id = ANY (ARRAY[{0}]::text[]) OR g.kind = 'misplaced' AND c.key IN (
            SELECT key FROM {1} WHERE suggestion_id = ANY (ARRAY[{0}]::text[]))))",
                joined(*ids, ", ", quote_text), kept.cells());
  const std::string is_rejected =
      !decisions
          ? "false"
          : fmt::format(
                R"(EXISTS (SELECT FROM {} d WHERE NOT d.accepted AND d.source_column = a.source_column
                   AND ARRAY[d.value] = ARRAY[a.value] AND d.given_values = a.given_values
                   AND d.given_columns::int8[] = a.given_columns::int8[]
                   AND d.decided_at > coalesce(a.decided_at, '-infinity')))",
                decisions->sql_name());
  return fmt::format(
      R"(WITH a AS MATERIALIZED (
           SELECT c.*, g.source_column, g.given_columns, g.kind, n.name,
                  NOT EXISTS (SELECT FROM {table} t WHERE {has_key}
                                AND ({cells})[array_position({names}, n.name)] IS NOT DISTINCT FROM
                                      c.value COLLATE "C"
                                AND (c.own_value IS NOT NULL OR NOT EXISTS (
                                  SELECT FROM unnest(g.given_columns, c.given_values) v (given, was)
                                  WHERE ({cells})[array_position({names}, rinse.column_of(v.given))]
                                          IS DISTINCT FROM v.was COLLATE "C"))) AS stale
           FROM {kept} c JOIN {groups} g USING (group_id), rinse.column_of(g.source_column) n (name)
           WHERE c.status = 'accepted' AND {shown} AND {chosen})
         SELECT dense_rank() OVER (ORDER BY key), key, name, value,
                CASE WHEN own_value IS NULL THEN suggestion ELSE own_value[1] END,
                stale OR kind = 'misplaced' AND key IN (SELECT key FROM a WHERE kind = 'misplaced' AND stale),
                {rejected} OR suggestion_id IN (
                  SELECT one.suggestion_id FROM a one JOIN a other USING (key)
                  WHERE 'misplaced' NOT IN (one.kind, other.kind)
                    AND one.source_column::int8 = ANY (other.given_columns::int8[])
                    AND other.source_column::int8 = ANY (one.given_columns::int8[])
                    AND (other.decided_at > one.decided_at OR other.decided_at = one.decided_at
                         AND (other.confidence, other.name) > (one.confidence, one.name)))
         FROM a)",
      fmt::arg("table", source.sql_name()), fmt::arg("has_key", findings.has_key("c.key")),
      fmt::arg("cells", now.cells), fmt::arg("names", now.names), fmt::arg("kept", kept.cells()),
      fmt::arg("groups", kept.groups()), fmt::arg("shown", kept.is_shown()),
      fmt::arg("rejected", is_rejected), fmt::arg("chosen", is_chosen));
}

// The ids to apply. Row security may have hidden a row since its suggestion was accepted.
std::optional<std::vector<std::string>> ids_in_reach(const Suggestions& kept,
                                                     std::optional<std::vector<std::string>> ids) {
  if (kept.findings().reviewer().sees_all_rows()) return ids;
  std::vector<std::string> visible;
  kept.for_each_batch(ids ? "c.suggestion_id = ANY ($2)" : "c.status = 'accepted'",
                      {ids.value_or(std::vector<std::string>())}, "", batch_size,
                      [&](std::vector<Suggestion>& batch) {
                        for (Suggestion& cell : batch) visible.push_back(std::move(cell.id));
                        return true;
                      });
  return visible;
}

// Gives a cell the decision that it had before, from an element of the log's "former".
void restore_decision(const Suggestions& kept, int64_t run_id, const Value& former) {
  const Findings& findings = kept.findings();
  if (kept.update(R"(status = $1->>'status', decided_by = $1->>'by',
                     decided_at = ($1->>'at')::timestamptz, decided_in = ($1->>'run')::int8,
                     own_value = ($1->>'own')::text[])",
                  "suggestion_id = $1->>'id' AND decided_in = $2 AND status <> 'applied'",
                  {former, run_id}) == 0) {
    return;
  }
  kept.for_each_batch(
      "c.suggestion_id = $2->>'id'", {former}, "", 2, [&](std::vector<Suggestion>& batch) {
        for (const Suggestion& cell : batch) {
          if (!cell.row) continue;
          std::optional<int64_t> time;
          if (cell.decided_at) time = DatumGetInt64(parsed(*cell.decided_at, TIMESTAMPTZOID).datum);
          Decisions decisions(findings.source(),
                              cell.status == "accepted" ? Action::replace : Action::keep, time);
          add_decision(decisions, findings, cell, 0,
                       cell.has_twins || cell.is_own || !findings.reviewer().sees_all_rows());
          decisions.store();
        }
        return false;
      });
}

}  // namespace

uint64_t count_repairs(const Reviewer& reviewer, std::optional<uint64_t> up_to) {
  const Findings findings = Findings::required(reviewer, Work::repairs);
  const Suggestions kept(findings);
  return findings
      .query<uint64_t>(fmt::format(R"(SELECT coalesce(sum(open), 0) FROM (
                                        SELECT open FROM {} g WHERE open > 0 AND {} ORDER BY group_id{}) g)",
                                   kept.groups(), kept.is_shown(), limit_clause(up_to)))
      .at(0);
}

uint64_t take_back_choice_of_repairs(const Reviewer& reviewer, const Entry& entry) {
  lock_findings(reviewer.source(), Work::repairs);
  const uint64_t forgotten = forget_decisions(reviewer.source(), entry.details);
  const std::optional<Findings> findings = Findings::last(reviewer, Work::repairs);
  if (!findings) return forgotten;
  const Suggestions kept(*findings);
  if (!findings
           ->query<bool>(
               fmt::format(
                   "SELECT true FROM {} WHERE decided_in = $1 AND status = 'applied' LIMIT 1",
                   kept.cells()),
               {entry.run_id})
           .empty()) {
    throw Error(ERRCODE_OBJECT_IN_USE, "these repairs have been applied", "Take that back first.");
  }
  uint64_t changed = 0;
  for (const Value& former :
       sql::query<Value>("SELECT jsonb_array_elements($1->'former')", {entry.details})) {
    restore_decision(kept, entry.run_id, former);
    ++changed;
  }
  constexpr std::string_view undecided =
      "status = 'open', decided_by = NULL, decided_at = NULL, decided_in = NULL, own_value = NULL";
  changed += kept.update(undecided, "decided_in = $1", {entry.run_id});
  // Later findings came with what had been accepted.
  if (forgotten > 0 && findings->run_id() > entry.run_id) {
    changed +=
        kept.update(undecided,
                    fmt::format(R"(status = 'accepted' AND decided_in IS NULL AND NOT EXISTS (
                         SELECT FROM {} d WHERE d.accepted AND d.given_values[:cardinality(c.given_values)] = c.given_values
                           AND ARRAY[d.value, d.suggestion] = ARRAY[c.value, c.suggestion]))",
                                find_decisions(reviewer.source()).value().sql_name()),
                    {});
  }
  return changed > 0 ? changed : forgotten;
}

uint64_t take_back_repairs(const Reviewer& reviewer, const Entry& entry) {
  lock_findings(reviewer.source(), Work::repairs);
  uint64_t restored = 0;
  reviewer.as_owner([&] {
    restored =
        sql::query_one<uint64_t>("SELECT cells_restored FROM rinse.undo($1)", {entry.run_id});
  });
  if (const std::optional<Findings> findings = Findings::last(reviewer, Work::repairs))
    Suggestions(*findings).update("status = 'accepted', applied_in = NULL", "applied_in = $1",
                                  {entry.run_id});
  return restored;
}

RINSE_FUNCTION(find_repairs) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings(reviewer, Work::repairs,
                          std::optional<std::string>(args.optional_text(1)));
  lock_findings(reviewer.source(), Work::repairs);
  const store::Run run("find_repairs", reviewer.source());
  uint64_t found = 0;
  sql::with_fresh_snapshot([&] { found = Suggestions::find(findings); });
  findings.save(run, found, std::nullopt);
  const Suggestions kept(findings);
  found = findings
              .query<uint64_t>(fmt::format("SELECT coalesce(sum(cells), 0) FROM {} g WHERE {}",
                                           kept.groups(), kept.is_shown()))
              .at(0);
  run.finish({{"found", found}});
  return row(args, {found, run.id()});
}

RINSE_FUNCTION(repair_groups) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::repairs);
  const Suggestions kept(findings);
  std::string wanted = "group_id > " + after_argument(args, 1);
  if (!args.is_null(3)) wanted += fmt::format(" AND {} > 0", name_of(args.choice<CellStatus>(3)));
  // The example's row may have become hidden since.
  if (!reviewer.sees_all_rows()) {
    std::vector<std::string> keys = findings.query<std::string>(fmt::format(
        "SELECT DISTINCT key FROM {} g WHERE {} AND {}", kept.groups(), kept.is_shown(), wanted));
    const auto rows = findings.rows(keys);
    std::string gone;
    for (size_t i = 0; i < keys.size(); ++i) gone += rows[i] ? "" : ", " + quote_text(keys[i]);
    if (!gone.empty()) wanted += fmt::format(" AND key NOT IN ({})", gone.substr(1));
  }
  const std::string query = fmt::format(
      R"(SELECT group_id, rinse.column_of(source_column), kind, basis, value, suggestion, has_suggestion,
                is_uniform, confidence, {}, cells, open, accepted, rejected, applied
         FROM {} g WHERE {} AND {} ORDER BY group_id{})",
      kept.reason("g"), kept.groups(), kept.is_shown(), wanted,
      limit_clause(args.optional_count(2)));
  const InIndexOrder planning;
  sql::as_role(findings.source().owner(), [&] { rows_of_query(args, query); });
  return Rows::done();
}

RINSE_FUNCTION(repair_cells) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::repairs);
  std::string wanted = args.is_null(1) ? "true" : fmt::format("c.group_id = ({})", args.int8(1));
  if (!args.is_null(4)) {
    wanted += fmt::format(" AND c.suggestion_id = ANY (ARRAY[{}]::text[])",
                          joined(args.texts(4), ", ", quote_text));
  }
  const std::string after(args.optional_text(2).value_or(""));
  uint64_t left = args.optional_count(3).value_or(UINT64_MAX);
  const Suggestions kept(findings);
  Rows rows(args);
  kept.for_each_batch(
      wanted, {}, after, std::min(left, batch_size), [&](std::vector<Suggestion>& batch) {
        for (const Suggestion& cell : batch) {
          const bool is_stale = cell.status != "applied" && cell.is_stale(reviewer);
          rows.add({cell.id, cell.group_id, cell.key, cell.column, cell.value, cell.suggestion,
                    cell.has_suggestion, cell.confidence, cell.reason,
                    is_stale ? "stale" : cell.status, cell.decided_by,
                    cell.decided_at ? parsed(*cell.decided_at, TIMESTAMPTZOID) : Value(),
                    cell.row ? parsed(cell.row->record, JSONBOID) : Value()});
          if (--left == 0) return false;
        }
        return true;
      });
  return Rows::done();
}

RINSE_FUNCTION(decide_repairs) {
  const Reviewer reviewer{Source(args.oid(0))};
  if (args.is_null(2) == args.is_null(3)) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, R"(give either "group_id" or "suggestion_ids")",
                "rinse.repair_groups and rinse.repair_cells list them.");
  }
  lock_findings(reviewer.source(), Work::repairs);
  const Findings findings = Findings::required(reviewer, Work::repairs);
  const Suggestions kept(findings);
  const store::Run run("decide_repairs", reviewer.source());
  Choice choice(kept, run,
                args.is_null(1)   ? Action::review
                : args.boolean(1) ? Action::replace
                                  : Action::keep);
  args.is_null(2) ? choice.of_cells(args.texts(3)) : choice.of_group(args.int8(2));
  choice.finish();
  run.finish({{"cells", choice.cells}, {"stale", choice.stale}});
  return row(args, {choice.cells, choice.stale, run.id()});
}

RINSE_FUNCTION(correct_repair) {
  const Reviewer reviewer{Source(args.oid(0))};
  lock_findings(reviewer.source(), Work::repairs);
  const Findings findings = Findings::required(reviewer, Work::repairs);
  const Suggestions kept(findings);
  const store::Run run("correct_repair", reviewer.source());
  Choice choice(kept, run, Action::replace);
  choice.of_own_value(std::string(args.text(1)), std::optional<std::string>(args.optional_text(2)));
  choice.finish();
  run.finish({{"changed", choice.cells}});
  return row(args, {choice.cells, run.id()});
}

RINSE_FUNCTION(apply_repairs) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source& source = reviewer.source();
  lock_findings(source, Work::repairs);
  const Findings findings = Findings::required(reviewer, Work::repairs);
  const Suggestions kept(findings);
  const store::Run run("apply_repairs", source);
  uint64_t accepted = 0;
  uint64_t stale = 0;
  uint64_t replaced = 0;
  const auto ids = ids_in_reach(kept, args.optional_texts(1));
  const auto apply = [&] {
    Replacements replacements(source);
    scan(accepted_cells(kept, ids), [&](const Batch& batch) {
      for (size_t i = 0; i < batch.rows(); ++i, ++accepted) {
        const auto field = [&](size_t column) { return batch.column(column)[i]; };
        if (field(5) == "true") ++stale;
        if (field(5) == "true" || field(6) == "true") continue;
        replacements.add(std::stoull(std::string(field(0))), field(1), place_in(source, field(2)),
                         field(3), field(4));
      }
    });
    replaced = replacements.make(ChangeLog(run), findings.key_name());
  };
  reviewer.as_owner([&] {
    lock_for_change(source);
    sql::with_fresh_snapshot(apply);
  });
  const uint64_t refused = accepted - stale - replaced;
  run.finish({{"replaced", replaced}, {"refused", refused}, {"stale", stale}});
  if (replaced > 0) {
    kept.update("status = 'applied', applied_in = $1",
                fmt::format(R"(status = 'accepted' AND suggestion_id IN (
                                 SELECT suggestion_id FROM {} s JOIN {} g USING (group_id), rinse.changes($1) done
                                 WHERE s.key = done.key COLLATE "C"
                                   AND rinse.column_of(source_column) = done.column_name))",
                            kept.cells(), kept.groups()),
                {run.id()});
    store::log_decision(source, run,
                        {.action = "apply_repairs", .table = source.oid(), .count = replaced});
  }
  return row(args, {replaced, refused, stale, run.id()});
}

}  // namespace rinse::pg::review
