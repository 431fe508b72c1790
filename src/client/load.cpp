#include "client/load.h"

#include <fmt/core.h>

#include "client/message_json.h"
#include "client/results.h"
#include "client/terminal.h"
#include "core/base/sql_text.h"

namespace rinse::client::commands {
namespace {

// What rinse.load raises when it refuses a delivery as a whole.
constexpr std::string_view data_exception = "22000";

// A file's name may be in any encoding.
std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string mapping_of(const std::vector<std::string>& pairs) {
  Json mapping = Json::object();
  for (const std::string& pair : pairs) {
    const size_t equals = pair.find('=');
    if (equals == std::string::npos) {
      throw Failure(fmt::format("--map \"{}\" has no source", pair),
                    "Write --map column=expression.");
    }
    const std::string source = pair.substr(equals + 1);
    mapping[pair.substr(0, equals)] = source.empty() ? Json() : Json(source);
  }
  return dumped(mapping);
}

class Job {
 public:
  Job(Connection& connection, const LoadOptions& options)
      : connection_(connection), options_(options), mapping_(mapping_of(options.mapping)) {}

  ExitStatus run() {
    receive();
    const std::string earlier =
        connection_.value(fmt::format("SELECT max(run_id) FROM rinse.deliveries($1, {}) "
                                      "WHERE file_digest = $2 AND status = 'loaded'",
                                      is_same_for_all_roles() ? "$2" : "NULL"),
                          {target_, digest_});
    // An upsert's older file would take the table back, which may or may not be meant.
    const bool is_older = !earlier.empty() && !options_.again && !options_.upsert_on.empty() &&
                          std::stoll(earlier) < last_loaded();
    if (!earlier.empty() && !options_.again && !is_older) {
      result["status"] = "skipped";
      result["run_id"] = std::stoll(earlier);
      summary = fmt::format("Skipped {}, which run {} has loaded. --again loads it once more.",
                            name_, earlier);
      return success;
    }
    const bool drifts = options_.on_drift != "ignore" && (earlier.empty() || is_older) && judge();
    if (options_.on_drift == "stop" && !options_.accept) {
      // The judge remembers only the recent deliveries, and only those that this role may see.
      if (is_older && !is_accepted()) {
        const std::string why = fmt::format(
            "it was seen before, in run {}, and another has been loaded since", earlier);
        return stop(drifts ? "" : why, why,
                    "If the source has gone back to this, load it with --accept or --again.");
      }
      if (drifts) {
        return stop(
            "", fmt::format("it is unlike the earlier deliveries of {}", target_),
            "If it is right, load it with --accept as the new normal, or with --on-drift warn "
            "as an exception.");
      }
    }
    connection_.run("SAVEPOINT loading");
    try {
      result.update(to_json(*call_load())[0]);
    } catch (const Failure& failure) {
      if (failure.sqlstate != data_exception) throw;
      connection_.run("ROLLBACK TO loading");
      return stop(failure.what(), failure.what(), failure.hint);
    }
    if (drifts && options_.accept) {
      connection_.run("SELECT rinse.accept_drift($1, $2)", {target_, result["run_id"].dump()});
    }
    return conclude();
  }

  Json result = {
      {"status", "loaded"}, {"table", ""}, {"file_digest", ""}, {"drift", Json::array()}};
  // For people, unless there was trouble.
  std::string summary;

 private:
  int64_t last_loaded() {
    return std::stoll(connection_.value(
        "SELECT coalesce(max(run_id), 0) FROM rinse.deliveries($1) WHERE status = 'loaded'",
        {target_}));
  }

