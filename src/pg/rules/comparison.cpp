#include "pg/rules/comparison.h"

#include <fmt/core.h>

#include "pg/runtime/context.h"
#include "pg/sql/expression.h"

extern "C" {
#include <access/tableam.h>
#include <access/xact.h>
#include <common/hashfn.h>
#include <miscadmin.h>
#include <nodes/nodeFuncs.h>
#include <storage/lmgr.h>
#include <utils/resowner.h>
#include <utils/snapmgr.h>
#include <utils/typcache.h>
}

namespace rinse::pg::rules {
namespace {

constexpr size_t place_fields = 2;

struct Claim {
  Oid table;
  LOCKTAG tag;
  LOCKMODE mode;
  SubTransactionId taken_in = GetCurrentSubTransactionId();
};

// Those of this transaction. They belong to it as a whole, since a subtransaction that takes one
// may commit before it is released.
struct Claims : std::vector<Claim> {
  ~Claims() { held = nullptr; }

  void release(iterator claim) {
    const Override<ResourceOwner> owner(CurrentResourceOwner, TopTransactionResourceOwner);
    call([&] { LockRelease(&claim->tag, claim->mode, false); });
    erase(claim);
  }

  // The row that they were for is not going to come.
  static void on_rollback(SubXactEvent event, SubTransactionId ended, SubTransactionId /*parent*/,
                          void* /*unused*/) {
    if (event != SUBXACT_EVENT_ABORT_SUB || held == nullptr) return;
    enter([&] {
      while (!held->empty() && held->back().taken_in >= ended) held->release(held->end() - 1);
    });
  }

  static inline Claims* held = nullptr;
};

// Nothing if the search finds no row. Otherwise the transaction that is writing it, if one is.
std::optional<TransactionId> writer_of_first(Statement& search, const sql::Parameters& row) {
  std::optional<Place> place;
  search.run(row, [&](TupleTableSlot& found) { place = Place::in(found, 0); });
  if (!place) return std::nullopt;
  SnapshotData dirty{};
  InitDirtySnapshot(dirty);
  bool lives = true;
  with_relation(place->relation, [&](Relation relation) {
    if (relation->rd_tableam == nullptr) return;
    call([&] {
      TupleTableSlot* slot = table_slot_create(relation, nullptr);
      lives = table_tuple_fetch_row_version(relation, &place->item, &dirty, slot);
      ExecDropSingleTupleTableSlot(slot);
    });
  });
  if (!lives) return writer_of_first(search, row);
  return dirty.xmin != InvalidTransactionId ? dirty.xmin : dirty.xmax;
}

std::string matching(const Table& table, std::span<const SourceColumn> columns) {
  size_t parameter = place_fields;
  return joined(columns, " AND ", [&](const SourceColumn& column) {
    return table.matches("t", table.column(column.name), fmt::format("${}", ++parameter));
  });
}

// Records compare NULLs as equal. The CASE keeps the terms from rows that the rule does not bind.
std::string matching_key(const Table& table, const Rule& rule) {
  std::string condition;
  sql::with_portable_text([&] {
    size_t parameter = place_fields;
    const std::string given = joined(rule.terms(), ", ", [&](Expr* term) {
      const Oid collation = call([&] { return exprCollation(reinterpret_cast<Node*>(term)); });
      return fmt::format("${}{}", ++parameter, collate_clause(collation));
    });
    condition = fmt::format(
        "{0} = hash_record(ROW({1})) AND CASE WHEN {2} THEN record_eq(ROW({3}), ROW({1})) END",
        sql_of(rule.key, table), given, sql_of(rule.where(), table),
        joined(rule.terms(), ", ", [&](Expr* term) { return sql_of(term, table); }));
  });
  return condition;
}

uint32_t hash_with(uint32_t hash, const Value& value, Oid collation) {
  TypeCacheEntry* type = lookup_type_cache(value.type, TYPECACHE_HASH_PROC_FINFO);
  if (value.null || type->hash_proc == InvalidOid) return hash;
  return hash_combine(
      hash, DatumGetUInt32(FunctionCall1Coll(&type->hash_proc_finfo, collation, value.datum)));
}

// Of the values that make rows conflict.
uint32_t claim_hash(const Table& table, const Rule& rule, std::span<const Value> values) {
  if (rule.key == nullptr) {
    const size_t count = rule.columns.size() - (rule.kind == RuleKind::determines ? 1 : 0);
    return hash_combine(static_cast<uint32_t>(std::hash<std::string>()(rule.columns[0].name)),
                        hash_of(table, rule.columns, values.first(count)));
  }
  uint32_t hash = 0;
  const Value* value = values.data();
  for (Expr* term : rule.terms()) {
    hash = call(
        [&] { return hash_with(hash, *value++, exprCollation(reinterpret_cast<Node*>(term))); });
  }
  return hash;
}

}  // namespace

struct Comparison::Queries {
  Queries(const Table& table, const Rule& rule) {
    if (rule.kind == RuleKind::references) {
      broken = fails = lacks_parent(table, rule);
      return;
    }
    const std::string rows =
        fmt::format("SELECT tableoid, ctid FROM {} t WHERE ",
                    rule.scope != InvalidOid ? Source(rule.scope).sql_name() : table.sql_name());
    constexpr std::string_view others = " AND (tableoid, ctid) <> ($1, $2)";
    const std::string equal =
        rows + (rule.key != nullptr ? matching_key(table, rule) : matching(table, rule.columns));
    unchanged = equal + " AND tableoid = $1 AND ctid = $2";
    allies = equal + std::string(others);
    if (rule.kind == RuleKind::unique) {
      conflicts = allies;
      fails = conflicts + " LIMIT 1";
      broken = fails + " OFFSET 1";
      return;
    }
    const std::span<const SourceColumn> columns = rule.columns;
    conflicts = fmt::format("{}{}{} AND NOT t.{} {} ${}", rows,
                            matching(table, columns.first(columns.size() - 1)), others,
                            quote_name(columns.back().name), sql::equals(columns.back().type),
                            place_fields + columns.size());
    // In a table that already breaks the rule, a row may side with any of its group.
    fails = fmt::format("SELECT WHERE NOT EXISTS ({}) AND EXISTS ({})", allies, conflicts);
    broken = fmt::format("SELECT WHERE EXISTS ({}) AND EXISTS ({})", allies, conflicts);
  }

