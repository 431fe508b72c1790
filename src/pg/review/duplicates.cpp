// Kept pairs and clusters. <source>_pairs has the doubtful pairs in the order in which to ask, and
// <source>_clusters the rows that are not alone.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "core/base/host.h"
#include "core/match/cluster.h"
#include "core/match/fit.h"
#include "pg/match/matches.h"
#include "pg/review/findings.h"
#include "pg/runtime/rows.h"
#include "pg/sql/json.h"
#include "pg/sql/statement.h"

namespace rinse::pg::review {
namespace {

// What follows from the verdicts: rows that are the same as one row share all its verdicts.
class Verdicts {
 public:
  explicit Verdicts(const Source& source)
      : stored_(store::read_verdicts(source, store::Lapsed::included)),
        same_(2 * stored_.verdicts.size()) {
    for (const store::StoredVerdict& verdict : stored_.verdicts) {
      const uint32_t a = same_.find(keys_.add(verdict.key_a));
      const uint32_t b = same_.find(keys_.add(verdict.key_b));
      if (verdict.same && a != b) same_.join(a, b);
    }
    for (const store::StoredVerdict& verdict : stored_.verdicts) {
      if (!verdict.same) apart_.insert(groups_of(verdict.key_a, verdict.key_b).value());
    }
  }

  std::optional<bool> are_same(std::string_view a, std::string_view b) {
    const auto groups = groups_of(a, b);
    if (groups && groups->first == groups->second) return true;
    return groups && apart_.contains(*groups) ? std::optional(false) : std::nullopt;
  }

  // The others.
  std::vector<std::string> same_as(std::string_view key) const {
    std::vector<std::string> keys;
    const std::optional<Code> code = keys_.find(key);
    if (!code) return keys;
    for (Code next = same_.next(*code); next != *code; next = same_.next(next))
      keys.emplace_back(keys_.value(next));
    return keys;
  }

 private:
  using Pair = std::pair<uint32_t, uint32_t>;

  std::optional<Pair> groups_of(std::string_view a, std::string_view b) {
    const std::optional<Code> one = keys_.find(a);
    const std::optional<Code> other = keys_.find(b);
    if (!one || !other) return std::nullopt;
    const uint32_t first = same_.find(*one);
    const uint32_t second = same_.find(*other);
    return Pair(std::min(first, second), std::max(first, second));
  }