  // Whether each column that the target's policies read is the file's own, or is filled alike for
  // everybody. Where a default, a trigger or a mapping says whose a row is, each tenant may load
  // the same file for itself.
  bool is_same_for_all_roles() {
    return connection_.value(R"(
      SELECT NOT EXISTS (
        SELECT FROM pg_policy p
          JOIN pg_depend ON (classid, objid, refobjid) = ('pg_policy'::regclass, p.oid, polrelid)
          JOIN pg_attribute t ON (t.attrelid, t.attnum) = (polrelid, refobjsubid)
          JOIN pg_type y ON y.oid = atttypid
          LEFT JOIN pg_attrdef d ON (adrelid, adnum) = (polrelid, refobjsubid)
        WHERE polrelid = $1::regclass AND CASE
          WHEN $3::jsonb->>t.attname::text IS NOT NULL THEN true
          WHEN d.oid IS NOT NULL THEN adbin::text NOT LIKE '{CONST %'
            AND pg_get_expr(adbin, adrelid) !~ '^(now[(][)]|CURRENT_(DATE|TIMESTAMP)|nextval[(][^()]*[)])$'
          ELSE typdefaultbin IS NOT NULL OR EXISTS (
            SELECT FROM pg_trigger WHERE tgtype & 7 = 7 AND tgfoid <> 'rinse.apply_rules'::regproc
              AND (tgrelid = polrelid OR tgrelid IN (SELECT relid FROM pg_partition_tree(polrelid))))
          END AND NOT EXISTS (
          SELECT FROM pg_attribute s WHERE s.attrelid = $2::regclass AND s.attnum > 0
            AND translate(rinse.fold(s.attname), ' _"', '') = translate(rinse.fold(
                  CASE WHEN $3::jsonb ? t.attname THEN $3::jsonb->>t.attname::text ELSE t.attname::text END), ' _"', ''))))",
                             {target_, source_, mapping_}) == "t";
  }

