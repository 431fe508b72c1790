#include <fmt/core.h>

#include <algorithm>

#include "core/match/verdicts.h"
#include "pg/runtime/rows.h"
#include "pg/sql/query.h"
#include "pg/sql/reader.h"
#include "pg/sql/row_key.h"
#include "pg/sql/statement.h"
#include "pg/store/review_log.h"
#include "pg/store/reviewer.h"
#include "pg/store/run.h"
#include "pg/store/verdicts.h"

namespace rinse::pg {
namespace {

using store::StoredVerdict;
using store::StoredVerdicts;

// The name of the key's one column; nothing for a composite primary key.
std::optional<std::string> key_for(const Source& source, std::optional<std::string_view> named,
                                   const StoredVerdicts& stored) {
  const std::vector<SourceColumn> primary = source.primary_key();
  if (!stored.verdicts.empty()) {
    if (!named || stored.key == named) return stored.key;
    throw Error(
        ERRCODE_INVALID_PARAMETER_VALUE,
        fmt::format("the verdicts on {} use {} as their key, not {}", in_quotes(source.name()),
                    stored.key ? in_quotes(*stored.key) : "the primary key", in_quotes(*named)),
        "Leave out \"key\", and give the rows by that key.");
  }
  if (named) return source.column(*named).name;
  if (primary.size() == 1) return primary[0].name;
  if (!primary.empty()) return std::nullopt;
  throw Error(
      ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
      fmt::format("{} has no primary key by which to remember a verdict", in_quotes(source.name())),
      fmt::format(
          "Name a unique column in \"key\", or run: ALTER TABLE {} ADD COLUMN row_id bigint "
          "GENERATED ALWAYS AS IDENTITY PRIMARY KEY;",
          source.sql_name()));
}

// The key as the reader gives it, which may not be how the user wrote it.
std::vector<std::string> keys_equal_to(const Source& source,
                                       const std::optional<std::string>& column,
                                       std::string_view key) {
  const std::string key_sql = RowKey(source, column).value();
  std::vector<std::string> found;
  scan(fmt::format("SELECT {0} FROM {1} WHERE {0} {2} {3} LIMIT 2", key_sql, source.sql_name(),
                   column ? sql::equals(source.column(*column).type) : "::text =", quote_text(key)),
       [&](const Batch& batch) {
         found.insert(found.end(), batch.column(0).begin(), batch.column(0).end());
       });
  return found;
}

std::string find_key(const Source& source, const std::optional<std::string>& column,
                     std::string_view key) {
  const std::vector<std::string> found = keys_equal_to(source, column, key);
  if (found.size() == 1) return found[0];
  throw Error(found.empty() ? ERRCODE_NO_DATA_FOUND : ERRCODE_TOO_MANY_ROWS,
              fmt::format("{} row of {} has the key {}", found.empty() ? "no" : "more than one",
                          in_quotes(source.name()), in_quotes(key)));
}

std::string in_words(const StoredVerdict& verdict) {
  return fmt::format("{} and {} are {}", in_quotes(verdict.key_a), in_quotes(verdict.key_b),
                     verdict.same ? "the same" : "different");
}

// In a link, the two tables may have equal keys.
void refuse_contradiction(std::span<const StoredVerdict> earlier, const StoredVerdict& verdict,
                          bool of_link, bool names_them = true) {
  Dictionary keys;
  const auto numbered = [&](const StoredVerdict& one) {
    return match::Verdict{keys.add("a" + one.key_a), keys.add((of_link ? "b" : "a") + one.key_b),
                          one.same};
  };
  std::vector<match::Verdict> verdicts;
  std::transform(earlier.begin(), earlier.end(), std::back_inserter(verdicts), numbered);
  std::string list;
  for (const size_t i : match::contradiction(verdicts, numbered(verdict))) {
    list += (list.empty() ? "" : "; ") + in_words(earlier[i]);
  }
  if (list.empty()) return;
  throw Error(ERRCODE_INTEGRITY_CONSTRAINT_VIOLATION,
              fmt::format("the verdict that {} contradicts earlier ones", in_words(verdict)),
              "Withdraw one of them by deciding it with same => NULL.",
              names_them ? fmt::format("It was decided that {}.", list) : "");
}

const StoredVerdict* find_verdict(const StoredVerdicts& stored, std::string_view a,
                                  std::string_view b) {
  for (const StoredVerdict& one : stored.verdicts) {
    if ((one.key_a == a && one.key_b == b) || (one.key_a == b && one.key_b == a)) return &one;
  }
  return nullptr;
}

// Its rows may be gone, or their keys be written in another way than when it was stored.
const StoredVerdict* find_to_withdraw(const Source& source, const StoredVerdicts& stored,
                                      std::string_view a, std::string_view b) {
  if (stored.verdicts.empty()) return nullptr;
  if (const StoredVerdict* as_written = find_verdict(stored, a, b)) return as_written;
  const auto as_read = [&](std::string_view key) {
    const std::vector<std::string> found = keys_equal_to(source, stored.key, key);
    return found.empty() ? std::string(key) : found[0];
  };
  return find_verdict(stored, as_read(a), as_read(b));
}

void log_verdict(const Source& source, const store::Run& run, const std::optional<std::string>& key,
                 const StoredVerdict& verdict, bool is_withdrawn) {
  store::LoggedDecision logged{"decide", source.oid(), key ? source.column(*key).number : 0};
  logged.subjects = {verdict.key_a + ", " + verdict.key_b};
  (is_withdrawn ? logged.old_value : logged.new_value) = verdict.same ? "same" : "different";
  logged.details = sql::query_one<Value>(
      "SELECT jsonb_build_array(jsonb_build_object('a', $1, 'b', $2, 'was', $3))",
      {verdict.key_a, verdict.key_b, is_withdrawn ? Value(verdict.same) : null_of(BOOLOID)});
  store::log_decision(source, run, logged);
}

// Returns whether the verdict is new.
bool record(const store::Reviewer& reviewer, const store::Run& run, const StoredVerdicts& stored,
            const std::optional<std::string>& key, StoredVerdict verdict) {
  const Source& source = reviewer.source();
  verdict.key_a = find_key(source, key, verdict.key_a);
  verdict.key_b = find_key(source, key, verdict.key_b);
  if (verdict.key_a == verdict.key_b) {
    throw Error(ERRCODE_INVALID_PARAMETER_VALUE, "both keys are " + in_quotes(verdict.key_a),
                "A verdict is about two rows.");
  }
  if (match::key_before(verdict.key_b, verdict.key_a)) std::swap(verdict.key_a, verdict.key_b);
  refuse_contradiction(stored.verdicts, verdict, false, reviewer.sees_all_rows());
  const bool is_new = find_verdict(stored, verdict.key_a, verdict.key_b) == nullptr;
  if (is_new) store::store_verdict(source, key ? source.column(*key).number : 0, verdict);
  store::mark_verdict(source, key, verdict);
  if (is_new) log_verdict(source, run, key, verdict, false);
  return is_new;
}

// Gives whether anything changed, and how many verdicts there then are on the link.
std::pair<bool, uint64_t> decide_link(const Source& source, const Source& other, Args args) {
  const store::LinkVerdicts stored = store::read_verdicts(source, other);
  std::vector<StoredVerdict> earlier = stored.verdicts;
  const auto key = key_for(source, args.optional_text(4), stored);
  const auto other_key = key_for(other, args.optional_text(6), {stored.other_key, stored.verdicts});
  const bool withdraws = args.is_null(3);
  const auto as_read = [&](const Source& table, const std::optional<std::string>& column,
                           std::string_view written) {
    if (!withdraws) return find_key(table, column, written);
    const std::vector<std::string> found = keys_equal_to(table, column, written);
    return found.empty() ? std::string(written) : found[0];
  };
  const StoredVerdict verdict{as_read(source, key, args.text(1)),
                              as_read(other, other_key, args.text(2)),
                              !withdraws && args.boolean(3)};
  const bool is_stored = std::ranges::any_of(earlier, [&](const StoredVerdict& one) {
    return one.key_a == verdict.key_a && one.key_b == verdict.key_b;
  });
  const uint64_t before = earlier.size();
  if (withdraws) {
    if (is_stored) store::delete_verdict(source, other, verdict);
    return {is_stored, before - (is_stored ? 1 : 0)};
  }
  const store::LinkVerdicts turned = store::read_verdicts(other, source);
  for (const StoredVerdict& one : turned.verdicts) {
    if (turned.key == other_key && turned.other_key == key)
      earlier.push_back({one.key_b, one.key_a, one.same});
  }
  refuse_contradiction(earlier, verdict, true);
  if (is_stored) return {false, before};
  store::store_verdict(source, key ? source.column(*key).number : 0, other,
                       other_key ? other.column(*other_key).number : 0, verdict);
  return {true, before + 1};
}

}  // namespace

RINSE_FUNCTION(decide) {
  const Source source(args.oid(0));
  const store::Reviewer reviewer(source);
  if (!args.is_null(5)) reviewer.refuse_to_delegate("verdicts on a link");
  const std::string key_a(args.text(1));
  const std::string key_b(args.text(2));
  const store::Run run("decide", source);
  store::lock_verdicts(source);

  bool changed = false;
  uint64_t verdicts = 0;
  sql::with_fresh_snapshot([&] {
    if (!args.is_null(5)) {
      std::tie(changed, verdicts) = decide_link(source, Source(args.oid(5)), args);
      return;
    }
    const StoredVerdicts stored = store::read_verdicts(source, store::Lapsed::included);
    verdicts = stored.verdicts.size();
    // Whether there is a verdict on rows that it cannot read is no business of a delegate's.
    if (args.is_null(3) && !reviewer.is_owner() && !reviewer.sees_all()) {
      for (const std::string& key : {key_a, key_b})
        find_key(source, key_for(source, args.optional_text(4), stored), key);
    }
    if (!args.is_null(3)) {
      changed = record(reviewer, run, stored, key_for(source, args.optional_text(4), stored),
                       {key_a, key_b, args.boolean(3)});
      verdicts += changed ? 1 : 0;
    } else if (const StoredVerdict* withdrawn = find_to_withdraw(source, stored, key_a, key_b)) {
      store::delete_verdict(source, *withdrawn);
      log_verdict(source, run, stored.key, *withdrawn, true);
      changed = true;
      --verdicts;
    }
  });
  if (!reviewer.is_owner() && !reviewer.sees_all_rows()) {
    run.finish({{"changed", changed ? 1 : 0}});
    return row(args, {changed, Value(), run.id()});
  }
  run.finish({{"changed", changed ? 1 : 0}, {"verdicts", verdicts}});
  return row(args, {changed, verdicts, run.id()});
}

}  // namespace rinse::pg
