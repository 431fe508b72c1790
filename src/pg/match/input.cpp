#include "pg/match/input.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/column/row_group.h"
#include "core/match/cluster.h"
#include "core/match/fit.h"
#include "core/match/spilled_matcher.h"
#include "core/semantics/value_counts.h"
#include "pg/match/row_sizes.h"
#include "pg/match/shard_keys.h"
#include "pg/runtime/notice.h"
#include "pg/semantics/description.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/store/settings.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {
namespace {

using Names = std::vector<std::string>;

const SourceColumn& column_for(const Source& source, const std::string& name,
                               std::string_view field) {
  for (const SourceColumn& column : source.columns()) {
    if (column.name == name) return column;
  }
  throw Error(ERRCODE_UNDEFINED_COLUMN,
              fmt::format("field \"{}\" of the model names column {}, which {} does not have",
                          field, in_quotes(name), in_quotes(source.name())));
}

// The columns of the model's comparisons, and those that only its keys name.
void add_model_columns(const Source& source, const match::Model& model, bool second, Names& names) {
  for (size_t i = 0; i < model.comparisons.size(); ++i) {
    const match::Comparison& comparison = model.comparisons[i];
    const std::string field = fmt::format(
        "comparisons[{}].{}", i, second && comparison.parts[0].other ? "other_column" : "column");
    for (const std::string& name : comparison.columns(second ? 1 : 0))
      names.push_back(column_for(source, name, field).name);
  }
  for (const std::string& name : model.key_columns())
    names.push_back(column_for(source, name, "blocking").name);
  if (!model.distinct_sources.empty())
    names.push_back(column_for(source, model.source_column, "source_column").name);
}

// A key differs between duplicates, so it is no evidence.
Names all_but_keys(const Source& source, std::optional<std::string_view> key) {
  Names names;
  for (const SourceColumn& column : source.columns()) names.push_back(column.name);
  for (const SourceColumn& column : source.primary_key()) std::erase(names, column.name);
  if (key) std::erase(names, *key);
  return names;
}

[[noreturn]] void refuse_key(const std::string& source_name, Cell key) {
  throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
              fmt::format("the key does not identify each row of {}: {}", in_quotes(source_name),
                          is_null(key) ? "one is NULL" : in_quotes(key) + " is repeated"),
              "Name a column that is unique and never NULL in \"key\".");
}

using FoundRows = Vector<std::optional<match::Row>>;

// With unique keys, a key's code is its row.
FoundRows find_in(const Column& column, const Dictionary& keys) {
  FoundRows found;
  for (Code code = 0; code < keys.size(); ++code)
    found.push_back(column.dictionary.find(keys.value(code)));
  return found;
}

std::vector<match::Verdict> locate(const store::StoredVerdicts& stored,
                                   FunctionRef<FoundRows(const Dictionary&)> find) {
  Dictionary named;
  match::Groups same(2 * stored.verdicts.size());
  for (const store::StoredVerdict& verdict : stored.verdicts) {
    const Code a = same.find(named.add(verdict.key_a));
    const Code b = same.find(named.add(verdict.key_b));
    if (verdict.same) same.join(a, b);
  }
  const FoundRows rows = find(named);
  FoundRows substitutes(named.size());
  for (Code code = 0; code < named.size(); ++code) {
    if (rows[code]) substitutes[same.find(code)] = rows[code];
  }
  const auto row_of = [&](const std::string& key) {
    const Code code = *named.find(key);
    return rows[code] ? rows[code] : substitutes[same.find(code)];
  };

  std::vector<match::Verdict> verdicts;
  for (const store::StoredVerdict& verdict : stored.verdicts) {
    const std::optional<match::Row> a = row_of(verdict.key_a);
    const std::optional<match::Row> b = row_of(verdict.key_b);
    if (a && b && a != b) verdicts.push_back({*a, *b, verdict.same});
  }
  return verdicts;
}

}  // namespace

std::vector<match::Verdict> locate_verdicts(const store::StoredVerdicts& stored,
                                            const Column& keys) {
  return locate(stored, [&](const Dictionary& named) { return find_in(keys, named); });
}

