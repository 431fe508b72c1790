#include <fmt/core.h>

#include "client/commands.h"
#include "client/output_file.h"
#include "client/results.h"
#include "client/terminal.h"

namespace rinse::client::commands {
namespace {

// XML has no way to write most control characters.
std::string xml_attribute(const Json& field) {
  std::string escaped;
  for (const char c : field.is_null() ? "" : field.get<std::string>()) {
    if (std::string_view("&<>\"\t\n\r").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", int{c});
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return '"' + escaped + '"';
}

size_t count_with(const Json& results, std::string_view status) {
  return std::count_if(results.begin(), results.end(),
                       [&](const Json& result) { return result["status"] == status; });
}

std::string junit_of(const Json& results) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "<testsuite name=\"rinse check\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "skipped=\"{}\">\n",
      results.size(), count_with(results, "fail"), count_with(results, "error"),
      count_with(results, "skipped"));
  for (const Json& result : results) {
    xml += fmt::format("  <testcase classname={} name={}", xml_attribute(result["target"]),
                       xml_attribute(result["name"]));
    const std::string status = result["status"];
    if (status == "pass" || status == "warn") {
      xml += "/>\n";
    } else {
      xml += fmt::format("><{} message={}/></testcase>\n", status == "fail" ? "failure" : status,
                         xml_attribute(result["got"]));
    }
  }
  return xml + "</testsuite>\n</testsuites>\n";
}

}  // namespace

ExitStatus check(Connection& connection, const CheckOptions& options, bool json) {
  require_extension(connection);
  // A misspelt schema must not pass for one with nothing to check.
  for (const std::string& schema : options.schemas)
    connection.run("SELECT $1::regnamespace", {schema});
  const Result found = connection.run(
      fmt::format(
          R"(SELECT {} FROM rinse.run_checks(
               ARRAY(SELECT json_array_elements_text($1)::regclass) ||
               ARRAY(SELECT t FROM unnest(rinse.checked_tables()) t JOIN pg_class c ON c.oid = t
                     WHERE $3 OR relnamespace IN (SELECT json_array_elements_text($2)::regnamespace)
                     ORDER BY t::text), $4))",
          json ? "CASE kind WHEN 'rule' THEN name END AS rule, failed, share, example, target, "
                 "kind, name, status, got, run_id"
               : "target, name, status, got, example"),
      {Json(options.tables).dump(), Json(options.schemas).dump(),
       options.tables.empty() && options.schemas.empty() ? "true" : "false",
       fmt::format("{}", options.max_share)});
  const Json results = to_json(*found);
  if (results.empty())
    terminal::say("nothing to check; rinse.add_rule and rinse.add_check add to it");
  print(*found, json);
  if (!options.junit_path.empty()) write_text(options.junit_path, junit_of(results));
  if (count_with(results, "error") > 0) return failed_call;
  return count_with(results, "fail") > 0 ? bad_data : success;
}

}  // namespace rinse::client::commands