  store::StoredVerdicts stored_;
  Dictionary keys_;
  match::Groups same_;
  std::set<Pair> apart_;
};

struct KeptPair {
  int64_t id;
  std::string key_a;
  std::string key_b;
  double probability;
};

// Hands over the pairs after this id that no verdict settles, until `visit` returns false.
void for_each_unsettled(const Findings& findings, int64_t after,
                        FunctionRef<bool(const KeptPair&)> visit) {
  Verdicts verdicts(findings.source());
  const std::string select = fmt::format(
      "SELECT pair_id, key_a, key_b, probability FROM {} WHERE {} AND pair_id > $1 ORDER BY "
      "pair_id LIMIT $2",
      findings.side_table("pairs").sql_name(), findings.is_ours());
  for (uint64_t size = 16;; size = batch_size) {
    const auto batch =
        findings.query<int64_t, std::string, std::string, double>(select, {after, size});
    for (const auto& [id, key_a, key_b, probability] : batch) {
      after = id;
      if (!verdicts.are_same(key_a, key_b) && !visit({id, key_a, key_b, probability})) return;
    }
    if (batch.size() < size) return;
  }
}

std::string version_of_pair(const Findings::Row& a, const Findings::Row& b) {
  return std::min(a.version, b.version) + std::max(a.version, b.version);
}

// As a jsonb array of rinse.explain_match_row.
Value weights_as_json(const std::vector<match::Contribution>& lines) {
  JsonWriter json;
  // The writer only points to its texts.
  std::deque<std::string> numbers;
  const auto text = [&](std::string_view name, const std::optional<std::string>& value) {
    if (value) json.member(name, *value);
  };
  const auto number = [&](std::string_view name, std::optional<double> value, int places) {
    if (value) json.member(name, numbers.emplace_back(fmt::format("{:.{}f}", *value, places)));
  };
  json.array([&] {
    for (const match::Contribution& line : lines) {
      json.object([&] {
        json.member("comparison", line.comparison).member("why", line.why);
        text("value_a", line.value);
        text("value_b", line.other_value);
        number("similarity", line.similarity, 2);
        number("weight", line.weight, 2);
        number("probability", line.probability, 4);
      });
    }
  });
  return json.value();
}

// In a table without duplicates, even the most doubtful pairs are plainly different. A few are
// asked about all the same, in case the model is wrong, unless it rules them out as it does events.
double least_to_ask_about(size_t pairs_so_far) { return pairs_so_far < 10 ? 1e-30 : 1e-3; }

// Reading a large table's model takes longer than a page should, so a kept pair comes with its
// weights. They hold while its rows have the same version.
uint64_t keep_pairs(const Findings& findings, Matches& matches, uint64_t count) {
  RowBuffer pairs(std::array<Oid, 6>{INT8OID, TEXTOID, TEXTOID, FLOAT8OID, TEXTOID, JSONBOID},
                  RowBuffer::Storage::spills);
  match::Options by_model;
  by_model.model = matches.model();
  const auto keep = [&](match::Tables tables, const match::ScoredPair& pair) {
    if (pair.probability < least_to_ask_about(pairs.size())) return;
    const ScratchContext scratch;
    const std::vector<std::string> keys = {std::string(tables[0].keys.cell(pair.row)),
                                           std::string(tables[0].keys.cell(pair.other_row))};
    const auto now = findings.rows(keys);
    std::array<Value, 6> fields = {pairs.size() + 1, keys[0], keys[1], pair.probability};
    if (now[0] && now[1] && match::needs_no_fitting(matches.model())) {
      const match::Excerpt both(tables[0], {{pair.row, pair.other_row}});
      fields[4] = version_of_pair(*now[0], *now[1]);
      fields[5] = weights_as_json(match::Matcher(both.table(), by_model).explain(0, 1));
    }
    pairs.add(fields);
    report_progress("weighing doubtful pairs", pairs.size());
  };
  matches.findings().for_each_doubt(count, keep);
  const Source table = store::indexed_side_table(
      findings.source(), "pairs",
      R"(audience text NOT NULL, pair_id bigint NOT NULL, key_a text NOT NULL, key_b text NOT NULL,
         probability float8 NOT NULL, version text, weights jsonb)",
      {"(audience, pair_id)", "USING hash (key_a)"});
  const uint64_t kept =
      findings.execute(fmt::format(R"(WITH former AS (DELETE FROM {0} WHERE audience = $1)
                                      INSERT INTO {0} SELECT $1, * FROM rinse_batch)",
                                   table.sql_name()),
                       {findings.audience()}, &pairs);
  pairs.clear();
  return kept;
}

Value weigh(const Findings& findings, const std::vector<std::string>& keys) {
  if (const auto now = findings.rows(keys); now[0] && now[1]) {
    const auto kept = findings.query<Value>(
        fmt::format("SELECT weights FROM {} WHERE (key_a, key_b, version) = ($1, $2, $3) AND {}",
                    findings.side_table("pairs").sql_name(), findings.is_ours()),
        {keys[0], keys[1], version_of_pair(*now[0], *now[1])});
    if (!kept.empty()) return kept[0];
  }
  const Reviewer& reviewer = findings.reviewer();
  match::Model model = match::model_from_json(findings.model());
  for (const std::string& column : model.columns(0)) {
    if (reviewer.may_read(column)) continue;
    throw Error(ERRCODE_OBJECT_NOT_IN_PREREQUISITE_STATE,
                "a column that these pairs were compared by is no longer there to read",
                "Look for pairs again, with rinse.find_pairs.");
  }
  const std::string two_rows = joined(keys, " UNION ALL ", [&](std::string_view key) {
    return fmt::format("SELECT {} FROM {} t WHERE {}", column_list(reviewer.columns(), "t"),
                       reviewer.source().sql_name(), findings.has_key(quote_text(key)));
  });
  Matches matches(reviewer.source(), {.key = findings.key_name(),
                                      .model = std::move(model),
                                      .from = fmt::format("({}) t", two_rows),
                                      .verdicts = store::StoredVerdicts(),
                                      .is_quiet = true});
  Dictionary both;
  for (const std::string& key : keys) both.add(key);
  const Vector<match::Row> pair = matches.first().rows_of(both);
  return weights_as_json(matches.findings().explain(pair.front(), pair.back()));
}

