#include <fmt/core.h>

#include <cmath>
#include <map>

#include "core/drift/history.h"
#include "pg/drift/ledger.h"
#include "pg/drift/observer.h"
#include "pg/runtime/rows.h"
#include "pg/store/reviewer.h"
#include "pg/store/run.h"
#include "pg/store/side_table.h"

extern "C" {
#include <utils/acl.h>
}

namespace rinse::pg::drift {
namespace {

using rinse::drift::Measure;
using rinse::load::bare_name;

// As a load would summarise it: by the columns that the last one read, and those that the target
// has.
Delivery observe(const Table& source, const Table& target, std::span<const Delivery> history) {
  std::map<std::string, bool> is_read;
  for (const SourceColumn& column : target.columns()) is_read[bare_name(column.name)] = true;
  for (const Delivery& delivery : history) {
    for (const auto& column : delivery.summary.columns)
      is_read[bare_name(column.name)] = column.is_measured;
  }
  std::vector<SourceColumn> columns = source.columns();
  std::erase_if(columns,
                [&](const SourceColumn& column) { return !is_read[bare_name(column.name)]; });
  Observer observer(source, std::move(columns));
  observer.scan();
  return {.received = days_now(), .summary = observer.summary()};
}

Value column_or_null(const Finding& finding) {
  return finding.column.empty() ? Value() : Value(finding.column);
}

void require_sense(const rinse::drift::Setting& setting) {
  if (!setting.low && !setting.high) return;
  const auto refuse = [](const std::string& message, const char* hint) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, message, hint);
  };
  if (setting.mute) refuse("a muted measure has no bounds", "Give mute, or low and high.");
  if (!setting.measure || !is_number(*setting.measure)) {
    refuse("bounds need a measure that is one number",
           "Give rows, repeats, filled, scale, spread, range, negatives, zeros or length.");
  }
  const double most = is_share(*setting.measure) ? 1 : INFINITY;
  const double low = setting.low.value_or(0);
  const double high = setting.high.value_or(most);
  if (std::isnan(low + high) || low < 0 || low > high || high > most) {
    refuse(
        fmt::format("{} cannot lie between {} and {}", rinse::name_of(*setting.measure), low, high),
        "Give a low of 0 or more, and a high that is no lower. A share is at most 1.");
  }
}

// A setting on a misspelt column would do nothing, and nobody would know.
std::string known_column(const Table& target, std::string_view name) {
  const std::string key = bare_name(name);
  const std::vector<Delivery> history = Ledger(target).history(true);
  for (const rinse::drift::Setting& setting : Ledger(target).settings()) {
    if (bare_name(setting.column) == key) return setting.column;
  }
  for (const Delivery& delivery : history) {
    for (const auto& column : delivery.summary.columns) {
      if (bare_name(column.name) == key) return column.name;
    }
  }
  if (history.empty() || target.find_column(name) != nullptr) return target.column(name).name;
  throw Error(
      ERRCODE_UNDEFINED_COLUMN,
      fmt::format("no delivery of {} had a column {}", in_quotes(target.name()), in_quotes(name)),
      "Name it as rinse.drift does.");
}

}  // namespace

RINSE_FUNCTION(drift) {
  const Table source(args.oid(0));
  const Table target(args.oid(1));
  const Ledger ledger(target);
  const std::vector<Delivery> history = ledger.history();
  const std::vector<Finding> findings =
      judge(history, observe(source, target, history), ledger.settings());
  Rows rows(args);
  for (const Finding& finding : findings) {
    rows.add({column_or_null(finding), rinse::name_of(finding.measure), finding.expected,
              finding.got, rinse::name_of(finding.severity), finding.why});
  }
  return Rows::done();
}