MatchInput::MatchInput(const Source& source, const std::optional<Names>& columns,
                       std::optional<std::string_view> key, std::optional<match::Model> model,
                       Role role, Sources sources, const std::string& from, size_t most_used)
    : source_name_(source.name()),
      key_sql_(RowKey(source, key).value()),
      sources_(std::move(sources)),
      model_(std::move(model)),
      columns_chosen_(columns) {
  const bool model_chooses = model_ && !model_->comparisons.empty();
  if (model_chooses && columns) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE,
                "both \"columns\" and the model say which columns to compare",
                "Leave out \"columns\", or the model's comparisons.");
  }
  Names names = model_chooses ? Names() : columns ? *columns : all_but_keys(source, key);
  if (model_) add_model_columns(source, *model_, role == Role::second_of_two, names);
  if (!sources_.column.empty()) names.push_back(sources_.column);

  if (from.empty()) shards_ = key_makers_of(source, RowKey(source, key));
  if (role == Role::only_table) stored_ = LentVerdicts::on(source);
  read(source, names.empty() ? std::vector<SourceColumn>() : source.columns(names), role, from,
       most_used);
  within_limit([&] {
    require_unique_keys();
    locate_verdicts();
    if (!model_ || !match::needs_no_fitting(*model_)) describe_columns(source);
  });
}

void MatchInput::within_limit(FunctionRef<void()> body) const {
  try {
    body();
  } catch (const memory::Exhausted&) {
    size_t bytes = spilled_ ? spilled_->mean_bytes() * rows() : 0;
    for (const Column& column : columns_) {
      for (size_t row = 0; row < column.rows(); ++row) bytes += column.cell(row).size();
    }
    match::refuse_fitting(
        memory::used() +
        match::bytes_to_fit(rows(), columns_.size(), bytes / std::max<uint64_t>(rows(), 1)));
  }
}

// If memory runs out, it reads on, only to measure the rows for its refusal.
void MatchInput::scan_rows(const Source& source, const std::string& fields, const std::string& from,
                           FunctionRef<bool(const RowGroup&)> add_whole, BatchConsumer add) {
  const size_t held = memory::used();
  std::optional<uint64_t> rows_that_fit;
  RowSizes rest;
  const auto has_room = [&](const auto& body) {
    if (rows_that_fit) return false;
    try {
      return body();
    } catch (const memory::Exhausted& error) {
      if (!error.detail().empty()) throw;
      rows_that_fit = rows();
      spilled_.reset();
      columns_.clear();
      keys_ = {};
      return false;
    }
  };
  const auto refuse = [&] {
    match::refuse_fitting(held + rest.bytes_to_fit(*rows_that_fit + rest.rows()));
  };
  const auto add_or_measure = [&](const Batch& batch) {
    const auto try_to_add = [&] {
      add(batch);
      return true;
    };
    if (has_room(try_to_add)) return;
    rest.add(batch);
    if (*rows_that_fit + rest.rows() >= match::most_rows_to_fit) refuse();
  };
  if (from.empty()) {
    scan_groups(source, {.columns = {}, .key = fields}, [&](const RowGroup& group) {
      if (!has_room([&] { return add_whole(group); })) group.for_each_batch(add_or_measure);
    });
  } else {
    scan(fmt::format("SELECT {} FROM {}", fields, from), add_or_measure);
  }
  if (rows_that_fit) refuse();
}

