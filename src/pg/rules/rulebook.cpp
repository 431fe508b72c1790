#include "pg/rules/rulebook.h"

#include <algorithm>

#include "pg/runtime/context.h"

extern "C" {
#include <storage/lmgr.h>
#include <utils/inval.h>
#include <utils/memutils.h>
#include <utils/syscache.h>
}

namespace rinse::pg::rules {
namespace {

constexpr size_t most_kept = 256;
constexpr size_t bytes_of_any_exception = 256;
constexpr size_t bytes_of_any_cell = 16;
constexpr size_t most_waiting_bytes = 64 << 10;

// A lock also brings the news of what was changed before it was granted.
void lock(Oid relation, LOCKMODE mode) {
  call([&] { LockRelationOid(relation, mode); });
}

}  // namespace

// The catalogs that a cached plan or a rule's text depends on, and those that say whose code a
// rule may run.
void Rulebook::listen_for_changes() {
  const auto on_relation = [](Datum /*unused*/, Oid relation) {
    for (Rulebook* book : cache_) {
      book->stale_ |= relation == InvalidOid || relation == book->exceptions_ ||
                      std::ranges::count(book->relations_, relation) > 0 ||
                      std::ranges::binary_search(book->partitions_, relation);
    }
  };
  const auto on_catalog = [](Datum /*unused*/, int /*cache*/, uint32 /*hash*/) {
    for (Rulebook* book : cache_) book->stale_ = true;
  };
  call([&] {
    CacheRegisterRelcacheCallback(on_relation, 0);
    for (const int cache :
         {PROCOID, TYPEOID, ENUMOID, COLLOID, OPEROID, NAMESPACEOID, AUTHOID, AUTHMEMROLEMEM}) {
      CacheRegisterSyscacheCallback(cache, on_catalog, 0);
    }
  });
}

Rulebook& Rulebook::take_from_cache(Oid table) {
  // Within a transaction that has its locks, nothing else would.
  call([] { AcceptInvalidationMessages(); });
  const auto kept = std::ranges::find_if(cache_, [&](const Rulebook* book) {
    return book->relations_[0] == table && !book->lent_ && !book->stale_;
  });
  if (kept != cache_.end()) {
    for (const Oid relation : (*kept)->relations_) lock(relation, AccessShareLock);
    if (!(*kept)->stale_) return **kept;
  }

  size_t count = cache_.size();
  std::erase_if(cache_, [&](const Rulebook* book) {
    if (book->lent_ || (!book->stale_ && count < most_kept)) return false;
    MemoryContextDelete(book->home_);
    --count;
    return true;
  });
  MemoryContext home = call([] {
    return AllocSetContextCreate(CurrentMemoryContext, "pg_rinse rulebook", ALLOCSET_SMALL_SIZES);
  });
  cache_.push_back(make_in<Rulebook>(home, table, home));
  MemoryContextSetParent(home, CacheMemoryContext);
  return *cache_.back();
}

Rulebook::Loan Rulebook::borrow(Oid table, bool with_checker) {
  [[maybe_unused]] static const bool listening = (listen_for_changes(), true);
  Loan book(&take_from_cache(table));
  book->lent_ = book->unfinished_ = true;
  book->log_is_open_ = false;
  if (!book->table_) {
    const InContext lasting(book->home_);
    book->table_.emplace(table);
  }
  if (with_checker) {
    if (!book->checker_) book->make_checker();
    book->checker_->restart();
  }
  book->unfinished_ = false;
  return book;
}

void Rulebook::GiveBack::operator()(Rulebook* book) const noexcept {
  book->lent_ = false;
  book->stale_ |= book->unfinished_;
}

void Rulebook::make_checker() {
  const InContext lasting(home_);
  partitions_ = tree_of(table_->oid(), NoLock);
  std::ranges::sort(partitions_);
  std::vector<Rule> rules = rules_with_formats_of(*table_);
  for (const Rule& rule : rules) {
    for (const Oid relation : {rule.other_table, rule.scope}) {
      if (relation != InvalidOid) relations_.push_back(relation);
    }
  }
  checker_.emplace(*table_, std::move(rules));
}

void Rulebook::open_log() {
  if (log_) lock(exceptions_, RowExclusiveLock);
  if (!log_ || stale_) {
    const InContext lasting(home_);
    exceptions_ = log_.emplace(*table_).table().oid();
  }
  log_is_open_ = true;
}

void Rulebook::close_flag(const Image& stored, std::string_view status) {
  unfinished_ = true;
  if (!log_is_open_) open_log();
  log_->close_flag(stored, status);
  unfinished_ = false;
}

void Rulebook::log(const Exception& exception) {
  log_soon(exception);
  flush();
}

void Rulebook::log_soon(const Exception& exception) {
  unfinished_ = true;
  if (!log_is_open_) open_log();
  log_->add(exception);
  waiting_bytes_ += bytes_of_any_exception;
  for (const Cell cell : exception.values) waiting_bytes_ += bytes_of_any_cell + cell.size();
  if (waiting_bytes_ > most_waiting_bytes) flush();
}

void Rulebook::flush() {
  if (waiting_bytes_ == 0) return;
  log_->flush();
  waiting_bytes_ = 0;
  unfinished_ = false;
}

}  // namespace rinse::pg::rules