  static std::string lacks_parent(const Table& table, const Rule& rule) {
    const Table other(rule.other_table);
    std::string query = fmt::format("SELECT WHERE NOT EXISTS (SELECT FROM {} t WHERE {})",
                                    other.sql_name(), matching(other, rule.other_columns));
    if (rule.other_table != table.oid()) return query;
    // The row may refer to itself.
    const size_t count = rule.columns.size();
    const auto is_own = [&](size_t i) {
      return fmt::format("${} {} ${}", place_fields + count + i + 1,
                         sql::equals(rule.other_columns[i].type), place_fields + i + 1);
    };
    return query + fmt::format(" AND ({}) IS NOT TRUE", list_of(count, is_own, " AND "));
  }

  std::string fails, broken, unchanged, conflicts, allies;
};

Comparison::Comparison(const Table& table, const Rule& rule)
    : Comparison(table, rule, Queries(table, rule)) {}

Comparison::Comparison(const Table& table, const Rule& rule, const Queries& queries)
    : table_(table),
      rule_(rule),
      fails_(queries.fails, Statement::Kind::latest_lookup),
      is_broken_(queries.broken, Statement::Kind::latest_lookup),
      is_unchanged_(queries.unchanged, Statement::Kind::latest_lookup),
      conflicts_(queries.conflicts, Statement::Kind::latest_lookup),
      any_conflict_(queries.conflicts + " LIMIT 1", Statement::Kind::dirty_lookup),
      any_ally_(queries.allies + " LIMIT 1", Statement::Kind::dirty_lookup) {}

bool Comparison::fails(const sql::Parameters& row) {
  const bool replaces = DatumGetObjectId(row[0].datum) != InvalidOid;
  bool found = false;
  sql::past_row_security(table_.owner(), [&] {
    if (rule_.kind != RuleKind::references && !(replaces && is_unchanged_.run(row) > 0)) {
      await_conflicts(row, rule_.kind == RuleKind::determines);
    }
    found = fails_.run(row) > 0;
  });
  return found;
}

bool Comparison::is_broken(const sql::Parameters& row) {
  bool found = false;
  sql::past_row_security(table_.owner(), [&] {
    if (rule_.kind == RuleKind::determines) await_conflicts(row, false);
    found = is_broken_.run(row) > 0;
  });
  return found;
}

bool Comparison::all_conflicts(const sql::Parameters& row, FunctionRef<bool(const Place&)> test) {
  bool all = true;
  sql::past_row_security(table_.owner(), [&] {
    conflicts_.run(row,
                   [&](TupleTableSlot& conflict) { all = all && test(Place::in(conflict, 0)); });
  });
  return all;
}

void Comparison::rehearse() {
  const Place nowhere{};
  sql::Parameters row = {nowhere.relation_value(), nowhere.item_value()};
  if (rule_.key == nullptr) {
    for (const SourceColumn& column : columns_read_by(rule_, table_)) {
      row.push_back(null_of(column.type));
    }
  } else {
    for (Expr* term : rule_.terms()) {
      row.push_back(null_of(call([&] { return exprType(reinterpret_cast<Node*>(term)); })));
    }
    // Not every type has a hash function.
    const auto parameter = [](size_t i) { return fmt::format("${}", place_fields + i + 1); };
    sql::execute(
        fmt::format("SELECT hash_record(ROW({}))", list_of(row.size() - place_fields, parameter)),
        row);
  }
  sql::past_row_security(table_.owner(), [&] { fails_.run(row); });
}

// Writers that join their allies share the claim, and so do not hold each other up.
void Comparison::await_conflicts(const sql::Parameters& row, bool may_side_with_others) {
  const auto release = [] { Claims::held->release(Claims::held->end() - 1); };
  while (true) {
    std::optional<TransactionId> ally;
    if (may_side_with_others) {
      claim(row, true);
      ally = writer_of_first(any_ally_, row);
      if (ally == InvalidTransactionId) return;
      if (!ally) release();
    }
    if (!ally) claim(row, false);
    const TransactionId writer = writer_of_first(any_conflict_, row).value_or(InvalidTransactionId);
    if (writer == InvalidTransactionId) return;
    release();
    call([&] { XactLockTableWait(writer, nullptr, nullptr, XLTW_None); });
  }
}

void Comparison::claim(const sql::Parameters& row, bool shared) const {
  // Users' advisory locks have 1 or 2 there.
  constexpr uint16_t kind_of_lock = 3;
  const uint32_t hash = claim_hash(table_, rule_, std::span(row).subspan(place_fields));
  Claim claim{table_.oid(), {}, shared ? ShareLock : ExclusiveLock};
  SET_LOCKTAG_ADVISORY(claim.tag, MyDatabaseId,
                       rule_.scope != InvalidOid ? rule_.scope : table_.oid(), hash, kind_of_lock);
  [[maybe_unused]] static const bool listening =
      (call([] { RegisterSubXactCallback(Claims::on_rollback, nullptr); }), true);
  if (Claims::held == nullptr) Claims::held = make_in<Claims>(TopTransactionContext);
  const Override<ResourceOwner> owner(CurrentResourceOwner, TopTransactionResourceOwner);
  call([&] { LockAcquire(&claim.tag, claim.mode, false, false); });
  Claims::held->push_back(claim);
}

void Comparison::release_claims(Oid table) {
  Claims* claims = Claims::held;
  for (ptrdiff_t i = claims != nullptr ? std::ssize(*claims) : 0; i-- > 0;) {
    if ((*claims)[i].table == table) claims->release(claims->begin() + i);
  }
}

uint32_t hash_of(const Table& table, std::span<const SourceColumn> columns,
                 std::span<const Value> values) {
  return call([&] {
    uint32_t hash = 0;
    for (size_t i = 0; i < values.size(); ++i) {
      hash = hash_with(hash, values[i], table.attribute(columns[i]).attcollation);
    }
    return hash;
  });
}

}  // namespace rinse::pg::rules