void MatchInput::read(const Source& source, std::span<const SourceColumn> columns, Role role,
                      const std::string& from, size_t most_used) {
  std::string fields = column_list(columns) + (columns.empty() ? "" : ", ") + key_sql_;
  if (!stored_.verdicts.empty() && RowKey(source, stored_.key).value() != key_sql_) {
    fields += ", " + RowKey(source, stored_.key).value();
    own_keys_.emplace();
    for (const store::StoredVerdict& verdict : stored_.verdicts)
      own_keys_->insert({{verdict.key_a, std::nullopt}, {verdict.key_b, std::nullopt}});
  }
  for (const SourceColumn& column : columns) columns_.emplace_back().name = column.name;
  const size_t width = columns.size();
  const size_t of_sources =
      std::ranges::find(columns, sources_.column, &SourceColumn::name) - columns.begin();
  Names unseen = sources_.distinct;
  std::vector<Cell> cells(width + 1);
  constexpr uint64_t rows_to_foresee_by = 150'000;
  bool may_foresee = role == Role::only_table;
  const auto add = [&](const Batch& batch) {
    for (size_t row = 0; row < batch.rows(); ++row) {
      const Cell key = batch.column(width)[row];
      if (is_null(key)) refuse_key(source_name_, key);
      if (!unseen.empty()) std::erase(unseen, batch.column(of_sources)[row]);
      if (!own_keys_ || is_null(batch.column(width + 1)[row])) continue;
      const auto named = own_keys_->find(batch.column(width + 1)[row]);
      if (named != own_keys_->end() && std::exchange(named->second, key))
        refuse_key(source_name_, named->first);
    }
    if (!spilled_ && memory::used() > most_used) move_to_file();
    if (!spilled_) {
      for (size_t i = 0; i < width; ++i) columns_[i].append(batch.column(i));
      return keys_.append(batch.column(width));
    }
    for (size_t row = 0; row < batch.rows(); ++row) {
      for (size_t i = 0; i <= width; ++i) cells[i] = batch.column(i)[row];
      spilled_->add(cells);
    }
    if (rows() >= rows_to_foresee_by && std::exchange(may_foresee, false))
      match::require_room_to_fit(*spilled_, options());
  };
  // With nothing to do row by row, threads can share the columns.
  const auto add_whole = [&](const RowGroup& group) {
    if (own_keys_ || !unseen.empty() || spilled_ || memory::used() > most_used) return false;
    group.for_each_column([&](size_t i, std::span<const Cell> some) {
      if (i == width && std::ranges::any_of(some, is_null)) refuse_key(source_name_, Cell());
      (i < width ? columns_[i] : keys_).append(some);
    });
    return true;
  };
  scan_rows(source, fields, from, add_whole, add);
  for (const std::string& name : rows() > 0 ? unseen : Names()) {
    notice(fmt::format("no row has the source {} in column {}", in_quotes(name),
                       in_quotes(sources_.column)),
           "Write each of \"distinct_sources\" as the column has it.");
  }
}

uint64_t MatchInput::rows() const { return spilled_ ? spilled_->rows() : keys_.rows(); }

void MatchInput::move_to_file() {
  Names names;
  for (const Column& column : columns_) names.push_back(column.name);
  spilled_ = std::make_shared<match::SpilledTable>(names);
  spilled_->shards = shards_;
  spilled_->add(table());
  for (Column& column : columns_) column = {column.name, {}, {}};
  keys_ = {};
}

match::SpilledTable& MatchInput::spill() {
  if (!spilled_) {
    within_limit([&] {
      move_to_file();
      locate_verdicts();
    });
  }
  spilled_->info = info_ ? &*info_ : nullptr;
  return *spilled_;
}

void MatchInput::require_unique_keys() const {
  if (spilled_) {
    if (const std::optional<std::string> key = spilled_->repeated_key())
      refuse_key(source_name_, *key);
  }
  for (Code code = 0; keys_.dictionary.size() < keys_.rows(); ++code) {
    if (keys_.dictionary.count(code) > 1) refuse_key(source_name_, keys_.dictionary.value(code));
  }
}

FoundRows MatchInput::find(const Dictionary& keys) const {
  return spilled_ ? spilled_->find(keys) : find_in(keys_, keys);
}

void MatchInput::locate_verdicts() {
  verdicts_ = locate(stored_, [&](const Dictionary& named) {
    if (!own_keys_) return find(named);
    Dictionary own;
    for (const auto& [key, own_key] : *own_keys_) {
      if (own_key) own.add(*own_key);
    }
    const FoundRows of_own = find(own);
    FoundRows found(named.size());
    for (const auto& [key, own_key] : *own_keys_) {
      if (own_key) found[*named.find(key)] = of_own[*own.find(*own_key)];
    }
    return found;
  });
}