// Returns the number of clusters.
uint64_t keep_clusters(const Findings& findings, const Matches& matches) {
  RowBuffer members(std::array<Oid, 3>{INT8OID, TEXTOID, FLOAT8OID}, RowBuffer::Storage::spills);
  {
    ScratchContext scratch;
    matches.for_each_member([&](const match::Member& member) {
      members.add(
          std::array<Value, 3>{int64_t{member.cluster}, member.key, double{member.probability}});
      scratch.reset();
    });
  }
  const std::string table =
      store::indexed_side_table(
          findings.source(), "clusters",
          R"(audience text NOT NULL, cluster bigint NOT NULL, place bigint NOT NULL, size bigint NOT NULL,
             key text NOT NULL, probability float8 NOT NULL, taken_out_in bigint)",
          {"(audience, cluster, place)", "USING hash (key)"})
          .sql_name();
  findings.execute(fmt::format(R"(WITH former AS (DELETE FROM {0} WHERE audience = $1)
                                  INSERT INTO {0} SELECT * FROM (
                                    SELECT $1, c0, row_number() OVER cluster, count(*) OVER cluster AS size, c1, c2
                                    FROM rinse_batch
                                    WINDOW cluster AS (PARTITION BY c0 ORDER BY length(c1), c1 COLLATE "C"
                                                       ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) m
                                  WHERE size > 1)",
                               table),
                   {findings.audience()}, &members);
  members.clear();
  findings.execute("ANALYZE " + table);
  return findings
      .query<uint64_t>(
          fmt::format("SELECT count(*) FROM {} WHERE {} AND place = 1", table, findings.is_ours()))
      .at(0);
}

struct ClusterMember {
  std::optional<int64_t> cluster;
  std::string key;
  std::optional<double> probability;
  bool is_taken_out;
  std::string record = {};
};

// A row's cluster as it was found, and what verdicts have joined to it since. The row comes first.
std::vector<ClusterMember> cluster_around(const Findings& findings, const std::string& key,
                                          uint64_t most) {
  const Verdicts verdicts(findings.source());
  const std::string select = fmt::format(
      R"(SELECT cluster, key, probability, taken_out_in IS NOT NULL FROM {0}
         WHERE {1} AND cluster = (SELECT cluster FROM {0} WHERE {1} AND key = $1 LIMIT 1)
         ORDER BY place LIMIT $2)",
      findings.side_table("clusters").sql_name(), findings.is_ours());
  std::vector<ClusterMember> members = {{{}, key, {}, false}};
  std::map<std::string, size_t> places = {{key, 0}};
  const auto member = [&](const std::string& one) -> ClusterMember& {
    const auto [place, is_new] = places.emplace(one, members.size());
    if (is_new) members.push_back({{}, one, {}, false});
    return members[place->second];
  };
  for (size_t i = 0; i < members.size() && members.size() < most; ++i) {
    const std::string own = members[i].key;
    if (!members[i].cluster) {
      for (const auto& [cluster, other, probability, is_out] :
           findings.query<int64_t, std::string, double, bool>(select, {own, most}))
        member(other) = {cluster, other, probability, is_out};
    }
    if (members[i].is_taken_out && i > 0) continue;
    for (const std::string& other : verdicts.same_as(own)) member(other);
  }
  members.resize(std::min<uint64_t>(members.size(), most));
  std::vector<std::string> keys;
  for (const ClusterMember& one : members) keys.push_back(one.key);
  const auto rows = findings.rows(keys);
  if (!rows[0]) store::refuse_stale("row " + in_quotes(key), "It is not in the table.");
  for (size_t i = 0; i < rows.size(); ++i) members[i].record = rows[i] ? rows[i]->record : "";
  std::erase_if(members, [](const ClusterMember& one) { return one.record.empty(); });
  return members;
}

// Returns the fields of rinse.decide_row. Without `same`, it withdraws the verdict.
std::tuple<bool, Value, Value> decide(const Source& source,
                                      const std::optional<std::string>& key_name,
                                      std::string_view a, std::string_view b,
                                      std::optional<bool> same) {
  return sql::query_one<bool, Value, Value>(
      "SELECT * FROM rinse.decide($1, $2, $3, $4, $5)",
      {regclass(source.oid()), a, b, same ? Value(*same) : null_of(BOOLOID),
       nullable_text(key_name)});
}

}  // namespace

uint64_t count_pairs(const Reviewer& reviewer) {
  uint64_t count = 0;
  for_each_unsettled(Findings::required(reviewer, Work::pairs), 0, [&](const KeptPair& /*pair*/) {
    ++count;
    return true;
  });
  return count;
}