RINSE_FUNCTION(deliveries) {
  const Source target(args.oid(0));
  const Ledger ledger(target);
  MemoryContext lasting = CurrentMemoryContext;
  std::vector<std::vector<Value>> copies;
  store::as_owner_for_delegate(target, [&] {
    ledger.list(args.optional_text(1), [&](std::span<const Value> fields) {
      const InContext outside(lasting);
      std::vector<Value>& copy = copies.emplace_back(fields.size());
      for (size_t i = 0; i < fields.size(); ++i) sql::read(fields[i], copy[i]);
    });
  });
  Rows rows(args);
  for (const std::vector<Value>& fields : copies) rows.add(fields);
  return Rows::done();
}

RINSE_FUNCTION(drift_history) {
  const Source target(args.oid(0));
  const Ledger ledger(target);
  const std::vector<Delivery> history = ledger.history(true);
  const std::vector<rinse::drift::Setting> settings = ledger.settings();
  const auto finite = [](double bound) { return std::isfinite(bound) ? Value(bound) : Value(); };
  Rows rows(args);
  for (size_t i = 0; i < history.size(); ++i) {
    for (const Finding& finding : compare(std::span(history).first(i), history[i], settings)) {
      if (!finding.figures) continue;
      const auto band = finding.figures->band.value_or(rinse::drift::Band{NAN, NAN});
      const bool is_news = finding.severity != rinse::drift::Severity::none;
      rows.add({history[i].run_id, column_or_null(finding), rinse::name_of(finding.measure),
                finite(band.low), finite(band.high), finding.figures->value,
                is_news ? Value(rinse::name_of(finding.severity)) : Value()});
    }
  }
  return Rows::done();
}

RINSE_FUNCTION(stop_delivery) {
  const Table source(args.oid(0));
  const Table target(args.oid(1));
  target.require_local();
  target.require_right(ACL_INSERT);
  if (const std::optional<Error> obstacle = Ledger::prepare(target)) throw Error(*obstacle);
  const Ledger ledger(target);
  const std::vector<Delivery> history = ledger.history();
  const store::Run run("stop_delivery", target);
  Delivery delivery = observe(source, target, history);
  delivery.run_id = run.id();
  delivery.is_loaded = false;
  ledger.add(delivery, origin_in(args, 2), {}, judge(history, delivery, ledger.settings()),
             args.optional_text(4).value_or(""));
  run.finish({{"rows_read", delivery.summary.rows}});
  return run.id();
}

RINSE_FUNCTION(accept_drift) {
  const Source target(args.oid(0));
  store::lock_for_review(target);
  const std::optional<int64_t> run_id =
      args.is_null(1) ? std::nullopt : std::optional(args.int8(1));
  if (const std::optional<int64_t> accepted = Ledger(target).accept(run_id)) return *accepted;
  throw Error(
      ERRCODE_NO_DATA_FOUND,
      run_id ? fmt::format("run {} is no recent delivery of {} that drifted", *run_id,
                           in_quotes(target.name()))
             : fmt::format("no recent delivery of {} has drifted", in_quotes(target.name())),
      "rinse.deliveries lists them. One that rinse.load has stopped leaves no record: load it "
      "with on_drift => 'warn', and then accept it.");
}

RINSE_FUNCTION(set_drift) {
  const Table target(args.oid(0));
  target.require_local();
  store::lock_for_review(target);
  rinse::drift::Setting setting{"", std::nullopt, args.boolean(3)};
  if (!args.is_null(1)) setting.column = known_column(target, args.text(1));
  if (!args.is_null(2)) setting.measure = args.choice<Measure>(2);
  if (!args.is_null(4)) setting.low = args.float8(4);
  if (!args.is_null(5)) setting.high = args.float8(5);
  if (!setting.column.empty() && setting.measure && *setting.measure < Measure::columns) {
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE,
        fmt::format("{} is a measure of the whole delivery", rinse::name_of(*setting.measure)),
        "Leave out column_name.");
  }
  require_sense(setting);
  store_setting(target, setting);
  return {0, VOIDOID};
}

}  // namespace rinse::pg::drift
