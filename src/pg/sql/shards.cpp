#include "pg/sql/shards.h"

#include <fmt/core.h>

#include <algorithm>

#include "pg/runtime/boundary.h"
#include "pg/runtime/compat.h"
#include "pg/runtime/encoding.h"
#include "pg/runtime/notice.h"
#include "pg/sql/as_text.h"
#include "pg/sql/query.h"

extern "C" {
#include <catalog/pg_class.h>
#include <executor/spi.h>
#include <foreign/foreign.h>
#include <miscadmin.h>
#include <nodes/plannodes.h>
#include <optimizer/optimizer.h>
#include <utils/acl.h>
#include <utils/lsyscache.h>
#include <utils/rls.h>
}

namespace rinse::pg {
namespace {

// The tables that hold the source's rows, locked.
std::vector<Oid> leaves_of(const Source& source) {
  std::vector<Oid> tree = tree_of(source.oid(), AccessShareLock);
  if (source.kind() == RELKIND_FOREIGN_TABLE && tree.size() > 1) return {};
  std::erase_if(tree, [](Oid table) {
    return call([&] { return get_rel_relkind(table); }) == RELKIND_PARTITIONED_TABLE;
  });
  return tree;
}

// InvalidOid unless this is a postgres_fdw table.
Oid server_of(Oid table) {
  return call([&]() -> Oid {
    if (get_rel_relkind(table) != RELKIND_FOREIGN_TABLE) return InvalidOid;
    const ForeignServer* server = GetForeignServer(GetForeignTable(table)->serverid);
    const char* handler = get_func_name(GetForeignDataWrapper(server->fdwid)->fdwhandler);
    const bool ours = handler != nullptr && strcmp(handler, "postgres_fdw_handler") == 0;
    return ours ? server->serverid : InvalidOid;
  });
}

bool may_read(Oid table, std::span<const SourceColumn> columns) {
  if (!call([&] { return compat::may_use_schema(get_rel_namespace(table), GetUserId()); })) {
    return false;
  }
  if (call([&] { return pg_class_aclcheck(table, GetUserId(), ACL_SELECT) == ACLCHECK_OK; })) {
    return true;
  }
  return !columns.empty() &&
         std::all_of(columns.begin(), columns.end(), [&](const SourceColumn& column) {
           const char* name = c_string(column.name);
           return call([&] {
             return pg_attribute_aclcheck(table, get_attnum(table, name), GetUserId(),
                                          ACL_SELECT) == ACLCHECK_OK;
           });
         });
}

// A partition has rights and policies of its own, and not those of its parent.
bool may_ask_each(const Source& source, std::span<const Oid> leaves,
                  std::span<const SourceColumn> columns) {
  const std::string fetching = "fetching the rows of " + in_quotes(source.name());
  if (has_row_security(source.oid()) ||
      std::any_of(leaves.begin(), leaves.end(), has_row_security)) {
    notice(fetching + " from its shards, because of row security");
    return false;
  }
  for (const Oid leaf : leaves) {
    if (may_read(leaf, columns)) continue;
    notice(fmt::format("{} from its shards, because you may not read partition {}", fetching,
                       in_quotes(Source(leaf).name())),
           "With SELECT on each partition, the shards do the work.");
    return false;
  }
  return true;
}

// Whether the plan leaves all filtering and grouping to the other server.
bool filters_remotely(const std::string& query) {
  bool remotely = false;
  sql::connected([&] {
    const char* text = c_string(query);
    remotely = call([&] {
      CachedPlan* cached = SPI_plan_get_cached_plan(SPI_prepare(text, 0, nullptr));
      const Plan* plan = linitial_node(PlannedStmt, cached->stmt_list)->planTree;
      const bool result = IsA(plan, ForeignScan) && plan->qual == NIL;
      ReleaseCachedPlan(cached, nullptr);
      return result;
    });
  });
  return remotely;
}

}  // namespace

std::optional<Shards> Shards::of(const Source& source, std::span<const SourceColumn> columns) {
  if (source.kind() != RELKIND_PARTITIONED_TABLE && source.kind() != RELKIND_FOREIGN_TABLE) {
    return {};
  }
  const std::vector<Oid> leaves = leaves_of(source);
  Shards shards;
  std::vector<Oid> servers = {InvalidOid};
  for (const Oid leaf : leaves) {
    const Oid server = server_of(leaf);
    if (server != InvalidOid) shards.foreign_partitions_.push_back(Source(leaf).sql_name());
    if (std::find(servers.begin(), servers.end(), server) != servers.end()) continue;
    servers.push_back(server);
    shards.one_of_each_server_.push_back(Source(leaf).sql_name());
  }
  if (shards.one_of_each_server_.empty()) return {};

  // The server checks the rights on the source, and reads nothing.
  scan(fmt::format("SELECT {} FROM {} WHERE false", column_list(columns), source.sql_name()),
       [](const Batch& /*none*/) {});
  if (!may_ask_each(source, leaves, columns)) return {};
  shards.source_name_ = source.name();
  for (const Oid leaf : leaves) shards.partitions_.push_back(Source(leaf).sql_name());
  return shards;
}

// The planner sends a condition whenever it can, but an aggregate only when that looks cheaper.
// It sends a value of our type only to a server whose "extensions" option names pg_rinse.
bool Shards::can_evaluate(std::string_view expression) const {
  return std::all_of(one_of_each_server_.begin(), one_of_each_server_.end(),
                     [&](const std::string& table) {
                       return filters_remotely(fmt::format(
                           R"(SELECT FROM {}
               WHERE pg_catalog.num_nulls(NULL::rinse.summary, {}) OPERATOR(pg_catalog.=) 1)",
                           table, expression));
                     });
}

void Shards::aggregate(std::string_view aggregates, BatchConsumer consume) const {
  const auto arm = [&](size_t i) {
    return fmt::format("SELECT {} FROM {}", aggregates, partitions_[i]);
  };
  scan(list_of(partitions_.size(), arm, " UNION ALL "), consume);
}

// postgres_fdw sends no select list, but it does send what is grouped by, if that looks cheaper. It
// does when rows are dear, and HAVING seems to let few of them through.
bool Shards::compute(std::string_view unique_column, std::string_view expression,
                     RowConsumer consume) const {
  const Override<double> dear_rows(cpu_tuple_cost, 1000.0);
  std::vector<std::string> arms;
  for (const std::string& table : foreign_partitions_) {
    std::string arm = fmt::format(
        "SELECT {}, {} FROM {} GROUP BY 1, 2 HAVING pg_catalog.count(*) OPERATOR(pg_catalog.=) 1",
        unique_column, expression, table);
    if (filters_remotely(arm)) arms.push_back(std::move(arm));
  }
  if (!arms.empty()) stream(joined(arms, " UNION ALL ", std::identity()), consume);
  return arms.size() == foreign_partitions_.size();
}

void Shards::tell_of_fetching(std::string_view noun, const std::vector<std::string>& names) const {
  if (names.empty()) return;
  notice(fmt::format("fetching the rows of {} from its shards, for {}{} {}",
                     in_quotes(source_name_), noun, names.size() > 1 ? "s" : "",
                     list_of(names.size(), [&](size_t i) { return in_quotes(names[i]); })),
         "A shard works on built-in types and immutable functions, if its foreign server has the "
         "option extensions 'pg_rinse'.");
}

}  // namespace rinse::pg