  // Whether the owner has accepted this file since it was last stopped.
  bool is_accepted() {
    return connection_.value(R"(SELECT coalesce((SELECT status = 'stopped' AND accepted
                                  FROM rinse.deliveries($1) WHERE file_digest = $2
                                  ORDER BY run_id DESC LIMIT 1), false))",
                             {target_, digest_}) == "t";
  }

  std::optional<char> decimal_mark_of_locale() {
    const auto locale = options_.arguments.find("locale");
    if (locale == options_.arguments.end() || locale->second.empty()) return std::nullopt;
    const std::string has_comma =
        connection_.value("SELECT rinse.read_number('1,125', $1) < 2", {locale->second});
    return has_comma == "t" ? ',' : '.';
  }

  // By the target's columns that one of the file feeds as it is, matched as rinse.load matches
  // them.
  ColumnUse use_of(const std::string& name, bool has_locale) {
    const Result fed = connection_.run(
        R"(SELECT attname, typcategory FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
           WHERE attrelid = $1::regclass AND attnum > 0 AND CASE
             WHEN $3::jsonb ? attname THEN $3::jsonb->>attname::text = $2
             ELSE regexp_replace(rinse.fold(attname), $4, '', 'g')
                  = regexp_replace(rinse.fold($2), $4, '', 'g') END
           ORDER BY typcategory = 'N' DESC, attname::text = $2 DESC LIMIT 1)",
        {target_, name, mapping_, R"((?![0-9a-z])[\x01-\x7F])"});
    if (PQntuples(fed.get()) == 0) return {};
    const char category = *PQgetvalue(fed.get(), 0, 1);
    if (category != 'N') return {category == 'S' ? ColumnUse::As::text : ColumnUse::As::unknown};
    // A locale takes the place of the setting.
    if (has_locale) return {ColumnUse::As::numbers};
    return {ColumnUse::As::numbers,
            stated_decimal_mark(connection_, target_, PQgetvalue(fed.get(), 0, 0))};
  }

  std::vector<std::string> sources_of_json_columns() {
    return Json::parse(connection_.value(
        R"(SELECT coalesce(json_agg(coalesce($2::jsonb->>attname::text, attname::text)), '[]')
           FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
           WHERE attrelid = $1::regclass AND typoutput IN ('json_out'::regproc, 'jsonb_out'::regproc))",
        {target_, mapping_}));
  }

  void receive() {
    target_ = connection_.value("SELECT $1::regclass", {options_.target});
    // Two jobs that overlap take turns, so that the second sees the file of the first.
    connection_.run("SELECT pg_advisory_xact_lock(hashtext('rinse load'), $1::regclass::oid::int)",
                    {target_});
    ImportOptions file = options_.file;
    file.table = "pg_temp.rinse_delivery";
    file.mark_short_rows = true;
    const std::optional<char> mark = file.reading.decimal_mark = decimal_mark_of_locale();
    file.reading.meets_decimal_commas =
        mark == ',' || file.paths.size() > 1 || file.paths[0].ends_with(".zip");
    file.reading.use_of = [&](const std::string& name) { return use_of(name, mark.has_value()); };
    file.reading.whole_objects = sources_of_json_columns();
    const Imported imported = import_files(connection_, file);
    source_ = imported.table;
    name_ =
        Json::parse(dumped(joined(file.paths, ", ", [](const std::string& path) { return path; })));
    // Another part of the same file is another delivery.
    digest_ = imported.digest;
    for (const std::string& part :
         {file.reading.sheet, file.reading.member, file.reading.json_key}) {
      if (!part.empty()) digest_ += '/' + part;
    }
    result["table"] = target_;
    result["file_digest"] = digest_;
    result["rows_read"] = imported.rows;
  }

  // Says what has drifted, and returns whether any of it is reason to stop.
  bool judge() {
    result["drift"] =
        to_json(*connection_.run("SELECT * FROM rinse.drift($1, $2)", {source_, target_}));
    bool stops = false;
    for (const Json& finding : result["drift"]) {
      const auto field = [&](const char* name) { return finding[name].get<std::string>(); };
      const bool is_note = field("severity") == "note";
      stops |= !is_note;
      if (is_note && options_.quiet) continue;
      terminal::say(Message{
          "drift",
          fmt::format("{}: {}{}: expected {}, got {}", is_note ? "note" : "drift",
                      finding["column_name"].is_null() ? "" : '"' + field("column_name") + "\": ",
                      field("why"), field("expected"), field("got")),
          name_,
          {}});
    }
    return stops;
  }

  Result call_load() {
    Parameters parameters = {source_, target_, mapping_,
                             name_,   digest_, dumped(options_.upsert_on)};
    std::string call =
        R"(SELECT * FROM rinse.load($1, $2, mapping => $3, file => $4, file_digest => $5,
      upsert_on => nullif(ARRAY(SELECT json_array_elements_text($6)), '{}'), on_drift => 'ignore')";
    for (const auto& [name, value] : options_.arguments) {
      if (value.empty()) continue;
      parameters.push_back(value);
      call += fmt::format(", {} => ${}", name, parameters.size());
    }
    return connection_.run(call + ')', parameters);
  }

  ExitStatus stop(const std::string& reason, const std::string& message, const std::string& hint) {
    result["status"] = "stopped";
    result["run_id"] =
        std::stoll(connection_.value("SELECT rinse.stop_delivery($1, $2, $3, $4, $5)",
                                     {source_, target_, name_, digest_, reason}));
    terminal::say(
        fmt::format("stopped {}: {}{}", name_, message, hint.empty() ? "" : "\nhint: " + hint));
    return stopped;
  }

  ExitStatus conclude() {
    const auto count = [&](const char* name) { return result[name].get<uint64_t>(); };
    summary = fmt::format(
        "Loaded {} rows into {} as run {}: {} inserted, {} updated, {} deleted, {} set aside.",
        count("rows_read"), target_, count("run_id"), count("inserted"), count("updated"),
        count("deleted"), count("rejected"));
    if (static_cast<double>(count("rejected")) <=
        options_.max_share * static_cast<double>(count("rows_read")))
      return success;
    terminal::say(
        fmt::format("{} of the {} rows of {} were set aside, which is more than --max-share {}",
                    count("rejected"), count("rows_read"), name_, options_.max_share));
    return bad_data;
  }

  Connection& connection_;
  const LoadOptions& options_;
  std::string mapping_;
  std::string target_;
  std::string source_;
  std::string name_;
  std::string digest_;
};

}  // namespace

ExitStatus load(Connection& connection, const LoadOptions& options, bool json) {
  require_extension(connection);
  Job job(connection, options);
  connection.run("BEGIN");
  if (options.quiet) connection.run("SET LOCAL client_min_messages = warning");
  const ExitStatus status = job.run();
  connection.run("COMMIT");
  if (json) {
    job.result["messages"] = to_json(terminal::said());
    fmt::print("{}\n", dumped(job.result));
  } else if (!job.summary.empty() && !options.quiet) {
    fmt::print("{}\n", job.summary);
  }
  return status;
}

}  // namespace rinse::client::commands
