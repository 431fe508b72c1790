#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pg/rules/checker.h"

namespace rinse::pg::rules {

// What a guard has prepared for a table. Preparing costs as much as twenty INSERTs, so the backend
// keeps it between statements, until the server announces a change to something that it rests on.
// Nothing in it depends on the session or its role, and it holds no lock.
class Rulebook {
 public:
  struct GiveBack {
    void operator()(Rulebook* book) const noexcept;
  };
  using Loan = std::unique_ptr<Rulebook, GiveBack>;

  // For one statement, whose memory must be current. Another that starts meanwhile gets its own.
  static Loan borrow(Oid table, bool with_checker);

  Rulebook(Oid table, MemoryContext home) : relations_{table}, home_(home) {}

  const Table& table() const { return *table_; }
  Checker& checker() { return *checker_; }

  void log(const Exception& exception);
  // The same, but it may wait for others, until flush(). One INSERT for each costs more.
  void log_soon(const Exception& exception);
  void flush();
  void close_flag(const Image& stored, std::string_view status);
  // After log().
  const Source& exception_table() const { return log_->table(); }

 private:
  static Rulebook& take_from_cache(Oid table);
  static void listen_for_changes();
  void make_checker();
  void open_log();

  // From the least recently made.
  static inline std::vector<Rulebook*> cache_;

  // The table, and those that its rules refer to.
  std::vector<Oid> relations_;
  // Each may gain a rule of its own, or a partition that has one. They are not locked.
  std::vector<Oid> partitions_;
  Oid exceptions_ = InvalidOid;
  MemoryContext home_;
  std::optional<Table> table_;
  std::optional<Checker> checker_;
  std::optional<ExceptionLog> log_;
  size_t waiting_bytes_ = 0;
  bool lent_ = false;
  bool log_is_open_ = false;
  bool stale_ = false;
  // Stays set when an error leaves something half done, or exceptions waiting.
  bool unfinished_ = false;
};

}  // namespace rinse::pg::rules
