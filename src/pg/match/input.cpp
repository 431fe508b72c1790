#include "pg/match/input.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/match/cluster.h"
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

void require_unique(const Column& keys, const Source& source) {
  if (keys.dictionary.size() == keys.rows()) return;
  const auto bad = std::find_if(keys.codes.begin(), keys.codes.end(), [&](Code code) {
    return code == null_code || keys.dictionary.count(code) > 1;
  });
  throw Error(
      ERRCODE_INVALID_PARAMETER_VALUE,
      fmt::format("the key does not identify each row of {}: {}", in_quotes(source.name()),
                  *bad == null_code ? "one is NULL"
                                    : in_quotes(keys.dictionary.value(*bad)) + " is repeated"),
      "Name a column that is unique and never NULL in \"key\".");
}

// A verdict outlives its rows: what was the same as a deleted row takes its place.
std::vector<match::Verdict> locate(const store::StoredVerdicts& stored, const Column& keys) {
  Dictionary named;
  match::Groups same(2 * stored.verdicts.size());
  for (const store::StoredVerdict& verdict : stored.verdicts) {
    const Code a = same.find(named.add(verdict.key_a));
    const Code b = same.find(named.add(verdict.key_b));
    if (verdict.same) same.join(a, b);
  }
  std::vector<std::optional<match::Row>> stand_ins(named.size());
  for (Code code = 0; code < named.size(); ++code) {
    if (const auto row = keys.dictionary.find(named.value(code))) stand_ins[same.find(code)] = row;
  }
  const auto row_of = [&](const std::string& key) {
    const std::optional<match::Row> own = keys.dictionary.find(key);
    return own ? own : stand_ins[same.find(*named.find(key))];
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

MatchInput::MatchInput(const Source& source, const std::optional<Names>& columns,
                       std::optional<std::string_view> key, std::optional<match::Model> model,
                       Role role, Sources sources, const std::string& from)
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

  // With unique keys, a key's code is its row.
  const store::StoredVerdicts stored =
      role == Role::only_table ? LentVerdicts::on(source) : store::StoredVerdicts();
  Selection selection{
      .columns = names.empty() ? std::vector<SourceColumn>() : source.columns(names),
      .key = key_sql_};
  const bool second_key =
      !stored.verdicts.empty() && RowKey(source, stored.key).value() != selection.key;
  if (second_key) selection.key += ", " + RowKey(source, stored.key).value();
  Column verdict_keys;
  for (const SourceColumn& column : selection.columns) columns_.emplace_back().name = column.name;
  const std::string fields =
      column_list(selection.columns) + (selection.columns.empty() ? "" : ", ");
  scan(fmt::format("SELECT {}{} FROM {}", fields, selection.key,
                   from.empty() ? source.sql_name() : from),
       [&](const Batch& batch) {
         for (size_t i = 0; i < columns_.size(); ++i) columns_[i].append(batch.column(i));
         keys_.append(batch.column(columns_.size()));
         if (second_key) verdict_keys.append(batch.column(columns_.size() + 1));
       });
  require_unique(keys_, source);
  require_unique(verdict_keys, source);
  verdicts_ = locate(stored, second_key ? verdict_keys : keys_);
  if (!model_ || !model_->has_weights() || !model_->is_counted()) describe_columns(source);
  for (const std::string& name : sources_.distinct) {
    if (keys_.rows() > 0 && !table().column(sources_.column).dictionary.find(name))
      notice(fmt::format("no row has the source {} in column {}", in_quotes(name),
                         in_quotes(sources_.column)),
             "Write each of \"distinct_sources\" as the column has it.");
  }
}

void MatchInput::describe_columns(const Source& source) {
  info_ = describe(source, columns_);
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
  std::vector<std::optional<match::Row>> found(wanted.size());
  const std::string by = RowKey(source, column).value();
  if (by == key_sql_) {
    for (Code code = 0; code < wanted.size(); ++code)
      found[code] = keys_.dictionary.find(wanted.value(code));
  } else {
    scan(source, {.columns = {}, .key = key_sql_ + ", " + by}, [&](const Batch& batch) {
      for (size_t row = 0; row < batch.rows(); ++row) {
        if (const auto code = wanted.find(batch.column(1)[row]))
          found[*code] = keys_.dictionary.find(batch.column(0)[row]);
      }
    });
  }
  std::vector<std::optional<match::Row>> rows;
  for (const std::string& key : keys) rows.push_back(found[*wanted.find(key)]);
  return rows;
}

std::vector<match::Verdict> link_verdicts(const Source& source, const MatchInput& first,
                                          const Source& other, const MatchInput& second) {
  std::vector<match::Verdict> verdicts;
  for (const bool turned : {false, true}) {
    const store::LinkVerdicts stored =
        turned ? store::read_verdicts(other, source) : store::read_verdicts(source, other);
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

match::Row MatchInput::row_of(std::string_view key) const {
  if (const std::optional<Code> code = keys_.dictionary.find(key)) return *code;
  throw Error(ERRCODE_NO_DATA_FOUND,
              fmt::format("no row of {} has the key {}", in_quotes(source_name_), in_quotes(key)),
              "Write the key as rinse.dedupe returns it.");
}

void tell(const match::Matcher& matcher) {
  for (const match::Notice& one : matcher.notices()) notice(one.message, one.hint);
}

}  // namespace rinse::pg
