#pragma once

#include "pg/drift/ledger.h"
#include "pg/drift/observer.h"

namespace rinse::pg::drift {

enum class OnDrift : uint8_t { ignore, warn, stop };

// Judges and records the delivery of one load.
class Watch {
 public:
  // With `stop`, it reads the source at once, and raises the error before anything is written.
  Watch(const Table& source, const Table& target, std::vector<SourceColumn> measured,
        OnDrift action);

  // For each row that the load reads.
  void see(const TupleTableSlot& row) {
    if (action_ != OnDrift::stop) observer_.add(row);
  }

  void finish(int64_t run_id, bool is_upsert, const Origin& origin, const Counts& counts);

 private:
  void judge();

  const Table& target_;
  OnDrift action_;
  std::optional<Error> obstacle_;
  Ledger ledger_;
  Observer observer_;
  std::vector<Delivery> history_;
  Delivery delivery_;
  std::vector<Finding> findings_;
};

}  // namespace rinse::pg::drift

template <>
struct rinse::Choices<rinse::pg::drift::OnDrift> {
  static constexpr std::string_view argument = "on_drift";
  static constexpr std::array<std::string_view, 3> names = {"ignore", "warn", "stop"};
};
