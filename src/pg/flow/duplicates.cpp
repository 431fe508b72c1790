// The part of Builder that clusters BY duplicates, whole or around the changed rows.

#include <fmt/core.h>

#include "core/match/fit.h"
#include "pg/flow/builder.h"
#include "pg/flow/kept_keys.h"
#include "pg/flow/patch.h"
#include "pg/runtime/notice.h"
#include "pg/sql/reader.h"

namespace rinse::pg::flows {
namespace {

// In fewer rows, one change could move the frequencies, and counting them anew is quick.
constexpr uint64_t least_rows_to_keep_frequencies = 40'000;
// They are also counted anew once one row in so many has changed.
constexpr uint64_t changes_to_count_anew = 10;

// The JSON of BY duplicates (model => ...); empty without one.
std::string model_of(const flow::Method& method) {
  std::string model;
  for (const flow::Tokens& option : method.options) {
    if (option[0].value != "model") {
      throw ProgramError(option[0].offset,
                         fmt::format("duplicates has no option {}", in_quotes(option[0].value)),
                         "Write BY duplicates(columns, model => m). The model has the threshold.");
    }
    model = query<std::string>(
        fmt::format("SELECT ({})::text", sql_of(flow::Phrase(option).subspan(2))))[0];
  }
  return model;
}

void scan_compared(const std::string& from, const Names& columns, std::string_view key,
                   BatchConsumer consume) {
  const std::string list =
      joined(columns, "", [](const std::string& name) { return "t." + quote_name(name) + ", "; });
  sql::with_fresh_snapshot([&] {
    scan(fmt::format("SELECT {}t.{} FROM {} AS t", list, key, from), consume, sql::Author::user);
  });
}

// Of a table with rinse_key and these columns, a few megabytes at a time.
void for_each_piece(const std::string& table, const Names& names,
                    FunctionRef<void(const match::Table&)> visit) {
  const size_t most_bytes = std::min<size_t>(memory::available() / 32, 4 << 20);
  std::vector<Column> columns(names.size() + 1);
  size_t bytes = 0;
  const auto hand_over = [&] {
    for (size_t i = 0; i < names.size(); ++i) columns[i].name = names[i];
    if (bytes > 0) visit({std::span(columns).first(names.size()), columns.back()});
    columns = std::vector<Column>(names.size() + 1);
    bytes = 0;
  };
  scan_compared(table, names, "rinse_key", [&](const Batch& batch) {
    for (size_t i = 0; i < columns.size(); ++i) {
      columns[i].append(batch.column(i));
      for (const Cell cell : batch.column(i)) bytes += sizeof(Code) + cell.size();
    }
    if (bytes >= most_bytes) hand_over();
  });
  hand_over();
}

std::string labels_of(const flow::Duplicates& found, StepTables& tables,
                      FunctionRef<bool(Cell key)> is_wanted) {
  Labels labels(TEXTOID);
  found.for_each([&](const flow::Repeat& repeat) {
    if (repeat.doubt == nullptr && is_wanted(repeat.key)) labels.add(repeat.key, repeat.first);
  });
  return fmt::format("{0} UNION SELECT cluster, cluster FROM ({0}) AS l", labels.keep(tables));
}

// Nothing unless the table of keys has the very rows that the planner has matched.
std::optional<std::string> known_labels(const flow::KnownDuplicates& known, const std::string& keys,
                                        const Names& columns, const flow::Verdicts& verdicts,
                                        std::string_view model, StepTables& tables) {
  uint64_t digest = flow::digest_of(verdicts, model);
  flow::KeysByValues rows;
  for_each_piece(keys, columns, [&](const match::Table& some) {
    digest += flow::digest_of(some, verdicts);
    rows.add(some);
  });
  if (digest != known.digest) return std::nullopt;
  Labels labels(INT8OID);
  const bool has_all =
      known.found.label(rows, [&](Cell key, uint64_t cluster) { labels.add(key, cluster); });
  if (!has_all) return std::nullopt;
  return labels.keep(tables);
}

void tell_of_kept(const flow::Duplicates& found, const flow::Step& step,
                  FunctionRef<bool(Cell key)> is_wanted) {
  std::map<std::string_view, uint64_t> reasons;
  uint64_t kept = 0;
  found.for_each([&](const flow::Repeat& repeat) {
    if (repeat.doubt == nullptr || !is_wanted(repeat.key)) return;
    ++reasons[repeat.doubt->why];
    ++kept;
  });
  if (kept == 0) return;
  const auto commonest =
      std::ranges::max_element(reasons, {}, [](const auto& one) { return one.second; });
  notice(fmt::format("step {} keeps apart {} of the rows that match, since {}",
                     in_quotes(step.name), kept, commonest->first),
         "rinse.decide settles a pair, and BY learned clusters all that match.");
}

std::string table_of_ids(std::span<const flow::RowId> ids, StepTables& tables) {
  RowBuffer rows(std::array<Oid, 1>{INT8OID}, RowBuffer::Storage::spills);
  for (const flow::RowId id : ids) rows.add(std::array<Value, 1>{id});
  return fmt::format("(SELECT c0 AS row_id FROM {})", tables.keep(rows, "ids"));
}

}  // namespace

// Empty unless the step could find the neighbours of changed rows by this model.
Names Builder::columns_to_index(const match::Model& model) const {
  const bool depends_on_all_rows = model.reading.relation != match::Relation::records ||
                                   !model.blocking.sorted_neighborhood.empty();
  if (!may_patch() || numbered_ || !inputs_[0].is_step || is_corrected_ || depends_on_all_rows ||
      !model.has_weights() || step_.branches[0].inputs[0].with_replacements ||
      (!match::needs_no_fitting(model) && outcome_.rows_in < least_rows_to_keep_frequencies)) {
    return {};
  }
  const flow::Relation input = own_columns_of(inputs_[0]);
  Names names;
  for (const flow::Tokens& item : flow::learned_columns(step_.method, input)) {
    if (item.size() != 1 || !item[0].is_name() || input.find(item[0].value) == nullptr) return {};
    names.push_back(item[0].value);
  }
  return names;
}

std::string Builder::labels_of_duplicates(const std::string& keys) {
  const std::string given = model_of(step_.method);
  match::Options options;
  if (!given.empty()) options.model = match::model_from_json(given);
  const bool is_indexed = options.model && !columns_to_index(*options.model).empty();
  const KeptKeys kept(workspace_, outcome_, given);
  // The same rows are not counted again, so that a whole run gives what a patch did.
  std::optional<KeptFit> fit = is_indexed ? kept.fit(outcome_.fingerprint.inputs[0]) : std::nullopt;
  Names columns = names_of(source_named(keys).columns());
  columns.erase(columns.begin());

  const flow::KnownDuplicates* known = workspace_.known_duplicates;
  const std::optional<std::string> labels =
      known != nullptr ? known_labels(*known, keys, columns, verdicts_, given, tables_)
                       : std::nullopt;
  const bool is_known = labels.has_value();
  flow::Duplicates own;
  if (!is_known) {
    if (fit) options.model = match::model_from_json(fit->model);
    flow::ComparedRows compared(columns, nullptr, verdicts_);
    for_each_piece(keys, columns, [&](const match::Table& rows) { compared.add(rows); });
    if (compared.rows() > 1) own = flow::Duplicates(compared, options);
  }
  const flow::Duplicates& found = is_known ? known->found : own;
  const auto all = [](Cell /*key*/) { return true; };
  if (known == nullptr) tell_of_kept(found, step_, all);
  if (is_indexed) {
    if (is_known || !fit) fit = {outcome_.fingerprint.inputs[0], 0, to_json(found.model())};
    // A later run has only the JSON, which rounds.
    const match::Model model = match::model_from_json(fit->model);
    kept.keep(*fit, {}, [&](flow::KeyPacker& packer) {
      for_each_piece(keys, columns, [&](const match::Table& rows) { packer.add(rows, model); });
    });
  }
  return labels ? *labels : labels_of(found, tables_, all);
}

// Says whether the neighbourhood is small enough to pay, and fits in memory.
bool Builder::search_around(const Patch& patch, const Names& columns, const KeptKeys& kept,
                            uint64_t rows_before, flow::Surroundings& around,
                            flow::ComparedRows& compared) {
  using Version = flow::Surroundings::Version;
  const std::string& input = inputs_[0].name;
  const auto add = [&](const std::string& from, Version version) {
    scan_compared(from, columns, "row_id", [&](const Batch& rows) { around.add(rows, version); });
  };
  // A row is held twice, with its words and its pairs, so that each of its bytes takes many.
  const auto bytes = query<uint64_t>(fmt::format(
      "SELECT coalesce(avg(octet_length(ROW(t.*)::text)), 0)::bigint FROM {} AS t", patch.rows))[0];
  const uint64_t most = std::min<uint64_t>(
      outcome_.rows_in / 2, memory::available() / (1000 + 150 * columns.size() + 16 * bytes));
  if (2 * patch.size > most) return false;
  add(published_among(workspace_, input, patch.keys), Version::former);
  add(patch.rows, Version::fresh);
  const auto for_each_chunk = [&](FunctionRef<void(std::string_view)> visit) {
    kept.for_each_chunk(visit);
  };
  const auto load = [&](std::span<const flow::RowId> ids) {
    const std::string unchanged = fmt::format(
        "(SELECT * FROM {} AS i WHERE NOT EXISTS (SELECT FROM {} AS k WHERE k.row_id = i.row_id))",
        table_of_ids(ids, tables_), patch.keys);
    add(published_among(workspace_, input, unchanged), Version::unchanged);
  };
  return around.search({for_each_chunk, load, rows_before}, verdicts_, most, compared);
}

bool Builder::patch_duplicates(const StepState& before) {
  const std::string given = model_of(step_.method);
  if (given.empty()) return false;
  const match::Model program_has = match::model_from_json(given);
  const Names columns = columns_to_index(program_has);
  const KeptKeys kept(workspace_, outcome_, given);
  std::optional<KeptFit> fit = kept.fit(before.fingerprint.inputs[0]);
  if (columns.empty() || !fit || !changes_to(0, before, most_to_patch(outcome_.rows_in)))
    return false;
  Bound& input = inputs_[0];
  const Patch& patch = *workspace_.patch_of(input.name);
  fit->input = outcome_.fingerprint.inputs[0];
  fit->changed += match::needs_no_fitting(program_has) ? 0 : patch.size;
  if (fit->changed * changes_to_count_anew > outcome_.rows_in) return false;

  const match::Options options{.model = match::model_from_json(fit->model)};
  flow::Surroundings around(columns, *options.model);
  flow::ComparedRows compared(columns, nullptr, verdicts_);
  if (!search_around(patch, columns, kept, before.rows_in, around, compared)) return false;
  const flow::Duplicates found =
      compared.rows() > 1 ? flow::Duplicates(compared, options) : flow::Duplicates();
  outcome_.rows_changed = around.members().size();

  const auto is_member = [&](Cell key) { return around.is_member(key); };
  tell_of_kept(found, step_, is_member);
  kept.keep(*fit, around.former(), [&](flow::KeyPacker& packer) { around.pack_fresh(packer); });
  const std::string ids = table_of_ids(around.members(), tables_);
  const bool by_index = workspace_.outcome_of(input.name)->rows_changed.has_value();
  input.relation.rows =
      flow::Overlay(input.relation.columns)
          .rows("t.row_id", rows_among(workspace_.work.table(input.name), "row_id", ids, by_index));
  tables_.start_patch();
  tables_.create(tables_.name(), flow::clustered(members(), labels_of(found, tables_, is_member)));
  tables_.end_patch(fmt::format("SELECT row_id FROM {} AS i UNION ALL SELECT row_id FROM {} AS k",
                                ids, patch.keys));
  return true;
}

}  // namespace rinse::pg::flows
