#pragma once

#include <span>
#include <vector>

#include "pg/review/review.h"
#include "pg/sql/row_key.h"

namespace rinse::pg::review {

enum class Work { repairs, pairs };

// What find_repairs or find_pairs has last kept for the caller.
//
// Findings tell of all the rows and columns that they were found in. So a reviewer who may not read
// all of those has its own, found with its rights. The side tables tell them apart by their
// `audience`: that role's name, or else empty.
class Findings {
 public:
  // The reviewer must outlive these.
  static std::optional<Findings> last(const Reviewer& reviewer, Work work);
  // Raises an error that names the call to make.
  static Findings required(const Reviewer& reviewer, Work work);
  // For new ones. Without a name, the key is the primary key.
  Findings(const Reviewer& reviewer, Work work, std::optional<std::string> key_name);

  const Reviewer& reviewer() const { return reviewer_; }
  const Source& source() const { return reviewer_.source(); }
  const std::string& audience() const { return audience_; }
  const std::optional<std::string>& key_name() const { return key_name_; }
  const RowKey& key() const { return key_; }
  // SQL that is true of the audience's rows in a side table.
  std::string is_ours() const { return "audience = " + quote_text(audience_); }

  // Takes the place of the earlier ones.
  void save(const store::Run& run, uint64_t count, const std::optional<std::string>& model) const;
  int64_t run_id() const { return run_id_; }
  // A timestamptz.
  const Value& found_at() const { return found_at_; }
  uint64_t count() const { return count_; }
  std::string model() const;

  // Raises an error if it has been dropped.
  Source side_table(std::string_view purpose) const;
  // These run as the owner of the side tables.
  uint64_t execute(std::string_view statement, const sql::Parameters& parameters = {},
                   sql::Options options = {}) const;
  template <typename... Fields>
  auto query(std::string_view select, const sql::Parameters& parameters = {}) const {
    const InIndexOrder planning;
    return sql::as_role(source().owner(),
                        [&] { return sql::query<Fields...>(select, parameters); });
  }

  // A row as it is now.
  struct Row {
    // As JSON.
    std::string record;
    std::string version;
    // For each of Reviewer::columns().
    std::vector<std::optional<std::string>> cells;

    const std::optional<std::string>& cell(const Reviewer& reviewer, std::string_view column) const;
  };
  // For each key its row, unless that is gone or hidden. It reads with the caller's rights.
  std::vector<std::optional<Row>> rows(const std::vector<std::string>& keys) const;
  // SQL that is true of the row `t` with the key that the SQL `text` gives. It can use an index.
  std::string has_key(std::string_view text) const;

 private:
  const Reviewer& reviewer_;
  Work work_;
  std::string audience_;
  std::optional<std::string> key_name_;
  RowKey key_;
  int64_t run_id_ = 0;
  Value found_at_;
  uint64_t count_ = 0;
};

// Waits for the transactions that change the table's findings of this sort, or decide on them.
void lock_findings(const Source& source, Work work);

// Lists read so many entries at a time, and then their rows.
constexpr uint64_t batch_size = 500;

}  // namespace rinse::pg::review