void MatchInput::describe_columns(const Source& source) {
  if (spilled_) {
    semantics::ValueCounts counts(spilled_->columns());
    spilled_->for_each_batch([&](const Batch& batch) { counts.add(batch); });
    info_ = describe(source, counts.evidence());
  } else {
    info_ = describe(source, columns_);
  }
  // Some of the columns that identify a thing would not do.
  const Names stated = store::table_setting(source).identified_by.value_or(Names());
  if (std::ranges::all_of(stated,
                          [&](const std::string& name) { return table().find(name) != nullptr; }))
    identified_by_ = stated;
}

match::Options MatchInput::options() const {
  return {.model = model_,
          .columns_chosen = columns_chosen_,
          .verdicts = verdicts_,
          .identified_by = identified_by_,
          .source_column = sources_.column,
          .distinct_sources = sources_.distinct};
}

std::vector<std::optional<match::Row>> MatchInput::rows_by(
    const Source& source, const std::optional<std::string>& column,
    std::span<const std::string> keys) const {
  Dictionary wanted;
  for (const std::string& key : keys) wanted.add(key);
  // For each that a row has: the code of that row's own key.
  Dictionary own;
  Vector<Code> codes(wanted.size(), null_code);
  const std::string by = RowKey(source, column).value();
  if (by == key_sql_) {
    for (Code code = 0; code < wanted.size(); ++code) codes[code] = own.add(wanted.value(code));
  } else {
    scan(source, {.columns = {}, .key = key_sql_ + ", " + by}, [&](const Batch& batch) {
      for (size_t row = 0; row < batch.rows(); ++row) {
        if (const auto code = wanted.find(batch.column(1)[row]))
          codes[*code] = own.add(batch.column(0)[row]);
      }
    });
  }
  const FoundRows found = find(own);
  std::vector<std::optional<match::Row>> rows;
  for (const std::string& key : keys) {
    const Code code = codes[*wanted.find(key)];
    rows.push_back(code == null_code ? std::nullopt : found[code]);
  }
  return rows;
}

std::vector<match::Verdict> link_verdicts(const Source& source, const MatchInput& first,
                                          const Source& other, const MatchInput& second) {
  std::vector<match::Verdict> verdicts;
  for (const bool turned : {false, true}) {
    const store::LinkVerdicts stored =
        turned ? LentVerdicts::on(other, source) : LentVerdicts::on(source, other);
    if (stored.verdicts.empty()) continue;
    Names ours;
    Names theirs;
    for (const store::StoredVerdict& verdict : stored.verdicts) {
      ours.push_back(turned ? verdict.key_b : verdict.key_a);
      theirs.push_back(turned ? verdict.key_a : verdict.key_b);
    }
    const auto rows = first.rows_by(source, turned ? stored.other_key : stored.key, ours);
    const auto other_rows = second.rows_by(other, turned ? stored.key : stored.other_key, theirs);
    for (size_t i = 0; i < rows.size(); ++i) {
      if (rows[i] && other_rows[i])
        verdicts.push_back({*rows[i], *other_rows[i], stored.verdicts[i].same});
    }
  }
  return verdicts;
}

Vector<match::Row> MatchInput::rows_of(const Dictionary& keys) const {
  Vector<match::Row> rows;
  for (const std::optional<match::Row> row : find(keys)) {
    if (!row) {
      throw Error(ERRCODE_NO_DATA_FOUND,
                  fmt::format("no row of {} has the key {}", in_quotes(source_name_),
                              in_quotes(keys.value(rows.size()))),
                  "Write the key as rinse.dedupe returns it.");
    }
    rows.push_back(*row);
  }
  return rows;
}

void tell(const match::Matcher& matcher) {
  for (const match::Notice& one : matcher.notices()) notice(one.message, one.hint);
}

}  // namespace rinse::pg