uint64_t take_back_verdicts(const Reviewer& reviewer, const Entry& entry) {
  const Source& source = reviewer.source();
  const auto pairs = sql::query<std::string, std::string, std::optional<bool>>(
      "SELECT * FROM jsonb_to_recordset($1) AS (a text, b text, was boolean)", {entry.details});
  for (const auto& [a, b, was] : pairs) decide(source, entry.column, a, b, std::nullopt);
  for (const auto& [a, b, was] : pairs) {
    if (was) decide(source, entry.column, a, b, was);
  }
  const std::optional<Findings> findings = Findings::last(reviewer, Work::pairs);
  if (findings && entry.action == "take_out") {
    findings->execute(
        fmt::format("UPDATE {} SET taken_out_in = NULL WHERE key = $1[1] AND taken_out_in = $2",
                    findings->side_table("clusters").sql_name()),
        {entry.subjects, entry.run_id});
  }
  return pairs.size();
}

RINSE_FUNCTION(find_pairs) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Source& source = reviewer.source();
  const uint64_t count = args.optional_count(1).value_or(UINT64_MAX);
  std::optional<std::string> key(args.optional_text(3));
  // All verdicts on a table use one key.
  const store::StoredVerdicts stored = store::read_verdicts(source, store::Lapsed::included);
  if (!stored.verdicts.empty()) key = stored.key;
  const Findings findings(reviewer, Work::pairs, key);
  MatchRequest request{
      .columns = args.optional_texts(2), .key = key, .is_quiet = !reviewer.sees_all()};
  if (!request.columns && !reviewer.sees_all_columns()) {
    request.columns = names_of(reviewer.columns());
    for (const SourceColumn& column : source.primary_key())
      std::erase(*request.columns, column.name);
    if (key) std::erase(*request.columns, *key);
  }
  // A notice of lapsed verdicts would name rows that may be hidden.
  sql::with_settings({{"client_min_messages", "warning"}}, [&] {
    if (!reviewer.sees_all()) request.verdicts = store::read_verdicts(source);
  });
  const store::Run run("find_pairs", source);
  Matches matches(source, request);
  lock_findings(source, Work::pairs);
  const uint64_t found = keep_pairs(findings, matches, count);
  findings.save(run, keep_clusters(findings, matches), match::to_json(matches.model()));
  run.finish({{"found", found}});
  return row(args, {found, run.id()});
}

RINSE_FUNCTION(open_pairs) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::pairs);
  uint64_t left = args.optional_count(2).value_or(UINT64_MAX);
  Rows rows(args);
  for_each_unsettled(findings, args.is_null(1) ? 0 : args.int8(1), [&](const KeptPair& pair) {
    const auto now = findings.rows({pair.key_a, pair.key_b});
    if (!now[0] || !now[1]) return true;
    rows.add({pair.id, pair.key_a, pair.key_b, pair.probability, parsed(now[0]->record, JSONBOID),
              parsed(now[1]->record, JSONBOID), version_of_pair(*now[0], *now[1])});
    return --left > 0;
  });
  return Rows::done();
}

RINSE_FUNCTION(pair_weights) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::pairs);
  const Value weights = weigh(findings, {std::string(args.text(1)), std::string(args.text(2))});
  return rows_of_query(
      args, fmt::format("SELECT * FROM jsonb_populate_recordset(NULL::rinse.explain_match_row, {})",
                        quote_text(sql::query_one<std::string>("SELECT $1", {weights}))));
}

RINSE_FUNCTION(decide_pair) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::pairs);
  const std::string a(args.text(1));
  const std::string b(args.text(2));
  const std::optional<bool> same = args.is_null(3) ? std::nullopt : std::optional(args.boolean(3));
  if (!args.is_null(4) && same) {
    store::lock_verdicts(reviewer.source());
    const std::string pair = fmt::format("the pair of {} and {}", in_quotes(a), in_quotes(b));
    const auto now = findings.rows({a, b});
    if (!now[0] || !now[1]) store::refuse_stale(pair, "A row of it is not in the table.");
    const std::optional<bool> settled = Verdicts(reviewer.source()).are_same(a, b);
    if (settled && settled != same) {
      store::refuse_stale(
          pair, fmt::format("By the verdicts, they are {}.", *settled ? "the same" : "different"));
    }
    if (!settled && version_of_pair(*now[0], *now[1]) != args.text(4)) store::refuse_stale(pair);
  }
  const auto [changed, verdicts, run_id] =
      decide(reviewer.source(), findings.key_name(), a, b, same);
  return row(args, {changed, verdicts, run_id});
}

