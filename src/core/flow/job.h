#pragma once

#include "core/flow/program.h"

// The SQL of a step. Whatever a user's expressions are applied to, a row, a pair or a cluster, is
// a unit, and a Job can be run on any subset of its units. That is how bad ones are found.
namespace rinse::flow {

struct Column {
  std::string name;
  // As SQL writes it.
  std::string type;
  bool collatable = false;
};

// An input, as a step reads it.
struct Relation {
  // A subquery with the column rinse_key, a bigint or a text, and then `columns`.
  std::string rows;
  std::vector<Column> columns;
  Names key;

  const Column* find(std::string_view name) const;
};

struct Job {
  // A SELECT of rinse_key and rinse_part, which say where a unit came from, and its fields.
  std::string units;
  // Joins that follow "FROM units AS rinse_units": the first give the fields the user's names.
  std::string scope;
  std::string body;
  std::string columns;
  // A unit as jsonb.
  std::string record;
  // Set when a unit is all the rows with one key.
  std::string group_by = {};
  std::string having = {};
  // A unit may give several rows.
  bool many = false;
};

// How the rows of a Job's statement start.
enum class Head {
  // row_id, the unit's own key.
  row_id,
  // rinse_key and rinse_part as text, for a row_id to be looked up by.
  origin,
  // rinse_key as it is.
  key,
  // rinse_unit, by which the rows are also ordered.
  unit
};

// `units` is a table or subquery that stands in for job.units.
std::string statement_of(const Job& job, Head head, std::string_view units);
inline std::string statement_of(const Job& job, Head head) {
  return statement_of(job, head, '(' + job.units + ')');
}

Job mapping_job(const Branch& branch, const Relation& input);
Job merging_job(const Branch& branch, const Relation& clusters);

// `candidates` is a SELECT of a and b, the keys of a pair, and, if `scored`,
// probability. Empty means all pairs for which `pairing` holds. `tests` replace the WHERE.
struct Pairs {
  const Relation& a;
  const Relation& b;
  std::string candidates = {};
  std::string pairing = "true";
  bool scored = false;
};
Job matching_job(const Branch& branch, const Pairs& pairs, const std::vector<Tokens>& tests);

// Gives the units of `exceptions`, a subquery, to a function that may return a row like `shape`'s.
Job handler_job(Phrase function, std::string_view exceptions, std::string_view shape,
                const std::vector<Column>& columns, bool of_pairs);

// With each variable replaced by its value.
Tokens written_out(Phrase expression, const std::vector<Variable>& variables, Allowance& allowance);

// Puts the step's aliases in scope for a SELECT. `exists` is asked about each step that one means.
std::string with_aliases(const Step& step, std::string_view select,
                         FunctionRef<bool(const std::string&)> exists);

}  // namespace rinse::flow