RINSE_FUNCTION(clusters) {
  const Reviewer reviewer{Source(args.oid(0))};
  const Findings findings = Findings::required(reviewer, Work::pairs);
  const std::string select = fmt::format(
      "SELECT cluster, size, key FROM {} WHERE {} AND place = 1 AND cluster > $1 ORDER BY cluster "
      "LIMIT $2",
      findings.side_table("clusters").sql_name(), findings.is_ours());
  int64_t after = args.is_null(1) ? 0 : args.int8(1);
  uint64_t left = args.optional_count(2).value_or(UINT64_MAX);
  Rows rows(args);
  while (left > 0) {
    const auto batch =
        findings.query<int64_t, int64_t, std::string>(select, {after, std::min(left, batch_size)});
    if (batch.empty()) break;
    std::vector<std::string> keys;
    for (const auto& [cluster, size, key] : batch) keys.push_back(key);
    const auto firsts = findings.rows(keys);
    for (size_t i = 0; i < batch.size(); ++i) {
      after = std::get<0>(batch[i]);
      if (!firsts[i]) continue;
      rows.add({after, std::get<1>(batch[i]), keys[i], parsed(firsts[i]->record, JSONBOID)});
      --left;
    }
  }
  return Rows::done();
}

RINSE_FUNCTION(cluster_of) {
  const Reviewer reviewer{Source(args.oid(0))};
  const std::vector<ClusterMember> members =
      cluster_around(Findings::required(reviewer, Work::pairs), std::string(args.text(1)),
                     args.optional_count(2).value_or(INT64_MAX));
  Rows rows(args);
  for (const ClusterMember& member : members) {
    rows.add({member.cluster, member.key, member.probability, member.is_taken_out,
              parsed(member.record, JSONBOID)});
  }
  return Rows::done();
}

RINSE_FUNCTION(take_out) {
  // With so many against it, the row cannot stay with the rest either.
  constexpr uint64_t most_verdicts = 100;
  const Reviewer reviewer{Source(args.oid(0))};
  const Source& source = reviewer.source();
  const Findings findings = Findings::required(reviewer, Work::pairs);
  const std::string key(args.text(1));
  const store::Run run("take_out", source);
  store::lock_verdicts(source);
  const std::vector<ClusterMember> members = cluster_around(findings, key, most_verdicts + 1);
  Verdicts before(source);
  std::vector<std::string> changes;
  // The pairs follow the row, so that verdicts on them are taken back in order.
  std::vector<std::string> subjects = {key};
  Value verdicts;
  const auto set = [&](const std::string& other, std::optional<bool> same) {
    const store::Unlogged as_part_of_this;
    bool changed = false;
    std::tie(changed, verdicts, std::ignore) =
        decide(source, findings.key_name(), key, other, same);
    if (!changed) return;
    subjects.push_back(match::key_before(key, other) ? key + ", " + other : other + ", " + key);
    changes.push_back(
        sql::query_one<std::string>("SELECT jsonb_build_object('a', $1, 'b', $2, 'was', $3)",
                                    {key, other, same ? null_of(BOOLOID) : Value(true)}));
  };
  for (const ClusterMember& other : std::span(members).subspan(1)) {
    if (before.are_same(key, other.key).value_or(false)) set(other.key, std::nullopt);
  }
  for (const ClusterMember& other : std::span(members).subspan(1)) {
    if (!other.is_taken_out) set(other.key, false);
  }
  if (!changes.empty()) {
    findings.execute(fmt::format("UPDATE {} SET taken_out_in = $2 WHERE {} AND key = $1",
                                 findings.side_table("clusters").sql_name(), findings.is_ours()),
                     {key, run.id()});
    store::log_decision(
        source, run,
        {.action = "take_out",
         .table = source.oid(),
         .column = findings.key().columns.size() == 1 ? findings.key().columns[0].number : 0,
         .subjects = subjects,
         .details = parsed('[' + joined(changes, ",", std::identity()) + ']', JSONBOID),
         .count = 1});
  }
  run.finish({{"changed", changes.size()}});
  return row(args, {!changes.empty(), verdicts, run.id()});
}

}  // namespace rinse::pg::review
